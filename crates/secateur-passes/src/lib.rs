//! The passes of Secateur, and the pipeline that runs them.
//!
//! A pass asks traits and interfaces, and names no op, dialect or format.

pub mod analysis;
mod breakpoint;
pub mod canonicalize;
mod clone;
pub mod cse;
mod dead_ops;
pub mod dead_values;
pub mod forward_memory;
pub mod hoist;
pub mod inline;
pub mod mem2reg;
mod optimize;
mod pass;
mod pipeline;
pub mod sccp;
mod strip_locations;
pub mod symbol_dce;

pub use breakpoint::{Breakpoint, Rewrite};
pub use clone::clone_and_prune;
pub use dead_ops::erase_dead_ops;
pub use pass::{Env, Pass, PassInfo, Statistics, each_body};
pub use pipeline::{Observer, Options, Pipeline};

/// Every pass that a pipeline can name.
pub const PASSES: &[&PassInfo] = &[
    &optimize::INFO,
    &canonicalize::INFO,
    &cse::INFO,
    &dead_values::INFO,
    &sccp::INFO,
    &symbol_dce::INFO,
    &inline::INFO,
    &mem2reg::INFO,
    &forward_memory::INFO,
    &hoist::INFO,
    &strip_locations::INFO,
];
