//! The states that count as solved.

use std::ops::Deref;

use crate::{Peg, State};

/// The peg that each disk must end on, smallest disk first; `None` leaves a disk free.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Goal(Vec<Option<Peg>>);

impl Goal {
    /// Every disk on one peg.
    pub fn tower(disks: usize, peg: Peg) -> Self {
        Self(vec![Some(peg); disks])
    }

    /// The number of disks.
    #[inline]
    pub fn disks(&self) -> usize {
        self.0.len()
    }

    /// The only state that meets the goal, if no disk is free.
    pub fn state(&self) -> Option<State> {
        self.iter().copied().collect()
    }

    /// Whether the state meets the goal.
    pub fn is_met_by(&self, state: &[Peg]) -> bool {
        Self::disks_in_play(self, state) == 0
    }

    /// The number of disks up to the largest that is out of place.
    ///
    /// No shortest solution moves a larger one: leave its moves out, and what remains is a
    /// shorter solution.
    #[inline]
    pub fn disks_in_play(goal: &[Option<Peg>], state: &[Peg]) -> usize {
        let misplaced = |(goal, peg): (&Option<Peg>, &Peg)| goal.is_some_and(|goal| goal != *peg);
        goal.iter().zip(state).rposition(misplaced).map_or(0, |disk| disk + 1)
    }
}

impl Deref for Goal {
    type Target = [Option<Peg>];

    #[inline]
    fn deref(&self) -> &[Option<Peg>] {
        &self.0
    }
}

impl From<&State> for Goal {
    fn from(state: &State) -> Self {
        state.iter().copied().map(Some).collect()
    }
}

impl From<State> for Goal {
    fn from(state: State) -> Self {
        Self::from(&state)
    }
}

impl From<Vec<Option<Peg>>> for Goal {
    fn from(pegs: Vec<Option<Peg>>) -> Self {
        Self(pegs)
    }
}

impl FromIterator<Option<Peg>> for Goal {
    fn from_iter<I: IntoIterator<Item = Option<Peg>>>(pegs: I) -> Self {
        Self(pegs.into_iter().collect())
    }
}
