//! Grading attempts, and generating problems.

use hanoigraph::generation::{Generator, Wanted};
use hanoigraph::grading::{Detail, Grade, GradedMove, Grader, Listing, Reader};
use hanoigraph::{BigUint, Optimality};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use serde::Serialize;

use crate::arguments::{Natural, Seed, Size, Value};
use crate::attempt::Given;
use crate::engine::{Engine, is_quick};
use crate::failure::Outcome;
use crate::job::{self, Reporter};
use crate::problem::Problem;
use crate::values::{integer, peg_named, record};

/// An attempt of up to this [`Given::size`] is graded in a few milliseconds.
const QUICK_SIZE: usize = 1 << 16;

/// Whether states are listed, each move is measured, the last complete draft counts, and distances
/// are wanted.
pub type Options = (bool, bool, bool, bool);

pub fn check<'py>(
    engine: &Engine,
    attempt: &Value<'py>,
    problem: hanoigraph::Problem,
    (states, each_move, last_complete, distances): Options,
    progress: Reporter<'_, 'py>,
) -> Outcome<Bound<'py, PyDict>> {
    let detail = match (each_move, distances) {
        (true, _) => Detail::EachMove,
        (false, true) => Detail::Totals,
        (false, false) => Detail::Legality,
    };
    let listing = if states { Listing::States } else { Listing::Either };
    let reader = Reader { last_complete, listing, ..engine.reader() };
    let (py, given, solver) = (attempt.py(), Given::new(attempt, &reader)?, engine.solver()?);
    let is_quick = given.size() <= QUICK_SIZE
        && (detail == Detail::Legality || is_quick(&engine.rules, problem.goal()));
    let kept = engine.swap_grader(None).filter(|kept| kept.0 == detail);
    let mut grader = kept.map_or_else(|| Grader::new(engine.notation, detail), |kept| kept.1);
    let (grade, kept) = job::run_unless_quick(is_quick, progress, move |watch| {
        let attempt = given.read(&reader, problem.rules(), problem.start());
        let grade = grader.grade(&solver, &problem, &attempt, watch)?;
        // Its searches are kept only while they leave half of the budget to other calls.
        let has_room = || solver.resources().available() > solver.resources().budget() / 2;
        Ok((grade, (solver.rules().pegs() <= 3 || has_room()).then_some((detail, grader))))
    })?;
    engine.swap_grader(kept);
    Ok(grade_record(py, engine, &grade)?)
}

pub fn grade_record<'py>(
    py: Python<'py>,
    engine: &Engine,
    grade: &Grade,
) -> PyResult<Bound<'py, PyDict>> {
    let exact = |number: &Option<BigUint>| number.as_ref().map(|n| integer(py, n)).transpose();
    let record = record!(
        py,
        grade {
            verdict: grade.verdict.name(),
            answer_form: word(py, grade.answer_form)?,
            moves,
            legal_moves,
            optimal_length: exact(&grade.optimal_length)?,
            optimality: grade.optimality.map(Optimality::name),
            final_distance: exact(&grade.final_distance)?,
            final_state,
            first_illegal,
            illegal_code: grade.illegal_code.map(|code| word(py, code)).transpose()?,
            illegal_reason,
            first_detour,
            closer,
            sideways,
            farther,
            first_wrong_board,
            draft,
            drafts,
            read_from_0,
            note,
        }
    );
    if let Some(moves) = &grade.each_move {
        let row = |step: &GradedMove| {
            py.check_signals()?;
            Ok(record!(py, step {
                move: step.number,
                disk,
                from: peg_named(py, engine.notation, &step.from)?,
                to: peg_named(py, engine.notation, &step.to)?,
                state,
                distance: exact(&step.distance)?,
                effect: step.effect.map(|effect| effect.name()),
                best,
            }))
        };
        record.set_item("each_move", moves.iter().map(row).collect::<PyResult<Vec<_>>>()?)?;
    }
    Ok(record)
}

/// The word that JSON has for a variant.
fn word(py: Python<'_>, variant: impl Serialize) -> PyResult<Bound<'_, PyString>> {
    let word = serde_json::to_value(variant).map_err(std::io::Error::from)?;
    Ok(PyString::new(py, word.as_str().unwrap_or_default()))
}

/// Problems of one kind: a distance, a unique solution, and the largest disk's fewest moves.
/// `fixed` says whether they keep the start and the goal of `model`.
#[pyfunction]
pub fn generate<'py>(
    model: &Problem,
    count: Size,
    seed: Seed,
    fixed: (bool, bool),
    kind: (Option<Natural>, bool, Size),
    progress: Reporter<'_, 'py>,
) -> Outcome<Vec<Bound<'py, PyDict>>> {
    let (py, problem) = (progress.py(), &model.problem);
    let goal = || {
        let free =
            || hanoigraph::Error::input("the goal of generated problems leaves no disk free");
        problem.goal().state().ok_or_else(free)
    };
    let wanted = Wanted {
        disks: problem.disks(),
        start: fixed.0.then(|| problem.start().clone()),
        goal: fixed.1.then(goal).transpose()?,
        distance: kind.0.map(|distance| distance.0),
        unique: kind.1,
        largest_moves: kind.2.get(),
    };
    let problems = model.ask(progress, move |model, watch| {
        let each = 2000 + 100 * wanted.disks as u64 + 200 * model.solver.rules().pegs() as u64;
        let _memory = model.solver.resources().reserve(count.0.saturating_mul(each))?;
        let generator = Generator::new(&model.solver, wanted, seed.0)?;
        let record = |id| {
            watch.report("problems", id - 1, Some(count.0))?;
            Ok(generator.problem(id, &watch.silent())?.record(model.notation))
        };
        (1..=count.0).map(record).collect::<hanoigraph::Result<Vec<_>>>()
    })?;
    let records = problems.iter().map(|problem| {
        py.check_signals()?;
        Ok(record!(
            py,
            problem {
                id,
                pegs,
                disks,
                rules,
                from,
                to,
                from_stacks,
                to_stacks,
                optimality: problem.optimality.name(),
                optimal_length,
            }
        ))
    });
    records.collect()
}
