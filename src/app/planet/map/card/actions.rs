//! The foot of the card: a place's or a marker's kind and secrecy, and the buttons.

use egui::Ui;

use crate::app::planet::command::{CameraCommand, Commands, PlanetCommand};
use crate::app::planet::state::{
    Destination, DialogRequest, Effect, Moving, PlanetState, SelectionCommand,
};
use crate::app::widgets::controls;
use crate::campaign::{MarkerKind, Subject};
use crate::grid::LatLon;
use crate::people::{PlaceEdit, PlaceKind, RenameArea};
use crate::value::words::capitalised;

const SECRET_TIP: &str = "Keep it from the players";

/// A list of kinds. Returns the one that was chosen, if it is new.
fn kind_list<T: Copy + PartialEq>(
    ui: &mut Ui,
    kind: T,
    kinds: impl Iterator<Item = T>,
    name: fn(T) -> &'static str,
    tip: &str,
) -> Option<T> {
    let (list, mut chosen) = (egui::ComboBox::from_id_salt("kind").width(84.0).height(400.0), kind);
    let list = list.selected_text(capitalised(name(kind))).show_ui(ui, |ui| {
        for option in kinds {
            controls::list_item(ui, &mut chosen, option, capitalised(name(option)));
        }
    });
    list.response.on_hover_text(tip);
    (chosen != kind).then_some(chosen)
}

/// Shows the Secret box, and one that shows more to the players. Ticking one clears the other.
fn visibility_boxes(ui: &mut Ui, secret: &mut bool, other: Option<(&mut bool, &str, &str)>) {
    ui.checkbox(secret, "Secret").on_hover_text(SECRET_TIP);
    if let Some((is_ticked, name, tip)) = other {
        *is_ticked &= !*secret;
        ui.checkbox(is_ticked, name).on_hover_text(tip);
        *secret &= !*is_ticked;
    }
}

fn place_controls(ui: &mut Ui, place: &mut PlaceEdit) {
    let kinds = PlaceKind::ALL.iter().copied().filter(|kind| kind.is_site());
    if place.kind.is_site()
        && let Some(kind) = kind_list(ui, place.kind, kinds, PlaceKind::name, "Its rank")
    {
        place.rerank(kind);
    }
    let public = (&mut place.public, "Public", "The players know of it without visiting it");
    visibility_boxes(ui, &mut place.secret, place.kind.is_lone_site().then_some(public));
    place.public &= !place.secret;
}

fn marker_controls(ui: &mut Ui, (kind, secret, rumour): &mut (MarkerKind, bool, bool)) {
    *kind = kind_list(
        ui,
        *kind,
        MarkerKind::ALL.into_iter(),
        MarkerKind::name,
        "Its symbol; Name has none",
    )
    .unwrap_or(*kind);
    let tip = "The players see it, with its public note, even on ground that they do not know";
    visibility_boxes(ui, secret, Some((rumour, "Rumour", tip)));
}

pub(super) fn show(ui: &mut Ui, state: &PlanetState, subject: Subject, commands: &mut Commands) {
    let (campaign, selection) = (state.shown(), &state.selection);
    let (place, marker) = (selection.place(&campaign), selection.marker(&campaign));
    if place.is_some() || marker.is_some() {
        ui.horizontal_wrapped(|ui| {
            if let Some(place) = place {
                commands.edit(place, SelectionCommand::ChangePlace, |place| place_controls(ui, place));
            }
            if let Some(marker) = marker {
                let command = |(kind, secret, rumour)| SelectionCommand::ChangeMarker { kind, secret, rumour };
                commands.edit(&(marker.kind, marker.secret, marker.rumour), command, |fields| marker_controls(ui, fields));
            }
            // Reset has its own row: among the buttons below, it would push Remove to where Move was just clicked.
            let is_edited = matches!(subject, Subject::Place(id) if id.is_generated() && campaign.place_edits.contains_key(&id));
            if is_edited && ui.button("Reset").on_hover_text("Drop your changes to it, but not its notes").clicked() {
                commands.push(SelectionCommand::Reset);
            }
        });
    }
    let mut offered: Vec<((&str, &str), PlanetCommand)> = Vec::new();
    if marker.is_some() || place.is_some_and(|place| place.kind.is_point()) {
        let (name, moving) = if selection.moving() == Moving::ByClick {
            ("Stay", Moving::No)
        } else {
            ("Move", Moving::ByClick)
        };
        offered.extend(state.selected_point().filter(|_| !state.hides_the_unknown()).map(
            |point| {
                let command = CameraCommand::SeeFromNearby(LatLon::of(point));
                (("Go there", "Fly down to it, on the globe"), command.into())
            },
        ));
        offered.push((("Battle", "Open it as a Panzer map (M)"), PlanetCommand::CutPanzerMap));
        offered.push((
            (name, "The next click on the map moves it there. You can also drag it"),
            SelectionCommand::SetMoving(moving).into(),
        ));
    }
    match (subject, place) {
        (Subject::Place(id), Some(realm))
            if realm.kind == PlaceKind::Realm && !campaign.audience().is_players() =>
        {
            let request = DialogRequest::NameStyle(RenameArea::Realm(id), realm.name.clone());
            offered.push((
                (
                    "Language…",
                    "Rename the realm's places in a language, or after your own examples",
                ),
                Effect::Dialog(request).into(),
            ));
        }
        (Subject::Hex(cell), _) => {
            let command = SelectionCommand::AddMarker(Destination { cell, point: cell.point() });
            offered.push((
                ("Put a marker here", "A ruin, a town or another place of your own"),
                command.into(),
            ));
        }
        _ => {}
    }
    if place.is_some() || marker.is_some() {
        offered.push((("Remove", "Take it off the map"), SelectionCommand::Remove.into()));
    }
    let (names, mut choices): (Vec<_>, Vec<_>) = offered.into_iter().unzip();
    if !names.is_empty()
        && let Some(clicked) = controls::buttons(ui, &names)
    {
        commands.push(choices.swap_remove(clicked));
    }
}
