//! What loads and stores do with memory, for the passes that promote and forward it.

use secateur_ir::interface::{Access, Accessed, Cell, Position};
use secateur_ir::{Body, Op};

use super::maps::{Applied, Demand, Maps};

pub(super) const AFTER_MEMREF: Maps = Maps { gaps: &[1], demand: Demand::Dimensions };
pub(super) const AFTER_VALUE_AND_MEMREF: Maps = Maps { gaps: &[2], ..AFTER_MEMREF };

pub(super) const LOAD: Access = Access(|ir, op| Some(Accessed::Load(cell(ir, op))));
pub(super) const STORE: Access = Access(|ir, op| Some(Accessed::Store(cell(ir, op), ir.operands(op)[0])));

fn cell(ir: &Body, op: Op) -> Cell<'_> {
    let applied = Applied::of(ir, op, 0);
    let address = ir.operands(op)[applied.start - 1];
    let position = match crate::memref::memory::offset(ir, address, applied.values(ir, |index| ir.constant(index))) {
        Some(offset) => Position::Fixed { offset, size: 1 },
        None => {
            let is_identity = applied.symbols().is_empty() && ir.is_identity_map(applied.map);
            Position::Indexed(applied.operands, ir.slot(op, 0).filter(|_| !is_identity))
        }
    };
    Cell { address, position }
}
