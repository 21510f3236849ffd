//! `hanoi completions` and `hanoi man`

use std::io::Write;
use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Cli;
use crate::failure::{Answer, Outcome};
use crate::output::Output;

/// Write a shell's completion script
#[derive(Args)]
#[command(after_help = "\
Example:
  hanoi completions bash > ~/.local/share/bash-completion/completions/hanoi")]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, out: &mut Output) -> Outcome {
        // The generator panics if it cannot write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "hanoi", &mut script);
        out.write_all(&script)?;
        Ok(Answer::Done)
    }
}

/// Write the man page
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi man | man -l -
  hanoi man --dir ~/.local/share/man/man1")]
pub struct Man {
    /// Write a page for every command into this folder
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
}

impl Man {
    pub fn run(self, out: &mut Output) -> Outcome {
        match self.dir {
            Some(dir) => std::fs::create_dir_all(&dir)
                .and_then(|()| clap_mangen::generate_to(Cli::command(), dir))?,
            None => clap_mangen::Man::new(Cli::command()).render(out)?,
        }
        Ok(Answer::Done)
    }
}
