//! Reads a list of places from a table as spreadsheets save it: with commas, semicolons or tabs, and perhaps a title.

use csv::{ReaderBuilder, StringRecord};

use super::PlaceList;
use super::fields::{Column, Fields};
use crate::io::text_file::ParseError;

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// The header must be within this many lines of the top.
const MAX_TITLE_LINES: usize = 50;
/// The longest row. It has room for three notes of the greatest length, in any script.
const MAX_ROW_BYTES: usize = 1 << 18;

struct Header {
    /// The offset of the text that follows the header's line.
    end: usize,
    delimiter: u8,
    headings: StringRecord,
    columns: Vec<Option<Column>>,
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

/// Finds the first line that names a column for the places' names or kinds, and the columns for their positions.
fn header(text: &str) -> Result<Header, ParseError> {
    let mut end = 0;
    for line in text
        .split_inclusive('\n')
        .take(MAX_TITLE_LINES)
        .take_while(|line| line.len() <= MAX_ROW_BYTES)
    {
        end += line.len();
        for delimiter in DELIMITERS {
            let Some(Ok(headings)) = reader(line, delimiter).records().next() else { continue };
            let columns = Column::of_headings(headings.iter());
            let has =
                |wanted: &[Column]| wanted.iter().all(|&column| columns.contains(&Some(column)));
            let has_position = has(&[Column::Lat, Column::Lon])
                || has(&[Column::X, Column::Y])
                || has(&[Column::Hex]);
            if has_position && (has(&[Column::Name]) || has(&[Column::Kind])) {
                return Ok(Header { end, delimiter, headings, columns });
            }
        }
    }
    Err(ParseError::whole(
        "it has no header with a column `name`, and either `lat` and `lon` or `hex`",
    ))
}

pub(super) fn read(text: &str, list: &mut PlaceList) -> Result<(), ParseError> {
    let Header { end, delimiter, headings, columns } = header(text)?;
    let body = &text[end..];
    list.is_cell_table = headings.iter().any(|heading| heading == "neighbours")
        && columns.contains(&Some(Column::Marker));
    let (mut rows, mut row) = (reader(body, delimiter), StringRecord::new());
    let (mut start, mut next_line) = (0, 1 + text[..end].matches('\n').count());
    while rows.read_record(&mut row).map_err(|error| ParseError::on_line(next_line, error))? {
        let written = &body[start..rows.position().byte() as usize];
        // The reader passes over blank lines.
        let line = next_line + written.len() - written.trim_start_matches('\n').len();
        (start, next_line) = (start + written.len(), next_line + written.matches('\n').count());
        if row.iter().any(|value| value.contains('\n')) && written.matches('"').count() % 2 == 1 {
            return Err(ParseError::on_line(
                line,
                "a quotation mark opens a value here, and none closes it",
            ));
        }
        if written.len() > MAX_ROW_BYTES {
            return Err(ParseError::on_line(line, "it is longer than the limit of 256 KB"));
        }
        if row.iter().skip(columns.len()).any(|value| !value.trim().is_empty()) {
            let reason = format!(
                "it has {} values, and the header has {}; put quotation marks around a value that holds a {:?}",
                row.len(),
                columns.len(),
                char::from(delimiter)
            );
            return Err(ParseError::on_line(line, reason));
        }
        let mut fields = Fields::default();
        for ((value, column), heading) in row.iter().zip(&columns).zip(&headings) {
            // hexorb's own tables put an apostrophe before text that a spreadsheet would run as a formula.
            let unguarded = value
                .strip_prefix('\'')
                .filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@']));
            match column {
                Some(column) => fields.add(*column, unguarded.unwrap_or(value)),
                None if value.trim().is_empty() => {}
                None => list.note_unread(heading),
            }
        }
        let is_blank = if list.is_cell_table {
            fields.get(Column::Marker).is_none()
        } else {
            row.iter().all(|value| value.trim().is_empty())
        };
        if !is_blank {
            list.add(line, &fields)?;
        }
    }
    Ok(())
}
