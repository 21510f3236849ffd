//! `hanoi explore`

use std::io::Write;

use clap::Args;
use hanoigraph::{Error, Watch};
use hanoigraph_explorer::{Explorer, Puzzle, Question, Request, Server};

use crate::failure::{Answer, Outcome};
use crate::flags::{PuzzleFlags, SearchFlags};
use crate::output::Output;
use crate::problem_file::Ties;
use crate::terminal;

/// A port that stays the same from run to run keeps bookmarks working.
const USUAL_PORT: u16 = 18830;

/// The disks that the page shows when its address names none.
const USUAL_DISKS: u64 = 4;

/// Play the puzzle in a browser, and watch yourself walk its graph
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi explore
  hanoi explore -p 4 -n 5
  hanoi explore --port 8000 --no-open")]
pub struct Explore {
    /// Port on 127.0.0.1; 0 takes any free one [default: 18830 if it is free, else any]
    #[arg(long)]
    port: Option<u16>,

    /// Print the address without opening a browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: SearchFlags,
}

impl Explore {
    pub fn run(mut self, out: &mut Output) -> Outcome {
        if self.puzzle.from.is_none() && self.puzzle.to.is_none() {
            self.puzzle.disks.get_or_insert(USUAL_DISKS);
        }
        let explorer = Explorer::new(self.search.resources()?);
        let puzzle = Puzzle::from(&self.puzzle.problem_within(&self.search, Ties::Any)?);
        let view = view(&puzzle);
        explorer.answer(&Request { puzzle, question: Question::Setup }, &Watch::default())?;

        let server = match self.port {
            Some(port) => Server::bind(port),
            None => Server::bind(USUAL_PORT).or_else(|_| Server::bind(0)),
        };
        let server = server.map_err(|error| {
            Error::input(format!("cannot listen on that port: {error}; choose another with --port"))
        })?;
        let address = format!("http://{}/{view}", server.address());
        writeln!(out, "{address}")?;
        out.flush()?;
        if !self.no_open && open::that_detached(&address).is_err() {
            terminal::say("No browser could be started; open the address in one.");
        }
        terminal::say("The explorer is running. Press Ctrl-C to stop it.");
        server.run(explorer).map_err(|error| Error::input(format!("cannot serve: {error}")))?;
        Ok(Answer::Done)
    }
}

/// The end of the address that opens the page on a puzzle. It leaves out what the page assumes.
fn view(Puzzle { pegs, disks, rules, from, to }: &Puzzle) -> String {
    let disks = disks.unwrap_or(USUAL_DISKS);
    let tower = |peg: usize| peg.to_string().repeat(disks as usize);
    let parts = [
        ("pegs", Some(pegs.to_string()), "3".to_owned()),
        ("disks", Some(disks.to_string()), USUAL_DISKS.to_string()),
        ("rules", rules.as_ref().map(|rules| rules.replace('>', "%3E")), "complete".to_owned()),
        ("from", from.clone(), tower(1)),
        ("to", to.clone(), tower(*pegs)),
    ];
    let unusual = parts.into_iter().filter_map(|(name, value, usual)| {
        value.filter(|value| *value != usual).map(|value| format!("{name}={value}"))
    });
    let parts: Vec<String> = unusual.collect();
    if parts.is_empty() { String::new() } else { format!("#{}", parts.join("&")) }
}
