//! The `index` dialect: arithmetic on integers as wide as the target's pointers.

use secateur_ir::rule::*;
use secateur_ir::{AttrKind, Body, Context, Dialect, EnumDecl, NewOp, Op, Traits, Type, TypeKind, ops};
use secateur_mlir::Names;
use secateur_mlir::syntax::Namer;

use crate::arith::{self, CAST, verify};

/// The `index` dialect.
pub static DIALECT: Dialect =
    Dialect { name: "index", ops: &[OPS], enums: &[&PREDICATE], constant: Some(constant), ..Dialect::EMPTY };

static PREDICATE: EnumDecl =
    EnumDecl { name: "index.cmp_predicate", cases: arith::INT_PREDICATE.cases, separator: None };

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
    }

    family (lhs: one INDEX, rhs: one INDEX) -> (result: one INDEX) {
        traits: &[Traits::PURE, Traits::COMMUTATIVE],
        syntax: "$lhs `,` $rhs attr-dict",
    } [
        /// The sum.
        Add "index.add" {}
        /// The product.
        Mul "index.mul" {}
        /// The bits set in both.
        And "index.and" {}
        /// The bits set in either.
        Or "index.or" {}
        /// The bits set in exactly one.
        XOr "index.xor" {}
        /// The greater, read as signed.
        MaxS "index.maxs" {}
        /// The greater, read as unsigned.
        MaxU "index.maxu" {}
        /// The lesser, read as signed.
        MinS "index.mins" {}
        /// The lesser, read as unsigned.
        MinU "index.minu" {}
    ]

    family (lhs: one INDEX, rhs: one INDEX) -> (result: one INDEX) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs attr-dict",
    } [
        /// The difference.
        Sub "index.sub" {}
        /// Shifts left. Poison if the amount is the width or more.
        Shl "index.shl" {}
        /// Shifts right, with the sign coming in. Poison if the amount is the width or more.
        ShrS "index.shrs" {}
        /// Shifts right, with zeros coming in. Poison if the amount is the width or more.
        ShrU "index.shru" {}
    ]

    family (lhs: one INDEX, rhs: one INDEX) -> (result: one INDEX) {
        effects: &[],
        syntax: "$lhs `,` $rhs attr-dict",
    } [
        /// The signed quotient, rounded toward zero.
        DivS "index.divs" {}
        /// The unsigned quotient, rounded down.
        DivU "index.divu" {}
        /// The signed quotient, rounded up.
        CeilDivS "index.ceildivs" {}
        /// The unsigned quotient, rounded up.
        CeilDivU "index.ceildivu" {}
        /// The signed quotient, rounded down.
        FloorDivS "index.floordivs" {}
        /// The signed remainder, which has the sign of `lhs`.
        RemS "index.rems" {}
        /// The unsigned remainder.
        RemU "index.remu" {}
    ]

    family (input: one ANY_INTEGER) -> (result: one ANY_INTEGER) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::index_cast,
    } [
        /// Casts to or from `index`, widening with the sign.
        CastS "index.casts" {}
        /// Casts to or from `index`, widening with zeros.
        CastU "index.castu" {}
    ]

    /// Compares indices.
    Cmp "index.cmp" (lhs: one INDEX, rhs: one INDEX) -> (result: one I1)
        attrs(predicate: one AttrRule::enumeration(&PREDICATE).named("pred"))
    {
        traits: &[Traits::PURE],
        syntax: "custom<Predicate>($predicate) `(` $lhs `,` $rhs `)` attr-dict",
        implements: &[&BARE_PREDICATE],
    }
}

const BARE_PREDICATE: secateur_mlir::syntax::Directive = secateur_mlir::syntax::Directive {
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

fn constant(cx: &Context, value: secateur_ir::Attr, ty: Type) -> Option<NewOp> {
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
