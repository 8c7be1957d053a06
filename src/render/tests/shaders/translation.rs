//! Translates a pipeline's shaders into the oldest version of each language that wgpu may ask for.

use std::error::Error;

use naga::back::pipeline_constants::process_overrides;
use naga::back::{glsl, hlsl, msl};
use naga::valid::ModuleInfo;
use naga::{Module, ShaderStage};

/// The version of Metal's language in macOS 10.13.
const MSL_VERSION: (u8, u8) = (2, 0);
/// The shader model that FXC compiles.
const SHADER_MODEL: hlsl::ShaderModel = hlsl::ShaderModel::V5_1;
const GLSL_ES_VERSION: u16 = 300;

pub(super) fn translate(
    module: &Module,
    info: &ModuleInfo,
    (vertex, fragment): (&str, Option<&str>),
) -> Result<(), Box<dyn Error>> {
    // In HLSL, a vertex shader's outputs must match the fragment shader's inputs.
    let next_stage = fragment.and_then(|name| hlsl::FragmentEntryPoint::new(module, name));
    let stages = [(ShaderStage::Vertex, Some(vertex)), (ShaderStage::Fragment, fragment)];
    for (stage, name) in stages {
        let Some(name) = name else { continue };
        // This also removes all that the entry point does not use.
        let (module, info) =
            process_overrides(module, info, Some((stage, name)), &Default::default())?;
        let entry_point = Some((stage, name.to_owned()));

        let options = hlsl::Options { shader_model: SHADER_MODEL, ..Default::default() };
        let pipeline = hlsl::PipelineOptions { entry_point: entry_point.clone() };
        let next_stage = next_stage.as_ref().filter(|_| stage == ShaderStage::Vertex);
        let mut text = String::new();
        let written =
            hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, next_stage)?;
        written.entry_point_names.into_iter().next().ok_or("no entry point in HLSL")??;

        let options = msl::Options { lang_version: MSL_VERSION, ..Default::default() };
        let pipeline = msl::PipelineOptions { entry_point, ..Default::default() };
        let (_, written) = msl::write_string(&module, &info, &options, &pipeline)?;
        written.entry_point_names.into_iter().next().ok_or("no entry point in MSL")??;

        let version = glsl::Version::new_gles(GLSL_ES_VERSION);
        let options = glsl::Options { version, ..Default::default() };
        let (entry_point, multiview) = (name.to_owned(), None);
        let pipeline = glsl::PipelineOptions { shader_stage: stage, entry_point, multiview };
        glsl::Writer::new(String::new(), &module, &info, &options, &pipeline, Default::default())?
            .write()?;
    }
    Ok(())
}
