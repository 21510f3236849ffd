//! Attempts on top of a graph. Each is drawn as far as its moves are legal.

use std::path::{Path, PathBuf};

use hanoigraph::drawing::{Overlay, Picture, Route, Walk};
use hanoigraph::grading::Replay;
use hanoigraph::{Error, Problem, Result, Rules};

use crate::attempts::{Batch, ColumnFlags, ReadingFlags};
use crate::flags::PuzzleFlags;
use crate::rows::Rows;
use crate::terminal::counted;

/// Puts the attempt in each file before the overlay's own routes.
pub fn add_routes(
    overlay: &mut Overlay,
    files: &[PathBuf],
    problem: &Problem,
    reading: &ReadingFlags,
    puzzle: &PuzzleFlags,
) -> Result<()> {
    let (rules, start) = (problem.rules(), problem.start());
    for (at, file) in files.iter().enumerate() {
        let attempt = reading.read(file, puzzle, rules, start)?;
        let Replay { moves, board, fault, .. } = Replay::new(rules, start, &attempt);
        let name = if files.len() > 1 { file.display().to_string() } else { "Attempt".to_owned() };
        let next = moves.len() + 1;
        match (fault, attempt.unreadable) {
            (Some(fault), _) => overlay.notes.push(format!(
                "{name}: move {next} is illegal: {}",
                fault.reason(&board, puzzle.notation()?)
            )),
            (None, Some(why)) if moves.is_empty() => {
                return Err(Error::input(why).at(file.display()));
            }
            (None, Some(_)) => overlay.notes.push(format!("{name}: move {next} cannot be read")),
            (None, None) => {}
        }
        overlay.routes.insert(at, Route { name, walk: Walk { start: start.clone(), moves } });
    }
    Ok(())
}

/// The heat map of a batch's attempts.
pub fn heat(
    path: &Path,
    columns: &ColumnFlags,
    reading: &ReadingFlags,
    puzzle: &PuzzleFlags,
) -> Result<Picture> {
    let (rows, batch) = columns.open(path, reading, puzzle)?;
    gather(rows, batch, puzzle).map_err(|error| error.at(path.display()))
}

fn gather(mut rows: Rows, mut batch: Batch, puzzle: &PuzzleFlags) -> Result<Picture> {
    let header = rows.header().to_vec();
    // --disks picks one graph; without it, the first row does and the others must agree.
    let mut graph: Option<(Rules, usize)> = None;
    if let Some(disks) = puzzle.disks {
        graph = Some((puzzle.rules()?, hanoigraph::checked_disks(disks)?));
    }
    let (mut walks, mut left_out) = (Vec::new(), 0u64);
    let mut run = rows.next_run()?;
    batch.check_columns(&run, &header, &[])?;
    while !run.is_empty() {
        batch.survey(&run, &header);
        for row in &run {
            let fields = row.fields(&header).map_err(|error| row.blame(error))?;
            let posed = batch.posed(&fields).map_err(|error| row.blame(error))?;
            let own = (posed.rules.clone(), posed.start.disks());
            if *graph.get_or_insert_with(|| own.clone()) == own {
                let moves =
                    Replay::new(&posed.rules, &posed.start, &batch.attempt(&fields, &posed)).moves;
                walks.push(Walk { start: posed.start, moves });
            } else if puzzle.disks.is_some() {
                left_out += 1;
            } else {
                return Err(row.blame(Error::input("this row has another graph than the first; pick one with --disks, --pegs and --rules")));
            }
        }
        run = rows.next_run()?;
    }
    let has_moves = walks.iter().any(|walk| !walk.moves.is_empty());
    let (rules, disks) = graph.filter(|_| has_moves).ok_or_else(|| {
        Error::input("no row has a legal move on this graph; check --disks, --pegs and --notation")
    })?;
    let mut overlay = Overlay::heat(walks);
    overlay.notes.extend(
        (left_out > 0)
            .then(|| format!("{} on other graphs left out", counted(left_out, "attempt"))),
    );
    Ok(Picture::Graph(rules, disks, overlay))
}
