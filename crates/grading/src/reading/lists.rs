//! Lists of moves in brackets, over any number of lines: `moves = [[1, 0, 2], [2, 0, 1]]`.

use hanoigraph_notation::{Form, Notation, quoted};
use memchr::{memchr2, memchr3};

use super::Setting;
use super::cues::Cues;
use super::drafts::Draft;
use super::lines::{self, Line, Lines};
use super::tokens::number;
use crate::{AnswerForm, Step};

/// How far to look for the end of an entry, or for the first entry. This keeps reading linear.
const REACH: usize = 512;

/// A list, and the length of the text that it takes up.
pub(super) struct List {
    pub(super) draft: Draft,
    pub(super) length: usize,
}

/// Whether the text before a bracket names it as the moves: `moves =` or `"moves":`.
pub(super) fn is_label(before: &str) -> bool {
    let name = before.trim_end_matches([' ', '*']).strip_suffix(['=', ':']).unwrap_or_default();
    let name = name.trim_end_matches([' ', '"', '\'', '*']).as_bytes();
    name.len().checked_sub(5).is_some_and(|at| name[at..].eq_ignore_ascii_case(b"moves"))
}

/// Reads the list that opens at the front of the text, if it is a list of moves.
pub(super) fn read(
    text: &str,
    is_labelled: bool,
    setting: &Setting,
    lines: &mut Lines,
) -> Option<List> {
    let near = &text[..text.floor_char_boundary(REACH)];
    let opens_entry = near[1..].trim_start().starts_with(['[', '(', '{', '"', '\'', '#', '/']);
    if !is_labelled && (!opens_entry || is_board(near, setting)) {
        return None;
    }
    let bytes = text.as_bytes();
    let (mut draft, mut at) = (Draft::new(), 1);
    loop {
        while matches!(bytes.get(at), Some(b',' | b' ' | b'\n' | b'\r' | b'\t')) {
            at += 1;
        }
        if let Some((step, length)) = numbers(&bytes[at..], setting) {
            if draft.is_misfit(&step) {
                break_off(&mut draft, &text[at..at + length]);
            }
            draft.push(step, true);
            at += length;
            continue;
        }
        let rest = &text[at..];
        let is_first = draft.attempt.steps.is_empty();
        if is_first && at > REACH {
            return None;
        }
        let near = &rest[..rest.floor_char_boundary(REACH)];
        let line = &near[..memchr2(b'\n', b'\r', near.as_bytes()).unwrap_or(near.len())];
        at += match bytes[at..] {
            [b']', ..] => {
                if rest[1..].trim_start_matches(' ').starts_with('+') {
                    draft.stop(AnswerForm::Program);
                }
                return (is_labelled || !is_first).then_some(List { draft, length: at + 1 });
            }
            [] | [b'`', b'`', ..] | [b'<', b'/', ..] => {
                draft.stop(AnswerForm::CutOff);
                return (is_labelled || !is_first).then_some(List { draft, length: at });
            }
            [b'#', ..] | [b'/', b'/', ..] => {
                if is_gap_comment(line, &rest[line.len()..]) {
                    draft.stop(AnswerForm::Elided);
                }
                line.len()
            }
            _ => {
                let entry = entry(near);
                match entry
                    .map(|entry| (entry, lines.read(&entry.replace(['\n', '\r'], " "), setting)))
                {
                    Some((entry, Line::Moves(moves))) if !moves.then_garbled && !moves.then_gap => {
                        lines.steps.iter().for_each(|&step| draft.push(step, moves.is_bare));
                        entry.len()
                    }
                    _ if is_first && !(is_labelled && is_answer_opening(line)) => return None,
                    _ if rest.trim_end().len() == line.trim_end().len()
                        && entry.is_none()
                        && !lines::is_gap(line)
                        && !line.contains(']') =>
                    {
                        draft.stop(AnswerForm::CutOff);
                        line.len()
                    }
                    _ => {
                        let length = entry.map_or_else(
                            || {
                                memchr3(b'[', b']', b'`', &line.as_bytes()[1..])
                                    .map_or(line.len(), |at| at + 1)
                            },
                            str::len,
                        );
                        break_off(&mut draft, &rest[..length]);
                        if entry.is_none()
                            && rest[length..].trim_start_matches('\r').starts_with("\n\n")
                        {
                            return Some(List { draft, length: at + length });
                        }
                        length
                    }
                }
            }
        };
    }
}

/// The usual entry, by the million: two or three numbers in square brackets.
#[inline]
fn numbers(bytes: &[u8], setting: &Setting) -> Option<(Step, usize)> {
    (bytes.first() == Some(&b'[')).then_some(())?;
    let (mut values, mut at) = ([0; 3], 1);
    for count in 1..=3 {
        at += usize::from(bytes.get(at) == Some(&b' '));
        let (value, length) = number(&bytes[at..]);
        values = [values[1], values[2], value];
        at += length + 1;
        match bytes.get(at - 1).filter(|_| length > 0)? {
            b',' => {}
            b']' if count > 1 => {
                let disk = (count == 3).then(|| values[0].wrapping_sub(1));
                let (from, to) = (setting.peg(values[1]), setting.peg(values[2]));
                return Some((Step::Between { disk, from, to }, at));
            }
            _ => return None,
        }
    }
    None
}

/// The entry in brackets or quotation marks at the front.
fn entry(text: &str) -> Option<&str> {
    let close = match text.bytes().next()? {
        b'[' => ']',
        b'(' => ')',
        b'{' => '}',
        quote @ (b'"' | b'\'') => char::from(quote),
        _ => return None,
    };
    Some(&text[..text[1..].find(close)? + 2])
}

/// Whether a labelled list that opens with no move is an answer still, and no description of the
/// format such as `moves = [[disk, from, to], ...]`.
fn is_answer_opening(line: &str) -> bool {
    let inner = line.trim_start_matches(['[', ' ']);
    inner.is_empty() || inner.starts_with(|c: char| c.is_ascii_digit()) || is_expression(line)
}

fn is_expression(text: &str) -> bool {
    let name = text.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "_*".contains(c));
    name.len() < text.len() && name.starts_with('(')
        || text.contains("for ") && text.contains(" in ") && !lines::is_gap(text)
}

/// Whether a comment stands for moves. "# the remaining moves" before more moves is a heading.
fn is_gap_comment(comment: &str, after: &str) -> bool {
    let is_last = after.trim_start().starts_with(']');
    comment.contains("...")
        || comment.contains('…')
        || comment.contains("omitted")
        || is_last && Cues::of(comment).elides
}

/// Ends the draft at something that is no move.
fn break_off(draft: &mut Draft, text: &str) {
    if is_expression(text) {
        draft.stop(AnswerForm::Program);
    } else if lines::is_gap(text) {
        draft.stop(AnswerForm::Elided);
    } else {
        draft.garble(|| format!("{} in the list is not a move", quoted(text.trim())));
    }
}

/// Whether the list at the front shows stacks of disks.
fn is_board(text: &str, setting: &Setting) -> bool {
    let mut depth = 0;
    let is_end = |byte: u8| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    };
    let Some(end) = text.bytes().position(is_end) else { return false };
    let (list, stacks) = (&text[..=end], Notation { form: Form::Stacks, ..Notation::default() });
    list.matches('[').count() == setting.pegs + 1
        && (list.contains("[]")
            || stacks.read_state(list, setting.pegs, Some(setting.start.disks())).is_ok())
}
