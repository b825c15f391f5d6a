//! Checks an optimiser's work, ours or anyone else's.

pub mod reduce;
