//! An attempt as it was given, before anything is known about whether it is legal.

use hanoigraph_planning::Object;
use hanoigraph_puzzle::{Move, Peg, State};
use serde::Serialize;

/// One move as it was given. Disks and pegs count from 0, and need not exist.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// From one peg to another.
    Between {
        /// The disk, if it is named.
        disk: Option<u32>,
        /// The peg that it leaves.
        from: Peg,
        /// The peg that it enters.
        to: Peg,
    },
    /// A disk to a peg, from wherever it is.
    To {
        /// The disk.
        disk: u32,
        /// The peg that it enters.
        to: Peg,
    },
    /// A step of a plan: a disk directly onto a peg or another disk.
    Put {
        /// The disk.
        disk: u32,
        /// What it is said to rest on before.
        off: Option<Object>,
        /// What it is to rest on.
        onto: Object,
    },
    /// A state that is the same as the one before.
    Stay,
    /// A state in which several disks have changed pegs.
    Jump,
}

impl Step {
    /// Stands for any peg that no puzzle has, such as peg 0 where they count from 1.
    pub const NO_PEG: Peg = Peg::MAX;

    /// Stands for any disk that no puzzle has.
    pub const NO_DISK: u32 = u32::MAX;

    /// The step from one state to another of as many disks.
    pub fn linking(before: &[Peg], after: &[Peg]) -> Self {
        let mut changes = (0..).zip(before.iter().zip(after)).filter(|(_, (from, to))| from != to);
        match (changes.next(), changes.next()) {
            (None, _) => Self::Stay,
            (Some((disk, (&from, &to))), None) => Self::Between { disk: Some(disk), from, to },
            (Some(_), Some(_)) => Self::Jump,
        }
    }
}

impl From<Move> for Step {
    fn from(Move { disk, from, to }: Move) -> Self {
        Self::Between { disk: Some(disk), from, to }
    }
}

/// How an answer was given. It says nothing about whether the answer is right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum AnswerForm {
    /// Every move is written out.
    #[default]
    Complete,
    /// The text ends before the answer does.
    CutOff,
    /// Moves are left out, as by an ellipsis.
    Elided,
    /// Code stands in place of moves. It is never run.
    Program,
    /// There is no answer.
    None,
}

/// The moves of an answer, up to its first gap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Attempt {
    /// The moves.
    pub steps: Vec<Step>,
    /// How the answer was given.
    pub form: AnswerForm,
    /// Why the move after these could not be read, if one could not.
    pub unreadable: Option<String>,
    /// The board that the answer shows after each move; `None` where it is no state of the puzzle.
    /// Empty if it shows none.
    pub boards: Vec<Option<State>>,
    /// Which of the drafts in the text this is, from 1; 0 if it did not come from one.
    pub draft: usize,
    /// The number of drafts in the text.
    pub drafts: usize,
    /// Whether its pegs were taken to count from 0 though the notation does not say so.
    pub read_from_0: bool,
}

impl Attempt {
    /// The attempt that passes through these states. A first state that is the start is no move.
    pub fn through<'a>(start: &'a State, states: impl IntoIterator<Item = &'a State>) -> Self {
        let mut states = states.into_iter().peekable();
        states.next_if_eq(&start);
        let mut last = start;
        let link = |state: &'a State| {
            let before = std::mem::replace(&mut last, state);
            if state.disks() == before.disks() { Step::linking(before, state) } else { Step::Jump }
        };
        states.map(link).collect()
    }
}

impl<S: Into<Step>> FromIterator<S> for Attempt {
    /// A complete attempt from moves that are already parsed.
    fn from_iter<I: IntoIterator<Item = S>>(steps: I) -> Self {
        Self { steps: steps.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}
