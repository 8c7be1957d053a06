//! Converts a cut's heights in metres to levels, so that the ground and what stands on it share one scale.

use crate::panzer::UnitKind;
use crate::panzer::terrain::{MAX_LEVEL, TENTHS, TerrainTable};

/// The candidate heights of one level. The last is enough for any planet's relief.
const LEVELS_M: [f64; 7] = [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0];
/// The real height of each row of the terrain table that has one.
const HEIGHTS_M: [(&str, f64); 10] = [
    ("scrub", 1.5),
    ("gully", -3.0),
    ("woods", 20.0),
    ("light-woods", 14.0),
    ("heavy-woods", 14.0),
    ("buildings", 8.0),
    ("smoke", 15.0),
    ("wall", 3.0),
    ("hedgerow", 4.0),
    ("eye", 2.0),
];

/// The real height of each kind of unit but the tank, which has the `eye`'s.
const UNIT_HEIGHTS_M: [(UnitKind, f64); 2] = [(UnitKind::Infantry, 1.0), (UnitKind::Upstairs, 6.0)];

pub(super) struct LevelScale {
    /// The height of one level.
    pub level_m: f64,
    /// The height of level 0 above the sea.
    pub base_m: f64,
}

impl LevelScale {
    /// The finest scale on which ground between two heights fits the levels that a map can hold.
    pub fn spanning(low_m: f64, high_m: f64) -> Self {
        let highest = f64::from(MAX_LEVEL);
        let ends = |level_m: f64| [low_m, high_m].map(|metres| (metres / level_m).round());
        let fits = |&level_m: &f64| {
            let [low, high] = ends(level_m);
            // Levels over 20 m would make a tenth taller than the eye, so from 20 m on, negative levels are used too.
            high - low <= if level_m < 20.0 { highest } else { 2.0 * highest }
        };
        let level_m = LEVELS_M.into_iter().find(fits).unwrap_or(LEVELS_M[LEVELS_M.len() - 1]);
        let [low, high] = ends(level_m);
        // Level 0 is the lowest ground, unless the highest would then not fit. Adding 0.0 turns -0 into 0.
        Self { level_m, base_m: low.max(high - highest) * level_m + 0.0 }
    }

    /// The level nearest to a height above the sea.
    pub fn level(&self, height_m: f64) -> i16 {
        let level = (height_m / self.level_m).round() - self.base_m / self.level_m;
        (level as i16).clamp(-MAX_LEVEL, MAX_LEVEL)
    }

    /// A terrain table with real-world heights, rounded to tenths of a level but never to zero.
    pub fn table(&self) -> TerrainTable {
        let mut table = TerrainTable::default();
        let tenths = |height_m: f64| {
            let tenths = (height_m.abs() / self.level_m * f64::from(TENTHS)).round().max(1.0);
            tenths.copysign(height_m) as i16
        };
        for (name, height_m) in HEIGHTS_M {
            table.define(name, tenths(height_m), None, None).expect("every name is a built-in row");
        }
        for (kind, height_m) in UNIT_HEIGHTS_M {
            table.units[kind as usize] = tenths(height_m);
        }
        table
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::panzer::PanzerCover;

    #[test]
    fn trees_houses_and_eyes_keep_their_heights_on_any_relief() {
        for relief_m in (0..39_000).step_by(130).map(f64::from) {
            let scale = LevelScale::spanning(-730.4, relief_m - 730.4);
            for height_m in [-730.4, relief_m - 730.4] {
                let level = f64::from(scale.level(height_m));
                let error_m = scale.base_m + level * scale.level_m - height_m;
                assert!(error_m.abs() <= scale.level_m / 2.0 + 1e-9, "{relief_m} m");
            }
            let table = scale.table();
            let [woods, houses] = [PanzerCover::Woods, PanzerCover::Buildings]
                .map(|cover| table.terrains[cover as usize].height);
            let metres = |tenths: i16| f64::from(tenths) * scale.level_m / 10.0;
            assert_eq!([woods, houses, table.eye()].map(metres), [20.0, 8.0, 2.0], "{relief_m} m");
            assert!(table.wall > table.eye(), "{relief_m} m");
        }
    }
}
