//! A raster of heights as a GeoTIFF of 32-bit floats, in metres.
//!
//! The planet is in degrees of EPSG:4326, like the GeoJSON. A region is in metres of a gnomonic projection of a
//! sphere with the planet's radius.

use std::io::{self, Cursor, Write};

use glam::DVec2;
use tiff::TiffResult;
use tiff::encoder::{TiffEncoder, colortype};
use tiff::tags::Tag;

use super::height_raster::HeightRaster;
use crate::export::error::ExportError;
use crate::grid::{LatLon, north_at};
use crate::io::image_file::geo_keys::*;

/// The value of a GeoTIFF key.
enum KeyValue {
    Code(u16),
    Number(f64),
}

/// The position of the raster's top left corner, the size of a pixel, and the keys in the order of their ids.
fn georeference(raster: &HeightRaster) -> (DVec2, DVec2, Vec<(u16, KeyValue)>) {
    use KeyValue::{Code, Number};
    let size_px = DVec2::from(raster.size_px.map(f64::from));
    let Some(panel) = &raster.panel else {
        let keys = vec![
            (MODEL_TYPE, Code(GEOGRAPHIC)),
            (RASTER_TYPE, Code(PIXEL_IS_AREA)),
            (GEOGRAPHIC_SYSTEM, Code(WGS_84)),
            (VERTICAL_UNIT, Code(METRE)),
        ];
        return (DVec2::new(-180.0, 90.0), DVec2::new(360.0, 180.0) / size_px, keys);
    };
    let (middle, [low, high]) =
        (panel.middle(), panel.bounds().map(|corner| corner * raster.radius_m));
    // A step toward the equator stays on the central meridian, and gives one to a pole too.
    let on_meridian = (middle - 0.5 * middle.y.signum() * north_at(middle)).normalize();
    let keys = vec![
        (MODEL_TYPE, Code(PROJECTED)),
        (RASTER_TYPE, Code(PIXEL_IS_AREA)),
        (GEOGRAPHIC_SYSTEM, Code(USER_DEFINED)),
        (DATUM, Code(USER_DEFINED)),
        (ANGULAR_UNIT, Code(DEGREE)),
        (ELLIPSOID, Code(USER_DEFINED)),
        (SEMI_MAJOR_AXIS, Number(raster.radius_m)),
        (SEMI_MINOR_AXIS, Number(raster.radius_m)),
        (PROJECTED_SYSTEM, Code(USER_DEFINED)),
        (PROJECTION, Code(USER_DEFINED)),
        (PROJECTION_METHOD, Code(GNOMONIC_METHOD)),
        (LINEAR_UNIT, Code(METRE)),
        (MIDDLE_LONGITUDES[0], Number(LatLon::of(on_meridian).lon_deg())),
        (MIDDLE_LATITUDES[0], Number(LatLon::of(middle).lat_deg())),
        (VERTICAL_UNIT, Code(METRE)),
    ];
    // The panel's Y runs down the picture.
    (DVec2::new(low.x, -low.y), (high - low) / size_px, keys)
}

fn encoded(raster: &HeightRaster, description: &str) -> TiffResult<Vec<u8>> {
    let (corner, pixel, keys) = georeference(raster);
    // The directory starts with its version, 1.1.0, and its number of keys.
    let (mut directory, mut numbers) = (vec![1, 1, 0, keys.len() as u16], Vec::new());
    for (id, value) in keys {
        match value {
            KeyValue::Code(code) => directory.extend([id, 0, 1, code]),
            KeyValue::Number(number) => {
                directory.extend([id, Tag::GeoDoubleParamsTag.to_u16(), 1, numbers.len() as u16]);
                numbers.push(number);
            }
        }
    }
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes)?;
    let mut image =
        encoder.new_image::<colortype::Gray32Float>(raster.size_px[0], raster.size_px[1])?;
    let tags = image.encoder();
    tags.write_tag(Tag::ImageDescription, description)?;
    tags.write_tag(Tag::ModelPixelScaleTag, &[pixel.x, pixel.y, 0.0][..])?;
    tags.write_tag(Tag::ModelTiepointTag, &[0.0, 0.0, 0.0, corner.x, corner.y, 0.0][..])?;
    tags.write_tag(Tag::GeoKeyDirectoryTag, &directory[..])?;
    if !numbers.is_empty() {
        tags.write_tag(Tag::GeoDoubleParamsTag, &numbers[..])?;
    }
    image.write_data(&raster.heights_m)?;
    Ok(bytes.into_inner())
}

pub(crate) fn write(
    output: &mut dyn Write,
    raster: &HeightRaster,
    description: &str,
) -> Result<(), ExportError> {
    Ok(output.write_all(&encoded(raster, description).map_err(io::Error::other)?)?)
}
