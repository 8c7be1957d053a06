//! What the card says of its subject. It reads the finest ground, and so is computed in the background.

use super::SummarySource;
use crate::campaign::{HexNumbering, Marker, NumberedHex, Subject};
use crate::grid::{CellId, CellSet, LatLon, Level};
use crate::io::progress::Progress;
use crate::people::{Gazetteer, PlaceEdit, PlaceId, PlaceKind};
use crate::value::words::capitalised;

/// How many alternative names are prepared for a place or a marker.
const SPARE_NAMES: usize = 24;

#[derive(Default)]
pub(in crate::app) struct SubjectFacts {
    /// For a place, what it was when these facts were computed.
    pub(super) place: Option<PlaceEdit>,
    /// For a generated place, what it is without the owner's edit.
    pub(super) unedited: Option<PlaceEdit>,
    pub(super) spare_names: Vec<String>,
    /// The generated description.
    pub description: String,
    /// Whether the audience may read the owner's description, which needs a visit.
    pub shows_own_description: bool,
    pub hex: Option<NumberedHex>,
    pub realm: Option<(PlaceId, String)>,
    /// For a hex, the place or the marker that the game map shows in it, and its name.
    pub occupant: Option<(Subject, String)>,
    /// The targets of the owner's links that name nothing.
    pub broken_links: Vec<String>,
    /// The culture, the coordinates and the like.
    pub details: Vec<String>,
}

impl SubjectFacts {
    fn of_place(people: &Gazetteer, id: PlaceId, numbering: &HexNumbering<'_>) -> Option<Self> {
        let feature = people.feature(id)?;
        let (place, realm) = (people.as_edit(&feature), people.realm_of(&feature));
        let party_hex = numbering.party_hex_of(people, &feature);
        let is_far = people.is_seen_only_from_afar(&feature, party_hex);
        let wild =
            (realm.is_none() && feature.kind.is_point() && !is_far).then(|| "Wild land".to_owned());
        let culture = people.culture_of(&feature).map(|culture| format!("{culture} people"));
        let unedited = people.generated.feature(id).map(|original| PlaceEdit {
            name: people.owner.chosen_names.of(id).unwrap_or(&original.name).to_owned(),
            public: false,
            ..people.as_edit(&original)
        });
        Some(Self {
            unedited,
            spare_names: people.other_names(
                Some(id),
                place.kind,
                &place.name,
                place.cell,
                SPARE_NAMES,
            ),
            description: people.generated_description(&feature, party_hex),
            shows_own_description: !is_far,
            hex: numbering.of_place(people, &feature),
            realm: realm.filter(|realm| realm.id != id).map(|realm| (realm.id, realm.name)),
            occupant: None,
            broken_links: Vec::new(),
            details: [wild, culture, Some(place.cell.lat_lon().to_string())]
                .into_iter()
                .flatten()
                .collect(),
            place: Some(place),
        })
    }
    fn of_marker(
        people: Option<&Gazetteer>,
        marker: &Marker,
        numbering: &HexNumbering<'_>,
    ) -> Self {
        let (cell, kind) =
            (marker.cell_on(Level::MAX), marker.kind.place_kind().unwrap_or(PlaceKind::Village));
        let realm =
            people.and_then(|people| people.feature_by_number(people.realm_number(cell, false)));
        let description =
            if marker.is_unconfirmed { "The party has only heard of it." } else { "" };
        Self {
            spare_names: people.map_or(Vec::new(), |people| {
                people.other_names(None, kind, &marker.name, cell, SPARE_NAMES)
            }),
            description: description.to_owned(),
            shows_own_description: !marker.is_unconfirmed,
            hex: numbering.of_marker(marker),
            realm: realm.map(|realm| (realm.id, realm.name)),
            details: vec![LatLon::of(marker.point()).to_string()],
            ..Self::default()
        }
    }

    fn of_hex(source: &SummarySource, cell: CellId, progress: &Progress) -> Option<Self> {
        let details = vec![cell.lat_lon().to_string()];
        if source.campaign.known().is_some_and(|known| !known.has(cell)) {
            return Some(Self {
                description: "Unknown ground.".to_owned(),
                details,
                ..Self::default()
            });
        }
        let board = source.survey(CellSet::rings(cell, 1).ok()?, progress)?;
        let summary = board.summary(board.grid().of_id(cell)?);
        let occupant = summary.place.and_then(|place| {
            let marker =
                place.marker_index.map(|index| Subject::Marker(source.campaign.markers[index].id));
            let subject =
                marker.or(place.feature.as_ref().map(|feature| Subject::Place(feature.id)))?;
            Some((
                subject,
                if place.name().is_empty() {
                    capitalised(place.kind())
                } else {
                    place.name().to_owned()
                },
            ))
        });
        let realm = source.people.as_ref().and_then(|people| {
            people.feature_by_number(people.realm_number(cell, summary.is_water()))
        });
        Some(Self {
            description: capitalised(summary.country_in_words()) + ".",
            shows_own_description: true,
            realm: realm.map(|realm| (realm.id, realm.name)),
            occupant,
            details,
            ..Self::default()
        })
    }

    /// Returns `None` if the subject no longer exists, or the work is cancelled.
    pub(super) fn new(
        source: &SummarySource,
        subject: Subject,
        progress: &Progress,
    ) -> Option<Self> {
        let facts = Self::without_links(source, subject, progress)?;
        Some(Self {
            broken_links: source.campaign.broken_links(subject, source.people.as_ref()),
            ..facts
        })
    }

    fn without_links(
        source: &SummarySource,
        subject: Subject,
        progress: &Progress,
    ) -> Option<Self> {
        let numbering = HexNumbering::new(&source.campaign, &source.world);
        match subject {
            Subject::Place(id) => Self::of_place(source.people.as_ref()?, id, &numbering),
            Subject::Hex(cell) => {
                Some(Self { hex: numbering.of_hex(cell), ..Self::of_hex(source, cell, progress)? })
            }
            Subject::Marker(id) => Some(Self::of_marker(
                source.people.as_ref(),
                source.campaign.marker(id)?,
                &numbering,
            )),
            Subject::Region(region) => {
                let [columns, rows] = region.size();
                let details = vec![
                    format!("{columns} × {rows} hexes"),
                    format!("level {}", region.middle().level()),
                ];
                Some(Self { shows_own_description: true, details, ..Self::default() })
            }
        }
    }
}
