//! Grading attempts.

use hanoigraph_answers::{BigUint, Compass, Solver, Watch};
use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Error, Goal, Problem, Result, Rules, State};

use crate::measures::{Gauge, Tally};
use crate::{AnswerForm, Attempt, Effect, Grade, GradedMove, Replay, Verdict};

/// The most goals whose searches are kept.
const KEPT_GOALS: usize = 32;

/// How much to measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    /// No distances, and so no search. A shortest solution is then only `solved`.
    Legality,
    /// Every measure of the attempt as a whole.
    #[default]
    Totals,
    /// Those, and the measures of each move.
    EachMove,
}

/// Grades attempts. It keeps its searches, so use one for many attempts at the same goals.
#[derive(Default)]
pub struct Grader {
    notation: Notation,
    detail: Detail,
    /// Compasses for each set of goals, the latest last.
    kept: Vec<(Rules, Vec<Compass>)>,
}

impl Grader {
    /// A grader that writes states and pegs in this notation.
    pub fn new(notation: Notation, detail: Detail) -> Self {
        Self { notation, detail, kept: Vec::new() }
    }

    /// Grades an attempt. If the distances do not fit in memory they are `None`, with a note.
    pub fn grade(
        &mut self,
        solver: &Solver,
        problem: &Problem,
        attempt: &Attempt,
        watch: &Watch,
    ) -> Result<Grade> {
        if problem.rules() != solver.rules() {
            return Err(Error::input(
                "the problem has other rules than the solver; make a solver for them",
            ));
        }
        self.grade_towards(
            solver,
            problem.start(),
            std::slice::from_ref(problem.goal()),
            attempt,
            watch,
        )
    }

    /// Grades an attempt that may end on any of several goals, as one at a planner's task may.
    pub fn grade_towards(
        &mut self,
        solver: &Solver,
        start: &State,
        goals: &[Goal],
        attempt: &Attempt,
        watch: &Watch,
    ) -> Result<Grade> {
        let rules = solver.rules();
        rules.check(start)?;
        goals.iter().try_for_each(|goal| rules.check_pair(start, goal))?;
        let replay = Replay::new(rules, start, attempt);
        let is_met = goals.iter().any(|goal| goal.is_met_by(replay.board.state()));
        let mut grade = self.unmeasured(start, attempt, &replay, is_met);
        if self.detail == Detail::Legality {
            return Ok(grade);
        }
        let mut outcome = self.measure(solver, start, goals, &replay, &mut grade, watch);
        if outcome.as_ref().is_err_and(Error::is_too_large) && self.kept.len() > 1 {
            self.kept.clear();
            outcome = self.measure(solver, start, goals, &replay, &mut grade, watch);
        }
        match outcome {
            Err(error) if error.is_too_large() => {
                add_note(&mut grade, &format!("distances are left out: {error}"))
            }
            other => other?,
        }
        Ok(grade)
    }

    fn unmeasured(&self, start: &State, attempt: &Attempt, replay: &Replay, is_met: bool) -> Grade {
        let (notation, pegs) = (self.notation, replay.board.stacks().len());
        let is_blank = attempt.form == AnswerForm::None && !is_met;
        let verdict = match () {
            () if replay.fault.is_some() => Verdict::Illegal,
            () if attempt.unreadable.is_some() || is_blank => Verdict::Unreadable,
            () if is_met => Verdict::Solved,
            () => Verdict::Unfinished,
        };
        let each_move = (self.detail == Detail::EachMove).then(|| {
            let mut state = start.clone();
            let graded = (1..).zip(&replay.moves).map(|(number, &step)| {
                state.apply(step);
                let (from, to, state) =
                    (notation.peg(step.from), notation.peg(step.to), notation.state(&state, pegs));
                GradedMove {
                    number,
                    disk: step.disk + 1,
                    from,
                    to,
                    state,
                    distance: None,
                    effect: None,
                    best: Vec::new(),
                }
            });
            graded.collect()
        });
        Grade {
            verdict,
            answer_form: attempt.form,
            moves: attempt.steps.len(),
            legal_moves: replay.moves.len(),
            optimal_length: None,
            optimality: None,
            final_distance: is_met.then_some(BigUint::ZERO),
            final_state: notation.state(replay.board.state(), pegs),
            first_illegal: replay.fault.map(|_| replay.moves.len() + 1),
            illegal_code: replay.fault.map(|fault| fault.code()),
            illegal_reason: replay.fault.map(|fault| fault.reason(&replay.board, notation)),
            first_detour: None,
            closer: None,
            sideways: None,
            farther: None,
            first_wrong_board: replay.first_wrong_board,
            draft: Some(attempt.draft).filter(|&draft| draft > 0),
            drafts: attempt.drafts,
            read_from_0: attempt.read_from_0,
            note: attempt
                .unreadable
                .clone()
                .or_else(|| is_blank.then(|| "the answer is blank".to_owned())),
            each_move,
        }
    }

    /// Fills in the distances, those that are cheapest first, until one does not fit.
    fn measure(
        &mut self,
        solver: &Solver,
        start: &State,
        goals: &[Goal],
        replay: &Replay,
        grade: &mut Grade,
        watch: &Watch,
    ) -> Result<()> {
        let (notation, moves) = (self.notation, &replay.moves[..]);
        let (shortest, _) = solver.nearest(start, goals, watch)?;
        grade.optimality = Some(shortest.optimality);
        grade.optimal_length.clone_from(&shortest.length);
        let is_met = grade.final_distance.is_some();
        let is_shortest = is_met && shortest.length >= Some(moves.len().into());
        if is_shortest && grade.verdict == Verdict::Solved {
            grade.verdict = Verdict::Optimal;
        }

        let tally = if is_shortest || moves.is_empty() {
            if !is_met {
                grade.final_distance = shortest.length;
            }
            for (left, graded) in (0usize..).zip(grade.each_move.iter_mut().flatten().rev()) {
                (graded.distance, graded.effect) = (Some(left.into()), Some(Effect::Closer));
            }
            Tally { counts: [moves.len(), 0, 0], first_detour: None }
        } else {
            let mut gauge =
                Gauge { solver, compasses: self.compasses(solver.rules(), goals), watch };
            let tally = gauge.tally(start, shortest.length, moves)?;
            grade.final_distance = gauge.length(replay.board.state())?;
            if let Some(graded) = &mut grade.each_move {
                gauge.describe(start, moves, graded, notation)?;
            }
            tally
        };
        [grade.closer, grade.sideways, grade.farther] = tally.counts.map(Some);
        if grade.optimal_length.is_none() {
            add_note(grade, "the goal cannot be reached from the start");
            return Ok(());
        }
        if grade.final_distance.is_none() {
            add_note(grade, "the goal cannot be reached from the last state");
        }
        grade.first_detour = tally.first_detour;
        Ok(())
    }

    fn compasses(&mut self, rules: &Rules, goals: &[Goal]) -> &mut [Compass] {
        let is_for = |kept: &(Rules, Vec<Compass>)| {
            kept.0 == *rules && kept.1.iter().map(Compass::goal).eq(goals)
        };
        let entry = match self.kept.iter().rposition(is_for) {
            Some(at) => self.kept.remove(at),
            None => (rules.clone(), goals.iter().cloned().map(Compass::new).collect()),
        };
        if self.kept.len() == KEPT_GOALS {
            self.kept.remove(0);
        }
        &mut self.kept.push_mut(entry).1
    }
}

fn add_note(grade: &mut Grade, note: &str) {
    grade.note =
        Some(grade.note.take().map_or_else(|| note.to_owned(), |first| format!("{first}; {note}")));
}
