//! The ops that make and apply masks.

use secateur_ir::rule::*;
use secateur_ir::{Traits, View, ops, rules};

use crate::vector::fields::*;
use crate::vector::rules::{masks, reductions};
use crate::vector::{DIALECT, masking, syntax};

ops! {
    /// A mask that is true below a bound in each dimension.
    CreateMask "vector.create_mask" (bounds: many INDEX) -> (result: one MASK) {
        traits: &[Traits::PURE],
        syntax: "$bounds attr-dict `:` type($result)",
        verify: masking::verify_create,
        rules: rules![masks::make_mask_constant],
    }

    /// The same, with constant bounds. A scalable dimension is true everywhere or nowhere.
    ConstantMask "vector.constant_mask" () -> (result: one MASK) attrs(bounds: one I64_LIST.named("mask_dim_sizes")) {
        traits: &[Traits::PURE],
        syntax: "$bounds attr-dict `:` type($result)",
        verify: masking::verify_constant,
        fold: masks::fold_constant_mask,
    }

    /// Runs one op on the elements at which a mask is true.
    Mask "vector.mask" (mask: one MASK, passthru: maybe ANY) -> (results: many ANY) regions(body: one ONE_BLOCK) {
        traits: &[Traits::RECURSIVE_EFFECTS, Traits::REINTERPRETS],
        terminator: Yield::DECL,
        verify: masking::verify,
        rules: rules![
            masks::unmask,
            masks::mask_as_select,
            reductions::reduce_one_element,
            reductions::reduce_unit_dims,
        ],
        implements: &[&syntax::MASK],
    }

    /// Gives the results of a `vector.mask`.
    Yield "vector.yield" (values: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        syntax: "attr-dict ($values^ `:` type($values))?",
    }
}
