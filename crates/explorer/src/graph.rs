//! The graph as flat arrays, ready to draw.

use hanoigraph::drawing::{Edge, Network, Overlay, Show, Window, Zoom};
use hanoigraph::{Error, Goal, Peg, Reservation, Result, Solver, State, Watch};
use serde::Serialize;

use crate::stage::Stage;

/// The steps of the colour scale.
pub const SHADES: u64 = 64;

/// A window may be this many of its finest edges wide or high, which bounds what it holds.
const WIDEST_WINDOW: f64 = 2048.0;

/// What a state costs for each peg, with its edges, until the answer is written.
const BYTES_A_STATE_AND_PEG: u64 = 200;

#[derive(Serialize)]
pub struct Graph {
    dimensions: usize,
    /// Each node's state. Where smaller disks are not told apart, they rest on the next larger.
    states: Vec<String>,
    /// The coordinates of one node after another.
    points: Vec<f64>,
    /// Each node's place among the colours of the copies, or of the scale; -1 if it is out of reach.
    shades: Vec<i8>,
    /// The distances at the ends of the scale, if nodes are coloured by distance.
    range: Option<[u64; 2]>,
    /// Pairs of nodes that a move of any disk but the largest joins.
    edges: Vec<u32>,
    /// Pairs of nodes that a move of the largest disk joins.
    links: Vec<u32>,
    /// The pairs in either list that can be walked only from first to second.
    one_way: Vec<u32>,
    /// The number of smallest disks that are not told apart.
    hidden: usize,
    #[serde(skip)]
    _memory: Reservation,
}

/// The nodes to draw, and their edges.
struct Nodes {
    states: Vec<State>,
    points: Vec<f64>,
    edges: Vec<Edge>,
    hidden: usize,
}

pub fn draw(
    stage: &Stage,
    solver: &Solver,
    window: Option<Window>,
    by_distance: bool,
    watch: &Watch,
) -> Result<Graph> {
    let (pegs, disks) = (stage.rules().pegs(), stage.problem.disks());
    let reserve =
        |states: u64| solver.resources().reserve(states * pegs as u64 * BYTES_A_STATE_AND_PEG);
    let (nodes, memory) = if stage.is_flat() {
        let nodes =
            in_window(stage, window.ok_or_else(|| Error::input("three pegs need a window"))?)?;
        let memory = reserve(nodes.states.len() as u64)?;
        (nodes, memory)
    } else {
        let memory = reserve(stage.space()?.states())?;
        (whole(stage)?, memory)
    };
    watch.check()?;

    let (shades, range) = if by_distance {
        shade(&distances(stage, solver, &nodes.states, watch)?)
    } else {
        (nodes.states.iter().map(|state| state[disks - 1] as i8).collect(), None)
    };
    let is_link = |edge: &Edge| usize::from(edge.disk) + nodes.hidden + 1 == disks;
    let pairs = |keep: &dyn Fn(&Edge) -> bool| {
        nodes.edges.iter().filter(|edge| keep(edge)).flat_map(|edge| [edge.from, edge.to]).collect()
    };
    Ok(Graph {
        dimensions: pegs - 1,
        states: nodes.states.iter().map(|state| stage.write(state)).collect(),
        shades,
        range,
        edges: pairs(&|edge| !is_link(edge)),
        links: pairs(&is_link),
        one_way: pairs(&|edge| edge.one_way),
        hidden: nodes.hidden,
        points: nodes.points,
        _memory: memory,
    })
}

fn whole(stage: &Stage) -> Result<Nodes> {
    let space = stage.space()?;
    let edges = Network::new(stage.rules(), space.disks())?.edges;
    let states: Vec<State> = (0..space.states()).map(|index| space.state(index)).collect();
    let points = states.iter().flat_map(|state| stage.point(state)).collect();
    Ok(Nodes { states, points, edges, hidden: 0 })
}

fn in_window(stage: &Stage, Window { min, max, finest }: Window) -> Result<Nodes> {
    let is_narrow = |axis: usize| max[axis] - min[axis] <= WIDEST_WINDOW * finest;
    if !(finest > 0.0 && finest <= 1.0 && is_narrow(0) && is_narrow(1)) {
        return Err(Error::limit(format!(
            "a window's finest edge must be at most 1, and at least 1/{WIDEST_WINDOW} of its sides"
        )));
    }
    // A zoom's unit is the triangle of endless disks, whose corners lie just beyond the towers.
    let disks = stage.problem.disks();
    let unit = stage.reach / 2f64.powi(disks as i32);
    let (min, max) = (min.map(|x| x * unit), max.map(|x| x * unit));
    let zoom = Zoom::new(stage.rules(), disks, &Window { min, max, finest: finest * unit })?;
    let hidden = disks - zoom.depth;
    let complete = |large: &State| {
        let peg: Peg = large.first().copied().unwrap_or_default();
        std::iter::repeat_n(peg, hidden).chain(large.iter().copied()).collect()
    };
    Ok(Nodes {
        states: zoom.states.iter().map(complete).collect(),
        points: zoom.points.iter().flatten().map(|x| x / unit).collect(),
        edges: zoom.edges,
        hidden,
    })
}

/// The distance from the start to each of the states, which are all of them unless the graph is flat.
fn distances(
    stage: &Stage,
    solver: &Solver,
    states: &[State],
    watch: &Watch,
) -> Result<Vec<Option<u64>>> {
    if !stage.is_flat() {
        let distances = Overlay::ask(solver, &stage.problem, &[Show::Distance], watch)?.distances;
        return Ok(distances
            .into_iter()
            .flat_map(|all| all.to)
            .map(|to| to.map(u64::from))
            .collect());
    }
    let to = |state: &State| {
        let distance = solver.distance_between(stage.problem.start(), &Goal::from(state), watch)?;
        Ok(distance.length.and_then(|length| length.try_into().ok()))
    };
    states.iter().map(to).collect()
}

/// Spreads distances over the whole scale.
fn shade(distances: &[Option<u64>]) -> (Vec<i8>, Option<[u64; 2]>) {
    let finite = || distances.iter().flatten().copied();
    let (least, most) = (finite().min().unwrap_or(0), finite().max().unwrap_or(0));
    let place = |distance: u64| ((distance - least) * (SHADES - 1) / (most - least).max(1)) as i8;
    (distances.iter().map(|distance| distance.map_or(-1, place)).collect(), Some([least, most]))
}
