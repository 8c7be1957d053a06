//! The dialog that previews the planet from a heightmap, with options for how to interpret the picture.

use egui::{
    Color32, ColorImage, Context, Rect, Sense, TextureHandle, TextureOptions, Ui, pos2, vec2,
};

use crate::app::planet::setting_sliders::{LAND, SEA_LEVEL};
use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::question::{self, Answer};
use crate::app::widgets::{controls, theme};
use crate::campaign::heightmap_file::{HeightmapPicture, ImportedHeightmap};
use crate::grid::{CellId, LatLon, Level};
use crate::io::image_file::ImageError;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::Look;
use crate::world::{HeightmapOptions, Refinement, Settings, World};

const PICTURE_PX: [usize; 2] = [520, 260];

/// What the user chose to do with the picture.
pub(super) enum Previewed {
    Settings(Settings),
    /// Places the picture as a map of part of the planet instead.
    Part(HeightmapPicture),
}

pub(super) struct HeightmapPreview {
    picture: HeightmapPicture,
    /// The heightmaps read from the picture, as `[plain, inverted]`.
    readings: [ImportedHeightmap; 2],
    is_inverted: bool,
    keeps_coast: bool,
    /// The eastward rotation. The preview only shifts its texture, so the slider does not regenerate the world.
    turn_deg: i32,
    settings: Settings,
    /// A summary of how the heightmap was interpreted, and an equirectangular picture of the planet.
    planet: Task<(String, ColorImage), Settings>,
    texture: Option<TextureHandle>,
}

fn equirectangular_picture(world: &World) -> ColorImage {
    let ([width, height], mut reader) = (PICTURE_PX, world.reader());
    let colouring = Colouring::new(Look::default(), None);
    let pixel = |k: usize| {
        let lat_deg = 90.0 - 180.0 * ((k / width) as f64 + 0.5) / height as f64;
        let lon_deg = 360.0 * ((k % width) as f64 + 0.5) / width as f64 - 180.0;
        let place = LatLon::new(lat_deg, lon_deg).expect("a pixel's middle is on the planet");
        let cell = CellId::at(place, Level::BASE);
        let [red, green, blue] = colouring.colour(cell, &reader.ground(cell), || 0.0);
        Color32::from_rgb(red, green, blue)
    };
    ColorImage::new(PICTURE_PX, (0..width * height).map(pixel).collect())
}

impl HeightmapPreview {
    /// Interprets the picture both ways. This is slow, so call it in the background.
    pub fn new(picture: HeightmapPicture, settings: Settings) -> Result<Self, ImageError> {
        let planet = picture.as_planet();
        let read =
            |is_inverted| planet.interpret(HeightmapOptions { is_inverted, ..Default::default() });
        let (plain, inverted) = rayon::join(|| read(false), || read(true));
        let mut preview = Self {
            readings: [plain?, inverted?],
            picture,
            is_inverted: false,
            keeps_coast: true,
            turn_deg: 0,
            settings,
            planet: Task::default(),
            texture: None,
        };
        preview.update_settings();
        Ok(preview)
    }

    fn reading(&self) -> &ImportedHeightmap {
        &self.readings[usize::from(self.is_inverted)]
    }

    fn update_settings(&mut self) {
        let mut heightmap = self.reading().heightmap.clone();
        heightmap.options.follows_land_percent = !self.keeps_coast;
        self.settings =
            self.reading().with_suggested_land(self.settings.clone()).with_relief_of(heightmap);
    }

    pub fn show(&mut self, ctx: &Context) -> Answer<Previewed> {
        question::ask(ctx, "A planet from your picture", PICTURE_PX[0] as f32, |ui| {
            self.show_planet(ui);
            self.show_choices(ui);
            let tip = "Lay it on the globe as a flat map, at its true size";
            if ui.button("It shows only a part").on_hover_text(tip).clicked() {
                return Answer::Chosen(Previewed::Part(self.picture.clone()));
            }
            match question::confirm_buttons(ui, "Use it") {
                Answer::Chosen(()) => {
                    let mut settings = self.settings.clone();
                    if let Some(heightmap) = &mut settings.heightmap {
                        heightmap.options.turn_deg = self.turn_deg.into();
                    }
                    Answer::Chosen(Previewed::Settings(settings))
                }
                Answer::Cancelled => Answer::Cancelled,
                Answer::Waiting => Answer::Waiting,
            }
        })
    }

    fn show_planet(&mut self, ui: &mut Ui) {
        let (settings, reading) = (&self.settings, &self.readings[usize::from(self.is_inverted)]);
        let is_fresh = self.planet.update(Schedule::Background(ui.ctx()), settings.clone(), |_| {
            let reading = reading.clone();
            move |settings, _| {
                Some((reading.summary(&settings), equirectangular_picture(&World::new(&settings))))
            }
        });
        let width = ui.available_width();
        let (frame, _) = ui.allocate_exact_size(vec2(width, width / 2.0), Sense::hover());
        ui.painter().rect_filled(frame, 0.0, theme::BACKING);
        let Some((made_for, (summary, image))) = self.planet.finished() else {
            return controls::hint(ui, "Making the planet…");
        };
        self.texture.take_if(|_| is_fresh);
        let texture = self.texture.get_or_insert_with(|| {
            ui.ctx().load_texture("heightmap", image.clone(), TextureOptions::LINEAR_REPEAT)
        });
        let left = -self.turn_deg as f32 / 360.0;
        let tint = Color32::from_gray(if made_for == settings { 255 } else { 150 });
        let uv = Rect::from_min_max(pos2(left, 0.0), pos2(left + 1.0, 1.0));
        ui.painter().image(texture.id(), frame, uv, tint);
        controls::hint(ui, format!("{summary}."));
        for warning in reading.cautions() {
            controls::warning(ui, warning);
        }
    }

    fn show_choices(&mut self, ui: &mut Ui) {
        let has_own_coast = self.reading().heightmap.has_own_coast();
        let is_changed = ui.horizontal(|ui| {
            let invert = ui.checkbox(&mut self.is_inverted, "Invert");
            let keep = egui::Checkbox::new(&mut self.keeps_coast, "Keep its own coast");
            let keep = ui
                .add_enabled(has_own_coast, keep)
                .on_hover_text("Or else Land sets the sea's level");
            invert.on_hover_text("Dark is high, or land and sea change places").changed()
                || keep.changed()
        });
        if is_changed.inner {
            self.update_settings();
        }
        if has_own_coast && self.keeps_coast {
            let can_move = self.settings.refinement != Refinement::V1;
            ui.add_enabled_ui(can_move, |ui| SEA_LEVEL.show(ui, &mut self.settings));
        } else {
            LAND.show(ui, &mut self.settings);
        }
        let shown =
            format!("{}° {}", self.turn_deg.abs(), if self.turn_deg < 0 { "west" } else { "east" });
        let tip = "Moves the picture round the planet";
        controls::slider(ui, "Turn", shown, &mut self.turn_deg, -180..=180, tip);
    }
}
