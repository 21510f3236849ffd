//! Where each state lies: one rule for any number of pegs, in one dimension fewer.
//!
//! Let `V[a]` be the unit vectors to the corners of a regular simplex. Start at the origin and
//! take the disks from the smallest. For disk `i` on peg `a`,
//!
//! ```text
//! x ← c(i) V[a] + 2 (V[a] · x) V[a] − x
//! ```
//!
//! which turns the smaller graph half a turn about `V[a]` and pushes it out along that axis.

use std::f64::consts::{FRAC_1_SQRT_2, TAU};

use hanoigraph_puzzle::{Error, Peg, Result, Space};

/// The most pegs that can be laid out.
pub const MAX_PEGS: usize = 1000;

/// The layout of one game graph.
#[derive(Clone, Debug)]
pub struct Layout {
    space: Space,
    /// `V[a]` for each peg, padded with zeros to three dimensions at least.
    corners: Vec<Vec<f64>>,
    /// `c(i)` for each disk.
    pushes: Vec<f64>,
}

impl Layout {
    /// The layout of the states of a space.
    pub fn new(space: &Space) -> Result<Self> {
        let pegs = space.rules().pegs();
        if pegs > MAX_PEGS {
            return Err(Error::limit(format!("too many pegs to lay out: the limit is {MAX_PEGS}")));
        }
        // Edges are all equal on three pegs, and on more up to two disks. Beyond that they cannot
        // be, and the factor is one that keeps the copies apart.
        let push = |disk: i32| match (pegs, disk) {
            (..=3, _) | (_, 0) => 2f64.powi(disk),
            _ => 5.0 / 3.0 * 2.2f64.powi(disk - 1),
        };
        Ok(Self {
            space: space.clone(),
            corners: (0..pegs).map(|peg| corner(peg, pegs)).collect(),
            pushes: (0..space.disks() as i32).map(push).collect(),
        })
    }

    /// The number of dimensions: one fewer than the pegs.
    pub fn dimensions(&self) -> usize {
        self.corners.len() - 1
    }

    /// The coordinates of the state with this number, in all [`Layout::dimensions`].
    pub fn coordinates(&self, index: u64) -> Vec<f64> {
        let mut point = vec![0.0; self.dimensions()];
        self.place(index, &mut point);
        point
    }

    /// The first three coordinates: x to the right, y upwards and z towards the viewer.
    ///
    /// The first tower is at the top. From five pegs on this is an orthogonal projection, in whose
    /// x and y the towers form a regular polygon.
    pub fn point(&self, index: u64) -> [f64; 3] {
        let mut point = [0.0; 3];
        self.place(index, &mut point);
        point
    }

    /// Keeps `x` as one weight for each disk's corner, so that the cost does not grow with the
    /// dimensions that are not asked for.
    fn place(&self, index: u64, point: &mut [f64]) {
        let slant = -1.0 / self.dimensions() as f64;
        let mut terms: [(Peg, f64); u64::BITS as usize] = [(0, 0.0); _];
        for (disk, peg) in self.space.pegs(index).enumerate() {
            let mut along = 0.0;
            for (other, weight) in &mut terms[..disk] {
                along += *weight * if *other == peg { 1.0 } else { slant };
                *weight = -*weight;
            }
            terms[disk] = (peg, self.pushes[disk] + 2.0 * along);
        }
        for &(peg, weight) in &terms[..self.pushes.len()] {
            for (sum, part) in point.iter_mut().zip(&self.corners[usize::from(peg)]) {
                *sum += weight * part;
            }
        }
    }
}

/// The unit vector to one corner of the regular simplex, in three dimensions at least.
pub(crate) fn corner(peg: usize, pegs: usize) -> Vec<f64> {
    let (side, depth, floor) = ((2.0f64 / 3.0).sqrt(), 2f64.sqrt() / 3.0, -1.0 / 3.0);
    match (pegs, peg) {
        (2, _) => return vec![2.0 * peg as f64 - 1.0, 0.0, 0.0],
        (3 | 4, 0) => return vec![0.0, 1.0, 0.0],
        (3, _) => return vec![(peg as f64 - 1.5) * 3f64.sqrt(), -0.5, 0.0],
        (4, 2) => return vec![0.0, floor, -2.0 * depth],
        (4, _) => return vec![(peg as f64 - 2.0) * side, floor, depth],
        _ => {}
    }
    // The Fourier basis: the first harmonic draws the polygon, and the others make it a simplex.
    let scale = (2.0 / (pegs - 1) as f64).sqrt();
    let coordinate = |axis: usize| {
        let harmonic = axis / 2 + 1;
        let (sin, cos) = (TAU * (harmonic * peg % pegs) as f64 / pegs as f64).sin_cos();
        match axis {
            0 => -sin,
            1 => cos,
            _ if 2 * harmonic == pegs => cos * FRAC_1_SQRT_2,
            _ if axis.is_multiple_of(2) => cos,
            _ => sin,
        }
    };
    (0..pegs - 1).map(|axis| scale * coordinate(axis)).collect()
}

/// The direction from which a graph is seen, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct View {
    /// How far the viewer has walked round the vertical axis, to the right.
    pub turn: f64,
    /// How far the viewer looks down.
    pub tilt: f64,
}

impl View {
    /// The usual view: face on, but for four pegs from where no state of up to three disks hides
    /// another.
    pub fn standard(pegs: usize) -> Self {
        if pegs == 4 { Self { turn: 18.0, tilt: 21.0 } } else { Self::default() }
    }

    /// The rotation that takes a [`Layout::point`] to right, up and nearness, as the viewer has them.
    pub fn rotation(self) -> impl Fn([f64; 3]) -> [f64; 3] {
        let (turn, tilt) = (self.turn.to_radians().sin_cos(), self.tilt.to_radians().sin_cos());
        move |[x, y, z]| {
            let (right, ahead) = (x * turn.1 - z * turn.0, x * turn.0 + z * turn.1);
            [right, y * tilt.1 - ahead * tilt.0, y * tilt.0 + ahead * tilt.1]
        }
    }
}
