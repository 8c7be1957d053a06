//! Text in other scripts, and SVG against PDF, as Poppler and librsvg draw them.

use image::RgbImage;

use crate::picture::Difference;
use crate::program::Folder;

/// A Panzer map with labels in Hebrew, Japanese and Vietnamese, and more in Arabic, Korean and Hindi.
fn with_labels() -> Folder {
    let folder = Folder::new();
    let more =
        "0104 \"بلاد الشام\"\n0202 \"서울\"\n0404 \"दिल्ली\"\n0201-0204 stream \"نهر النيل\"\n";
    folder.write("a.txt", include_str!("../fixtures/labels.txt").to_owned() + more);
    folder
}

/// Exports a PDF and an SVG with the same flags, and draws the first page of each at 100 dpi.
/// They are reduced from 300 dpi, since Poppler draws no line thinner than a pixel.
fn pdf_and_svg_pages(folder: &Folder, flags: &str) -> [RgbImage; 2] {
    for name in ["a.pdf", "a.svg"] {
        folder.run(&format!("export {name} {flags}"));
    }
    folder.tool("pdftocairo", &["-r", "300", "-png", "-singlefile", "a.pdf", "pdf"]);
    folder.tool("rsvg-convert", &["-d", "300", "-p", "300", "-o", "svg.png", "a.svg"]);
    let [pdf, svg] = ["pdf.png", "svg.png"].map(|name| image::open(folder.path(name)).unwrap());
    // The SVG has its key below the map, and the two readers round the page's size differently.
    let (width, height) = (pdf.width() / 3 - 1, pdf.height() / 3 - 1);
    [pdf, svg].map(|page| {
        page.crop_imm(0, 0, 3 * width, 3 * height).thumbnail_exact(width, height).into_rgb8()
    })
}

#[test]
#[ignore = "needs Poppler, librsvg and the Noto fonts; scripts/test installs them"]
fn chinese_numerals_have_their_strokes_in_a_pdf_and_an_svg() {
    let folder = with_labels();
    let dark_bands_down_the_middle = |page: RgbImage| {
        let is_dark = |y: u32| page.get_pixel(page.width() / 2, y)[0] < 190;
        (1..page.height()).filter(|&y| is_dark(y) && !is_dark(y - 1)).count()
    };
    let [one, three] = ["一", "三"].map(|title| {
        pdf_and_svg_pages(&folder, &format!("--map a.txt --title {title}"))
            .map(dark_bands_down_the_middle)
    });
    assert_eq!(three, one.map(|count| count + 2));
}

#[test]
#[ignore = "needs Poppler, librsvg and the Noto fonts; scripts/test installs them"]
fn an_svg_looks_like_the_pdf_and_needs_no_font() {
    let folder = with_labels();
    for flags in ["--map a.txt", "--seed 5 --level 10 --at 49.3,-3.2 --hexes 7x5"] {
        let [pdf, svg] = pdf_and_svg_pages(&folder, flags);
        let fraction = Difference::between(&pdf, &svg, 1.5).fraction;
        assert!(fraction < 0.002, "{flags}: {fraction}");
        assert!(!folder.read("a.svg").contains("font-"));
    }
}

#[test]
#[ignore = "needs Poppler, librsvg and the Noto fonts; scripts/test installs them"]
fn every_script_can_be_searched_for_in_a_pdf_and_bytes_repeat() {
    let folder = with_labels();
    let [first, second] = ["a.pdf", "b.pdf"].map(|name| {
        let output = folder.command(&format!("export {name} --map a.txt")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        std::fs::read(folder.path(name)).unwrap()
    });
    assert!(first == second);
    for page in ["1", "2"] {
        let text = folder.tool("pdftotext", &["-f", page, "-l", page, "a.pdf", "-"]);
        let decomposed = "Su\u{31b}o\u{31b}ng A\u{302}\u{301}m";
        for name in ["נהר צפון", "北の門", "Sương Ấm", decomposed, "بلاد الشام", "서울", "दिल्ली"]
        {
            assert!(text.contains(name), "{name} on page {page}: {text}");
        }
    }
}

#[test]
fn a_character_that_no_font_has_gets_one_warning_that_names_it() {
    let folder = Folder::new();
    // Unicode has not assigned this code point.
    folder.write("a.txt", "0101 clear \"Ab\u{378}\"\n0102 clear \"\u{378}\u{378}\"\n");
    for name in ["a.pdf", "a.svg", "a.png"] {
        let output = folder.command(&format!("export {name} --map a.txt")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && message.starts_with("hexorb: warning:"), "{message}");
        assert_eq!((message.lines().count(), message.matches("U+0378").count()), (1, 1));
    }
}

#[test]
fn an_svg_has_all_its_drawing_in_named_layers() {
    let folder = with_labels();
    let region = "--seed 5 --level 10 --at 49.3,-3.2 --hexes 5x4";
    for (flags, roads) in [("--map a.txt", "Roads and streams"), (region, "Roads")] {
        folder.run(&format!("export a.svg {flags}"));
        let svg = folder.read("a.svg");
        let document = roxmltree::Document::parse(&svg).unwrap();
        let drawn = document.root_element().children().filter(|node| node.is_element()).skip(2);
        let label = ("http://www.inkscape.org/namespaces/inkscape", "label");
        let names: Vec<&str> = drawn.map(|layer| layer.attribute(label).unwrap()).collect();
        for wanted in ["Ground", "Grid", roads, "Hex numbers", "Names", "Legend", "Key"] {
            assert_eq!(names.iter().filter(|name| **name == wanted).count(), 1, "{names:?}");
        }
    }
}
