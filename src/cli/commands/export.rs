//! `hexorb export`: writes the planet, a region or a Panzer map to a file.

use std::path::PathBuf;
use std::sync::Arc;

use crate::ValueError;
use crate::board::ReliefScale;
use crate::board::print::PrintSize;
use crate::campaign::PlaceText;
use crate::campaign::stock::{StockError, read_tables};
use crate::cli::map_file::{self, MapFile};
use crate::cli::opened::OpenedWorld;
use crate::cli::options::audience::AudienceOptions;
use crate::cli::options::export_flags;
use crate::cli::options::given::GivenFlags;
use crate::cli::options::grid::GridOptions;
use crate::cli::options::overwrite::OverwriteOptions;
use crate::cli::options::values::{number, size};
use crate::cli::options::world::{HeightRangeUse, WorldOptions};
use crate::cli::{Failure, terminal};
use crate::export::ExportError;
use crate::export::job::{
    ExportLayer, ExportRequest, Format, MapExport, PlanetExport, Tabletop, WallFocus,
};
use crate::export::overwrite::{NewWorld, OutputKind, PlannedOutput};
use crate::grid::{Level, Region, RegionExtent};
use crate::map::projection::ProjectionKind;
use crate::map::sheet::{MapParts, PageSetup, Paper};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Style};
use crate::panzer::PanzerMap;
use crate::value::unit::Unit;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("extent").args(["rings", "hexes"]))]
#[command(group = clap::ArgGroup::new("around").args(["rings", "hexes", "projection"]).multiple(true))]
pub(crate) struct ExportOptions {
    /// The file to write; its extension picks the format: .pdf .svg .png .md .obj .glb .stl .json .csv .geojson .tif .r16 .hexorb; with --map, .pdf .svg .png .board .tmx
    out: PathBuf,
    /// The level whose cells are written [default: the campaign's for a region; or else 5, or 7 for a heightmap]
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    level: Option<Level>,
    #[command(flatten)]
    grid: GridOptions,
    /// Write an .obj or a .glb as a board game: bevelled, stepped cells with their rivers, roads, trees, peaks and towns
    #[arg(long, conflicts_with_all = ["map", "smooth", "texture"], help_heading = "Mesh")]
    pieces: bool,
    /// The diameter at sea level of a planet in an .stl, 10 to 2000; a region takes --hex-mm [default: 120]
    #[arg(long, value_name = "D", allow_hyphen_values = true, value_parser = number("diameter in mm"), conflicts_with = "map", help_heading = "Mesh")]
    diameter_mm: Option<f64>,
    /// Raise a mesh's land to X times its true height, 0 to 200; 0 gives the plain sphere [default: 0, or 1 with --smooth; an .stl has steps]
    #[arg(long, value_name = "X", allow_hyphen_values = true, help_heading = "Mesh")]
    relief: Option<ReliefScale>,
    /// Write an .obj with one run of faces for each material, as game engines need (the default)
    #[arg(long, help_heading = "Mesh")]
    by_material: bool,
    /// Write an .obj's faces in the cells' order instead
    #[arg(long, conflicts_with = "by_material", help_heading = "Mesh")]
    by_cell: bool,
    /// Give an .obj or a .glb UVs, one material and a picture in the chosen style and detail
    #[arg(long, conflicts_with = "map", help_heading = "Mesh")]
    texture: bool,
    /// Give a mesh slopes in place of steps; or write a region's .png as a 16-bit heightmap
    #[arg(long, conflicts_with = "map", help_heading = "Mesh")]
    smooth: bool,
    /// What the colours show: terrain elevation temperature rain koppen plates basins area realms; or rivers, places or roads, for .geojson
    #[arg(long, value_name = "NAME", default_value = "terrain")]
    layer: ExportLayer,
    /// The colours of a wall map, an equirectangular picture, a .glb or a texture [default: paper for a wall map, or else natural]
    #[arg(long)]
    style: Option<Style>,
    /// The size of a .png of the whole planet, a wall map, a heightmap or a texture [default: to suit it]
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, value_parser = size(1..=32_768, "pixels"))]
    size: Option<[u32; 2]>,
    /// A Panzer map or a MegaMek board to export, in place of the planet
    #[arg(long, value_name = "FILE", conflicts_with_all = ["at", "region"], conflicts_with_all = GridOptions::IDS)]
    map: Option<PathBuf>,
    #[command(flatten)]
    audience: AudienceOptions,
    #[command(flatten)]
    overwrite: OverwriteOptions,
    /// A region's middle, as -33.9,151.2, 33.9S,151.2E, a cell's id or a name [default: the whole planet]
    #[arg(
        long,
        value_name = "PLACE",
        allow_hyphen_values = true,
        requires = "around",
        conflicts_with_all = GridOptions::IDS,
        help_heading = "Region"
    )]
    at: Option<PlaceText>,
    /// Make the region the cell at --at and N rings around it, up to 499
    #[arg(
        long,
        value_name = "N",
        allow_hyphen_values = true,
        requires = "at",
        help_heading = "Region"
    )]
    rings: Option<u32>,
    /// Or columns and rows around it, up to 999 each
    #[arg(long, value_name = "COLSxROWS", allow_hyphen_values = true, requires = "at", value_parser = size(1..=Region::MAX_SIDE_HEXES, "hexes"), help_heading = "Region")]
    hexes: Option<[u32; 2]>,
    /// A region that is saved in the world; with --at and a .hexorb file, the name to save it under
    #[arg(long, value_name = "NAME", conflicts_with_all = GridOptions::IDS, help_heading = "Region")]
    region: Option<String>,
    /// Write private notes for the region's places that have none, with threads, rumours and encounter tables. A .hexorb file keeps them
    #[arg(long, conflicts_with_all = ["map", "players"], help_heading = "Region")]
    stock: bool,
    /// Stock from these tables in place of the built-in ones. A .hexorb file keeps them
    #[arg(long, value_name = "FILE", requires = "stock", help_heading = "Region")]
    stock_tables: Option<PathBuf>,
    /// Draw a wall map of the planet, of a region, or of the continent, realm or sea that --at names
    #[arg(long, ignore_case = true, conflicts_with = "map", help_heading = "Sheet")]
    projection: Option<ProjectionKind>,
    /// On paper, hexes is the game map and full is the atlas look; auto is hexes for a region or a fold-up globe, and full for a wall map
    #[arg(long, default_value = "auto", ignore_case = true, help_heading = "Sheet")]
    detail: Detail,
    /// The unit that comes first [default: that of --hex-size or of the saved world, or km]
    #[arg(long, ignore_case = true, help_heading = "Sheet")]
    unit: Option<Unit>,
    /// The size of a page [default: a4, or a3 for a wall map]
    #[arg(long, ignore_case = true, help_heading = "Sheet")]
    paper: Option<Paper>,
    /// A hex's size from top to bottom, 0.5 to 200 [default: fill one page, or 160 mm of an .stl]
    #[arg(long, value_name = "MM", allow_hyphen_values = true, value_parser = number("hex size in mm"), help_heading = "Sheet")]
    hex_mm: Option<f64>,
    /// A hex's size from top to bottom in a .png of a region or a map, 8 to 1000 [default: 100, or that of --tabletop]
    #[arg(long, value_name = "PX", allow_hyphen_values = true, value_parser = clap::value_parser!(u32).range(8..=1000), help_heading = "Sheet")]
    hex_px: Option<u32>,
    /// Make a .png for this virtual tabletop, which draws a grid of its own
    #[arg(long, value_name = "NAME", ignore_case = true, help_heading = "Sheet")]
    tabletop: Option<Tabletop>,
    /// Keep the hex grid in a picture for --tabletop
    #[arg(long, requires = "tabletop", conflicts_with = "no_grid", help_heading = "Sheet")]
    with_grid: bool,
    /// Leave out the hex grid
    #[arg(long, help_heading = "Sheet")]
    no_grid: bool,
    /// Leave out the hex numbers
    #[arg(long, help_heading = "Sheet")]
    no_numbers: bool,
    /// Leave out all the names
    #[arg(long, help_heading = "Sheet")]
    no_names: bool,
    /// Leave out the settlements, lone sites and markers
    #[arg(long, help_heading = "Sheet")]
    no_sites: bool,
    /// The sheet's title [default: the region's name, but not for the players; or else its greatest town]
    #[arg(long, allow_hyphen_values = true, help_heading = "Sheet")]
    title: Option<String>,
    /// Add glue tabs to the whole planet's fold-up sheet
    #[arg(long, help_heading = "Sheet")]
    glue_tabs: bool,
    #[command(flatten)]
    world: WorldOptions,
}

impl ExportOptions {
    /// The level to export the whole planet on, or a region that `--at` places.
    fn level(&self, opened: &OpenedWorld) -> Result<Level, ValueError> {
        let is_region = self.rings.is_some() || self.hexes.is_some();
        // On a level coarser than the base, a heightmap would lose the coastlines.
        let format = Format::of(&self.out)?;
        let is_grey_png =
            format == Format::Png && self.layer == ExportLayer::Layer(Layer::Elevation);
        let is_heightmap =
            (is_grey_png || format.is_heights()) && self.at.is_none() && self.projection.is_none();
        Ok((self.level.or(opened.hex_size_level))
            .or(opened.usual_level().filter(|_| is_region))
            .unwrap_or(if is_heightmap { Level::BASE } else { Level::DEFAULT }))
    }

    /// The region that `--at` places, or else the saved one that `--region` names.
    fn region(&self, opened: &OpenedWorld, level: Level) -> Result<Option<Region>, ValueError> {
        let extent = self.rings.map(RegionExtent::Rings).or(self.hexes.map(RegionExtent::Hexes));
        let placed = (self.at.as_ref().zip(extent))
            .map(|(place, extent)| Region::new(opened.cell(place, level)?, extent))
            .transpose()?;
        let Some(name) = &self.region else { return Ok(placed) };
        let refuse = |remedy: &str| Err(ValueError::new("region", name, remedy));
        match (placed, opened.regions().get(name).copied()) {
            (Some(_), _) if Format::of(&self.out)? != Format::World => refuse(
                "give a saved region or --at, not both; together they save it in a .hexorb file",
            ),
            (Some(placed), Some(saved)) if placed != saved => refuse("that name is taken"),
            (Some(_), _) => Ok(placed),
            (None, _) => opened.saved_region(name, self.level).map(Some),
        }
    }

    /// What a wall map is centred on, if `--at` comes without a size.
    fn focus(&self, opened: &OpenedWorld) -> Result<Option<WallFocus>, ValueError> {
        let Some(place) = self.at.as_ref().filter(|_| self.rings.is_none() && self.hexes.is_none())
        else {
            return Ok(None);
        };
        if let (PlaceText::Name(name), Some(people)) = (place, opened.people())
            && let Some(feature) = opened.campaign.find_one(name, Some(people), None)?.feature
            && !people.cells_of(&feature).is_empty()
        {
            return Ok(Some(WallFocus::Area(feature.id)));
        }
        Ok(Some(WallFocus::Meridian(opened.lat_lon(place)?.lon_deg())))
    }

    /// Refuses an export of the planet that would overwrite an input or a protected file.
    fn check_world_output(&self, opened: &OpenedWorld) -> Result<(), Failure> {
        let mut inputs = self.world.inputs();
        inputs.extend(self.stock_tables.clone());
        inputs.extend(opened.campaign.tracing.as_ref().map(|tracing| tracing.image.clone()));
        let mut new_world = None;
        if Format::of(&self.out)? == Format::World {
            let (campaign, opened_from) = (&*opened.campaign, self.world.file.as_deref());
            // The `--world` file may be replaced if it loses nothing, unless an upgrade changes its ground.
            if !campaign.is_upgraded() {
                inputs.retain(|input| Some(input.as_path()) != opened_from);
            }
            let (world, people) = (opened.world(), opened.people());
            new_world = Some(NewWorld { campaign, world, people, opened_from });
        }
        let output = PlannedOutput::new(&self.out, OutputKind::Export, &inputs);
        self.overwrite.check(&PlannedOutput { new_world, has_texture: self.texture, ..output })
    }

    fn check_map_output(&self, map: &PanzerMap) -> Result<(), Failure> {
        let mut inputs = self.world.inputs();
        inputs.extend(self.map.clone());
        inputs.extend(map.underlay.as_ref().map(|underlay| underlay.image.clone()));
        self.overwrite.check(&PlannedOutput::new(&self.out, OutputKind::Export, &inputs))
    }

    fn request(&self) -> Result<ExportRequest, ValueError> {
        let hex_mm = self.hex_mm.map(PrintSize::checked_hex_mm).transpose()?;
        let diameter_mm = self.diameter_mm.map(PrintSize::checked_diameter_mm).transpose()?;
        let is_wall_map = self.projection.is_some();
        let region_name = self.region.clone().filter(|_| !self.audience.get().is_players());
        let setup = PageSetup {
            paper: self.paper.unwrap_or(if is_wall_map { Paper::A3 } else { Paper::A4 }),
            aspect: None,
            unit: self.unit.or(self.world.hex_size.map(|size| size.unit)).unwrap_or_default(),
            hex_mm,
            title: self.title.clone().or(region_name),
            glue_tabs: self.glue_tabs,
            parts: MapParts {
                grid: !self.no_grid && (self.tabletop.is_none() || self.with_grid),
                numbers: !self.no_numbers,
                names: !self.no_names,
                sites: !self.no_sites,
            },
        };
        Ok(ExportRequest {
            goldberg: self.grid.goldberg(),
            has_pieces: self.pieces,
            print: PrintSize { diameter_mm, hex_mm, relief: self.relief },
            relief: self.relief.map_or(ReliefScale::new(u8::from(self.smooth).into()), Ok)?,
            is_smooth: self.smooth,
            has_texture: self.texture,
            by_material: !self.by_cell,
            layer: self.layer,
            style: self.style.unwrap_or(if is_wall_map { Style::Paper } else { Style::Natural }),
            detail: self.detail,
            projection: self.projection,
            size_px: self.size,
            height_range_m: self.world.height_range,
            hex_px: self.hex_px.unwrap_or(self.tabletop.unwrap_or_default().hex_px()),
            tabletop: self.tabletop,
            setup,
            ..ExportRequest::default()
        })
    }
}

pub(crate) fn run(options: &ExportOptions, given: &mut GivenFlags) -> Result<(), Failure> {
    let request = options.request()?;
    let summary = match options.map.as_deref().map(map_file::open).transpose()? {
        Some(MapFile::Arena(_)) => {
            return Err(Failure::Usage(
                "the file given to --map holds an arena; only a Panzer map is exported".to_owned(),
            ));
        }
        Some(MapFile::Panzer(loaded)) => {
            let export = MapExport::new(&options.out, request, &loaded.map)?;
            options.check_map_output(&loaded.map)?;
            export_flags::warn_for_map(given, Format::of(&options.out)?);
            map_file::export(&export, &loaded.map)?
        }
        None => export_planet(options, request, given)?,
    };
    match summary {
        // A mesh's summary is only a hint, so it goes to standard error: scripts expect no output for a mesh.
        Some(hint)
            if matches!(Format::of(&options.out)?, Format::Obj | Format::Glb | Format::Stl) =>
        {
            terminal::say(&hint)
        }
        Some(summary) => terminal::print(&format!("{summary}\n"))?,
        None => {}
    }
    Ok(())
}

/// Writes the planet or a region of it. Returns a summary of the file for the user, if there is one.
fn export_planet(
    options: &ExportOptions,
    mut request: ExportRequest,
    given: &mut GivenFlags,
) -> Result<Option<String>, Failure> {
    let format = Format::of(&options.out)?;
    let is_part = options.at.is_some() || options.region.is_some();
    let is_grey_png = format == Format::Png
        && options.projection.is_none()
        && (options.smooth || (!is_part && options.layer == ExportLayer::Layer(Layer::Elevation)));
    let range_use = if is_grey_png || format == Format::R16 {
        HeightRangeUse::InputAndOutput
    } else {
        HeightRangeUse::Input
    };
    let (campaign, hex_size_level) = options.world.campaign(range_use)?;
    let mut opened = OpenedWorld::new(&campaign, hex_size_level, options.audience.get());
    request.setup.unit = options.unit.unwrap_or(campaign.unit());
    request.level = options.level(&opened)?;
    request.region = options.region(&opened, request.level)?;
    request.focus = options.focus(&opened)?;
    if let (Some(name), Some(region), Format::World) = (&options.region, request.region, format) {
        opened.change(|campaign| Arc::make_mut(&mut campaign.regions).insert(name.clone(), region));
    }
    let stocked = options.stock.then(|| stock(options, &request, &mut opened)).transpose()?;
    let export = PlanetExport::new(&options.out, request.clone(), opened.campaign.clone())?;
    options.check_world_output(&opened)?;
    export_flags::warn_for_planet(given, format, &request);
    if format == Format::World {
        let is_saved = options.stock || (options.region.is_some() && options.at.is_some());
        let why = "saves a region only with all of --region, --at and a size";
        given.warn_unless(is_saved, &["region", "at", "rings", "hexes"], why);
    }
    let (world, people) = (opened.world(), opened.people_so_far());
    let summary = terminal::with_progress(|progress| export.run(world, people, progress))?;
    Ok([stocked, summary]
        .into_iter()
        .flatten()
        .reduce(|first, second| format!("{first}\n{second}")))
}

/// Stocks the request's region, and returns a summary for the user. A world file saves the region too, since the notes
/// give its hex numbers.
fn stock(
    options: &ExportOptions,
    request: &ExportRequest,
    opened: &mut OpenedWorld,
) -> Result<String, Failure> {
    let format = Format::of(&options.out)?;
    let has_key = format == Format::Markdown || (format.is_sheet() && request.projection.is_none());
    let region = request.region.filter(|_| has_key || format == Format::World).ok_or_else(|| {
        let needs = "a region (--region, or --at with a size) and a file that holds notes: .hexorb, .md, .pdf or .svg";
        Failure::Usage(format!("--stock needs {needs}"))
    })?;
    if let Some(path) = &options.stock_tables {
        let tables = read_tables(path)?;
        opened.change(|campaign| campaign.stocking_tables = Some(tables));
    }
    let (campaign, world, people) = (&opened.campaign, opened.world(), opened.people());
    let stock = match terminal::with_progress(|progress| {
        campaign.stock(world, people, region, None, progress)
    }) {
        Ok(stock) => stock,
        Err(StockError::Refused(error)) => return Err(error.into()),
        Err(StockError::Cancelled) => return Err(ExportError::Cancelled.into()),
    };
    let summary = stock.summary.clone();
    let written = opened.change(|campaign| match format {
        Format::World => campaign.write_stock_and_region(stock, region),
        _ => campaign.write_stock(stock).map(|()| summary),
    });
    written.map_err(|over| Failure::Failed(over.to_string()))
}
