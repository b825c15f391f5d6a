//! One op for each constant, at the top of its function.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use secateur_ir::{Attr, Block, Body, Op, OpDecl, Place, Region, Set, Table, Traits, Type, Value};

#[derive(Default)]
pub(crate) struct ConstantPool {
    by_value: FxHashMap<Key, Op>,
    /// The results of the ops in the pool.
    pooled: Set<Value>,
    homes: Table<Region, Option<Block>>,
}

/// The home, the kind of op, the value, the type, and the op's other attributes.
type Key = (Block, &'static OpDecl, Option<Attr>, Type, Attr);

impl ConstantPool {
    /// Replaces the constant `op` by its equal in the pool, or adds it to the pool. Tells whether it stays.
    #[inline]
    pub fn adopt(&mut self, ir: &mut Body, op: Op) -> bool {
        let result = ir.result(op);
        if self.pooled.contains(result) {
            return true;
        }
        let home = self.home(ir, ir.region_of(ir.block_of(op)));
        match self.by_value.entry((home, ir.decl(op), ir.slot(op, 0), ir.ty(result), ir.dict(op))) {
            Entry::Occupied(equal) if !ir.is_erased(*equal.get()) => {
                ir.replace_uses(result, ir.result(*equal.get()));
                ir.erase(op);
                return false;
            }
            entry => entry.insert_entry(op),
        };
        self.pooled.insert(result);
        let follows_pool =
            ir.prev_op(op).is_none_or(|prev| ir.results(prev).first().is_some_and(|&prev| self.pooled.contains(prev)));
        if ir.block_of(op) != home || !follows_pool {
            ir.move_op(op, Place::Start(home));
        }
        true
    }

    /// The entry of the nearest region around `region` that a constant cannot leave.
    #[inline]
    fn home(&mut self, ir: &Body, region: Region) -> Block {
        if let Some(home) = self.homes[region].filter(|&home| !ir.is_block_erased(home)) {
            return home;
        }
        let home = match ir.region_op(region).filter(|&holder| !ir.may_have(holder, Traits::ISOLATED)) {
            Some(holder) => secateur_ir::recurse(|| self.home(ir, ir.region_of(ir.block_of(holder)))),
            None => ir.entry(region).expect("the region holds an op"),
        };
        *self.homes[region].insert(home)
    }

    /// Puts the constants of each home in the order of their first use.
    pub fn sort(mut self, ir: &mut Body) {
        let count = self.by_value.values().filter(|&&op| !ir.is_erased(op) && !ir.has(op, Traits::POOLED)).count();
        let used = ir
            .walk()
            .flat_map(|op| ir.inputs(op))
            .filter(|&value| self.pooled.contains(value) && self.pooled.remove(value));
        let order: Vec<_> =
            used.filter_map(|value| ir.definer(value)).filter(|&op| !ir.has(op, Traits::POOLED)).take(count).collect();
        let mut last = FxHashMap::default();
        for op in order {
            let home = ir.block_of(op);
            let prev = last.insert(home, op);
            if ir.prev_op(op) != prev {
                ir.move_op(op, prev.map_or(Place::Start(home), Place::After));
            }
        }
    }
}
