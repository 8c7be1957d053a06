//! One random action on whatever a window shows. The controls come from the accessibility tree, so a new one needs no entry here.

use egui::accesskit::Role;
use egui::{Event, Key, Modifiers, PointerButton, Pos2, pos2};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, Node};

use super::{FULL_SIZE, Monkey};

/// The keys of all three tabs.
const KEYS: &str = "A B C D E F G H I J K L M O P Q R S T U V W X Y Z S V T 0 1 2 3 4 5 6 Plus Minus Up Down Left \
    Right PageUp PageDown Home Space Enter Escape Delete Backspace Tab OpenBracket CloseBracket F1";
/// The keys to press with Ctrl.
const COMMANDS: &str = "Z Z Z Y Y E F S 1 2 3";
/// What is typed into a field.
const TEXTS: &str = "|0|7|-3|0504|1e99|300km|45N, 10E|L9-A-1-1|Ald|*Ωa* [[0504]] <b>&\"|Oak, Elm, Ash, Yew, Birch, Alder";
const SIZES: [[f32; 2]; 3] = [FULL_SIZE, [720.0, 440.0], [720.0, 1100.0]];

/// Whether a node is a control that can be used now.
pub(super) fn is_usable(node: &Node<'_>) -> bool {
    use Role::*;
    let node = node.accesskit_node();
    let is_control = matches!(
        node.role(),
        Button
            | CheckBox
            | RadioButton
            | ComboBox
            | DisclosureTriangle
            | ListBoxOption
            | Link
            | MenuItem
            | Slider
            | SpinButton
            | TextInput
            | MultilineTextInput
    );
    is_control && !node.is_disabled() && node.has_bounds()
}

/// Queues a drag, or a click if both ends are the same.
pub(super) fn queue_drag<C>(window: &Harness<'_, C>, button: PointerButton, [from, to]: [Pos2; 2]) {
    for (pos, pressed) in [(from, true), (to, false)] {
        if pressed || from != to {
            window.event(Event::PointerMoved(pos));
        }
        window.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }
}

/// Queues the replacing of a field's text.
pub(super) fn queue_typing<C>(window: &Harness<'_, C>, field: &Node<'_>, text: &str) {
    field.focus();
    window.event(Event::WindowFocused(true));
    window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    window.event(Event::Text(text.to_owned()));
    if field.accesskit_node().role() != Role::MultilineTextInput {
        window.key_press(Key::Enter);
    }
}

impl Monkey {
    /// A position near the middle of the map in a window of the full size.
    pub(super) fn map_position(&mut self) -> Pos2 {
        pos2(660.0 + self.0.roll(300) as f32, 250.0 + self.0.roll(300) as f32)
    }

    /// Uses a control of the open dialog, or else any control. Returns its name.
    fn use_any_control<C>(&mut self, window: &Harness<'_, C>) -> Option<String> {
        let dialog = window.ctx.memory(|memory| memory.area_rect(memory.top_modal_layer()?.id));
        let area = dialog.unwrap_or(window.ctx.viewport_rect());
        let controls = window.root().children_recursive().filter(is_usable);
        let controls = Vec::from_iter(controls.filter(|node| area.contains(node.rect().center())));
        let control = controls.get(self.0.roll(controls.len().max(1)))?;
        match control.accesskit_node().role() {
            Role::TextInput | Role::MultilineTextInput | Role::SpinButton => {
                queue_typing(window, control, self.pick(TEXTS, '|'));
            }
            _ => {
                let along = (1 + self.0.roll(19)) as f32 / 20.0;
                queue_drag(
                    window,
                    PointerButton::Primary,
                    [control.rect().lerp_inside([along, 0.5]); 2],
                );
            }
        }
        control.accesskit_node().label()
    }

    /// Queues one action, and describes it.
    pub(super) fn queue_any_action<C>(&mut self, window: &mut Harness<'_, C>) -> String {
        let ends = [(); 2].map(|()| self.map_position());
        match self.0.roll(20) {
            0..9 => format!("use {:?}", self.use_any_control(window)),
            9..13 => {
                let key = self.key(KEYS);
                window.key_press(key);
                format!("press {key:?}")
            }
            13 => {
                let key = self.key(COMMANDS);
                window.key_press_modifiers(Modifiers::COMMAND, key);
                format!("press Ctrl+{key:?}")
            }
            kind @ 14..18 => {
                let button = [PointerButton::Primary, PointerButton::Secondary][self.0.roll(3) / 2];
                let ends = [ends[0], ends[kind % 2]];
                queue_drag(window, button, ends);
                format!("drag {button:?} {ends:?}")
            }
            18 => {
                let factor = [0.2, 6.0][self.0.roll(2)];
                window.event(Event::PointerMoved(ends[0]));
                window.event(Event::Zoom(factor));
                format!("zoom by {factor}")
            }
            _ => {
                let size = SIZES[self.0.roll(SIZES.len())];
                window.set_size(size.into());
                format!("resize to {size:?}")
            }
        }
    }
}
