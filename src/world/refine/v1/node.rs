//! A *node*: the state that a cell passes down to finer levels, for one cell and for four lanes.

use glam::DVec3;

use crate::world::Seed;
use crate::world::base::Climate;
use crate::world::refine::climate::ClimateLanes;
use crate::world::refine::lanes::{Lanes, Mask, WIDTH, each_lane, gather, per_lane, three};
use crate::world::refine::set_cells::SetTerrain;

/// The greatest depth of the water table under the ground, in multiples of the level's height noise.
pub(super) const TABLE_DEPTH: f64 = 1.5;

/// How a cell differs from the ground a few cells around it. Unlike a height, this changes with the level.
#[derive(Clone, Copy)]
pub(super) struct LocalRelief {
    /// Noise in patches of one cell, of two, and of four or more. Each feeds the next size on the next level.
    patches: [f32; 3],
    /// From about -1 in a valley to 1 on a ridge.
    pub crest: f32,
    /// Rise over run.
    pub steepness: f32,
    /// Nearness to a river or a lake, from 0 to 1.
    pub damp: f32,
    /// Nearness to the sea, from 0 when far from it.
    pub salt: f32,
}

impl LocalRelief {
    pub fn on_base(hash: Seed, crest: f64, roughness_m: f64) -> Self {
        let [a, b, c, _] = hash.signed_units().map(|unit| unit as f32);
        Self {
            patches: [a, b, c],
            crest: crest.clamp(-1.0, 1.0) as f32,
            steepness: roughness_m as f32 / 30_000.0,
            damp: 0.0,
            salt: 0.0,
        }
    }
}

/// A base cell, with the state that it passes down to finer levels.
#[derive(Clone, Copy)]
pub(super) struct MidpointCell {
    pub point: DVec3,
    pub height_m: f64,
    /// The surface of the lake over the cell, or 0.
    pub lake_m: f64,
    /// The water table: no water in the surrounding triangles is higher. It lies a little below the ground to
    /// leave room for a saddle between two cells; otherwise every divide would be a ridge along the lattice.
    pub table_m: f32,
    /// The gradient of the ground, in metres per radian.
    pub slope: [f32; 3],
    pub roughness_m: f64,
    /// The climate at sea level.
    pub climate: Climate,
    pub local: LocalRelief,
    pub basin: u32,
    pub plate: u8,
}

impl MidpointCell {
    /// The height of the ground, or of a lake over it.
    #[inline]
    pub fn ground_or_lake_m(&self) -> f64 {
        if self.lake_m > 0.0 { self.lake_m } else { self.height_m }
    }

    /// Returns an upper bound on the heights around this base cell on all finer levels.
    pub fn ceiling_m(&self) -> f64 {
        self.ground_or_lake_m() + 3.0 * self.roughness_m + 100.0
    }
}

per_lane! {
    /// A [`LocalRelief`] in each lane.
    struct LocalReliefLanes {
        patches: [Lanes; 3],
        crest: Lanes,
        steepness: Lanes,
        damp: Lanes,
        salt: Lanes,
    }
}

impl LocalReliefLanes {
    /// Returns noise for the plant cover, mostly within ±1, in patches of a few cells.
    #[inline(always)]
    pub fn cover(&self) -> Lanes {
        0.26 * self.patches[0] + 0.75 * self.patches[1] + self.patches[2]
    }
}

per_lane! {
    /// A [`MidpointCell`] in each lane. The basin and the plate are stored as bit patterns, which are only ever copied.
    struct CellLanes {
        points: [DVec3; WIDTH],
        height_m: Lanes,
        lake_m: Lanes,
        table_m: Lanes,
        slope: [Lanes; 3],
        roughness_m: Lanes,
        summer_c: Lanes,
        winter_c: Lanes,
        summer_rain_mm: Lanes,
        winter_rain_mm: Lanes,
        local: LocalReliefLanes,
        basin: Lanes,
        plate: Lanes,
        /// The [`SetTerrain::code`] of the terrain painted on the cell or on a coarser one over it, or 0.
        set_terrain: Lanes,
        /// The distance to differently painted ground, in cells of this level, up to 1.
        border_distance: Lanes,
    }
}

impl CellLanes {
    /// Packs four base cells into lanes, with no painted terrain.
    #[inline]
    pub fn of(nodes: [&MidpointCell; WIDTH]) -> Self {
        let from_f64 = |field: fn(&MidpointCell) -> f64| gather(|k| field(nodes[k]) as f32);
        let from_f32 = |field: fn(&MidpointCell) -> f32| gather(|k| field(nodes[k]));
        Self {
            points: each_lane(|k| nodes[k].point),
            height_m: from_f64(|node| node.height_m),
            lake_m: from_f64(|node| node.lake_m),
            table_m: from_f32(|node| node.table_m),
            slope: three(|axis| gather(|k| nodes[k].slope[axis])),
            roughness_m: from_f64(|node| node.roughness_m),
            summer_c: from_f64(|node| node.climate.summer_c),
            winter_c: from_f64(|node| node.climate.winter_c),
            summer_rain_mm: from_f64(|node| node.climate.summer_rain_mm),
            winter_rain_mm: from_f64(|node| node.climate.winter_rain_mm),
            local: LocalReliefLanes {
                patches: three(|size| gather(|k| nodes[k].local.patches[size])),
                crest: from_f32(|node| node.local.crest),
                steepness: from_f32(|node| node.local.steepness),
                damp: from_f32(|node| node.local.damp),
                salt: from_f32(|node| node.local.salt),
            },
            basin: from_f32(|node| f32::from_bits(node.basin)),
            plate: from_f32(|node| f32::from_bits(node.plate.into())),
            set_terrain: Lanes::ZERO,
            border_distance: Lanes::ONE,
        }
    }

    /// Returns [`MidpointCell::ground_or_lake_m`] of each cell, but never less than sea level.
    #[inline(always)]
    pub fn surface_m(&self) -> Lanes {
        self.lake_m.simd_gt(0.0).select(self.lake_m, self.height_m.fast_max(Lanes::ZERO))
    }

    /// Returns the climates at the cells' surfaces.
    #[inline(always)]
    pub fn climates(&self) -> ClimateLanes {
        let rains_mm = [self.summer_rain_mm, self.winter_rain_mm];
        ClimateLanes::new([self.summer_c, self.winter_c], rains_mm, self.surface_m())
    }

    #[inline(always)]
    pub fn is_wet(&self, lane: usize) -> bool {
        self.are_wet().to_bitmask() >> lane & 1 == 1
    }

    pub fn set_terrain_of(&mut self, lane: usize, set_terrain: SetTerrain) {
        self.set_terrain.as_mut_array()[lane] = set_terrain.code();
        self.border_distance.as_mut_array()[lane] = 1.0;
    }

    #[inline(always)]
    pub fn are_wet(&self) -> Mask {
        self.height_m.simd_lt(Lanes::ZERO) | self.lake_m.simd_gt(Lanes::ZERO)
    }
}
