//! Which keys have been pressed, and whether they are meant for the map.

use egui::{Context, Event, Key, Modifiers};

/// Whether keys are meant for the map, and not for a text field or a dialog.
pub(crate) fn map_has_keys(ctx: &Context) -> bool {
    !ctx.text_edit_focused() && !dialog_has_keys(ctx)
}

pub(crate) fn dialog_has_keys(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether the arrow keys are too, and not for moving among the controls.
pub(crate) fn map_has_arrows(ctx: &Context) -> bool {
    map_has_keys(ctx) && ctx.memory(|memory| memory.focused().is_none())
}

/// Whether `key` was pressed with neither Ctrl, Cmd nor Alt.
pub(crate) fn pressed(ctx: &Context, key: Key) -> bool {
    presses(ctx, key) > 0
}

/// How many times [`pressed`] holds for `key` in this frame.
pub(crate) fn presses(ctx: &Context, key: Key) -> usize {
    let plain = |event: &&Event| match event {
        Event::Key { key: found, pressed: true, modifiers, .. } => {
            *found == key && !modifiers.command && !modifiers.alt
        }
        _ => false,
    };
    if map_has_keys(ctx) { ctx.input(|input| input.events.iter().filter(plain).count()) } else { 0 }
}

/// A key that was pressed with Ctrl, or Cmd on a Mac.
#[derive(Clone, Copy)]
pub(crate) struct Shortcut {
    pub key: Key,
    pub has_shift: bool,
}

/// Takes the wanted shortcuts out of this frame's input, in their order. A press with Alt is none, since Ctrl+Alt types
/// signs on many keyboards: @ is on the Q of a German one.
fn take_shortcuts(ctx: &Context, is_wanted: impl Fn(Shortcut) -> bool) -> Vec<Shortcut> {
    let wanted = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } if modifiers.command && !modifiers.alt => {
            Some(Shortcut { key, has_shift: modifiers.shift }).filter(|&own| is_wanted(own))
        }
        _ => None,
    };
    ctx.input_mut(|input| {
        let taken = input.events.extract_if(.., |event| wanted(event).is_some());
        taken.filter_map(|event| wanted(&event)).collect()
    })
}

/// Whether `key` was pressed with Ctrl, while the map has the keys.
pub(crate) fn commanded(ctx: &Context, key: Key) -> bool {
    map_has_keys(ctx) && commanded_anywhere(ctx, key).is_some()
}

/// The last press of `key` with Ctrl, while typing or in a dialog too: for keys that no text field uses.
pub(crate) fn commanded_anywhere(ctx: &Context, key: Key) -> Option<Shortcut> {
    take_shortcuts(ctx, |own| own.key == key).pop()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HistoryStep {
    Undo,
    Redo,
}

/// One for each press, since a slow frame may hold several.
pub(crate) fn history_steps(ctx: &Context) -> Vec<HistoryStep> {
    let has_keys = map_has_keys(ctx);
    let step = |own: Shortcut| match own {
        Shortcut { key: Key::Z, has_shift: false } => HistoryStep::Undo,
        _ => HistoryStep::Redo,
    };
    let presses = take_shortcuts(ctx, |own| has_keys && matches!(own.key, Key::Z | Key::Y));
    presses.into_iter().map(step).collect()
}

/// The presses of `+` less those of `-`.
pub(crate) fn zoom_presses(ctx: &Context) -> f64 {
    (presses(ctx, Key::Plus) + presses(ctx, Key::Equals)) as f64 - presses(ctx, Key::Minus) as f64
}

/// Until the frame ends, a press at one of the places that `wanted` accepts counts as the key that a US keyboard
/// has there. Without it, the 6 of an AZERTY keyboard would be a minus, and its W A S D would be scattered.
pub(crate) fn go_by_position(ctx: &Context, wanted: impl Fn(Key, Modifiers) -> bool) {
    if !map_has_keys(ctx) {
        return;
    }
    ctx.input_mut(|input| {
        for event in &mut input.events {
            let Event::Key { key, physical_key: Some(place), modifiers, .. } = event else {
                continue;
            };
            // Some layouts have their signs over the digits, and a keypad has other keys under them.
            let is_sign =
                modifiers.shift && matches!(key, Key::Plus | Key::Equals | Key::Questionmark);
            let moves = is_arrow(*key)
                || matches!(key, Key::PageUp | Key::PageDown | Key::Home | Key::End | Key::Insert);
            if wanted(*place, *modifiers) && !is_sign && !moves {
                *key = *place;
            }
        }
    });
}

pub(crate) fn is_arrow(key: Key) -> bool {
    matches!(key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)
}

/// A text that names keys, as this system's keyboards are labelled.
pub(crate) fn in_local_words(text: &str) -> String {
    text.replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
}
