//! How far the goal is, and which way.

use hanoigraph::grading::Effect;
use hanoigraph::{Distance, Move, Result, State, Watch};
use serde::Serialize;

use crate::desk::Desk;
use crate::stage::{Point, Stage, write_move};

#[derive(Serialize)]
pub struct Bearing {
    #[serde(flatten)]
    distance: Distance,
    /// What the last move did.
    effect: Option<Effect>,
    /// A move that goes closer, if any does.
    hint: Option<Hint>,
}

#[derive(Serialize)]
struct Hint {
    /// Counted from 1.
    disk: u32,
    #[serde(rename = "move")]
    step: String,
    /// Where it leads.
    point: Point,
}

pub fn take(
    stage: &Stage,
    desk: &mut Desk,
    state: &str,
    previous: Option<&str>,
    watch: &Watch,
) -> Result<Bearing> {
    let state = stage.read(state)?;
    let known = known_way(stage, desk, watch)?;
    let on_the_way = |state: &State| known.iter().find(|known| known.state == *state);
    let mut measure = |state: &State| match on_the_way(state) {
        Some(known) => Ok(known.distance.clone()),
        None => {
            desk.is_charted = true;
            desk.compass.distance(&desk.solver, state, watch)
        }
    };
    let distance = measure(&state)?;
    let before = previous.map(|previous| measure(&stage.read(previous)?)).transpose()?;

    let mut best = on_the_way(&state).map(|known| known.step);
    if best.is_none() && !stage.problem.goal().is_met_by(&state) {
        for step in state.moves(stage.rules()) {
            if Effect::between(&distance.length, &measure(&state.after(step))?.length)
                == Effect::Closer
            {
                best = Some(step);
                break;
            }
        }
    }
    let hint = best.map(|step| Hint {
        disk: step.disk + 1,
        step: write_move(step),
        point: stage.point(&state.after(step)),
    });
    let effect = before.map(|before| Effect::between(&before.length, &distance.length));
    Ok(Bearing { distance, effect, hint })
}

/// A state on a shortest solution, and the move that follows.
struct Known {
    state: State,
    distance: Distance,
    step: Move,
}

/// The solution from tower to tower on four or more pegs, which a formula gives at once. Whoever
/// keeps to it needs no search, however many disks there are.
fn known_way(stage: &Stage, desk: &Desk, watch: &Watch) -> Result<Vec<Known>> {
    if stage.is_flat() || !stage.rules().is_complete() || stage.problem.tower_pegs().is_none() {
        return Ok(Vec::new());
    }
    let Some(solution) = desk.solver.solve(&stage.problem, watch)? else { return Ok(Vec::new()) };
    let mut state = solution.start().clone();
    let known = |(done, step): (usize, Move)| {
        let length = Some(solution.length() - done);
        let distance = Distance { length, optimality: solution.optimality() };
        let next = state.after(step);
        Known { state: std::mem::replace(&mut state, next), distance, step }
    };
    Ok(solution.moves().enumerate().map(known).collect())
}
