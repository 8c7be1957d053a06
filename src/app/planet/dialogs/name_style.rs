//! The dialog that gives a realm or a region a language, or a list of example names.

use egui::{Context, TextEdit, Ui};

use crate::ValueError;
use crate::app::planet::command::Commands;
use crate::app::planet::state::Job;
use crate::app::widgets::question::{self, Answer};
use crate::app::widgets::{controls, modal};
use crate::people::{Language, NameStyle, RenameArea, WordMaker};
use crate::value::excerpt;
use crate::value::words::capitalised;
use crate::world::Seed;

const SOURCES: [(bool, &str, &str); 2] = [
    (false, "A language", "One of the invented languages"),
    (true, "My own examples", "New names are made from the syllables of those that you paste"),
];
const SAMPLE_COUNT: u64 = 12;
const MAX_TYPED_CHARS: usize = 90_000;

/// The choices stay when the dialog closes, so that one list of examples can serve several areas.
#[derive(Default)]
pub(super) struct NameStyleDialog {
    /// The area that the dialog is open for, and its name.
    pub area: Option<(RenameArea, String)>,
    uses_examples: bool,
    language: Option<Language>,
    examples: String,
    /// The style that is chosen, with a sample of its names.
    sampled: Option<Result<(NameStyle, String), ValueError>>,
}

fn sample(style: &NameStyle, count: u64) -> String {
    let (maker, mut words) = (WordMaker::new(style), Vec::new());
    for word in (0..count).filter_map(|index| maker.any_word(Seed::from(0).mix(index))) {
        words.extend((!words.contains(&word)).then_some(word));
    }
    words.join(", ")
}

impl NameStyleDialog {
    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) {
        let Some((area, name)) = self.area.clone() else { return };
        match question::ask(ctx, "Choose the names", 440.0, |ui| self.contents(ui, &name)) {
            Answer::Waiting => return,
            Answer::Chosen(style) => commands.push(Job::Rename(area, style)),
            Answer::Cancelled => {}
        }
        self.area = None;
    }

    fn contents(&mut self, ui: &mut Ui, name: &str) -> Answer<NameStyle> {
        ui.label(format!("{}: its towns, sites, rivers and woods get new names. Those that you named yourself stay.", excerpt(name)));
        let (before, languages) =
            ((self.uses_examples, self.language), Vec::from_iter(Language::all()));
        let language = self.language.get_or_insert(languages[0]);
        controls::choice(ui, &mut self.uses_examples, &SOURCES);
        let mut is_changed = false;
        if self.uses_examples {
            let label = ui.label("Example names");
            let field = TextEdit::multiline(&mut self.examples).hint_text(
                "Oakford, Elmwick, Thornby, Marlow, Dunham, …\nTwenty or more give the best names",
            );
            let field =
                field.char_limit(MAX_TYPED_CHARS).desired_rows(6).desired_width(f32::INFINITY);
            is_changed = egui::ScrollArea::vertical()
                .max_height(180.0)
                .show(ui, |ui| ui.add(field).labelled_by(label.id).changed())
                .inner;
        } else {
            let title = |language: Language| {
                format!(
                    "{}:  {}",
                    capitalised(language.name()),
                    sample(&NameStyle::Language(language), 3)
                )
            };
            controls::dropdown(
                ui,
                "Language",
                language,
                &languages,
                title,
                "Each has its own sounds and spelling",
            );
        }
        let language = *language;
        if is_changed || before != (self.uses_examples, self.language) {
            let style = if self.uses_examples {
                NameStyle::from_examples(&self.examples)
            } else {
                Ok(NameStyle::Language(language))
            };
            self.sampled = Some(style.map(|style| (style.clone(), sample(&style, SAMPLE_COUNT))));
        }
        match &self.sampled {
            Some(Ok((_, names))) => controls::hint(ui, format!("For example: {names}")),
            Some(Err(error)) if !self.examples.trim().is_empty() => controls::error_text(ui, error),
            _ => {}
        }
        let style = self.sampled.as_ref().and_then(|sampled| sampled.as_ref().ok());
        modal::button_row(ui, |ui| {
            let is_pressed = ui
                .add_enabled_ui(style.is_some(), |ui| question::main_button_pressed(ui, "Rename"))
                .inner;
            match style.filter(|_| is_pressed) {
                Some((style, _)) => Answer::Chosen(style.clone()),
                None if ui.button("Cancel").clicked() => Answer::Cancelled,
                None => Answer::Waiting,
            }
        })
    }
}
