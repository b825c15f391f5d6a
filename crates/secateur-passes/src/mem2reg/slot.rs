//! Deciding whether an allocation is a set of variables.

use secateur_ir::interface::{Accessed, Allocation, Position};
use secateur_ir::{Body, Op, Region, Type, Value};

use crate::analysis::alias::{AddressUse, each_use, runs_regions_in_place};

/// The uses of one allocation.
#[derive(Default)]
pub(super) struct Slot {
    /// Its loads and stores, by offset.
    pub accesses: Vec<Access>,
    /// The views and markers that go with it.
    pub others: Vec<Op>,
}

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub op: Op,
    /// The op in the allocation's region that is, or holds, `op`.
    pub outer: Op,
    /// `None` for a load.
    pub stored: Option<Value>,
    pub ty: Type,
    pub offset: i64,
    size: u32,
}

impl Slot {
    /// Reads the uses of `alloc`. Gives `None` unless each two accesses touch the same cell, or cells that are apart.
    pub fn read(&mut self, ir: &Body, alloc: Op, buffers: bool) -> Option<()> {
        let (allocation, region) = (ir.interface::<Allocation>(alloc)?, ir.region_of(ir.block_of(alloc)));
        let is_candidate = buffers || (allocation.on_stack && (allocation.is_variable)(ir, alloc));
        (is_candidate && !ir.is_graph_region(region)).then_some(())?;
        self.accesses.clear();
        self.others.clear();
        each_use(ir, ir.result(alloc), |used| self.add(ir, used, region))?;
        self.accesses.reverse();
        self.accesses.sort_by_key(|access| access.offset);
        let compatible = |[a, b]: &[Access; 2]| match b.offset.abs_diff(a.offset) {
            0 => a.ty == b.ty,
            distance => buffers && distance >= a.size.into(),
        };
        self.accesses.array_windows().all(compatible).then_some(())
    }

    fn add(&mut self, ir: &Body, AddressUse { op, offset, access, .. }: AddressUse, region: Region) -> Option<()> {
        let (cell, stored) = match access {
            Some(Accessed::Load(cell)) => (cell, None),
            Some(Accessed::Store(cell, value)) => (cell, Some(value)),
            Some(Accessed::Bulk { .. } | Accessed::Inspect) => return None,
            Some(Accessed::Discard(_)) | None => {
                self.others.push(op);
                return ir.results(op).iter().skip(1).all(|&other| !ir.is_used(other)).then_some(());
            }
        };
        let Position::Fixed { offset: within, size } = cell.position else { return None };
        let mut outer = op;
        while ir.region_of(ir.block_of(outer)) != region {
            // A nested load sees what the slot held on entry, as long as no store is nested.
            outer = ir.parent(outer).filter(|&parent| stored.is_none() && runs_regions_in_place(ir, parent))?;
        }
        let ty = ir.ty(stored.unwrap_or_else(|| ir.result(op)));
        self.accesses.push(Access { op, outer, stored, ty, offset: offset?.checked_add(within)?, size });
        Some(())
    }
}
