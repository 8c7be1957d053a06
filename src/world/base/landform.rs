//! The landform of a base cell, for refinement 2.

/// Triangles whose cells are all deeper than this have no streams, and keep the base level's smooth bed. It is
/// below the lowest sea level that can be set.
pub(in crate::world) const DEEP_SEA_M: f32 = -110.0;

/// The strength of each landform in a cell, in 255ths. All zeros is a young range with sharp crests. Landforms
/// are chosen from the climate at warmth 0 and wetness 1, so that changing those settings moves no ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Landform {
    /// Weathering, which gives rounded hills and wide valleys.
    pub age: u8,
    /// A level top that is cut by canyons.
    pub tableland: u8,
    /// Glaciation, which gives troughs with flat floors, and fjords.
    pub ice: u8,
    /// Dunes.
    pub sand: u8,
    /// Lobes of marsh at the mouth of a great river.
    pub delta: u8,
}

impl Landform {
    pub fn to_bytes(self) -> [u8; 5] {
        [self.age, self.tableland, self.ice, self.sand, self.delta]
    }

    pub fn from_bytes([age, tableland, ice, sand, delta]: [u8; 5]) -> Self {
        Self { age, tableland, ice, sand, delta }
    }

    /// Returns the strengths from 0 to 1, in the order of the fields.
    pub(in crate::world) fn shares(self) -> [f32; 5] {
        self.to_bytes().map(|byte| f32::from(byte) / 255.0)
    }

    /// Returns how far below sea level the valleys reach: as fjords if glaciated, and as rias if young and rough.
    pub(in crate::world) fn drowning_m(self, roughness_m: u16) -> f32 {
        let [age, _, ice, ..] = self.shares();
        (95.0 * ice + 0.35 * (1.0 - age) * f32::from(roughness_m).min(120.0)).min(95.0)
    }
}
