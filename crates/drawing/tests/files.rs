//! Checks the limits, and that odd input gives a file or an error but never a panic.

use hanoigraph_drawing::{
    Export, ExportFormat, Format, Labels, MAX_DRAWN, Network, Options, Overlay, Picture, Walk,
};
use hanoigraph_notation::Notation;
use hanoigraph_puzzle::{Error, Move, Preset, Rules, Space, State};

#[test]
fn the_size_named_in_a_refusal_is_the_largest_within_the_limit() {
    for (pegs, limit) in [(2, 100), (3, 1000), (4, 5000), (7, 5000)] {
        for rules in Preset::ALL.map(|preset| Rules::preset(preset, pegs).unwrap()) {
            let size = |disks| {
                let network = Network::new(&rules, disks).unwrap();
                network.edges.len().max(network.points.len()) as u64
            };
            let most = Network::most_disks(&rules, limit);
            assert!(size(most) <= limit && size(most + 1) > limit);
        }
    }
    let rules = Rules::complete(4).unwrap();
    assert_eq!(Network::most_disks(&rules, MAX_DRAWN), 9);
    let refusal = Picture::Graph(rules, 30, Overlay::default()).scene(&Options::default());
    assert!(matches!(refusal, Err(Error::Limit(text)) if text.ends_with("--disks 9")));
}

#[test]
fn the_smallest_and_oddest_pictures_have_finite_marks_and_the_same_bytes_twice() {
    let mut pictures = vec![Picture::Census(vec![1.0]), Picture::Census(vec![1e300; 5000])];
    for (pegs, disks) in [(2, 0), (2, 1), (2, 3), (3, 0), (3, 1), (4, 0), (4, 1), (12, 1), (40, 1)]
    {
        let (rules, start) = (Rules::complete(pegs).unwrap(), State::tower(disks, 0));
        let moves = vec![Move { disk: 0, from: 0, to: 1 }; disks.min(1)];
        let walk = Walk { start: start.clone(), moves };
        pictures.extend([
            Picture::Graph(rules.clone(), disks, Overlay::route("Attempt", walk.clone())),
            Picture::Graph(rules.clone(), disks, Overlay::heat(vec![walk.clone()])),
            Picture::Graphs(rules.clone(), vec![disks; 16]),
            Picture::Tour(disks),
            Picture::Board(rules.clone(), start),
            Picture::Walk(rules, walk),
        ]);
    }
    for picture in &pictures {
        for (labels, log) in [(Labels::Auto, false), (Labels::Boards, true)] {
            let options = Options { size: 100, labels, log, ..Options::default() };
            let scene = picture.scene(&options).unwrap();
            assert!(scene.marks.iter().flat_map(|mark| &mark.points).all(|p| p.length() < 1e4));
            for format in [Format::Svg, Format::Png, Format::Pdf, Format::Gif] {
                let bytes = picture.render(format, &options).unwrap();
                assert_eq!(bytes, picture.render(format, &options).unwrap());
            }
        }
    }
}

#[test]
fn options_are_read_from_json_and_checked() {
    let read = |text: &str| serde_json::from_str::<Options>(text);
    assert_eq!(read(r#"{"size": 640, "labels": "boards"}"#).unwrap().labels, Labels::Boards);
    assert!(read(r#"{"colour": 1}"#).is_err());
    for bad in
        [r#"{"size": 0}"#, r#"{"seconds": 0}"#, r#"{"title": "\u0000"}"#, r#"{"title": "塔"}"#]
    {
        assert!(matches!(read(bad).unwrap().check(), Err(Error::Input(_))), "{bad}");
    }
    assert!(read(r#"{"title": "Türme, Ханой, Πύργοι: 3 → 4"}"#).unwrap().check().is_ok());
}

#[test]
fn an_edge_list_matches_the_plain_way_of_writing_it_in_every_notation() {
    for (pegs, disks) in [(2, 1), (3, 0), (3, 9), (4, 4), (11, 3)] {
        for preset in [Preset::Complete, Preset::Cyclic] {
            for words in ["default", "sage", "letters", "stacks", "integer"] {
                let rules = Rules::preset(preset, pegs).unwrap();
                let (notation, space): (Notation, _) =
                    (words.parse().unwrap(), Space::new(&rules, disks).unwrap());
                let mut expected = Vec::new();
                for from in (0..space.states()).map(|index| space.state(index)) {
                    for step in from.moves(&rules) {
                        if step.from < step.to || !rules.is_two_way() {
                            let to = notation.state(&from.after(step), pegs);
                            expected.push(format!("{} {to}", notation.state(&from, pegs)));
                        }
                    }
                }
                let mut bytes = Vec::new();
                let export = Export::new(&rules, disks, ExportFormat::Edges, notation).unwrap();
                export.write(&mut bytes).unwrap();
                let mut lines: Vec<&str> = str::from_utf8(&bytes).unwrap().lines().collect();
                lines.sort_unstable();
                expected.sort_unstable();
                assert_eq!(lines, expected);
            }
        }
    }
}
