//! Draws the arena's lit floor, walls and sight rays, and then the figures. A square is one unit wide.

use egui::{ColorImage, Rect, Ui};
use glam::DVec2;

use super::ArenaTab;
use super::squares::{centre, part_of, square_at, squares_between};
use super::vision::Visibility;
use crate::app::widgets::screen::{MapTextures, ScreenCanvas, WHOLE_TEXTURE, colour};
use crate::arena::ArenaLayout;
use crate::map::canvas::FlatCanvas;
use crate::map::theme::arena as inks;
use crate::map::theme::arena::lit;
use crate::sight::Square;
use crate::value::colour::{Rgba, mixed};
use crate::world::Seed;

/// How much darker a corner of floor is for each square out of sight that touches it.
const SHADOW_PER_SQUARE: f64 = 0.2;
/// Below this many points per square, the arena is drawn as one texture.
const MIN_DETAIL_SCALE: f64 = 9.0;

impl ArenaTab {
    pub(super) fn draw_board(&mut self, ui: &mut Ui, rect: Rect) {
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, colour(inks::DARK));
        let mut symbols: MapTextures = std::mem::take(&mut self.symbols);
        let overview =
            (self.view.scale() < MIN_DETAIL_SCALE).then(|| self.overview_texture(ui.ctx()));
        let mut canvas = ScreenCanvas::new(&painter, &self.view, &mut symbols);
        match overview {
            Some((texture, [low, high])) => {
                canvas.image(texture, WHOLE_TEXTURE, 1.0, |corner| low + (high - low) * corner)
            }
            None => self.draw_squares(&mut canvas),
        }
        for &travel in self.vision.fan.iter().flat_map(|(fan, _)| &fan.rays) {
            let end = centre(self.game.player) + DVec2::from(travel);
            canvas.line(&[self.player_place(), end], canvas.finest(), inks::RAY);
        }
        self.draw_figures(&mut canvas);
        if self.animation.is_some()
            && let Some(shot) = self.game.shot
        {
            self.draw_shot(&mut canvas, shot);
        }
        self.draw_aim(&mut canvas);
        drop(canvas);
        self.symbols = symbols;
    }

    /// The minimum and maximum corners of the visible part of the arena, rounded outward to whole squares.
    fn squares_in_view(&self) -> [DVec2; 2] {
        let [low, high] = self.view.area();
        let size = DVec2::from(self.game.walls.size().map(f64::from));
        [low.floor(), high.ceil()].map(|corner| corner.clamp(DVec2::ZERO, size))
    }

    fn draw_squares(&self, canvas: &mut ScreenCanvas<'_>) {
        let [low, high] = self.squares_in_view().map(square_at);
        let lamp = self.player_place();
        let mut obstacles = Vec::new();
        let last = self.game.walls.size().map(|side| i32::from(side) - 1);
        let on_border = |square: Square| {
            square.x.min(square.y) == 0 || square.x == last[0] || square.y == last[1]
        };
        let obstacle_colours = match self.current.settings.layout {
            _ if self.files.path.is_some() => None,
            ArenaLayout::Woods => Some(inks::TRUNK),
            ArenaLayout::Boulders | ArenaLayout::Open => Some(inks::BOULDER),
            _ => None,
        };
        for square in squares_between(low, high) {
            let visibility = self.visibility(square);
            if visibility == Visibility::Hidden {
                continue;
            }
            let wall_at = |step: [i32; 2]| self.game.walls.is_blocked(square.plus(step));
            // A hidden wall must not show in how its neighbours are drawn.
            let wall_shown = |step: [i32; 2]| {
                wall_at(step) && self.visibility(square.plus(step)) != Visibility::Hidden
            };
            let [noise, ..] = Seed::from(square.x as u64).mix(square.y as u64).signed_units();
            // How many unseen squares touch each corner. Blending these bilinearly softens the shadows' edges.
            let dark_squares = [[-1, -1], [1, -1], [-1, 1], [1, 1]].map(|[x, y]| {
                [[x, 0], [0, y], [x, y]]
                    .iter()
                    .filter(|&&step| !self.vision.shows(square.plus(step)))
                    .count() as f64
            });
            let shadow_at = |corner: DVec2| {
                let fraction = corner - centre(square) + 0.5;
                let count = DVec2::new(dark_squares[0], dark_squares[2])
                    .lerp(DVec2::new(dark_squares[1], dark_squares[3]), fraction.x)
                    .dot(DVec2::new(1.0 - fraction.y, fraction.y));
                if wall_at([0, 0]) { 0.0 } else { (count * SHADOW_PER_SQUARE) as f32 }
            };
            // `part` is left, top, right and bottom, as fractions of the square.
            let mut paint = |part: [f64; 4], base: Rgba| {
                let shade = |corner: DVec2| {
                    if visibility == Visibility::Lit {
                        mixed(
                            lit(base, corner.distance(lamp), noise),
                            inks::DARK,
                            shadow_at(corner),
                        )
                    } else {
                        inks::dim(base)
                    }
                };
                canvas.gradient(part_of(square, part).map(|corner| (corner, shade(corner))));
            };
            if !on_border(square)
                && let Some(rings) = obstacle_colours
            {
                paint([0.0, 0.0, 1.0, 1.0], inks::TURF);
                if wall_at([0, 0]) {
                    let shade = |base| match visibility {
                        Visibility::Lit => lit(base, centre(square).distance(lamp), noise),
                        _ => inks::dim(base),
                    };
                    obstacles.push((centre(square) + 0.02 * noise, rings.map(shade)));
                }
            } else if wall_at([0, 0]) {
                let top_face_end = if wall_shown([0, 1]) { 1.0 } else { 0.72 };
                paint([0.0, 0.0, 1.0, 1.0], inks::WALL_FACE);
                paint([0.0, 0.0, 1.0, top_face_end], inks::WALL_EDGE);
                let rim = |step: [i32; 2]| if wall_shown(step) { 0.015 } else { 0.08 };
                paint(
                    [rim([-1, 0]), rim([0, -1]), 1.0 - rim([1, 0]), top_face_end - rim([0, 1])],
                    inks::WALL_TOP,
                );
                if top_face_end < 1.0 {
                    for joint in [[0.0, 0.84, 1.0, 0.87], [0.48, 0.72, 0.51, 0.84]] {
                        paint(joint, inks::JOINT);
                    }
                }
            } else if self.game.water.covers(square) {
                paint([0.0, 0.0, 1.0, 1.0], inks::WATER);
                for (left, top) in [(0.2 + 0.12 * noise, 0.28), (0.45 - 0.12 * noise, 0.7)] {
                    paint([left, top, left + 0.35, top + 0.04], inks::RIPPLE);
                }
            } else {
                paint([0.0, 0.0, 1.0, 1.0], inks::JOINT);
                paint([0.025, 0.025, 0.975, 0.975], inks::FLOOR);
                if wall_shown([0, -1]) {
                    paint([0.0, 0.0, 1.0, 0.14], mixed(inks::FLOOR, inks::DARK, 0.45));
                }
            }
        }
        for (ring, radius) in [0.54, 0.4, 0.2].into_iter().enumerate() {
            for (place, colours) in &obstacles {
                canvas.disc(*place, radius, colours[ring]);
            }
        }
        if self.vision.fan.is_some() {
            for square in squares_between(low, high).filter(|&square| self.vision.misses(square)) {
                canvas.outline(&part_of(square, [0.16, 0.16, 0.84, 0.84]), 2.0, inks::MISSED);
            }
        }
    }

    /// A cached texture of the squares in view, with at most one texel per point, and the area that it covers.
    fn overview_texture(&mut self, ctx: &egui::Context) -> (egui::TextureId, [DVec2; 2]) {
        let area @ [low, high] = self.squares_in_view();
        // The revision and the two switches, packed into one number that changes whenever the picture does.
        let state = self.vision.revision * 4
            + u64::from(self.is_revealed()) * 2
            + u64::from(self.remembers_walls);
        let kept = self.overview.take().filter(|(old, shown, _)| (*old, *shown) == (state, area));
        let (.., texture) = kept.unwrap_or_else(|| {
            let size = ((high - low) * self.view.scale().min(1.0)).ceil().max(DVec2::ONE);
            let [width, height] = size.to_array().map(|side| side as usize);
            let texel = |k: usize| {
                let place = low
                    + (high - low) * (DVec2::new((k % width) as f64, (k / width) as f64) + 0.5)
                        / size;
                let base = if self.game.walls.is_blocked(square_at(place)) {
                    inks::WALL_TOP
                } else if self.game.water.covers(square_at(place)) {
                    inks::WATER
                } else {
                    inks::FLOOR
                };
                colour(match self.visibility(square_at(place)) {
                    _ if self.vision.misses(square_at(place)) => inks::MISSED,
                    Visibility::Lit => lit(base, place.distance(centre(self.game.player)), 0.0),
                    Visibility::Dim => inks::dim(base),
                    Visibility::Hidden => inks::DARK,
                })
            };
            let image = ColorImage::new([width, height], (0..width * height).map(texel).collect());
            (state, area, ctx.load_texture("arena", image, egui::TextureOptions::NEAREST))
        });
        (self.overview.insert((state, area, texture)).2.id(), area)
    }
}
