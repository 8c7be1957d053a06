//! Whole frames, from the first work on the CPU until the GPU has finished.

use hexorb::bench::Frames;
use hexorb::grid::Level;

use crate::race::{Target, race, report, report_count, seconds};

pub const SIZE_PX: [u32; 2] = [1280, 800];

const ONE_TEXEL_SHADER: &str = "
@group(0) @binding(0) var picture: texture_2d<f32>;
@vertex fn vertex(@builtin(vertex_index) k: u32) -> @builtin(position) vec4f {
    return vec4f(f32(k / 2u) * 4.0 - 1.0, f32(k % 2u) * 4.0 - 1.0, 0.0, 1.0);
}
@fragment fn fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(at.xy), 0);
}";

const LARGE_PX: [u32; 2] = [3840, 2160];
const ONE_TEXEL: &str = "a pass that reads one texel a pixel";

/// The median seconds that each of two views takes to draw a frame.
pub fn race_frames(rounds: usize, first: &mut Frames, second: &mut Frames) -> [f64; 2] {
    let draw = |frames: &mut Frames| seconds(|| frames.draw().unwrap());
    race(rounds, [&mut || draw(first), &mut || draw(second)])
}

pub fn run() {
    hexes();
    full_detail();
    large_views();
}

/// Times Panzer frames that have an observer, so that the blind zone, the sight line and its card are all drawn.
pub fn panzer() {
    for scale in [10.0, 24.0, 60.0] {
        let mut frames = Frames::of_panzer_map([100, 70], scale, SIZE_PX).unwrap();
        let plain = Frames::of_globe(Level::new(0).unwrap(), SIZE_PX).unwrap();
        for clicks in [false, true, false] {
            frames.point_at([600.0, 380.0], clicks);
            frames.draw().unwrap();
        }
        let (baseline, mut x) = (one_texel_pass(&plain), 700.0);
        let mut moved = || {
            x += 9.0;
            frames.point_at([x, 200.0], false);
            seconds(|| frames.draw().unwrap())
        };
        let [ours, one_texel] = race(41, [&mut moved, &mut || seconds(&baseline)]);
        let work = format!(
            "a Panzer frame in which only the pointer has moved, hexes {} px wide",
            2.0 * scale
        );
        report(&work, ours, ONE_TEXEL, one_texel, Target::AtMostTimes(8.0));
    }
}

fn full_detail() {
    let mut frames = Frames::of_flight(SIZE_PX).unwrap();
    let plain = Frames::of_globe(Level::new(0).unwrap(), SIZE_PX).unwrap();
    let baseline = one_texel_pass(&plain);
    let against_baseline = |frames: &mut Frames| {
        race(15, [&mut || seconds(|| frames.draw().unwrap()), &mut || seconds(&baseline)])
    };
    let mut levels: Vec<(u8, [f64; 2])> = (0..=16)
        .map(|level| {
            frames.show_level(Level::new(level).unwrap()).unwrap();
            (level, against_baseline(&mut frames))
        })
        .collect();
    levels.sort_by(|(_, a), (_, b)| (a[0] / a[1]).total_cmp(&(b[0] / b[1])));
    let ((cheapest, [min_s, its_texel]), (dearest, [max_s, one_texel])) = (levels[0], levels[16]);
    let work = format!("a frame from above in full detail, on the dearest level ({dearest})");
    report(&work, max_s, ONE_TEXEL, one_texel, Target::AtMostTimes(10.0));
    // The machine's speed may have changed between the two levels, so the baseline corrects for it.
    let rival = format!("the cheapest level ({cheapest})");
    report("the same", max_s, &rival, min_s * one_texel / its_texel, Target::AtMostTimes(2.0));

    frames.aim(0, 2.0, 74.0, 0.0);
    let [tilted, one_texel] = against_baseline(&mut frames);
    let work = "a tilted frame with trees, from 2 km";
    report(work, tilted, ONE_TEXEL, one_texel, Target::AtMostTimes(30.0));
    let refined = frames.tiles_refined_by_other_looks().unwrap();
    let work = "tiles refined there for other styles, layers and an observer";
    report_count(work, refined, 0, "none");
}

/// Reports the largest number of tiles that a 4K view needs, at scales through one doubling, from above and tilted.
fn large_views() {
    let mut frames = Frames::of_flight(LARGE_PX).unwrap();
    let views =
        [(100.0, 0.0), (125.0, 0.0), (160.0, 0.0), (100.0, 50.0), (100.0, 74.0), (5.0, 74.0)];
    let counts = views.map(|(altitude_km, tilt_deg)| {
        frames.aim(0, altitude_km, tilt_deg, 0.0);
        frames.draw().unwrap();
        frames.tiles_and_slots()
    });
    // A view that does not fit is cut to the number of slots.
    let [tiles, slots] = counts.into_iter().max().unwrap();
    let limit = format!("under the cache's {slots}");
    report_count("tiles for a view of 3840 × 2160", tiles, slots - 1, &limit);
}

fn hexes() {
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
        "a frame of the globe with one colour to a hex, at level 9",
        level_9,
        "a frame at level 5",
        level_5,
        Target::AtMostTimes(2.0),
    );
    report("the same at level 5", level_5, ONE_TEXEL, one_texel, Target::AtMostTimes(4.0));
    eprintln!("Frames were drawn by {}.", plain.gpu().0.get_info().name);
}

/// The baseline for frames: a full-screen pass that reads one texel for each pixel.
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
