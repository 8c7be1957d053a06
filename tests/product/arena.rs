//! `los`, `fov` and `render` on arenas.

use serde_json::json;

use crate::program::{Folder, assert_refused};

#[test]
fn los_and_fov_read_either_format_and_robots_block() {
    let folder = Folder::new();
    folder.write("a.txt", "P#..\n..R.\n....\n");
    folder.write("a.map", "type octile\nheight 3\nwidth 4\nmap\n.T..\n.W@.\n....");
    for file in ["a.txt", "a.map"] {
        let grazing = folder.json(&format!("los {file} 0,0 2,2"));
        let path = json!(["0,0", "0,1", "1,0", "1,1", "1,2", "2,1", "2,2"]);
        assert_eq!(
            (&grazing["visible"], &grazing["range"], &grazing["path"]),
            (&json!(true), &json!(2), &path)
        );
        assert_eq!(
            folder.json(&format!("los {file} 0,0 2, 2 --pair either"))["blocked_by"],
            json!(["1,0", "2,1"])
        );
        assert_eq!(
            folder.json(&format!("los {file} 1,1 2,0"))["blocked_by"],
            json!(["1,0", "2,1"])
        );
        assert_eq!(
            folder.json(&format!("fov {file} 0,0 --range 1")),
            json!({"visible": ["0,0", "0,1", "1,0", "1,1"]})
        );
    }
    assert_refused(&mut folder.command("los a.txt 0,0 4,0"), 2, &["4,0", "3,2"]);
    assert_refused(
        &mut folder.command("fov a.txt 0,0 --method bresenham"),
        2,
        &["bresenham", "exact or rays"],
    );
    folder.write("hexes.txt", "0101 clear");
    assert_refused(
        &mut folder.command("fov hexes.txt 0101 --method rays"),
        2,
        &["rays", "exact or bresenham"],
    );
    folder.write("bad.txt", "....\n..x.\n");
    assert_refused(&mut folder.command("fov bad.txt 0,0"), 1, &["bad.txt, line 2, column 3"]);
}

#[test]
fn rays_miss_squares_that_exact_sight_has() {
    let folder = Folder::new();
    folder.write("a.txt", format!("{}\n", ".".repeat(50)).repeat(50));
    let count = |flags: &str| folder.run(&format!("fov a.txt 0,0 {flags}")).lines().count();
    assert!(
        count("--method rays") < 2000
            && count("--method rays --ray-step 0.25") == 2500
            && count("") == 2500
    );
    assert_eq!(folder.json("los a.txt 0,0 49,2 --method rays")["visible"], json!(false));
}

#[test]
fn the_largest_arena_works() {
    let folder = Folder::new();
    folder.write("a.txt", format!("{}\n", ".".repeat(4096)).repeat(4096));
    assert_eq!(folder.json("los a.txt 0,0 4095,4094")["range"], json!(4095));
    assert_eq!(folder.run("fov a.txt 4095,4095 --range 99").lines().count(), 10_000);
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn a_robot_out_of_sight_changes_no_pixel_of_the_picture() {
    let folder = Folder::new();
    let picture = |rows: &str, flags: &str| {
        folder.write("a.txt", rows);
        folder.run(&format!("render a.png --tab arena --map a.txt --size 500x300 {flags}"));
        folder.read_picture("a.png")
    };
    let (here, there) = ("P..#.R.\n...#...\nR..#...\n", "P..#...\n...#...\nR..#..R\n");
    assert!(picture(here, "") == picture(there, ""));
    assert!(picture(here, "--reveal") != picture(there, "--reveal"));
}
