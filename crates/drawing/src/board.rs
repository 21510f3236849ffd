//! Boards: one state, a walk as a strip, and a walk as disks that move.

use hanoigraph_answers::BigUint;
use hanoigraph_puzzle::{Board, Error, Move, Peg, Result, Rules, State};

use crate::page::{Figure, Grid, counted, grouped};
use crate::scene::{Mark, Motion, Point, Shape, Timing, arrowhead};
use crate::{Options, Palette, Walk, font};

/// The most moves of a strip or an animation.
pub const MAX_BOARD_MOVES: usize = 255;

const MAX_BOARD_DISKS: usize = 100;
const MAX_BOARD_PEGS: usize = 40;

/// Refuses a board whose disks or pegs would be too fine to see.
pub fn check(rules: &Rules, disks: usize) -> Result<()> {
    if disks > MAX_BOARD_DISKS || rules.pegs() > MAX_BOARD_PEGS {
        return Err(Error::limit(format!(
            "the board is too large to draw; the largest that works is \
             --disks {MAX_BOARD_DISKS} --pegs {MAX_BOARD_PEGS}"
        )));
    }
    Ok(())
}

/// The measures of a board, from the tips of its pegs at y = 0 to the underside of its base.
pub struct Stage {
    pegs: usize,
    disks: usize,
    /// The distance between pegs.
    pitch: f32,
    /// The thickness of a disk.
    layer: f32,
    /// The top of the base.
    floor: f32,
    pub height: f32,
}

impl Stage {
    pub fn new(pegs: usize, disks: usize, width: f32) -> Self {
        Self::with_layers((1.6 / (disks as f32 + 4.0)).min(0.2), pegs, disks, width)
    }

    /// A board for a label, whose disks are thick enough to be seen.
    pub fn tiny(pegs: usize, disks: usize, width: f32) -> Self {
        Self::with_layers((1.6 / disks as f32).min(0.42), pegs, disks, width)
    }

    fn with_layers(thickness: f32, pegs: usize, disks: usize, width: f32) -> Self {
        let pitch = width / pegs as f32;
        let layer = pitch * thickness;
        let floor = layer * disks.max(1) as f32 + 0.12 * pitch;
        Self { pegs, disks, pitch, layer, floor, height: floor + 0.05 * pitch }
    }

    fn x(&self, peg: Peg) -> f32 {
        (f32::from(peg) + 0.5) * self.pitch
    }

    /// The centre of the disk that has `level` others beneath it.
    fn seat(&self, peg: Peg, level: usize) -> Point {
        Point::new(self.x(peg), self.floor - (level as f32 + 0.5) * self.layer)
    }

    fn seats(&self, state: &[Peg]) -> Vec<Point> {
        let level =
            |disk: usize| state[disk + 1..].iter().filter(|&&peg| peg == state[disk]).count();
        (0..self.disks).map(|disk| self.seat(state[disk], level(disk))).collect()
    }

    fn frame(&self, palette: &Palette) -> Vec<Mark> {
        let rod = Point::new(0.022 * self.pitch, 0.0);
        let rods = (0..self.pegs as Peg).map(|peg| Point::new(self.x(peg), 0.0));
        let rods = rods.flat_map(|tip| [tip - rod, tip + rod + Point::new(0.0, self.height)]);
        let base =
            [Point::new(0.0, self.floor), Point::new(self.pitch * self.pegs as f32, self.height)];
        vec![
            Mark::new(Shape::Boxes(self.pitch), rods.collect::<Vec<Point>>(), palette.grey(0.3)),
            Mark::new(Shape::Boxes(self.pitch), base, palette.grey(0.55)),
        ]
    }

    fn slab(&self, disk: usize, at: Point, palette: &Palette) -> Mark {
        let share = (disk + 1) as f32 / self.disks as f32;
        let half = Point::new(self.pitch * (0.11 + 0.35 * share), 0.47 * self.layer);
        Mark::panel(
            at,
            half,
            (0.4 * self.layer).min(0.08 * self.pitch),
            palette.disk(disk, self.disks),
        )
    }

    /// A disk, with its number if that can be read.
    fn disk(&self, disk: usize, at: Point, palette: &Palette) -> Vec<Mark> {
        let (slab, size) = (self.slab(disk, at, palette), 0.6 * self.layer);
        let number = Mark::text((disk + 1).to_string(), at, size, slab.color.contrast());
        std::iter::once(slab).chain((size >= 8.0).then_some(number)).collect()
    }

    /// A board with no text on it.
    pub fn miniature(&self, state: &[Peg], palette: &Palette) -> Vec<Mark> {
        let slabs = self.seats(state).into_iter().enumerate();
        let slabs = slabs.map(|(disk, at)| self.slab(disk, at, palette));
        self.frame(palette).into_iter().chain(slabs).collect()
    }

    /// The frame with the pegs' names beneath it.
    fn named_frame(&self, options: &Options) -> Figure {
        let (palette, size) = (options.theme.palette(), (1.3 * options.em()).min(0.3 * self.pitch));
        let name = |peg: Peg| {
            let at = Point::new(self.x(peg), self.height + size);
            Mark::text(options.notation.peg(peg), at, size, palette.grey(0.7))
        };
        let marks =
            self.frame(palette).into_iter().chain((0..self.pegs as Peg).map(name)).collect();
        Figure { height: self.height + 1.5 * size, marks, ..Figure::default() }
    }

    fn pile(&self, state: &[Peg], palette: &Palette) -> Vec<Mark> {
        let seats = self.seats(state).into_iter().enumerate();
        seats.flat_map(|(disk, at)| self.disk(disk, at, palette)).collect()
    }

    /// An arrow that arches over the pegs, from the one that a move left to the one it entered.
    fn arch(&self, step: Move, rise: f32, palette: &Palette) -> [Mark; 2] {
        let along = |share: f32| {
            let x = self.x(step.from) + (self.x(step.to) - self.x(step.from)) * share;
            Point::new(x, -rise * (0.25 + 2.6 * share * (1.0 - share)))
        };
        let curve: Vec<Point> = (1..=22).map(|i| along(i as f32 / 24.0)).collect();
        let head = arrowhead(curve[21], curve[21] - curve[20], 0.13 * self.pitch);
        let color = palette.disk(step.disk as usize, self.disks);
        [
            Mark::new(Shape::Polyline(0.028 * self.pitch), curve, color),
            Mark::new(Shape::Triangles, head, color),
        ]
    }
}

pub fn still(rules: &Rules, state: &State, width: f32, options: &Options) -> Result<Figure> {
    check(rules, state.disks())?;
    rules.check(state)?;
    let stage = Stage::new(rules.pegs(), state.disks(), width);
    let mut figure = stage.named_frame(options);
    figure.marks.extend(stage.pile(state, options.theme.palette()));
    Ok(figure)
}

/// The states of a walk that is short enough to show.
fn states(rules: &Rules, walk: &Walk) -> Result<Vec<State>> {
    check(rules, walk.start.disks())?;
    if walk.moves.len() > MAX_BOARD_MOVES {
        return Err(Error::limit(format!("boards can show {MAX_BOARD_MOVES} moves at most")));
    }
    let mut states = Vec::new();
    walk.replay(rules, |board: &Board| states.push(board.state().clone()))?;
    Ok(states)
}

/// What led to the state after this many of a walk's moves.
fn caption(walk: &Walk, moves: usize, skipped: &BigUint, options: &Options) -> String {
    let Some(last) = moves.checked_sub(1) else {
        let is_start = *skipped == BigUint::ZERO;
        return if is_start {
            "start".into()
        } else {
            format!("after {}", counted(skipped, "move"))
        };
    };
    let step = options.notation.step(walk.moves[last]).replace("->", "→");
    format!("{}.  {step}", grouped(skipped + moves))
}

/// A board for each state of a walk that comes after `skipped` earlier moves.
pub fn strip(
    rules: &Rules,
    walk: &Walk,
    skipped: &BigUint,
    width: f32,
    options: &Options,
) -> Result<Figure> {
    let (states, palette) = (states(rules, walk)?, options.theme.palette());
    let columns = match states.len() {
        count @ ..=4 => count,
        5 | 6 => 3,
        count => ((count as f32).sqrt().round() as usize).clamp(4, 8),
    };
    let grid = Grid::new(columns, width, 1.8 * options.em());
    let stage = Stage::new(rules.pegs(), walk.start.disks(), grid.cell);
    let rise = 0.3 * stage.pitch;
    let cell = |(number, state): (usize, &State)| {
        let step = number.checked_sub(1).map(|last| walk.moves[last]);
        let arch = step.into_iter().flat_map(|step| stage.arch(step, rise, palette));
        let marks = stage.frame(palette).into_iter().chain(stage.pile(state, palette)).chain(arch);
        let mut figure = Figure { height: rise + stage.height, ..Figure::default() };
        figure.place(marks.collect(), Point::new(0.0, rise));
        (figure, caption(walk, number, skipped, options))
    };
    Ok(grid.fill(states.iter().enumerate().map(cell).collect(), options))
}

/// One board that plays a walk, which comes after `skipped` earlier moves.
pub fn animation(
    rules: &Rules,
    walk: &Walk,
    skipped: &BigUint,
    width: f32,
    options: &Options,
) -> Result<Figure> {
    let (states, palette) = (states(rules, walk)?, options.theme.palette());
    let stage = Stage::new(rules.pegs(), walk.start.disks(), width);
    let (count, rise) = (walk.moves.len(), 1.4 * stage.layer);
    // The start is held for the time of one move.
    let time = |moves: f32| (moves + 1.0) / (count + 1) as f32;
    let homes = stage.seats(&walk.start);
    let mut tracks = vec![vec![(0.0, Point::default())]; stage.disks];
    for (number, step) in walk.moves.iter().enumerate() {
        let disk = step.disk as usize;
        let [from, to] = [number, number + 1].map(|i| stage.seats(&states[i])[disk]);
        let [lifted, over] = [from, to].map(|seat| Point::new(seat.x, -0.6 * rise));
        let stops = [(0.0, from), (0.25, lifted), (0.6, over), (0.875, to)];
        tracks[disk].extend(stops.map(|(part, at)| (time(number as f32 + part), at - homes[disk])));
    }

    let Figure { height, mut marks, .. } = stage.named_frame(options);
    for (disk, track) in tracks.into_iter().enumerate() {
        let parts = stage.disk(disk, homes[disk], palette).into_iter();
        marks.extend(parts.map(|mark| mark.moving(Motion::Glides(track.clone()))));
    }
    let size = 1.3 * options.em();
    let start = |moves: usize| match moves {
        0 => 0.0,
        _ if moves > count => f32::INFINITY,
        _ => time(moves as f32 - 1.0),
    };
    for moves in 0..=count {
        let (text, at) =
            (caption(walk, moves, skipped, options), Point::new(width / 2.0, height + 1.2 * size));
        let size = size.min(width / font::width(&text));
        marks.push(
            Mark::text(text, at, size, palette.ink)
                .moving(Motion::Shown(start(moves), start(moves + 1))),
        );
    }

    let pace = (20.0 / (count + 1) as f32).clamp(0.16, 0.64);
    let seconds = options.seconds.unwrap_or(pace * (count + 1) as f32);
    let timing = Some(Timing { seconds, frames: 16 * (count as u32 + 1) });
    let mut figure = Figure { height: rise + height + 1.7 * size, timing, ..Figure::default() };
    figure.place(marks, Point::new(0.0, rise));
    Ok(figure)
}
