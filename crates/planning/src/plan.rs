//! Writing moves as the steps of a plan.

use std::borrow::Cow;
use std::fmt::Write;

use hanoigraph_puzzle::{Board, Move, Peg};
use num_bigint::BigUint;

use crate::{Language, Names, Object, Role, Task};

/// How a plan's steps are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// `(move d1 d2 peg3)`.
    Pddl,
    /// The competitions' `put(0,3,7).`: time from 0, onto, disk.
    Asp,
    /// Potassco's `put(3,7,1).`: onto, disk, time from 1.
    Potassco,
}

impl Dialect {
    /// The names of a problem file in this dialect's language, or else that language's usual ones.
    pub fn names(self, task: Option<&Task>, pegs: usize, disks: usize) -> Cow<'_, Names> {
        match task.filter(|task| (task.language == Language::Pddl) == (self == Self::Pddl)) {
            Some(task) => Cow::Borrowed(&task.names),
            None if self == Self::Pddl => Cow::Owned(Names::classical(pegs, disks)),
            None => Cow::Owned(Names::numbered(pegs, disks)),
        }
    }
}

/// Writes moves one by one, keeping track of what each disk rests on.
#[derive(Clone, Debug)]
pub struct PlanWriter<'a> {
    names: &'a Names,
    dialect: Dialect,
    board: Board,
    time: BigUint,
}

impl<'a> PlanWriter<'a> {
    /// A writer for the moves that follow a board, which was reached after `time` moves.
    pub fn new(names: &'a Names, dialect: Dialect, board: Board, time: BigUint) -> Self {
        Self { names, dialect, board, time }
    }

    /// Appends the line for the next move, which must be legal.
    pub fn push(&mut self, step: Move, out: &mut String) {
        let onto = self.top(step.to);
        let played = self.board.play(step);
        debug_assert_eq!(played, Ok(()));
        let off = self.top(step.from);
        let disk = self.names.name(Object::Disk(step.disk));
        // Writing to a string cannot fail.
        match self.dialect {
            Dialect::Asp => _ = writeln!(out, "put({},{onto},{disk}).", self.time),
            Dialect::Potassco => _ = writeln!(out, "put({onto},{disk},{}).", &self.time + 1u8),
            Dialect::Pddl => {
                let [first, second, third] = self.names.roles().map(|role| match role {
                    Role::Disk => disk,
                    Role::Off => off,
                    Role::Onto => onto,
                });
                out.extend(["(", self.names.action(), " ", first, " ", second, " ", third, ")\n"]);
            }
        }
        self.time += 1u8;
    }

    fn top(&self, peg: Peg) -> &'a str {
        self.names.name(self.board.top(peg).map_or(Object::Peg(peg), Object::Disk))
    }
}
