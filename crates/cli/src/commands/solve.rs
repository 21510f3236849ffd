//! `hanoi solve`

use clap::Args;
use hanoigraph::{BigUint, Optimality, Solution};

use crate::failure::{Answer, Outcome};
use crate::flags::{Format, PuzzleFlags};
use crate::long_run::LongRunFlags;
use crate::move_writer::{MoveWriter, PartFlags};
use crate::output::Output;
use crate::problem_file::Ties;
use crate::terminal::{self, Terminal, counted};

/// Give a shortest solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi solve -n 3
  hanoi solve -p 4 --from 2143 --to '??44' --format json
  hanoi solve -n 64 --skip 10^18 --take 3
  hanoi solve -p 4 -n 4 --all
  hanoi solve --problem pfile8.pddl")]
pub struct Solve {
    #[command(flatten)]
    part: PartFlags,

    /// Give every shortest solution, with a blank line between them
    #[arg(long)]
    all: bool,

    /// Draw one of the shortest solutions uniformly at random, with this seed
    #[arg(long, value_name = "S", conflicts_with = "all")]
    seed: Option<u64>,

    /// Only solutions whose middle is regular: just before the largest disk moves, each disk that
    /// rests on another rests on the next larger one
    #[arg(long)]
    regular: bool,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: LongRunFlags,
}

impl Solve {
    pub fn run(self, out: &mut Output) -> Outcome {
        let (problem, notation) = (
            self.puzzle
                .problem_within(&self.search, Ties::refused_if(self.all || self.seed.is_some()))?,
            self.puzzle.notation()?,
        );
        let solver = self.search.solver(problem.rules())?;
        let terminal = Terminal::for_problem(&problem, &notation)
            .with(self.search.watch_problem("solutions", &problem)?);
        let writer = MoveWriter::new(out, &self.part, notation, problem.rules().pegs())
            .for_task(self.puzzle.file.task()?);
        let solutions = || super::count::solutions(&solver, &problem, self.regular, &terminal);

        if self.all {
            let solutions = solutions()?;
            let count = solutions.as_ref().map_or(BigUint::ZERO, |all| all.count().clone());
            terminal.streaming(|watch| {
                writer.all(solutions.iter().flat_map(|all| all.iter()), &count, watch)
            })?;
            terminal.summary(out, || super::count::summary(solutions.as_ref()))?;
            return Ok(Answer::yes_if(solutions.is_some()));
        }
        let solution = match self.seed {
            Some(seed) => solutions()?.map(|all| all.sample(seed)),
            None if self.regular => {
                terminal.watching(|watch| solver.solve_regular(&problem, watch))?
            }
            None => terminal.watching(|watch| solver.solve(&problem, watch))?,
        };
        let optimality = solution.as_ref().map_or(Optimality::Proved, Solution::optimality);
        if self.part.format() != Format::Json {
            terminal::note_optimality(optimality);
        }
        terminal.streaming(|watch| writer.one(solution.as_ref(), watch))?;
        terminal.summary(out, || summary(solution.as_ref().map(Solution::length), optimality))?;
        Ok(Answer::yes_if(solution.is_some()))
    }
}

/// The summary of a job that found a length.
pub fn summary(length: Option<&BigUint>, optimality: Optimality) -> String {
    match length {
        Some(length) => format!("{}, {optimality} shortest", counted(length.clone(), "move")),
        None => "no moves lead to the goal".to_owned(),
    }
}
