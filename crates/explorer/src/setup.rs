//! The puzzle as understood, with what it takes to draw it.

use hanoigraph::drawing::{Color, MAX_DRAWN, Network, Theme, View};
use hanoigraph::{BigUint, Move, Notation, State};
use serde::Serialize;

use crate::graph::SHADES;
use crate::stage::{DISKS, PEGS, Point, Spot, Stage, write_move};

#[derive(Serialize)]
pub struct Setup {
    pegs: usize,
    disks: usize,
    rules: String,
    /// The moves that the rules allow.
    arcs: Vec<String>,
    start: Spot,
    goal: String,
    /// Empty unless the goal is one state of a graph that can be drawn.
    goal_point: Point,
    /// The number of states, in digits: it may be more than a script can hold.
    states: String,
    has_middles: bool,
    /// The length on the graph of a move of the smallest disk; 0 if the graph is not drawn.
    step: f64,
    /// The most disks whose graph is drawn.
    most_drawn: usize,
    /// The most disks whose saved picture can have marks on it.
    most_marked: usize,
    view: View,
    limits: Limits,
    light: Colors,
    dark: Colors,
}

#[derive(Serialize)]
struct Limits {
    pegs: [usize; 2],
    disks: [usize; 2],
}

#[derive(Serialize)]
struct Colors {
    paper: Color,
    ink: Color,
    link: Color,
    /// For each peg, the copy whose largest disk is on it.
    copies: Vec<Color>,
    /// For each disk, its own colour and that of its number.
    disks: Vec<[Color; 2]>,
    /// For each shade of distance or progress.
    scale: Vec<Color>,
}

pub fn describe(stage: &Stage) -> Setup {
    let (problem, rules, notation) = (&stage.problem, stage.rules(), Notation::default());
    let (pegs, disks) = (rules.pegs(), problem.disks());
    let tower = State::tower(disks, 0);
    let ends = [stage.point(&tower), stage.point(&tower.after(Move { disk: 0, from: 0, to: 1 }))];
    let colors = |theme: Theme| {
        let palette = theme.palette();
        let fills = (0..disks).map(|disk| palette.disk(disk, disks));
        Colors {
            paper: palette.paper,
            ink: palette.ink,
            link: palette.link,
            copies: (0..=rules.last_peg()).map(|peg| palette.peg(peg)).collect(),
            disks: fills.map(|fill| [fill, fill.contrast()]).collect(),
            scale: (0..SHADES).map(|at| palette.scale(at as f32 / (SHADES - 1) as f32)).collect(),
        }
    };
    Setup {
        pegs,
        disks,
        rules: notation.rules(rules),
        arcs: rules.arcs().map(|(from, to)| write_move(Move { disk: 0, from, to })).collect(),
        start: stage.spot(problem.start()),
        goal: notation.goal(problem.goal(), pegs),
        goal_point: problem.goal().state().map(|goal| stage.point(&goal)).unwrap_or_default(),
        states: BigUint::from(pegs).pow(disks as u32).to_string(),
        has_middles: problem.tower_pegs().is_some() && rules.is_complete(),
        step: ends[0].iter().zip(&ends[1]).fold(0.0, |length, (a, b)| f64::hypot(length, a - b)),
        most_drawn: stage.most_drawn(),
        most_marked: Network::most_disks(rules, MAX_DRAWN),
        view: View::standard(pegs),
        limits: Limits { pegs: PEGS.into_inner().into(), disks: DISKS.into_inner().into() },
        light: colors(Theme::Light),
        dark: colors(Theme::Dark),
    }
}
