//! State labels, at the largest size at which no two overlap.

use hanoigraph_puzzle::Space;

use super::look::{Node, Rank};
use crate::board::Stage;
use crate::scene::{Mark, Point};
use crate::{Labels, Options, font, legend};

/// The most states that can be labelled.
pub const MAX_LABELLED: u64 = 20_000;

/// The smallest digits that are drawn unasked, in pixels.
const LEGIBLE: f32 = 9.0;

/// Which states are labelled, and how large.
#[derive(Clone)]
pub struct Lettering {
    /// The numbers of the states, in rising order.
    pub states: Vec<u32>,
    /// How far a label reaches from its centre.
    pub half: Point,
    size: f32,
    radius: f32,
}

impl Lettering {
    /// Labels for every state, or `None` if they do not fit. In the tangle of four or more pegs,
    /// the `chosen` states alone are labelled where possible, so that they stand out.
    pub fn new(
        space: &Space,
        points: &[Point],
        chosen: &[u32],
        unit: f32,
        options: &Options,
    ) -> Option<Self> {
        let fit = |states: Vec<u32>, largest: f32| {
            if states.is_empty() || states.len() as u64 > MAX_LABELLED {
                return None;
            }
            let half = if options.labels == Labels::Boards {
                let width = space.rules().pegs() as f32;
                Point::new(width, Stage::tiny(space.rules().pegs(), space.disks(), width).height)
                    * 0.5
                    + Point::new(0.2, 0.2)
            } else {
                let widths = states.iter().map(|&index| font::width(&name(space, index, options)));
                Point::new((widths.fold(0.0, f32::max) / 2.0 + 0.34).max(0.75), 0.75)
            };
            let room = room(states.iter().map(|&index| points[index as usize]).collect(), half);
            // Some of each edge must stay in sight. Beyond three pegs the closest states are not
            // neighbours, so their labels may come nearer for the sake of legibility.
            let closest = if space.rules().pegs() > 3 { 0.96 } else { 0.8 };
            let size = (0.72 * room).max((closest * room).min(1.3 * LEGIBLE)).min(largest * unit);
            let size = if options.labels == Labels::Auto { size } else { size.max(1.5 * unit) };
            let radius = size * if options.labels == Labels::Boards { 0.3 } else { 0.75 };
            let is_wanted = options.labels != Labels::Auto || size >= LEGIBLE;
            is_wanted.then_some(Self { states, half: half * size, size, radius })
        };
        if options.labels == Labels::None || space.disks() == 0 {
            return None;
        }
        let is_selective = options.labels == Labels::Auto && space.rules().pegs() > 3;
        let largest = if options.labels == Labels::Boards { 56.0 } else { 30.0 };
        let few = is_selective.then(|| fit(chosen.to_vec(), 19.0)).flatten();
        few.or_else(|| fit((0..points.len() as u32).collect(), largest))
    }

    /// The label of one state.
    pub fn marks(
        &self,
        space: &Space,
        index: u32,
        node: Node,
        at: Point,
        options: &Options,
    ) -> Vec<Mark> {
        let (palette, &Self { half, size, radius, .. }) = (options.theme.palette(), self);
        let is_board = options.labels == Labels::Boards;
        let is_solid = matches!(node.rank, Rank::Shaded | Rank::Chief) && !is_board;
        let mut marks =
            if node.is_ringed { legend::ring(at, half, radius, options) } else { Vec::new() };
        marks.push(Mark::panel(at, half, radius, node.color));
        if !is_solid {
            let line = size * if node.rank > Rank::Plain { 0.15 } else { 0.1 };
            let line = if is_board { 0.7 * line } else { line };
            let tint = palette.paper.mix(node.color, if is_board { 0.0 } else { 0.08 });
            marks.push(Mark::panel(at, half - Point::new(line, line), radius - line, tint));
        }
        if is_board {
            let inner = half - Point::new(0.2, 0.2) * size;
            let stage = Stage::tiny(space.rules().pegs(), space.disks(), 2.0 * inner.x);
            let board = stage.miniature(&space.state(index.into()), palette);
            marks.extend(board.into_iter().map(|mark| mark.shifted(at - inner)));
        } else {
            let ink = match node.rank {
                _ if is_solid => node.color.contrast(),
                Rank::Faded => palette.grey(0.55),
                _ => palette.ink,
            };
            marks.push(Mark::text(name(space, index, options), at, size, ink));
        }
        marks
    }
}

fn name(space: &Space, index: u32, options: &Options) -> String {
    options.notation.state(&space.state(index.into()), space.rules().pegs())
}

/// The largest factor by which boxes that reach `half` from the points can grow without overlap.
fn room(mut points: Vec<Point>, half: Point) -> f32 {
    points.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut room = f32::INFINITY;
    for (i, &left) in points.iter().enumerate() {
        for &right in &points[i + 1..] {
            let across = (right.x - left.x) / (2.0 * half.x);
            if across >= room {
                break;
            }
            room = room.min(across.max((right.y - left.y).abs() / (2.0 * half.y)));
        }
    }
    room
}
