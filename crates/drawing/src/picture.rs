//! What a picture shows, and the one way from that to a file's bytes.

use hanoigraph_answers::BigUint;
use hanoigraph_puzzle::{Error, Result, Rules, State};

use crate::formats::glb;
use crate::graph::look::Look;
use crate::graph::solid;
use crate::page::{self, Figure, Grid, counted};
use crate::{Format, Options, Overlay, Scene, Walk, board, census, graph, tour};

/// The most figures on a sheet.
const LARGEST_SHEET: usize = 16;

/// What a picture shows.
#[derive(Clone, Debug)]
pub enum Picture {
    /// The game graph of a number of disks, with anything on top of it.
    Graph(Rules, usize, Overlay),
    /// The game graphs of several numbers of disks, side by side.
    Graphs(Rules, Vec<usize>),
    /// The grand tour of a number of disks on three pegs in a row.
    Tour(usize),
    /// The grand tours of several numbers of disks, side by side.
    Tours(Vec<usize>),
    /// One state as a board.
    Board(Rules, State),
    /// A walk as a strip of boards or, animated, as one board whose disks move.
    Walk(Rules, Walk),
    /// The same for a walk that follows this many earlier moves, from which it counts on.
    Part(Rules, Walk, BigUint),
    /// The number of states at each distance from 0, as a plot.
    Census(Vec<f64>),
}

impl Picture {
    /// The bytes of a file that shows the picture. The same arguments give the same bytes.
    pub fn render(&self, format: Format, options: &Options) -> Result<Vec<u8>> {
        match (self, format) {
            (Self::Graph(rules, disks, overlay), Format::Glb) => {
                options.check()?;
                let meshes = solid::build(&Look::new(rules, *disks, overlay, options)?);
                Ok(glb::write(&meshes, options.title.as_ref().unwrap_or(&self.description())))
            }
            (Self::Tour(_) | Self::Walk(..) | Self::Part(..), Format::Gif) => {
                self.scene(&Options { animate: true, ..options.clone() })?.encode(format)
            }
            _ => self.scene(options)?.encode(format),
        }
    }

    /// The picture as SVG.
    pub fn svg(&self, options: &Options) -> Result<String> {
        Ok(String::from_utf8(self.render(Format::Svg, options)?).expect("SVG is UTF-8"))
    }

    /// The picture as marks on a plane.
    pub fn scene(&self, options: &Options) -> Result<Scene> {
        options.check()?;
        let width = page::room(options);
        let boards = if options.animate { board::animation } else { board::strip };
        let figure = match self {
            Self::Tour(disks) => tour::figure(*disks, width, options),
            Self::Walk(rules, walk) => boards(rules, walk, &BigUint::ZERO, width, options),
            Self::Part(rules, walk, skipped) => boards(rules, walk, skipped, width, options),
            _ if options.animate => {
                Err(Error::input("only one tour, or the moves on a board, can be animated"))
            }

            Self::Board(rules, state) => board::still(rules, state, width, options),
            Self::Census(counts) => census::figure(counts, width, options),
            Self::Graph(rules, disks, overlay) => {
                graph::figure(rules, *disks, overlay, width, options)
            }
            Self::Graphs(rules, sizes) => sheet(sizes, options, |disks, width| {
                graph::figure(rules, disks, &Overlay::default(), width, options)
            }),
            Self::Tours(sizes) => {
                // Each tour has its own number of moves, so no one legend fits them all.
                let tours =
                    sheet(sizes, options, |disks, width| tour::figure(disks, width, options))?;
                Ok(Figure { keys: vec![tour::key("first", "last")], ..tours })
            }
        };
        Ok(page::compose(figure?, self.description(), options))
    }

    fn description(&self) -> String {
        let what = match self {
            Self::Graph(rules, disks, _) => {
                format!("the game graph of {} on {} pegs", counted(disks, "disk"), rules.pegs())
            }
            Self::Graphs(rules, _) => format!("game graphs on {} pegs", rules.pegs()),
            Self::Tour(disks) => format!("the grand tour of {}", counted(disks, "disk")),
            Self::Tours(_) => "grand tours".into(),
            Self::Board(_, state) => format!("a board with {}", counted(state.disks(), "disk")),
            Self::Walk(_, walk) | Self::Part(_, walk, _) => counted(walk.moves.len(), "move"),
            Self::Census(_) => "the number of states at each distance".into(),
        };
        format!("Towers of Hanoi: {what}")
    }
}

fn sheet(
    sizes: &[usize],
    options: &Options,
    draw: impl Fn(usize, f32) -> Result<Figure>,
) -> Result<Figure> {
    let columns = match sizes.len() {
        0 => return Err(Error::input("a sheet needs at least one number of disks")),
        count @ ..=3 => count,
        count @ ..=LARGEST_SHEET => (count as f32).sqrt().ceil() as usize,
        _ => return Err(Error::limit(format!("a sheet holds {LARGEST_SHEET} figures at most"))),
    };
    let grid = Grid::new(columns, page::room(options), 1.5 * options.em());
    // The largest is drawn first, so that one which is too large is refused at once.
    let mut order: Vec<usize> = (0..sizes.len()).collect();
    order.sort_by_key(|&place| std::cmp::Reverse(sizes[place]));
    let mut cells: Vec<(Figure, String)> =
        sizes.iter().map(|disks| (Figure::default(), counted(disks, "disk"))).collect();
    for place in order {
        cells[place].0 = draw(sizes[place], grid.cell)?;
    }
    Ok(grid.fill(cells, options))
}
