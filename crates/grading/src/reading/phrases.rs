//! The ways to write one move.

use hanoigraph_puzzle::Peg;

use super::Setting;
use super::tokens::Token::{self, *};
use crate::Step;

/// The kind of phrase. One line keeps to one kind, so that a move said twice counts once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// `Move disk 1 from A to C`, `disk 1: 1 -> 3`.
    Sentence,
    /// `A -> C`, `from 1 to 3`.
    Arrow,
    /// `[1, 0, 2]`, `[A C]`.
    Bracketed,
    /// `1 3`, `1,0,2`, `AC`.
    Plain,
}

/// A move at the front of some tokens.
#[derive(Clone, Copy, Debug)]
pub(super) struct Phrase {
    pub(super) step: Step,
    pub(super) style: Style,
    /// The number of tokens.
    pub(super) length: usize,
    /// Whether it has numbers and signs alone.
    pub(super) is_bare: bool,
}

/// The move at the front of the tokens, if there is one.
pub(super) fn phrase(tokens: &[Token], setting: &Setting) -> Option<Phrase> {
    // A colon may stand within a phrase, but one before it decides whether it is a move.
    (tokens.first() != Some(&Colon)).then_some(())?;
    let cursor = Cursor { rest: tokens, setting };
    let attempt = |style: Style| {
        let mut cursor = cursor;
        let step = match style {
            Style::Sentence => cursor.sentence(),
            Style::Arrow => cursor.arrow(),
            Style::Bracketed => cursor.bracketed(),
            Style::Plain => cursor.plain(),
        }?;
        let length = tokens.len() - cursor.rest.len();
        let is_bare =
            |token: &Token| matches!(token, Number(_) | Open | Close | Comma | Arrow | Dash | Stop);
        Some(Phrase { step, style, length, is_bare: tokens[..length].iter().all(is_bare) })
    };
    [Style::Sentence, Style::Arrow, Style::Bracketed, Style::Plain].into_iter().find_map(attempt)
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    rest: &'a [Token],
    setting: &'a Setting<'a>,
}

impl Cursor<'_> {
    fn take(&mut self, token: Token) -> bool {
        let is_next = self.rest.first() == Some(&token);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    /// Passes a few tokens of these kinds. The bound keeps reading linear.
    fn skip(&mut self, kinds: &[Token]) {
        let count = self.rest.iter().take(4).take_while(|token| kinds.contains(token)).count();
        self.rest = &self.rest[count..];
    }

    /// Passes a short remark in brackets, such as `(the smallest)`.
    fn skip_remark(&mut self) {
        if self.rest.first() == Some(&Open)
            && let Some(close) = self.rest.iter().take(12).position(|&token| token == Close)
            && !self.rest[..close].contains(&Arrow)
        {
            self.rest = &self.rest[close + 1..];
        }
    }

    fn sentence(&mut self) -> Option<Step> {
        let has_verb = self.take(Verb);
        self.skip(&[Article]);
        let largest = self.setting.start.disks() as u32;
        let (number, length) = match *self.rest {
            [Disk, Number(number), ..] => (Some(number), 2),
            [Disk, Colon | Article, Number(number), ..] => (Some(number), 3),
            [Disk, Article, Colon, Number(number), ..] => (Some(number), 4),
            [Smallest | Largest, Disk, Number(number), ..] => (Some(number), 3),
            [Smallest, Disk, ..] => (Some(1), 2),
            [Largest, Disk, ..] => (Some(largest), 2),
            [Number(1) | Letter(0), Disk, ..] if has_verb => (None, 2),
            [Number(number), From, ..] if has_verb => (Some(number), 1),
            [Disk, ..] if has_verb => (None, 1),
            [Open, ..] if has_verb => return self.bracketed(),
            [Letter(_), Letter(_)] | [Number(_), Number(_)] if has_verb => return self.plain(),
            _ if has_verb => (None, 0),
            _ => return None,
        };
        self.rest = &self.rest[length..];
        let disk = number.map(|number| number.wrapping_sub(1));
        if length > 0 {
            self.skip_remark();
            self.skip(&[Colon, Comma, Dash, Verb, Is, Article]);
        }
        if length > 0 && self.take(Open) {
            return self.route(disk).filter(|_| self.take(Close));
        }
        let points = disk.is_some()
            && matches!(self.rest, [Arrow, Peg, _] | [Arrow, Letter(_)])
            && self.take(Arrow);
        if !points && !self.take(To) {
            return self.route(disk);
        }
        let to = self.peg()?;
        let from = if self.take(From) { Some(self.peg()?) } else { None };
        Some(match from {
            Some(from) => Step::Between { disk, from, to },
            None => Step::To { disk: disk?, to },
        })
    }

    fn route(&mut self, disk: Option<u32>) -> Option<Step> {
        self.take(From);
        let from = self.peg()?;
        self.skip_remark();
        self.skip(&[Comma, Article]);
        if let [Dash, Arrow, ..] = self.rest {
            self.take(Dash);
        }
        (self.take(To) || self.take(Arrow)).then_some(())?;
        let to = self.peg()?;
        // A chain such as `0 -> 2 -> 1` is no move, but an arrow may point on to the board.
        let is_chain = matches!(
            self.rest,
            [Arrow, Number(_) | Letter(_)]
                | [Arrow, Number(_) | Letter(_), Arrow | Close | Stop | Comma, ..]
        );
        (!is_chain).then_some(Step::Between { disk, from, to })
    }

    fn arrow(&mut self) -> Option<Step> {
        let step = self.route(None)?;
        // `1 to 3 disks` and `A to C is forbidden` are prose.
        (!matches!(self.rest.first(), Some(Word | All | Disk | Disks | Is | Verb))).then_some(step)
    }

    fn peg(&mut self) -> Option<Peg> {
        self.skip(&[Article, Peg, Colon]);
        let (&name, rest) = self.rest.split_first()?;
        self.rest = rest;
        match name {
            Side(side) if self.setting.pegs == 3 => {
                self.take(Peg);
                Some(side.into())
            }
            _ => self.peg_named(name),
        }
    }

    fn peg_named(&self, name: Token) -> Option<Peg> {
        match name {
            Number(number) => Some(self.setting.peg(number)),
            Letter(letter) => Some(letter.into()),
            Letters(high, low) if self.setting.pegs > 26 => {
                Some(26 * (Peg::from(high) + 1) + Peg::from(low))
            }
            _ => None,
        }
    }

    fn bracketed(&mut self) -> Option<Step> {
        self.take(Open).then_some(())?;
        let step = self.items(&[Comma, Stop])?;
        self.take(Comma);
        self.take(Close).then_some(step)
    }

    fn plain(&mut self) -> Option<Step> {
        let is_peg = |letter: u8| usize::from(letter) < self.setting.pegs;
        let step = match *self.rest {
            [Letters(from, to), ..] if is_peg(from) && is_peg(to) && self.setting.pegs <= 26 => {
                self.rest = &self.rest[1..];
                Step::Between { disk: None, from: from.into(), to: to.into() }
            }
            // Spaces within a move leave commas to part the moves.
            [Number(_) | Letter(_), Number(_) | Letter(_), ..] => self.items(&[])?,
            [_, gap @ (Comma | Dash | Stop), ..] => self.items(&[gap])?,
            _ => return None,
        };
        let is_end = match self.rest {
            [Comma, Number(_) | Letter(_)] | [Comma, Number(_) | Letter(_), Comma, ..] => false,
            [Comma, Word | All | Filler | Article | Other, ..] => false,
            rest => matches!(rest, [] | [Comma | Stop | Open | Close | Ellipsis | Letters(..), ..]),
        };
        is_end.then_some(step)
    }

    /// Two pegs, or a disk and two pegs.
    fn items(&mut self, gaps: &[Token]) -> Option<Step> {
        let (mut items, mut count) = ([Word; 3], 0);
        let mut ahead = self.rest;
        while let [item @ (Number(_) | Letter(_) | Letters(..)), rest @ ..] = ahead {
            *items.get_mut(count)? = *item;
            count += 1;
            self.rest = rest;
            ahead = rest
                .split_first()
                .filter(|(gap, _)| gaps.contains(gap))
                .map_or(rest, |pair| pair.1);
        }
        let (disk, from, to) = match items[..count] {
            [from, to] => (None, from, to),
            [Number(disk), from, to] => (Some(disk.wrapping_sub(1)), from, to),
            _ => return None,
        };
        Some(Step::Between { disk, from: self.peg_named(from)?, to: self.peg_named(to)? })
    }
}
