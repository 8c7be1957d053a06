//! A program that uses every public item added by the third release. Add to it; never change it.
//!
//! It relies on the form of the cell summaries and the models, and not on their values, which may improve.

use std::ops::{Index, IndexMut};

use hexorb::board::{
    BoardModel, CellPlace, CellSide, CellSummary, Cover, GameBoard, MeshBuffers, Piece, PieceKind,
    PieceShape, RayHit, Relief, RiverSize, SideRiver, WaterCrossing,
};
use hexorb::files::{Exporter, FileError, WorldFile};
use hexorb::grid::{CellArray, CellIndex, CellSet, Goldberg, Grid, GridPath};
use hexorb::people::{People, PlaceKind, RoadKind};
use hexorb::sight::{GridBoard, Hindrance, hindrance};

use super::*;

type HeightsOf = fn(CellIndex) -> Heights;

implements!([Sized]: Grid);
implements!([Clone]: GameBoard, BoardModel);
implements!([Copy + Eq + Hash + Display + FromStr<Err = ValueError>]: Goldberg);
implements!([Copy + Ord + Hash]: CellIndex, RoadKind, PieceShape);
implements!([Copy + Ord + Hash + Display]: Relief, Cover, RiverSize, WaterCrossing, PieceKind);
implements!([Clone + Eq + Hash + Index<CellIndex, Output = u8> + IndexMut<CellIndex>]: CellArray<u8>);
implements!([Clone + PartialEq]: GridPath, CellPlace);
implements!([Clone + PartialEq + Default]: MeshBuffers);
implements!([Copy + PartialEq]: CellSummary<'static>, SideRiver, Piece, RayHit);
implements!([Copy + PartialEq + Default]: CellSide);
implements!([Copy + Eq]: Hindrance);
implements!([Copy + Board<Cell = CellIndex>]: GridBoard<'static, HeightsOf>);

fn saved_world() -> WorldFile {
    WorldFile::from_bytes(include_bytes!("../../fixtures/world-3.hexorb")).unwrap()
}

#[test]
fn goldberg_grids() -> Result<(), ValueError> {
    const LIMITS: [usize; 2] = [Goldberg::MIN_CELLS, Goldberg::MAX_CELLS];
    const fn index(cell: CellIndex) -> usize {
        cell.index()
    }
    assert!(LIMITS[0] == 12 && LIMITS[1] >= 1_100_000);
    let goldberg: Goldberg = Goldberg::new(9_u32, 5_u32)?;
    let (pair, count): ([u32; 2], usize) = (goldberg.pair(), goldberg.cell_count());
    assert_eq!((pair, count, goldberg.to_string().as_str()), ([9, 5], 1512, "GP(9,5)"));
    assert_eq!([Goldberg::nearest(1500_usize)?, "9,5".parse()?, "GP(9,5)".parse()?], [goldberg; 3]);

    let grid: Grid = Grid::goldberg(goldberg);
    let origin: (Option<Goldberg>, Option<&CellSet>) = (grid.as_goldberg(), grid.as_cells());
    assert!(origin.0 == Some(goldberg) && origin.1.is_none() && grid.cell_count() == count);
    fn owned<T>(items: impl ExactSizeIterator<Item = T> + Clone + 'static) -> Vec<T> {
        items.collect()
    }
    assert!(owned::<CellIndex>(grid.cells()).into_iter().map(index).eq(0..count));

    let pole: CellIndex = grid.cell(0_usize).unwrap();
    let (centre, place): ([f64; 3], LatLon) = (grid.centre(pole), grid.lat_lon(pole));
    let (id, found): (Option<CellId>, Option<CellIndex>) =
        (grid.cell_id(pole), grid.cell_at(place));
    assert_eq!((centre, id, found), ([0.0, 1.0, 0.0], None, Some(pole)));
    let (corners, across): (Around<[f64; 3]>, Around<Option<CellIndex>>) =
        (grid.corners(pole), grid.across_sides(pole));
    let neighbours: Box<dyn Iterator<Item = CellIndex>> = Box::new(grid.neighbours(pole));
    assert!(corners.len() == 5 && neighbours.eq(across.into_iter().flatten()));
    assert_eq!(grid.side_toward(pole, across[2].unwrap()), Some(2_usize));
    let (area_km2, spacing_km): (f64, f64) =
        (grid.area_km2(pole, 6371.0_f64), grid.spacing_km(6371.0_f64));
    assert!((2e5..4e5).contains(&area_km2) && spacing_km.round() == 624.0);

    let level: Grid = Grid::of_cells(CellSet::planet(Level::MIN))?;
    assert!(level.cells().map(|cell| level.cell_id(cell).unwrap()).eq(Level::MIN.cells()));
    Ok(())
}

#[test]
fn arrays_ranges_paths_and_sight_on_a_grid() -> Result<(), ValueError> {
    let grid = Grid::goldberg(Goldberg::new(4, 0)?);
    let [north, south] = [0, 161].map(|index| grid.cell(index).unwrap());
    let mut costs: CellArray<f64> = CellArray::filled(&grid, 1.0);
    costs[south] = 3.0;
    let mut indices: CellArray<usize> = CellArray::from_fn(&grid, |cell: CellIndex| cell.index());
    let slice: &mut [usize] = indices.as_mut_slice();
    slice[0] = 7;
    let (slice, first): (&[usize], Option<(CellIndex, &usize)>) =
        (indices.as_slice(), indices.iter().next());
    assert!(slice[161] == 161 && first == Some((north, &7)) && indices.iter().len() == 162);

    let mut steps = 0;
    let mut cost = |_: CellIndex, to: CellIndex| {
        steps += 1;
        Some(costs[to])
    };
    let range: Vec<(CellIndex, f64)> = grid.movement_range(north, 1.0_f64, &mut cost)?;
    let path: Option<GridPath> = grid.cheapest_path(north, south, &mut cost)?;
    let Some(GridPath { cells, cost, .. }) = path else { panic!("nothing is in the way") };
    assert_eq!((range.len(), Vec::<CellIndex>::len(&cells), cost), (6, 13, 14.0_f64));
    assert!(steps > 12);

    let plain: GridBoard<'_, HeightsOf> = GridBoard::new(&grid, |_| Heights::new(0, 0), 1_i16);
    let field: Vec<CellIndex> = plain.field_of_view(north, 2_u32, PairRule::Both);
    let curved: GridBoard<'_, HeightsOf> = plain.with_radius(1e6_f64)?;
    assert!(field.len() == 16 && sees(&plain, north, cells[3], PairRule::Both));
    assert!(!sees(&curved, north, cells[3], PairRule::Both));
    Ok(())
}

#[test]
fn cell_summaries() -> Result<(), ValueError> {
    let file = saved_world();
    let (world, people): (&World, &People) = (file.world(), file.people().unwrap());
    let capital = people.find("Eastby").remove(0);
    let cells = CellSet::rings(capital.cell().at_level(Level::new(9)?), 14)?;
    let board: GameBoard = GameBoard::new(world, Some(people), Grid::of_cells(cells)?)?;
    let grid: &Grid = board.grid();
    let (cell, place): (CellIndex, &CellPlace) =
        board.places().find(|(_, place)| place.name() == capital.name()).unwrap();
    let facts: (&str, PlaceKind, Option<u32>) = (place.name(), place.kind(), place.population());
    assert_eq!(facts, ("Eastby", PlaceKind::Capital, capital.population()));

    let summary: CellSummary<'_> = board.summary(cell);
    let CellSummary { ground, relief, cover, place: own, realm, sides, .. } = summary;
    let (ground, relief, cover): (Ground, Relief, Cover) = (ground, relief, cover);
    let (own, realm, sides): (Option<&CellPlace>, Option<&str>, Around<CellSide>) =
        (own, realm, sides);
    assert!(Relief::ALL.contains(&relief) && Cover::ALL.contains(&cover) && ground.rain_mm > 0.0);
    assert!(own == Some(place) && realm == Some("Eastmark") && !summary.is_water());
    let with_roads: Vec<usize> = summary.road_sides().collect();
    let CellSide { river, road, is_border, .. } = sides[with_roads[0]];
    let (_, road, _): (Option<SideRiver>, Option<RoadKind>, bool) = (river, road, is_border);
    let crossing: Option<WaterCrossing> = CellSide::default().crossing();
    assert!(road.is_some() && crossing.is_none());

    let river = |cell: CellIndex| {
        let summary = board.summary(cell);
        let side: usize = summary.river_sides().next()?;
        summary.sides[side].river
    };
    let SideRiver { size, is_anticlockwise, flow_m3s, surface_m, .. } =
        grid.cells().find_map(river).unwrap();
    let (size, _, water): (RiverSize, bool, [f32; 2]) =
        (size, is_anticlockwise, [flow_m3s, surface_m]);
    assert!(RiverSize::ALL.contains(&size) && water[0] > 0.0);

    let tower = CellSet::rings("L10-E-743-999".parse()?, 1)?;
    let with_markers: GameBoard = file.board(Grid::of_cells(tower)?)?;
    assert!(with_markers.places().any(|(_, place)| place.name() == "Leaning Tower"));
    Ok(())
}

/// Asserts that some variants of an enum are in its `ALL`, and have these names.
macro_rules! has_names {
    ($kind:ident: $($variant:ident)*, $names:literal) => {
        let (all, name): (&'static [$kind], fn($kind) -> &'static str) = ($kind::ALL, $kind::name);
        let values = [$($kind::$variant),*];
        assert!(values.iter().all(|value| all.contains(value) && value.to_string() == name(*value)));
        assert_eq!(values.map(name).join(" "), $names);
    };
}

#[test]
fn names_of_kinds() {
    has_names!(Relief: Flat Hills Mountains, "flat hills mountains");
    has_names!(RiverSize: Small Medium Large, "small medium large");
    has_names!(WaterCrossing: Ford Bridge Ferry, "ford bridge ferry");
    has_names!(
        Cover: Open Farmland Scrub Forest Jungle Marsh Desert Tundra Ice Lake Shallows Sea Ocean,
        "open farmland scrub forest jungle marsh desert tundra ice lake shallows sea ocean"
    );
    has_names!(
        PieceKind: SnowyPeak Peak DesertPeak Hill DryHill StonyHill SnowyHill Castle Hall Temple Tower
            Ruin Cave House Bridge Broadleaf Conifer JungleTree Palm Acacia Bush Tuft Pool Field Dune
            Boulder IceBlock,
        "snowy_peak peak desert_peak hill dry_hill stony_hill snowy_hill castle hall temple tower ruin \
         cave house bridge broadleaf conifer jungle_tree palm acacia bush tuft pool field dune boulder \
         ice_block"
    );
    use RoadKind::*;
    let names: [&'static str; 5] = [Track, Road, Highway, Ferry, Lane].map(RoadKind::name);
    assert_eq!(names, ["track", "road", "highway", "ferry", "lane"]);
    assert!([Track, Road, Highway].is_sorted());
    assert!(Relief::Flat < Relief::Hills && Relief::Hills < Relief::Mountains);
    assert!(RiverSize::Small < RiverSize::Medium && RiverSize::Medium < RiverSize::Large);

    // A program may match these three enums without a wildcard.
    let _ = |(Relief::Flat | Relief::Hills | Relief::Mountains): Relief| ();
    let _ = |(RiverSize::Small | RiverSize::Medium | RiverSize::Large): RiverSize| ();
    let _ =
        |(WaterCrossing::Ford | WaterCrossing::Bridge | WaterCrossing::Ferry): WaterCrossing| ();
}

#[test]
fn models_and_their_exports() -> Result<(), FileError> {
    let file = saved_world();
    let board = GameBoard::new(file.world(), None, Grid::goldberg(Goldberg::new(5, 3)?))?;
    let model: BoardModel = BoardModel::new(&board);
    let (kept, tiles, whole): (&GameBoard, MeshBuffers, MeshBuffers) =
        (model.board(), model.tiles(), model.mesh());
    let MeshBuffers { positions, normals, colours, cells, indices, .. } = whole;
    let (vectors, numbers): ([Vec<[f32; 3]>; 2], [Vec<u32>; 2]) =
        ([positions, normals], [cells, indices]);
    let colours: Vec<[f32; 4]> = colours;
    assert_eq!([vectors[1].len(), colours.len(), numbers[0].len()], [vectors[0].len(); 3]);
    assert!(numbers[1].len() > tiles.indices.len() && kept.grid().cell_count() == 492);

    let pieces: Vec<Piece> = model.pieces();
    let Piece { shape, cell, translation, rotation, scale, .. } = pieces[0];
    let (shape, cell, _, _): (PieceShape, CellIndex, [[f32; 3]; 2], [f32; 4]) =
        (shape, cell, [translation, scale], rotation);
    let (kind, index, name, mesh): (PieceKind, usize, String, MeshBuffers) =
        (shape.kind(), shape.index(), shape.name(), shape.mesh());
    assert!(PieceShape::all().nth(index) == Some(shape) && name.starts_with(kind.name()));
    assert!(!mesh.indices.is_empty());
    let top: [f32; 3] = model.top(cell);
    let hit: Option<RayHit> = model.hit(top.map(|part| 3.0 * part), top.map(|part| -part));
    let Some(RayHit { cell: met, distance, .. }) = hit else { panic!("it points at a tile") };
    assert!(met == cell && distance > 1.0_f64);

    let exporter: Exporter<'_> = Exporter::of_board(file.world(), &board);
    let mut written: [Vec<u8>; 3] = Default::default();
    exporter.with_pieces(true).write_glb(&mut written[0])?;
    exporter.with_faces_by_cell(true).write_obj(&mut written[1], "a.mtl")?;
    exporter.write_stl(&mut written[2], 120.0_f64)?;
    assert!(written.iter().all(|bytes| !bytes.is_empty()));
    Ok(())
}

/// A plain of light woods, of which four hexes block a line.
struct Orchard;

impl HexMap for Orchard {
    fn heights(&self, _: Hex) -> Option<Heights> {
        Some(Heights::new(0, 0))
    }

    fn hindrance(&self, _: Hex) -> Option<Hindrance> {
        const WOODS: Hindrance = Hindrance::new(10_i16, 1_u8);
        Some(WOODS)
    }

    fn hindrance_limit(&self) -> u8 {
        4
    }
}

/// Two cells with smoke between them, which hinders by 5.
struct Smoke {
    limit: u8,
}

impl Board for Smoke {
    type Cell = u8;

    fn ends(&self, _: u8, _: u8) -> Option<[i64; 2]> {
        Some([1, 1])
    }

    fn walk(
        &self,
        _: u8,
        _: u8,
        mut visit: impl FnMut(Passage<'_, u8>) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let ground: Obstacle<u8> = Obstacle::cell(9, 0, [Fraction::new(1, 2); 2]);
        visit(Passage::Over(&ground.with_hindrance(Some(Hindrance::new(2, 5)))))
    }

    fn hindrance_limit(&self) -> u8 {
        self.limit
    }
}

#[test]
fn hindrances() -> Result<(), ValueError> {
    const LIMIT: u8 = Hindrance::DEFAULT_LIMIT;
    assert_eq!([LIMIT, Tower.hindrance_limit(), Gate.hindrance_limit()], [3; 3]);
    assert_eq!(Tower.hindrance(Hex::new(0, 2)), None);

    let (board, from) = (HexBoard::new(&Orchard, 2), Hex::new(0, 0));
    let field = board.field_of_view(from, 6, PairRule::Both)?;
    for (range, sum) in [(1, Some(0_u8)), (4, Some(3)), (5, None)] {
        let to = Hex::new(0, range);
        assert_eq!([hindrance(&board, from, to, PairRule::Both), field.hindrance(to)], [sum; 2]);
    }
    let sight = line(&board, from, Hex::new(0, 3), PairRule::Both).unwrap();
    let (sum, woods): (u32, Vec<Obstacle<Hex>>) = (sight.hindrance, sight.hindered_by);
    let Some(Hindrance { top, amount, .. }) = woods[0].hindrance else { panic!("it hinders") };
    assert_eq!((sum, woods.len(), top, amount), (2, 2, 10_i16, 1_u8));
    assert_eq!(
        [5, 6].map(|limit| hindrance(&Smoke { limit }, 0, 1, PairRule::Both)),
        [None, Some(5)]
    );
    Ok(())
}
