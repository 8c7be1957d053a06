//! Recognising a map that is still as it was cut from the planet.

use std::path::Path;

use crate::campaign;
use crate::io::text_file::Text;
use crate::panzer::{self, Map, Origin};
use crate::world::{Preset, Refinement, Settings, World};

/// `world` is the one that the new map comes from.
pub(super) fn is_unedited(path: &Path, text: &Text, world: Option<&World>) -> bool {
    if let Some(matches) = panzer::checksum_matches(&text.text) {
        return matches;
    }
    // Version 0.1.0 wrote no checksum, so its maps are cut again from each world that they may come from.
    let Ok(panzer::Loaded { map, .. }) = panzer::parse_file(path, text) else { return false };
    let Some(origin) = map.origin else { return false };
    if map.has_additions() {
        return false;
    }
    let size = map.bounds().size().map(|side| side as u32);
    let is_cut_from = |world: &World| {
        let area = panzer::CutArea::new(origin.cell.lat_lon(), world.settings().radius_km(), size);
        area.and_then(|area| panzer::cut(world, None, None, area)).is_ok_and(|(again, _)| {
            panzer::without_checksum(&panzer::text(&again, Path::new("."))) == text.text
        })
    };
    world.is_some_and(is_cut_from)
        || likely_settings(&map, origin, world).any(|settings| is_cut_from(&World::new(&settings)))
}

/// A map records its world's seed and implies its radius. The other settings are tried as those of
/// `world`, of each preset and of the built-in Earth, all on the refinement of version 0.1.0.
fn likely_settings(
    map: &Map,
    origin: Origin,
    world: Option<&World>,
) -> impl Iterator<Item = Settings> {
    let presets = Preset::ALL.iter().map(|preset| preset.applied_to(Settings::default()));
    let earth = std::iter::once_with(|| campaign::with_earth(Settings::default()));
    let candidates = world.map(|world| world.settings().clone()).into_iter().chain(presets);
    candidates.chain(earth).filter_map(move |settings| {
        let settings = settings.with_seed(origin.seed).with_refinement(Refinement::V1);
        let hex_size_m = 1000.0 * origin.cell.spacing_km(settings.radius_km());
        // The file rounds it to a tenth of a metre.
        if (hex_size_m - map.hex_size_m).abs() <= 0.05 {
            return Some(settings);
        }
        let radius_km = settings.radius_km() * map.hex_size_m / hex_size_m;
        settings.with_radius_km(radius_km).ok()
    })
}
