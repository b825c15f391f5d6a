//! Checking that each value is defined where it is used.

use crate::{Block, Body, Def, Dominators, Op, Region, Result, Table, Traits, Value, recurse};

/// Walks the regions from the outside in, and remembers at each level which op it is inside.
struct Scopes<'a> {
    ir: &'a Body,
    dominators: Dominators,
    /// For each region around the current op, the op in it that is, or holds, the current one.
    position: Table<Region, Option<Op>>,
    /// For each such region, how many isolated ops are around it.
    isolation: Table<Region, u32>,
}

pub(super) fn check(ir: &Body) -> Result {
    Scopes { ir, dominators: Dominators::default(), position: Table::default(), isolation: Table::default() }
        .region(ir.root(), 0)
}

impl Scopes<'_> {
    fn region(&mut self, region: Region, isolation: u32) -> Result {
        let ir = self.ir;
        if ir.only_block(region).is_none() {
            self.dominators.add_region(ir, region);
        }
        self.isolation[region] = isolation;
        for block in ir.blocks(region) {
            for op in ir.ops(block) {
                self.op(op, block, isolation)?;
                if let regions @ [_, ..] = ir.regions(op) {
                    self.position[region] = Some(op);
                    let isolation = isolation + u32::from(ir.has(op, Traits::ISOLATED));
                    regions.iter().try_for_each(|&inner| recurse(|| self.region(inner, isolation)))?;
                }
            }
        }
        self.position[region] = None;
        Ok(())
    }

    #[inline]
    fn op(&self, op: Op, block: Block, isolation: u32) -> Result {
        let ir = self.ir;
        let visible = |&value: &Value| self.is_visible(value, op, block, isolation);
        // A terminator may pass its own result along an edge, as LLVM's `invoke` does.
        let passable = |value: &Value| ir.definer(*value) == Some(op) || visible(value);
        let edges_pass = ir.edges(op).iter().all(|&edge| ir.edge_args(edge).iter().all(passable));
        match ir.operands(op).iter().position(|value| !visible(value)) {
            None if edges_pass => Ok(()),
            None => Err(ir.error(op, "passes a value whose definition does not dominate this use")),
            // As in LLVM, a debug record may name a value that does not exist yet.
            Some(_) if ir.has(op, Traits::WEAK) => Ok(()),
            Some(number) => {
                Err(ir.error(op, format!("has an operand #{number} whose definition does not dominate this use")))
            }
        }
    }

    #[inline(always)]
    fn is_visible(&self, value: Value, user: Op, user_block: Block, isolation: u32) -> bool {
        let ir = self.ir;
        let (home, definer) = match ir.origin(value) {
            Def::Result(op, _) if ir.is_erased(op) => return false,
            Def::Result(op, _) => (ir.block_of(op), Some(op)),
            Def::Arg(block, _) if ir.is_block_erased(block) => return false,
            Def::Arg(block, _) => (block, None),
        };
        if home == user_block && definer.is_none_or(|definer| ir.is_before(definer, user)) {
            return true;
        }
        let region = ir.region_of(home);
        let user = if region == ir.region_of(user_block) { Some(user) } else { self.position[region] };
        let Some(user) = user.filter(|_| self.isolation[region] == isolation) else { return false };
        let block = ir.block_of(user);
        let in_order = if block == home {
            definer.is_none_or(|definer| ir.is_before(definer, user))
        } else {
            self.dominators.dominates(home, block)
        };
        in_order
            || ir.is_graph_region(region)
            || (ir.entry(region) != Some(block) && !self.dominators.is_reachable(block))
    }
}
