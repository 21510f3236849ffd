//! The conventions that a notation is made of.

use std::fmt;
use std::str::FromStr;

use hanoigraph_puzzle::{Error, Result};

use crate::quoted;

/// What pegs are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PegNames {
    /// 1, 2, 3, …
    #[default]
    From1,
    /// 0, 1, 2, …
    From0,
    /// A, B, C, …, Z, AA, AB, …
    Letters,
}

/// How a state is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Form {
    /// The peg of each disk: `221`.
    #[default]
    Digits,
    /// The disks on each peg, bottom to top: `[[3],[2,1],[]]`.
    Stacks,
    /// One number in base `pegs`, whose lowest digit is the smallest disk: `4`.
    Integer,
    /// Stacks with their pegs' letters: `A: [3], B: [2, 1], C: []`.
    LabelledStacks,
    /// What each disk rests on, in PDDL: `(on d3 peg1) (on d2 peg2) (on d1 d2)`.
    Pddl,
    /// The same in ASP, where the disks' numbers follow the pegs': `on0(5,1). on0(6,2). on0(7,6).`
    Asp,
}

impl Form {
    /// Whether it lists the disks on each peg.
    pub fn is_stacks(self) -> bool {
        matches!(self, Self::Stacks | Self::LabelledStacks)
    }
}

/// A convention for states and pegs. The default is smallest disk first, pegs from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notation {
    /// Whether [`Form::Digits`] starts with the largest disk.
    pub largest_first: bool,
    /// What pegs are called.
    pub names: PegNames,
    /// How a state is laid out.
    pub form: Form,
}

impl FromStr for Notation {
    type Err = Error;

    /// Reads a comma list of conventions and presets.
    fn from_str(text: &str) -> Result<Self> {
        let mut notation = Self::default();
        for word in text.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            let (largest_first, names, form) = match word.to_ascii_lowercase().as_str() {
                "default" => (false, None, None),
                "largest-first" | "pebl" => (true, None, None),
                "from-0" | "gym" => (false, Some(PegNames::From0), None),
                "sage" => (true, Some(PegNames::From0), None),
                "letters" => (false, Some(PegNames::Letters), None),
                "stacks" => (false, None, Some(Form::Stacks)),
                "integer" => (false, None, Some(Form::Integer)),
                "textarena" => (false, Some(PegNames::Letters), Some(Form::LabelledStacks)),
                "pddl" => (false, None, Some(Form::Pddl)),
                "asp" => (false, None, Some(Form::Asp)),
                _ => {
                    return Err(Error::input(format!(
                        "{} is not a notation; use a comma list of largest-first, from-0, letters, \
                         stacks and integer, or one of sage, pebl, gym, textarena, pddl and asp",
                        quoted(word)
                    )));
                }
            };
            notation.largest_first |= largest_first;
            choose(&mut notation.names, names, word)?;
            choose(&mut notation.form, form, word)?;
        }
        Ok(notation)
    }
}

fn choose<T: Default + PartialEq>(slot: &mut T, choice: Option<T>, word: &str) -> Result<()> {
    let Some(choice) = choice else { return Ok(()) };
    if *slot != T::default() && *slot != choice {
        return Err(Error::input(format!(
            "the notation {} contradicts an earlier one in the list; keep one of them",
            quoted(word)
        )));
    }
    *slot = choice;
    Ok(())
}

impl fmt::Display for Notation {
    /// Writes the list that [`Notation::from_str`] reads back.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = [
            (*self == Self::default(), "default"),
            (self.largest_first, "largest-first"),
            (self.names == PegNames::From0, "from-0"),
            (self.names == PegNames::Letters, "letters"),
            (self.form == Form::Stacks, "stacks"),
            (self.form == Form::Integer, "integer"),
            (self.form == Form::LabelledStacks, "textarena"),
            (self.form == Form::Pddl, "pddl"),
            (self.form == Form::Asp, "asp"),
        ];
        let used: Vec<&str> = words.iter().filter(|word| word.0).map(|word| word.1).collect();
        out.write_str(&used.join(","))
    }
}

impl Notation {
    /// Whether every peg's name is one character, so that digits need no commas between them.
    pub(crate) fn is_compact(&self, pegs: usize) -> bool {
        pegs <= if self.names == PegNames::Letters { 26 } else { 9 }
    }
}
