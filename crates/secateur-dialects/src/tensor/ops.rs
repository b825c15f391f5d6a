//! The ops of the `tensor` dialect.

use secateur_ir::interface::Speculatable;
use secateur_ir::rule::*;
use secateur_ir::{Context, Effects, Traits, Type, View, ops, rules};
use secateur_mlir::Named;

use super::{DIALECT, Tensors, casts, elements, pad, reshapes, slices, verify};
use crate::bufferization::boundary;
#[cfg(feature = "linalg")]
use crate::linalg;
use crate::shaped::{self, Destinations, INDEX_LIST, REASSOCIATION, reshape, shape, sizes, slice};

const STATIC: TypeRule =
    TypeRule::new("a tensor of static shape", |cx, ty| cx.is_tensor(ty) && shape::is_static(cx, ty));
const WITH_DIMS: TypeRule =
    TypeRule::new("a tensor of a rank above 0", |cx, ty| cx.is_tensor(ty) && cx.rank(ty) != Some(0));
const NUMBERS: TypeRule = TypeRule::new("a tensor of integers or floats", |cx, ty| {
    cx.is_tensor(ty) && cx.element(ty) != Type::INDEX && cx.bit_width(cx.element(ty)).is_some()
});
const POSITIONS: TypeRule = TypeRule::new("a ranked tensor of signless integers or indices", holds_positions);
const SHAPE: TypeRule = TypeRule::new("a tensor of signless integers or indices of rank 1", |cx, ty| {
    holds_positions(cx, ty) && cx.rank(ty) == Some(1)
});

fn holds_positions(cx: &Context, ty: Type) -> bool {
    cx.is_tensor(ty) && cx.rank(ty).is_some() && (cx.element(ty) == Type::INDEX || cx.is_signless(cx.element(ty)))
}

ops! {
    /// A tensor with a shape and undefined contents.
    Empty "tensor.empty" (sizes: many INDEX) -> (result: one TENSOR) {
        traits: &[Traits::PURE],
        syntax: "`(` $sizes `)` attr-dict `:` type($result)",
        verify: sizes::verify,
        rules: rules![sizes::make_sizes_static::<Tensors>],
        implements: &[&sizes::FROM_OPERANDS],
    }

    /// A tensor with one value everywhere.
    Splat "tensor.splat" (value: one ANY, sizes: many INDEX) -> (result: one TENSOR) {
        traits: &[Traits::PURE],
        syntax: "$value (`[` $sizes^ `]`)? attr-dict `:` type($result)",
        verify: verify::splat,
        fold: elements::fold_elements,
        implements: &[&Named("splat"), &sizes::FROM_OPERANDS],
    }

    /// A tensor of these elements, in row-major order.
    FromElements "tensor.from_elements" (elements: many ANY) -> (result: one STATIC) {
        traits: &[Traits::PURE],
        syntax: "$elements attr-dict `:` type($result)",
        verify: verify::from_elements,
        fold: elements::fold_elements,
        implements: &[&Named("from_elements")],
    }

    /// A tensor whose region computes each element from its position.
    Generate "tensor.generate" (sizes: many INDEX) -> (result: one TENSOR) regions(body: one ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Yield::DECL,
        syntax: "$sizes $body attr-dict `:` type($result)",
        verify: verify::generate,
        rules: rules![sizes::make_sizes_static::<Tensors>],
        implements: &[&Named("generated"), &sizes::FROM_OPERANDS],
    }

    /// Gives an element of a `tensor.generate` or `tensor.pad`.
    Yield "tensor.yield" (value: one ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        parents: &["tensor.generate", "tensor.pad"],
        syntax: "$value attr-dict `:` type($value)",
    }

    /// The size of a dimension.
    Dim "tensor.dim" (source: one WITH_DIMS, index: one INDEX) -> (result: one INDEX) {
        effects: &[],
        syntax: "attr-dict $source `,` $index `:` type($source)",
        fold: sizes::fold_dim,
        rules: rules![
            casts::dim_of_cast,
            casts::dim_of_update,
            reshapes::dim_of_reshape,
            boundary::dim_of_tensor,
            crate::scf::tensors::dim_of_forall,
        ],
        implements: &[&Named("dim"), &Speculatable(sizes::is_dim_in_range)],
    }

    /// The number of dimensions.
    Rank "tensor.rank" (tensor: one ANY_TENSOR) -> (result: one INDEX) {
        traits: &[Traits::PURE],
        syntax: "$tensor attr-dict `:` type($tensor)",
        fold: sizes::fold_rank,
        implements: &[&Named("rank")],
    }

    /// One element.
    Extract "tensor.extract" (tensor: one TENSOR, indices: many INDEX) -> (result: one element_of(tensor)) {
        effects: &[],
        syntax: "$tensor `[` $indices `]` attr-dict `:` type($tensor)",
        verify: shaped::verify_indices::<0>,
        fold: elements::fold_extract,
        rules: rules![
            casts::extract_of_cast,
            elements::extract_of_generate,
            elements::extract_of_index_cast,
            #[cfg(feature = "linalg")]
            linalg::fills::extract_of_fill,
        ],
        implements: &[&Named("extracted")],
    }

    /// A tensor with one element replaced.
    Insert "tensor.insert" (value: one element_of(dest), dest: one TENSOR, indices: many INDEX)
        -> (result: one same(dest))
    {
        effects: &[],
        syntax: "$value `into` $dest `[` $indices `]` attr-dict `:` type($dest)",
        verify: shaped::verify_indices::<1>,
        fold: elements::fold_insert,
        rules: rules![casts::absorb_casts],
        implements: &[&Named("inserted"), &Destinations(|_, _| 1..2)],
    }

    /// A window on a tensor. It may leave out dimensions of size 1.
    ExtractSlice "tensor.extract_slice"
        (source: one TENSOR, offsets: many INDEX, sizes: many INDEX, strides: many INDEX) -> (result: one TENSOR)
        attrs(static_offsets: one I64_LIST, static_sizes: one I64_LIST, static_strides: one I64_LIST)
    {
        traits: &[Traits::PURE],
        syntax: "$source `` custom<DynamicIndexList>($offsets, $static_offsets)
            custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
            attr-dict `:` type($source) `to` type($result)",
        verify: verify::extract_slice,
        fold: slices::fold_extract,
        rules: rules![
            slices::make_extract_static,
            slices::extract_slice_of_cast,
            #[cfg(feature = "linalg")]
            linalg::packing::slice_of_unpack,
        ],
        implements: &[&Named("extracted_slice"), &INDEX_LIST, &slice::SIZE_OF_WINDOW],
    }

    /// A tensor with a window replaced.
    InsertSlice "tensor.insert_slice"
        (source: one TENSOR, dest: one TENSOR, offsets: many INDEX, sizes: many INDEX, strides: many INDEX)
        -> (result: one same(dest))
        attrs(static_offsets: one I64_LIST, static_sizes: one I64_LIST, static_strides: one I64_LIST)
    {
        traits: &[Traits::PURE],
        syntax: INSERT_SLICE,
        verify: verify::insert_slice,
        fold: slices::fold_insert,
        rules: rules![
            slices::skip_overwritten_insert,
            slices::insert_slice_of_cast,
            slices::make_insert_static,
            slices::insert_slice_into_cast,
            #[cfg(feature = "linalg")]
            linalg::fills::insert_pad_into_fill,
        ],
        implements: &[&Named("inserted_slice"), &INDEX_LIST, &Destinations(|_, _| 1..2)],
    }

    /// Replaces a window of a tensor that the threads of a parallel loop share.
    ParallelInsertSlice "tensor.parallel_insert_slice"
        (source: one TENSOR, dest: one TENSOR, offsets: many INDEX, sizes: many INDEX, strides: many INDEX)
        attrs(static_offsets: one I64_LIST, static_sizes: one I64_LIST, static_strides: one I64_LIST)
    {
        effects: &[Effects::OTHER],
        syntax: INSERT_SLICE,
        verify: verify::parallel_insert_slice,
        rules: rules![slices::insert_slice_of_cast, slices::make_insert_static],
        implements: &[&INDEX_LIST],
    }

    /// A tensor with a border, whose elements its region computes.
    Pad "tensor.pad" (source: one TENSOR, low: many INDEX, high: many INDEX) -> (result: one TENSOR)
        attrs(static_low: one I64_LIST, static_high: one I64_LIST, nofold: maybe UNIT) regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Yield::DECL,
        syntax: "$source (`nofold` $nofold^)? `low` `` custom<DynamicIndexList>($low, $static_low)
            `high` `` custom<DynamicIndexList>($high, $static_high) $body
            attr-dict `:` type($source) `to` type($result)",
        verify: verify::pad,
        fold: pad::fold,
        rules: rules![
            pad::empty_border,
            pad::pad_of_cast,
            pad::merge_padded_tiles,
            pad::make_border_static,
            pad::merge_pads,
            #[cfg(feature = "linalg")]
            linalg::fills::pad_of_fill,
        ],
        implements: &[&Named("padded"), &INDEX_LIST, &Speculatable(|_, _| true)],
    }

    /// Tensors joined along one dimension.
    Concat "tensor.concat" (inputs: many TENSOR) -> (result: one TENSOR) attrs(dim: one I64_ATTR) {
        traits: &[Traits::PURE],
        syntax: "`dim` `(` $dim `)` $inputs attr-dict `:` functional-type(operands, results)",
        verify: verify::concat,
        rules: rules![
            casts::concat_of_one,
            casts::share_concat_sizes,
            #[cfg(feature = "linalg")]
            linalg::fills::fill_last,
        ],
        implements: &[&Named("concat")],
    }

    /// The elements or slices at some positions.
    Gather "tensor.gather" (source: one TENSOR, indices: one POSITIONS) -> (result: one TENSOR)
        attrs(dims: one I64_LIST.named("gather_dims"), unique: maybe UNIT)
    {
        traits: &[Traits::PURE],
        syntax: "$source `[` $indices `]` `gather_dims` `(` $dims `)` (`unique` $unique^)? attr-dict `:`
            functional-type(operands, results)",
        verify: verify::gather,
        fold: elements::fold_of_splat,
        implements: &[&Named("gather")],
    }

    /// A tensor with the elements or slices at some positions replaced.
    Scatter "tensor.scatter" (source: one TENSOR, dest: one TENSOR, indices: one POSITIONS) -> (result: one TENSOR)
        attrs(dims: one I64_LIST.named("scatter_dims"), unique: maybe UNIT)
    {
        traits: &[Traits::PURE],
        syntax: "$source `into` $dest `[` $indices `]` `scatter_dims` `(` $dims `)` (`unique` $unique^)? attr-dict `:`
            functional-type(operands, results)",
        verify: verify::scatter,
        implements: &[&Named("scatter")],
    }

    /// The same tensor, with a type that says more or less of it.
    Cast "tensor.cast" (source: one ANY_TENSOR) -> (result: one ANY_TENSOR) {
        traits: &[Traits::PURE],
        syntax: "$source attr-dict `:` type($source) `to` type($result)",
        verify: verify::cast,
        fold: shaped::fold_same_type,
        rules: rules![
            casts::merge_casts,
            casts::cast_of_empty,
            slices::cast_of_extract,
            pad::cast_of_pad,
            #[cfg(feature = "linalg")]
            linalg::sizes::cast_of_structured,
        ],
        implements: &[&Named("cast")],
    }

    /// The same bits, as elements of another type.
    Bitcast "tensor.bitcast" (source: one NUMBERS) -> (result: one NUMBERS) {
        traits: &[Traits::PURE],
        syntax: "$source attr-dict `:` type($source) `to` type($result)",
        verify: verify::bitcast,
        fold: shaped::fold_same_type,
        rules: rules![casts::merge_bitcasts],
    }

    /// The same elements, in the shape that another tensor lists.
    Reshape "tensor.reshape" (source: one ANY_TENSOR, shape: one SHAPE) -> (result: one ANY_TENSOR) {
        traits: &[Traits::PURE],
        syntax: "$source `(` $shape `)` attr-dict `:` functional-type(operands, results)",
        verify: verify::reshape,
        fold: reshapes::fold_reshape,
        rules: rules![reshapes::reshape_of_reshape],
        implements: &[&Named("reshape")],
    }

    /// The same elements, with dimensions split.
    ExpandShape "tensor.expand_shape" (source: one TENSOR, sizes: many INDEX) -> (result: one TENSOR)
        attrs(reassociation: one REASSOCIATION, static_sizes: one I64_LIST.named("static_output_shape"))
    {
        traits: &[Traits::PURE],
        syntax: "$source $reassociation `output_shape` custom<DynamicIndexList>($sizes, $static_sizes) attr-dict `:`
            type($source) `into` type($result)",
        verify: verify::expand_shape,
        fold: reshapes::fold_regroup,
        rules: rules![
            reshape::merge_reshapes,
            reshape::expand_of_collapse::<Tensors>,
            reshapes::expand_of_cast,
            reshapes::regroup_elements,
            #[cfg(feature = "linalg")]
            linalg::fills::fill_last,
        ],
        implements: &[&Named("expanded"), &INDEX_LIST],
    }

    /// The same elements, with neighbouring dimensions merged.
    CollapseShape "tensor.collapse_shape" (source: one TENSOR) -> (result: one TENSOR)
        attrs(reassociation: one REASSOCIATION)
    {
        traits: &[Traits::PURE],
        syntax: "$source $reassociation attr-dict `:` type($source) `into` type($result)",
        verify: verify::collapse_shape,
        fold: reshapes::fold_regroup,
        rules: rules![
            reshape::merge_reshapes,
            reshape::collapse_of_expand::<Tensors>,
            reshapes::collapse_of_cast,
            reshapes::regroup_elements,
            #[cfg(feature = "linalg")]
            linalg::fills::fill_last,
        ],
        implements: &[&Named("collapsed")],
    }
}

const INSERT_SLICE: &str = "$source `into` $dest `` custom<DynamicIndexList>($offsets, $static_offsets)
    custom<DynamicIndexList>($sizes, $static_sizes) custom<DynamicIndexList>($strides, $static_strides)
    attr-dict `:` type($source) `into` type($dest)";
