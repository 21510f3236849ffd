//! One shortest solution, which is never held move by move if a formula gives it.

use hanoigraph_formulas::{Moves, Plan};
use hanoigraph_puzzle::{Move, Preset, Problem, Result, Rules, State};
use hanoigraph_search::{Resources, Watch};
use num_bigint::BigUint;

use crate::{Optimality, Solver};

/// A shortest solution. Cheap to clone, and to enter at any move.
#[derive(Clone, Debug)]
pub struct Solution {
    start: State,
    length: BigUint,
    optimality: Optimality,
    plan: Plan,
}

impl Solution {
    pub(crate) fn new(start: State, length: BigUint, optimality: Optimality, plan: Plan) -> Self {
        Self { start, length, optimality, plan }
    }

    /// A solution that was stored move by move. Nothing is checked.
    pub fn listed(start: State, moves: Vec<Move>, optimality: Optimality) -> Self {
        Self::new(start, moves.len().into(), optimality, Plan::listed(moves))
    }

    /// The state before the first move.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// The number of moves.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    /// How sure it is that no solution is shorter.
    pub fn optimality(&self) -> Optimality {
        self.optimality
    }

    /// The moves, made as they are asked for.
    pub fn moves(&self) -> Moves {
        self.plan.moves()
    }

    /// The state after `skip` moves and the moves that remain, without playing those skipped.
    ///
    /// Past the end, that is the last state and no moves.
    pub fn after(&self, skip: &BigUint) -> Result<(State, Moves)> {
        let mut state = self.start.clone();
        let moves = self.plan.moves_after(skip.min(&self.length), &mut state)?;
        Ok((state, moves))
    }
}

/// The grand tour: from end to end of three pegs in a row, through every state once.
pub fn tour(disks: usize, watch: &Watch) -> Result<Solution> {
    let rules = Rules::preset(Preset::Linear, 3)?;
    let problem = Problem::towers(rules.clone(), disks)?;
    let solution = Solver::new(rules, Resources::default()).solve(&problem, watch)?;
    Ok(solution.expect("three pegs in a row are connected"))
}
