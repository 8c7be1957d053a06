//! The public API for line of sight and field of view on a world.

use super::World;
use super::viewshed::{LineOfSight, Viewshed, sight_options};
use crate::ValueError;
use crate::grid::CellId;

/// What lies between an eye over one cell and a target over another.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlanetSight {
    /// Whether the eye sees the target.
    pub visible: bool,
    /// The cells under the line, in order, with both ends.
    pub path: Vec<CellId>,
    /// The cells whose surface rises above the line.
    pub blockers: Vec<CellId>,
    /// The great-circle distance between the two cells, at sea level.
    pub distance_km: f64,
}

impl World {
    /// Whether an eye `eye_m` above one cell sees a target `target_m` above another, over the planet's curve.
    ///
    /// The surface runs straight from one cell's centre to the next, and trees do not count.
    ///
    /// ```
    /// use hexorb::grid::CellId;
    /// use hexorb::world::{Settings, World};
    ///
    /// let ocean = World::new(&Settings::default().with_land_percent(0.0)?);
    /// let (ship, boat): (CellId, CellId) = ("L14-C-900-700".parse()?, "L14-C-930-700".parse()?);
    /// let from_deck = ocean.sight(ship, 2.0, boat, 1.0)?;
    /// assert!(!from_deck.visible && from_deck.distance_km > 10.0);
    /// assert!(from_deck.path.contains(&from_deck.blockers[0]));
    /// assert!(ocean.sight(ship, 30.0, boat, 1.0)?.visible);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    ///
    /// # Errors
    /// If the levels differ, or a height is not from 0 to 1,000 km.
    pub fn sight(
        &self,
        from: CellId,
        eye_m: f64,
        to: CellId,
        target_m: f64,
    ) -> Result<PlanetSight, ValueError> {
        from.check_same_level(to)?;
        let options = sight_options(self.settings().radius_km(), eye_m, target_m)?;
        let line = LineOfSight::new(self, options, from, to);
        Ok(PlanetSight {
            visible: line.sight.visible,
            distance_km: line.distance_km(),
            blockers: line.sight.blockers.iter().map(|blocker| blocker.cell).collect(),
            path: line.sight.path,
        })
    }

    /// Returns the cells that [`sight`](Self::sight) reports as visible from `from`, sorted by id.
    ///
    /// `range_steps` is the most steps from cell to cell along a line of sight.
    /// Without it the field reaches to the horizon.
    ///
    /// ```
    /// use hexorb::world::{Settings, World};
    ///
    /// let ocean = World::new(&Settings::default().with_land_percent(0.0)?);
    /// assert_eq!(ocean.field_of_view("L14-C-900-700".parse()?, 30.0, 1.0, Some(1))?.len(), 7);
    /// # Ok::<(), hexorb::ValueError>(())
    /// ```
    ///
    /// # Errors
    /// If a height is not from 0 to 1,000 km, or the field would reach more than 300 cells.
    pub fn field_of_view(
        &self,
        from: CellId,
        eye_m: f64,
        target_m: f64,
        range_steps: Option<u32>,
    ) -> Result<Vec<CellId>, ValueError> {
        let options = sight_options(self.settings().radius_km(), eye_m, target_m)?;
        let viewshed = Viewshed::new(self, options, from, range_steps)
            .map_err(|too_wide| ValueError::new("viewpoint", from, too_wide.to_string()))?;
        Ok(viewshed.field(self, |_| true))
    }
}
