//! All shortest solutions, and their middles, as marks for the graph.

use hanoigraph::{BigUint, Error, Move, Result, Solver, State, Watch, exact};
use serde::Serialize;

use crate::stage::{Point, Stage};

/// The most edges that the page draws over the graph.
const MOST_EDGES: usize = 70_000;

#[derive(Serialize)]
pub struct Bundle {
    /// The number of solutions, in digits: it may be more than a script can hold.
    count: String,
    #[serde(serialize_with = "exact::integer")]
    length: BigUint,
    /// The two ends of each edge that some solution uses.
    edges: Vec<[Point; 2]>,
}

#[derive(Serialize)]
pub struct Ring {
    point: Point,
    regular: bool,
}

pub fn all(stage: &Stage, solver: &Solver, watch: &Watch) -> Result<Bundle> {
    stage.space()?;
    let Some(solutions) = solver.solutions(&stage.problem, watch)? else {
        return Ok(Bundle { count: "0".into(), length: BigUint::ZERO, edges: Vec::new() });
    };
    let too_many = || {
        Error::limit(format!(
            "the shortest solutions use over {MOST_EDGES} edges, too many to draw"
        ))
    };
    let length = solutions.length().clone();
    if length > MOST_EDGES.into() {
        return Err(too_many());
    }
    let edges = solutions.edges(watch)?;
    if edges.len() > MOST_EDGES {
        return Err(too_many());
    }
    let ends =
        |(state, step): &(State, Move)| [stage.point(state), stage.point(&state.after(*step))];
    Ok(Bundle {
        count: solutions.count().to_string(),
        length,
        edges: edges.iter().map(ends).collect(),
    })
}

pub fn middles(stage: &Stage, solver: &Solver, watch: &Watch) -> Result<Vec<Ring>> {
    stage.space()?;
    let middles = solver.middles(&stage.problem, watch)?.middles.into_iter();
    Ok(middles
        .map(|middle| Ring { point: stage.point(&middle.state), regular: middle.regular })
        .collect())
}
