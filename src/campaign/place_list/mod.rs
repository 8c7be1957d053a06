//! Imports a list of places from a CSV or a GeoJSON file.

mod apply;
mod csv_table;
mod fields;
mod geojson_points;
mod matching;
mod row;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::io::text_file::{self, ParseError, ReadError};
use crate::value::words::grouped;
use fields::Fields;
use row::ListedPlace;

const MAX_FILE_BYTES: u64 = 32 << 20;
const MAX_PLACES: usize = 100_000;
/// The most names of unread columns that are kept for the report.
const MAX_UNREAD_COLUMNS: usize = 12;

#[derive(Default)]
pub(crate) struct PlaceList {
    path: PathBuf,
    places: Vec<ListedPlace>,
    /// The names of the columns that have values which are not read.
    unread_columns: BTreeSet<String>,
    guessed_encoding: Option<&'static str>,
    /// Whether the list is hexorb's own table of cells. That joins the notes of a cell's markers, and does not say which
    /// markers are secret.
    is_cell_table: bool,
}

impl PlaceList {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        if text_file::beginning(path).starts_with("PK\u{3}\u{4}") {
            return Err(ParseError::whole(
                "it is a spreadsheet's own file, or another archive; save it as CSV",
            )
            .at(path));
        }
        let read = text_file::read_within(path, MAX_FILE_BYTES)?;
        let list = Self::parse(&read.text).map_err(|error| error.in_file(path))?;
        Ok(Self { path: path.to_owned(), guessed_encoding: read.guessed_encoding, ..list })
    }

    pub fn parse(text: &str) -> Result<Self, ParseError> {
        let mut list = Self::default();
        match text.trim_start().starts_with('{') {
            true => geojson_points::read(text, &mut list)?,
            false => csv_table::read(text, &mut list)?,
        }
        if list.places.is_empty() { Err(ParseError::whole("it lists no places")) } else { Ok(list) }
    }

    /// Adds the places of the row or the feature that starts on a line.
    fn add(&mut self, line: usize, fields: &Fields) -> Result<(), ParseError> {
        self.places.extend(
            row::places(line, fields, self.is_cell_table)
                .map_err(|reason| ParseError::on_line(line, reason))?,
        );
        if self.places.len() > MAX_PLACES {
            return Err(ParseError::on_line(
                line,
                format!("a list holds up to {} places", grouped(MAX_PLACES as i64)),
            ));
        }
        Ok(())
    }

    fn note_unread(&mut self, column: &str) {
        if self.unread_columns.len() < MAX_UNREAD_COLUMNS && !fields::is_derived(column) {
            self.unread_columns.insert(crate::value::excerpt(&super::clean_name(column)));
        }
    }
}
