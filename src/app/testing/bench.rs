//! What the benchmarks need of the viewer. It is no part of the library's promise.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use crate::app::platform::offscreen::Offscreen;
use crate::app::{Launch, PlanetView};
use crate::board::travel::{Mode, Traveller};
use crate::campaign::{Campaign, MarkerKind, Party};
use crate::export::data::obj::Obj;
use crate::export::job::{Export, Request};
use crate::grid::{CellId, CellSet, Chunk, Extent, LatLon, LatticePos, Level, Region, Tile};
use crate::io::atomic_file::AtomicFile;
use crate::map::features::{MapArea, MapFeatures};
use crate::map::sheet::{PageSetup, Paper};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::{Layer, Look, Style};
use crate::people::geometry::Cap;
use crate::people::{
    Audience, Density, DrawnKind, DrawnLine, Familiarity, People, Site, Wish, straight_line,
};
use crate::render::{Camera, CameraView, Pace, PlanetScene, VisibleCells, Works};
use crate::sight::sphere::SightOptions;
use crate::value::Choice;
use crate::world::viewshed::Viewshed;
use crate::world::{Terrain, World};

/// Level-4 cells that are dry and surrounded by dry ones, spread over the planet.
fn inland(world: &World) -> Vec<CellId> {
    let dry = |cell: &CellId| {
        cell.rings().take(2).flatten().all(|cell| !world.ground(cell).terrain.is_water())
    };
    Level::clamped(4).cells().filter(dry).step_by(17).collect()
}

/// Level-16 cells in inland places all over the planet.
pub fn inland_cells(world: &World) -> Vec<CellId> {
    inland(world).into_iter().map(|cell| cell.at_level(Level::MAX)).collect()
}

/// Refines a square of tiles from a cell's own on, as the window asks for them: each with its ring, and
/// with the ground two levels up that its shading needs. Returns how many cells the tiles have.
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

/// Exports a whole level.
pub fn export_obj(world: &World, level: Level, path: &Path) -> Result<(), Box<dyn Error>> {
    Export::new(
        path,
        Request { level, ..Default::default() },
        Campaign::default().seen_by(Audience::GameMaster),
    )?
    .run(world, None, &Default::default())?;
    Ok(())
}

/// The same with the cells' terrains ready made, so that nothing is refined.
pub fn export_refined_obj(
    world: &World,
    level: Level,
    terrains: &[Terrain],
    path: &Path,
) -> Result<(), Box<dyn Error>> {
    let (cells, mut file) = (&CellSet::planet(level), AtomicFile::create(path)?);
    let obj = Obj {
        world,
        seed: Some(world.settings().seed()),
        cells,
        options: Default::default(),
        by_material: true,
        mtl_name: "a.mtl",
        textured_material: None,
    };
    let terrains_of = |chunk: Chunk<'_>| {
        chunk.cells().iter().map(|cell| terrains[cell.index() as usize]).collect()
    };
    obj.write_with(&mut file, &terrains_of, &Default::default())?;
    Ok(file.commit()?)
}

/// Refines a whole level as its export does, and keeps only the terrains.
pub fn refine_for_export(world: &World, level: Level) -> Vec<Terrain> {
    let cells = CellSet::planet(level);
    cells
        .chunks()
        .into_par_iter()
        .flat_map_iter(|chunk| world.grounds(chunk))
        .map(|own| own.1.terrain)
        .collect()
}

/// The middle of the best-settled country: that around the largest inland capital.
pub fn heartland(people: &People) -> LatLon {
    let inland = people
        .0
        .stored_places()
        .into_iter()
        .filter(|place| matches!(place.site, Site::Settled(_, Wish::Water)));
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
    std::hint::black_box(Works::new(&features, Style::Natural));
    features.labels.len() + features.lines.len()
}

/// The hexes of the way on foot, if there is one.
pub fn route(people: &People, from: CellId, to: CellId) -> Option<usize> {
    let (world, table, progress) = (people.0.world(), &Default::default(), &Default::default());
    let walker = Traveller { world, people: Some(&people.0), table, mode: Mode::Foot, progress };
    Some(walker.journey(&[from, to]).ok()??.hexes())
}

/// How many cells within 300 steps an eye sees.
pub fn field_of_300(world: &World, from: CellId, eye_m: f64) -> usize {
    let options =
        SightOptions { radius_m: world.settings().radius_km() * 1000.0, eye_m, target_m: 2.0 };
    Viewshed::new(world, options, from, Some(300))
        .map_or(0, |view| view.field(world, |_| true).len())
}

/// Writes a PDF of so many hexes of level 10 on A3, or with `hex_mm` on as many pages as that takes. If `markers` is
/// not 0, the world has that many around the middle, and no people.
pub fn export_sheet(
    world: &World,
    middle: LatLon,
    size: [u32; 2],
    hex_mm: Option<f64>,
    markers: usize,
    path: &Path,
) -> Result<(), Box<dyn Error>> {
    let (middle, mut campaign) = (CellId::at(middle, Level::clamped(10)), Campaign::default());
    if markers == 0 {
        campaign.settle(Density::USUAL, 0);
    }
    let region = Region::new(middle, Extent::Hexes(size))?;
    for (k, member) in region.members().iter().cycle().take(markers).enumerate() {
        let marker = campaign.add_marker(member.cell, MarkerKind::ALL[k % 8]);
        (marker.name, marker.note) =
            (format!("Marker {k}"), "A note of a line or two, for the key.".repeat(2));
    }
    let setup = PageSetup { paper: Paper::A3, hex_mm, ..PageSetup::default() };
    let request = Request { region: Some(region), setup, ..Request::default() };
    Export::new(path, request, campaign.seen_by(Audience::GameMaster))?.run(
        world,
        None,
        &Default::default(),
    )?;
    Ok(())
}

/// Draws frames as the window does, with no window.
pub struct Frames(Offscreen, Vec<CellId>);

impl Frames {
    /// The default world's whole globe with one colour to a hex, and its tiles loaded.
    pub fn of_globe(level: Level, size_px: [u32; 2]) -> Result<Self, Box<dyn Error>> {
        let launch = Launch {
            view: PlanetView { level: Some(level), detail: Detail::Hexes, ..Default::default() },
            ..Default::default()
        };
        let mut frames = Self(Offscreen::new(launch, size_px, Pace::Live)?, Vec::new());
        frames.draw()?;
        Ok(frames)
    }

    /// A Panzer map of this size, tiled from the sample, with `scale` pixels to a hex's radius.
    pub fn of_panzer_map(
        [columns, rows]: [i32; 2],
        scale: f64,
        size_px: [u32; 2],
    ) -> Result<Self, Box<dyn Error>> {
        let map = crate::panzer::sample().tiled(crate::hex::Bounds::of_size(columns, rows));
        let [low, high] = map.bounds().extent(map.stagger());
        let launch = Launch {
            tab: crate::app::TabKind::Panzer,
            panzer: crate::app::PanzerLaunch { map, ..Default::default() },
            ..Default::default()
        };
        let mut frames = Self(Offscreen::new(launch, size_px, Pace::Live)?, Vec::new());
        frames.0.shell.panzer.view.look_at(low.midpoint(high), scale);
        frames.draw()?;
        Ok(frames)
    }

    /// The default world, with the level following the zoom.
    pub fn of_flight(size_px: [u32; 2]) -> Result<Self, Box<dyn Error>> {
        let mut frames = Self(Offscreen::new(Launch::default(), size_px, Pace::Live)?, Vec::new());
        frames.draw()?;
        let world = frames.planet()?.source.world;
        frames.1 = inland(&world);
        // The first place is the highest that is wooded all around.
        let is_wooded = |cell: CellId| {
            let around = cell.at_level(Level::MAX).rings().take(12).flatten();
            around
                .filter(|&cell| {
                    matches!(
                        world.ground(cell).terrain,
                        Terrain::Forest | Terrain::Taiga | Terrain::Rainforest
                    )
                })
                .count()
                > 300
        };
        frames.1.sort_by_cached_key(|&cell| -world.ground(cell).elevation_m as i32);
        let first =
            frames.1.iter().position(|&cell| is_wooded(cell)).ok_or("there are no woods")?;
        frames.1.rotate_left(first);
        Ok(frames)
    }

    fn planet(&self) -> Result<PlanetScene, Box<dyn Error>> {
        Ok(self
            .0
            .shell
            .scene(self.0.canvas.target.size_px, None)
            .ok_or("there is no world")?
            .planet)
    }

    /// Shows a level in full detail from above the flight's first place, with hexes 24 pixels apart or the whole
    /// globe in view.
    pub fn show_level(&mut self, level: Level) -> Result<(), Box<dyn Error>> {
        let (camera, size) = (Camera::default(), self.0.canvas.target.size_px.map(f64::from));
        let spacing_px = CameraView::new(camera, size.into()).spacing(level);
        let altitude = camera.altitude * (spacing_px / 24.0).min(1.0);
        let camera = Camera { altitude, ..camera.over(self.1[0].lat_lon()) };
        self.0.shell.planet.set_view(PlanetView {
            level: Some(level),
            detail: Detail::Full,
            camera,
            ..Default::default()
        });
        self.draw()
    }

    /// Loads the view in every style and layer, and for an observer. Returns how many tiles that refined.
    pub fn tiles_refined_by_other_looks(&mut self) -> Result<usize, Box<dyn Error>> {
        self.draw()?;
        let Offscreen { shell, canvas, painter, gpu, .. } = &mut self.0;
        let mut scene = shell.scene(canvas.target.size_px, None).ok_or("there is no world")?;
        let (before, level) = (scene.planet.source.tiles_refined(), scene.planet.level);
        for (&style, &layer) in
            Style::ALL.iter().flat_map(|style| Layer::ALL.iter().map(move |layer| (style, layer)))
        {
            scene.planet.source.look = Look { style, layer };
            painter.planet.load_all(gpu, &scene);
        }
        scene.planet.source.seen =
            Some(Arc::new(VisibleCells { level, cells: vec![self.1[0].at_level(level)] }));
        painter.planet.load_all(gpu, &scene);
        Ok(scene.planet.source.tiles_refined() - before)
    }

    /// The tiles that the view needs, and the room that the cache has for them.
    pub fn tiles_and_slots(&self) -> [usize; 2] {
        self.0.painter.planet.tiles_and_slots()
    }

    /// Moves the camera of a flight to a distance north of one of its inland places.
    pub fn aim(&mut self, place: usize, altitude_km: f64, tilt_deg: f64, north_km: f64) {
        let camera = Camera {
            altitude: altitude_km / 6371.0,
            tilt: tilt_deg.to_radians(),
            ..Camera::default()
        };
        let camera = camera
            .over(self.1[place % self.1.len()].lat_lon())
            .turned(glam::DVec2::Y * north_km / 6371.0);
        self.0.shell.planet.set_camera(camera);
    }

    /// A world, and a place on it that is out of view. If `full`, 10,000 markers and 100,000 edited cells of level 10
    /// lie around that.
    pub fn of_campaign(full: bool, size_px: [u32; 2]) -> Result<(Self, LatLon), Box<dyn Error>> {
        let (middle, mut launch) = ("L10-C-500-500".parse::<CellId>()?, Launch::default());
        let cells = || middle.rings().flatten().take(if full { 100_000 } else { 0 });
        for (k, cell) in cells().step_by(10).enumerate() {
            launch.campaign.add_marker(cell, MarkerKind::ALL[k % 8]).name = format!("Marker {k}");
        }
        launch.campaign.recipe.set_cells =
            Arc::new(cells().zip(Terrain::ALL.iter().copied().cycle()).collect());
        let mut frames = Self(Offscreen::new(launch, size_px, Pace::Live)?, Vec::new());
        frames.look_at(LatLon::of(-middle.point()), 573.0, 0.0)?;
        Ok((frames, middle.lat_lon()))
    }

    /// The default world with its people, or bare.
    pub fn of_people(bare: bool, size_px: [u32; 2]) -> Result<Self, Box<dyn Error>> {
        let mut launch =
            Launch { view: PlanetView { bare, ..Default::default() }, ..Default::default() };
        launch.campaign.settle(Density::USUAL, 0);
        Ok(Self(Offscreen::new(launch, size_px, Pace::Live)?, Vec::new()))
    }

    /// The default world with its people. If `full`, a party has visited 100,000 hexes of level 10 around a place, and
    /// 10,000 hexes of road lie across them.
    pub fn of_play(
        place: LatLon,
        full: bool,
        players: bool,
        size_px: [u32; 2],
    ) -> Result<Self, Box<dyn Error>> {
        let mut launch = Launch {
            view: PlanetView { audience: Audience::players_if(players), ..Default::default() },
            ..Default::default()
        };
        let (middle, campaign) = (CellId::at(place, Level::clamped(10)), &mut launch.campaign);
        campaign.settle(Density::USUAL, 0);
        if full {
            let known: Vec<CellId> = middle.rings().flatten().take(100_000).collect();
            campaign.party = Some(Party::new(middle).knowing(&known, Familiarity::Visited)?);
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
        Ok(Self(Offscreen::new(launch, size_px, Pace::Live)?, Vec::new()))
    }

    /// Moves the camera, and waits for all that is in view.
    pub fn look_at(
        &mut self,
        place: LatLon,
        altitude_km: f64,
        tilt_deg: f64,
    ) -> Result<(), Box<dyn Error>> {
        let camera = Camera {
            altitude: altitude_km / 6371.0,
            tilt: tilt_deg.to_radians(),
            ..Camera::default()
        };
        self.0.shell.planet.set_camera(camera.over(place));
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
        self.0.events.push(egui::Event::PointerMoved(pos));
        self.0.events.extend(click.into_iter().filter(|_| clicks));
    }

    /// Starts one frame from the tiles that there are. Returns whether it is sharp.
    pub fn draw_without_waiting(&mut self) -> Result<bool, Box<dyn Error>> {
        Ok(self.0.draw_without_waiting()?)
    }

    /// After a frame that is not sharp, waits for as long as the window would.
    pub fn wait_for_next_frame(&self) {
        self.0.wait_for_next_frame();
    }

    /// Waits for the GPU.
    pub fn finish(&self) -> Result<(), Box<dyn Error>> {
        Ok(self.0.gpu.finish()?)
    }

    /// Draws one frame and waits for it.
    pub fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        Ok(self.0.draw()?)
    }

    /// The adapter, device and queue, and the RGBA8 view that frames go to.
    pub fn gpu(&self) -> (&wgpu::Adapter, &wgpu::Device, &wgpu::Queue, &wgpu::TextureView) {
        let Offscreen { gpu, canvas, .. } = &self.0;
        (&gpu.adapter, &gpu.device, &gpu.queue, &canvas.target.view)
    }
}
