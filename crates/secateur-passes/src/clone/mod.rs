//! Clone-and-prune: copying a body under known arguments, at a cost that follows what survives.
//!
//! A [`Pruner`] first finds what survives, which a cost model can look at, and then emits it.

mod emit;
mod outline;
mod prune;

pub(crate) use emit::{Emitted, Target};
pub(crate) use outline::Outline;
pub(crate) use prune::Pruner;
use secateur_ir::{Attr, Body, Place};

use crate::erase_dead_ops;

/// A copy of the function body `source`, for calls whose arguments are `constants` where those are given.
///
/// It has the same parameters. What the constants decide is folded, and what they cut off or leave unused is not
/// copied, nor looked at. Gives `None` for a body that has no block, or one whose address is taken.
pub fn clone_and_prune(source: &Body, constants: &[Option<Attr>]) -> Option<Body> {
    let (params, outline) = (source.args(source.entry(source.root())?), Outline::new(source)?);
    let mut copy = Body::new(source.context(), source.owner());
    let entry = copy.add_block(copy.root());
    let mut args = Vec::new();
    for (index, &param) in params.iter().enumerate() {
        let (ty, loc) = (source.ty(param), source.value_loc(param));
        let arg = copy.add_arg(entry, ty, loc);
        let known = constants.get(index).copied().flatten().filter(|_| source.is_used(param));
        let constant = known.and_then(|value| source.constant_op((source.owner().dialect)(), value, ty));
        let constant = constant.map(|mut constant| copy.insert(Place::End(entry), &mut constant, loc));
        args.push(constant.map_or(arg, |constant| copy.result(constant)));
    }
    let mut pruner = Pruner::default();
    pruner.prune(source, &outline, Some(constants), usize::MAX)?;
    let target = Target { args: &args, region: copy.root(), head: Place::End(entry), tail: None };
    for (place, original, values) in pruner.emit(source, &mut copy, target, &mut |_, loc| loc).returns {
        let mut new = source.describe(original);
        new.operands = values[..].into();
        copy.insert(place, &mut new, source.loc(original));
    }
    erase_dead_ops(&mut copy);
    Some(copy)
}
