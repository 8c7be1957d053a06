//! The card of the selected place, marker, hex or region: what it is, its notes, and the controls that change it.

mod actions;
mod cell;
mod notes;

use egui::{Context, Rect, RichText, TextEdit, Ui};

use crate::app::planet::cell_facts::CellFacts;
use crate::app::planet::command::Commands;
use crate::app::planet::state::{PlanetState, SelectionCommand, SubjectFacts};
use crate::app::widgets::{controls, theme};
use crate::campaign::MAX_NAME_CHARS;
use crate::campaign::{CampaignView, Subject};
use crate::grid::CellId;
use crate::value::words::capitalised;
use notes::NoteEditor;

/// The card's width on a narrow map and on a wide one.
const WIDTH_PT: [f32; 2] = [260.0, 330.0];
const MARGIN_PT: f32 = 12.0;
/// The width that the card's frame and margins add.
const FRAME_PT: f32 = 56.0;
/// The room that the card leaves beside the middle of the map, where a place that was flown to stands.
const MIDDLE_CLEARANCE_PT: f32 = 60.0;
/// The room that the card leaves for the compass.
const COMPASS_PT: f32 = 56.0;
/// The height of the card's frame, heading and buttons, and of the scale bar under it.
const FIXED_HEIGHT_PT: f32 = 210.0;

fn id() -> egui::Id {
    egui::Id::unique("card")
}

/// Clears the undo history and the cursor of a text field that is not in use, since its text may be replaced meanwhile.
fn forget_typing_unless_focused(field: &egui::Response) {
    if !field.has_focus() {
        TextEdit::store_state(&field.ctx, field.id, Default::default());
    }
}

#[derive(Default)]
pub(super) struct Card {
    /// Whether the name field takes the keyboard's focus when it is next drawn.
    pub focuses_name: bool,
    pub editor: NoteEditor,
    /// Whether the card stands at the right of the map, since its subject was clicked at the left.
    is_at_right: bool,
    /// The cell that was selected in the last frame.
    cell: Option<CellId>,
    is_shown: bool,
}

impl Card {
    /// Shows the card of the selected subject, or else of the selected cell.
    pub fn show(
        &mut self,
        ctx: &Context,
        map: Rect,
        state: &PlanetState,
        is_hidden: bool,
        commands: &mut Commands,
    ) {
        let width_pt =
            (map.width() / 2.0 - FRAME_PT - MIDDLE_CLEARANCE_PT).clamp(WIDTH_PT[0], WIDTH_PT[1]);
        let covered_pt = width_pt + FRAME_PT;
        let subject = state.selection.subject();
        let cell = state.card_cell().filter(|_| subject.is_none());
        if self.editor.follow(subject) | (std::mem::replace(&mut self.cell, cell) != cell) {
            let pointer = ctx.pointer_latest_pos().filter(|&at| map.contains(at));
            // After a click on one of its links, the card stays where it is.
            if pointer.is_none_or(|at| ctx.layer_id_at(at).is_none_or(|layer| layer.id != id())) {
                self.is_at_right =
                    pointer.is_some_and(|at| at.x < map.center().x.min(map.left() + covered_pt));
            }
        }
        let cell_facts = cell.and_then(|cell| Some((cell, CellFacts::of(state, cell)?)));
        self.is_shown = (subject.is_some() || cell_facts.is_some()) && !is_hidden;
        if !self.is_shown {
            return;
        }
        let left =
            if self.is_at_right { map.right() - covered_pt - COMPASS_PT } else { map.left() };
        let area = egui::Area::new(id())
            .fixed_pos(egui::pos2(left, map.top()) + egui::Vec2::splat(MARGIN_PT))
            .constrain_to(map);
        area.show(ctx, |ui| {
            theme::card().show(ui, |ui| {
                ui.set_width(width_pt);
                match (subject, cell_facts) {
                    (Some(subject), _) => self.of_subject(ui, map, state, subject, commands),
                    (None, Some((cell, facts))) => cell::card(ui, state, cell, &facts, commands),
                    (None, None) => {}
                }
            });
        });
    }

    /// The card's rectangle in the last frame, if it was shown.
    pub fn rect(&self, ctx: &Context) -> Option<Rect> {
        ctx.memory(|memory| memory.area_rect(id())).filter(|_| self.is_shown)
    }

    fn of_subject(
        &mut self,
        ui: &mut Ui,
        map: Rect,
        state: &PlanetState,
        subject: Subject,
        commands: &mut Commands,
    ) {
        let (campaign, facts) = (state.shown(), state.selection.facts());
        if matches!(subject, Subject::Place(_)) && facts.is_none() {
            return controls::hint(ui, "Looking at the place…");
        }
        self.heading(ui, state, &campaign, subject, commands);
        whereabouts(ui, facts, campaign.audience().is_players(), commands);
        let height = (map.height() - FIXED_HEIGHT_PT).max(80.0);
        let scrolled = egui::ScrollArea::vertical()
            .id_salt(format!("{subject:?}"))
            .max_height(height)
            .min_scrolled_height(height);
        scrolled.show(ui, |ui| {
            self.editor.show(ui, state, subject, commands);
            if let Some(facts) = state.card_cell().and_then(|cell| CellFacts::of(state, cell)) {
                if !matches!(subject, Subject::Hex(_)) {
                    ui.label(
                        RichText::new("The hex that it stands in").small().color(theme::ACCENT),
                    );
                }
                cell::table(ui, &facts, state.view.unit);
            }
        });
        if !state.is_read_only {
            actions::show(ui, state, subject, commands);
        }
    }

    fn heading(
        &mut self,
        ui: &mut Ui,
        state: &PlanetState,
        campaign: &CampaignView,
        subject: Subject,
        commands: &mut Commands,
    ) {
        let selection = &state.selection;
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let typed_name = selection.typed_name(campaign);
            let editable_name = typed_name.clone().filter(|_| !state.is_read_only);
            let label = editable_name.is_some().then(|| ui.label(RichText::new("Name").weak()));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                if ui.button("×").on_hover_text("Close (Esc)").clicked() {
                    commands.push(SelectionCommand::Select(None));
                }
                let Some((name, label)) = editable_name.zip(label) else {
                    let title = match subject {
                        Subject::Region(region) => campaign
                            .regions
                            .iter()
                            .find(|entry| *entry.1 == region)
                            .map(|entry| entry.0.clone()),
                        Subject::Hex(_) => Some(
                            selection
                                .facts()
                                .and_then(|facts| facts.hex.as_ref())
                                .map_or("A hex".to_owned(), |hex| format!("Hex {}", hex.number)),
                        ),
                        _ => selection
                            .marker(campaign)
                            .map(|marker| capitalised(marker.title()))
                            .or(typed_name),
                    };
                    return controls::status_text(
                        ui,
                        RichText::new(title.unwrap_or_default()).heading(),
                    );
                };
                let is_unnamed_marker = name.is_empty() && matches!(subject, Subject::Marker(_));
                let (button, tip) = (
                    if is_unnamed_marker { "Invent" } else { "New name" },
                    "A name in the local language",
                );
                let has_language =
                    campaign.people_recipe.is_some() || matches!(subject, Subject::Place(_));
                if has_language && ui.button(button).on_hover_text(tip).clicked() {
                    commands.push(SelectionCommand::RollName);
                }
                let field = commands.edit(&name, SelectionCommand::Rename, |name| {
                    let field = TextEdit::singleline(name)
                        .id_salt(format!("name of {subject:?}"))
                        .char_limit(MAX_NAME_CHARS)
                        .desired_width(f32::INFINITY)
                        .margin(3);
                    ui.add(field).labelled_by(label.id).on_hover_text("What the map calls it")
                });
                forget_typing_unless_focused(&field);
                if !ui.is_sizing_pass() && std::mem::take(&mut self.focuses_name) {
                    field.request_focus();
                }
            });
        });
    }
}

/// The line with the hex's number, and links to the region, the realm and the place in a hex.
fn whereabouts(
    ui: &mut Ui,
    facts: Option<&SubjectFacts>,
    is_for_players: bool,
    commands: &mut Commands,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(9.0, 1.0);
        ui.spacing_mut().interact_size.y = 15.0;
        let Some(facts) = facts else { return controls::hint(ui, "…") };
        if let Some(hex) = &facts.hex {
            ui.label(RichText::new(hex.number.to_string()).color(theme::ACCENT))
                .on_hover_text("Its hex's number on the region's sheet");
        }
        let region = facts
            .hex
            .as_ref()
            .filter(|_| !is_for_players)
            .map(|hex| (Subject::Region(hex.region), hex.region_name.clone()));
        let realm = facts.realm.clone().map(|(id, name)| (Subject::Place(id), name));
        for (subject, name) in [facts.occupant.clone(), region, realm].into_iter().flatten() {
            if ui
                .link(RichText::new(crate::value::excerpt(&name)).small())
                .on_hover_text("Open its card")
                .clicked()
            {
                commands.push(SelectionCommand::Select(Some(subject)));
            }
        }
        controls::hint(ui, facts.details.join("  ·  "));
    });
}
