//! Pictures.

use std::path::PathBuf;
use std::sync::Arc;

use hanoigraph::drawing::{self, Format, Options, Overlay, Route, Show, Walk};
use hanoigraph::grading::{Reader, Replay};
use hanoigraph::{Error, Notation, Result};
use hanoigraph_cli::save;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Natural, Size, Value};
use crate::attempt::Given;
use crate::engine::Engine;
use crate::failure::{Outcome, guarded};
use crate::job::{self, Reporter};
use crate::problem::{Problem, tour_rules};
use crate::solution::Solution;

#[pyclass(frozen, module = "hanoigraph._native")]
#[derive(Clone)]
pub struct Picture {
    picture: Arc<drawing::Picture>,
    options: Options,
}

impl Picture {
    fn new(picture: drawing::Picture, notation: Notation) -> Self {
        Self { picture: picture.into(), options: Options { notation, ..Options::default() } }
    }

    fn bytes(&self, py: Python<'_>, format: Format) -> Outcome<Vec<u8>> {
        let Self { picture, options } = self.clone();
        job::run(&job::unreported(py), move |_| picture.render(format, &options))
    }
}

#[pymethods]
impl Picture {
    #[getter]
    fn is_animated(&self) -> bool {
        self.options.animate
    }

    /// The same picture with these options changed.
    fn styled(&self, look: &Bound<'_, PyDict>) -> Outcome<Self> {
        let mut options = self.options.clone();
        for (name, value) in look {
            match &*name.extract::<String>()? {
                "size" => options.size = value.extract::<Size>()?.0.try_into().unwrap_or(u32::MAX),
                "theme" => options.theme = value.extract::<String>()?.parse()?,
                "title" => options.title = value.extract()?,
                "legend" => options.legend = value.is_truthy()?,
                "labels" => options.labels = value.extract::<String>()?.parse()?,
                "turn" => options.turn = value.extract()?,
                "tilt" => options.tilt = value.extract()?,
                "animate" => options.animate = value.is_truthy()?,
                "seconds" => options.seconds = value.extract()?,
                "log" => options.log = value.is_truthy()?,
                other => {
                    let message = format!("a picture has no option '{other}'; see help(Picture)");
                    return Err(pyo3::exceptions::PyTypeError::new_err(message).into());
                }
            }
        }
        options.animate |= options.seconds.is_some();
        options.check()?;
        Ok(Self { picture: self.picture.clone(), options })
    }

    fn render(&self, py: Python<'_>, format: &str) -> Outcome<Vec<u8>> {
        self.bytes(py, format.parse()?)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> Outcome<()> {
        let format = save::extension(&path).parse().map_err(|e: Error| e.at("the extension"))?;
        let bytes = self.bytes(py, format)?;
        Ok(py.detach(|| save::write_whole(&path, |file| file.write_all(&bytes)))?)
    }
}

#[pyfunction]
pub fn draw_graph(
    engine: &Engine,
    problem: &Problem,
    show: Vec<String>,
    attempts: Vec<Value<'_>>,
    progress: Reporter<'_, '_>,
) -> Outcome<Picture> {
    let show: Vec<Show> = show.iter().map(|word| word.parse()).collect::<Result<_>>()?;
    let reader = Reader {
        may_count_from_0: attempts.len() == 1 && engine.reader().may_count_from_0,
        ..engine.reader()
    };
    let attempts = attempts.iter().map(|attempt| Given::new(attempt, &reader));
    let attempts: Vec<Given> = attempts.collect::<Outcome<_>>()?;
    problem.ask(progress, move |Problem { problem, notation, solver }, watch| {
        let (rules, start) = (problem.rules(), problem.start());
        let mut overlay = Overlay::ask(solver, problem, &show, watch)?;
        for attempt in attempts {
            let moves = Replay::new(rules, start, &attempt.read(&reader, rules, start)).moves;
            overlay.heat.push(Walk { start: start.clone(), moves });
        }
        if overlay.heat.len() == 1 {
            overlay
                .routes
                .insert(0, Route { name: "Attempt".into(), walk: overlay.heat.remove(0) });
        }
        Ok(Picture::new(
            drawing::Picture::Graph(rules.clone(), problem.disks(), overlay),
            *notation,
        ))
    })
}

#[pyfunction]
pub fn draw_sheet(engine: &Engine, sizes: Vec<Size>, are_tours: bool) -> Outcome<Picture> {
    let sizes =
        sizes.iter().map(|size| hanoigraph::checked_disks(size.0)).collect::<Result<_>>()?;
    let picture = match are_tours {
        true => tour_rules(&engine.rules).map(|_| drawing::Picture::Tours(sizes))?,
        false => drawing::Picture::Graphs(engine.rules.clone(), sizes),
    };
    Ok(Picture::new(picture, engine.notation))
}

#[pyfunction]
pub fn draw_tour(problem: &Problem) -> Outcome<Picture> {
    tour_rules(problem.problem.rules())?;
    Ok(Picture::new(drawing::Picture::Tour(problem.problem.disks()), problem.notation))
}

#[pyfunction]
pub fn draw_board(problem: &Problem) -> Picture {
    let (rules, state) = (problem.problem.rules().clone(), problem.problem.start().clone());
    Picture::new(drawing::Picture::Board(rules, state), problem.notation)
}

#[pyfunction]
pub fn draw_census(problem: &Problem, progress: Reporter<'_, '_>) -> Outcome<Picture> {
    problem.ask(progress, |Problem { problem, notation, solver }, watch| {
        Ok(Picture::new((&solver.census(problem.start(), watch)?).into(), *notation))
    })
}

#[pyfunction]
pub fn draw_solution(solution: &Solution, skip: Natural, take: Option<Size>) -> Outcome<Picture> {
    let Solution { solution, rules, notation } = solution;
    let picture =
        guarded(|| drawing::Picture::part(rules, solution, &skip.0, take.map(Size::get)))?;
    Ok(Picture::new(picture, *notation))
}
