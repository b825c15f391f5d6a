//! The ops that are not in the table of named ones.

use secateur_ir::interface::DynamicEffects;
use secateur_ir::rule::*;
use secateur_ir::{Attr, AttrKind, Body, Effects, EnumDecl, Op, Traits, Type, View, ops, rules};
use secateur_mlir::Named;

use super::{DIALECT, IF_STATIC, ON_MEMREFS, OUTPUTS, copies, fills, packing, sizes, syntax, tiling, verify};
use crate::shaped::INDEX_LIST;

/// Whether the steps of a loop are independent, or accumulate into one element.
pub static ITERATOR: EnumDecl =
    EnumDecl { name: "linalg.iterator_type", cases: &[("parallel", 0), ("reduction", 1)], separator: None };

/// The size of the output tiles and of the filter of a Winograd convolution.
static WINOGRAD: EnumDecl =
    EnumDecl { name: "linalg Winograd sizes", cases: &[("F_2_3", 0), ("F_4_3", 1), ("F_2_5", 2)], separator: None };

pub(super) const STRUCTURED: &[Traits] = &[Traits::RECURSIVE_EFFECTS, Traits::DYNAMIC_EFFECTS];

pub(super) const RANKED: TypeRule =
    TypeRule::new("a ranked tensor or memref", |cx, ty| !cx.is_vector(ty) && cx.rank(ty).is_some());
const SHAPED: TypeRule = TypeRule::new("a shaped type", |cx, ty| cx.shaped(ty).is_some());

pub(super) const MAPS: AttrRule = ARRAY.only("an array of affine maps", |cx, attr| {
    cx.as_array(attr).is_some_and(|maps| maps.iter().all(|&map| cx.as_map(map).is_some()))
});
const ITERATORS: AttrRule = ARRAY.only("an array of iterator types", |cx, attr| {
    let is_iterator = |&item: &Attr| matches!(cx[item], AttrKind::Enum(decl, _) if *decl == ITERATOR);
    cx.as_array(attr).is_some_and(|items| items.iter().all(is_iterator))
});
const OUTER_ORDER: AttrRule = I64_LIST.or(|cx| cx.dense_array_attr(Type::I64, []));

ops! {
    /// Any nest of loops: the maps and the region say what it does.
    Generic "linalg.generic" (inputs: many ANY, outputs: many RANKED) -> (results: many TENSOR)
        attrs(indexing_maps: one MAPS, iterator_types: one ITERATORS, doc: maybe STRING, library_call: maybe STRING)
        regions(body: one ONE_BLOCK)
    {
        traits: STRUCTURED,
        terminator: Yield::DECL,
        verify: verify::structured,
        rules: rules![copies::erase_identity, sizes::share_sizes],
        implements: &[&syntax::GENERIC, &syntax::ARGUMENT_NAMES, &ON_MEMREFS, &IF_STATIC, &OUTPUTS],
    }

    /// Computes each element from those at the same position.
    Map "linalg.map" (inputs: many RANKED, init: one RANKED) -> (results: many TENSOR) regions(body: one ONE_BLOCK) {
        traits: STRUCTURED,
        terminator: Yield::DECL,
        verify: verify::structured,
        rules: rules![sizes::share_sizes],
        implements: &[&syntax::SIMPLE, &syntax::ARGUMENT_NAMES, &ON_MEMREFS, &IF_STATIC, &OUTPUTS],
    }

    /// Combines the elements along some dimensions. Its operands are the inputs, then as many initial values.
    Reduce "linalg.reduce" (arrays: many RANKED) -> (results: many TENSOR) attrs(dimensions: one I64_LIST)
        regions(body: one ONE_BLOCK)
    {
        traits: STRUCTURED,
        terminator: Yield::DECL,
        verify: verify::structured,
        rules: rules![sizes::share_sizes],
        implements: &[&syntax::SIMPLE, &syntax::ARGUMENT_NAMES, &ON_MEMREFS, &IF_STATIC, &OUTPUTS],
    }

    /// Reorders dimensions: the output's dimension `i` is the input's `permutation[i]`.
    Transpose "linalg.transpose" (input: one RANKED, init: one RANKED) -> (results: many TENSOR)
        attrs(permutation: one I64_LIST) regions(body: one ONE_BLOCK)
    {
        traits: STRUCTURED,
        terminator: Yield::DECL,
        verify: verify::structured,
        fold: copies::fold_splat,
        rules: rules![
            copies::erase_identity,
            copies::merge_transposes,
            copies::transpose_before_broadcast,
            fills::copy_of_fill,
            sizes::share_sizes,
        ],
        implements: &[&syntax::SIMPLE, &Named("transposed"), &ON_MEMREFS, &IF_STATIC, &OUTPUTS],
    }

    /// Repeats its input along new dimensions.
    Broadcast "linalg.broadcast" (input: one RANKED, init: one RANKED) -> (results: many TENSOR)
        attrs(dimensions: one I64_LIST) regions(body: one ONE_BLOCK)
    {
        traits: STRUCTURED,
        terminator: Yield::DECL,
        verify: verify::structured,
        fold: copies::fold_splat,
        rules: rules![copies::erase_identity, copies::merge_broadcasts, sizes::share_sizes],
        implements: &[&syntax::SIMPLE, &Named("broadcasted"), &ON_MEMREFS, &IF_STATIC, &OUTPUTS],
    }

    /// Gives an element of each output.
    Yield "linalg.yield" (values: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        syntax: "($values^)? attr-dict (`:` type($values)^)?",
        verify: verify::yielded,
    }

    /// The position in a loop of the op directly around it.
    Index "linalg.index" () -> (result: one INDEX) attrs(dim: one I64_ATTR) {
        traits: &[Traits::DYNAMIC_EFFECTS],
        syntax: "$dim attr-dict `:` type($result)",
        verify: verify::index,
        fold: sizes::fold_index,
        implements: &[&DynamicEffects(index_effects)],
    }

    /// Scales the exponentials along one dimension so that they sum to 1.
    Softmax "linalg.softmax" (input: one SHAPED, output: one SHAPED) -> (results: many TENSOR)
        attrs(dimension: one I64_ATTR)
    {
        traits: &[Traits::DYNAMIC_EFFECTS],
        syntax: "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
            `outs` `(` $output `:` type($output) `)` (`->` type($results)^)?",
        verify: verify::softmax,
        implements: &[&ON_MEMREFS, &OUTPUTS],
    }

    /// Cuts some dimensions into tiles, which become the last dimensions.
    Pack "linalg.pack" (source: one TENSOR, dest: one TENSOR, padding: maybe element_of(source), tiles: many INDEX)
        -> (result: one same(dest))
        attrs(outer_dims_perm: maybe OUTER_ORDER, inner_dims_pos: one I64_LIST, static_inner_tiles: one I64_LIST)
    {
        effects: &[],
        syntax: "$source (`padding_value` `(` $padding^ `:` type($padding) `)`)?
            (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
            `inner_tiles` `=` custom<DynamicIndexList>($tiles, $static_inner_tiles)
            `into` $dest attr-dict `:` type($source) `->` type($dest)",
        verify: tiling::verify,
        fold: packing::fold_pack,
        rules: rules![packing::pack_of_unpack, fills::pack_of_fill, packing::drop_padding, packing::share_tiled_sizes],
        implements: &[&Named("pack"), &INDEX_LIST, &IF_STATIC, &OUTPUTS],
    }

    /// Joins tiles again, and drops their padding.
    Unpack "linalg.unpack" (source: one TENSOR, dest: one TENSOR, tiles: many INDEX) -> (result: one same(dest))
        attrs(outer_dims_perm: maybe OUTER_ORDER, inner_dims_pos: one I64_LIST, static_inner_tiles: one I64_LIST)
    {
        effects: &[],
        syntax: "$source (`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
            `inner_tiles` `=` custom<DynamicIndexList>($tiles, $static_inner_tiles)
            `into` $dest attr-dict `:` type($source) `->` type($dest)",
        verify: tiling::verify,
        fold: copies::fold_splat,
        rules: rules![packing::unpack_of_pack, fills::skip_overwritten_fill, packing::share_tiled_sizes],
        implements: &[&Named("unpack"), &INDEX_LIST, &IF_STATIC, &OUTPUTS],
    }

    family (input: one TENSOR, output: one TENSOR) -> (result: one same(output))
        attrs(fmr: one AttrRule::keyword(&WINOGRAD, Type::I32))
    {
        effects: &[],
        syntax: "attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)`
            `outs` `(` $output `:` type($output) `)` `->` type($result)",
        implements: &[&OUTPUTS],
    } [
        /// Prepares the filter of a Winograd convolution.
        WinogradFilter "linalg.winograd_filter_transform" { verify: verify::ranks::<4, 4> }
        /// Prepares the input of a Winograd convolution.
        WinogradInput "linalg.winograd_input_transform" { verify: verify::ranks::<4, 6> }
        /// Turns the products of a Winograd convolution into its result.
        WinogradOutput "linalg.winograd_output_transform" { verify: verify::ranks::<6, 4> }
    ]
}

/// In nested structured ops, an index looks like one of the outer op but differs from it, as an allocation would.
fn index_effects(ir: &Body, op: Op) -> Effects {
    let is_nested = ir.ancestors(op).skip(2).any(|outer| super::is_structured(ir, outer));
    if is_nested { Effects::ALLOCATE } else { Effects::empty() }
}
