//! Warnings for the flags of `export` that the chosen kind of file ignores.

use super::given::GivenFlags;
use super::world::WorldOptions;
use crate::export::job::{ExportLayer, ExportRequest, Format};
use crate::map::projection::ProjectionKind;
use crate::map::theme::look::Layer;

/// Warns of the flags that exporting a Panzer map does not use.
pub(crate) fn warn_for_map(given: &mut GivenFlags, format: Format) {
    let for_planet = [
        "level",
        "relief",
        "by-material",
        "by-cell",
        "layer",
        "style",
        "size",
        "players",
        "detail",
        "glue-tabs",
        "no-sites",
    ];
    given.warn_unless(false, &for_planet, "is for the planet, not a Panzer map");
    given.warn_of_group::<WorldOptions>(&[], "is for the planet, not a Panzer map");
    let on_paper = ["unit", "paper", "hex-mm", "title"];
    given.warn_unless(format.is_sheet(), &on_paper, "is for a .pdf or an .svg");
    given.warn_unless(format == Format::Png, &["hex-px", "tabletop", "with-grid"], "is for a .png");
    let parts = ["no-grid", "no-numbers", "no-names"];
    given.warn_unless(!format.is_foreign_map(), &parts, "is for a sheet or a picture");
}

/// Warns of the flags that an export of the planet does not use.
pub(crate) fn warn_for_planet(given: &mut GivenFlags, format: Format, request: &ExportRequest) {
    let is_mesh = format.is_mesh();
    let is_textured = is_mesh && request.has_texture;
    let is_printed = request.is_printed(format);
    let is_png = format == Format::Png;
    let is_tabletop = is_printed && is_png && request.projection.is_none();
    let has_margins = is_printed && !is_tabletop;
    let is_net = has_margins
        && request.region.is_none()
        && request.projection.is_none_or(|kind| kind == ProjectionKind::Net);
    let is_wall_map = has_margins && request.projection.is_some() && !is_net;
    let is_plain_picture = is_png && !is_printed && !request.is_smooth;
    let is_coloured = is_printed || is_textured || is_plain_picture || format == Format::Glb;
    let is_realms = request.layer == ExportLayer::Layer(Layer::Realms);
    let is_geojson_layer =
        format == Format::GeoJson && (is_realms || !matches!(request.layer, ExportLayer::Layer(_)));
    let has_fixed_level = request.region.is_none()
        && (format == Format::World || (is_geojson_layer && request.layer != ExportLayer::Rivers));
    let is_grey = is_plain_picture && request.layer == ExportLayer::Layer(Layer::Elevation);
    let has_style = is_coloured && !is_grey && (!is_printed || request.projection.is_some());

    let (is_stl, has_pieces) = (format == Format::Stl, is_mesh && request.has_pieces);

    let uses: [(bool, &[&str], &str); 20] = [
        (is_mesh || is_stl, &["relief"], "changes only a mesh"),
        (is_mesh, &["pieces"], "changes only an .obj or a .glb"),
        (!has_pieces, &["relief", "by-cell"], "does not change a mesh with --pieces"),
        (
            is_stl && request.region.is_none(),
            &["diameter-mm"],
            "is for an .stl of the whole planet",
        ),
        (!request.is_people_layer(format), &["cells", "goldberg"], "does not change this layer"),
        (
            !is_stl || request.region.is_some(),
            &["hex-mm"],
            "is for a region (a planet's .stl takes --diameter-mm)",
        ),
        (is_mesh, &["texture"], "changes only an .obj or a .glb"),
        (
            is_mesh || is_png || (format.is_heights() && request.region.is_some()),
            &["smooth"],
            "changes only an .obj, a .glb or a region's heights",
        ),
        (format == Format::Obj, &["by-material", "by-cell"], "changes only an .obj"),
        (!has_fixed_level, &["level"], "changes this kind of file only for a region"),
        (
            is_coloured
                || is_geojson_layer
                || request.layer == ExportLayer::Layer(Layer::Terrain)
                || (format.is_heights() && request.layer == ExportLayer::Layer(Layer::Elevation)),
            &["layer"],
            "colours only a sheet, a picture, a .glb or a texture",
        ),
        (has_style, &["style"], "is for a wall map, a plain colour picture, a .glb or a texture"),
        (
            is_textured || format.is_heights() || (is_png && !is_tabletop),
            &["size"],
            "is for a texture, heights or a plain .png (a picture of regular hexes takes --hex-px)",
        ),
        (is_printed || is_textured, &["detail"], "is for a drawn map or a texture"),
        (has_margins, &["unit", "title", "paper"], "is for a sheet or a wall map"),
        (!is_wall_map, &["hex-mm"], "cannot size a wall map, which fills one sheet of --paper"),
        (format.is_sheet() || is_stl, &["hex-mm"], "is for a .pdf, an .svg or an .stl"),
        (
            is_printed,
            &["no-grid", "no-numbers", "no-names", "no-sites"],
            "is for a sheet, a wall map or a .png of a region's hexes",
        ),
        (is_tabletop, &["hex-px", "tabletop", "with-grid"], "is for a .png of a region's hexes"),
        (is_net, &["glue-tabs"], "is for the fold-up globe"),
    ];
    for (is_used, flags, why) in uses {
        given.warn_unless(is_used, flags, why);
    }
}
