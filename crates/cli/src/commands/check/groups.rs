//! A batch's summary, for each value of some columns.

use std::collections::HashMap;
use std::io::{self, Write};

use csv::StringRecord;
use hanoigraph::grading::{Grade, Summary};

use crate::rows::{Fields, write_csv};

/// The groups, in the order in which they first appear.
#[derive(Default)]
pub struct Groups {
    places: HashMap<Vec<String>, usize>,
    groups: Vec<(StringRecord, Summary)>,
}

impl Groups {
    pub fn add(&mut self, values: Vec<String>, grade: &Grade) {
        let place = *self.places.entry(values).or_insert_with_key(|values| {
            self.groups.push((values.iter().collect(), Summary::default()));
            self.groups.len() - 1
        });
        self.groups[place].1.add(grade);
    }

    /// Writes a row of CSV or a line of JSON for each group.
    pub fn write(&self, columns: &[String], is_csv: bool, out: &mut dyn Write) -> io::Result<()> {
        let added: Vec<String> = Fields::with(&Summary::default(), |fields| {
            Ok(fields.names().map(str::to_owned).collect())
        })?;
        let (mut csv, mut json) = (csv::Writer::from_writer(Vec::new()), Vec::new());
        for (at, (values, summary)) in self.groups.iter().enumerate() {
            let mut group = Fields::of_csv(columns, values);
            group.make_room(&added);
            if !is_csv {
                group.write_json(summary, &mut json)?;
                continue;
            }
            if at == 0 {
                write_csv(&mut csv, group.names().chain(added.iter().map(String::as_str)))?;
            }
            Fields::with(summary, |totals| {
                write_csv(&mut csv, group.texts().chain(totals.texts()))
            })?;
        }
        csv.flush()?;
        out.write_all(if is_csv { csv.get_ref() } else { &json })
    }
}
