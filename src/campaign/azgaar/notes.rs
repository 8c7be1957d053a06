//! Adds an export's markers and notes to a campaign. The notes are private, since the generator's hold a plot's secrets.

use glam::DVec2;
use rayon::prelude::*;

use super::map::{AzgaarMap, Named};
use crate::campaign::{Campaign, ContentLimit, MarkerKind, Notes, OverLimit, Subject};
use crate::grid::LatLon;
use crate::people::imported::Arrivals;
use crate::value::words::capitalised;
use crate::world::{PlacedProjection, World};

/// How many of an export's notes were imported, and how many were on things that were not.
#[derive(Clone, Copy)]
pub(super) struct NoteCounts {
    pub imported: usize,
    pub left_out: usize,
}

/// The kind of marker for one of the generator's types. A type with no symbol of ours is only a name.
fn marker_kind(kind: &str) -> MarkerKind {
    match kind {
        "mines" => MarkerKind::Mine,
        "inns" => MarkerKind::Inn,
        "lighthouses" => MarkerKind::Tower,
        "libraries" => MarkerKind::Temple,
        "caves" => MarkerKind::Cave,
        "ruins" | "dungeons" | "necropolises" | "disturbed-burials" => MarkerKind::Ruin,
        "statues" | "portals" => MarkerKind::Shrine,
        _ if kind.starts_with("sacred-") => MarkerKind::Shrine,
        _ => MarkerKind::Name,
    }
}

fn private(named: &Named) -> Notes {
    Notes { private: named.note.clone(), ..Notes::default() }
}

pub(super) fn add(
    campaign: &mut Campaign,
    map: &AzgaarMap,
    projection: &PlacedProjection,
    arrivals: &Arrivals,
    world: &World,
) -> Result<NoteCounts, OverLimit> {
    ContentLimit::MARKERS.check(map.markers.len())?;
    for drawn in &map.markers {
        let position = (drawn.position / map.size).clamp(DVec2::ZERO, DVec2::ONE);
        let marker = campaign
            .add_marker_at(LatLon::of(projection.point_at(position)), marker_kind(&drawn.kind));
        let has_name = !drawn.named.name.is_empty();
        marker.name = if has_name {
            drawn.named.name.clone()
        } else {
            capitalised(crate::campaign::clean_name(&drawn.kind.replace('-', " ")))
        };
        (marker.notes, marker.secret) = (private(&drawn.named), drawn.is_secret);
    }
    let named = (map.towns.iter().map(|town| &town.named).zip(&arrivals.towns))
        .chain(map.states.iter().zip(&arrivals.realms))
        .chain(map.landmarks.iter().map(|landmark| &landmark.named).zip(&arrivals.names));
    let noted = Vec::from_iter(named.filter(|(named, _)| !named.note.is_empty()));
    ContentLimit::NOTES.check(noted.len())?;
    let people = noted.first().and_then(|_| campaign.all_people(world, None));
    let places: Vec<_> = (noted.par_iter())
        .filter_map(|&(named, &id)| {
            Some((id?, named, people.as_ref()?.as_edit(&people.as_ref()?.feature(id?)?)))
        })
        .collect();
    let on_markers = map.markers.iter().filter(|marker| !marker.named.note.is_empty()).count();
    let counts = NoteCounts {
        imported: on_markers + places.len(),
        left_out: map.unread_notes + noted.len() - places.len(),
    };
    for (id, named, place) in places {
        campaign.set_notes(Subject::Place(id), private(named), Some(place))?;
    }
    Ok(counts)
}
