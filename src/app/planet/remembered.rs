//! Converts the planet tab's state to the form that the settings file stores.

use super::state::{OpenWorld, PlanetShape, PlanetState};
use crate::app::documents::remembered_view::{
    GeneratedWorld, RememberedPlacement, RememberedSlab, RememberedView, WorldSource,
};
use crate::grid::{LatLon, RegionExtent};
use crate::render::Camera;
use crate::value::words::rounded;
use crate::world::Placement;

pub(super) fn view(state: &PlanetState) -> RememberedView {
    let view = &state.view;
    let camera = view.camera;
    let slab = state.slab();
    let place = slab.map_or(LatLon::of(camera.focus()), |slab| slab.middle().lat_lon());
    let altitude_km =
        camera.altitude.min(Camera::MAX_ALTITUDE) * state.world.settings().radius_km();
    RememberedView {
        world: world_source(&state.world),
        level: (slab.is_some() || (view.level.is_some() && state.goldberg().is_none()))
            .then(|| state.level().get()),
        lat_deg: rounded(place.lat_deg(), 6),
        lon_deg: rounded(place.lon_deg(), 6),
        altitude_km: rounded(altitude_km, 3),
        tilt_deg: rounded(camera.tilt.to_degrees(), 2),
        heading_deg: rounded(camera.heading_rad.to_degrees().rem_euclid(360.0), 2),
        style: view.look.style,
        layer: view.look.layer,
        detail: view.detail,
        outline_level: view.outline_level.map(|level| level.get()),
        unit: view.unit,
        solid: view.shape == PlanetShape::Solid,
        goldberg: state.goldberg().map(|grid| grid.pair()),
        slab: slab.map(|slab| match slab.extent() {
            RegionExtent::Rings(rings) => RememberedSlab::Rings(rings),
            RegionExtent::Hexes(size) => RememberedSlab::Hexes(size),
        }),
        plain: view.is_plain && view.shape == PlanetShape::Solid,
        relief: match view.shape {
            PlanetShape::Solid => view.is_plain.then(|| view.relief.times()),
            PlanetShape::Globe => camera.relief,
        },
        grid: view.decorations.grid,
        pentagons: view.decorations.pentagons,
        players: view.audience.is_players(),
        bare: view.bare,
        scale: view.decorations.scale,
        sun_hour: Some(view.light.sun.hour()),
        quality: view.light.quality,
    }
}

fn world_source(world: &OpenWorld) -> WorldSource {
    if let Some(path) = world.path() {
        let absolute = crate::io::paths::absolute(path);
        return WorldSource::File(absolute.display().to_string());
    }
    let settings = &world.campaign_to_store().recipe.settings;
    let heightmap = settings.heightmap.as_ref();
    WorldSource::Generated(GeneratedWorld {
        seed: world.campaign_to_store().seed_name(),
        radius_km: settings.radius_km(),
        plates: settings.plates(),
        warmth_c: settings.warmth_c(),
        wetness: settings.wetness(),
        land_percent: settings.land_percent(),
        ruggedness: settings.ruggedness(),
        heightmap: heightmap.map(|heightmap| heightmap.source.clone()),
        height_range_m: heightmap.and_then(|heightmap| heightmap.options.range_m),
        heightmap_sets_coast: heightmap.is_some_and(|heightmap| heightmap.sets_coast()),
        heightmap_in_metres: heightmap.is_some_and(|heightmap| heightmap.range_m().is_some()),
        inverted: heightmap.is_some_and(|heightmap| heightmap.options.is_inverted),
        turn_deg: heightmap.map(|heightmap| heightmap.options.turn_deg).filter(|&turn| turn != 0.0),
        placement: heightmap.and_then(|heightmap| {
            let Placement { centre, width_rad, .. } = heightmap.options.placement?;
            Some(RememberedPlacement {
                lat_deg: centre.lat_deg(),
                lon_deg: centre.lon_deg(),
                width_km: width_rad * settings.radius_km(),
                rest: heightmap.options.surroundings,
            })
        }),
        people: Some(world.campaign_to_store().density().get()),
        people_roll: Some(world.campaign_to_store().roll()).filter(|&roll| roll > 0),
        sea_level_m: Some(settings.sea_level_m()),
    })
}
