//! The card's description and notes. Each shows as it will print, and becomes a field while it is edited.

use egui::{RichText, TextEdit, Ui};

use crate::app::planet::command::Commands;
use crate::app::planet::state::{
    Errand, Job, NoteField, PlanetState, SearchCommand, SelectionCommand,
};
use crate::app::widgets::{controls, note_text, theme};
use crate::campaign::notes::MAX_NOTE_CHARS;
use crate::campaign::notes::markdown::{escaped, plain_lines};
use crate::campaign::{Notes, Subject};
use crate::grid::Region;
use crate::people::Familiarity;

/// The least height of a note that is being written, and of a description, in lines.
const NOTE_ROWS: usize = 9;
const DESCRIPTION_ROWS: usize = 4;
const MARKUP_HINT: &str = "*italic*   **bold**   - list   [[a place or a hex]]";

#[derive(Default)]
pub(in crate::app::planet::map) struct NoteEditor {
    subject: Option<Subject>,
    editing: Option<NoteField>,
    /// Whether the private note is to be opened for typing.
    pub starts_writing: bool,
    /// Whether the field that is edited takes the keyboard's focus when it is next drawn.
    wants_focus: bool,
    /// Whether the description has been emptied while it is edited, and so is not to be filled with the generated one.
    is_description_cleared: bool,
}

/// The region whose tables can roll a subject's private note.
fn stockable_region(state: &PlanetState, subject: Subject) -> Option<Region> {
    let (selection, campaign) = (&state.selection, state.shown());
    let kind = selection
        .place(&campaign)
        .map(|place| place.kind)
        .or_else(|| selection.marker(&campaign)?.kind.place_kind());
    match subject {
        Subject::Region(region) => Some(region),
        _ => Some(selection.facts()?.hex.as_ref()?.region)
            .filter(|_| kind.is_some_and(|kind| kind.is_site())),
    }
}

impl NoteEditor {
    /// Ends the editing when the card turns to another subject. Returns whether it has.
    pub fn follow(&mut self, subject: Option<Subject>) -> bool {
        let is_new = subject != self.subject;
        if is_new {
            *self = Self { subject, starts_writing: self.starts_writing, ..Self::default() };
        }
        if std::mem::take(&mut self.starts_writing) {
            (self.editing, self.wants_focus) = (Some(NoteField::Private), true);
        }
        is_new
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &PlanetState,
        subject: Subject,
        commands: &mut Commands,
    ) {
        let (campaign, facts) = (state.shown(), state.selection.facts());
        let mut notes = campaign.notes(subject).map(Notes::as_markdown).unwrap_or_default();
        if facts.is_some_and(|facts| !facts.shows_own_description) {
            notes.description.clear();
        }
        let generated = facts.map_or("", |facts| &facts.description);
        let is_for_players = campaign.audience().is_players();
        // The players' view lacks some texts, and writing there would replace them unseen.
        let is_withheld = matches!(subject, Subject::Hex(cell) if campaign.known().is_some_and(|known| known.of(cell) < Familiarity::Visited));
        let sections = [
            (
                NoteField::Description,
                "Description",
                "It is printed in the key, and the players read it after a visit",
                &notes.description,
            ),
            (NoteField::Private, "Private note", "Only you read it", &notes.private),
            (
                NoteField::Public,
                "Public note",
                "The players read it, once they know the place",
                &notes.public,
            ),
        ];
        for (field, title, tip, text) in sections {
            let is_writable = !state.is_read_only
                && (!is_for_players || (field == NoteField::Public && !is_withheld));
            let fallback = if field == NoteField::Description { generated } else { "" };
            if !is_writable && text.is_empty() && fallback.is_empty() {
                continue;
            }
            let is_edited = is_writable && self.editing == Some(field);
            let is_open_field =
                is_edited || (is_writable && text.is_empty() && field != NoteField::Description);
            let heading = is_writable.then(|| {
                ui.horizontal(|ui| {
                    let label = ui
                        .label(RichText::new(title).small().color(theme::ACCENT))
                        .on_hover_text(tip);
                    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                        ui.spacing_mut().item_spacing.x = 3.0;
                        if is_edited || !is_open_field {
                            self.edit_button(ui, field, title, is_edited);
                        }
                        if field == NoteField::Private {
                            roll_button(ui, state, subject, &notes, commands);
                        }
                    });
                    label.id
                })
                .inner
            });
            if let Some(label) = heading.filter(|_| is_open_field) {
                self.field(ui, field, label, text, fallback, commands);
                continue;
            }
            let lines = if text.is_empty() { plain_lines(fallback) } else { notes.lines_of(text) };
            if let Some((target, from)) =
                note_text::show(ui, &lines, facts.map_or(&[], |facts| &facts.broken_links))
                    .and_then(|target| Some((target, campaign.point_of(subject)?)))
            {
                commands.push(SearchCommand::Run(Errand::Link(target, from)));
            }
        }
    }

    fn edit_button(&mut self, ui: &mut Ui, field: NoteField, title: &str, is_edited: bool) {
        let name = if is_edited { "Done" } else { "Edit" };
        let button = ui.add(egui::Button::new(name).small());
        button.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::Button, true, format!("{name}: {title}"))
        });
        if button.clicked() {
            (self.editing, self.wants_focus, self.is_description_cleared) =
                ((!is_edited).then_some(field), !is_edited, false);
        }
    }

    /// A field for one text. An empty description starts as the `generated` one.
    fn field(
        &mut self,
        ui: &mut Ui,
        field: NoteField,
        label: egui::Id,
        text: &str,
        generated: &str,
        commands: &mut Commands,
    ) {
        let is_edited = self.editing == Some(field);
        let mut typed = if text.is_empty() && !self.is_description_cleared {
            escaped(generated)
        } else {
            text.to_owned()
        };
        let rows = match field {
            _ if !is_edited => 1,
            NoteField::Description => DESCRIPTION_ROWS,
            _ => NOTE_ROWS,
        };
        let editor = TextEdit::multiline(&mut typed)
            .id(egui::Id::unique(format!("{field:?} of {:?}", self.subject)))
            .char_limit(MAX_NOTE_CHARS)
            .desired_rows(rows);
        let response = ui
            .add(editor.hint_text(generated).desired_width(f32::INFINITY).margin(4))
            .labelled_by(label);
        super::forget_typing_unless_focused(&response);
        if is_edited && !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
        if response.has_focus() && !self.wants_focus {
            self.editing = Some(field);
        }
        if response.changed() {
            self.is_description_cleared |= field == NoteField::Description && typed.is_empty();
            commands.push(SelectionCommand::Write(field, typed));
        }
        if is_edited {
            controls::hint(ui, MARKUP_HINT);
        }
    }
}

fn roll_button(
    ui: &mut Ui,
    state: &PlanetState,
    subject: Subject,
    notes: &Notes,
    commands: &mut Commands,
) {
    let Some(region) = stockable_region(state, subject) else { return };
    let name = if notes.stocked.is_some() { "Roll again" } else { "Roll" };
    let tip = "Draw its lines from the stocking tables. What you have written or changed stays, and so does a thread";
    if ui.add(egui::Button::new(name).small()).on_hover_text(tip).clicked() {
        commands.push(Job::RollAgain(region, subject));
    }
}
