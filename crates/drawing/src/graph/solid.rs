//! A graph's look as rods and balls in three dimensions.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use super::look::{Line, Look, Rank, Role};
use crate::Color;

/// The most edges that are built as rods. More are plain lines, which make a far smaller file.
const MOST_RODS: usize = 15_000;

/// The faces round a rod.
const SIDES: u32 = 10;

type Vector = [f32; 3];

/// Triangles with normals or, if there are no normals, lines.
#[derive(Default)]
pub struct Mesh {
    pub positions: Vec<Vector>,
    pub normals: Vec<Vector>,
    pub indices: Vec<u32>,
}

/// One mesh for each colour and kind, within about a unit of the origin.
pub fn build(look: &Look) -> Vec<(Color, Mesh)> {
    let points: Vec<Vector> = look.points.iter().map(|point| point.map(|x| x as f32)).collect();
    let reach = points.iter().map(|&point| length(point)).fold(1.0, f32::max);
    let at = |index: u32| points[index as usize].map(|x| x / reach);
    let thin = (0.04 / reach).min(0.011);
    let bold = (1.6 * thin).max(0.006);

    let mut meshes: BTreeMap<(bool, Color), Mesh> = BTreeMap::new();
    for lines in std::iter::once(&look.edges).chain(&look.layers) {
        let is_solid = lines.len() <= MOST_RODS;
        for &Line { ends, has_arrow, color, role } in lines {
            let (mesh, [from, to]) = (meshes.entry((is_solid, color)).or_default(), ends.map(at));
            if !is_solid {
                mesh.indices.extend([0, 1].map(|end| mesh.positions.len() as u32 + end));
                mesh.positions.extend([from, to]);
                continue;
            }
            let radius = match role {
                Role::Edge | Role::Link => thin,
                Role::Bold(percent) | Role::Dashed(percent) => {
                    thin + bold * f32::from(percent) / 160.0
                }
            };
            let span = sum([(1.0, to), (-1.0, from)]);
            let (long, axis) = (length(span), unit(span));
            mesh.turn(from, axis, &[(0.0, radius, 0.0), (long, radius, 0.0)]);
            if has_arrow {
                let (base, wide) = (0.5 * long - 3.0 * radius, 2.2 * radius);
                let cone =
                    [(base, 0.0, -PI / 2.0), (base, wide, 0.0), (base + 5.5 * radius, 0.0, 0.4)];
                mesh.turn(from, axis, &cone);
            }
        }
    }
    for (index, node) in (0..).zip(&look.nodes) {
        let radius = match node.rank {
            _ if node.is_ringed => 3.0 * bold,
            Rank::Chief => 2.2 * bold,
            _ if look.edges.len() > MOST_RODS => continue,
            Rank::Visited => 1.6 * bold,
            _ => 2.3 * thin,
        };
        let latitudes = (0..=6).map(|ring| PI * (ring as f32 / 6.0 - 0.5));
        let ball = latitudes.map(|angle| (radius * angle.sin(), radius * angle.cos(), angle));
        let mesh = meshes.entry((true, node.color)).or_default();
        mesh.turn(at(index), [0.0, 1.0, 0.0], &ball.collect::<Vec<_>>());
    }
    meshes.into_iter().map(|((_, color), mesh)| (color, mesh)).collect()
}

impl Mesh {
    /// Adds a surface of revolution. Each ring has a height along the axis, a radius, and the
    /// angle by which its normals lean towards the axis's tip.
    fn turn(&mut self, origin: Vector, axis: Vector, rings: &[(f32, f32, f32)]) {
        let aside = if axis[0].abs() < 0.7 { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] };
        let first = unit(cross(axis, aside));
        let second = cross(axis, first);
        for (ring, &(height, radius, lean)) in rings.iter().enumerate() {
            let start = self.positions.len() as u32;
            for side in 0..SIDES {
                let (sin, cos) = (TAU * side as f32 / SIDES as f32).sin_cos();
                let outward = sum([(cos, first), (sin, second)]);
                self.positions.push(sum([(1.0, origin), (height, axis), (radius, outward)]));
                self.normals.push(sum([(lean.cos(), outward), (lean.sin(), axis)]));
                if ring > 0 {
                    let (this, next) = (start + side, start + (side + 1) % SIDES);
                    self.indices.extend([
                        this - SIDES,
                        next - SIDES,
                        next,
                        this - SIDES,
                        next,
                        this,
                    ]);
                }
            }
        }
    }
}

fn sum<const N: usize>(terms: [(f32, Vector); N]) -> Vector {
    [0, 1, 2].map(|axis| terms.iter().map(|(weight, vector)| weight * vector[axis]).sum())
}

fn length(vector: Vector) -> f32 {
    vector.iter().map(|x| x * x).sum::<f32>().sqrt()
}

/// The direction of a vector. A projection can give an edge no length; then any will do.
fn unit(vector: Vector) -> Vector {
    if length(vector) > 1e-12 { vector.map(|x| x / length(vector)) } else { [0.0, 1.0, 0.0] }
}

fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}
