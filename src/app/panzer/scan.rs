//! The underlay tool: choose a scan, click hex centres on it, and fit the grid.

use std::path::{Path, PathBuf};

use egui::{Context, Ui};
use glam::{DAffine2, DVec2};

use super::map_dialog::stagger_choice;
use crate::app::documents::file_picker::FilePicker;
use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::picture_textures::PictureTextures;
use crate::app::widgets::question::Answer;
use crate::app::widgets::screen::ScreenCanvas;
use crate::app::widgets::{controls, modal, theme};
use crate::hex::{HexBounds, IdStyle, Stagger, hex_at, hexagon};
use crate::io::image_file::ImageError;
use crate::io::paths::{absolute, file_name};
use crate::map::canvas::FlatCanvas;
use crate::map::theme::paper;
use crate::panzer::{Anchor, GridFit, MapHistory, PanzerMap, Underlay};
use crate::value::colour::Rgba;

/// The longer side, in hex radii, of the raw scan: the image as it is shown alone while the grid is fitted.
const RAW_SIDE: f64 = 60.0;
/// The maximum number of control points. Three fix the affine fit, and a fourth measures its error.
const MAX_POINTS: usize = 4;
/// A fit whose error exceeds this fraction of a hex probably has a wrong id or the wrong stagger.
const POOR_FIT_HEXES: f64 = 0.08;
/// A click within this many hex radii of a control point moves it instead of adding one.
const GRAB_DISTANCE: f64 = 0.8;
const MARK_INK: Rgba = [220, 30, 60, 255];

/// A scan on which the user is clicking hex centres.
struct ScanFitting {
    image: PathBuf,
    /// The control points: a position in the scan's pixels, and its hex's id as typed so far.
    points: Vec<(DVec2, String)>,
    /// The stagger to fit with, or `None` for the map's.
    stagger: Option<Stagger>,
    /// The point whose id is to be typed next.
    focus: Option<usize>,
}

impl ScanFitting {
    /// The control points as anchors, or `None` until every point has a valid id.
    fn anchors(&self) -> Option<Vec<Anchor>> {
        self.points
            .iter()
            .map(|(pixel, id)| {
                Some(Anchor { id: IdStyle::Lettered.parse(id).ok()?, pixel: *pixel })
            })
            .collect()
    }

    /// Whether any typed id is lettered. The map's ids then become lettered, to match those printed on the scan.
    fn has_lettered_ids(&self) -> bool {
        self.points.iter().any(|(_, id)| id.contains(char::is_alphabetic))
    }
}

#[derive(Default)]
pub(super) struct ScanTool {
    fitting: Option<ScanFitting>,
    picker: Option<FilePicker>,
    /// Reads the scan in the background, keyed by its path.
    loader: Task<Result<PictureTextures, ImageError>, PathBuf>,
}

impl ScanTool {
    pub fn is_busy(&self) -> bool {
        self.loader.is_running()
    }

    /// Starts to fit a scan, from some control points with their ids as text.
    pub fn start_fitting(&mut self, image: PathBuf, points: Vec<(DVec2, String)>) {
        if self.image().is_none() {
            // A file that could not be read is tried again.
            self.loader = Task::default();
        }
        let image = absolute(&image);
        self.fitting = Some(ScanFitting { image, points, stagger: None, focus: None });
    }

    /// Reads whichever scan is wanted now, and waits for it if `blocking`. Returns whether a scan that
    /// the user chose has just been read.
    pub fn update(
        &mut self,
        ctx: &Context,
        map: &PanzerMap,
        blocking: bool,
    ) -> Result<bool, String> {
        let wanted = self.fitting.as_ref().map(|fitting| &fitting.image);
        let wanted = wanted.or(map.underlay.as_ref().map(|underlay| &underlay.image));
        let Some(path) = wanted.cloned() else {
            self.loader = Task::default();
            return Ok(false);
        };
        if self.loader.last_key() != Some(&path) {
            self.loader = Task::default();
        }

        self.loader.request(Schedule::blocking_if(blocking, ctx), path, |_| {
            let ctx = ctx.clone();
            move |path, _| Some(PictureTextures::load(&ctx, &path))
        });
        let outcome = match (self.loader.poll(), self.loader.value()) {
            (Ok(false), _) => return Ok(false),
            (Err(failed), _) => Err(failed.to_string()),
            (_, Some(Err(error))) => Err(error.to_string()),
            _ => Ok(self.fitting.is_some()),
        };
        ctx.request_repaint();
        outcome.inspect_err(|_| self.fitting = None)
    }

    fn image(&self) -> Option<&PictureTextures> {
        self.loader.value()?.as_ref().ok()
    }

    fn radii_per_raw_px(&self) -> Option<f64> {
        self.fitting.as_ref().and(self.image()).map(|image| RAW_SIDE / image.size_px.max_element())
    }

    /// The minimum and maximum corners of the raw scan in hex radii, while it is being fitted.
    pub fn raw_extent(&self) -> Option<[DVec2; 2]> {
        Some([DVec2::ZERO, self.image()?.size_px * self.radii_per_raw_px()?])
    }

    /// Adds a control point, to a tenth of a pixel. Moves the nearest instead if it is close or there are enough.
    pub fn click(&mut self, place: DVec2) {
        let (Some(scale), Some(fitting)) = (self.radii_per_raw_px(), &mut self.fitting) else {
            return;
        };
        let pixel = (place / scale * 10.0).round() / 10.0;
        let full = fitting.points.len() >= MAX_POINTS;
        let nearest = fitting
            .points
            .iter_mut()
            .min_by(|a, b| a.0.distance(pixel).total_cmp(&b.0.distance(pixel)));
        match nearest.filter(|point| full || point.0.distance(pixel) * scale < GRAB_DISTANCE) {
            Some(point) => point.0 = pixel,
            None => {
                fitting.focus = Some(fitting.points.len());
                fitting.points.push((pixel, String::new()));
            }
        }
    }

    fn fitted(&self, map: &PanzerMap) -> Option<(&PictureTextures, GridFit)> {
        let underlay = map.underlay.as_ref()?;
        let image = self.loader.value_for(&underlay.image)?.as_ref().ok();
        image.zip(GridFit::of(&underlay.anchors, map.stagger()))
    }

    /// The map's opacity over the scan, from 0 to 1. It is 1 while there is no fitted scan.
    pub fn map_opacity(&self, map: &PanzerMap) -> f32 {
        self.fitted(map)
            .and(map.underlay.as_ref())
            .map_or(1.0, |underlay| f32::from(underlay.opacity_percent) / 100.0)
    }

    pub fn draw_fitted(&self, canvas: &mut ScreenCanvas<'_>, map: &PanzerMap, opacity: f32) {
        if opacity > 0.0
            && let Some((image, fit)) = self.fitted(map)
        {
            image.draw(canvas, fit.sheet_from_scan, opacity);
        }
    }

    /// Draws the scan without the map, with its control points and samples of the fitted grid.
    pub fn draw_raw(&self, canvas: &mut ScreenCanvas<'_>, map: &PanzerMap) {
        let (Some(scale), Some(fitting), Some(image)) =
            (self.radii_per_raw_px(), &self.fitting, self.image())
        else {
            return;
        };
        image.draw(canvas, DAffine2::from_scale(DVec2::splat(scale)), 1.0);
        let stagger = fitting.stagger.unwrap_or(map.stagger());
        if let Some(anchors) = fitting.anchors()
            && let Some(fit) = GridFit::of(&anchors, stagger)
        {
            let scan_from_sheet = fit.sheet_from_scan.inverse();
            let near = anchors.iter().flat_map(|anchor| {
                PanzerMap::stroke(stagger.hex(anchor.id), stagger.hex(anchor.id), 3)
            });
            let middle = hex_at(fit.sheet_from_scan.transform_point2(image.size_px / 2.0));
            for hex in near.chain(PanzerMap::stroke(middle, middle, 3)) {
                let corners =
                    hexagon(hex).map(|corner| scan_from_sheet.transform_point2(corner) * scale);
                canvas.outline(&corners, 1.2, MARK_INK);
            }
        }
        let one_pt = canvas.finest();
        for (k, (pixel, id)) in fitting.points.iter().enumerate() {
            for arm in [DVec2::X, DVec2::Y].map(|direction| direction * 11.0 * one_pt) {
                canvas.line(&[pixel * scale - arm, pixel * scale + arm], 2.0 * one_pt, MARK_INK);
            }
            let (label, above) =
                (format!("{} {id}", k + 1), pixel * scale - DVec2::Y * 24.0 * one_pt);
            canvas.text(label.trim(), above, 14.0 * one_pt, paper::TEXT, Some(paper::CREAM));
        }
    }

    pub fn panel(&mut self, ui: &mut Ui, history: &mut MapHistory, map_path: Option<&Path>) {
        if self.fitting.is_some() {
            return self.fitting_panel(ui, history);
        }
        controls::hint(
            ui,
            "Trace a paper map: load its scan, fit the grid to it, then mark the terrain in Edit.",
        );
        if controls::buttons(ui, &[("Load a scan…", "A PNG, JPEG, TIFF, WebP or BMP")]).is_some()
        {
            self.picker = Some(FilePicker::open(ui.ctx(), "Open a scan", map_path));
        }
        let Some(underlay) = history.map().underlay.clone() else { return };
        ui.label(file_name(&underlay.image));
        show_fit_quality(
            ui,
            GridFit::of(&underlay.anchors, history.map().stagger()),
            underlay.anchors.len(),
        );
        let buttons = [
            ("Fit again", "Move the points or change their ids"),
            ("Remove scan", "Keep the map without it"),
        ];
        match controls::buttons(ui, &buttons) {
            Some(0) => {
                let point =
                    |anchor: &Anchor| (anchor.pixel, history.map().id_style().text(anchor.id));
                self.start_fitting(underlay.image, underlay.anchors.iter().map(point).collect())
            }
            Some(_) => history.step(|map| map.underlay = None),
            None => {}
        }
        opacity_slider(ui, history);
    }

    fn fitting_panel(&mut self, ui: &mut Ui, history: &mut MapHistory) {
        let Some(fitting) = &mut self.fitting else { return };
        controls::hint(
            ui,
            "Click the centres of three or four hexes far apart, and type the id of each.",
        );
        let mut removed = None;
        for (k, (_, id)) in fitting.points.iter_mut().enumerate() {
            ui.horizontal(|ui| {
                let label = ui.label(format!("Hex {}", k + 1));
                let colour =
                    if IdStyle::Lettered.parse(id).is_ok() { theme::TEXT } else { theme::FAILURE };
                let field =
                    egui::TextEdit::singleline(id).hint_text("0302 or C2").text_color(colour);
                let field = ui.add(field.desired_width(84.0).margin(3));
                let field = field.labelled_by(label.id).on_hover_text("The id printed in that hex");
                if fitting.focus.take_if(|focus| *focus == k).is_some() {
                    field.request_focus();
                }
                if ui.button("Remove").on_hover_text("Forget this point").clicked() {
                    removed = Some(k);
                }
            });
        }
        if let Some(k) = removed {
            fitting.points.remove(k);
        }
        let mut stagger = fitting.stagger.unwrap_or(history.map().stagger());
        stagger_choice(ui, &mut stagger);
        fitting.stagger = Some(stagger);
        let anchors = fitting.anchors().unwrap_or_default();
        let (fit, is_lettered) = (GridFit::of(&anchors, stagger), fitting.has_lettered_ids());
        show_fit_quality(ui, fit, anchors.len());
        let (used, cancelled) = modal::button_row(ui, |ui| {
            let main_button = ui.add_enabled(fit.is_some(), controls::main_button("Use this fit"));
            (main_button.clicked(), ui.button("Cancel").clicked())
        });
        if used && let Some(ScanFitting { image, .. }) = self.fitting.take() {
            history.step(|map| {
                map.set_stagger(stagger);
                if is_lettered {
                    map.set_id_style(IdStyle::Lettered);
                }
                let grown =
                    anchors.iter().map(|anchor| anchor.id).fold(map.bounds(), HexBounds::including);
                if grown != map.bounds() && grown.checked().is_ok() {
                    map.resize(grown);
                }
                let opacity_percent = match &map.underlay {
                    Some(old) if old.image == image => old.opacity_percent,
                    _ => Underlay::DEFAULT_OPACITY_PERCENT,
                };
                map.underlay = Some(Underlay { image, anchors, opacity_percent });
            });
        } else if cancelled {
            self.fitting = None;
        }
    }

    pub fn dialogs(&mut self, ctx: &Context) {
        match self.picker.as_mut().map(|picker| picker.show(ctx)) {
            None | Some(Answer::Waiting) => return,
            Some(Answer::Chosen(path)) => self.start_fitting(path, Vec::new()),
            Some(Answer::Cancelled) => {}
        }
        self.picker = None;
        ctx.request_repaint();
    }
}

fn show_fit_quality(ui: &mut Ui, fit: Option<GridFit>, points: usize) {
    let Some(fit) = fit else {
        return controls::hint(ui, "A fit needs three hexes, with ids, that are not in a line.");
    };
    let error = match points {
        3 => "Three points always fit; a fourth measures the error.".to_owned(),
        _ => format!("Error {:.1} pixels, {:.0}% of a hex.", fit.error_px, fit.error_hexes * 100.0),
    };
    let (colour, advice) = match fit.error_hexes > POOR_FIT_HEXES {
        true => (theme::FAILURE, " Check the ids, and which columns sit lower."),
        false => (theme::TEXT, ""),
    };
    ui.colored_label(colour, format!("{error} Stretch {:.1}%.{advice}", fit.stretch * 100.0));
}

/// Shows the slider for the map's opacity over its scan. One drag is one undo step.
pub(super) fn opacity_slider(ui: &mut Ui, history: &mut MapHistory) {
    let Some(underlay) = &history.map().underlay else { return };
    let mut percent = underlay.opacity_percent;
    let tip = "The map's opacity; at 0% there is the scan alone";
    let slider =
        controls::slider(ui, "Map over scan", format!("{percent}%"), &mut percent, 0..=100, tip);
    if slider.changed() {
        history.edit(|map| {
            if let Some(underlay) = &mut map.underlay {
                underlay.opacity_percent = percent;
            }
        });
    }
    if controls::is_released(&slider) || (slider.changed() && !slider.is_pointer_button_down_on()) {
        history.end_step();
    }
}
