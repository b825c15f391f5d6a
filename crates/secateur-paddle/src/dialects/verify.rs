//! What op facts cannot say of Paddle's control flow.

use secateur_ir::{Block, Body, Op, Result, ensure};

pub(super) fn program(outer: &Body, program: Op) -> Result {
    let Some(ir) = outer.body(program) else { return Ok(()) };
    for op in ir.all_ops().filter(|&op| !ir.regions(op).is_empty()) {
        let check = match &*ir.op_name(op) {
            "pd_op.if" => check_if,
            "pd_op.while" => check_while,
            _ => continue,
        };
        for &region in ir.regions(op) {
            let block = ir.only_block(region).ok_or_else(|| ir.error(op, "needs one block in each region"))?;
            check(ir, op, block).map_err(|error| ir.error(op, &error.message))?;
        }
    }
    Ok(())
}

fn check_if(ir: &Body, op: Op, block: Block) -> Result {
    check_yield(ir, block, ir.results(op).len())
}

fn check_while(ir: &Body, op: Op, block: Block) -> Result {
    let (carried, operands, args) = (ir.results(op).len(), ir.operands(op).len(), ir.args(block).len());
    ensure!(operands == carried + 1, "needs a condition and an operand for each of its {carried} results");
    ensure!(args == carried, "has {carried} results, but its body has {args} arguments");
    check_yield(ir, block, carried + 1)
}

fn check_yield(ir: &Body, block: Block, wanted: usize) -> Result {
    let end = ir.last_op(block).filter(|&last| ir.op_name(last) == "pd_cf.yield");
    let yielded = end.map_or(0, |end| ir.operands(end).len());
    ensure!(yielded == wanted, "has a region that yields {yielded} values, and not {wanted}");
    Ok(())
}
