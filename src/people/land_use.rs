//! Land use: farmland and built-up areas, as a layer over the terrain.

use glam::DVec3;

use super::feature::{Feature, Rank, Site};
use super::geometry::{Cap, apart, coarser, km};
use super::land::hard_slope;
use super::{Gazetteer, PlaceKind};
use crate::grid::{CellId, Level, exact};
use crate::world::{Seed, Terrain};

/// The radius of the fields around a village of 300 people.
const VILLAGE_FIELDS_RAD: f64 = km(1.9);
/// The radius of a place's fields grows as its population to this power.
const FIELDS_POWER: f64 = 0.33;
/// The largest radius of any place's fields.
const MAX_FIELDS_RAD: f64 = km(14.0);
/// People per hectare in the smallest village, and in a city.
const PEOPLE_PER_HA: [f64; 2] = [26.0, 125.0];
/// No town is drawn larger than for this population.
const MAX_POPULATION: u32 = 200_000;
/// How far an outline strays from a circle, as a share of its radius.
const RAGGEDNESS: f64 = 0.3;
/// The steepest gradient that is ploughed, as measured on level 16.
const MAX_FIELD_SLOPE: f32 = 0.2;

/// The outlines of one place's built-up area and fields.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub middle: DVec3,
    /// The mean radius of the built-up area, in radians.
    pub built: f64,
    /// The mean radius of the fields, in radians.
    pub farmed: f64,
    /// The wave vectors of three sine waves that make both outlines irregular.
    waves: [DVec3; 3],
}

/// How far a point is farmed and built on. Each value is from 0 to 1, and the area's outline is at 0.5.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct LandUse {
    pub farmed: f32,
    pub built: f32,
}

impl Footprint {
    /// The footprint of a place centred on `middle`, or `None` if it has no buildings.
    pub fn of(feature: &Feature, middle: DVec3) -> Option<Self> {
        let people = match feature.kind {
            kind if kind.is_settlement() => feature.population?.min(MAX_POPULATION),
            PlaceKind::Castle | PlaceKind::Temple => 40,
            PlaceKind::Inn | PlaceKind::Mine | PlaceKind::Ruin => 15,
            PlaceKind::Tower | PlaceKind::Shrine => 3,
            _ => return None,
        };
        let people = f64::from(people);
        let people_per_ha = PEOPLE_PER_HA[0]
            + (PEOPLE_PER_HA[1] - PEOPLE_PER_HA[0]) * (people / 60_000.0).sqrt().min(1.0);
        let has_fields = feature.kind <= PlaceKind::Temple || feature.kind == PlaceKind::Inn;
        let hash = feature.id.hash(Seed::from(0));
        Some(Self {
            middle,
            built: km((people / people_per_ha / 100.0 / std::f64::consts::PI).sqrt()),
            farmed: (VILLAGE_FIELDS_RAD * libm::pow(people / 300.0, FIELDS_POWER))
                .min(MAX_FIELDS_RAD)
                * f64::from(u8::from(has_fields)),
            waves: [1, 2, 3].map(|k| hash.mix(k).direction() * (1.6 + 1.5 * k as f64)),
        })
    }

    /// A point's distance from the middle, scaled to be 1 on the irregular outline whose mean radius is `radius`.
    fn outward(&self, point: DVec3, radius: f64) -> f64 {
        let offset = (point - self.middle) / radius;
        // Near the edge the waves depend only on direction, so that the outline has no detached parts.
        let inner = exact::clamp_length(offset, 0.8);
        let wave = |wave: &DVec3| libm::sin(exact::dot(*wave, inner) + 9.0 * wave.x) / 2.0;
        exact::length(offset) * (1.0 + RAGGEDNESS * self.waves.iter().map(wave).sum::<f64>())
    }

    pub fn outward_in_town(&self, point: DVec3) -> f64 {
        self.outward(point, self.built)
    }

    /// A radius, in radians, that contains both outlines.
    pub fn reach(&self) -> f64 {
        2.4 * self.built.max(self.farmed * 0.8)
    }
}

impl LandUse {
    /// Whether a whole cell is under crops. 62% of the farmland is, in patches; the rest is pasture.
    pub fn is_field(self, cell: CellId) -> bool {
        let coarse_cell = cell.at_level(coarser(cell.level()));
        self.farmed > 0.5
            && self.built < 0.5
            && Seed::from(3).mix(coarse_cell.to_bits()).unit() < 0.62
    }

    /// The land use at a point. `slope` is the gradient there, measured between the cells of `level`.
    pub fn at(
        footprints: &[Footprint],
        point: DVec3,
        terrain: Terrain,
        slope: f32,
        level: Level,
    ) -> Self {
        let (mut farmed, mut built) = (0.0_f64, 0.0_f64);
        for footprint in footprints {
            let distance = apart(footprint.middle, point);
            if distance < footprint.reach() && footprint.farmed > 0.0 {
                farmed = farmed.max(1.5 - footprint.outward(point, footprint.farmed));
            }
            // The edge fades over at least one cell, so that a village between cell centres still shows.
            let fade = level.spacing_rad().max(0.35 * footprint.built);
            if distance < 2.0 * footprint.built + fade {
                let coverage = (footprint.built / level.spacing_rad() * 1.6).min(1.0);
                let depth = (1.0 - footprint.outward_in_town(point)) * footprint.built;
                built = built.max(coverage * (0.5 + depth / fade).min(1.0));
            }
        }
        let steepest = MAX_FIELD_SLOPE * hard_slope(level) / hard_slope(Level::MAX);
        let soil = match terrain {
            Terrain::Rock
            | Terrain::Snow
            | Terrain::IceCap
            | Terrain::SnowyPeaks
            | Terrain::Beach => 0.0,
            Terrain::Marsh | Terrain::Tundra | Terrain::Mountains => 0.3,
            Terrain::Desert => 0.55,
            _ => 1.0,
        };
        let farmed = (farmed as f32).min(1.0).min(1.5 - slope / steepest).max(0.0) * soil;
        let farmed = if terrain == Terrain::Farmland { 1.0 } else { farmed };
        Self { farmed, built: built as f32 }
    }
}

impl Gazetteer {
    /// The places whose footprints may reach into `cap`, each centred on its cell of `level`.
    pub fn footprints(&self, cap: Cap, level: Level) -> Vec<(Feature, Footprint)> {
        let placed = |feature: Feature| {
            let footprint = Footprint::of(&feature, DVec3::ZERO)?;
            let cell = self.settled_near(&feature, cap.grown(footprint.reach()), level)?;
            let middle =
                if let Site::Fixed(fixed) = feature.site { fixed.point() } else { cell.point() };
            let is_shown =
                cap.grown(footprint.reach()).holds(middle) && !self.is_flooded(&feature, cell);
            is_shown.then_some((feature, Footprint { middle, ..footprint }))
        };
        let mut near = self.features_near(cap.grown(2.0 * MAX_FIELDS_RAD), Rank::Towns);
        near.retain(|feature| feature.kind.is_settlement());
        let local = self.features_near(cap.grown(3.0 * VILLAGE_FIELDS_RAD), Rank::Villages);
        near.extend(local.into_iter().filter(|feature| feature.rank == Rank::Villages));
        near.into_iter().filter_map(placed).collect()
    }
}
