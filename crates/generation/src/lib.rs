//! Seeded problems, each with its true optimum.
//!
//! ```
//! use hanoigraph_answers::{Resources, Solver, Watch};
//! use hanoigraph_generation::{Generator, Wanted};
//! use hanoigraph_puzzle::Rules;
//!
//! let solver = Solver::new(Rules::complete(4)?, Resources::default());
//! let wanted = Wanted { disks: 5, distance: Some(9u8.into()), ..Wanted::default() };
//! let first = Generator::new(&solver, wanted, 7)?.problem(1, &Watch::default())?;
//! assert_eq!(first.distance.length, Some(9u8.into()));
//! # Ok::<(), hanoigraph_puzzle::Error>(())
//! ```

mod dice;
mod generator;
mod record;

pub use generator::{Generated, Generator, Wanted};
pub use record::Record;
