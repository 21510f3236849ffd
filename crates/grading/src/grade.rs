//! The result of grading, as every front end gives it.

use hanoigraph_answers::{BigUint, Optimality, exact};
use serde::Serialize;

use crate::{AnswerForm, FaultCode};

/// What an attempt comes to. The last state decides, even if the goal was passed earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is a shortest solution.
    Optimal,
    /// It ends on the goal, but is not known to be shortest.
    Solved,
    /// Every move is legal, and it ends elsewhere.
    Unfinished,
    /// A move breaks a rule.
    Illegal,
    /// There is no answer, or a move cannot be read and none before it is illegal.
    Unreadable,
}

impl Verdict {
    /// Every verdict, best first.
    pub const ALL: [Self; 5] =
        [Self::Optimal, Self::Solved, Self::Unfinished, Self::Illegal, Self::Unreadable];

    /// Whether the attempt is a solution, shortest or not.
    pub fn is_solved(self) -> bool {
        matches!(self, Self::Optimal | Self::Solved)
    }

    /// The verdict's name in lower case.
    pub fn name(self) -> &'static str {
        ["optimal", "solved", "unfinished", "illegal", "unreadable"][self as usize]
    }
}

/// What a legal move does to the distance from the goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    /// It falls.
    Closer,
    /// It stays the same.
    Sideways,
    /// It rises.
    Farther,
}

impl Effect {
    /// The effect's name in lower case.
    pub fn name(self) -> &'static str {
        ["closer", "sideways", "farther"][self as usize]
    }
}

/// A graded attempt. Moves are numbered from 1, and states are in the grader's notation.
///
/// A distance is `None` if it is infinite or was not found, and [`Grade::note`] says which.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Grade {
    /// What the attempt comes to.
    pub verdict: Verdict,
    /// How the answer was given.
    pub answer_form: AnswerForm,
    /// The moves read, legal or not.
    pub moves: usize,
    /// The moves before the first illegal one.
    pub legal_moves: usize,
    /// The length of a shortest solution.
    #[serde(serialize_with = "exact::optional")]
    pub optimal_length: Option<BigUint>,
    /// How sure that length is.
    pub optimality: Option<Optimality>,
    /// The distance to the goal after the last legal move.
    #[serde(serialize_with = "exact::optional")]
    pub final_distance: Option<BigUint>,
    /// The state after the last legal move, on which an illegal one was tried.
    pub final_state: String,
    /// The first illegal move.
    pub first_illegal: Option<usize>,
    /// What kind of illegal move that is.
    pub illegal_code: Option<FaultCode>,
    /// Why it is illegal, in words.
    pub illegal_reason: Option<String>,
    /// The first legal move that left every shortest path.
    pub first_detour: Option<usize>,
    /// The legal moves that went closer to the goal.
    pub closer: Option<usize>,
    /// The legal moves that left the distance as it was.
    pub sideways: Option<usize>,
    /// The legal moves that went farther from the goal.
    pub farther: Option<usize>,
    /// The first legal move after which the answer shows a wrong board. It does not affect the
    /// verdict.
    pub first_wrong_board: Option<usize>,
    /// Which draft was graded.
    pub draft: Option<usize>,
    /// The number of drafts in the text.
    pub drafts: usize,
    /// Whether pegs were taken to count from 0 though the notation does not say so.
    pub read_from_0: bool,
    /// Why the answer is unreadable, or a distance is missing.
    pub note: Option<String>,
    /// Each legal move, if [`Detail::EachMove`](crate::Detail::EachMove) was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub each_move: Option<Vec<GradedMove>>,
}

/// One legal move of an attempt.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GradedMove {
    /// Its number.
    #[serde(rename = "move")]
    pub number: usize,
    /// The disk; 1 is the smallest.
    pub disk: u32,
    /// The name of the peg that it leaves.
    pub from: String,
    /// The name of the peg that it enters.
    pub to: String,
    /// The state after it.
    pub state: String,
    /// The distance to the goal after it.
    #[serde(serialize_with = "exact::optional")]
    pub distance: Option<BigUint>,
    /// What it did to the distance.
    pub effect: Option<Effect>,
    /// If it did not go closer, every move that would have, as in `disk 1: 1 -> 3`.
    pub best: Vec<String>,
}
