//! Checks every variant of every shader without a GPU, and translates it for each back end as wgpu does.

mod fxc;
mod grammar;
mod translation;
mod variants;

use naga::valid::{Capabilities, ValidationFlags, Validator};
use rayon::prelude::*;

use crate::render::gpu::wgsl::WgslStruct;
use crate::render::passes::frame::FrameUniforms;
use crate::render::passes::pipelines::PipelineKind;
use crate::render::passes::shadows::ShadowUniforms;
use crate::render::passes::solid::{SolidPipeline, SolidUniforms};
use crate::render::{PipelineSpec, QualityTier};

fn parse(source: &str) -> naga::Module {
    naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)))
}

/// One pipeline of each label. The variants of a pipeline differ only in the values of their constants.
fn one_of_each_pipeline() -> Vec<PipelineSpec> {
    let mut specs = variants::all();
    specs.sort_by_key(|spec| spec.label);
    specs.dedup_by_key(|spec| spec.label);
    specs
}

#[test]
fn every_shader_variant_validates_and_translates_to_hlsl_msl_and_glsl() {
    variants::all().into_par_iter().for_each(|spec| {
        let source = spec.source();
        let module = parse(&source);
        let info = Validator::new(ValidationFlags::all(), Capabilities::default())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        if let Err(error) = translation::translate(&module, &info, spec.entry_points("colour")) {
            let switches = source.lines().filter(|line| line.ends_with(" = true;"));
            panic!("{} with {}: {error}", spec.label, String::from_iter(switches));
        }
    });
}

#[test]
fn every_shader_file_is_in_a_checked_variant() {
    let sources = Vec::from_iter(one_of_each_pipeline().iter().map(PipelineSpec::source));
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/shaders")).unwrap() {
        let path = file.unwrap().path();
        let text = std::fs::read_to_string(&path).unwrap();
        assert!(sources.iter().any(|source| source.contains(&text)), "{}", path.display());
    }
}

#[test]
fn no_shader_mixes_operators_that_wgsl_wants_parentheses_for() {
    for spec in one_of_each_pipeline() {
        assert_eq!(grammar::first_line_with_mixed_operators(&spec.source()), None);
    }
}

#[test]
fn no_shader_does_what_fxc_refuses() {
    for spec in one_of_each_pipeline() {
        assert_eq!(fxc::refused_functions(&parse(&spec.source())), [""; 0], "{}", spec.label);
    }
}

fn assert_same_layout<T: WgslStruct>(module: &naga::Module) {
    let found = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(T::NAME));
    let naga::TypeInner::Struct { members, span } = &found.unwrap().1.inner else { panic!() };
    let offsets = Vec::from_iter(members.iter().map(|member| member.offset as usize));
    assert_eq!(offsets, Vec::from_iter(T::FIELDS.iter().map(|field| field.2)));
    assert_eq!(*span as usize, size_of::<T>());
}

#[test]
fn the_uniforms_have_the_same_layout_in_rust_and_wgsl() {
    let module = parse(&SolidPipeline::Prisms.spec().source());
    assert_same_layout::<FrameUniforms>(&module);
    assert_same_layout::<SolidUniforms>(&module);
    let module = parse(&PipelineKind::GroundShadows.spec(Some(1), QualityTier::Full).source());
    assert_same_layout::<ShadowUniforms>(&module);
}
