//! Tests that on every level water never climbs, is conserved, and ends in a sea or a lake.

use std::sync::LazyLock;

use proptest::prelude::*;

use crate::grid::{CellId, LatLon, LatticePos, LatticeRect, Level};
use crate::world::{Reader, Refinement, Settings, World, base};

/// Worlds of several seeds, of both extremes of each setting, and last of all Earth.
static WORLDS: LazyLock<Vec<World>> = LazyLock::new(|| {
    let seeded = |seed: u64| Settings::default().with_seed(seed.into());
    let settings = [
        Ok(seeded(1)),
        Ok(seeded(2)),
        Ok(seeded(3)),
        seeded(4).with_land_percent(0.0),
        seeded(5).with_land_percent(100.0),
        seeded(6).with_plates(3).and_then(|s| {
            s.with_ruggedness(0.2)?.with_warmth_c(25.0)?.with_wetness(0.1)?.with_radius_km(100.0)
        }),
        seeded(7).with_plates(40).and_then(|s| {
            s.with_ruggedness(2.0)?.with_warmth_c(-25.0)?.with_wetness(3.0)?.with_radius_km(1e5)
        }),
    ];
    settings
        .into_iter()
        .map(|settings| World::on_refinement(Refinement::V1, settings.unwrap()))
        .chain([earth()])
        .collect()
});

fn earth() -> World {
    let mut settings = Settings::default();
    settings.heightmap = Some(crate::campaign::heightmap_file::earth(Default::default()));
    World::on_refinement(Refinement::V1, settings)
}

/// Checks one corner's triangle, and returns the edge that it drains through.
fn checked_exit(reader: &mut Reader<'_>, level: Level, corner: u64) -> Option<usize> {
    let (cells, edges) = (CellId::meeting_at(level, corner), reader.crossings_at(level, corner));
    let grounds = cells.map(|cell| reader.sample(cell).ground);
    let exits: Vec<usize> = (0..3).filter(|&k| edges[k].flow_m3s < 0.0).collect();
    let lakes: Vec<f64> = grounds
        .iter()
        .filter(|ground| ground.terrain.is_water())
        .map(|ground| ground.surface_m)
        .collect();
    for surface_m in &lakes {
        assert!(
            lakes[0] == *surface_m && grounds.iter().all(|ground| ground.surface_m >= *surface_m),
            "a lake is not level at {cells:?}"
        );
    }
    let &[exit] = &exits[..] else {
        assert!(exits.is_empty() && !lakes.is_empty(), "water forks or stops dead at {cells:?}");
        return None;
    };
    let (out, mut inflows) = (edges[exit], edges.iter().filter(|edge| edge.flow_m3s > 0.0));
    assert!(
        inflows.all(|inflow| inflow.level_m >= out.level_m && inflow.flow_m3s <= -out.flow_m3s),
        "water climbs or dwindles at {cells:?}"
    );
    assert!(
        grounds.iter().all(|ground| if ground.elevation_m < 0.0 {
            ground.elevation_m
        } else {
            ground.surface_m
        } >= out.level_m.into()),
        "a bank is under water at {cells:?}"
    );
    // The added flow is the runoff of one triangle, which is less than 30 m of rain would give.
    let added_m3s = -edges.iter().map(|edge| f64::from(edge.flow_m3s)).sum::<f64>();
    // Flows are f32, and each of ten levels may round.
    let rounding_m3s = f64::from(-out.flow_m3s * 10.0 * f32::EPSILON);
    let max_m3s = base::flow_m3s(30_000.0, cells[0].area_km2(1.0) / 2.0);
    assert!(
        (-rounding_m3s..max_m3s + rounding_m3s).contains(&added_m3s),
        "{added_m3s} m³/s appear at {cells:?}"
    );
    Some(exit)
}

#[test]
fn every_triangle_of_the_base_level_drains_downhill_to_water() {
    for world in &*WORLDS {
        let mut reader = world.reader();
        let exits = (0..2 * (Level::BASE.cell_count() - 2))
            .filter_map(|corner| checked_exit(&mut reader, Level::BASE, corner));
        assert_eq!(
            exits.count(),
            base::downstream_order(&world.base_layer().exits).len(),
            "water runs in a circle"
        );
    }
}

#[test]
fn rivers_on_levels_5_and_6_reach_water_without_forks_or_loops() {
    let mut followed = 0;
    for (world, level) in WORLDS.iter().flat_map(|world| [5, 6].map(|k| (world, Level::clamped(k))))
    {
        let mut reader = world.reader();
        for start in 0..2 * (level.cell_count() - 2) {
            let mut path = vec![start];
            while let Some(&corner) = path.last() {
                let edges = reader.crossings_at(level, corner);
                let mut exits = (0..3).filter(|&k| edges[k].flow_m3s < 0.0);
                let Some(exit) = exits.next() else { break };
                let next = CellId::corner_beyond(level, corner, exit);
                assert!(exits.next().is_none(), "a river forks at corner {corner}");
                assert!(!path.contains(&next), "a river circles at corner {corner}");
                path.push(next);
            }
            if let [_, .., end] = path[..] {
                let cells = CellId::meeting_at(level, end);
                assert!(
                    cells.iter().any(|&cell| reader.sample(cell).ground.terrain.is_water()),
                    "a river stops dead at {cells:?}"
                );
                followed += 1;
            }
        }
    }
    assert!(followed > 2000, "{followed}");
}

/// Any cell of levels 7 to 16, but often one on a seam or at a pentagon.
fn any_cell() -> impl Strategy<Value = CellId> {
    let along = || prop_oneof![3 => 0..=1_i32 << 16, 1 => Just(0), 1 => Just(1 << 16)];
    (7_u8..=16, 0_u8..10, along(), along()).prop_map(|(level, diamond, x, y)| {
        LatticePos { diamond, x: x >> (16 - level), y: y >> (16 - level) }
            .cell(Level::clamped(level))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_river_followed_across_tiles_never_climbs_or_breaks(cell in any_cell(), which in 0_usize..8) {
        let (level, mut corner) = (cell.level(), cell.corner_indices()[0]);
        let mut reader = WORLDS[which].reader();
        for _ in 0..2500 {
            let Some(exit) = checked_exit(&mut reader, level, corner) else { break };
            let (left, out) = (corner, reader.crossings_at(level, corner)[exit]);
            corner = CellId::corner_beyond(level, corner, exit);
            prop_assert!(corner != left && reader.crossings_at(level, corner).contains(&out.reversed()));
        }
    }

    #[test]
    fn a_cell_is_the_same_alone_and_in_any_block_from_either_side(cell in any_cell(), which in 0_usize..8) {
        let (world, level) = (&WORLDS[which], cell.level());
        for corner in cell.corner_indices() {
            let low = CellId::meeting_at(level, corner)[0].lattice_pos();
            let rect = LatticeRect { level, diamond: low.diamond, low: [low.x, low.y], high: [low.x + 1, low.y + 1] }.grown().grown();
            let patch = world.patch(rect);
            for pos in rect.positions() {
                prop_assert_eq!(*patch.at(pos.x, pos.y), world.ground(pos.cell(level)));
            }
        }
    }

    #[test]
    fn a_river_keeps_its_course_one_level_down(cell in any_cell(), which in 0_usize..8) {
        let (level, finer) = (cell.level(), Level::clamped(cell.level().get() + 1));
        prop_assume!(finer > level);
        let [mut above, mut below] = [(); 2].map(|()| WORLDS[which].reader());
        for (side, other) in cell.neighbours().into_iter().enumerate() {
            let [near, far] = [cell, other].map(|end| end.at_level(finer));
            let middle = near.neighbours().into_iter().find(|middle| middle.neighbours().contains(&far)).unwrap();
            let mut flow = |from: CellId, to| below.crossing(from, from.neighbours().iter().position(|&cell| cell == to).unwrap()).flow_m3s;
            prop_assert_eq!(flow(near, middle) + flow(middle, far), above.crossing(cell, side).flow_m3s);
        }
    }
}

#[test]
fn on_earth_the_known_deserts_are_dry_and_the_amazon_is_a_great_river() {
    let earth = &WORLDS[7];
    let ground =
        |lat, lon| earth.ground(CellId::at(LatLon::new(lat, lon).unwrap(), Level::clamped(5)));
    for (name, lat, lon) in
        [("the Sahara", 23.0, 10.0), ("Arabia", 24.0, 46.0), ("central Australia", -25.0, 133.0)]
    {
        assert!(ground(lat, lon).koppen.code().starts_with('B'), "{name}: {:?}", ground(lat, lon));
    }
    for (name, lat, lon) in [
        ("Amazonia", -3.0, -62.0),
        ("the Congo", 0.0, 22.0),
        ("south-east China", 26.0, 115.0),
        ("the south-eastern United States", 33.0, -85.0),
    ] {
        assert!(ground(lat, lon).rain_mm > 1000.0, "{name}: {:?}", ground(lat, lon));
    }
    let mut reader = earth.reader();
    let mut mouths: Vec<(f32, LatLon)> = (0..2 * (Level::BASE.cell_count() - 2))
        .filter_map(|corner| {
            let edges = reader.crossings_at(Level::BASE, corner);
            edges.iter().all(|edge| edge.flow_m3s >= 0.0).then(|| {
                (
                    edges.iter().map(|edge| edge.flow_m3s).sum(),
                    CellId::meeting_at(Level::BASE, corner)[0].lat_lon(),
                )
            })
        })
        .collect();
    mouths.sort_by(|a, b| b.0.total_cmp(&a.0));
    println!("the largest rivers: {:.0?}", &mouths[..5]);
    assert!(
        mouths[..3]
            .iter()
            .any(|(_, at)| at.lat_deg().abs() < 4.0 && (-56.0..-47.0).contains(&at.lon_deg()))
    );
}

#[test]
fn the_land_percentage_holds_at_the_extremes_of_each_setting() {
    for (world, level) in WORLDS[..7]
        .iter()
        .flat_map(|world| (3..=7).map(move |level| (world, Level::clamped(level))))
    {
        let mut reader = world.reader();
        let dry = level.cells().step_by(if level.get() > 5 { 7 } else { 1 }).map(|cell| {
            (f64::from(!reader.sample(cell).ground.terrain.is_water()), cell.area_km2(1.0))
        });
        let (land, all) =
            dry.fold((0.0, 0.0), |(land, all), (dry, area)| (land + dry * area, all + area));
        assert!(
            (100.0 * land / all - world.settings().land_percent()).abs() < 2.0,
            "{world:?}, level {level}: {}",
            land / all
        );
    }
}
