//! Draws a picture on the globe: the world's tracing, or a map that is being placed.
//!
//! The mesh is a grid over the screen, whose corners look up their positions on the picture. So it is as exact from orbit
//! as it is over one village.

use std::path::PathBuf;

use egui::epaint::{Mesh, Vertex};
use egui::{Color32, Context, pos2};
use glam::DVec2;

use super::annotations;
use super::overlay::Overlay;
use crate::app::tasks::{Schedule, Task};
use crate::app::widgets::picture_textures::PictureTextures;
use crate::campaign::Tracing;
use crate::io::image_file::ImageError;
use crate::io::paths::file_name;
use crate::world::{Placement, PlacementFrame};

/// The side of the grid's squares, in a view from above and in a tilted one, where finding the ground costs more.
const SQUARE_PT: [f64; 2] = [12.0, 28.0];
/// The cosine of the angle from a flat map's centre beyond which it is not drawn, since its projection tears there.
const ANTIPODE_COSINE: f64 = -0.97;

#[derive(Clone, Copy)]
pub(in crate::app::planet) struct DrapedPicture<'a> {
    pub textures: &'a PictureTextures,
    pub placement: Placement,
    pub opacity_percent: u8,
}

/// A corner of the mesh.
#[derive(Clone, Copy)]
struct Corner {
    on_screen: DVec2,
    on_picture: DVec2,
    /// Whether the grid's corner was in the sky, and has been moved to the horizon.
    is_on_horizon: bool,
}

/// Clips a polygon to the picture's edges (Sutherland–Hodgman).
fn clipped(mut polygon: Vec<Corner>) -> Vec<Corner> {
    for (axis, edge, inward) in [(0, 0.0, 1.0), (0, 1.0, -1.0), (1, 0.0, 1.0), (1, 1.0, -1.0)] {
        let depth = |corner: &Corner| (corner.on_picture[axis] - edge) * inward;
        if polygon.iter().all(|corner| depth(corner) >= 0.0) {
            continue;
        }
        let mut kept = Vec::new();
        for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            kept.extend((depth(from) >= 0.0).then_some(*from));
            if (depth(from) >= 0.0) != (depth(to) >= 0.0) {
                let along = depth(from) / (depth(from) - depth(to));
                let (on_screen, on_picture) = (
                    from.on_screen.lerp(to.on_screen, along),
                    from.on_picture.lerp(to.on_picture, along),
                );
                kept.push(Corner { on_screen, on_picture, ..*from });
            }
        }
        polygon = kept;
    }
    polygon
}

impl DrapedPicture<'_> {
    pub(super) fn draw(self, overlay: &Overlay<'_>) {
        let (view, map, centre) =
            (&overlay.camera_view, self.placement.projection(), self.placement.centre.point());
        // A map in degrees repeats after this many of its widths.
        let period = match self.placement.frame {
            PlacementFrame::Degrees { lons, .. } => Some(360.0 / (lons[1] - lons[0]).abs()),
            PlacementFrame::Flat { .. } => None,
        };
        let square_pt = SQUARE_PT[usize::from(view.tilted)];
        let [columns, rows] =
            (view.size / square_pt).ceil().to_array().map(|squares| squares as usize + 1);
        let corner = |index: usize| {
            let at = DVec2::new((index % columns) as f64, (index / columns) as f64) * square_pt;
            let (on_screen, point, is_on_horizon) = match overlay.planet.ground_at(view, at) {
                Some(ground) => (at, ground.normalize(), false),
                None => {
                    let nearest = view.eye.reject_from_normalized(view.ray(at)).try_normalize()?;
                    (
                        view.project(nearest)
                            .filter(|moved| moved.distance(at) < 2.0 * square_pt)?,
                        nearest,
                        true,
                    )
                }
            };
            (period.is_some() || point.dot(centre) > ANTIPODE_COSINE).then(|| Corner {
                on_screen,
                on_picture: map.position_of(point),
                is_on_horizon,
            })
        };
        let corners = Vec::from_iter((0..columns * rows).map(corner));

        let shown_px = self.placement.width_rad * view.focal_length() / view.range
            * f64::from(overlay.painter.pixels_per_point());
        let mut mesh = Mesh::with_texture(self.textures.texture_for(shown_px as f32));
        let color = Color32::WHITE.gamma_multiply(f32::from(self.opacity_percent) / 100.0);
        let squares = (0..columns * (rows - 1)).filter(|first| first % columns + 1 < columns);
        for indices in
            squares.flat_map(|k| [[k, k + 1, k + columns], [k + 1, k + columns + 1, k + columns]])
        {
            let [Some(a), Some(b), Some(c)] = indices.map(|index| corners[index]) else { continue };
            if [a, b, c].iter().all(|corner| corner.is_on_horizon) {
                continue;
            }
            // A triangle across the date line is made whole, and drawn at each end of the picture.
            let unwrapped = |mut corner: Corner, laps: f64| {
                if let Some(period) = period {
                    corner.on_picture.x +=
                        period * (laps - ((corner.on_picture.x - a.on_picture.x) / period).round());
                }
                corner
            };
            let is_wrapped =
                [b, c].iter().any(|&corner| unwrapped(corner, 0.0).on_picture != corner.on_picture);
            for &laps in if is_wrapped { &[-1.0, 0.0, 1.0][..] } else { &[0.0] } {
                let (polygon, first) = (
                    clipped([a, b, c].map(|corner| unwrapped(corner, laps)).into()),
                    mesh.vertices.len() as u32,
                );
                mesh.vertices.extend(polygon.iter().map(|corner| Vertex {
                    pos: overlay.on_screen(corner.on_screen),
                    uv: pos2(corner.on_picture.x as f32, corner.on_picture.y as f32),
                    color,
                }));
                (2..polygon.len() as u32)
                    .for_each(|last| mesh.add_triangle(first, first + last - 1, first + last));
            }
        }
        overlay.painter.add(mesh);
    }
}

/// Reads the world's tracing in the background, and draws it.
#[derive(Default)]
pub(super) struct TracingLayer {
    loader: Task<Result<PictureTextures, ImageError>, PathBuf>,
}

impl TracingLayer {
    pub fn draw(
        &mut self,
        ctx: &Context,
        overlay: &Overlay<'_>,
        tracing: Option<&Tracing>,
        is_still: bool,
    ) {
        let Some(Tracing { image, placement, opacity_percent }) = tracing.cloned() else {
            return self.loader = Task::default();
        };
        self.loader.update(Schedule::blocking_if(is_still, ctx), image.clone(), |_| {
            let ctx = ctx.clone();
            move |path, _| Some(PictureTextures::load(&ctx, &path))
        });
        match self.loader.value_for(&image).filter(|_| opacity_percent > 0) {
            Some(Ok(textures)) => {
                DrapedPicture { textures, placement, opacity_percent }.draw(overlay)
            }
            Some(Err(error)) => {
                let is_missing = error.io_kind == Some(std::io::ErrorKind::NotFound);
                let fault = if is_missing { "is missing" } else { "cannot be read" };
                annotations::banner(
                    overlay,
                    format!(
                        "The tracing {} {fault}. Choose it again, or remove it, under Change",
                        file_name(&image)
                    ),
                );
            }
            None => {}
        }
    }
}
