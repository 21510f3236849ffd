//! A layout as it falls on the page.

use hanoigraph_puzzle::Space;

use super::labels::Lettering;
use crate::{Options, Point, View};

/// The states of a graph within a given width, with room round them for their labels.
pub struct Plane {
    /// Where each state is.
    pub points: Vec<Point>,
    /// How near each state is, from 0 to 1; empty if the picture is flat.
    pub nearness: Vec<f32>,
    pub width: f32,
    pub height: f32,
    /// The length that a move of the smallest disk has when it is seen side on.
    pub step: f32,
    /// A pixel at the usual size. It shrinks more slowly than the picture, so lines stay visible.
    pub unit: f32,
    pub lettering: Option<Lettering>,
}

impl Plane {
    /// Projects the points. The `chosen` states have the first claim to labels.
    pub fn new(
        space: &Space,
        points: &[[f64; 3]],
        chosen: &[u32],
        width: f32,
        options: &Options,
    ) -> Self {
        let pegs = space.rules().pegs();
        let usual = View::standard(pegs);
        let view = View {
            turn: options.turn.unwrap_or(usual.turn),
            tilt: options.tilt.unwrap_or(usual.tilt),
        };
        let rotate = if pegs > 3 { view } else { usual }.rotation();
        let seen: Vec<[f32; 3]> =
            points.iter().map(|&point| rotate(point).map(|x| x as f32)).collect();
        let least = [0, 1, 2].map(|axis| seen.iter().map(|p| p[axis]).fold(f32::MAX, f32::min));
        let most = [0, 1, 2].map(|axis| seen.iter().map(|p| p[axis]).fold(f32::MIN, f32::max));
        let [across, up, deep] = [0, 1, 2].map(|axis| most[axis] - least[axis]);

        let unit = (width / 1100.0).powf(0.6).max(width / 1100.0);
        // A polygon seen face on is left flat: shading by depth would spoil its symmetry.
        let has_depth = (pegs == 4 || pegs > 4 && view != usual) && deep > 0.0;
        let nearness =
            seen.iter().filter(|_| has_depth).map(|p| (p[2] - least[2]) / deep).collect();
        let fit = |inset: Point| {
            let scale = (width - 2.0 * inset.x) / across.max(up).max(0.01);
            let left = (width - scale * across) / 2.0;
            let place = |p: &[f32; 3]| {
                Point::new(left + (p[0] - least[0]) * scale, inset.y + (most[1] - p[1]) * scale)
            };
            (seen.iter().map(place).collect::<Vec<Point>>(), scale, 2.0 * inset.y + scale * up)
        };

        let edge = Point::new(10.0, 10.0) * unit;
        let mut fitted = fit(edge);
        let mut lettering = Lettering::new(space, &fitted.0, chosen, unit, options);
        if let Some(Lettering { half, .. }) = lettering {
            // Making room draws the states closer, so the labels are sized again.
            let roomy = fit(Point::new(half.x.clamp(edge.x, width / 3.0), half.y.max(edge.y)));
            lettering = Lettering::new(space, &roomy.0, chosen, unit, options);
            if lettering.is_some() {
                fitted = roomy;
            }
        }
        let (points, scale, height) = fitted;
        let step = scale * (2.0 * pegs as f32 / (pegs - 1) as f32).sqrt();
        Self { points, nearness, width, height, step, unit, lettering }
    }

    /// The width of lines that are `step` long and leave room for dots between them.
    pub fn line_width(&self) -> f32 {
        (0.47 * (self.step * self.unit).sqrt()).max(0.95).min(5.0 * self.unit).min(0.9 * self.step)
    }
}
