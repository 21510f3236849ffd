//! One pass over a response, from its tags, fences, lists, tables and lines to its drafts.

use memchr::{memchr_iter, memchr2};
use rustc_hash::FxHashMap;

use super::cues::Cues;
use super::drafts::{Draft, Standing};
use super::lines::{Line, Lines, Moves};
use super::margin::Margin;
use super::runs::Runs;
use super::tables::Table;
use super::{Setting, cues, lists};
use crate::{AnswerForm, Step};

/// A long answer repeats a few lines, so each is parsed once. Below this length that does not pay.
const REMEMBER_FROM: usize = 2048;

/// The most lines that are remembered.
const REMEMBERED: usize = 1 << 14;

/// A tag or fence, which may stand anywhere on a line.
#[derive(Clone, Copy)]
enum Mark {
    Answer(bool),
    Thought(bool),
    Fence,
}

struct Scan<'a> {
    text: &'a str,
    /// The text without the space at its end.
    ending: &'a str,
    setting: &'a Setting<'a>,
    runs: Runs<'a>,
    lines: Lines,
    table: Option<Table>,
    /// The words before the last line's move, such as `Action:`, if it had one move.
    label: Option<&'a str>,
    /// Lines of one move and nothing else, and whether it is bare.
    known: FxHashMap<&'a str, (Step, bool)>,
}

/// Every draft in the text, in order.
pub(super) fn drafts(text: &str, setting: &Setting) -> Vec<Draft> {
    let (runs, lines) = (Runs::new(setting.start.disks()), Lines::default());
    let mut scan = Scan {
        text,
        ending: text.trim_end(),
        setting,
        runs,
        lines,
        table: None,
        label: None,
        known: FxHashMap::default(),
    };
    let bytes = text.as_bytes();
    let mut at = 0;
    while at < text.len() {
        let end = memchr2(b'\n', b'\r', &bytes[at..]).map_or(text.len(), |length| at + length);
        let next = end + if bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        at = if scan.is_familiar(&text[at..end]) {
            next
        } else {
            scan.line(at, end).unwrap_or(next)
        };
    }
    scan.runs.finish(scan.ending)
}

impl<'a> Scan<'a> {
    /// Takes a row of the table or a line seen before, if it is either.
    #[inline]
    fn is_familiar(&mut self, line: &'a str) -> bool {
        if let Some(table) = &self.table {
            return !line.ends_with(['>', '`']) && row(table, line, self.setting, &mut self.runs);
        }
        if self.known.is_empty() {
            return false;
        }
        let (margin, content) = Margin::of(line);
        let known = self.known.get(content);
        known.inspect(|&&(step, is_bare)| self.runs.step(step, is_bare, &margin)).is_some()
    }

    /// Takes the line `at..end`. If a list runs on past its end, gives where the list ends.
    fn line(&mut self, mut at: usize, end: usize) -> Option<usize> {
        let text = self.text;
        if text[at..end].trim_matches([' ', '\t', ',', ';']).is_empty() {
            self.runs.blank();
            return None;
        }
        if cues::is_code(text[at..end].trim_start()) {
            self.runs.code();
            return None;
        }
        let begin = at;
        for here in memchr::memchr3_iter(b'<', b'`', b'[', &text.as_bytes()[begin..end]) {
            let here = begin + here;
            if here < at {
                continue;
            }
            if let Some((mark, length)) = mark(&text[here..end]) {
                self.piece(&text[at..here]);
                self.mark(mark);
                at = here + length;
            } else if text.as_bytes()[here] == b'['
                && let Some(length) = self.list(&text[at..here], here)
            {
                at = here + length;
                if at > end {
                    return Some(at);
                }
            }
        }
        self.piece(&text[at..end]);
        None
    }

    fn mark(&mut self, mark: Mark) {
        self.table = None;
        match mark {
            Mark::Fence => self.runs.fence(),
            Mark::Answer(is_open) => {
                self.runs.close();
                self.runs.in_answer = is_open;
            }
            Mark::Thought(true) => {
                self.runs.close();
                self.runs.in_thought = true;
            }
            Mark::Thought(false) => self.runs.end_thought(),
        }
    }

    /// Takes the list that opens here, if one does, and gives its length.
    fn list(&mut self, before: &'a str, here: usize) -> Option<usize> {
        let is_labelled = lists::is_label(before);
        let list = lists::read(&self.text[here..], is_labelled, self.setting, &mut self.lines)?;
        let lead = Margin::of(before).1.trim_end_matches(['`', '*', ' ']);
        if !lead.is_empty()
            && !lead.eq_ignore_ascii_case("moves =")
            && !lead.eq_ignore_ascii_case("moves=")
        {
            self.runs.prose(before, true);
        }
        let is_marked = is_labelled || lead.is_empty() || lead.ends_with([':', '=', '{']);
        self.runs.add(list.draft, if is_marked { Standing::Marked } else { Standing::Plain });
        self.table = None;
        Some(list.length)
    }

    /// Takes a line, or the part of one between marks.
    fn piece(&mut self, line: &'a str) {
        let (margin, content) = Margin::of(line);
        if content.is_empty() {
            if margin.number.is_some() {
                self.runs.prose(line, false);
            }
            return;
        }
        if self.table.as_ref().is_some_and(|table| row(table, line, self.setting, &mut self.runs)) {
            return;
        }
        let kind = self.lines.read(content, self.setting);
        if !matches!(kind, Line::Moves(_))
            && let Some(table) = Table::of_moves(line, self.setting.pegs)
        {
            self.runs.begin(if table.is_markdown() { Standing::Plain } else { Standing::Marked });
            self.table = Some(table);
            return;
        }
        let is_rule = !content.contains(char::is_alphanumeric);
        match kind {
            Line::Gap => {
                self.runs.gap(AnswerForm::Elided);
                self.runs.remark(content);
            }
            _ if self.table.is_some() && is_rule => {}
            _ if self.table.as_ref().is_some_and(|table| table.has_row(line)) => {
                self.runs.doubt(content, margin, false)
            }
            Line::Moves(moves)
                if moves.is_bare
                    && moves.lead == 0
                    && self.runs.is_misfit(&self.lines.steps[0]) =>
            {
                self.runs.doubt(content, margin, false)
            }
            Line::Moves(moves) => self.moves(moves, content, margin),
            Line::Mention => self.runs.mention(&self.lines.steps, content, &margin),
            Line::Outline if !content.trim_end_matches('*').ends_with(':') => {
                self.runs.doubt(content, margin, true)
            }
            Line::Numbering if self.ending.ends_with(content) => {
                self.runs.doubt(content, margin, false)
            }
            Line::Garbled => self.runs.doubt(content, margin, false),
            Line::Figures if self.runs.follows_move() => self.runs.doubt(content, margin, false),
            Line::Prose
                if self.label.is_some_and(|it| it.contains(':') && content.starts_with(it)) =>
            {
                self.runs.doubt(content, margin, false)
            }
            Line::Code => self.runs.code(),
            Line::Outline | Line::Figures | Line::Numbering | Line::Prose => {
                self.runs.prose(line.trim_end(), margin.is_heading())
            }
        }
    }

    /// Takes the words before a line's moves, unless they make the whole line a remark.
    fn lead(&mut self, line: &'a str, moves: Moves) -> bool {
        let lead = &line[..moves.lead];
        let has_figures_alone = moves.is_bare && !line.contains(['>', '→']);
        let (cues, is_single) = (Cues::of(lead), self.lines.steps.len() == 1);
        let is_example = cues.illustrates && !cues.replaces && self.runs.has_draft();
        if is_single && (is_example || cues::is_remark_label(lead, has_figures_alone)) {
            return false;
        }
        let is_label = is_single && !(cues.lists || cues.replaces || cues.discusses);
        match std::mem::replace(&mut self.label, is_label.then_some(lead)).filter(|_| is_label) {
            Some(last) if unnumbered(last).eq(unnumbered(lead)) => self.runs.take_turn(),
            // Where each move has a label, the label's colon begins no draft.
            Some(_) => self.runs.prose(lead.trim_end_matches([':', '*', ' ']), false),
            None => self.runs.prose(lead, false),
        }
        true
    }

    fn moves(&mut self, moves: Moves, line: &'a str, mut margin: Margin) {
        if self.table.take().is_some() {
            self.runs.close();
        }
        if moves.lead == 0 {
            self.label = None;
        } else if !self.lead(line, moves) {
            return self.runs.prose(line, false);
        }
        for &step in &self.lines.steps {
            self.runs.step(step, moves.is_bare, &margin);
            (margin.number, margin.colon_is_spaced) = (None, None);
        }
        if moves.then_gap {
            self.runs.gap(AnswerForm::Elided);
        } else if moves.then_garbled {
            self.runs.doubt(line, margin, false);
        } else if let (&[step], 0) = (&self.lines.steps[..], moves.lead)
            && self.text.len() >= REMEMBER_FROM
            && self.known.len() < REMEMBERED
        {
            self.known.insert(line, (step, moves.is_bare));
        }
    }
}

fn unnumbered(label: &str) -> impl Iterator<Item = u8> {
    label.bytes().filter(|byte| !byte.is_ascii_digit())
}

/// Takes a row of the table, if the line is one.
#[inline]
fn row(table: &Table, line: &str, setting: &Setting, runs: &mut Runs) -> bool {
    let Some((step, is_bare, is_first)) = table.step(line, setting) else { return false };
    if is_first {
        runs.renumber();
    }
    runs.step(step, is_bare, &Margin::default());
    if let Some(board) = table.board(line, setting) {
        runs.board(board);
    }
    true
}

/// The tag or fence at the front of the text, and its length.
fn mark(text: &str) -> Option<(Mark, usize)> {
    if let Some(rest) = text.strip_prefix("```") {
        // A word alone after a fence names the language.
        let rest = rest.trim_start_matches('`');
        let is_language = rest.trim_end().bytes().all(|byte| byte.is_ascii_alphabetic());
        return Some((Mark::Fence, text.len() - if is_language { 0 } else { rest.len() }));
    }
    let length = memchr_iter(b'>', &text.as_bytes()[..text.len().min(16)]).next()? + 1;
    let tag = text[..length - 1].strip_prefix('<')?;
    let (name, is_open) = tag.strip_prefix('/').map_or((tag, true), |name| (name, false));
    let mark = match name.to_ascii_lowercase().as_str() {
        "answer" | "final_answer" | "solution" => Mark::Answer(is_open),
        "think" | "thinking" => Mark::Thought(is_open),
        _ => return None,
    };
    let is_quoted = is_open
        && [" tag", "` tag", " and <"].iter().any(|after| text[length..].starts_with(after));
    (!is_quoted).then_some((mark, length))
}
