//! The SVG drawings in `assets/symbols`, and a texture atlas of them all.

use std::sync::OnceLock;

use glam::DVec2;
use resvg::{tiny_skia, usvg};

use crate::value::colour::Rgba;

macro_rules! symbols {
    ($($name:literal)*) => {
        const SOURCES: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../../assets/symbols/", $name, ".svg")))),*];
    };
}
symbols!("woods-1" "woods-2" "woods-3" "buildings-1" "buildings-2" "buildings-3" "scrub-1" "scrub-2" "rough-1" "rough-2"
    "marsh-1" "marsh-2" "fields-1" "fields-2" "water-1" "water-2" "gully-1" "gully-2" "smoke" "tank" "robot" "wreck" "player"
    "peaks-1" "peaks-2" "snowy-1" "snowy-2" "hills-1" "hills-2" "firs-1" "firs-2" "trees-1" "trees-2" "palms-1" "palms-2"
    "savanna-1" "savanna-2" "grass-1" "grass-2" "dunes-1" "dunes-2" "moss-1" "moss-2" "ice"
    "city" "town" "castle" "temple" "ruin" "village" "cave" "mine" "inn" "tower" "shrine"
    "mark-tree" "mark-fir" "mark-palm" "mark-grass" "mark-steppe" "mark-savanna" "mark-scrub" "mark-dune"
    "mark-marsh" "mark-tundra" "mark-rock" "mark-hill" "mark-peak" "mark-snowy" "mark-ice" "mark-water" "mark-beach" "mark-field");

/// How many symbols lie side by side in the [`picture`], which is square.
pub(crate) const ATLAS_COLUMNS: u32 = 9;
const _: () = assert!(SOURCES.len() as u32 + 1 < ATLAS_COLUMNS * ATLAS_COLUMNS);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Symbol(u32);

impl Symbol {
    /// One of the symbols whose file names start with `name`, picked by `hash`.
    pub fn of(name: &str, hash: u64) -> Option<Self> {
        let first = SOURCES.iter().position(|source| source.0.starts_with(name))?;
        let count = SOURCES[first..].iter().take_while(|source| source.0.starts_with(name)).count();
        Some(Self((first as u64 + hash % count as u64) as u32))
    }

    /// The symbol's index in the [`picture`], row by row. The index of a terrain's symbol is under 62.
    pub fn number(self) -> u32 {
        self.0
    }

    fn tree(self) -> &'static usvg::Tree {
        let parse = |(_, source): &(&str, &str)| {
            usvg::Tree::from_str(source, &Default::default(), &Default::default())
                .expect("a test draws every symbol")
        };
        static TREES: OnceLock<Vec<usvg::Tree>> = OnceLock::new();
        &TREES.get_or_init(|| SOURCES.iter().map(parse).collect())[self.0 as usize]
    }

    /// The symbol's paths from the bottom up, in a square from 0 to 100.
    pub fn strokes(self) -> &'static [SymbolPath] {
        static STROKES: [OnceLock<Vec<SymbolPath>>; SOURCES.len()] = [const { OnceLock::new() }; _];
        STROKES[self.0 as usize].get_or_init(|| strokes(self.tree().root(), 1.0))
    }

    /// The affine transform from the square of [`Self::strokes`] onto the map, as the six numbers of SVG and PDF.
    pub fn matrix(self, centre: DVec2, size: f64, turn_rad: f64) -> [f64; 6] {
        let across = DVec2::from_angle(turn_rad) * size / 100.0;
        let corner = centre - across.rotate(DVec2::splat(50.0));
        [across.x, across.y, -across.y, across.x, corner.x, corner.y]
    }

    /// The symbol's SVG elements, in a square from -50 to 50.
    pub fn shapes(self) -> &'static str {
        let (_, source) = SOURCES[self.0 as usize];
        source.split_once('>').map_or("", |(_, rest)| rest.trim_end().trim_end_matches("</svg>"))
    }

    /// The symbol's column and row in the [`picture`].
    pub fn atlas_cell(self) -> [u32; 2] {
        [self.0 % ATLAS_COLUMNS, self.0 / ATLAS_COLUMNS]
    }
}

/// A path in one colour. It is stroked if it has a width, and otherwise filled.
pub(crate) struct SymbolPath {
    pub path: tiny_skia::Path,
    pub ink: Rgba,
    pub width: Option<f32>,
}

fn strokes(group: &usvg::Group, opacity: f32) -> Vec<SymbolPath> {
    let mut found = Vec::new();
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => {
                found.extend(strokes(inner, opacity * inner.opacity().get()))
            }
            usvg::Node::Path(path) => {
                let place = path.abs_transform();
                let fill = path.fill().map(|fill| (fill.paint(), fill.opacity(), None));
                let line = path.stroke().map(|line| {
                    (line.paint(), line.opacity(), Some(line.width().get() * place.get_scale().0))
                });
                for (paint, paint_opacity, width) in fill.into_iter().chain(line) {
                    if let usvg::Paint::Color(usvg::Color { red, green, blue }) = *paint
                        && let Some(path) = path.data().clone().transform(place)
                    {
                        let ink = [
                            red,
                            green,
                            blue,
                            (255.0 * opacity * paint_opacity.get()).round() as u8,
                        ];
                        found.push(SymbolPath { path, ink, width });
                    }
                }
            }
            usvg::Node::Image(_) | usvg::Node::Text(_) => {}
        }
    }
    found
}

/// Rasterises the atlas of all symbols, each `side_px` square, as premultiplied RGBA.
pub(crate) fn picture(side_px: u32) -> Vec<u8> {
    let mut pixmap = tiny_skia::Pixmap::new(side_px * ATLAS_COLUMNS, side_px * ATLAS_COLUMNS)
        .expect("symbols have a size");
    for k in 0..SOURCES.len() as u32 {
        let tree = Symbol(k).tree();
        let [x, y] = Symbol(k).atlas_cell().map(|v| (v * side_px) as f32);
        let scale = side_px as f32 / tree.size().width();
        let transform = tiny_skia::Transform::from_row(scale, 0.0, 0.0, scale, x, y);
        resvg::render(tree, transform, &mut pixmap.as_mut());
    }
    pixmap.take()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symbol_draws_something() {
        let picture = picture(32);
        for (k, (name, _)) in (0..).zip(SOURCES) {
            let [left, top] = Symbol(k).atlas_cell().map(|v| v * 32);
            let alpha = |pixel: u32| {
                picture
                    [4 * ((top + pixel / 32) * 32 * ATLAS_COLUMNS + left + pixel % 32) as usize + 3]
            };
            assert!((0..32 * 32).any(|pixel| alpha(pixel) > 40), "{name}");
        }
    }
}
