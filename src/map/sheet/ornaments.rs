//! The small drawings that are scattered over woods, marsh, sand, ice and fields.

use glam::DVec2;

use crate::map::drawing::Drawing;
use crate::map::theme::landscape;
use crate::value::colour::Rgba;
use crate::world::Seed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ornament {
    Broadleaf,
    Conifer,
    Rainforest,
    Reeds,
    Stipple,
    Dune,
    Crevasse,
    Scree,
    Furrows,
}

/// The distance between the rows of a triangular lattice, in point spacings: about √3 / 2.
pub(super) const ROW_SPACING: f64 = 0.866;

/// A jittered triangular lattice of points about `spacing` apart over a rectangle, each with its own hash.
pub(super) fn strewn([low, high]: [DVec2; 2], spacing: f64) -> impl Iterator<Item = (DVec2, Seed)> {
    let step = DVec2::new(spacing, ROW_SPACING * spacing);
    let count = ((high - low) / step).ceil().as_uvec2() + 1;
    (0..count.y).flat_map(move |row| (0..count.x).map(move |column| (column, row))).map(
        move |(column, row)| {
            let hash = Seed::from(5).mix(column.into()).mix(row.into());
            let [x, y, ..] = hash.signed_units();
            let place = DVec2::new(f64::from(column) + f64::from(row % 2) / 2.0, row.into());
            (low + (place + DVec2::new(x, y) * 0.24) * step, hash.mix(1))
        },
    )
}

impl Ornament {
    /// The distance between neighbouring ornaments, in millimetres.
    pub fn spacing(self) -> f64 {
        match self {
            Self::Broadleaf | Self::Conifer | Self::Rainforest => 1.5,
            Self::Stipple | Self::Scree => 1.25,
            Self::Reeds | Self::Furrows => 2.5,
            Self::Dune | Self::Crevasse => 5.0,
        }
    }

    /// Draws the ornament at each place, varied by its hash. Coordinates are in millimetres, times `pen`.
    pub fn draw(self, canvas: &mut Drawing, places: &[(DVec2, Seed)], pen: f64) {
        let placed = |run: &[(f64, f64)], turns: f64| -> Vec<Vec<DVec2>> {
            let at = |&(place, hash): &(DVec2, Seed)| {
                let [turn, size, ..] = hash.mix(2).signed_units();
                let transform = DVec2::from_angle(turn * turns * std::f64::consts::PI)
                    * pen
                    * (1.0 + 0.16 * size);
                run.iter().map(|&point| place + transform.rotate(point.into())).collect()
            };
            places.iter().map(at).collect()
        };
        let mut strokes = |runs: &[&[(f64, f64)]], turns: f64, width: f64, ink: Rgba| {
            let lines = runs.iter().flat_map(|run| placed(run, turns));
            canvas.lines(lines.collect(), width * pen, ink);
        };
        match self {
            // A crown is a disc over its own shadow, in three sizes.
            Self::Broadleaf | Self::Rainforest => {
                let [shadow, crown] = match self {
                    Self::Broadleaf => [[122, 154, 94, 255], [184, 206, 146, 255]],
                    _ => [[88, 134, 86, 255], [152, 190, 128, 255]],
                };
                for (shift, grown, ink) in [(0.1, 0.1, shadow), (-0.02, 0.0, crown)] {
                    for size in 0..3 {
                        let of_size =
                            places.iter().filter(|(_, hash)| hash.mix(2).bits() % 3 == size);
                        let discs = of_size.map(|&(place, _)| vec![place + shift * pen; 2]);
                        let width = (0.8 + 0.17 * size as f64 + grown) * pen;
                        canvas.lines(discs.collect(), width, ink);
                    }
                }
            }
            Self::Conifer => {
                for (left, ink) in [(-0.42, [136, 168, 126, 255]), (0.04, [78, 116, 88, 255])] {
                    canvas.area(placed(&[(0.0, -0.66), (0.42, 0.5), (left, 0.5)], 0.0), ink);
                }
            }
            Self::Reeds => {
                strokes(&[&[(-0.8, 0.3), (0.8, 0.3)]], 0.0, 0.11, landscape::WATER_LINE);
                let blades: [&[_]; 3] = [
                    &[(0.0, 0.1), (0.0, -0.55)],
                    &[(-0.25, 0.1), (-0.42, -0.35)],
                    &[(0.25, 0.1), (0.42, -0.35)],
                ];
                strokes(&blades, 0.0, 0.1, [74, 112, 84, 255]);
            }
            Self::Stipple => strokes(&[&[(0.2, 0.0); 2]], 1.0, 0.19, [160, 118, 56, 200]),
            Self::Dune => {
                let xs = [-1.3, -0.7, -0.3, 0.0, 0.3, 0.7, 1.2];
                let ys = [0.3, 0.16, -0.05, -0.36, -0.03, 0.18, 0.26];
                let crest: Vec<_> = xs.into_iter().zip(ys).collect();
                strokes(&[&crest], 0.03, 0.13, [160, 118, 56, 220]);
            }
            Self::Crevasse => {
                let cracks: [&[_]; 2] =
                    [&[(-0.9, 0.0), (-0.2, -0.12), (0.8, 0.0)], &[(-0.3, 0.42), (0.5, 0.4)]];
                strokes(&cracks, 0.06, 0.1, landscape::ICE_EDGE);
            }
            Self::Scree => {
                strokes(&[&[(-0.16, 0.1), (0.0, -0.12), (0.18, 0.1)]], 0.2, 0.1, [104, 82, 62, 150])
            }
            Self::Furrows => {
                let rows = [-0.4, 0.0, 0.4].map(|y| [(-0.75, y), (0.75, y)]);
                strokes(&[&rows[0], &rows[1], &rows[2]], 1.0, 0.08, [168, 136, 62, 170]);
            }
        }
    }
}
