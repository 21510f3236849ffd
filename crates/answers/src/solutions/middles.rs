//! The states just before the largest disk moves, from tower to tower under complete rules.

use hanoigraph_puzzle::{Error, Problem, Result, State};
use hanoigraph_search::Watch;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;
use serde::Serialize;

use crate::{Solutions, Solver, exact};

/// The middle of some shortest solution. `S` is a [`State`] or its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Middle<S = State> {
    /// The state just before the largest disk moves.
    pub state: S,
    /// Whether each disk that rests on another rests on the next larger one.
    pub regular: bool,
    /// How many shortest solutions pass through it.
    #[serde(serialize_with = "exact::integer")]
    pub solutions: BigUint,
}

/// All the middles of shortest solutions. `S` is a [`State`] or its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Middles<S = State> {
    /// The states from which the largest disk could make its move: (pegs − 2)^(disks − 1).
    #[serde(serialize_with = "exact::integer")]
    pub candidates: BigUint,
    /// Those that are on a shortest solution, in the order of their digits.
    pub middles: Vec<Middle<S>>,
}

impl Middles {
    /// The same with each state written by `write`.
    pub fn written<S>(self, write: impl Fn(&State) -> S) -> Middles<S> {
        let written = |Middle { state, regular, solutions }: Middle| Middle {
            state: write(&state),
            regular,
            solutions,
        };
        Middles {
            candidates: self.candidates,
            middles: self.middles.into_iter().map(written).collect(),
        }
    }
}

pub(crate) fn check_has_middles(problem: &Problem) -> Result<()> {
    if problem.tower_pegs().is_none() || !problem.rules().is_complete() {
        return Err(Error::input(
            "only a problem that takes a tower of disks to another peg under complete rules has \
             middles; use one, such as -p 4 -n 4",
        ));
    }
    Ok(())
}

impl Solver {
    /// The middles of the shortest solutions from tower to tower under complete rules.
    pub fn middles(&self, problem: &Problem, watch: &Watch) -> Result<Middles> {
        check_has_middles(problem)?;
        let mut middles = match self.solutions(problem, watch)? {
            Some(solutions) => {
                solutions.middles(watch)?.into_iter().map(|(_, middle)| middle).collect()
            }
            None => Vec::new(),
        };
        middles.sort_unstable_by(|a, b| a.state.cmp(&b.state));
        let candidates = BigUint::from(self.rules().pegs() - 2).pow(problem.disks() as u32 - 1);
        Ok(Middles { candidates, middles })
    }

    /// The shortest solutions whose middle is regular; `None` if the goal cannot be reached.
    pub fn regular_solutions(&self, problem: &Problem, watch: &Watch) -> Result<Option<Solutions>> {
        check_has_middles(problem)?;
        let Some(all) = self.solutions(problem, watch)? else { return Ok(None) };
        let irregular = all.middles(watch)?.into_iter().filter(|(_, middle)| !middle.regular);
        let closed: FxHashSet<usize> = irregular.map(|(node, _)| node).collect();
        let (length, routes, memory) =
            (all.length().clone(), all.0.routes.clone(), all.0._memory.clone());
        let regular =
            Solutions::new(problem.clone(), length, routes, memory, |node| !closed.contains(&node));
        Ok((*regular.count() != BigUint::ZERO).then_some(regular))
    }
}

impl Solutions {
    /// Each middle, with its node.
    fn middles(&self, watch: &Watch) -> Result<Vec<(usize, Middle)>> {
        let mut middles = Vec::new();
        let start = (self.0.problem.start().clone(), BigUint::from(1u8));
        self.flow(start, |node, (state, ways_here), waiting| {
            if self.arcs(node).any(|(step, _)| self.moves_largest(step)) {
                let (regular, solutions) = (state.is_regular(), ways_here * &self.0.ways[node]);
                middles.push((node, Middle { state, regular, solutions }));
                return Ok(());
            }
            for (step, next) in self.arcs(node) {
                let after = || {
                    let mut after = state.clone();
                    step.apply_to(&mut after);
                    (after, BigUint::ZERO)
                };
                waiting.entry(next).or_insert_with(after).1 += &ways_here;
            }
            watch.check()
        })?;
        Ok(middles)
    }
}
