//! A request's puzzle, checked and laid out, and its states and moves as the page writes them.

use std::ops::RangeInclusive;

use hanoigraph::drawing::{Layout, MAX_DRAWN, Network, Walk};
use hanoigraph::grading::{Attempt, Replay, Step};
use hanoigraph::{Description, Error, Move, Notation, Peg, Problem, Result, Rules, Space, State};
use serde::Serialize;

use crate::Puzzle;

/// The pegs that the explorer shows. Each is one digit, and one key.
pub const PEGS: RangeInclusive<usize> = 3..=9;

/// The disks that the explorer shows. Even 3^32 moves can be counted exactly in a script.
pub const DISKS: RangeInclusive<usize> = 1..=32;

/// The most moves of a game or an attempt.
const MOST_MOVES: usize = 100_000;

/// Coordinates in which the towers lie at distance 1 from the origin.
pub type Point = Vec<f64>;

/// A state and its place on the graph.
#[derive(Serialize)]
pub struct Spot {
    state: String,
    /// Empty if the graph is too large to draw.
    point: Point,
}

pub struct Stage {
    pub problem: Problem,
    /// `None` if the graph is too large to draw.
    layout: Option<(Space, Layout)>,
    /// The distance of the towers from the origin, in the layout's own units.
    pub reach: f64,
}

impl Stage {
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        within(PEGS, puzzle.pegs, "pegs")?;
        if let Some(disks) = puzzle.disks {
            within(DISKS, disks.try_into().unwrap_or(usize::MAX), "disks")?;
        }
        let notation = Notation::default();
        let rules =
            notation.read_rules(puzzle.rules.as_deref().unwrap_or("complete"), puzzle.pegs)?;
        let (from, to) = (puzzle.from.as_deref(), puzzle.to.as_deref());
        let problem = Description { notation, disks: puzzle.disks, from, to }.problem(&rules)?;
        within(DISKS, problem.disks(), "disks")?;

        let mut stage = Self { problem, layout: None, reach: 1.0 };
        if stage.problem.disks() <= stage.most_drawn() {
            let space = Space::new(&rules, stage.problem.disks())?;
            let layout = Layout::new(&space)?;
            stage.reach = layout.coordinates(0).iter().map(|x| x * x).sum::<f64>().sqrt();
            stage.layout = Some((space, layout));
        }
        Ok(stage)
    }

    pub fn rules(&self) -> &Rules {
        self.problem.rules()
    }

    /// Whether the graph lies in a plane, where only the part in view need be drawn.
    pub fn is_flat(&self) -> bool {
        self.rules().pegs() == 3
    }

    /// The most disks whose graph can be drawn under these rules.
    pub fn most_drawn(&self) -> usize {
        if self.is_flat() { *DISKS.end() } else { Network::most_disks(self.rules(), MAX_DRAWN) }
    }

    /// The numbering of the states, if the graph can be drawn.
    pub fn space(&self) -> Result<&Space> {
        let too_large = || Error::limit("the graph is too large to draw");
        self.layout.as_ref().map(|(space, _)| space).ok_or_else(too_large)
    }

    pub fn point(&self, state: &[Peg]) -> Point {
        let Some((space, layout)) = &self.layout else { return Point::new() };
        let mut point = layout.coordinates(space.index(state));
        for x in &mut point {
            *x /= self.reach;
            // Only a flat graph is magnified enough to need every digit.
            if !self.is_flat() {
                *x = (*x * 1e6).round() / 1e6;
            }
        }
        point
    }

    pub fn spot(&self, state: &[Peg]) -> Spot {
        Spot { state: self.write(state), point: self.point(state) }
    }

    pub fn write(&self, state: &[Peg]) -> String {
        Notation::default().state(state, self.rules().pegs())
    }

    pub fn read(&self, state: &str) -> Result<State> {
        Notation::default().read_state(state, self.rules().pegs(), Some(self.problem.disks()))
    }

    /// Plays a list of moves until one is illegal.
    pub fn replay(&self, start: &State, moves: &str) -> Result<Replay> {
        let (pairs, rest) = moves.as_bytes().as_chunks::<2>();
        if !rest.is_empty() || !moves.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(Error::input("moves must be pairs of digits, such as 1312"));
        }
        check_length(pairs.len())?;
        let step = |pair: &[u8; 2]| {
            let [from, to] = pair.map(|digit| Peg::from(digit).wrapping_sub(b'1'.into()));
            Step::Between { disk: None, from, to }
        };
        Ok(Replay::new(self.rules(), start, &pairs.iter().map(step).collect::<Attempt>()))
    }

    /// A list of moves from the start, all of which must be legal.
    pub fn walk(&self, moves: &str) -> Result<Walk> {
        let start = self.problem.start().clone();
        let replay = self.replay(&start, moves)?;
        match fault(&replay) {
            None => Ok(Walk { start, moves: replay.moves }),
            Some(why) => {
                Err(Error::input(format!("move {} is illegal: {why}", replay.moves.len() + 1)))
            }
        }
    }
}

/// Why a replay stopped short, if it did.
pub fn fault(replay: &Replay) -> Option<String> {
    replay.fault.map(|fault| fault.reason(&replay.board, Notation::default()))
}

pub fn write_move(step: Move) -> String {
    [step.from, step.to].map(|peg| Notation::default().peg(peg)).concat()
}

pub fn check_length(moves: usize) -> Result<()> {
    if moves > MOST_MOVES {
        return Err(Error::limit(format!(
            "the explorer replays {MOST_MOVES} moves at most; `hanoi check` grades more"
        )));
    }
    Ok(())
}

fn within(range: RangeInclusive<usize>, count: usize, noun: &str) -> Result<()> {
    let message = || format!("the explorer shows {} to {} {noun}", range.start(), range.end());
    match count {
        _ if count < *range.start() => Err(Error::input(message())),
        _ if count > *range.end() => Err(Error::limit(message())),
        _ => Ok(()),
    }
}
