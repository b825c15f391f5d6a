//! What the ops do with memory, for the passes that promote and forward it. Offsets count elements.

use secateur_ir::interface::{Access, Accessed, Allocation, Cell, GlobalAddress, Offset, Position, Uniform};
use secateur_ir::{Attr, Body, Container, Value};

use super::Global;

pub(super) const HEAP: Allocation = Allocation {
    on_stack: false,
    is_variable: |ir, op| ir.element_count(ir.ty(ir.result(op))) == Some(1),
    uninitialized: |_, _| Attr::POISON,
};
pub(super) const STACK: Allocation = Allocation { on_stack: true, ..HEAP };
pub(super) const GLOBAL: GlobalAddress = GlobalAddress(|ir, op, _| ir.as_symbol(ir.slot(op, 0)?));
pub(super) const UNIFORM: Uniform = Uniform(|ir, op, ty| {
    let global = ir.view::<Global>(op).filter(|global| global.constant.is_some())?;
    let scalar = ir.splat(global.initial_value?).filter(|_| ir.as_type(global.ty).map(|it| ir.element(it)) == Some(ty));
    ir.splat_attr(ty, scalar?)
});
pub(super) const SAME_START: Offset = Offset(|_, _| Some(0));

pub(super) const LOAD: Access = Access(|ir, op| Some(Accessed::Load(cell(ir, ir.operands(op))?)));
pub(super) const STORE: Access =
    Access(|ir, op| Some(Accessed::Store(cell(ir, &ir.operands(op)[1..])?, ir.operands(op)[0])));
pub(super) const COPY: Access =
    Access(|ir, op| ir.operand_array(op).map(|[from, to]| Accessed::Bulk { from: Some(from), to: Some(to) }));
pub(super) const DEALLOC: Access = Access(|ir, op| Some(Accessed::Discard(ir.operands(op)[0])));
pub(super) const INSPECT: Access = Access(|_, _| Some(Accessed::Inspect));

/// The element that a buffer and its indices name.
fn cell<'a>(ir: &Body, operands: &'a [Value]) -> Option<Cell<'a>> {
    let (&address, indices) = operands.split_first()?;
    let offset = offset(ir, address, indices.iter().map(|&index| ir.const_i64(index)));
    let fixed = |offset| Position::Fixed { offset, size: 1 };
    Some(Cell { address, position: offset.map_or(Position::Indexed(indices, None), fixed) })
}

/// How far an element is from the start of `buffer`, if enough is known of its indices.
pub(crate) fn offset(ir: &Body, buffer: Value, indices: impl Iterator<Item = Option<i64>>) -> Option<i64> {
    let shaped = ir.shaped(ir.ty(buffer))?;
    let shape = shaped.shape.as_deref()?;
    if shape.iter().all(|&size| size == Some(1)) {
        return Some(0);
    }
    let Container::MemRef { layout: None, .. } = shaped.container else { return None };
    indices.zip(shape).try_fold(0i64, |outer, (index, &size)| {
        let row = if outer == 0 { 0 } else { outer.checked_mul(size?)? };
        row.checked_add(index?)
    })
}
