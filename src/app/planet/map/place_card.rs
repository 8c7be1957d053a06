//! The card that describes the selected place, and changes it.

use egui::{Context, Rect, RichText, TextEdit, Ui};

use crate::app::planet::command::{Commands, PlanetCommand};
use crate::app::planet::state::{MAX_NAME_CHARS, PlaceCommand, PlanetState};
use crate::app::widgets::{controls, theme};
use crate::people::{PlaceEdit, PlaceId, PlaceKind};
use crate::value::words::capitalised;

const WIDTH: f32 = 268.0;

fn id() -> egui::Id {
    egui::Id::unique("place")
}

/// The card's rectangle when it was last shown.
pub(super) fn rect(ctx: &Context) -> Option<Rect> {
    ctx.memory(|memory| memory.area_rect(id()))
}

pub(super) fn show(ctx: &Context, map: Rect, state: &PlanetState, commands: &mut Commands) {
    if state.places.selected().is_none() {
        return;
    }
    let area = egui::Area::new(id()).fixed_pos(map.min + egui::vec2(12.0, 12.0)).constrain_to(map);
    area.show(ctx, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            match state.places.place(&state.shown()) {
                Some(place) => contents(ui, state, place, commands),
                None => controls::hint(ui, "Looking at the place…"),
            }
        });
    });
}

fn contents(ui: &mut Ui, state: &PlanetState, place: &PlaceEdit, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let label = ui.label(RichText::new("Name").weak());
        commands.edit(&state.places.typed_name(place), PlaceCommand::Rename, |name| {
            let field = TextEdit::singleline(name)
                .char_limit(MAX_NAME_CHARS)
                .desired_width(WIDTH - 150.0)
                .margin(3);
            ui.add(field).labelled_by(label.id).on_hover_text("What the map calls it")
        });
        let tip = "Another name in the language of its people";
        if ui.button("Another").on_hover_text(tip).clicked() {
            commands.push(PlaceCommand::RollName);
        }
        if ui.button("×").on_hover_text("Close (Esc)").clicked() {
            commands.push(PlaceCommand::Select(None));
        }
    });
    if let Some(facts) = state.places.facts() {
        ui.label(&facts.description);
        let realm = facts.realm.clone().or(place.kind.is_point().then(|| "Wild land".to_owned()));
        let people = facts.culture.as_ref().map(|culture| format!("{culture} people"));
        let parts = [realm, people, Some(place.cell.lat_lon().to_string())];
        controls::hint(ui, parts.into_iter().flatten().collect::<Vec<_>>().join("  ·  "));
    }
    ui.horizontal_wrapped(|ui| {
        commands.edit(place, PlaceCommand::Change, |place| {
            if place.kind.is_site() {
                rank_list(ui, place);
            }
            visibility_controls(ui, place);
        });
        // Reset has its own row: among the buttons below, it would push Remove to where Move was just clicked.
        let is_edited =
            |id: PlaceId| !id.is_owner_made() && state.shown().place_edits.contains_key(&id);
        if state.places.selected().is_some_and(is_edited)
            && ui.button("Reset").on_hover_text("Drop all your changes to it").clicked()
        {
            commands.push(PlaceCommand::Reset);
        }
    });
    buttons(ui, state, place, commands);
}

/// Shows the Secret and Public boxes. Ticking one clears the other.
fn visibility_controls(ui: &mut Ui, place: &mut PlaceEdit) {
    ui.checkbox(&mut place.secret, "Secret").on_hover_text("Keep it from the players");
    place.public &= !place.secret;
    if place.kind.is_lone_site() {
        let tip = "The players know of it without visiting it";
        ui.checkbox(&mut place.public, "Public").on_hover_text(tip);
        place.secret &= !place.public;
    }
}

fn rank_list(ui: &mut Ui, place: &mut PlaceEdit) {
    let list = egui::ComboBox::from_id_salt("rank")
        .width(84.0)
        .height(400.0)
        .selected_text(capitalised(place.kind));
    let list = list.show_ui(ui, |ui| {
        for &kind in PlaceKind::ALL.iter().filter(|kind| kind.is_site()) {
            if ui.selectable_label(kind == place.kind, capitalised(kind)).clicked()
                && kind != place.kind
            {
                place.rerank(kind);
            }
        }
    });
    list.response.on_hover_text("Its rank");
}

fn buttons(ui: &mut Ui, state: &PlanetState, place: &PlaceEdit, commands: &mut Commands) {
    let (is_moving, is_point) = (state.places.is_moving, place.kind.is_point());
    let offered: [(bool, (&str, &str), PlanetCommand); 3] = [
        (is_point, ("Battle", "Open it as a Panzer map (M)"), PlanetCommand::CutPanzerMap),
        (
            is_point,
            (if is_moving { "Stay" } else { "Move" }, "The next click on the map moves it there"),
            PlaceCommand::SetMoving(!is_moving).into(),
        ),
        (
            true,
            ("Remove", "Take it off the map"),
            PlaceCommand::Change(PlaceEdit { removed: true, ..place.clone() }).into(),
        ),
    ];
    let (names, mut choices): (Vec<_>, Vec<_>) = offered
        .into_iter()
        .filter(|(is_offered, ..)| *is_offered)
        .map(|(_, name, command)| (name, command))
        .unzip();
    if let Some(clicked) = controls::buttons(ui, &names) {
        commands.push(choices.swap_remove(clicked));
    }
}
