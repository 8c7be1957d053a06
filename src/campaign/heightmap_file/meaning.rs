//! Guesses what a picture's pixels stand for: metres, relative heights, or only land and sea.

use super::picture::{HeightmapPicture, is_opaque};
use super::{hypsometry, outline};
use crate::io::image_file::Pixel;
use crate::world::{DrawnSea, SeaMark, ShadeMeaning};

/// The fraction of the planet that a flat tone must cover to count as the sea.
const MIN_SEA_FRACTION: f64 = 0.1;
/// The fraction of the planet that black must cover to count as the whole sea. Less may be only the deep sea.
const MIN_WHOLE_SEA_FRACTION: f64 = 0.5;
/// If the lightest tone covers more than this fraction of the planet, it may be the sea.
const MAX_FLAT_TOP_FRACTION: f64 = 0.3;
/// No surveyed planet has greater heights or depths, so larger numbers are not metres.
const MAX_HEIGHT_M: f32 = 25_000.0;
/// Unsigned integers are read as metres only if none is larger than this.
const MAX_UNSIGNED_HEIGHT_M: f32 = 9_000.0;
/// A picture with a larger sample than this is damaged.
const MAX_SAMPLE: f32 = 1e12;
/// How far lossy compression may move a flat tone, as a fraction of white.
const LOSSY_NOISE: f32 = 0.03;
/// A pixel is coloured if its channels differ by more than this fraction of white.
const MIN_CHROMA: f32 = 0.1;

pub(super) struct Interpretation {
    /// Each pixel's height, from 0 to 1.
    pub shades: Vec<f32>,
    pub shading: ShadeMeaning,
    pub sea: Option<DrawnSea>,
    /// How the pixels were read, to follow "pixels of" in the summary.
    pub description: String,
    /// A warning, to follow the picture's name.
    pub warning: Option<String>,
    pub ambiguous_coast: Option<AmbiguousCoast>,
}

/// A picture's coast that could be in two very different places, so that the user must choose.
#[derive(Clone)]
pub(crate) struct AmbiguousCoast {
    /// What is unclear, to follow the picture's name.
    pub question: String,
    /// How to settle it on the command line.
    pub flags: String,
    /// The percentage of land if the darkest shade is the whole sea.
    pub land_percent: Option<f64>,
}

/// Rec. 709 luma, arranged so that a grey pixel gives exactly its own value.
fn brightness(&[red, green, blue, _]: &Pixel) -> f32 {
    green + 0.2126 * (red - green) + 0.0722 * (blue - green)
}

fn is_coloured(&[red, green, blue, _]: &Pixel) -> bool {
    red.max(green).max(blue) - red.min(green).min(blue) > MIN_CHROMA
}

fn is_blue(&[red, green, blue, _]: &Pixel) -> bool {
    blue > red + 0.06 && blue > green - 0.04
}

/// The minimum and maximum of `value` over the indices of the opaque pixels.
fn range(picture: &HeightmapPicture, value: impl Fn(usize) -> f32) -> [f32; 2] {
    let opaque = (0..picture.pixels.len()).filter(|&k| is_opaque(&picture.pixels[k])).map(value);
    opaque.fold([f32::MAX, f32::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

fn drawn_sea(is_land: impl Iterator<Item = bool>, mark: SeaMark) -> DrawnSea {
    DrawnSea { is_land: is_land.collect(), mark }
}

/// Interprets a picture, or says why it cannot be used. `has_range` is set if the user gave the heights of
/// black and white.
pub(super) fn interpret(
    picture: &HeightmapPicture,
    is_inverted: bool,
    has_range: bool,
) -> Result<Interpretation, String> {
    let pixels = &picture.pixels;
    let opaque_fraction = picture.area_fraction(|k| is_opaque(&pixels[k]));
    if opaque_fraction == 0.0 {
        return Err("it has no relief: all of it is transparent or nodata".to_owned());
    }
    if let Some((heights_m, description)) = encoded_heights(picture) {
        return in_metres(picture, heights_m, description, is_inverted);
    }
    let mut greys: Vec<f32> = pixels.iter().map(brightness).collect();
    let ([low, high], info) = (range(picture, |k| greys[k]), picture.info);
    let white = info.white.unwrap_or(1.0);
    let peak = high.max(-low);
    if peak > MAX_SAMPLE {
        return Err(format!("its numbers reach {peak:.0e}, so it is damaged; export it again"));
    }
    // Unsigned samples that stay under 256 are taken for 8-bit shades, and others under 1.5 for shades of 0 to 1.
    let is_metres = match info.white {
        _ if info.band.to_metres().is_some() => true,
        Some(_) => {
            info.is_from_gis
                && !has_range
                && (256.0..=MAX_UNSIGNED_HEIGHT_M).contains(&(high * white))
        }
        None => (1.5..=MAX_HEIGHT_M).contains(&peak),
    };
    if is_metres && high > low {
        let [scale, offset] = info.band.to_metres().unwrap_or([1.0, 0.0]);
        let metres = |grey: &f32| (f64::from(grey * white) * scale + offset) as f32;
        return in_metres(picture, greys.iter().map(metres).collect(), "metres", is_inverted);
    }
    if (low < 0.0 || high > 1.001) && high > low {
        for grey in &mut greys {
            *grey = ((*grey - low) / (high - low)).clamp(0.0, 1.0);
        }
    }
    let fraction_of = |test: fn(&Pixel) -> bool| {
        picture.area_fraction(|k| is_opaque(&pixels[k]) && test(&pixels[k]))
    };
    let is_in_colour = info.white.is_some() && fraction_of(is_coloured) > 0.02 * opaque_fraction;
    let blue_fraction = if is_in_colour { fraction_of(is_blue) } else { 0.0 };
    let colour_warning = |effect: &str| {
        let remedy =
            "for your own relief, use a grey picture in which brighter is higher, or a GeoTIFF";
        is_in_colour.then(|| format!("is in colour, {effect}; {remedy}"))
    };
    if !has_range {
        let drawn = if blue_fraction > MIN_SEA_FRACTION && blue_fraction < 0.999 * opaque_fraction {
            let is_land = pixels.iter().map(|pixel| is_opaque(pixel) && !is_blue(pixel));
            Some(coast_only(picture, is_land.collect(), "blue", is_inverted, false))
        } else if opaque_fraction < 1.0 - MIN_SEA_FRACTION
            && (is_in_colour || is_flat(picture, &greys))
        {
            let is_land = pixels.iter().map(is_opaque).collect();
            Some(coast_only(picture, is_land, "transparent", is_inverted, true))
        } else {
            two_tones(picture, &greys, is_inverted)
        };
        if let Some(mut drawn) = drawn {
            let is_painted =
                || !is_flat(picture, &greys) && two_tone_threshold(picture, &greys).is_none();
            let warning = colour_warning("so only its coasts are used").filter(|_| is_painted());
            drawn.warning = drawn.warning.or(warning);
            return Ok(drawn);
        }
    }
    if high - low < 1e-7 && (opaque_fraction == 1.0 || !has_range) {
        return Err("it has no relief: all of it is one shade; draw the land lighter than the sea"
            .to_owned());
    }
    let mut meaning = in_shades(picture, greys, is_inverted, has_range);
    meaning.warning = colour_warning("which is read as brightness");
    Ok(meaning)
}

/// Decodes Terrarium or Terrain-RGB tiles, whose channels are the digits of a height, and names the encoding.
/// Such a picture is recognised by its lower digits changing far faster from pixel to pixel.
fn encoded_heights(picture: &HeightmapPicture) -> Option<(Vec<f32>, &'static str)> {
    let pixels = &picture.pixels;
    picture.info.white?;
    // Each channel's total change from pixel to pixel.
    let [red, green, blue] = [0, 1, 2].map(|channel| {
        let steps = pixels.windows(2).map(|pair| (pair[0][channel] - pair[1][channel]).abs());
        steps.map(f64::from).sum::<f64>()
    });
    let [min_red, max_red] = range(picture, |k| 255.0 * pixels[k][0]);
    // Red is the top digit. Earth's heights put it near 128 in Terrarium, and at 0 to 3 in Terrain-RGB.
    let (weights, zero_m, description) =
        if min_red > 80.0 && max_red < 170.0 && red > 0.0 && green > 8.0 * red {
            ([256.0, 1.0, 1.0 / 256.0], -32_768.0, "metres in Terrarium's colours")
        } else if max_red < 3.5 && max_red > 0.5 && blue > 1.5 * green && green > 8.0 * red {
            ([6553.6, 25.6, 0.1], -10_000.0, "metres in Terrain-RGB's colours")
        } else {
            return None;
        };
    let height_m = |pixel: &Pixel| {
        let metres = (0..3).map(|k| 255.0 * f64::from(pixel[k]) * weights[k]).sum::<f64>() + zero_m;
        ((metres * 100.0).round() / 100.0) as f32
    };
    Some((pixels.iter().map(height_m).collect(), description))
}

/// Interprets heights in metres. Nodata is sea, and so is 0 m if it covers enough of the planet.
fn in_metres(
    picture: &HeightmapPicture,
    mut heights_m: Vec<f32>,
    description: &str,
    is_inverted: bool,
) -> Result<Interpretation, String> {
    if is_inverted {
        heights_m = heights_m.into_iter().map(|height_m| -height_m).collect();
    }
    let [low, high] = range(picture, |k| heights_m[k]);
    if high.max(-low) > 2.0 * MAX_HEIGHT_M || high <= low {
        return Err(format!(
            "its heights run from {low:.0} to {high:.0} m, and must differ and be within ±50000"
        ));
    }
    let is_void = |k: usize| picture.is_void(k);
    let is_zero_sea =
        picture.area_fraction(|k| !is_void(k) && heights_m[k] == 0.0) > MIN_SEA_FRACTION;
    let is_sea = |k: usize| is_void(k) || (is_zero_sea && heights_m[k] == 0.0);
    let marks: Vec<&str> = [("nodata", (0..heights_m.len()).any(is_void)), ("0 m", is_zero_sea)]
        .into_iter()
        .filter_map(|(mark, is_used)| is_used.then_some(mark))
        .collect();
    let shade = |k: usize| {
        ((if is_void(k) { 0.0 } else { heights_m[k] } - low) / (high - low)).clamp(0.0, 1.0)
    };
    let warning = if high - low < 50.0 {
        Some(
            "is all but flat; if its numbers are not metres, give those of the lowest and the highest with --height-range",
        )
    } else {
        (low > 0.0 && marks.is_empty() && !picture.is_partial)
            .then_some("has nothing at or below 0 m; --land gives it a sea")
    };
    Ok(Interpretation {
        shades: (0..heights_m.len()).map(shade).collect(),
        shading: ShadeMeaning::Metres([low.into(), high.into()]),
        sea: (!marks.is_empty())
            .then(|| drawn_sea((0..heights_m.len()).map(|k| !is_sea(k)), SeaMark::Explicit)),
        description: if marks.is_empty() {
            description.to_owned()
        } else {
            format!("{description}, with {} as sea", marks.join(" and "))
        },
        warning: warning.map(str::to_owned),
        ambiguous_coast: None,
    })
}

/// Interprets shades as relative heights, and looks for the sea among them.
fn in_shades(
    picture: &HeightmapPicture,
    mut shades: Vec<f32>,
    is_inverted: bool,
    has_range: bool,
) -> Interpretation {
    let is_void = |k: usize| picture.is_void(k);
    for (k, shade) in shades.iter_mut().enumerate() {
        if is_void(k) {
            *shade = 0.0;
        } else if is_inverted {
            *shade = 1.0 - *shade;
        }
    }
    // With a range every shade has its metres, and only black itself can be a sea.
    let noise = if picture.info.is_lossy && !has_range { LOSSY_NOISE } else { 1e-7 };
    let [low, high] = range(picture, |k| shades[k]);
    // Compression noise spreads both ways from a sea that is not quite black.
    let floor = low + if low > 0.0 { 2.0 * noise } else { noise }.min((high - low) / 4.0);
    let floor = if has_range { noise } else { floor };
    let is_sea = |k: usize| is_void(k) || shades[k] <= floor;
    let void_fraction = picture.area_fraction(is_void);
    let [dark, light] = if is_inverted { ["white", "black"] } else { ["black", "white"] };
    let floor_fraction = picture.area_fraction(is_sea);
    let mut ambiguous_coast = None;
    let (sea, description) = if void_fraction < MIN_SEA_FRACTION
        && floor_fraction > MIN_SEA_FRACTION
    {
        let land = |level: f32| shades.iter().map(move |&shade| shade > level);
        if has_range {
            (Some(drawn_sea(land(floor), SeaMark::Floor)), String::new())
        } else if let Some(shore) = hypsometry::shore_shade(picture, &shades, [floor, high]) {
            let description =
                format!(", with {dark} as deep sea and the shore where its lowlands start");
            (Some(drawn_sea(land(shore), SeaMark::BelowShore)), description)
        } else if floor_fraction >= MIN_WHOLE_SEA_FRACTION {
            (Some(drawn_sea(land(floor), SeaMark::Floor)), format!(", with {dark} as sea"))
        } else {
            let percent = 100.0 * (1.0 - floor_fraction);
            ambiguous_coast = Some(AmbiguousCoast {
                question: format!(
                    "is {:.0}% {dark}, which may be all of its sea or only the deep part",
                    100.0 * floor_fraction
                ),
                flags: format!(
                    "say how much is land with --land, which is {percent:.1} if all but the {dark} is"
                ),
                land_percent: Some(percent),
            });
            (None, String::new())
        }
    } else if void_fraction > MIN_SEA_FRACTION || (void_fraction > 0.0 && has_range) {
        let is_land = (0..shades.len()).map(|k| !is_void(k));
        (Some(drawn_sea(is_land, SeaMark::Explicit)), ", with transparent as sea".to_owned())
    } else {
        let top_fraction = picture.area_fraction(|k| shades[k] >= high - noise);
        let remedy = if is_inverted { "leave out --invert" } else { "add --invert" };
        let is_ambiguous = top_fraction > MAX_FLAT_TOP_FRACTION && !has_range;
        ambiguous_coast = is_ambiguous.then(|| AmbiguousCoast {
            question: format!(
                "is {:.0}% flat {light}, which may be its sea or its highest ground",
                100.0 * top_fraction
            ),
            flags: format!("{remedy} if it is the sea, or else say how much is land with --land"),
            land_percent: None,
        });
        (None, String::new())
    };
    let description = format!("shades of height{description}");
    Interpretation {
        shades,
        shading: ShadeMeaning::Ordered,
        sea,
        description,
        warning: None,
        ambiguous_coast,
    }
}

/// Whether nearly all opaque pixels have one tone.
fn is_flat(picture: &HeightmapPicture, greys: &[f32]) -> bool {
    let ([low, high], opaque) = (range(picture, |k| greys[k]), |k| is_opaque(&picture.pixels[k]));
    let near = |tone: f32| picture.area_fraction(|k| opaque(k) && (greys[k] - tone).abs() <= 1e-3);
    near(low).max(near(high)) > 0.95 * picture.area_fraction(opaque)
}

/// If the picture has only two tones, apart from antialiased edges, returns the grey halfway between them.
fn two_tone_threshold(picture: &HeightmapPicture, greys: &[f32]) -> Option<f32> {
    let ([low, high], width) = (range(picture, |k| greys[k]), picture.size[0]);
    let middle = low.midpoint(high);
    // Counts the dark or the light pixels in 32 bins, from the darkest grey to the lightest.
    let histogram = |is_light: bool| {
        // A pixel with the other tone close by is on an edge, and is not counted.
        let has_tone = |k: usize| greys.get(k).is_none_or(|&grey| (grey > middle) == is_light);
        let is_inside = |&k: &usize| {
            [k + 2, k.wrapping_sub(2), k + 2 * width, k.wrapping_sub(2 * width), k]
                .into_iter()
                .all(has_tone)
        };
        let mut counts = [0_usize; 32];
        for k in (0..greys.len()).filter(is_inside) {
            counts[((greys[k] - low) / (high - low) * 31.99).clamp(0.0, 31.0) as usize] += 1;
        }
        counts
    };
    let bins_per_tone = if picture.info.is_lossy { 4 } else { 2 };
    let histograms = [false, true].map(histogram);
    // A tone with no interior is an outline, or a caption over low relief, so the other tone must be flatter.
    let min_percent = if histograms.contains(&[0; 32]) { 98 } else { 90 };
    let is_one_tone = |counts: &[usize; 32]| {
        let peak =
            counts.windows(bins_per_tone).map(|bins| bins.iter().sum::<usize>()).max().unwrap_or(0);
        100 * peak >= min_percent * counts.iter().sum::<usize>()
    };
    // Paper that has been scanned or photographed is grainy or shaded, but under 1 pixel in 2000 is mid-grey.
    let is_scan = || {
        let [ink, paper] = histograms.map(|counts| counts.iter().sum::<usize>());
        let between: usize = histograms.iter().flat_map(|counts| &counts[12..19]).sum();
        paper > ink && 2000 * between < paper
    };
    // Where a row changes tone, three steps must on average span 30% of the range of greys.
    let has_sharp_edges = || {
        let steps = greys.windows(4).filter(|run| (run[1] > middle) != (run[2] > middle));
        let (count, sum) = steps
            .fold((0.0, 0.0), |(count, sum), run| (count + 1.0, sum + (run[0] - run[3]).abs()));
        sum >= 0.3 * count * (high - low)
    };
    (high - low > 1e-3 && (histograms.iter().all(is_one_tone) || is_scan()) && has_sharp_edges())
        .then_some(middle)
}

/// Interprets a two-tone picture. Black is the sea, unless it is clearly ink on paper: it covers less than half
/// of the planet, and under two fifths of the picture's border.
fn two_tones(
    picture: &HeightmapPicture,
    greys: &[f32],
    is_inverted: bool,
) -> Option<Interpretation> {
    let (middle, [width, height]) = (two_tone_threshold(picture, greys)?, picture.size);
    let is_void = |k: usize| picture.is_void(k);
    let sides = (0..height).flat_map(|y| [y * width, y * width + width - 1]);
    let rim: Vec<usize> =
        sides.chain((0..width).flat_map(|x| [x, (height - 1) * width + x])).collect();
    let is_paper = picture.area_fraction(|k| greys[k] > middle) > 0.5
        && 5 * rim.iter().filter(|&&k| greys[k] > middle || is_void(k)).count() > 3 * rim.len();
    let is_land = (0..greys.len()).map(|k| !is_void(k) && (greys[k] > middle) != is_paper);
    let sea_name = if is_paper { "white" } else { "black" };
    Some(coast_only(picture, is_land.collect(), sea_name, is_inverted, true))
}

/// Interprets a picture that shows only coasts. `mark` names the sea's colour. With `may_be_lines`, land that
/// is drawn as outlines is filled in.
fn coast_only(
    picture: &HeightmapPicture,
    is_land: Vec<bool>,
    mark: &str,
    is_inverted: bool,
    may_be_lines: bool,
) -> Interpretation {
    let filled = may_be_lines.then(|| outline::filled(picture, &is_land)).flatten();
    let warning = filled.as_ref().filter(|filled| filled.has_gaps).map(|_| {
        "has thin lines that enclose nothing; if they are coasts, close them or fill the land in".to_owned()
    });
    let is_filled = filled.as_ref().is_some_and(|filled| filled.is_land != is_land);
    let is_land = filled.map_or(is_land, |filled| filled.is_land);
    let sea = drawn_sea(is_land.iter().map(|&is_land| is_land != is_inverted), SeaMark::Explicit);
    let description = format!(
        "coasts with {mark}{} as {}, and hills of its own",
        if is_filled { " outside the lines" } else { "" },
        if is_inverted { "land" } else { "sea" }
    );
    let shades = sea.is_land.iter().map(|&is_land| u8::from(is_land).into()).collect();
    Interpretation {
        shades,
        shading: ShadeMeaning::Flat,
        sea: Some(sea),
        description,
        warning,
        ambiguous_coast: None,
    }
}
