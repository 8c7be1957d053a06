//! The window asks before it replaces someone's work.

use egui::Key;

use super::driver::{click, command, drive, press, type_path, wait_for_label, wait_until};
use crate::app::{Launch, PanzerLaunch, TabKind};

const MAP: &str = "0101 clear\n0102 woods\n";

fn panzer_launch() -> Launch {
    Launch { tab: TabKind::Panzer, ..Launch::default() }
}

#[test]
fn save_as_and_export_ask_before_they_replace_another_map() {
    let folder = tempfile::tempdir().unwrap();
    let mut driver = drive(panzer_launch());
    for (name, key, buttons, done) in
        [("a.txt", Key::S, &[][..], "Saved "), ("a.pdf", Key::E, &["Export PDF…"], "Exported ")]
    {
        let path = folder.path().join(name);
        std::fs::write(&path, MAP).unwrap();
        for answer in ["Cancel", "Replace it anyway"] {
            command(&mut driver, key);
            press(&mut driver, buttons);
            type_path(&mut driver, &path);
            press(&mut driver, &["Replace"]);
            wait_for_label(&mut driver, "would lose a map");
            assert_eq!(std::fs::read_to_string(&path).unwrap(), MAP);
            press(&mut driver, &[answer]);
        }
        wait_for_label(&mut driver, done);
        assert_ne!(std::fs::read(&path).unwrap(), MAP.as_bytes());
    }
}

#[test]
fn saving_recovered_work_warns_if_its_file_changed_after_it_was_opened() {
    for (changed, has_stamp, outcome) in [
        (false, true, "Saved "),
        (true, true, "has changed a.txt"),
        (true, false, "may have changed a.txt"),
    ] {
        let home = tempfile::tempdir().unwrap();
        let path = home.path().join("a.txt");
        let launch = || Launch { home: Some(home.path().to_owned()), ..panzer_launch() };
        std::fs::write(&path, MAP).unwrap();
        let panzer = PanzerLaunch { path: Some(path.clone()), ..Default::default() };
        let mut driver = drive(Launch { panzer, ..launch() });
        if changed {
            std::fs::write(&path, "0101 marsh\n").unwrap();
        }
        let before = std::fs::read(&path).unwrap();
        press(&mut driver, &["Counters"]);
        click(&mut driver, egui::pos2(766.0, 603.0));
        drop(driver);
        if !has_stamp {
            // As version 0.1.0 wrote it.
            let lock = home.path().join("recovery/map-1.lock");
            std::fs::write(lock, path.to_str().unwrap()).unwrap();
        }

        let mut driver = drive(launch());
        press(&mut driver, &["Recover"]);
        wait_until(&mut driver, |driver| driver.state().title().contains("a.txt"));
        command(&mut driver, Key::S);
        wait_for_label(&mut driver, outcome);
        assert_eq!(std::fs::read(&path).unwrap() == before, changed);
    }
}
