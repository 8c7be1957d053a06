//! Printed sheets, read by Poppler and by an XML parser.

use std::collections::BTreeSet;

use crate::program::{Folder, assert_refused};
use crate::saved::with_fixture;

fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .map(|node| node.text().unwrap().to_owned())
        .collect()
}

#[test]
fn a_sheet_has_the_numbers_of_its_csv_each_once_on_a_seam_a_pole_and_a_pentagon() {
    let folder = Folder::new();
    for (region, cells) in
        [("--at 0,18 --hexes 9x7", 63), ("--at 90,0 --rings 4", 51), ("--at 26.6,0.1 --rings 5", 0)]
    {
        for name in ["a.svg", "a.csv"] {
            folder.run(&format!("export {name} --level 10 {region}"));
        }
        let mut printed: Vec<String> = texts(&folder.read("a.svg"))
            .into_iter()
            .filter(|text| text.len() == 4 && text.parse::<u32>().is_ok())
            .collect();
        printed.sort();
        let listed: Vec<String> = csv::Reader::from_path(folder.path("a.csv"))
            .unwrap()
            .records()
            .map(|row| row.unwrap()[12].to_owned())
            .collect();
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
            (text, std::fs::read(folder.path(name)).unwrap())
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
    folder.run("map a.txt --at 48,9 --land 100 --hexes 24x20");
    folder.run("export a.pdf --map a.txt --hex-mm 16 --paper letter");
    let info = folder.tool("pdfinfo", &["a.pdf"]);
    assert!(
        info.contains("(letter)")
            && info.lines().any(|line| line.split_whitespace().eq(["Pages:", "4"])),
        "{info}"
    );
    let words = folder.tool("pdftotext", &["-bbox", "a.pdf", "-"]);
    let top = |number: &str| {
        words
            .lines()
            .find(|line| line.contains(&format!(">{number}<")))
            .unwrap()
            .split('"')
            .nth(3)
            .unwrap()
            .parse::<f64>()
            .unwrap()
    };
    assert!(
        ((top("0106") - top("0101")) * 25.4 / 72.0 - 80.0).abs() < 0.05 && words.contains(">2420<")
    );

    assert!(folder.run("export a.png --map a.txt --hex-px 60").contains("60 pixels"));
    assert_eq!(image::image_dimensions(folder.path("a.png")).unwrap().1, 1230);
    folder.run("export net.pdf --level 3 --glue-tabs --paper a3");
    folder.tool("pdftoppm", &["-r", "20", "-png", "-singlefile", "net.pdf", "net"]);
    let sea = image::open(folder.path("net.png"))
        .unwrap()
        .into_rgb8()
        .pixels()
        .filter(|pixel| pixel[2] > pixel[0].saturating_add(30))
        .count();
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
        ("a.obj --layer rivers", ["rivers", ".geojson"]),
        ("a.pdf --region Vale", ["Vale", "none saved"]),
    ] {
        assert_refused(&mut folder.command(&format!("export {call}")), 2, &words);
    }
    assert_eq!(folder.count(), 0);
}
