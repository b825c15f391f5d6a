//! The bounds of loops, and how often they let a body run.

use secateur_ir::interface::{Constants, Loop};
use secateur_ir::{Body, Context, Int, NewOp, Op, Value, View};

use super::{For, Forall};
use crate::arith::{AddI, Arith};
use crate::numeric::{Flags, Integers};
use crate::shaped::{Index, IndexList, Indices, index_list};

impl Forall {
    /// Describes a new op with these lower bounds, upper bounds and steps.
    pub fn over(cx: &Context, bounds: &[Indices; 3], outputs: &[Value]) -> NewOp {
        let lists = Self::DECL.attrs.iter().zip(bounds);
        lists
            .fold(NewOp::new(Self::DECL), |new, (field, list)| index_list::append(cx, new, field.name, list))
            .group(outputs)
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(&self, ir: &Body) -> [Indices; 3] {
        [0, 1, 2].map(|list| IndexList::of(ir, self.op, list, list).to_list())
    }
}

/// Whether an `scf.for` is defined, and ends, wherever it runs. A bound must not be poison, so it is a constant, or a
/// bound of the one loop that this one can leave.
pub(super) fn is_safe_anywhere(ir: &Body, op: Op) -> bool {
    let is_outermost = |&outer: &Op| ir.parent(outer).is_none_or(|holder| ir.interface::<Loop>(holder).is_none());
    let outer = ir.parent(op).filter(|&outer| ir.is::<For>(outer)).filter(is_outermost);
    let outer = outer.map_or(&[][..], |outer| &ir.operands(outer)[..3]);
    let is_defined = |bound| ir.const_int(bound).is_some() || outer.contains(&bound);
    ir.const_int(ir.operands(op)[2]).is_some_and(|step| step.is_one())
        && ir.operands(op)[..2].iter().copied().all(is_defined)
}

/// What is known of the number of iterations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Trips {
    None,
    One,
    AtLeastOne,
    Unknown,
}

impl Trips {
    /// Of `scf.for`.
    pub fn of_for(ir: &Body, op: Op, constant: Constants) -> Self {
        let (&[lower, upper, step, ..], unsigned) = (ir.operands(op), ir.slot(op, 0).is_some()) else {
            return Self::Unknown;
        };
        let int = |value| ir.as_int(constant(value)?);
        if lower == upper || constant(lower).is_some_and(|lower| Some(lower) == constant(upper)) {
            return Self::None;
        }
        if let (Some(lower), Some(upper)) = (int(lower), int(upper)) {
            return Self::between(lower, upper, int(step), unsigned);
        }
        // `upper = lower + distance` tells only if the sum cannot wrap.
        let no_wrap = if unsigned { Flags::NUW } else { Flags::NSW };
        let promises = |sum: &AddI| Arith::flags(ir, sum.op).contains(no_wrap);
        match ir.def::<AddI>(upper).filter(|sum| sum.lhs == lower && promises(sum)).and_then(|sum| int(sum.rhs)) {
            Some(distance) => Self::between(&Int::new(distance.width(), 0), distance, int(step), unsigned),
            None => Self::Unknown,
        }
    }

    /// Of one dimension of a parallel loop.
    pub fn of_dimension(ir: &Body, lower: Index, upper: Index, step: Index) -> Self {
        let int = |index: Index| index.known(ir).map(|number| Int::new(64, number));
        match (int(lower), int(upper)) {
            (Some(lower), Some(upper)) => Self::between(&lower, &upper, int(step).as_ref(), false),
            _ if lower == upper => Self::None,
            _ => Self::Unknown,
        }
    }

    /// The distance between the bounds is read as unsigned, since as signed it may not fit their width.
    fn between(lower: &Int, upper: &Int, step: Option<&Int>, unsigned: bool) -> Self {
        let covers = |step: &Int| (unsigned || !step.is_negative()) && step.cmp_unsigned(&upper.sub(lower)).is_ge();
        match if unsigned { lower.cmp_unsigned(upper) } else { lower.cmp_signed(upper) } {
            order if order.is_ge() => Self::None,
            _ if step.is_some_and(covers) => Self::One,
            _ => Self::AtLeastOne,
        }
    }
}
