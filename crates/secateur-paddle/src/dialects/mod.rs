//! Paddle's dialects: tables of op facts, and the two ops that the reader adds.

mod verify;

use secateur_ir::rule::ANY;
use secateur_ir::{Dialect, Traits, ops};

/// The dialects of a PIR file.
pub static DIALECTS: &[&Dialect] = &[&DIALECT, &BUILTIN, &PD_OP, &CF];

static DIALECT: Dialect = Dialect { name: "pir", ops: &[OPS], ..Dialect::EMPTY };
static BUILTIN: Dialect = Dialect::of_facts("pd_builtin", include_str!("pd_builtin.facts"));
static PD_OP: Dialect = Dialect::of_facts("pd_op", include_str!("pd_op.facts"));
static CF: Dialect = Dialect::of_facts("pd_cf", include_str!("pd_cf.facts"));

ops! {
    /// A whole file. Its dictionary holds the file's header.
    Program "builtin.module" () {
        traits: &[Traits::OWNS_BODY, Traits::NO_TERMINATOR],
        verify: verify::program,
    }

    /// What stands for an optional operand that is not given.
    Absent "pir.absent" () -> (value: one ANY) {
        traits: &[Traits::PURE, Traits::POOLED],
    }
}

/// The key of the file's header in the dictionary of a [`Program`].
pub const HEADER: &str = "pir.base_code";
/// What comes before the keys that an op has in the file beyond the usual ones, in its dictionary.
pub const EXTRA: &str = "pir.";
/// The op that files call `p`.
pub const PARAMETER: &str = "pd_builtin.parameter";
/// The attributes of a parameter, and those of its result. Files give them by position.
pub const PARAMETER_ATTRS: [&[&str]; 2] = [
    &["is_distributed", "is_parameter", "need_clip", "parameter_name"],
    &["persistable", "stop_gradient", "trainable"],
];

/// The dialects that files number, in that order. Paddle's `builtin` and `cf` are not MLIR's, so they are renamed.
const NUMBERED: [&str; 5] = ["pd_builtin", "pd_op", "pd_cf", "custom_op", "dist_op"];

/// The dialect of a name such as `1.add`, and the rest of it.
pub fn expand(name: &str) -> Option<(&'static str, &str)> {
    let [digit, b'.', ..] = name.as_bytes() else { return None };
    Some((NUMBERED.get(usize::from(digit.checked_sub(b'0')?))?, &name[2..]))
}

/// The number of the dialect of a name such as `pd_op.add`, and the rest of it.
pub fn abbreviate(name: &str) -> Option<(usize, &str)> {
    let (dialect, rest) = name.split_once('.')?;
    Some((NUMBERED.iter().position(|&known| known == dialect)?, rest))
}
