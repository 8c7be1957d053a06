//! What a sheet's key says of its places and markers.

use rayon::prelude::*;

use super::chart::Sheet;
use super::places::{Source, Spot};
use crate::grid::Level;
use crate::io::progress::Progress;
use crate::map::sheet::Purpose;
use crate::map::sheet::key::KeyEntry;
use crate::people::PlaceId;

/// Only so many of the greatest places are described in full, since that reads ground of level 16 for each.
const MOST_DESCRIBED: usize = 8;
/// A preview describes none, and counts the key's pages with this many letters for each.
const USUAL_LETTERS: usize = 66;
/// Between two such counts of places, the user can cancel.
const KEY_BATCH: usize = 64;

/// A numbered sheet lists all its places, the fold-up globe its markers, and a wall map nothing. It is `None` if it was cancelled.
pub(super) fn entries(
    sheet: Sheet<'_>,
    spots: &[Spot<'_>],
    purpose: Purpose,
    progress: &Progress,
) -> Option<Vec<KeyEntry>> {
    if purpose == Purpose::Picture {
        return Some(Vec::new());
    }
    let number = |spot: &Spot<'_>| spot.hexagon.and_then(|hexagon| hexagon.number);
    let is_listed = |spot: &&Spot<'_>| {
        number(spot).is_some()
            || (spot.hexagon.is_some() && matches!(spot.source, Source::Marker(_)))
    };
    let mut listed: Vec<&Spot<'_>> = spots.iter().filter(is_listed).collect();
    let id = |spot: &&Spot<'_>| {
        if let Source::Place(feature) = &spot.source { Some(feature.id) } else { None }
    };
    let greatest: Vec<PlaceId> = listed.iter().filter_map(id).take(MOST_DESCRIBED).collect();
    listed.sort_by_key(|spot| (number(spot), number(spot).is_none().then_some(&spot.name)));
    let entry = |spot: &&Spot<'_>| {
        let (kind, text, cell) = match &spot.source {
            Source::Marker(marker) => {
                (marker.kind.name(), marker.note.clone(), marker.cell_on(Level::MAX))
            }
            Source::Place(feature) => {
                let text = sheet.chart.subject.colouring.people.map(|people| match purpose {
                    Purpose::Preview => "n ".repeat(USUAL_LETTERS / 2),
                    _ if greatest.contains(&feature.id) => people.describe(feature),
                    _ => people.describe_roughly(feature),
                });
                (feature.kind.name(), text.unwrap_or_default(), feature.id.cell())
            }
        };
        let place = number(spot)
            .map_or_else(|| format!("{:.1}", cell.lat_lon()), |number| number.to_string());
        KeyEntry { place, name: spot.name.clone(), kind, secret: spot.secret, text }
    };
    let mut entries = Vec::new();
    for batch in listed.chunks(KEY_BATCH) {
        progress.report(0.6 + 0.3 * entries.len() as f32 / listed.len() as f32).then_some(())?;
        entries.par_extend(batch.par_iter().map(entry));
    }
    Some(entries)
}
