//! Stocking a region from the command line, its Markdown key, and the players' window.

use std::collections::{BTreeMap, BTreeSet};

use crate::desktop::Desktop;
use crate::program::Folder;

const REGION: &str = "--level 10 --at 49.3,-3.2 --hexes 20x22";

fn refusal(folder: &Folder, arguments: &str) -> (i32, String) {
    let output = folder.command(arguments).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_stocked_world_gives_a_linked_key_and_a_players_copy_without_its_notes() {
    let folder = Folder::new();
    let summary =
        folder.run(&format!("export w.hexorb --world @seed-5 {REGION} --region Vale --stock"));
    assert!(summary.starts_with("Stocked ") && summary.contains("threads"), "{summary}");
    let saved = folder.read_bytes("w.hexorb");
    let again = folder.run("export w.hexorb --world w.hexorb --region Vale --stock");
    assert!(
        again.starts_with("Stocked 0 places") && folder.read_bytes("w.hexorb") == saved,
        "{again}"
    );
    assert_eq!(refusal(&folder, "export w.hexorb --world @seed-5").0, 1);

    folder.run("export key.md --world w.hexorb --region Vale");
    let key = folder.read("key.md");
    assert!(
        key.starts_with("# Vale\n\n![The map](key-map.png)")
            && folder.read_picture("key-map.png").width() > 1500
    );
    let headings = Vec::from_iter(key.lines().filter_map(|line| line.strip_prefix("## ")));
    assert!(
        headings.len() > 30
            && headings.is_sorted()
            && key.matches("*Private:*").count() >= headings.len()
    );
    assert!(headings.iter().all(|heading| heading[..4].parse::<u32>().is_ok()));
    let targets = BTreeSet::from_iter(
        headings.iter().map(|heading| heading.to_lowercase().replace(' ', "%20")),
    );
    let links =
        Vec::from_iter(key.split("](#").skip(1).map(|rest| rest.split(')').next().unwrap()));
    assert!(
        3 * links.len() > headings.len() && links.iter().all(|link| targets.contains(*link)),
        "{links:?}"
    );

    folder.run("export players.md --world w.hexorb --region Vale --players");
    folder.run(&format!("export plain.md --world @seed-5 {REGION} --players"));
    assert!(
        folder
            .read("players.md")
            .replace("players-map", "plain-map")
            .lines()
            .rev()
            .skip(1)
            .eq(folder.read("plain.md").lines().rev().skip(1))
    );
    assert!(folder.read_bytes("players-map.png") == folder.read_bytes("plain-map.png"));

    folder.run("export key.md --world w.hexorb --region Vale");
    for edited in [key.replacen("Private", "Mine", 1), "# My own notes\n".to_owned()] {
        folder.write("key.md", &edited);
        let (status, message) = refusal(&folder, "export key.md --world w.hexorb --region Vale");
        assert!(
            status == 1 && message.contains("--force") && folder.read("key.md") == edited,
            "{message}"
        );
    }
}

#[test]
fn a_stocked_note_gives_the_number_of_the_entry_that_it_links_to_even_on_a_crowded_sheet() {
    let folder = Folder::new();
    folder.run("export key.md --world @seed-5 --hex-size 6mi --at=-32.8,154.45 --hexes 40x30 --place-density 8 --stock");
    let key = folder.read("key.md");
    let numbers = key
        .split("](#")
        .skip(1)
        .filter_map(|link| Some((&link[..4], link.split_once(')')?.1.strip_prefix(" (")?)));
    assert!(
        numbers.inspect(|(entry, rest)| assert!(rest.starts_with(entry), "{entry}")).count() > 100
    );
}

#[test]
fn an_owner_s_tables_are_read_as_editors_save_them_and_a_mistake_names_its_line() {
    let (folder, tables) =
        (Folder::new(), "[who]\nA {beast} of Überlingen.\n[words: beast]\nwyvern\n");
    let utf16 =
        Vec::from_iter(format!("\u{feff}{tables}").encode_utf16().flat_map(u16::to_le_bytes));
    let mut keys = BTreeSet::new();
    for bytes in [tables.replace('\n', "\r\n").into_bytes(), utf16] {
        folder.write("mine.txt", bytes);
        folder.run(&format!(
            "export key.md --world @seed-5 {REGION} --stock --stock-tables mine.txt"
        ));
        keys.insert(folder.read("key.md"));
    }
    assert!(keys.len() == 1 && folder.read("key.md").contains("A wyvern of Überlingen."));
    folder.write("mine.txt", tables.replace("{beast}", "{baest}"));
    let (status, message) = refusal(
        &folder,
        &format!("export w.hexorb --world @seed-5 {REGION} --stock --stock-tables mine.txt"),
    );
    assert!(
        status == 1 && message.contains("mine.txt, line 2") && !folder.path("w.hexorb").exists(),
        "{message}"
    );
    for arguments in
        ["w.hexorb --stock".to_owned(), "all.md".to_owned(), format!("w.csv {REGION} --stock")]
    {
        assert_eq!(
            refusal(&folder, &format!("export {arguments} --world @seed-5")).0,
            2,
            "{arguments}"
        );
    }
}

#[test]
fn a_new_world_has_no_twin_villages_and_none_of_the_known_obscene_names() {
    let (folder, mut counts) = (Folder::new(), BTreeMap::new());
    for place in folder.json("places --world @seed-5 --at 49.3,-3.2 --within-km 150")["places"]
        .as_array()
        .unwrap()
    {
        if place["population"].is_number() {
            *counts.entry(place["name"].to_string()).or_insert(0) += 1;
        }
    }
    assert!(counts.len() > 150 && counts.values().all(|&count| count == 1), "{counts:?}");
    for (name, world) in [("Kurva", "--seed 3"), ("Vittua", "--world @default")] {
        assert!(
            refusal(&folder, &format!("cell --at {name} {world}"))
                .1
                .contains("no place has that name")
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and graphics adapters; scripts/test installs them"]
fn the_players_window_opens_shows_the_party_and_closes_without_loss() {
    let folder = Folder::new();
    let mut desktop =
        Desktop::open(&folder, "@seed-5 --level 10 --at 49.3,-3.2 --altitude-km 200 --style paper");
    desktop.click("Play");
    desktop.click("Party");
    desktop.click_at([900, 400]);
    desktop.wait_for_text("Day 1");
    for _ in 0..2 {
        desktop.click("Players' window");
        let players = desktop.wait_for_other_window("players");
        desktop.wait_for_picture_of(&players, "the party's pennant", |picture| {
            let is_red =
                |x: u32, y: u32| matches!(picture[(x, y)].0, [180..=210, 30..=60, 30..=60]);
            (470..510)
                .flat_map(|x| (250..290).map(move |y| (x, y)))
                .filter(|&(x, y)| is_red(x, y))
                .count()
                > 30
        });
        desktop.click("Players' window");
    }
    desktop.wait_for_text("Day 1");
    desktop.wait_for_title("not saved");
}

#[test]
#[ignore = "needs Poppler's pdftotext; scripts/test installs it"]
fn places_with_notes_stay_in_both_keys_when_they_share_a_hex_or_are_thinned_out() {
    let folder = Folder::new();
    folder.write("w.hexorb", include_bytes!("../fixtures/world-3.hexorb"));
    // The fixture has notes on a capital and on a village near it. From level 7 down, no village is listed for its rank.
    for (level, rings) in [(2, 1), (7, 1), (10, 6)] {
        let region = format!("--level {level} --at Westport --rings {rings}");
        for name in ["key.md", "key.pdf"] {
            folder.run(&format!("export {name} --world w.hexorb {region} --place-density 0"));
        }
        for key in [folder.read("key.md"), folder.tool("pdftotext", &["-raw", "key.pdf", "-"])] {
            let counts = ["A spy", "Good cider"].map(|note| key.matches(note).count());
            assert_eq!(counts, [1, 1], "{region}: {key}");
        }
    }
}
