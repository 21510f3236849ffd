//! Writing moves as the steps of a plan.

use std::fmt::Write;

use hanoigraph_puzzle::{Board, Move, Peg};

use crate::{Names, Object, Role};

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

/// Writes moves one by one, keeping track of what each disk rests on.
#[derive(Clone, Debug)]
pub struct PlanWriter<'a> {
    names: &'a Names,
    dialect: Dialect,
    board: Board,
    time: u64,
}

impl<'a> PlanWriter<'a> {
    /// A writer for the moves that follow a board, which was reached after `time` moves.
    pub fn new(names: &'a Names, dialect: Dialect, board: Board, time: u64) -> Self {
        Self { names, dialect, board, time }
    }

    /// Appends the line for the next move, which must be legal.
    pub fn push(&mut self, step: Move, out: &mut String) {
        let onto = self.top(step.to);
        let played = self.board.play(step);
        debug_assert_eq!(played, Ok(()));
        let off = self.top(step.from);
        let disk = self.names.name(Object::Disk(step.disk));
        let before = self.time;
        self.time = before.saturating_add(1);
        // Writing to a string cannot fail.
        match self.dialect {
            Dialect::Asp => _ = writeln!(out, "put({before},{onto},{disk})."),
            Dialect::Potassco => _ = writeln!(out, "put({onto},{disk},{}).", self.time),
            Dialect::Pddl => {
                let [first, second, third] = self.names.roles.map(|role| match role {
                    Role::Disk => disk,
                    Role::Off => off,
                    Role::Onto => onto,
                });
                out.extend(["(", self.names.action(), " ", first, " ", second, " ", third, ")\n"]);
            }
        }
    }

    fn top(&self, peg: Peg) -> &'a str {
        self.names.name(self.board.top(peg).map_or(Object::Peg(peg), Object::Disk))
    }
}
