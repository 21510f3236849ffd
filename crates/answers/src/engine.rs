//! Picks the search engine for each question.

use std::ops::ControlFlow;

use hanoigraph_puzzle::{Error, Move, Peg, Problem, Result, Rules, Space, State};
use hanoigraph_search::plain::{self, UNREACHED};
use hanoigraph_search::{Guide, Resources, Watch};

#[derive(Debug)]
pub(crate) struct Engines {
    pub rules: Rules,
    pub resources: Resources,
}

pub(crate) struct Farthest {
    pub distance: u64,
    pub count: u64,
    pub states: Vec<State>,
}

pub(crate) struct Chart(Space, Vec<u32>);

impl Chart {
    pub fn distance(&mut self, state: &[Peg], _: &Watch) -> Result<Option<u64>> {
        Ok(Some(self.1[self.0.index(state) as usize])
            .filter(|&label| label != UNREACHED)
            .map(Into::into))
    }
}

impl Guide for Chart {
    fn is_within(&mut self, state: &[Peg], moves: u64, watch: &Watch) -> Result<bool> {
        Ok(self.distance(state, watch)?.is_some_and(|distance| distance <= moves))
    }
}

impl Engines {
    pub fn new(rules: Rules, resources: Resources) -> Self {
        Self { rules, resources }
    }

    fn search(&self, rules: &Rules, sources: &[Option<Peg>]) -> Result<Chart> {
        let space = Space::new(rules, sources.len())?;
        self.resources.reserve(space.states().saturating_mul(8))?;
        if space.states() >= 1 << 32 {
            return Err(Error::limit("plain search needs fewer than 2^32 states"));
        }
        let labels = plain::distances(&space, plain::goal_states(rules.pegs(), sources));
        Ok(Chart(space, labels))
    }

    pub fn is_worth_a_chart(&self, _: usize) -> bool {
        true
    }

    pub fn chart(&self, goal: &[Option<Peg>], _: &Watch) -> Result<Option<Chart>> {
        self.search(&self.rules.reversed(), goal).map(Some)
    }

    pub fn distance(&self, problem: &Problem, watch: &Watch) -> Result<Option<u64>> {
        Ok(self.guide(problem, watch)?.map(|found| found.0))
    }

    pub fn guide(&self, problem: &Problem, watch: &Watch) -> Result<Option<(u64, Box<dyn Guide>)>> {
        let mut chart = self.search(&self.rules.reversed(), problem.goal())?;
        Ok(chart.distance(problem.start(), watch)?.map(|length| (length, Box::new(chart) as _)))
    }

    pub fn path(&self, problem: &Problem, watch: &Watch) -> Result<Option<Vec<Move>>> {
        let Some((length, mut guide)) = self.guide(problem, watch)? else { return Ok(None) };
        let (mut state, mut path) = (problem.start().clone(), Vec::new());
        for left in (0..length).rev() {
            for step in state.moves(&self.rules) {
                if guide.is_within(&state.after(step), left, watch)? {
                    state.apply(step);
                    path.push(step);
                    break;
                }
            }
        }
        Ok(Some(path))
    }

    pub fn census(&self, start: &[Peg], watch: &Watch) -> Result<Vec<u64>> {
        let mut layers = Vec::new();
        self.for_each_distance(start, watch, &mut |_, distance| {
            layers.resize(distance as usize + 1, 0);
            layers[distance as usize] += 1;
            ControlFlow::Continue(())
        })?;
        Ok(layers)
    }

    pub fn farthest(&self, start: &[Peg], _: bool, watch: &Watch) -> Result<Option<Farthest>> {
        let layers = self.census(start, watch)?;
        let (distance, mut states) = (layers.len() as u64 - 1, Vec::new());
        self.for_each_distance(start, watch, &mut |state, at| {
            states.extend((at == distance).then(|| state.to_vec().into()));
            ControlFlow::Continue(())
        })?;
        let reaches_all =
            layers.iter().sum::<u64>() == Space::new(&self.rules, start.len())?.states();
        Ok(reaches_all.then_some(Farthest { distance, count: states.len() as u64, states }))
    }

    pub fn for_each_distance(
        &self,
        start: &[Peg],
        _: &Watch,
        visit: &mut dyn FnMut(&[Peg], u64) -> ControlFlow<()>,
    ) -> Result<()> {
        let Chart(space, labels) =
            self.search(&self.rules, &start.iter().copied().map(Some).collect::<Vec<_>>())?;
        let mut order: Vec<(u32, u64)> =
            labels.into_iter().zip(0..).filter(|pair| pair.0 != UNREACHED).collect();
        order.sort_unstable();
        let _ = order
            .into_iter()
            .try_for_each(|(distance, state)| visit(&space.state(state), distance.into()));
        Ok(())
    }
}
