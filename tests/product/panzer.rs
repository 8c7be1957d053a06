//! `los`, `fov` and `render` on Panzer maps.

use serde_json::json;

use crate::program::{Folder, assert_refused};

const RIDGE: &str = "0101 clear height2\n0102 clear\n0103 woods\n0104 clear\n0105 clear\n0201 buildings height1\n0200 clear\n0301 clear height2\n";

#[test]
fn los_gives_the_verdict_the_path_and_the_reason() {
    let folder = Folder::new();
    folder.write("m.txt", RIDGE);
    let reason = "woods in 0103 reach level 3; the line passes at 1.25";
    let path = ["0101", "0102", "0103", "0104", "0105"];
    assert_eq!(
        folder.json("los m.txt 0101 0105"),
        json!({"visible": false, "range": 4, "distance_hexes": 4, "path": path, "blocked_by": ["0103"], "reasons": [reason], "hindrance": 0, "aspect": null})
    );
    assert_eq!(
        folder.run("los m.txt 0101 0105 --method bresenham"),
        format!("blocked, 4 hexes (400 m)\npath: {}\n{reason}\n", path.join(" "))
    );
    let along_a_side = folder.json("los m.txt 0301 0101");
    assert_eq!(
        (&along_a_side["visible"], &along_a_side["path"]),
        (&json!(true), &json!(["0301", "0200", "0201", "0101"]))
    );
    assert_eq!(folder.json("los m.txt 0301 0101 --pair either")["blocked_by"], json!(["0201"]));
    assert_eq!(folder.json("los m.txt 0101 0101")["path"], json!(["0101"]));
}

#[test]
fn los_and_fov_use_a_maps_hindrances_counters_and_lettered_ids() {
    let folder = Folder::new();
    folder.write("m.txt", include_str!("../fixtures/panzer-3.txt"));
    assert_eq!(
        folder.run("los m.txt a3 A1"),
        "visible, 2 hexes (200 m)\npath: A3 A2 A1\nhindrance 1, from light woods in A2 (1)\nthe line strikes the front of Rifles\n"
    );
    let blocked = folder.json("los m.txt A1 0104");
    let found =
        ["visible", "blocked_by", "hindrance", "aspect"].map(|field| blocked[field].clone());
    assert_eq!(found, [json!(false), json!(["A3"]), json!(4), json!(null)]);
    assert_eq!(folder.json("los m.txt A1 A2 --eye-m 100")["hindrance"], json!(0));
    assert_eq!(folder.run("fov m.txt A1 --range 1"), "A1\nA2\nB1\n");
    assert_refused(&mut folder.command("fov m.txt C1"), 2, &["C1", "within A1 to B5"]);
}

#[test]
fn fov_lists_what_is_seen_within_the_range() {
    let folder = Folder::new();
    folder.write("m.txt", RIDGE);
    assert_eq!(
        folder.json("fov m.txt 0101"),
        json!({"visible": ["0101", "0102", "0103", "0200", "0201", "0301"]})
    );
    assert_eq!(folder.run("fov m.txt 0101 --range 1"), "0101\n0102\n0200\n0201\n");
}

#[test]
fn another_tools_map_opens_with_one_warning() {
    let folder = Folder::new();
    folder.write("m.txt", "include nowhere.txt\n-01-01 dust\n-0100 light-green trees “Elms”\n-0101 green\nwall path attributes fill=\"red\"\n");
    let (stdout, stderr) = folder.run_with_stderr("los m.txt -01-01 -0101 --json");
    let sight: serde_json::Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!((stderr.lines().count(), &sight["blocked_by"]), (1, &json!(["-0100"])));
}

#[test]
fn the_largest_map_works_and_bad_ones_are_refused() {
    let folder = Folder::new();
    let all: String = (1..=999)
        .flat_map(|column| (1..=999).map(move |row| format!("{column}.{row} clear\n")))
        .collect();
    folder.write("large.txt", &all);
    assert_eq!(folder.run("fov large.txt 999.999").lines().count(), 999 * 999);
    folder.write("larger.txt", "0101 clear\n1000.1 clear\n");
    assert_refused(
        &mut folder.command("los larger.txt 0101 0101"),
        1,
        &["larger.txt, line 2", "999 × 999"],
    );
    folder.write("m.txt", RIDGE);
    assert_refused(&mut folder.command("los m.txt 0101 0202"), 2, &["0202", "not on the map"]);
    assert_refused(&mut folder.command("fov m.txt A1"), 2, &["A1", "1006"]);
    assert_refused(&mut folder.command("fov none.txt 0101"), 1, &["none.txt"]);
}

#[test]
fn a_cut_has_realistic_heights_for_trees_houses_and_eyes_in_the_mountains_and_on_a_plain() {
    let folder = Folder::new();
    for place in ["46.5,8.0", "52.5,10.0"] {
        folder.run(&format!("map m.txt --world @earth --at {place} --force"));
        let text = folder.read("m.txt");
        let number = |start: &str| -> f64 {
            let rest = text.lines().find_map(|line| line.strip_prefix(start)).expect(start);
            rest.split_whitespace().next().unwrap().parse().unwrap()
        };
        for (name, real_m) in
            [("woods", 15.0..30.0), ("buildings", 5.0..12.0), ("wall", 1.5..4.0), ("eye", 1.5..2.5)]
        {
            let metres = number(&format!("terrain {name} ")) * number("level-metres ");
            assert!(real_m.contains(&metres), "{name} at {place}: {metres} m");
        }
    }
}

#[test]
fn the_files_of_other_map_programs_are_named_wherever_they_are_offered() {
    use std::io::Write;
    let gzip = |bytes: &[u8]| {
        let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        packer.write_all(bytes).unwrap();
        packer.finish().unwrap()
    };
    let azgaar = b"1.99.0|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2024-1-1|42|960|540|1\r\nmi|3\r\n";
    let xml =
        "\u{feff}<?xml version='1.0' encoding='utf-16'?>\n<map type=\"WORLD\" hexWidth=\"46.18\">";
    let wxx = gzip(&xml.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>());
    let vtt = b"{\n\t\"format\": 0.3,\n\t\"resolution\": {\n\t\t\"pixels_per_grid\": 256\n\t}\n}";
    let folder = Folder::new();
    for (name, bytes, program) in [
        ("a.map", azgaar.to_vec(), "Azgaar"),
        ("a.gz", gzip(azgaar), "Azgaar"),
        ("a.wxx", wxx.clone(), "Worldographer"),
        ("renamed.png", wxx, "Worldographer"),
        ("a.dd2vtt", vtt.to_vec(), "Universal VTT"),
        ("a.json", vtt.to_vec(), "Universal VTT"),
    ] {
        folder.write(name, bytes);
        for command in ["cell L0-N --world", "cell L0-N --heightmap", "export a.pdf --map"] {
            assert_refused(&mut folder.command(&format!("{command} {name}")), 1, &[name, program]);
        }
    }
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn render_draws_the_map_and_shades_what_the_observer_cannot_see() {
    let folder = Folder::new();
    let [bare, veiled] = ["", "--from 1810"].map(|flags| {
        folder.run(&format!("render a.png --tab panzer --size 1100x800 {flags}"));
        folder.read_picture("a.png")
    });
    let fraction = |is: fn(u8, u8) -> bool| {
        let pairs = bare.pixels().zip(veiled.pixels());
        pairs.filter(|(bare, veiled)| is(bare[2], veiled[2])).count() as f64 / (1100.0 * 800.0)
    };
    // The veil lightens much of the map, and leaves what is in sight as it was.
    assert!(fraction(|bare, veiled| veiled > bare.saturating_add(5)) > 0.35);
    assert!(fraction(|bare, veiled| bare > 120 && veiled == bare) > 0.01);
}
