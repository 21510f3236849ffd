//! Facts of the whole graph.

use hanoigraph_formulas::{graph, triangle};
use hanoigraph_puzzle::{Result, Space, State, checked_disks};
use hanoigraph_search::Watch;
use hanoigraph_search::all_pairs::{self, Wanted};
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::Serialize;

use crate::{Solver, exact};

/// The facts that cost a search, and so are found only on request.
#[derive(Clone, Copy, Debug, Default)]
pub struct GraphQuestions {
    /// The greatest distance between two states.
    pub diameter: bool,
    /// The least eccentricity.
    pub radius: bool,
    /// The states with the least eccentricity, and the radius.
    pub centre: bool,
    /// The mean distance and the exact sum behind it.
    pub mean_distance: bool,
    /// The number of pairs at each distance.
    pub distribution: bool,
}

/// How many states have some number of legal moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Degree {
    /// The number of legal moves.
    pub degree: usize,
    /// The number of states.
    #[serde(serialize_with = "exact::integer")]
    pub states: BigUint,
}

/// Facts of the whole graph. `S` is a [`State`] or its text.
///
/// An outer `None` was not asked for, and an inner `None` is infinite.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GraphFacts<S = State> {
    /// The number of pegs.
    pub pegs: usize,
    /// The number of disks.
    pub disks: usize,
    /// The number of states.
    #[serde(serialize_with = "exact::integer")]
    pub states: BigUint,
    /// The number of edges, or of arcs if the graph is directed.
    #[serde(serialize_with = "exact::integer")]
    pub edges: BigUint,
    /// Whether any rule is one-way.
    pub directed: bool,
    /// Whether every state can reach every other.
    pub strongly_connected: bool,
    /// The edges between two joined copies of the graph with one disk fewer.
    #[serde(serialize_with = "exact::integer")]
    pub links_per_pair: BigUint,
    /// The edges between all copies: the moves of the largest disk.
    #[serde(serialize_with = "exact::integer")]
    pub links: BigUint,
    /// The states by their number of legal moves; `None` with too many pegs in use to work out.
    pub degrees: Option<Vec<Degree>>,
    /// The greatest distance between two states.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "exact::asked")]
    pub diameter: Option<Option<BigUint>>,
    /// The least eccentricity.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "exact::asked")]
    pub radius: Option<Option<BigUint>>,
    /// The states whose eccentricity is the radius; none if that is infinite.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub centre: Option<Vec<S>>,
    /// The sum of the distances over ordered pairs of states.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "exact::asked")]
    pub distance_sum: Option<Option<BigUint>>,
    /// The mean over ordered pairs of distinct states; `None` also beyond the range of a float.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mean_distance: Option<Option<f64>>,
    /// The number of ordered pairs at distance 0, 1, 2, ….
    #[serde(skip_serializing_if = "Option::is_none")]
    pub distribution: Option<Vec<u64>>,
}

impl GraphFacts {
    /// The same with each state written by `write`.
    pub fn written<S>(self, write: impl Fn(&State) -> S) -> GraphFacts<S> {
        GraphFacts {
            centre: self.centre.map(|states| states.iter().map(write).collect()),
            pegs: self.pegs,
            disks: self.disks,
            states: self.states,
            edges: self.edges,
            directed: self.directed,
            strongly_connected: self.strongly_connected,
            links_per_pair: self.links_per_pair,
            links: self.links,
            degrees: self.degrees,
            diameter: self.diameter,
            radius: self.radius,
            distance_sum: self.distance_sum,
            mean_distance: self.mean_distance,
            distribution: self.distribution,
        }
    }
}

/// The answers to all [`GraphQuestions`], of which those not asked may be wrong.
#[derive(Default)]
struct Metrics {
    diameter: Option<BigUint>,
    radius: Option<BigUint>,
    centre: Vec<State>,
    distance_sum: Option<BigUint>,
    distribution: Vec<u64>,
}

impl Solver {
    /// Facts of the graph of this many disks.
    pub fn graph(&self, disks: usize, asked: GraphQuestions, watch: &Watch) -> Result<GraphFacts> {
        let (rules, disks) = (self.rules(), checked_disks(disks as u64)?);
        let metrics = self.metrics(disks, asked, watch)?;
        let (states, (links_per_pair, links)) =
            (graph::states(rules, disks), graph::links(rules, disks));
        let degrees = graph::degrees(rules, disks);
        Ok(GraphFacts {
            pegs: rules.pegs(),
            disks,
            edges: graph::edges(rules, disks),
            directed: !rules.is_two_way(),
            strongly_connected: rules.connects_all_states(disks),
            links_per_pair,
            links,
            degrees: degrees.map(|all| {
                all.into_iter().map(|(degree, states)| Degree { degree, states }).collect()
            }),
            diameter: asked.diameter.then_some(metrics.diameter),
            radius: (asked.radius || asked.centre).then_some(metrics.radius),
            centre: asked.centre.then_some(metrics.centre),
            mean_distance: asked
                .mean_distance
                .then(|| mean(metrics.distance_sum.as_ref()?, &states)),
            distance_sum: asked.mean_distance.then_some(metrics.distance_sum),
            distribution: asked.distribution.then_some(metrics.distribution),
            states,
        })
    }

    fn metrics(&self, disks: usize, asked: GraphQuestions, watch: &Watch) -> Result<Metrics> {
        let is_connected = self.rules().connects_all_states(disks);
        let wanted = Wanted {
            diameter: asked.diameter && is_connected,
            centre: asked.radius || asked.centre,
            pairs: asked.mean_distance && is_connected || asked.distribution,
        };
        if !(wanted.diameter || wanted.centre || wanted.pairs) {
            return Ok(Metrics::default());
        }
        if self.is_classical() && disks >= 3 && !asked.distribution {
            let (radius, centre) = triangle::centre(disks);
            let distance_sum = asked.mean_distance.then(|| triangle::distance_sum(disks));
            let diameter = Some(triangle::diameter(disks));
            return Ok(Metrics {
                diameter,
                radius: Some(radius),
                centre,
                distance_sum,
                distribution: Vec::new(),
            });
        }
        let space = Space::new(self.rules(), disks)?;
        let survey = watch.remembered(
            || wanted.subject(&space),
            &self.engines.answers,
            || all_pairs::survey(&space, wanted, self.resources(), watch),
        )?;
        let sum = survey
            .pairs
            .iter()
            .enumerate()
            .map(|(distance, &pairs)| BigUint::from(pairs) * distance)
            .sum();
        Ok(Metrics {
            diameter: survey.diameter.filter(|_| is_connected).map(Into::into),
            radius: survey.radius.map(Into::into),
            centre: survey
                .centre
                .iter()
                .filter(|_| asked.centre)
                .map(|&state| space.state(state))
                .collect(),
            distance_sum: is_connected.then_some(sum),
            distribution: survey.pairs,
        })
    }
}

/// The sum over the number of ordered pairs of distinct states; 0 if there are none.
fn mean(sum: &BigUint, states: &BigUint) -> Option<f64> {
    let pairs = (states * (states - 1u8)).max(1u8.into());
    if sum.bits() > pairs.bits() + 900 {
        return (sum / pairs).to_f64().filter(|mean| mean.is_finite());
    }
    Some(((sum << 64u8) / pairs).to_f64()? / 2f64.powi(64))
}
