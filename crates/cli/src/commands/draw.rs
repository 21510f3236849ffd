//! `hanoi draw`, and the flags that its pictures share.

mod attempts;
mod board;
mod census;
mod graph;
mod tour;

use std::path::PathBuf;
use std::str::FromStr;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use hanoigraph::drawing::{Format, Labels, Options, Picture, Theme};
use hanoigraph::{Error, Result};

use crate::failure::{Answer, Outcome};
use crate::flags::{PuzzleFlags, size};
use crate::output::Output;
use crate::save;
use crate::terminal::Terminal;

/// Draw a game graph, the grand tour, a board or a census
#[derive(Subcommand)]
pub enum Draw {
    Graph(Box<graph::Graph>),
    Tour(tour::Tour),
    Board(board::Board),
    Census(census::Census),
}

impl Draw {
    pub fn run(self, out: &mut Output) -> Outcome {
        match self {
            Self::Graph(command) => command.run(out),
            Self::Tour(command) => command.run(out),
            Self::Board(command) => command.run(out),
            Self::Census(command) => command.run(out),
        }
    }
}

/// Reads one of the library's words, and lets help and completion list them.
pub fn one_of<T>(names: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: FromStr<Err = Error> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).try_map(|word| word.parse::<T>())
}

#[derive(Args)]
#[command(next_help_heading = "Picture")]
struct PictureFlags {
    /// File to write; its extension picks the format: svg, png, pdf, gif or glb
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Width in pixels
    #[arg(long, visible_alias = "width", value_name = "PIXELS", value_parser = size, default_value_t = Options::default().size.into())]
    size: u64,

    /// Background
    #[arg(long, value_parser = one_of::<Theme>(Theme::NAMES), default_value_t, ignore_case = true)]
    theme: Theme,

    /// Text above the picture
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
}

/// A file whose name and options have been checked, before any slow work.
struct Target {
    path: PathBuf,
    format: Format,
    options: Options,
}

impl PictureFlags {
    /// Adds these flags to the options that are particular to a picture.
    fn target(self, puzzle: &PuzzleFlags, particular: Options) -> Result<Target> {
        let Self { output: path, size, theme, title } = self;
        let format =
            save::extension(&path).parse().map_err(|error: Error| error.at("the extension"))?;
        let (size, notation) = (size.try_into().unwrap_or(u32::MAX), puzzle.notation()?);
        let options = Options { size, theme, title, notation, ..particular };
        options.check()?;
        save::check(&path)?;
        Ok(Target { path, format, options })
    }
}

impl Target {
    fn draw(&self, picture: &Picture, terminal: &Terminal, out: &mut Output) -> Outcome {
        let bytes = terminal.watching(|_| picture.render(self.format, &self.options))?;
        save::save(&self.path, |file| file.write_all(&bytes))?;
        terminal.summary(out, || format!("wrote {}", self.path.display()))?;
        Ok(Answer::Done)
    }
}

/// What graphs and tours share.
#[derive(Args)]
struct StateFlags {
    /// Labels on the states; auto gives digits while they fit
    #[arg(long, value_parser = one_of::<Labels>(Labels::NAMES), default_value_t, ignore_case = true)]
    labels: Labels,

    /// Leave out the legend
    #[arg(long)]
    no_legend: bool,

    /// Draw these numbers of disks side by side, such as 1-6 or 3,4,7,8
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = span, conflicts_with_all = ["disks", "from", "to", "problem"])]
    sheet: Vec<(u16, u16)>,
}

impl StateFlags {
    fn options(&self) -> Options {
        Options { labels: self.labels, legend: !self.no_legend, ..Options::default() }
    }

    fn sheet(&self) -> Option<Vec<usize>> {
        let sizes = self.sheet.iter().flat_map(|&(first, last)| first..=last).map(usize::from);
        (!self.sheet.is_empty()).then(|| sizes.collect())
    }
}

fn span(text: &str) -> Result<(u16, u16), &'static str> {
    let (first, last) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    let span = first.trim().parse().ok().zip(last.trim().parse().ok());
    span.filter(|(first, last)| first <= last)
        .ok_or("give numbers of disks, such as 1-6 or 3,4,7,8")
}

/// What tours and boards share.
#[derive(Args)]
struct MotionFlags {
    /// Make an SVG move; a GIF always does
    #[arg(long)]
    animate: bool,

    /// Length of the animation [default: by the number of moves]
    #[arg(long, value_name = "S")]
    seconds: Option<f32>,
}

impl MotionFlags {
    fn options(&self, others: Options) -> Options {
        Options { animate: self.animate || self.seconds.is_some(), seconds: self.seconds, ..others }
    }
}
