//! Why a move is illegal.

use hanoigraph_notation::Notation;
use hanoigraph_planning::Object;
use hanoigraph_puzzle::{Board, Illegal, Peg};
use serde::Serialize;

use crate::Step;

/// The fixed name of each kind of illegal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FaultCode {
    /// It names a peg that the puzzle does not have.
    NoSuchPeg,
    /// It names a disk that the puzzle does not have.
    NoSuchDisk,
    /// It leaves and enters the same peg.
    SamePeg,
    /// The peg that it leaves is empty.
    EmptyPeg,
    /// It names a disk that is not the top one of the peg that it leaves.
    WrongDisk,
    /// The rules allow no move between its pegs.
    ForbiddenByRules,
    /// It puts a disk on a smaller one.
    LargerOnSmaller,
    /// A plan's step takes a disk off something that it is not on, or puts it onto something that
    /// is covered.
    WrongSupport,
    /// More than one disk has moved between two states.
    SeveralDisks,
}

/// An illegal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The move, with the pegs that it implies if it names none.
    step: Step,
    cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    Illegal(Illegal),
    NoSuchDisk,
    NotOn(Object),
    Covered(Object),
    SeveralDisks,
}

impl Fault {
    pub(crate) fn new(step: Step, cause: Cause) -> Self {
        Self { step, cause }
    }

    /// The kind of fault.
    pub fn code(&self) -> FaultCode {
        match self.cause {
            Cause::Illegal(Illegal::NoSuchPeg) => FaultCode::NoSuchPeg,
            Cause::Illegal(Illegal::SamePeg) => FaultCode::SamePeg,
            Cause::Illegal(Illegal::EmptyPeg) => FaultCode::EmptyPeg,
            Cause::Illegal(Illegal::WrongDisk { .. }) => FaultCode::WrongDisk,
            Cause::Illegal(Illegal::NoSuchArc) => FaultCode::ForbiddenByRules,
            Cause::Illegal(Illegal::OntoSmaller { .. }) => FaultCode::LargerOnSmaller,
            Cause::NoSuchDisk => FaultCode::NoSuchDisk,
            Cause::NotOn(_) | Cause::Covered(_) => FaultCode::WrongSupport,
            Cause::SeveralDisks => FaultCode::SeveralDisks,
        }
    }

    /// The fault in words, given the board on which the move was tried.
    pub fn reason(&self, board: &Board, notation: Notation) -> String {
        let (state, pegs) = (board.state(), board.stacks().len());
        let peg = |peg: Peg| format!("peg {}", notation.peg(peg));
        let object = |object: Object| match object {
            Object::Disk(disk) => format!("disk {}", u64::from(disk) + 1),
            Object::Peg(at) if usize::from(at) < pegs => peg(at),
            Object::Peg(_) => "anything of that name".to_owned(),
        };
        let (named, from, to) = match self.step {
            Step::Between { disk, from, to } => (disk, from, to),
            Step::Stay => return "the state is the same as the one before".to_owned(),
            _ => (None, 0, 0),
        };
        let number = named.or(board.top(from)).unwrap_or(0);
        let disk = object(Object::Disk(number));
        match self.cause {
            Cause::SeveralDisks => "more than one disk has moved since the state before".to_owned(),
            Cause::NoSuchDisk => {
                format!("it names a disk that is not one of the {}", state.disks())
            }
            Cause::NotOn(other) => format!("{disk} does not rest on {}", object(other)),
            Cause::Covered(other) => {
                format!("{disk} cannot go onto {}, which is covered", object(other))
            }
            Cause::Illegal(Illegal::NoSuchPeg) => {
                format!(
                    "it names a peg other than {} to {}",
                    notation.peg(0),
                    notation.peg(pegs as Peg - 1)
                )
            }
            Cause::Illegal(Illegal::SamePeg) => format!("it leaves and enters {}", peg(from)),
            Cause::Illegal(Illegal::EmptyPeg) => format!("{} is empty", peg(from)),
            Cause::Illegal(Illegal::NoSuchArc) => {
                format!("the rules allow no move from {} to {}", peg(from), peg(to))
            }
            Cause::Illegal(Illegal::OntoSmaller { top }) => {
                format!("{disk} cannot go onto the smaller disk {} on {}", top + 1, peg(to))
            }
            Cause::Illegal(Illegal::WrongDisk { top }) => match state.get(number as usize) {
                Some(&at) if at != from => {
                    format!("{disk} is on {}, not on {}", peg(at), peg(from))
                }
                _ => format!("{disk} lies under disk {} on {}", top + 1, peg(from)),
            },
        }
    }
}
