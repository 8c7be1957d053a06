//! The world file: a ZIP archive of `world.json` and the base level's columns.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek, Write};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Campaign, MOST_MARKERS, MOST_PAINTED_CELLS, Marker, columns};
use crate::ValueError;
use crate::grid::{CellId, Extent, Region};
use crate::io::text_file::{ParseError, ReadError};
use crate::world::{BaseLayer, Recipe, Refinement, Saved, Settings, Terrain};

pub(crate) const EXTENSION: &str = "hexorb";
const FORMAT: u32 = 1;
const CONTENTS: &str = "world.json";
const LARGEST_CONTENTS_BYTES: usize = 128 << 20;
const LARGEST_FILE_BYTES: u64 = 160 << 20;

#[derive(Serialize, Deserialize)]
struct Versions {
    format: u32,
    refinement: u32,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    format: u32,
    refinement: u32,
    seed: String,
    land_percent: f64,
    radius_km: f64,
    plates: u8,
    ruggedness: f64,
    warmth_c: f64,
    wetness: f64,
    markers: Vec<Marker>,
    regions: BTreeMap<String, StoredRegion>,
    /// For each terrain, the ids of its cells with spaces between.
    terrain: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct StoredRegion {
    #[serde(with = "super::as_text")]
    middle: CellId,
    #[serde(flatten)]
    extent: StoredExtent,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum StoredExtent {
    Rings(u32),
    Hexes([u32; 2]),
}

/// Whether a file is meant as a world, by its name or its first bytes.
pub(crate) fn is_world(path: &Path) -> bool {
    crate::io::paths::has_extension(path, EXTENSION)
        || crate::io::text_file::beginning(path).starts_with("PK\u{3}\u{4}")
}

/// The file of a campaign whose finished base level is `base_layer`. Equal worlds give equal bytes.
pub(crate) fn bytes(campaign: &Campaign, base_layer: &BaseLayer) -> std::io::Result<Vec<u8>> {
    let settings = &campaign.recipe.settings;
    let mut terrain: BTreeMap<String, String> = BTreeMap::new();
    for (cell, painted) in campaign.recipe.set_cells.iter() {
        let ids = terrain.entry(painted.name().to_owned()).or_default();
        ids.extend([if ids.is_empty() { "" } else { " " }, &cell.to_string()]);
    }
    let stored = |region: &Region| StoredRegion {
        middle: region.middle(),
        extent: match region.extent() {
            Extent::Rings(rings) => StoredExtent::Rings(rings),
            Extent::Hexes(size) => StoredExtent::Hexes(size),
        },
    };
    let contents = serde_json::to_vec_pretty(&Contents {
        format: FORMAT,
        refinement: base_layer.refinement.number(),
        seed: campaign.seed_name(),
        land_percent: settings.land_percent(),
        radius_km: settings.radius_km(),
        plates: settings.plates(),
        ruggedness: settings.ruggedness(),
        warmth_c: settings.warmth_c(),
        wetness: settings.wetness(),
        markers: campaign.markers.to_vec(),
        regions: campaign
            .regions
            .iter()
            .map(|(name, region)| (name.clone(), stored(region)))
            .collect(),
        terrain,
    })?;
    if contents.len() > LARGEST_CONTENTS_BYTES {
        return Err(std::io::Error::other("its notes and edits come to more than 128 MB"));
    }
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let columns =
        columns::COLUMNS.map(|(name, _)| name).into_iter().zip(columns::encode(base_layer));
    for (name, bytes) in [(CONTENTS, contents)].into_iter().chain(columns) {
        archive.start_file(
            name,
            zip::write::SimpleFileOptions::default()
                .compression_method(zip::CompressionMethod::Deflated),
        )?;
        archive.write_all(&bytes)?;
    }
    Ok(archive.finish()?.into_inner())
}

pub(crate) fn load(path: &Path) -> Result<Campaign, ReadError> {
    let opened = || {
        let found = path.metadata().map_err(ParseError::whole)?;
        if !found.is_file() || found.len() > LARGEST_FILE_BYTES {
            return Err(ParseError::whole("a world is a file of at most 160 MB"));
        }
        read(Cursor::new(std::fs::read(path).map_err(ParseError::whole)?))
    };
    opened().map_err(|fault| fault.in_file(path))
}

fn damaged(reason: impl std::fmt::Display) -> ParseError {
    ParseError::whole(format!("it is damaged, cut short or not a hexorb world ({reason})"))
}

/// Unpacks no more than `most` bytes, whatever the archive claims.
fn entry(
    archive: &mut zip::ZipArchive<impl Read + Seek>,
    name: &str,
    most: usize,
) -> Result<Vec<u8>, ParseError> {
    let (entry, mut bytes) =
        (archive.by_name(name).map_err(|error| damaged(format!("{name}: {error}")))?, Vec::new());
    let claimed = entry.size();
    if claimed > most as u64
        || entry
            .take(most as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| damaged(format!("{name}: {error}")))?
            > most
    {
        return Err(ParseError::whole(format!(
            "its {name} unpacks to {} bytes, and the limit is {most}",
            claimed.max(most as u64 + 1)
        )));
    }
    Ok(bytes)
}

pub(crate) fn read(file: impl Read + Seek) -> Result<Campaign, ParseError> {
    let mut archive = zip::ZipArchive::new(file).map_err(damaged)?;
    let text = entry(&mut archive, CONTENTS, LARGEST_CONTENTS_BYTES)?;
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text);
    let Versions { format, refinement } = serde_json::from_slice(text).map_err(damaged)?;
    let latest = Refinement::LATEST.number();
    if format > FORMAT || refinement > latest {
        return Err(ParseError::whole(format!(
            "it is from a newer hexorb (format {format}, refinement {refinement}; this one reads {FORMAT} and {latest})"
        )));
    }
    let mut columns: [Vec<u8>; 6] = Default::default();
    for (column, (name, size)) in columns.iter_mut().zip(columns::COLUMNS) {
        *column = Some(entry(&mut archive, name, size)?)
            .filter(|bytes| bytes.len() == size)
            .ok_or_else(|| damaged(format!("{name} is too short")))?;
    }
    let base_layer = columns::decode(Refinement::new(refinement).map_err(damaged)?, columns);
    base_layer.flaw().map_or(Ok(()), |flaw| Err(damaged(flaw)))?;
    campaign(serde_json::from_slice(text).map_err(damaged)?, base_layer).map_err(damaged)
}

fn campaign(contents: Contents, base_layer: BaseLayer) -> Result<Campaign, ValueError> {
    let settings = Settings::default()
        .with_seed(contents.seed.parse()?)
        .with_land_percent(contents.land_percent)?
        .with_radius_km(contents.radius_km)?
        .with_plates(contents.plates)?;
    let settings = settings
        .with_ruggedness(contents.ruggedness)?
        .with_warmth_c(contents.warmth_c)?
        .with_wetness(contents.wetness)?;
    let painted: usize = contents.terrain.values().map(|ids| ids.split_whitespace().count()).sum();
    crate::value::within("number of edited cells", painted as f64, 0.0, MOST_PAINTED_CELLS as f64)?;
    crate::value::within(
        "number of markers",
        contents.markers.len() as f64,
        0.0,
        MOST_MARKERS as f64,
    )?;
    let mut set_cells = BTreeMap::new();
    for (name, ids) in &contents.terrain {
        let terrain = Terrain::ALL
            .into_iter()
            .find(|terrain| terrain.name() == name)
            .ok_or_else(|| ValueError::new("terrain", name, "use a name such as forest"))?;
        for id in ids.split_whitespace() {
            set_cells.insert(id.parse()?, terrain);
        }
    }
    let region = |(name, stored): (String, StoredRegion)| {
        let extent = match stored.extent {
            StoredExtent::Rings(rings) => Extent::Rings(rings),
            StoredExtent::Hexes(size) => Extent::Hexes(size),
        };
        Ok((name, Region::new(stored.middle, extent)?))
    };
    Ok(Campaign {
        recipe: Recipe {
            saved: Some(Saved { layer: Arc::new(base_layer), settings: settings.clone() }),
            settings,
            strokes: Arc::default(),
            set_cells: Arc::new(set_cells),
        },
        seed_text: Some(contents.seed),
        markers: Arc::new(contents.markers),
        regions: Arc::new(
            contents.regions.into_iter().map(region).collect::<Result<_, ValueError>>()?,
        ),
    })
}
