//! Control flow, and the ops whose regions combine elements. All of their regions see the values around them.

use secateur_ir::interface::{Heavy, Loop, RegionFlow};
use secateur_ir::rule::*;
use secateur_ir::{Traits, Type, View, ops, rules};

use super::IF_STATIC;
use crate::control::{drop_unused_values, forward_unchanged_values, inline_only_path, merge_duplicate_values};
use crate::stablehlo::attrs::{PAIRS, SCATTER_DIMS};
use crate::stablehlo::verify::regions as verify;
use crate::stablehlo::{DIALECT, flow, syntax};

const TRUTH: TypeRule = TypeRule::new("a tensor<i1>", |cx, ty| cx.rank(ty) == Some(0) && cx.element(ty) == Type::I1);
const CHOICE: TypeRule = TypeRule::new("a tensor<i32>", |cx, ty| cx.rank(ty) == Some(0) && cx.element(ty) == Type::I32);

ops! {
    /// Ends a region.
    Return "stablehlo.return" (values: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        syntax: "$values attr-dict (`:` type($values)^)?",
    }

    /// Runs one of two regions.
    If "stablehlo.if" (pred: one TRUTH) -> (results: many ANY)
        regions(true_branch: one ONE_BLOCK, false_branch: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: verify::branches,
        rules: rules![inline_only_path, forward_unchanged_values, merge_duplicate_values, drop_unused_values],
        implements: &[&RegionFlow(flow::branches)],
    }

    /// Runs the region with a number, or the last if there is none.
    Case "stablehlo.case" (index: one CHOICE) -> (results: many ANY) regions(branches: many ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: verify::branches,
        rules: rules![inline_only_path, forward_unchanged_values, merge_duplicate_values, drop_unused_values],
        implements: &[&RegionFlow(flow::branches)],
    }

    /// Passes values through its body for as long as its condition holds of them.
    While "stablehlo.while" (inits: many ANY) -> (results: many ANY) regions(cond: one ONE_BLOCK, body: one ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: verify::while_loop,
        rules: rules![forward_unchanged_values, merge_duplicate_values, drop_unused_values],
        implements: &[
            &syntax::WHILE,
            &syntax::KEEPS_TYPES,
            &syntax::ITERATION_NAMES,
            &RegionFlow(flow::while_loop),
            &Loop,
            &Heavy,
        ],
    }

    /// Combines the elements along some dimensions. Its operands are the tensors, then an initial value for each.
    Reduce "stablehlo.reduce" (inputs: many TENSOR) -> (results: many TENSOR) attrs(dimensions: one I64_LIST)
        regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: verify::reduce,
        implements: &[&syntax::REDUCE, &IF_STATIC],
    }

    /// Combines the elements in each window. Its operands are those of a `reduce`.
    ReduceWindow "stablehlo.reduce_window" (inputs: many TENSOR) -> (results: many TENSOR) attrs(
        window_dimensions: one I64_LIST,
        window_strides: maybe I64_LIST,
        base_dilations: maybe I64_LIST,
        window_dilations: maybe I64_LIST,
        padding: maybe PAIRS,
    ) regions(body: one ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: |ir, op| verify::combines(ir, op, 0),
        implements: &[&IF_STATIC],
    }

    /// Combines updates into tensors. Its operands are the tensors, the places, then the updates for each tensor.
    Scatter "stablehlo.scatter" (inputs: many TENSOR) -> (results: many TENSOR)
        attrs(scatter_dimension_numbers: one SCATTER_DIMS, indices_are_sorted: maybe BOOL, unique_indices: maybe BOOL)
        regions(update_computation: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: |ir, op| verify::combines(ir, op, 1),
    }

    /// Picks an element in each window, and combines a value into its place.
    SelectAndScatter "stablehlo.select_and_scatter" (operand: one TENSOR, source: one TENSOR, init_value: one TENSOR)
        -> (result: one TENSOR)
        attrs(window_dimensions: maybe I64_LIST, window_strides: maybe I64_LIST, padding: maybe PAIRS)
        regions(select: one ONE_BLOCK, scatter: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: |ir, op| ir.regions(op).iter().try_for_each(|&region| verify::signature(ir, region, 2, 1)),
        implements: &[&IF_STATIC],
    }

    /// Sorts tensors together along a dimension.
    Sort "stablehlo.sort" (inputs: many TENSOR) -> (results: many TENSOR)
        attrs(dimension: maybe I64_ATTR, is_stable: maybe BOOL) regions(comparator: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: |ir, op| verify::signature(ir, ir.regions(op)[0], 2 * ir.operands(op).len(), 1),
        implements: &[&IF_STATIC],
    }

    /// Computes each element from those of its operands.
    Map "stablehlo.map" (inputs: many TENSOR) -> (result: one TENSOR) attrs(dimensions: one I64_LIST)
        regions(computation: one ONE_BLOCK)
    {
        traits: &[Traits::RECURSIVE_EFFECTS],
        terminator: Return::DECL,
        verify: |ir, op| verify::signature(ir, ir.regions(op)[0], ir.operands(op).len(), 1),
        implements: &[&IF_STATIC],
    }
}
