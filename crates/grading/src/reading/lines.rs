//! What one line of a response is.

use super::cues::{self, Cues};
use super::phrases::{Phrase, Style, phrase};
use super::tokens::Token::{self, *};
use super::tokens::tokenize;
use super::{Setting, plans, tables};
use crate::Step;

/// Longer lines that speak of leaving moves out are remarks, not gaps in a list.
const LONGEST_GAP: usize = 100;

/// The kind of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Line {
    /// Moves, which are in [`Lines::steps`].
    Moves(Moves),
    /// Moves that a sentence mentions in passing, which are in [`Lines::steps`].
    Mention,
    /// Several disks moved at once, as a plan in outline has them.
    Outline,
    /// A sign that moves are left out.
    Gap,
    /// It begins as a move does, and is none.
    Garbled,
    /// `Move 3` and no more: a heading, unless the text ends there.
    Numbering,
    /// Nothing but numbers or letters, and no move.
    Figures,
    Code,
    Prose,
}

/// What else a line of moves has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Moves {
    /// The length of the prose before them.
    pub(super) lead: usize,
    /// Whether they have numbers and signs alone.
    pub(super) is_bare: bool,
    /// Whether an ellipsis follows them.
    pub(super) then_gap: bool,
    /// Whether something follows them that begins as a move does.
    pub(super) then_garbled: bool,
}

/// Classifies lines, reusing its buffers.
#[derive(Default)]
pub(super) struct Lines {
    tokens: Vec<Token>,
    starts: Vec<usize>,
    pub(super) steps: Vec<Step>,
}

impl Lines {
    /// Classifies a line that has lost its margin.
    pub(super) fn read(&mut self, line: &str, setting: &Setting) -> Line {
        self.steps.clear();
        if cues::is_code(line) {
            return Line::Code;
        }
        if let Some(is_whole) = plans::read_pddl(line, setting, &mut self.steps) {
            return Line::Moves(Moves { then_garbled: !is_whole, ..Moves::default() });
        }
        if let Some((step, is_bare)) = tables::keyed(line, setting) {
            self.steps.push(step);
            return Line::Moves(Moves { is_bare, ..Moves::default() });
        }
        tokenize(line, &mut self.tokens, &mut self.starts);
        let opening = self.tokens.iter().position(|token| !matches!(token, Filler | Comma));
        let opening = opening.unwrap_or(self.tokens.len());
        if is_outline(&self.tokens[opening..]) {
            let is_task = is_whole_task(&self.tokens[opening..], setting.start.disks());
            return if is_task { Line::Prose } else { Line::Outline };
        }
        if is_board(&self.tokens) {
            return Line::Prose;
        }
        match self.find_moves(setting) {
            Some(kind) => kind,
            None if is_gap(line) => Line::Gap,
            None if matches!(self.tokens[..], [Verb, Number(_)]) => Line::Numbering,
            None if is_garbled(&self.tokens[opening..]) => Line::Garbled,
            None if is_figures(&self.tokens) => Line::Figures,
            None => Line::Prose,
        }
    }

    /// Collects the moves that open a clause, or else those that the line mentions.
    fn find_moves(&mut self, setting: &Setting) -> Option<Line> {
        let tokens = &self.tokens[..];
        let (mut moves, mut first) = (Moves { is_bare: true, ..Moves::default() }, None::<Style>);
        let mut mentions = Vec::new();
        let (mut at, mut place, mut depth) = (0, Place::Listed, 0usize);
        while let Some(&token) = tokens.get(at) {
            let found = phrase(&tokens[at..], setting);
            let counts = |found: &Phrase| match first {
                None if found.style == Style::Plain
                    && tokens[..at].last() == Some(&Open)
                    && !tokens[..at].contains(&Boxed) =>
                {
                    false
                }
                // "Disk sizes: 1 to 3" is a range.
                None if matches!(token, Number(_))
                    && tokens[at..at + found.length].contains(&To)
                    && tokens[..at].last() == Some(&Colon) =>
                {
                    false
                }
                None => place.admits(found, &tokens[at..]),
                Some(style) if style == found.style => depth == 0 && place != Place::Within,
                Some(_) => {
                    // One verb may serve a whole list: "move A to C, A to B".
                    let shares_verb = found.style == Style::Arrow
                        && place == Place::Listed
                        && matches!(self.steps.last(), Some(Step::Between { disk: None, .. }));
                    (found.style == Style::Sentence || shares_verb)
                        && depth == 0
                        && place != Place::Within
                        && self.steps.last().is_some_and(|last| !repeats(last, &found.step))
                }
            };
            match found {
                Some(found) if counts(&found) => {
                    if first.is_none() {
                        let has_prose = tokens[..at]
                            .iter()
                            .any(|token| matches!(token, Word | All | Is | Colon));
                        (first, depth) = (Some(found.style), 0);
                        moves.lead = if has_prose { self.starts[at] } else { 0 };
                    }
                    moves.is_bare &= found.is_bare;
                    self.steps.push(found.step);
                    (at, place) = (at + found.length, Place::Listed);
                    continue;
                }
                Some(found) => {
                    // In "all disks moved from A to C", no one disk moves.
                    let is_of_many = matches!(found.step, Step::Between { disk: None, .. })
                        && tokens[..at].iter().rev().take(4).any(|t| matches!(t, Disks | Peg));
                    if found.style == Style::Sentence && token == Verb && !is_of_many {
                        mentions.push(found.step);
                    }
                    (at, place) = (at + found.length, Place::Within);
                    continue;
                }
                None => {}
            }
            if let Some(style) = first.filter(|_| place == Place::Listed && depth == 0) {
                moves.then_gap = token == Ellipsis;
                moves.then_garbled = match (style, &tokens[at..]) {
                    (Style::Plain, rest) => matches!(rest, [Number(_), ..]),
                    (Style::Sentence, rest) => {
                        token == Verb && (is_garbled(rest) || is_outline(rest))
                    }
                    (_, rest) => is_garbled(rest) && (token == Open) == (style == Style::Bracketed),
                };
                if moves.then_gap || moves.then_garbled {
                    break;
                }
            }
            depth = match token {
                Open if tokens.get(at.wrapping_sub(1)) != Some(&Boxed) => depth + 1,
                Close => depth.saturating_sub(1),
                _ => depth,
            };
            place = place.after(token, first.is_some());
            at += 1;
        }
        if first.is_some() {
            return Some(Line::Moves(moves));
        }
        self.steps = mentions;
        (!self.steps.is_empty()).then_some(Line::Mention)
    }
}

/// Where in a sentence a token stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    /// Where a list would have an entry: first on the line, or after a colon or another move.
    Listed,
    /// At the opening of any other clause.
    Clause,
    Within,
}

impl Place {
    fn after(self, token: Token, has_move: bool) -> Self {
        match token {
            Colon | Boxed if !has_move => Self::Listed,
            Is if !has_move => Self::Clause,
            Comma | Stop | Filler | Letter(8) if self == Self::Listed => self,
            Comma | Stop | Filler | Boxed => Self::Clause,
            Letter(8) | Close => self,
            Open if self == Self::Listed && !has_move => self,
            _ => Self::Within,
        }
    }

    /// Whether a line's first move may stand here. Prose is full of numbers, so the fewer words a
    /// phrase has, the plainer its place must be.
    fn admits(self, found: &Phrase, tokens: &[Token]) -> bool {
        let is_followed = matches!(tokens.get(found.length), Some(Word | All | Is));
        match found.style {
            Style::Sentence => self == Self::Listed || self == Self::Clause && tokens[0] == Verb,
            Style::Arrow => {
                self == Self::Listed
                    || self == Self::Clause && tokens[..found.length].contains(&Arrow)
            }
            Style::Bracketed if matches!(tokens, [Open, Letter(_), ..]) && found.length == 4 => {
                true
            }
            Style::Bracketed => self == Self::Listed && !is_followed,
            Style::Plain => self == Self::Listed,
        }
    }
}

/// Whether a move says again what another said, perhaps with more detail.
fn repeats(first: &Step, second: &Step) -> bool {
    let target = |step: &Step| match *step {
        Step::Between { from, to, .. } => Some((from, to)),
        _ => None,
    };
    target(first) == target(second)
}

/// Whether a line says that moves are left out.
pub(super) fn is_gap(line: &str) -> bool {
    let inner = line.trim_start_matches(['[', '(', '#', '/', '*', '_', '|', '"', ' ']);
    let is_set_apart = inner.len() < line.len();
    ["..", ". . .", "…", "⋮", "⋯", "\\vdots", "\\dots"].iter().any(|dots| inner.starts_with(dots))
        || !line.ends_with(':')
            && (is_set_apart || line.len() <= LONGEST_GAP)
            && Cues::of(line).elides
}

/// Whether a line shows stacks of disks, as `A: [3, 2, 1]` and `State: [[3], [2, 1], []]` do.
fn is_board(tokens: &[Token]) -> bool {
    let is_stacks = |three: &[Token]| {
        matches!(three, [Open, Open, Number(_) | Close] | [Letter(_), Colon, Open])
    };
    let is_stack = |four: &[Token]| matches!(four, [Peg, Number(_) | Letter(_), Colon, _]);
    let before_move = tokens
        .split(|token| matches!(token, Disk | From | Arrow | Close))
        .next()
        .unwrap_or_default();
    let opening = &tokens[..tokens.len().min(before_move.len() + 1)];
    matches!(tokens, [Letter(_), Colon, Open | Number(_), ..])
        || opening.windows(3).any(is_stacks)
        || opening.windows(4).any(is_stack)
}

fn is_outline(tokens: &[Token]) -> bool {
    let [Verb, object @ ..] = tokens else { return false };
    let object =
        object.iter().take(8).take_while(|token| !matches!(token, From | To | Colon | Open));
    object.into_iter().any(|&token| token == Disks)
}

/// Whether a line in outline moves every disk, and so only says what the task is.
fn is_whole_task(tokens: &[Token], disks: usize) -> bool {
    let mut object = tokens.iter().skip(1).filter(|&&token| token != Article);
    match (object.next(), object.next(), object.next()) {
        (Some(All), Some(Disks), _) => true,
        (Some(All), Some(&Number(count)), Some(Disks)) | (Some(&Number(count)), Some(Disks), _) => {
            count as usize == disks
        }
        _ => false,
    }
}

fn is_garbled(tokens: &[Token]) -> bool {
    match tokens {
        [Verb] | [Verb, Disk, ..] | [Verb, Number(_)] | [Verb, From, ..] => true,
        [Verb, Number(_) | Letter(_), From | To | Arrow, ..] => true,
        [Disk, Number(_), From | Arrow, ..] => true,
        [Disk, Number(_), Colon, rest @ ..] => {
            rest.len() <= 1 || rest.iter().take(3).any(|&t| t == Arrow)
        }
        [Number(_) | Letter(_), Arrow, ..] | [Peg, Number(_) | Letter(_), Arrow, ..] => true,
        [Boxed, Open, Letter(_), ..] => true,
        [Open, Number(_), Close, ..] => false,
        [Open, Number(_) | Letter(_)] => true,
        [Open, Number(_) | Letter(_), Comma | Number(_) | Letter(_) | Other | Close, ..] => true,
        [Verb, Article, Disk, ..] | [Verb, Word, Disk, ..] | [Verb, Article, Word, Disk, ..] => {
            true
        }
        _ => false,
    }
}

fn is_figures(tokens: &[Token]) -> bool {
    let is_figure = |token: &Token| matches!(token, Number(_) | Letter(_) | Comma | Stop | Other);
    matches!(tokens.first(), Some(Number(_) | Letter(_))) && tokens.iter().all(is_figure)
}
