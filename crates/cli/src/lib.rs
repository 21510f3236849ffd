//! The `hanoi` command: flags in, results out, and no mathematics.

mod attempts;
mod commands;
mod failure;
mod flags;
mod input;
mod long_run;
mod move_writer;
mod output;
mod problem_file;
mod ranks;
mod rows;
pub mod save;
mod table;
mod terminal;

use std::ffi::OsString;
use std::io::Write;

use clap::Parser;

use crate::output::Output;

/// Exact answers for the Towers of Hanoi and its game graphs, on any number of pegs.
///
/// A state is the peg of each disk, smallest disk first, with pegs from 1: in 221 the largest
/// disk is on peg 1. --notation reads and writes other conventions.
#[derive(Parser)]
#[command(
    name = "hanoi",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  hanoi solve -n 3
  hanoi distance -p 4 --from 142314441224 --to 142114212441
  hanoi census -p 4 -n 15

Exit status:
  0 done, 1 the answer is no, 2 bad input, 3 over the memory budget or a limit,
  130 interrupted after saving a checkpoint"
)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Runs the command line, whose first word is the program's name, and gives its exit status.
pub fn run(words: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(words) {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    #[cfg(feature = "mpi")]
    return ranks::mpi::run(cli.command.is_shared(), || execute(cli.command));
    #[cfg(not(feature = "mpi"))]
    execute(cli.command)
}

fn execute(command: commands::Command) -> u8 {
    let mut out = Output::new();
    let outcome = command.run(&mut out).and_then(|answer| Ok(out.flush().map(|()| answer)?));
    outcome.map_or_else(|failure| failure.report(), |answer| answer as u8)
}
