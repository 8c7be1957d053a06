//! The land cover as the natural globe draws it, in which ice and marsh fade out raggedly over several cells.
//!
//! A cell either is ice or is not, and the line between the two can follow an isotherm. So near an edge, each cell
//! takes the share of the cover in the coarser ground around it, with some noise. Away from an edge, and in a patch
//! too small for the coarser ground to show, it keeps its own kind of cover, and the noise only varies the amount.

use glam::{Vec2, Vec4};

use super::ground_cells::interpolated;
use super::neighbourhood::Neighbourhoods;
use crate::grid::{LatticePos, LatticeRect, Patch};
use crate::world::{CoverAmounts, FIRST_BIOME_LEVEL, Seed, Terrain, World};

/// An edge is blurred over the cells that are this many levels coarser.
const BLUR_LEVELS: u8 = 3;
/// The weight of each octave of noise, from the cell's own level to coarser ones: in edges, and in colours.
const OCTAVE_WEIGHTS: [Vec2; 6] = [
    Vec2::new(0.5, 0.1),
    Vec2::new(0.5, 0.18),
    Vec2::new(0.5, 0.3),
    Vec2::new(0.55, 0.42),
    Vec2::new(0.35, 0.55),
    Vec2::new(0.0, 0.6),
];
const NOISE_SALT: u64 = 3;
/// The noise moves the share of a cover at its edge by up to about this much.
const RAGGEDNESS: f32 = 0.5;
/// Snow thins out between this value of [`CoverAmounts::snow`] and its negative.
pub(crate) const THIN_SNOW: f32 = 0.06;

pub(crate) struct SoftCover {
    /// The coarser ground's share of land, and that share times its snow, its marsh and its trees.
    land: Patch<Vec4>,
    /// The coarser ground's shares of frozen water and of ice cap.
    ice: Patch<Vec2>,
    blur_levels: u8,
    /// Each octave's weighted random numbers.
    octaves: Vec<Patch<Vec2>>,
}

/// How near a blurred share of some cover is to that cover's edge: 1 on it, and 0 far inside or outside.
fn edge_nearness(share: f32) -> f32 {
    4.0 * share * (1.0 - share)
}

/// A cell's share of a cover, given its own, the blurred share around it, and a noise.
fn softened(own: f32, blurred: f32, noise: f32) -> f32 {
    let share = own + (blurred - own) * 0.86 * edge_nearness(blurred);
    (share + RAGGEDNESS * noise * edge_nearness(share)).clamp(0.0, 1.0)
}

impl SoftCover {
    pub fn new(world: &World, rect: LatticeRect) -> Self {
        let coarser = |rect: &LatticeRect| (rect.level.get() > 0).then(|| rect.coarser());
        let rects = Vec::from_iter(std::iter::successors(Some(rect), coarser));
        let blur_levels = BLUR_LEVELS.min(rect.level.get().saturating_sub(FIRST_BIOME_LEVEL.get()));
        let coarse = rects[usize::from(blur_levels)];
        let cells = Neighbourhoods::new(world, coarse, |sample| {
            let cover = CoverAmounts::of(sample);
            let is_white = f32::from(cover.snow > 0.0);
            let is_cap = f32::from(sample.ground.terrain == Terrain::IceCap);
            match cover.is_water {
                true => (Vec4::ZERO, Vec2::X * is_white),
                false => (Vec4::new(1.0, is_white, cover.marsh, cover.trees), Vec2::Y * is_cap),
            }
        });
        let blurred = Patch::from_fn(coarse, |pos| {
            let (around, (_, own)) = (cells.around(pos), cells.own(pos));
            let sum = around
                .iter()
                .fold(own, |sum, other| (sum.0 + other.value.0, sum.1 + other.value.1));
            let count = (around.len() + 1) as f32;
            (sum.0 / count, sum.1 / count)
        });
        let octave = |(&rect, weights): (&LatticeRect, Vec2)| {
            Patch::from_fn(rect, |pos| {
                let hash = Seed::from(NOISE_SALT).mix(pos.cell(rect.level).to_bits());
                let [x, y, ..] = hash.signed_units();
                weights * Vec2::new(x as f32, y as f32)
            })
        };
        Self {
            land: blurred.map(|shares| shares.0),
            ice: blurred.map(|shares| shares.1),
            blur_levels,
            octaves: rects.iter().zip(OCTAVE_WEIGHTS).map(octave).collect(),
        }
    }

    /// Softens the cover of a cell. On water, `snow` becomes the ice's concentration, from -1 to 1. In a desert, `sand`
    /// varies from about a half on gravel to 1 on dunes.
    #[inline(always)]
    pub fn at(&self, pos: LatticePos, cover: CoverAmounts) -> CoverAmounts {
        let octaves = (0..).zip(&self.octaves);
        let noise: Vec2 = octaves.map(|(levels, octave)| interpolated(octave, pos, levels)).sum();
        let (land, ice) = (
            interpolated(&self.land, pos, self.blur_levels),
            interpolated(&self.ice, pos, self.blur_levels),
        );
        // Where the coarser ground has hardly any of the cell's land or water, the cell stands in for it.
        let share = |own: f32, sum: f32, total: f32| (sum + 0.02 * own) / (total + 0.02);
        if cover.is_water {
            let frozen = (0.5 + cover.snow).clamp(0.0, 1.0);
            let frozen = softened(frozen, share(frozen, ice.x, 1.0 - land.x), noise.x);
            let thinning = 0.07 * (1.0 - noise.x - noise.y).clamp(0.0, 2.0);
            return CoverAmounts { snow: 2.0 * frozen * (1.0 - thinning) - 1.0, ..cover };
        }
        // Snow on mountains follows their relief, and is ragged already. So only an ice cap gets a fringe of thin snow.
        let white = (0.5 + 0.5 * cover.snow / THIN_SNOW).clamp(0.0, 1.0);
        let snowy = share(white, land.y, land.x);
        let side = 2.0 * softened(white, snowy, noise.x) - 1.0;
        let fringe = 1.5 * THIN_SNOW * side + 0.2 * side.powi(5);
        let on_fringe = (3.0 * edge_nearness(snowy)).min(8.0 * share(0.0, ice.y, land.x)).min(1.0);
        let snow = cover.snow + (fringe - cover.snow) * on_fringe + 0.4 * THIN_SNOW * noise.x;
        let marshy = share(cover.marsh, land.z, land.x);
        // Woods break up into clumps on their way into a marsh.
        let clumps = share(cover.trees, land.w, land.x) + 0.42 * noise.x - 0.1;
        let trees = cover.trees + (clumps - cover.trees) * 0.9 * edge_nearness(marshy).powi(2);
        let patchiness = (0.5 + 0.62 * noise.y).clamp(0.0, 1.0);
        CoverAmounts {
            snow,
            trees,
            marsh: softened(cover.marsh, marshy, noise.x)
                * (0.85 + 0.15 * noise.x.clamp(-1.0, 1.0)),
            sand: cover.sand * (0.5 + 0.5 * patchiness),
            ..cover
        }
    }
}
