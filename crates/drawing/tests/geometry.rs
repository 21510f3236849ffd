//! Checks what is drawn and where, by reading the marks of a scene back.

use std::collections::{BTreeMap, BTreeSet};

use hanoigraph_drawing::{
    Color, Labels, Layout, Mark, Network, Options, Overlay, Picture, Point, Scene, Shape, Theme,
    Walk, Window, Zoom,
};
use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Move, Preset, Rules, Space, State};

type Pair = (State, State);

fn complete(pegs: usize) -> Rules {
    Rules::complete(pegs).unwrap()
}

fn states(rules: &Rules, disks: usize) -> Vec<State> {
    let space = Space::new(rules, disks).unwrap();
    (0..space.states()).map(|index| space.state(index)).collect()
}

fn arcs(rules: &Rules, disks: usize) -> BTreeSet<Pair> {
    let from = |state: State| {
        state.moves(rules).into_iter().map(move |step| (state.clone(), state.after(step)))
    };
    states(rules, disks).into_iter().flat_map(from).collect()
}

fn sorted((a, b): Pair) -> Pair {
    if a < b { (a, b) } else { (b, a) }
}

/// A picture with a label on every state, so that a line can be read as a reader would read it.
struct Labelled {
    scene: Scene,
    places: Vec<(Point, State)>,
}

impl Labelled {
    fn new(picture: &Picture, pegs: usize) -> Self {
        let options = Options { labels: Labels::Digits, legend: false, ..Options::default() };
        let scene = picture.scene(&options).unwrap();
        let label = |mark: &Mark| match &mark.shape {
            Shape::Text(text, _) => {
                Some((mark.points[0], Notation::default().read_state(text, pegs, None).unwrap()))
            }
            _ => None,
        };
        Self { places: scene.marks.iter().filter_map(label).collect(), scene }
    }

    fn state(&self, at: Point) -> State {
        let found: Vec<_> = self.places.iter().filter(|p| (p.0 - at).length() < 0.01).collect();
        assert_eq!(found.len(), 1, "a line must end at one state");
        found[0].1.clone()
    }

    fn segments(&self, is_wanted: impl Fn(Color) -> bool) -> Vec<[Point; 2]> {
        let lines = self.scene.marks.iter().filter(|mark| {
            matches!(mark.shape, Shape::Segments(_))
                && mark.color != self.scene.paper
                && is_wanted(mark.color)
        });
        lines.flat_map(|mark| mark.points.as_chunks().0.to_vec()).collect()
    }

    fn pairs(&self, is_wanted: impl Fn(Color) -> bool) -> Vec<Pair> {
        let pair = |[from, to]: [Point; 2]| (self.state(from), self.state(to));
        self.segments(is_wanted).into_iter().map(pair).collect()
    }
}

fn graph(rules: &Rules, disks: usize) -> Labelled {
    Labelled::new(&Picture::Graph(rules.clone(), disks, Overlay::default()), rules.pegs())
}

#[test]
fn every_line_is_a_legal_move_and_none_is_missing() {
    for (pegs, disks) in [(2, 3), (3, 1), (3, 4), (4, 2), (4, 4), (5, 3), (6, 2)] {
        let presets = Preset::ALL.map(|preset| Rules::preset(preset, pegs).unwrap());
        for rules in presets.into_iter().chain([Rules::custom(pegs, [(1, 0)]).unwrap()]) {
            let drawing = graph(&rules, disks);
            assert_eq!(drawing.places.len(), pegs.pow(disks as u32));
            let mut drawn: Vec<Pair> = drawing.pairs(|_| true).into_iter().map(sorted).collect();
            drawn.sort();
            let legal: BTreeSet<Pair> = arcs(&rules, disks).into_iter().map(sorted).collect();
            assert_eq!(drawn, Vec::from_iter(legal), "{rules:?}");
        }
    }
}

#[test]
fn arrows_mark_the_one_way_moves_and_point_along_them() {
    let rules = Rules::custom(3, [(0, 1), (1, 0), (1, 2), (2, 0)]).unwrap();
    let drawing = graph(&rules, 3);
    let heads = drawing.scene.marks.iter().filter(|mark| mark.shape == Shape::Triangles);
    let read = |head: &[Point]| {
        let back = head[1].towards(head[2], 0.5);
        let mut places = drawing.places.clone();
        let centre = back.towards(head[0], 0.5);
        places.sort_by(|a, b| (a.0 - centre).length().total_cmp(&(b.0 - centre).length()));
        let is_ahead = (places[0].0 - head[0]).length() < (places[0].0 - back).length();
        (places[usize::from(is_ahead)].1.clone(), places[usize::from(!is_ahead)].1.clone())
    };
    let drawn: BTreeSet<Pair> = heads.flat_map(|mark| mark.points.chunks(3)).map(read).collect();
    let arcs = arcs(&rules, 3);
    let one_way = arcs.iter().filter(|(from, to)| !arcs.contains(&(to.clone(), from.clone())));
    assert_eq!(drawn, one_way.cloned().collect());
}

#[test]
fn copies_have_the_colour_of_the_largest_disk_and_links_their_own() {
    let (drawing, palette) = (graph(&complete(3), 3), Theme::Light.palette());
    for peg in 0..3 {
        let copy = drawing.pairs(|color| color == palette.peg(peg));
        assert_eq!(copy.len(), 12);
        assert!(copy.iter().all(|(from, to)| from[2] == peg && to[2] == peg));
    }
    assert_eq!(drawing.pairs(|color| color == palette.link).len(), 3);
    let top = drawing.places.iter().min_by(|a, b| a.0.y.total_cmp(&b.0.y)).unwrap();
    assert_eq!(top.1, State::tower(3, 0));
}

#[test]
fn three_peg_edges_are_equally_long_and_do_not_cross() {
    let edges = graph(&complete(3), 5).segments(|_| true);
    let length = |[from, to]: [Point; 2]| (to - from).length();
    let side = |[a, b]: [Point; 2], c: Point| (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    let straddles = |line, [a, b]: [Point; 2]| side(line, a) * side(line, b) < -1.0;
    for &edge in &edges {
        assert!((length(edge) - length(edges[0])).abs() < 0.01);
        assert!(!edges.iter().any(|&other| straddles(edge, other) && straddles(other, edge)));
    }
}

fn distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

#[test]
fn two_disks_on_four_pegs_have_equal_edges_in_three_dimensions() {
    let Network { points, edges } = Network::new(&complete(4), 2).unwrap();
    assert_eq!(edges.len(), 36);
    for edge in edges {
        let length = distance(&points[edge.from as usize], &points[edge.to as usize]);
        assert!((length - (8.0f64 / 3.0).sqrt()).abs() < 1e-12);
    }
}

#[test]
fn coordinates_follow_the_rule_on_a_regular_simplex() {
    for pegs in 2..=9 {
        let layout = |disks| Layout::new(&Space::new(&complete(pegs), disks).unwrap()).unwrap();
        let corners: Vec<Vec<f64>> = (0..pegs as u64).map(|i| layout(1).coordinates(i)).collect();
        let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
        for (i, j) in (0..pegs).flat_map(|i| (0..pegs).map(move |j| (i, j))) {
            let expected = if i == j { 1.0 } else { -1.0 / (pegs - 1) as f64 };
            assert!((dot(&corners[i], &corners[j]) - expected).abs() < 1e-12);
        }
        let pushes = if pegs <= 3 { [1.0, 2.0, 4.0] } else { [1.0, 5.0 / 3.0, 11.0 / 3.0] };
        let layout = layout(3);
        for (index, state) in (0..).zip(states(&complete(pegs), 3)) {
            let mut x = vec![0.0; pegs - 1];
            for (&peg, push) in state.iter().zip(pushes) {
                let axis = &corners[usize::from(peg)];
                let along = push + 2.0 * dot(axis, &x);
                x = x.iter().zip(axis).map(|(x, axis)| along * axis - x).collect();
            }
            assert!(distance(&x, &layout.coordinates(index)) < 1e-12);
        }
    }
}

#[test]
fn the_tour_meets_each_state_once_by_legal_moves() {
    let legal = arcs(&Rules::preset(Preset::Linear, 3).unwrap(), 6);
    let drawing = Labelled::new(&Picture::Tour(6), 3);
    let pieces = drawing.scene.marks.iter().filter(|mark| matches!(mark.shape, Shape::Polyline(_)));
    let mut met: Vec<State> = pieces.flat_map(|m| &m.points).map(|&at| drawing.state(at)).collect();
    met.dedup();
    assert_eq!((&met[0], &met[met.len() - 1]), (&State::tower(6, 0), &State::tower(6, 2)));
    assert!(met.windows(2).all(|step| legal.contains(&(step[0].clone(), step[1].clone()))));
    assert_eq!((met.len(), BTreeSet::from_iter(&met).len()), (729, 729));
}

#[test]
fn labels_appear_while_they_fit_and_never_overlap() {
    let mut labelled = BTreeSet::new();
    for (pegs, disks, size) in
        (2..=7).flat_map(|p| (1..=5).flat_map(move |n| [300, 1200, 3000].map(|size| (p, n, size))))
    {
        let picture = Picture::Graph(complete(pegs), disks, Overlay::default());
        let scene = picture.scene(&Options { size, legend: false, ..Options::default() }).unwrap();
        let boxes = scene.marks.iter().filter(|mark| matches!(mark.shape, Shape::Boxes(_)));
        let boxes: Vec<&[Point]> = boxes.step_by(2).map(|mark| &mark.points[..]).collect();
        for (i, a) in boxes.iter().enumerate() {
            assert!(a[0].x >= 0.0 && a[1].x <= size as f32);
            for b in &boxes[..i] {
                assert!(a[1].x < b[0].x || b[1].x < a[0].x || a[1].y < b[0].y || b[1].y < a[0].y);
            }
        }
        if !boxes.is_empty() {
            labelled.insert((pegs, disks, size));
        }
    }
    assert!(labelled.is_superset(&[(3, 4, 1200), (3, 5, 3000), (4, 3, 1200)].into()));
    assert!(labelled.is_disjoint(&[(3, 5, 300), (4, 5, 3000)].into()));
}

fn walk(moves: &[(u32, u16, u16)]) -> Walk {
    let moves = moves.iter().map(|&(disk, from, to)| Move { disk, from, to }).collect();
    Walk { start: State::tower(2, 0), moves }
}

#[test]
fn a_heat_map_is_warmest_where_most_walks_pass() {
    let walks = vec![walk(&[(0, 0, 1), (1, 0, 2)]), walk(&[(0, 0, 1), (0, 1, 0)])];
    let drawing = Labelled::new(&Picture::Graph(complete(3), 2, Overlay::heat(walks)), 3);
    let ramp = Theme::Light.palette().ramp;
    let pair = |a: [u16; 2], b: [u16; 2]| vec![(a.to_vec().into(), b.to_vec().into())];
    assert_eq!(drawing.pairs(|color| color == ramp[5]), pair([0, 0], [1, 0]));
    assert_eq!(drawing.pairs(|color| color == ramp[0]), pair([1, 0], [1, 2]));
}

#[test]
fn a_walk_that_does_not_fit_the_graph_is_refused() {
    for (disks, walk) in [(2, walk(&[(1, 0, 1)])), (2, walk(&[(0, 0, 9)])), (3, walk(&[]))] {
        let picture = Picture::Graph(complete(3), disks, Overlay::route("Attempt", walk));
        assert!(picture.scene(&Options::default()).is_err());
    }
}

#[test]
fn a_zoom_agrees_with_the_layout_and_stays_small_at_any_depth() {
    let rules = Rules::preset(Preset::Cyclic, 3).unwrap();
    let whole = Window { min: [-1.0; 2], max: [1.0; 2], finest: 0.0 };
    let (zoom, network) = (Zoom::new(&rules, 4, &whole).unwrap(), Network::new(&rules, 4).unwrap());
    let places: BTreeMap<State, [f64; 3]> =
        states(&rules, 4).into_iter().zip(network.points).collect();
    for (state, point) in zoom.states.iter().zip(&zoom.points) {
        assert!(distance(&point.map(|x| 16.0 * x), &places[state]) < 1e-12);
    }
    let end = |index: u32| zoom.states[index as usize].clone();
    let edges: BTreeSet<Pair> = zoom.edges.iter().map(|e| (end(e.from), end(e.to))).collect();
    assert_eq!(edges, arcs(&rules, 4));

    let tip = Window { min: [-1e-10, 1.0 - 1e-10], max: [1e-10, 1.0], finest: 1e-12 };
    let zoom = Zoom::new(&rules, 40, &tip).unwrap();
    assert_eq!((zoom.depth, &zoom.states[0]), (40, &State::tower(40, 0)));
    assert!(zoom.states.len() < 3000);
}
