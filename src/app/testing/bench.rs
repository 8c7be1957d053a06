//! Internals that the benchmarks time. This module is hidden, and is not part of the public API.

use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::app::platform::offscreen::Offscreen;
use crate::app::{Launch, PlanetShape, PlanetView, SolidCells};
use crate::board::BoardSource;
use crate::board::travel::{TravelMode, Traveller};
use crate::campaign::azgaar::AzgaarMap;
use crate::campaign::{Campaign, MarkerKind, Party};
use crate::export::data::obj::Obj;
use crate::export::data::{CellOrigin, ExportedCells};
use crate::export::job::{ExportRequest, PlanetExport};
use crate::grid::{
    CellId, CellSet, Goldberg, LatLon, LatticePos, Level, Region, RegionExtent, Tile, Tiling,
    TilingChunk,
};
use crate::io::atomic_file::AtomicFile;
use crate::map::features::{MapArea, MapFeatures};
use crate::map::sheet::{PageSetup, Paper};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::people::geometry::Cap;
use crate::people::{
    Audience, Density, DrawnKind, DrawnLine, Familiarity, People, Preference, Site, straight_line,
};
use crate::render::{Camera, CameraView, Quality, RenderMode, RoadsAndBuildings, VisibleCells};
use crate::sight::sphere::SightOptions;
use crate::value::Choice;
use crate::world::viewshed::Viewshed;
use crate::world::{Terrain, World};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The radius of the default world.
const RADIUS_KM: f64 = 6371.0;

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

/// Exports a whole level as OBJ from ready-made terrains, so that nothing is refined.
pub fn export_refined_obj(
    world: &World,
    level: Level,
    terrains: &[Terrain],
    path: &Path,
) -> Result<()> {
    let (cells, mut file) = (&CellSet::planet(level), AtomicFile::create(path)?);
    let obj = Obj {
        seed: Some(world.settings().seed()),
        cells: ExportedCells { tiling: cells, world, origin: CellOrigin::Level(cells) },
        options: Default::default(),
        by_material: true,
        mtl_name: "a.mtl",
        textured_material: None,
    };
    let terrains_of = |chunk: TilingChunk| terrains[chunk.cells()].to_vec();
    obj.write_with(&mut file, &terrains_of, &Default::default())?;
    Ok(file.commit()?)
}

/// Refines a whole level as its export does, and keeps only the terrains.
pub fn refine_for_export(world: &World, level: Level) -> Vec<Terrain> {
    let cells = CellSet::planet(level);
    cells
        .chunks()
        .into_par_iter()
        .flat_map_iter(|chunk| world.grounds(&cells, chunk))
        .map(|ground| ground.terrain)
        .collect()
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

/// Finds all that the window shows of the people on a map of 40 × 30 hexes of level 10, at the closest zoom of
/// that level, where it has every village and track. Returns how many labels and lines that is.
pub fn map_level_10(people: &People, middle: LatLon) -> usize {
    let (hex, hex_points) = (Level::clamped(10).spacing_rad(), 34.0);
    let cap = Cap { middle: middle.point(), radius: hex * (40.0 * 0.866_f64).hypot(30.0) / 2.0 };
    let features = MapFeatures::new(&people.0, MapArea::new(cap, hex / hex_points));
    std::hint::black_box(RoadsAndBuildings::new(&features, Style::Natural));
    features.labels.len() + features.lines.len()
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

/// Writes a PDF of `size` level-10 hexes on one A3 page, or with `hex_mm` on as many pages as that takes.
/// If `markers` is not 0, the world has that many markers around the middle, and no people. It is a game map unless
/// it `is_atlas`.
pub fn export_sheet(
    world: &World,
    middle: LatLon,
    size: [u32; 2],
    hex_mm: Option<f64>,
    markers: usize,
    is_atlas: bool,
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
    let detail = if is_atlas { Detail::Full } else { Detail::Auto };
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
    let (altitude, tilt) = (altitude_km / RADIUS_KM, tilt_deg.to_radians());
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

    /// The default world's whole globe with one colour to a hex, and its tiles loaded.
    pub fn of_globe(level: Level, size_px: [u32; 2]) -> Result<Self> {
        let launch = Launch {
            view: PlanetView { level: Some(level), detail: Detail::Hexes, ..Default::default() },
            ..Default::default()
        };
        let mut frames = Self::new(launch, size_px)?;
        frames.draw()?;
        Ok(frames)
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

    /// Shows a level in full detail from above the flight's first stop, with hexes 24 pixels apart or the whole
    /// globe in view.
    pub fn show_level(&mut self, level: Level) -> Result<()> {
        let (camera, size) =
            (Camera::default(), self.offscreen.canvas.target.size_px.map(f64::from));
        let spacing_px = CameraView::new(camera, size.into()).spacing(level);
        let altitude = camera.altitude * (spacing_px / 24.0).min(1.0);
        let camera = Camera { altitude, ..camera.over(self.stops[0].lat_lon()) };
        self.offscreen.shell.planet.set_view(PlanetView {
            level: Some(level),
            detail: Detail::Full,
            camera,
            ..Default::default()
        });
        self.draw()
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

    /// Loads the view in every style and layer, and for an observer. Returns how many tiles that refined.
    pub fn tiles_refined_by_other_looks(&mut self) -> Result<usize> {
        self.draw()?;
        let Offscreen { shell, canvas, painter, gpu, .. } = &mut self.offscreen;
        let mut scene = shell.scene(canvas.target.size_px, None).ok_or("there is no world")?;
        let (before, level) = (scene.planet.source.tiles_refined(), scene.planet.level);
        for (&style, &layer) in
            Style::ALL.iter().flat_map(|style| Layer::ALL.iter().map(move |layer| (style, layer)))
        {
            scene.planet.source.look = Look { style, layer };
            painter.planet.load_all(gpu, &scene);
        }
        scene.planet.source.visible =
            Some(Arc::new(VisibleCells { level, cells: vec![self.stops[0].at_level(level)] }));
        painter.planet.load_all(gpu, &scene);
        Ok(scene.planet.source.tiles_refined() - before)
    }

    /// The number of tiles that the view needs, and the number of slots in the tile cache.
    pub fn tiles_and_slots(&self) -> [usize; 2] {
        self.offscreen.painter.planet.tiles_and_slots()
    }

    /// Moves the camera of a flight to a distance north of one of its stops.
    pub fn aim(&mut self, stop: usize, altitude_km: f64, tilt_deg: f64, north_km: f64) {
        let camera =
            camera_over(self.stops[stop % self.stops.len()].lat_lon(), altitude_km, tilt_deg);
        self.offscreen
            .shell
            .planet
            .set_camera(camera.turned(glam::DVec2::Y * north_km / RADIUS_KM));
    }

    /// Opens the default world, and returns a place on its far side. If `full`, 10,000 markers and 100,000
    /// edited cells of level 10 lie around that place.
    pub fn of_campaign(full: bool, size_px: [u32; 2]) -> Result<(Self, LatLon)> {
        let (middle, mut launch) = ("L10-C-500-500".parse::<CellId>()?, Launch::default());
        let cells = || middle.rings().flatten().take(if full { 100_000 } else { 0 });
        for (k, cell) in cells().step_by(10).enumerate() {
            launch.campaign.add_marker(cell, MarkerKind::ALL[k % 8]).name = format!("Marker {k}");
        }
        launch.campaign.recipe.set_cells =
            Arc::new(cells().zip(Terrain::ALL.iter().copied().cycle()).collect());
        let mut frames = Self::new(launch, size_px)?;
        frames.look_at(LatLon::of(-middle.point()), 573.0, 0.0)?;
        Ok((frames, middle.lat_lon()))
    }

    /// The default world with its people, or bare.
    pub fn of_people(bare: bool, size_px: [u32; 2]) -> Result<Self> {
        let mut launch =
            Launch { view: PlanetView { bare, ..Default::default() }, ..Default::default() };
        launch.campaign.settle(Density::USUAL, 0);
        Self::new(launch, size_px)
    }

    /// The default world with its people. If `full`, a party has visited 100,000 hexes of level 10 around a place, and
    /// 10,000 hexes of road lie across them.
    pub fn of_play(place: LatLon, full: bool, players: bool, size_px: [u32; 2]) -> Result<Self> {
        let mut launch = Launch {
            view: PlanetView { audience: Audience::players_if(players), ..Default::default() },
            ..Default::default()
        };
        let (middle, campaign) = (CellId::at(place, Level::clamped(10)), &mut launch.campaign);
        campaign.settle(Density::USUAL, 0);
        if full {
            let known: Vec<CellId> = middle.rings().flatten().take(100_000).collect();
            campaign.party =
                Some(Party::new(middle).with_familiarity(&known, Familiarity::Visited)?);
            let inner = middle.rings().nth(6).unwrap_or_default();
            let rim = middle.rings().nth(170).unwrap_or_default();
            let mut spokes = rim.iter().step_by(13).zip(inner.iter().cycle());
            while let Some((&from, &to)) =
                spokes.next().filter(|_| campaign.drawings.line_cell_count() < 10_000)
            {
                let cells = straight_line(from, to).into();
                campaign.draw_line(DrawnLine {
                    kind: DrawnKind::Road,
                    cells,
                    anchors: [None; 2],
                    secret: false,
                })?;
            }
        }
        Self::new(launch, size_px)
    }

    /// Chooses full quality or low, whatever the adapter.
    pub fn set_quality(&mut self, is_full: bool) {
        let mut view = self.offscreen.shell.planet.view();
        view.light.quality = if is_full { Quality::Full } else { Quality::Low };
        self.offscreen.shell.planet.set_view(view);
    }

    /// Moves the camera, and waits for all that is in view.
    pub fn look_at(&mut self, place: LatLon, altitude_km: f64, tilt_deg: f64) -> Result<()> {
        self.offscreen.shell.planet.set_camera(camera_over(place, altitude_km, tilt_deg));
        self.draw()
    }

    /// Moves the pointer to a pixel, and perhaps clicks there.
    pub fn point_at(&mut self, [x, y]: [f32; 2], clicks: bool) {
        let (pos, button, modifiers) =
            (egui::pos2(x, y), egui::PointerButton::Primary, Default::default());
        let click = [true, false].map(|pressed| egui::Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers,
        });
        self.offscreen.events.push(egui::Event::PointerMoved(pos));
        self.offscreen.events.extend(click.into_iter().filter(|_| clicks));
    }

    /// Starts one frame from the tiles that there are. Returns whether it has its full detail.
    pub fn draw_without_waiting(&mut self) -> Result<bool> {
        Ok(self.offscreen.draw_without_waiting()?)
    }

    /// After a frame that lacks detail, waits for as long as the window would.
    pub fn wait_for_next_frame(&self) {
        self.offscreen.wait_for_next_frame();
    }

    /// Waits for the GPU.
    pub fn finish(&self) -> Result<()> {
        Ok(self.offscreen.gpu.finish()?)
    }

    /// Draws one frame and waits for it.
    pub fn draw(&mut self) -> Result<()> {
        Ok(self.offscreen.draw()?)
    }

    /// The adapter, device and queue, and the RGBA8 view that frames go to.
    pub fn gpu(&self) -> (&wgpu::Adapter, &wgpu::Device, &wgpu::Queue, &wgpu::TextureView) {
        let Offscreen { gpu, canvas, .. } = &self.offscreen;
        (&gpu.adapter, &gpu.device, &gpu.queue, &canvas.target.view)
    }
}
