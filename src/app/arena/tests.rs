//! The arena tab, driven by its labels, keys and pointer, with no GPU.

use egui::{Key, Modifiers, Pos2};
use egui_kittest::kittest::Queryable;

use super::squares::{centre, square_at};
use super::*;
use crate::app::testing::driver::{Driver, click, drive, keys, press_at, wait_until};
use crate::app::{Launch, TabKind};

/// Drops a file with these rows on the window.
fn opened(rows: &str, folder: &tempfile::TempDir) -> Driver {
    std::fs::write(folder.path().join("a.txt"), rows).unwrap();
    let mut driver = drive(Launch { tab: TabKind::Panzer, ..Default::default() });
    driver.state_mut().open(folder.path().join("a.txt"));
    wait_until(&mut driver, |driver| driver.state().arena.files.path.is_some());
    driver.run_steps(3);
    driver
}

fn at(driver: &Driver, x: u16, y: u16) -> Pos2 {
    driver.state().arena.view.to_screen(centre(Square::new(x, y)))
}

#[test]
fn keys_and_clicks_clear_a_wave_and_one_key_restarts() {
    let mut driver = opened(
        &(".............\n".repeat(4)
            + "P...R........\n.............\n.............\n.............\n.R...........\n"),
        &tempfile::tempdir().unwrap(),
    );
    let start = driver.state().arena.game.clone();
    keys(&mut driver, &[Key::ArrowLeft, Key::D, Key::F]);
    let game = &driver.state().arena.game;
    assert_eq!((game.player, game.turn, game.robots.len()), (Square::new(1, 4), 2, 1));
    let last = game.robots[0].at;
    let position = at(&driver, last.x as u16, last.y as u16);
    click(&mut driver, position);
    driver.get_by_label("Wave 2");
    assert_eq!((driver.state().arena.game.robots.len(), driver.state().arena.game.score), (4, 70));
    keys(&mut driver, &[Key::Space; 30]);
    wait_until(&mut driver, |driver| driver.query_by_label("Play again (R)").is_some());
    keys(&mut driver, &[Key::R]);
    assert_eq!(
        (&driver.state().arena.game, driver.state().arena.best_score.points(&start)),
        (&start, 70)
    );
}

#[test]
fn no_robot_out_of_sight_is_drawn_aimed_at_or_lit_at_any_moment() {
    let mut hidden = 0;
    for seed in 0..20 {
        let mut plan = ArenaSettings::default();
        plan.seed = seed.into();
        let mut tab = ArenaTab::new(ArenaLaunch { plan, ..Default::default() }, None, None);
        for turn in 0..20 {
            tab.play(Action::Step(arena::STEPS[turn * 3 % 8]));
            for robot in tab.game.robots.iter().filter(|robot| !tab.game.can_see(robot.at)) {
                assert!(tab.visibility(robot.at) != Visibility::Lit && tab.aim != Some(robot.at));
                let description = tab.describe(robot.at);
                assert!(!["patrol", "you"].iter().any(|word| description.contains(word)));
                hidden += 1;
            }
            for elapsed_s in [0.0, 0.1, 0.2, 1.0] {
                if let Some(animation) = &mut tab.animation {
                    animation.elapsed_s = elapsed_s;
                }
                assert!(
                    tab.robots_drawn()
                        .iter()
                        .all(|&(_, place, _)| tab.game.can_see(square_at(place)))
                );
            }
        }
    }
    assert!(hidden > 100);
}

/// An arena in which `F` disables one robot for 10 points, and the other is behind a wall.
const ONE_EASY_TARGET: &str = "PR...#R\n.....#.\n";

fn best(driver: &Driver) -> u32 {
    driver.state().arena.best_score.points(&driver.state().arena.game)
}

#[test]
fn a_game_that_shows_more_than_sight_sets_no_best_score() {
    for (key, reason) in [(Key::V, "revealed"), (Key::B, "revealed"), (Key::M, "ray fan was used")]
    {
        let mut driver = opened(ONE_EASY_TARGET, &tempfile::tempdir().unwrap());
        keys(&mut driver, &[Key::F]);
        assert!(best(&driver) == 10 && driver.query_by_label_contains("No best score").is_none());
        keys(&mut driver, &[key, key]);
        driver.get_by_label_contains(reason);
        keys(&mut driver, &[Key::R]);
        assert_eq!(best(&driver), 0);
        keys(&mut driver, &[Key::F, Key::R]);
        assert_eq!(best(&driver), 10);
    }
}

#[test]
fn launch_flags_and_a_changed_corner_rule_are_help_too() {
    let launched = |reveal, use_rays| {
        ArenaTab::new(ArenaLaunch { reveal, use_rays, ..Default::default() }, None, None)
    };
    assert_eq!(launched(true, false).best_score.help(), Some(Help::Revealed));
    assert_eq!(launched(false, true).best_score.help(), Some(Help::RayFan));
    let mut tab = launched(false, false);
    tab.set_pair(PairRule::Either);
    tab.play(Action::Wait);
    assert_eq!(tab.best_score.help(), None);
    tab.set_pair(PairRule::Both);
    assert_eq!(tab.best_score.help(), Some(Help::ChangedCornerRule));
}

#[test]
fn built_walls_set_no_best_score_until_the_arena_is_replaced() {
    let mut driver = opened(ONE_EASY_TARGET, &tempfile::tempdir().unwrap());
    keys(&mut driver, &[Key::B, Key::D, Key::F, Key::B, Key::R, Key::F]);
    assert_eq!((driver.state().arena.game.score, best(&driver)), (10, 0));
    driver.get_by_label("No best score: walls were built");
    let tab = &mut driver.state_mut().arena;
    tab.use_generated(tab.settings.arena());
    assert_eq!((tab.best_score.help(), tab.best_score.points(&tab.game)), (None, 0));
}

#[test]
fn a_score_in_an_arena_from_a_file_counts_for_no_other_arena() {
    let mut driver = opened("PR.R\n", &tempfile::tempdir().unwrap());
    keys(&mut driver, &[Key::F, Key::R]);
    assert_eq!(best(&driver), 10);
    keys(&mut driver, &[Key::N]);
    driver.run_steps(3);
    assert_eq!((driver.state().arena.files.path.clone(), best(&driver)), (None, 0));
}

#[test]
fn revealing_the_arena_after_the_end_keeps_the_best_score() {
    let mut driver = opened("PR.R\n", &tempfile::tempdir().unwrap());
    keys(&mut driver, &[Key::F]);
    keys(&mut driver, &[Key::Space; 8]);
    keys(&mut driver, &[Key::V, Key::R]);
    assert_eq!(best(&driver), 10);
}

#[test]
fn an_aiming_gunner_is_announced_with_the_steps_that_reach_cover() {
    let mut driver = opened(".......\nP.....R\n.#.....\n", &tempfile::tempdir().unwrap());
    driver.state_mut().arena.game.robots[0].kind = arena::RobotKind::Gunner;
    keys(&mut driver, &[Key::Space]);
    driver.get_by_label_contains("A gunner is aiming at you");
    assert_eq!(driver.state().arena.safe_steps(), [Square::new(0, 2)]);
    keys(&mut driver, &[Key::S]);
    let tab = &driver.state().arena;
    assert!(tab.game.defeat.is_none());
    assert!(tab.describe(Square::new(6, 1)).contains("Gunner last seen here"));
}

#[test]
fn the_crosshair_passes_over_a_robot_that_no_shot_can_hit() {
    // The line to the nearer robot grazes a corner on each side.
    let driver = opened(".#R\n...\nP#.\n...\n...\nR..\n", &tempfile::tempdir().unwrap());
    let tab = &driver.state().arena;
    assert_eq!(tab.hit_percent(Square::new(2, 0)), Some(0.0));
    assert_eq!(tab.aim, Some(Square::new(0, 5)));
}

#[test]
fn each_terrain_has_its_own_look_until_another_layout_is_chosen() {
    use crate::panzer::PanzerCover::*;
    let mut driver = drive(Launch { tab: TabKind::Arena, ..Default::default() });
    let mut looks: Vec<Scenery> = Vec::new();
    for cover in [Clear, Water, Fields, Rough, Scrub, Gully, Woods, Buildings, Marsh] {
        let mut settings = ArenaSettings::default();
        settings.hex_cover = Some(cover);
        driver.state_mut().arena.open_plan(settings);
        driver.run_steps(3);
        let scenery = driver.state().arena.scenery;
        assert!(looks.iter().all(|other| other.ground != scenery.ground), "{cover:?}");
        looks.push(scenery);
    }
    driver.get_by_label("Woods").click();
    driver.run_steps(3);
    assert_eq!(driver.state().arena.scenery, Scenery::of(Woods));
}

#[test]
fn walls_are_toggled_and_saved_and_closing_asks_until_they_are() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = opened("P.#.\n...R\n", &folder);
    keys(&mut driver, &[Key::B]);
    for (x, y) in [(2, 0), (1, 1), (0, 0), (3, 1)] {
        let position = at(&driver, x, y);
        click(&mut driver, position);
    }
    assert!(!driver.state_mut().request_close());
    driver.run_steps(3);
    driver.get_by_label("Cancel").click();
    driver.run_steps(3);
    driver.key_press_modifiers(Modifiers::COMMAND, Key::S);
    wait_until(&mut driver, |driver| driver.query_by_label_contains("Saved").is_some());
    assert_eq!(std::fs::read_to_string(folder.path().join("a.txt")).unwrap(), "P...\n.#.R\n");
    assert!(!driver.state().may_close() && driver.state_mut().request_close());
}

#[test]
fn the_ray_fan_counts_the_squares_that_it_misses() {
    let mut driver = opened(
        &format!("P{}", format!("{}\n", ".".repeat(69)).repeat(40)),
        &tempfile::tempdir().unwrap(),
    );
    keys(&mut driver, &[Key::M]);
    let vision = &driver.state().arena.vision;
    let missed = (0..70)
        .flat_map(|x| (0..40).map(move |y| Square::new(x, y)))
        .filter(|&square| vision.misses(square))
        .count();
    assert!(missed > 500);
    driver.get_by_label(&format!(
        "Squares that the rays miss: {}",
        crate::value::words::grouped(missed as i64)
    ));
}

#[test]
fn step_keys_have_the_same_positions_on_azerty_and_qwertz() {
    let rows = ".......#.\n".repeat(3) + "...P...#R\n" + &".......#.\n".repeat(3);
    let mut driver = opened(&rows, &tempfile::tempdir().unwrap());
    let presses = [
        (Key::Z, Key::W, [3, 2]),
        (Key::Q, Key::A, [2, 2]),
        (Key::Minus, Key::Num6, [3, 2]),
        (Key::Y, Key::Z, [2, 3]),
        (Key::Z, Key::Y, [2, 3]),
        (Key::ArrowUp, Key::Num8, [2, 2]),
    ];
    for (label, place, [x, y]) in presses {
        press_at(&mut driver, label, place, Modifiers::NONE);
        assert_eq!(driver.state().arena.game.player, Square::new(x, y), "{label:?} at {place:?}");
    }
    press_at(&mut driver, Key::Plus, Key::Num2, Modifiers::COMMAND);
    assert_eq!(driver.state().front, TabKind::Panzer);
}
