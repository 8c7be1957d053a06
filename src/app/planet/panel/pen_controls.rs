//! The controls of the Lines, Realms and Names tools, under Change.

use egui::Ui;

use crate::app::planet::state::{LineTool, PenSettings, PenTool, RealmTool};
use crate::app::widgets::controls;
use crate::campaign::MAX_NAME_CHARS;
use crate::people::{DrawnKind, PlaceKind};
use crate::value::words::capitalised;

const LINE_KINDS: [(DrawnKind, &str, &str); 4] = [
    (DrawnKind::Road, "Road", "It bridges the rivers that it meets"),
    (DrawnKind::Trail, "Trail", "Slower than a road, and quicker than open ground"),
    (DrawnKind::River, "River", "Walkers must swim it, and ships can sail it"),
    (DrawnKind::Border, "Border", "A line only; to move a realm's own, paint the realm"),
];
const LINE_TOOLS: [(LineTool, &str, &str); 3] = [
    (LineTool::Straight, "Straight", "From hex to hex, as you click"),
    (LineTool::FindWay, "Find way", "Between two clicks it takes the way that a walker would"),
    (
        LineTool::Erase,
        "Erase",
        "Your own lines of that kind, or where there are none, the made ones",
    ),
];
const REALM_TOOLS: [(RealmTool, &str, &str); 3] = [
    (RealmTool::Extend, "Extend", "Give hexes to the realm in which the stroke starts"),
    (RealmTool::Found, "Found", "Paint a new realm"),
    (RealmTool::Wild, "Wild land", "Take hexes from any realm"),
];
const NAME_KINDS: [PlaceKind; 13] = {
    use PlaceKind::*;
    [Forest, Range, Marsh, Desert, Island, Continent, Lake, Gulf, Sea, Ocean, River, Road, Border]
};

pub(super) fn lines(ui: &mut Ui, settings: &mut PenSettings, pen: &PenTool) {
    controls::choice(ui, &mut settings.line_kind, &LINE_KINDS);
    let is_road = settings.line_kind.road_kind().is_some();
    let tools: Vec<_> =
        LINE_TOOLS.into_iter().filter(|option| is_road || option.0 != LineTool::FindWay).collect();
    if tools.iter().all(|option| option.0 != settings.line_tool) {
        settings.line_tool = LineTool::Straight;
    }
    controls::choice(ui, &mut settings.line_tool, &tools);
    if settings.line_tool != LineTool::Erase {
        ui.checkbox(&mut settings.secret, "Secret line")
            .on_hover_text("Keep what you draw from the players");
        let hint = match pen.last() {
            _ if pen.is_busy() => "Finding the way…",
            Some(_) => "Click the next hex. Esc, or the same hex again, ends the line.",
            None => "Click the hex or the place where it starts.",
        };
        controls::hint(ui, hint);
    }
}

fn name_field(ui: &mut Ui, name: &mut String) {
    controls::text_field(ui, "Call it", name, "its name", "A click on the name changes it later");
    if let Some((end, _)) = name.char_indices().nth(MAX_NAME_CHARS) {
        name.truncate(end);
    }
}

pub(super) fn realms(ui: &mut Ui, settings: &mut PenSettings) {
    controls::choice(ui, &mut settings.realm_tool, &REALM_TOOLS);
    match settings.realm_tool {
        RealmTool::Extend => {
            controls::hint(ui, "Start the stroke inside the realm that is to grow.")
        }
        RealmTool::Found => name_field(ui, &mut settings.name),
        RealmTool::Wild => {}
    }
}

pub(super) fn names(ui: &mut Ui, settings: &mut PenSettings, pen: &PenTool) {
    name_field(ui, &mut settings.name);
    let tip = "It decides the lettering";
    controls::dropdown(ui, "Kind", &mut settings.name_kind, &NAME_KINDS, capitalised, tip);
    let hint = match pen.last() {
        Some(_) => "Click its other end.",
        None => "Type the name, then click one end of what it names, and the other.",
    };
    controls::hint(ui, hint);
}
