//! The bounds of loops, and how often they let a body run.

use secateur_ir::{Body, Context, Int, List, NewOp, Op, Type, Value, Values, View};

use super::Forall;

/// What stands in a list of static bounds for one that is an operand.
pub(super) const DYNAMIC: i64 = i64::MIN;

/// A bound or step of `scf.forall`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// Written in the op.
    Static(i64),
    /// An operand.
    Dynamic(Value),
}

impl Forall {
    /// Describes a new op with these lower bounds, upper bounds and steps.
    pub fn over(cx: &Context, bounds: &[List<Bound>; 3], outputs: &[Value]) -> NewOp {
        let mut new = NewOp::new(Self::DECL);
        for (group, bounds) in bounds.iter().enumerate() {
            let mut operands = Values::new();
            let written = bounds.iter().map(|&bound| match bound {
                Bound::Static(value) => value,
                Bound::Dynamic(value) => {
                    operands.push(value);
                    DYNAMIC
                }
            });
            new.set_slot(group, Some(cx.dense_array_attr(Type::I64, written)));
            new = new.group(&operands);
        }
        new.group(outputs)
    }

    /// The lower bounds, the upper bounds and the steps.
    pub fn bounds(&self, ir: &Body) -> [List<Bound>; 3] {
        [0, 1, 2].map(|group| {
            let mut operands = ir.operands(self.op)[ir.operand_range(self.op, group)].iter();
            let bound = |&bound: &i64| match bound {
                DYNAMIC => Bound::Dynamic(*operands.next().expect("the verifier has counted the dynamic bounds")),
                _ => Bound::Static(bound),
            };
            static_bounds(ir, self.op, group).iter().map(bound).collect()
        })
    }
}

/// The static lower bounds, upper bounds or steps of `scf.forall`.
pub(super) fn static_bounds(ir: &Body, op: Op, group: usize) -> &[i64] {
    ir.slot(op, group).and_then(|bounds| ir.as_i64s(bounds)).unwrap_or_default()
}

/// What is known of the number of iterations.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trips {
    None,
    One,
    AtLeastOne,
    Unknown,
}

impl Trips {
    /// Of a loop between constant bounds. The distance is taken unsigned, which holds it at any width.
    pub fn between(lower: &Int, upper: &Int, step: Option<&Int>, unsigned: bool) -> Self {
        let order = if unsigned { lower.cmp_unsigned(upper) } else { lower.cmp_signed(upper) };
        if order.is_ge() { Self::None } else { Self::over(&upper.sub(lower), step, unsigned) }
    }

    /// Of a loop whose upper bound lies `distance` above its lower one.
    pub fn over(distance: &Int, step: Option<&Int>, unsigned: bool) -> Self {
        let covers = |step: &Int| (unsigned || !step.is_negative()) && step.cmp_unsigned(distance).is_ge();
        if step.is_some_and(covers) { Self::One } else { Self::AtLeastOne }
    }
}
