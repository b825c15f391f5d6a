//! The `index` dialect: arithmetic on integers as wide as the target's pointers.

mod family;
mod portable;

use family::Index;
use secateur_ir::rule::*;
use secateur_ir::{
    Attr, AttrKind, Body, Context, Dialect, EnumDecl, Int, NewOp, Op, Traits, Type, TypeKind, ops, rules,
};
use secateur_mlir::Names;
use secateur_mlir::syntax::{Directive, Namer};

use crate::arith::{self, CAST, verify};
use crate::numeric::{Width, elementwise, fold, int, rule};

/// The `index` dialect.
pub static DIALECT: Dialect =
    Dialect { name: "index", ops: &[OPS], enums: &[&PREDICATE], constant: Some(constant), ..Dialect::EMPTY };

static PREDICATE: EnumDecl =
    EnumDecl { name: "index cmp_predicate", cases: arith::INT_PREDICATE.cases, separator: None };

const ANY_INTEGER: TypeRule =
    TypeRule::new("an integer or index", |cx, ty| matches!(cx[ty], TypeKind::Int(..) | TypeKind::Index));

ops! {
    /// An index.
    Constant "index.constant" () -> (result: one INDEX) attrs(value: one INDEX_ATTR) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "attr-dict $value",
        implements: &[&Names { results: name_constant, ..Names::NONE }],
    }

    /// `true` or `false`.
    BoolConstant "index.bool.constant" () -> (result: one I1) attrs(value: one BOOL) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "attr-dict $value",
        implements: &[&Names { results: name_constant, ..Names::NONE }],
    }

    /// The number of bits in an index.
    SizeOf "index.sizeof" () -> (result: one INDEX) {
        traits: &[Traits::PURE],
        syntax: "attr-dict",
        implements: &[&elementwise!(Index, |Width(bits)| Int::new(bits, bits.into()))],
    }

    family (lhs: one INDEX, rhs: one INDEX) -> (result: one INDEX) {
        traits: &[Traits::PURE, Traits::COMMUTATIVE],
        syntax: "$lhs `,` $rhs attr-dict",
    } [
        /// The sum.
        Add "index.add" {
            implements: &[&elementwise!(Index, int::add)],
            fold: fold::add::<Index>,
            rules: rules![rule::merge_constant_terms::<Index>],
        }
        /// The product.
        Mul "index.mul" {
            implements: &[&elementwise!(Index, int::mul)],
            fold: fold::mul::<Index>,
            rules: rules![rule::merge_constants::<Index>],
        }
        /// The bits set in both.
        And "index.and" {
            implements: &[&elementwise!(Index, int::and)],
            fold: fold::and::<Index>,
            rules: rules![rule::merge_constants::<Index>],
        }
        /// The bits set in either.
        Or "index.or" {
            implements: &[&elementwise!(Index, int::or)],
            fold: fold::or::<Index>,
            rules: rules![rule::merge_constants::<Index>],
        }
        /// The bits set in exactly one.
        XOr "index.xor" {
            implements: &[&elementwise!(Index, int::xor)],
            fold: fold::xor::<Index>,
            rules: rules![rule::merge_constants::<Index>],
        }
        /// The greater, read as signed.
        MaxS "index.maxs" {
            implements: &[&elementwise!(Index, int::max_signed)],
            fold: portable::constants,
            rules: rules![rule::merge_constants::<Index>],
        }
        /// The greater, read as unsigned.
        MaxU "index.maxu" {
            implements: &[&elementwise!(Index, int::max_unsigned)],
            fold: fold::max_unsigned::<Index>,
            rules: rules![rule::merge_constants::<Index>],
        }
        /// The lesser, read as signed.
        MinS "index.mins" {
            implements: &[&elementwise!(Index, int::min_signed)],
            fold: portable::constants,
            rules: rules![rule::merge_constants::<Index>],
        }
        /// The lesser, read as unsigned.
        MinU "index.minu" {
            implements: &[&elementwise!(Index, int::min_unsigned)],
            fold: fold::min_unsigned::<Index>,
            rules: rules![rule::merge_constants::<Index>],
        }
    ]

    family (lhs: one INDEX, rhs: one INDEX) -> (result: one INDEX) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs attr-dict",
    } [
        /// The difference.
        Sub "index.sub" { implements: &[&elementwise!(Index, int::sub)], fold: fold::sub::<Index> }
        /// Shifts left. Poison if the amount is the width or more.
        Shl "index.shl" { implements: &[&elementwise!(Index, int::shl)], fold: fold::shift::<Index> }
        /// Shifts right, with the sign coming in. Poison if the amount is the width or more.
        ShrS "index.shrs" { implements: &[&elementwise!(Index, int::shr_signed)], fold: fold::shift::<Index> }
        /// Shifts right, with zeros coming in. Poison if the amount is the width or more.
        ShrU "index.shru" { implements: &[&elementwise!(Index, int::shr_unsigned)], fold: fold::shift::<Index> }
    ]

    family (lhs: one INDEX, rhs: one INDEX) -> (result: one INDEX) {
        effects: &[],
        syntax: "$lhs `,` $rhs attr-dict",
        implements: &[&portable::DIVISION],
    } [
        /// The signed quotient, rounded toward zero.
        DivS "index.divs" { implements: &[&elementwise!(Index, int::div_signed)], fold: fold::div_signed::<Index> }
        /// The unsigned quotient, rounded down.
        DivU "index.divu" { implements: &[&elementwise!(Index, int::div_unsigned)], fold: fold::div_unsigned::<Index> }
        /// The signed quotient, rounded up.
        CeilDivS "index.ceildivs" {
            implements: &[&elementwise!(Index, int::ceil_div_signed)],
            fold: fold::div_signed::<Index>,
        }
        /// The unsigned quotient, rounded up.
        CeilDivU "index.ceildivu" {
            implements: &[&elementwise!(Index, int::ceil_div_unsigned)],
            fold: fold::div_unsigned::<Index>,
        }
        /// The signed quotient, rounded down.
        FloorDivS "index.floordivs" {
            implements: &[&elementwise!(Index, int::floor_div_signed)],
            fold: fold::div_signed::<Index>,
        }
        /// The signed remainder, which has the sign of `lhs`.
        RemS "index.rems" { implements: &[&elementwise!(Index, int::wrapping_rem_signed)], fold: fold::rem::<Index> }
        /// The unsigned remainder.
        RemU "index.remu" { implements: &[&elementwise!(Index, int::rem_unsigned)], fold: fold::rem::<Index> }
    ]

    family (input: one ANY_INTEGER) -> (result: one ANY_INTEGER) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::index_cast,
    } [
        /// Casts to or from `index`, widening with the sign.
        CastS "index.casts" { implements: &[&elementwise!(Index, int::resize_signed)], fold: portable::constants }
        /// Casts to or from `index`, widening with zeros.
        CastU "index.castu" { implements: &[&elementwise!(Index, int::resize_unsigned)], fold: portable::constants }
    ]

    /// Compares indices.
    Cmp "index.cmp" (lhs: one INDEX, rhs: one INDEX) -> (result: one I1)
        attrs(predicate: one AttrRule::enumeration(&PREDICATE).named("pred"))
    {
        traits: &[Traits::PURE],
        syntax: "custom<Predicate>($predicate) `(` $lhs `,` $rhs `)` attr-dict",
        implements: &[&elementwise!(Index, int::compare), &BARE_PREDICATE],
        fold: portable::compare,
        rules: rules![rule::compare_difference::<Index>, portable::compare_bounded],
    }
}

const BARE_PREDICATE: Directive = Directive {
    name: "Predicate",
    parse: |p, draft, _| {
        let case = p.enum_value(&PREDICATE)?;
        draft.new.set_slot(0, Some(p.cx.enum_attr(&PREDICATE, case)));
        Ok(())
    },
    print: |p, op, _| {
        let case = p.ir.enum_value(p.ir.slot(op, 0));
        p.enum_value(&PREDICATE, case);
    },
};

fn constant(cx: &Context, value: Attr, ty: Type) -> Option<NewOp> {
    match (&cx[value], ty) {
        (AttrKind::Int(_, Type::INDEX), Type::INDEX) => Some(Constant::new().with("value", value)),
        (AttrKind::Int(_, Type::I1), Type::I1) => Some(BoolConstant::new().with("value", value)),
        _ => None,
    }
}

fn name_constant(ir: &Body, op: Op, name: Namer) {
    let result = ir.result(op);
    match (ir.const_i64(result).unwrap_or_default(), ir.ty(result)) {
        (value, Type::I1) => name(result, format_args!("{}", value != 0)),
        (value, _) => name(result, format_args!("idx{value}")),
    }
}
