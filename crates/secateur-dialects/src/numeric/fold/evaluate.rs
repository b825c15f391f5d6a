//! Folding an op by its arithmetic, lifted from one element to splats and dense constants.

use secateur_ir::interface::Elementwise;
use secateur_ir::{Attr, Body, Elements, FloatFormat, Folded, Known, List, Op, Scalar};

use super::Constants;

/// One constant operand.
enum Lanes<'a> {
    Uniform(Scalar),
    Dense(Elements<'a>),
}

impl<'a> Lanes<'a> {
    fn new(ir: &'a Body, attr: Attr, count: Option<usize>) -> Option<Self> {
        let dense = || ir.elements(attr).filter(|all| Some(all.stored().len()) == count).map(Self::Dense);
        ir.splat(attr).map(Self::Uniform).or_else(dense)
    }

    fn get(&self, index: usize) -> Scalar {
        match self {
            Self::Uniform(scalar) => scalar.clone(),
            Self::Dense(elements) => elements.get(index),
        }
    }
}

/// Runs the [`Elementwise`] of `op` on each element of constant operands. It declines if that is undefined, if only
/// some elements are poison, or if `accept` rejects some operands with their results.
pub fn evaluate(
    ir: &Body,
    op: Op,
    constants: Constants,
    accept: impl Fn(&[Scalar], &[Scalar]) -> bool,
) -> Option<Folded> {
    if constants.contains(&None) {
        return None;
    }
    let (arithmetic, types) = (ir.interface::<Elementwise>(op)?.0, ir.types(ir.results(op)));
    let count = ir.element_count(types[0]);
    let operands: List<_> = constants.iter().map(|&attr| Lanes::new(ir, attr?, count)).collect::<Option<_>>()?;
    let element = |index| {
        let inputs: List<_> = operands.iter().map(|lanes| lanes.get(index)).collect();
        arithmetic(ir, op, &inputs).ok().filter(|results| accept(&inputs, results))
    };
    if operands.iter().all(|lanes| matches!(lanes, Lanes::Uniform(_))) {
        let results = element(0)?.into_iter().zip(types);
        return results.map(|(scalar, ty)| ir.splat_attr(ty, scalar).map(Known::Const)).collect();
    }
    let dense = |(result, &ty)| {
        let mut complete = true;
        let scalars = (0..count?).map_while(|index| {
            let scalar = element(index).map(|mut results| results.swap_remove(result));
            complete = scalar.as_ref().is_some_and(|scalar| *scalar != Scalar::Poison);
            scalar.filter(|_| complete)
        });
        let bytes = ir.dense_data(ty, scalars);
        complete.then(|| Known::Const(ir.dense_bytes(ty, bytes)))
    };
    types.iter().enumerate().map(dense).collect()
}

/// Like [`evaluate`], for an op whose results are poison if any operand is.
#[inline]
pub fn evaluate_strictly(
    ir: &Body,
    op: Op,
    constants: Constants,
    accept: impl Fn(&[Scalar], &[Scalar]) -> bool,
) -> Option<Folded> {
    if constants.contains(&Some(Attr::POISON)) {
        return Some(ir.results(op).iter().map(|_| Known::Const(Attr::POISON)).collect());
    }
    if constants.contains(&None) { None } else { evaluate(ir, op, constants, accept) }
}

/// Folds an op whose operands are constant. An op that breaks its promise stays, to show where poison comes from.
#[inline]
pub fn constants(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    // A format with no sign and no zero cannot hold most results, and nothing says what stands in for them.
    let is_sure = |result: &Scalar| match result {
        Scalar::Int(_) => true,
        Scalar::Float(float) => float.format() != FloatFormat::F8E8M0FNU,
        Scalar::Poison => false,
    };
    evaluate_strictly(ir, op, constants, |_, results| results.iter().all(is_sure))
}

/// Folds a conversion between float formats that loses nothing.
pub fn exact_conversion(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    evaluate_strictly(ir, op, constants, |operands, results| {
        let same = |(a, b): (secateur_ir::Float, _)| a.compare(b).map_or(a.is_nan() && b.is_nan(), |it| it.is_eq());
        operands[0].float().zip(results[0].float()).is_some_and(same)
    })
}

/// Folds a library function, where `f64` is precise enough and the operands lie in its domain.
pub fn library_function(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    evaluate_strictly(ir, op, constants, |_, results| {
        let is_sure = |float: secateur_ir::Float| float.fits_f64() && float.format().has_infinity() && !float.is_nan();
        results.iter().all(|result| result.float().is_some_and(is_sure))
    })
}
