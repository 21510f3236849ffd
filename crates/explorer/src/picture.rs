//! The picture to save, as the drawing library makes it.

use hanoigraph::drawing::{Format, Options, Overlay, Picture, Route};
use hanoigraph::{Error, Result, Solver, Watch};

use crate::Shot;
use crate::stage::Stage;

/// The width in pixels.
const SIZE: u32 = 1600;

/// Room for the pixels and the marks of the largest graph that is drawn.
const BYTES: u64 = 96 << 20;

pub fn render(
    stage: &Stage,
    solver: &Solver,
    shot: &Shot,
    format: Format,
    options: &Options,
    watch: &Watch,
) -> Result<Vec<u8>> {
    if !matches!(format, Format::Svg | Format::Png) {
        return Err(Error::input("the explorer saves svg and png; `hanoi draw` has more formats"));
    }
    let _memory = solver.resources().reserve(BYTES)?;
    let (rules, disks) = (stage.rules().clone(), stage.problem.disks());
    let picture = match shot {
        Shot::Tour => Picture::Tour(disks),
        Shot::Board { state } => Picture::Board(rules, stage.read(state)?),
        Shot::Graph { show, moves } => {
            let (mut overlay, walk) =
                (Overlay::ask(solver, &stage.problem, show, watch)?, stage.walk(moves)?);
            if !walk.moves.is_empty() {
                overlay.routes.insert(0, Route { name: "Moves played".into(), walk });
            }
            Picture::Graph(rules, disks, overlay)
        }
    };
    picture.render(format, &Options { size: SIZE, ..options.clone() })
}
