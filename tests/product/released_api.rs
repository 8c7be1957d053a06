//! A program written against the first release. It uses every public item, with its types spelled out,
//! so a change that would break such a program fails to compile. Add to it; never change it.

use std::collections::HashSet;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{ControlFlow, Deref};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use hexorb::ValueError;
use hexorb::grid::{Around, AroundIter, CellId, LatLon, Level, Mesh, Route, RouteError};
use hexorb::sight::{
    Board, Fraction, Heights, Hex, HexBoard, HexField, HexMap, Obstacle, PairRule, Passage, Side,
    Sight, Square, SquareBoard, SquareField, line, sees,
};
use hexorb::world::{Ground, Koppen, Seed, Settings, Terrain, World};

/// Compiles only if each type has the traits, beside those that the compiler gives to plain data.
macro_rules! implements {
    ([$($bound:tt)*]:) => {};
    ([$($bound:tt)*]: $first:ty $(, $rest:ty)*) => {
        const _: fn() = || {
            fn check<T: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bound)*>() {}
            check::<$first>();
        };
        implements!([$($bound)*]: $($rest),*);
    };
}

implements!([Sized]: Mesh, World, HexBoard<'static, Tower>);
implements!([Clone]: HexField, SquareField, Sight<Hex>);
implements!([Copy]: Fraction, Obstacle<Hex>, Passage<'static, Hex>);
implements!([Clone + PartialEq]: Route);
implements!([Clone + PartialEq + Default]: Settings);
implements!([Copy + PartialEq]: LatLon, Ground);
implements!([Clone + Eq]: SquareBoard);
implements!([Copy + Eq]: Heights);
implements!([Copy + Eq + Default]: PairRule);
implements!([Copy + Eq + Hash + Display]: Seed, Terrain, Koppen);
implements!([Copy + Ord + Hash]: CellId, Level, Hex, Side, Square);
implements!([Display + FromStr<Err = ValueError>]: CellId, Level, LatLon, Seed);
implements!([Clone + Eq + Error]: ValueError, RouteError);
implements!([From<ValueError>]: RouteError);
implements!([Copy + PartialEq + Deref<Target = [CellId]>]: Around<CellId>);
implements!([IntoIterator<Item = CellId, IntoIter = AroundIter<CellId>>]: Around<CellId>);
implements!([IntoIterator<IntoIter = std::slice::Iter<'static, CellId>>]: &'static Around<CellId>);
implements!([Clone + Iterator<Item = CellId>]: AroundIter<CellId>);
implements!([Board<Cell = Hex>]: HexBoard<'static, Tower>);
implements!([Board<Cell = Square>]: SquareBoard);

#[test]
fn the_grid() -> Result<(), Box<dyn Error>> {
    const FINEST: (u8, u64, u64) =
        (Level::MAX.get(), Level::MAX.cell_count(), Level::MIN.cell_count());
    const fn bits(cell: CellId) -> u64 {
        cell.to_bits()
    }
    assert_eq!(FINEST, (16, 42_949_672_962, 12));
    let level: Level = Level::new(3_u8)?;
    let spacing_km: f64 = level.spacing_km(6371.0_f64);
    let cells: Vec<CellId> = level.cells().collect();
    let pentagons: Vec<CellId> = level.pentagons().collect();
    assert_eq!((spacing_km.round(), cells.len(), pentagons.len()), (958.0, 642, 12));

    let place: LatLon = LatLon::new(0.0_f64, 90.0_f64)?;
    let xyz: [f64; 3] = place.xyz();
    let back: LatLon = LatLon::from_xyz(xyz)?;
    let degrees: [f64; 2] = [back.lat_deg(), back.lon_deg()];
    assert_eq!(degrees.map(f64::round), [0.0, 90.0]);

    let cell: CellId = CellId::at(place, level);
    let index: u64 = cell.index();
    assert_eq!(
        [CellId::from_bits(bits(cell))?, CellId::from_index(cell.level(), index)?],
        [cell; 2]
    );
    let (centre, corners): ([f64; 3], Around<[f64; 3]>) = (cell.centre(), cell.corners());
    let (middle, area_km2): (LatLon, f64) = (cell.lat_lon(), cell.area_km2(6371.0_f64));
    assert!(centre[0] > 0.99 && corners.len() == 6 && !cell.is_pentagon());
    assert!(CellId::at(middle, level) == cell && (6e5..1e6).contains(&area_km2));
    let (neighbours, finer): (Around<CellId>, CellId) =
        (cell.neighbours(), cell.at_level(Level::MAX));
    let rings: Vec<Vec<CellId>> = cell.rings().take(2).collect();
    assert_eq!(HashSet::<_>::from_iter(neighbours), HashSet::from_iter(rings[1].clone()));

    let found: Result<Option<Route>, RouteError> =
        cell.cheapest_path(neighbours[0], 1.0_f64, |_: CellId, _: CellId| Some(2.0_f64));
    let Some(Route { cells, cost, .. }) = found? else { panic!("neighbours have a way") };
    assert_eq!((cells, cost), (vec![cell, neighbours[0]], 2.0_f64));
    let refused = cell.cheapest_path(finer, 1.0, |_, _| None).unwrap_err();
    assert!(
        matches!(refused, RouteError::BadValue(ValueError { .. })) && refused != RouteError::TooFar
    );

    let mesh: Mesh = Mesh::new(level)?;
    let centres: &[[f32; 3]] = mesh.centres();
    let corners: &[[f32; 3]] = mesh.corners();
    let faces: &[[u32; 6]] = mesh.faces();
    assert_eq!([centres.len(), corners.len(), faces.len()], [642, 1280, 642]);
    Ok(())
}

#[test]
fn the_world() -> Result<(), ValueError> {
    let settings: Settings = Settings::default()
        .with_seed(Seed::from(7_u64))
        .with_land_percent(0.0_f64)?
        .with_radius_km(3000.0_f64)?
        .with_plates(9_u8)?
        .with_ruggedness(0.5_f64)?
        .with_warmth_c(4.0_f64)?
        .with_wetness(2.0_f64)?;
    let world: World = World::new(&settings);
    let kept: &Settings = world.settings();
    let (seed, plates): (Seed, u8) = (kept.seed(), kept.plates());
    let numbers: [f64; 5] =
        [kept.land_percent(), kept.radius_km(), kept.ruggedness(), kept.warmth_c(), kept.wetness()];
    assert_eq!((seed, plates, numbers), ("7".parse()?, 9, [0.0, 3000.0, 0.5, 4.0, 2.0]));

    let ground: Ground = world.ground(CellId::at("0,0".parse()?, "7".parse()?));
    let Ground { terrain, elevation_m, surface_m, temperature_c, rain_mm, koppen, .. } = ground;
    let [depth_m, warmth_c, rain_mm]: [f64; 3] = [surface_m - elevation_m, temperature_c, rain_mm];
    let code: &'static str = Koppen::code(koppen);
    assert!(Terrain::is_water(terrain) && depth_m > 0.0 && warmth_c > 20.0 && rain_mm > 0.0);
    assert!(code.starts_with(['A', 'B']));

    use Terrain::*;
    let terrains = [
        Water, DeepOcean, Ocean, Sea, Shallows, SeaIce, Land, Plains, Grassland, Steppe, Savanna,
        Desert, Forest, Rainforest, Taiga, Marsh, Tundra, Hills, Mountains, SnowyPeaks, IceCap,
        Lake, Woods, Scrub, Rock, Beach, Snow,
    ];
    let names: [&'static str; 27] = terrains.map(Terrain::name);
    assert_eq!(
        names.join(" "),
        "water deep_ocean ocean sea shallows sea_ice land plains grassland steppe savanna desert \
         forest rainforest taiga marsh tundra hills mountains snowy_peaks ice_cap lake woods scrub \
         rock beach snow"
    );
    assert!(terrains.into_iter().map(|terrain| terrain as u8).eq(0..27));
    Ok(())
}

/// A plain with one tower.
#[derive(Debug)]
struct Tower;

impl HexMap for Tower {
    fn heights(&self, hex: Hex) -> Option<Heights> {
        const FLAT: Heights = Heights::new(0_i16, 0_i16);
        Some(if hex == Hex::new(0, 2) { Heights::new(0, 30) } else { FLAT })
    }

    fn fences(&self, _: Hex) -> Option<[Option<i16>; 6]> {
        None
    }
}

/// Two cells, with a fence of height 5 between them on one of two ways.
struct Gate;

impl Board for Gate {
    type Cell = u8;

    fn ends(&self, _: u8, _: u8) -> Option<[i64; 2]> {
        Some([1, 1])
    }

    fn walk(
        &self,
        from: u8,
        to: u8,
        mut visit: impl FnMut(Passage<'_, u8>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let half: Fraction = Fraction::new(1_u32, 2_u32);
        visit(Passage::Over(&Obstacle::cell(9, 0_i64, [half; 2])))?;
        visit(Passage::Between([Some(&[Obstacle::fence(from, to, 5_i64, half)]), Some(&[])]))
    }
}

#[test]
fn sight() -> Result<(), ValueError> {
    const fn axial(hex: Hex) -> [i32; 2] {
        [hex.q(), hex.r()]
    }
    let sides: [Side; 6] = Side::ALL;
    let number = |side: Side| match side {
        Side::North => 0,
        Side::NorthEast => 1,
        Side::SouthEast => 2,
        Side::South => 3,
        Side::SouthWest => 4,
        Side::NorthWest => 5,
    };
    assert_eq!(sides.map(number), [0, 1, 2, 3, 4, 5]);
    let (from, to): (Hex, Hex) = (Hex::new(0_i32, 0_i32), Hex::new(0, 3).neighbour(Side::South));
    assert_eq!((axial(to), from.distance(to)), ([0, 4], 4_u32));
    let Some(Heights { ground, top, .. }) = Tower.heights(Hex::new(0, 2)) else { panic!() };
    assert_eq!([ground, top], [0_i16, 30]);

    let board: HexBoard<'_, Tower> = HexBoard::new(&Tower, 2_i16);
    let sight: Sight<Hex> = line(&board, from, to, PairRule::Both).unwrap();
    let height: f64 = sight.height_at(Fraction::new(1, 2));
    let Sight { visible, path, blockers, profile, eye, target, .. } = sight;
    let Obstacle { cell, beyond, top, stretch, .. }: Obstacle<Hex> = blockers[0];
    assert!(!visible && Vec::<Hex>::len(&path) == 5 && Vec::<Obstacle<Hex>>::len(&profile) == 3);
    assert_eq!(
        (cell, beyond, [top, eye, target], height),
        (Hex::new(0, 2), None, [30_i64, 2, 2], 2.0)
    );
    assert_eq!(<[Fraction; 2]>::map(stretch, Fraction::to_f64), [0.375_f64, 0.625]);
    let field: HexField = board.field_of_view(from, 5_u32, PairRule::Both)?;
    assert!(!field.contains(to) && field.iter().any(|hex: Hex| hex == cell));

    for rule in [PairRule::Both, PairRule::Either] {
        let clear: bool = match rule {
            PairRule::Both => true,
            PairRule::Either => false,
        };
        assert_eq!(sees(&Gate, 0, 1, rule), clear);
    }

    const WALL: Square = Square::new(1_u16, 0_u16);
    const AT: [u16; 2] = [WALL.x(), WALL.y()];
    let mut room: SquareBoard = SquareBoard::new(3_u16, 1_u16)?;
    room.set_blocked(WALL, true);
    let (size, far): ([u16; 2], Square) = (room.size(), Square::new(2, 0));
    assert!(size == [3, 1] && AT == [1, 0] && room.contains(far) && room.is_blocked(WALL));
    let field: SquareField = room.field_of_view(Square::new(0, 0), 9_u32, PairRule::Both);
    assert!(
        !field.contains(far) && field.iter().all(|square: Square| square.distance(WALL) <= 1_u32)
    );
    Ok(())
}

mod second_release;
mod third_release;
