//! The ops that read and write memrefs and tensors, or print.

use secateur_ir::interface::{DynamicEffects, Speculatable};
use secateur_ir::rule::*;
use secateur_ir::{Effects, Traits, ops, rules};

use crate::memref::{ALIGNMENT, OFF_BY_DEFAULT};
use crate::shaped::Destinations;
use crate::vector::fields::*;
use crate::vector::rules::{memory, transfers};
use crate::vector::verify::memory as verify;
use crate::vector::{DIALECT, masking, syntax, transfer};

/// An op on a tensor has no effect.
const IF_MEMREF: DynamicEffects = DynamicEffects(|ir, op| {
    let has_memref = ir.operands(op).iter().any(|&operand| ir.is_memref(ir.ty(operand)));
    if has_memref { ir.decl(op).effects } else { Effects::empty() }
});

ops! {
    /// Reads a window. Each dimension of the vector runs along one of the base, or repeats. What lies outside the base
    /// or the mask is the padding.
    TransferRead "vector.transfer_read"
        (base: one BASE.with(Effects::READ), indices: many INDEX, padding: one element_of(base), mask: maybe MASK)
        -> (result: one VECTOR)
        attrs(map: one AFFINE_MAP.named("permutation_map"), in_bounds: one BOOLS)
    {
        traits: &[Traits::DYNAMIC_EFFECTS],
        effects: &[Effects::READ],
        syntax: "$base `[` $indices `]` `,` $padding (`,` $mask^)? `` custom<Transfer>($base, $result)",
        verify: transfer::verify,
        rules: rules![
            memory::skip_cast,
            transfers::prove_in_bounds,
            transfers::drop_full_transfer_mask,
            transfers::read_of_write,
        ],
        implements: &[&syntax::TRANSFER, &IF_MEMREF, &transfer::MASKABLE, &Speculatable(transfer::is_safe)],
    }

    /// Writes a window, except for what lies outside the base or the mask.
    TransferWrite "vector.transfer_write"
        (value: one VECTOR, base: one BASE.with(Effects::WRITE), indices: many INDEX, mask: maybe MASK)
        -> (result: maybe TENSOR)
        attrs(map: one AFFINE_MAP.named("permutation_map"), in_bounds: one BOOLS)
    {
        traits: &[Traits::DYNAMIC_EFFECTS],
        effects: &[Effects::WRITE],
        syntax: "$value `,` $base `[` $indices `]` (`,` $mask^)? `` custom<Transfer>($value, $base, $result)",
        verify: transfer::verify,
        rules: rules![
            memory::skip_cast,
            transfers::prove_in_bounds,
            transfers::drop_full_transfer_mask,
            transfers::write_of_read,
            transfers::skip_overwritten_write,
        ],
        implements: &[
            &syntax::TRANSFER,
            &IF_MEMREF,
            &transfer::MASKABLE,
            &Speculatable(transfer::is_safe),
            &Destinations(|_, _| 1..2),
        ],
    }

    /// Reads neighbouring elements.
    Load "vector.load" (base: one MEMREF.with(Effects::READ), indices: many INDEX) -> (result: one VECTOR)
        attrs(nontemporal: maybe OFF_BY_DEFAULT, alignment: maybe ALIGNMENT)
    {
        effects: &[Effects::READ],
        syntax: "$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)",
        verify: |ir, op| verify::plain(ir, ir.operands(op), ir.result(op)),
        rules: rules![memory::skip_cast],
    }

    /// Writes neighbouring elements.
    Store "vector.store" (value: one VECTOR, base: one MEMREF.with(Effects::WRITE), indices: many INDEX)
        attrs(nontemporal: maybe OFF_BY_DEFAULT, alignment: maybe ALIGNMENT)
    {
        effects: &[Effects::WRITE],
        syntax: "$value `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($value)",
        verify: |ir, op| verify::plain(ir, &ir.operands(op)[1..], ir.operands(op)[0]),
        rules: rules![memory::skip_cast],
    }

    family (base: one MEMREF.with(Effects::READ), indices: many INDEX, mask: one MASK, passthru: one WITH_DIMS)
        -> (result: one same(passthru)) attrs(alignment: maybe ALIGNMENT)
    {
        effects: &[Effects::READ],
        syntax: "$base `[` $indices `]` `,` $mask `,` $passthru attr-dict `:` type($base) `,` type($mask) `,`
            type($passthru) `into` type($result)",
        verify: verify::masked,
        rules: rules![memory::skip_cast, memory::drop_masked_off, memory::drop_full_mask],
    } [
        /// Reads neighbouring elements where a mask is true.
        MaskedLoad "vector.maskedload" {}
        /// Reads the next element for each position at which a mask is true.
        ExpandLoad "vector.expandload" {}
    ]

    family (base: one MEMREF.with(Effects::WRITE), indices: many INDEX, mask: one MASK, value: one WITH_DIMS)
        attrs(alignment: maybe ALIGNMENT)
    {
        effects: &[Effects::WRITE],
        syntax: "$base `[` $indices `]` `,` $mask `,` $value attr-dict `:` type($base) `,` type($mask) `,`
            type($value)",
        verify: verify::masked,
        rules: rules![memory::skip_cast, memory::drop_masked_off, memory::drop_full_mask],
    } [
        /// Writes neighbouring elements where a mask is true.
        MaskedStore "vector.maskedstore" {}
        /// Writes the elements at which a mask is true, with no gaps between them.
        CompressStore "vector.compressstore" {}
    ]

    /// Reads the elements at some offsets from a position, where a mask is true.
    Gather "vector.gather" (
        base: one BASE.with(Effects::READ),
        indices: many INDEX,
        offsets: one OFFSETS,
        mask: one MASK,
        passthru: one WITH_DIMS,
    ) -> (result: one same(passthru)) attrs(alignment: maybe ALIGNMENT) {
        traits: &[Traits::DYNAMIC_EFFECTS],
        effects: &[Effects::READ],
        syntax: "$base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $passthru attr-dict `:` type($base) `,`
            type($offsets) `,` type($mask) `,` type($passthru) `into` type($result)",
        verify: verify::masked,
        rules: rules![memory::drop_masked_off, memory::drop_counting_offsets],
        implements: &[&IF_MEMREF, &masking::LIKE_RESULT],
    }

    /// Writes the elements at some offsets from a position, where a mask is true.
    Scatter "vector.scatter" (
        base: one BASE.with(Effects::WRITE),
        indices: many INDEX,
        offsets: one OFFSETS,
        mask: one MASK,
        value: one WITH_DIMS,
    ) -> (result: maybe TENSOR) attrs(alignment: maybe ALIGNMENT) {
        traits: &[Traits::DYNAMIC_EFFECTS],
        effects: &[Effects::WRITE],
        syntax: "$base `[` $indices `]` `[` $offsets `]` `,` $mask `,` $value attr-dict `:` type($base) `,`
            type($offsets) `,` type($mask) `,` type($value) (`->` type($result)^)?",
        verify: |ir, op| verify::masked(ir, op).and_then(|()| verify::update(ir, op, ir.operands(op)[0])),
        rules: rules![memory::drop_masked_off, memory::drop_counting_offsets],
        implements: &[&IF_MEMREF],
    }

    /// The same memory, with its last dimensions as vectors.
    TypeCast "vector.type_cast" (source: one MEMREF) -> (result: one MEMREF) {
        traits: &[Traits::PURE, Traits::VIEW],
        syntax: "$source attr-dict `:` type($source) `to` type($result)",
        verify: verify::type_cast,
    }

    /// Writes a value, a string or punctuation to the standard output.
    Print "vector.print" (source: maybe ANY) attrs(punctuation: maybe ENDING, text: maybe STRING.named("stringLiteral"))
    {
        effects: &[Effects::OTHER],
        syntax: "($source^ `:` type($source))? (`str` $text^)? (`punctuation` $punctuation^)? attr-dict",
        verify: verify::print,
    }
}
