//! A small turn-based game on a hex planet: two armies march on the towns that they can see, and take them.
//!
//! It plays itself and prints each turn. A game with a window would draw the buffers, and cast the mouse's ray.

use hexorb::ValueError;
use hexorb::board::{BoardModel, Cover, GameBoard, Relief};
use hexorb::grid::{CellArray, CellIndex, Goldberg, Grid, LatLon};
use hexorb::people::People;
use hexorb::sight::{GridBoard, Heights, PairRule};
use hexorb::world::{Settings, World};

const ARMIES: [&str; 2] = ["Red", "Blue"];
const TURNS: u32 = 12;
/// What an army can spend on marching in one turn.
const MOVEMENT_POINTS: f64 = 4.0;
const SIGHT_STEPS: u32 = 6;

/// The cost of one step, or `None` into water. Roads are quick, and a river without a bridge is slow.
fn step_cost(board: &GameBoard, from: CellIndex, to: CellIndex) -> Option<f64> {
    let side = board.summary(from).sides[board.grid().side_toward(from, to)?];
    let there = board.summary(to);
    let ground = match (there.relief, there.cover) {
        _ if side.road.is_some() => return Some(0.5),
        _ if there.is_water() => return None,
        (Relief::Mountains, _) => 3.0,
        (Relief::Hills, _) | (_, Cover::Forest | Cover::Jungle | Cover::Marsh) => 2.0,
        _ => 1.0,
    };
    Some(ground + if side.river.is_some() { 1.0 } else { 0.0 })
}

/// The game's own heights: hills and mountains are steps, and woods hide what is behind them.
fn heights(board: &GameBoard, cell: CellIndex) -> Heights {
    let summary = board.summary(cell);
    let ground = 2 * summary.relief as i16;
    let is_wooded = matches!(summary.cover, Cover::Forest | Cover::Jungle);
    Heights::new(ground, ground + if is_wooded { 2 } else { 0 })
}

fn main() -> Result<(), ValueError> {
    let world = World::new(&Settings::default().with_seed(5.into()));
    let people = People::new(&world, 1.0)?;
    let board = GameBoard::new(&world, Some(&people), Grid::goldberg(Goldberg::nearest(4000)?))?;
    let (grid, model) = (board.grid(), BoardModel::new(&board));
    let mesh = model.mesh();
    println!("{} vertices and {} triangles to draw", mesh.positions.len(), mesh.indices.len() / 3);

    // Red starts at a latitude and longitude, and Blue where a ray from a camera meets the board.
    let red = grid.cell_at(LatLon::new(49.0, -3.0)?).expect("the grid covers the planet");
    let camera = LatLon::new(35.0, 15.0)?.xyz().map(|v| 3.0 * v as f32);
    let blue = model.hit(camera, camera.map(|v| -v)).expect("it points at the planet").cell;
    let mut positions = [red, blue];

    let heights = CellArray::from_fn(grid, |cell| heights(&board, cell));
    let sight = GridBoard::new(grid, |cell| heights[cell], 1);
    let mut owners: CellArray<Option<usize>> = CellArray::filled(grid, None);
    let mut is_known = ARMIES.map(|_| CellArray::filled(grid, false));

    for (turn, army) in (1..=TURNS).flat_map(|turn| [(turn, 0), (turn, 1)]) {
        let (name, here, enemy) = (ARMIES[army], positions[army], positions[1 - army]);
        for cell in sight.field_of_view(here, SIGHT_STEPS, PairRule::Both) {
            is_known[army][cell] = true;
        }
        // An army keeps out of the cells around its enemy.
        let is_open = |cell| cell != enemy && grid.neighbours(enemy).all(|near| near != cell);
        let cost = |from, to| step_cost(&board, from, to).filter(|_| is_open(to));

        // It makes for the nearest known town that is not its own, or else for the nearest unknown land.
        let is_prize = |cell| {
            is_known[army][cell]
                && board.summary(cell).place.is_some()
                && owners[cell] != Some(army)
        };
        let nearest_first = grid.movement_range(here, 10.0 * MOVEMENT_POINTS, cost)?;
        let cells = || nearest_first.iter().map(|&(cell, _)| cell);
        let goal =
            cells().find(|&cell| is_prize(cell)).or(cells().find(|&cell| !is_known[army][cell]));
        let Some(path) = grid.cheapest_path(here, goal.unwrap_or(here), cost)? else { continue };
        let in_range = grid.movement_range(here, MOVEMENT_POINTS, cost)?;
        let can_reach = |cell: &&CellIndex| in_range.iter().any(|(near, _)| near == *cell);
        let end = *path.cells.iter().rfind(can_reach).unwrap_or(&here);
        positions[army] = end;

        let summary = board.summary(end);
        match summary.place.filter(|_| owners[end] != Some(army)) {
            Some(town) => {
                owners[end] = Some(army);
                println!("Turn {turn}: {name} takes {}.", town.name());
            }
            None => println!(
                "Turn {turn}: {name} camps in {} {} at {:.0}.",
                summary.relief,
                summary.cover,
                grid.lat_lon(end)
            ),
        }
    }
    for (army, name) in ARMIES.iter().enumerate() {
        let towns = owners.iter().filter(|(_, owner)| **owner == Some(army)).count();
        println!("Towns that {name} holds: {towns}");
    }
    Ok(())
}
