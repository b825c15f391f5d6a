//! The ops of the `affine` dialect. The maps of each come first among its attributes.

use secateur_ir::interface::{Loop, Mend, RegionFlow, Sequential, Speculatable};
use secateur_ir::rule::*;
use secateur_ir::{Attr, AttrKind, Effects, Traits, Type, View, ops, rules};
use secateur_mlir::NoProperties;

use super::maps::{Demand, Maps};
use super::roles::PORTABLE;
use super::{DIALECT, access, basis, compose, control, extremes, linearize, syntax, verify};
use crate::control::{drop_unused_values, forward_unchanged_values, inline_only_path, merge_duplicate_values};
use crate::memref::syntax::{ACCESS, CACHE};
use crate::memref::{self, skip_cast, skip_casts};
use crate::scf;

const SET: AttrRule = AttrRule::new("an integer set", |cx, attr| matches!(cx[attr], AttrKind::Set(_)));
const STEP: AttrRule = INDEX_ATTR.only("a positive index", |cx, attr| cx.as_i64(attr).is_some_and(|step| step > 0));
const GROUPS: AttrRule = AttrRule::new("a tensor of i32", |cx, attr| {
    cx.elements(attr).and(cx.attr_type(attr)).is_some_and(|ty| cx.element(ty) == Type::I32)
});
const READ: TypeRule = MEMREF.with(Effects::READ);
const WRITTEN: TypeRule = MEMREF.with(Effects::WRITE);

ops! {
    /// The value of a map with one result.
    Apply "affine.apply" (operands: many INDEX) -> (result: one INDEX) attrs(map: one AFFINE_MAP) {
        traits: &[Traits::CONSTRAINED, Traits::PURE],
        syntax: "custom<Applied>($map, $operands) attr-dict",
        verify: verify::apply,
        fold: compose::fold_apply,
        rules: rules![compose::simplify_maps, compose::keep_dimensions_from_symbols],
        implements: &[
            &Maps { gaps: &[0], demand: Demand::NoDimensionAsSymbol },
            &syntax::APPLIED,
            &PORTABLE,
            &Mend(compose::keep_dimensions_from_symbols),
        ],
    }

    family (operands: many INDEX) -> (result: one INDEX) attrs(map: one AFFINE_MAP) {
        traits: &[Traits::PURE],
        syntax: "custom<Applied>($map, $operands) attr-dict",
        verify: verify::extreme,
        fold: extremes::fold,
        rules: rules![
            compose::simplify_maps,
            extremes::merge_nested_extremes,
            extremes::drop_dominated_results,
            extremes::apply_only_result,
            extremes::sort_results,
        ],
        implements: &[&Maps { gaps: &[0], demand: Demand::Nothing }, &syntax::APPLIED],
    } [
        /// The least result of a map.
        Min "affine.min" {}
        /// The greatest result of a map.
        Max "affine.max" {}
    ]

    /// Runs its body for each step from the greatest lower bound up to, and without, the least upper bound.
    For "affine.for" (lower: many INDEX, upper: many INDEX, inits: many ANY) -> (results: many ANY)
        attrs(
            lower_map: one AFFINE_MAP.named("lowerBoundMap"),
            upper_map: one AFFINE_MAP.named("upperBoundMap"),
            step: one STEP,
        )
        regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::CONSTRAINED, Traits::RECURSIVE_EFFECTS, Traits::STACK_SCOPE],
        terminator: Yield::DECL,
        verify: verify::for_loop,
        rules: rules![
            compose::simplify_maps,
            extremes::drop_dominated_bounds,
            control::skip_loop_that_never_runs,
            forward_unchanged_values,
            merge_duplicate_values,
            drop_unused_values,
        ],
        implements: &[
            &Maps { gaps: &[0, 0], demand: Demand::DimensionsAndSymbols },
            &RegionFlow(control::loop_flow),
            &Sequential,
            &Loop,
            &Speculatable(|ir, op| control::step(ir, op) == 1),
            &syntax::FOR,
            &PORTABLE,
        ],
    }

    /// Runs its first region if its operands are in a set, and otherwise its second.
    If "affine.if" (operands: many INDEX) -> (results: many ANY) attrs(condition: one SET)
        regions(then: one ONE_BLOCK, otherwise: one AT_MOST_ONE_BLOCK)
    {
        traits: &[Traits::CONSTRAINED, Traits::RECURSIVE_EFFECTS],
        terminator: Yield::DECL,
        verify: verify::conditional,
        rules: rules![
            inline_only_path,
            compose::simplify_maps,
            scf::conditional::drop_empty_else,
            forward_unchanged_values,
            merge_duplicate_values,
            drop_unused_values,
        ],
        implements: &[
            &Maps { gaps: &[0], demand: Demand::DimensionsAndSymbols },
            &RegionFlow(control::if_flow),
            &Sequential,
            &Speculatable(|_, _| true),
            &syntax::IF,
            &PORTABLE,
        ],
    }

    /// Runs its body for each point of a grid, in any order, and reduces what the iterations give.
    Parallel "affine.parallel" (operands: many INDEX) -> (results: many ANY)
        attrs(
            lower_map: one AFFINE_MAP.named("lowerBoundsMap"),
            upper_map: one AFFINE_MAP.named("upperBoundsMap"),
            lower_groups: one GROUPS.named("lowerBoundsGroups"),
            upper_groups: one GROUPS.named("upperBoundsGroups"),
            steps: one ARRAY,
            reductions: one ARRAY,
        )
        regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::CONSTRAINED, Traits::RECURSIVE_EFFECTS, Traits::STACK_SCOPE],
        terminator: Yield::DECL,
        verify: verify::parallel,
        rules: rules![compose::simplify_maps],
        implements: &[
            &Maps { gaps: &[0, 0], demand: Demand::DimensionsAndSymbols },
            &RegionFlow(scf::flow::unordered_loop),
            &Loop,
            &Speculatable(|_, _| true),
            &syntax::PARALLEL,
            &PORTABLE,
        ],
    }

    /// Ends a region, and passes values to whatever runs next.
    Yield "affine.yield" (values: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        parents: &["affine.for", "affine.if", "affine.parallel"],
        syntax: "attr-dict ($values^ `:` type($values))?",
    }

    /// Reads an element.
    Load "affine.load" (memref: one READ, indices: many INDEX) -> (result: one element_of(memref))
        attrs(map: one AFFINE_MAP)
    {
        traits: &[Traits::CONSTRAINED],
        effects: &[Effects::READ],
        syntax: "$memref `[` custom<Subscripts>($map, $indices) `]` attr-dict `:` type($memref)",
        verify: verify::access,
        rules: rules![compose::simplify_maps, skip_cast::<0>, access::load_constant_global],
        implements: &[&access::AFTER_MEMREF, &access::LOAD, &syntax::SUBSCRIPTS, &PORTABLE],
    }

    /// Writes an element.
    Store "affine.store" (value: one element_of(memref), memref: one WRITTEN, indices: many INDEX)
        attrs(map: one AFFINE_MAP)
    {
        traits: &[Traits::CONSTRAINED],
        effects: &[Effects::WRITE],
        syntax: "$value `,` $memref `[` custom<Subscripts>($map, $indices) `]` attr-dict `:` type($memref)",
        verify: verify::access,
        rules: rules![compose::simplify_maps, skip_cast::<1>],
        implements: &[&access::AFTER_VALUE_AND_MEMREF, &access::STORE, &syntax::SUBSCRIPTS, &PORTABLE],
    }

    /// Reads the elements that start at a place, as a vector.
    VectorLoad "affine.vector_load" (memref: one READ, indices: many INDEX) -> (result: one VECTOR)
        attrs(map: one AFFINE_MAP)
    {
        traits: &[Traits::CONSTRAINED],
        effects: &[Effects::READ],
        syntax: "$memref `[` custom<Subscripts>($map, $indices) `]` attr-dict `:` type($memref) `,` type($result)",
        verify: |ir, op| verify::vector_access(ir, op, ir.result(op), ir.operands(op)[0]),
        rules: rules![compose::simplify_maps],
        implements: &[&access::AFTER_MEMREF, &syntax::SUBSCRIPTS, &PORTABLE],
    }

    /// Writes a vector to the elements that start at a place.
    VectorStore "affine.vector_store" (value: one VECTOR, memref: one WRITTEN, indices: many INDEX)
        attrs(map: one AFFINE_MAP)
    {
        traits: &[Traits::CONSTRAINED],
        effects: &[Effects::WRITE],
        syntax: "$value `,` $memref `[` custom<Subscripts>($map, $indices) `]` attr-dict
            `:` type($memref) `,` type($value)",
        verify: |ir, op| verify::vector_access(ir, op, ir.operands(op)[0], ir.operands(op)[1]),
        rules: rules![compose::simplify_maps],
        implements: &[&access::AFTER_VALUE_AND_MEMREF, &syntax::SUBSCRIPTS, &PORTABLE],
    }

    /// Asks for an element to be brought into a cache.
    Prefetch "affine.prefetch" (memref: one WRITTEN, indices: many INDEX)
        attrs(
            map: one AFFINE_MAP,
            is_write: one BOOL.named("isWrite"),
            locality: one memref::LOCALITY,
            is_data: one BOOL.named("isDataCache"),
        )
    {
        traits: &[Traits::CONSTRAINED],
        effects: &[Effects::WRITE],
        syntax: "$memref `[` custom<Subscripts>($map, $indices) `]` `,` custom<Access>($is_write) `,`
            `locality` `<` $locality `>` `,` custom<Cache>($is_data) attr-dict `:` type($memref)",
        verify: verify::access,
        rules: rules![compose::simplify_maps, skip_cast::<0>],
        implements: &[&access::LOOSELY_AFTER_MEMREF, &syntax::SUBSCRIPTS, &ACCESS, &CACHE, &PORTABLE],
    }

    /// Starts a copy. Its operands are a source, a target and a tag, each with its indices, then the number of
    /// elements, and perhaps a stride and the number of elements in each.
    DmaStart "affine.dma_start" (operands: many ANY)
        attrs(src_map: one AFFINE_MAP, dst_map: one AFFINE_MAP, tag_map: one AFFINE_MAP)
    {
        traits: &[Traits::CONSTRAINED],
        verify: |ir, op| verify::transfer(ir, op, &[1, 3]),
        rules: rules![skip_casts],
        implements: &[&Maps { gaps: &[1, 1, 1], demand: Demand::Dimensions }, &syntax::DMA, &NoProperties, &PORTABLE],
    }

    /// Waits for a copy. Its operands are a tag with its indices, and the number of elements.
    DmaWait "affine.dma_wait" (operands: many ANY) attrs(tag_map: one AFFINE_MAP) {
        traits: &[Traits::CONSTRAINED],
        verify: |ir, op| verify::transfer(ir, op, &[1]),
        rules: rules![skip_casts],
        implements: &[&access::LOOSELY_AFTER_MEMREF, &syntax::DMA, &NoProperties, &PORTABLE],
    }

    /// The digits of an index in a mixed radix. The basis may leave out the bound of the first.
    Delinearize "affine.delinearize_index" (index: one INDEX, basis: many INDEX) -> (digits: many INDEX)
        attrs(static_basis: one I64_LIST)
    {
        traits: &[Traits::PURE],
        syntax: "$index `into` custom<Basis>($basis, $static_basis) attr-dict `:` type($digits)",
        verify: basis::verify,
        fold: linearize::fold_delinearize,
        rules: rules![basis::make_basis_static, linearize::drop_unit_results, linearize::delinearize_linearized],
        implements: &[&basis::SYNTAX],
    }

    /// The index that has these digits in a mixed radix. If `disjoint`, each is known to be within its bound.
    Linearize "affine.linearize_index" (digits: many INDEX, basis: many INDEX) -> (index: one INDEX)
        attrs(static_basis: one I64_LIST, disjoint: maybe UNIT.always_or(|_| Attr::FALSE))
    {
        traits: &[Traits::PURE],
        syntax: "(`disjoint` $disjoint^)? ` ` `[` $digits `]` `by` custom<Basis>($basis, $static_basis) attr-dict
            `:` type($index)",
        verify: basis::verify,
        fold: linearize::fold_linearize,
        rules: rules![basis::make_basis_static, linearize::drop_zero_digits, linearize::linearize_delinearized],
        implements: &[&basis::SYNTAX],
    }
}
