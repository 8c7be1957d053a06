//! The controls that the panels and the dialogs are built from.

use egui::emath::Numeric;
use egui::{Align, FontId, Layout, Rect, Response, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::keyboard::with_local_key_names;
use super::theme;
use crate::value::unit::Unit;
use crate::value::words::capitalised;

pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    let text = RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(1.2);
    ui.label(text.color(theme::ACCENT));
}

pub(crate) fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(theme::FAINT));
}

/// A full-width slider, under a line with its `name` on the left and the formatted value `shown` on the right.
pub(crate) fn slider<N: Numeric>(
    ui: &mut Ui,
    name: &str,
    shown: String,
    value: &mut N,
    range: std::ops::RangeInclusive<N>,
    tip: &str,
) -> Response {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().slider_width = ui.available_width();
        let label = ui.horizontal(|ui| {
            let label = ui.label(name);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(shown));
            label
        });
        let slider =
            egui::Slider::new(value, range).show_value(false).clamping(egui::SliderClamping::Edits);
        slider_track(ui, slider).labelled_by(label.inner.id).on_hover_text(tip)
    })
    .inner
}

/// Adds a slider that senses clicks too. egui's senses only drags, and so misses a press and a release that fall in
/// one frame, as they do when frames are slow.
pub(crate) fn slider_track(ui: &mut Ui, slider: egui::Slider<'_>) -> Response {
    let response = ui.add(slider);
    response.interact(Sense::CLICK) | response
}

/// Whether the pointer has let go of a slider in this frame, after a click or a drag.
pub(crate) fn is_released(slider: &Response) -> bool {
    slider.drag_stopped() || slider.clicked_by(egui::PointerButton::Primary)
}

/// Radio buttons in a row. Each option is a value, a name and a tooltip.
pub(crate) fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 1.0;
        let width = (ui.available_width() + 3.0) / options.len() as f32 - 3.0;
        for &(option, name, tip) in options {
            let button = egui::Button::new(name).selected(*value == option);
            if ui
                .add_sized(vec2(width, 24.0), button)
                .on_hover_text(with_local_key_names(tip))
                .clicked()
            {
                *value = option;
            }
        }
    });
}

/// A row of tabs within a panel. Each option is a value, a name and a tooltip.
pub(crate) fn pages<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str, &str)]) {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 0.0;
        let width = ui.available_width() / options.len() as f32;
        for &(option, name, tip) in options {
            let colour = if *value == option { theme::ACCENT } else { theme::FAINT };
            let text = RichText::new(name).size(15.0).color(colour);
            let tab = ui
                .add_sized(vec2(width, 28.0), egui::Button::new(text).frame(false))
                .on_hover_text(tip);
            if tab.clicked() {
                *value = option;
            }
            if *value == option || tab.has_focus() {
                ui.painter().hline(tab.rect.x_range(), tab.rect.bottom(), (2.0, theme::ACCENT));
            }
        }
    });
    let row = row.response.rect;
    ui.painter().hline(row.x_range(), row.bottom() + 1.0, ui.visuals().window_stroke);
}

/// A drop-down list after its name. `title` gives the text of each option.
pub(crate) fn dropdown<T: PartialEq + Copy, S: Into<egui::WidgetText>>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: &[T],
    title: impl Fn(T) -> S,
    tip: &str,
) {
    ui.horizontal(|ui| {
        let label = ui.label(name);
        let list = egui::ComboBox::from_id_salt(name).width(ui.available_width()).height(400.0);
        let list = list.selected_text(title(*value)).show_ui(ui, |ui| {
            for &option in options {
                list_item(ui, value, option, title(option));
            }
        });
        list.response.labelled_by(label.id).on_hover_text(tip);
    });
}

/// One option of an open drop-down list. Choosing it closes the list, which egui does only for the pointer.
pub(crate) fn list_item<T: PartialEq>(
    ui: &mut Ui,
    value: &mut T,
    option: T,
    title: impl Into<egui::WidgetText>,
) {
    if ui.selectable_value(value, option, title.into()).clicked() {
        ui.close();
    }
}

/// The highlighted button for a panel's or a dialog's main action.
pub(crate) fn main_button(name: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(name).color(egui::Color32::BLACK)).fill(theme::ACCENT)
}

pub(crate) const EXPORT_NAME: &str = "Export or print…";

/// The top bar's Export button. Returns whether it was clicked.
pub(crate) fn export_button(ui: &mut Ui, tip: &str) -> bool {
    ui.add(main_button(EXPORT_NAME)).on_hover_text(with_local_key_names(tip)).clicked()
}

/// A legend of colour swatches, in two columns if they fit. Returns the rectangle of each swatch.
pub(crate) fn legend(ui: &mut Ui, entries: &[(egui::Color32, String)]) -> Vec<Rect> {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 17.0;
    let is_too_wide = |(colour, name): &(egui::Color32, String)| {
        let font = FontId::proportional(12.5);
        let text = ui.fonts_mut(|fonts| fonts.layout_no_wrap(name.clone(), font, *colour));
        text.size().x > ui.available_width() / 2.0 - 24.0
    };
    let column_count = if entries.iter().any(is_too_wide) { 1 } else { 2 };
    let rows = entries.len().div_ceil(column_count);
    ui.columns(column_count, |columns| {
        let entries = entries.iter().enumerate();
        entries.map(|(k, (colour, name))| swatch(&mut columns[k / rows], *colour, name)).collect()
    })
}

/// One line of a legend. Returns the rectangle of its swatch.
pub(crate) fn swatch(ui: &mut Ui, colour: egui::Color32, name: &str) -> Rect {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
        ui.painter().add(hexagon(rect.center(), 8.5, colour, Stroke::new(0.6, theme::FAINT)));
        ui.add(egui::Label::new(RichText::new(name).size(12.5)).truncate());
        rect
    })
    .inner
}

/// A flat-topped hexagon.
pub(crate) fn hexagon(
    centre: egui::Pos2,
    radius: f32,
    fill: egui::Color32,
    stroke: Stroke,
) -> Shape {
    let corner = |k: u8| centre + Vec2::angled(f32::from(k) * std::f32::consts::FRAC_PI_3) * radius;
    Shape::convex_polygon((0..6).map(corner).collect(), fill, stroke)
}

/// The natural logarithm of this frame's zoom by wheel, two-finger scroll or pinch. Positive is closer.
pub(crate) fn zoom_input(ctx: &egui::Context) -> f64 {
    /// The logarithm of the zoom per scrolled point. One notch of a wheel scrolls 40 points.
    const ZOOM_PER_POINT: f32 = 0.0055;
    ctx.input(|input| {
        f64::from(input.smooth_scroll_delta().y * ZOOM_PER_POINT + input.zoom_delta().ln())
    })
}

/// A row of equal buttons, each given as a name and a tooltip. Returns the index of the clicked button.
pub(crate) fn buttons(ui: &mut Ui, buttons: &[(&str, &str)]) -> Option<usize> {
    let options: Vec<_> =
        buttons.iter().enumerate().map(|(k, &(name, tip))| (Some(k), name, tip)).collect();
    let mut clicked = None;
    choice(ui, &mut clicked, &options);
    clicked
}

/// Left-aligned text in the remaining space of the status line, truncated to fit.
pub(crate) fn status_text(ui: &mut Ui, text: impl Into<egui::WidgetText>) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(text).truncate())
    });
}

/// A number field for a length stored in metres and shown in metres or feet. Drag speed grows with the value.
pub(crate) fn length_field(
    ui: &mut Ui,
    name: &str,
    metres: &mut f64,
    range: std::ops::RangeInclusive<f64>,
    unit: Unit,
    tip: &str,
) {
    let (size_m, unit_name) = unit.for_heights();
    let mut count = *metres / size_m;
    ui.horizontal(|ui| {
        let label = ui.label(name);
        let speed = (count * 0.03).max(0.1);
        let field = egui::DragValue::new(&mut count)
            .range(range.start() / size_m..=range.end() / size_m)
            .speed(speed)
            .max_decimals(1)
            .suffix(format!(" {unit_name}"))
            .update_while_editing(false);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_sized([96.0, 22.0], field).labelled_by(label.id).on_hover_text(tip)
        });
    });
    if count != *metres / size_m {
        *metres = (count * size_m).clamp(*range.start(), *range.end());
    }
}

/// A one-line text field after its name. Returns whether Enter was pressed in the field.
pub(crate) fn text_field(
    ui: &mut Ui,
    name: &str,
    text: &mut String,
    example: &str,
    tip: &str,
) -> bool {
    let row = ui.horizontal(|ui| {
        let label = ui.label(name);
        let field = egui::TextEdit::singleline(text)
            .hint_text(example)
            .desired_width(f32::INFINITY)
            .margin(3);
        ui.add(field).labelled_by(label.id).on_hover_text(tip).lost_focus()
    });
    row.inner && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Enter))
}

/// A small warning, shown as a sentence.
pub(crate) fn warning(ui: &mut Ui, clause: impl ToString) {
    ui.colored_label(theme::ACCENT, RichText::new(capitalised(clause) + ".").small());
}

/// A small error message, for the control above it.
pub(crate) fn error_text(ui: &mut Ui, error: impl ToString) {
    ui.colored_label(theme::FAILURE, RichText::new(capitalised(error)).small());
}
