//! The `pixel` dialect: arithmetic on bytes that stops at 255.

use secateur::dialects::numeric;
use secateur::ir::interface::{Elementwise, Scalars, Undefined};
use secateur::ir::rule::{TypeRule, int_attr};
use secateur::ir::{Attr, Body, Dialect, Folded, Int, Op, Rewriter, Scalar, Traits, Type, folded, ops, rules};

/// The `pixel` dialect.
pub static DIALECT: Dialect = Dialect { name: "pixel", ops: &[OPS], ..Dialect::EMPTY };

const PIXEL: TypeRule = TypeRule::fixed(Type::I8);

ops! {
    /// Adds to a pixel, up to white.
    Brighten "pixel.brighten" (pixel: one PIXEL) -> (result: one PIXEL)
        attrs(amount: one int_attr("a byte", Type::I8))
    {
        traits: &[Traits::PURE],
        syntax: "$pixel `by` $amount attr-dict",
        implements: &[&Elementwise(meaning)],
        fold: fold,
        rules: rules![brighten_once],
    }
}

impl Brighten {
    /// How much it adds.
    pub fn byte(&self, ir: &Body) -> u8 {
        ir.as_i64(self.amount).expect("the verifier has checked the amount") as u8
    }
}

/// What the op computes. Folding, SCCP, `run` and `--check` all use this one function.
fn meaning(ir: &Body, op: Op, operands: &[Scalar]) -> Result<Scalars, Undefined> {
    let amount = ir.view::<Brighten>(op).expect("it is this op").byte(ir);
    let sum = operands[0].int().and_then(Int::to_u64).map(|pixel| (pixel as u8).saturating_add(amount));
    Ok([sum.map_or(Scalar::Poison, |sum| Int::from_u64(8, sum.into()).into())].into_iter().collect())
}

/// `p by 0` is `p`, and a constant pixel gives a constant.
fn fold(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    let brighten: Brighten = ir.view(op)?;
    if brighten.byte(ir) == 0 { folded(brighten.pixel) } else { numeric::fold::constants(ir, op, constants) }
}

/// `(p by a) by b` is `p by a + b`.
fn brighten_once(rw: &mut Rewriter, op: Op) -> Option<()> {
    let outer: Brighten = rw.view(op)?;
    let inner: Brighten = rw.def(outer.pixel)?;
    let amount = rw.int_attr(Type::I8, inner.byte(rw).saturating_add(outer.byte(rw)).into());
    rw.replace_with(op, Brighten::new(inner.pixel).with("amount", amount))
}
