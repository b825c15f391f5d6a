//! Drawing a function, and reporting on a run, for people to look at.

mod control_flow;
mod data_flow;
mod diff;
mod dot;
mod graph;
mod report;
mod svg;

pub use graph::{Graph, Subject};
pub use report::Report;
pub use svg::MAX_SVG_NODES;
