//! The picture of where values go: a box for each op and each argument.

use secateur_ir::interface::RegionFlow;
use secateur_ir::{Body, Op, Table, Traits, Value};

use super::graph::{Line, shorten};
use super::{Graph, Subject};

impl Graph {
    /// The data flow of a function. A value that is passed to a block or a region leads straight to its argument.
    pub fn data_flow(subject: Subject) -> Self {
        let (ir, mut graph) = (subject.ir, Self::default());
        let (mut op_nodes, mut value_nodes) = (Table::<Op, usize>::default(), Table::<Value, Option<usize>>::default());
        let is_plumbing =
            |op| ir.has(op, Traits::TERMINATOR) && ir.operands(op).is_empty() && ir.results(op).is_empty();
        let ops: Vec<_> = ir.walk().filter(|&op| !ir.has(op, Traits::POOLED) && !is_plumbing(op)).collect();
        for &arg in ir.all_blocks().flat_map(|block| ir.args(block)) {
            let text = shorten(&format!("{}: {}", name(subject, arg), ir.show(ir.ty(arg))));
            value_nodes[arg] = Some(graph.add_node(vec![Line { text, dead: ir.users(arg).all(subject.is_dead) }]));
        }
        for &op in &ops {
            op_nodes[op] = graph.add_node(vec![subject.line(op)]);
            ir.results(op).iter().for_each(|&result| value_nodes[result] = Some(op_nodes[op]));
        }
        let operands = ops.iter().flat_map(|&op| ir.operands(op).iter().map(move |&operand| (operand, op)));
        let uses = operands.map(|(operand, op)| (value_nodes[operand], Some(op_nodes[op])));
        let passed = ir
            .walk()
            .flat_map(|op| ir.edges(op))
            .flat_map(|&edge| ir.edge_args(edge).iter().zip(ir.args(ir.target(edge))));
        let passed = passed.map(|(&value, &arg)| (value_nodes[value], value_nodes[arg]));
        let forwarded = ops.iter().flat_map(|&op| receivers(ir, op).map(move |receiver| (op, receiver)));
        let forwarded = forwarded.map(|(op, receiver)| (Some(op_nodes[op]), value_nodes[receiver]));
        for pair in uses.chain(passed).chain(forwarded) {
            if let (Some(from), Some(to)) = pair
                && from != to
            {
                graph.add_arrow(from, to);
            }
        }
        graph
    }
}

/// The arguments of the regions of `op`, or what a terminator hands its operands to.
fn receivers(ir: &Body, op: Op) -> impl Iterator<Item = Value> {
    let entries = ir.regions(op).iter().flat_map(|&region| ir.entry_args(region));
    let holder = ir.parent(op).filter(|_| ir.next_op(op).is_none() && ir.edges(op).is_empty());
    let fed = holder.into_iter().flat_map(move |holder| match ir.interface(holder) {
        Some(RegionFlow(transfers)) => {
            transfers(ir, holder, op, &|_| None).iter().flat_map(|to| to.inputs(ir, holder)).collect()
        }
        None => ir.results(holder).iter().collect::<Vec<_>>(),
    });
    entries.chain(fed).copied()
}

/// What the file calls a block argument.
fn name(subject: Subject, arg: Value) -> String {
    let ir = subject.ir;
    let written =
        ir.loc_offset(ir.value_loc(arg)).and_then(|offset| subject.source.text()[offset..].strip_prefix(b"%"));
    let word = written.and_then(|rest| rest.split(|byte| b" \t\r\n:,)=".contains(byte)).next());
    match word.or(ir.value_name(arg).map(|name| &ir[name])) {
        Some(word) => format!("%{}", String::from_utf8_lossy(word)),
        None => "argument".into(),
    }
}
