//! PDDL: the domain says what the predicates mean, and the problem is read in that light.

mod action;
mod domain;
mod problem;
mod sizes;
mod syntax;
mod writing;

pub use domain::Domain;
pub(crate) use problem::read;
pub use syntax::MAX_NESTING;
pub use writing::{CLASSICAL_DOMAIN, write_pddl};
