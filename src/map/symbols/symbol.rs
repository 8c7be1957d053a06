//! The SVG drawings in `assets/symbols`.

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
    "marsh-1" "marsh-2" "fields-1" "fields-2" "water-1" "water-2" "gully-1" "gully-2" "smoke" "tank" "infantry" "upstairs"
    "arena/crate" "arena/gunner" "arena/hound" "arena/player" "arena/walker" "arena/wreck"
    "city" "town" "castle" "temple" "ruin" "village" "cave" "mine" "inn" "tower" "shrine"
    "mark-tree" "mark-fir" "mark-palm" "mark-grass" "mark-steppe" "mark-savanna" "mark-scrub" "mark-dune"
    "mark-marsh" "mark-tundra" "mark-rock" "mark-hill" "mark-peak" "mark-snowy" "mark-ice" "mark-water" "mark-beach" "mark-field"
    "game/boat" "game/bridge" "game/bush-1" "game/bush-2" "game/dune-1" "game/dune-2" "game/field-1" "game/field-2"
    "game/field-3" "game/fir-1" "game/fir-2" "game/fir-3" "game/floe-1" "game/floe-2" "game/ford" "game/frost-1"
    "game/frost-2" "game/grass-1" "game/grass-2" "game/drift-1" "game/drift-2" "game/drift-3" "game/hill-1" "game/hill-2" "game/hill-3" "game/moss-1" "game/moss-2"
    "game/palm-1" "game/palm-2" "game/peak-1" "game/peak-2" "game/peak-3" "game/place-capital" "game/place-castle"
    "game/place-cave" "game/place-city" "game/place-inn" "game/place-mine" "game/place-ruin" "game/place-shrine"
    "game/place-temple" "game/place-tower" "game/place-town" "game/place-village" "game/reeds-1" "game/reeds-2"
    "game/ripples" "game/roof-1" "game/roof-2" "game/roof-3" "game/shoal" "game/snowcap-1" "game/snowcap-2" "game/snowcap-3" "game/swell" "game/tree-1" "game/tree-2"
    "game/tree-3" "game/wave");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(u32);

impl Symbol {
    /// One of the symbols whose file names start with `name`, picked by `hash`.
    pub fn of(name: &str, hash: u64) -> Option<Self> {
        let first = SOURCES.iter().position(|source| source.0.starts_with(name))?;
        let count = SOURCES[first..].iter().take_while(|source| source.0.starts_with(name)).count();
        Some(Self((first as u64 + hash % count as u64) as u32))
    }

    /// A number that no other symbol has.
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

    /// Rasterises the symbol in a square of `side_px`, as premultiplied RGBA.
    pub fn pixels(self, side_px: u32) -> Vec<u8> {
        let mut pixmap = tiny_skia::Pixmap::new(side_px, side_px).expect("symbols have a size");
        let scale = side_px as f32 / self.tree().size().width();
        resvg::render(
            self.tree(),
            tiny_skia::Transform::from_scale(scale, scale),
            &mut pixmap.as_mut(),
        );
        pixmap.take()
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symbol_draws_something() {
        for (k, (name, _)) in (0..).zip(SOURCES) {
            assert!(Symbol(k).pixels(32).chunks(4).any(|pixel| pixel[3] > 40), "{name}");
        }
    }
}
