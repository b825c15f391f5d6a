//! Checking how ops, blocks and regions fit together.

use crate::interface::RegionFlow;
use crate::{Block, Body, Diagnostic, Op, Result, Traits, Value, bail, ensure};

#[inline]
pub(super) fn check(ir: &Body, op: Op) -> Result {
    let (decl, edges) = (ir.decl(op), ir.edges(op));
    if decl.traits.intersects(Traits::TERMINATOR | Traits::SYMBOL) || !decl.parents.is_empty() || !edges.is_empty() {
        check_position(ir, op)?;
    }
    for (number, &edge) in edges.iter().enumerate() {
        let (target, region) = (ir.target(edge), ir.region_of(ir.block_of(op)));
        ensure!(!ir.is_block_erased(target) && ir.region_of(target) == region, "branches out of its region");
        if !ir.is_opaque_edge(edge) {
            check_passed(ir, ir.edge_args(edge), ir.args(target), || format!("successor #{number}"))?;
        }
    }
    if let Some(terminator) = decl.terminator {
        for last in ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).filter_map(|block| ir.last_op(block)) {
            ensure!(
                ir.decl(last) == terminator,
                "must end its regions with '{}', not '{}'",
                terminator.name,
                ir.op_name(last)
            );
        }
    }
    Ok(())
}

fn check_position(ir: &Body, op: Op) -> Result {
    let (decl, around) = (ir.decl(op), ir.region_decl(ir.region_of(ir.block_of(op))));
    let ends_block = ir.has(op, Traits::TERMINATOR) || !ir.edges(op).is_empty();
    ensure!(!ends_block || ir.next_op(op).is_none(), "must be the last op of its block");
    let parents = decl.parents;
    ensure!(
        parents.is_empty() || parents.contains(&around.name),
        "must be directly inside '{}'",
        parents.join("' or '")
    );
    if decl.traits.contains(Traits::SYMBOL) && ir.symbol_name(op).is_some() {
        let in_table = around.traits.intersects(Traits::SYMBOL_TABLE | Traits::UNKNOWN);
        ensure!(in_table || decl.traits.contains(Traits::SYMBOL_TABLE), "defines a symbol outside a symbol table");
    }
    Ok(())
}

fn check_passed(ir: &Body, passed: &[Value], received: &[Value], to: impl Fn() -> String) -> Result {
    ensure!(
        passed.len() == received.len(),
        "passes {} values to {}, which takes {}",
        passed.len(),
        to(),
        received.len()
    );
    if let Some(at) = passed.iter().zip(received).position(|(&a, &b)| ir.ty(a) != ir.ty(b)) {
        let (found, wanted) = (ir.show(ir.ty(passed[at])), ir.show(ir.ty(received[at])));
        bail!("passes '{found}' as value #{at} to {}, which takes '{wanted}'", to());
    }
    Ok(())
}

pub(super) fn check_block(ir: &Body, block: Block) -> Result {
    let region = ir.region_of(block);
    let holder = ir.region_op(region);
    let traits = holder.map_or(ir.owner().traits, |op| ir.traits(op));
    let error = |message| Err(Diagnostic::new(message).at(holder.and_then(|op| ir.source_offset(op))));
    if traits.contains(Traits::GRAPH) && ir.only_block(region).is_none() {
        return error("a graph region may have only one block");
    }
    if ir.entry(region) == Some(block) && ir.incoming(block).next().is_some() {
        return error("a branch leads to the entry block of this op's region");
    }
    match ir.last_op(block) {
        _ if traits.intersects(Traits::NO_TERMINATOR | Traits::UNKNOWN) && ir.only_block(region).is_some() => Ok(()),
        Some(last) if ir.may_have(last, Traits::TERMINATOR) => Ok(()),
        Some(last) => Err(ir.error(last, "ends a block, but is not a terminator")),
        None => error("an empty block needs a terminator"),
    }
}

/// Checks that every transfer of `op` forwards what its destination takes.
pub(super) fn check_region_flow(ir: &Body, op: Op) -> Result {
    let Some(RegionFlow(transfers)) = ir.interface(op) else { return Ok(()) };
    let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
    let exits = blocks.filter_map(|block| ir.last_op(block)).filter(|&last| ir.edges(last).is_empty());
    for from in std::iter::once(op).chain(exits) {
        for transfer in transfers(ir, op, from, &|_| None) {
            let passed = ir.operands(from).get(transfer.operands.clone()).unwrap_or_default();
            let to = || match transfer.to.and_then(|to| ir.regions(op).iter().position(|&region| region == to)) {
                Some(number) => format!("region #{number}"),
                None => "its result list".into(),
            };
            check_passed(ir, passed, transfer.inputs(ir, op), to)?;
        }
    }
    Ok(())
}
