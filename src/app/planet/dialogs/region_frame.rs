//! The frame of the region that the export dialog outlines on the globe, and dragging it there.
//!
//! A drag inside the frame moves it, a drag on a corner resizes it, and a drag elsewhere turns the globe.

use egui::{Context, CursorIcon, Pos2, Rect};
use glam::{DMat3, DVec2, DVec3, IVec2};

use super::globe_pointer::{GlobePointer, HANDLE_PT};
use crate::ValueError;
use crate::app::planet::command::Commands;
use crate::app::planet::region_size::size_on_screen;
use crate::app::planet::state::PlanetState;
use crate::grid::{CellId, HexWalker, Level, Region, RegionExtent};

/// A frame that follows the view has these fractions of the columns and the rows that nearly fill the view, which leaves
/// room for the preview.
const USUAL_FRACTIONS: DVec2 = DVec2::new(0.6, 1.0);
/// Where the grid is turned, such a frame spans at most these fractions, and so stays clear of the dialog.
const MAX_SPAN_FRACTIONS: DVec2 = DVec2::new(0.88, 1.15);
/// Such a frame has at most this many columns and rows, so that its hexes can be played on at A4.
const MAX_USUAL_HEXES: f64 = 26.0;
/// The distances between columns and between rows, in hex spacings.
const PITCH: DVec2 = DVec2::new(0.866, 1.0);

const CORNERS: [DVec2; 4] =
    [DVec2::new(-1.0, -1.0), DVec2::new(1.0, -1.0), DVec2::ONE, DVec2::new(-1.0, 1.0)];

/// A region's columns and rows as coordinates on the plane that touches the sphere at its middle.
#[derive(Clone, Copy)]
struct RegionAxes {
    /// The step of one column, the step of one row, and the centre of the region's outline.
    basis: DMat3,
    half_size: DVec2,
}

impl RegionAxes {
    fn of(region: Region) -> Self {
        let (walker, middle) = (HexWalker::start(region.middle()), region.middle().point());
        let step =
            |side: usize| walker.step(side).map_or(DVec3::ZERO, |next| next.cell.point() - middle);
        let basis =
            DMat3::from_cols((step(1) + step(2) - step(4) - step(5)) / 4.0, -step(0), middle);
        let size = IVec2::from(region.size());
        let basis = DMat3 { z_axis: basis * centre_from_middle_cell(size).extend(1.0), ..basis };
        Self { basis, half_size: size.as_dvec2() / 2.0 }
    }

    fn point(self, hexes: DVec2) -> DVec3 {
        (self.basis * hexes.extend(1.0)).normalize()
    }

    fn hexes(self, point: DVec3) -> DVec2 {
        let weights = self.basis.inverse() * point;
        weights.truncate() / weights.z.max(1e-9)
    }
}

/// The offset, in columns and rows, from a region's middle cell to the centre of its outline. An even count has one
/// more after the middle than before it, and even columns sit half a hex lower than odd ones.
fn centre_from_middle_cell(size: IVec2) -> DVec2 {
    let is_middle_column_odd = (size.x + 1) / 2 % 2 == 1;
    let stagger = if is_middle_column_odd { 0.25 } else { -0.25 };
    (1 - size % 2).as_dvec2() / 2.0 + DVec2::Y * stagger
}

/// The columns and rows of a frame that follows the view.
fn usual_size(state: &PlanetState, level: Level) -> [u32; 2] {
    let in_view = DVec2::from(size_on_screen(state, level).map(f64::from));
    let hexes = (USUAL_FRACTIONS * in_view).min(DVec2::splat(MAX_USUAL_HEXES));
    // With no more columns than rows, the map fills an upright page.
    let hexes = hexes.min(DVec2::splat(hexes.y));
    let north_rad = HexWalker::start(CellId::holding(state.view.camera.focus(), level)).north_rad();
    let (size, turn) = (PITCH * hexes, DVec2::from_angle(north_rad).abs());
    let span = turn.x * size + turn.y * DVec2::new(size.y, size.x);
    let scale = (MAX_SPAN_FRACTIONS * PITCH * in_view / span).min_element().min(1.0);
    (scale * hexes).round().max(DVec2::ONE).as_uvec2().into()
}

/// What a drag on the globe does.
#[derive(Clone, Copy)]
enum Drag {
    /// Moves the frame, whose middle was this far from the ground that was grabbed.
    Move(DVec3),
    /// Resizes the frame. `anchor` is the opposite corner, in the axes that the frame had when it was grabbed.
    Resize {
        axes: RegionAxes,
        anchor: DVec2,
    },
    Turn,
}

/// The region on screen. It follows the view until it is dragged, typed or chosen.
#[derive(Clone, Default)]
pub(super) struct RegionFrame {
    middle: Option<DVec3>,
    pub size: Option<[u32; 2]>,
    drag: Option<Drag>,
}

impl RegionFrame {
    pub fn region(&self, state: &PlanetState, level: Level) -> Result<Region, ValueError> {
        let middle = CellId::holding(self.middle.unwrap_or(state.view.camera.focus()), level);
        Region::new(middle, RegionExtent::Hexes(self.size(state, level)))
    }

    /// The columns and rows that were typed or dragged, or else those in the middle of the view.
    pub fn size(&self, state: &PlanetState, level: Level) -> [u32; 2] {
        self.size.unwrap_or_else(|| usual_size(state, level))
    }

    /// Fixes the frame on a region.
    pub fn set(&mut self, region: Region) {
        (self.middle, self.size) =
            (Some(region.middle().point()), Some(region.size().map(|side| side as u32)));
    }

    /// Lets the frame's middle follow the view again.
    pub fn release(&mut self) {
        (self.middle, self.drag) = (None, None);
    }

    /// Where the handles at a region's corners are on screen.
    pub fn handles_on_screen(region: Region, state: &PlanetState) -> Vec<Pos2> {
        let axes = RegionAxes::of(region);
        let on_screen = |corner: DVec2| state.on_screen(axes.point(corner * axes.half_size));
        CORNERS.into_iter().filter_map(on_screen).collect()
    }

    /// The outlines of the handles at a region's corners, for a view of this many radians to a point.
    pub fn handles(region: Region, rad_per_pt: f64) -> impl Iterator<Item = Vec<DVec3>> {
        let (axes, reach) =
            (RegionAxes::of(region), HANDLE_PT * rad_per_pt / region.middle().spacing_rad());
        let around = move |corner: DVec2| {
            CORNERS
                .iter()
                .cycle()
                .take(5)
                .map(|to| axes.point(corner * axes.half_size + to * reach))
                .collect()
        };
        CORNERS.into_iter().map(around)
    }

    /// Follows the pointer over the map, outside the dialog at `dialog`. `region` is what is outlined now. Returns whether
    /// the user has moved or resized it.
    pub fn follow_pointer(
        &mut self,
        ctx: &Context,
        dialog: Rect,
        region: Region,
        state: &PlanetState,
        commands: &mut Commands,
    ) -> bool {
        let Some(globe) = GlobePointer::read(ctx, dialog, state) else { return false };
        let (pointer, at, axes) = (&globe.state, globe.at, RegionAxes::of(region));
        let drag_from = |at: Pos2| {
            globe.is_on_map(at).then_some(())?;
            let is_grabbed = |corner: &DVec2| globe.grabs(at, axes.point(corner * axes.half_size));
            let inside = globe
                .ground_at(at)
                .filter(|&point| axes.hexes(point).abs().cmple(axes.half_size + 0.6).all());
            Some(match (CORNERS.into_iter().find(is_grabbed), inside) {
                (Some(corner), _) => Drag::Resize { axes, anchor: -corner * axes.half_size },
                (_, Some(point)) => Drag::Move(region.middle().point() - point),
                _ => Drag::Turn,
            })
        };
        if pointer.primary_pressed() {
            self.drag = pointer.press_origin().and_then(drag_from);
        }
        let (hovered, drag) = (
            self.drag.or_else(|| drag_from(at)),
            self.drag.filter(|_| pointer.is_decidedly_dragging()),
        );
        self.drag.take_if(|_| !pointer.primary_down());
        match hovered {
            Some(Drag::Move(_)) => ctx.set_cursor_icon(CursorIcon::Move),
            Some(Drag::Resize { .. }) => ctx.set_cursor_icon(CursorIcon::Crosshair),
            Some(Drag::Turn) => {}
            None => return false,
        }
        if globe.steer(matches!(drag, Some(Drag::Turn)), commands) {
            // The frame stays on its ground while the view moves.
            self.set(region);
        }
        match drag.zip(globe.ground_at(at)) {
            Some((Drag::Move(offset), point)) => {
                self.set(region);
                self.middle = Some((point + offset).normalize());
            }
            Some((Drag::Resize { axes, anchor }, point)) => {
                let hexes = (axes.hexes(point) - anchor)
                    .abs()
                    .round()
                    .clamp(DVec2::ONE, DVec2::splat(Region::MAX_SIDE_HEXES.into()));
                let middle =
                    axes.hexes(point).midpoint(anchor) - centre_from_middle_cell(hexes.as_ivec2());
                (self.middle, self.size) =
                    (Some(axes.point(middle)), Some(hexes.as_uvec2().into()));
            }
            _ => return false,
        }
        true
    }
}
