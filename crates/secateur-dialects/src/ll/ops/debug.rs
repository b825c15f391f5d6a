//! Ops through which metadata refers to values.

use secateur_ir::rule::*;
use secateur_ir::{EnumDecl, Traits, ops};

use super::METADATA;
use crate::ll::DIALECT;

/// What may follow the `#` of a debug record.
pub static RECORD_KINDS: EnumDecl = EnumDecl {
    name: "ll.record",
    cases: &[("dbg_value", 0), ("dbg_declare", 1), ("dbg_assign", 2), ("dbg_label", 3), ("dbg_declare_value", 4)],
    separator: None,
};

/// How operands are written: absent for one value, a number for a `!DIArgList` of so many, or metadata for none.
const SHAPE: AttrRule = ANY_ATTR;

ops! {
    /// Tells a debugger where a variable is. Its location is its last field. A `#dbg_label` has only a `variable`,
    /// and only a `#dbg_assign` has the attributes from `id` on, with its address after the other operands.
    DebugRecord "ll.record" (values: many ANY) attrs(
        kind: one AttrRule::enumeration(&RECORD_KINDS),
        shape: maybe SHAPE,
        variable: one METADATA,
        expression: maybe METADATA,
        id: maybe METADATA,
        address_shape: maybe SHAPE,
        address_expression: maybe METADATA,
    ) {
        traits: &[Traits::WEAK],
        effects: &[],
        implements: &[&crate::ll::meaning::memory::DECLARATION],
    }

    /// Values as the `metadata` argument of an intrinsic. It is written where it is used.
    AsMetadata "ll.as_metadata" (values: many ANY) -> (result: one ANY) attrs(shape: maybe SHAPE) {
        traits: &[Traits::PURE, Traits::POOLED],
    }
}
