//! The whole graph of some disks: its facts, and its states and edges for other libraries.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use hanoigraph::drawing::{Export, ExportFormat};
use hanoigraph::{Error, GraphQuestions, Notation, Reservation, Result, Solver, Space, Watch};
use hanoigraph_cli::save;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyList};

use crate::arguments::Value;
use crate::failure::Outcome;
use crate::job::{self, Reporter};
use crate::values::{array, record};

/// The states between two looks at the watch.
const STRIDE: u64 = 1 << 12;

#[pyclass(frozen, module = "hanoigraph._native")]
#[derive(Clone)]
pub struct Graph {
    pub disks: usize,
    pub notation: Notation,
    pub solver: Arc<Solver>,
}

impl Graph {
    /// The numbered states, if the budget has these bytes for each state and each arc.
    fn space(&self, a_state: u64, an_arc: u64, watch: &Watch) -> Result<(Space, Reservation)> {
        let space = Space::new(self.solver.rules(), self.disks)?;
        let facts = self.solver.graph(self.disks, GraphQuestions::default(), watch)?;
        let arcs = facts.edges * if facts.directed { 1u8 } else { 2 };
        let bytes = facts.states * a_state + arcs * an_arc;
        Ok((space, self.solver.resources().reserve(bytes.try_into().unwrap_or(u64::MAX))?))
    }
}

#[pymethods]
impl Graph {
    #[getter]
    fn directed(&self) -> bool {
        !self.solver.rules().is_two_way()
    }

    /// The facts, with those of `asked`: diameter, radius, centre, mean distance, distribution.
    fn facts<'py>(
        &self,
        py: Python<'py>,
        asked: [bool; 5],
        progress: Reporter<'_, '_>,
    ) -> Outcome<Bound<'py, PyDict>> {
        let [diameter, radius, centre, mean_distance, distribution] = asked;
        let asked = GraphQuestions { diameter, radius, centre, mean_distance, distribution };
        let Self { disks, notation, solver } = self.clone();
        let facts = job::run(progress, move |watch| {
            let facts = solver.graph(disks, asked, watch)?;
            Ok(facts.written(|state| notation.state(state, solver.rules().pegs())))
        })?;
        let degrees = facts.degrees.as_ref().map(|all| {
            let counts = all.iter().map(|degree| (degree.degree, &degree.states));
            counts.collect::<std::collections::BTreeMap<_, _>>()
        });
        let record = record!(
            py,
            facts {
                pegs,
                disks,
                states,
                edges,
                directed,
                strongly_connected,
                links_per_pair,
                links,
                degrees: degrees,
            }
        );
        macro_rules! add_if_asked {
            ($($field:ident),*) => {$(
                facts.$field.iter().try_for_each(|fact| record.set_item(stringify!($field), fact))?;
            )*};
        }
        add_if_asked!(diameter, radius, centre, distance_sum, mean_distance, distribution);
        Ok(record)
    }

    /// Fails unless the budget has these bytes for each state and each arc.
    fn check_room(&self, a_state: u64, an_arc: u64) -> Outcome<()> {
        Ok(self.space(a_state, an_arc, &Watch::default()).map(drop)?)
    }

    /// The names of the states, in the order of their numbers, one on each line.
    fn states(&self, py: Python<'_>) -> Outcome<String> {
        let this = self.clone();
        job::run(&job::unreported(py), move |watch| {
            let (space, _memory) = this.space(80 + 8 * this.disks as u64, 0, watch)?;
            let (mut names, mut state) = (String::new(), Vec::new());
            for index in 0..space.states() {
                watch.check()?;
                state.clear();
                state.extend(space.pegs(index));
                this.notation.push_state(&state, space.rules().pegs(), &mut names);
                names.push('\n');
            }
            Ok(names)
        })
    }

    /// Compressed sparse rows, as 64-bit numbers: where each state's arcs begin, and their ends.
    fn arcs<'py>(&self, py: Python<'py>) -> Outcome<[Bound<'py, PyByteArray>; 2]> {
        let this = self.clone();
        let (begins, ends) = job::run(&job::unreported(py), move |watch| {
            let (space, _memory) = this.space(16, 24, watch)?;
            let (mut begins, mut ends) = (vec![0], Vec::new());
            for index in 0..space.states() {
                if index % STRIDE == 0 {
                    watch.check()?;
                }
                space.for_each_move(index, |_, end| ends.push(end));
                begins.push(ends.len() as u64);
            }
            Ok((begins, ends))
        })?;
        Ok([array(py, &begins)?, array(py, &ends)?])
    }

    /// Each edge once, as two of `nodes`, for the states with numbers from `first` to `end`.
    fn edges<'py>(
        &self,
        nodes: &Bound<'py, PyList>,
        first: u64,
        end: u64,
    ) -> Outcome<Vec<(Value<'py>, Value<'py>)>> {
        let (space, is_directed) = (Space::new(self.solver.rules(), self.disks)?, self.directed());
        let (mut edges, mut ends) = (Vec::new(), Vec::new());
        for from in first..end.min(space.states()) {
            space
                .for_each_move(from, |_, to| ends.extend((is_directed || from < to).then_some(to)));
            for to in ends.drain(..) {
                edges.push((nodes.get_item(from as usize)?, nodes.get_item(to as usize)?));
            }
        }
        Ok(edges)
    }

    /// Writes the graph to a file, or else gives it as text.
    fn export(
        &self,
        py: Python<'_>,
        format: Option<&str>,
        path: Option<PathBuf>,
    ) -> Outcome<Option<String>> {
        let extension = path.as_deref().map(save::extension).unwrap_or_default();
        let format = format.map_or_else(|| ExportFormat::for_extension(&extension), str::parse)?;
        let export = Export::new(self.solver.rules(), self.disks, format, self.notation)?;
        let memory = self.solver.resources().reservation();
        let written = job::run(&job::unreported(py), move |watch| {
            let mut text = Vec::new();
            let written = match &path {
                Some(path) => save::write_whole(path, |out| {
                    export.write(&mut Checked { out, check: |_| watch.check() })
                }),
                // Python's copy of the text doubles it.
                None => export.write(&mut Checked {
                    out: &mut text,
                    check: |bytes| watch.check().and_then(|()| memory.grow(2 * bytes)),
                }),
            };
            Ok(written.map(|()| {
                path.is_none().then(|| String::from_utf8(text).expect("exports are text"))
            }))
        })?;
        written.map_err(|error| error.downcast::<Error>().map_or_else(Into::into, Into::into))
    }
}

/// A writer that asks leave for each piece, by its number of bytes.
struct Checked<'a, F: Fn(u64) -> Result<()>> {
    out: &'a mut dyn Write,
    check: F,
}

impl<F: Fn(u64) -> Result<()>> Write for Checked<'_, F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.check)(bytes.len() as u64).map_err(io::Error::other)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
