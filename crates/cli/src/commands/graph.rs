//! `hanoi graph`

use std::io::Write;

use clap::Args;
use hanoigraph::{GraphFacts, GraphQuestions};

use crate::failure::{Answer, Outcome};
use crate::flags::{Format, PuzzleFlags};
use crate::long_run::LongRunFlags;
use crate::output::{Output, csv_state, length_text};
use crate::terminal::Terminal;

/// Give facts of the whole graph
///
/// States, edges, degrees and the links between copies come from formulas, at any size. If any
/// rule is one-way, edges are arcs and a degree is the number of legal moves.
#[derive(Args)]
#[command(after_help = "\
Examples:
  hanoi graph -p 4 -n 100
  hanoi graph -p 4 -n 7 --diameter --radius --mean-distance --format json")]
pub struct Graph {
    /// Add the greatest distance between two states
    #[arg(long)]
    diameter: bool,

    /// Add the least eccentricity
    #[arg(long)]
    radius: bool,

    /// Add the radius and the states that have it as their eccentricity
    #[arg(long, alias = "center")]
    centre: bool,

    /// Add the mean distance over ordered pairs of distinct states, and the exact sum
    #[arg(long, alias = "mean_distance")]
    mean_distance: bool,

    /// Add the number of ordered pairs at each distance
    #[arg(long)]
    distribution: bool,

    /// Form of the result
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,

    #[command(flatten)]
    puzzle: PuzzleFlags,

    #[command(flatten)]
    search: LongRunFlags,
}

impl Graph {
    pub fn run(self, out: &mut Output) -> Outcome {
        let (problem, notation) = (self.puzzle.problem()?, self.puzzle.notation()?);
        let solver = self.search.solver(problem.rules())?;
        let Self { diameter, radius, centre, mean_distance, distribution, .. } = self;
        let asked = GraphQuestions { diameter, radius, centre, mean_distance, distribution };
        let job = || {
            let flags = [diameter, radius || centre, mean_distance || distribution];
            let names =
                ["diameter", "radius", "distances"].into_iter().zip(flags).filter(|flag| flag.1);
            let names: Vec<_> = names.map(|flag| flag.0).collect();
            format!("graph of {} disks: {}", problem.disks(), names.join(", "))
        };
        let terminal = Terminal::new().with(self.search.watch(problem.rules(), job)?);
        let facts = terminal.watching(|watch| solver.graph(problem.disks(), asked, watch))?;
        let facts = facts.written(|state| notation.state(state, problem.rules().pegs()));
        match self.format {
            Format::Json => out.json(&facts)?,
            Format::Text => rows(&facts).iter().try_for_each(|(name, value)| {
                writeln!(out, "{:20} {value}", name.replace('_', " "))
            })?,
            Format::Csv => {
                writeln!(out, "fact,value")?;
                rows(&facts)
                    .iter()
                    .try_for_each(|(name, value)| writeln!(out, "{name},{}", csv_state(value)))?;
            }
        }
        terminal.summary(out, || format!("rules {}", notation.rules(problem.rules())))?;
        Ok(Answer::Done)
    }
}

fn rows(facts: &GraphFacts<String>) -> Vec<(String, String)> {
    let mut rows = Vec::new();
    let mut add =
        |name: &str, value: &dyn ToString| rows.push((name.to_owned(), value.to_string()));
    add("pegs", &facts.pegs);
    add("disks", &facts.disks);
    add("states", &facts.states);
    add("edges", &facts.edges);
    add("directed", &facts.directed);
    add("strongly_connected", &facts.strongly_connected);
    add("links_per_pair", &facts.links_per_pair);
    add("links", &facts.links);
    for degree in facts.degrees.iter().flatten() {
        add(&format!("states_of_degree_{}", degree.degree), &degree.states);
    }
    for (name, length) in [
        ("diameter", &facts.diameter),
        ("radius", &facts.radius),
        ("distance_sum", &facts.distance_sum),
    ] {
        length.iter().for_each(|length| add(name, &length_text(length.as_ref())));
    }
    match (&facts.mean_distance, &facts.distance_sum) {
        (Some(None), Some(Some(_))) => add("mean_distance", &"beyond 1e308"),
        (Some(mean), _) => add("mean_distance", &length_text(*mean)),
        (None, _) => {}
    }
    facts.centre.iter().flatten().for_each(|state| add("centre", state));
    for (distance, pairs) in facts.distribution.iter().flatten().enumerate() {
        add(&format!("pairs_at_distance_{distance}"), pairs);
    }
    rows
}
