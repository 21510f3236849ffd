//! PDF: one page of vector paths.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Pdf, Rect, Ref, TextStr};

use super::IN_MEMORY;
use crate::Color;
use crate::scene::{Pen, Point, Scene};

/// A pixel is 1/96 of an inch, as in SVG.
const POINTS_PER_PIXEL: f32 = 0.75;

/// The longest side of a page that readers accept, in points.
const LONGEST_SIDE: f32 = 14_400.0;

pub fn write(scene: &Scene) -> Vec<u8> {
    let (width, height) = (scene.width as f32, scene.height as f32);
    let scale = POINTS_PER_PIXEL.min(LONGEST_SIDE / height);
    let channels = |color: Color| color.0.map(|channel| f32::from(channel) / 255.0);
    let mut content = Content::new();
    content.transform([scale, 0.0, 0.0, -scale, 0.0, height * scale]);
    content.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    let [red, green, blue] = channels(scene.paper);
    content.set_fill_rgb(red, green, blue).rect(0.0, 0.0, width, height).fill_nonzero();
    for mark in &scene.marks {
        let [red, green, blue] = channels(mark.color);
        if let Some(width) = mark.shape.stroke() {
            content.set_stroke_rgb(red, green, blue).set_line_width(width);
            mark.shape.trace(&mark.points, &mut content);
            content.stroke();
        } else {
            content.set_fill_rgb(red, green, blue);
            mark.shape.trace(&mark.points, &mut content);
            content.fill_nonzero();
        }
    }
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(3));
    let packed = packer.write_all(&content.finish()).and_then(|()| packer.finish());

    let [catalog, tree, leaf, stream, info] = [1, 2, 3, 4, 5].map(Ref::new);
    let mut pdf = Pdf::new();
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).kids([leaf]).count(1);
    let mut page = pdf.page(leaf);
    page.parent(tree).media_box(Rect::new(0.0, 0.0, width * scale, height * scale));
    page.contents(stream).resources();
    page.finish();
    pdf.stream(stream, &packed.expect(IN_MEMORY)).filter(Filter::FlateDecode);
    pdf.document_info(info).title(TextStr(&scene.title)).producer(TextStr("hanoigraph"));
    pdf.finish()
}

/// A hundredth of a pixel is fine enough, and shorter to write.
fn short(value: f32) -> f32 {
    (value * 100.0).round() / 100.0
}

impl Pen for Content {
    fn start(&mut self, at: Point) {
        self.move_to(short(at.x), short(at.y));
    }

    fn line(&mut self, to: Point) {
        self.line_to(short(to.x), short(to.y));
    }

    fn curve(&mut self, through: [Point; 3]) {
        self.op("c").operands(through.into_iter().flat_map(|at| [short(at.x), short(at.y)]));
    }

    fn close(&mut self) {
        self.close_path();
    }
}
