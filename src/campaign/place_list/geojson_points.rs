//! Reads a list of places from GeoJSON points, or from the JSON that `hexorb places` prints.

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::PlaceList;
use super::fields::{Column, Fields};
use crate::campaign::ContentLimit;
use crate::io::text_file::ParseError;

/// The size limit for one feature. It has room for three notes of the greatest length, with every letter escaped.
const MAX_FEATURE_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct Document<'a> {
    #[serde(borrow, alias = "places")]
    features: Option<Vec<&'a RawValue>>,
    #[serde(borrow)]
    geometry: Option<&'a RawValue>,
}

pub(super) fn read(text: &str, list: &mut PlaceList) -> Result<(), ParseError> {
    ContentLimit::check_json(text.as_bytes())?;
    let features = match serde_json::from_str(text).map_err(ParseError::json)? {
        Document { features: Some(features), .. } => {
            Vec::from_iter(features.into_iter().map(RawValue::get))
        }
        Document { geometry: Some(_), .. } => vec![text],
        _ => return Err(ParseError::whole("it is JSON, but has no GeoJSON features")),
    };
    let (mut counted_to, mut line) = (0, 1);
    for (feature, number) in features.into_iter().zip(1..) {
        let start = feature.as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted_to, start)..start].matches('\n').count();
        // Many programs write a whole file on one line, so the feature's number is given too.
        let numbered = |error: ParseError| {
            ParseError::on_line(line, format!("feature {number}: {}", error.reason))
        };
        let fields = fields(feature, list).map_err(numbered)?;
        list.add(line, &fields).map_err(numbered)?;
    }
    Ok(())
}

fn fields(feature: &str, list: &mut PlaceList) -> Result<Fields, ParseError> {
    if feature.len() > MAX_FEATURE_BYTES {
        return Err(ParseError::whole("it is larger than the limit of 1 MB"));
    }
    let feature: Value = serde_json::from_str(feature).map_err(ParseError::json)?;
    let (geometry, mut fields) = (&feature["geometry"], Fields::default());
    let properties =
        if feature.get("geometry").is_some() { &feature["properties"] } else { &feature };
    let given = properties
        .as_object()
        .into_iter()
        .flatten()
        .filter(|(_, value)| !value.is_null() && **value != "");
    let columns = Column::of_headings(given.clone().map(|(name, _)| name.as_str()));
    for ((name, value), column) in given.zip(columns) {
        match (column, value) {
            (Some(column), Value::String(text)) => fields.add(column, text),
            (Some(column), Value::Number(_) | Value::Bool(_)) => {
                fields.add(column, &value.to_string())
            }
            _ => list.note_unread(name),
        }
    }
    let coordinates = match (geometry["type"].as_str(), &geometry["coordinates"]) {
        (None, _) => return Ok(fields),
        (Some("Point"), point) => point,
        (Some("MultiPoint"), points) if points[1].is_null() => &points[0],
        _ => return Err(ParseError::whole("it is not a single point")),
    };
    for (column, degrees) in [(Column::Lon, &coordinates[0]), (Column::Lat, &coordinates[1])] {
        fields.add(column, &degrees.as_str().map_or_else(|| degrees.to_string(), str::to_owned));
    }
    Ok(fields)
}
