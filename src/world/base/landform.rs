//! The kind of country that a base cell is, for refinement 2.

/// Triangles whose cells are all deeper than this have no streams, and keep the base level's smooth bed.
/// It is below the lowest that the sea can be set to.
pub(in crate::world) const DEEP_SEA_M: f32 = -110.0;

/// Each is a share in 255ths. With none, it is a young range with sharp crests. They are chosen once, from
/// the climate at warmth 0 and wetness 1, so that changing those moves no ground.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Landform {
    /// Rounded hills and wide valleys.
    pub age: u8,
    /// A level top that is cut by canyons.
    pub tableland: u8,
    /// Troughs with flat floors, and fjords.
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

    /// From 0 to 1, in the order of the fields.
    pub(in crate::world) fn shares(self) -> [f32; 5] {
        self.to_bytes().map(|share| f32::from(share) / 255.0)
    }

    /// How far under the sea its valleys reach: as fjords where ice has been, and as rias where the
    /// country is young and rough.
    pub(in crate::world) fn drowning_m(self, roughness_m: u16) -> f32 {
        let [age, _, ice, ..] = self.shares();
        (95.0 * ice + 0.35 * (1.0 - age) * f32::from(roughness_m).min(120.0)).min(95.0)
    }
}
