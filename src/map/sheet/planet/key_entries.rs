//! What a sheet's key says of its places and markers.

use rayon::prelude::*;

use super::sites::{PlacedSite, SiteOrigin};
use super::spec::PlanetSheet;
use crate::grid::Level;
use crate::io::progress::Progress;
use crate::map::sheet::SheetPurpose;
use crate::map::sheet::key::KeyEntry;
use crate::people::PlaceId;

/// An atlas page describes only this many of its most important places in full, since each reads ground of level 16.
const MAX_FULL_DESCRIPTIONS: usize = 8;
/// A preview estimates the key's pages with placeholder descriptions of this length.
const TYPICAL_DESCRIPTION_LETTERS: usize = 50;
/// The number of places that are described between two checks for cancelling.
const KEY_BATCH: usize = 64;

/// The key: the sites of a numbered sheet, the markers on the fold-up globe, and nothing on a wall
/// map. Returns `None` if the user cancelled.
pub(super) fn entries(
    sheet: PlanetSheet<'_>,
    sites: &[PlacedSite<'_>],
    purpose: SheetPurpose,
    progress: &Progress,
) -> Option<Vec<KeyEntry>> {
    if purpose == SheetPurpose::Picture {
        return Some(Vec::new());
    }
    let number = |site: &PlacedSite<'_>| site.hexagon.and_then(|hexagon| hexagon.number);
    let is_listed = |site: &&PlacedSite<'_>| {
        number(site).is_some()
            || (site.hexagon.is_some() && matches!(site.origin, SiteOrigin::Marker(_)))
    };
    let mut listed: Vec<&PlacedSite<'_>> = sites.iter().filter(is_listed).collect();
    let id = |site: &&PlacedSite<'_>| {
        if let SiteOrigin::Place(feature) = &site.origin { Some(feature.id) } else { None }
    };
    let fully_described: Vec<PlaceId> =
        listed.iter().filter_map(id).take(MAX_FULL_DESCRIPTIONS).collect();
    listed.sort_by_key(|site| (number(site), number(site).is_none().then_some(&site.name)));
    let entry = |site: &&PlacedSite<'_>| {
        let (kind, text, cell) = match &site.origin {
            SiteOrigin::Marker(marker) => {
                (marker.kind.name(), marker.note.clone(), marker.cell_on(Level::MAX))
            }
            SiteOrigin::Place(feature) => {
                let text = sheet.spec.source.colouring.people.map(|people| match purpose {
                    SheetPurpose::Preview => "n ".repeat(TYPICAL_DESCRIPTION_LETTERS / 2),
                    // A game map's key takes the surroundings from the hex's summary, so that it agrees with the drawing.
                    _ if site.hex_in_words.is_some() => {
                        people.describe_briefly(feature, site.hexagon.map(|hex| hex.cell))
                    }
                    _ if fully_described.contains(&feature.id) => people.describe(feature),
                    _ => people.describe_roughly(feature),
                });
                (feature.kind.name(), text.unwrap_or_default(), feature.id.cell())
            }
        };
        // A marker's note may have many lines, so the hex comes before it.
        let text = match (&site.hex_in_words, &site.origin) {
            (Some(hex), SiteOrigin::Marker(_)) => format!("{hex}\n{text}"),
            (Some(hex), SiteOrigin::Place(_)) => format!("{text} {hex}"),
            (None, _) => text,
        };
        let place = number(site)
            .map_or_else(|| format!("{:.1}", cell.lat_lon()), |number| number.to_string());
        KeyEntry { place, name: site.name.clone(), kind, secret: site.secret, text }
    };
    let mut entries = Vec::new();
    for batch in listed.chunks(KEY_BATCH) {
        progress.report(0.6 + 0.3 * entries.len() as f32 / listed.len() as f32).then_some(())?;
        entries.par_extend(batch.par_iter().map(entry));
    }
    Some(entries)
}
