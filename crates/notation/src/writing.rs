//! Writing pegs, states, goals and moves.

use hanoigraph_puzzle::{Goal, Move, Peg};
use num_bigint::BigUint;

use crate::{Form, Notation, PegNames, facts, stacks};

impl Notation {
    /// The name of a peg.
    pub fn peg(&self, peg: Peg) -> String {
        let mut name = String::new();
        self.push_peg(peg, &mut name);
        name
    }

    #[inline]
    fn push_peg(&self, peg: Peg, out: &mut String) {
        if self.names == PegNames::Letters {
            if peg >= 26 {
                self.push_peg(peg / 26 - 1, out);
            }
            return out.push(char::from(b'A' + (peg % 26) as u8));
        }
        match u32::from(peg) + u32::from(self.names == PegNames::From1) {
            digit @ 0..10 => out.push(char::from(b'0' + digit as u8)),
            number => out.push_str(&number.to_string()),
        }
    }

    /// A state of a puzzle with `pegs` pegs.
    pub fn state(&self, state: &[Peg], pegs: usize) -> String {
        let mut text = String::with_capacity(state.len());
        self.push_state(state, pegs, &mut text);
        text
    }

    /// Appends [`Notation::state`] to a string, for writers that reuse a buffer.
    pub fn push_state(&self, state: &[Peg], pegs: usize, out: &mut String) {
        match self.form {
            Form::Digits => self.push_digits(state.iter().copied().map(Some), pegs, out),
            Form::Stacks | Form::LabelledStacks => {
                stacks::write(state.iter().copied().map(Some), self.form, pegs, out)
            }
            Form::Pddl | Form::Asp => facts::write(state, self.form, pegs, out),
            Form::Integer => {
                let number = state.iter().rev().fold(BigUint::ZERO, |sum, &peg| sum * pegs + peg);
                out.push_str(&number.to_string());
            }
        }
    }

    /// A goal. An integer or facts cannot leave a disk free, so such a goal is written in digits.
    pub fn goal(&self, goal: &Goal, pegs: usize) -> String {
        let mut text = String::new();
        match (goal.state(), self.form) {
            (Some(state), _) => self.push_state(&state, pegs, &mut text),
            (None, form) if form.is_stacks() => {
                stacks::write(goal.iter().copied(), form, pegs, &mut text)
            }
            (None, _) => self.push_digits(goal.iter().copied(), pegs, &mut text),
        }
        text
    }

    fn push_digits(
        &self,
        mut places: impl DoubleEndedIterator<Item = Option<Peg>>,
        pegs: usize,
        out: &mut String,
    ) {
        let (begin, is_compact) = (out.len(), self.is_compact(pegs));
        while let Some(place) = if self.largest_first { places.next_back() } else { places.next() }
        {
            if !is_compact && out.len() > begin {
                out.push(',');
            }
            match place {
                Some(peg) => self.push_peg(peg, out),
                None => out.push('?'),
            }
        }
    }

    /// A move, as in `disk 1: 1 -> 3`. Disks count from 1 in every notation.
    pub fn step(&self, step: Move) -> String {
        format!("disk {}: {} -> {}", step.disk + 1, self.peg(step.from), self.peg(step.to))
    }
}
