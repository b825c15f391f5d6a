//! The ops of the `bufferization` dialect.

use secateur_ir::interface::DynamicEffects;
use secateur_ir::rule::*;
use secateur_ir::{Body, Effects, Op, Traits, Type, ops, rules};

use super::{DIALECT, boundary, ownership, verify};
use crate::memref;
use crate::shaped::{Destinations, sizes};

const TENSOR_LIKE: TypeRule = TypeRule::new("a tensor", |cx, ty| cx.is_tensor(ty) || cx.is_opaque(ty));
const BUFFER_LIKE: TypeRule = TypeRule::new("a buffer", |cx, ty| cx.is_memref(ty) || cx.is_opaque(ty));
const DESTINATION: TypeRule = TypeRule::new("a tensor or a memref", |cx, ty| cx.is_tensor(ty) || cx.is_memref(ty));

ops! {
    /// A tensor that will get a buffer of its own, with undefined contents or those of `copy`.
    AllocTensor "bufferization.alloc_tensor" (sizes: many INDEX, copy: maybe ANY_TENSOR, size_hint: maybe INDEX)
        -> (result: one TENSOR) attrs(memory_space: maybe ANY_ATTR)
    {
        effects: &[Effects::ALLOCATE],
        syntax: "`(` $sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:`
            type($result)",
        verify: verify::alloc_tensor,
        rules: rules![boundary::make_tensor_static],
        implements: &[&sizes::FROM_OPERANDS],
    }

    /// Frees the storage of a tensor.
    DeallocTensor "bufferization.dealloc_tensor" (tensor: one ANY_TENSOR) {
        effects: &[Effects::FREE],
        syntax: "$tensor attr-dict `:` type($tensor)",
    }

    /// A new buffer with the same contents. Neither may be written afterwards.
    CloneBuffer "bufferization.clone" (input: one ANY_MEMREF.with(Effects::READ)) -> (output: one ANY_MEMREF) {
        effects: &[Effects::READ, Effects::ALLOCATE],
        syntax: "$input attr-dict `:` type($input) `to` type($output)",
        rules: rules![memref::skip_cast::<0>, ownership::erase_clone],
    }

    /// Frees, once, each buffer whose condition holds and that is not retained. For each retained buffer, it says
    /// whether that would have been freed.
    Dealloc "bufferization.dealloc" (
        memrefs: many ANY_MEMREF.with(Effects::FREE),
        conditions: many I1,
        retained: many ANY_MEMREF,
    ) -> (owned: many I1) {
        effects: &[Effects::FREE],
        syntax: "(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
            (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict",
        infer: |_, new| Some(std::iter::repeat_n(Type::I1, *new.groups.get(2)? as usize).collect()),
        verify: verify::dealloc,
        rules: rules![
            ownership::erase_empty_dealloc,
            ownership::drop_idle_buffers,
            ownership::free_allocation_itself,
            ownership::merge_freed_buffers,
            ownership::merge_retained_buffers,
        ],
    }

    /// Says where the elements of a tensor must end up.
    MaterializeInDestination "bufferization.materialize_in_destination" (source: one ANY_TENSOR, dest: one DESTINATION)
        -> (result: maybe ANY_TENSOR) attrs(restrict: maybe UNIT, writable: maybe UNIT)
    {
        traits: &[Traits::DYNAMIC_EFFECTS],
        syntax: "$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict `:`
            functional-type(operands, results)",
        verify: verify::materialize,
        implements: &[&DynamicEffects(effects_on_destination), &Destinations(|_, _| 1..2)],
    }

    /// The buffer that will hold a tensor.
    ToBuffer "bufferization.to_buffer" (tensor: one TENSOR_LIKE) -> (buffer: one BUFFER_LIKE)
        attrs(read_only: maybe UNIT)
    {
        traits: &[Traits::PURE],
        syntax: "$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($buffer)",
        verify: verify::conversion,
        rules: rules![boundary::buffer_round_trip, boundary::buffer_of_cast],
    }

    /// The contents of a buffer, as a tensor.
    ToTensor "bufferization.to_tensor" (buffer: one BUFFER_LIKE.with(Effects::READ)) -> (tensor: one TENSOR_LIKE)
        attrs(restrict: maybe UNIT, writable: maybe UNIT)
    {
        effects: &[Effects::READ],
        syntax: "$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict `:` type($buffer) `to`
            type($tensor)",
        verify: verify::conversion,
        rules: rules![boundary::tensor_round_trip],
    }
}

fn effects_on_destination(ir: &Body, op: Op) -> Effects {
    if ir.results(op).is_empty() { Effects::READ | Effects::WRITE } else { Effects::empty() }
}
