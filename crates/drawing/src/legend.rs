//! The legend: entries centred in as many rows as they need.

use crate::page::Figure;
use crate::scene::{Mark, Point, Shape};
use crate::{Color, Options, font};

/// One entry of a legend.
#[derive(Clone, Debug)]
pub enum Key {
    /// Words alone.
    Note(String),
    /// A dot, and what it means.
    Dot(Color, String),
    /// A line, and what it means.
    Line(Color, String),
    /// A dashed line, and what it means.
    Dashes(Color, String),
    /// A ring, filled or not, and what it means.
    Ring(bool, String),
    /// The colour scale in this many steps: what it measures, and the values at its ends.
    Scale(usize, [String; 3]),
}

/// A ring round a dot or label that reaches `half` from its centre and has corners of `radius`.
pub fn ring(at: Point, half: Point, radius: f32, options: &Options) -> Vec<Mark> {
    let palette = options.theme.palette();
    let line = (0.3 * half.y).min(options.em() / 6.0);
    let layer = |(lines, color): (f32, Color)| {
        let reach = lines * line;
        Mark::panel(at, half + Point::new(reach, reach), radius + reach, color)
    };
    [(2.8, palette.paper), (2.0, palette.ink), (0.9, palette.paper)].map(layer).into()
}

/// The marks of one entry along y = 0, and how far right they have come.
struct Entry {
    marks: Vec<Mark>,
    width: f32,
}

impl Entry {
    fn new(key: &Key, em: f32, options: &Options) -> Self {
        let palette = options.theme.palette();
        let at = |x: f32| Point::new(x * em, 0.0);
        let line = |stops: &[f32], color: Color| {
            let points: Vec<Point> = stops.iter().map(|&x| at(x)).collect();
            vec![Mark::new(Shape::Segments(0.22 * em), points, color)]
        };
        let (marks, width, text) = match key {
            Key::Note(text) => (Vec::new(), 0.0, text),
            Key::Dot(color, text) => {
                (vec![Mark::new(Shape::Dots(0.4 * em), [at(0.4)], *color)], 1.15, text)
            }
            Key::Line(color, text) => (line(&[0.1, 1.9], *color), 2.5, text),
            Key::Dashes(color, text) => {
                (line(&[0.1, 0.4, 0.85, 1.15, 1.6, 1.9], *color), 2.5, text)
            }
            Key::Ring(is_filled, text) => {
                let mut marks = ring(at(0.55), Point::new(0.34, 0.34) * em, em, options);
                marks.extend(
                    is_filled.then(|| Mark::new(Shape::Dots(0.34 * em), [at(0.55)], palette.ink)),
                );
                (marks, 1.55, text)
            }
            Key::Scale(_, [name, ..]) => (Vec::new(), 0.0, name),
        };
        let mut entry = Self { marks, width: width * em };
        entry.write(text, em, palette.grey(0.85));
        if let Key::Scale(steps, [_, least, most]) = key {
            entry.width += em;
            entry.write(least, em, palette.grey(0.85));
            let (left, steps) = (entry.width + 0.5 * em, (*steps).clamp(1, 96));
            // Each step runs on under the later ones, so that no seam shows between them.
            for step in 0..steps {
                let from = Point::new(left + 12.0 * em * step as f32 / steps as f32, -0.36 * em);
                let to = Point::new(left + 12.0 * em, 0.36 * em);
                let color = palette.scale(step as f32 / (steps.max(2) - 1) as f32);
                entry.marks.push(Mark::new(Shape::Boxes(0.0), [from, to], color));
            }
            entry.width += 13.0 * em;
            entry.write(most, em, palette.grey(0.85));
        }
        entry
    }

    fn write(&mut self, text: &str, em: f32, color: Color) {
        self.marks.push(Mark::text_beside(text, Point::new(self.width, 0.0), 1.0, em, color));
        self.width += font::width(text) * em;
    }
}

/// The legend, within a width.
pub fn draw(keys: &[Key], width: f32, options: &Options) -> Figure {
    let widest = keys.iter().map(|key| Entry::new(key, 1.0, options).width).fold(0.0, f32::max);
    let em = (0.9 * options.em()).min(width / widest);
    // The dots of the pegs follow their heading closely, as one entry.
    let gap = |key: &Key| if matches!(key, Key::Dot(..)) { 0.8 * em } else { 2.0 * em };
    let mut rows: Vec<Entry> = Vec::new();
    for key in keys {
        let entry = Entry::new(key, em, options);
        match rows.last_mut().filter(|row| row.width + gap(key) + entry.width <= width) {
            None => rows.push(entry),
            Some(row) => {
                let start = Point::new(row.width + gap(key), 0.0);
                row.marks.extend(entry.marks.into_iter().map(|mark| mark.shifted(start)));
                row.width = start.x + entry.width;
            }
        }
    }
    let mut legend = Figure::default();
    for row in rows {
        legend.place(row.marks, Point::new((width - row.width) / 2.0, legend.height + 0.9 * em));
        legend.height += 1.8 * em;
    }
    legend
}
