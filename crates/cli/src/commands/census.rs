//! `hanoi census`

use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::Args;
use hanoigraph::{BigUint, Notation, Solver, State};

use crate::failure::{Answer, Outcome};
use crate::flags::{Format, PuzzleFlags};
use crate::long_run::LongRunFlags;
use crate::output::{Output, csv_state};
use crate::terminal::{self, Terminal, counted};

const HISTOGRAM_COLUMNS: usize = 72;
const HISTOGRAM_ROWS: usize = 6;

/// Count the states at each distance from a state
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi census -p 4 -n 15
  hanoi census --from 2131 --rules cyclic --format csv
  hanoi census -n 3 --states")]
pub struct Census {
    /// Give each state with its distance, nearest first
    #[arg(long, conflicts_with = "checkpoint")]
    pub(super) states: bool,

    /// Form of the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    pub(super) puzzle: PuzzleFlags,

    #[command(flatten)]
    search: LongRunFlags,
}

impl Census {
    pub fn run(self, out: &mut Output) -> Outcome {
        let ((rules, start), notation) = (self.puzzle.start()?, self.puzzle.notation()?);
        let solver = self.search.solver(&rules)?;
        let terminal = Terminal::for_state(&rules, &start, &notation)
            .with(self.search.watch_state("census", &rules, &start)?);
        if self.states {
            let (reached, farthest) =
                self.list_states(&solver, &start, notation, &terminal, out)?;
            let unreachable = BigUint::from(rules.pegs()).pow(start.disks() as u32) - reached;
            return summarise(&terminal, out, reached, farthest, unreachable);
        }
        let census = terminal.watching(|watch| solver.census(&start, watch))?;
        let mut layers = census.layers.iter().enumerate();
        match self.format {
            Format::Json => out.json(&census)?,
            Format::Csv => {
                writeln!(out, "distance,states")?;
                layers.try_for_each(|(distance, states)| writeln!(out, "{distance},{states}"))?;
            }
            Format::Text => {
                let width =
                    census.layers.iter().max().map_or(0, |widest| widest.to_string().len()).max(6);
                writeln!(out, "distance  {:>width$}", "states")?;
                layers.try_for_each(|(distance, states)| {
                    writeln!(out, "{distance:8}  {states:width$}")
                })?;
            }
        }
        if terminal.is_shown() {
            out.flush()?;
            histogram(&census.layers).into_iter().for_each(terminal::say);
        }
        summarise(
            &terminal,
            out,
            census.layers.iter().sum(),
            census.layers.len() as u64 - 1,
            census.unreachable,
        )
    }

    /// Streams the states, and gives their number and the greatest distance.
    fn list_states(
        &self,
        solver: &Solver,
        start: &State,
        notation: Notation,
        terminal: &Terminal,
        out: &mut Output,
    ) -> Outcome<(u64, u64)> {
        let (mut reached, mut farthest, mut text, mut written) = (0, 0, String::new(), Ok(()));
        let mut write = |state: &str, distance: u64| -> io::Result<()> {
            let is_first = reached == 0;
            (reached, farthest) = (reached + 1, distance);
            let mut digits = itoa::Buffer::new();
            let distance = digits.format(distance);
            match self.format {
                Format::Text => [state, " ", distance, "\n"]
                    .iter()
                    .try_for_each(|part| out.write_all(part.as_bytes())),
                Format::Csv => writeln!(
                    out,
                    "{}{},{distance}",
                    if is_first { "state,distance\n" } else { "" },
                    csv_state(state)
                ),
                Format::Json => write!(
                    out,
                    "{}\n{{\"state\":\"{state}\",\"distance\":{distance}}}",
                    if is_first { "[" } else { "," }
                ),
            }
        };
        terminal.streaming(|watch| {
            solver.for_each_distance(start, watch, |state, distance| {
                text.clear();
                notation.push_state(state, solver.rules().pegs(), &mut text);
                written = write(&text, distance);
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        })?;
        written?;
        if self.format == Format::Json {
            writeln!(out, "\n]")?;
        }
        Ok((reached, farthest))
    }
}

fn summarise(
    terminal: &Terminal,
    out: &mut Output,
    reached: u64,
    farthest: u64,
    unreachable: BigUint,
) -> Outcome {
    let mut line = format!("{} within {}", counted(reached, "state"), counted(farthest, "move"));
    if unreachable != BigUint::ZERO {
        line += &format!("; {} cannot be reached", counted(unreachable, "state"));
        if !terminal.is_shown() {
            terminal::say(format_args!("note: {line}"));
        }
    }
    terminal.summary(out, || line)?;
    Ok(Answer::Done)
}

/// The layers as bars, over an axis from 0 to the greatest distance.
fn histogram(layers: &[u64]) -> Vec<String> {
    let mean = |group: &[u64]| group.iter().sum::<u64>() as f64 / group.len() as f64;
    let bars: Vec<f64> =
        layers.chunks(layers.len().div_ceil(HISTOGRAM_COLUMNS)).map(mean).collect();
    let (tallest, width) =
        (bars.iter().copied().fold(0.0, f64::max), (HISTOGRAM_COLUMNS / bars.len()).min(3));
    let blocks = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
    let row = |row: usize| {
        let eighths = |bar: &f64| {
            ((bar / tallest * (8 * HISTOGRAM_ROWS) as f64).ceil() as usize).saturating_sub(8 * row)
        };
        bars.iter().map(|bar| blocks[eighths(bar).min(8)].repeat(width)).collect()
    };
    let axis = format!("0{:>1$}", layers.len() - 1, bars.len() * width - 1);
    (0..HISTOGRAM_ROWS).rev().map(row).chain([axis]).collect()
}
