//! The field in which a seed is typed or rolled.

use std::hash::{BuildHasher, RandomState};

use egui::Ui;

use crate::world::Seed;

/// A random seed of at most six digits, so that it is easy to write down.
pub(crate) fn random_seed() -> Seed {
    Seed::from(RandomState::new().hash_one(0) % 1_000_000)
}

#[derive(Clone)]
pub(crate) struct SeedField {
    /// The seed in use, as the user typed it.
    name: String,
    /// The field's text, which becomes the seed on Enter or when the field loses focus.
    draft: String,
}

impl SeedField {
    pub fn new(seed: Seed, written: Option<String>) -> Self {
        let name = written.unwrap_or_else(|| seed.to_string());
        Self { draft: name.clone(), name }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn roll(&mut self) -> Seed {
        let seed = random_seed();
        *self = Self::new(seed, None);
        seed
    }

    /// Returns a seed that the user has just chosen. An emptied field goes back to the current seed.
    pub fn show(&mut self, ui: &mut Ui) -> Option<Seed> {
        let row = ui.horizontal(|ui| {
            let label = ui.label("Seed");
            let field = egui::TextEdit::singleline(&mut self.draft)
                .desired_width(ui.available_width() - 56.0)
                .margin(3);
            let lost_focus = ui
                .add(field)
                .labelled_by(label.id)
                .on_hover_text("A number or any word; Enter uses it")
                .lost_focus();
            (lost_focus, ui.button("Roll").on_hover_text("Pick a seed at random (N)").clicked())
        });
        let (lost_focus, rolled) = row.inner;
        if lost_focus {
            // The Enter that ends the typing must not also answer a dialog that it brings up.
            ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter));
        }
        if rolled {
            return Some(self.roll());
        }
        if !lost_focus {
            return None;
        }
        let Ok(seed) = self.draft.parse() else {
            self.draft.clone_from(&self.name);
            return None;
        };
        *self = Self::new(seed, Some(self.draft.trim().to_owned()));
        Some(seed)
    }
}
