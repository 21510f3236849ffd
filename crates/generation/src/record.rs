//! A generated problem as every front end gives it.

use hanoigraph_answers::{BigUint, Optimality, exact};
use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Board, State};
use serde::Serialize;

use crate::Generated;

/// A generated problem in some notation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Record {
    /// The problem's number under its seed.
    pub id: u64,
    /// The number of pegs.
    pub pegs: usize,
    /// The number of disks.
    pub disks: usize,
    /// The rules.
    pub rules: String,
    /// The start.
    pub from: String,
    /// The goal.
    pub to: String,
    /// The disks on each peg at the start, bottom to top; 1 is the smallest.
    pub from_stacks: Vec<Vec<u32>>,
    /// The same for the goal.
    pub to_stacks: Vec<Vec<u32>>,
    /// How sure the length is.
    pub optimality: Optimality,
    /// The length of a shortest solution.
    #[serde(serialize_with = "exact::optional")]
    pub optimal_length: Option<BigUint>,
}

impl Generated {
    /// The problem written in a notation.
    pub fn record(&self, notation: Notation) -> Record {
        let (rules, start) = (self.problem.rules(), self.problem.start());
        let stacks = |state: &State| {
            let numbered = |stack: &Vec<u32>| stack.iter().map(|disk| disk + 1).collect();
            Board::new(rules, state).stacks().iter().map(numbered).collect()
        };
        Record {
            id: self.id,
            pegs: rules.pegs(),
            disks: start.disks(),
            rules: notation.rules(rules),
            from: notation.state(start, rules.pegs()),
            to: notation.goal(self.problem.goal(), rules.pegs()),
            from_stacks: stacks(start),
            to_stacks: self.problem.goal().state().as_ref().map(stacks).unwrap_or_default(),
            optimality: self.distance.optimality,
            optimal_length: self.distance.length.clone(),
        }
    }
}
