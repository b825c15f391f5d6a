//! The ops that make tensors and tuples, and that move their elements about.

use secateur_ir::rule::*;
use secateur_ir::{Attr, Context, NewOp, Signedness, Traits, Type, TypeKind, ops, rules};

use super::{FUNCTIONAL, IF_STATIC, INTEGERS, SCALAR};
use crate::stablehlo::DIALECT;
use crate::stablehlo::attrs::{ELEMENTS, GATHER_DIMS};
use crate::stablehlo::simplify::layout;
use crate::stablehlo::syntax::{self, LEADING_OPERANDS, RANGES, SAME_TYPE, TUPLE_TYPE};
use crate::stablehlo::verify::shapes as verify;

const TUPLE: TypeRule = TypeRule::new("a tuple", |cx, ty| matches!(cx[ty], TypeKind::Tuple(_)));

/// A `stablehlo.constant`, if `ty` is a tensor of elements that the dialect has.
pub fn constant(cx: &Context, value: Attr, ty: Type) -> Option<NewOp> {
    let has_elements = match cx[cx.element(ty)] {
        TypeKind::Int(width, sign) => width.is_power_of_two() && width <= 64 && sign != Signedness::Signed,
        TypeKind::Float(format) => format.width() <= 64,
        TypeKind::Complex(part) => [Type::F32, Type::F64].contains(&part),
        _ => false,
    };
    let fits = has_elements && cx.is_tensor(ty) && cx.attr_type(value) == Some(ty);
    fits.then(|| Constant::new().with("value", value).result(ty))
}

ops! {
    /// A constant tensor.
    Constant "stablehlo.constant" () -> (output: one TENSOR) attrs(value: one ELEMENTS) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        verify: crate::stablehlo::verify::constant,
        implements: &[&syntax::CONSTANT, &syntax::HAS_TYPE_OF_VALUE, &syntax::CONSTANT_NAME],
    }

    /// Each element's position along one dimension.
    Iota "stablehlo.iota" () -> (output: one TENSOR) attrs(iota_dimension: one I64_ATTR) {
        traits: &[Traits::PURE],
        syntax: "`dim` `=` $iota_dimension attr-dict `:` type($output)",
        verify: |ir, op| verify::names_dimension(ir, op, ir.result(op)),
    }

    /// Repeats a tensor. Each of its dimensions becomes the listed one of the result.
    BroadcastInDim "stablehlo.broadcast_in_dim" (operand: one TENSOR) -> (result: one TENSOR)
        attrs(broadcast_dimensions: one I64_LIST)
    {
        effects: &[],
        syntax: "$operand `,` `dims` `=` $broadcast_dimensions attr-dict `:` functional-type(operands, results)",
        verify: verify::broadcast,
        fold: layout::fold_dimension_map,
        rules: rules![layout::merge_broadcasts, layout::broadcast_of_reshape, layout::broadcast_to_reshape],
        implements: &[&IF_STATIC],
    }

    /// Repeats a tensor along new leading dimensions.
    Broadcast "stablehlo.broadcast" (operand: one TENSOR) -> (result: one TENSOR) attrs(broadcast_sizes: one I64_LIST) {
        effects: &[],
        syntax: "$operand `,` `sizes` `=` $broadcast_sizes attr-dict `:` functional-type(operands, results)",
        fold: layout::fold_in_order,
        implements: &[&IF_STATIC],
    }

    /// The same elements in the same order, in another shape.
    Reshape "stablehlo.reshape" (operand: one TENSOR) -> (result: one TENSOR) {
        effects: &[],
        syntax: FUNCTIONAL,
        verify: verify::reshape,
        fold: layout::fold_in_order,
        rules: rules![layout::merge_reshapes],
        implements: &[&IF_STATIC],
    }

    /// The same bits, as elements of another type.
    BitcastConvert "stablehlo.bitcast_convert" (operand: one TENSOR) -> (result: one TENSOR) {
        effects: &[],
        syntax: FUNCTIONAL,
        fold: |ir, op, _| layout::unchanged(ir, op),
        implements: &[&IF_STATIC],
    }

    /// Reorders dimensions. Each of the result's is the listed one of the operand.
    Transpose "stablehlo.transpose" (operand: one TENSOR) -> (result: one TENSOR) attrs(permutation: one I64_LIST) {
        effects: &[],
        syntax: "$operand `,` `dims` `=` $permutation attr-dict `:` functional-type(operands, results)",
        verify: verify::transpose,
        fold: layout::fold_dimension_map,
        rules: rules![layout::merge_transposes],
        implements: &[&IF_STATIC],
    }

    /// Reverses the order of the elements along some dimensions.
    Reverse "stablehlo.reverse" (operand: one TENSOR) -> (result: one TENSOR) attrs(dimensions: one I64_LIST) {
        effects: &[],
        syntax: "$operand `,` `dims` `=` $dimensions attr-dict `:` custom<SameType>(operands)",
        verify: verify::reverse,
        fold: layout::fold_reverse,
        implements: &[&SAME_TYPE, &IF_STATIC],
    }

    /// A part of a tensor, at a fixed place.
    Slice "stablehlo.slice" (operand: one TENSOR) -> (result: one TENSOR)
        attrs(start_indices: one I64_LIST, limit_indices: one I64_LIST, strides: one I64_LIST)
    {
        effects: &[],
        syntax: "$operand custom<Ranges>($start_indices, $limit_indices, $strides) attr-dict
            `:` functional-type(operands, results)",
        verify: verify::slice,
        fold: layout::fold_in_order,
        implements: &[&RANGES, &IF_STATIC],
    }

    /// A part of a tensor, at a place that is computed and then moved within bounds.
    DynamicSlice "stablehlo.dynamic_slice" (operand: one TENSOR, start_indices: many SCALAR) -> (result: one TENSOR)
        attrs(slice_sizes: one I64_LIST)
    {
        effects: &[],
        syntax: "custom<Operands>(operands) `sizes` `=` $slice_sizes attr-dict `:` functional-type(operands, results)",
        verify: |ir, op| verify::has_index_per_dimension(ir, op, 1),
        fold: layout::fold_in_order,
        implements: &[&LEADING_OPERANDS, &IF_STATIC],
    }

    /// A tensor with such a part replaced.
    DynamicUpdateSlice "stablehlo.dynamic_update_slice"
        (operand: one TENSOR, update: one TENSOR, start_indices: many SCALAR) -> (result: one TENSOR)
    {
        effects: &[],
        syntax: FUNCTIONAL,
        verify: |ir, op| verify::has_index_per_dimension(ir, op, 2),
        implements: &[&IF_STATIC],
    }

    /// Joins tensors along a dimension.
    Concatenate "stablehlo.concatenate" (inputs: many TENSOR) -> (result: one TENSOR) attrs(dimension: one I64_ATTR) {
        effects: &[],
        syntax: "custom<Operands>(operands) `dim` `=` $dimension attr-dict `:` functional-type(operands, results)",
        verify: verify::concatenate,
        fold: |ir, op, _| layout::unchanged(ir, op).filter(|_| ir.operands(op).len() == 1),
        implements: &[&LEADING_OPERANDS, &IF_STATIC],
    }

    /// Puts a value around and between the elements. A negative amount cuts elements off.
    Pad "stablehlo.pad" (operand: one TENSOR, padding_value: one SCALAR) -> (result: one TENSOR)
        attrs(edge_padding_low: one I64_LIST, edge_padding_high: one I64_LIST, interior_padding: one I64_LIST)
    {
        effects: &[],
        syntax: "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high
            `,` `interior` `=` $interior_padding attr-dict `:` functional-type(operands, results)",
        verify: verify::pad,
        fold: layout::fold_pad,
        implements: &[&IF_STATIC],
    }

    /// Collects slices from the places that a tensor lists.
    Gather "stablehlo.gather" (operand: one TENSOR, start_indices: one INTEGERS) -> (result: one TENSOR)
        attrs(dimension_numbers: one GATHER_DIMS, slice_sizes: one I64_LIST, indices_are_sorted: maybe BOOL)
    {
        effects: &[],
    }

    /// Picks along a dimension, as PyTorch's `index_select` does.
    TorchIndexSelect "stablehlo.torch_index_select" (operand: one TENSOR, index: one TENSOR) -> (result: one TENSOR)
        attrs(dim: one I64_ATTR, batch_dims: one I64_ATTR)
    {
        effects: &[],
    }

    /// The size of a dimension.
    GetDimensionSize "stablehlo.get_dimension_size" (operand: one TENSOR) -> (result: one SCALAR)
        attrs(dimension: one I64_ATTR)
    {
        traits: &[Traits::PURE],
        syntax: "$operand `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)",
        verify: |ir, op| verify::names_dimension(ir, op, ir.operands(op)[0]),
        fold: layout::fold_dimension_size,
    }

    /// A tensor of which only a leading part of one dimension counts.
    SetDimensionSize "stablehlo.set_dimension_size" (operand: one TENSOR, size: one SCALAR) -> (result: one TENSOR)
        attrs(dimension: one I64_ATTR)
    {
        effects: &[],
        syntax: "$operand `,` $size `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)",
        verify: |ir, op| verify::names_dimension(ir, op, ir.operands(op)[0]),
    }

    /// `iota`, in a shape that is computed.
    DynamicIota "stablehlo.dynamic_iota" (output_shape: one INTEGERS) -> (result: one TENSOR)
        attrs(iota_dimension: one I64_ATTR)
    {
        effects: &[],
        syntax: "$output_shape `,` `dim` `=` $iota_dimension attr-dict `:` functional-type(operands, results)",
        verify: |ir, op| verify::names_dimension(ir, op, ir.result(op)),
    }

    /// `broadcast_in_dim`, to a shape that is computed.
    DynamicBroadcastInDim "stablehlo.dynamic_broadcast_in_dim" (operand: one TENSOR, output_dimensions: one INTEGERS)
        -> (result: one TENSOR) attrs(
        broadcast_dimensions: one I64_LIST,
        known_expanding_dimensions: maybe I64_LIST,
        known_nonexpanding_dimensions: maybe I64_LIST,
    ) {
        effects: &[],
        syntax: "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions attr-dict
            `:` functional-type(operands, results)",
        verify: verify::broadcast,
    }

    /// `reshape`, to a shape that is computed.
    DynamicReshape "stablehlo.dynamic_reshape" (operand: one TENSOR, output_shape: one INTEGERS)
        -> (result: one TENSOR)
    {
        effects: &[],
        syntax: FUNCTIONAL,
        verify: verify::reshape,
    }

    /// `slice`, with ranges that are computed.
    RealDynamicSlice "stablehlo.real_dynamic_slice"
        (operand: one TENSOR, start_indices: one INTEGERS, limit_indices: one INTEGERS, strides: one INTEGERS)
        -> (result: one TENSOR)
    {
        effects: &[],
        syntax: FUNCTIONAL,
    }

    /// `pad`, by amounts that are computed.
    DynamicPad "stablehlo.dynamic_pad"
        (operand: one TENSOR, padding_value: one TENSOR, low: one INTEGERS, high: one INTEGERS, interior: one INTEGERS)
        -> (result: one TENSOR)
    {
        effects: &[],
        syntax: FUNCTIONAL,
    }

    /// `gather`, with sizes that are computed.
    DynamicGather "stablehlo.dynamic_gather"
        (operand: one TENSOR, start_indices: one INTEGERS, slice_sizes: one INTEGERS) -> (result: one TENSOR)
        attrs(dimension_numbers: one GATHER_DIMS, indices_are_sorted: maybe BOOL)
    {
        effects: &[],
    }

    /// A tuple of values.
    Tuple "stablehlo.tuple" (members: many ANY) -> (result: one TUPLE) {
        traits: &[Traits::PURE],
        syntax: "$members attr-dict `:` custom<TupleType>(operands)",
        verify: verify::tuple,
        implements: &[&TUPLE_TYPE, &syntax::HAS_TYPE_OF_MEMBERS],
    }

    /// A member of a tuple.
    GetTupleElement "stablehlo.get_tuple_element" (operand: one TUPLE) -> (result: one ANY) attrs(index: one I32_ATTR) {
        traits: &[Traits::PURE],
        syntax: "$operand `[` $index `]` attr-dict `:` functional-type(operands, results)",
        verify: verify::tuple_element,
        fold: layout::fold_tuple_element,
    }
}
