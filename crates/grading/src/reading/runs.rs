//! Gathering lines into drafts: where one run of moves ends and the next begins.

use hanoigraph_notation::quoted;
use hanoigraph_puzzle::State;

use super::cues::{self, Cues};
use super::drafts::{Draft, Standing};
use super::margin::Margin;
use crate::{AnswerForm, Step};

/// What the text has had since its last move.
#[derive(Default)]
struct Interlude<'a> {
    has_blank: bool,
    has_prose: bool,
    /// A fence, a heading or a line that ends in a colon: where a new draft may begin.
    has_break: bool,
    cues: Cues,
    first_remark: Option<&'a str>,
    /// Moves mentioned in passing, which count if the draft goes on.
    mentions: Vec<Step>,
    /// A line that stops the draft if it turns out to be part of it.
    doubt: Option<Doubt<'a>>,
    /// Whether such a line was the last.
    is_doubt_last: bool,
}

/// An outline's line, or one that cannot be read.
struct Doubt<'a> {
    line: &'a str,
    margin: Margin,
    is_outline: bool,
    /// Whether it came straight after a move.
    is_adjacent: bool,
}

/// A draft that may yet go on.
struct Open {
    draft: Draft,
    last_number: Option<u32>,
    /// The moves that are written `3: …`, as their positions and numbers.
    labels: Vec<(usize, u32)>,
    colons_are_spaced: bool,
    /// The shape of the last move's margin.
    shape: Option<(usize, u8)>,
    /// Whether that move was the first in its margin, and so may be the heading of others.
    may_head: bool,
    /// The moves on its lines, less its lines in outline.
    substance: isize,
}

/// The drafts so far, and where in the text's structure the next line falls.
#[derive(Default)]
pub(super) struct Runs<'a> {
    pub(super) in_answer: bool,
    pub(super) in_thought: bool,
    pub(super) in_fence: bool,
    disks: usize,
    done: Vec<Draft>,
    /// The number of drafts before the last end of thinking aloud.
    thought: usize,
    open: Option<Open>,
    since: Interlude<'a>,
    /// Whether the last line was a move, so that `since` is empty.
    is_flowing: bool,
}

impl<'a> Runs<'a> {
    pub(super) fn new(disks: usize) -> Self {
        Self { disks, ..Self::default() }
    }

    fn since(&mut self) -> &mut Interlude<'a> {
        self.is_flowing = false;
        &mut self.since
    }

    pub(super) fn blank(&mut self) {
        let since = self.since();
        (since.has_blank, since.is_doubt_last) = (true, false);
    }

    pub(super) fn fence(&mut self) {
        self.in_fence ^= true;
        let since = self.since();
        (since.has_prose, since.has_break) = (true, true);
    }

    pub(super) fn prose(&mut self, line: &'a str, is_heading: bool) {
        let new = Cues::of(line);
        let is_break = is_heading || line.trim_end_matches(['*', ' ']).ends_with(':');
        let since = self.since();
        let old = since.cues;
        let is_discussion = new.discusses && !(new.replaces && new.lists);
        let turns = new.replaces || new.lists && is_break;
        since.cues = Cues {
            replaces: new.replaces || old.replaces,
            discusses: is_discussion && (is_break || !new.replaces) || old.discusses && !turns,
            illustrates: new.illustrates && !new.replaces && (is_break || line.ends_with(' ')),
            lists: new.lists && is_break || old.lists,
            continues: new.continues || old.continues && !is_break,
            elides: false,
        };
        (since.has_prose, since.is_doubt_last) = (true, false);
        since.has_break |= is_break;
        self.remark(line.trim_start());
    }

    /// Notes words that follow the moves.
    pub(super) fn remark(&mut self, line: &'a str) {
        self.since().first_remark.get_or_insert(line);
    }

    /// Takes the next move.
    #[inline(always)]
    pub(super) fn step(&mut self, step: Step, is_bare: bool, margin: &Margin) {
        if self.open.as_ref().is_some_and(|open| open.may_head) {
            self.drop_heading(step, margin);
        }
        if !self.is_flowing || margin.number == Some(1) {
            self.resume(margin);
        }
        let Some(open) = &mut self.open else { return };
        open.may_head = open.shape.replace(margin.shape) != Some(margin.shape);
        if let (Some(is_spaced), Some(number), false) =
            (margin.colon_is_spaced, margin.number, open.draft.is_stopped)
        {
            open.labels.push((open.draft.attempt.steps.len(), number));
            open.colons_are_spaced = is_spaced;
        }
        open.last_number = margin.number.or(open.last_number);
        open.substance += 1;
        open.draft.push(step, is_bare);
    }

    /// Drops the last move if it only headed this one: "Step 2: move disk 3 to C", and then in
    /// another margin "move disk 3 from A to C".
    fn drop_heading(&mut self, step: Step, margin: &Margin) {
        let Some(open) = &mut self.open else { return };
        let (Some(above), Some(&last)) = (open.shape, open.draft.attempt.steps.last()) else {
            return;
        };
        let is_below = margin.shape.0 > above.0
            || margin.shape.0 == above.0 && above.1 != 0 && margin.shape.1 != above.1;
        let is_direct = self.since.first_remark.is_none() && self.since.doubt.is_none();
        if is_below && is_direct && !open.draft.is_stopped && restates(last, step) {
            open.draft.attempt.steps.pop();
            open.labels.pop_if(|label| label.0 == open.draft.attempt.steps.len());
            open.last_number = None;
            self.since.cues.continues = true;
        }
    }

    /// Takes the next line of a transcript, which goes on with the open draft whatever came between.
    pub(super) fn take_turn(&mut self) {
        let since = self.since();
        *since = Interlude { doubt: since.doubt.take(), ..Interlude::default() };
    }

    /// Whether a draft is open.
    pub(super) fn has_draft(&self) -> bool {
        self.open.is_some()
    }

    /// Takes the end of thinking aloud. If its beginning was not marked, it is the text's.
    pub(super) fn end_thought(&mut self) {
        self.close();
        if !std::mem::take(&mut self.in_thought) {
            self.done
                .iter_mut()
                .skip(self.thought)
                .for_each(|draft| draft.standing = Standing::Aside);
        }
        (self.thought, self.since) = (self.done.len(), Interlude::default());
    }

    /// Begins another draft where the rows of a table are numbered from 1 again.
    pub(super) fn renumber(&mut self) {
        if let Some(open) = self.open.as_ref().filter(|open| open.substance > 1 && !self.in_answer)
        {
            self.begin(open.draft.standing);
        }
    }

    /// Takes the board shown after the last move.
    pub(super) fn board(&mut self, board: Option<State>) {
        if let Some(Open { draft, .. }) = &mut self.open
            && draft.attempt.boards.len() + 1 == draft.attempt.steps.len()
        {
            draft.attempt.boards.push(board);
        }
    }

    /// Goes on with the open draft, or begins another.
    fn resume(&mut self, margin: &Margin) {
        let goes_on = self.open.as_ref().is_some_and(|open| self.goes_on(open, margin));
        if !goes_on {
            let doubt = self.since.doubt.take_if(|doubt| !doubt.is_adjacent);
            let is_near = self.in_answer || self.since.is_doubt_last;
            self.begin(Standing::Plain);
            self.since.doubt = doubt.filter(|_| is_near);
        }
        let since = std::mem::take(&mut self.since);
        self.is_flowing = true;
        let Some(open) = &mut self.open else { return };
        since.mentions.into_iter().for_each(|step| open.draft.push(step, false));
        // An outline's line in another margin than the moves after it is their heading.
        if let Some(doubt) =
            since.doubt.filter(|doubt| !doubt.is_outline || doubt.margin.shape == margin.shape)
        {
            open.substance -= 2;
            doubt.stop(&mut open.draft);
        }
    }

    fn goes_on(&self, open: &Open, margin: &Margin) -> bool {
        let (since, cues) = (&self.since, self.since.cues);
        let numbers =
            open.last_number.zip(margin.number).filter(|_| margin.colon_is_spaced.is_none());
        if self.in_answer || numbers.is_some_and(|(last, next)| last.checked_add(1) == Some(next)) {
            return true;
        }
        let restarts = numbers.is_some_and(|(last, next)| last > 1 && next == 1);
        let is_outline = open.draft.is_stopped && open.draft.attempt.steps.is_empty();
        // A heading numbered 2 or more, above these moves or this one itself, opens a later part.
        let is_part = |margin: &Margin| margin.number > Some(1) && Some(margin.shape) != open.shape;
        let continues = cues.continues
            || is_part(margin) && margin.shape.1 != b'1'
            || since.doubt.as_ref().is_some_and(|doubt| doubt.is_outline && is_part(&doubt.margin));
        let is_new = (since.has_break || restarts) && (!continues || cues.lists || cues.discusses);
        !(cues.replaces
            || cues.illustrates
            || is_new
            || is_outline && (since.has_blank || since.has_prose))
    }

    /// Ends the open draft and opens an empty one.
    pub(super) fn begin(&mut self, standing: Standing) {
        self.close();
        let draft = self.placed(Draft::new(), standing);
        self.open = Some(Open {
            draft,
            last_number: None,
            labels: Vec::new(),
            colons_are_spaced: false,
            shape: None,
            may_head: false,
            substance: 0,
        });
    }

    /// Ends the open draft and adds a whole one.
    pub(super) fn add(&mut self, draft: Draft, standing: Standing) {
        self.close();
        let draft = self.placed(draft, standing);
        self.done.push(draft);
    }

    /// Gives a draft the standing that its surroundings leave it.
    fn placed(&mut self, draft: Draft, standing: Standing) -> Draft {
        let cues = std::mem::take(self.since()).cues;
        let is_aside =
            self.in_thought || cues.illustrates || cues.discusses && standing < Standing::Marked;
        let standing = match () {
            () if self.in_answer && !self.in_thought => Standing::Marked,
            () if is_aside => Standing::Aside,
            () => standing,
        };
        Draft { standing, replaces: cues.replaces && standing > Standing::Aside, ..draft }
    }

    /// Takes moves that a sentence mentions. Straight after a move, they are the next ones.
    pub(super) fn mention(&mut self, steps: &[Step], line: &'a str, margin: &Margin) {
        let cues = Cues::of(line);
        if cues.illustrates || cues.discusses || cues.replaces {
            self.prose(line, margin.is_heading());
        } else if self.is_flowing || self.in_answer {
            steps.iter().for_each(|&step| self.step(step, false, margin));
        } else {
            self.since().mentions.extend(steps);
        }
    }

    /// Takes a line in outline, or one that looks like a move and cannot be read.
    pub(super) fn doubt(&mut self, line: &'a str, margin: Margin, is_outline: bool) {
        let is_adjacent = self.is_flowing || self.in_answer && self.open.is_some();
        let since = self.since();
        since.is_doubt_last = true;
        since.doubt.get_or_insert(Doubt { line, margin, is_outline, is_adjacent });
    }

    /// Whether no prose has come since the last move.
    pub(super) fn follows_move(&self) -> bool {
        self.open.is_some() && !self.since.has_prose
    }

    /// Whether a move of bare numbers is unlike those straight before it.
    pub(super) fn is_misfit(&self, step: &Step) -> bool {
        self.is_flowing && self.open.as_ref().is_some_and(|open| open.draft.is_misfit(step))
    }

    /// Takes a sign that moves are left out, or that the text ends too soon.
    pub(super) fn gap(&mut self, form: AnswerForm) {
        if self.in_answer && self.open.is_none() {
            self.begin(Standing::Marked);
        }
        let is_inside = self.in_answer || self.follows_move();
        if let Some(open) = self.open.as_mut().filter(|_| is_inside) {
            open.draft.stop(form);
        }
    }

    /// Takes a line of code.
    pub(super) fn code(&mut self) {
        if self.is_flowing {
            return self.gap(AnswerForm::Program);
        }
        self.close();
        // `moves = []` was the program's first line, and no answer.
        let is_part = |draft: &mut Draft| {
            draft.attempt.steps.is_empty() && draft.attempt.form != AnswerForm::Elided
        };
        self.since.cues.replaces |= self.done.pop_if(is_part).is_some_and(|draft| draft.replaces);
        let mut draft = Draft::new();
        draft.stop(AnswerForm::Program);
        self.add(draft, Standing::Program);
    }

    /// Ends the open draft.
    pub(super) fn close(&mut self) {
        let mentions = std::mem::take(&mut self.since().mentions);
        let doubt = self.since.doubt.take();
        let Some(mut open) = self.open.take() else {
            let mut draft = Draft::whole(mentions.into_iter().collect());
            draft.standing = if self.in_answer { Standing::Marked } else { Standing::Aside };
            doubt.inspect(|doubt| doubt.stop(&mut draft));
            if draft.is_stopped || !draft.attempt.steps.is_empty() {
                self.done.push(draft);
            }
            return;
        };
        if let Some(doubt) = doubt.filter(|doubt| doubt.is_adjacent || open.substance == 0) {
            doubt.stop(&mut open.draft);
        }
        let is_bare_header = open.substance == 0 && !open.draft.is_stopped;
        if is_bare_header || open.substance < 0 && open.draft.standing == Standing::Plain {
            open.draft.standing = Standing::Aside;
        }
        open.name_disks(self.disks);
        self.done.push(open.draft);
    }

    /// The drafts, once the text has ended with this line.
    pub(super) fn finish(mut self, last_line: &str) -> Vec<Draft> {
        let is_broken = |doubt: &Doubt| {
            !doubt.is_outline && last_line.ends_with(doubt.line) && !doubt.line.ends_with('.')
        };
        let ends_in_move = self.since.doubt.as_ref().is_some_and(is_broken);
        if let Some(open) = &mut self.open
            && (self.in_answer
                || self.in_fence
                || self.in_thought
                || ends_in_move && !self.since.has_prose)
        {
            open.draft.stop(AnswerForm::CutOff);
        }
        let is_beginning = self.since.first_remark.is_some_and(cues::admits_gap);
        self.close();
        if let Some(draft) = self.done.last_mut().filter(|_| is_beginning) {
            draft.stop(AnswerForm::Elided);
        }
        self.done
    }
}

/// Whether two steps are one move, of a disk that the first names.
fn restates(first: Step, second: Step) -> bool {
    match (first, second) {
        (Step::To { disk, to }, Step::Between { disk: Some(other), to: peg, .. }) => {
            (disk, to) == (other, peg)
        }
        (
            Step::Between { disk: Some(_), from, to },
            Step::Between { disk: None, from: a, to: b },
        ) => (from, to) == (a, b),
        (Step::To { .. } | Step::Between { disk: Some(_), .. }, _) => first == second,
        _ => false,
    }
}

impl Doubt<'_> {
    fn stop(&self, draft: &mut Draft) {
        if self.is_outline {
            draft.stop(AnswerForm::Elided);
        } else {
            draft.garble(|| {
                format!("{} looks like a move, but cannot be read as one", quoted(self.line))
            });
        }
    }
}

impl Open {
    /// Takes the numbers in `1 : 1 -> 3` for disks, unless they count the lines.
    fn name_disks(&mut self, disks: usize) {
        let counts_lines =
            self.labels.windows(2).all(|pair| pair[1].1.wrapping_sub(pair[0].1) == 1);
        if counts_lines && (!self.colons_are_spaced || self.labels.len() > disks) {
            return;
        }
        for &(at, number) in &self.labels {
            if let Step::Between { disk, .. } = &mut self.draft.attempt.steps[at] {
                disk.get_or_insert(number.wrapping_sub(1));
            }
        }
    }
}
