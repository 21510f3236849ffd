//! Reading attempts out of whatever holds them, and grading them exactly.
//!
//! A [`Reader`] turns text into an [`Attempt`]; parsed moves collect into one directly. A
//! [`Replay`] plays it, and a [`Grader`] adds the distances.
//!
//! ```
//! use hanoigraph_answers::{Resources, Solver, Watch};
//! use hanoigraph_grading::{Grader, Reader, Verdict};
//! use hanoigraph_puzzle::{Problem, Rules};
//!
//! let problem = Problem::towers(Rules::complete(3)?, 2)?;
//! let solver = Solver::new(problem.rules().clone(), Resources::default());
//! let text = "Easy!\n1. A -> C\n2. C -> B\n3. A -> C\n4. B -> C";
//! let attempt = Reader::default().read(text, problem.rules(), problem.start());
//! let grade = Grader::default().grade(&solver, &problem, &attempt, &Watch::default())?;
//! assert_eq!((grade.verdict, grade.first_detour), (Verdict::Solved, Some(1)));
//! # Ok::<(), hanoigraph_puzzle::Error>(())
//! ```

mod attempt;
mod fault;
mod grade;
mod grader;
mod measures;
mod reading;
mod replay;
mod summary;

pub use attempt::{AnswerForm, Attempt, Step};
pub use fault::{Fault, FaultCode};
pub use grade::{Effect, Grade, GradedMove, Verdict};
pub use grader::{Detail, Grader};
pub use reading::{Listing, Reader};
pub use replay::Replay;
pub use summary::Summary;
