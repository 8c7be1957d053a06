//! The markers' page: the one that is chosen, and a list to search.

use egui::{Key, TextEdit, Ui};

use crate::app::widgets;
use crate::campaign::{Campaign, MOST_MARKERS, Marker, MarkerId, MarkerKind};
use crate::grid::CellId;
use crate::io::history::History;
use crate::value::words::{grouped, sentence};

const LONGEST_NAME_CHARS: usize = 200;
const LONGEST_NOTE_CHARS: usize = 20_000;
const ROW_HEIGHT: f32 = 20.0;

#[derive(Default)]
pub(super) struct Markers {
    pub chosen: Option<MarkerId>,
    /// What the next one will be.
    kind: MarkerKind,
    naming: bool,
    search: String,
    /// The places of those that match, and the revision, the search and the view that they are for.
    found: (Vec<usize>, Option<(u64, String, bool)>),
}

impl Markers {
    pub fn deselect(&mut self) {
        self.chosen = None;
    }

    /// Chooses the marker that was clicked, or else puts a new one on the cell. With Shift the chosen one moves there.
    pub fn click(
        &mut self,
        history: &mut History<Campaign>,
        cell: CellId,
        on_marker: Option<MarkerId>,
        moving: bool,
    ) {
        let count = history.current().markers.len();
        match (self.chosen.filter(|_| moving), on_marker) {
            (Some(chosen), _) => history.step(|campaign| {
                if let Some(marker) = campaign.marker_mut(chosen) {
                    marker.cell = cell;
                }
            }),
            (None, None) if count < MOST_MARKERS => {
                history
                    .step(|campaign| self.chosen = Some(campaign.add_marker(cell, self.kind).id));
                self.naming = true;
            }
            (None, on_marker) => self.chosen = on_marker,
        }
    }

    /// Returns a cell that the user wants to fly to.
    pub fn panel(
        &mut self,
        ui: &mut Ui,
        history: &mut History<Campaign>,
        players: &mut bool,
    ) -> Option<CellId> {
        let shown = |&chosen: &MarkerId| {
            history.current().marker(chosen).is_some_and(|marker| !(*players && marker.secret))
        };
        self.chosen =
            self.chosen.filter(shown).filter(|_| !widgets::pressed(ui.ctx(), Key::Escape));
        match self.chosen {
            Some(chosen) => self.form(ui, history, chosen),
            None => widgets::hint(
                ui,
                "Click a cell to put a marker on it, or a marker to change it. It shows at about the zoom that it was made at.",
            ),
        }
        ui.checkbox(players, "Players' view").on_hover_text("Hide the secret markers (H)");
        self.list(ui, history, *players)
    }

    fn form(&mut self, ui: &mut Ui, history: &mut History<Campaign>, chosen: MarkerId) {
        let Some(mut marker) = history.current().marker(chosen).cloned() else { return };
        let name = ui.horizontal(|ui| {
            let label = ui.label("Name");
            let field = TextEdit::singleline(&mut marker.name)
                .char_limit(LONGEST_NAME_CHARS)
                .desired_width(f32::INFINITY)
                .margin(3);
            ui.add(field).labelled_by(label.id).on_hover_text("What the map calls it")
        });
        if std::mem::take(&mut self.naming) {
            name.inner.request_focus();
        }
        ui.add(
            TextEdit::multiline(&mut marker.note)
                .hint_text("Note")
                .char_limit(LONGEST_NOTE_CHARS)
                .desired_rows(2)
                .desired_width(f32::INFINITY),
        );
        let deleted = ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 5.0;
            ui.spacing_mut().button_padding.x = 6.0;
            let list = egui::ComboBox::from_id_salt("kind")
                .width(80.0)
                .height(400.0)
                .selected_text(sentence(marker.kind.name()));
            list.show_ui(ui, |ui| {
                MarkerKind::ALL
                    .map(|kind| ui.selectable_value(&mut marker.kind, kind, sentence(kind.name())))
            })
            .response
            .on_hover_text("Its symbol; Name has none");
            ui.checkbox(&mut marker.secret, "Secret").on_hover_text("Keep it from the players");
            ui.button("Delete")
                .on_hover_text("Remove it (Delete). Shift and a click moves it")
                .clicked()
        });
        self.kind = marker.kind;
        if deleted.inner || widgets::pressed(ui.ctx(), Key::Delete) {
            history.step(|campaign| campaign.remove_marker(chosen));
            self.chosen = None;
        } else if Some(&marker) != history.current().marker(chosen) {
            history.edit(|campaign| {
                if let Some(old) = campaign.marker_mut(chosen) {
                    *old = marker;
                }
            });
        }
    }

    fn list(&mut self, ui: &mut Ui, history: &History<Campaign>, players: bool) -> Option<CellId> {
        let markers = &history.current().markers;
        if markers.is_empty() {
            return None;
        }
        let hint = match history.current().markers_for(players).count() {
            ..2 => "Search the markers".to_owned(),
            count => format!("Search {} markers", grouped(count as i64)),
        };
        let field = ui
            .add(
                TextEdit::singleline(&mut self.search)
                    .hint_text(hint)
                    .desired_width(f32::INFINITY)
                    .margin(3),
            )
            .on_hover_text("By name, note or kind; Enter flies to the first");
        let asked = Some((history.revision(), self.search.trim().to_lowercase(), players));
        if let Some((_, wanted, _)) = asked.as_ref().filter(|_| asked != self.found.1) {
            let matches = |marker: &Marker| {
                !(players && marker.secret)
                    && [marker.name.as_str(), &marker.note, marker.kind.name()]
                        .iter()
                        .any(|text| text.to_lowercase().contains(wanted))
            };
            let mut found: Vec<usize> =
                (0..markers.len()).filter(|&k| matches(&markers[k])).collect();
            found.sort_by_cached_key(|&k| markers[k].title().to_lowercase());
            self.found = (found, asked);
        }
        let found = &self.found.0;
        let mut clicked = found
            .first()
            .copied()
            .filter(|_| field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)));
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.spacing_mut().interact_size.y = ROW_HEIGHT;
            ui.spacing_mut().button_padding.y = 0.0;
            egui::ScrollArea::vertical()
                .max_height(6.0 * ROW_HEIGHT)
                .auto_shrink([false, true])
                .show_rows(ui, ROW_HEIGHT, found.len(), |ui, rows| {
                    for &k in &found[rows] {
                        let text = format!(
                            "{}{}",
                            crate::value::excerpt(markers[k].title()),
                            if markers[k].secret { " (secret)" } else { "" }
                        );
                        if ui
                            .add(
                                egui::Button::selectable(self.chosen == Some(markers[k].id), text)
                                    .truncate(),
                            )
                            .on_hover_text("Fly to it")
                            .clicked()
                        {
                            clicked = Some(k);
                        }
                    }
                });
        });
        self.chosen = clicked.map(|k| markers[k].id).or(self.chosen);
        clicked.map(|k| markers[k].cell)
    }
}
