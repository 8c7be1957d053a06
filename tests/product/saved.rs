//! Saved worlds: they never change, and nothing harms them.

use crate::desktop::{Desktop, wait_for};
use crate::program::Folder;

/// A folder with a world of format 1 as `old.hexorb`.
pub fn with_fixture() -> Folder {
    let folder = Folder::new();
    folder.write("old.hexorb", include_bytes!("../fixtures/world-1.hexorb"));
    folder
}

/// The recorded cells are a river on every level, and a range, a coast, a pentagon and painted ground on four. If this fails, the
/// refinement has changed under every saved world: mend the code, never the record.
#[test]
fn a_world_of_format_1_has_its_recorded_ground_on_every_level() {
    let folder = with_fixture();
    let lines: Vec<&str> = include_str!("../fixtures/world-1-cells.jsonl").lines().collect();
    assert_eq!(lines.len(), 17 + 4 * 4);
    for line in lines {
        let recorded: serde_json::Value = serde_json::from_str(line).unwrap();
        folder.run(&format!(
            "export a.json --world old.hexorb --rings 1 --level {} --at {}",
            recorded["level"],
            recorded["at"].as_str().unwrap()
        ));
        let now: serde_json::Value = serde_json::from_str(&folder.read("a.json")).unwrap();
        for (k, cell) in recorded["cells"].as_array().unwrap().iter().enumerate() {
            for (field, value) in cell.as_object().unwrap() {
                assert_eq!(&now["cells"][k][field], value, "{field} of {}", cell["id"]);
            }
        }
    }
}

#[test]
fn a_saved_heightmap_needs_no_picture_and_serves_every_command() {
    let folder = Folder::new();
    folder.run("export a.hexorb --heightmap earth --hex-size 6mi");
    let everest = "cell --at 28,87 --level 13";
    assert_eq!(
        folder.json(&format!("{everest} --world a.hexorb")),
        folder.json(&format!("{everest} --heightmap earth --hex-size 6mi"))
    );
    let sight = folder.json("los planet 0,-150 0,-149 --level 10 --eye-m 3000 --world a.hexorb");
    // Six miles at level 10 makes the radius 8,210 km.
    assert!(
        sight["visible"] == true && (sight["distance_km"].as_f64().unwrap() - 143.0).abs() < 10.0,
        "{sight}"
    );
    assert_eq!(
        folder.json("los planet 0,-150 0,-149 --level 10 --world a.hexorb")["visible"],
        false
    );
    assert_eq!(
        folder.json("fov planet 0,-150 --level 16 --range 1 --world a.hexorb")["visible"]
            .as_array()
            .unwrap()
            .len(),
        7
    );
    crate::program::assert_refused(
        &mut folder.command("fov planet 28,87 --level 16 --world a.hexorb"),
        2,
        &["300", "would do"],
    );
    let report = folder.command("cell --at 0,0 --hex-size 10km").output().unwrap();
    assert!(
        String::from_utf8_lossy(&report.stderr).contains("level 9 on a radius of 4,25")
            && String::from_utf8_lossy(&report.stdout).contains("level 9")
    );
}

/// A limit on the size of files has the system kill the program part of the way through its writing.
#[test]
#[cfg(unix)]
fn a_kill_in_the_middle_of_a_save_leaves_a_whole_world() {
    let folder = with_fixture();
    let before = std::fs::read(folder.path("old.hexorb")).unwrap();
    let script = "ulimit -c 0; ulimit -f 8; exec \"$0\" export old.hexorb --world old.hexorb --radius-km 5000";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_hexorb")]).current_dir(folder.path(""));
    assert_eq!(shell.status().unwrap().code(), None, "it was not killed");
    assert_eq!(folder.count(), 2, "it had not begun to write");
    assert!(std::fs::read(folder.path("old.hexorb")).unwrap() == before);
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and a graphics adapter; scripts/test installs them"]
fn unsaved_work_is_recovered_after_a_crash() {
    let folder = with_fixture();
    let desktop = Desktop::open(&folder, "old.hexorb");
    desktop.wait_for_title("old.hexorb");
    desktop.wait_until_idle();
    desktop.xdotool("key n");
    desktop.enter_until_title("not saved");
    wait_for("the copy", || folder.path("home/recovery/world-1.hexorb").exists().then_some(()));
    drop(desktop);

    let desktop = Desktop::open(&folder, "");
    desktop.enter_until_title("old.hexorb, level 5 (not saved)");
    desktop.xdotool("key ctrl+s");
    wait_for("the copy to go", || {
        (!folder.path("home/recovery/world-1.hexorb").exists()).then_some(())
    });
    folder.run("export a.csv --world old.hexorb --region Vale");
    assert!(
        folder.read("a.csv").contains("Zürich")
            && std::fs::read(folder.path("old.hexorb")).unwrap()
                != include_bytes!("../fixtures/world-1.hexorb")
    );
}
