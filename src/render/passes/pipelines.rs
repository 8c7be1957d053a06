//! The cache of the globe's and the sky's pipelines.
//!
//! Compiling a pipeline takes as long as many frames. So a window compiles the common ones in advance on another
//! thread: first those of the opening view, and the rest once that view has all its tiles.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;

use super::variant::GlobeVariant;
use super::{frame, globe, houses, lines, sky, trees};
use crate::map::theme::detail::Detail;
use crate::render::gpu::pipeline::{PipelineSpec, PipelineTarget};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum PipelineKind {
    Globe(GlobeVariant),
    Air,
    Stars,
    Lines,
    Houses,
    Trees,
}

impl PipelineKind {
    pub fn spec(self, depth_samples: Option<u32>) -> PipelineSpec {
        let spec = match self {
            Self::Globe(variant) => globe::spec(variant),
            Self::Air => sky::air_spec(),
            Self::Stars => sky::stars_spec(),
            Self::Lines => lines::spec(),
            Self::Houses => houses::spec(),
            Self::Trees => trees::spec(depth_samples > Some(1)),
        };
        PipelineSpec { shader: frame::shared_wgsl() + &spec.shader, ..spec }
    }
}

/// A kind of pipeline, and the sample count of its depth buffer if it has one.
type PipelineKey = (PipelineKind, Option<u32>);

struct PipelineCompiler {
    device: wgpu::Device,
    /// The layouts of the frame's uniforms, the tiles and the game map. Every pipeline has all three.
    layouts: [wgpu::BindGroupLayout; 3],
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
        slot.get_or_init(|| kind.spec(depth_samples).create(&self.device, &self.layouts, target))
            .clone()
    }

    /// Compiles the opening view's pipelines, calls `wait`, and then compiles the other common ones.
    fn compile_common(&self, tilted_samples: u32, wait: impl FnOnce()) {
        use PipelineKind::*;
        let compile = |kind, is_tilted: bool| {
            if !self.is_cancelled.load(Ordering::Relaxed) {
                self.get((kind, is_tilted.then_some(tilted_samples)));
            }
        };
        let from_orbit = GlobeVariant::common().filter(|variant| variant.detail == Detail::Relief);
        from_orbit.map(Globe).chain([Air, Stars]).for_each(|kind| compile(kind, false));
        wait();
        [Lines, Houses].into_iter().for_each(|kind| compile(kind, false));
        GlobeVariant::common().for_each(|variant| compile(Globe(variant), variant.tilted));
        [Air, Stars, Lines, Houses, Trees].into_iter().for_each(|kind| compile(kind, true));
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
        layouts: [wgpu::BindGroupLayout; 3],
        target: PipelineTarget,
    ) -> Self {
        let (compiled, is_cancelled) = Default::default();
        let compiler = PipelineCompiler { device, layouts, target, compiled, is_cancelled };
        Self { compiler: Arc::new(compiler), thread: None, pause: None }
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
