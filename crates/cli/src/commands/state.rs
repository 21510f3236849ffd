//! `hanoi state`

use std::io::Write;

use clap::Args;
use hanoigraph::{Move, PegNames};
use serde_json::{Value, json};

use crate::failure::{Answer, Outcome};
use crate::flags::{Format, PuzzleFlags};
use crate::output::{Output, csv_state};
use crate::terminal::Terminal;

/// Give a state's neighbours, and whether it is regular
///
/// A state is regular if each disk that rests on another rests on the next larger one: 12234 is,
/// and 12324 is not.
#[derive(Args)]
#[command(
    visible_alias = "neighbours",
    after_help = "\
Example:
  hanoi state -p 4 --from 12324"
)]
pub struct State {
    /// Form of the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    puzzle: PuzzleFlags,
}

impl State {
    pub fn run(self, out: &mut Output) -> Outcome {
        let ((rules, state), notation) = (self.puzzle.start()?, self.puzzle.notation()?);
        Terminal::for_state(&rules, &state, &notation);
        let (name, regular, moves) =
            (notation.state(&state, rules.pegs()), state.is_regular(), state.moves(&rules));
        let after = |step: Move| notation.state(&state.after(step), rules.pegs());
        match self.format {
            Format::Text => {
                writeln!(out, "{name} is {}", if regular { "regular" } else { "not regular" })?;
                moves.iter().try_for_each(|&step| {
                    writeln!(out, "{}  {}", after(step), notation.step(step))
                })?;
            }
            Format::Json => {
                let peg = |peg: u16| match notation.names {
                    PegNames::Letters => Value::from(notation.peg(peg)),
                    names => Value::from(peg + u16::from(names == PegNames::From1)),
                };
                let neighbour = |&step: &Move| json!({"state": after(step), "move": [step.disk + 1, peg(step.from), peg(step.to)]});
                out.json(&json!({"state": name, "regular": regular, "neighbours": moves.iter().map(neighbour).collect::<Value>()}))?;
            }
            Format::Csv => {
                writeln!(out, "state,regular,disk,from,to,neighbour")?;
                for step in moves {
                    let (disk, from, to) =
                        (step.disk + 1, notation.peg(step.from), notation.peg(step.to));
                    writeln!(
                        out,
                        "{},{regular},{disk},{from},{to},{}",
                        csv_state(&name),
                        csv_state(&after(step))
                    )?;
                }
            }
        }
        Ok(Answer::Done)
    }
}
