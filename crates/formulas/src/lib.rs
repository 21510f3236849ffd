//! What a theorem answers without search.

pub mod frame_stewart;
pub mod graph;
mod moves;
mod plan;
mod routes;
pub mod star;
pub mod three_pegs;
mod tracker;
pub mod triangle;

pub use moves::Moves;
pub use plan::{Plan, Recipe, Step, Transfer};
pub use routes::Routes;
pub use tracker::Tracker;

use num_bigint::BigUint;

/// 2^n − 1.
fn ones(n: usize) -> BigUint {
    (BigUint::from(1u8) << n) - 1u8
}
