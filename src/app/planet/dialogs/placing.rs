//! The dialog beside the globe in which a map is placed, and which says how well the planet would hold it.

use std::sync::Arc;

use egui::{Context, Ui};

use super::placed_map::PlacedMap;
use super::placement_frame::PlacementFrame;
use crate::app::planet::command::Commands;
use crate::app::planet::map::{DialogOverlay, DrapedPicture};
use crate::app::planet::setting_sliders::{LAND, RADIUS};
use crate::app::planet::state::PlanetState;
use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::question::{self, Answer};
use crate::app::widgets::{controls, modal};
use crate::campaign::Tracing;
use crate::campaign::azgaar::AzgaarMap;
use crate::campaign::heightmap_file::HeightmapPicture;
use crate::grid::{Level, wrapped_deg};
use crate::value::unit::Unit;
use crate::world::{MapFit, Placement, Settings, Surroundings};

const TITLE: &str = "Place your map";
/// The opacity of a map's ground, through which the planet shows a little.
const GROUND_OPACITY_PERCENT: u8 = 88;
/// The level whose game maps show every town and a scattering of villages.
const HEXCRAWL_LEVEL: Level = Level::clamped(10);
/// The height of the dialog's row of buttons.
const FOOTER_PT: f32 = 44.0;
const SURROUNDINGS: [(Surroundings, &str, &str); 2] = [
    (Surroundings::Generated, "Generate the rest", "The seed makes the continents around your map"),
    (Surroundings::Ocean, "Leave it ocean", "Nothing but sea lies around your map"),
];

/// What the user chose to do with the map.
pub(super) enum Placed {
    Settings(Settings),
    /// Reads the picture as a map of the whole planet instead.
    WholePlanet(HeightmapPicture),
    Import(Arc<AzgaarMap>, Placement, Surroundings, Settings),
    Tracing(Tracing),
}

/// What a map's fit depends on: its placement, the planet's radius in km, and whether a heightmap is inverted.
type FitKey = (Placement, f64, bool);

pub(super) struct PlacingDialog {
    map: PlacedMap,
    frame: PlacementFrame,
    /// The settings of the planet that the map is for.
    settings: Settings,
    surroundings: Surroundings,
    fit: Task<MapFit, FitKey>,
}

impl PlacingDialog {
    pub fn new(map: PlacedMap, placement: Placement, settings: Settings) -> Self {
        let mut dialog = Self {
            map,
            frame: PlacementFrame::new(placement),
            settings,
            surroundings: Surroundings::default(),
            fit: Task::default(),
        };
        dialog.suggest_land();
        dialog
    }

    /// Sets the land to what a heightmap with an ambiguous coast most likely has.
    fn suggest_land(&mut self) {
        if let Some(reading) = self.map.reading() {
            self.settings = reading.with_suggested_land(self.settings.clone());
        }
    }

    pub fn bring_into_view(&self, commands: &mut Commands) {
        self.frame.bring_into_view(commands);
    }

    pub fn overlay(&self, rad_per_pt: f64) -> DialogOverlay<'_> {
        let opacity_percent = match self.map {
            PlacedMap::Tracing { opacity_percent, .. } => opacity_percent,
            _ => GROUND_OPACITY_PERCENT,
        };
        let picture = DrapedPicture {
            textures: self.map.textures(),
            placement: self.frame.placement,
            opacity_percent,
        };
        DialogOverlay {
            outline: self.frame.outline(rad_per_pt),
            picture: Some(picture),
            radius_km: Some(self.settings.radius_km()),
            hides_cards: false,
        }
    }

    pub fn show(
        &mut self,
        ctx: &Context,
        state: &PlanetState,
        commands: &mut Commands,
    ) -> Answer<Placed> {
        if let Some(rect) = modal::dialog_rect(ctx, TITLE) {
            self.frame.follow_pointer(ctx, rect, state, commands);
        }
        let (answer, is_dismissed) = modal::side_dialog(ctx, TITLE, |ui| {
            let other = modal::scrolled(ui, FOOTER_PT, |ui| self.contents(ui, state, commands));
            let is_ready = self.is_ready();
            let pressed = modal::button_row(ui, |ui| {
                let is_used = ui
                    .add_enabled_ui(is_ready, |ui| question::main_button_pressed(ui, "Use it"))
                    .inner
                    && is_ready;
                (ui.button("Cancel").clicked() || is_used).then_some(is_used)
            });
            match (other, pressed) {
                (Some(other), _) => Answer::Chosen(other),
                (_, Some(true)) => Answer::Chosen(self.placed()),
                (_, Some(false)) => Answer::Cancelled,
                _ => Answer::Waiting,
            }
        });
        if is_dismissed { Answer::Cancelled } else { answer }
    }

    fn fit_key(&self) -> FitKey {
        (
            self.frame.placement,
            self.settings.radius_km(),
            matches!(self.map, PlacedMap::Heightmap { is_inverted: true, .. }),
        )
    }

    /// Whether the map can be used where it lies. Ground must be known not to vanish there.
    fn is_ready(&self) -> bool {
        let is_kept =
            self.fit.value_for(&self.fit_key()).is_some_and(|fit| !fit.resolution.is_lost());
        !self.frame.has_unapplied_text()
            && (is_kept || matches!(self.map, PlacedMap::Tracing { .. }))
    }

    fn placed(&self) -> Placed {
        let (placement, settings) = (self.frame.placement, self.settings.clone());
        match &self.map {
            PlacedMap::Heightmap { picture, readings, is_inverted } => {
                let mut heightmap = readings[usize::from(*is_inverted)].0.heightmap.clone();
                let own_turn_deg = picture
                    .location
                    .own_placement(settings.radius_km())
                    .map_or(0.0, |own| own.turn_deg);
                heightmap.options.turn_deg = wrapped_deg(placement.turn_deg - own_turn_deg);
                (heightmap.options.placement, heightmap.options.surroundings) =
                    (Some(placement), self.surroundings);
                Placed::Settings(settings.with_relief_of(heightmap))
            }
            PlacedMap::Azgaar(map, _) => {
                Placed::Import(Arc::clone(map), placement, self.surroundings, settings)
            }
            &PlacedMap::Tracing { ref image, opacity_percent, .. } => {
                Placed::Tracing(Tracing { opacity_percent, ..Tracing::new(image, placement) })
            }
        }
    }

    /// Shows the controls. Returns an answer if one of them gives it.
    fn contents(
        &mut self,
        ui: &mut Ui,
        state: &PlanetState,
        commands: &mut Commands,
    ) -> Option<Placed> {
        controls::hint(
            ui,
            "Drag the map to move it, a corner to scale it, and the knob above it to turn it.",
        );
        self.frame.fields(ui, self.settings.radius_km(), state.view.unit, commands);
        let mut answer = None;
        match &mut self.map {
            PlacedMap::Tracing { location, opacity_percent, .. } => {
                controls::slider(
                    ui,
                    "Opacity",
                    format!("{opacity_percent}%"),
                    opacity_percent,
                    0..=100,
                    "How much the picture hides the ground",
                );
                let whole = location.over_planet(0.0);
                let mut is_whole = self.frame.placement.frame == whole.frame;
                if ui
                    .checkbox(&mut is_whole, "It shows the whole planet")
                    .on_hover_text("In the equirectangular projection")
                    .changed()
                {
                    self.frame.placement = if is_whole {
                        whole
                    } else {
                        PlacementFrame::in_view(location.aspect, state.view.camera)
                    };
                }
                controls::hint(ui, "The players never see this picture.");
                return None;
            }
            PlacedMap::Azgaar(map, _) => {
                let mut is_own = self.frame.placement == map.own_placement;
                if ui
                    .checkbox(&mut is_own, "At its own coordinates")
                    .on_hover_text("Or else as a flat map, which keeps its shape anywhere")
                    .changed()
                {
                    self.frame.placement =
                        if is_own { map.own_placement } else { map.flat_placement() };
                    self.frame.bring_into_view(commands);
                } else if !is_own {
                    let placement =
                        Placement { frame: map.flat_placement().frame, ..self.frame.placement };
                    self.frame.placement = placement.with_width_near(placement.width_rad);
                }
            }
            PlacedMap::Heightmap { picture, is_inverted, .. } => {
                let (is_changed, is_whole) = ui
                    .horizontal(|ui| {
                        let invert = ui
                            .checkbox(is_inverted, "Invert")
                            .on_hover_text("Dark is high, or land and sea change places");
                        let can_be_whole = matches!(picture.location.footprint, Ok(None))
                            || picture.location.looks_like_planet();
                        let whole = ui.add_enabled(
                            can_be_whole,
                            egui::Button::new("It shows the whole planet"),
                        );
                        (
                            invert.changed(),
                            whole
                                .on_hover_text(
                                    "Stretch it over the globe, as an equirectangular map",
                                )
                                .clicked(),
                        )
                    })
                    .inner;
                answer = is_whole.then(|| Placed::WholePlanet(picture.clone()));
                if is_changed {
                    self.suggest_land();
                }
            }
        }
        self.planet_controls(ui, commands);
        self.show_fit(ui, state, commands);
        answer
    }

    fn planet_controls(&mut self, ui: &mut Ui, commands: &mut Commands) {
        controls::choice(ui, &mut self.surroundings, &SURROUNDINGS);
        if let Some(reading) = self.map.reading() {
            if !reading.heightmap.sets_coast() {
                LAND.show(ui, &mut self.settings);
            }
            controls::hint(ui, format!("{}.", reading.description));
            reading.cautions().for_each(|caution| controls::warning(ui, caution));
        }
        let old_km = self.settings.radius_km();
        RADIUS.show(ui, &mut self.settings);
        let (placement, radius_km) = (self.frame.placement, self.settings.radius_km());
        if radius_km != old_km
            && !matches!(&self.map, PlacedMap::Azgaar(map, _) if map.own_placement == placement)
        {
            self.frame.placement =
                placement.with_width_near(placement.width_rad * old_km / radius_km);
            self.frame.bring_into_view(commands);
        }
    }

    /// Says how many base cells the map covers, and offers a smaller planet if they are too few.
    fn show_fit(&mut self, ui: &mut Ui, state: &PlanetState, commands: &mut Commands) {
        let (key, map) = (self.fit_key(), &self.map);
        self.fit.update(Schedule::Background(ui.ctx()), key, |_| {
            let heightmap = map.reading().map(|reading| reading.heightmap.clone());
            let azgaar =
                if let PlacedMap::Azgaar(map, _) = map { Some(Arc::clone(map)) } else { None };
            move |(placement, radius_km, _), _| match heightmap {
                Some(heightmap) => Some(heightmap.fit(placement, radius_km)),
                None => Some(azgaar?.fit(placement, radius_km)),
            }
        });
        let Some(&(made_for, fit)) = self.fit.finished() else {
            return controls::hint(ui, "Counting its cells…");
        };
        match fit.shortfall() {
            Some(shortfall) => controls::warning(ui, format!("the map {shortfall}")),
            None => {
                controls::hint(ui, format!("The map {}. Finer ground is invented.", fit.coverage()))
            }
        }
        if let Some(smaller) = fit.smaller {
            let village_hex =
                state.view.unit.hex_size(HEXCRAWL_LEVEL.spacing_km(smaller.radius_km));
            controls::hint(
                ui,
                format!(
                    "On that planet, a game map with villages needs hexes of about {village_hex}."
                ),
            );

            let name = format!("Use a planet of {}", Unit::Km.length(smaller.radius_km));
            let button = ui.add_enabled(made_for == key, egui::Button::new(name));
            if button
                .on_hover_text(
                    "The map keeps its true size, and spans more of the planet's climates",
                )
                .clicked()
                && let Ok(settings) = self.settings.clone().with_radius_km(smaller.radius_km)
            {
                (self.settings, self.frame.placement) = (settings, smaller.placement);
                self.frame.bring_into_view(commands);
            }
        }
        let is_resized = self.settings.radius_km() != state.world.settings().radius_km();
        if is_resized && self.map.reading().is_some() && state.shown().hexes.is_some() {
            controls::hint(
                ui,
                "The hexes change size with the planet. Enter the hex size again afterward.",
            );
        }
    }
}
