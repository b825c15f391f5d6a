//! Facts about a body that more than one pass needs.

pub mod alias;
mod buffers;
pub mod equivalence;
pub(crate) mod exchange;
pub(crate) mod flow;
mod frontiers;
mod graph_regions;
pub mod liveness;
mod reachability;
pub mod symbols;

pub use buffers::Buffers;
pub use frontiers::Frontiers;
pub use graph_regions::first_forward_use;
pub use reachability::Reachability;
