//! Printed sheets, read by Poppler and by an XML parser.

use std::collections::BTreeSet;

use crate::program::{Folder, assert_refused};
use crate::saved::with_fixture;

pub fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.attribute("class") == Some("text"))
        .map(|group| group.first_element_child().unwrap().text().unwrap().to_owned())
        .collect()
}

#[test]
fn a_sheet_has_the_numbers_of_its_csv_each_once_on_a_seam_a_pole_and_a_pentagon() {
    let folder = Folder::new();
    for (region, cells) in
        [("--at 0,18 --hexes 9x7", 63), ("--at 90,0 --rings 4", 51), ("--at 26.6,0.1 --rings 5", 0)]
    {
        for name in ["a.svg", "a.csv"] {
            folder.run(&format!("export {name} --world @default --level 10 {region}"));
        }
        // The key repeats some hex numbers, so its pages are skipped.
        let mut printed: Vec<String> = texts(&folder.read("a.svg"))
            .into_iter()
            .take_while(|text| !text.starts_with("Key, page"))
            .filter(|text| text.len() == 4 && text.parse::<u32>().is_ok())
            .collect();
        printed.sort();
        let listed: Vec<String> =
            folder.read_csv("a.csv").iter().map(|row| row[12].to_owned()).collect();
        assert!(
            printed.len() == listed.len()
                && BTreeSet::from_iter(listed).into_iter().eq(printed.iter().cloned())
                && (cells == 0 || cells == printed.len()),
            "{region}"
        );
    }
}

#[test]
#[ignore = "needs Poppler's pdftotext, pdfinfo and pdftoppm; scripts/test installs them"]
fn names_stay_text_secrets_stay_out_of_the_players_copy_and_bytes_repeat() {
    let folder = with_fixture();
    let title = "<b>&\"Ἀ(\\)東";
    for name in ["a.pdf", "a.svg", "a.csv"] {
        let read = |flags: &str| {
            folder.run(&format!(
                "export {name} --world old.hexorb --region Vale --title {title} {flags}"
            ));
            let text = match name {
                "a.pdf" => folder.tool("pdftotext", &["-raw", name, "-"]),
                "a.svg" => texts(&folder.read(name)).join("\n"),
                _ => folder.read(name),
            };
            (text, folder.read_bytes(name))
        };
        let [(whole, bytes), (_, again), (players, _)] = ["", "", "--players"].map(read);
        assert!(bytes == again && (name == "a.csv" || whole.contains(title)), "{whole}");
        assert!(
            ["Zürich", "Αθήνα", "Москва", "東京", "Lich"].iter().all(|name| whole.contains(name))
                && players.contains("Zürich")
                && !players.contains("Lich"),
            "{whole}"
        );
    }
    assert!(folder.read("a.csv").contains("\"'=SUM(A1) \"\"taxes\"\""));
}

#[test]
#[ignore = "needs Poppler's pdftotext, pdfinfo and pdftoppm; scripts/test installs them"]
fn a_large_map_tiles_over_pages_at_its_true_size() {
    let folder = Folder::new();
    folder.run("map a.txt --world @all-land --at 48,9 --hexes 24x20");
    folder.run("export a.pdf --map a.txt --hex-mm 16 --paper letter");
    let info = folder.tool("pdfinfo", &["a.pdf"]);
    assert!(
        info.contains("(letter)")
            && info.lines().any(|line| line.split_whitespace().eq(["Pages:", "4"])),
        "{info}"
    );
    let words = folder.tool("pdftotext", &["-bbox", "a.pdf", "-"]);
    let top = |number: &str| -> f64 {
        let word = words.lines().find(|line| line.contains(&format!(">{number}<"))).unwrap();
        word.split('"').nth(3).unwrap().parse().unwrap()
    };
    assert!(
        ((top("0106") - top("0101")) * 25.4 / 72.0 - 80.0).abs() < 0.05 && words.contains(">2420<")
    );

    assert!(folder.run("export a.png --map a.txt --hex-px 60").contains("60 pixels"));
    assert_eq!(image::image_dimensions(folder.path("a.png")).unwrap().1, 1230);
    folder.run("export net.pdf --world @default --level 3 --glue-tabs --paper a3");
    folder.tool("pdftoppm", &["-r", "20", "-png", "-singlefile", "net.pdf", "net"]);
    let net = folder.read_picture("net.png");
    let sea = net.pixels().filter(|pixel| pixel[2] > pixel[0].saturating_add(30)).count();
    assert!((0.15..0.45).contains(&(sea as f64 / (331.0 * 234.0))), "{sea}");
}

#[test]
fn an_absurd_size_is_refused_with_the_numbers() {
    let folder = Folder::new();
    for (call, words) in [
        ("a.pdf --level 8", ["655,362", "163,842"]),
        ("a.glb --level 10", ["10,485,762", "level 9"]),
        ("a.csv --at 0,0 --rings 9000", ["243027001", "499"]),
        ("a.png --size 32768x32768", ["32768x32768", "536,870,912"]),
        ("a.png --level 12 --at 0,0 --hexes 900x900", ["picture size", "smaller hexes"]),
        ("a.pdf --level 12 --at 0,0 --hexes 60x60 --hex-mm 200", ["pages", "400"]),
        ("a.obj --projection robinson", ["robinson", ".pdf"]),
        ("a.pdf --projection net --at 0,0 --rings 3", ["net", "whole planet"]),
        ("a.png --projection net --level 9", ["2,621,442", "level 7"]),
        ("a.png --projection robinson --size 4000x100", ["4000x100", "three times"]),
        ("a.obj --layer rivers", ["rivers", ".geojson"]),
        ("a.pdf --region Vale", ["Vale", "none saved"]),
    ] {
        assert_refused(&mut folder.command(&format!("export {call}")), 2, &words);
    }
    assert_eq!(folder.count(), 0);
}

#[test]
#[ignore = "needs Poppler's pdftotext, pdfinfo and pdftoppm; scripts/test installs them"]
fn a_wall_map_is_one_sheet_with_its_names_and_only_their_glyphs_and_bytes_repeat() {
    let folder = Folder::new();
    let places = folder.json("places --world @default");
    let named = |kind: &'static str| {
        let all = places["places"].as_array().unwrap().iter();
        all.filter(move |place| place["kind"] == kind).map(|place| place["name"].as_str().unwrap())
    };
    let write = |name: &str| {
        folder.run(&format!("export {name} --world @default --projection equal-earth --unit mi"));
        folder.read_bytes(name)
    };
    let bytes = write("a.pdf");
    assert!(bytes == write("b.pdf") && write("a.svg") == write("b.svg"));
    assert!(bytes.windows(19).any(|run| run == b"/PrintScaling /None"));
    let info = folder.tool("pdfinfo", &["a.pdf"]);
    assert!(
        info.contains("(A3)")
            && info.lines().any(|line| line.split_whitespace().eq(["Pages:", "1"]))
    );
    let fonts = folder.tool("pdffonts", &["a.pdf"]);
    assert!(
        fonts.lines().skip(2).all(|line| line.contains("yes yes yes"))
            && fonts.lines().count() == 5,
        "{fonts}"
    );

    let svg = texts(&folder.read("a.svg"));
    for text in [folder.tool("pdftotext", &["-raw", "a.pdf", "-"]), svg.join("\n")] {
        assert!(
            named("ocean").filter(|name| text.matches(name).count() == 1).count() >= 4,
            "{text}"
        );
        assert!(named("capital").filter(|name| text.contains(&name.to_uppercase())).count() > 30);
        assert!(
            ["30°N", "60°W", "Deep ocean", "3,959 mi (6,371 km)"]
                .iter()
                .all(|word| text.contains(word))
        );
    }

    let continent = named("continent").next().unwrap();
    folder.run(&format!(
        "export c.svg --world @default --projection robinson --at {continent} --paper a4"
    ));
    assert!(texts(&folder.read("c.svg")).iter().any(|text| text == continent));
    folder.run(
        "export c.png --world @default --projection equirectangular --style natural --size 600x400",
    );
    let picture = folder.read_picture("c.png");
    let dark_sea = picture.pixels().filter(|pixel| pixel[0] < 50 && pixel[2] > 80).count();
    assert!(
        picture.dimensions() == (600, 400) && (50_000..140_000).contains(&dark_sea),
        "{dark_sea}"
    );
}

#[test]
fn a_panzer_sheet_has_whole_labels_for_its_hexes_and_its_routes() {
    let folder = Folder::new();
    let names = [
        "Westernmost Watchpost",
        "The Old Stone Quarry",
        "Saint Orla Priory",
        "Eastern Ferry Landing",
    ];
    let hexes =
        (1..=7).flat_map(|column| (1..=3).map(move |row| format!("0{column}0{row} woods\n")));
    let labels = [1, 3, 5, 7]
        .into_iter()
        .zip(names)
        .map(|(column, name)| format!("0{column}02 \"{name}\"\n"));
    let text: String = hexes.chain(labels).collect();
    folder.write("a.txt", text + "0103-0703 stream \"Alder Brook\"\n");
    for size in ["", "--hex-mm 16", "--hex-mm 9"] {
        folder.run(&format!("export a.svg --map a.txt {size}"));
        let found = texts(&folder.read("a.svg"));
        // Once on the map, and once in the key.
        let count = |name: &str| found.iter().filter(|text| *text == name).count();
        assert!(
            names.iter().all(|name| count(name) == 2) && count("Alder Brook") == 1,
            "{size}: {found:?}"
        );
    }
}

#[test]
fn a_wall_map_s_png_records_the_resolution_that_gives_its_size_on_paper() {
    let folder = Folder::new();
    // With `--size`, the sheet keeps the area of its paper but takes the proportions of that size.
    for (flags, width_mm) in [
        ("--paper a4", 297.0),
        ("--paper a4 --size 594x420", 297.0),
        ("--paper a3 --size 600x300", (2.0_f64 * 297.0 * 420.0).sqrt()),
    ] {
        folder.run(&format!(
            "export a.png --world @default --people 0 --projection robinson {flags}"
        ));
        let file = std::io::BufReader::new(std::fs::File::open(folder.path("a.png")).unwrap());
        let reader = png::Decoder::new(file).read_info().unwrap();
        let png::PixelDimensions { xppu, yppu, unit } = reader.info().pixel_dims.unwrap();
        assert_eq!((xppu, unit), (yppu, png::Unit::Meter));
        let printed_mm = 1000.0 * f64::from(reader.info().width) / f64::from(xppu);
        assert!((printed_mm - width_mm).abs() < 0.3, "{flags}: {printed_mm} mm");
    }
}

#[test]
fn a_legend_counts_the_realms_and_basins_that_it_does_not_name() {
    let folder = Folder::new();
    let left_out = |layer: &str| -> usize {
        folder
            .run(&format!("export a.svg --world @seed-5 --projection equal-earth --layer {layer}"));
        let suffix = format!(" more {layer}");
        let count = |text: &String| {
            text.strip_prefix("and ")?.strip_suffix(&suffix)?.replace(',', "").parse().ok()
        };
        texts(&folder.read("a.svg")).iter().find_map(count).expect(layer)
    };
    folder.run("export a.geojson --world @seed-5 --layer realms");
    let realms = folder.read_json("a.geojson");
    assert_eq!(14 + left_out("realms"), realms["features"].as_array().unwrap().len());
    assert!(left_out("basins") > 100);
}

#[test]
fn the_key_s_pages_count_toward_the_limit_of_a_pdf() {
    let folder = Folder::new();
    let label = "Wide Meadow Road ".repeat(30);
    let hexes = (1..=20).flat_map(|column| (1..=24).map(move |row| (column, row)));
    let line = |(column, row)| format!("{column:02}{row:02} grass \"{label}\"\n");
    folder.write("a.txt", hexes.map(line).collect::<String>());
    let mut export = folder.command("export a.pdf --map a.txt --paper a4 --hex-mm 200");
    assert_refused(&mut export, 2, &["its key", "400"]);
    assert_eq!(folder.count(), 1);
}
