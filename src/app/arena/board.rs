//! Draws the arena's ground, walls, shade and sight rays, and then the figures. A square is one unit wide.

use egui::{ColorImage, Rect, Ui};
use glam::DVec2;

use super::ArenaTab;
use super::ground::draw_ground;
use super::squares::{WHOLE_SQUARE, centre, hash_of, part_of, square_at, squares_between};
use super::vision::Visibility;
use super::walls::{WallSquare, draw_wall};
use crate::app::widgets::screen::{MapTextures, ScreenCanvas, WHOLE_TEXTURE, colour};
use crate::map::canvas::FlatCanvas;
use crate::map::symbols::symbol::Symbol;
use crate::map::theme::arena::{self as inks, WallLook};
use crate::map::theme::paper;
use crate::sight::Square;

/// Below this many points per square, the arena is drawn as one texture.
const MIN_DETAIL_SCALE: f64 = 9.0;

impl ArenaTab {
    pub(super) fn draw_board(&mut self, ui: &mut Ui, rect: Rect) {
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, 0.0, colour(paper::TABLE));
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
        self.draw_shot(&mut canvas);
        drop(canvas);
        self.symbols = symbols;
    }

    /// The minimum and maximum corners of the visible part of the arena, rounded outward to whole squares.
    fn squares_in_view(&self) -> [DVec2; 2] {
        let [low, high] = self.view.area();
        let size = DVec2::from(self.game.walls.size().map(f64::from));
        [low.floor(), high.ceil()].map(|corner| corner.clamp(DVec2::ZERO, size))
    }

    pub(super) fn wall_look(&self, square: Square) -> WallLook {
        let is_inside =
            [[-1, -1], [1, 1]].iter().all(|&step| self.game.walls.contains(square.plus(step)));
        if is_inside { self.scenery.inner_walls } else { self.scenery.outer_wall }
    }

    fn draw_squares(&self, canvas: &mut ScreenCanvas<'_>) {
        let [low, high] = self.squares_in_view().map(square_at);
        draw_ground(canvas, &self.scenery, self.squares_in_view(), self.game.walls.size());
        let (line, unexplored) = (canvas.finest(), self.scenery.unexplored());
        for square in squares_between(low, high) {
            if self.visibility(square) == Visibility::Hidden {
                canvas.fill(&part_of(square, WHOLE_SQUARE), unexplored);
                let [_, top_right, _, bottom_left] = part_of(square, WHOLE_SQUARE);
                let width = DVec2::X * 1.5 * line;
                let stroke = [top_right, top_right - width, bottom_left, bottom_left + width];
                canvas.fill(&stroke, inks::HATCHING);
                continue;
            }
            if self.game.water.covers(square) {
                canvas.fill(&part_of(square, WHOLE_SQUARE), inks::DEEP_WATER);
            }
            canvas.fill(&part_of(square, [0.0, 0.0, 1.0, line]), inks::GRID);
            canvas.fill(&part_of(square, [0.0, line, line, 1.0]), inks::GRID);
        }
        let is_wall = |square: Square| self.game.walls.is_blocked(square);
        let is_shown = |square: Square| self.visibility(square) != Visibility::Hidden;
        for at in squares_between(low, high).filter(|&square| is_shown(square)) {
            if is_wall(at) {
                let sides = [[-1, 0], [0, -1], [1, 0], [0, 1]].map(|step| at.plus(step));
                // An outline gives no unexplored square away. A bank runs on into them, and other walls end.
                let look = self.wall_look(at);
                let joins =
                    sides.map(
                        |side| if is_shown(side) { is_wall(side) } else { look == WallLook::Bank },
                    );
                draw_wall(canvas, look, WallSquare { at, joins });
            } else if self.game.water.covers(at)
                && let Some(ripples) = Symbol::of("water", hash_of(at).bits())
            {
                canvas.symbol(ripples, centre(at), 1.6, 0.0);
            }
        }
        for square in squares_between(low, high) {
            if self.visibility(square) == Visibility::Dim {
                canvas.fill(&part_of(square, WHOLE_SQUARE), inks::SHADE);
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
                    self.wall_look(square_at(place)).colour()
                } else if self.game.water.covers(square_at(place)) {
                    inks::DEEP_WATER
                } else {
                    self.scenery.ground
                };
                colour(match self.visibility(square_at(place)) {
                    _ if self.vision.misses(square_at(place)) => inks::MISSED,
                    Visibility::Lit => base,
                    Visibility::Dim => paper::over(base, inks::SHADE),
                    Visibility::Hidden => self.scenery.unexplored(),
                })
            };
            let image = ColorImage::new([width, height], (0..width * height).map(texel).collect());
            (state, area, ctx.load_texture("arena", image, egui::TextureOptions::NEAREST))
        });
        (self.overview.insert((state, area, texture)).2.id(), area)
    }
}
