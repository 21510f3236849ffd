//! GIF: the scene sampled in time, each frame holding only what changed.

use std::collections::HashMap;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use hanoigraph_puzzle::Result;
use tiny_skia::Pixmap;

use super::{IN_MEMORY, raster};
use crate::Color;
use crate::scene::{Mark, Motion, Scene, Timing};

/// The most pixels of a frame, and of all frames together.
const MAX_PIXELS: [u64; 2] = [16_000_000, 8_000_000_000];

/// The hundredths of a second that a frame lasts at least.
const SHORTEST_FRAME: f32 = 4.0;

/// The palette entry that leaves a pixel as the last frame had it.
const UNCHANGED: u8 = 255;

pub fn write(scene: &Scene) -> Result<Vec<u8>> {
    let (hundredths, steps) = scene.timing.map_or((0.0, 0), |Timing { seconds, frames }| {
        (seconds * 100.0, frames.min((seconds * 100.0 / SHORTEST_FRAME) as u32).max(1))
    });
    let mut settled =
        raster::blank(scene, MAX_PIXELS[0].min(MAX_PIXELS[1] / u64::from(steps + 1)))?;
    let mut palette = Palette::new(scene);
    let mut table: Vec<u8> = palette.colors.iter().flat_map(|color| color.0).collect();
    table.resize(3 * 256, 0);
    let (width, height) = (scene.width as u16, scene.height as u16);
    let mut encoder = Encoder::new(Vec::new(), width, height, &table).expect(IN_MEMORY);
    encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);

    let (mut canvas, mut shown) = (settled.clone(), settled.clone());
    shown.fill(tiny_skia::Color::TRANSPARENT);
    let mut marks = &scene.marks[..];
    for step in 0..=steps {
        let time = if step == steps { 1.0 } else { step as f32 / steps as f32 };
        // The rearmost marks that will not change again are painted once.
        while let [mark, rest @ ..] = marks
            && is_settled(mark, time)
        {
            raster::paint(&mut settled, mark);
            marks = rest;
        }
        canvas.data_mut().copy_from_slice(settled.data());
        for mark in marks.iter().filter_map(|mark| moment(mark, time)) {
            raster::paint(&mut canvas, &mark);
        }
        let clock = |step: u32| (hundredths * step as f32 / steps as f32).round();
        let delay =
            if step == steps { Timing::REST * 100.0 } else { clock(step + 1) - clock(step) };
        let frame = Frame { delay: delay as u16, ..changes(&shown, &canvas, &mut palette) };
        encoder.write_frame(&frame).expect(IN_MEMORY);
        std::mem::swap(&mut canvas, &mut shown);
    }
    Ok(encoder.into_inner().expect(IN_MEMORY))
}

fn is_settled(mark: &Mark, time: f32) -> bool {
    match mark.motion {
        Motion::Still => true,
        Motion::Drawn(_, until) => until <= time,
        Motion::Shown(..) | Motion::Until(_) | Motion::Glides(_) => false,
    }
}

/// What is seen of a mark at one time.
fn moment(mark: &Mark, time: f32) -> Option<Mark> {
    let with = |points: &[_]| Mark::new(mark.shape.clone(), points, mark.color);
    match mark.motion {
        Motion::Drawn(from, _) if time <= from => None,
        Motion::Drawn(from, until) if time < until => {
            let place = (time - from) / (until - from) * (mark.points.len() - 1) as f32;
            let last = (place as usize).min(mark.points.len() - 2);
            let mut part = with(&mark.points[..=last]);
            part.points.push(mark.points[last].towards(mark.points[last + 1], place - last as f32));
            Some(part)
        }
        Motion::Shown(from, until) if !(from..until).contains(&time) => None,
        Motion::Until(until) if time >= until => None,
        Motion::Glides(ref keys) => {
            let next = keys.partition_point(|key| key.0 <= time);
            let (since, from) = keys[next - 1];
            let glide =
                |&(until, to): &(f32, _)| from.towards(to, (time - since) / (until - since));
            Some(with(&mark.points).shifted(keys.get(next).map_or(from, glide)))
        }
        _ => Some(with(&mark.points)),
    }
}

/// The smallest frame that turns one picture into the next.
fn changes(old: &Pixmap, new: &Pixmap, palette: &mut Palette) -> Frame<'static> {
    let width = new.width() as usize;
    let [old, new] = [old, new].map(|canvas| canvas.data().as_chunks::<4>().0);
    let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
    for (y, (old, new)) in old.chunks(width).zip(new.chunks(width)).enumerate() {
        if old != new {
            let differs = |x: &usize| old[*x] != new[*x];
            left = left.min((0..width).find(differs).unwrap_or(0));
            right = right.max((0..width).rfind(differs).unwrap_or(0));
            (top, bottom) = (top.min(y), y);
        }
    }
    let (left, top) = (left.min(right), top.min(bottom));
    let places = (top..=bottom).flat_map(|y| y * width + left..=y * width + right);
    let entry = |i: usize| if old[i] == new[i] { UNCHANGED } else { palette.nearest(new[i]) };
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: places.map(entry).collect(),
        ..Frame::default()
    }
}

/// The scene's own colours, and the blends with the paper that smooth their edges.
struct Palette {
    colors: Vec<Color>,
    known: HashMap<[u8; 4], u8>,
}

impl Palette {
    fn new(scene: &Scene) -> Self {
        let mut inks: Vec<Color> = scene.marks.iter().map(|mark| mark.color).collect();
        inks.sort_unstable();
        inks.dedup();
        let blends =
            |ink: &Color| [0.0, 0.2, 0.4, 0.6, 0.8].map(|share| ink.mix(scene.paper, share));
        // Takes the candidate that is served worst, again and again. Pure inks count for more.
        let candidates = inks.iter().flat_map(|ink| blends(ink).into_iter().zip([16, 1, 1, 1, 1]));
        let mut candidates: Vec<(Color, u32, u32)> =
            candidates.map(|(color, weight)| (color, weight, u32::MAX)).collect();
        let mut colors = vec![scene.paper];
        while colors.len() < usize::from(UNCHANGED) {
            for (color, weight, error) in &mut candidates {
                *error = (*error).min(*weight * distance(*color, colors[colors.len() - 1]));
            }
            let Some(worst) = candidates.iter().max_by_key(|candidate| candidate.2) else { break };
            colors.push(worst.0);
        }
        Self { colors, known: HashMap::new() }
    }

    fn nearest(&mut self, pixel: [u8; 4]) -> u8 {
        let color = Color([pixel[0], pixel[1], pixel[2]]);
        if color == self.colors[0] {
            return 0;
        }
        *self.known.entry(pixel).or_insert_with(|| {
            let entries = self.colors.iter().zip(0..);
            entries.min_by_key(|entry| distance(*entry.0, color)).map_or(0, |entry| entry.1)
        })
    }
}

fn distance(a: Color, b: Color) -> u32 {
    a.0.into_iter().zip(b.0).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
