//! The options of each product in the planet's export dialog.

use egui::Ui;

use super::export_product::{Product, ProductChoices};
use crate::app::documents::export_controls::{self, FormatOffer, PDF, SVG};
use crate::app::planet::command::Commands;
use crate::app::planet::state::PlanetState;
use crate::app::planet::{place_density_slider, relief_slider};
use crate::app::widgets::controls;
use crate::app::widgets::purpose_cards::Purpose;
use crate::board::ReliefScale;
use crate::board::print::PrintSize;
use crate::export::job::{ExportLayer, ExportRequest, Format};
use crate::map::projection::ProjectionKind;
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};

const MODELS: [FormatOffer; 3] = [
    (Format::Obj, "For almost any 3D program", "A mesh, with an .mtl file of materials beside it"),
    (Format::Glb, "For game engines and the web", "A .glb, with its cells' data beside it as JSON"),
    (Format::Stl, "For a 3D printer", "One watertight solid, with grooves between its cells"),
];

const TABLES: [FormatOffer; 3] = [
    (
        Format::Csv,
        "For a spreadsheet",
        "A row for each cell, with its place, terrain, climate and neighbours",
    ),
    (Format::Json, "For your own game or script", "Cells, corners, neighbours and rivers by index"),
    (Format::GeoJson, "For GIS and web maps", "Cells, rivers, places, roads or realms"),
];

const HEIGHTMAPS: [FormatOffer; 3] = [
    (Format::Tif, "For GIS and terrain tools", "Heights in metres, as 32-bit floats"),
    (Format::R16, "For Unity, Unreal or Godot", "Heights as raw 16-bit values"),
    (Format::Png, "For tools that read 16-bit grey", "Heights as a grey picture"),
];

const KEY: FormatOffer = (
    Format::Markdown,
    "The key, for Obsidian or GitHub",
    "The region's key as a .md file, with a picture of its map beside it",
);
const POSTER: FormatOffer = (Format::Png, "To show on a screen", "A picture at 200 dots an inch");

/// The details of a drawn map.
const DETAILS: [(Detail, &str, &str); 3] = [
    (Detail::Hexes, "Plain", "One terrain to a hex, with few names: a map to play on"),
    (Detail::Relief, "Shaded", "One terrain to a hex, under the shading of the ground"),
    (Detail::Full, "Atlas", "The ground itself under the grid, with every village"),
];

/// Whether a mesh has pieces.
const FORMS: [(bool, &str, &str); 2] = [
    (
        true,
        "With scenery",
        "The board game: bevelled, stepped cells with their rivers, roads, trees, peaks and towns",
    ),
    (false, "Hexes only", "One flat face for each cell"),
];

const PROJECTIONS: [(Option<ProjectionKind>, &str, &str); 3] = [
    (Some(ProjectionKind::EqualEarth), "Equal Earth", "A projection whose areas are true"),
    (Some(ProjectionKind::Robinson), "Robinson", "A compromise between true areas and true shapes"),
    (
        Some(ProjectionKind::Equirectangular),
        "Rectangle",
        "The equirectangular projection, whose degrees form squares",
    ),
];

/// The details of a texture.
const GROUND_DETAILS: [(Detail, &str, &str); 4] = [
    (Detail::Auto, "Auto", "More of the ground inside each hex on finer levels"),
    (Detail::Hexes, "Hexes", "One colour to a hex"),
    (Detail::Relief, "Shaded", "One colour to a hex, under the shading of the ground"),
    (Detail::Full, "Full", "The ground itself, under the grid"),
];

const STYLES: [(Style, &str, &str); 2] = [
    (Style::Paper, "On paper", "As a printed wargame map"),
    (Style::Natural, "From orbit", "In natural colours"),
];

const PICTURE_SIZES: [([u32; 2], &str, &str); 4] = [
    ([2048, 1024], "2048 px", "Pixels across"),
    ([4096, 2048], "4096 px", "Pixels across"),
    ([8192, 4096], "8192 px", "Pixels across"),
    ([16_384, 8192], "16384 px", "Pixels across"),
];

const HEIGHTMAP_SIZES: [([u32; 2], &str, &str); 4] = [
    ([513; 2], "513 px", "Pixels each way"),
    ([1025; 2], "1025 px", "Pixels each way"),
    ([2049; 2], "2049 px", "Pixels each way"),
    ([4097; 2], "4097 px", "Pixels each way"),
];

const GEOJSON_LAYERS: [(ExportLayer, &str, &str); 5] = [
    (ExportLayer::Layer(Layer::Terrain), "Cells", "Polygons"),
    (ExportLayer::Rivers, "Rivers", "Lines that run downstream"),
    (ExportLayer::Places, "Places", "Points, with their names"),
    (ExportLayer::Roads, "Roads", "Lines, with ferries and sea lanes"),
    (ExportLayer::Layer(Layer::Realms), "Realms", "Polygons"),
];

/// Shows the first choice of a product that has one: its format, or the program that it is for.
pub(super) fn leading_options(ui: &mut Ui, choices: &mut ProductChoices) {
    let ProductChoices { product, format, options, .. } = choices;
    match product {
        Product::Model => export_controls::format_list(ui, format, &MODELS),
        Product::Table => export_controls::format_list(ui, format, &TABLES),
        Product::Heightmap => export_controls::format_list(ui, format, &HEIGHTMAPS),
        Product::TabletopMap => export_controls::tabletop_program(ui, options),
        _ => {}
    }
}

/// Shows the options that most exports of a product need.
pub(super) fn usual_options(ui: &mut Ui, choices: &mut ProductChoices, state: &PlanetState) {
    let (format, regional) = (choices.format, choices.area.area.is_region());
    let (options, layer) = (&mut choices.options, state.view.look.layer);
    match choices.product {
        Product::Model if format == Format::Stl => print_options(ui, &mut options.print, regional),
        Product::Model => form_options(ui, options),
        Product::GameMap => export_controls::paper(ui, &mut options.setup),
        Product::WallMap => {
            export_controls::paper(ui, &mut options.setup);
            controls::choice(ui, &mut options.style, &STYLES);
        }
        Product::FoldUpGlobe => {
            export_controls::paper(ui, &mut options.setup);
            ui.checkbox(&mut options.setup.glue_tabs, "Glue tabs")
                .on_hover_text("For folding the sheet into a globe");
        }
        Product::Table if format == Format::GeoJson => geojson_layers(ui, options, state),
        Product::Heightmap => heightmap_options(ui, format, options, regional),
        Product::PlanetPicture => picture_options(ui, options, layer),
        Product::TabletopMap | Product::Table => {}
    }
}

/// Shows the options that are folded away. Returns whether they are unfolded.
pub(super) fn rare_options(
    ui: &mut Ui,
    choices: &mut ProductChoices,
    state: &PlanetState,
    commands: &mut Commands,
) -> bool {
    let ProductChoices { product, format, options, area } = choices;
    export_controls::more_options(ui, product.words()[0], |ui| {
        match product {
            Product::Model if format.is_mesh() => {
                mesh_options(ui, *format, options, area.area.is_region())
            }
            Product::GameMap => export_controls::format_list(ui, format, &[PDF, SVG, KEY]),
            Product::WallMap | Product::FoldUpGlobe => {
                export_controls::format_list(ui, format, &[PDF, SVG, POSTER])
            }
            Product::TabletopMap => export_controls::tabletop_parts(ui, options),
            _ => {}
        }
        match product {
            Product::WallMap => {
                controls::choice(ui, &mut options.projection, &PROJECTIONS);
                detail_choice(ui, options, Detail::Full);
            }
            Product::GameMap | Product::TabletopMap | Product::FoldUpGlobe => {
                if *product == Product::FoldUpGlobe {
                    controls::choice(ui, &mut options.style, &STYLES);
                }
                detail_choice(ui, options, Detail::Hexes);
                if format.is_sheet() {
                    export_controls::hex_on_paper(ui, &mut options.setup);
                }
                if options.detail != Detail::Full {
                    place_density_slider::show(ui, state, commands);
                }
            }
            _ => {}
        }
        if product.purpose() == Purpose::Print {
            export_controls::title(ui, &mut options.setup);
        }
        area.show_saving(ui, state, commands);
    })
}

/// Shows the details of a drawn map, where [`Detail::Auto`] stands for the `usual` one.
fn detail_choice(ui: &mut Ui, options: &mut ExportRequest, usual: Detail) {
    let mut detail = if options.detail == Detail::Auto { usual } else { options.detail };
    controls::choice(ui, &mut detail, &DETAILS);
    options.detail = if detail == usual { Detail::Auto } else { detail };
}

fn geojson_layers(ui: &mut Ui, options: &mut ExportRequest, state: &PlanetState) {
    // Only the first two, cells and rivers, exist on a world without people.
    let has_people = state.shown().shown_people_recipe().is_some();
    let layers = if has_people { &GEOJSON_LAYERS[..] } else { &GEOJSON_LAYERS[..2] };
    if layers.iter().all(|offer| offer.0 != options.layer) {
        options.layer = layers[0].0;
    }
    controls::choice(ui, &mut options.layer, layers);
}

/// Shows the choice between the board game and plain cells, with the relief of those.
fn form_options(ui: &mut Ui, options: &mut ExportRequest) {
    controls::choice(ui, &mut options.has_pieces, &FORMS);
    if options.has_pieces {
        (options.is_smooth, options.has_texture) = (false, false);
    } else {
        relief_slider::show(ui, &mut options.relief);
    }
}

fn mesh_options(ui: &mut Ui, format: Format, options: &mut ExportRequest, regional: bool) {
    if options.has_pieces {
        return controls::hint(ui, "For a texture or smooth slopes, choose Hexes only.");
    }
    let tip = "Slopes in place of steps";
    if regional
        && ui.checkbox(&mut options.is_smooth, "Smooth").on_hover_text(tip).changed()
        && options.relief.times() == 0.0
    {
        options.relief = ReliefScale::new(1.0).unwrap_or_default();
    }
    ui.checkbox(&mut options.has_texture, "Texture")
        .on_hover_text("One material, with a picture of the ground");
    if options.has_texture {
        controls::choice(ui, &mut options.style, &STYLES);
        controls::choice(ui, &mut options.detail, &GROUND_DETAILS);
    } else if format == Format::Obj {
        ui.checkbox(&mut options.by_material, "Group faces by material").on_hover_text(
            "As game engines need it. Without this, the faces are in the cells' order",
        );
    }
}

fn print_options(ui: &mut Ui, size: &mut PrintSize, regional: bool) {
    if regional {
        let mut mm = size.hex_mm.map_or(0, |mm| mm as u8);
        let shown = if mm == 0 { "fit 160 mm".to_owned() } else { format!("{mm} mm") };
        controls::slider(
            ui,
            "Hex in the print",
            shown,
            &mut mm,
            0..=50,
            "From a hex's top to its bottom",
        );
        size.hex_mm = (mm > 0).then_some(mm.into());
    } else {
        let mut cm = (size.diameter_mm.unwrap_or(PrintSize::DEFAULT_DIAMETER_MM) / 10.0) as u8;
        controls::slider(
            ui,
            "Diameter",
            format!("{cm}0 mm"),
            &mut cm,
            2..=40,
            "The planet's, at sea level",
        );
        size.diameter_mm = Some(10.0 * f64::from(cm));
    }
}

/// Shows a choice of picture sizes. If the current size is not among them, `default` replaces it.
fn size_choice(
    ui: &mut Ui,
    request: &mut ExportRequest,
    sizes: &[([u32; 2], &str, &str)],
    default: [u32; 2],
) {
    let size_px = request.size_px.filter(|size| sizes.iter().any(|option| option.0 == *size));
    controls::choice(ui, request.size_px.insert(size_px.unwrap_or(default)), sizes);
}

fn heightmap_options(ui: &mut Ui, format: Format, request: &mut ExportRequest, regional: bool) {
    let (sizes, default) =
        if regional { (&HEIGHTMAP_SIZES[..], 1) } else { (&PICTURE_SIZES[..3], 0) };
    size_choice(ui, request, sizes, sizes[default].0);
    let values = match format {
        Format::Tif => "Metres above sea level",
        _ if regional => "16 bits, from the lowest ground to the highest",
        _ => "16 bits, from -11,000 to 9,000 m",
    };
    controls::hint(
        ui,
        format!(
            "{values}.{}",
            if regional { "" } else { " From level 7 it holds the true coasts." }
        ),
    );
}

fn picture_options(ui: &mut Ui, request: &mut ExportRequest, layer: Layer) {
    size_choice(ui, request, &PICTURE_SIZES, ExportRequest::default().plain_size_px());
    let hint = if layer == Layer::Elevation {
        "A 16-bit heightmap from -11,000 to 9,000 m. From level 7 it holds the true coasts."
    } else {
        "The layer on screen, equirectangular."
    };
    controls::hint(ui, hint);
}
