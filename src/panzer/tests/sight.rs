//! Hindrances, the heights of units, and the aspect that a line strikes.

use super::{at, parsed};
use crate::hex::{HexBounds, Side, centre};
use crate::panzer::*;

/// A map of one column, with a hex for each terrain, and then more lines.
fn column(terrains: &[&str], more: &str) -> PanzerMap {
    let hexes = (1..).zip(terrains).map(|(row, terrain)| format!("01{row:02} {terrain}\n"));
    parsed(&format!("# hexorb map 3\n{}{more}", String::from_iter(hexes)))
}

/// Whether the last hex of a column is visible from the first, and the hindrance between them.
fn end_to_end(map: &PanzerMap) -> (bool, u32) {
    let HexBounds { first, last } = map.bounds();
    let sight = map.sight(map.hex(first), map.hex(last), SightRules::default()).unwrap();
    (sight.visible, sight.hindrance)
}

#[test]
fn hindrances_add_up_between_the_ends_and_block_at_the_maps_limit() {
    let (light, heavy) = ("light-woods", "heavy-woods");
    for (terrains, more, expected) in [
        (&[heavy, "clear", heavy][..], "", (true, 0)),
        (&["clear", light, "clear"], "", (true, 1)),
        (&["clear", light, light, heavy], "", (true, 2)),
        (&["clear", light, heavy, "clear"], "", (false, 3)),
        (&["clear", light, heavy, "clear"], "hindrance-limit 4", (true, 3)),
        (&["clear height2", light, heavy, "clear height2"], "", (true, 0)),
        (&["clear", "light-woods height1", "clear"], "", (false, 0)),
        (&["clear", light, "clear"], "terrain light-woods 2 blocks", (false, 0)),
        (&["clear", light, "clear"], "terrain light-woods 4", (true, 1)),
        (&["clear", "light-woods smoke", "clear"], "", (false, 0)),
        (&["clear", "light-woods smoke", "clear"], "terrain smoke 3 hinders 1", (true, 2)),
        (&["clear", "light-woods village", "clear"], "", (false, 0)),
    ] {
        assert_eq!(end_to_end(&column(terrains, more)), expected, "{terrains:?} {more}");
    }
}

#[test]
fn the_reasons_name_each_hindrance_and_the_one_that_blocks() {
    let map = column(&["clear", "light-woods", "heavy-woods", "woods", "clear"], "");
    let sight = map.sight(at(&map, "0101"), at(&map, "0105"), SightRules::default()).unwrap();
    assert_eq!(
        Vec::from_iter(sight.blockers.iter().map(|blocker| map.reason(&sight, blocker))),
        [
            "heavy woods in 0103 bring the hindrance to the limit of 3",
            "woods in 0104 reach level 3; the line passes at 0.5",
        ]
    );
    assert_eq!(
        map.hindrance_summary(&sight).unwrap(),
        "hindrance 3, from light woods in 0102 (1), heavy woods in 0103 (2)"
    );
}

#[test]
fn infantry_a_tank_and_an_observer_upstairs_see_differently() {
    for (obstacle, expected) in [
        ("clear", [true; 3]),
        ("scrub", [false, true, true]),
        ("clear height1", [false, false, true]),
        ("buildings", [false; 3]),
    ] {
        let sees = ["infantry", "tank", "upstairs"].map(|kind| {
            let counter = format!("counter 0101 blue s ready \"\" {kind}");
            end_to_end(&column(&["clear", obstacle, "clear", "clear", "clear"], &counter)).0
        });
        assert_eq!(sees, expected, "{obstacle}");
    }
    let terrains = ["clear", "buildings", "clear", "clear", "clear"];
    assert!(end_to_end(&column(&terrains, "counter 0101 blue s ready upstairs height3")).0);
}

#[test]
fn the_tallest_counter_stands_for_a_stack_but_each_is_spotted_by_itself() {
    let counters = "counter 0101 blue s ready\ncounter 0103 red n ready \"Tank\"\ncounter 0103 red s ready infantry";
    let map = column(&["clear", "scrub", "clear"], counters);
    assert_eq!(map.counter_in(at(&map, "0103")).unwrap().name, "Tank");
    let eyes = map.eyes_of(Army::Blue);
    let spotted = [1, 2].map(|k| map.spotting(&eyes, &map.counters[k], SightRules::default()));
    assert_eq!((end_to_end(&map).0, spotted), (true, [Some(0), None]));
}

#[test]
fn the_front_and_the_rear_are_sixty_degrees_wide_and_a_corner_counts_toward_the_front() {
    let mut map = PanzerMap::blank(HexBounds::of_size(15, 15));
    let (id, mut counts) = ("0808".parse().unwrap(), [0; 3]);
    for facing in Side::ALL {
        let (army, status, kind) = (Army::Red, CounterStatus::Ready, UnitKind::Tank);
        let counter =
            Counter { at: id, army, facing, status, name: String::new(), kind, own_height: None };
        map.counters = vec![counter].into();
        let to = map.hex(id);
        for (from, _) in map.cells_in(map.bounds()).filter(|&(from, _)| from != to) {
            let degrees =
                (centre(from) - centre(to)).angle_to(centre(facing.step())).abs().to_degrees();
            let expected = match degrees {
                ..30.001 => Aspect::Front,
                150.001.. => Aspect::Rear,
                _ => Aspect::Flank,
            };
            assert_eq!(map.aspect(from, to).unwrap().1, expected, "{degrees}");
            assert!(map.aspect(to, from).is_none());
            counts[expected as usize] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn an_eye_or_a_target_in_metres_sees_over_woods_from_the_height_that_geometry_gives() {
    let hexes = "0101 clear\n0102 clear\n0103 woods\n0104 clear\n0105 clear\n";
    // The woods end 5/8 of the way along, so with the other end on the ground the line clears them
    // from 8/3 of their height.
    for (header, woods_m) in [("", 15.0), ("level-metres 20 100\n", 60.0)] {
        let map = parsed(&format!("{header}{hexes}"));
        let sees = |eye_m: f64, target_m: f64| {
            let (eye_m, target_m) = (Some(eye_m), Some(target_m));
            let rules = SightRules { eye_m, target_m, ..Default::default() };
            map.sight(at(&map, "0101"), at(&map, "0105"), rules).unwrap().visible
        };
        let enough_m = woods_m * 8.0 / 3.0;
        assert!(sees(enough_m, 0.0) && sees(0.0, enough_m));
        assert!(!sees(enough_m - 2.0, 0.0) && !sees(0.0, enough_m - 2.0));
    }
}

#[test]
fn a_field_equals_its_single_lines_for_any_eye_and_target() {
    let map = sample();
    let heights_m = [None, Some(0.0), Some(12.0), Some(300.0), Some(49_000.0), Some(1e12)];
    for method in [LineMethod::Exact, LineMethod::Bresenham] {
        for (eye_m, target_m) in heights_m.iter().flat_map(|&eye| heights_m.map(|to| (eye, to))) {
            let rules = SightRules { method, eye_m, target_m, ..Default::default() };
            let from = at(&map, "1810");
            let seen = map.seen_from(&[map.eye_in(from, rules)], u32::MAX, rules);
            for (to, _) in map.cells_in(map.bounds()) {
                let line = map.sight(from, to, rules).unwrap();
                let hindrance = line.visible.then_some(line.hindrance as u8);
                assert_eq!(seen.hindrance(to), hindrance, "{rules:?} to {}", map.id(to));
            }
        }
    }
}
