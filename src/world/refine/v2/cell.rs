//! The state that a cell passes down to finer levels.
//!
//! A cell's height is not part of this state, since it comes from the streams around it. The cell carries the
//! *envelope*, a smooth uneroded surface through the base level's heights, and how valleys are cut into it.

use glam::DVec3;

use super::scale::Scale;
use crate::world::base::DEEP_SEA_M;
use crate::world::refine::lanes::{Lanes, WIDTH, each_lane};

/// [`CellFields::in_lake_m`] at the centre of a base cell that is lake. A dry base cell has its negative.
pub(super) const LAKE_REACH_M: f32 = 30_000.0;

/// The interpolated part of a cell's state. A new cell starts with the mean of its edge's two ends.
/// Each value is an `f32` for one cell, or [`Lanes`] for four.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct CellFields<T = f32> {
    /// The height of the smooth surface, interpolated from the base level, into which valleys are cut.
    pub envelope_m: T,
    /// The envelope's gradient, in metres per radian. Without it the lattice would show as creases.
    pub slope: [T; 3],
    /// Summer and winter temperature at sea level, then their rain.
    pub climate: [T; 4],

    /// The channel steepness index: the k of slope = k · catchment^-0.45.
    pub steepness: T,
    /// How far crests may rise over the envelope. In a young range they never get there.
    pub headroom_m: T,
    /// The mean height of the ground over the base level's rivers.
    pub relief_m: T,
    /// From 0 to 1: how far the slopes have worn down and the crests have rounded.
    pub weathering: T,

    /// The width of valley floors, as a multiple of their width in a young range.
    pub floor_width: T,
    /// How far under the sea the land's valleys reach, as fjords and rias.
    pub drowning_m: T,
    /// How much of the ground is dunes, from 0 to 1.
    pub sand: T,
    /// How much of the ground is a delta, from 0 to 1.
    pub delta: T,

    /// The three `in_` fields are signed distances into a valley floor, a channel and a lake, negative outside.
    pub in_floor_m: T,
    pub in_channel_m: T,
    pub in_lake_m: T,
    pub roughness_m: T,

    /// Noise for plant cover and for soil, mostly within ±1. Each level adds detail to it.
    pub cover: T,
    pub soil: T,
    /// Noise for dunes, creeks and barrier beaches, without detail smaller than `split::BROAD_DETAIL_M`.
    pub broad_noise: T,
    /// The envelope without detail smaller than `split::BROAD_DETAIL_M`.
    pub broad_envelope_m: T,
}

#[derive(Clone, Copy, Default)]
pub(super) struct CellState {
    pub point: DVec3,
    pub fields: CellFields,
    /// The surface of the lake in this cell's triangle of the base level, or 0.
    pub lake_m: f32,
    /// The width of the widest channel nearby, wet or dry.
    pub channel_width_m: f32,
    /// The width of the widest channel nearby that holds water.
    pub river_width_m: f32,
    pub basin: u32,
    pub plate: u8,
    /// Whether the climate leaves the lake of `lake_m` dry.
    pub lake_is_dry: bool,
    /// The cover and soil noise that this level added, in 128ths of its amplitude.
    pub fresh_noise: [i8; 2],
}

impl CellState {
    /// Whether this is deep sea, where streams end and the ground is the envelope. Cells between two stay deep.
    #[inline(always)]
    pub fn is_deep(&self) -> bool {
        self.fields.envelope_m < DEEP_SEA_M
    }
}

impl<T: Copy> CellFields<T> {
    /// The values in groups of four, as they lie in memory.
    #[inline(always)]
    fn groups(&self) -> [[T; 4]; 6] {
        [
            [self.envelope_m, self.slope[0], self.slope[1], self.slope[2]],
            self.climate,
            [self.steepness, self.headroom_m, self.relief_m, self.weathering],
            [self.floor_width, self.drowning_m, self.sand, self.delta],
            [self.in_floor_m, self.in_channel_m, self.in_lake_m, self.roughness_m],
            [self.cover, self.soil, self.broad_noise, self.broad_envelope_m],
        ]
    }

    /// The reverse of [`groups`](Self::groups), from a function that gives each group.
    #[inline(always)]
    fn from_groups(group: impl Fn(usize) -> [T; 4]) -> Self {
        let ([envelope_m, slope @ ..], climate) = (group(0), group(1));
        let [steepness, headroom_m, relief_m, weathering] = group(2);
        let [floor_width, drowning_m, sand, delta] = group(3);
        let [in_floor_m, in_channel_m, in_lake_m, roughness_m] = group(4);
        let [cover, soil, broad_noise, broad_envelope_m] = group(5);
        Self {
            envelope_m,
            slope,
            climate,
            steepness,
            headroom_m,
            relief_m,
            weathering,
            floor_width,
            drowning_m,
            sand,
            delta,
            in_floor_m,
            in_channel_m,
            in_lake_m,
            roughness_m,
            cover,
            soil,
            broad_noise,
            broad_envelope_m,
        }
    }
}

impl CellFields<Lanes> {
    /// Puts the fields of one cell in each lane.
    #[inline(always)]
    pub fn of(cells: [&CellState; WIDTH]) -> Self {
        Self::from_groups(
            #[inline(always)]
            |group| {
                Lanes::transpose(each_lane(
                    #[inline(always)]
                    |k| cells[k].group(group),
                ))
            },
        )
    }

    /// Puts the mean of the fields of two cells in each lane.
    #[inline(always)]
    pub fn means(a: [&CellState; WIDTH], b: [&CellState; WIDTH]) -> Self {
        Self::from_groups(
            #[inline(always)]
            |group| {
                Lanes::transpose(each_lane(
                    #[inline(always)]
                    |k| (a[k].group(group) + b[k].group(group)) * 0.5,
                ))
            },
        )
    }

    /// Returns the fields of the cell in one lane.
    #[inline(always)]
    pub fn in_lane(&self, lane: usize) -> CellFields {
        CellFields::from_groups(
            #[inline(always)]
            |group| Lanes::transpose(self.groups()[group])[lane].to_array(),
        )
    }
}

impl CellState {
    #[inline(always)]
    fn group(&self, group: usize) -> Lanes {
        Lanes::from_array(self.fields.groups()[group])
    }

    /// Returns this cell on the next finer level. Distances that were never measured become one cell outside.
    #[inline(always)]
    pub fn carried(&self, scale: &Scale) -> Self {
        let mut cell = Self { fresh_noise: [0; 2], ..*self };
        cell.fields.in_floor_m = cell.fields.in_floor_m.max(-scale.spacing_m);
        cell.fields.in_channel_m = cell.fields.in_channel_m.max(-scale.spacing_m);
        cell
    }

    /// Returns the cover and soil noise without this level's part, which would show as speckle.
    #[inline(always)]
    pub fn smooth_noise(&self, scale: &Scale) -> [f32; 2] {
        let fresh = |k: usize| f32::from(self.fresh_noise[k]) * (scale.cover_noise / 128.0);
        [self.fields.cover - fresh(0), self.fields.soil - fresh(1)]
    }
}
