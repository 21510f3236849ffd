//! Binary glTF 2.0: one mesh with a part for each colour.

use serde_json::{Value, json};

use crate::Color;
use crate::graph::solid::Mesh;

const LINES: u32 = 1;
const TRIANGLES: u32 = 4;
const UNSIGNED_INT: u32 = 5125;
const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

/// The binary chunk, and the tables that say what lies where in it.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Stores some words, and returns the number of their accessor.
    fn add(&mut self, words: impl Iterator<Item = u32>, target: u32, mut accessor: Value) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(words.flat_map(u32::to_le_bytes));
        let length = self.bytes.len() - start;
        accessor["bufferView"] = self.views.len().into();
        self.views.push(
            json!({"buffer": 0, "byteOffset": start, "byteLength": length, "target": target}),
        );
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    fn add_vectors(&mut self, vectors: &[[f32; 3]]) -> usize {
        let bound = |pick: fn(f32, f32) -> f32| {
            [0, 1, 2].map(|axis| vectors.iter().map(|vector| vector[axis]).reduce(pick))
        };
        let accessor = json!({
            "componentType": FLOAT, "type": "VEC3", "count": vectors.len(),
            "min": bound(f32::min), "max": bound(f32::max),
        });
        self.add(vectors.as_flattened().iter().map(|x| x.to_bits()), VERTEX_BUFFER, accessor)
    }

    fn add_indices(&mut self, indices: &[u32]) -> usize {
        let accessor =
            json!({"componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len()});
        self.add(indices.iter().copied(), INDEX_BUFFER, accessor)
    }
}

pub fn write(meshes: &[(Color, Mesh)], title: &str) -> Vec<u8> {
    let mut buffer = Buffer::default();
    let (mut parts, mut materials) = (Vec::new(), Vec::new());
    for (color, mesh) in meshes {
        let mut attributes = json!({"POSITION": buffer.add_vectors(&mesh.positions)});
        if !mesh.normals.is_empty() {
            attributes["NORMAL"] = buffer.add_vectors(&mesh.normals).into();
        }
        parts.push(json!({
            "attributes": attributes,
            "indices": buffer.add_indices(&mesh.indices),
            "material": materials.len(),
            "mode": if mesh.normals.is_empty() { LINES } else { TRIANGLES },
        }));
        let [red, green, blue] = color.0.map(linear);
        materials.push(json!({"name": color, "pbrMetallicRoughness": {
            "baseColorFactor": [red, green, blue, 1.0], "metallicFactor": 0.0, "roughnessFactor": 0.6,
        }}));
    }
    let mut text = json!({
        "asset": {"version": "2.0", "generator": "hanoigraph"},
        "scene": 0,
        "scenes": [{"name": title, "nodes": [0]}],
        "nodes": [{"name": title, "mesh": 0}],
        "meshes": [{"primitives": parts}],
        "materials": materials,
        "accessors": buffer.accessors,
        "bufferViews": buffer.views,
        "buffers": [{"byteLength": buffer.bytes.len()}],
    })
    .to_string()
    .into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');

    let word = |number: usize| (number as u32).to_le_bytes();
    let total = 28 + text.len() + buffer.bytes.len();
    let header = [*b"glTF", word(2), word(total), word(text.len()), *b"JSON"];
    [header.as_flattened(), &text, &word(buffer.bytes.len()), b"BIN\0", &buffer.bytes].concat()
}

/// An sRGB channel as linear light, in which glTF gives colours.
fn linear(channel: u8) -> f32 {
    let value = f32::from(channel) / 255.0;
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4).min(1.0) }
}
