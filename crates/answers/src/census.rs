//! The whole graph as seen from one state.

use std::ops::ControlFlow;

use hanoigraph_formulas::{graph, triangle};
use hanoigraph_puzzle::{Peg, Result, State};
use hanoigraph_search::Watch;
use num_bigint::BigUint;
use serde::Serialize;

use crate::{Solver, exact};

/// The number of states at each distance from a state.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Census {
    /// The number of states at distance 0, 1, 2, ….
    pub layers: Vec<u64>,
    /// How many states cannot be reached.
    #[serde(serialize_with = "exact::integer")]
    pub unreachable: BigUint,
}

/// The distance to the farthest state. `S` is a [`State`] or its text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Eccentricity<S = State> {
    /// The distance; `None` if some state cannot be reached.
    #[serde(serialize_with = "exact::optional")]
    pub eccentricity: Option<BigUint>,
    /// How many states lie that far; 0 if the distance is infinite.
    #[serde(serialize_with = "exact::integer")]
    pub count: BigUint,
    /// One of them.
    pub witness: Option<S>,
}

impl Eccentricity {
    /// The same with the witness written by `write`.
    pub fn written<S>(self, write: impl Fn(&State) -> S) -> Eccentricity<S> {
        let witness = self.witness.as_ref().map(write);
        Eccentricity { eccentricity: self.eccentricity, count: self.count, witness }
    }
}

impl Solver {
    /// The disks that can ever move: on two pegs, the smallest always blocks the others.
    fn mobile<'a>(&self, start: &'a State) -> Result<&'a [Peg]> {
        self.rules().check(start)?;
        Ok(if self.rules().pegs() == 2 { &start[..start.len().min(1)] } else { start })
    }

    pub(crate) fn is_classical(&self) -> bool {
        self.rules().pegs() == 3 && self.rules().is_complete()
    }

    /// The number of states at each distance from `start`.
    pub fn census(&self, start: &State, watch: &Watch) -> Result<Census> {
        let layers = self.engines.census(self.mobile(start)?, watch)?;
        let (states, reached) =
            (graph::states(self.rules(), start.disks()), layers.iter().sum::<BigUint>());
        let is_connected = self.rules().connects_all_states(start.disks());
        assert!(
            reached == states || reached < states && !is_connected,
            "the census has {reached} of {states} states"
        );
        Ok(Census { layers, unreachable: states - reached })
    }

    /// Calls `visit` with each state that `start` can reach and its distance, nearest first.
    pub fn for_each_distance(
        &self,
        start: &State,
        watch: &Watch,
        mut visit: impl FnMut(&[Peg], u64) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut whole = start.to_vec();
        self.engines.for_each_distance(self.mobile(start)?, watch, &mut |mobile, distance| {
            whole[..mobile.len()].copy_from_slice(mobile);
            visit(&whole, distance)
        })
    }

    /// The distance from `start` to the farthest state.
    pub fn eccentricity(&self, start: &State, watch: &Watch) -> Result<Eccentricity> {
        let found = if self.mobile(start)?.len() < start.disks() {
            None
        } else if self.is_classical() && start.disks() > 0 {
            Some(triangle::eccentricity(start))
        } else {
            let farthest = self.engines.farthest(start, false, watch)?;
            farthest.map(|mut far| {
                (far.distance.into(), far.count.into(), far.states.swap_remove(0).into())
            })
        };
        Ok(match found {
            Some((distance, count, witness)) => {
                Eccentricity { eccentricity: Some(distance), count, witness: Some(witness) }
            }
            None => Eccentricity { eccentricity: None, count: BigUint::ZERO, witness: None },
        })
    }

    /// The distance to the farthest states, and all of them; `None` if some cannot be reached.
    pub fn farthest_states(
        &self,
        start: &State,
        watch: &Watch,
    ) -> Result<Option<(u64, Vec<State>)>> {
        if self.mobile(start)?.len() < start.disks() {
            return Ok(None);
        }
        Ok(self
            .engines
            .farthest(start, true, watch)?
            .map(|far| (far.distance, far.states.into_iter().map(State::from).collect())))
    }
}
