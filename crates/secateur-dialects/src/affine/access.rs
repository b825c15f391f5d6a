//! What loads and stores do with memory, and the rule that reads it.

use secateur_ir::interface::{Access, Accessed, Cell, Position};
use secateur_ir::{Body, Op, Rewriter};

use super::DIALECT;
use super::maps::{Applied, Demand, Maps};
use crate::memref::{GetGlobal, Global, memory};

pub(super) const AFTER_MEMREF: Maps = Maps { gaps: &[1], demand: Demand::DimensionsAndSymbols };
pub(super) const LOOSELY_AFTER_MEMREF: Maps = Maps { demand: Demand::Dimensions, ..AFTER_MEMREF };
pub(super) const AFTER_VALUE_AND_MEMREF: Maps = Maps { gaps: &[2], ..AFTER_MEMREF };

pub(super) const LOAD: Access = Access(|ir, op| Some(Accessed::Load(cell(ir, op))));
pub(super) const STORE: Access = Access(|ir, op| Some(Accessed::Store(cell(ir, op), ir.operands(op)[0])));

fn cell(ir: &Body, op: Op) -> Cell<'_> {
    let applied = Applied::of(ir, op, 0);
    let address = ir.operands(op)[applied.start - 1];
    let position = match memory::offset(ir, address, applied.values(ir, |index| ir.constant(index))) {
        Some(offset) => Position::Fixed { offset, size: 1 },
        None => {
            let is_identity = applied.symbols().is_empty() && ir.is_identity_map(applied.map);
            Position::Indexed(applied.operands, ir.slot(op, 0).filter(|_| !is_identity))
        }
    };
    Cell { address, position }
}

/// An element of a constant global is a constant, if its place is known or all elements are the same.
pub(super) fn load_constant_global(rw: &mut Rewriter, op: Op) -> Option<()> {
    let GetGlobal { name, .. } = rw.def(rw.operands(op)[0])?;
    let (module, global) = rw.symbols.get(rw.as_symbol(name)?)?;
    let contents = module.view::<Global>(global).filter(|global| global.constant.is_some())?.initial_value?;
    let (elements, count) = (rw.elements(contents)?, rw.element_count(rw.attr_type(contents)?)?);
    let at = match cell(rw, op).position {
        _ if elements.is_splat() => 0,
        Position::Fixed { offset, .. } => offset.try_into().ok()?,
        Position::Indexed(..) => return None,
    };
    let ty = Some(rw.ty(rw.result(op))).filter(|&ty| at < count && rw.shaped(ty).is_none())?;
    let value = rw.splat_attr(ty, elements.get(at))?;
    let constant = rw.constant_op(&DIALECT, value, ty)?;
    rw.replace_with(op, constant)
}
