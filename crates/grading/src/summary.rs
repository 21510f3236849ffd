//! Totals over many grades.

use serde::Serialize;

use crate::{AnswerForm, Grade, Verdict};

/// How many attempts had each verdict and each kind of gap, and what their moves did.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    /// All the attempts. The next five counts add up to this.
    pub attempts: u64,
    /// Shortest solutions.
    pub optimal: u64,
    /// Other solutions.
    pub solved: u64,
    /// Legal attempts that end elsewhere.
    pub unfinished: u64,
    /// Attempts that break a rule.
    pub illegal: u64,
    /// Attempts that could not be read.
    pub unreadable: u64,
    /// The share of attempts that are solutions, shortest or not.
    pub success_rate: f64,
    /// Answers that were cut off, whatever their verdicts.
    pub cut_off: u64,
    /// Answers that left moves out.
    pub elided: u64,
    /// Answers given as programs.
    pub program: u64,
    /// Measured moves that went closer to the goal.
    pub closer: u64,
    /// Measured moves that went sideways.
    pub sideways: u64,
    /// Measured moves that went farther.
    pub farther: u64,
}

impl Summary {
    /// Counts one more attempt.
    pub fn add(&mut self, grade: &Grade) {
        self.attempts += 1;
        *match grade.verdict {
            Verdict::Optimal => &mut self.optimal,
            Verdict::Solved => &mut self.solved,
            Verdict::Unfinished => &mut self.unfinished,
            Verdict::Illegal => &mut self.illegal,
            Verdict::Unreadable => &mut self.unreadable,
        } += 1;
        self.success_rate = (self.optimal + self.solved) as f64 / self.attempts as f64;
        match grade.answer_form {
            AnswerForm::CutOff => self.cut_off += 1,
            AnswerForm::Elided => self.elided += 1,
            AnswerForm::Program => self.program += 1,
            AnswerForm::Complete | AnswerForm::None => {}
        }
        self.closer += grade.closer.unwrap_or(0) as u64;
        self.sideways += grade.sideways.unwrap_or(0) as u64;
        self.farther += grade.farther.unwrap_or(0) as u64;
    }
}
