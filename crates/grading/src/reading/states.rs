//! Attempts given as the state after each move.

use hanoigraph_notation::{Form, Notation, PegNames, quoted};
use hanoigraph_puzzle::{Error, Result, State};

use super::Setting;
use super::lines::is_gap;
use super::margin::Margin;
use super::tables::Table;
use crate::{AnswerForm, Attempt, Step};

/// The lines of title that may stand above a text of nothing but states.
const TITLE_LINES: usize = 3;

/// How far down the header of a table of states may stand, whatever is above it.
const PREAMBLE_BYTES: usize = 1000;

/// How sure it must be that a text lists states.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Demand {
    /// It has a header or key that says so, or it begins with the start and has nothing else.
    /// Then `1,1,1` is a state, though it could be read as a move.
    NothingElse,
    /// It has a line of states.
    Any,
}

/// The states read so far, as the steps between them.
struct Trail<'a> {
    setting: &'a Setting<'a>,
    attempt: Attempt,
    last: Option<State>,
}

/// Reads the states in a text, if it meets the demand.
pub(super) fn read(text: &str, setting: &Setting, demand: Demand) -> Option<Attempt> {
    let attempt = Attempt { draft: 1, drafts: 1, ..Attempt::default() };
    let mut trail = Trail { setting, attempt, last: None };
    let keyed = text.trim_start().starts_with('{').then(|| text.split_once("\"states\"")).flatten();
    let text = keyed.map_or(text, |(_, list)| list.trim_start_matches([' ', ':']));
    let mut is_strict = demand == Demand::NothingElse && keyed.is_none();
    let (mut table, mut titles, mut stacks) = (None::<Table>, 0, String::new());
    let mut lines = from_header(text)
        .split(['\n', '\r'])
        .filter(|line| line.contains(|c: char| c.is_alphanumeric() || ".…[".contains(c)))
        .peekable();
    while let Some(line) = lines.next() {
        // The usual line, by the million: one state in digits, after another.
        if trail.last.is_some() && table.is_none() && trail.push_digits(line) {
            continue;
        }
        // A line of moves begins no list of states, and is the commonest line of all.
        if is_strict && line.get(..10).is_some_and(|words| words.eq_ignore_ascii_case("move disk "))
        {
            return None;
        }
        let mut line = table
            .as_ref()
            .and_then(|table| table.state(line))
            .unwrap_or_else(|| Margin::of(line).1);
        // TextArena gives each peg a line of its own.
        if matches!(line.as_bytes(), [b'A'..=b'Z', b':', .., b']' | b','])
            && line.matches('[').count() == 1
        {
            if line.starts_with('A') {
                stacks.clear();
            }
            stacks.push_str(line);
            if usize::from(line.as_bytes()[0] - b'A') + 1 < setting.pegs {
                continue;
            }
            line = &stacks;
        }
        if trail.last.is_some() && is_gap(line) {
            trail.attempt.form = AnswerForm::Elided;
            break;
        }
        let is_first = trail.last.is_none();
        if is_first && Table::of_moves(line, setting.pegs).is_some() {
            return None;
        }
        if is_first && let Some(header) = Table::of_states(line) {
            // In Markdown, a column of boards mostly stands beside one of moves.
            if is_strict && header.is_markdown() {
                return None;
            }
            (table, is_strict) = (Some(header), false);
            continue;
        }
        let entries = entries(line, setting);
        if entries.is_empty() {
            titles += 1;
            if is_strict && (!is_first && line != "[" || titles > TITLE_LINES) {
                return None;
            }
            continue;
        }
        for (at, entry) in entries.iter().enumerate() {
            let state = state(entry, entries.len() == 1, setting);
            if is_strict
                && !state
                    .as_ref()
                    .is_ok_and(|state| trail.last.is_some() || is_opening(entry, state, setting))
            {
                return None;
            }
            match state {
                // `111 -> 311` on each line names every state twice.
                Ok(state)
                    if at == 0
                        && line.contains(['>', '→'])
                        && trail.last.as_ref() == Some(&state) => {}
                Ok(state) => trail.push(state),
                Err(_)
                    if trail.last.is_some()
                        && lines.peek().is_none()
                        && at + 1 == entries.len()
                        && at > 0
                        && entry.len() < entries[0].len() =>
                {
                    trail.attempt.form = AnswerForm::CutOff;
                }
                Err(_)
                    if trail.last.is_none()
                        && entry.len() < setting.start.disks()
                        && entries.len() == 1 => {}
                Err(error) => {
                    trail.attempt.unreadable =
                        Some(format!("{} is not a state: {error}", quoted(entry)));
                    return Some(trail.attempt);
                }
            }
        }
    }
    trail.last.map(|_| trail.attempt)
}

/// The text from the header of its table of states, if it has one near the top.
fn from_header(text: &str) -> &str {
    let text = text.trim_start_matches([' ', '\n', '\r']);
    let top = &text[..text.floor_char_boundary(PREAMBLE_BYTES)];
    let mut at = 0;
    for line in top.split_inclusive(['\n', '\r']) {
        if (line.contains("tate") || line.contains("TATE"))
            && Table::of_states(line.trim()).is_some_and(|table| !table.is_markdown())
        {
            return &text[at..];
        }
        // A table of states below a move is about the moves.
        if line.contains(['>', '→', '[']) || line.contains(" to ") {
            break;
        }
        at += line.len();
    }
    text
}

impl Trail<'_> {
    fn push_digits(&mut self, line: &str) -> bool {
        let Setting { notation, pegs, start, .. } = *self.setting;
        let is_digits = line.bytes().all(|byte| byte.is_ascii_digit());
        let state = is_digits.then(|| notation.read_state(line, pegs, Some(start.disks())));
        state.and_then(Result::ok).map(|state| self.push(state)).is_some()
    }

    fn push(&mut self, state: State) {
        let step = Step::linking(self.last.as_ref().unwrap_or(self.setting.start), &state);
        if self.last.replace(state).is_some() || step != Step::Stay {
            self.attempt.steps.push(step);
        }
    }
}

/// Whether the first entry shows that the text lists states.
fn is_opening(entry: &str, state: &State, setting: &Setting) -> bool {
    // `1 3` is a move before it is a state of two disks, and a lone `1` is a judge's move count.
    let is_move = entry.len() == 3 && entry.contains(' ') && state.tower_peg().is_none();
    state == setting.start
        && !is_move
        && (state.disks() > 1 || setting.notation.form != Form::Digits)
}

fn state(entry: &str, is_alone: bool, setting: &Setting) -> Result<State, Error> {
    let (mut notation, disks) = (setting.notation, setting.start.disks());
    if entry.matches('[').count() > 1 {
        notation = Notation { form: Form::Stacks, ..notation };
    }
    let entry = if is_alone { notation.with_zeros(entry, disks) } else { entry.into() };
    notation.read_state(&entry, setting.pegs, Some(disks))
}

/// The parts of a line that stand for states; none if the line is prose.
fn entries<'a>(line: &'a str, setting: &Setting) -> Vec<&'a str> {
    if line.bytes().all(|byte| byte.is_ascii_digit()) {
        return vec![line];
    }
    let openings = ["A:", "(on ", "on0("];
    let is_labelled = |text: &str| openings.iter().any(|opening| text.starts_with(opening));
    if is_labelled(line) {
        return vec![line];
    }
    if line.strip_prefix("[\"").is_some_and(is_labelled) {
        return in_quotes(line);
    }
    let line = match line.split_once(':') {
        Some((label, rest)) if !label.contains('"') => rest.trim(),
        _ => line,
    };
    let is_letters = setting.notation.names == PegNames::Letters;
    let last = char::from(b'A' + setting.pegs.min(26) as u8);
    let is_prose = |c: char| c.is_alphabetic() && !(is_letters && c.to_ascii_uppercase() <= last);
    if line.contains(is_prose) {
        return Vec::new();
    }
    let is_stacks = setting.notation.form.is_stacks() || line.contains("[]");
    let groups = match () {
        () if line.contains('"') => in_quotes(line),
        () if is_stacks => bracketed(line, 2),
        () if setting.notation.form == Form::Integer => Vec::new(),
        () => {
            let inner = bracketed(line, 1);
            let is_state = |group: &&str| names(group).len() == setting.start.disks();
            if inner.iter().all(is_state) { inner } else { bracketed(line, 2) }
        }
    };
    if !groups.is_empty() {
        return groups;
    }
    let names = names(line);
    let is_spread = setting.notation.form == Form::Digits
        && names.len() > 1
        && setting.start.disks() > 1
        && names.iter().all(|name| name.len() < setting.start.disks().min(2) || setting.pegs > 9);
    match () {
        () if !is_spread => names,
        () if names.len() > setting.start.disks() && line.contains(',') => {
            line.split_whitespace().collect()
        }
        () => vec![line],
    }
}

fn in_quotes(text: &str) -> Vec<&str> {
    text.split('"').skip(1).step_by(2).collect()
}

fn names(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|name| !name.is_empty()).collect()
}

/// The groups in brackets that have exactly `height` levels of brackets, their own included.
fn bracketed(line: &str, height: usize) -> Vec<&str> {
    let (mut groups, mut open) = (Vec::new(), Vec::<(usize, usize)>::new());
    for (at, byte) in line.bytes().enumerate() {
        if matches!(byte, b'[' | b'(') {
            open.push((at, 1));
        } else if matches!(byte, b']' | b')')
            && let Some((start, levels)) = open.pop()
        {
            groups.extend((levels == height).then(|| &line[start..=at]));
            if let Some(outer) = open.last_mut() {
                outer.1 = outer.1.max(levels + 1);
            }
        }
    }
    groups
}
