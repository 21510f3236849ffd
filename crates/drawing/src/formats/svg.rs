//! SVG, animated by SMIL. A reader that does not animate shows one whole moment.

use std::collections::BTreeSet;

use ttf_parser::GlyphId;

use crate::font;
use crate::scene::{Mark, Motion, Pen, Point, Scene, Shape, Timing};

/// The size at which glyphs are defined.
const GLYPH_SIZE: f32 = 100.0;

/// The most points in one path: XML readers refuse very long attributes.
const LONGEST_PATH: usize = 6000;

pub fn write(scene: &Scene) -> Vec<u8> {
    let Scene { width, height, paper, .. } = scene;
    let seconds = scene.timing.map_or(0.0, |timing| timing.seconds);
    let mut svg = Svg { text: String::new(), glyphs: BTreeSet::new(), seconds };
    svg.text += &format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" role=\"img\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{paper}\"/>\n",
        xml_text(&scene.title)
    );
    scene.marks.iter().for_each(|mark| svg.mark(mark));
    svg.text += "<defs>\n";
    for glyph in std::mem::take(&mut svg.glyphs) {
        svg.text += &format!("<path id=\"hanoi-glyph-{glyph}\" d=\"");
        font::trace(GlyphId(glyph), Point::default(), GLYPH_SIZE, &mut svg);
        svg.text += "\"/>\n";
    }
    (svg.text + "</defs>\n</svg>\n").into_bytes()
}

fn xml_text(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

struct Svg {
    text: String,
    glyphs: BTreeSet<u16>,
    seconds: f32,
}

impl Svg {
    fn mark(&mut self, mark: &Mark) {
        let Mark { shape, points, color, motion } = mark;
        // A dot is shortest as a line of no length.
        let dot = if let Shape::Dots(radius) = shape { Some(2.0 * radius) } else { None };
        self.text += &match shape.stroke().or(dot) {
            Some(width) => {
                format!("<g fill=\"none\" stroke=\"{color}\" stroke-width=\"{width:.3}\"")
            }
            None => format!("<g fill=\"{color}\""),
        };
        if let Shape::Text(text, _) = shape {
            self.text += &format!(" aria-label=\"{}\"", xml_text(text));
        }
        self.animate(motion, points);
        match shape {
            Shape::Text(text, size) => self.write(text, points[0], *size),
            Shape::Polyline(_) => self.path(shape, points),
            _ => points.chunks(LONGEST_PATH).for_each(|points| self.path(shape, points)),
        }
        self.text += "</g>\n";
    }

    fn path(&mut self, shape: &Shape, points: &[Point]) {
        self.text += "<path d=\"";
        if let Shape::Dots(_) = shape {
            for &point in points {
                self.start(point);
                self.text += "h.001";
            }
        } else {
            shape.trace(points, self);
        }
        self.text += "\"/>";
    }

    fn write(&mut self, text: &str, centre: Point, size: f32) {
        let scale = size / GLYPH_SIZE;
        self.text += &format!(
            "<g transform=\"translate({:.2} {:.2}) scale({scale:.5})\">",
            centre.x, centre.y
        );
        for (GlyphId(glyph), Point { x, y }) in font::place(text, Point::default(), GLYPH_SIZE) {
            self.glyphs.insert(glyph);
            self.text +=
                &format!("<use xlink:href=\"#hanoi-glyph-{glyph}\" x=\"{x:.1}\" y=\"{y:.1}\"/>");
        }
        self.text += "</g>";
    }

    /// Ends a group's opening tag, and adds the elements that change the group.
    fn animate(&mut self, motion: &Motion, points: &[Point]) {
        let (seconds, period) = (self.seconds, self.seconds + Timing::REST);
        let element = |tag: &str, keys: &[(f32, String)]| {
            let time = |key: &(f32, String)| format!("{:.6};", key.0 * seconds / period);
            let times: String = keys.iter().map(time).collect();
            let values: Vec<&str> = keys.iter().chain(keys.last()).map(|key| &*key.1).collect();
            format!(
                "<{tag} dur=\"{period}s\" repeatCount=\"indefinite\" keyTimes=\"{times}1\" values=\"{}\"/>",
                values.join(";")
            )
        };
        let visibility = |from: f32, until: f32| {
            let keys = [(0.0, "hidden"), (from, "visible"), (until, "hidden")];
            let keys = keys.into_iter().skip(usize::from(from == 0.0)).filter(|key| key.0 <= 1.0);
            let keys: Vec<(f32, String)> = keys.map(|(time, value)| (time, value.into())).collect();
            element("animate attributeName=\"visibility\" calcMode=\"discrete\"", &keys)
        };
        self.text += &match *motion {
            Motion::Still => ">".to_owned(),
            Motion::Shown(0.0, until) => format!(">{}", visibility(0.0, until)),
            Motion::Until(until) => format!(" visibility=\"hidden\">{}", visibility(0.0, until)),
            Motion::Shown(from, until) => {
                format!(" visibility=\"hidden\">{}", visibility(from, until))
            }
            Motion::Drawn(from, until) => {
                let length: f32 = points.windows(2).map(|ends| (ends[1] - ends[0]).length()).sum();
                let keys = [(0.0, length), (from, length), (until, 0.0)];
                let keys = keys.map(|(time, offset)| (time, format!("{offset:.2}")));
                format!(
                    " stroke-dasharray=\"{length:.2} {:.2}\">{}{}",
                    2.0 * length,
                    visibility(from, f32::INFINITY),
                    element("animate attributeName=\"stroke-dashoffset\"", &keys)
                )
            }
            Motion::Glides(ref offsets) => {
                let key = |&(time, at): &(f32, Point)| (time, format!("{:.1} {:.1}", at.x, at.y));
                let tag = "animateTransform attributeName=\"transform\" type=\"translate\"";
                format!(">{}", element(tag, &offsets.iter().map(key).collect::<Vec<_>>()))
            }
        };
    }

    /// Writes a point to a hundredth of a pixel, several times faster than `format!` does.
    fn point(&mut self, command: char, point: Point) {
        for (before, value) in [(command, point.x), (' ', point.y)] {
            let hundredths = (value.abs() * 100.0 + 0.5) as u32;
            self.text.push(before);
            if value < 0.0 {
                self.text.push('-');
            }
            self.text += itoa::Buffer::new().format(hundredths / 100);
            let digit = |number: u32| char::from(b'0' + (number % 10) as u8);
            self.text.extend(['.', digit(hundredths / 10), digit(hundredths)]);
        }
    }
}

impl Pen for Svg {
    fn start(&mut self, at: Point) {
        self.point('M', at);
    }

    fn line(&mut self, to: Point) {
        self.point('L', to);
    }

    fn curve(&mut self, [first, second, to]: [Point; 3]) {
        self.point('C', first);
        self.point(' ', second);
        self.point(' ', to);
    }

    fn close(&mut self) {
        self.text.push('Z');
    }
}
