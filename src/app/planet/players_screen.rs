//! What the players' window shows: the map as their party knows it.
//!
//! It is a second planet tab without the panel, the keys or the dialogs. Its campaign is the players' view of the game
//! master's, so it holds nothing secret, and nothing that closing it could lose.

use egui::{Align, Frame, Key, Layout, Margin, Panel, RichText, Ui};

use super::command::CameraCommand;
use super::state::ViewCommand;
use super::{OpenWorld, PlanetLaunch, PlanetTab, PlanetView, status};
use crate::app::tab::Tab;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::{keyboard, theme};
use crate::campaign::Campaign;
use crate::grid::CellId;
use crate::io::history::Undoable;
use crate::people::Audience;
use crate::value::words::grouped;

pub(in crate::app) struct PlayersScreen {
    pub planet: PlanetTab,
    /// The revision of the game master's world that is shown.
    revision: Option<u64>,
    /// The hex of the party that the camera last flew to.
    followed: Option<CellId>,
    pub notice: Notice,
    /// Set when the players ask to fill the screen, or to stop filling it.
    pub toggles_full_screen: bool,
}

impl PlayersScreen {
    pub fn new(master: &PlanetTab) -> Self {
        let view = PlanetView {
            audience: Audience::Players,
            camera: master.state.view.camera,
            light: master.state.view.light,
            ..PlanetView::default()
        };
        let campaign = Campaign::clone(&master.state.players_campaign());
        let mut planet = PlanetTab::new(
            PlanetLaunch { campaign, path: None, unsaved: false, view, tried: Default::default() },
            None,
        );
        planet.state.is_read_only = true;
        let mut screen = Self {
            planet,
            revision: None,
            followed: None,
            notice: Notice::default(),
            toggles_full_screen: false,
        };
        screen.follow(master);
        screen
    }

    /// Whether there is a map to show. Without a party the players would see the whole planet, so they get none.
    pub fn has_map(&self) -> bool {
        self.planet.state.hides_the_unknown()
    }

    /// Takes over what has changed for the players in the game master's tab. Returns whether anything has.
    pub fn follow(&mut self, master: &PlanetTab) -> bool {
        let (own, master) = (&mut self.planet.state, &master.state);
        let look = |view: &PlanetView| (view.look.style, view.detail, view.unit);
        let mut is_changed = look(&own.view) != look(&master.view);
        (own.view.look.style, own.view.detail, own.view.unit) = look(&master.view);
        if self.revision.replace(master.world.revision()) != Some(master.world.revision()) {
            let (mut new, old) =
                (Campaign::clone(&master.players_campaign()), own.world.campaign_to_store());
            new.share_equal_parts(old);
            if !new.is_same_as(old) {
                is_changed = true;
                // The old picture stays until the new one is drawn only if it shows nothing that the party has forgotten.
                let knows_less =
                    |(old, new): (&crate::campaign::Party, &crate::campaign::Party)| {
                        old.known.cells().iter().any(|(cell, known)| new.known.of(cell) < known)
                    };
                let is_stale = old.party.as_ref().zip(new.party.as_ref()).is_none_or(knows_less);
                own.world = OpenWorld::new(new, None, false);
                if is_stale {
                    own.forget_pictures();
                }
                own.apply(ViewCommand::Audience(Audience::Players));
            }
        }
        is_changed
    }

    /// Flies to the party when it has moved. The zoom stays as the players left it.
    fn follow_party(&mut self) {
        let state = &mut self.planet.state;
        let Some(cell) =
            state.shown().party.as_ref().map(|party| party.cell).filter(|_| state.drawn.is_some())
        else {
            return;
        };
        match self.followed.replace(cell) {
            Some(last) if last == cell => {}
            Some(last) if last.level() == cell.level() => {
                state.orbit.fly_to(state.view.camera.over(cell.lat_lon()))
            }
            _ => state.apply(CameraCommand::FlyToCell(cell)),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.toggles_full_screen |=
            keyboard::pressed(ctx, Key::F11) || keyboard::pressed(ctx, Key::F);
        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(14, 4));
        Panel::bottom("status").frame(bar).exact_size(32.0).show(ui, |ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.status_line(ui));
        });
        let map = ui.available_rect_before_wrap();
        if !self.has_map() {
            self.followed = None;
            let text =
                RichText::new("The map appears once the party is placed, under Play › Party.")
                    .size(18.0);
            ui.centered_and_justified(|ui| ui.label(text.color(theme::FAINT)));
            return;
        }
        self.follow_party();
        self.planet.update(ctx, &mut self.notice);
        self.planet.map(ui, map);
        self.planet.run_effects(ctx, &mut self.notice);
        self.notice.show(ctx, map);
    }

    fn status_line(&mut self, ui: &mut Ui) {
        self.toggles_full_screen |= ui
            .button("Full screen")
            .on_hover_text("Fill this screen, or stop filling it (F)")
            .clicked();
        let Some(party) = self.planet.state.shown().party.clone() else { return };
        if ui.button("Find the party").on_hover_text("The map follows it when it moves").clicked() {
            self.followed = None;
        }
        ui.label(
            RichText::new(format!("Day {}", grouped(party.day()))).size(16.0).color(theme::ACCENT),
        );
        ui.style_mut().override_font_id = Some(egui::FontId::proportional(13.0));
        status::show(ui, &self.planet.state);
    }
}
