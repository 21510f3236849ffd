//! Distances, solutions, counts and censuses: the one place that picks a formula or an engine.

mod census;
mod compass;
mod distance;
mod engine;
pub mod exact;
mod frame_stewart;
mod graph;
mod nearest;
mod small;
mod solution;
mod solutions;
mod solver;

pub use census::{Census, Eccentricity};
pub use compass::Compass;
pub use distance::{Distance, Optimality};
pub use frame_stewart::FrameStewart;
pub use graph::{Degree, GraphFacts, GraphQuestions};
pub use hanoigraph_formulas::{Moves, Tracker};
pub use hanoigraph_search::{
    Checkpoint, MAX_THREADS, Progress, Reservation, Resources, Team, Variation, Watch,
};
pub use num_bigint::BigUint;
pub use solution::{Solution, tour};
pub use solutions::{Middle, Middles, Solutions};
pub use solver::Solver;
