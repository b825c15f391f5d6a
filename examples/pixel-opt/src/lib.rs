//! The example of `docs/library.md`.

mod build;
mod dialect;
mod lower;

pub use build::brighten_twice;
pub use dialect::{Brighten, DIALECT};
pub use lower::LOWER;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Tutorial;
