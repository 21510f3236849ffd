//! `hanoi eccentricity`

use std::io::Write;

use clap::Args;
use serde_json::json;

use crate::failure::{Answer, Outcome};
use crate::flags::{Format, PuzzleFlags};
use crate::long_run::LongRunFlags;
use crate::output::{Output, csv_state, length_text};
use crate::terminal::{Terminal, counted};

/// Give the distance from a state to the farthest state
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi eccentricity -p 4 -n 15 --format json
  hanoi eccentricity -p 4 --from 2143 --states")]
pub struct Eccentricity {
    /// List the farthest states
    #[arg(long)]
    states: bool,

    /// Form of the result; JSON and CSV add how many states are farthest, and one of them
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    pub(super) puzzle: PuzzleFlags,

    #[command(flatten)]
    search: LongRunFlags,
}

impl Eccentricity {
    pub fn run(self, out: &mut Output) -> Outcome {
        let ((rules, start), notation) = (self.puzzle.start()?, self.puzzle.notation()?);
        let solver = self.search.solver(&rules)?;
        let question = if self.states { "farthest states" } else { "eccentricity" };
        let terminal = Terminal::for_state(&rules, &start, &notation)
            .with(self.search.watch_state(question, &rules, &start)?);
        let write = |state: &hanoigraph::State| notation.state(state, rules.pegs());

        let (distance, count) = if self.states {
            let (distance, states) =
                terminal.watching(|watch| solver.farthest_states(&start, watch))?.unzip();
            let states: Vec<String> = states.iter().flatten().map(write).collect();
            match self.format {
                Format::Json => out.json(
                    &json!({"eccentricity": distance, "count": states.len(), "states": states}),
                )?,
                Format::Text if distance.is_none() => writeln!(out, "{}", length_text(distance))?,
                Format::Text => states.iter().try_for_each(|state| writeln!(out, "{state}"))?,
                Format::Csv => {
                    writeln!(out, "state,distance")?;
                    states.iter().try_for_each(|state| {
                        writeln!(out, "{},{}", csv_state(state), length_text(distance))
                    })?;
                }
            }
            (distance.map(Into::into), states.len().into())
        } else {
            let found =
                terminal.watching(|watch| solver.eccentricity(&start, watch))?.written(write);
            let (length, witness) = (
                length_text(found.eccentricity.as_ref()),
                found.witness.as_deref().unwrap_or_default(),
            );
            match self.format {
                Format::Json => out.json(&found)?,
                Format::Text => writeln!(out, "{length}")?,
                Format::Csv => writeln!(
                    out,
                    "eccentricity,count,witness\n{length},{},{}",
                    found.count,
                    csv_state(witness)
                )?,
            }
            (found.eccentricity, found.count)
        };
        let answer = Answer::yes_if(distance.is_some());
        terminal.summary(out, || match distance {
            Some(distance) => {
                format!("farthest: {}, {} away", counted(count, "state"), counted(distance, "move"))
            }
            None => "some states cannot be reached; `hanoi census` counts them".to_owned(),
        })?;
        Ok(answer)
    }
}
