//! The Panzer tab, driven by its labels, keys and pointer, with no GPU.

use egui::accesskit::Role;
use egui::{Modifiers, Pos2};
use egui_kittest::kittest::Queryable;
use glam::DVec2;

use super::*;
use crate::app::testing::driver::{
    Driver, click, drag, drive, export_as, keys, press, type_path, wait_for_label, wait_until,
};
use crate::app::{Launch, TabKind};
use crate::hex::{HexBounds, centre};

fn opened(map: PanzerMap) -> Driver {
    let mut driver = drive(Launch {
        tab: TabKind::Panzer,
        panzer: PanzerLaunch { map, ..Default::default() },
        ..Default::default()
    });
    driver.run_steps(3);
    driver
}

fn blank() -> Driver {
    opened(PanzerMap::blank(HexBounds::of_size(8, 8)))
}

fn at(driver: &Driver, id: &str) -> Pos2 {
    let tab = &driver.state().panzer;
    tab.view.to_screen(centre(tab.history.map().hex(id.parse().unwrap())))
}

fn stroke(driver: &mut Driver, from: &str, to: &str) {
    drag(driver, at(driver, from), at(driver, to));
}

fn tap(driver: &mut Driver, id: &str) {
    click(driver, at(driver, id));
}

fn file(driver: &Driver) -> String {
    panzer::text(driver.state().panzer.history.map(), Path::new(""))
}

#[test]
fn the_shading_agrees_with_the_sight_line_and_follows_an_edit() {
    let mut driver = opened(panzer::sample());
    tap(&mut driver, "0806");
    for method in 0..2 {
        let tab = &mut driver.state_mut().panzer;
        let map = tab.history.map();
        let seen = &tab.sighting.shading.current().unwrap().seen;
        for (hex, _) in map.cells_in(map.bounds()) {
            let line = tab.sighting.sight_line(map, Some(hex));
            let is_visible = line.is_none_or(|line| line.sight.visible);
            assert_eq!(is_visible, seen.contains(hex), "method {method}");
        }
        let before = seen.iter().count();
        let smoke = map.hex("0906".parse().unwrap());
        tab.history.step(|map| map.set_smoke(smoke, method == 0));
        keys(&mut driver, &[Key::M]);
        assert_ne!(driver.state().panzer.sighting.shading.current().unwrap().seen_count, before);
    }
}

#[test]
fn strokes_paint_raise_and_draw_and_each_is_one_step_to_undo() {
    let mut driver = blank();
    keys(&mut driver, &[Key::Num3, Key::B]);
    stroke(&mut driver, "0202", "0204");
    keys(&mut driver, &[Key::U]);
    stroke(&mut driver, "0203", "0205");
    keys(&mut driver, &[Key::O]);
    stroke(&mut driver, "0501", "0503");
    keys(&mut driver, &[Key::H]);
    let side = at(&driver, "0606").lerp(at(&driver, "0607"), 0.45);
    click(&mut driver, side);
    keys(&mut driver, &[Key::F, Key::I]);
    tap(&mut driver, "0808");
    let all = file(&driver);
    for line in [
        "0101 fields\n",
        "0202 buildings\n0203 buildings height1\n0204 buildings height1\n0205 clear height1\n",
        "0501-0502-0503 road\n",
        "side 0606 s hedgerow\n",
    ] {
        assert!(all.contains(line), "{line} in {all}");
    }
    for (key, unsaved) in [(Key::Z, false), (Key::Y, true)] {
        for _ in 0..5 {
            driver.key_press_modifiers(Modifiers::COMMAND, key);
            driver.run_steps(2);
        }
        assert_eq!(driver.state().panzer.history.is_unsaved(), unsaved);
    }
    assert_eq!(file(&driver), all);
}

fn button(pos: Pos2, pressed: bool) -> egui::Event {
    egui::Event::PointerButton {
        pos,
        button: egui::PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    }
}

/// Drags from 0202 to 0206, and presses keys halfway.
fn interrupted_stroke(driver: &mut Driver, halfway: &[Key]) {
    let [from, middle, to] = ["0202", "0204", "0206"].map(|id| at(driver, id));
    let moved = egui::Event::PointerMoved;
    for event in [moved(from), button(from, true), moved(middle)] {
        driver.event(event);
        driver.step();
    }
    keys(driver, halfway);
    for event in [moved(to), button(to, false)] {
        driver.event(event);
        driver.step();
    }
}

#[test]
fn a_stroke_keeps_its_brush_and_the_next_takes_the_new_one() {
    let woods =
        "0201 clear\n0202 woods\n0203 woods\n0204 woods\n0205 woods\n0206 woods\n0207 clear\n";
    for (key, next) in [
        (Key::B, "0707 buildings"),
        (Key::I, "0101 woods"),
        (Key::CloseBracket, "0706 woods"),
        (Key::L, " wall"),
    ] {
        let mut driver = blank();
        keys(&mut driver, &[Key::Num3, Key::W]);
        interrupted_stroke(&mut driver, &[key]);
        let text = file(&driver);
        assert!(text.contains(woods) && text.matches("woods").count() == 5, "{key:?}: {text}");
        assert!(!text.contains(next), "{key:?}: {text}");
        tap(&mut driver, "0707");
        assert!(file(&driver).contains(next), "{key:?}");
    }
}

#[test]
fn a_drag_does_not_carry_over_into_another_mode() {
    let mut driver = blank();
    interrupted_stroke(&mut driver, &[Key::Num3]);
    assert!(!driver.state().panzer.history.is_unsaved());

    let mut driver = blank();
    keys(&mut driver, &[Key::Num3]);
    interrupted_stroke(&mut driver, &[Key::Num4, Key::Num3]);
    let text = file(&driver);
    assert!(text.contains("0202 woods\n0203 woods\n0204 woods\n0205 clear\n"), "{text}");
}

#[test]
fn a_drag_that_is_let_go_in_another_tab_paints_no_more() {
    let mut driver = blank();
    keys(&mut driver, &[Key::Num3]);
    let [from, later] = ["0202", "0206"].map(|id| at(&driver, id));
    for (tab, event) in [
        (TabKind::Panzer, egui::Event::PointerMoved(from)),
        (TabKind::Panzer, button(from, true)),
        (TabKind::Arena, button(from, false)),
        (TabKind::Panzer, egui::Event::PointerMoved(later)),
    ] {
        driver.state_mut().front = tab;
        driver.event(event);
        driver.run_steps(2);
    }
    let text = file(&driver);
    assert!(text.contains("0202 woods") && text.matches("woods").count() == 1, "{text}");
}

#[test]
fn a_dragged_wall_has_no_gap() {
    let mut driver = blank();
    keys(&mut driver, &[Key::Num3, Key::L]);
    stroke(&mut driver, "0104", "0704");
    let map = driver.state().panzer.history.map();
    for column in 2..=6 {
        let [from, to] = [1, 8].map(|row| map.hex(HexId { column, row }));
        assert!(!map.sight(from, to, SightRules::default()).unwrap().visible, "column {column}");
    }
}

#[test]
fn the_keyboard_alone_can_paint_and_label() {
    let mut driver = blank();
    keys(&mut driver, &[Key::Num3, Key::W]);
    keys(&mut driver, &[[Key::ArrowLeft; 8], [Key::ArrowUp; 8]].concat());
    keys(&mut driver, &[Key::Space, Key::N, Key::Enter]);
    driver.run_steps(3);
    driver.event(egui::Event::Text("Copse".into()));
    keys(&mut driver, &[Key::Enter]);
    assert!(file(&driver).contains("0101 woods \"Copse\"\n"), "{}", file(&driver));
}

#[test]
fn counters_are_placed_dragged_turned_spotted_and_removed() {
    let mut driver = blank();
    keys(&mut driver, &[Key::Num2]);
    tap(&mut driver, "0202");
    stroke(&mut driver, "0202", "0303");
    keys(&mut driver, &[Key::E, Key::E, Key::T, Key::A]);
    tap(&mut driver, "0707");
    let counters = "counter 0303 blue se moved \"Blue 1\"\ncounter 0707 red n ready \"Red 1\"\n";
    assert!(file(&driver).ends_with(counters), "{}", file(&driver));
    driver.get_by_label("Blue").click();
    driver.run_steps(3);
    driver.get_by_label("Blue has spotted Red 1 in 0707.");
    keys(&mut driver, &[Key::Delete]);
    driver.get_by_label("Blue has spotted no enemy.");
}

#[test]
fn each_purpose_of_the_export_dialog_writes_its_formats() {
    let (mut driver, folder) = (blank(), tempfile::tempdir().unwrap());
    let ways: [(&[&str], &str, &str, &[u8]); 5] = [
        (&[], "PDF", "pdf", b"%PDF"),
        (&["More options", "SVG"], "SVG", "svg", b"<svg"),
        (&["Virtual tabletop"], "PNG", "png", b"flat-topped hexes 100"),
        (&["Other program"], "MegaMek", "board", b"size 8 8"),
        (&["Tiled"], "Tiled", "tmx", b"hexagonal"),
    ];
    for (clicks, format, extension, mark) in ways {
        crate::app::testing::driver::command(&mut driver, Key::E);
        press(&mut driver, clicks);
        wait_for_label(&mut driver, "8 × 8 hexes: about");
        export_as(&mut driver, format, &folder.path().join("map"));
        let bytes = std::fs::read(folder.path().join("map").with_extension(extension)).unwrap();
        assert!(bytes.windows(mark.len()).any(|part| part == mark), "{format}");
    }
}

#[test]
fn a_broken_file_leaves_the_open_map_and_closing_asks_first() {
    let mut driver = blank();
    let folder = tempfile::tempdir().unwrap();
    let before = file(&driver);
    std::fs::write(folder.path().join("bad.txt"), "0101 clear\n01x2 woods").unwrap();
    driver.state_mut().open(folder.path().join("bad.txt"));
    wait_until(&mut driver, |driver| driver.query_by_label_contains("bad.txt, line 2").is_some());
    assert_eq!(file(&driver), before);

    driver.run_steps(3);
    keys(&mut driver, &[Key::Num3]);
    tap(&mut driver, "0101");
    for button in ["Cancel", "Save them"] {
        assert!(!driver.state_mut().request_close());
        driver.run_steps(3);
        driver.get_by_label(button).click();
        driver.run_steps(3);
        assert!(!driver.state().may_close());
    }
    type_path(&mut driver, &folder.path().join("mine"));
    wait_until(&mut driver, |driver| driver.state().may_close());
    assert_eq!(std::fs::read_to_string(folder.path().join("mine.txt")).unwrap(), file(&driver));
}

#[test]
fn a_scan_is_fitted_by_clicks_and_saved_with_a_relative_path() {
    let mut driver = blank();
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::new(600, 600).save(folder.path().join("scan.png")).unwrap();
    driver.state_mut().open(folder.path().join("scan.png"));
    wait_until(&mut driver, |driver| driver.state().panzer.scan.raw_extent().is_some());
    driver.run_steps(3);
    for (k, id) in (1..).zip(["0101", "0901", "0109", "0909"]) {
        let place =
            centre(crate::hex::Stagger::EvenLower.hex(id.parse().unwrap())) * DVec2::new(3.1, 3.0);
        let position = driver.state().panzer.view.to_screen(place);
        click(&mut driver, position);
        driver.get_by_role_and_label(Role::TextInput, &format!("Hex {k}")).type_text(id);
        driver.run_steps(2);
    }
    driver.get_by_label_contains("0% of a hex. Stretch 3.3%");
    driver.get_by_label("Use this fit").click();
    driver.run_steps(3);
    let saved = panzer::text(driver.state().panzer.history.map(), &folder.path().join("maps"));
    assert!(
        saved.contains("underlay \"../scan.png\" 50\nanchor 0101 46.5 26\n")
            && saved.contains("0909 clear"),
        "{saved}"
    );

    let history = &mut driver.state_mut().panzer.history;
    history.step(|map| map.underlay.as_mut().unwrap().opacity_percent = 20);
    press(&mut driver, &["Fit again"]);
    driver.get_by_role_and_label(Role::TextInput, "Hex 4").focus();
    driver.run_steps(2);
    driver.key_press_modifiers(Modifiers::COMMAND, Key::A);
    driver.event(egui::Event::Text("i9".into()));
    driver.run_steps(2);
    driver.get_by_label_contains("0% of a hex");
    press(&mut driver, &["Use this fit"]);
    assert!(file(&driver).contains("scan.png\" 20\nanchor A1 "), "{}", file(&driver));
}

#[test]
fn a_gif_is_refused_with_the_formats_that_are_read_until_another_scan_loads() {
    let mut driver = blank();
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("scan.gif"), b"GIF89a\x01\0\x01\0\0\0\0;").unwrap();
    image::RgbImage::new(60, 60).save(folder.path().join("scan.png")).unwrap();
    let refusal = "GIF pictures are not read; save it as a PNG, JPEG, TIFF, WebP or BMP";
    driver.state_mut().open(folder.path().join("scan.gif"));
    wait_until(&mut driver, |driver| driver.query_by_label_contains(refusal).is_some());
    assert!(driver.query_by_label_contains("elevation").is_none());
    driver.state_mut().open(folder.path().join("scan.png"));
    wait_until(&mut driver, |driver| driver.state().panzer.scan.raw_extent().is_some());
    driver.run_steps(3);
    assert!(driver.query_by_label_contains(refusal).is_none());
}

#[test]
fn the_verdict_gives_the_hindrance_and_the_aspect_and_follows_the_table() {
    let mut driver = blank();
    keys(&mut driver, &[Key::Num3, Key::J]);
    stroke(&mut driver, "0202", "0203");
    keys(&mut driver, &[Key::Num2]);
    tap(&mut driver, "0205");
    keys(&mut driver, &[Key::E, Key::U, Key::Num1]);
    assert!(file(&driver).ends_with("\"Blue 1\" infantry\n"), "{}", file(&driver));
    tap(&mut driver, "0201");
    driver.state_mut().panzer.sighting.pinned = "0205".parse().ok();
    driver.run_steps(3);
    driver
        .get_by_label_contains("Visible but hindered: 0201 to 0205, 4 hexes (400 m). Hindrance 2,");
    driver.get_by_label_contains("The line strikes the flank of Blue 1.");
    driver.get_by_label_contains("Hexes in sight: ");

    press(&mut driver, &["Heights…"]);
    driver.get_by_label("Hindrance of Light woods").focus();
    driver.run_steps(2);
    keys(&mut driver, &[Key::ArrowUp]);
    driver.get_by_role_and_label(Role::TextInput, "New terrain").focus();
    driver.run_steps(2);
    driver.event(egui::Event::Text("Tall corn".into()));
    press(&mut driver, &["Add", "Apply"]);
    let table = "terrain light-woods 2 like woods hinders 2\nterrain tall-corn 3 like woods\n";
    assert!(file(&driver).contains(table), "{}", file(&driver));
    driver.get_by_label_contains("Light woods in 0203 bring the hindrance to the limit of 3.");
    press(&mut driver, &["Undo"]);
    driver.get_by_label_contains("Visible but hindered");
}

#[test]
fn a_board_is_saved_as_a_board_until_it_holds_what_a_board_cannot() {
    let mut driver = blank();
    let folder = tempfile::tempdir().unwrap();
    let (path, board) =
        (folder.path().join("ford.board"), include_str!("../../../tests/fixtures/ford.board"));
    std::fs::write(&path, board).unwrap();
    driver.state_mut().open(path.clone());
    wait_until(&mut driver, |driver| driver.state().panzer.files.path.is_some());
    press(&mut driver, &["OK"]);
    keys(&mut driver, &[Key::Num3]);
    tap(&mut driver, "0104");
    press(&mut driver, &["File", "Save"]);
    wait_until(&mut driver, |driver| !driver.state().panzer.history.is_unsaved());
    let edited = board.replace("0104 0 \"\"", "0104 0 \"woods:2;foliage_elev:2\"");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), edited);

    keys(&mut driver, &[Key::Num2]);
    tap(&mut driver, "0104");
    press(&mut driver, &["File", "Save"]);
    driver.get_by_label_contains("A .board cannot hold counters; save it as a .txt");
    type_path(&mut driver, &folder.path().join("copy.board"));
    wait_until(&mut driver, |driver| {
        driver.query_by_label_contains("is not saved whole").is_some()
    });
    assert!(driver.state().panzer.history.is_unsaved());
    for name in ["ford.board", "copy.board"] {
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), edited);
    }
}
