//! The body of the planet's export dialog: which product is chosen, and how a map comes by its region.

use egui::Ui;
use glam::DVec3;

use super::export_area::{AreaChoice, ExportArea, is_close};
use super::export_flight::ExportFlight;
use super::export_product::{Product, ProductChoices};
use super::format_options::{leading_options, rare_options, usual_options};
use super::starting_regions::{StartingRegions, page_around};
use crate::ValueError;
use crate::app::documents::exporting::ExportFlow;
use crate::app::planet::command::{CameraCommand, Commands};
use crate::app::planet::state::PlanetState;
use crate::app::widgets::controls;
use crate::app::widgets::purpose_cards::Purpose;
use crate::grid::{Level, Region};
use crate::people::Audience;
use crate::render::Camera;

/// On a finer level a town spreads over many hexes, so a game map does not start on one unless the user has chosen it.
const FINEST_USUAL_MAP_LEVEL: Level = Level::clamped(13);

pub(super) struct ExportForm {
    product: Product,
    /// The choices for each of [`Product::ALL`].
    choices: [ProductChoices; Product::ALL.len()],
    /// The map of hexes that was last shown. The other takes over its region.
    last_hex_map: Option<Product>,
    starts: StartingRegions,
    flight: ExportFlight,
    /// Whether the dialog has just opened on a view that is too close for a game map.
    is_too_close: bool,
    /// The area and the region that the dialog chose unasked, for a map of a view that showed none.
    proposed: Option<(ExportArea, Region)>,
}

impl Default for ExportForm {
    fn default() -> Self {
        Self {
            product: Product::Model,
            choices: Product::ALL.map(ProductChoices::new),
            last_hex_map: None,
            starts: StartingRegions::default(),
            flight: ExportFlight::default(),
            proposed: None,
            is_too_close: false,
        }
    }
}

impl ExportForm {
    pub fn choices(&self) -> &ProductChoices {
        &self.choices[self.product as usize]
    }

    fn choices_mut(&mut self) -> &mut ProductChoices {
        &mut self.choices[self.product as usize]
    }

    /// Chooses the product that is on screen, and starts every product on the view.
    pub fn match_screen(&mut self, state: &PlanetState) {
        self.choices.iter_mut().for_each(|choices| choices.match_screen(state));
        self.product = Product::on_screen(state);
        self.last_hex_map = Some(self.product).filter(|product| product.is_hex_map());
        (self.starts, self.flight, self.proposed) = Default::default();
        self.is_too_close = self.product.is_hex_map()
            && self.choices().area.area == ExportArea::Frame
            && state.view.level.is_none()
            && state.level() > FINEST_USUAL_MAP_LEVEL
            && !state.played_levels().contains(&state.level());
    }

    /// Stops any search. If the user has not taken up the region that the dialog proposed, the view goes back.
    pub fn cancel(&mut self, state: &PlanetState, commands: &mut Commands) {
        self.starts = StartingRegions::default();
        if !self.has_users_region(state) {
            self.flight.go_back(commands);
        }
    }

    /// Ends the dialog after an export. A solid that gave way to the globe for a proposed region comes back.
    pub fn finish(&mut self, state: &PlanetState, commands: &mut Commands) {
        if self.flight.has_left_solid() {
            self.cancel(state, commands);
        }
    }

    /// The chosen area, if it is a region.
    fn region(&self, state: &PlanetState) -> Option<(ExportArea, Region)> {
        let area = &self.choices().area;
        Some((area.area.clone(), area.region(state).ok()??))
    }

    /// Whether the area is a region, other than one that the dialog proposed and the user has not touched.
    fn has_users_region(&self, state: &PlanetState) -> bool {
        self.region(state).is_some_and(|region| Some(region) != self.proposed)
    }

    /// The choice of area for the product that is shown.
    pub fn area_mut(&mut self) -> &mut AreaChoice {
        &mut self.choices_mut().area
    }

    /// Shows the choices for the purpose of `export`, and gives it their format, request and names. Returns whether
    /// the request is complete, which it is not while a map awaits its region.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        export: &mut ExportFlow,
        state: &PlanetState,
        commands: &mut Commands,
    ) -> Result<bool, ValueError> {
        let product = self.product_choice(ui, export.purpose);
        if product != self.product {
            self.change_product(product, state, commands);
        }
        // A frame is easiest to judge and to drag from straight above.
        if product.is_hex_map() && state.solid_form().is_none() && state.view.camera.tilt > 0.0 {
            commands.push(CameraCommand::JumpTo(Camera { tilt: 0.0, ..state.view.camera }));
        }
        if std::mem::take(&mut self.is_too_close) {
            self.flight.remember_view(state);
            self.propose_region(state, commands);
        }
        leading_options(ui, self.choices_mut());
        let has_area = self.show_area(ui, state, commands);
        usual_options(ui, self.choices_mut(), state);
        // A map is often for the players. For the other products the switch is folded away, unless it is on.
        let is_map = matches!(export.purpose, Purpose::Print | Purpose::Tabletop);
        if is_map {
            players_switch(ui, &mut export.audience, state);
        }
        let is_unfolded = rare_options(ui, self.choices_mut(), state, commands);
        if !is_map && (is_unfolded || export.audience.is_players()) {
            players_switch(ui, &mut export.audience, state);
        }

        let choices = self.choices();
        let region = choices.area.region(state);
        export.format = choices.format;
        export.request = choices.request(region.clone().unwrap_or_default(), state);
        export.name = match &choices.area.area {
            ExportArea::Saved(name) if !export.audience.is_players() => Some(name.clone()),
            _ => None,
        };
        let usual_stem = || product.file_stem(choices.area.area.is_region()).to_owned();
        export.file_stem = export.name.clone().unwrap_or_else(usual_stem);
        // A region that has just been saved is in the world from the next frame on.
        region.map(|region| has_area && region.is_some() == choices.area.area.is_region())
    }

    /// Shows a purpose's products, if it has several, and returns the chosen one.
    fn product_choice(&self, ui: &mut Ui, purpose: Purpose) -> Product {
        let is_kept = self.product.purpose() == purpose;
        let mut chosen = if is_kept { self.product } else { Product::first_for(purpose) };
        let products = Product::ALL.into_iter().filter(|product| product.purpose() == purpose);
        let offers = Vec::from_iter(products.map(|product| {
            let [name, tip] = product.words();
            (product, name, tip)
        }));
        if offers.len() > 1 {
            controls::pages(ui, &mut chosen, &offers);
            ui.add_space(2.0);
        }
        chosen
    }

    fn change_product(&mut self, product: Product, state: &PlanetState, commands: &mut Commands) {
        let paper = (self.product.purpose() == product.purpose())
            .then(|| self.choices().options.setup.paper);
        let users_area = (self.product.is_hex_map() && self.has_users_region(state))
            .then(|| self.choices().area.clone());
        let was_hex_map = std::mem::replace(&mut self.product, product).is_hex_map();
        if let Some(paper) = paper {
            self.choices_mut().options.setup.paper = paper;
        }
        if !product.is_hex_map() {
            // A region that the user chose for a map serves a model or a table too.
            return match users_area
                .filter(|users| self.choices().offered_areas(state).contains(&users.area))
            {
                Some(area) => self.choices_mut().area = area,
                None => self.flight.go_back(commands),
            };
        }
        if let Some(last) = self.last_hex_map.replace(product) {
            self.choices_mut().area = self.choices[last as usize].area.clone();
        }
        match self.choices().area.area {
            ExportArea::Planet | ExportArea::Goldberg(_) => self.propose_region(state, commands),
            ExportArea::Slab(_) => {}
            _ if was_hex_map || (is_close(state) && state.solid_form().is_none()) => {}
            _ => self.fly_to_region(state, commands),
        }
    }

    /// Finds a region for a map of a view that shows none: around the selected place, the middle of a close view or
    /// the party, a saved region, or else good country to start in.
    fn propose_region(&mut self, state: &PlanetState, commands: &mut Commands) {
        let (campaign, focus) = (state.shown(), state.view.camera.focus());
        let party = campaign.party.as_ref().map(|party| party.cell.point());
        let is_on_screen = |point: &DVec3| point.distance(focus) < state.view.camera.altitude / 3.0;
        let selected = state.selected_point().filter(is_on_screen);
        if let Some(middle) = selected.or(is_close(state).then_some(focus)).or(party) {
            self.propose(page_around(middle, state), state, commands);
        } else if let Some(name) = campaign.regions.keys().next() {
            self.choices_mut().area.area = ExportArea::Saved(name.clone());
            self.proposed = self.region(state);
            self.fly_to_region(state, commands);
        } else if !campaign.audience().is_players() && !self.starts.is_searching() {
            self.starts.search();
        }
    }

    fn propose(&mut self, region: Option<Region>, state: &PlanetState, commands: &mut Commands) {
        self.proposed = region.map(|region| (ExportArea::Frame, region));
        match region {
            Some(region) => self.frame_region(region, state, commands),
            None => self.choices_mut().area.area = ExportArea::Frame,
        }
    }

    fn frame_region(&mut self, region: Region, state: &PlanetState, commands: &mut Commands) {
        self.choices_mut().area.frame_region(region);
        self.flight.fly_to(region, state, commands);
    }

    fn fly_to_region(&mut self, state: &PlanetState, commands: &mut Commands) {
        if let Ok(Some(region)) = self.choices().area.region(state) {
            self.flight.fly_to(region, state, commands);
        }
    }

    /// Shows the choice of the area. Returns whether there is one that the product can be made of.
    fn show_area(&mut self, ui: &mut Ui, state: &PlanetState, commands: &mut Commands) -> bool {
        let is_hex_map = self.product.is_hex_map();
        if is_hex_map {
            let best = self.starts.update(ui.ctx(), state);
            if !self.choices().area.area.is_region() && !self.starts.is_searching() {
                let in_view = || page_around(state.view.camera.focus(), state);
                self.propose(best.or_else(in_view), state, commands);
            } else if let Some(best) = best {
                self.frame_region(best, state, commands);
            }
        }
        let has_area = !is_hex_map || self.choices().area.area.is_region();
        let offered = self.choices().offered_areas(state);
        if has_area && self.choices_mut().area.show(ui, offered, state) && is_hex_map {
            self.fly_to_region(state, commands);
        }
        if self.choices().area.area == ExportArea::Frame {
            controls::hint(
                ui,
                "The frame follows the columns of hexes, so it may lean. Drag it to move it, or a corner to resize it.",
            );
        }
        if is_hex_map && !state.view.audience.is_players() {
            let current = self.choices().area.region(state).unwrap_or_default();
            if let Some(picked) = self.starts.show(ui, current) {
                self.proposed = None;
                self.frame_region(picked, state, commands);
            }
        }
        has_area
    }
}

fn players_switch(ui: &mut Ui, audience: &mut Audience, state: &PlanetState) {
    let mut is_ticked = audience.is_players();
    let tip = "Leave out the seed, what is secret or private, and all that the players do not know";
    let checkbox = egui::Checkbox::new(&mut is_ticked, "Players' copy");
    ui.add_enabled(!state.view.audience.is_players(), checkbox).on_hover_text(tip);
    *audience = Audience::players_if(is_ticked);
    if is_ticked && state.shown().party.is_none() {
        let hint =
            "With no party yet, it shows all the ground, and your markers that are not secret.";
        controls::hint(ui, hint);
    }
}
