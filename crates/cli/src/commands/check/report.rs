//! A grade for a person to read, and as cells of CSV.

use std::io::{self, Write};

use hanoigraph::grading::{AnswerForm, Grade, GradedMove};
use hanoigraph::{BigUint, Form, Notation};

use crate::rows::{Fields, write_csv};
use crate::terminal::counted;

/// The columns of [`move_cells`].
pub const MOVE_COLUMNS: [&str; 8] =
    ["move", "disk", "from", "to", "state", "distance", "effect", "best"];

pub fn move_cells(one: &GradedMove) -> [String; 8] {
    let distance = one.distance.as_ref().map(BigUint::to_string).unwrap_or_default();
    let effect = one.effect.map_or("", |effect| effect.name()).to_owned();
    let (from, to, state) = (one.from.clone(), one.to.clone(), one.state.clone());
    [
        one.number.to_string(),
        one.disk.to_string(),
        from,
        to,
        state,
        distance,
        effect,
        one.best.join("; "),
    ]
}

/// One row for the attempt, or one for each move if they were measured.
pub fn csv(grade: &Grade, out: impl Write) -> io::Result<()> {
    let mut out = csv::Writer::from_writer(out);
    match &grade.each_move {
        Some(moves) => {
            write_csv(&mut out, MOVE_COLUMNS)?;
            moves.iter().try_for_each(|one| write_csv(&mut out, move_cells(one)))?;
        }
        None => Fields::with(grade, |fields| {
            write_csv(&mut out, fields.names())?;
            write_csv(&mut out, fields.texts())
        })?,
    }
    out.flush()
}

/// The verdict alone on the first line, and then whatever there is to say.
pub fn text(
    grade: &Grade,
    notation: Notation,
    pegs: usize,
    disks: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{}", grade.verdict.name())?;
    let mut line = |label: &str, value: Option<String>| {
        value.map_or(Ok(()), |value| writeln!(out, "  {label:15}{value}"))
    };
    let form = match grade.answer_form {
        AnswerForm::Complete | AnswerForm::None => None,
        AnswerForm::CutOff => Some("cut off"),
        AnswerForm::Elided => Some("elided"),
        AnswerForm::Program => Some("a program, which was not run"),
    };
    line("answer", form.map(|form| format!("{form}; graded on the moves before the gap")))?;
    line(
        "draft",
        grade
            .draft
            .filter(|_| grade.drafts > 1)
            .map(|draft| format!("{draft} of {}", grade.drafts)),
    )?;
    line(
        "pegs",
        grade
            .read_from_0
            .then(|| "read as counting from 0 (--notation from-0 says so outright)".to_owned()),
    )?;
    let legal = if grade.legal_moves < grade.moves {
        format!(", the first {} legal", grade.legal_moves)
    } else {
        String::new()
    };
    line("moves", Some(format!("{}{legal}", grade.moves)))?;
    line("shortest", grade.optimal_length.as_ref().map(BigUint::to_string))?;
    let counts = grade
        .closer
        .zip(grade.sideways)
        .zip(grade.farther)
        .filter(|_| grade.first_detour.is_some());
    line("first detour", grade.first_detour.map(|number| format!("move {number}")))?;
    line("progress", counts.map(|((a, b), c)| format!("{a} closer, {b} sideways, {c} farther")))?;
    let illegal = grade.first_illegal.zip(grade.illegal_reason.as_ref());
    line("first illegal", illegal.map(|(number, reason)| format!("move {number}: {reason}")))?;
    line(
        "wrong board",
        grade.first_wrong_board.map(|number| format!("first shown after move {number}")),
    )?;
    if !grade.verdict.is_solved() {
        let state = notation
            .read_state(&grade.final_state, pegs, Some(disks))
            .ok()
            .filter(|_| notation.form == Form::Digits);
        let stacks =
            state.map(|state| Notation { form: Form::Stacks, ..notation }.state(&state, pegs));
        line(
            "board",
            Some(
                format!("{}  {}", grade.final_state, stacks.unwrap_or_default())
                    .trim_end()
                    .to_owned(),
            ),
        )?;
        line(
            "still to go",
            grade.final_distance.clone().map(|distance| counted(distance, "move")),
        )?;
    }
    line("note", grade.note.clone())?;
    let Some(moves) = &grade.each_move else { return Ok(()) };
    let width = grade.final_state.len().max(5);
    let mut row = |[number, disk, from, to, state, distance, effect, best]: [String; 8]| {
        let row = format!(
            "{number:>6} {disk:>4} {from:>4} {to:>4}  {state:width$} {distance:>8}  {effect:8}  {best}"
        );
        writeln!(out, "{}", row.trim_end())
    };
    row(Default::default())?;
    row(MOVE_COLUMNS.map(str::to_owned))?;
    moves.iter().map(move_cells).try_for_each(row)
}
