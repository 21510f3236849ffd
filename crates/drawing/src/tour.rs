//! The grand tour as one curve through every state of the triangle.

use hanoigraph_answers::Watch;
use hanoigraph_puzzle::{Error, Move, Preset, Result, Rules, Space, State};

use crate::graph::look::{Node, Rank};
use crate::graph::plane::Plane;
use crate::legend::Key;
use crate::page::{Figure, grouped};
use crate::scene::{Mark, Motion, Point, Shape, Timing};
use crate::{Labels, Layout, Options, graph};

/// The most pieces, each of one colour, into which the curve is cut.
const PIECES: usize = 243;

/// The most disks whose states are labelled in an animation, where each frame repaints them all.
const MOST_MOVING_LABELS: usize = 5;

/// The numbers of the states in the order that the tour meets them.
fn order(space: &Space) -> Result<Vec<u32>> {
    let mut state = State::tower(space.disks(), 0);
    let after = |step: Move| {
        state.apply(step);
        space.index(&state) as u32
    };
    let moves = hanoigraph_answers::tour(space.disks(), &Watch::default())?.moves();
    Ok(std::iter::once(0).chain(moves.map(after)).collect())
}

pub fn figure(disks: usize, width: f32, options: &Options) -> Result<Figure> {
    let is_animated = options.animate;
    let options = &match options.labels {
        _ if !is_animated || disks <= MOST_MOVING_LABELS => options.clone(),
        Labels::Auto | Labels::None => Options { labels: Labels::None, ..options.clone() },
        _ => {
            return Err(Error::limit(format!(
                "the tour is too long to animate with labels; the largest that works is --disks {MOST_MOVING_LABELS}"
            )));
        }
    };
    let (rules, palette) = (Rules::preset(Preset::Linear, 3)?, options.theme.palette());
    let space = Space::new(&rules, graph::visible(&rules, disks, width, options)?)?;
    let layout = Layout::new(&space)?;
    let points: Vec<[f64; 3]> = (0..space.states()).map(|index| layout.point(index)).collect();
    let plane = Plane::new(&space, &points, &[], width, options);
    let order = order(&space)?;
    let curve: Vec<Point> = order.iter().map(|&index| plane.points[index as usize]).collect();
    let moves = curve.len() - 1;
    let progress = |step: usize| step as f32 / moves.max(1) as f32;
    let line = (1.7 * plane.line_width()).min(0.55 * plane.step).max(plane.line_width());

    let mut marks = Vec::new();
    let has_dots = plane.lettering.is_none() && plane.step > 6.0 * line;
    if is_animated {
        marks.push(Mark::new(Shape::Polyline(0.5 * line), &curve[..], palette.grey(0.12)));
    }
    for first in (0..moves).step_by(moves.div_ceil(PIECES).max(1)) {
        let last = (first + moves.div_ceil(PIECES)).min(moves);
        let color = palette.scale(progress(first).midpoint(progress(last)));
        let motion = if is_animated {
            Motion::Drawn(progress(first), progress(last))
        } else {
            Motion::Still
        };
        marks.push(Mark::new(Shape::Polyline(line), &curve[first..=last], color).moving(motion));
    }
    for (step, (&index, &at)) in order.iter().zip(&curve).enumerate() {
        let color = palette.scale(progress(step));
        if let Some(lettering) = &plane.lettering {
            let mut label = |node: Node, motion: Motion| {
                let label = lettering.marks(&space, index, node, at, options);
                marks.extend(label.into_iter().map(|mark| mark.moving(motion.clone())));
            };
            label(Node { color, rank: Rank::Shaded, is_ringed: false }, Motion::Still);
            if is_animated && step > 0 {
                let waiting =
                    Node { color: palette.grey(0.2), rank: Rank::Faded, is_ringed: false };
                label(waiting, Motion::Until(progress(step)));
            }
        } else if has_dots && !is_animated || moves == 0 {
            marks.push(Mark::new(Shape::Dots(1.3 * line), [at], color));
        }
    }

    let total = match disks {
        ..=20 => grouped(3u64.pow(disks as u32) - 1),
        _ => format!("3^{disks} − 1"),
    };
    let keys = vec![key("0", &total)];
    let seconds = options.seconds.unwrap_or((moves as f32 * 0.3).clamp(1.0, 10.0));
    let timing = is_animated.then_some(Timing { seconds, frames: 400 });
    Ok(Figure { height: plane.height, marks, keys, timing })
}

/// The legend's scale of progress, with these words at its ends.
pub fn key(first: &str, last: &str) -> Key {
    Key::Scale(PIECES, ["Move", first, last].map(str::to_owned))
}
