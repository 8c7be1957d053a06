//! The tileset of a Tiled map: its tiles' numbers, their properties and their picture.

use std::collections::BTreeSet;
use std::io::{self, Write};

use glam::DVec2;
use resvg::tiny_skia::PremultipliedColorU8;

use super::{Property, write_properties};
use crate::export::pictures::png_rows::rgba_png;
use crate::export::pictures::seal::seal;
use crate::export::xml::escaped;
use crate::hex::SIDE_NAMES;
use crate::map::drawing::Drawing;
use crate::map::drawing::raster::RasterView;
use crate::map::sheet::MapTile;
use crate::panzer::{Army, PanzerMap, SideFeature, Sides, format_levels};

/// The width and height of a tile. They are the nearest even numbers to a regular hex's, as Tiled needs.
pub(super) const TILE_SIZE_PX: [u32; 2] = [104, 90];
/// The gap around each tile in the picture, so that no tile shows its neighbour's edge when it is scaled.
const GAP_PX: u32 = 2;
/// The resolution at which tiles are drawn, as if they were printed.
const PX_PER_MM: f64 = 5.0;

pub(super) struct Tileset<'a> {
    map: &'a PanzerMap,
    /// The tiles in ascending order.
    tiles: Vec<MapTile>,
}

impl<'a> Tileset<'a> {
    /// The tiles that a map uses, and one for each of its terrains and for smoke, so that all can be painted.
    pub fn new(map: &'a PanzerMap, used: impl Iterator<Item = MapTile>) -> Self {
        let terrains = (0..=u8::MAX).take(map.table.terrains.len()).map(MapTile::Terrain);
        let mut tiles = BTreeSet::from_iter(terrains.chain([MapTile::Smoke]));
        tiles.extend(used);
        Self { map, tiles: Vec::from_iter(tiles) }
    }

    /// The number by which a layer or an object refers to a tile. The first is 1, since 0 means no tile.
    pub fn number(&self, tile: MapTile) -> usize {
        self.tiles.partition_point(|&other| other <= tile)
    }

    fn columns(&self) -> u32 {
        (self.tiles.len() as u32).isqrt() + 1
    }

    /// The top left corner of the tile in a column and a row of the picture.
    fn corner_px(place: [u32; 2]) -> [u32; 2] {
        [0, 1].map(|axis| GAP_PX + place[axis] * (TILE_SIZE_PX[axis] + GAP_PX))
    }

    fn size_px(&self) -> [u32; 2] {
        Self::corner_px([self.columns(), (self.tiles.len() as u32).div_ceil(self.columns())])
    }

    /// What a game needs to know of a tile. Heights are in levels, and a hindrance of 0 blocks.
    fn properties(&self, tile: MapTile) -> Vec<Property> {
        let table = &self.map.table;
        let text = |name: &'static str, value: &str| (name, "string", value.to_owned());
        let height = |tenths: i16| ("height", "float", format_levels(tenths));
        let hindrance = |amount: u8| ("hindrance", "int", amount.to_string());
        let sides = |sides: Sides| {
            text(
                "sides",
                &Vec::from_iter(sides.iter().map(|side| SIDE_NAMES[side as usize])).join(" "),
            )
        };
        match tile {
            MapTile::Terrain(row) => {
                let terrain = &table.terrains[usize::from(row)];
                vec![
                    text("terrain", &terrain.name),
                    height(terrain.height),
                    hindrance(terrain.hindrance),
                ]
            }
            MapTile::Smoke => vec![
                text("feature", "smoke"),
                height(table.smoke),
                hindrance(table.smoke_hindrance),
            ],
            MapTile::Ground(level) => vec![("level", "int", level.to_string())],
            MapTile::Route(kind, exits) => vec![text("route", kind.name()), sides(exits)],
            MapTile::Hexsides(kind, on) => {
                let tenths = [0, table.wall, table.hedgerow][kind as usize];
                vec![text("feature", SideFeature::NAMES[kind as usize]), sides(on), height(tenths)]
            }
            MapTile::Counter(army, kind, facing) => vec![
                text("side", Army::NAMES[army as usize]),
                text("unit", kind.name()),
                text("facing", SIDE_NAMES[facing as usize]),
            ],
        }
    }

    /// Writes the tileset's element of the `.tmx`. `picture` is the name of its picture.
    pub fn write(&self, out: &mut dyn Write, picture: &str) -> io::Result<()> {
        let ([width, height], count, columns) = (TILE_SIZE_PX, self.tiles.len(), self.columns());
        writeln!(
            out,
            r#" <tileset firstgid="1" name="hexorb" tilewidth="{width}" tileheight="{height}" spacing="{GAP_PX}" margin="{GAP_PX}" tilecount="{count}" columns="{columns}">"#
        )?;
        let [width, height] = self.size_px();
        writeln!(
            out,
            r#"  <image source="{}" width="{width}" height="{height}"/>"#,
            escaped(picture)
        )?;
        for (id, &tile) in self.tiles.iter().enumerate() {
            writeln!(out, r#"  <tile id="{id}">"#)?;
            write_properties(out, "   ", &self.properties(tile))?;
            writeln!(out, "  </tile>")?;
        }
        writeln!(out, " </tileset>")
    }

    /// The picture of all the tiles, as a sealed PNG that is transparent between them.
    pub fn png(&self) -> Vec<u8> {
        let (mut drawing, contours) = (Drawing::new(1.0 / PX_PER_MM), self.map.contours());
        let in_mm = |size_px: [u32; 2]| DVec2::from(size_px.map(f64::from)) / PX_PER_MM;
        let half_tile = in_mm(TILE_SIZE_PX) / 2.0;
        for (k, tile) in (0..).zip(&self.tiles) {
            let corner = in_mm(Self::corner_px([k % self.columns(), k / self.columns()]));
            tile.draw(&mut drawing, self.map, contours, corner + half_tile, half_tile.x);
        }
        let size_px = self.size_px();
        let view =
            RasterView { corner: DVec2::ZERO, px_per_mm: PX_PER_MM, size_px, background: [0; 4] };
        let straight_alpha = |[red, green, blue, alpha]: [u8; 4]| {
            let colour = PremultipliedColorU8::from_rgba(red, green, blue, alpha)
                .map(|colour| colour.demultiply());
            colour.map_or([0; 4], |colour| [colour.red(), colour.green(), colour.blue(), alpha])
        };
        let pixels = Vec::from_iter(view.pixels(&drawing).into_iter().map(straight_alpha));
        let mut png = rgba_png(size_px, &pixels);
        seal(&mut png);
        png
    }
}
