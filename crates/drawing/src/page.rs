//! Putting figures on a page: a grid of them, a title above and a legend below.

use std::fmt::Display;

use crate::legend::{self, Key};
use crate::scene::{Mark, Point, Scene, Timing};
use crate::{Options, font};

/// Marks that fill a given width from the origin, and what the legend should say of them.
#[derive(Debug, Default)]
pub struct Figure {
    pub height: f32,
    pub marks: Vec<Mark>,
    pub keys: Vec<Key>,
    pub timing: Option<Timing>,
}

impl Figure {
    /// Adds marks that were made round another origin.
    pub fn place(&mut self, marks: Vec<Mark>, origin: Point) {
        self.marks.extend(marks.into_iter().map(|mark| mark.shifted(origin)));
    }
}

/// Equal cells in rows.
pub struct Grid {
    columns: usize,
    gap: f32,
    /// The width of a cell.
    pub cell: f32,
}

impl Grid {
    pub fn new(columns: usize, width: f32, gap: f32) -> Self {
        let gap = gap.min(width / columns as f32 / 6.0);
        Self { columns, gap, cell: (width + gap) / columns as f32 - gap }
    }

    /// Lays out figures, each over its caption. The legend is that of the last.
    pub fn fill(&self, cells: Vec<(Figure, String)>, options: &Options) -> Figure {
        let widest = cells.iter().map(|cell| font::width(&cell.1)).fold(1.0, f32::max);
        let size = options.em().min(self.cell / widest);
        let tallest = cells.iter().map(|cell| cell.0.height).fold(0.0, f32::max);
        let pitch = Point::new(self.cell + self.gap, tallest + 2.0 * size + self.gap);
        let rows = cells.len().div_ceil(self.columns);
        let mut sheet = Figure { height: rows as f32 * pitch.y - self.gap, ..Figure::default() };
        for (i, (figure, caption)) in cells.into_iter().enumerate() {
            let (column, row) = ((i % self.columns) as f32, (i / self.columns) as f32);
            let foot = Point::new(column * pitch.x, row * pitch.y + tallest);
            sheet.place(figure.marks, foot - Point::new(0.0, figure.height));
            let below = foot + Point::new(self.cell / 2.0, 1.3 * size);
            sheet.marks.push(Mark::text(caption, below, size, options.theme.palette().ink));
            sheet.keys = figure.keys;
        }
        sheet
    }
}

fn margin(options: &Options) -> f32 {
    (options.size as f32 / 28.0).round()
}

/// The width that a page leaves for its figure.
pub fn room(options: &Options) -> f32 {
    options.size as f32 - 2.0 * margin(options)
}

/// The finished scene of a figure whose width is [`room`].
pub fn compose(figure: Figure, description: String, options: &Options) -> Scene {
    let (palette, em, margin) = (options.theme.palette(), options.em(), margin(options));
    let title = options.title.as_deref().map(str::trim).filter(|title| !title.is_empty());
    let mut page = Figure::default();
    let mut top = margin;
    if let Some(title) = title {
        let size = (1.7 * em).min(room(options) / font::width(title));
        let centre = Point::new(options.size as f32 / 2.0, top + size / 2.0);
        page.marks.push(Mark::text(title, centre, size, palette.ink));
        top += size + 1.5 * em;
    }
    let mut bottom = top + figure.height;
    if options.legend && !figure.keys.is_empty() {
        let legend = legend::draw(&figure.keys, room(options), options);
        page.place(legend.marks, Point::new(margin, bottom + 1.2 * em));
        bottom += 0.8 * em + legend.height;
    }
    page.place(figure.marks, Point::new(margin, top));
    page.marks.retain(|mark| !mark.points.is_empty());
    Scene {
        width: options.size,
        height: (bottom + margin).ceil() as u32,
        paper: palette.paper,
        title: title.map_or(description, str::to_owned),
        marks: page.marks,
        timing: figure.timing,
    }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// A number of things, as in `1 disk` and `1,023 moves`.
pub fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}
