//! What each legal move does to the distance from the goal.

use std::cmp::Ordering;

use hanoigraph_answers::{BigUint, Compass, Solver, Tracker, Watch};
use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Move, Peg, Result, State};

use crate::{Effect, GradedMove};

/// A distance; `None` is infinite.
pub(crate) type Length = Option<BigUint>;

/// Gives the distance to the nearest of some goals.
pub(crate) struct Gauge<'a> {
    pub(crate) solver: &'a Solver,
    pub(crate) compasses: &'a mut [Compass],
    pub(crate) watch: &'a Watch,
}

/// The number of moves with each [`Effect`], and the first that did not go closer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    pub(crate) counts: [usize; 3],
    pub(crate) first_detour: Option<usize>,
}

impl Tally {
    #[inline]
    fn add(&mut self, effect: Effect, moves: usize) {
        if effect != Effect::Closer && self.first_detour.is_none() {
            self.first_detour = Some(self.counts[Effect::Closer as usize] + 1);
        }
        self.counts[effect as usize] += moves;
    }
}

/// Orders lengths with the infinite one last.
fn compare(a: &Length, b: &Length) -> Ordering {
    (a.is_none(), a).cmp(&(b.is_none(), b))
}

impl Effect {
    /// The effect of a move between two distances from the goal; `None` is infinite.
    #[inline]
    pub fn between(before: &Option<BigUint>, after: &Option<BigUint>) -> Self {
        Self::of(compare(after, before))
    }

    #[inline]
    fn of(change: Ordering) -> Self {
        match change {
            Ordering::Less => Self::Closer,
            Ordering::Equal => Self::Sideways,
            Ordering::Greater => Self::Farther,
        }
    }
}

impl Gauge<'_> {
    #[inline]
    pub(crate) fn length(&mut self, state: &[Peg]) -> Result<Length> {
        let mut nearest = None;
        for compass in self.compasses.iter_mut() {
            let length = compass.distance(self.solver, state, self.watch)?.length;
            nearest = std::cmp::min_by(nearest, length, compare);
        }
        Ok(nearest)
    }

    /// Tallies moves from a start that lies `distance` from the goal.
    ///
    /// No move brings the goal more than one nearer. So if a stretch of k moves brings it k
    /// nearer, all of them went closer, and the states between need not be measured.
    pub(crate) fn tally(
        &mut self,
        start: &State,
        mut distance: Length,
        mut moves: &[Move],
    ) -> Result<Tally> {
        let (mut tally, mut state, mut streak) = (Tally::default(), start.clone(), 0);
        if let [compass] = self.compasses
            && let Some(mut tracker) = Tracker::new(self.solver.rules(), start, compass.goal())
        {
            for &step in moves {
                let before = tracker.distance();
                tracker.play(step);
                tally.add(Effect::of(tracker.distance().cmp(&before)), 1);
            }
            return Ok(tally);
        }
        while !moves.is_empty() {
            self.watch.check()?;
            let (stretch, rest) = moves.split_at((streak / 4).clamp(1, moves.len()));
            stretch.iter().for_each(|&step| state.apply(step));
            let after = self.length(&state)?;
            if stretch.len() > 1 && after.as_ref().map(|after| after + stretch.len()) != distance {
                stretch.iter().rev().for_each(|&step| state.apply(Move { to: step.from, ..step }));
                streak /= 4;
                continue;
            }
            let effect = Effect::between(&distance, &after);
            tally.add(effect, stretch.len());
            streak = if effect == Effect::Closer { streak + stretch.len() } else { 0 };
            (distance, moves) = (after, rest);
        }
        Ok(tally)
    }

    /// Fills in the distance, effect and best moves of each of the moves.
    pub(crate) fn describe(
        &mut self,
        start: &State,
        moves: &[Move],
        graded: &mut [GradedMove],
        notation: Notation,
    ) -> Result<()> {
        let (mut state, mut distance) = (start.clone(), self.length(start)?);
        for (&step, graded) in moves.iter().zip(graded) {
            self.watch.check()?;
            let next = state.after(step);
            let after = self.length(&next)?;
            let effect = Effect::between(&distance, &after);
            if effect != Effect::Closer {
                for other in
                    state.moves(self.solver.rules()).into_iter().filter(|&other| other != step)
                {
                    if compare(&self.length(&state.after(other))?, &distance).is_lt() {
                        graded.best.push(notation.step(other));
                    }
                }
            }
            (graded.distance, graded.effect) = (after.clone(), Some(effect));
            (state, distance) = (next, after);
        }
        Ok(())
    }
}
