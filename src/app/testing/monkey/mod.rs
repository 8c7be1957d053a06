//! Monkey testing: thousands of random actions on the whole window.

mod any_action;
mod drawing_tools;
mod gpu_frames;
mod growth;
mod routes;
mod tour;
mod windows;

use egui::Key;
use egui::accesskit::Role;
use egui_kittest::kittest::Queryable;

use super::driver::Driver;
use crate::arena::Rng;
use crate::campaign::{Campaign, file};
use crate::world::{Seed, World};

const FULL_SIZE: [f32; 2] = [1280.0, 800.0];

struct Monkey(Rng);

impl Monkey {
    fn new(seed: u64) -> Self {
        Self(Rng(Seed::from(seed)))
    }

    fn pick(&mut self, list: &'static str, separator: char) -> &'static str {
        let names: Vec<&str> = list.split(separator).collect();
        names[self.0.roll(names.len())]
    }

    fn key(&mut self, list: &'static str) -> Key {
        Key::from_name(self.pick(list, ' ')).unwrap()
    }
}

fn press_if_there(driver: &Driver, name: &str) {
    if let Some(button) = driver.query_all_by_role_and_label(Role::Button, name).next() {
        button.click_accesskit();
    }
}

/// A campaign as it is after saving and opening. `world` must come from it.
fn reopened(campaign: &Campaign, world: &World) -> Campaign {
    let people = campaign.all_people(world, None);
    let bytes = file::bytes(campaign, world.base_layer(), people.as_ref(), None).unwrap();
    file::read(std::io::Cursor::new(bytes)).unwrap()
}

fn assert_saved_whole(campaign: &Campaign, world: &World) {
    let read = reopened(campaign, world);
    assert_eq!((&read.drawings, &read.recipe.water), (&campaign.drawings, &campaign.recipe.water));
    assert_eq!((&read.markers, &read.place_edits), (&campaign.markers, &campaign.place_edits));
    assert_eq!((&read.notebook, &read.chosen_names), (&campaign.notebook, &campaign.chosen_names));
    assert_eq!((&read.tracing, &read.regions), (&campaign.tracing, &campaign.regions));
    assert!(read.party == campaign.party && read.recipe.set_cells == campaign.recipe.set_cells);
    assert_eq!(read.stocking_tables, campaign.stocking_tables);
}
