//! The game graph in the formats of other tools, streamed in constant memory.

mod edges;
mod names;

use std::io::{self, Write};

use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Move, Result, Rules, Space};

use self::edges::Edges;
use self::names::Names;
use crate::choice::choice;
use crate::{Layout, Network, View};

/// The most states, and the most edges, of an export: its edge list would take terabytes.
const MAX_EXPORTED: u64 = 100_000_000_000;

/// The bytes that are gathered for each write.
const CHUNK: usize = 1 << 18;

/// The points, as Graphviz counts them, to a unit of the layout.
const DOT_SCALE: f64 = 54.0;

choice! {
    /// A format for the whole graph.
    #[derive(Default)]
    ExportFormat, "an export format" {
        /// Two states on each line.
        #[default]
        Edges = "edges",
        /// Graphviz DOT, with positions.
        Dot = "dot",
        /// GraphML, with coordinates in three dimensions.
        Graphml = "graphml",
        /// Node-link JSON, with coordinates in three dimensions and in all.
        Json = "json",
        /// The coordinates of each state in all dimensions.
        Csv = "csv",
    }
}

impl ExportFormat {
    /// The format of a file with this extension, which may be empty.
    pub fn for_extension(extension: &str) -> Result<Self> {
        match &*extension.to_ascii_lowercase() {
            "" | "txt" | "edgelist" => Ok(Self::Edges),
            "gv" => Ok(Self::Dot),
            other => other.parse::<Self>().map_err(|error| error.at("the extension")),
        }
    }
}

/// A game graph that is ready to be written.
///
/// States come in the order of their numbers. Each edge is written once; if any rule is one-way,
/// the graph is directed and each arc is written.
#[derive(Clone, Debug)]
pub struct Export {
    space: Space,
    /// Present for the formats that have coordinates.
    layout: Option<Layout>,
    format: ExportFormat,
    notation: Notation,
}

impl Export {
    /// Checks that the graph is within the limits.
    pub fn new(
        rules: &Rules,
        disks: usize,
        format: ExportFormat,
        notation: Notation,
    ) -> Result<Self> {
        Network::check(rules, disks, MAX_EXPORTED, "to export")?;
        let space = Space::new(rules, disks)?;
        let layout = (format != ExportFormat::Edges).then(|| Layout::new(&space)).transpose()?;
        Ok(Self { space, layout, format, notation })
    }

    /// Writes the graph in large pieces, so `out` needs no buffer. An error from it ends the job.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (space, names) = (&self.space, Names::new(&self.space, self.notation));
        let mut stream = Stream { space, names, edges: Edges::new(space), text: Vec::new(), out };
        match (self.format, &self.layout) {
            (ExportFormat::Dot, Some(layout)) => stream.dot(layout),
            (ExportFormat::Graphml, Some(layout)) => stream.graphml(layout),
            (ExportFormat::Json, Some(layout)) => stream.json(layout, self.notation),
            (ExportFormat::Csv, Some(layout)) => stream.csv(layout),
            _ => stream.edges("", " ", |text, _| text.push(b'\n')),
        }?;
        stream.out.write_all(&stream.text)?;
        stream.out.flush()
    }
}

/// Names hold only letters, digits, commas and brackets, so no format needs them escaped.
struct Stream<'a> {
    space: &'a Space,
    names: Names<'a>,
    edges: Edges<'a>,
    text: Vec<u8>,
    out: &'a mut dyn Write,
}

impl Stream<'_> {
    fn dot(&mut self, layout: &Layout) -> io::Result<()> {
        let (kind, link) =
            if self.edges.is_directed { ("digraph", "\" -> \"") } else { ("graph", "\" -- \"") };
        writeln!(self.text, "{kind} hanoi {{")?;
        let rotate = View::standard(self.space.rules().pegs()).rotation();
        self.states("  \"", |text, index| {
            let [x, y, _] =
                rotate(layout.point(index)).map(|x| (x * DOT_SCALE * 100.0).round() / 100.0);
            numbers(text, ["\" [pos=\"", ",", "\"];\n"], &[x, y]);
        })?;
        self.edges("  \"", link, |text, step| disk(text, "\" [disk=", step, "];\n"))?;
        writeln!(self.text, "}}")
    }

    fn graphml(&mut self, layout: &Layout) -> io::Result<()> {
        writeln!(self.text, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(self.text, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
        let keys = ["x", "y", "z"].map(|axis| (axis, "node", "double"));
        for (key, owner, kind) in keys.into_iter().chain([("disk", "edge", "int")]) {
            writeln!(
                self.text,
                r#"<key id="{key}" for="{owner}" attr.name="{key}" attr.type="{kind}"/>"#
            )?;
        }
        let kind = if self.edges.is_directed { "directed" } else { "undirected" };
        writeln!(self.text, r#"<graph id="hanoi" edgedefault="{kind}">"#)?;
        self.states("<node id=\"", |text, index| {
            let [x, y, z] = layout.point(index);
            numbers(text, [r#""><data key="x">"#, r#"</data><data key="y">"#, "</data>"], &[x, y]);
            numbers(text, [r#"<data key="z">"#, "", "</data></node>\n"], &[z]);
        })?;
        self.edges("<edge source=\"", "\" target=\"", |text, step| {
            disk(text, r#""><data key="disk">"#, step, "</data></edge>\n");
        })?;
        writeln!(self.text, "</graph>\n</graphml>")
    }

    fn json(&mut self, layout: &Layout, notation: Notation) -> io::Result<()> {
        let (rules, disks) = (self.space.rules(), self.space.disks());
        let about = serde_json::json!({
            "pegs": rules.pegs(), "disks": disks,
            "rules": notation.rules(rules), "notation": notation.to_string(),
        });
        let directed = self.edges.is_directed;
        write!(
            self.text,
            r#"{{"directed":{directed},"multigraph":false,"graph":{about},"nodes":["#
        )?;
        self.states("\n{\"id\":\"", |text, index| {
            let [x, y, z] = layout.point(index);
            numbers(text, [r#"","x":"#, r#","y":"#, ""], &[x, y]);
            numbers(text, [r#","z":"#, "", ""], &[z]);
            numbers(text, [r#","coordinates":["#, ",", "]},"], &layout.coordinates(index));
        })?;
        self.text.pop_if(|last| *last == b',');
        write!(self.text, "\n],\"edges\":[")?;
        self.edges("\n{\"source\":\"", "\",\"target\":\"", |text, step| {
            disk(text, "\",\"disk\":", step, "},")
        })?;
        self.text.pop_if(|last| *last == b',');
        writeln!(self.text, "\n]}}")
    }

    fn csv(&mut self, layout: &Layout) -> io::Result<()> {
        let axes: String = (1..=layout.dimensions()).map(|axis| format!(",x{axis}")).collect();
        writeln!(self.text, "state{axes}")?;
        let mut sample = Vec::new();
        self.names.push(0, &mut sample);
        let (open, close) = if sample.contains(&b',') { ("\"", "\",") } else { ("", ",") };
        self.states(open, |text, index| {
            numbers(text, [close, ",", "\n"], &layout.coordinates(index))
        })
    }

    /// Writes `open`, the name and the `rest` for each state.
    fn states(&mut self, open: &str, rest: impl Fn(&mut Vec<u8>, u64)) -> io::Result<()> {
        for index in 0..self.space.states() {
            self.drain()?;
            self.text.extend_from_slice(open.as_bytes());
            self.names.push(index, &mut self.text);
            rest(&mut self.text, index);
        }
        Ok(())
    }

    /// Writes `open`, one name, `link`, the other name and the `rest` for each edge.
    #[inline(always)]
    fn edges(
        &mut self,
        open: &str,
        link: &str,
        rest: impl Fn(&mut Vec<u8>, Move),
    ) -> io::Result<()> {
        for from in 0..self.space.states() {
            self.drain()?;
            self.edges.for_each(
                from,
                #[inline(always)]
                |step, to| {
                    self.text.extend_from_slice(open.as_bytes());
                    self.names.push(from, &mut self.text);
                    self.text.extend_from_slice(link.as_bytes());
                    self.names.push(to, &mut self.text);
                    rest(&mut self.text, step);
                },
            );
        }
        Ok(())
    }

    /// Writes out full chunks. The last byte always stays: it may be a comma that must yet go.
    fn drain(&mut self) -> io::Result<()> {
        while self.text.len() > CHUNK {
            self.out.write_all(&self.text[..CHUNK])?;
            self.text.drain(..CHUNK);
        }
        Ok(())
    }
}

/// Writes numbers in the shortest form that reads back exactly.
fn numbers(text: &mut Vec<u8>, [open, between, close]: [&str; 3], values: &[f64]) {
    for (i, value) in values.iter().enumerate() {
        text.extend_from_slice(if i == 0 { open } else { between }.as_bytes());
        serde_json::to_writer(&mut *text, &(value + 0.0)).expect("a Vec takes any number");
    }
    text.extend_from_slice(close.as_bytes());
}

fn disk(text: &mut Vec<u8>, open: &str, step: Move, close: &str) {
    for part in [open, itoa::Buffer::new().format(step.disk + 1), close] {
        text.extend_from_slice(part.as_bytes());
    }
}
