//! Allocations, accesses and addresses.

use secateur_ir::interface::{Access, Accessed, Allocation, Cell, Declaration, GlobalAddress, Offset, Position};
use secateur_ir::{Attr, Body, NewOp, Op, Type, Value};

use crate::ll::metadata::Node;
use crate::ll::{Alloca, Const, DebugRecord, Facts, Flags, Global, Layout, RECORD_KINDS, Ty, metadata};

pub const ALLOCATION: Allocation = Allocation {
    on_stack: true,
    is_variable: |ir, op| Flags::of(ir, op).is_empty() && ir.operands(op).iter().all(|&it| ir.constant(it).is_some()),
    // Not poison: C sets a bit-field by loading the word around it.
    uninitialized: |cx, _| Const::Undef.intern(cx),
};

#[inline]
fn cell<'a>(ir: &Body, address: Value, ty: Type) -> Option<Cell<'a>> {
    let size = Layout::of_pointer(ir, ir.ty(address))?.store_size(ty)?.try_into().ok()?;
    Some(Cell { address, position: Position::Fixed { offset: 0, size } })
}

pub const LOAD: Access = Access(|ir, op| cell(ir, ir.operands(op)[0], ir.ty(ir.result(op))).map(Accessed::Load));

pub const STORE: Access = Access(|ir, op| {
    let [value, address] = ir.operand_array(op)?;
    Some(Accessed::Store(cell(ir, address, ir.ty(value))?, value))
});

/// Lifetime markers, and copies and fills that are not volatile.
pub const INTRINSIC: Access = Access(|ir, op| {
    let facts = Facts::of_call(ir, op);
    let is_false = |volatile| ir.constant(volatile) == Some(Attr::FALSE);
    match *ir.operands(op) {
        [slot] if facts.contains(Facts::LIFETIME) => ir.def::<Alloca>(slot).map(|_| Accessed::Discard(slot)),
        [to, from, _, volatile]
            if facts.intersects(Facts::MEMCPY | Facts::MEMMOVE | Facts::MEMSET) && is_false(volatile) =>
        {
            Some(Accessed::Bulk { from: (!facts.contains(Facts::MEMSET)).then_some(from), to: Some(to) })
        }
        _ => None,
    }
});

/// The offset that these indices into `element` add to a pointer, if they are constant and it does not wrap.
pub fn constant_offset(
    ir: &Body,
    pointer: Type,
    element: Type,
    indices: impl Iterator<Item = Option<Attr>>,
) -> Option<i64> {
    let (layout, Ty::Pointer { space }) = (Layout::of_pointer(ir, pointer)?, Ty::of(ir, pointer)) else { return None };
    let offset = layout.gep_offset(element, indices.map(|index| ir.as_i64(index?)))?;
    let width = layout.index_width(space);
    (width == 64 || (width < 64 && offset.unsigned_abs() < 1 << (width / 2))).then_some(offset)
}

pub const GEP_OFFSET: Offset = Offset(|ir, op| {
    let indices = ir.operands(op)[1..].iter().map(|&index| ir.constant(index));
    constant_offset(ir, ir.ty(ir.result(op)), ir.as_type(ir.slot(op, 1)?)?, indices)
});

pub const GLOBAL_ADDRESS: GlobalAddress = GlobalAddress(|ir, op, symbols| {
    let name = match Const::of(ir, ir.slot(op, 0)?) {
        Const::Global(name) => name,
        Const::Expr(expr) if expr.element.is_some() => ir.as_symbol(expr.operands[0].1)?,
        _ => return None,
    };
    symbols.get(name).filter(|&(module, global)| module.is::<Global>(global)).map(|_| name)
});

pub const DECLARATION: Declaration = Declaration(value_record);

/// The `#dbg_value` for a store of `value` to the slot of a `#dbg_declare`, if that sets the whole variable.
fn value_record(ir: &Body, op: Op, value: Value) -> Option<NewOp> {
    let DebugRecord { values, kind, shape: None, variable, expression, .. } = ir.view(op)? else { return None };
    (RECORD_KINDS.value(b"dbg_declare") == Some(ir.enum_value(kind))).then_some(())?;
    let slot: Alloca = ir.def(*values.first()?)?;
    let layout = Layout::of_pointer(ir, ir.ty(slot.result))?;
    let is_whole = slot.count.is_none() && layout.size(ir.as_type(slot.element)?) == layout.size(ir.ty(value));
    let kind = ir.enum_attr(&RECORD_KINDS, RECORD_KINDS.value(b"dbg_value")?);
    (is_whole && describes_contents(ir, expression?)).then(|| {
        DebugRecord::new(&[value]).with("kind", kind).with("variable", variable).with("expression", expression)
    })
}

/// Whether an expression means the same of a slot's contents as it does of the slot. One with an offset does not.
fn describes_contents(ir: &Body, expression: Attr) -> bool {
    let spelling =
        |attr| if let Some(metadata::Metadata::Inline(text)) = metadata::Metadata::of(ir, attr) { text } else { &[] };
    spelling(expression) == b"!DIExpression()"
        || Node::read(ir, expression).is_some_and(|node| match node.fields[..] {
            [(_, only)] => spelling(only) == b"DW_OP_deref",
            [(_, first), _, _] => spelling(first) == b"DW_OP_LLVM_fragment",
            ref fields => fields.is_empty(),
        })
}
