//! The rules for the tensors that the iterations of `scf.forall` share.

use secateur_ir::{Body, Def, List, Op, Rewriter, Traits, Values};

use super::{Forall, block_and_exit};

impl Forall {
    /// Whether its dimensions are assigned to processors.
    pub(super) fn is_mapped(&self, ir: &Body) -> bool {
        self.mapping.and_then(|mapping| ir.as_array(mapping)).is_some_and(|mapping| !mapping.is_empty())
    }

    /// The arguments of the body that stand for the outputs.
    pub(super) fn shared(&self, ir: &Body) -> Values {
        let args = ir.entry_args(self.body);
        args[args.len() - self.outputs.len()..].into()
    }

    /// Each op that writes to an output, with the number of that output. `None` if one is unknown.
    pub(super) fn writers(&self, ir: &Body) -> Option<List<(Op, usize)>> {
        let (body, exit) = block_and_exit(ir, self.body)?;
        let rank = ir.args(body).len() - self.outputs.len();
        let written = |writer| match ir.origin(*ir.operands(writer).get(1)?) {
            Def::Arg(block, at) if block == body && !ir.has(writer, Traits::UNKNOWN) => at.checked_sub(rank),
            _ => None,
        };
        ir.ops(ir.entry(ir.regions(exit)[0])?).map(|writer| Some((writer, written(writer)?))).collect()
    }
}

/// An output that nothing writes to, or whose result is unused, is not shared: the body reads the tensor itself.
pub(super) fn drop_unused_outputs(rw: &mut Rewriter, op: Op) -> Option<()> {
    let forall: Forall = rw.view(op)?;
    let (writers, shared, body) = (forall.writers(rw)?, forall.shared(rw), rw.entry(forall.body)?);
    let mut kept = List::from_elem(false, shared.len());
    writers.iter().for_each(|&(_, output)| kept[output] = rw.is_used(forall.results[output]));
    kept.contains(&false).then_some(())?;
    writers.iter().filter(|&&(_, output)| !kept[output]).for_each(|&(writer, _)| rw.erase(writer));
    for output in (0..kept.len()).filter(|&output| !kept[output]) {
        rw.replace_uses(shared[output], forall.outputs[output]);
        rw.replace_uses(forall.results[output], forall.outputs[output]);
    }
    let keep_among = |len: usize| {
        let kept = &kept;
        move |at: usize| (at + kept.len()).checked_sub(len).is_none_or(|output| kept[output])
    };
    let (operands, args) = (rw.operands(op).len(), rw.args(body).len());
    rw.retain_operands(op, keep_among(operands));
    rw.retain_args(body, keep_among(args));
    rw.retain_results(op, |output| kept[output]);
    Some(())
}
