//! Parses the lines of a map file that start with one of hexorb's keywords.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use crate::ValueError;
use crate::hex::{SIDE_NAMES, Side, Stagger};
use crate::panzer::terrain::{MAX_LEVEL, TENTHS};
use crate::panzer::tokens::Tokens;
use crate::panzer::{
    Anchor, Army, Counter, CounterStatus, CutOrigin, PanzerMap, SideFeature, Underlay,
};

/// Applies a keyword line to the map. Returns the line's trailing comment, which may be empty.
pub(super) fn apply<'a>(
    map: &mut PanzerMap,
    folder: &Path,
    keyword: &str,
    mut tokens: Tokens<'a>,
) -> Result<&'a str, ValueError> {
    match keyword {
        "title" => {
            map.title =
                tokens.quoted()?.unwrap_or_else(|| std::mem::take(&mut tokens.0).trim().to_owned())
        }
        "hex-size" => map.hex_size_m = tokens.number("hex size in metres", 0.1, 1e6)?,
        "columns" => {
            let staggers = [Stagger::EvenLower, Stagger::OddLower];
            map.stagger = tokens.one_of("stagger", ["even-lower", "odd-lower"], staggers)?;
        }
        "north" => map.north_deg = Some(tokens.number("bearing of north", -360.0, 360.0)?),
        "level-metres" => {
            let level_m = tokens.number("metres to a level", 0.01, 1e5)?;
            map.levels_m = Some([level_m, tokens.number("height of level 0", -1e5, 1e5)?]);
        }
        "cut-from" => {
            let (hex, cell, seed) = (tokens.parsed()?, tokens.parsed()?, tokens.parsed()?);
            map.origin = Some(CutOrigin { hex, cell, seed });
        }
        "terrain" => define_terrain(map, &mut tokens)?,
        "underlay" => {
            let path = tokens.quoted()?.ok_or_else(|| {
                ValueError::new("underlay", tokens.rest(), "give the image's path in quotes")
            })?;
            let opacity_percent = if tokens.peek_word().is_some() {
                tokens.number("opacity", 0.0, 100.0)? as u8
            } else {
                Underlay::DEFAULT_OPACITY_PERCENT
            };
            let image = folder.join(path.replace('\\', "/"));
            map.underlay = Some(Underlay { image, anchors: Vec::new(), opacity_percent });
        }
        "anchor" => {
            let id = tokens.parsed()?;
            let pixel =
                DVec2::new(tokens.number("pixel", -1e6, 1e6)?, tokens.number("pixel", -1e6, 1e6)?);
            let no_underlay = || ValueError::new("anchor", id, "it needs an `underlay` line");
            map.underlay.as_mut().ok_or_else(no_underlay)?.anchors.push(Anchor { id, pixel });
        }
        "side" => {
            let hex = map.on_map(tokens.parsed()?)?;
            let side = tokens.one_of("side", SIDE_NAMES, Side::ALL)?;
            let kind = tokens.one_of("hexside feature", SideFeature::NAMES, SideFeature::ALL)?;
            map.set_side_feature(hex, side, kind, true);
        }
        // The only keyword left is `counter`.
        _ => {
            let counter = Counter {
                at: map.id(map.on_map(tokens.parsed()?)?),
                army: tokens.one_of("counter's side", Army::NAMES, Army::ALL)?,
                facing: tokens.one_of("facing", SIDE_NAMES, Side::ALL)?,
                status: tokens.one_of("status", CounterStatus::NAMES, CounterStatus::ALL)?,
                name: tokens.quoted()?.unwrap_or_default(),
            };
            Arc::make_mut(&mut map.counters).push(counter);
        }
    }

    match tokens.rest() {
        comment if comment.is_empty() || comment.starts_with('#') => Ok(comment),
        extra => {
            let remedy = format!("a `{keyword}` line ends before it; start a comment with #");
            Err(ValueError::new("ending", extra, remedy))
        }
    }
}

fn define_terrain(map: &mut PanzerMap, tokens: &mut Tokens<'_>) -> Result<(), ValueError> {
    let name = tokens.word().unwrap_or_default().to_lowercase();
    if !name.starts_with(char::is_alphabetic) || name.starts_with("height") {
        let remedy = "name it with a word, as in `terrain orchard 1.5 like woods`";
        return Err(ValueError::new("terrain", name, remedy));
    }
    let levels = tokens.number("height", -f64::from(MAX_LEVEL), f64::from(MAX_LEVEL))?;
    let tenths = levels * f64::from(TENTHS);
    if (tenths - tenths.round()).abs() > 1e-6 {
        return Err(ValueError::new("height", levels, "use whole tenths of a level, as in 1.5"));
    }
    let mut like = None;
    if tokens.peek_word().is_some() {
        tokens.one_of("word", ["like"], [()])?;
        like = Some(tokens.word().unwrap_or_default().to_lowercase());
    }
    Arc::make_mut(&mut map.table).define(&name, tenths.round() as i16, like.as_deref())
}
