//! A graph's look as marks on a plane. Farther parts are paler and thinner, and pass behind.

use std::collections::BTreeMap;

use super::look::{Line, Look, Node, Rank, Role};
use super::plane::Plane;
use crate::page::Figure;
use crate::scene::{Mark, Point, Shape, arrowhead};
use crate::{Color, Options, legend};

/// The planes of depth into which lines are sorted.
const DEPTHS: f32 = 48.0;

/// The most edges at which each can be seen to pass over or under another.
const MOST_CASED: usize = 200;

/// The longest route whose moves are numbered.
const MOST_NUMBERED: usize = 9;

pub fn draw(look: Look, width: f32, options: &Options) -> Figure {
    let stands_out = |node: &Node| node.rank > Rank::Shaded || node.is_ringed;
    let chosen: Vec<u32> =
        (0..).zip(&look.nodes).filter(|n| n.1.rank > Rank::Shaded).map(|n| n.0).collect();
    let plane = Plane::new(&look.space, &look.points, &chosen, width, options);
    let painter = Painter::new(&look, &plane, options);
    let mut marks = painter.edges();
    marks.extend(painter.dots(|node| !stands_out(node)));
    marks.extend(painter.labels(|node| node.rank == Rank::Faded));
    marks.extend(painter.move_numbers());
    look.layers.iter().for_each(|layer| marks.extend(painter.layer(layer)));
    marks.extend(painter.dots(stands_out));
    marks.extend(painter.labels(|node| node.rank != Rank::Faded));
    Figure { height: plane.height, marks, keys: look.keys, timing: None }
}

struct Painter<'a> {
    look: &'a Look,
    plane: &'a Plane,
    options: &'a Options,
    paper: Color,
    /// The width of an ordinary edge.
    line: f32,
    /// The width of a route.
    bold: f32,
}

impl<'a> Painter<'a> {
    fn new(look: &'a Look, plane: &'a Plane, options: &'a Options) -> Self {
        let length = |line: &Line| line.ends.map(|end| plane.points[end as usize]);
        let total: f64 =
            look.edges.iter().map(length).map(|[a, b]| f64::from((b - a).length())).sum();
        // The more line there is, the thinner it must be for the paper to show through.
        let rarity = plane.width / total.max(1.0) as f32;
        let line = plane.line_width().min(12.5 * plane.unit * rarity.sqrt());
        let line = line.min(0.5 * plane.width * rarity).max(0.03);
        // On three pegs no lines cross, so they cannot crowd.
        let line = if look.space.rules().pegs() <= 3 { plane.line_width() } else { line };
        let bold = (2.0 * line).clamp(4.5 * plane.unit, 9.0 * plane.unit);
        Self { look, plane, options, paper: options.theme.palette().paper, line, bold }
    }

    fn width(&self, role: Role) -> f32 {
        match role {
            Role::Edge => self.line,
            // On three pegs there are only three links, however short they become.
            Role::Link if self.look.space.rules().pegs() == 3 => {
                (1.7 * self.line).max(6.0 * self.plane.unit)
            }
            Role::Link => 1.2 * self.line,
            Role::Bold(percent) | Role::Dashed(percent) => self.bold * f32::from(percent) / 100.0,
        }
    }

    fn ends(&self, line: &Line) -> [Point; 2] {
        line.ends.map(|end| self.plane.points[end as usize])
    }

    /// The plane of depth of the midpoint of two states.
    fn depth(&self, ends: [u32; 2]) -> u8 {
        let nearness =
            ends.map(|end| self.plane.nearness.get(end as usize).copied().unwrap_or(1.0));
        (nearness[0].midpoint(nearness[1]) * DEPTHS).round() as u8
    }

    /// A colour, and the factor for a width, at a depth.
    fn recede(&self, color: Color, depth: u8) -> (Color, f32) {
        if self.plane.nearness.is_empty() {
            return (color, 1.0);
        }
        let farness = 1.0 - f32::from(depth) / DEPTHS;
        let is_value = self.look.nodes.iter().take(2).any(|node| node.rank == Rank::Shaded);
        let haze = if is_value { 0.0 } else { 0.45 * farness * farness };
        (color.mix(self.paper, haze), 1.2 - 0.55 * farness)
    }

    fn edges(&self) -> Vec<Mark> {
        let is_cased = !self.plane.nearness.is_empty() && self.look.edges.len() <= MOST_CASED;
        // Where many links cross a flat picture, they would hide the copies if they lay on top.
        let links_behind = self.look.space.rules().pegs() > 3;
        let mut groups: BTreeMap<(u8, bool, Role, Color, usize), Vec<Line>> = BTreeMap::new();
        for (number, line) in self.look.edges.iter().enumerate() {
            let in_front = (line.role == Role::Link) != links_behind;
            let apart = if is_cased { number } else { 0 };
            let key = (self.depth(line.ends), in_front, line.role, line.color, apart);
            groups.entry(key).or_default().push(*line);
        }
        let mut marks = Vec::new();
        for ((depth, _, role, color, _), lines) in groups {
            let (color, factor) = self.recede(color, depth);
            let width = self.width(role) * factor;
            if is_cased {
                let [from, to] = self.ends(&lines[0]);
                let middle = [from.towards(to, 0.2), from.towards(to, 0.8)];
                marks.push(Mark::new(Shape::Segments(2.4 * width), middle, self.paper));
            }
            let points: Vec<Point> = lines.iter().flat_map(|line| self.ends(line)).collect();
            marks.push(Mark::new(Shape::Segments(width), points, color));
            marks.push(self.arrows(&lines, (4.6 * width).max(7.0 * self.plane.unit), width, color));
        }
        marks
    }

    /// An arrowhead on each line that wants one and has room for it.
    fn arrows(&self, lines: &[Line], length: f32, width: f32, color: Color) -> Mark {
        let arrows = lines.iter().filter(|line| line.has_arrow).filter_map(|line| {
            let [from, to] = self.ends(line);
            let length = length.min(0.42 * (to - from).length());
            (length > 2.0 * width).then(|| arrowhead(from.towards(to, 0.5), to - from, length))
        });
        Mark::new(Shape::Triangles, arrows.flatten().collect::<Vec<Point>>(), color)
    }

    fn layer(&self, lines: &[Line]) -> Vec<Mark> {
        // A walk that fills the picture must be as fine as the graph.
        let crowding = (lines.len() as f32 / self.look.edges.len().max(1) as f32).min(0.5) * 2.0;
        let finest = (self.line / self.bold * 1.8).min(1.0);
        let factor = finest.powf(crowding.sqrt());
        let mut marks = Vec::new();
        for lines in lines.chunk_by(|a, b| (a.role, a.color) == (b.role, b.color)) {
            let Line { role, color, .. } = lines[0];
            let width = self.width(role) * factor;
            let pieces = lines.iter().map(|line| self.ends(line));
            let points: Vec<Point> = match role {
                Role::Dashed(_) => pieces.flat_map(|ends| dashes(ends, 3.6 * width)).collect(),
                _ => pieces.flatten().collect(),
            };
            marks.push(Mark::new(Shape::Segments(width), points, color));
            marks.push(self.route_arrows(lines, width, color));
        }
        marks
    }

    /// Arrowheads along a route: on every move, or spaced out if the moves are short.
    fn route_arrows(&self, lines: &[Line], width: f32, color: Color) -> Mark {
        let length = 3.8 * width;
        if self.plane.step > 3.0 * length {
            return self.arrows(lines, length, 1.3 * width, color);
        }
        let (mut heads, mut since) = (Vec::new(), 4.0 * length);
        for [from, to] in lines.iter().filter(|line| line.has_arrow).map(|line| self.ends(line)) {
            since += (to - from).length();
            if since > 7.0 * length {
                heads.extend(arrowhead(from.towards(to, 0.5), to - from, length));
                since = 0.0;
            }
        }
        Mark::new(Shape::Triangles, heads, color)
    }

    /// Numbers beside the moves of short routes that are to be compared, since on four or more
    /// pegs a route's length on paper says little about its number of moves.
    fn move_numbers(&self) -> Vec<Mark> {
        let (routes, size) = (&self.look.routes, 20.0 * self.plane.unit);
        let is_short = |route: &(Color, Vec<u32>)| route.1.len() <= MOST_NUMBERED + 1;
        if routes.len() != 2 || !routes.iter().all(is_short) || self.look.space.rules().pegs() < 4 {
            return Vec::new();
        }
        let place = |index: &u32| self.plane.points[*index as usize];
        let centre =
            |path: &[u32]| path.iter().map(place).map(|at| at.x).sum::<f32>() / path.len() as f32;
        let mut marks = Vec::new();
        for ((color, path), (_, other)) in routes.iter().zip(routes.iter().rev()) {
            let outwards = (centre(path) - centre(other)).signum();
            for (number, ends) in (1..).zip(path.array_windows()) {
                let [from, to] = ends.each_ref().map(place);
                let along = (to - from) * (1.0 / (to - from).length().max(1.0));
                let aside = Point::new(along.y, -along.x) * (outwards * along.y.signum());
                let mut at = from.towards(to, 0.5) + aside * (1.15 * size);
                at.x = at.x.clamp(0.0, self.plane.width);
                marks.push(Mark::new(Shape::Dots(0.6 * size), [at], self.paper));
                marks.push(Mark::text(u8::to_string(&number), at, size, *color));
            }
        }
        marks
    }

    fn is_labelled(&self, index: u32) -> bool {
        self.plane.lettering.as_ref().is_some_and(|set| set.states.binary_search(&index).is_ok())
    }

    fn dots(&self, is_wanted: impl Fn(&Node) -> bool) -> Vec<Mark> {
        let Plane { step, unit, .. } = *self.plane;
        let has_room = step >= 12.0 * unit;
        let radius = |rank: Rank, is_ringed: bool| match rank {
            _ if is_ringed => Some(1.2 * self.bold),
            Rank::Chief => Some(1.5 * self.bold),
            Rank::Visited => has_room.then_some((2.6 * self.line).max(0.8 * self.bold)),
            Rank::Shaded => has_room.then_some((3.2 * self.line).min(0.3 * step)),
            _ => (has_room || self.look.edges.is_empty()).then_some(1.9 * self.line),
        };
        let mut groups: BTreeMap<(bool, Rank, u8, Color), Vec<Point>> = BTreeMap::new();
        for (index, node) in (0..).zip(&self.look.nodes).filter(|node| is_wanted(node.1)) {
            if radius(node.rank, node.is_ringed).is_some() && !self.is_labelled(index) {
                let key = (node.is_ringed, node.rank, self.depth([index; 2]), node.color);
                groups.entry(key).or_default().push(self.plane.points[index as usize]);
            }
        }
        let mut marks = Vec::new();
        for ((is_ringed, rank, depth, color), points) in groups {
            let is_overlay = is_ringed || rank > Rank::Shaded;
            let (color, factor) = if is_overlay { (color, 1.0) } else { self.recede(color, depth) };
            let radius = radius(rank, is_ringed).unwrap_or_default() * factor;
            for &at in points.iter().filter(|_| is_ringed) {
                marks.extend(legend::ring(at, Point::new(radius, radius), radius, self.options));
            }
            marks.push(Mark::new(Shape::Dots(radius), points, color));
        }
        marks
    }

    fn labels(&self, is_wanted: impl Fn(&Node) -> bool) -> Vec<Mark> {
        let Some(lettering) = &self.plane.lettering else { return Vec::new() };
        let label = |&index: &u32| {
            let (node, at) = (self.look.nodes[index as usize], self.plane.points[index as usize]);
            is_wanted(&node)
                .then(|| lettering.marks(&self.look.space, index, node, at, self.options))
        };
        lettering.states.iter().filter_map(label).flatten().collect()
    }
}

/// The ends of whole dashes, one to about each `period`, along a line.
fn dashes([from, to]: [Point; 2], period: f32) -> impl Iterator<Item = Point> {
    let count = ((to - from).length() / period).round().max(1.0);
    let dash = move |i: u32| [0.3, 0.7].map(|part| from.towards(to, (i as f32 + part) / count));
    (0..count as u32).flat_map(dash)
}
