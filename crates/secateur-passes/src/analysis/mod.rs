//! Facts about a body that more than one pass needs.

pub mod alias;
pub mod equivalence;
mod frontiers;
mod graph_regions;
mod reachability;
pub mod symbols;

pub use frontiers::Frontiers;
pub use graph_regions::first_forward_use;
pub use reachability::Reachability;
