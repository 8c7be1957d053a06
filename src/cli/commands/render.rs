//! `hexorb render`: draws the view to a PNG file, without a window.

use std::path::PathBuf;

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};

use crate::ValueError;
use crate::cli::Failure;
use crate::cli::options::given::GivenFlags;
use crate::cli::options::overwrite::{OverwriteOptions, write_file};
use crate::cli::options::values::size;
use crate::cli::options::view::ViewOptions;
use crate::export::overwrite::{OutputKind, PlannedOutput};
use crate::io::atomic_file::AtomicFile;
use crate::io::paths::{file_name, has_extension};

/// A picture this wide and tall just fits wgpu's largest buffer.
const MAX_SIDE_PX: u32 = 8192;

#[derive(clap::Args)]
pub(crate) struct RenderOptions {
    /// The PNG file to write
    out: PathBuf,
    /// The picture's width and height in pixels, up to 8192 each
    #[arg(long, value_name = "WxH", default_value = "1280x800", allow_hyphen_values = true, value_parser = size(1..=MAX_SIDE_PX, "pixels"))]
    size: [u32; 2],
    #[command(flatten)]
    overwrite: OverwriteOptions,
    #[command(flatten)]
    view: ViewOptions,
}

pub(crate) fn run(options: &RenderOptions, given: &mut GivenFlags) -> Result<(), Failure> {
    if !has_extension(&options.out, "png") {
        return Err(ValueError::new("file name", file_name(&options.out), "end it in .png").into());
    }
    let launch = options.view.launch()?;
    let scan = launch.panzer.map.underlay.as_ref().map(|underlay| &underlay.image);
    let mut inputs = options.view.inputs();
    inputs.extend(scan.cloned());
    options.overwrite.check(&PlannedOutput::new(&options.out, OutputKind::Export, &inputs))?;
    options.view.warn_for_picture(given, &launch);
    if let Some(scan) = scan
        && let Err(error) = crate::io::image_file::check(scan)
    {
        crate::cli::terminal::warn(error);
    }
    // Check that the folder is writable before rendering, but leave no file open that Ctrl-C could strand.
    drop(AtomicFile::create(&options.out)?);
    let home = crate::app::documents::preferences::folder();
    let pixels = crate::app::render(&launch, options.size, home.as_deref())?;
    let rgb: Vec<u8> =
        pixels.into_iter().flat_map(|[red, green, blue, _]| [red, green, blue]).collect();
    let [width, height] = options.size;
    let mut png = Vec::new();
    PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::default())
        .write_image(&rgb, width, height, image::ExtendedColorType::Rgb8)
        .map_err(|error| Failure::Failed(format!("cannot encode the picture: {error}")))?;
    write_file(&options.out, &png)
}
