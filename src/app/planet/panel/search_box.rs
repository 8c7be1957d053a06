//! The field that searches names, notes, regions and hex numbers, or flies to coordinates, and the list of what it finds.

use egui::text::{LayoutJob, TextFormat};
use egui::{FontId, Key, TextEdit, Ui};

use crate::ValueError;
use crate::app::planet::command::{CameraCommand, Commands, PlanetCommand};
use crate::app::planet::state::{PlanetState, SearchCommand, ViewCommand};
use crate::app::widgets::{controls, theme};
use crate::campaign::{PlaceText, SearchHit, Subject};
use crate::value::excerpt;

const ROW_HEIGHT: f32 = 20.0;
const MAX_ROWS_IN_VIEW: f32 = 9.0;
const TIP: &str = "A name, words from a note, a saved region or one of its hex numbers, a latitude and longitude, or an id such as \
                   L7-C-12-34; Enter goes there. Towns and villages are found near the view, or as in Harn near Ostry (Ctrl+F)";

#[derive(Default)]
pub(super) struct SearchBox {
    /// Whether the field takes the keyboard's focus when it is next drawn.
    pub wants_focus: bool,
    /// What is wrong with the coordinates or the id that was entered.
    error: Option<ValueError>,
}

impl SearchBox {
    /// If it `lists_all`, an empty field lists the regions, the markers, and whatever has notes.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        lists_all: bool,
        state: &PlanetState,
        commands: &mut Commands,
    ) {
        let (search, mut text) = (&state.search, state.search.text().to_owned());
        let row = ui.horizontal(|ui| {
            let label = ui.label("Search");
            let field = TextEdit::singleline(&mut text)
                .hint_text(if lists_all {
                    "a name, a note, or 0712"
                } else {
                    "a name, or 48N, 11E"
                })
                .desired_width(f32::INFINITY)
                .margin(3);
            ui.add(field).labelled_by(label.id).on_hover_text(TIP)
        });
        if std::mem::take(&mut self.wants_focus) {
            row.inner.request_focus();
        }
        if text != search.text() {
            self.error = None;
            commands.push(SearchCommand::SetText(text.clone()));
        }
        let is_empty = text.trim().is_empty();
        if row.inner.lost_focus()
            && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter))
            && !is_empty
        {
            self.error = go(&text, commands).err();
        }
        let is_coordinates = matches!(text.parse(), Ok(PlaceText::At(_) | PlaceText::Cell(_)));
        match (self.error.as_ref().or(search.error.as_ref()), search.hits()) {
            (Some(error), _) => controls::error_text(ui, error),
            _ if is_coordinates || (is_empty && !lists_all) => {}
            (None, Some(hits @ [_, ..])) => list(ui, hits, state.selection.subject(), commands),
            _ if is_empty => {}
            _ => controls::hint(
                ui,
                if search.is_busy() {
                    "Looking…"
                } else {
                    "Nothing here has that in its name or its notes."
                },
            ),
        }
    }
}

fn go(destination: &str, commands: &mut Commands) -> Result<(), ValueError> {
    match destination.parse()? {
        PlaceText::Cell(cell) => {
            commands.push(ViewCommand::LevelIfFixed(cell.level()));
            commands.push(PlanetCommand::SelectCell(Some(cell)));
            commands.push(CameraCommand::FlyToCell(cell));
        }
        PlaceText::At(place) => commands.push(CameraCommand::FlyToPlace(place)),
        PlaceText::Name(_) => commands.push(SearchCommand::Go),
    }
    Ok(())
}

/// A row of the list: the hex's number, the name, and then the matching words of a note, or else the kind.
fn row_text(hit: &SearchHit) -> LayoutJob {
    let (found, mut text) = (&hit.found, LayoutJob::default());
    let number = hit.hex.as_ref().map(|hex| format!("{} ", hex.number)).unwrap_or_default();
    let name = if matches!(found.subject, Subject::Hex(_)) || found.name.is_empty() {
        String::new()
    } else {
        excerpt(&found.name) + "  "
    };
    let kind = || {
        let secret = if hit.is_secret { ", secret" } else { "" };
        let is_placed = hit.hex.is_some() || matches!(found.subject, Subject::Region(_));
        let position =
            if is_placed { String::new() } else { format!(", {:.1}", found.cell.lat_lon()) };
        format!("{}{secret}{position}", found.kind)
    };
    let rest = hit.excerpt.as_deref().map_or_else(kind, excerpt);
    for (part, size, colour) in [
        (number, 13.0, theme::ACCENT),
        (name, 14.0, theme::TEXT),
        (rest, 12.0, theme::FAINT.lerp_to_gamma(theme::TEXT, 0.5)),
    ] {
        text.append(
            &part,
            0.0,
            TextFormat {
                valign: egui::Align::Center,
                ..TextFormat::simple(FontId::proportional(size), colour)
            },
        );
    }
    text
}

fn list(ui: &mut Ui, hits: &[SearchHit], selected: Option<Subject>, commands: &mut Commands) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        ui.spacing_mut().button_padding = egui::vec2(3.0, 0.0);
        let area = egui::ScrollArea::vertical()
            .max_height(MAX_ROWS_IN_VIEW * ROW_HEIGHT)
            .auto_shrink([false, true]);
        area.show_rows(ui, ROW_HEIGHT, hits.len(), |ui, in_view| {
            for hit in &hits[in_view] {
                let row =
                    egui::Button::selectable(selected == Some(hit.found.subject), row_text(hit))
                        .truncate();
                if ui.add(row).clicked() {
                    commands.push(PlanetCommand::Visit(Box::new(hit.found.clone())));
                }
            }
        });
    });
}
