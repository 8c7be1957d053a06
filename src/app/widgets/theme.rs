//! The window's colours, fonts and spacing.

use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert};
use egui::{Color32, CornerRadius, FontFamily, FontId, Margin, Stroke, TextStyle, vec2};

use crate::map::text::fallback;
use crate::map::text::font::Face;
use crate::value::colour::Rgb;

pub(crate) const TEXT: Color32 = Color32::from_rgb(226, 231, 240);
pub(crate) const FAINT: Color32 = Color32::from_rgb(146, 159, 182);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(240, 190, 98);
pub(crate) const FAILURE: Color32 = Color32::from_rgb(255, 146, 128);
pub(crate) const GOOD: Color32 = Color32::from_rgb(126, 220, 150);
/// The translucent background of a small caption on a map.
pub(crate) const BACKING: Color32 = Color32::from_rgba_premultiplied(10, 14, 22, 200);
pub(crate) const PANEL: Color32 = Color32::from_rgb(18, 24, 37);
pub(crate) const BAR: Color32 = Color32::from_rgb(12, 17, 28);
const LINE: Color32 = Color32::from_rgb(40, 51, 73);
const CONTROL: Color32 = Color32::from_rgb(38, 50, 74);

/// The font family for the bold words of a note.
pub(crate) const BOLD_FAMILY: &str = "bold";

pub(crate) const SIDE_PANEL_WIDTH: f32 = 252.0;

pub(crate) fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

/// The frame of anything that floats over the map.
pub(crate) fn card() -> egui::Frame {
    egui::Frame::new()
        .fill(PANEL)
        .stroke(Stroke::new(1.0, LINE))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(14, 10))
}

/// Ubuntu Light, with DejaVu for the rarer accents of Latin, Greek and Cyrillic and for bold words.
fn fonts() -> egui::FontDefinitions {
    let files = [
        ("Ubuntu", epaint_default_fonts::UBUNTU_LIGHT),
        ("DejaVu", dejavu::sans_condensed::regular()),
        (BOLD_FAMILY, dejavu::sans_condensed::bold()),
    ];
    let regular = vec!["Ubuntu".to_owned(), "DejaVu".to_owned()];
    let families = [
        (FontFamily::Proportional, regular.clone()),
        // egui lays out its own warnings in this family.
        (FontFamily::Monospace, regular),
        (FontFamily::Name(BOLD_FAMILY.into()), vec![BOLD_FAMILY.to_owned()]),
    ];
    let font_data =
        files.map(|(name, bytes)| (name.to_owned(), egui::FontData::from_static(bytes).into()));
    egui::FontDefinitions { font_data: font_data.into(), families: families.into() }
}

/// An installed font for characters that the window's own fonts lack.
fn installed_font(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let font = fallback::font_with(&[request.cluster.chars().next()?], Face::Upright)?;
    let data = egui::FontData::from_blob(Arc::new(font.bytes), font.index);
    Some(FontInsert::new(&font.postscript_name, data, Vec::new()))
}

pub(crate) fn apply(ctx: &egui::Context) {
    ctx.set_fonts(fonts());
    ctx.add_font_provider(Arc::new(installed_font));
    // The desktops allow half a second. egui measures by frames, which can take a good part of that.
    ctx.options_mut(|options| options.input_options.max_double_click_delay = 0.5);
    ctx.set_theme(egui::Theme::Dark);
    ctx.all_styles_mut(|style| {
        for (kind, size) in [
            (TextStyle::Body, 14.0),
            (TextStyle::Button, 14.0),
            (TextStyle::Small, 12.0),
            (TextStyle::Heading, 18.0),
        ] {
            style.text_styles.insert(kind, FontId::proportional(size));
        }
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.button_padding = vec2(10.0, 3.0);
        style.spacing.interact_size.y = 22.0;
        style.spacing.slider_rail_height = 4.0;
        style.spacing.icon_width = 16.0;
        style.spacing.tooltip_width = 320.0;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = PANEL;
        visuals.window_stroke = Stroke::new(1.0, LINE);
        visuals.extreme_bg_color = Color32::from_rgb(8, 12, 21);
        visuals.hyperlink_color = Color32::from_rgb(132, 190, 255);
        visuals.weak_text_color = Some(FAINT);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        visuals.selection.bg_fill = Color32::from_rgb(52, 104, 164);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.text_cursor.blink = false;
        let widgets = &mut visuals.widgets;
        let lit = Color32::from_rgb(56, 74, 108);
        for (state, fill, edge) in [
            (&mut widgets.noninteractive, PANEL, LINE),
            (&mut widgets.inactive, CONTROL, Color32::TRANSPARENT),
            (&mut widgets.hovered, lit, Color32::TRANSPARENT),
            (&mut widgets.active, lit, ACCENT),
            (&mut widgets.open, lit, LINE),
        ] {
            (state.bg_fill, state.weak_bg_fill) = (fill, fill);
            state.bg_stroke = Stroke::new(1.0, edge);
            state.fg_stroke = Stroke::new(1.3, TEXT);
            state.corner_radius = CornerRadius::same(5);
            state.expansion = 0.0;
        }
    });
}
