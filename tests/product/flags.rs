//! Every flag either has an effect or gets a warning.

use crate::program::Folder;

const MAP: &str = "0101 clear\n0102 clear\n0103 woods\n0104 clear\n0105 clear\n";

#[test]
fn an_eye_or_a_target_rises_over_the_woods_of_a_panzer_map() {
    let folder = Folder::new();
    folder.write("m.txt", MAP);
    for (flags, is_seen) in [("", false), ("--eye-m 1000", true), ("--target-m 1000", true)] {
        assert_eq!(folder.json(&format!("los m.txt 0101 0105 {flags}"))["visible"], is_seen);
        assert_eq!(folder.run(&format!("fov m.txt 0101 {flags}")).contains("0105"), is_seen);
    }
}

#[test]
fn each_flag_without_effect_gets_one_warning_and_no_other_does() {
    let folder = Folder::new();
    folder.write("m.txt", MAP);
    folder.write("a.txt", "#####\n#P.R#\n#####\n");
    let calls: [(&str, &[&str]); 10] = [
        ("los m.txt 0101 0105 --eye-m 3 --pair either", &["--seed 4", "--level 3", "--ray-step 2"]),
        ("fov m.txt 0101 --method bresenham", &["--pair either", "--people 0"]),
        ("los a.txt 1,1 3,1 --method rays --ray-step 2", &["--eye-m 9", "--land 40"]),
        (
            "export m.svg --map m.txt --title Mill",
            &["--level 3", "--seed 4", "--players", "--hex-px 50"],
        ),
        (
            "export a.csv --level 0 --people 0",
            &["--paper a3", "--layer rain", "--by-cell", "--relief 2"],
        ),
        (
            "export a.obj --level 0 --relief 2 --by-cell",
            &["--style paper", "--size 64x64", "--unit mi"],
        ),
        ("export a.png --level 2 --size 64x32 --layer rain", &["--hex-mm 9", "--title Rain"]),
        ("export a.hexorb --people 0", &["--level 3", "--people-roll 2", "--height-range 0,9"]),
        (
            "export a.svg --people 0 --at 0,0 --rings 1 --hex-mm 9",
            &["--glue-tabs", "--style natural"],
        ),
        ("cell L0-N --heightmap earth", &["--plates 5"]),
    ];
    for (call, unused) in calls {
        let (_, stderr) = folder.run_with_stderr(&format!("{call} {}", unused.join(" ")));
        let warnings = Vec::from_iter(stderr.lines().filter(|line| line.contains("warning")));
        assert_eq!(warnings.len(), unused.len(), "{call}: {warnings:?}");
        for flag in unused.iter().filter_map(|flag| flag.split(' ').next()) {
            assert!(stderr.contains(&format!("warning: {flag} ")), "{stderr}");
        }
    }
}

#[test]
fn the_height_range_of_an_output_does_not_rescale_the_input_heightmap() {
    let folder = Folder::new();
    let export = "export a.png --heightmap earth --layer elevation --level 5 --size 72x36";
    let [usual_m, narrow_m] = [[-11_000.0, 9000.0], [-8000.0, 8000.0]].map(|[low, high]| {
        folder.run(&format!("{export} --height-range {low},{high}"));
        let tibet = image::open(folder.path("a.png")).unwrap().into_luma16().get_pixel(53, 11)[0];
        low + (high - low) * f64::from(tibet) / 65_535.0
    });
    assert!(usual_m > 3000.0 && (usual_m - narrow_m).abs() < 1.0, "{usual_m} {narrow_m}");
}
