//! `hanoigraph._native`: Python's values in, the library's answers out, and no mathematics.
//!
//! The classes that users see, with their documentation, are in `python/hanoigraph`.

#![cfg(feature = "module")]

mod arguments;
mod attempt;
mod batch;
mod column;
mod engine;
mod failure;
mod grading;
mod graph;
mod job;
mod numbers;
mod picture;
mod planning;
mod problem;
mod solution;
mod values;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::io::Write;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::distances,
        engine::{Engine, note_fork},
        failure::PresumedWarning,
        grading::generate,
        graph::Graph,
        picture::{
            Picture, draw_board, draw_census, draw_graph, draw_sheet, draw_solution, draw_tour,
        },
        planning::{Task, write_asp, write_pddl},
        problem::Problem,
        solution::{Solution, Solutions},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const PDDL_DOMAIN: &str = hanoigraph::planning::CLASSICAL_DOMAIN;

    /// Runs the `hanoi` command, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, words: Vec<OsString>) -> u8 {
        let status = py.detach(|| hanoigraph_cli::run(words));
        // A Rust program would do this as it ends, but Python does not know of the buffer.
        let _ = std::io::stdout().flush();
        status
    }
}
