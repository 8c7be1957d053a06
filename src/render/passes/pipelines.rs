//! The cache of the globe's and the sky's pipelines.
//!
//! Compiling a pipeline takes as long as many frames. So a window compiles the common ones in advance on another
//! thread: first those of the opening view, and the rest once that view has all its tiles.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;

use super::shadows::shadows_wgsl;
use super::variant::{GlobeVariant, OPENING_VARIANTS};
use super::{frame, globe, grain, houses, lines, sky, trees};
use crate::render::QualityTier;
use crate::render::gpu::pipeline::{PipelineSpec, PipelineTarget};
use crate::render::gpu::wgsl::wgsl_constants;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PipelineKind {
    Globe(GlobeVariant),
    Air,
    Stars,
    Lines,
    Houses,
    Trees,
    GroundShadows,
    HouseShadows,
    TreeShadows,
}

impl PipelineKind {
    /// `depth_samples` is `None` for a view from above, which has no depth buffer.
    pub fn spec(self, depth_samples: Option<u32>, quality: QualityTier) -> PipelineSpec {
        let spec = match self {
            Self::Globe(variant) => globe::spec(variant),
            Self::Air => sky::air_spec(),
            Self::Stars => sky::stars_spec(),
            Self::Lines => lines::spec(),
            Self::Houses => houses::spec(),
            Self::Trees => trees::spec(depth_samples > Some(1)),
            Self::GroundShadows => globe::shadow_spec(),
            Self::HouseShadows => houses::shadow_spec(),
            Self::TreeShadows => trees::shadow_spec(),
        };
        let switches = wgsl_constants!(
            TILTED = depth_samples.is_some(),
            FULL_QUALITY = quality == QualityTier::Full
        );
        PipelineSpec {
            shader: [
                switches,
                grain::layers_wgsl(),
                frame::shared_wgsl(),
                shadows_wgsl(),
                spec.shader,
            ]
            .concat(),
            ..spec
        }
    }
}

/// The layouts of the bind groups.
#[derive(Clone)]
pub(crate) struct PipelineLayouts {
    /// The bind group layouts that every pipeline has: for the frame's uniforms, the tiles and the game map.
    pub shared: [wgpu::BindGroupLayout; 3],
    /// The layouts of the fourth bind group, for reading the shadow map and for drawing it.
    pub shadows: [wgpu::BindGroupLayout; 2],
}

/// A kind of pipeline, and the sample count of its depth buffer if it has one.
type PipelineKey = (PipelineKind, Option<u32>);

struct PipelineCompiler {
    device: wgpu::Device,
    layouts: PipelineLayouts,
    quality: QualityTier,
    target: PipelineTarget,
    compiled: Mutex<HashMap<PipelineKey, Arc<OnceLock<wgpu::RenderPipeline>>>>,
    is_cancelled: AtomicBool,
}

impl PipelineCompiler {
    fn get(&self, key @ (kind, depth_samples): PipelineKey) -> wgpu::RenderPipeline {
        let slot = Arc::clone(
            self.compiled.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default(),
        );
        let target = PipelineTarget { depth_samples, ..self.target };
        let create = || {
            let (spec, PipelineLayouts { shared, shadows }) =
                (kind.spec(depth_samples, self.quality), &self.layouts);
            let layouts =
                [&shared[..], &[shadows[usize::from(spec.is_depth_only)].clone()]].concat();
            spec.create(&self.device, &layouts, target)
        };
        slot.get_or_init(create).clone()
    }

    /// Compiles the opening view's pipelines, calls `wait`, and then compiles the other common ones.
    fn compile_common(&self, tilted_samples: u32, wait: impl FnOnce()) {
        use PipelineKind::*;
        let compile = |kind, depth_samples| {
            if !self.is_cancelled.load(Ordering::Relaxed) {
                self.get((kind, depth_samples));
            }
        };
        let from_orbit = GlobeVariant::common().take(OPENING_VARIANTS);
        from_orbit.map(Globe).chain([Air, Stars]).for_each(|kind| compile(kind, None));
        wait();
        [Lines, Houses].into_iter().for_each(|kind| compile(kind, None));
        GlobeVariant::common()
            .for_each(|variant| compile(Globe(variant), variant.tilted.then_some(tilted_samples)));
        [Air, Stars, Lines, Houses, Trees]
            .into_iter()
            .for_each(|kind| compile(kind, Some(tilted_samples)));
        [GroundShadows, HouseShadows, TreeShadows]
            .into_iter()
            .for_each(|kind| compile(kind, Some(1)));
        // A device that needs low quality has no time or memory to spare for a change of level near the ground.
        if self.quality == QualityTier::Full {
            for variant in GlobeVariant::common() {
                let growing = GlobeVariant { growing: true, ..variant };
                compile(Globe(growing), variant.tilted.then_some(tilted_samples));
            }
        }
    }
}

pub(crate) struct PipelineCache {
    compiler: Arc<PipelineCompiler>,
    /// The thread that compiles in advance.
    thread: Option<JoinHandle<()>>,
    /// Until this is dropped, the thread leaves the cores to the first world and its tiles.
    pause: Option<Sender<()>>,
}

impl PipelineCache {
    pub fn new(
        device: wgpu::Device,
        layouts: PipelineLayouts,
        quality: QualityTier,
        target: PipelineTarget,
    ) -> Self {
        let (compiled, is_cancelled) = Default::default();
        let compiler =
            PipelineCompiler { device, layouts, quality, target, compiled, is_cancelled };
        Self { compiler: Arc::new(compiler), thread: None, pause: None }
    }

    /// An empty cache of the same pipelines at another quality.
    pub fn at_quality(&self, quality: QualityTier) -> Self {
        let PipelineCompiler { device, layouts, target, .. } = &*self.compiler;
        Self::new(device.clone(), layouts.clone(), quality, *target)
    }

    /// Starts compiling the common pipelines, and pauses after those of the opening view.
    pub fn start_precompiling(&mut self, tilted_samples: u32) {
        let (compiler, (pause, paused)) = (Arc::clone(&self.compiler), channel());
        self.pause = Some(pause);
        self.thread = Some(std::thread::spawn(move || {
            compiler.compile_common(tilted_samples, || paused.recv().unwrap_or_default());
        }));
    }

    pub fn resume_precompiling(&mut self) {
        self.pause = None;
    }

    /// Returns a pipeline, after compiling it if necessary.
    pub fn get(&self, kind: PipelineKind, depth_samples: Option<u32>) -> wgpu::RenderPipeline {
        self.compiler.get((kind, depth_samples))
    }
}

impl Drop for PipelineCache {
    /// Waits for the thread, because the driver must not be compiling when the program exits.
    fn drop(&mut self) {
        self.compiler.is_cancelled.store(true, Ordering::Relaxed);
        self.pause = None;
        drop(self.thread.take().map(JoinHandle::join));
    }
}
