//! What `--cse` does with the stores of a format that asks for it: the part of `--forward-memory` that needs no alias
//! analysis, because it looks at the last write alone.

use secateur_ir::interface::{ForwardedByCse, Position};
use secateur_ir::{Body, Op, Type, Value};

use super::{State, spread};
use crate::analysis::equivalence::hash;

/// A load or store.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    op: Op,
    /// The address, the offset from it and the type.
    cell: (Value, i64, Type),
    value: Value,
}

impl Transfer {
    fn of(ir: &Body, op: Op) -> Option<Self> {
        let (cell, value) = ir.accessed(op)?.transfer(ir, op)?;
        let Position::Fixed { offset, .. } = cell.position else { return None };
        Some(Self { op, cell: (cell.address, offset, ir.ty(value)), value })
    }
}

impl State {
    /// Notes that `op` writes, and tells whether it is a store that changes nothing. `unread` is the previous store
    /// of its block, if nothing can have seen that.
    pub(super) fn write(&mut self, ir: &mut Body, op: Op, unread: &mut Option<Transfer>) -> bool {
        let store = ir.interface::<ForwardedByCse>(op).and_then(|_| Transfer::of(ir, op));
        if let Some(store) = store.filter(|&store| self.holds_already(ir, store)) {
            self.release(ir, store);
            return true;
        }
        self.forget_memory();
        let previous = std::mem::replace(unread, store);
        let Some(store) = store else { return false };
        if let Some(overwritten) = previous.filter(|previous| previous.cell == store.cell) {
            self.release(ir, overwritten);
            ir.erase(overwritten.op);
        }
        self.stores.resize(self.memory as usize, None);
        self.stores.push(Some(store));
        false
    }

    /// Notes the ops that may be dead once `store` has gone.
    fn release(&mut self, ir: &Body, store: Transfer) {
        self.released.extend(ir.operands(store.op).iter().filter_map(|&operand| ir.definer(operand)));
    }

    fn holds_already(&self, ir: &Body, store: Transfer) -> bool {
        let is_same = |other: &Transfer| (other.cell, other.value) == (store.cell, store.value);
        let load = ir.definer(store.value).and_then(|load| Transfer::of(ir, load)).filter(is_same);
        let is_current = |load: Transfer| {
            let entry = self.available.find(spread(hash(ir, load.op, self.memory)), |entry| entry.op == load.op);
            entry.is_some_and(|entry| entry.context == self.memory)
        };
        self.last_store().filter(is_same).is_some() || load.is_some_and(is_current)
    }

    #[inline]
    fn last_store(&self) -> Option<Transfer> {
        *self.stores.get(self.memory as usize)?
    }

    /// Gives the uses of `op` the value that was last stored, if it loads that.
    #[inline]
    pub(super) fn forward(&self, ir: &mut Body, op: Op) -> Option<()> {
        let store = self.last_store()?;
        let load = Transfer::of(ir, op).filter(|load| load.cell == store.cell)?;
        ir.replace_uses(load.value, store.value);
        Some(())
    }
}
