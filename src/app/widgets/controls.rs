//! The few kinds of control that the panels are made of.

use egui::emath::Numeric;
use egui::{
    Align, Align2, FontId, Layout, Rect, Response, RichText, Sense, Shape, Stroke, Ui, Vec2, vec2,
};

use super::keyboard::in_local_words;
use super::theme;
use crate::value::words::Unit;

pub(crate) fn section(ui: &mut Ui, title: &str) {
    ui.add_space(8.0);
    ui.label(
        RichText::new(title.to_uppercase())
            .size(11.0)
            .extra_letter_spacing(1.2)
            .color(theme::ACCENT),
    );
}

pub(crate) fn hint(ui: &mut Ui, text: impl Into<String>) {
    ui.label(RichText::new(text).small().color(theme::FAINT));
}

/// A slider as wide as the panel, under its name and its value with the unit.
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
        ui.add(slider).labelled_by(label.inner.id).on_hover_text(tip)
    })
    .inner
}

/// A row of equal buttons, each given as its value, name and tooltip, of which one is chosen.
pub(crate) fn choice<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 1.0;
        let width = (ui.available_width() + 3.0) / options.len() as f32 - 3.0;
        for &(option, name, tip) in options {
            let button = egui::Button::new(name).selected(*value == option);
            if ui.add_sized(vec2(width, 24.0), button).on_hover_text(in_local_words(tip)).clicked()
            {
                *value = option;
            }
        }
    });
}

/// A row of tabs within a panel, given as for [`choice`].
pub(crate) fn pages<T: PartialEq + Copy>(ui: &mut Ui, value: &mut T, options: &[(T, &str, &str)]) {
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 0.0;
        let width = ui.available_width() / options.len() as f32;
        for &(option, name, tip) in options {
            let text = RichText::new(name).size(13.0).color(if *value == option {
                theme::ACCENT
            } else {
                theme::FAINT
            });
            let tab = ui
                .add_sized(vec2(width, 24.0), egui::Button::new(text).frame(false))
                .on_hover_text(tip);
            if tab.clicked() {
                *value = option;
            }
            if *value == option || tab.has_focus() {
                ui.painter().hline(tab.rect.x_range(), tab.rect.bottom(), (2.0, theme::ACCENT));
            }
        }
    });
    ui.painter().hline(
        row.response.rect.x_range(),
        row.response.rect.bottom() + 1.0,
        ui.visuals().window_stroke,
    );
}

/// The button that a panel or a dialog leads to.
pub(crate) fn main_button(name: &str) -> egui::Button<'static> {
    egui::Button::new(RichText::new(name).color(egui::Color32::BLACK)).fill(theme::ACCENT)
}

/// Colours and their names, in two columns if they fit. Returns where each colour is.
pub(crate) fn legend(ui: &mut Ui, entries: &[(egui::Color32, String)]) -> Vec<Rect> {
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 17.0;
    let count = if entries.iter().any(|(colour, name)| {
        ui.fonts_mut(|fonts| {
            fonts.layout_no_wrap(name.clone(), FontId::proportional(12.5), *colour).size().x
        }) > ui.available_width() / 2.0 - 24.0
    }) {
        1
    } else {
        2
    };
    ui.columns(count, |columns| {
        entries
            .iter()
            .enumerate()
            .map(|(k, (colour, name))| {
                swatch(&mut columns[k / entries.len().div_ceil(count)], *colour, name)
            })
            .collect()
    })
}

/// One line of a legend. Returns where its colour is.
pub(crate) fn swatch(ui: &mut Ui, colour: egui::Color32, name: &str) -> Rect {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0;
        let (place, _) = ui.allocate_exact_size(vec2(16.0, 16.0), egui::Sense::hover());
        ui.painter().add(hexagon(
            place.center(),
            8.5,
            colour,
            egui::Stroke::new(0.6, theme::FAINT),
        ));
        ui.add(egui::Label::new(RichText::new(name).size(12.5)).truncate());
        place
    })
    .inner
}

/// A flat-topped hexagon.
pub(crate) fn hexagon(
    centre: egui::Pos2,
    radius: f32,
    fill: egui::Color32,
    stroke: egui::Stroke,
) -> egui::Shape {
    let corner =
        |k: u8| centre + egui::Vec2::angled(f32::from(k) * std::f32::consts::FRAC_PI_3) * radius;
    egui::Shape::convex_polygon((0..6).map(corner).collect(), fill, stroke)
}

/// A dialog over the whole window. The second result says that the user pressed Escape or clicked outside.
pub(crate) fn dialog<R>(
    ctx: &egui::Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    show_dialog(ctx, egui::Modal::new(egui::Id::unique(title)), title, width, contents)
}

/// The same over the side panel, so that the map stays in plain view.
pub(crate) fn side_dialog<R>(
    ctx: &egui::Context,
    title: &str,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    const WIDTH: f32 = 300.0;
    let id = egui::Id::unique(title);
    let area = egui::Modal::default_area(id).anchor(Align2::LEFT_TOP, vec2(6.0, 6.0));
    let modal = egui::Modal::new(id).area(area).backdrop_color(egui::Color32::from_black_alpha(24));
    show_dialog(ctx, modal, title, WIDTH, contents)
}

fn show_dialog<R>(
    ctx: &egui::Context,
    modal: egui::Modal,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> R,
) -> (R, bool) {
    let modal = modal.frame(theme::card().inner_margin(18)).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 50.0).max(100.0));
        ui.heading(title);
        ui.add_space(4.0);
        let room = (ctx.content_rect().height() - 100.0).max(40.0);
        egui::ScrollArea::vertical()
            .max_height(room)
            .min_scrolled_height(room)
            .show(ui, contents)
            .inner
    });
    let dismissed = modal.should_close();
    (modal.inner, dismissed)
}

/// Whether a dialog of this title should wait its turn.
pub(crate) fn is_behind_another(ctx: &egui::Context, title: &str) -> bool {
    ctx.memory(|memory| memory.top_modal_layer())
        .is_some_and(|top| top.id != egui::Id::unique(title))
}

/// A dialog's buttons, added from the right.
pub(crate) fn button_row<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(8.0);
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

/// The natural logarithm of this frame's zoom by wheel, two-finger scroll or pinch. Positive is closer.
pub(crate) fn zoom_input(ui: &Ui) -> f64 {
    /// One notch of a wheel scrolls 40 points.
    const ZOOM_PER_POINT: f32 = 0.0055;
    ui.input(|input| {
        f64::from(input.smooth_scroll_delta().y * ZOOM_PER_POINT + input.zoom_delta().ln())
    })
}

/// Whether Enter was pressed with no control in focus, which stands for a dialog's main button.
pub(crate) fn entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
        && ui.memory(|memory| memory.focused().is_none())
        && !ui.is_sizing_pass()
}

/// A row of equal buttons, each given as its name and tooltip. Returns the index of one that was clicked.
pub(crate) fn buttons(ui: &mut Ui, buttons: &[(&str, &str)]) -> Option<usize> {
    let options: Vec<_> =
        buttons.iter().enumerate().map(|(k, &(name, tip))| (Some(k), name, tip)).collect();
    let mut clicked = None;
    choice(ui, &mut clicked, &options);
    clicked
}

/// The rest of a status line, from its left.
pub(crate) fn status_text(ui: &mut Ui, text: impl Into<egui::WidgetText>) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        ui.add(egui::Label::new(text).truncate())
    });
}

/// A length that is kept in metres, and shown in the unit of heights. It is typed or dragged, faster as it grows.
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

/// A compass in the corner of a map whose top faces `heading_rad` from north.
pub(crate) fn compass(ui: &Ui, map: Rect, heading_rad: f64) -> Response {
    let centre = map.right_top() + vec2(-36.0, 36.0);
    let response = ui.interact(
        Rect::from_center_size(centre, Vec2::splat(48.0)),
        egui::Id::unique("compass"),
        Sense::CLICK,
    );
    let (painter, north) =
        (ui.painter_at(map), Vec2::angled(-heading_rad as f32 - std::f32::consts::FRAC_PI_2));
    painter.circle_filled(centre, 24.0, theme::BACKING);
    let hub = centre - north * 5.0;
    for (way, colour) in [(north, theme::ACCENT), (-north, theme::FAINT)] {
        painter.add(Shape::convex_polygon(
            vec![hub + way * 13.0, hub - way.rot90() * 4.5, hub + way.rot90() * 4.5],
            colour,
            Stroke::NONE,
        ));
    }
    painter.text(
        centre + north * 15.5,
        Align2::CENTER_CENTER,
        "N",
        FontId::proportional(11.0),
        theme::TEXT,
    );
    response
}

/// A line of text after its name. Returns whether Enter was pressed in it.
pub(crate) fn entry(ui: &mut Ui, name: &str, text: &mut String, example: &str, tip: &str) -> bool {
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

/// What is wrong with the control above.
pub(crate) fn complaint(ui: &mut Ui, error: impl ToString) {
    ui.colored_label(theme::FAILURE, RichText::new(crate::value::words::sentence(error)).small());
}
