//! Text is judged by its pixels: the separate strokes that a reader would see, and where they are.

use glam::DVec2;

use super::font::Face;
use super::lettering::Lettering;
use super::line::{MIN_TEXT_MM, Text, wrapped};
use super::name_arc::NameArc;
use crate::map::drawing::Drawing;
use crate::map::drawing::raster::RasterView;
use crate::map::polyline;
use crate::map::theme::look::Style;
use crate::map::theme::natural;
use crate::map::theme::people::NameKind;
use crate::people::PlaceKind;
use crate::value::colour::Rgba;

const BLACK: Rgba = [0, 0, 0, 255];

/// The bounding box of each connected patch of ink, from left to right.
fn strokes(mut is_ink: Vec<bool>, width: usize) -> Vec<[DVec2; 2]> {
    let mut strokes = Vec::new();
    for first in 0..is_ink.len() {
        let (mut open, mut points) = (vec![first], Vec::new());
        while let Some(pixel) = open.pop() {
            if is_ink.get_mut(pixel).is_some_and(std::mem::take) {
                points.push(DVec2::new((pixel % width) as f64, (pixel / width) as f64));
                open.extend(
                    [1, width].map(|step| [pixel + step, pixel.wrapping_sub(step)]).concat(),
                );
            }
        }
        strokes.extend((!points.is_empty()).then(|| polyline::bounds(&points)));
    }
    strokes.sort_by(|a, b| a[0].x.total_cmp(&b[0].x));
    strokes
}

/// The strokes of a name on paper, letter-spaced and on a curve, and then in the window.
fn strokes_on_paper_and_screen(name: &str, spacing: f32) -> [Vec<[DVec2; 2]>; 2] {
    let text = Text::new(name, Face::Upright, 100.0, BLACK).spaced(spacing.into());
    let turn_rad = if spacing > 0.0 { 0.5 } else { 0.0 };
    let mut drawing = Drawing::new(1.0);
    drawing.write(Text { arc: NameArc { turn_rad, ..text.arc }, ..text });
    let (corner, size_px) = (DVec2::new(-500.0, -150.0), [1000, 300]);
    let pixels =
        RasterView { corner, px_per_mm: 1.0, size_px, background: [255; 4] }.pixels(&drawing);
    let lettering = Lettering {
        face: Face::Upright,
        size: 100.0,
        spacing,
        capitals: false,
        ink: BLACK,
        halo: [0; 4],
    };
    let picture = lettering.picture(name, 1.0).unwrap();
    [
        strokes(pixels.iter().map(|pixel| pixel[0] < 160).collect(), 1000),
        strokes(
            picture.pixels().iter().map(|pixel| pixel.alpha() > 95).collect(),
            picture.width() as usize,
        ),
    ]
}

#[test]
fn each_built_in_face_is_the_expected_font() {
    let names = Face::ALL.map(|face| face.font().postscript_name.as_str());
    assert_eq!(
        names,
        ["LibertinusSerif-Regular", "LibertinusSerif-Italic", "LibertinusSerif-Semibold"]
    );
}

#[test]
fn a_kerned_pair_overlaps() {
    for strokes in strokes_on_paper_and_screen("AV", 0.0) {
        assert!(strokes[1][0].x < strokes[0][1].x - 5.0, "{strokes:?}");
    }
}

#[test]
fn hebrew_runs_from_right_to_left_inside_a_latin_line() {
    // Lamed is the tallest letter and yod the shortest. Lamed comes first, so it stands on the right.
    for strokes in strokes_on_paper_and_screen("x לי x", 0.0) {
        let [_, yod, lamed, _] =
            strokes.iter().map(|[low, high]| high.y - low.y).collect::<Vec<_>>()[..]
        else {
            panic!("{strokes:?}")
        };
        assert!(lamed > 1.8 * yod, "{strokes:?}");
    }
}

#[test]
fn arabic_words_stay_joined_when_they_are_spaced_and_curved() {
    for spacing in [0.0, 0.6] {
        // Neither word has a dot, so each is one stroke.
        for strokes in strokes_on_paper_and_screen("محمد سعد", spacing) {
            assert_eq!(strokes.len(), 2, "{strokes:?}");
        }
    }
}

#[test]
fn decomposed_accents_look_the_same_as_composed_ones_and_are_not_clipped() {
    let composed = strokes_on_paper_and_screen("Sương Ấm", 0.2);
    assert_eq!(strokes_on_paper_and_screen("Su\u{31b}o\u{31b}ng A\u{302}\u{301}m", 0.2), composed);
    assert!(composed[1].iter().all(|[low, _]| low.y > 0.0), "{composed:?}");
}

#[test]
#[ignore = "needs the Noto fonts; scripts/test installs them"]
fn chinese_korean_and_devanagari_have_their_own_strokes() {
    // A missing-glyph box would be one stroke for each character.
    for (name, count) in [("二三", 5), ("이", 2), ("कमल", 1)] {
        for strokes in strokes_on_paper_and_screen(name, 0.4) {
            assert_eq!(strokes.len(), count, "{name}");
        }
    }
}

#[test]
fn wrapping_loses_no_character_and_no_line_is_too_wide() {
    let text = format!("One two\tthree\r\n\n{} é東 נהר צפון end", "we\u{301}".repeat(60));
    let lines = wrapped(&text, Face::Upright, 6.0);
    assert!(lines.iter().all(|line| Face::Upright.width(line) <= 6.05), "{lines:?}");
    assert!(lines.iter().all(|line| !line.starts_with('\u{301}')), "{lines:?}");
    assert_eq!(
        lines.concat().replace([' ', '\u{200e}'], ""),
        text.replace(char::is_whitespace, "")
    );
    assert_eq!(lines[..2], ["One two three", ""]);
}

#[test]
fn a_wrapped_line_keeps_the_direction_of_its_paragraph() {
    let lines = wrapped("אבגדהוזחט www לי", Face::Upright, 4.6);
    for strokes in strokes_on_paper_and_screen(&lines[1], 0.0) {
        // The Latin word comes first, so it stands on the right, and the short yod on the left.
        let [low, high] = strokes[0];
        assert!(high.x - low.x < 30.0 && lines[1].ends_with("www לי"), "{lines:?} {strokes:?}");
    }
}

#[test]
fn long_text_is_cut_short_at_the_smallest_size() {
    let text = Text::fitted(&"long ".repeat(50), Face::Upright, [3.0, MIN_TEXT_MM], 30.0, BLACK);
    assert!(text.size == MIN_TEXT_MM && text.width() <= 30.0 && text.shaped.text.ends_with('…'));
}

proptest::proptest! {
    #[test]
    fn clusters_cover_any_text_exactly_once(text in "[a é\u{301}\u{200d}\u{202e}\u{2067}\u{2029}(1אלمح\u{64e}東क्ि]{0,12}") {
        let shaped = super::shaping::ShapedText::new(&text, Face::Italic);
        let mut ranges: Vec<_> = shaped.clusters.iter().map(|cluster| cluster.bytes.clone()).collect();
        ranges.sort_by_key(|range| range.start);
        assert_eq!(ranges.into_iter().map(|range| &shaped.text[range]).collect::<String>(), shaped.text);
    }
}

#[test]
#[ignore = "needs the Noto fonts; scripts/test installs them"]
fn a_name_with_kana_gets_japanese_forms_and_one_without_gets_chinese_forms() {
    for (name, font) in [("北の門", "NotoSerifCJKjp-Regular"), ("北门", "NotoSerifCJKsc-Regular")]
    {
        let shaped = super::shaping::ShapedText::new(name, Face::Upright);
        assert_eq!(shaped.clusters[0].glyphs[0].0.font.postscript_name, font);
    }
}

#[test]
fn a_small_pale_name_stands_out_over_snow_and_desert() {
    let lettering = NameKind::of_point(Some(PlaceKind::Peak), false).lettering(Style::Natural);
    let picture = lettering.picture("Mount Illimani", 1.0).unwrap();
    let width = picture.width() as usize;
    for ground in [natural::SNOW[1], natural::SAND[1]] {
        // Green, in linear light, stands in for the luminance.
        let luminance = |k: usize| {
            let pixel = picture.pixels()[k];
            let showing = f64::from(ground) * (1.0 - f64::from(pixel.alpha()) / 255.0);
            ((f64::from(pixel.green()) + showing) / 255.0).powf(2.2)
        };
        let is_ink = |k: &usize| picture.pixels()[*k].green() > 128;
        let ink = Vec::from_iter((0..picture.pixels().len()).filter(is_ink));
        let around = ink.iter().flat_map(|k| [k - 2, k + 2, k - 2 * width, k + 2 * width]);
        let around = Vec::from_iter(around.filter(|k| !is_ink(k)));
        let [ink, around] = [ink, around]
            .map(|pixels| pixels.iter().map(|&k| luminance(k)).sum::<f64>() / pixels.len() as f64);
        // The contrast ratio that WCAG asks of small text.
        assert!((ink + 0.05) / (around + 0.05) > 4.5, "{ink} against {around}");
    }
}
