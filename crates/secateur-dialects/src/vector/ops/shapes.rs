//! The ops that move elements about without looking at them.

use secateur_ir::rule::*;
use secateur_ir::{Traits, ops, rules};

use crate::arith::FIELD_NAMES;
use crate::shaped::{self, INDEX_LIST};
use crate::vector::DIALECT;
use crate::vector::fields::*;
use crate::vector::rules::{constants, elements, extracts, inserts, masks, reshapes};
use crate::vector::verify::shapes as verify;

const CAST: &str = "$source attr-dict `:` type($source) `to` type($result)";

ops! {
    /// A scalar or vector repeated along new leading dimensions, and along its dimensions of size 1.
    Broadcast "vector.broadcast" (source: one ANY) -> (result: one VECTOR) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::broadcast,
        fold: constants::fold_cast,
        rules: rules![shaped::merge_casts, reshapes::broadcast_of_cast],
    }

    /// The same elements in row-major order, in another shape.
    ShapeCast "vector.shape_cast" (source: one VECTOR) -> (result: one VECTOR) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::shape_cast,
        fold: constants::fold_shape_cast,
        rules: rules![
            shaped::merge_casts,
            reshapes::cast_of_transpose,
            reshapes::cast_of_broadcast,
            masks::cast_of_mask,
        ],
    }

    /// The same bits, with each row cut into elements of another type.
    BitCast "vector.bitcast" (source: one VECTOR) -> (result: one VECTOR) {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::bitcast,
        fold: constants::fold_bitcast,
        rules: rules![shaped::merge_casts],
    }

    /// The same elements, with the dimensions in another order.
    Transpose "vector.transpose" (source: one VECTOR) -> (result: one VECTOR) attrs(permutation: one I64_LIST) {
        traits: &[Traits::PURE],
        syntax: "$source `,` $permutation attr-dict `:` type($source) `to` type($result)",
        verify: verify::transpose,
        fold: constants::fold_splat,
        rules: rules![
            reshapes::merge_transposes,
            reshapes::transpose_as_cast,
            reshapes::transpose_of_broadcast,
            masks::transpose_of_mask,
        ],
    }

    /// The element or vector at a position in the leading dimensions. Poison if there is no such position.
    Extract "vector.extract" (source: one VECTOR, indices: many INDEX) -> (result: one ANY)
        attrs(position: one I64_LIST.named("static_position"))
    {
        traits: &[Traits::PURE],
        syntax: "$source `` custom<DynamicIndexList>($indices, $position) attr-dict `:` type($result)
            `from` type($source)",
        verify: verify::extract,
        fold: constants::fold_extract,
        rules: rules![
            extracts::make_position_static,
            extracts::take_from_origin,
            extracts::extract_of_insert,
            extracts::extract_of_broadcast,
            extracts::extract_of_elements,
            masks::extract_of_mask,
        ],
        implements: &[&INDEX_LIST],
    }

    /// A vector with the element or vector at a position replaced. Poison if there is no such position.
    Insert "vector.insert" (value: one ANY, dest: one VECTOR, indices: many INDEX) -> (result: one same(dest))
        attrs(position: one I64_LIST.named("static_position"))
    {
        traits: &[Traits::PURE],
        syntax: "$value `,` $dest custom<DynamicIndexList>($indices, $position) attr-dict `:` type($value)
            `into` type($dest)",
        verify: verify::insert,
        fold: constants::fold_insert,
        rules: rules![
            extracts::make_position_static,
            inserts::insert_of_same,
            inserts::insert_as_broadcast,
            inserts::skip_overwritten_insert,
            inserts::inserts_as_elements,
        ],
        implements: &[&INDEX_LIST],
    }

    /// A window on the leading dimensions of a vector.
    ExtractSlice "vector.extract_strided_slice" (source: one WITH_DIMS) -> (result: one WITH_DIMS)
        attrs(offsets: one NUMBERS, sizes: one NUMBERS, strides: one NUMBERS)
    {
        traits: &[Traits::PURE],
        syntax: CAST,
        verify: verify::extract_slice,
        fold: constants::fold_extract,
        rules: rules![
            extracts::take_from_origin,
            extracts::slice_of_broadcast,
            masks::slice_of_mask,
            extracts::slice_as_extract,
        ],
    }

    /// A vector with a window replaced.
    InsertSlice "vector.insert_strided_slice" (value: one WITH_DIMS, dest: one WITH_DIMS) -> (result: one same(dest))
        attrs(offsets: one NUMBERS, strides: one NUMBERS)
    {
        traits: &[Traits::PURE],
        syntax: "$value `,` $dest attr-dict `:` type($value) `into` type($dest)",
        verify: verify::insert_slice,
        fold: constants::fold_insert,
        rules: rules![inserts::insert_of_same],
    }

    /// A part of a scalable vector.
    ScalableExtract "vector.scalable.extract" (source: one SCALABLE_ROW) -> (result: one ROW) attrs(pos: one I64_ATTR) {
        effects: &[],
        syntax: "$source `[` $pos `]` attr-dict `:` type($result) `from` type($source)",
        verify: |ir, op| verify::scalable_part(ir, op, ir.result(op), ir.operands(op)[0]),
    }

    /// A scalable vector with a part replaced.
    ScalableInsert "vector.scalable.insert" (value: one ROW, dest: one SCALABLE_ROW) -> (result: one same(dest))
        attrs(pos: one I64_ATTR)
    {
        effects: &[],
        syntax: "$value `,` $dest `[` $pos `]` attr-dict `:` type($value) `into` type($dest)",
        verify: |ir, op| verify::scalable_part(ir, op, ir.operands(op)[0], ir.result(op)),
    }

    /// A vector of these elements, in row-major order.
    FromElements "vector.from_elements" (elements: many ANY) -> (result: one FIXED) {
        traits: &[Traits::PURE],
        syntax: "$elements attr-dict `:` type($result)",
        verify: |ir, op| verify::elements(ir, ir.operands(op), ir.result(op)),
        fold: constants::fold_from_elements,
        rules: rules![elements::elements_as_cast, elements::elements_as_broadcast],
    }

    /// The elements of a vector, in row-major order.
    ToElements "vector.to_elements" (source: one FIXED) -> (elements: many ANY) {
        traits: &[Traits::PURE],
        syntax: "$source attr-dict `:` type($source)",
        infer: verify::element_types,
        verify: |ir, op| verify::elements(ir, ir.results(op), ir.operands(op)[0]),
        fold: constants::fold_to_elements,
        rules: rules![elements::elements_of_broadcast],
    }

    /// Rows picked by number from two vectors laid end to end. The row -1 is poison.
    Shuffle "vector.shuffle" (lhs: one FIXED, rhs: one FIXED) -> (result: one WITH_DIMS)
        attrs(picks: one I64_LIST.named("mask"))
    {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs $picks attr-dict `:` type($lhs) `,` type($rhs)",
        infer: |ir, new| Some([verify::shuffled(ir, new.operands[0], new.slot(0)?)?][..].into()),
        verify: verify::shuffle,
        fold: constants::fold_shuffle,
        rules: rules![elements::shuffle_as_broadcast, elements::shuffle_as_interleave],
    }

    /// The elements of two vectors in turn, along the last dimension.
    Interleave "vector.interleave" (lhs: one VECTOR, rhs: one same(lhs))
        -> (result: one WITH_DIMS.from(lhs, verify::doubled))
    {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs attr-dict `:` type($lhs) `->` type($result)",
        rules: rules![elements::interleave_of_halves],
    }

    /// The elements at even and at odd positions of the last dimension.
    Deinterleave "vector.deinterleave" (source: one WITH_DIMS)
        -> (res1: one WITH_DIMS.from(source, verify::halved), res2: one WITH_DIMS.from(source, verify::halved))
    {
        traits: &[Traits::PURE],
        syntax: "$source attr-dict `:` type($source) `->` type($res1)",
        rules: rules![elements::halves_of_interleave],
        implements: &[&FIELD_NAMES],
    }
}

impl ToElements {
    /// The most results that a type can ask for, so that a short text cannot exhaust memory.
    pub const MAX_RESULTS: usize = 1 << 20;
}
