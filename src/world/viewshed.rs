//! Line of sight and viewsheds on a world, over the planet's curve.

use std::cell::RefCell;

use glam::DVec3;

use crate::ValueError;
use crate::grid::{Around, CellId, Level};
use crate::sight::sphere::{SightLine, SightOptions, SphereBoard, SphereTerrain};
use crate::sight::sphere_patch::SpherePatch;
use crate::sight::{PairRule, Sight, line};
use crate::value::unit::Unit;
use crate::value::within;
use crate::value::words::{amount, grouped};
use crate::world::{Ground, Reader, World};

/// The greatest radius of a viewshed, in cells.
pub(crate) const MAX_RADIUS_CELLS: u32 = 300;
/// The height above the ground of an eye and of what it looks at, unless the user chooses another.
pub(crate) const DEFAULT_EYE_M: f64 = 2.0;
pub(crate) const MAX_EYE_M: f64 = 1_000_000.0;

/// Returns the options for a line of sight, or an error if the eye or the target height is out of range.
pub(crate) fn sight_options(
    radius_km: f64,
    eye_m: f64,
    target_m: f64,
) -> Result<SightOptions, ValueError> {
    Ok(SightOptions {
        radius_m: radius_km * 1000.0,
        eye_m: within("eye height in metres", eye_m, 0.0, MAX_EYE_M)?,
        target_m: within("target height in metres", target_m, 0.0, MAX_EYE_M)?,
    })
}

impl SphereTerrain for RefCell<Reader<'_>> {
    type Key = CellId;

    fn point(&self, cell: CellId) -> DVec3 {
        self.borrow_mut().sample(cell).point
    }
    fn height_m(&self, cell: CellId) -> f64 {
        self.borrow_mut().sample(cell).ground.surface_m
    }
    fn neighbours(&self, cell: CellId) -> Around<CellId> {
        cell.neighbours()
    }
}

/// A line of sight between two cells, with its length and elevation profile.
pub(crate) struct LineOfSight {
    pub sight: Sight<CellId>,
    pub options: SightOptions,
    /// Steps along the line. Two cells that the line runs between count as one step.
    pub range: u32,
    /// The grid distance between the ends: the fewest steps by any path.
    pub hexes: u32,
    pub length_rad: f64,
    /// The surface from the observer to the target, as `[angle in radians, height in metres]`.
    pub profile: Vec<[f64; 2]>,
    /// The name of the cell that rises highest above the line, and by how many metres.
    worst_blocker: Option<(String, f64)>,
}

impl LineOfSight {
    /// Traces the line between two cells, which must be of one level.
    pub fn new(world: &World, options: SightOptions, from: CellId, to: CellId) -> Self {
        let (surface, hexes) =
            (RefCell::new(world.reader()), from.steps_to(to).unwrap_or_default());
        Self::over(&surface, options, [from, to], hexes, |cell| cell, |cell| cell.to_string())
    }

    /// Traces a line over any surface, between two cells that are `hexes` steps apart. `id_of` gives the cell of a
    /// level that stands for one of the surface's, and `name_of` what the user calls it.
    pub fn over<S: SphereTerrain>(
        surface: &S,
        options: SightOptions,
        [from, to]: [S::Key; 2],
        hexes: u32,
        id_of: impl Fn(S::Key) -> CellId,
        name_of: impl Fn(S::Key) -> String,
    ) -> Self {
        let sight = line(&SphereBoard { surface, options }, from, to, PairRule::Both)
            .expect("every cell is on the planet");
        let worst = sight.blockers.iter().max_by_key(|blocker| blocker.top);
        // A blocker's `top` is in micrometres above the line.
        let worst_blocker = worst.map(|worst| (name_of(worst.cell), worst.top as f64 / 1e6));
        let sight = sight.map_cells(id_of);
        if from == to {
            let profile = vec![[0.0, surface.height_m(from)]];
            return Self {
                sight,
                options,
                range: 0,
                hexes,
                length_rad: 0.0,
                profile,
                worst_blocker,
            };
        }
        let sight_line = SightLine::new(surface, options, from, to);
        let mut profile = sight_line.profile();
        if to < from {
            profile.reverse();
            for [angle, _] in &mut profile {
                *angle = sight_line.length_rad - *angle;
            }
        }
        let (range, length_rad) =
            (sight_line.crossed_cells().count() as u32 + 1, sight_line.length_rad);
        Self { sight, options, range, hexes, length_rad, profile, worst_blocker }
    }

    pub fn distance_km(&self) -> f64 {
        self.length_rad * self.options.radius_m / 1000.0
    }

    /// Describes the range, such as `19 hexes, crossing 23 cells`.
    pub fn range_in_words(&self) -> String {
        let [hexes, cells] = [self.hexes, self.range].map(|count| grouped(count.into()));
        let es = if self.hexes == 1 { "" } else { "es" };
        let s = if self.range == 1 { "" } else { "s" };
        format!("{hexes} hex{es}, crossing {cells} cell{s}")
    }

    /// Describes the blocker that rises highest above the line, or returns `None` if the line is clear.
    pub fn reason(&self, unit: Unit) -> Option<String> {
        let ((cell, rise_m), (size_m, name)) = (self.worst_blocker.as_ref()?, unit.for_heights());
        let height = amount(rise_m / size_m);
        Some(format!(
            "with the planet's curve, the surface at {cell} rises {height} {name} above the line"
        ))
    }
}

/// A field of view from one cell, checked to be small enough to compute.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Viewshed {
    from: CellId,
    options: SightOptions,
    reach_rad: f64,
    range: Option<u32>,
}

/// The error for a viewshed that reaches too many cells on its level.
#[derive(Clone, Debug, thiserror::Error)]
#[error("on level {level} the view reaches {} cells, and the limit is {MAX_RADIUS_CELLS}; level {would_do} would do", grouped(*.cells))]
pub(crate) struct ViewshedTooWide {
    level: Level,
    cells: i64,
    /// The finest coarser level on which the viewshed fits.
    pub would_do: Level,
}

impl Viewshed {
    /// Finds how far the view can reach, and checks that size. `range` limits the steps along a line.
    pub fn new(
        world: &World,
        options: SightOptions,
        from: CellId,
        range: Option<u32>,
    ) -> Result<Self, ViewshedTooWide> {
        let level = from.level();
        let eye_rad = options.horizon_rad(world.ground(from).surface_m + options.eye_m);
        let seen_rad = |height_m: f64| eye_rad + options.horizon_rad(height_m + options.target_m);
        let sight_rad = world.farthest_rad(from.point(), seen_rad);
        // Two cells are added: nothing blocks a line in its last cell, and a coarse cell's peak may lie farther off.
        let cells_on = |level: Level| sight_rad / level.spacing_rad() + 2.0;
        let cells = range.map_or(f64::MAX, f64::from).min(cells_on(level));
        if cells > f64::from(MAX_RADIUS_CELLS) {
            let would_do = (0..level.get())
                .map(Level::clamped)
                .rfind(|&level| cells_on(level) <= 0.97 * f64::from(MAX_RADIUS_CELLS))
                .unwrap_or(Level::MIN);
            return Err(ViewshedTooWide { level, cells: cells as i64, would_do });
        }
        // Every step between cells is shorter than 1.25 times the mean spacing.
        let range_rad =
            range.map_or(f64::MAX, |range| level.spacing_rad() * (1.25 * f64::from(range)));
        let reach_rad = range_rad.min(level.spacing_rad() * cells_on(level));
        Ok(Self { from, options, reach_rad, range })
    }

    /// Returns the cells to which a [`LineOfSight`] is clear, sorted by id.
    ///
    /// `go_on` receives the fraction that is done, and cancels the work by returning false.
    pub fn field(&self, world: &World, go_on: impl Fn(f32) -> bool + Sync) -> Vec<CellId> {
        self.field_over(world, |ground| ground.surface_m, go_on)
    }

    /// Like [`field`](Self::field), but `height_m` gives the height of each cell.
    pub fn field_over(
        &self,
        world: &World,
        height_m: impl Fn(&Ground) -> f64 + Sync,
        go_on: impl Fn(f32) -> bool + Sync,
    ) -> Vec<CellId> {
        let read = |cells: &[CellId]| {
            world.map_samples(cells, |sample| (sample.point, height_m(&sample.ground)))
        };
        SpherePatch::new(self.from, self.reach_rad, self.range, read).field(self.options, go_on)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::Settings;

    #[test]
    fn the_distance_in_hexes_is_the_ring_of_the_target_whatever_the_line_crosses() {
        let world = World::new(&Settings::default().with_land_percent(0.0).unwrap());
        let (from, options): (CellId, _) =
            ("L10-C-500-500".parse().unwrap(), sight_options(6371.0, 2.0, 2.0).unwrap());
        let ring = from.rings().nth(19).unwrap();
        let lines: Vec<LineOfSight> =
            ring.iter().map(|&to| LineOfSight::new(&world, options, from, to)).collect();
        assert!(lines.iter().all(|line| line.hexes == 19));
        assert!(lines.iter().any(|line| line.range > 20));
    }

    #[test]
    fn a_viewshed_equals_single_lines_of_sight_on_any_level_and_radius() {
        let usual = World::new(&Settings::default().with_land_percent(60.0).unwrap());
        let (mut seen, mut hidden) = (0, 0);
        let places = ["L3-C-3-4", "L3-A-0-0", "L3-N", "L3-F-7-2", "L3-H-1-0", "L3-D-5-5"];
        let views = [
            (7, 6371.0, 9e4),
            (9, 6371.0, 2.0),
            (12, 100.0, 500.0),
            (14, 6371.0, 0.0),
            (16, 9e4, 30.0),
        ];
        for (k, place) in places.into_iter().enumerate() {
            for (level, radius_km, eye_m) in views {
                let from = place.parse::<CellId>().unwrap().at_level(Level::clamped(level));
                let (options, range) = (sight_options(radius_km, eye_m, k as f64).unwrap(), 36);
                let view = Viewshed::new(&usual, options, from, Some(range)).unwrap();
                let (field, surface) = (view.field(&usual, |_| true), RefCell::new(usual.reader()));
                for to in from.rings().take(40).flatten().skip(1) {
                    let line = SightLine::new(&surface, options, from, to);
                    let sees = line.is_clear() && line.crossed_cells().count() < range as usize;
                    assert_eq!(field.binary_search(&to).is_ok(), sees, "{from} {to}");
                    *(if sees { &mut seen } else { &mut hidden }) += 1;
                }
            }
        }
        assert!(seen > 10_000 && hidden > 10_000, "{seen} {hidden}");
    }

    #[test]
    fn a_viewshed_equals_single_lines_of_sight_and_a_wide_one_names_a_level_that_fits() {
        let world = World::new(&Settings::default().with_land_percent(90.0).unwrap());
        for (from, eye_m, range) in [
            ("L9-A-0-0", 300.0, None),
            ("L14-N", 40.0, Some(20)),
            ("L3-C-0-4", 900_000.0, None),
            ("L10-F-1023-500", 2.0, None),
        ] {
            let (from, options): (CellId, _) =
                (from.parse().unwrap(), sight_options(6371.0, eye_m, 2.0).unwrap());
            let field =
                Viewshed::new(&world, options, from, range).unwrap().field(&world, |_| true);
            for to in from.rings().take(45).flatten().step_by(3) {
                let line = LineOfSight::new(&world, options, from, to);
                let sees = line.sight.visible && line.range <= range.unwrap_or(u32::MAX);
                assert_eq!(field.contains(&to), sees, "{from} {to}");
            }
            assert!(field.len() > 6);
        }
        let (from, high): (CellId, _) =
            ("L16-C-9-9".parse().unwrap(), sight_options(6371.0, 5000.0, 2.0).unwrap());
        let would_do = Viewshed::new(&world, high, from, None).err().unwrap().would_do;
        assert!(would_do.get() >= 10);
        assert!(Viewshed::new(&world, high, from.at_level(would_do), None).is_ok());
    }
}
