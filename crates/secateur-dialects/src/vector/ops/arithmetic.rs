//! The ops that compute.

use secateur_ir::rule::*;
use secateur_ir::{Float, Traits, ops, rules};
use secateur_mlir::Named;

use crate::arith::{Arith, FASTMATH_FLAGS, FIELD_NAMES};
use crate::numeric::{elementwise, fold};
use crate::vector::fields::*;
use crate::vector::masking::{self, Maskable};
use crate::vector::rules::reductions;
use crate::vector::verify::arithmetic as verify;
use crate::vector::{DIALECT, contraction, syntax};

ops! {
    /// The number by which the hardware multiplies scalable sizes.
    VScale "vector.vscale" () -> (result: one INDEX) {
        traits: &[Traits::PURE],
        syntax: "attr-dict",
        implements: &[&Named("vscale")],
    }

    /// The numbers from zero up.
    Step "vector.step" () -> (result: one INDEX_ROW) {
        traits: &[Traits::PURE],
        syntax: "attr-dict `:` type($result)",
    }

    /// `lhs * rhs + acc`, rounded once.
    Fma "vector.fma" (lhs: one FLOATS, rhs: one same(lhs), acc: one same(lhs)) -> (result: one same(lhs)) {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs `,` $acc attr-dict `:` type($lhs)",
        fold: fold::constants,
        implements: &[&elementwise!(Arith, Float::mul_add)],
    }

    /// All elements of a row, combined.
    Reduction "vector.reduction" (source: one VECTOR, acc: maybe element_of(source)) -> (result: one element_of(source))
        attrs(kind: one KIND, fastmath: maybe FASTMATH_FLAGS)
    {
        traits: &[Traits::PURE],
        syntax: "$kind `,` $source (`,` $acc^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($source)
            `into` type($result)",
        verify: verify::reduction,
        rules: rules![reductions::reduce_one_element],
        implements: &[&masking::LIKE_SOURCE],
    }

    /// The elements along some dimensions, combined with an accumulator.
    MultiReduction "vector.multi_reduction" (source: one WITH_DIMS, acc: one ANY) -> (result: one same(acc))
        attrs(kind: one KIND, reduced: one I64_LIST.named("reduction_dims"))
    {
        traits: &[Traits::PURE],
        syntax: "$kind `,` $source `,` $acc attr-dict $reduced `:` type($source) `to` type($result)",
        verify: verify::multi_reduction,
        rules: rules![reductions::reduce_unit_dims],
        implements: &[&masking::LIKE_SOURCE],
    }

    /// The running reduction along one dimension, and its last value.
    Scan "vector.scan" (source: one WITH_DIMS, initial: one VECTOR)
        -> (dest: one same(source), accumulated_value: one same(initial))
        attrs(kind: one KIND, reduction_dim: one I64_ATTR, inclusive: one BOOL)
    {
        traits: &[Traits::PURE],
        syntax: "$kind `,` $source `,` $initial attr-dict `:` type($source) `,` type($initial)",
        verify: verify::scan,
        implements: &[&FIELD_NAMES],
    }

    /// Products of elements, combined along the dimensions that the result lacks.
    Contract "vector.contract" (lhs: one WITH_DIMS, rhs: one WITH_DIMS, acc: one ANY) -> (result: one same(acc))
        attrs(indexing_maps: one ARRAY, iterator_types: one ITERATORS, kind: maybe KIND_OR_ADD)
    {
        traits: &[Traits::PURE],
        syntax: "custom<Contraction>($indexing_maps, $iterator_types, $kind) $lhs `,` $rhs `,` $acc attr-dict `:`
            type($lhs) `,` type($rhs) `` custom<SpareType>($acc) `into` type($result)",
        verify: contraction::verify,
        implements: &[&syntax::CONTRACTION, &syntax::SPARE_TYPE, &Maskable(|ir, op| contraction::space(ir, op).ok())],
    }

    /// Each element of a row times a scalar, or times each element of another row.
    OuterProduct "vector.outerproduct" (lhs: one ROW, rhs: one ANY, acc: maybe WITH_DIMS) -> (result: one WITH_DIMS)
        attrs(kind: maybe KIND_OR_ADD)
    {
        traits: &[Traits::PURE],
        syntax: "$lhs `,` $rhs (`,` $acc^)? `` custom<Accumulation>($acc, $kind) `:` type($lhs) `,` type($rhs)",
        infer: |ir, new| Some([verify::product_type(ir, new.operands[0], new.operands[1])?][..].into()),
        verify: verify::outer_product,
        implements: &[&syntax::ACCUMULATION, &masking::LIKE_RESULT],
    }
}
