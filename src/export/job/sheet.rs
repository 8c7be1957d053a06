//! Which map of the planet a request asks for.

use super::{Format, Request, WallFocus};
use crate::campaign::CampaignView;
use crate::grid::CellId;
use crate::map::projection::ProjectionKind;
use crate::map::sheet;
use crate::map::sheet::{PrintedMap, Subject, WallArea};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::{Look, Style};
use crate::people::{Familiarity, Gazetteer, OwnerLayer};
use crate::world::World;

fn wall_area(request: &Request, people: Option<&Gazetteer>) -> WallArea {
    match (request.region, request.focus) {
        (Some(region), _) => WallArea::around(
            region.members().iter().flat_map(|member| member.cell.corner_points()).collect(),
            None,
        ),
        (None, Some(WallFocus::Meridian(middle_lon_deg))) => {
            WallArea { middle_lon_deg, ..WallArea::default() }
        }
        (None, Some(WallFocus::Area(id))) => {
            let feature = people.and_then(|people| people.feature(id));
            let mut cells = people
                .zip(feature.as_ref())
                .map_or_else(Vec::new, |(people, own)| people.cells_of(own));
            cells.retain(|cell| {
                people.is_some_and(|own| own.knows(cell.point(), Familiarity::Seen))
            });
            let title = feature.map(|feature| feature.name);
            WallArea::around(cells.into_iter().flat_map(CellId::corner_points).collect(), title)
        }
        (None, None) => WallArea::default(),
    }
}

/// `world` is the campaign's, and its people take what they can from `similar`.
pub(super) fn with_printed_map<T>(
    format: Format,
    request: &Request,
    campaign: &CampaignView,
    world: &World,
    similar: Option<&Gazetteer>,
    then: impl FnOnce(&PrintedMap<'_>) -> T,
) -> T {
    let (markers, known) = (campaign.exported_markers(), campaign.known());
    let markers: Vec<_> = markers.iter().collect();
    let in_unit = |people: Gazetteer| {
        people.under(OwnerLayer { unit: request.setup.unit, ..people.owner.clone() })
    };
    let people = campaign.people(world, similar).map(in_unit);
    let layer = request.theme.ground_layer();
    let style = if request.projection.is_some() { request.style } else { Style::Paper };
    let colouring = Colouring {
        look: Look { style, layer },
        people: people.as_ref(),
        known: known.map(AsRef::as_ref),
    };
    let subject = Subject {
        world,
        colouring,
        markers: &markers,
        detail: request.detail,
        unit: request.setup.unit,
    };
    let level = request.region.map_or(request.level, |region| region.middle().level());
    let mut map = match (request.projection, request.region) {
        (None, Some(region)) => {
            sheet::region(subject, region, &region.members(), format == Format::Png)
        }
        (None | Some(ProjectionKind::Net), _) => {
            sheet::net(subject, level, request.setup.glue_tabs)
        }
        (Some(kind), _) => sheet::wall(subject, kind, wall_area(request, people.as_ref()), level),
    };
    if let Some(source) = campaign.source_in_words() {
        map.subtitle = format!("{source}  ·  {}", map.subtitle);
    }
    then(&map)
}
