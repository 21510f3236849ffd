//! A start and a goal under some rules.

use crate::{Error, Goal, Peg, Result, Rules, State, checked_disks};

/// Rules, a start and a goal that are known to fit together.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    rules: Rules,
    start: State,
    goal: Goal,
}

impl Problem {
    /// Checks that start and goal have the same disks and use only pegs that exist.
    pub fn new(rules: Rules, start: State, goal: impl Into<Goal>) -> Result<Self> {
        let goal = goal.into();
        rules.check_pair(&start, &goal)?;
        Ok(Self { rules, start, goal })
    }

    /// From the tower on the first peg to the tower on the last.
    pub fn towers(rules: Rules, disks: usize) -> Result<Self> {
        let goal = Goal::tower(checked_disks(disks as u64)?, rules.last_peg());
        Ok(Self { rules, start: State::tower(disks, 0), goal })
    }

    /// The rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The start.
    pub fn start(&self) -> &State {
        &self.start
    }

    /// The goal.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// The number of disks.
    pub fn disks(&self) -> usize {
        self.start.disks()
    }

    /// The problem without the large disks that no shortest solution moves.
    pub fn in_play(&self) -> Self {
        let disks = Goal::disks_in_play(&self.goal, &self.start);
        let (start, goal) = (self.start[..disks].to_vec(), self.goal[..disks].to_vec());
        Self { rules: self.rules.clone(), start: start.into(), goal: goal.into() }
    }

    /// The two pegs, if the problem takes one tower to another.
    pub fn tower_pegs(&self) -> Option<(Peg, Peg)> {
        let (from, to) = (self.start.tower_peg()?, self.goal[0]?);
        (from != to && self.goal.iter().all(|&peg| peg == Some(to))).then_some((from, to))
    }
}

impl Rules {
    /// Checks that a state uses only pegs that exist, and is within the limit on disks.
    #[inline]
    pub fn check(&self, state: &[Peg]) -> Result<()> {
        checked_disks(state.len() as u64)?;
        self.check_pegs(state.iter())
    }

    /// Checks a start and a goal as [`Problem::new`] does.
    #[inline]
    pub fn check_pair(&self, start: &[Peg], goal: &[Option<Peg>]) -> Result<()> {
        if start.len() != goal.len() {
            return Err(Error::input(format!(
                "the start has {} disks and the goal has {}; give both one peg for each disk",
                start.len(),
                goal.len()
            )));
        }
        self.check(start)?;
        self.check_pegs(goal.iter().flatten())
    }

    #[inline]
    fn check_pegs<'a>(&self, pegs: impl Iterator<Item = &'a Peg>) -> Result<()> {
        if pegs.max().is_some_and(|&peg| peg > self.last_peg()) {
            return Err(Error::input(format!(
                "a disk is on a peg beyond the {} that the puzzle has; raise --pegs",
                self.pegs()
            )));
        }
        Ok(())
    }
}
