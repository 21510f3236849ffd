//! Painting marks onto pixels, and PNG.

use hanoigraph_puzzle::{Error, Result};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use super::IN_MEMORY;
use crate::scene::{Mark, Pen, Point, Scene, Shape};

/// The most pixels of a PNG: 1.2 GB while it is painted.
const MAX_PIXELS: u64 = 300_000_000;

/// The points of separate shapes that are painted at once. Scan conversion slows down when a path
/// has many edges, and setting up costs too much when it has few.
const BATCH: usize = 48;

/// The scene's background, if it has no more than `limit` pixels.
pub fn blank(scene: &Scene, limit: u64) -> Result<Pixmap> {
    let pixels = u64::from(scene.width) * u64::from(scene.height);
    if pixels > limit {
        let most = (f64::from(scene.width) * (limit as f64 / pixels as f64).sqrt() / 100.0) as u32;
        return Err(Error::limit(format!(
            "the picture has too many pixels for this format; the largest --size that works is \
             about {}, or use svg",
            most * 100
        )));
    }
    let mut canvas = Pixmap::new(scene.width, scene.height).expect("a scene is not empty");
    let [red, green, blue] = scene.paper.0;
    canvas.fill(tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX));
    Ok(canvas)
}

pub fn paint(canvas: &mut Pixmap, mark: &Mark) {
    let mut paint = Paint::default();
    let [red, green, blue] = mark.color.0;
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    let batch = if let Shape::Polyline(_) = mark.shape { usize::MAX } else { BATCH };
    for points in mark.points.chunks(batch) {
        let mut builder = PathBuilder::new();
        mark.shape.trace(points, &mut builder);
        let Some(path) = builder.finish() else { continue };
        let Some(width) = mark.shape.stroke() else {
            canvas.fill_path(&path, &paint, FillRule::Winding, Transform::identity(), None);
            continue;
        };
        // A hairline's cap is half a pixel however thin the line, which would darken short ones.
        let line_cap = if width > 1.0 { LineCap::Round } else { LineCap::Butt };
        let stroke = Stroke { width, line_cap, line_join: LineJoin::Round, ..Stroke::default() };
        canvas.stroke_path(&path, &paint, &stroke, Transform::identity(), None);
    }
}

pub fn write_png(scene: &Scene) -> Result<Vec<u8>> {
    let mut canvas = blank(scene, MAX_PIXELS)?;
    scene.marks.iter().for_each(|mark| paint(&mut canvas, mark));
    // Every pixel is opaque, so the alpha channel is squeezed out in place.
    let mut pixels = canvas.take();
    let count = pixels.len() / 4;
    for i in 0..count {
        pixels.copy_within(4 * i..4 * i + 3, 3 * i);
    }

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, scene.width, scene.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().expect(IN_MEMORY);
    writer.write_image_data(&pixels[..3 * count]).and_then(|()| writer.finish()).expect(IN_MEMORY);
    Ok(bytes)
}

impl Pen for PathBuilder {
    fn start(&mut self, at: Point) {
        self.move_to(at.x, at.y);
    }

    fn line(&mut self, to: Point) {
        self.line_to(to.x, to.y);
    }

    fn curve(&mut self, [first, second, to]: [Point; 3]) {
        self.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        PathBuilder::close(self);
    }
}
