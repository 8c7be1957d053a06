//! Imports a world from the Full JSON export of Azgaar's Fantasy Map Generator.
//!
//! The map's ground becomes an inset of the base level, and its states, towns and routes become stored people. Its
//! markers and notes become the owner's.

mod cell_finder;
mod ground;
mod json;
mod json_values;
mod map;
mod notes;
mod people;
mod read;
mod report;
mod routes;

use std::path::Path;
use std::sync::Arc;

use super::Campaign;
use crate::ValueError;
use crate::io::paths::file_name;
use crate::io::text_file::{self, ParseError, ReadError};
use crate::people::PeopleRecipe;
use crate::world::{
    LevelGraph, MapFit, Placement, PlacementRequest, ReliefSource, Resolution, Settings,
    Surroundings, World,
};
pub(crate) use map::AzgaarMap;
pub(crate) use report::ImportReport;

/// The size limit for an export. One of 100,000 cells, the most that the generator offers, is well under it.
const MAX_FILE_BYTES: u64 = 128 << 20;

/// Whether a file that the user opens is to be imported. No world, Panzer map or arena is JSON, so any JSON is.
pub(crate) fn is_export(path: &Path) -> bool {
    text_file::beginning(path).trim_start().starts_with('{')
}

/// A campaign that was made from a map.
pub(crate) struct ImportedWorld {
    pub campaign: Campaign,
    pub report: ImportReport,
}

/// Why a map cannot be laid on a planet.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ImportError {
    #[error("the map {}", .0.shortfall().unwrap_or_default())]
    Lost(Box<MapFit>),
    #[error(
        "there is no room on the map's land for {missing} of its {towns} towns; make it wider, or the planet smaller"
    )]
    Crowded { missing: usize, towns: usize },
    #[error(transparent)]
    OverLimit(#[from] super::OverLimit),
}

impl AzgaarMap {
    pub fn open(path: &Path) -> Result<Self, ReadError> {
        let text =
            text_file::read_unicode(path, MAX_FILE_BYTES).map_err(|error| error.in_file(path))?;
        if !text.trim_start().starts_with('{') {
            return Err(ParseError::whole(json::NOT_FULL_EXPORT).in_file(path));
        }
        // A damaged export gets its own error. Any other JSON may be from a program that `in_file` can name.
        Self::parse(&text, file_name(path)).map_err(|error| {
            if text.contains("azgaar.github.io") { error.at(path) } else { error.in_file(path) }
        })
    }

    /// Where the map lies on a planet of this radius: at its own coordinates, unless the user has placed it.
    pub fn placement(
        &self,
        request: PlacementRequest,
        radius_km: f64,
    ) -> Result<Placement, ValueError> {
        request.applied_to(
            if request.has_centre_or_width() { self.flat_placement() } else { self.own_placement },
            radius_km,
        )
    }

    /// The map as a flat one, with the centre and the height that its coordinates give it.
    pub fn flat_placement(&self) -> Placement {
        let own = self.own_placement;
        let equator_width_rad = own.width_rad / libm::cos(own.centre.lat_deg().to_radians());
        Placement::flat(self.size.y / self.size.x, own.centre, own.width_rad)
            .with_width_near(equator_width_rad)
    }

    /// How well a planet of this radius holds the map.
    pub fn fit(&self, placement: Placement, radius_km: f64) -> MapFit {
        let graph = LevelGraph::base();
        self.fit_from(
            ground::LaidGround::new(self, placement, graph).resolution(self),
            placement,
            radius_km,
            graph,
        )
    }

    fn fit_from(
        &self,
        resolution: Resolution,
        placement: Placement,
        radius_km: f64,
        graph: &LevelGraph,
    ) -> MapFit {
        let flat = if placement == self.own_placement { self.flat_placement() } else { placement };
        MapFit::new(radius_km, resolution, |times| {
            let larger = Placement { width_rad: times * flat.width_rad, ..flat };
            (larger, ground::LaidGround::new(self, larger, graph).resolution(self))
        })
    }

    /// Makes a world of the map. `settings` give the climate, and the planet around it.
    pub fn import(
        &self,
        placement: Placement,
        surroundings: Surroundings,
        settings: Settings,
    ) -> Result<ImportedWorld, ImportError> {
        let graph = LevelGraph::base();
        let mut ground = ground::LaidGround::new(self, placement, graph);
        let fit = self.fit_from(ground.resolution(self), placement, settings.radius_km(), graph);
        if fit.resolution.is_lost() {
            return Err(ImportError::Lost(Box::new(fit)));
        }
        ground.carve_rivers(self);
        let land_percent =
            if surroundings == Surroundings::Ocean { 0.0 } else { settings.land_percent() };
        let source = ReliefSource { name: self.file_name.clone(), placement: Some(placement) };
        let world = Arc::new(World::around(&ground.inset, land_percent, source, settings, graph));

        let imported = people::imported(self, &ground);
        let (people_recipe, arrivals) = PeopleRecipe::with_imported(&world, &imported);
        let missing = arrivals.towns.iter().filter(|id| id.is_none()).count();
        if missing > 0 {
            return Err(ImportError::Crowded { missing, towns: arrivals.towns.len() });
        }
        let mut campaign = Campaign {
            recipe: world.recipe().clone(),
            people_recipe: Some(people_recipe),
            ..Campaign::default()
        };
        let notes = notes::add(&mut campaign, self, &ground.projection, &arrivals, &world)?;
        let report =
            ImportReport::new(self, fit, ground.kept_fraction(self, &world), &arrivals, notes);
        Ok(ImportedWorld { campaign, report })
    }
}
