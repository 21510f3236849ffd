//! The Frame–Stewart table.

use hanoigraph_formulas::frame_stewart;
use hanoigraph_puzzle::{Error, Problem, Result, Rules, checked_disks};
use hanoigraph_search::{Resources, Watch};
use num_bigint::BigUint;
use serde::Serialize;

use crate::{Optimality, Solver, exact};

/// One row of the table: tower to tower under complete rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct FrameStewart {
    /// The number of pegs.
    pub pegs: usize,
    /// The number of disks.
    pub disks: usize,
    /// The number of moves.
    #[serde(serialize_with = "exact::integer")]
    pub length: BigUint,
    /// Each number of smallest disks that may be parked on one peg while the rest move.
    pub splits: Vec<usize>,
    /// How sure it is that no solution is shorter.
    pub optimality: Optimality,
}

impl FrameStewart {
    /// The row for at least three pegs.
    pub fn new(pegs: usize, disks: usize) -> Result<Self> {
        Rules::complete(pegs)?;
        checked_disks(disks as u64)?;
        if pegs < 3 {
            return Err(Error::input("Frame–Stewart needs at least three pegs; raise --pegs"));
        }
        let splits =
            if disks == 0 { Vec::new() } else { frame_stewart::splits(disks, pegs).collect() };
        let (length, optimality) =
            (frame_stewart::length(disks, pegs), Self::optimality(disks, pegs));
        Ok(Self { pegs, disks, length, splits, optimality })
    }

    pub(crate) fn optimality(disks: usize, pegs: usize) -> Optimality {
        if frame_stewart::is_proved(disks, pegs) {
            Optimality::Proved
        } else {
            Optimality::Presumed
        }
    }

    /// The row with the length that search alone finds, which is proved.
    pub fn searched(self, resources: &Resources, watch: &Watch) -> Result<Self> {
        let rules = Rules::complete(self.pegs)?;
        let problem = Problem::towers(rules.clone(), self.disks)?;
        let found = Solver::new(rules, resources.clone()).prove(&problem, watch)?;
        let length = found.length.expect("complete rules connect all states");
        // A shorter solution would refute the conjecture, and no split would give it.
        let splits = if length == self.length { self.splits } else { Vec::new() };
        Ok(Self { length, splits, optimality: found.optimality, ..self })
    }
}
