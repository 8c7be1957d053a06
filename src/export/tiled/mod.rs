//! Writes a Panzer map for the Tiled editor: a hexagonal `.tmx`, and the picture of its tileset.

mod tileset;

use std::io::{self, BufWriter, Write};

use glam::DVec2;

use super::xml::escaped;
use crate::hex::{Hex, ROOT_3, centre};
use crate::io::crc::Seal;
use crate::map::sheet::MapTile;
use crate::map::theme::paper;
use crate::panzer::{Counter, MapHex, PanzerMap, RouteKind, SideFeature, Sides, format_levels};
use crate::value::words::listed;
use tileset::{TILE_SIZE_PX, Tileset};

/// A comment after the map. Tiled drops it when it saves the file.
pub(super) const TMX_SEAL: Seal =
    Seal(|checksum| format!("<!-- hexorb checksum {checksum:08x} -->\n").into_bytes());
/// The size of a label's box.
const LABEL_SIZE_PX: DVec2 = DVec2::new(400.0, 40.0);

type TileOfHex = fn(&MapHex) -> Option<MapTile>;

fn route(cell: &MapHex, kind: RouteKind) -> Option<MapTile> {
    non_empty(cell.links[kind as usize]).map(|exits| MapTile::Route(kind, exits))
}

fn hexsides(cell: &MapHex, kind: SideFeature) -> Option<MapTile> {
    non_empty(cell.side_features[kind as usize]).map(|sides| MapTile::Hexsides(kind, sides))
}

fn non_empty(sides: Sides) -> Option<Sides> {
    (!sides.is_empty()).then_some(sides)
}

/// The layers of tiles from the bottom up, each with its name.
const LAYERS: [(&str, TileOfHex); 8] = [
    ("Ground", |cell| Some(MapTile::Ground(cell.level))),
    ("Terrain", |cell| Some(MapTile::Terrain(cell.terrain))),
    ("Hexside streams", |cell| hexsides(cell, SideFeature::Stream)),
    ("Streams", |cell| route(cell, RouteKind::Stream)),
    ("Roads", |cell| route(cell, RouteKind::Road)),
    ("Walls", |cell| hexsides(cell, SideFeature::Wall)),
    ("Hedgerows", |cell| hexsides(cell, SideFeature::Hedgerow)),
    ("Smoke", |cell| cell.smoke.then_some(MapTile::Smoke)),
];

fn counter_tile(counter: &Counter) -> MapTile {
    MapTile::Counter(counter.army, counter.kind, counter.facing)
}

/// A custom property's name, its type in Tiled, and its value.
type Property = (&'static str, &'static str, String);

fn write_properties(out: &mut dyn Write, indent: &str, properties: &[Property]) -> io::Result<()> {
    writeln!(out, "{indent}<properties>")?;
    for (name, kind, value) in properties {
        writeln!(
            out,
            r#"{indent} <property name="{name}" type="{kind}" value="{}"/>"#,
            escaped(value)
        )?;
    }
    writeln!(out, "{indent}</properties>")
}

pub(super) struct TiledMap<'a> {
    map: &'a PanzerMap,
    tileset: Tileset<'a>,
    /// The hex in Tiled's column 0 and row 0.
    top_left: Hex,
    /// The number of Tiled's columns and rows.
    size: [i32; 2],
}

impl<'a> TiledMap<'a> {
    pub fn new(map: &'a PanzerMap) -> Self {
        let cells = map.cells_in(map.bounds());
        let used =
            cells.flat_map(|(_, cell)| LAYERS.into_iter().filter_map(|(_, tile_of)| tile_of(cell)));
        let tileset = Tileset::new(map, used.chain(map.counters.iter().map(counter_tile)));
        let (top_left, size) = map.bounds().top_left(map.stagger());
        Self { map, tileset, top_left, size }
    }

    pub fn tileset_png(&self) -> Vec<u8> {
        self.tileset.png()
    }

    /// Writes the `.tmx`. `picture` is the name of the tileset's picture beside it.
    pub fn write(&self, output: &mut dyn Write, picture: &str) -> io::Result<()> {
        TMX_SEAL.write(output, |body| {
            let mut out = BufWriter::new(body);
            self.write_map(&mut out, picture)?;
            out.flush()
        })
    }

    /// Whether Tiled's column 0 sits half a hex lower than column 1.
    fn starts_lower(&self) -> bool {
        self.map.stagger().is_lower(self.top_left)
    }

    fn write_map(&self, out: &mut dyn Write, picture: &str) -> io::Result<()> {
        let (map, [columns, rows], [width, height]) = (self.map, self.size, TILE_SIZE_PX);
        let (side, lower) = (width / 2, if self.starts_lower() { "even" } else { "odd" });
        writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
        writeln!(
            out,
            r#"<map version="1.8" orientation="hexagonal" renderorder="right-down" width="{columns}" height="{rows}" tilewidth="{width}" tileheight="{height}" infinite="0" hexsidelength="{side}" staggeraxis="x" staggerindex="{lower}">"#
        )?;
        let mut properties = vec![
            ("title", "string", map.title.clone()),
            ("first_hex", "string", map.id_text(self.top_left)),
            ("hex_size_m", "float", map.hex_size_m.to_string()),
            ("level_m", "float", map.level_m().to_string()),
            ("eye", "float", format_levels(map.table.eye())),
            ("hindrance_limit", "int", map.table.hindrance_limit.to_string()),
        ];
        properties
            .extend(map.elevation_m(0.0).map(|metres| ("level_0_m", "float", metres.to_string())));
        properties.extend(map.north_deg.map(|degrees| ("north_deg", "float", degrees.to_string())));
        write_properties(out, " ", &properties)?;
        self.tileset.write(out, picture)?;
        for (name, tile_of) in LAYERS {
            if map.cells_in(map.bounds()).any(|(_, cell)| tile_of(cell).is_some()) {
                self.write_layer(out, name, tile_of)?;
            }
        }
        self.write_labels(out)?;
        self.write_counters(out)?;
        writeln!(out, "</map>")
    }

    fn write_layer(&self, out: &mut dyn Write, name: &str, tile_of: TileOfHex) -> io::Result<()> {
        let [columns, rows] = self.size;
        writeln!(out, r#" <layer name="{name}" width="{columns}" height="{rows}">"#)?;
        write!(out, r#"  <data encoding="csv">"#)?;
        for (row, column) in (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)))
        {
            let hex = self
                .top_left
                .plus(Hex::new(column, row - (column + i32::from(self.starts_lower())) / 2), 1);
            let number =
                self.map.cell(hex).and_then(tile_of).map_or(0, |tile| self.tileset.number(tile));
            let separator = match (row, column) {
                (0, 0) => "\n",
                (_, 0) => ",\n",
                _ => ",",
            };
            write!(out, "{separator}{number}")?;
        }
        writeln!(out, "\n</data>\n </layer>")
    }

    /// The position of a hex's centre on Tiled's map.
    fn centre_px(&self, hex: Hex) -> DVec2 {
        let tile = DVec2::from(TILE_SIZE_PX.map(f64::from));
        let first = tile * DVec2::new(0.5, if self.starts_lower() { 1.0 } else { 0.5 });
        (first + (centre(hex) - centre(self.top_left)) * tile / DVec2::new(2.0, ROOT_3)).round()
    }

    /// Writes the labels of hexes, and those of routes at their middles, as text objects.
    fn write_labels(&self, out: &mut dyn Write) -> io::Result<()> {
        let of_hexes =
            self.map.notes.iter().map(|(&id, note)| (self.map.hex(id), note.label.clone()));
        let of_routes =
            self.map.named_routes().map(|(_, label, course)| (course[course.len() / 2], label));
        let ([width, height], [red, green, blue, _]) = (LABEL_SIZE_PX.to_array(), paper::TEXT);
        writeln!(out, r#" <objectgroup name="Labels">"#)?;
        for (hex, label) in of_hexes.chain(of_routes).filter(|(_, label)| !label.is_empty()) {
            let [x, y] = (self.centre_px(hex) - LABEL_SIZE_PX / 2.0).to_array();
            writeln!(out, r#"  <object x="{x}" y="{y}" width="{width}" height="{height}">"#)?;
            writeln!(
                out,
                r##"   <text pixelsize="30" bold="1" color="#{red:02x}{green:02x}{blue:02x}" halign="center" valign="center">{}</text>"##,
                escaped(&label)
            )?;
            writeln!(out, "  </object>")?;
        }
        writeln!(out, " </objectgroup>")
    }

    fn write_counters(&self, out: &mut dyn Write) -> io::Result<()> {
        let [width, height] = TILE_SIZE_PX.map(f64::from);
        writeln!(out, r#" <objectgroup name="Counters">"#)?;
        for counter in self.map.counters.iter() {
            // Tiled places a tile object by its bottom left corner.
            let hex = self.map.hex(counter.at);
            let [x, y] = (self.centre_px(hex) + DVec2::new(-width, height) / 2.0).to_array();
            let (name, number) =
                (escaped(&counter.name), self.tileset.number(counter_tile(counter)));
            writeln!(
                out,
                r#"  <object name="{name}" gid="{number}" x="{x}" y="{y}" width="{width}" height="{height}">"#
            )?;
            let properties = [
                ("hex", "string", self.map.id_text(hex)),
                ("status", "string", counter.status.name().to_owned()),
                ("height", "float", format_levels(counter.height(&self.map.table))),
            ];
            write_properties(out, "   ", &properties)?;
            writeln!(out, "  </object>")?;
        }
        writeln!(out, " </objectgroup>")
    }
}

/// What a `.tmx` of a map leaves out, as a clause for the user.
pub(super) fn omissions(map: &PanzerMap) -> Option<String> {
    let parts = [
        (map.underlay.is_some(), "the scan"),
        (map.origin.is_some(), "the place on the planet"),
        (map.has_foreign_text(&[]), "what the map keeps for other programs"),
    ];
    let left_out =
        Vec::from_iter(parts.into_iter().filter_map(|(is_there, name)| is_there.then_some(name)));
    (!left_out.is_empty()).then(|| format!("a .tmx cannot hold {}", listed(&left_out, "or")))
}
