//! The `arith` dialect: integer and float arithmetic on scalars, vectors and tensors.

use secateur_ir::rule::*;
use secateur_ir::{Attr, AttrKind, Body, Context, Dialect, EnumDecl, Op, Result, Traits, Type, TypeKind, ensure, ops};
use secateur_mlir::Names;
use secateur_mlir::syntax::Namer;

/// The `arith` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "arith",
    ops: &[OPS],
    enums: &[&OVERFLOW, &FASTMATH],
    constant: Some(|cx, value, ty| is_constant(cx, value, ty).then(|| Constant::new().with("value", value).result(ty))),
    ..Dialect::EMPTY
};

/// The promises that an integer op does not wrap.
pub static OVERFLOW: EnumDecl =
    EnumDecl { name: "arith.overflow", cases: &[("none", 0), ("nsw", 1), ("nuw", 2)], separator: Some(", ") };

/// The liberties that a float op allows.
pub static FASTMATH: EnumDecl = EnumDecl {
    name: "arith.fastmath",
    cases: &[
        ("none", 0),
        ("fast", 127),
        ("reassoc", 1),
        ("nnan", 2),
        ("ninf", 4),
        ("nsz", 8),
        ("arcp", 16),
        ("contract", 32),
        ("afn", 64),
    ],
    separator: Some(","),
};

static INT_PREDICATE: EnumDecl = EnumDecl {
    name: "arith.cmpi predicate",
    cases: &[
        ("eq", 0),
        ("ne", 1),
        ("slt", 2),
        ("sle", 3),
        ("sgt", 4),
        ("sge", 5),
        ("ult", 6),
        ("ule", 7),
        ("ugt", 8),
        ("uge", 9),
    ],
    separator: None,
};

const OVERFLOW_FLAGS: AttrRule =
    AttrRule::enumeration(&OVERFLOW).named("overflowFlags").always_or(|cx| cx.enum_attr(&OVERFLOW, 0));
const FASTMATH_FLAGS: AttrRule = AttrRule::enumeration(&FASTMATH).always_or(|cx| cx.enum_attr(&FASTMATH, 0));

const INT_LIKE: TypeRule = TypeRule::new("a signless integer or index, or a vector or tensor of them", |cx, ty| {
    ty == Type::INDEX || (!cx.is_memref(ty) && (cx.element(ty) == Type::INDEX || cx.is_signless(cx.element(ty))))
});
const FLOAT_LIKE: TypeRule = TypeRule::new("a float, or a vector or tensor of them", |cx, ty| {
    !cx.is_memref(ty) && cx.float_format(cx.element(ty)).is_some()
});

ops! {
    /// A number, or a vector or tensor of them.
    Constant "arith.constant" () -> (result: one ANY) attrs(value: one ANY_ATTR) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "attr-dict $value",
        infer: |ir, new| Some([ir.attr_type(new.slot(0)?)?][..].into()),
        verify: verify_constant,
        implements: &[&Names { results: name_constant, ..Names::NONE }],
    }

    family (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(overflow: maybe OVERFLOW_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`overflow` `` $overflow^)? attr-dict `:` type($result)",
    } [
        /// The sum.
        AddI "arith.addi" { traits: &[Traits::COMMUTATIVE] }
        /// The difference.
        SubI "arith.subi" {}
        /// The product.
        MulI "arith.muli" { traits: &[Traits::COMMUTATIVE] }
    ]

    family (lhs: one FLOAT_LIKE, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    } [
        /// The sum.
        AddF "arith.addf" { traits: &[Traits::COMMUTATIVE] }
        /// The product.
        MulF "arith.mulf" { traits: &[Traits::COMMUTATIVE] }
    ]

    /// Compares integers.
    CmpI "arith.cmpi" (lhs: one INT_LIKE, rhs: one same(lhs)) -> (result: one bool_like(lhs))
        attrs(predicate: one AttrRule::keyword(&INT_PREDICATE, Type::I64))
    {
        traits: &[Traits::PURE],
        syntax: "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)",
    }
}

fn is_constant(cx: &Context, value: Attr, ty: Type) -> bool {
    let signed = matches!(cx[ty], TypeKind::Int(..)) && !cx.is_signless(ty);
    cx.attr_type(value) == Some(ty) && !signed && !matches!(cx[value], AttrKind::Str(..))
}

fn verify_constant(ir: &Body, op: Op) -> Result {
    let Constant { value, result, .. } = ir.view(op).expect("it is a constant");
    ensure!(
        is_constant(ir, value, ir.ty(result)),
        "needs a signless integer, a float or elements, of its result's type"
    );
    Ok(())
}

fn name_constant(ir: &Body, op: Op, name: Namer) {
    let result = ir.result(op);
    match (ir.slot(op, 0).and_then(|value| ir.as_int(value)), ir.ty(result)) {
        (None, _) => name(result, format_args!("cst")),
        (Some(int), Type::I1) => name(result, format_args!("{}", !int.is_zero())),
        (Some(int), Type::INDEX) => name(result, format_args!("c{}", int.to_i64().unwrap_or_default())),
        (Some(int), _) => name(result, format_args!("c{}_i{}", int.signed(), int.width())),
    }
}
