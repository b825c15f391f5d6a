//! Memory and addresses.

use secateur_ir::interface::ForwardedByCse;
use secateur_ir::rule::*;
use secateur_ir::{Body, Context, Effects, Op, Result, Traits, Type, ensure, ops, rules};

use super::{FLAGS, INTEGERS, POINTER, POINTERS};
use crate::ll::meaning::memory;
use crate::ll::meaning::promises::INTERSECT;
use crate::ll::simplify::addresses;
use crate::ll::{DIALECT, Ty, member_type};

/// The scope and the orderings as they are written: `syncscope("agent") acquire`.
const ORDERING: AttrRule = STRING;

ops! {
    /// Reserves stack memory for `count` elements, or one, until the function returns.
    Alloca "ll.alloca" (count: maybe INTEGER) -> (result: one POINTER)
        attrs(flags: maybe FLAGS, align: maybe I64_ATTR, element: one TYPE_ATTR)
    {
        effects: &[Effects::ALLOCATE],
        implements: &[&memory::ALLOCATION],
    }

    /// A `load` that is neither volatile nor atomic.
    Load "ll.load" (address: one POINTER.with(Effects::READ)) -> (result: one ANY) attrs(align: maybe I64_ATTR) {
        traits: &[Traits::PROMISES],
        effects: &[Effects::READ],
        implements: &[&memory::LOAD, &INTERSECT],
        rules: rules![addresses::load_constant],
    }

    /// A `store` that is neither volatile nor atomic.
    Store "ll.store" (value: one ANY, address: one POINTER.with(Effects::WRITE)) attrs(align: maybe I64_ATTR) {
        effects: &[Effects::WRITE],
        implements: &[&memory::STORE, &ForwardedByCse],
        rules: rules![addresses::drop_store_of_poison],
    }

    /// A volatile or atomic `load`.
    OrderedLoad "ll.load.ordered" (address: one POINTER) -> (result: one ANY)
        attrs(flags: one FLAGS, align: maybe I64_ATTR, ordering: maybe ORDERING) {}

    /// A volatile or atomic `store`.
    OrderedStore "ll.store.ordered" (value: one ANY, address: one POINTER)
        attrs(flags: one FLAGS, align: maybe I64_ATTR, ordering: maybe ORDERING) {}

    /// Stores `new` if memory holds `expected`. Gives what it held, and whether it stored.
    CmpXchg "ll.cmpxchg" (address: one POINTER, expected: one ANY, new_value: one same(expected)) -> (result: one ANY)
        attrs(flags: maybe FLAGS, align: maybe I64_ATTR, ordering: one ORDERING) {}

    /// Combines memory with a value by `operation`, such as `add`. Gives what it held.
    AtomicRmw "ll.atomicrmw" (address: one POINTER, value: one ANY) -> (result: one same(value))
        attrs(flags: maybe FLAGS, align: maybe I64_ATTR, ordering: one ORDERING, operation: one STRING) {}

    /// Orders the accesses around it.
    Fence "ll.fence" () attrs(ordering: one ORDERING) {}

    /// The next variable argument.
    VaArg "ll.va_arg" (list: one POINTER) -> (result: one ANY) {}

    /// The address of a member of the array of `element` at `base`.
    Gep "ll.getelementptr" (base: one POINTERS, indices: many INTEGERS) -> (result: one POINTERS)
        attrs(flags: maybe FLAGS, element: one TYPE_ATTR)
    {
        traits: &[Traits::PURE, Traits::VIEW, Traits::PROMISES],
        verify: verify_gep,
        implements: &[&memory::GEP_OFFSET, &INTERSECT],
        fold: addresses::fold_gep,
    }
}

/// The type that a later index of a `getelementptr` leads to from `ty`. Only a struct needs a constant.
pub fn indexed_type(cx: &Context, ty: Type, index: Option<i64>) -> Option<Type> {
    match Ty::of(cx, ty) {
        Ty::Array { element, .. } | Ty::Vector { element, .. } => Some(element),
        _ => member_type(cx, ty, index? as u64),
    }
}

fn verify_gep(ir: &Body, op: Op) -> Result {
    let Some(mut ty) = ir.slot(op, 1).and_then(|element| ir.as_type(element)) else { return Ok(()) };
    for (number, &index) in ir.operands(op).iter().enumerate().skip(2) {
        let member = indexed_type(ir, ty, ir.const_int(index).and_then(|index| index.to_i64()));
        ensure!(member.is_some(), "has an index #{number} that picks no member of '{}'", ir.show(ty));
        ty = member.unwrap_or(ty);
    }
    Ok(())
}
