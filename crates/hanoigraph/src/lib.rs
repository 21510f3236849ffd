//! Exact, fast answers for the Towers of Hanoi and its game graphs, on any number of pegs.
//!
//! A [`Solver`] answers questions about one set of [`Rules`]. Pegs and disks are indices from 0,
//! and a [`Notation`] turns them to and from text.
//!
//! ```
//! use hanoigraph::{Board, Notation, Problem, Resources, Rules, Solver, Watch};
//!
//! let (rules, notation) = (Rules::complete(4)?, Notation::default());
//! let start = notation.read_state("142314441224", 4, None)?;
//! let goal = notation.read_goal("142114212441", 4, None)?;
//! let problem = Problem::new(rules.clone(), start, goal)?;
//!
//! let solver = Solver::new(rules, Resources::default());
//! let solution = solver.solve(&problem, &Watch::default())?.expect("the goal can be reached");
//! assert_eq!(solution.length().to_string(), "52");
//!
//! let mut board = Board::new(problem.rules(), problem.start());
//! assert!(solution.moves().all(|step| board.play(step).is_ok()));
//! assert!(problem.goal().is_met_by(board.state()));
//! # Ok::<(), hanoigraph::Error>(())
//! ```

pub use hanoigraph_answers::*;
pub use hanoigraph_drawing as drawing;
pub use hanoigraph_generation as generation;
pub use hanoigraph_grading as grading;
pub use hanoigraph_notation::*;
pub use hanoigraph_planning as planning;
pub use hanoigraph_puzzle::*;
