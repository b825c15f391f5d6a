//! Edits that shorten the signature of a function, and its calls with it.

use secateur_ir::interface::{Call, Callee, Function, Kept};
use secateur_ir::{Body, Op, Traits, Values};

use super::Edit;
use super::stand_in::StandIns;

/// A function loses a parameter that it does not use.
pub(super) const DROP_PARAMS: Edit<(Op, usize)> = Edit {
    sites: |ir| {
        let unused = |(op, body): (Op, &Body)| {
            let params = body.entry_args(body.root());
            (0..params.len()).filter(|&at| !body.is_used(params[at])).map(|at| (op, at)).collect::<Vec<_>>()
        };
        ir.bodies().filter(|&(op, _)| ir.interface::<Function>(op).is_some()).flat_map(unused).collect()
    },
    apply: |ir, sites| shorten(ir, sites, |kept| &mut kept.params),
};

/// A function loses a result.
pub(super) const DROP_RESULTS: Edit<(Op, usize)> = Edit {
    sites: |ir| {
        let results = |op| ir.interface::<Function>(op).map_or(0, |function| (function.signature)(ir, op).1.len());
        ir.bodies().flat_map(|(op, _)| (0..results(op)).map(move |at| (op, at))).collect()
    },
    apply: |ir, sites| shorten(ir, sites, |kept| &mut kept.results),
};

fn shorten(module: &mut Body, sites: &[(Op, usize)], side: fn(&mut Kept) -> &mut Vec<bool>) {
    for group in sites.chunk_by(|a, b| a.0 == b.0) {
        let (op, name) = (group[0].0, module.symbol_name(group[0].0));
        let function = module.interface::<Function>(op).expect("only functions are listed");
        let (params, results) = (function.signature)(module, op);
        let mut kept = Kept { params: vec![true; params.len()], results: vec![true; results.len()] };
        group.iter().for_each(|&(_, at)| side(&mut kept)[at] = false);
        (function.retain)(module, op, &kept);
        let callee = name.map(|name| Callee::Symbol(module.symbol_attr(name)));
        module.lend_bodies(|_, bodies| {
            for (holder, ir) in bodies {
                let calls =
                    |&call: &Op| ir.interface::<Call>(call).is_some_and(|c| Some((c.callee)(ir, call)) == callee);
                ir.walk().filter(calls).collect::<Vec<_>>().into_iter().for_each(|call| shorten_call(ir, call, &kept));
                if *holder == op {
                    shorten_body(ir, &kept);
                }
            }
        });
    }
}

fn shorten_body(ir: &mut Body, kept: &Kept) {
    let ends = ir.blocks(ir.root()).filter_map(|block| ir.last_op(block));
    for end in ends.filter(|&end| ir.has(end, Traits::RETURN)).collect::<Vec<_>>() {
        ir.retain_operands(end, |at| kept.results.get(at) != Some(&false));
    }
    ir.entry(ir.root()).into_iter().for_each(|entry| ir.retain_args(entry, |at| kept.params[at]));
}

/// A call that cannot be brought in line stays, and the verifier has the last word.
fn shorten_call(ir: &mut Body, op: Op, kept: &Kept) {
    let call = ir.interface::<Call>(op).expect("only calls are listed");
    let (args, results, mut stand_ins) = ((call.args)(ir, op), Values::from_slice(ir.results(op)), StandIns::default());
    let fits = (args.len(), results.len()) == (kept.params.len(), kept.results.len());
    if fits && results.iter().zip(&kept.results).all(|(&result, &stays)| stays || stand_ins.replace(ir, result)) {
        (call.retain)(ir, op, kept);
        ir.retain_operands(op, |at| !args.contains(&at) || kept.params[at - args.start]);
        ir.retain_results(op, |at| kept.results[at]);
    }
    stand_ins.finish(ir);
}
