//! The named cells of one row, which can be written again as CSV or as JSON.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use csv::StringRecord;
use hanoigraph::{Error, Result};
use serde::de::{Deserializer, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::table::inert;

/// Named cells, in order.
#[derive(Clone, Default)]
pub struct Fields<'a> {
    cells: Vec<(Cow<'a, str>, Cell<'a>)>,
    /// The JSON object as it was written, while no cell has changed.
    written: Option<&'a str>,
}

#[derive(Clone, Copy)]
enum Cell<'a> {
    Text(&'a str),
    Json(&'a RawValue),
}

impl<'a> Fields<'a> {
    pub fn of_csv(header: &'a [String], cells: &'a StringRecord) -> Self {
        let cells = header.iter().zip(cells).map(|(name, cell)| (name.into(), Cell::Text(cell)));
        Self { cells: cells.collect(), written: None }
    }

    pub fn of_json(text: &'a str) -> Result<Self> {
        let mut json = serde_json::Deserializer::from_str(text);
        let cells = json.deserialize_map(Object).and_then(|cells| json.end().map(|()| cells));
        let cells = cells.map_err(|error| {
            let cause = error.to_string().replace("line 1 ", "");
            let rest = text.get(error.column().saturating_sub(1)..).unwrap_or_default();
            let is_float = rest.starts_with("NaN") || rest.starts_with("Infinity");
            let fix = if is_float { "; JSON has no NaN or Infinity, so write null" } else { "" };
            Error::input(format!("this is not one JSON object: {cause}{fix}"))
        })?;
        Ok(Self { cells, written: Some(text.trim()) })
    }

    /// Calls `visit` with a result's fields, under the names that JSON gives them.
    pub fn with<T>(
        result: &impl Serialize,
        visit: impl FnOnce(&Fields) -> io::Result<T>,
    ) -> io::Result<T> {
        visit(&Fields::of_json(&serde_json::to_string(result)?).map_err(io::Error::other)?)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| &*cell.0)
    }

    /// The text of a cell, whatever the case of its name. `a.b` is a field of the field `a`.
    pub fn get(&self, name: &str) -> Option<Cow<'a, str>> {
        let find = |name: &str| self.cells.iter().find(|cell| cell.0.eq_ignore_ascii_case(name));
        find(name).map(|cell| cell.1.text()).or_else(|| {
            let (outer, inner) = name.split_once('.')?;
            let Cell::Json(object) = find(outer)?.1 else { return None };
            Fields::of_json(object.get()).ok()?.get(inner)
        })
    }

    pub fn texts(&self) -> impl Iterator<Item = Cow<'a, str>> {
        self.cells.iter().map(|cell| cell.1.text())
    }

    pub fn remove(&mut self, name: &str) {
        self.cells.retain(|cell| !cell.0.eq_ignore_ascii_case(name));
        self.written = None;
    }

    /// Puts `input_` before each name that is among these, so that no cell is lost to a new one.
    pub fn make_room(&mut self, added: &[String]) {
        for at in 0..self.cells.len() {
            let mut is_taken =
                added.iter().any(|name| name.eq_ignore_ascii_case(&self.cells[at].0));
            while is_taken {
                let name = format!("input_{}", self.cells[at].0);
                is_taken = self.names().any(|other| other == name);
                (self.cells[at].0, self.written) = (name.into(), None);
            }
        }
    }

    /// Writes one line of JSON: these cells, and then the fields of `more`.
    pub fn write_json(&self, more: &impl Serialize, out: &mut Vec<u8>) -> io::Result<()> {
        match self.written {
            Some(object) => out.write_all(&object.as_bytes()[..object.len() - 1])?,
            None => {
                for (at, (name, cell)) in self.cells.iter().enumerate() {
                    out.push(if at == 0 { b'{' } else { b',' });
                    serde_json::to_writer(&mut *out, name)?;
                    out.push(b':');
                    match cell {
                        Cell::Text(text) => serde_json::to_writer(&mut *out, text)?,
                        Cell::Json(value) => out.write_all(value.get().as_bytes())?,
                    }
                }
            }
        }
        let brace = out.len();
        serde_json::to_writer(&mut *out, more)?;
        if !self.cells.is_empty() {
            out[brace] = b',';
        } else if self.written.is_some() {
            out.remove(brace);
        }
        out.write_all(b"\n")
    }
}

/// Writes one row of CSV that a spreadsheet will take as text and numbers alone.
pub fn write_csv<W: Write>(
    out: &mut csv::Writer<W>,
    cells: impl IntoIterator<Item = impl AsRef<str>>,
) -> io::Result<()> {
    cells.into_iter().try_for_each(|cell| out.write_field(&*inert(cell.as_ref())))?;
    Ok(out.write_record(None::<&[u8]>)?)
}

impl<'a> Cell<'a> {
    /// A string's content, nothing for null, and any other value as it was written.
    fn text(self) -> Cow<'a, str> {
        match self {
            Self::Text(text) => text.into(),
            Self::Json(value) if value.get() == "null" => "".into(),
            Self::Json(value) if value.get().starts_with('"') => {
                serde_json::from_str::<Text>(value.get()).map_or(value.get().into(), |text| text.0)
            }
            Self::Json(value) => value.get().into(),
        }
    }
}

/// A JSON string, read as bytes because an answer that is cut off may end in half a character.
struct Text<'a>(Cow<'a, str>);

impl<'de> Deserialize<'de> for Text<'de> {
    fn deserialize<D: Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
        json.deserialize_bytes(Bytes)
    }
}

struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Text<'de>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a string")
    }

    fn visit_borrowed_bytes<E>(self, bytes: &'de [u8]) -> Result<Text<'de>, E> {
        Ok(Text(lossy(bytes)))
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Text<'de>, E> {
        Ok(Text(lossy(bytes).into_owned().into()))
    }
}

/// [`String::from_utf8_lossy`], which is slow on the sound text that nearly all is.
fn lossy(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

struct Object;

impl<'de> Visitor<'de> for Object {
    type Value = Vec<(Cow<'de, str>, Cell<'de>)>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        let mut cells = Vec::with_capacity(24);
        while let Some((Text(name), value)) = map.next_entry()? {
            cells.push((name, Cell::Json(value)));
        }
        Ok(cells)
    }
}
