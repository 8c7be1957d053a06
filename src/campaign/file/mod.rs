//! The world file: a ZIP archive of `world.json`, the base level's columns, and the stored people.

mod archive;
mod columns;
mod notes;
mod people;
mod placement;
mod play;
mod v1;
mod v2;
mod v3;
mod world_json;

use std::io::{Cursor, Read, Seek};
use std::path::Path;

use serde::Deserialize;

use super::{Campaign, ContentLimit};
use crate::io::paths::{absolute, folder_of};
use crate::io::text_file::{self, ParseError, ReadError};
use crate::people::Gazetteer;
use crate::world::{BaseLayer, Refinement};
use archive::{Archive, damaged, unusable};
use world_json::{LATEST_FORMAT, WorldJson};

pub(crate) const EXTENSION: &str = "hexorb";
const JSON_NAME: &str = "world.json";
const MAX_JSON_BYTES: usize = 128 << 20;
const MAX_FILE_BYTES: u64 = 160 << 20;

/// The part of `world.json` that every format has.
#[derive(Deserialize)]
struct Versions {
    format: u32,
    refinement: u32,
}

/// Whether a file looks like a world, by its extension or its ZIP signature.
pub(crate) fn is_world(path: &Path) -> bool {
    crate::io::paths::has_extension(path, EXTENSION)
        || text_file::beginning(path).starts_with("PK\u{3}\u{4}")
}

/// Encodes a campaign in the newest format, given its base level and its people. Equal worlds give equal bytes.
/// The path of a tracing is written relative to `folder`, if there is one.
pub(crate) fn bytes(
    campaign: &Campaign,
    layer: &BaseLayer,
    people: Option<&Gazetteer>,
    folder: Option<&Path>,
) -> std::io::Result<Vec<u8>> {
    let people = people.filter(|_| campaign.people_recipe.is_some());
    let json = serde_json::to_vec_pretty(&WorldJson::of(campaign, layer, folder))?;
    if json.len() > MAX_JSON_BYTES {
        return Err(std::io::Error::other("its notes and edits come to more than 128 MB"));
    }
    let mut columns = columns::write(layer);
    if let Some(people) = people {
        columns.extend(people::write(people, &columns)?);
    }
    archive::pack([(JSON_NAME.to_owned(), json)].into_iter().chain(columns))
}

pub(crate) fn load(path: &Path) -> Result<Campaign, ReadError> {
    let opened = || {
        let found = path.metadata().map_err(ParseError::io)?;
        if !found.is_file() || found.len() > MAX_FILE_BYTES {
            return Err(ParseError::whole("a world is a file of at most 160 MB"));
        }
        read(Cursor::new(std::fs::read(path).map_err(ParseError::io)?))
    };
    let mut campaign = opened().map_err(|error| error.in_file(path))?;
    if let Some(tracing) = &mut campaign.tracing {
        tracing.image = absolute(&folder_of(path).join(&tracing.image));
    }
    Ok(campaign)
}

pub(crate) fn read(file: impl Read + Seek) -> Result<Campaign, ParseError> {
    let mut archive = Archive::open(file)?;
    let text = &archive.unpack_json(JSON_NAME, MAX_JSON_BYTES)?;
    let Versions { format, refinement } = serde_json::from_slice(text).map_err(damaged)?;
    let latest = Refinement::LATEST.number();
    if format > LATEST_FORMAT || refinement > latest {
        return Err(ParseError::whole(format!(
            "it is from a newer hexorb (format {format}, refinement {refinement}; this one reads {LATEST_FORMAT} and {latest})"
        )));
    }
    let known_refinement = Refinement::new(refinement).map_err(damaged)?;
    if format == 0 || (format == 1 && known_refinement != Refinement::V1) {
        return Err(damaged(format!("format {format} does not hold refinement {refinement}")));
    }
    let layer = columns::read(&mut archive, known_refinement, None)?;
    let json = WorldJson::parse(text, format).map_err(damaged)?;
    json.check_limits()?;
    let mut campaign = json.into_campaign(layer).map_err(unusable)?;
    ContentLimit::OWN_REALMS.check_stored(campaign.own_realm_count())?;
    campaign.people_recipe = people::read(&mut archive, &campaign.recipe)?;
    campaign.has_unknown_content |= archive.has_other_files();
    Ok(campaign)
}
