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

/// Each column's headings, in order of preference, in lower case and without spaces or punctuation.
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
            "dmnote",
            "dmnotes",
            "comment",
            "comments",
        ],
    ),
    (Column::Secret, &["secret", "hidden", "gmonly", "dmonly"]),
];
/// The columns of hexorb's own exports that follow from the world, so that nothing is lost by not reading them.
const DERIVED: &str = "realm culture inwater sides areakm2 terrain water elevationm temperaturec rainmm koppen neighbours places place relief cover";

/// A heading in lower case, without spaces or punctuation.
fn folded(heading: &str) -> String {
    heading.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) fn is_derived(heading: &str) -> bool {
    DERIVED.split(' ').any(|derived| derived == folded(heading))
}

/// The column that a heading names, and how preferred that heading is. A remark in brackets, such as a unit, is ignored,
/// except on a text that the players may read, where it may say that they must not.
fn column_headed(heading: &str) -> Option<(Column, usize)> {
    let (whole, bare) = (folded(heading), folded(heading.split(['(', '[']).next()?));
    HEADINGS.iter().find_map(|&(column, known)| {
        let is_public = matches!(column, Column::Description | Column::PublicNote);
        Some((
            column,
            known.iter().position(|&known| known == if is_public { &whole } else { &bare })?,
        ))
    })
}

impl Column {
    /// The column that each heading names. Of several for one column, only the preferred one counts, unless they are texts.
    pub fn of_headings<'a>(headings: impl Iterator<Item = &'a str>) -> Vec<Option<Self>> {
        let named = Vec::from_iter(headings.map(column_headed));
        let mut best = [(usize::MAX, 0); HEADINGS.len()];
        for (index, (column, rank)) in
            named.iter().enumerate().filter_map(|(index, named)| Some((index, (*named)?)))
        {
            best[column as usize] = best[column as usize].min((rank, index));
        }
        let counted = |(index, named): (usize, &Option<(Self, usize)>)| {
            named
                .map(|(column, _)| column)
                .filter(|&column| column.is_text() || best[column as usize].1 == index)
        };
        named.iter().enumerate().map(counted).collect()
    }

    /// Whether a list may have several such columns, whose texts are then joined.
    fn is_text(self) -> bool {
        matches!(self, Self::Description | Self::PublicNote | Self::PrivateNote)
    }
}

/// The values of one row or feature.
#[derive(Default)]
pub(super) struct Fields([String; HEADINGS.len()]);

impl Fields {
    /// Sets a column's value, or adds a line to a text that it has already.
    pub fn add(&mut self, column: Column, value: &str) {
        let old = &mut self.0[column as usize];
        if !column.is_text() || old.trim().is_empty() {
            *old = value.to_owned();
        } else {
            old.extend(["\n", value]);
        }
    }

    /// A column's value without the spaces around it, unless that is empty.
    pub fn get(&self, column: Column) -> Option<&str> {
        Some(self.0[column as usize].trim()).filter(|value| !value.is_empty())
    }

    /// The lines of a column's value, of which any may be empty.
    pub fn lines(&self, column: Column) -> impl Iterator<Item = &str> {
        self.0[column as usize].split('\n')
    }
}
