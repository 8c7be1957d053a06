//! The labels of a map: where each belongs, at what scales it shows, and in what order they get room.

use glam::DVec3;
use rayon::prelude::*;

use super::MapArea;
use crate::people::geometry::{Edge, km};
use crate::people::{Feature, Gazetteer, PlaceId, PlaceKind, Rank, Site};

#[derive(Clone, Debug)]
pub(crate) struct MapLabel {
    pub id: PlaceId,
    /// Distinguishes the several labels of one river. It is 0 for any other feature.
    pub repeat: u64,
    pub kind: PlaceKind,
    pub name: String,
    pub secret: bool,
    pub in_water: bool,
    pub point: DVec3,
    /// The ends of the arc through `point` along which an area's or a river's name runs.
    pub spine: Option<[DVec3; 2]>,
    /// The largest scale, in radians per point, at which the label shows. An area must also fit its name.
    pub farthest_scale: f64,
    /// The directions in which roads leave a place. Its name avoids them.
    pub roads: Vec<DVec3>,
    /// The population, length, height or flow. Among labels of one kind, the largest gets room first.
    pub size: f64,
}

impl MapLabel {
    pub fn new(feature: &Feature, point: DVec3) -> Self {
        use PlaceKind::*;
        let max_km_per_point = match feature.kind {
            _ if feature.id.is_owner_made() => 100.0,
            Capital => 7.5,
            City => 3.4,
            Town => 0.72,
            Peak | Pass => 0.31,
            Village => 0.24,
            kind if kind.is_site() => 0.15,
            kind if kind.is_crossing() => 0.03,
            Island if feature.spine.is_none() => 0.2,
            River => 5.0,
            _ if feature.spine.is_none() => 0.07,
            _ if feature.rank == Rank::Great => 100.0,
            _ => 2.4,
        };
        let spine = feature.spine.map(|ends| ends.map(|cell| cell.point()));
        let length = spine.map_or(0.0, |[from, to]| from.distance(to));
        Self {
            id: feature.id,
            repeat: 0,
            kind: feature.kind,
            name: feature.name.clone(),
            secret: feature.secret,
            in_water: false,
            point,
            spine,
            farthest_scale: km(max_km_per_point),
            roads: Vec::new(),
            size: feature.population.map_or(length, f64::from),
        }
    }

    /// This label, shown whenever cells this far apart are wide enough on screen to have names.
    pub(super) fn shown_among_cells_of(self, spacing_rad: f64) -> Self {
        const MIN_NAMED_CELL_PT: f64 = 16.0;
        Self { farthest_scale: self.farthest_scale.max(spacing_rad / MIN_NAMED_CELL_PT), ..self }
    }

    /// The scale, in radians per point, that frames a feature well on a map `map_points` across.
    pub fn best_scale(feature: &Feature, map_points: f64) -> f64 {
        let label = Self::new(feature, DVec3::ZERO);
        // A spine spans 55% of the map, a river goes by its rank, and the rest are shown well inside their limit.
        match label.spine {
            Some([from, to]) => {
                (from.distance(to) / (0.55 * map_points)).min(0.8 * label.farthest_scale)
            }
            None if feature.kind == PlaceKind::River => {
                km([1.5, 0.3, 0.06][(feature.rank as usize).min(2)])
            }
            None => (0.25 * label.farthest_scale).min(km(0.15)),
        }
    }

    /// Compares labels in the order in which they get room: the owner's first, then by kind, then the largest.
    pub fn by_rank(&self, other: &Self) -> std::cmp::Ordering {
        (other.id.is_owner_made().cmp(&self.id.is_owner_made()))
            .then(self.kind_rank().cmp(&other.kind_rank()))
            .then(other.size.total_cmp(&self.size))
            .then((self.id, self.repeat).cmp(&(other.id, other.repeat)))
    }

    fn kind_rank(&self) -> usize {
        use PlaceKind::*;
        let order = [
            Continent, Ocean, Capital, Realm, City, Sea, Town, Range, Desert, Lake, Island, Gulf,
            River, Peak, Pass, Village,
        ];
        order.iter().position(|&kind| kind == self.kind).unwrap_or(order.len() + self.kind as usize)
    }
}

pub(super) fn collect(people: &Gazetteer, area @ MapArea { cap, level }: MapArea) -> Vec<MapLabel> {
    let rank = match level.get() {
        ..9 => Rank::Great,
        9..12 => Rank::Towns,
        12..15 => Rank::Villages,
        15.. => Rank::Crossings,
    };
    let label = |feature: Feature| {
        let mut label = MapLabel::new(&feature, feature.site.first_cell().point());
        let is_generated_river = feature.kind == PlaceKind::River && !feature.id.is_owner_made();
        if is_generated_river || label.farthest_scale < 0.6 * area.closest_scale() {
            return None;
        }
        if !feature.kind.is_point() {
            return Some(label);
        }
        let cell = people.settled_near(&feature, cap, level)?;
        label.point = match feature.site {
            Site::OnRiver(edge) => people.generated.river_edge(edge, level).middle(),
            Site::Fixed(fixed) => fixed.point(),
            Site::Settled(..) => cell.point(),
        };
        label.in_water = people.is_flooded(&feature, cell);
        if feature.kind == PlaceKind::Peak {
            label.size = people.generated.lands.at(cell).height_m.into();
        }
        if feature.kind.is_site() {
            let direction = |edge: Edge| (edge.other().point() - cell.point()).normalize();
            label.roads = people.road_edges(cell).into_iter().map(direction).collect();
        }
        Some(label)
    };
    people.features_near(cap, rank).into_par_iter().filter_map(label).collect()
}
