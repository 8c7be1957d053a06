//! Tells the user what was imported from a map, and what was left out.

use super::map::{AzgaarMap, CellSurface};
use super::notes::NoteCounts;
use crate::people::PlaceKind;
use crate::people::imported::Arrivals;
use crate::value::words::{counted, grouped};
use crate::world::MapFit;

pub(crate) struct ImportReport {
    pub fit: MapFit,
    /// Three lines: how the map lies on the planet, what was imported, and what was left out.
    pub lines: [String; 3],
}

impl ImportReport {
    /// `kept_fraction` is the fraction of the map's cells that keep their land or water.
    pub(super) fn new(
        map: &AzgaarMap,
        fit: MapFit,
        kept_fraction: f64,
        arrivals: &Arrivals,
        notes: NoteCounts,
    ) -> Self {
        let names = |kind: PlaceKind| {
            let named =
                map.landmarks.iter().zip(&arrivals.names).filter(|(landmark, _)| {
                    landmark.kind == kind && !landmark.named.name.is_empty()
                });
            Vec::from_iter(named.map(|(_, id)| id.is_some()))
        };
        let has_ids = |ids: &[Option<_>]| Vec::from_iter(ids.iter().map(Option::is_some));
        // For each kind of thing: whether each arrived, its name in the singular and the plural, and why one may not.
        let things = [
            (has_ids(&arrivals.realms), "state", "states", "with no land left"),
            (has_ids(&arrivals.towns), "town", "towns", "with no room"),
            (
                arrivals.routes.clone(),
                "route between towns",
                "routes between towns",
                "with no way by sea",
            ),
            (names(PlaceKind::River), "river name", "river names", "where no river runs"),
            (names(PlaceKind::Lake), "lake name", "lake names", "where no lake lies"),
            (
                names(PlaceKind::Island),
                "island name",
                "island names",
                "where no separate island lies",
            ),
        ];
        let has_lakes = map.cells.iter().any(|cell| cell.surface == CellSurface::Lake);
        let mut imported = vec![
            if has_lakes {
                "the coasts, heights, lakes and rain"
            } else {
                "the coasts, heights and rain"
            }
            .to_owned(),
        ];
        let mut left_out = Vec::new();
        let some = |count: usize, singular: &str, plural: &str| {
            (count > 0).then(|| counted(count, singular, plural))
        };
        for (arrived, singular, plural, why) in things {
            let count = arrived.iter().filter(|&&has_arrived| has_arrived).count();
            imported.extend(some(count, singular, plural));
            left_out.extend(
                some(arrived.len() - count, singular, plural)
                    .map(|things| format!("{things} {why}")),
            );
        }
        let secret = map.markers.iter().filter(|marker| marker.is_secret).count();
        let of_them =
            if secret > 0 { format!(" ({secret} of them secret)") } else { String::new() };
        imported
            .extend(some(map.markers.len(), "marker", "markers").map(|markers| markers + &of_them));
        imported.extend(some(notes.imported, "private note", "private notes"));
        let unread =
            map.unread.iter().filter_map(|&(count, name)| some(count, name, &format!("{name}s")));
        left_out.extend(unread);
        left_out.extend(some(notes.left_out, "note on such things", "notes on such things"));
        left_out.push("the emblems, depths and temperatures".to_owned());
        let lines = [
            format!(
                "{} {}; {:.1}% of its {} cells keep their land or water",
                map.file_name,
                fit.coverage(),
                100.0 * kept_fraction,
                grouped(map.cells.len() as i64)
            ),
            format!("imported {}", imported.join(", ")),
            format!("left out {}", left_out.join(", ")),
        ];
        Self { fit, lines }
    }
}
