//! What the benchmarks need of the viewer. It is no part of the library's promise.

use std::error::Error;

use super::offscreen::Offscreen;
use super::{Launch, PlanetView};
use crate::grid::Level;

/// Draws frames as the window does, with no window.
pub struct Frames(Offscreen);

impl Frames {
    /// The default world's whole globe, with its tiles loaded.
    pub fn of_globe(level: Level, size_px: [u32; 2]) -> Result<Self, Box<dyn Error>> {
        let launch = Launch {
            view: PlanetView { level: Some(level), ..Default::default() },
            ..Default::default()
        };
        let mut frames = Self(Offscreen::new(launch, size_px)?);
        frames.draw()?;
        Ok(frames)
    }

    /// A Panzer map of this size, tiled from the sample, with `scale` pixels to a hex's radius.
    pub fn of_panzer_map(
        [columns, rows]: [i32; 2],
        scale: f64,
        size_px: [u32; 2],
    ) -> Result<Self, Box<dyn Error>> {
        let map = crate::panzer::sample().tiled(crate::panzer::Bounds::of_size(columns, rows));
        let [low, high] = map.bounds().extent(map.stagger());
        let launch = Launch {
            tab: super::TabKind::Panzer,
            panzer: super::PanzerLaunch { map, ..Default::default() },
            ..Default::default()
        };
        let mut frames = Self(Offscreen::new(launch, size_px)?);
        frames.0.shell.panzer.view.look_at(low.midpoint(high), scale);
        frames.draw()?;
        Ok(frames)
    }

    /// Draws one frame and waits for it.
    pub fn draw(&mut self) -> Result<(), Box<dyn Error>> {
        Ok(self.0.draw()?)
    }

    /// The adapter, device and queue, and the RGBA8 view that frames go to.
    pub fn gpu(&self) -> (&wgpu::Adapter, &wgpu::Device, &wgpu::Queue, &wgpu::TextureView) {
        let Offscreen { gpu, canvas, .. } = &self.0;
        (&gpu.adapter, &gpu.device, &gpu.queue, &canvas.target.view)
    }
}
