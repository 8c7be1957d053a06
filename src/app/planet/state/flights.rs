//! The camera's flights to a cell, a region or the campaign, at an altitude that suits their hexes.

use glam::DVec2;

use super::{Effect, PlanetShape, PlanetState};
use crate::grid::{CellId, HexWalker, Region};
use crate::map::theme::detail::Detail;
use crate::render::{Camera, CameraView};

impl PlanetState {
    /// Flies to the party, or else to the campaign's first region, preferring regions on the campaign's level.
    /// Returns whether there is either.
    pub fn fly_to_campaign(&mut self) -> bool {
        let campaign = self.shown();
        let is_off_level = |region: &&Region| Some(region.middle().level()) != campaign.level();
        if let Some(party) = &campaign.party {
            self.fly_to_cell(party.cell);
        } else if let Some(&region) = campaign.regions.values().min_by_key(is_off_level) {
            self.fly_to_region(region);
        }
        campaign.party.is_some() || !campaign.regions.is_empty()
    }

    /// Flies to a cell, at an altitude where the automatic level is the cell's level.
    pub fn fly_to_cell(&mut self, cell: CellId) {
        // Any factor between 1 and 2 selects that level.
        self.fly_to_spacing(cell, 1.3 * self.min_auto_spacing_pt());
    }

    /// Flies to show a whole region, at its own level unless it has too many hexes for that.
    pub fn fly_to_region(&mut self, region: Region) {
        // Columns of hexes are √3/2 of a hex spacing apart. The margin is a hex and a half on each side.
        const COLUMN_PITCH: f64 = 0.866;
        let [columns, rows] = region.size().map(f64::from);
        // The columns need not run north.
        let (size, turn) = (
            DVec2::new(COLUMN_PITCH * columns, rows),
            DVec2::from_angle(HexWalker::start(region.middle()).north_rad()).abs(),
        );
        let fitting_pt = (self.map_size()
            / (turn.x * size + turn.y * DVec2::new(size.y, size.x) + 3.0))
            .min_element();
        self.fly_to_spacing(region.middle(), fitting_pt.min(1.8 * self.min_auto_spacing_pt()));
    }

    /// If the globe's hexes have one colour each, flies up until enough of them are in view to make a picture.
    pub fn rise_to_show_flat_hexes(&mut self) {
        const HEXES_ACROSS: f64 = 12.0;
        /// A message explains a rise to more than this multiple of the altitude.
        const EXPLAINED_RISE: f64 = 3.0;
        let (camera, size, level) = (self.view.camera, self.map_size(), self.level());
        let are_flat = self.shows_game_map() || self.view.detail.on(level) == Detail::Hexes;
        let spacing_pt = CameraView::new(Camera { tilt: 0.0, ..camera }, size).spacing(level);
        let altitude = (camera.altitude * spacing_pt * HEXES_ACROSS / size.min_element())
            .min(Camera::WHOLE_GLOBE_ALTITUDE);
        if self.view.shape == PlanetShape::Globe && are_flat && altitude > camera.altitude {
            self.orbit.fly_to(Camera { altitude, tilt: 0.0, ..camera });
            if altitude > EXPLAINED_RISE * camera.altitude {
                let text = format!(
                    "On level {level}, each hex is one kind of ground, so the view has risen to show more of them."
                );
                self.effects.push(Effect::Tell(text));
            }
        }
    }

    /// Flies to a cell, at the altitude where the cells of its level are `points` apart on screen.
    fn fly_to_spacing(&mut self, cell: CellId, points: f64) {
        let camera = self.view.camera.over(cell.lat_lon());
        let spacing = CameraView::new(camera, self.map_size()).spacing(cell.level());
        let altitude = (camera.altitude * spacing / points).min(Camera::default().altitude);
        self.orbit.fly_to(Camera { altitude, ..camera });
    }
}
