//! Exports the cells of any grid: as a table, a mesh or a solid to print.

use std::path::Path;

use super::{ExportLayer, ExportRequest, Format};
use crate::ValueError;
use crate::board::print::PrintedSolid;
use crate::board::{BoardSource, GameBoard};
use crate::campaign::CampaignView;
use crate::export::data::{
    Annotations, CellOrigin, cell_json, csv, geojson, has_summaries, people_layers, stl, with_cells,
};
use crate::export::error::ExportError;
use crate::export::output::write_file;
use crate::grid::{CellSet, Grid, Level};
use crate::io::progress::Progress;
use crate::map::theme::colouring::Colouring;
use crate::map::theme::look::{Layer, Look};
use crate::people::{Gazetteer, Knowledge};
use crate::world::World;

/// Printed hexes that are narrower than this are lost on most printers.
const MIN_PRINTED_HEX_MM: f64 = 1.5;

/// A checked export to a format that [takes any grid](Format::takes_any_grid).
#[derive(Clone, Copy)]
pub(super) struct CellsExport<'a> {
    pub path: &'a Path,
    pub format: Format,
    pub request: &'a ExportRequest,
    pub campaign: &'a CampaignView,
    pub world: &'a World,
    pub progress: &'a Progress,
}

impl CellsExport<'_> {
    /// Writes the file, and returns a hint for the user if there is one.
    pub fn run(self, similar: Option<&Gazetteer>) -> Result<Option<String>, ExportError> {
        let Self { path, format, request, campaign, world, progress } = self;
        let (cells, layer) = (self.level_cells()?, request.layer.ground_layer());
        let grid = match request.goldberg {
            _ if request.is_people_layer(format) => None,
            Some(goldberg) => Some(Grid::goldberg(goldberg)),
            None => self.needs_board(&cells).then(|| Grid::of_any_cells(cells.clone())),
        };
        let needs_people = grid.is_some()
            || (format.is_table() && request.layer != ExportLayer::Rivers)
            || (format != Format::Obj && !campaign.drawings.lines.is_empty())
            || (layer == Layer::Realms && (format != Format::Obj || request.has_texture));
        let people = needs_people.then(|| campaign.people(world, similar)).flatten();
        let people = people.as_ref();
        let board_markers = campaign.board_markers();
        let source = BoardSource::new(world, people, &board_markers);
        let summarise = |grid| {
            GameBoard::unless_cancelled(&source, grid, || progress.is_cancelled())
                .ok_or(ExportError::Cancelled)
        };
        let board = grid.map(summarise).transpose()?;
        let origin = board.as_ref().map_or(CellOrigin::Level(&cells), CellOrigin::of_board);
        if let Some(board) = board.as_ref().filter(|_| format == Format::Stl) {
            return self.write_stl(board);
        }
        if format.is_mesh() {
            let (look, known) =
                (Look { style: request.style, layer }, campaign.known().map(AsRef::as_ref));
            return self.write_mesh(origin, board.as_ref(), Colouring { look, people, known });
        }
        let markers = campaign.exported_markers();
        let annotations = || {
            Annotations::of_board(board.as_ref()).with_campaign(origin, &markers, people, progress)
        };
        write_file(path, progress, |out| match (format, request.layer) {
            (Format::Json, _) => with_cells!(world, origin, |cells| cell_json::write(
                out,
                cells,
                &annotations()?,
                progress
            )),
            (Format::Csv, _) => with_cells!(world, origin, |cells| csv::write(
                out,
                cells,
                &annotations()?,
                progress
            )),
            (_, ExportLayer::Rivers) => geojson::write_rivers(out, world, people, origin, progress),
            (_, ExportLayer::Places) => people_layers::write_places(out, people, &cells, progress),
            (_, ExportLayer::Roads) => people_layers::write_roads(out, people, &cells, progress),
            (_, ExportLayer::Layer(Layer::Realms)) => {
                people_layers::write_realms(out, world, people, &cells, progress)
            }
            _ => with_cells!(world, origin, |cells| geojson::write_cells(
                out,
                cells,
                &annotations()?,
                progress
            )),
        })?;
        Ok(None)
    }

    /// The cells of the request's level or region that the audience may see.
    fn level_cells(self) -> Result<CellSet, ValueError> {
        let request = self.request;
        let is_realms =
            self.format == Format::GeoJson && request.layer == ExportLayer::Layer(Layer::Realms);
        let level = match request.layer {
            ExportLayer::Rivers => request.level.max(Level::BASE),
            _ if is_realms => Level::BASE,
            _ => request.level,
        };
        let cells = request.region.map_or(CellSet::planet(level), CellSet::of);
        match self.campaign.known() {
            Some(known) => known_cells(cells, known, request.layer, is_realms),
            None => Ok(cells),
        }
    }

    /// Whether the export of a level's cells reads their summaries. A glTF has a JSON beside it.
    fn needs_board(self, cells: &CellSet) -> bool {
        self.format == Format::Stl
            || (self.format.is_mesh() && self.request.has_pieces)
            || (matches!(self.format, Format::Json | Format::Glb) && has_summaries(cells))
    }

    fn write_stl(self, board: &GameBoard) -> Result<Option<String>, ExportError> {
        let solid = PrintedSolid::new(board, self.request.print)?;
        write_file(self.path, self.progress, |out| stl::write(out, &solid, self.progress))?;
        let hex_mm = self.request.print.spacing_mm(board.grid().spacing_rad(), self.request.region);
        Ok((hex_mm < MIN_PRINTED_HEX_MM).then(|| {
            format!("hint: its hexes are {hex_mm:.1} mm across, and few printers show any under {MIN_PRINTED_HEX_MM} mm; use fewer cells or a larger print")
        }))
    }
}

/// Restricts `cells` to those that the party knows. For the whole planet's rivers, places, roads and realms it
/// returns the party's own hexes instead, if they are at least as fine.
fn known_cells(
    cells: CellSet,
    known: &Knowledge,
    layer: ExportLayer,
    is_realms: bool,
) -> Result<CellSet, ValueError> {
    let is_of_cells = matches!(layer, ExportLayer::Layer(_)) && !is_realms;
    let kept = match cells.region() {
        None if !is_of_cells && known.level() >= cells.level().max(Level::BASE) => {
            CellSet::listed(known.cells().iter().map(|(cell, _)| cell))
        }
        _ => cells.filtered(|cell| known.has(cell)),
    };
    let level = known.level();
    let remedy =
        format!("the party knows none of those hexes wholly; its own are of level {level}");
    kept.ok_or_else(|| ValueError::new("level for the players", cells.level(), remedy))
}
