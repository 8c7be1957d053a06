//! Which keys have been pressed, and whether they are meant for the map.

use egui::{Context, Event, Key, Modifiers};

/// Whether keys are meant for the map, and not for a text field or a dialog.
pub(crate) fn map_has_keys(ctx: &Context) -> bool {
    !ctx.text_edit_focused() && !dialog_has_keys(ctx)
}

pub(crate) fn dialog_has_keys(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether the arrow keys are meant for the map, and not for moving the focus among the controls.
pub(crate) fn map_has_arrows(ctx: &Context) -> bool {
    map_has_keys(ctx) && ctx.memory(|memory| memory.focused().is_none())
}

/// Whether `key` was pressed with neither Ctrl, Cmd nor Alt.
pub(crate) fn pressed(ctx: &Context, key: Key) -> bool {
    presses(ctx, key) > 0
}

/// How many times `key` was pressed in this frame with neither Ctrl, Cmd nor Alt.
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

/// Removes the wanted shortcuts from this frame's input, and returns them in order. Presses with Alt are
/// ignored, since Ctrl+Alt types symbols on many keyboards: on a German one, Ctrl+Alt+Q is @.
fn take_shortcuts(ctx: &Context, is_wanted: impl Fn(Shortcut) -> bool) -> Vec<Shortcut> {
    let wanted = |event: &Event| match *event {
        Event::Key { key, pressed: true, modifiers, .. } if modifiers.command && !modifiers.alt => {
            Some(Shortcut { key, has_shift: modifiers.shift }).filter(|&press| is_wanted(press))
        }
        _ => None,
    };
    ctx.input_mut(|input| {
        let taken = input.events.extract_if(.., |event| wanted(event).is_some());
        taken.filter_map(|event| wanted(&event)).collect()
    })
}

/// Whether `key` was pressed with Ctrl, while the map has the keys.
pub(crate) fn ctrl_pressed(ctx: &Context, key: Key) -> bool {
    map_has_keys(ctx) && ctrl_pressed_anywhere(ctx, key).is_some()
}

/// The last press of `key` with Ctrl, while typing or in a dialog too: for keys that no text field uses.
pub(crate) fn ctrl_pressed_anywhere(ctx: &Context, key: Key) -> Option<Shortcut> {
    take_shortcuts(ctx, |press| press.key == key).pop()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum HistoryStep {
    Undo,
    Redo,
}

/// The undo and redo shortcuts of this frame, in order. A slow frame may hold several.
pub(crate) fn history_steps(ctx: &Context) -> Vec<HistoryStep> {
    let has_keys = map_has_keys(ctx);
    let step = |press: Shortcut| match press {
        Shortcut { key: Key::Z, has_shift: false } => HistoryStep::Undo,
        _ => HistoryStep::Redo,
    };
    let presses = take_shortcuts(ctx, |press| has_keys && matches!(press.key, Key::Z | Key::Y));
    presses.into_iter().map(step).collect()
}

/// The number of presses of `+` minus the number of presses of `-`.
pub(crate) fn zoom_presses(ctx: &Context) -> f64 {
    (presses(ctx, Key::Plus) + presses(ctx, Key::Equals)) as f64 - presses(ctx, Key::Minus) as f64
}

/// For this frame, remaps presses of the physical keys that `wanted` accepts to their US-layout meaning.
/// Without this, the 6 of an AZERTY keyboard would be a minus, and W A S D would be scattered.
pub(crate) fn use_physical_keys(ctx: &Context, wanted: impl Fn(Key, Modifiers) -> bool) {
    if !map_has_keys(ctx) {
        return;
    }
    ctx.input_mut(|input| {
        for event in &mut input.events {
            let Event::Key { key, physical_key: Some(physical), modifiers, .. } = event else {
                continue;
            };
            // Keep the symbols that some layouts put on shifted digits, and a keypad's navigation keys.
            let is_symbol =
                modifiers.shift && matches!(key, Key::Plus | Key::Equals | Key::Questionmark);
            let is_navigation = is_arrow(*key)
                || matches!(key, Key::PageUp | Key::PageDown | Key::Home | Key::End | Key::Insert);
            if wanted(*physical, *modifiers) && !is_symbol && !is_navigation {
                *key = *physical;
            }
        }
    });
}

pub(crate) fn is_arrow(key: Key) -> bool {
    matches!(key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight)
}

/// Replaces "Ctrl" with "Cmd" on macOS.
pub(crate) fn with_local_key_names(text: &str) -> String {
    text.replace("Ctrl", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" })
}
