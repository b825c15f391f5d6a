//! Products, convolutions, transforms and normalisation.

use secateur_ir::ops;
use secateur_ir::rule::*;

use super::{IF_STATIC, INEXACT, INTEGERS};
use crate::stablehlo::attrs::*;
use crate::stablehlo::syntax::convolution::{BARE_LAYOUTS, WINDOW};
use crate::stablehlo::syntax::{CASE, CONTRACTION, FIELD_NAMES, PRECISION_LIST, SAME_TYPE};
use crate::stablehlo::{DIALECT, verify};

ops! {
    /// Sums of products along pairs of dimensions, for each position along other pairs.
    DotGeneral "stablehlo.dot_general" (lhs: one TENSOR, rhs: one TENSOR) -> (result: one TENSOR)
        attrs(dot_dimension_numbers: one DOT_DIMS, precision_config: maybe PRECISIONS, algorithm: maybe ALGORITHM)
    {
        effects: &[],
        syntax: "$lhs `,` $rhs `,` custom<Contraction>($dot_dimension_numbers, $precision_config, $algorithm) attr-dict
            `:` functional-type(operands, results)",
        verify: verify::shapes::dot_general,
        implements: &[&CONTRACTION, &IF_STATIC],
    }

    /// The product of vectors or matrices.
    Dot "stablehlo.dot" (lhs: one TENSOR, rhs: one TENSOR) -> (result: one TENSOR)
        attrs(precision_config: maybe PRECISIONS)
    {
        effects: &[],
        syntax: "$lhs `,` $rhs (`,` `precision` `=` custom<Precisions>($precision_config)^)? attr-dict
            `:` functional-type(operands, results)",
        implements: &[&PRECISION_LIST, &IF_STATIC],
    }

    /// A sum of products in Einstein's notation.
    Einsum "stablehlo.einsum" (lhs: one TENSOR, rhs: one TENSOR) -> (result: one TENSOR)
        attrs(einsum_config: one STRING)
    {
        effects: &[],
        syntax: "$lhs `,` $rhs `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)",
    }

    /// The same, of one tensor.
    UnaryEinsum "stablehlo.unary_einsum" (operand: one TENSOR) -> (result: one TENSOR)
        attrs(einsum_config: one STRING)
    {
        effects: &[],
        syntax: "$operand `,` `config` `=` $einsum_config attr-dict `:` functional-type(operands, results)",
    }

    /// The products of a kernel with each window of a tensor.
    Convolution "stablehlo.convolution" (lhs: one TENSOR, rhs: one TENSOR) -> (result: one TENSOR) attrs(
        dimension_numbers: one CONV_DIMS,
        window_strides: maybe I64_LIST,
        padding: maybe PAIRS,
        lhs_dilation: maybe I64_LIST,
        rhs_dilation: maybe I64_LIST,
        window_reversal: maybe FLAGS,
        feature_group_count: one I64_ATTR,
        batch_group_count: one I64_ATTR,
        precision_config: maybe PRECISIONS,
    ) {
        effects: &[],
        syntax: "`(` operands `)` `dim_numbers` `=` custom<Layouts>($dimension_numbers) `,` `window` `=`
            `{` custom<Window>($window_strides, $padding, $lhs_dilation, $rhs_dilation, $window_reversal) `}`
            attr-dict `:` functional-type(operands, results)",
        verify: verify::shapes::convolution,
        implements: &[&BARE_LAYOUTS, &WINDOW, &IF_STATIC],
    }

    /// `convolution`, with padding that is computed.
    DynamicConv "stablehlo.dynamic_conv" (lhs: one TENSOR, rhs: one TENSOR, padding: one INTEGERS)
        -> (result: one TENSOR) attrs(
        dimension_numbers: one CONV_DIMS,
        window_strides: maybe I64_LIST,
        lhs_dilation: maybe I64_LIST,
        rhs_dilation: maybe I64_LIST,
        window_reversal: maybe FLAGS,
        feature_group_count: one I64_ATTR,
        batch_group_count: one I64_ATTR,
        precision_config: maybe PRECISIONS,
    ) {
        effects: &[],
    }

    /// The Fourier transform along the last dimensions, or its inverse.
    Fft "stablehlo.fft" (operand: one INEXACT) -> (result: one INEXACT)
        attrs(fft_type: one AttrRule::enumeration(&FFT_TYPE), fft_length: one I64_LIST)
    {
        effects: &[],
        syntax: "$operand `,` `type` `=` custom<Case>($fft_type) `,` `length` `=` $fft_length attr-dict
            `:` functional-type(operands, results)",
        implements: &[&CASE, &IF_STATIC],
    }

    /// The triangular factor of each matrix.
    Cholesky "stablehlo.cholesky" (a: one INEXACT) -> (result: one INEXACT) attrs(lower: maybe FLAG) {
        effects: &[],
        syntax: "$a (`,` `lower` `=` $lower^)? attr-dict `:` custom<SameType>(operands)",
        verify: verify::same_elements,
        implements: &[&SAME_TYPE, &IF_STATIC],
    }

    /// Solves linear equations with triangular matrices.
    TriangularSolve "stablehlo.triangular_solve" (a: one INEXACT, b: one INEXACT) -> (result: one INEXACT) attrs(
        left_side: one BOOL,
        lower: one BOOL,
        unit_diagonal: one BOOL,
        transpose_a: one AttrRule::enumeration(&TRANSPOSE),
    ) {
        effects: &[],
        implements: &[&IF_STATIC],
    }

    /// Normalises each feature by its own mean and variance, and gives those too.
    BatchNormTraining "stablehlo.batch_norm_training" (operand: one INEXACT, scale: one INEXACT, offset: one INEXACT)
        -> (output: one INEXACT, batch_mean: one INEXACT, batch_var: one INEXACT)
        attrs(epsilon: one F32_ATTR, feature_index: one I64_ATTR)
    {
        effects: &[],
        implements: &[&FIELD_NAMES, &IF_STATIC],
    }

    /// Normalises each feature by a given mean and variance.
    BatchNormInference "stablehlo.batch_norm_inference"
        (operand: one INEXACT, scale: one INEXACT, offset: one INEXACT, mean: one INEXACT, variance: one INEXACT)
        -> (result: one INEXACT) attrs(epsilon: one F32_ATTR, feature_index: one I64_ATTR)
    {
        effects: &[],
        implements: &[&IF_STATIC],
    }

    /// The gradients of `batch_norm_training`.
    BatchNormGrad "stablehlo.batch_norm_grad"
        (operand: one INEXACT, scale: one INEXACT, mean: one INEXACT, variance: one INEXACT, grad_output: one INEXACT)
        -> (grad_operand: one INEXACT, grad_scale: one INEXACT, grad_offset: one INEXACT)
        attrs(epsilon: one F32_ATTR, feature_index: one I64_ATTR)
    {
        effects: &[],
        implements: &[&FIELD_NAMES, &IF_STATIC],
    }
}
