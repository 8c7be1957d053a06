//! Parses the lines of a map file that start with one of hexorb's keywords.

use std::path::Path;
use std::sync::Arc;

use glam::DVec2;

use crate::ValueError;
use crate::hex::{SIDE_NAMES, Side, Stagger};
use crate::panzer::terrain::{MAX_HINDRANCE, MAX_LEVEL, checked_name};
use crate::panzer::tokens::Tokens;
use crate::panzer::{
    Anchor, Army, Counter, CounterStatus, CutOrigin, PanzerMap, SideFeature, Underlay, UnitKind,
};

/// Applies a keyword line to the map. Returns the line's trailing comment, which may be empty.
pub(super) fn apply<'a>(
    map: &mut PanzerMap,
    folder: &Path,
    keyword: &str,
    mut tokens: Tokens<'a>,
) -> Result<&'a str, ValueError> {
    let id_style = map.id_style;
    let hex_id = |tokens: &mut Tokens<'_>| id_style.parse(tokens.word().unwrap_or_default());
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
            let (hex, cell, seed) = (hex_id(&mut tokens)?, tokens.parsed()?, tokens.parsed()?);
            map.origin = Some(CutOrigin { hex, cell, seed });
        }
        "terrain" => define_terrain(map, &mut tokens)?,
        "unit" => {
            let kind = tokens.one_of("unit", UnitKind::NAMES, UnitKind::ALL)?;
            Arc::make_mut(&mut map.table).units[kind as usize] = tokens.height(0)?;
        }
        "hindrance-limit" => {
            let limit = tokens.whole_number("hindrance limit", 1, MAX_HINDRANCE.into())?;
            Arc::make_mut(&mut map.table).hindrance_limit = limit as u8;
        }
        // The style was read before any line, since it decides which lines are hexes.
        "ids" => drop(tokens.word()),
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
            let id = hex_id(&mut tokens)?;
            let pixel =
                DVec2::new(tokens.number("pixel", -1e6, 1e6)?, tokens.number("pixel", -1e6, 1e6)?);
            let no_underlay = || ValueError::new("anchor", id, "it needs an `underlay` line");
            map.underlay.as_mut().ok_or_else(no_underlay)?.anchors.push(Anchor { id, pixel });
        }
        "side" => {
            let hex = map.on_map(hex_id(&mut tokens)?)?;
            let side = tokens.one_of("side", SIDE_NAMES, Side::ALL)?;
            let kind = tokens.one_of("hexside feature", SideFeature::NAMES, SideFeature::ALL)?;
            map.set_side_feature(hex, side, kind, true);
        }
        // The only keyword left is `counter`.
        _ => {
            let counter = Counter {
                at: map.id(map.on_map(hex_id(&mut tokens)?)?),
                army: tokens.one_of("counter's side", Army::NAMES, Army::ALL)?,
                facing: tokens.one_of("facing", SIDE_NAMES, Side::ALL)?,
                status: tokens.one_of("status", CounterStatus::NAMES, CounterStatus::ALL)?,
                name: tokens.quoted()?.unwrap_or_default(),
                kind: unit_kind(&mut tokens),
                own_height: own_height(&mut tokens)?,
            };
            Arc::make_mut(&mut map.counters).push(counter);
        }
    }

    if tokens.is_at_end() {
        return Ok(tokens.rest());
    }
    let remedy = match keyword {
        "counter" => {
            "after the name come only tank, infantry or upstairs, and a height such as height2.5"
                .to_owned()
        }
        _ => format!("a `{keyword}` line ends before it; start a comment with #"),
    };
    Err(ValueError::new("ending", tokens.rest(), remedy))
}

/// Consumes a counter's kind, if one comes next.
fn unit_kind(tokens: &mut Tokens<'_>) -> UnitKind {
    let mut after = *tokens;
    let kind = after.one_of("unit", UnitKind::NAMES, UnitKind::ALL);
    kind.inspect(|_| *tokens = after).unwrap_or_default()
}

/// Consumes a counter's own height, such as `height2.5`, if one comes next.
fn own_height(tokens: &mut Tokens<'_>) -> Result<Option<i16>, ValueError> {
    let word = tokens.peek_word().unwrap_or_default().to_lowercase();
    let Some(levels) = word.strip_prefix("height") else { return Ok(None) };
    tokens.word();
    Tokens(levels).height(0).map(Some)
}

fn define_terrain(map: &mut PanzerMap, tokens: &mut Tokens<'_>) -> Result<(), ValueError> {
    let name = checked_name(tokens.word().unwrap_or_default())?;
    let height = tokens.height(-MAX_LEVEL)?;
    let (mut like, mut hindrance) = (None, None);
    while tokens.peek_word().is_some() {
        const WORDS: [&str; 3] = ["like", "hinders", "blocks"];
        match tokens.one_of("word", WORDS, WORDS)? {
            "like" => like = Some(tokens.word().unwrap_or_default().to_lowercase()),
            "hinders" => {
                hindrance = Some(tokens.whole_number("hindrance", 1, MAX_HINDRANCE.into())? as u8)
            }
            _ => hindrance = Some(0),
        }
    }
    Arc::make_mut(&mut map.table).define(&name, height, like.as_deref(), hindrance)
}
