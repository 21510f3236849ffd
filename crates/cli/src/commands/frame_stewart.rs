//! `hanoi frame-stewart`

use std::io::Write;
use std::ops::RangeInclusive;

use clap::Args;
use hanoigraph::Error;

use crate::failure::{Answer, Outcome};
use crate::flags::{self, Format};
use crate::long_run::LongRunFlags;
use crate::output::Output;
use crate::terminal::{Terminal, counted};

/// The most rows in one table.
const MAX_ROWS: usize = 1_000_000;

/// Give the Frame–Stewart table: lengths from tower to tower, best splits, and what is proved
///
/// A split is the number of smallest disks that are parked on one peg while the rest move.
#[derive(Args)]
#[command(
    visible_alias = "table",
    after_help = "\
Examples:
  hanoi frame-stewart -p 3-6 -n 12
  hanoi frame-stewart -p 5 -n 10-13 --prove --format csv"
)]
pub struct FrameStewart {
    /// Number of pegs, or a range such as 3-6
    #[arg(short, long, value_name = "P", default_value = "3-6", value_parser = |text: &str| range(text, None))]
    pegs: RangeInclusive<usize>,

    /// Greatest number of disks, or a range such as 10-20
    #[arg(short = 'n', long, value_name = "N", default_value = "10", value_parser = |text: &str| range(text, Some(1)))]
    disks: RangeInclusive<usize>,

    /// Confirm each row by search
    #[arg(long)]
    prove: bool,

    /// Form of the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    search: LongRunFlags,
}

/// Reads `3-6`, or one number: the end of a range that begins at `first` if given, else at itself.
fn range(text: &str, first: Option<usize>) -> Result<RangeInclusive<usize>, String> {
    let number = |text: &str| flags::size(text).map(|size| size.try_into().unwrap_or(usize::MAX));
    let (low, high) = match text.split_once('-').or_else(|| text.split_once("..")) {
        Some((low, high)) => (number(low)?, number(high)?),
        None => number(text).map(|last| (first.unwrap_or(last).min(last), last))?,
    };
    if low > high { Err("put the smaller number first".to_owned()) } else { Ok(low..=high) }
}

impl FrameStewart {
    pub fn run(self, out: &mut Output) -> Outcome {
        let job = || {
            let [pegs, disks] =
                [&self.pegs, &self.disks].map(|all| format!("{}-{}", all.start(), all.end()));
            format!("Frame–Stewart for {pegs} pegs and {disks} disks")
        };
        let (resources, terminal) =
            (self.search.resources()?, Terminal::new().with(self.search.watch_job(job)?));
        hanoigraph::FrameStewart::new(*self.pegs.end(), *self.disks.end())?;
        let widest = hanoigraph::FrameStewart::new(*self.pegs.start(), *self.disks.end())?.length;
        let count = self.pegs.clone().count() * self.disks.clone().count();
        if count > MAX_ROWS {
            return Err(Error::limit(format!(
                "a table has at most {MAX_ROWS} rows; narrow the ranges"
            ))
            .into());
        }
        let width = widest.to_string().len().clamp(6, 40);
        match self.format {
            Format::Text => writeln!(out, "pegs  disks  {:>width$}  optimality  splits", "length")?,
            Format::Csv => writeln!(out, "pegs,disks,length,splits,optimality")?,
            Format::Json => write!(out, "[")?,
        }
        let sizes = self.pegs.flat_map(|pegs| self.disks.clone().map(move |disks| (pegs, disks)));
        for (index, (pegs, disks)) in sizes.enumerate() {
            let mut row = hanoigraph::FrameStewart::new(pegs, disks)?;
            if self.prove {
                out.flush()?;
                row = terminal.watching(|watch| row.searched(&resources, watch))?;
            }
            let splits = row.splits.iter().map(usize::to_string).collect::<Vec<_>>().join(" ");
            let (length, optimality) = (&row.length, row.optimality);
            match self.format {
                Format::Text => writeln!(
                    out,
                    "{pegs:4}  {disks:5}  {length:>width$}  {optimality:10}  {splits}"
                )?,
                Format::Csv => writeln!(out, "{pegs},{disks},{length},{splits},{optimality}")?,
                Format::Json => write!(
                    out,
                    "{}\n{}",
                    if index == 0 { "" } else { "," },
                    serde_json::to_string(&row).map_err(std::io::Error::from)?
                )?,
            }
        }
        if self.format == Format::Json {
            writeln!(out, "\n]")?;
        }
        terminal.summary(out, || {
            counted(count, "row") + if self.prove { ", each found by search" } else { "" }
        })?;
        Ok(Answer::Done)
    }
}
