//! Cuts a Panzer map from the planet, with one map hex for each cell.

mod level_scale;
mod people;

use glam::DVec3;
use rayon::prelude::*;

use self::level_scale::LevelScale;
use super::file::{checksum, write};
use super::{CutOrigin, PanzerCover, PanzerMap, SideFeature};
use crate::ValueError;
use crate::board::DrawnRivers;
use crate::campaign::CampaignView;
use crate::grid::{CellId, HexWalker, LatLon, Level, Region, RegionCell, RegionExtent, north_at};
use crate::hex::{Hex, HexBounds, HexId, IdStyle, Side};
use crate::people::geometry::Cap;
use crate::people::{Gazetteer, Knowledge};
use crate::value::unit::Unit;
use crate::value::words::rounded;
use crate::world::{Reader, Seed, Terrain, World};

/// The default columns and rows of a cut map.
pub(crate) const DEFAULT_CUT_SIZE: [u32; 2] = [33, 22];
/// The hexes that one thread reads at a time. Batches span many rows, so that few blocks are refined twice.
const BATCH_HEXES: usize = 1 << 16;
/// The distance between hex centres that a cut aims for. The nearest level of the grid is used.
const HEX_SIZE_KM: f64 = 0.1;

struct HexGround {
    surface_m: f64,
    cover: PanzerCover,
    /// Whether a stream runs along each side, in the order of [`Side::ALL`].
    has_stream: [bool; 6],
}

impl HexGround {
    fn read(reader: &mut Reader<'_>, drawn: &DrawnRivers, member: &RegionCell) -> Self {
        let ground = reader.sample(member.cell).ground;
        let has_stream = Side::ALL.map(|side| {
            let side = member.walker.and_then(|walker| walker.side(side as usize));
            side.is_some_and(|side| {
                reader.river(member.cell, side).is_some() || drawn.has(member.cell, side)
            })
        });
        Self { surface_m: ground.surface_m, cover: cover(ground.terrain), has_stream }
    }
}

fn cover(terrain: Terrain) -> PanzerCover {
    match terrain {
        _ if terrain.is_water() => PanzerCover::Water,
        Terrain::Forest | Terrain::Rainforest | Terrain::Taiga | Terrain::Woods => {
            PanzerCover::Woods
        }
        Terrain::Scrub => PanzerCover::Scrub,
        Terrain::Farmland => PanzerCover::Fields,
        Terrain::Marsh => PanzerCover::Marsh,
        Terrain::Rock | Terrain::Hills | Terrain::Mountains | Terrain::SnowyPeaks => {
            PanzerCover::Rough
        }
        _ => PanzerCover::Clear,
    }
}

/// The cells that a map will cover. Finding them needs no world, so a map that cannot fit is refused at once.
pub(crate) struct CutArea {
    place: LatLon,
    region: Region,
    members: Vec<RegionCell>,
}

impl CutArea {
    /// Centres the area on `place`, or shifts it away from the nearest pentagon until it contains none.
    pub fn new(place: LatLon, radius_km: f64, size: [u32; 2]) -> Result<Self, ValueError> {
        let (point, level) = (place.point(), Level::nearest(HEX_SIZE_KM, radius_km));
        // Each of up to 12 tries moves farther from the pentagon, by one hex plus a tenth of the longer side.
        let step_rad = level.spacing_rad() * (1.0 + f64::from(size[0].max(size[1])) / 10.0);
        let pentagon = CellId::holding(point, Level::MIN).point();
        let away = (point - pentagon * point.dot(pentagon))
            .try_normalize()
            .unwrap_or_else(|| -north_at(point));
        for steps in 0..12 {
            let middle = (point + away * step_rad * f64::from(steps)).normalize();
            let region = Region::new(CellId::holding(middle, level), RegionExtent::Hexes(size))?;
            if region.is_bent() {
                continue;
            }
            // A long strip can wrap around the planet and overlap itself.
            let members = region.members();
            if members.len() as u64 == region.max_cell_count()
                && !members.iter().any(|member| member.cell.is_pentagon())
            {
                return Ok(Self { place, region, members });
            }
        }
        let remedy =
            "it does not fit between the pentagons there; use fewer hexes or another place";
        Err(ValueError::new("size", format!("{}x{}", size[0], size[1]), remedy))
    }
}

/// Cuts the map of an area. Also returns a warning if the area was shifted or has no land. `world` and `people`
/// must belong to `campaign`.
pub(crate) fn cut(
    world: &World,
    people: Option<&Gazetteer>,
    campaign: &CampaignView,
    CutArea { place, region, members }: CutArea,
    id_style: IdStyle,
) -> Result<(PanzerMap, Option<String>), ValueError> {
    let (radius_km, [columns, rows]) = (world.settings().radius_km(), region.size());
    let middle = region.middle();
    let cap = Cap { middle: middle.point(), radius: 1.2 * region.reach_rad() };
    let drawn = DrawnRivers::new(people, cap, middle.level());
    let read = |batch: &[RegionCell]| -> Vec<HexGround> {
        let mut reader = world.reader();
        batch.iter().map(|member| HexGround::read(&mut reader, &drawn, member)).collect()
    };
    let grounds: Vec<HexGround> = members.par_chunks(BATCH_HEXES).flat_map_iter(read).collect();
    let heights_m = grounds.iter().map(|ground| ground.surface_m);
    let (low_m, high_m) = heights_m
        .fold((f64::MAX, f64::MIN), |(low, high), height| (low.min(height), high.max(height)));
    let scale = LevelScale::spanning(low_m, high_m);

    let id = |[column, row]: [i32; 2]| HexId { column, row };
    let mut map = PanzerMap::blank(HexBounds::of_size(columns, rows));
    for (member, ground) in members.iter().zip(grounds) {
        let hex = map.hex(id(member.number));
        if let Some(cell) = map.cell_mut(hex) {
            cell.terrain = ground.cover as u8;
            cell.level = scale.level(ground.surface_m);
        }
        for side in Side::ALL.into_iter().filter(|&side| ground.has_stream[side as usize]) {
            map.set_side_feature(hex, side, SideFeature::Stream, true);
        }
    }
    map.id_style = id_style;
    map.title = format!("{:.3}", middle.lat_lon());
    map.hex_size_m = rounded(1000.0 * middle.spacing_km(radius_km), 1);
    map.north_deg = Some(rounded(HexWalker::start(middle).north_rad().to_degrees(), 1));
    map.levels_m = Some([scale.level_m, scale.base_m]);
    map.table = scale.table().into();
    let seed = world.settings().seed();
    map.origin = Some(CutOrigin { hex: id(region.number([0, 0])), cell: middle, seed });
    if let Some(people) = people {
        self::people::add_people(&mut map, people, &members, middle);
    }
    if campaign.audience().is_players() {
        map = map.for_players(campaign.known().map(AsRef::as_ref))?;
    }
    let checksum = checksum::comment_for(&write::text(&map, ".".as_ref()));
    std::sync::Arc::make_mut(&mut map.kept_lines).push(checksum);
    let centre = middle.lat_lon();
    let warning = if middle != CellId::at(place, middle.level()) {
        let shift = Unit::Km.length(middle.point().distance(place.point()) * radius_km);
        Some(format!(
            "a flat map cannot hold the pentagon there, so the cut is shifted by {shift} to {centre:.4}"
        ))
    } else {
        let all_water =
            map.cells_in(map.bounds()).all(|(_, cell)| map.cover(cell) == PanzerCover::Water);
        all_water.then(|| format!("all of the map at {centre} is water"))
    };
    Ok((map, warning))
}

impl PanzerMap {
    /// Removes the map's origin, which would reveal the seed. If the players have a party, the map is refused
    /// unless they know all of its ground.
    fn for_players(self, known: Option<&Knowledge>) -> Result<Self, ValueError> {
        let hexes = self.cells_in(self.bounds()).map(|(hex, _)| hex);
        if known.is_some_and(|known| !self.cells_of(hexes).all(|cell| known.has(cell))) {
            let remedy = "the party has not seen all of that ground; reveal it first";
            return Err(ValueError::new("map for the players", &self.title, remedy));
        }
        Ok(Self { origin: None, ..self })
    }

    /// The planet's cell for each hex, found by walking from the origin. It is empty if the map was not cut.
    fn cells_of(&self, hexes: impl Iterator<Item = Hex>) -> impl Iterator<Item = CellId> {
        let start = self.origin.map(|origin| (HexWalker::start(origin.cell), self.hex(origin.hex)));
        hexes.scan(start, |state, hex| {
            let (walker, origin) = state.as_mut()?;
            *walker = walker.to([hex.q() - origin.q(), hex.r() - origin.r()])?;
            Some(walker.cell)
        })
    }

    /// The centres of the map's outermost hexes on the planet, as a closed line. Empty if the map was not cut.
    pub fn outline(&self) -> Vec<DVec3> {
        let HexBounds { first, last } = self.bounds;
        let top = (first.column..last.column).step_by(2).map(|column| HexId { column, ..first });
        let right = (first.row..last.row).map(|row| HexId { row, ..last });
        let bottom_columns = (first.column + 1..last.column + 1).rev().step_by(2);
        let bottom = bottom_columns.map(|column| HexId { column, ..last });
        let left = (first.row..last.row + 1).rev().map(|row| HexId { row, ..first });
        let rim = top.chain(right).chain(bottom).chain(left).map(|id| self.hex(id));
        self.cells_of(rim).map(CellId::point).collect()
    }

    /// A stable seed for a hex. On a cut map it depends on the planet's cell, so it is the same in every cut;
    /// otherwise it depends on the hex's number.
    pub fn seed_of(&self, hex: Hex) -> Seed {
        let id = self.id(hex);
        match self.origin.zip(self.cells_of([hex].into_iter()).next()) {
            Some((origin, cell)) => origin.seed.mix(cell.to_bits()),
            None => Seed::from(id.column as u64).mix(id.row as u64),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::Campaign;
    use crate::people::Audience;
    use crate::world::Settings;

    fn bare_cut(world: &World, place: LatLon, size: [u32; 2]) -> (PanzerMap, Option<String>) {
        let area = CutArea::new(place, world.settings().radius_km(), size).unwrap();
        cut(
            world,
            None,
            &Campaign::default().seen_by(Audience::GameMaster),
            area,
            IdStyle::Numbered,
        )
        .unwrap()
    }

    #[test]
    fn a_cut_matches_the_planet_hex_for_hex_and_round_trips_through_its_file() {
        let world = World::new(
            &Settings::default().with_land_percent(95.0).unwrap().with_wetness(3.0).unwrap(),
        );
        let mut streams = 0;
        // A seam, a pentagon, a pole and an ordinary place.
        for (lat, lon, shifted) in
            [(0.0, 18.0, false), (26.565, 0.0, true), (90.0, 0.0, true), (47.0, 9.0, false)]
        {
            let (map, warning) = bare_cut(&world, LatLon::new(lat, lon).unwrap(), DEFAULT_CUT_SIZE);
            assert_eq!(warning.is_some_and(|warning| warning.contains("shifted")), shifted);
            let ([step_m, floor_m], mut reader) = (map.levels_m.unwrap(), world.reader());
            let cell_of = |hex: Hex| map.cells_of([hex].into_iter()).next().unwrap();
            for (hex, map_hex) in map.cells_in(map.bounds()) {
                let (cell, ground) = (cell_of(hex), world.ground(cell_of(hex)));
                assert_eq!(map.cover(map_hex), cover(ground.terrain));
                let error_m = ground.surface_m - floor_m - step_m * f64::from(map_hex.level);
                assert!(error_m.abs() <= step_m / 2.0 && step_m <= 5.0);
                for side in
                    Side::ALL.into_iter().filter(|&side| map.cell(hex.neighbour(side)).is_some())
                {
                    let other = cell_of(hex.neighbour(side));
                    let towards = cell.neighbours().iter().position(|&next| next == other).unwrap();
                    let has_stream = map_hex.side_features[SideFeature::Stream as usize].has(side);
                    assert_eq!(has_stream, reader.river(cell, towards).is_some());
                    streams += usize::from(has_stream);
                }
            }
            let text = write::text(&map, ".".as_ref());
            let read = crate::panzer::file::read::parse(&text, ".".as_ref()).unwrap();
            assert!(read.map == map && read.warning.is_none());
            assert!((105.0..135.0).contains(&map.hex_size_m));
        }
        assert!(streams > 0);
    }

    #[test]
    fn a_great_river_is_a_band_of_water_between_banks() {
        let world = World::new(&Settings::default());
        let mut reader = world.reader();
        let is_beside_great_river = |&cell: &CellId| {
            let mut rivers = reader.rivers(cell).into_iter().flatten();
            rivers.any(|river| (5e3..15e3).contains(&river.flow_m3s) && river.surface_m > 20.0)
        };
        let place = (Level::BASE.cells().filter(is_beside_great_river).take(5))
            .flat_map(|cell| cell.at_level(Level::clamped(14)).rings().take(100).flatten())
            .find(|&cell| world.ground(cell).terrain == Terrain::River)
            .unwrap();
        let (map, _) = bare_cut(&world, place.lat_lon(), [60, 60]);
        let hexes: Vec<Hex> = map.cells_in(map.bounds()).map(|(hex, _)| hex).collect();
        let river: Vec<Hex> = (hexes.iter().zip(map.cells_of(hexes.iter().copied())))
            .filter(|&(_, cell)| reader.ground(cell).terrain == Terrain::River)
            .map(|(&hex, _)| hex)
            .collect();
        assert!((50..2400).contains(&river.len()), "{} hexes at {place}", river.len());
        let is_water =
            |hex: Hex| map.cell(hex).is_none_or(|cell| map.cover(cell) == PanzerCover::Water);
        for hex in river {
            assert!(is_water(hex));
            assert!(Side::ALL.into_iter().any(|side| is_water(hex.neighbour(side))));
        }
    }
}
