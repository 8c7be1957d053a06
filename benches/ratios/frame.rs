//! Whole frames, from the first work on the CPU until the GPU has finished.

use hexorb::bench::Frames;
use hexorb::grid::Level;

use crate::race::{Target, race, report, seconds};

pub const SIZE_PX: [u32; 2] = [1280, 800];

const ONE_TEXEL_SHADER: &str = "
@group(0) @binding(0) var picture: texture_2d<f32>;
@vertex fn vertex(@builtin(vertex_index) k: u32) -> @builtin(position) vec4f {
    return vec4f(f32(k / 2u) * 4.0 - 1.0, f32(k % 2u) * 4.0 - 1.0, 0.0, 1.0);
}
@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(at.xy), 0);
}";

pub fn run() {
    let globe = |level| {
        Frames::of_globe(Level::new(level).unwrap(), SIZE_PX)
            .unwrap_or_else(|error| panic!("{error}"))
    };
    let (mut coarse, mut fine, plain) = (globe(5), globe(9), globe(0));
    let baseline = one_texel_pass(&plain);
    let [level_5, level_9, one_texel] = race(
        61,
        [
            &mut || seconds(|| coarse.draw().unwrap()),
            &mut || seconds(|| fine.draw().unwrap()),
            &mut || seconds(&baseline),
        ],
    );
    report(
        "a frame of the globe from level-9 tiles",
        level_9,
        "a frame at level 5",
        level_5,
        Target::AtMostTimes(2.0),
    );
    report(
        "a frame at level 5",
        level_5,
        "a pass that reads one texel a pixel",
        one_texel,
        Target::AtMostTimes(4.0),
    );
    eprintln!("Frames were drawn by {}.", plain.gpu().0.get_info().name);
}

fn one_texel_pass(frames: &Frames) -> impl Fn() {
    let (_, device, queue, view) = frames.gpu();
    let format = wgpu::TextureFormat::Rgba8Unorm;
    let source = wgpu::ShaderSource::Wgsl(ONE_TEXEL_SHADER.into());
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        multiview_mask: None,
        cache: None,
    });
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: SIZE_PX[0], height: SIZE_PX[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let picture = texture.create_view(&Default::default());
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[wgpu::BindGroupEntry {
            binding: 0,
            resource: wgpu::BindingResource::TextureView(&picture),
        }],
    });
    move || {
        let mut encoder = device.create_command_encoder(&Default::default());
        let colour = wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target: None,
            ops: Default::default(),
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(colour)],
            ..Default::default()
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }
}
