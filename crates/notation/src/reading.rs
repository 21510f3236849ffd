//! Reading pegs, states and goals.

use std::borrow::Cow;

use hanoigraph_puzzle::{Error, Goal, MAX_PEGS, Peg, Result, State, checked_disks};
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use crate::{Form, Notation, PegNames, facts, quoted, stacks};

/// Longer integers are slow to convert, and no tool writes them.
const MAX_INTEGER_DIGITS: usize = 10_000;

impl Notation {
    /// Reads the name of one of `pegs` pegs.
    pub fn read_peg(&self, text: &str, pegs: usize) -> Result<Peg> {
        let text = text.trim();
        match self.peg_index(text.as_bytes()) {
            Some(index) if index < pegs => Ok(index as Peg),
            Some(index) => Err(self.missing_peg(text, index, pegs)),
            None => Err(self.not_a_peg(text, pegs)),
        }
    }

    /// The index that a name stands for, whether or not the puzzle has such a peg.
    #[inline]
    fn peg_index(&self, name: &[u8]) -> Option<usize> {
        let value = name.iter().try_fold(0usize, |value, &byte| {
            let (base, digit) = match self.names {
                PegNames::Letters if byte.is_ascii_alphabetic() => (26, byte & 31),
                PegNames::From0 | PegNames::From1 if byte.is_ascii_digit() => (10, byte - b'0'),
                _ => return None,
            };
            Some(value.saturating_mul(base).saturating_add(digit.into()))
        });
        value.filter(|_| !name.is_empty())?.checked_sub((self.names != PegNames::From0).into())
    }

    /// The peg that one character stands for, or else one that no puzzle has.
    #[inline]
    fn compact_peg(&self, name: u8) -> Peg {
        self.peg_index(&[name]).map_or(Peg::MAX, |index| index as Peg)
    }

    fn missing_peg(&self, text: &str, index: usize, pegs: usize) -> Error {
        let mut fixes = Vec::new();
        if !self.is_compact(pegs) && text.len() > self.peg(pegs as Peg - 1).len() {
            fixes.push("put commas between the disks' pegs".to_owned());
        } else if index < MAX_PEGS {
            fixes.push(format!("use --pegs {}", index + 1));
        }
        fixes.push(format!("name a peg from {}", self.peg_range(pegs)));
        let fixes = fixes.join(", or ");
        Error::input(format!("there is no peg {} among {pegs} pegs; {fixes}", quoted(text)))
    }

    fn not_a_peg(&self, text: &str, pegs: usize) -> Error {
        let all = |test: fn(&u8) -> bool| !text.is_empty() && text.bytes().all(|byte| test(&byte));
        let hint = match self.names {
            PegNames::From1 if all(|&byte| byte == b'0') => {
                " (if yours count from 0, use --notation from-0)"
            }
            PegNames::From1 | PegNames::From0 if all(u8::is_ascii_alphabetic) => {
                " (if yours are letters, use --notation letters)"
            }
            _ => "",
        };
        let range = self.peg_range(pegs);
        Error::input(format!("{} is not a peg: pegs are {range}{hint}", quoted(text)))
    }

    fn peg_range(&self, pegs: usize) -> String {
        format!("{} to {}", self.peg(0), self.peg(pegs as Peg - 1))
    }

    /// Reads a state. If `disks` is given, the state must have that many.
    ///
    /// Digits may be run together, or set apart by commas or spaces, with or without brackets.
    pub fn read_state(&self, text: &str, pegs: usize, disks: Option<usize>) -> Result<State> {
        if self.form == Form::Digits && self.is_compact(pegs) && disks == Some(text.len()) {
            let mut state: Vec<Peg> = text.bytes().map(|byte| self.compact_peg(byte)).collect();
            if state.iter().all(|&peg| usize::from(peg) < pegs) {
                if self.largest_first {
                    state.reverse();
                }
                return Ok(state.into());
            }
        }
        self.read_goal(text, pegs, disks)?.state().ok_or_else(|| {
            Error::input(format!(
                "{} leaves a disk free, as only a goal may; name its peg",
                quoted(text)
            ))
        })
    }

    /// A spreadsheet's cell with the zeros put back that it drops from the front of a state.
    pub fn with_zeros<'a>(&self, cell: &'a str, disks: usize) -> Cow<'a, str> {
        let has_lost = (self.names, self.form) == (PegNames::From0, Form::Digits)
            && (1..disks).contains(&cell.len())
            && cell.bytes().all(|byte| byte.is_ascii_digit());
        if has_lost { ("0".repeat(disks - cell.len()) + cell).into() } else { cell.into() }
    }

    /// Reads a goal: a state in which `?` leaves a disk free.
    pub fn read_goal(&self, text: &str, pegs: usize, disks: Option<usize>) -> Result<Goal> {
        let text = text.trim();
        let places = match self.form {
            Form::Digits => self.read_digits(text, pegs),
            Form::Stacks | Form::LabelledStacks => stacks::read(text, pegs, disks),
            Form::Pddl | Form::Asp => facts::read(text, self.form, pegs),
            Form::Integer => read_integer(text, pegs, disks),
        };
        let places = places.map_err(|error| {
            if is_rounded(text) {
                Error::input(format!(
                    "{} is a state that a spreadsheet has turned into a number, losing its digits; \
                     format the column as text and enter the states again",
                    quoted(text)
                ))
            } else {
                error.at(format_args!("in {}", quoted(text)))
            }
        })?;
        checked_disks(places.len() as u64)?;
        match disks {
            Some(disks) if disks != places.len() => Err(Error::input(format!(
                "{} has {} disks, but --disks is {disks}; make them agree, or leave --disks out",
                quoted(text),
                places.len()
            ))),
            _ => Ok(places.into()),
        }
    }

    fn read_digits(&self, text: &str, pegs: usize) -> Result<Vec<Option<Peg>>> {
        let bracketed = |open: char, close: char| text.strip_prefix(open)?.strip_suffix(close);
        let inner = bracketed('(', ')').or_else(|| bracketed('[', ']')).unwrap_or(text).trim();
        let mut places = Vec::with_capacity(inner.len());
        if self.is_compact(pegs) {
            // The usual case, by the million in a batch: one valid character for each disk.
            let index = |byte: u8| self.peg_index(&[byte]).filter(|&index| index < pegs);
            places.extend(inner.bytes().map_while(index).map(|index| Some(index as Peg)));
        }
        if places.len() < inner.len() {
            if inner.contains('[') {
                return Err(Error::input("stacks of disks need --notation stacks"));
            }
            let place = |name: &str| (name != "?").then(|| self.read_peg(name, pegs)).transpose();
            places = self.names_in(inner, pegs).into_iter().map(place).collect::<Result<_>>()?;
        }
        if self.largest_first {
            places.reverse();
        }
        Ok(places)
    }

    fn names_in<'a>(&self, text: &'a str, pegs: usize) -> Vec<&'a str> {
        if text.contains(',') {
            text.strip_suffix(',').unwrap_or(text).split(',').map(str::trim).collect()
        } else if text.contains(char::is_whitespace) || !self.is_compact(pegs) {
            text.split_whitespace().collect()
        } else {
            text.split_inclusive(|_| true).collect()
        }
    }
}

/// Whether the text is a number in a spreadsheet's scientific form, such as `1.11E+19`.
fn is_rounded(text: &str) -> bool {
    let is_number = |part: &str| part.replace(',', ".").parse::<f64>().is_ok();
    text.split_once(['E', 'e']).is_some_and(|(digits, power)| is_number(digits) && is_number(power))
}

fn read_integer(text: &str, pegs: usize, disks: Option<usize>) -> Result<Vec<Option<Peg>>> {
    let disks = disks.ok_or_else(|| {
        Error::input("an integer does not say how many disks there are; give --disks")
    })?;
    if text.len() > MAX_INTEGER_DIGITS {
        return Err(Error::limit(format!(
            "an integer state has at most {MAX_INTEGER_DIGITS} digits"
        )));
    }
    let mut rest: BigUint = text
        .parse()
        .map_err(|_| Error::input("a state in integer notation is a whole number from 0"))?;
    let digit = |_| {
        let peg = (&rest % pegs).to_u16();
        rest /= pegs;
        peg
    };
    let places = (0..disks).map(digit).collect();
    if !rest.is_zero() {
        return Err(Error::input(format!(
            "the number must be below {pegs}^{disks}; raise --disks or --pegs"
        )));
    }
    Ok(places)
}
