//! The tools that draw on a campaign's map, used one after another with no pause.

use egui::accesskit::Role;
use egui::{Key, pos2};
use egui_kittest::kittest::Queryable;

use super::{Monkey, assert_saved_whole, press_if_there};
use crate::app::Launch;
use crate::app::testing::driver::{
    Driver, click, command, drag, drive, keys, settle, type_into, world,
};
use crate::campaign::Campaign;
use crate::campaign::tests::play::{LEVEL, around};
use crate::people::Density;
use crate::render::Camera;

/// The buttons that lead to each of a campaign's tools.
const TOOLS: &str = "Change>Lines>Road>Straight,Change>Lines>Trail>Find way,Change>Lines>River>Straight,Change>Lines>Border>Straight,\
    Change>Lines>Road>Erase,Change>Lines>River>Erase,Change>Realms>Extend,Change>Realms>Found,Change>Realms>Wild land,Change>Names,\
    Change>Ground>Water,Change>Ground>Land,Change>Ground>Set terrain,Change>Ground>Restore,Play>Notes,Look>New name,Look>Move,Look>Remove,\
    Play>Route>Horse>Send the party,Play>Route>Ship,Play>Party>Foot,Play>Reveal>Visited,Play>Reveal>Unknown,Play>Sight";

impl Monkey {
    /// Takes up a tool and uses it on the map, often before the last one's work has ended.
    fn use_tool(&mut self, driver: &mut Driver) {
        keys(driver, &[Key::Escape]);
        for name in self.pick(TOOLS, ',').split('>') {
            press_if_there(driver, name);
            driver.run_steps(2);
        }
        if driver.query_by_role_and_label(Role::TextInput, "Call it").is_some() {
            type_into(driver, "Call it", self.pick("Ald Ωa <b>&\"", ' '));
        }
        let [from, to] = [(); 2]
            .map(|()| pos2(620.0 + self.0.roll(300) as f32, 250.0 + self.0.roll(300) as f32));
        click(driver, from);
        click(driver, to);
        drag(driver, from, to);
        match self.0.roll(8) {
            0 => command(driver, self.key("Z Y")),
            1 => keys(driver, &[self.key("V L D Backspace")]),
            2 => keys(driver, &[Key::H, Key::H]),
            3..6 => settle(driver),
            _ => {}
        }
    }
}

/// Which kinds of edit a campaign has.
fn edits(campaign: &Campaign) -> [bool; 9] {
    let (drawings, water) = (&campaign.drawings, &campaign.recipe.water);
    [
        !drawings.lines.is_empty(),
        !drawings.erased_roads.is_empty(),
        !drawings.realms.is_empty(),
        !water.shores.is_empty(),
        !water.dry.is_empty(),
        !campaign.recipe.set_cells.is_empty(),
        !campaign.markers.is_empty(),
        campaign.place_edits.keys().any(|id| id.is_owner_made()),
        campaign.party.is_some(),
    ]
}

#[test]
fn a_monkey_with_every_tool_leaves_a_campaign_that_is_saved_whole() {
    let mut launch = Launch::default();
    launch.campaign.settle(Density::USUAL, 0);
    launch.view.camera =
        Camera { altitude: 0.05, ..Camera::default() }.over(around(0, 0).lat_lon());
    launch.view.level = Some(LEVEL);
    let (mut driver, mut monkey) = (drive(launch), Monkey::new(4));
    settle(&mut driver);
    let mut made = [false; 9];
    for _ in 0..200 {
        monkey.use_tool(&mut driver);
        let now = edits(driver.state().planet.campaign());
        made = std::array::from_fn(|k| made[k] || now[k]);
    }
    assert_eq!(made, [true; 9]);

    keys(&mut driver, &[Key::Escape; 4]);
    settle(&mut driver);
    assert_saved_whole(driver.state().planet.campaign(), &world(&driver));
}
