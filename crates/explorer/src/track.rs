//! Tracks: the states that a game, a solution, the tour or an attempt passes through.

use hanoigraph::grading::{Detail, Grade, Grader, Reader, Replay};
use hanoigraph::{BigUint, Error, Move, Notation, Solution, Solver, State, Watch};
use hanoigraph::{Result, exact};
use serde::Serialize;

use crate::desk::Desk;
use crate::stage::{Spot, Stage, check_length, fault, write_move};

/// The most moves of a solution that are sent whole. It lets in the tour of nine disks.
const MOST_WHOLE: u64 = 20_000;

/// The moves in one stretch of a longer solution.
const STRETCH: usize = 1024;

#[derive(Serialize)]
pub struct Track {
    /// The number of moves in the whole.
    #[serde(serialize_with = "exact::integer")]
    length: BigUint,
    /// The number of moves from one spot to the next. Above 1, the spots are only an outline.
    stride: u64,
    spots: Vec<Spot>,
    /// The moves between the spots; none in an outline.
    moves: String,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stepped {
    Spot(Spot),
    Illegal(String),
}

#[derive(Serialize)]
pub struct Graded {
    track: Track,
    grade: Grade,
}

impl Track {
    fn along(stage: &Stage, mut state: State, steps: impl IntoIterator<Item = Move>) -> Self {
        let (mut spots, mut moves) = (vec![stage.spot(&state)], String::new());
        for step in steps {
            state.apply(step);
            spots.push(stage.spot(&state));
            moves += &write_move(step);
        }
        Self { length: (spots.len() - 1).into(), stride: 1, spots, moves }
    }

    /// The stretch of a solution after `skip` moves; or else the whole, in outline if it is long.
    fn of(stage: &Stage, solution: &Solution, skip: Option<u64>, watch: &Watch) -> Result<Self> {
        let length = solution.length().clone();
        if let Some(skip) = skip {
            let (state, moves) = solution.after(&skip.into())?;
            return Ok(Self { length, ..Self::along(stage, state, moves.take(STRETCH)) });
        }
        // With a power of three, the outline of the tour is the tour of the larger disks.
        let mut stride = 1;
        while length > BigUint::from(stride) * MOST_WHOLE {
            stride *= 3;
        }
        if stride == 1 {
            return Ok(Self::along(stage, solution.start().clone(), solution.moves()));
        }
        let skips = (0..).map(|count: u64| BigUint::from(count) * stride);
        let spot = |skip: BigUint| {
            watch.check()?;
            Ok(stage.spot(&solution.after(&skip)?.0))
        };
        let spots = skips.take_while(|skip| *skip < &length + stride).map(spot);
        Ok(Self { spots: spots.collect::<Result<_>>()?, length, stride, moves: String::new() })
    }
}

pub fn step(stage: &Stage, state: &str, step: &str) -> Result<Stepped> {
    let replay = stage.replay(&stage.read(state)?, step)?;
    Ok(fault(&replay)
        .map_or_else(|| Stepped::Spot(stage.spot(replay.board.state())), Stepped::Illegal))
}

pub fn walk(stage: &Stage, moves: &str) -> Result<Track> {
    let walk = stage.walk(moves)?;
    Ok(Track::along(stage, walk.start, walk.moves))
}

pub fn shortest(stage: &Stage, solver: &Solver, skip: Option<u64>, watch: &Watch) -> Result<Track> {
    let unreachable = || Error::input("the goal cannot be reached from the start");
    Track::of(stage, &solver.solve(&stage.problem, watch)?.ok_or_else(unreachable)?, skip, watch)
}

pub fn tour(stage: &Stage, skip: Option<u64>, watch: &Watch) -> Result<Track> {
    let tour = hanoigraph::tour(stage.problem.disks(), watch)?;
    let has_its_arcs =
        [(0, 1), (1, 0), (1, 2), (2, 1)].iter().all(|&(a, b)| stage.rules().allows(a, b));
    if !stage.is_flat() || !has_its_arcs || tour.start() != stage.problem.start() {
        return Err(Error::input(
            "the grand tour starts from the first tower of three pegs, and moves between neighbours",
        ));
    }
    Track::of(stage, &tour, skip, watch)
}

pub fn attempt(
    stage: &Stage,
    desk: &Desk,
    text: &str,
    notation: &str,
    watch: &Watch,
) -> Result<Graded> {
    let (rules, start) = (stage.rules(), stage.problem.start());
    let may_count_from_0 = notation.is_empty();
    let reader = Reader { notation: notation.parse()?, may_count_from_0, ..Reader::default() };
    let attempt = reader.read(text, rules, start);
    check_length(attempt.steps.len())?;
    // Its messages name pegs as the board on the page does, whatever the text called them.
    let mut grader = Grader::new(Notation::default(), Detail::Totals);
    let grade = grader.grade(&desk.solver, &stage.problem, &attempt, watch)?;
    let moves = Replay::new(rules, start, &attempt).moves;
    Ok(Graded { track: Track::along(stage, start.clone(), moves), grade })
}
