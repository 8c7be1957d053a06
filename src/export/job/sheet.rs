//! Chooses the printed map that a request asks for: a region, the icosahedral net or a wall map.

use super::{ExportRequest, Format, WallFocus};
use crate::campaign::CampaignView;
use crate::grid::CellId;
use crate::map::projection::ProjectionKind;
use crate::map::sheet::{self, MapSource, PrintedMap, WallArea};
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::{Look, Style};
use crate::people::{Familiarity, Gazetteer, OwnerLayer};
use crate::world::World;

fn wall_area(request: &ExportRequest, people: Option<&Gazetteer>) -> WallArea {
    match (request.region, request.focus) {
        (Some(region), _) => WallArea::around(
            region.members().iter().flat_map(|member| member.cell.corner_points()).collect(),
            None,
        ),
        (None, Some(WallFocus::Meridian(middle_lon_deg))) => {
            WallArea { middle_lon_deg, ..WallArea::default() }
        }
        (None, Some(WallFocus::Area(id))) => {
            let (mut cells, mut title) = (Vec::new(), None);
            if let Some(people) = people
                && let Some(feature) = people.feature(id)
            {
                cells = people.cells_of(&feature);
                cells.retain(|cell| people.knows(cell.point(), Familiarity::Seen));
                title = Some(feature.name);
            }
            WallArea::around(cells.into_iter().flat_map(CellId::corner_points).collect(), title)
        }
        (None, None) => WallArea::default(),
    }
}

/// Builds the printed map and passes it to `then`, since it borrows locals. `world` must come from `campaign`.
/// Whatever `similar` has already computed of the people is reused.
pub(super) fn with_printed_map<T>(
    format: Format,
    request: &ExportRequest,
    campaign: &CampaignView,
    world: &World,
    similar: Option<&Gazetteer>,
    then: impl FnOnce(&PrintedMap<'_>) -> T,
) -> T {
    let (markers, known) =
        (Vec::from_iter(campaign.markers.iter()), campaign.known().map(AsRef::as_ref));
    let in_unit = |people: Gazetteer| {
        people.with_owner_layer(OwnerLayer { unit: request.setup.unit, ..people.owner.clone() })
    };
    let people = campaign.people(world, similar).map(in_unit);
    let layer = request.layer.ground_layer();
    let style = if request.projection.is_some() { request.style } else { Style::Paper };
    let colouring = Colouring { look: Look { style, layer }, people: people.as_ref(), known };
    let (detail, unit) = (request.detail, request.setup.unit);
    let source = MapSource {
        world,
        colouring,
        markers: &markers,
        notebook: &campaign.notebook,
        travel: &campaign.travel,
        detail,
        unit,
    };
    let level = request.region.map_or(request.level, |region| region.middle().level());
    let mut map = match (request.projection, request.region) {
        (None, Some(region)) => {
            sheet::region(source, region, &region.members(), format == Format::Png)
        }
        (None | Some(ProjectionKind::Net), _) => sheet::net(source, level, request.setup.glue_tabs),
        (Some(kind), _) => sheet::wall(source, kind, wall_area(request, people.as_ref()), level),
    };
    map.small_print.splice(..0, campaign.source_in_words());
    let result = then(&map);
    drop(map);
    // The people's caches take a while to free, and nobody need wait for that.
    rayon::spawn(move || drop(people));
    result
}
