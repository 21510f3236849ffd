//! The drafts in a response, and which of them counts.

use crate::{AnswerForm, Attempt, Step};

/// How clearly a run of moves is put forward as the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    /// An example, an outline, a check of the answer, or thinking aloud.
    Aside,
    /// Code.
    Program,
    /// Moves with nothing to mark them.
    Plain,
    /// In answer tags, in a list in brackets, or under a table's header.
    Marked,
}

/// One run of moves.
#[derive(Debug)]
pub(super) struct Draft {
    pub(super) attempt: Attempt,
    pub(super) standing: Standing,
    /// Whether the prose before it says that it replaces what came earlier.
    pub(super) replaces: bool,
    /// Whether every move has numbers and signs alone.
    pub(super) is_bare: bool,
    /// Whether it has met a gap, after which no move is kept.
    pub(super) is_stopped: bool,
}

impl Draft {
    pub(super) fn new() -> Self {
        Self { is_bare: true, ..Self::whole(Attempt::default()) }
    }

    /// A marked draft of moves that are not bare numbers.
    pub(super) fn whole(attempt: Attempt) -> Self {
        Self {
            attempt,
            standing: Standing::Marked,
            replaces: false,
            is_bare: false,
            is_stopped: false,
        }
    }

    #[inline]
    pub(super) fn push(&mut self, step: Step, is_bare: bool) {
        if !self.is_stopped {
            self.attempt.steps.push(step);
            self.is_bare &= is_bare;
        }
    }

    /// Whether a move of bare numbers has fewer or more of them than those before it.
    #[inline]
    pub(super) fn is_misfit(&self, step: &Step) -> bool {
        let names_disk = |step: &Step| matches!(step, Step::Between { disk: Some(_), .. });
        self.is_bare
            && self.attempt.steps.last().is_some_and(|last| names_disk(last) != names_disk(step))
    }

    /// Ends the moves at a gap, unless an earlier one has.
    pub(super) fn stop(&mut self, form: AnswerForm) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            self.attempt.form = form;
        }
    }

    /// Ends the moves at one that cannot be read, unless an earlier gap has.
    pub(super) fn garble(&mut self, why: impl FnOnce() -> String) {
        if !std::mem::replace(&mut self.is_stopped, true) {
            self.attempt.unreadable = Some(why());
        }
    }
}

/// The last draft. One of lower standing displaces an earlier one only if the prose says so.
pub(super) fn choose(mut drafts: Vec<Draft>, last_complete: bool) -> Option<Draft> {
    if drafts.iter().any(|draft| draft.standing > Standing::Aside) {
        drafts.retain(|draft| draft.standing > Standing::Aside);
    }
    let last = |is_eligible: &dyn Fn(&Draft) -> bool| {
        let eligible = drafts.iter().enumerate().filter(|(_, draft)| is_eligible(draft));
        let later = eligible.reduce(|earlier, later| {
            if later.1.replaces || later.1.standing >= earlier.1.standing { later } else { earlier }
        });
        later.map(|(at, _)| at)
    };
    let is_complete = |draft: &Draft| draft.attempt.form == AnswerForm::Complete;
    let at = last_complete.then(|| last(&is_complete)).flatten().or_else(|| last(&|_| true))?;
    let count = drafts.len();
    let mut draft = drafts.swap_remove(at);
    (draft.attempt.draft, draft.attempt.drafts) = (at + 1, count);
    Some(draft)
}
