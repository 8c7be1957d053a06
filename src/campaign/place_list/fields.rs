//! The columns of a list of places, and the headings by which they are known.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Id,
    Name,
    Kind,
    /// The kind, in hexorb's own table of cells, where most rows hold no marker.
    Marker,
    Lat,
    Lon,
    /// The longitude and the latitude as a GIS heads them. They count only where `Lat` and `Lon` are missing.
    X,
    Y,
    Hex,
    Region,
    Population,
    Description,
    PublicNote,
    PrivateNote,
    Secret,
}

/// Each column's headings, in lower case and without spaces or punctuation.
const HEADINGS: [(Column, &[&str]); 15] = [
    (Column::Id, &["id"]),
    (Column::Name, &["name", "names", "placename", "title", "label", "burg"]),
    (Column::Kind, &["kind", "kinds", "type"]),
    (Column::Marker, &["marker"]),
    (Column::Lat, &["lat", "latitude"]),
    (Column::Lon, &["lon", "long", "lng", "longitude"]),
    (Column::X, &["x"]),
    (Column::Y, &["y"]),
    (Column::Hex, &["hex", "hexnumber", "hexno", "number"]),
    (Column::Region, &["region"]),
    (Column::Population, &["population", "pop"]),
    (Column::Description, &["description"]),
    (Column::PublicNote, &["publicnote", "publicnotes"]),
    (
        Column::PrivateNote,
        &[
            "note",
            "notes",
            "privatenote",
            "privatenotes",
            "gmnote",
            "gmnotes",
            "comment",
            "comments",
        ],
    ),
    (Column::Secret, &["secret"]),
];
/// The columns of hexorb's own exports that follow from the world, so that nothing is lost by not reading them.
const DERIVED: &str = "realm culture inwater sides areakm2 terrain water elevationm temperaturec rainmm koppen neighbours places place relief cover";

/// A heading in lower case, without any unit in brackets, and without spaces or punctuation.
fn folded(heading: &str) -> String {
    let words = heading.split(['(', '[']).next().unwrap_or(heading);
    words.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn is_derived(heading: &str) -> bool {
    DERIVED.split(' ').any(|derived| derived == folded(heading))
}

impl Column {
    pub fn headed(heading: &str) -> Option<Self> {
        let heading = folded(heading);
        HEADINGS
            .iter()
            .find(|(_, known)| known.contains(&heading.as_str()))
            .map(|&(column, _)| column)
    }

    /// Whether a list may have several such columns, whose texts are then joined.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Description | Self::PublicNote | Self::PrivateNote)
    }
}

/// The values of one row or feature.
#[derive(Default)]
pub(super) struct Fields([String; HEADINGS.len()]);

impl Fields {
    /// Sets a column's value, or adds a line to a text that it has already.
    pub fn add(&mut self, column: Column, value: &str) {
        let (old, value) = (&mut self.0[column as usize], value.trim());
        if !column.is_text() || old.is_empty() {
            *old = value.to_owned();
        } else if !value.is_empty() {
            old.extend(["\n", value]);
        }
    }

    /// A column's value, unless it is empty.
    pub fn get(&self, column: Column) -> Option<&str> {
        Some(self.0[column as usize].as_str()).filter(|value| !value.is_empty())
    }
}
