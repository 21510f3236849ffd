//! The colour and weight of each state and edge, whether they are then drawn flat or built in 3-D.

use std::collections::{BTreeMap, BTreeSet};

use hanoigraph_puzzle::{Error, Peg, Result, Rules, Space};

use super::overlay::{Bundle, Distances, Overlay};
use crate::legend::Key;
use crate::page::{counted, grouped};
use crate::{Color, Network, Options, Palette, Walk, font};

/// How far a graph fades into the paper beneath walks.
const FADE: f32 = 0.6;

/// The most colours of a scale, so that edges of one colour can be drawn together.
const SHADES: u32 = 64;

/// The most routes that can be told apart.
const MAX_ROUTES: usize = 6;

/// What a line is, which decides its width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Edge,
    Link,
    /// Part of an overlay, with this percentage of a route's width.
    Bold(u8),
    /// The same, dashed.
    Dashed(u8),
}

#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub ends: [u32; 2],
    pub has_arrow: bool,
    pub color: Color,
    pub role: Role,
}

/// How much a state stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Faded,
    Plain,
    /// Its colour is a value to be read.
    Shaded,
    /// It lies on a walk.
    Visited,
    /// It is where a walk starts or ends, or a regular middle.
    Chief,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub color: Color,
    pub rank: Rank,
    pub is_ringed: bool,
}

pub struct Look {
    pub space: Space,
    pub points: Vec<[f64; 3]>,
    pub nodes: Vec<Node>,
    /// The graph's own edges.
    pub edges: Vec<Line>,
    /// The overlay's lines, in layers from the back.
    pub layers: Vec<Vec<Line>>,
    /// The colour and the states of each route.
    pub routes: Vec<(Color, Vec<u32>)>,
    pub keys: Vec<Key>,
    palette: &'static Palette,
}

impl Look {
    pub fn new(rules: &Rules, disks: usize, overlay: &Overlay, options: &Options) -> Result<Self> {
        let Network { points, edges } = Network::new(rules, disks)?;
        let (space, palette) = (Space::new(rules, disks)?, options.theme.palette());
        let copy = (points.len() / rules.pegs()).max(1);
        let color = |i: usize| palette.peg((i / copy) as Peg);
        let node = |i: usize| Node { color: color(i), rank: Rank::Plain, is_ringed: false };
        let nodes = (0..points.len()).map(node).collect();
        let edges = edges.into_iter().map(|edge| {
            let is_link = usize::from(edge.disk) + 1 == disks;
            let (color, role) = if is_link {
                (palette.link, Role::Link)
            } else {
                (color(edge.from as usize), Role::Edge)
            };
            Line { ends: [edge.from, edge.to], has_arrow: edge.one_way, color, role }
        });
        let (edges, layers, routes, keys) = (edges.collect(), Vec::new(), Vec::new(), Vec::new());
        let mut look = Self { space, points, nodes, edges, layers, routes, keys, palette };

        if let Some(distances) = &overlay.distances {
            look.shade(distances, options)?;
        } else if overlay.routes.len() + overlay.heat.len() > 0 || overlay.bundle.is_some() {
            look.fade();
        } else {
            look.explain_copies(options);
        }
        if !overlay.heat.is_empty() {
            look.add_heat(&overlay.heat)?;
        }
        if let Some(bundle) = &overlay.bundle {
            look.add_bundle(bundle)?;
        }
        look.add_routes(overlay)?;
        look.add_middles(overlay)?;
        if overlay.is_unreachable {
            look.keys.push(Key::Note("No moves lead to the goal".into()));
        }
        for note in &overlay.notes {
            font::check(note)?;
            look.keys.push(Key::Note(note.clone()));
        }
        Ok(look)
    }

    /// The number of a state, which must be one of this graph.
    fn index(&self, state: &[Peg]) -> Result<u32> {
        self.space.rules().check(state)?;
        if state.len() != self.space.disks() {
            return Err(Error::input(format!(
                "a state of {} cannot be shown on the graph of {}",
                counted(state.len(), "disk"),
                counted(self.space.disks(), "disk")
            )));
        }
        Ok(self.space.index(state) as u32)
    }

    fn path(&self, walk: &Walk) -> Result<Vec<u32>> {
        self.index(&walk.start)?;
        let mut path = Vec::new();
        walk.replay(self.space.rules(), |board| path.push(self.space.index(board.state()) as u32))?;
        Ok(path)
    }

    fn raise(&mut self, index: u32, rank: Rank, color: Color) {
        let node = &mut self.nodes[index as usize];
        if node.rank == Rank::Shaded {
            return;
        }
        if rank > node.rank || rank == node.rank && color == self.palette.ink {
            (node.rank, node.color) = (rank, color);
        }
    }

    fn explain_copies(&mut self, options: &Options) {
        let (pegs, palette) = (self.space.rules().pegs(), self.palette);
        if self.space.disks() == 0 {
            return;
        }
        if pegs <= palette.pegs.len() {
            self.keys.push(Key::Note("Largest disk on peg".into()));
            let dot = |peg: Peg| Key::Dot(palette.peg(peg), options.notation.peg(peg));
            self.keys.extend((0..pegs as Peg).map(dot));
        }
        if self.edges.iter().any(|line| line.role == Role::Link) {
            self.keys.push(Key::Line(palette.link, "Largest disk moves".into()));
        }
    }

    fn fade(&mut self) {
        let paper = self.palette.paper;
        for line in &mut self.edges {
            let fade = if line.role == Role::Link { FADE + 0.12 } else { FADE };
            (line.color, line.role) = (line.color.mix(paper, fade), Role::Edge);
        }
        for node in &mut self.nodes {
            (node.color, node.rank) = (node.color.mix(paper, FADE), Rank::Faded);
        }
    }

    fn shade(&mut self, distances: &Distances, options: &Options) -> Result<()> {
        let origin = self.index(&distances.from)?;
        if distances.to.len() != self.nodes.len() {
            return Err(Error::input("there must be one distance for each state of the graph"));
        }
        let (palette, unreached) = (self.palette, self.palette.grey(0.22));
        let most = distances.to.iter().flatten().max().copied().unwrap_or(0);
        let color = |distance: f32| shade(palette, distance / most.max(1) as f32);
        for (node, distance) in self.nodes.iter_mut().zip(&distances.to) {
            node.color = distance.map_or(unreached, |distance| color(distance as f32));
            node.rank = Rank::Shaded;
        }
        for line in &mut self.edges {
            let [from, to] = line.ends.map(|end| distances.to[end as usize]);
            line.color = from.zip(to).map_or(unreached, |(a, b)| color(a.midpoint(b) as f32));
            line.role = Role::Edge;
        }
        self.nodes[origin as usize].is_ringed = true;
        let from = options.notation.state(&distances.from, self.space.rules().pegs());
        let texts = [format!("Moves from {from}"), "0".into(), grouped(most)];
        self.keys.push(Key::Scale(most as usize + 1, texts));
        if distances.to.contains(&None) {
            self.keys.push(Key::Line(unreached, "Unreachable".into()));
        }
        Ok(())
    }

    fn add_heat(&mut self, walks: &[Walk]) -> Result<()> {
        let mut uses: BTreeMap<[u32; 2], u64> = BTreeMap::new();
        for walk in walks {
            let path = self.path(walk)?;
            path.iter().for_each(|&index| self.raise(index, Rank::Visited, self.palette.grey(0.6)));
            self.raise(path[0], Rank::Chief, self.palette.ink);
            for &[from, to] in path.array_windows() {
                *uses.entry([from.min(to), from.max(to)]).or_default() += 1;
            }
        }
        let mut uses: Vec<([u32; 2], u64)> = uses.into_iter().collect();
        uses.sort_by_key(|edge| edge.1);
        let most = uses.last().map_or(1, |edge| edge.1);
        let mut layer = Vec::new();
        for (ends, count) in uses {
            let share = (count - 1) as f32 / (most - 1).max(1) as f32;
            let role = Role::Bold(45 + 5 * (share.sqrt() * 30.0) as u8);
            layer.push(Line { ends, has_arrow: false, color: shade(self.palette, share), role });
        }
        self.layers.push(layer);
        let name = format!("Uses of an edge in {}", counted(walks.len(), "attempt"));
        self.keys.push(Key::Scale(most as usize, [name, "1".into(), grouped(most)]));
        Ok(())
    }

    fn add_bundle(&mut self, bundle: &Bundle) -> Result<()> {
        font::check(&bundle.name)?;
        let color = self.palette.ramp[2];
        let mut layer = Vec::new();
        for (start, step) in &bundle.moves {
            let path = self.path(&Walk { start: start.clone(), moves: vec![*step] })?;
            path.iter().for_each(|&index| self.raise(index, Rank::Visited, color));
            layer.push(Line {
                ends: [path[0], path[1]],
                has_arrow: false,
                color,
                role: Role::Bold(60),
            });
        }
        layer.sort_by_key(|line| line.ends);
        self.layers.push(layer);
        self.keys.push(Key::Line(color, bundle.name.clone()));
        Ok(())
    }

    fn add_routes(&mut self, overlay: &Overlay) -> Result<()> {
        if overlay.routes.len() > MAX_ROUTES {
            return Err(Error::limit(format!(
                "{MAX_ROUTES} routes can be told apart; use a heat map"
            )));
        }
        for (number, route) in (0..).zip(&overlay.routes) {
            font::check(&route.name)?;
            let path = self.path(&route.walk)?;
            let text = format!("{}: {}", route.name, counted(route.walk.moves.len(), "move"));
            let color = if number == 0 { self.palette.ink } else { self.palette.peg(number - 1) };
            let (role, key) = match number {
                0 => (Role::Bold(100), Key::Line(color, text)),
                _ => (Role::Dashed(80), Key::Dashes(color, text)),
            };
            path.iter().for_each(|&index| self.raise(index, Rank::Visited, color));
            for end in [path[0], path[path.len() - 1]] {
                self.raise(end, Rank::Chief, color);
            }
            let mut seen = BTreeSet::new();
            let steps = path.array_windows().copied().filter(|&ends| seen.insert(ends));
            let line = |ends: [u32; 2]| Line { ends, has_arrow: true, color, role };
            self.layers.push(steps.map(line).collect());
            self.routes.push((color, path));
            self.keys.push(key);
        }
        Ok(())
    }

    fn add_middles(&mut self, overlay: &Overlay) -> Result<()> {
        for middle in &overlay.middles {
            let index = self.index(middle)?;
            let rank = if middle.is_regular() { Rank::Chief } else { Rank::Visited };
            let color = if middle.is_regular() { self.palette.ink } else { self.palette.paper };
            self.nodes[index as usize] = Node { color, rank, is_ringed: true };
        }
        let regular = overlay.middles.iter().filter(|middle| middle.is_regular()).count();
        let kinds = [(true, regular, "regular"), (false, overlay.middles.len() - regular, "other")];
        for (is_regular, count, kind) in kinds.into_iter().filter(|kind| kind.1 > 0) {
            self.keys
                .push(Key::Ring(is_regular, counted(count, &format!("{kind} optimal middle"))));
        }
        Ok(())
    }
}

/// The colour that is `share` of the way along the scale, in a limited number of shades.
pub fn shade(palette: &Palette, share: f32) -> Color {
    palette.scale((share * SHADES as f32).round() / SHADES as f32)
}
