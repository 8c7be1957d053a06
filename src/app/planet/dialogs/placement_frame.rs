//! The frame of a map that is being placed on the globe, with its handles and its fields.
//!
//! A drag inside the frame moves the map, a drag on a corner scales it, and a drag on the knob above it turns it.

use egui::{Context, CursorIcon, Pos2, Rect, Ui};
use glam::{DQuat, DVec2, DVec3};

use super::globe_pointer::{GlobePointer, HANDLE_PT};
use crate::app::planet::command::{CameraCommand, Commands};
use crate::app::planet::state::PlanetState;
use crate::app::widgets::controls;
use crate::grid::{LatLon, bearing_rad, north_at, wrapped_deg};
use crate::render::Camera;
use crate::value::Choice;
use crate::value::unit::{Unit, parse_length};
use crate::value::words::rounded;
use crate::world::Placement;

const CORNERS: [DVec2; 4] = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
/// The position on the map of the knob that turns it.
const KNOB: DVec2 = DVec2::new(0.5, -0.12);
/// The number of straight pieces in each side of the frame.
const SIDE_STEPS: u32 = 24;
/// The camera's altitude from which a map fills about two thirds of the view, over the map's longer side.
const ALTITUDE_PER_SIDE: f64 = 2.3;

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    Inside,
    Corner,
    Knob,
    Globe,
}

/// A drag in progress: what was grabbed, the ground there, and where the map lay then.
#[derive(Clone, Copy)]
struct Drag {
    grip: Grip,
    grabbed: DVec3,
    start: Placement,
}

pub(super) struct PlacementFrame {
    pub placement: Placement,
    drag: Option<Drag>,
    /// The texts of the fields for the centre and the width.
    typed: [String; 2],
    /// The texts that the placement last gave those fields.
    shown: [String; 2],
    /// The unit in which the user last typed the width.
    typed_unit: Option<Unit>,
    error: Option<String>,
}

impl PlacementFrame {
    pub fn new(placement: Placement) -> Self {
        Self {
            placement,
            drag: None,
            typed: Default::default(),
            shown: Default::default(),
            typed_unit: None,
            error: None,
        }
    }

    /// A flat map with these proportions in the middle of the view, at a size that fits it.
    pub fn in_view(aspect: f64, camera: Camera) -> Placement {
        let width_rad = (camera.altitude / ALTITUDE_PER_SIDE).min(0.6) / aspect.max(1.0);
        Placement::flat(aspect, LatLon::of(camera.focus()), width_rad).with_width_near(width_rad)
    }

    /// Moves the camera to show the whole map, with north up.
    pub fn bring_into_view(&self, commands: &mut Commands) {
        let map = self.placement.projection();
        let reach_rad =
            map.point_at(DVec2::new(0.5, 0.0)).angle_between(self.placement.centre.point());
        let altitude = ALTITUDE_PER_SIDE * self.placement.width_rad.max(2.0 * reach_rad);
        let altitude = altitude.clamp(Camera::MIN_ALTITUDE, Camera::WHOLE_GLOBE_ALTITUDE);
        commands.push(CameraCommand::JumpTo(Camera {
            altitude,
            ..Camera::default().over(self.placement.centre)
        }));
    }

    /// The lines of the frame and its handles, in a view of this many radians to a point.
    pub fn outline(&self, rad_per_pt: f64) -> Vec<Vec<DVec3>> {
        let map = self.placement.projection();
        let side = |k: usize| {
            (0..=SIDE_STEPS).map(move |step| {
                CORNERS[k].lerp(CORNERS[(k + 1) % 4], f64::from(step) / f64::from(SIDE_STEPS))
            })
        };
        let handle = |position: DVec2, sides: u32| {
            let middle = map.point_at(position);
            let radius = north_at(middle) * (1.8 * HANDLE_PT * rad_per_pt);
            let corner = |k: u32| {
                let turn = DQuat::from_axis_angle(
                    middle,
                    std::f64::consts::TAU * (f64::from(k) + 0.5) / f64::from(sides),
                );
                (middle + turn * radius).normalize()
            };
            (0..=sides).map(corner).collect()
        };
        let mut lines = vec![
            (0..4).flat_map(side).map(|position| map.point_at(position)).collect(),
            vec![map.point_at(KNOB.with_y(0.0)), map.point_at(KNOB)],
            handle(KNOB, 12),
        ];
        lines.extend(CORNERS.map(|corner| handle(corner, 4)));
        lines
    }

    /// Follows the pointer over the map, outside the dialog at `dialog`.
    pub fn follow_pointer(
        &mut self,
        ctx: &Context,
        dialog: Rect,
        state: &PlanetState,
        commands: &mut Commands,
    ) {
        let Some(globe) = GlobePointer::read(ctx, dialog, state) else { return };
        let (start, map) = (self.placement, self.placement.projection());
        let drag_from = |at: Pos2| {
            let ground = globe.ground_at(at);
            let grip = match ground {
                Some(_) if globe.grabs(at, map.point_at(KNOB)) => Grip::Knob,
                Some(_) if CORNERS.iter().any(|&corner| globe.grabs(at, map.point_at(corner))) => {
                    Grip::Corner
                }
                Some(ground) if map.covers(ground) => Grip::Inside,
                _ => Grip::Globe,
            };
            globe.is_on_map(at).then_some(Drag { grip, grabbed: ground.unwrap_or_default(), start })
        };
        if globe.state.primary_pressed() {
            self.drag = globe.state.press_origin().and_then(drag_from);
        }
        let Some(hovered) = self.drag.or_else(|| drag_from(globe.at)) else { return };
        let drag = self.drag.filter(|_| globe.state.is_decidedly_dragging());
        self.drag.take_if(|_| !globe.state.primary_down());
        match hovered.grip {
            Grip::Inside => ctx.set_cursor_icon(CursorIcon::Move),
            Grip::Corner | Grip::Knob => ctx.set_cursor_icon(CursorIcon::Crosshair),
            Grip::Globe => {}
        }
        globe.steer(drag.is_some_and(|drag| drag.grip == Grip::Globe), commands);
        let Some((Drag { grip, grabbed, start }, ground)) = drag.zip(globe.ground_at(globe.at))
        else {
            return;
        };
        let centre = start.centre.point();
        self.placement = match grip {
            Grip::Inside => {
                // The map keeps north up, so its centre is corrected until the grabbed spot is under the pointer.
                let spot = start.projection().position_of(grabbed);
                (0..4).fold(start, |placement, _| {
                    let turn = DQuat::from_rotation_arc(
                        placement.projection().point_at(spot).normalize(),
                        ground,
                    );
                    Placement { centre: LatLon::of(turn * placement.centre.point()), ..placement }
                })
            }
            Grip::Corner => start.with_width_near(
                start.width_rad * ground.angle_between(centre)
                    / grabbed.angle_between(centre).max(1e-12),
            ),
            Grip::Knob => {
                let swept_rad = bearing_rad(centre, ground) - bearing_rad(centre, grabbed);
                Placement {
                    turn_deg: wrapped_deg((start.turn_deg + swept_rad.to_degrees()).round()),
                    ..start
                }
            }
            Grip::Globe => return,
        };
        ctx.request_repaint();
    }

    /// Shows the fields for the centre, the width and the turn. A field takes effect when it is left.
    pub fn fields(&mut self, ui: &mut Ui, radius_km: f64, unit: Unit, commands: &mut Commands) {
        let Placement { centre, width_rad, turn_deg, .. } = self.placement;
        let unit = self.typed_unit.unwrap_or(unit);
        let width = width_rad * radius_km / unit.km();
        let shown = [
            format!("{}, {}", rounded(centre.lat_deg(), 3), rounded(centre.lon_deg(), 3)),
            format!("{} {}", rounded(width, if width < 100.0 { 1 } else { 0 }), unit.name()),
        ];
        if self.shown != shown {
            (self.typed, self.shown, self.error) = (shown.clone(), shown, None);
        }
        let [centre_text, width_text] = &mut self.typed;
        controls::text_field(
            ui,
            "Centre",
            centre_text,
            "45N, 10E",
            "The latitude and longitude of the map's middle",
        );
        controls::text_field(
            ui,
            "Width",
            width_text,
            "1200mi or 900km",
            "The true distance across the map",
        );
        if self.typed != self.shown && !ui.ctx().text_edit_focused() {
            match self.typed_placement(radius_km) {
                Ok(placement) => {
                    (self.placement, self.shown) = (placement, Default::default());
                    self.typed_unit = parse_length(&self.typed[1]).map(|(_, unit)| unit);
                    self.bring_into_view(commands);
                }
                Err(error) => self.error = Some(error),
            }
        }
        if let Some(error) = &self.error {
            controls::error_text(ui, error);
        }
        let mut degrees = turn_deg.round() as i32;
        if controls::slider(
            ui,
            "Turn",
            format!("{degrees}°"),
            &mut degrees,
            -180..=180,
            "Clockwise from north up",
        )
        .changed()
        {
            self.placement.turn_deg = degrees.into();
        }
    }

    /// Whether the fields hold something that the placement does not.
    pub fn has_unapplied_text(&self) -> bool {
        self.typed != self.shown
    }

    fn typed_placement(&self, radius_km: f64) -> Result<Placement, String> {
        let mut placement = self.placement;
        if self.typed[0] != self.shown[0] {
            placement.centre =
                self.typed[0].parse::<LatLon>().map_err(|error| error.to_string())?;
        }
        if self.typed[1] != self.shown[1] {
            let (km, _) = parse_length(&self.typed[1])
                .ok_or("give the width with its unit, as in 1200mi or 900km")?;
            placement.width_rad = km / radius_km;
        }
        placement.checked(radius_km).map_err(|error| error.to_string())
    }
}
