//! Everything that egui draws over the planet: tools, labels, annotations and cards.

mod annotations;
mod card;
mod draped_picture;
mod first_hint;
mod journey;
mod marker_labels;
mod overlay;
mod place_labels;
mod side_view;
mod tools;

use egui::{Color32, Rect, Ui};

use super::command::{CameraCommand, Commands};
use super::state::{Moving, PanelPage, PlanetState};
use crate::app::widgets::flat_view::vector;
use crate::app::widgets::name_pictures::NamePictures;
use crate::app::widgets::{compass, modal, theme};
use crate::campaign::{Marker, Subject};
use crate::grid::CellId;
use crate::map::labels::placer::LabelPlacer;
use crate::map::theme::natural::PENTAGON;
use crate::people::PlaceId;
use crate::render::{CameraView, PlanetScene};
use card::Card;
pub(super) use draped_picture::DrapedPicture;
use draped_picture::TracingLayer;
use marker_labels::MarkerLabels;
use overlay::Overlay;
use place_labels::{LabelFrame, PlaceLabels};

#[derive(Default)]
pub(super) struct MapView {
    markers: MarkerLabels,
    places: PlaceLabels,
    note_lines: NamePictures,
    card: Card,
    tracing: TracingLayer,
}

/// What an open dialog shows on the globe.
pub(super) struct DialogOverlay<'a> {
    /// The frame of a region or of a map, and its handles.
    pub outline: Vec<Vec<glam::DVec3>>,
    /// A picture that is being placed. It is drawn in place of the world's tracing.
    pub picture: Option<DrapedPicture<'a>>,
    /// The radius of the planet that a map is being placed on, for the scale bar.
    pub radius_km: Option<f64>,
    /// Whether the card and the first hint are hidden, since they would cover the frame of an export.
    pub hides_cards: bool,
}

/// Shows a message in place of the planet until it has been drawn.
pub(super) fn show_placeholder(ui: &Ui, rect: Rect) {
    let font = egui::FontId::proportional(18.0);
    let align = egui::Align2::CENTER_CENTER;
    ui.painter().text(rect.center(), align, "Making the world…", font, theme::FAINT);
}

impl MapView {
    pub fn marker_at(&self, position: egui::Pos2) -> Option<&Marker> {
        self.markers.at(position)
    }

    #[cfg(test)]
    pub fn places_shown(&self) -> &[(PlaceId, Rect)] {
        &self.places.shown
    }

    pub fn place_at(&self, position: egui::Pos2) -> Option<PlaceId> {
        self.places.at(position)
    }

    /// The marker, or else the place, whose symbol or name is at a position.
    pub fn subject_at(&self, position: egui::Pos2) -> Option<Subject> {
        let marker = self.marker_at(position).map(|marker| Subject::Marker(marker.id));
        marker.or(self.place_at(position).map(Subject::Place))
    }

    pub fn focus_note(&mut self) {
        self.card.editor.starts_writing = true;
    }

    pub fn focus_name(&mut self) {
        self.card.focuses_name = true;
    }

    pub fn show(
        &mut self,
        ui: &Ui,
        rect: Rect,
        state: &PlanetState,
        planet: &PlanetScene,
        camera_view: CameraView,
        dialog: &DialogOverlay<'_>,
    ) -> Commands {
        let mut commands = Commands::default();
        let overlay = &Overlay { painter: ui.painter_at(rect), rect, camera_view, planet };
        let view = &state.view;
        let solid = planet.solid.as_ref();
        match dialog.picture {
            Some(picture) => picture.draw(overlay),
            None => {
                self.tracing.draw(ui.ctx(), overlay, state.shown().tracing.as_ref(), state.is_still)
            }
        }
        // Hex numbers belong to a level, and would lie over the board game's pieces.
        if view.decorations.grid
            && solid.is_none_or(|solid| !solid.is_board_game() && solid.grid().as_cells().is_some())
        {
            let middle = CellId::holding(view.camera.focus(), planet.level);
            annotations::hex_numbers(overlay, middle, &state.numbers);
            for rim in state.numbers.outlines() {
                overlay.line(rim.iter().copied(), theme::ACCENT);
            }
        }
        if view.decorations.pentagons {
            for pentagon in planet.level.pentagons() {
                overlay.ring_if_small(pentagon, theme::colour(PENTAGON));
            }
        }
        tools::panzer_link(overlay, state);
        match state.active_brush() {
            Some(settings) => tools::brush(overlay, &state.brush, settings, state.hovered),
            None if state.page == PanelPage::Draw => tools::pen(overlay, &state.pen, state.hovered),
            None => {}
        }
        if state.page == PanelPage::Travel {
            tools::route(overlay, state);
        }
        for line in &dialog.outline {
            overlay.bold_line(line.iter().copied(), theme::ACCENT);
        }
        annotations::noted_hexes(overlay, &state.shown().notebook);
        if let Some(Subject::Hex(cell)) = state.selection.subject() {
            overlay.outline(cell, theme::ACCENT);
        }
        if dialog.picture.is_none() {
            self.labels(ui, overlay, state);
        }
        if let Some(party) = &state.shown().party {
            journey::party(overlay, party.cell);
        }
        tools::sight(ui, overlay, &state.sight, view.unit);
        if let Some(cell) = state.hovered {
            overlay.outline(cell, Color32::WHITE);
        }
        let size_px = camera_view.size * f64::from(ui.pixels_per_point());
        let drawn = match state
            .game_mapper
            .shown()
            .filter(|_| !state.game_mapper.is_busy() && !state.is_moving)
        {
            Some(game) => game.level,
            None => planet.drawn_level(&planet.camera_view(view.camera, size_px)),
        };
        if drawn < planet.level && view.level.is_some() {
            let level = planet.level;
            let text =
                format!("Drawn at level {drawn}: level {level} is too fine to see from here");
            annotations::banner(overlay, text);
        } else if state.is_inside_one_flat_hex() && !state.is_still {
            let text = format!(
                "Level {} has no more to show here: tick Auto for finer hexes",
                planet.level
            );
            annotations::banner(overlay, text);
        }
        if view.decorations.scale {
            let radius_km = dialog.radius_km.unwrap_or(planet.source.world.settings().radius_km());
            annotations::scale_bar(overlay, radius_km, view.unit);
            let compass = compass::show(ui, rect, view.camera.heading_rad);
            if compass.on_hover_text("Look straight down, with north up").clicked() {
                commands.push(CameraCommand::FaceNorth);
            }
        }
        if state.selection.moving() == Moving::ByDrag {
            annotations::carried(overlay, ui);
        }
        if !state.is_still
            && !state.is_read_only
            && !dialog.hides_cards
            && state.page == PanelPage::Look
        {
            first_hint::show(ui.ctx(), rect, state.tried, &mut commands);
        }
        self.card.show(ui.ctx(), rect, state, dialog.hides_cards, &mut commands);
        commands
    }

    /// Draws the markers and then the places' labels, and the notes of the one under the pointer.
    fn labels(&mut self, ui: &Ui, overlay: &Overlay<'_>, state: &PlanetState) {
        let (campaign, subject) = (state.shown(), state.selection.subject());
        let selected = state.selection.marker(&campaign).map(|marker| marker.id);
        let bounds = [overlay.rect.min, overlay.rect.max].map(|corner| vector(corner.to_vec2()));
        let mut placer = LabelPlacer::new(bounds, 1.0);
        let game = state.game_mapper.shown();
        let pictured = game.map(|game| &game.pictured_markers);
        // The game map's picture has its places, which markers' names keep off.
        if let Some((game, features)) = game.and_then(|game| Some((game, game.features.as_ref()?)))
        {
            let size = glam::DVec2::splat(2.0 * overlay.picture_radius_pt(game.level));
            let sites = features.labels.iter().filter(|label| label.kind.is_site());
            for at in sites.filter_map(|label| overlay.place(label.point)) {
                placer.avoid_rect(vector(at.to_vec2()), size);
            }
        }
        self.markers.draw(overlay, &state.shown().markers, pictured, selected, &mut placer);
        let corners =
            annotations::corners_in_use(modal::beside_side_dialog(ui.ctx(), overlay.rect))
                .into_iter()
                .filter(|_| state.view.decorations.scale);
        for rect in corners.chain(self.card.rect(ui.ctx())) {
            placer.reserve(vector(rect.center().to_vec2()), vector(rect.size()));
        }
        let features = match &overlay.planet.solid {
            Some(solid) => solid.labels.as_ref().filter(|_| !state.view.bare),
            // A level that has only land and water is too coarse for the names' seas and continents.
            None if overlay.planet.has_simple_cells() && overlay.planet.level.get() <= 2 => None,
            None => state.map_features(),
        };
        let selected = if let Some(Subject::Place(id)) = subject { Some(id) } else { None };
        let marker_rects = self.markers.rects();
        let game_level = game.map(|game| game.level);
        let frame =
            LabelFrame { overlay, selected, marker_rects, game_level, is_still: state.is_still };
        self.places.draw(&frame, features, &mut placer);
        let pointer =
            ui.input(|input| input.pointer.hover_pos()).filter(|_| state.hovered.is_some());
        if pointer.is_some_and(|pointer| self.subject_at(pointer).is_some())
            && !matches!(state.page, PanelPage::Draw | PanelPage::Sight | PanelPage::Travel)
        {
            ui.ctx().set_cursor_icon(egui::CursorIcon::PointingHand);
        }
        if let Some(pointer) = pointer
            && !state.is_moving
            && let Some(pointed) = self.subject_at(pointer).or(state.hovered.map(Subject::Hex))
            && let Some(notes) = campaign.notes(pointed).filter(|_| Some(pointed) != subject)
            // The players may not read a description before a visit.
            && let lines = if campaign.audience().is_players() { notes.lines_of(&notes.public) } else { notes.lines() }
            && let note = Vec::from_iter(lines.iter().map(|line| line.text())).join("\n")
            && !note.is_empty()
        {
            annotations::note(overlay, pointer, &note, &mut self.note_lines);
        }
    }
}
