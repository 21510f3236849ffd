//! A flat picture as a list of marks, which every writer of a flat format reads.

use std::ops::{Add, Mul, Sub};

use crate::{Color, font};

/// A place in pixels from the top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The distance from the origin.
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    /// The point that is `share` of the way to `other`.
    pub fn towards(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// What the points of a mark stand for. Lines have round ends and joins.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// A line of this width between each two points.
    Segments(f32),
    /// One line of this width through all the points.
    Polyline(f32),
    /// A disc of this radius round each point.
    Dots(f32),
    /// A filled triangle on each three points.
    Triangles,
    /// A filled box, with corners of this radius, from each top left point to a bottom right one.
    Boxes(f32),
    /// A text of this size, centred on the point.
    Text(String, f32),
}

/// How a mark changes. Times are shares of the animation, which rests at 1 before it repeats.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Motion {
    /// It does not.
    #[default]
    Still,
    /// A polyline is drawn from the first time to the second, and stays.
    Drawn(f32, f32),
    /// It is seen from the first time until just before the second, which may be past 1.
    Shown(f32, f32),
    /// It covers the finished picture until this time.
    Until(f32),
    /// It glides between these offsets, whose times rise from 0 to 1.
    Glides(Vec<(f32, Point)>),
}

/// Some shapes of one kind and colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// What the points stand for.
    pub shape: Shape,
    /// The points.
    pub points: Vec<Point>,
    /// The colour, which is opaque.
    pub color: Color,
    /// How it changes in an animation.
    pub motion: Motion,
}

/// How long an animation moves, and how finely a format made of frames should sample it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The seconds from time 0 to time 1.
    pub seconds: f32,
    /// The most frames that are worth having.
    pub frames: u32,
}

impl Timing {
    /// The seconds for which the last moment is held.
    pub const REST: f32 = 1.5;
}

/// A flat picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// The background.
    pub paper: Color,
    /// What the picture shows, for those who cannot see it.
    pub title: String,
    /// The marks, from the back to the front.
    pub marks: Vec<Mark>,
    /// The timing, if any mark changes.
    pub timing: Option<Timing>,
}

/// Receives an outline.
pub(crate) trait Pen {
    fn start(&mut self, at: Point);
    fn line(&mut self, to: Point);
    fn curve(&mut self, through: [Point; 3]);
    fn close(&mut self);
}

impl Shape {
    /// The width of its line, or `None` if it is filled.
    pub(crate) fn stroke(&self) -> Option<f32> {
        match self {
            Self::Segments(width) | Self::Polyline(width) => Some(*width),
            _ => None,
        }
    }

    /// Traces the lines to stroke or the outline to fill.
    pub(crate) fn trace(&self, points: &[Point], pen: &mut impl Pen) {
        let mut join = |points: &[Point], is_closed: bool| {
            pen.start(points[0]);
            points[1..].iter().for_each(|&point| pen.line(point));
            if is_closed {
                pen.close();
            }
        };
        match self {
            Self::Segments(_) => points.chunks(2).for_each(|ends| join(ends, false)),
            Self::Polyline(_) => join(points, false),
            Self::Triangles => points.chunks(3).for_each(|corners| join(corners, true)),
            Self::Boxes(radius) => points.chunks(2).for_each(|b| rounded(b[0], b[1], *radius, pen)),
            Self::Dots(radius) => {
                let reach = Point::new(*radius, *radius);
                points.iter().for_each(|&at| rounded(at - reach, at + reach, *radius, pen));
            }
            Self::Text(text, size) => {
                for (glyph, origin) in font::place(text, points[0], *size) {
                    font::trace(glyph, origin, *size, pen);
                }
            }
        }
    }
}

fn rounded(min: Point, max: Point, radius: f32, pen: &mut impl Pen) {
    /// How far the handles of a Bézier quarter circle reach.
    const HANDLE: f32 = 0.5523;
    let radius = radius.min((max.x - min.x) / 2.0).min((max.y - min.y) / 2.0);
    let corners = [min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
    let headings =
        [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)].map(|(x, y)| Point::new(x, y));
    for (i, corner) in corners.into_iter().enumerate() {
        let (from, to) = (corner - headings[i] * radius, corner + headings[(i + 1) % 4] * radius);
        if i == 0 {
            pen.start(from)
        } else {
            pen.line(from)
        }
        if radius > 0.0 {
            pen.curve([from.towards(corner, HANDLE), to.towards(corner, HANDLE), to]);
        }
    }
    pen.close();
}

impl Mark {
    pub(crate) fn new(shape: Shape, points: impl Into<Vec<Point>>, color: Color) -> Self {
        Self { shape, points: points.into(), color, motion: Motion::Still }
    }

    /// A text centred on a point.
    pub(crate) fn text(text: impl Into<String>, at: Point, size: f32, color: Color) -> Self {
        Self::new(Shape::Text(text.into(), size), [at], color)
    }

    /// A text that starts at a point (`side` 1) or ends there (`side` -1).
    pub(crate) fn text_beside(text: &str, at: Point, side: f32, size: f32, color: Color) -> Self {
        Self::text(text, at + Point::new(side * font::width(text) * size / 2.0, 0.0), size, color)
    }

    /// A box that reaches `half` from its centre.
    pub(crate) fn panel(centre: Point, half: Point, radius: f32, color: Color) -> Self {
        Self::new(Shape::Boxes(radius), [centre - half, centre + half], color)
    }

    pub(crate) fn moving(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }

    pub(crate) fn shifted(mut self, offset: Point) -> Self {
        self.points.iter_mut().for_each(|point| *point = *point + offset);
        self
    }
}

/// The corners of an arrowhead centred on `at`, which points along `heading`.
pub(crate) fn arrowhead(at: Point, heading: Point, length: f32) -> [Point; 3] {
    let ahead = heading * (length / heading.length().max(f32::MIN_POSITIVE.sqrt()));
    let (back, side) = (at - ahead * 0.45, Point::new(-ahead.y, ahead.x) * 0.4);
    [at + ahead * 0.55, back + side, back - side]
}
