//! Small pictures from the program, compared with the references in `tests/snapshots`.
//!
//! `scripts/update-snapshots` rewrites the references that no longer match.

use std::path::Path;

use image::RgbImage;
use image::codecs::png::{CompressionType, PngEncoder};

use crate::picture::Difference;
use crate::program::Folder;

/// The radius of the blur that hides differences in anti-aliasing between graphics drivers.
const BLUR_PX: f32 = 0.8;
/// The fraction of its pixels in which a picture may differ visibly from its reference.
const MAX_DIFFERING_FRACTION: f64 = 0.001;

/// Why a picture does not match the reference at `path`, or `None` if it does.
fn mismatch(picture: &RgbImage, path: &Path, differences_path: &Path) -> Option<String> {
    let reference = match image::open(path) {
        Ok(reference) => reference.into_rgb8(),
        Err(error) => return Some(format!("the reference cannot be read: {error}")),
    };
    if reference.dimensions() != picture.dimensions() {
        return Some(format!("the reference has the size {:?}", reference.dimensions()));
    }
    let Difference { marked, fraction } = Difference::between(picture, &reference, BLUR_PX);
    (fraction > MAX_DIFFERING_FRACTION).then(|| {
        marked.save(differences_path).unwrap();
        format!("{:.2}% of it differs, as {} shows", 100.0 * fraction, differences_path.display())
    })
}

/// Compares the folder's `out.png` with the reference called `name`.
fn assert_matches_reference(name: &str, folder: &Folder) {
    let picture = folder.read_picture("out.png");
    let reference =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.png"));
    let scratch =
        |ending: &str| Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}{ending}"));
    let Some(reason) = mismatch(&picture, &reference, &scratch("-differences.png")) else { return };
    if std::env::var_os("HEXORB_UPDATE_SNAPSHOTS").is_some() {
        let file = std::fs::File::create(reference).unwrap();
        let encoder = PngEncoder::new_with_quality(file, CompressionType::Best, Default::default());
        picture.write_with_encoder(encoder).unwrap();
    } else {
        picture.save(scratch(".png")).unwrap();
        panic!("{} does not match its reference: {reason}", scratch(".png").display());
    }
}

/// One test for each picture that `hexorb render` draws at this size and with these flags.
macro_rules! rendered {
    ($size:literal; $($name:ident: $flags:literal,)*) => {$(
        #[test]
        #[ignore = "needs a graphics adapter; scripts/test installs a software one"]
        fn $name() {
            let folder = Folder::new();
            folder.run(concat!("render out.png --size ", $size, " ", $flags));
            assert_matches_reference(stringify!($name), &folder);
        }
    )*};
}

/// One test for each picture that `hexorb export` writes with these flags.
macro_rules! exported {
    ($($name:ident: $flags:literal,)*) => {$(
        #[test]
        fn $name() {
            let folder = Folder::new();
            folder.write("sample.txt", include_str!("../../assets/maps/lindenbach.txt"));
            folder.run(concat!("export out.png ", $flags));
            assert_matches_reference(stringify!($name), &folder);
        }
    )*};
}

rendered! {
    "400x300";
    natural_level_2: "--seed 5 --level 2 --pentagons",
    natural_from_orbit: "--world @seed-5 --detail full",
    natural_level_7: "--world @seed-5 --level 7 --at 49.3,-3.2 --altitude-km 1500",
    natural_level_10: "--world @seed-5 --level 10 --at 49.3,-3.2 --altitude-km 150",
    natural_level_14: "--world @seed-5 --level 14 --at 49.408,-3.5434 --altitude-km 10",
    natural_desert: "--world @seed-5 --at 25.3988,-4.7509 --altitude-km 1.2 --no-grid",
    natural_snow: "--world @seed-5 --at 19.0376,80.6817 --altitude-km 0.8 --no-grid",
    paper_level_4: "--world @seed-5 --style paper --level 4",
    paper_level_7: "--world @seed-5 --style paper --level 7 --at 49.3,-3.2 --altitude-km 1500",
    paper_level_10: "--world @seed-5 --style paper --level 10 --at 49.3,-3.2 --altitude-km 150",
    paper_full: "--world @seed-5 --style paper --level 9 --at 44.6,8.5 --altitude-km 220 --detail full",
    realms_layer: "--world @seed-5 --layer realms --at 40,5 --altitude-km 5000",
    tilted_mountains: "--world @earth --at 45.98,7.3 --altitude-km 9 --tilt 80 --heading 200",
    town: "--world @default --at=-42.5468,98.0348 --altitude-km 1.6 --tilt 70 --heading 70 --no-grid",
    solid: "--world @seed-5 --shape solid --level 3 --relief 60",
    board_game: "--world @seed-5 --cells 1500",
    board_game_slab: "--world @seed-5 --level 10 --at 49.3,-3.2 --hexes 7x6",
}

rendered! {
    "600x560";
    panzer_tab: "--tab panzer --from 0907 --to 2605",
    arena_tab: "--tab arena --arena-size 15x13 --seed 3",
}

exported! {
    region_picture: "--world @seed-5 --level 10 --at 49.3,-3.2 --hexes 7x5 --hex-px 70",
    region_atlas: "--world @seed-5 --level 9 --at 44.6,8.5 --hexes 7x5 --hex-px 70 --detail full",
    wall_map: "--world @seed-5 --projection equal-earth --size 700x495",
    natural_wall_map: "--world @seed-5 --projection robinson --style natural --size 500x354",
    panzer_picture: "--map sample.txt --hex-px 20",
}

#[test]
#[ignore = "needs Poppler's pdftotext, pdfinfo and pdftoppm; scripts/test installs them"]
fn sheet() {
    let folder = Folder::new();
    folder.run("export sheet.pdf --world @seed-5 --level 10 --at 49.3,-3.2 --hexes 9x9");
    folder.tool("pdftoppm", &["-r", "60", "-png", "-singlefile", "sheet.pdf", "out"]);
    assert_matches_reference("sheet", &folder);
}

#[test]
fn a_missing_reference_a_changed_colour_and_a_wider_line_are_all_mismatches() {
    let folder = Folder::new();
    let picture = |green: u8, line_px: u32| {
        RgbImage::from_fn(100, 100, |x, _| {
            image::Rgb(if (50..50 + line_px).contains(&x) { [40; 3] } else { [150, green, 120] })
        })
    };
    let (reference, differences) = (folder.path("reference.png"), folder.path("differences.png"));
    let matches = |picture: RgbImage| mismatch(&picture, &reference, &differences).is_none();
    assert!(!matches(picture(180, 1)));
    picture(180, 1).save(&reference).unwrap();
    assert!(matches(picture(180, 1)) && matches(picture(182, 1)));
    assert!(!matches(picture(190, 1)) && !matches(picture(180, 2)));
}
