//! Finding the attempt in a text.
//!
//! Nothing here plays a move, so no reading is ever chosen because it makes the attempt legal.

mod cues;
mod drafts;
mod lines;
mod lists;
mod margin;
mod phrases;
mod plans;
mod runs;
mod scan;
mod states;
mod tables;
mod tokens;

use hanoigraph_notation::{Notation, PegNames};
use hanoigraph_planning::Names;
use hanoigraph_puzzle::{Peg, Rules, State};

use crate::{AnswerForm, Attempt, Step};
use drafts::Draft;

/// What a text lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    /// States if it lists nothing else and begins with the start, or if it has no moves.
    #[default]
    Either,
    /// Moves.
    Moves,
    /// The state after each move.
    States,
}

/// How to read attempts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reader<'a> {
    /// The convention of states and of peg numbers. Letters always count from A.
    pub notation: Notation,
    /// Whether an answer of bare numbers that uses peg 0, and never the number of pegs, is read
    /// from 0. This suits a single answer whose notation was not named, and never a batch.
    pub may_count_from_0: bool,
    /// Whether to take the last complete draft, if there is one, rather than the last.
    pub last_complete: bool,
    /// Whether the text lists moves or states.
    pub listing: Listing,
    /// The names in plans. The default is those of the classical PDDL and ASP problems.
    pub names: Option<&'a Names>,
}

/// What is known of the puzzle while reading.
#[derive(Clone, Copy)]
struct Setting<'a> {
    notation: Notation,
    names: Option<&'a Names>,
    pegs: usize,
    start: &'a State,
}

impl Setting<'_> {
    /// The peg that a number stands for, which need not exist.
    #[inline]
    fn peg(&self, number: u32) -> Peg {
        let first = Peg::from(self.notation.names != PegNames::From0);
        (number.min(u32::from(Peg::MAX - 2)) as Peg).wrapping_sub(first)
    }
}

impl Reader<'_> {
    /// Reads the attempt in a text, which may be a model's whole response. This cannot fail: a
    /// text without an attempt gives [`AnswerForm::None`]. Time is linear in the text's length.
    pub fn read(&self, text: &str, rules: &Rules, start: &State) -> Attempt {
        let setting =
            Setting { notation: self.notation, names: self.names, pegs: rules.pegs(), start };
        let uncoloured =
            text.contains('\x1b').then(|| anstream::adapter::strip_str(text).to_string());
        let text = uncoloured.as_deref().unwrap_or(text).trim_start_matches('\u{feff}');
        let certain = match self.listing {
            Listing::Either => states::read(text, &setting, states::Demand::NothingElse),
            Listing::States => Some(
                states::read(text, &setting, states::Demand::Any).unwrap_or_else(|| nothing(text)),
            ),
            Listing::Moves => None,
        };
        if let Some(attempt) = certain {
            return attempt;
        }
        let drafts =
            plans::read_asp(text, &setting).unwrap_or_else(|| scan::drafts(text, &setting));
        if self.listing == Listing::Either
            && !drafts.iter().any(|draft| has_moves(draft, rules))
            && let Some(attempt) = states::read(text, &setting, states::Demand::Any)
        {
            return attempt;
        }
        drafts::choose(drafts, self.last_complete)
            .map_or_else(|| nothing(text), |draft| self.settle(draft, rules))
    }

    fn settle(&self, Draft { attempt, is_bare, .. }: Draft, rules: &Rules) -> Attempt {
        if is_bare { self.settle_numbers(attempt, rules) } else { attempt }
    }

    /// Applies [`Reader::may_count_from_0`] to moves that were given as bare numbers.
    pub fn settle_numbers(&self, mut attempt: Attempt, rules: &Rules) -> Attempt {
        let uses = |peg: Peg| {
            let is_on = |step: &Step| matches!(*step, Step::Between { from, to, .. } if from == peg || to == peg);
            attempt.steps.iter().any(is_on)
        };
        attempt.read_from_0 =
            self.may_count_from_0 && uses(Step::NO_PEG) && !uses(rules.last_peg());
        if attempt.read_from_0 {
            for step in &mut attempt.steps {
                if let Step::Between { from, to, .. } = step {
                    (*from, *to) = (from.wrapping_add(1), to.wrapping_add(1));
                }
            }
        }
        attempt
    }
}

/// Whether a draft has moves. `311 321` has the shape of one, but its numbers are states.
fn has_moves(draft: &Draft, rules: &Rules) -> bool {
    let is_state = |peg: Peg| rules.pegs() < 10 && (10..Step::NO_PEG).contains(&peg);
    match draft.attempt.steps.first() {
        Some(&Step::Between { from, to, .. }) if draft.is_bare => !is_state(from) && !is_state(to),
        first => first.is_some(),
    }
}

/// A blank text is readable: it is the solution of a problem whose start is its goal.
fn nothing(text: &str) -> Attempt {
    let unreadable = (!text.trim().is_empty()).then(|| "no moves or states were found".to_owned());
    Attempt { form: AnswerForm::None, unreadable, ..Attempt::default() }
}
