//! The game map of the area in view, rasterised for the globe's shader to wrap around the planet.
//!
//! The picture is in Lambert's azimuthal equal-area projection, which keeps the hexes one size and costs the shader one
//! square root. Its unit is the planet's radius, and a point's distance from its middle is the chord to that point.

use glam::{DVec2, DVec3, UVec2};
use rustc_hash::FxHashSet;

use super::{FlatHex, GameMap, HexScale, draw_place};
use crate::board::GameBoard;
use crate::grid::{CellId, Level};
use crate::map::drawing::Drawing;
use crate::map::drawing::raster::RasterView;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::paper;
use crate::value::colour::Rgba;

/// No hex is drawn whose centre is farther from the middle than this chord, which is 122° of arc.
const MAX_CHORD: f64 = 1.75;
/// The picture and its successive halvings make this many mip levels.
const MIP_LEVELS: u32 = 4;
/// The length on paper that one point of the screen stands for.
const POINT_MM: f64 = 25.4 / 96.0;
/// A place's picture is at least as large as in hexes of this size.
const MIN_PLACE_HEX_MM: f64 = 6.5;

/// The part of the planet that a [`GlobePicture`] covers, and its scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PictureFrame {
    pub middle: DVec3,
    /// The directions on the sphere of the picture's right and down.
    pub axes: [DVec3; 2],
    /// The distances from the middle to the right edge and to the bottom edge.
    pub half_size: DVec2,
    /// The screen's points in one planet radius.
    pub points_per_radius: f64,
    pub pixels_per_point: f64,
}

impl PictureFrame {
    /// The position of a point of the unit sphere, from the picture's middle.
    pub fn project(&self, point: DVec3) -> DVec2 {
        let offset = point - self.middle;
        DVec2::from(self.axes.map(|axis| axis.dot(offset)))
            / (1.0 - offset.length_squared() / 4.0).max(1e-3).sqrt()
    }

    /// The sorted cells of a level that the picture touches, and a ring of cells around them.
    pub fn cells(&self, level: Level) -> Vec<CellId> {
        let reach = self.half_size + 1.6 * level.spacing_rad();
        let is_near = |point: DVec3| {
            point.distance(self.middle) < MAX_CHORD && self.project(point).abs().cmplt(reach).all()
        };
        let mut cells = vec![CellId::holding(self.middle, level)];
        let (mut seen, mut next) = (FxHashSet::from_iter(cells.iter().copied()), 0);
        while let Some(&cell) = cells.get(next) {
            cells.extend(
                cell.neighbours()
                    .into_iter()
                    .filter(|&other| seen.insert(other) && is_near(other.point())),
            );
            next += 1;
        }
        cells.sort_unstable();
        cells
    }
}

/// The game map without its grid and its names, which the window draws itself so that they stay sharp.
pub(crate) struct GlobePicture {
    pub frame: PictureFrame,
    /// The size and the pixels of each mip level, from the largest.
    pub mip_levels: Vec<(UVec2, Vec<Rgba>)>,
}

/// A picture at half its width and height, by a box filter.
fn halved((size, pixels): &(UVec2, Vec<Rgba>)) -> (UVec2, Vec<Rgba>) {
    let rows = pixels.chunks(2 * size.x as usize).flat_map(|rows| {
        let (upper, lower) = rows.split_at(size.x as usize);
        upper.as_chunks::<2>().0.iter().zip(lower.as_chunks::<2>().0).map(|(&[a, b], &[c, d])| {
            std::array::from_fn(|k| {
                (([a, b, c, d].iter().map(|pixel| u16::from(pixel[k])).sum::<u16>() + 2) / 4) as u8
            })
        })
    });
    (size / 2, rows.collect())
}

impl GlobePicture {
    /// Draws some cells of a board, which must be the frame's [`cells`](PictureFrame::cells). Returns `None` soon after
    /// `is_cancelled` returns true.
    pub fn new(
        mut frame: PictureFrame,
        board: &GameBoard,
        cells: &[CellId],
        colouring: Colouring<'_>,
        is_cancelled: impl Fn() -> bool,
    ) -> Option<Self> {
        let (px_per_radius, mm_per_radius) =
            (frame.points_per_radius * frame.pixels_per_point, frame.points_per_radius * POINT_MM);
        let size_px = (2.0 * frame.half_size * px_per_radius)
            .as_uvec2()
            .max(UVec2::ONE)
            .map(|side| side.next_multiple_of(1 << MIP_LEVELS));
        frame.half_size = size_px.as_dvec2() / (2.0 * px_per_radius);
        let flat = Vec::from_iter(
            cells.iter().map(|&cell| FlatHex::projected(cell, |point| frame.project(point))),
        );
        let size = cells.first()?.level().spacing_rad();
        let map =
            GameMap::new(board, &flat, colouring, HexScale { size, mm: size * mm_per_radius });
        let mut drawing = Drawing::new(POINT_MM);
        drawing.scaled(frame.half_size * mm_per_radius, mm_per_radius, |canvas| {
            map.draw_ground(canvas);
            map.draw_terrain_symbols(canvas, |hex| hex.summary.place.is_some(), |_| true);
            map.draw_hexsides(canvas);
            map.draw_roads(canvas);
            for (hex, place) in map.hexes.iter().filter_map(|hex| Some((hex, hex.summary.place?))) {
                draw_place(
                    canvas,
                    place.kind(),
                    hex.flat.centre,
                    size.max(MIN_PLACE_HEX_MM / mm_per_radius).min(1.5 * size),
                );
            }
        });
        (!is_cancelled()).then_some(())?;
        let (px_per_mm, background) = (frame.pixels_per_point / POINT_MM, paper::CREAM);
        let pixels =
            RasterView { corner: DVec2::ZERO, px_per_mm, size_px: size_px.into(), background }
                .pixels(&drawing);
        let mut mip_levels = vec![(size_px, pixels)];
        for k in 1..MIP_LEVELS as usize {
            mip_levels.push(halved(&mip_levels[k - 1]));
        }
        Some(Self { frame, mip_levels })
    }
}
