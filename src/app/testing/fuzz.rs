//! Mutation fuzzing of every file and text parser. None may panic, and whatever one accepts must be usable.
//!
//! `HEXORB_FUZZ=20 cargo test --lib fuzz` runs 20 times as many rounds.

use std::io::Cursor;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use glam::DVec3;

use super::driver::runs_alone;
use crate::app::documents::preferences::RestoredSettings;
use crate::arena::Rng;
use crate::campaign::Campaign;
use crate::campaign::azgaar::AzgaarMap;
use crate::campaign::place_list::PlaceList;
use crate::campaign::tests::with_entry_changed;
use crate::grid::{CellId, LatLon, Level, Region, RegionExtent};
use crate::io::crc::crc32;
use crate::io::text_file;
use crate::people::geometry::{Cap, km};
use crate::people::{Gazetteer, Rank};
use crate::world::{Recipe, Seed, Surroundings, World};
use crate::{arena, campaign, panzer};

/// The memory limit for opening a damaged world.
const MAX_WORLD_MEMORY_MB: u32 = 600;
/// The memory limit for reading a damaged picture. The largest valid picture takes 960 MB.
const MAX_PICTURE_MEMORY_MB: u32 = 1500;

/// Byte strings that parsers treat specially, for splicing into the input.
const TOKENS: [&[u8]; 22] = [
    b"-",
    b"0",
    b"99",
    b"999999999999999999999",
    b"1e308",
    b"NaN",
    b"\"",
    b"\\",
    b" ",
    b"\n",
    b"\r",
    b"\0",
    b".",
    b",",
    b"#",
    b"\xff\xfe",
    b"\xe2\x80\x9c",
    b"height-999",
    b"L16-",
    b"null",
    b"\nnorth 5\ncut-from 0101 L0-N 1\n",
    b"\xff\xff\x7f\x7f",
];

/// A copy of valid input with up to four short runs replaced or deleted.
fn mutated(valid: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = valid.to_vec();
    for _ in 0..=rng.roll(4) {
        let (start, token) = (rng.roll(bytes.len()), TOKENS[rng.roll(TOKENS.len())]);
        let (end, from) = ((start + rng.roll(6)).min(bytes.len()), rng.roll(valid.len()));
        let new = match rng.roll(5) {
            0 => vec![rng.roll(256) as u8],
            1 => valid[from..valid.len().min(from + rng.roll(40))].to_vec(),
            2 => Vec::new(),
            3 => vec![b'0' + rng.roll(10) as u8; end - start],
            _ => token.to_vec(),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

/// Feeds mutations of `samples` to `target`, which returns whether it accepted one. Both outcomes must occur.
fn fuzz(rounds: u64, samples: &[&[u8]], target: impl Fn(&[u8]) -> bool) {
    fuzz_with(rounds, samples, |input, _| target(input));
}

/// Like [`fuzz`], for a target that makes random choices of its own.
fn fuzz_with(rounds: u64, samples: &[&[u8]], target: impl Fn(&[u8], &mut Rng) -> bool) {
    let times = std::env::var("HEXORB_FUZZ").map_or(1, |times| times.parse().unwrap());
    let mut outcomes = [0; 2];
    for round in 0..rounds * times {
        let mut rng = Rng(Seed::from(round));
        let input = mutated(samples[round as usize % samples.len()], &mut rng);
        let accepted = catch_unwind(AssertUnwindSafe(|| target(&input, &mut rng)));
        outcomes[usize::from(accepted.unwrap_or_else(|_| {
            panic!("round {round}: {:.2000}", input.escape_ascii().to_string())
        }))] += 1;
    }
    println!("{} refused, {} accepted", outcomes[0], outcomes[1]);
    assert!(outcomes[0] > 0 && outcomes[1] > 0, "{outcomes:?}");
}

#[test]
fn cell_ids_places_and_sizes() {
    fuzz(20_000, &[b"L16-J-65535-0", b"L7-N", b"33.9S, 151.2E", b"-90,-180", b"6 mi"], |bytes| {
        let text = String::from_utf8_lossy(bytes);
        let cell = text
            .parse::<CellId>()
            .ok()
            .or(text.parse::<LatLon>().ok().map(|place| CellId::at(place, Level::MAX)));
        cell.inspect(|&cell| assert_eq!(cell.to_string().parse(), Ok(cell))).is_some()
            | text.parse::<crate::world::hex_size::HexSize>().is_ok()
    });
}

#[test]
fn settings() {
    let first = include_bytes!("../../../tests/fixtures/settings-1.json");
    let second = include_bytes!("../../../tests/fixtures/settings-2.json");
    fuzz(5000, &[first, second], |bytes| RestoredSettings::parse(bytes).is_some());
}

#[test]
fn panzer_maps() {
    let read = |bytes: &[u8]| {
        panzer::parse_file(Path::new("a"), &text_file::decode(bytes).ok()?)
            .ok()
            .map(|loaded| loaded.map)
    };
    let foreign = b"0101 dark-green forest \"Wood\"\n-0102 sea\n0203 hills\n0101-0203 trail\n";
    let first = include_bytes!("../../../tests/fixtures/panzer-1.txt");
    let third = include_bytes!("../../../tests/fixtures/panzer-3.txt");
    fuzz(3000, &[first, third, foreign], |bytes| {
        let Some(map) = read(bytes) else { return false };
        let again = read(panzer::text(&map, Path::new(".")).as_bytes()).unwrap();
        assert_eq!(again.cells_in(again.bounds()).count(), map.cells_in(map.bounds()).count());
        assert!(again.outline() == map.outline());
        true
    });
}

/// Whatever is accepted must keep its hexes and its table through a board, and through hexorb's own format.
#[test]
fn megamek_boards() {
    let read = |name: &str, bytes: &[u8]| {
        let loaded = panzer::parse_file(Path::new(name), &text_file::decode(bytes).ok()?);
        loaded.ok().map(|loaded| loaded.map)
    };
    fuzz(10_000, &[include_bytes!("../../../tests/fixtures/ford.board")], |bytes| {
        let Some(map) = read("a.board", bytes) else { return false };
        let board = panzer::megamek::text(&map);
        let own = panzer::text(&map, Path::new("."));
        for again in
            [read("a.board", board.as_bytes()).unwrap(), read("a.txt", own.as_bytes()).unwrap()]
        {
            let hexes = |map: &panzer::PanzerMap| {
                let cells = map.cells_in(map.bounds());
                Vec::from_iter(
                    cells.map(|(_, cell)| (map.terrain(cell).clone(), cell.level, cell.links)),
                )
            };
            assert_eq!((hexes(&again), panzer::megamek::omissions(&again)), (hexes(&map), None));
        }
        true
    });
}

#[test]
fn arenas() {
    let read =
        |bytes: &[u8]| arena::parse_file(Path::new("a"), &text_file::decode(bytes).ok()?).ok();
    let text = b"#####\n#P..#\n#.#R#\n#####\n";
    let octile = b"type octile\nheight 3\nwidth 4\nmap\n@..T\n.GS.\nW..O\n";
    fuzz(5000, &[text, octile], |bytes| {
        let Some(arena) = read(bytes) else { return false };
        arena::Game::new(&arena, 1.into(), Default::default()).play(arena::Action::Wait);
        assert_eq!(read(arena.text().as_bytes()).unwrap().walls, arena.walls);
        true
    });
}

struct LoadedWorld {
    campaign: Campaign,
    world: World,
    people: Option<Gazetteer>,
}

/// Opens a world file, and makes its ground and its people.
fn open(file: &[u8], original: Option<&LoadedWorld>) -> Option<LoadedWorld> {
    let mut campaign = campaign::file::read(Cursor::new(file)).ok()?;
    if let Some(original) = original {
        share_unchanged_parts(&mut campaign, &original.campaign);
    }
    let world = World::of(&campaign.recipe, original.map(|original| &original.world));
    let people =
        campaign.all_people(&world, original.and_then(|original| original.people.as_ref()));
    Some(LoadedWorld { campaign, world, people })
}

/// Worlds share their caches only if they share their base level and stored places by pointer. This makes them
/// do so where a mutation has left those equal, so that the same ground is not refined in every round.
fn share_unchanged_parts(campaign: &mut Campaign, original: &Campaign) {
    let share_base_level = |recipe: &mut Recipe, original: &Recipe| {
        if let (Some(saved), Some(original)) = (&mut recipe.saved, &original.saved)
            && saved.layer == original.layer
        {
            saved.layer.clone_from(&original.layer);
        }
    };
    share_base_level(&mut campaign.recipe, &original.recipe);
    if let (Some(people_recipe), Some(original)) =
        (&mut campaign.people_recipe, &original.people_recipe)
    {
        share_base_level(&mut people_recipe.ground, &original.ground);
        if people_recipe.stored == original.stored {
            people_recipe.stored.clone_from(&original.stored);
        }
    }
}

/// Whether a mutation of `original` opens. If it does, reading its ground and its people must not panic.
fn opens(file: &[u8], original: &LoadedWorld) -> bool {
    let Some(LoadedWorld { campaign, world, people }) = open(file, Some(original)) else {
        return false;
    };
    let mut cells = Level::MAX.pentagons().chain(Level::MIN.cells());
    assert!(cells.all(|cell| world.ground(cell).surface_m >= 0.0));
    if let Some(people) = people {
        let middle = campaign.party.as_ref().map_or(DVec3::Y, |party| party.cell.point());
        let (cap, level) = (Cap { middle, radius: km(30.0) }, Level::clamped(9));
        people.roads(cap, level, |_| true);
        for (place, _) in people.places_in(cap, Rank::Towns, level) {
            people.landmarks_near(&place);
        }
        people.stored_places();
    }
    true
}

#[test]
fn worlds_of_format_1() {
    if runs_alone(Some(MAX_WORLD_MEMORY_MB)) {
        fuzz_world(include_bytes!("../../../tests/fixtures/world-1.hexorb"), &["world.json"]);
    }
}

#[test]
fn worlds_of_format_2() {
    if runs_alone(Some(MAX_WORLD_MEMORY_MB)) {
        let whole = include_bytes!("../../../tests/fixtures/world-2.hexorb");
        fuzz_world(whole, &["world.json", "people/people.json"]);
    }
}

/// The archive's checksums would reject most mutations, so its entries are also changed before they are zipped.
fn fuzz_world(whole: &[u8], texts: &[&str]) {
    const ROUNDS: u64 = 32;
    let original = open(whole, None).unwrap();
    let opens = |file: &[u8]| opens(file, &original);
    let mut archive = zip::ZipArchive::new(Cursor::new(whole)).unwrap();
    for &name in texts {
        let text = std::io::read_to_string(archive.by_name(name).unwrap()).unwrap();
        fuzz(ROUNDS, &[text.as_bytes()], |changed| {
            opens(&with_entry_changed(whole, name, |bytes| *bytes = changed.to_vec()))
        });
    }
    let names = archive.file_names().map(|name| name.unwrap().into_owned());
    let columns: Vec<String> = names.filter(|name| !texts.contains(&name.as_str())).collect();
    fuzz_with(ROUNDS, &[&[1; 64]], |noise, rng| {
        let (name, place) = (&columns[rng.roll(columns.len())], rng.roll(100_000));
        opens(&with_entry_changed(whole, name, |bytes| {
            bytes[place..][..noise.len()].copy_from_slice(noise);
        }))
    });
    let (body, directory) = whole.split_at(whole.len() - 500);
    fuzz(ROUNDS, &[directory], |directory| opens(&[body, directory].concat()));
}

#[test]
fn lists_of_places() {
    if !runs_alone(Some(MAX_WORLD_MEMORY_MB)) {
        return;
    }
    let table = "Title\nName;Kind;Lat;Lon;Hex;Notes;Secret\nHöhe;inn;48,5;3°W;;\"A <b>mill</b>\n&amp; weir\";no\nWell;ruin;;;305;;x\n";
    let points = r#"{"features":[{"properties":{"id":"town-L9-C-1-2","name":"A","pop":12},"geometry":{"type":"Point","coordinates":[1,2]}}]}"#;
    let mut campaign = Campaign::default();
    let region = Region::new("L10-C-5-5".parse().unwrap(), RegionExtent::Hexes([8, 8])).unwrap();
    std::sync::Arc::make_mut(&mut campaign.regions).insert("Vale".to_owned(), region);
    let world = crate::world::World::of(&campaign.recipe, None);
    fuzz(10_000, &[table.as_bytes(), points.as_bytes()], |bytes| {
        let list = text_file::decode(bytes).and_then(|decoded| PlaceList::parse(&decoded.text));
        list.is_ok_and(|list| list.added_to(&campaign, &world, None).is_ok())
    });
}

/// Every mutation is parsed. Making a planet is slow, so only some of those that parse are imported.
#[test]
fn azgaar_exports() {
    if !runs_alone(Some(MAX_WORLD_MEMORY_MB)) {
        return;
    }
    let exports = [
        include_bytes!("../../../tests/fixtures/azgaar-old.json").as_slice(),
        include_bytes!("../../../tests/fixtures/azgaar-new.json"),
    ];
    fuzz_with(8000, &exports, |bytes, rng| {
        let Ok(map) = AzgaarMap::parse(&String::from_utf8_lossy(bytes), String::new()) else {
            return false;
        };
        map.heights_m([8, 8]);
        if rng.roll(100) == 0
            && let Ok(imported) =
                map.import(map.own_placement, Surroundings::Ocean, Default::default())
        {
            let world = World::of(&imported.campaign.recipe, None);
            let people = imported.campaign.all_people(&world, None);
            let file = campaign::file::bytes(
                &imported.campaign,
                world.base_layer(),
                people.as_ref(),
                None,
            )
            .unwrap();
            assert!(campaign::file::read(Cursor::new(file)).is_ok());
        }
        true
    });
}

/// Recomputes the checksum of each chunk of a PNG.
fn fix_checksums(png: &mut [u8]) {
    let mut start = 8;
    while let Some(&length) = png.get(start..).and_then(<[u8]>::first_chunk::<4>) {
        let end = start + 8 + u32::from_be_bytes(length) as usize;
        let Some(chunk) = png.get_mut(start + 4..end + 4) else { return };
        let (contents, checksum) = chunk.split_at_mut(end - start - 4);
        checksum.copy_from_slice(&crc32(contents).to_be_bytes());
        start = end + 4;
    }
}

/// A picture's offsets must stay where they are, so noise is written over it: mostly over its header, which
/// a TIFF may have at either end.
#[test]
fn heightmaps() {
    if !runs_alone(Some(MAX_PICTURE_MEMORY_MB)) {
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture");
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/heightmaps");
    let paths = std::fs::read_dir(&fixtures).unwrap().map(|entry| entry.unwrap().path());
    let mut pictures: Vec<Vec<u8>> = paths.map(|path| std::fs::read(path).unwrap()).collect();
    let grey = image::open(fixtures.join("black-sea.png")).unwrap().into_luma8();
    for format in [image::ImageFormat::Jpeg, image::ImageFormat::Bmp] {
        grey.write_to(&mut Cursor::new(pictures.push_mut(Vec::new())), format).unwrap();
    }
    pictures.sort();
    fuzz_with(600, &[b"\x01\x00"], |noise, rng| {
        let mut picture = pictures[rng.roll(pictures.len())].clone();
        let size = picture.len();
        let starts = [rng.roll(48), rng.roll(400), size - rng.roll(400), rng.roll(size)];
        let start = starts[rng.roll(starts.len())];
        for (byte, &new) in picture[start..].iter_mut().zip(noise).take(1 + rng.roll(4)) {
            *byte = new;
        }
        if picture.starts_with(b"\x89PNG") {
            fix_checksums(&mut picture);
        }
        std::fs::write(&path, picture).unwrap();
        let Ok(imported) =
            campaign::heightmap_file::load(&path, Default::default(), Default::default(), 6371.0)
        else {
            return false;
        };
        assert!(imported.heightmap.shades.iter().all(|shade| shade.is_finite()));
        imported.summary(&Default::default());
        true
    });
}
