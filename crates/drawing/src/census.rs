//! A census as a bar plot.

use hanoigraph_puzzle::{Error, Result};

use crate::graph::look::shade;
use crate::page::{Figure, grouped};
use crate::scene::{Mark, Point, Shape};
use crate::{Options, font};

/// Plots the number of states at each distance. Bars have the colours that the distances have on
/// a graph.
pub fn figure(counts: &[f64], width: f32, options: &Options) -> Result<Figure> {
    if counts.is_empty() || counts.iter().any(|count| !count.is_finite() || *count < 0.0) {
        return Err(Error::input("a census needs a count of states for each distance from 0"));
    }
    let (palette, em) = (options.theme.palette(), 0.9 * options.em());
    let most = counts.iter().copied().fold(1.0, f64::max);
    // A logarithmic axis starts below 1, so that a single state has a bar.
    let level = |count: f64| if options.log { (count.log10() + 0.3).max(0.0) } else { count };
    let rungs: Vec<f64> = if options.log {
        let powers = ticks(most.log10(), 8.0).into_iter().map(|power| 10f64.powf(power));
        powers.filter(|&count| count <= 2.0 * most).collect()
    } else {
        ticks(most, 6.0)
    };
    let top = level(most.max(rungs[rungs.len() - 1]));
    let names: Vec<String> = rungs.iter().map(|&count| number(count)).collect();
    let left = em * (0.6 + names.iter().map(|name| font::width(name)).fold(0.0, f32::max));
    let (left, ceiling) = (left.min(width / 2.0), 2.4 * em);
    let floor = (ceiling + 0.5 * width).round();
    let x = |distance: f64| left + (width - left) * (distance / counts.len() as f64) as f32;
    let y = |count: f64| floor - (floor - ceiling) * (level(count) / top) as f32;

    let (ink, rule) = (palette.grey(0.75), Shape::Segments(em / 18.0));
    let mut marks =
        vec![Mark::text_beside("States", Point::new(0.0, em / 2.0), 1.0, em, palette.ink)];
    for (&count, name) in rungs.iter().zip(&names) {
        let [from, to] = [left, width].map(|x| Point::new(x, y(count)));
        marks.push(Mark::new(rule.clone(), [from, to], palette.grey(0.13)));
        marks.push(Mark::text_beside(name, from - Point::new(0.6 * em, 0.0), -1.0, em, ink));
    }

    // Where distances outnumber pixels, a bar shows the largest count among its own.
    let merged = counts.len().div_ceil((width - left) as usize);
    let pitch = x(merged as f64) - left;
    for (bar, counts_here) in counts.chunks(merged).enumerate() {
        let (first, count) = (bar * merged, counts_here.iter().copied().fold(0.0, f64::max));
        let [from, to] = [first, first + counts_here.len()].map(|distance| x(distance as f64));
        // Bars fill whole pixels, and narrow ones have no gaps, which would only make a pattern.
        let gap = if pitch < 5.0 { 0.0 } else { (0.14 * pitch).round() };
        let [from, to] = [(from + gap / 2.0).round(), (to + gap / 2.0).round() - gap];
        let corners = [Point::new(from, y(count).round()), Point::new(to, floor)];
        let color = shade(palette, first as f32 / (counts.len() - 1).max(1) as f32);
        marks.push(Mark::new(Shape::Boxes(0.0), corners, color));
    }

    let farthest = (counts.len() - 1) as f64;
    let room = (width - left) / (em * (font::width(&number(farthest)) + 2.0));
    marks.push(Mark::new(rule.clone(), [left, width].map(|x| Point::new(x, floor)), ink));
    for distance in
        ticks(farthest, room.clamp(1.0, 12.0).into()).into_iter().filter(|&d| d <= farthest)
    {
        let [foot, tip, name] =
            [0.0, 0.35, 1.2].map(|down| Point::new(x(distance + 0.5), floor + down * em));
        marks.push(Mark::new(rule.clone(), [foot, tip], ink));
        marks.push(Mark::text(number(distance), name, em, ink));
    }
    let below = Point::new(left.midpoint(width), floor + 2.9 * em);
    marks.push(Mark::text("Distance in moves", below, em, palette.ink));
    Ok(Figure { height: floor + 3.4 * em, marks, ..Figure::default() })
}

/// Round whole numbers from 0 to `most` or just past it, in no more than about `steps` steps.
fn ticks(most: f64, steps: f64) -> Vec<f64> {
    let rough = (most / steps).max(1.0);
    let power = 10f64.powf(rough.log10().floor());
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|m| m * power >= rough).unwrap_or(10.0);
    (0..=(most / step).ceil() as u32).map(|i| f64::from(i) * step).collect()
}

fn number(value: f64) -> String {
    if value < 1e15 { grouped(value.round()) } else { format!("{value:.1e}") }
}
