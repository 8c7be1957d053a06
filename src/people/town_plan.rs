//! The streets and buildings of one place.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuildingKind {
    House,
    /// A hall, a temple or a keep, in stone.
    Hall,
    Tower,
    Ruin,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Building {
    pub kind: BuildingKind,
    pub point: DVec3,
    /// The direction of the roof's ridge.
    pub along: DVec3,
    /// The length, the width and the height of the walls.
    pub size_m: [f32; 3],
    pub ground_m: f32,
    /// A random value from 0 to 1 that varies the building's colours.
    pub tint: f32,
}

#[derive(Default)]
pub(crate) struct TownPlan {
    /// The streets as polylines, without the roads that pass through.
    pub streets: Vec<Vec<DVec3>>,
    pub buildings: Vec<Building>,
}
