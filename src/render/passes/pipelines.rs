//! The pipelines of the globe, the sky and all that stands on the ground. Compiling one takes many frames' time, so in a window the
//! usual ones are made ahead, on another thread: first those of the opening view, and the rest once that has all its tiles.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::thread::JoinHandle;

use super::frame::PipelineMaker;
use super::variant::Variant;
use super::{globe, houses, lines, sky, trees};
use crate::map::theme::detail::Detail;
use crate::map::theme::look::Style;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Globe(Variant),
    Trees,
    Lines { tilted: bool },
    Houses { style: Style, tilted: bool },
    Air { style: Style, depth_samples: Option<u32> },
    Stars { depth_samples: Option<u32> },
}

struct Shared {
    maker: PipelineMaker,
    /// Of the tiles and of the symbols.
    layouts: [wgpu::BindGroupLayout; 2],
    made: Mutex<HashMap<Kind, Arc<OnceLock<wgpu::RenderPipeline>>>>,
    is_dropped: AtomicBool,
}

pub(crate) struct Pipelines {
    shared: Arc<Shared>,
    ahead: Option<JoinHandle<()>>,
    /// Until this is dropped, that thread leaves the cores to the first world and its tiles.
    hold: Option<Sender<()>>,
}

impl Shared {
    fn get(&self, kind: Kind) -> wgpu::RenderPipeline {
        let slot = Arc::clone(
            self.made.lock().unwrap_or_else(PoisonError::into_inner).entry(kind).or_default(),
        );
        let make = || match kind {
            Kind::Globe(variant) => globe::pipeline(&self.maker, self.layouts.each_ref(), variant),
            Kind::Trees => trees::pipeline(&self.maker, &self.layouts[0]),
            Kind::Lines { tilted } => lines::pipeline(&self.maker, tilted),
            Kind::Houses { style, tilted } => houses::pipeline(&self.maker, style, tilted),
            Kind::Air { style, depth_samples } => {
                sky::air_pipeline(&self.maker, style, depth_samples)
            }
            Kind::Stars { depth_samples } => sky::stars_pipeline(&self.maker, depth_samples),
        };
        slot.get_or_init(make).clone()
    }

    /// `wait` is called between those of the opening view and the rest.
    fn make_usual(&self, wait: impl FnOnce()) {
        let (style, samples) = (Style::Natural, self.maker.ground_samples);
        let sky =
            |depth_samples| [Kind::Air { style, depth_samples }, Kind::Stars { depth_samples }];
        let works = |tilted| [Kind::Lines { tilted }, Kind::Houses { style, tilted }];
        let from_orbit = Variant::usual().filter(|variant| variant.detail == Detail::Relief);
        self.make_all(from_orbit.map(Kind::Globe).chain(sky(None)));
        wait();
        self.make_all(works(false).into_iter().chain(Variant::usual().map(Kind::Globe)));
        self.make_all(sky(Some(samples)).into_iter().chain(works(true)).chain([Kind::Trees]));
    }

    fn make_all(&self, kinds: impl Iterator<Item = Kind>) {
        for kind in kinds.take_while(|_| !self.is_dropped.load(Ordering::Relaxed)) {
            self.get(kind);
        }
    }
}

impl Pipelines {
    /// With `ahead` it starts on the usual ones.
    pub fn new(maker: PipelineMaker, layouts: [wgpu::BindGroupLayout; 2], ahead: bool) -> Self {
        let shared = Arc::new(Shared {
            maker,
            layouts,
            made: Mutex::default(),
            is_dropped: AtomicBool::new(false),
        });
        let own = Arc::clone(&shared);
        let (hold, held) = channel();
        let make = move || own.make_usual(|| held.recv().unwrap_or_default());
        Self { shared, ahead: ahead.then(|| std::thread::spawn(make)), hold: Some(hold) }
    }

    /// Goes on to the usual ones that the opening view does not need.
    pub fn make_the_rest(&mut self) {
        self.hold = None;
    }

    /// It is made now if it has not been yet.
    pub fn get(&self, kind: Kind) -> wgpu::RenderPipeline {
        self.shared.get(kind)
    }
}

impl Drop for Pipelines {
    /// The driver must not be at work when the program ends.
    fn drop(&mut self) {
        self.shared.is_dropped.store(true, Ordering::Relaxed);
        self.hold = None;
        drop(self.ahead.take().map(JoinHandle::join));
    }
}
