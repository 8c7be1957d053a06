//! Internals that the benchmarks time. This module is hidden, and is not part of the public API.

use std::path::Path;

use crate::app::platform::offscreen::Offscreen;
use crate::app::{Launch, PlanetShape, PlanetView, SolidCells};
use crate::board::BoardSource;
use crate::board::travel::{TravelMode, Traveller};
use crate::campaign::azgaar::AzgaarMap;
use crate::campaign::{Campaign, MarkerKind};
use crate::export::job::{ExportRequest, PlanetExport};
use crate::grid::{CellId, Goldberg, LatLon, LatticePos, Level, Region, RegionExtent, Tile};
use crate::map::sheet::{PageSetup, Paper};
use crate::map::theme::detail::Detail;
use crate::people::{Audience, Density, People, Preference, Site};
use crate::render::{Camera, RenderMode};
use crate::sight::sphere::SightOptions;
use crate::world::viewshed::Viewshed;
use crate::world::{Settings, Terrain, World};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Level-4 cells that are dry and surrounded by dry ones, spread over the planet.
fn inland(world: &World) -> Vec<CellId> {
    let dry = |cell: &CellId| {
        cell.rings().take(2).flatten().all(|cell| !world.ground(cell).terrain.is_water())
    };
    Level::clamped(4).cells().filter(dry).step_by(17).collect()
}

/// Reads an export of Azgaar's generator, and makes its ground and its people. Returns the number of markers.
pub fn import(path: &Path) -> Result<usize> {
    let map = AzgaarMap::open(path)?;
    Ok(map
        .import(map.own_placement, Default::default(), Default::default())?
        .campaign
        .markers
        .len())
}

/// Level-16 cells in inland places all over the planet.
pub fn inland_cells(world: &World) -> Vec<CellId> {
    inland(world).into_iter().map(|cell| cell.at_level(Level::MAX)).collect()
}

/// Refines `across` × `across` tiles, starting at a cell's tile, as the window would: each with a margin, and
/// with the ground two levels coarser for shading. Returns the number of cells in the tiles.
pub fn refine_tiles(world: &World, cell: CellId, across: i32) -> usize {
    let LatticePos { diamond, x, y } = cell.lattice_pos();
    let first = [x, y].map(|v| (v / Tile::SIDE).min(cell.level().side() / Tile::SIDE - across));
    for k in 0..across * across {
        let place = [first[0] + k % across, first[1] + k / across];
        let rect = Tile { level: cell.level(), diamond, place }.rect();
        std::hint::black_box(
            [rect, rect.coarser().coarser()].map(|rect| world.samples(rect.grown())),
        );
    }
    (across * Tile::SIDE).pow(2) as usize
}

/// Exports a whole level as OBJ.
pub fn export_obj(world: &World, level: Level, path: &Path) -> Result<()> {
    export(world, &Campaign::default(), ExportRequest { level, ..Default::default() }, path)
}

fn export(world: &World, campaign: &Campaign, request: ExportRequest, path: &Path) -> Result<()> {
    let export = PlanetExport::new(path, request, campaign.seen_by(Audience::GameMaster))?;
    export.run(world, None, &Default::default())?;
    Ok(())
}

/// The position of the largest inland city, around which the land is most densely settled.
pub fn heartland(people: &People) -> LatLon {
    let inland = people
        .0
        .stored_places()
        .into_iter()
        .filter(|place| matches!(place.site, Site::Settled(_, Preference::Water)));
    let cell =
        inland.max_by_key(|place| place.population).map(|city| people.0.cell_of(&city, Level::MAX));
    cell.map_or(LatLon::of(glam::DVec3::Z), CellId::lat_lon)
}

/// The length in hexes of the route on foot, if there is one.
pub fn route(people: &People, from: CellId, to: CellId) -> Option<usize> {
    let (world, table, progress) = (people.0.world(), &Default::default(), &Default::default());
    let walker = Traveller {
        source: BoardSource::new(world, Some(&people.0), &[]),
        table,
        mode: TravelMode::Foot,
        progress,
    };
    Some(walker.journey(&[from, to]).ok()??.hexes())
}

/// How many cells within 300 steps an eye sees.
pub fn field_of_300(world: &World, from: CellId, eye_m: f64) -> usize {
    let options =
        SightOptions { radius_m: world.settings().radius_km() * 1000.0, eye_m, target_m: 2.0 };
    Viewshed::new(world, options, from, Some(300))
        .map_or(0, |view| view.field(world, |_| true).len())
}

/// Writes a PDF in the atlas look. See [`export_region`].
pub fn export_sheet(
    world: &World,
    middle: LatLon,
    size: [u32; 2],
    hex_mm: Option<f64>,
    markers: usize,
    path: &Path,
) -> Result<()> {
    export_region(world, middle, size, hex_mm, markers, Detail::Full, path)
}

/// Writes a PDF of a game map. See [`export_region`].
pub fn export_game_map(
    world: &World,
    middle: LatLon,
    size: [u32; 2],
    hex_mm: Option<f64>,
    markers: usize,
    path: &Path,
) -> Result<()> {
    export_region(world, middle, size, hex_mm, markers, Detail::Auto, path)
}

/// Writes a PDF of `size` level-10 hexes on one A3 page, or with `hex_mm` on as many pages as that takes.
/// If `markers` is not 0, the world has that many markers around the middle, and no people.
fn export_region(
    world: &World,
    middle: LatLon,
    size: [u32; 2],
    hex_mm: Option<f64>,
    markers: usize,
    detail: Detail,
    path: &Path,
) -> Result<()> {
    let (middle, mut campaign) = (CellId::at(middle, Level::clamped(10)), Campaign::default());
    if markers == 0 {
        campaign.settle(Density::USUAL, 0);
    }
    let region = Region::new(middle, RegionExtent::Hexes(size))?;
    for (k, member) in region.members().iter().cycle().take(markers).enumerate() {
        let marker = campaign.add_marker(member.cell, MarkerKind::ALL[k % 8]);
        (marker.name, marker.notes.public) =
            (format!("Marker {k}"), "A note of a line or two, for the key.".repeat(2));
    }
    let setup = PageSetup { paper: Paper::A3, hex_mm, ..PageSetup::default() };
    let request = ExportRequest { region: Some(region), setup, detail, ..ExportRequest::default() };
    export(world, &campaign, request, path)
}

/// Stocks `size` level-10 hexes of a newly peopled world, and returns how many notes that wrote.
pub fn stock(world: &World, middle: LatLon, size: [u32; 2]) -> Result<usize> {
    let mut campaign = Campaign::default();
    campaign.settle(Density::USUAL, 0);
    let region = Region::new(CellId::at(middle, Level::clamped(10)), RegionExtent::Hexes(size))?;
    let view = campaign.seen_by(Default::default());
    let stock =
        view.stock(world, view.people(world, None).as_ref(), region, None, &Default::default())?;
    campaign.write_stock(stock)?;
    Ok(campaign.notebook.len())
}

fn camera_over(place: LatLon, altitude_km: f64, tilt_deg: f64) -> Camera {
    let (altitude, tilt) = (altitude_km / Settings::default().radius_km(), tilt_deg.to_radians());
    Camera { altitude, tilt, ..Camera::default() }.over(place)
}

/// Draws frames as the window does, with no window.
pub struct Frames {
    offscreen: Offscreen,
    /// The inland cells that a flight visits.
    stops: Vec<CellId>,
}

impl Frames {
    fn new(launch: Launch, size_px: [u32; 2]) -> Result<Self> {
        Ok(Self {
            offscreen: Offscreen::new(launch, size_px, RenderMode::Interactive)?,
            stops: Vec::new(),
        })
    }

    /// A Panzer map of this size, tiled from the sample, with `scale` pixels to a hex's radius.
    pub fn of_panzer_map([columns, rows]: [i32; 2], scale: f64, size_px: [u32; 2]) -> Result<Self> {
        let map = crate::panzer::sample().tiled(crate::hex::HexBounds::of_size(columns, rows));
        let [low, high] = map.bounds().extent(map.stagger());
        let launch = Launch {
            tab: crate::app::TabKind::Panzer,
            panzer: crate::app::PanzerLaunch { map, ..Default::default() },
            ..Default::default()
        };
        let mut frames = Self::new(launch, size_px)?;
        frames.offscreen.shell.panzer.view.look_at(low.midpoint(high), scale);
        frames.draw()?;
        Ok(frames)
    }

    /// The default world, with the level following the zoom.
    pub fn of_flight(size_px: [u32; 2]) -> Result<Self> {
        let mut frames = Self::new(Launch::default(), size_px)?;
        frames.draw()?;
        let scene = frames.offscreen.shell.scene(size_px, None).ok_or("there is no world")?;
        let world = scene.planet.source.world;
        frames.stops = inland(&world);
        // The first stop is the highest that is wooded all around.
        let is_wooded = |cell: CellId| {
            let around = cell.at_level(Level::MAX).rings().take(12).flatten();
            let woods = [Terrain::Forest, Terrain::Taiga, Terrain::Rainforest];
            around.filter(|&cell| woods.contains(&world.ground(cell).terrain)).count() > 300
        };
        frames.stops.sort_by_cached_key(|&cell| -world.ground(cell).elevation_m as i32);
        let first =
            frames.stops.iter().position(|&cell| is_wooded(cell)).ok_or("there are no woods")?;
        frames.stops.rotate_left(first);
        Ok(frames)
    }

    /// Shows the board game on a Goldberg grid, and waits until it is drawn.
    pub fn show_goldberg(&mut self, grid: Goldberg) -> Result<()> {
        let planet = &mut self.offscreen.shell.planet;
        planet.set_view(PlanetView {
            shape: PlanetShape::Solid,
            solid_cells: SolidCells::Goldberg(grid),
            ..planet.view()
        });
        self.draw()
    }

    /// Moves the camera of a flight to a distance north of one of its stops.
    pub fn aim(&mut self, stop: usize, altitude_km: f64, tilt_deg: f64, north_km: f64) {
        let camera =
            camera_over(self.stops[stop % self.stops.len()].lat_lon(), altitude_km, tilt_deg);
        self.offscreen
            .shell
            .planet
            .set_camera(camera.turned(glam::DVec2::Y * north_km / Settings::default().radius_km()));
    }

    /// The default world with its people, or bare.
    pub fn of_people(bare: bool, size_px: [u32; 2]) -> Result<Self> {
        let mut launch =
            Launch { view: PlanetView { bare, ..Default::default() }, ..Default::default() };
        launch.campaign.settle(Density::USUAL, 0);
        Self::new(launch, size_px)
    }

    /// Moves the camera, and waits for all that is in view.
    pub fn look_at(&mut self, place: LatLon, altitude_km: f64, tilt_deg: f64) -> Result<()> {
        self.offscreen.shell.planet.set_camera(camera_over(place, altitude_km, tilt_deg));
        self.draw()
    }

    /// Draws one frame from the tiles that there are, and waits for the GPU.
    pub fn draw_without_waiting(&mut self) -> Result<()> {
        self.offscreen.draw_without_waiting()?;
        Ok(self.offscreen.gpu.finish()?)
    }

    /// Draws one frame and waits for it.
    pub fn draw(&mut self) -> Result<()> {
        Ok(self.offscreen.draw()?)
    }

    /// The adapter's name, and whether it is a software rasteriser.
    pub fn adapter(&self) -> (String, bool) {
        let gpu = &self.offscreen.gpu;
        (gpu.adapter.get_info().name, gpu.is_software())
    }
}
