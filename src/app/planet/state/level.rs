//! The grid level on screen: the user's choice, or the one that suits the zoom.

use super::{PlanetShape, PlanetState, PlanetView, SolidCells};
use crate::board::GameBoard;
use crate::grid::Level;
use crate::map::theme::detail::Detail;
use crate::render::{Camera, CameraView, SolidForm, SolidModel};

/// The automatic level keeps the spacing of hexes on screen between this many points and twice that.
const MIN_AUTO_SPACING_PT: f64 = 17.0;
/// The minimum spacing for the game map, whose hexes hold symbols.
const MIN_GAME_MAP_SPACING_PT: f64 = 26.0;
/// The minimum spacing for levels up to the default. It is smaller, so that a small window reaches that level.
const MIN_COARSE_SPACING_PT: f64 = 12.0;
/// The board game's automatic level keeps its cells at least this far apart, so that the pieces show well.
const MIN_BOARD_SPACING_PT: f64 = 30.0;

impl PlanetState {
    /// The grid level that is drawn, or that stands in for a Goldberg grid. A whole solid is limited to coarser levels
    /// than the globe.
    pub fn level(&self) -> Level {
        match (self.view.shape, self.view.solid_cells) {
            (PlanetShape::Solid, SolidCells::Goldberg(grid)) => {
                return GameBoard::stand_in_level(grid.spacing_rad());
            }
            (PlanetShape::Solid, SolidCells::Slab(region)) => return region.middle().level(),
            _ => {}
        }
        let level = self.view.level.unwrap_or_else(|| {
            // A solid's level sets its height, which sets the altitude that fits it. Ignore that altitude here,
            // to avoid a feedback loop.
            let camera = if self.framing.shows_whole(self.view.camera) {
                Camera::default()
            } else {
                self.view.camera
            };
            let camera_view = CameraView::new(camera, self.map_size());
            if self.solid_form() == Some(SolidForm::BoardGame) {
                return camera_view.finest_level(MIN_BOARD_SPACING_PT).max(Level::clamped(3));
            }
            let coarse = camera_view.finest_level(MIN_COARSE_SPACING_PT).min(Level::DEFAULT);
            // The hexes that are played on stay in view down to a smaller size, and those of a framed region to the smallest.
            let is_clear = |level: &Level| {
                let is_framed = self.framed_level == Some(*level);
                camera_view.spacing(*level)
                    >= if is_framed { MIN_COARSE_SPACING_PT } else { MIN_AUTO_SPACING_PT }
            };
            let usual = camera_view.finest_level(self.min_auto_spacing_pt()).max(coarse);
            self.played_levels().into_iter().filter(is_clear).fold(usual, Level::max)
        });
        // A hex coarser than the party's is shown only if all of it is known, so go up to two levels finer.
        let level = (self.shown().known())
            .map_or(level, |known| level.max(known.level().min(Level::clamped(level.get() + 2))));
        if self.view.shape == PlanetShape::Solid {
            level.min(SolidModel::FINEST_LEVEL)
        } else {
            level
        }
    }

    /// Whether a fixed level's hexes have one colour each, and are so large that one of them fills the map.
    pub fn is_inside_one_flat_hex(&self) -> bool {
        let (PlanetView { camera, level, shape, .. }, size) = (self.view, self.map_size());
        shape == PlanetShape::Globe
            && self.drawn.as_ref().is_some_and(|drawn| drawn.drawn_detail() == Detail::Hexes)
            && camera.altitude < Camera::WHOLE_GLOBE_ALTITUDE / 2.0
            && level.is_some_and(|level| {
                level < Level::MAX
                    && CameraView::new(camera, size).spacing(level) > size.min_element() / 2.0
            })
    }

    pub(super) fn min_auto_spacing_pt(&self) -> f64 {
        if self.shows_game_map() { MIN_GAME_MAP_SPACING_PT } else { MIN_AUTO_SPACING_PT }
    }

    /// The default level for the outline of big hexes: two levels coarser than the drawn level.
    pub fn usual_outline_level(&self) -> Level {
        Level::clamped(self.level().get().saturating_sub(2))
    }
}
