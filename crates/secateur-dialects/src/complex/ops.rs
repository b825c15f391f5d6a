//! The ops of the `complex` dialect.

use secateur_ir::rule::*;
use secateur_ir::{Body, Context, Op, Result, Traits, Type, TypeKind, ensure, ops, rules};
use secateur_mlir::Named;

use super::{DIALECT, number, part_type, simplify};
use crate::arith::{FASTMATH, FASTMATH_FLAGS};
use crate::shaped;

const COMPLEX: TypeRule = TypeRule::new("a complex number of floats", |cx, ty| {
    part_type(cx, ty).is_some_and(|part| cx.float_format(part).is_some())
});
const EXPONENT: TypeRule = TypeRule::new("a signless integer", Context::is_signless);

/// An operand that is not complex gives its own type, and so lives to be reported.
const fn part_of(operand: Group) -> TypeRule {
    ANY.from(operand, |cx, ty| part_type(cx, ty).or(Some(ty)))
}

ops! {
    /// A complex number.
    Constant "complex.constant" () -> (result: one ANY) attrs(value: one ARRAY) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "$value attr-dict `:` type($result)",
        verify: verify_constant,
        implements: &[&Named("cst")],
    }

    /// The number with these parts.
    Create "complex.create" (real: one ANY, imaginary: one same(real))
        -> (result: one COMPLEX.from(real, |cx, part| Some(cx.intern_type(TypeKind::Complex(part)))))
    {
        traits: &[Traits::PURE],
        syntax: "$real `,` $imaginary attr-dict `:` type($result)",
        fold: simplify::create,
    }

    /// The same bits, as a complex number or as a plain one.
    Bitcast "complex.bitcast" (operand: one ANY) -> (result: one ANY) {
        traits: &[Traits::PURE],
        syntax: "$operand attr-dict `:` type($operand) `to` type($result)",
        verify: verify_bitcast,
        fold: shaped::fold_same_type,
        rules: rules![simplify::merge_bitcasts],
    }

    /// An integer power.
    PowI "complex.powi" (lhs: one COMPLEX, rhs: one EXPONENT) -> (result: one same(lhs))
        attrs(fastmath: maybe AttrRule::enumeration(&FASTMATH))
    {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)",
    }

    family (operand: one COMPLEX) -> (result: one part_of(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: UNARY,
    } [
        /// The real part.
        Re "complex.re" { fold: simplify::part::<0>, rules: rules![simplify::part_of_negation::<0>] }
        /// The imaginary part.
        Im "complex.im" { fold: simplify::part::<1>, rules: rules![simplify::part_of_negation::<1>] }
        /// The distance from zero.
        Abs "complex.abs" {}
        /// The angle from the positive real axis.
        Angle "complex.angle" {}
    ]

    family (operand: one COMPLEX) -> (result: one same(operand)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: UNARY,
    } [
        /// The number with both signs changed.
        Neg "complex.neg" { fold: simplify::neg }
        /// The number with the sign of its imaginary part changed.
        Conj "complex.conj" { fold: simplify::conj }
        /// The number divided by its distance from zero.
        Sign "complex.sign" {}
        /// The square root.
        Sqrt "complex.sqrt" {}
        /// One over the square root.
        Rsqrt "complex.rsqrt" {}
        /// `e` to the power of the operand.
        Exp "complex.exp" { fold: simplify::exp }
        /// `exp(z) - 1`.
        Expm1 "complex.expm1" {}
        /// The natural logarithm.
        Log "complex.log" { fold: simplify::log }
        /// `log(1 + z)`.
        Log1p "complex.log1p" {}
        /// The sine.
        Sin "complex.sin" {}
        /// The cosine.
        Cos "complex.cos" {}
        /// The tangent.
        Tan "complex.tan" {}
        /// The hyperbolic tangent.
        Tanh "complex.tanh" {}
    ]

    family (lhs: one COMPLEX, rhs: one same(lhs)) -> (result: one same(lhs)) attrs(fastmath: maybe FASTMATH_FLAGS) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)",
    } [
        /// The sum.
        Add "complex.add" { fold: simplify::add }
        /// The difference.
        Sub "complex.sub" { fold: simplify::sub }
        /// The product.
        Mul "complex.mul" { fold: simplify::by_one }
        /// The quotient.
        Div "complex.div" { fold: simplify::by_one }
        /// A complex power.
        Pow "complex.pow" {}
        /// The arc tangent of `lhs / rhs`.
        Atan2 "complex.atan2" {}
    ]

    family (lhs: one COMPLEX, rhs: one same(lhs)) -> (result: one I1) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($lhs)",
    } [
        /// Whether both parts are equal.
        Equal "complex.eq" {}
        /// Whether either part differs.
        NotEqual "complex.neq" {}
    ]
}

const UNARY: &str = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)";

fn verify_constant(ir: &Body, op: Op) -> Result {
    let fits = ir.slot(op, 0).is_some_and(|value| number::is_constant(ir, value, ir.ty(ir.result(op))));
    ensure!(fits, "needs a complex type, and two numbers that have the type of its parts");
    Ok(())
}

fn verify_bitcast(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    let width = |ty| ir.bit_width(ty).filter(|_| ty != Type::INDEX);
    let splits = |whole, plain| {
        part_type(ir, whole).and_then(width).is_some_and(|half| width(plain).is_some_and(|all| all == 2 * half))
    };
    ensure!(
        from == to || splits(from, to) || splits(to, from),
        "needs a complex type, and an integer or float type that is as wide"
    );
    Ok(())
}
