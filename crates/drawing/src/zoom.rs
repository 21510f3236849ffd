//! The part of a three-peg graph that a window shows, at any magnification.

use hanoigraph_puzzle::{Error, Peg, Result, Rules, State};
use serde::{Deserialize, Serialize};

use crate::layout::corner;
use crate::{Edge, MAX_DRAWN};

/// Deeper than this, neighbours are too close for an `f64` to tell them well apart.
const DEEPEST: usize = 46;

/// A rectangle of the plane in which the whole triangle has its centre at the origin and its top
/// at (0, 1). A [`Layout::point`](crate::Layout::point) divided by 2^disks lies in that plane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// The least x and y.
    pub min: [f64; 2],
    /// The greatest x and y.
    pub max: [f64; 2],
    /// The shortest edge worth showing, such as the width of a few pixels.
    pub finest: f64,
}

/// The copies that lie in a window or next to it. Each is a state of the `depth` largest disks,
/// and stands for every way of placing the smaller ones.
#[derive(Clone, Debug, Default)]
pub struct Zoom {
    /// How many of the largest disks are told apart. If that is all, each copy is one state.
    pub depth: usize,
    /// The pegs of those disks in each copy, smallest first.
    pub states: Vec<State>,
    /// The centre of each copy.
    pub points: Vec<[f64; 2]>,
    /// The moves between copies, by index into `states`. Disks count from the smallest told apart.
    pub edges: Vec<Edge>,
}

impl Zoom {
    /// Descends from the whole triangle, in time that depends on what is seen and not on `disks`.
    pub fn new(rules: &Rules, disks: usize, window: &Window) -> Result<Self> {
        if rules.pegs() != 3 {
            return Err(Error::input("only a graph of three pegs can be zoomed without limit"));
        }
        let edge = |depth: usize| 3f64.sqrt() / 2f64.powi(depth as i32);
        let depth = (1..=disks.min(DEEPEST)).take_while(|&d| edge(d) >= window.finest).count();
        let near = |corners: &[[f64; 2]; 3]| {
            (0..2).all(|axis| {
                corners.iter().any(|point| point[axis] >= window.min[axis] - edge(depth))
                    && corners.iter().any(|point| point[axis] <= window.max[axis] + edge(depth))
            })
        };
        let whole = [0, 1, 2].map(|peg| corner(peg, 3)).map(|point| [point[0], point[1]]);
        // Each copy is its pegs, largest disk first, and where the smaller disks' towers lie.
        let mut copies: Vec<(Vec<Peg>, [[f64; 2]; 3])> = vec![(Vec::new(), whole)];
        for _ in 0..depth {
            let parts = copies.iter().flat_map(|copy| (0..3).map(move |peg| (copy, peg)));
            copies = parts
                .map(|((pegs, corners), peg)| ([pegs, &[peg][..]].concat(), part(corners, peg)))
                .filter(|(_, corners)| near(corners))
                .collect();
            if copies.len() as u64 > MAX_DRAWN {
                return Err(Error::limit("the window shows too much; raise its finest edge"));
            }
        }

        let mut zoom = Self { depth, ..Self::default() };
        for (from, (pegs, corners)) in (0..).zip(&copies) {
            let state: State = pegs.iter().rev().copied().collect();
            for step in state.moves(rules) {
                let mut next = pegs.clone();
                next[depth - 1 - step.disk as usize] = step.to;
                let one_way = !rules.allows(step.to, step.from);
                if let Ok(to) = copies.binary_search_by(|copy| copy.0.cmp(&next))
                    && (one_way || step.from < step.to)
                {
                    zoom.edges.push(Edge { from, to: to as u32, disk: step.disk as u8, one_way });
                }
            }
            zoom.points.push([0, 1].map(|axis| corners.iter().map(|p| p[axis]).sum::<f64>() / 3.0));
            zoom.states.push(state);
        }
        Ok(zoom)
    }
}

/// The mirrored third of a triangle in which the next disk is on `peg`.
fn part(corners: &[[f64; 2]; 3], peg: Peg) -> [[f64; 2]; 3] {
    let peg = usize::from(peg);
    std::array::from_fn(|tower| {
        let towards = corners[if tower == peg { peg } else { 3 - peg - tower }];
        [0, 1].map(|axis| corners[peg][axis].midpoint(towards[axis]))
    })
}
