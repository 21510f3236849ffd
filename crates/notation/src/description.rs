//! A problem as a user describes it, with whatever they left out filled in.

use hanoigraph_puzzle::{Error, Goal, Peg, Problem, Result, Rules, State, checked_disks};

use crate::{Form, Notation};

/// The parts of a problem that a user gave. Every front end reads problems through this.
///
/// The start defaults to the tower on the first peg and the goal to the tower on the last.
/// With `disks`, the name of a single peg means the tower on that peg.
#[derive(Clone, Copy, Debug, Default)]
pub struct Description<'a> {
    /// The convention of `from` and `to`.
    pub notation: Notation,
    /// The number of disks.
    pub disks: Option<u64>,
    /// The start.
    pub from: Option<&'a str>,
    /// The goal.
    pub to: Option<&'a str>,
}

impl Description<'_> {
    /// The problem described, under these rules.
    pub fn problem(&self, rules: &Rules) -> Result<Problem> {
        let (pegs, disks) = (rules.pegs(), self.disks.map(checked_disks).transpose()?);
        let read_start = |text: &str| match self.tower(text, pegs, disks)? {
            Some((disks, peg)) => Ok(State::tower(disks, peg)),
            None => self.notation.read_state(text, pegs, disks),
        };
        let start = self.from.map(read_start).transpose()?;
        // Stacks leave a disk free by not listing it, so they need to know the start's disks.
        let implied = start.as_ref().map(State::disks).filter(|_| self.notation.form.is_stacks());
        let read_goal = |text: &str| match self.tower(text, pegs, disks)? {
            Some((disks, peg)) => Ok(Goal::tower(disks, peg)),
            None => self.notation.read_goal(text, pegs, disks.or(implied)),
        };
        let goal = self.to.map(read_goal).transpose()?;

        let disks = disks.or(start.as_ref().map(State::disks)).or(goal.as_ref().map(Goal::disks));
        let disks = disks.ok_or_else(|| {
            Error::input(
                "which puzzle? Give --disks (such as -n 4), or states with --from and --to",
            )
        })?;
        let start = start.unwrap_or_else(|| State::tower(disks, 0));
        let goal = goal.unwrap_or_else(|| Goal::tower(disks, rules.last_peg()));
        Problem::new(rules.clone(), start, goal)
    }

    /// The size and peg of the tower that the text stands for, if it is the name of one peg.
    fn tower(&self, text: &str, pegs: usize, disks: Option<usize>) -> Result<Option<(usize, Peg)>> {
        let Some(disks) = disks.filter(|_| self.notation.form != Form::Integer) else {
            return Ok(None);
        };
        let name = text.trim();
        let is_name = (1..=self.notation.peg(pegs as Peg - 1).len()).contains(&name.len())
            && name.bytes().all(|byte| byte.is_ascii_alphanumeric());
        is_name.then(|| Ok((disks, self.notation.read_peg(name, pegs)?))).transpose()
    }
}
