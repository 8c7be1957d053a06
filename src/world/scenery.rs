//! Finding the side of a planet that makes the best first view: green land with coasts, a range, some ice and little desert.

use glam::Vec3;

use super::Terrain::*;
use super::{FIRST_BIOME_LEVEL, Ground, World};
use crate::grid::{Band, LatLon, Level};

/// The level whose cell centres are the candidate places.
const CANDIDATE_LEVEL: Level = Level::clamped(3);
/// The sine of the highest candidate latitude, so that north stays well up the picture.
const MAX_LATITUDE_SINE: f64 = 0.82;
/// The cosine of the angle from a candidate beyond which ground is too near the limb to count.
const RIM_COSINE: f32 = 0.45;
/// The cosine of the angle from a candidate within which ground counts as under the camera.
const MIDDLE_COSINE: f32 = 0.94;

/// How the parts of a view are weighted when its share of some ground is measured.
#[derive(Clone, Copy)]
enum Weighting {
    WholeDisc,
    TowardMiddle,
    MiddleOnly,
}

impl Weighting {
    const ALL: [Self; 3] = [Self::WholeDisc, Self::TowardMiddle, Self::MiddleOnly];

    /// The weight of ground whose angle from the middle of the view has this cosine.
    fn weight(self, cosine: f32) -> f32 {
        match self {
            Self::WholeDisc => cosine - RIM_COSINE,
            Self::TowardMiddle => (cosine - RIM_COSINE).powi(2),
            Self::MiddleOnly => (cosine - MIDDLE_COSINE).max(0.0),
        }
    }
}

/// A kind of ground, and how its share of a view changes the view's score. The figures were tuned by eye.
struct Criterion {
    is_met: fn(&Ground) -> bool,
    weighting: Weighting,
    /// The score for a share from 0 to 1.
    score: fn(f32) -> f32,
}

/// Rises to 1 at a share of `enough`, and fastest at first, so that a little of everything beats much of one thing.
fn up_to(enough: f32, share: f32) -> f32 {
    (share / enough).min(1.0).sqrt()
}

fn excess_over(limit: f32, share: f32) -> f32 {
    (share - limit).max(0.0)
}

const CRITERIA: [Criterion; 7] = [
    Criterion {
        is_met: |ground| {
            matches!(ground.terrain, Grassland | Savanna | Forest | Rainforest | Taiga | Marsh)
        },
        weighting: Weighting::TowardMiddle,
        score: |share| 3.0 * up_to(0.36, share),
    },
    Criterion {
        is_met: |ground| matches!(ground.terrain, Mountains | SnowyPeaks),
        weighting: Weighting::WholeDisc,
        score: |share| 1.2 * up_to(0.06, share),
    },
    Criterion {
        is_met: |ground| matches!(ground.terrain, IceCap | SeaIce | SnowyPeaks),
        weighting: Weighting::WholeDisc,
        score: |share| 0.8 * up_to(0.02, share) - 5.0 * excess_over(0.06, share),
    },
    // Shallow water stands for the length of the coasts.
    Criterion {
        is_met: |ground| matches!(ground.terrain, Shallows | Sea | Lake),
        weighting: Weighting::WholeDisc,
        score: |share| up_to(0.15, share),
    },
    Criterion {
        is_met: |ground| matches!(ground.terrain, Ocean | DeepOcean),
        weighting: Weighting::WholeDisc,
        score: |share| up_to(0.3, share) - 2.0 * excess_over(0.5, share),
    },
    // An arid climate is beige, whether its terrain is desert or hills.
    Criterion {
        is_met: |ground| !ground.terrain.is_water() && ground.koppen.code().starts_with('B'),
        weighting: Weighting::TowardMiddle,
        score: |share| -2.0 * share - 6.0 * excess_over(0.12, share),
    },
    // A first zoom should come down on land.
    Criterion {
        is_met: |ground| !ground.terrain.is_water(),
        weighting: Weighting::MiddleOnly,
        score: |share| up_to(0.5, share),
    },
];

/// The score of the view from above a point. Each cell is its centre, and 1 for each criterion that it meets.
fn score(middle: Vec3, cells: &[(Vec3, [f32; CRITERIA.len()])]) -> f32 {
    let (mut met, mut totals) = ([0.0; CRITERIA.len()], [0.0; Weighting::ALL.len()]);
    for (point, meets) in cells {
        let cosine = point.dot(middle);
        if cosine > RIM_COSINE {
            let weights = Weighting::ALL.map(|weighting| weighting.weight(cosine));
            totals = std::array::from_fn(|k| totals[k] + weights[k]);
            met = std::array::from_fn(|k| {
                met[k] + meets[k] * weights[CRITERIA[k].weighting as usize]
            });
        }
    }
    let score = |(criterion, met): (&Criterion, f32)| {
        (criterion.score)(met / totals[criterion.weighting as usize])
    };
    CRITERIA.iter().zip(met).map(score).sum()
}

impl World {
    /// Returns the place from above which the whole planet looks its best.
    pub(crate) fn most_scenic_place(&self) -> LatLon {
        let samples =
            Band::all(FIRST_BIOME_LEVEL).flat_map(|band| band.pick(self.samples(band.rect())));
        let meets = |ground: &Ground| {
            CRITERIA.each_ref().map(|criterion| f32::from((criterion.is_met)(ground)))
        };
        let cells = Vec::from_iter(
            samples.map(|(_, sample)| (sample.point.as_vec3(), meets(&sample.ground))),
        );
        let centres = CANDIDATE_LEVEL.cells().map(|cell| cell.point());
        let candidates = centres.filter(|point| point.y.abs() < MAX_LATITUDE_SINE);
        let scored = candidates.map(|point| (score(point.as_vec3(), &cells), point));
        LatLon::of(
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(glam::DVec3::Z, |(_, point)| point),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::CellId;
    use crate::world::{Settings, Terrain};

    /// Whether the cells within 60° of a place have green land, sea, a range and ice, and more green land than desert.
    fn is_a_good_view(world: &World, place: LatLon) -> bool {
        let in_view =
            FIRST_BIOME_LEVEL.cells().filter(|cell: &CellId| cell.point().dot(place.point()) > 0.5);
        let terrains = Vec::from_iter(in_view.map(|cell| world.ground(cell).terrain));
        let percent = |kinds: &[Terrain]| {
            100.0 * terrains.iter().filter(|terrain| kinds.contains(terrain)).count() as f64
                / terrains.len() as f64
        };
        let green = percent(&[Grassland, Savanna, Forest, Rainforest, Taiga, Marsh]);
        green > 12.0
            && green > 1.5 * percent(&[Desert, Steppe])
            && percent(&[Shallows, Sea, Ocean, DeepOcean]) > 30.0
            && percent(&[Mountains, SnowyPeaks]) > 1.0
            && percent(&[IceCap, SeaIce, SnowyPeaks]) > 0.3
    }

    #[test]
    fn nine_seeds_in_ten_open_on_green_land_with_sea_a_range_and_ice() {
        let is_good = |seed: &u64| {
            let world = World::new(&Settings::default().with_seed((*seed).into()));
            is_a_good_view(&world, world.most_scenic_place())
        };
        // The criteria were tuned on seeds below 100.
        let (good, bad): (Vec<u64>, Vec<u64>) = (101..=130).partition(is_good);
        assert!(good.len() >= 27, "{bad:?}");
    }
}
