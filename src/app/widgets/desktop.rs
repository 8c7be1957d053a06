//! The native window and its graphics adapter, stored in egui's context. Offscreen frames have neither.

use std::sync::{Arc, Weak};

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::theme;
use crate::render::Gpu;

#[derive(Clone)]
pub(crate) struct Desktop {
    /// A weak reference, since other threads may hold egui's context after the window should have closed.
    window: Weak<Window>,
    adapter: wgpu::AdapterInfo,
}

impl Desktop {
    pub fn set(ctx: &egui::Context, window: &Arc<Window>, gpu: &Gpu) {
        let desktop = Self { window: Arc::downgrade(window), adapter: gpu.adapter.get_info() };
        ctx.data_mut(|data| data.insert_temp(egui::Id::NULL, desktop));
    }

    fn of(ctx: &egui::Context) -> Option<Self> {
        ctx.data(|data| data.get_temp(egui::Id::NULL))
    }

    pub fn window(ctx: &egui::Context) -> Option<Arc<Window>> {
        Self::of(ctx)?.window.upgrade()
    }

    /// Whether files can be dropped on the window. winit supports that everywhere except on Wayland.
    pub fn takes_dropped_files(ctx: &egui::Context) -> bool {
        Self::window(ctx).is_some_and(|window| {
            let handle = window.window_handle();
            handle.is_ok_and(|handle| !matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
        })
    }

    /// Shows the name of the graphics adapter, with its driver in a tooltip.
    pub fn show_adapter(ui: &mut egui::Ui) {
        let Some(Self { adapter, .. }) = Self::of(ui.ctx()) else { return };
        let wgpu::AdapterInfo { name, backend, driver, driver_info, .. } = &adapter;
        let details = format!("Drawn by {name} over {backend:?}. Driver: {driver} {driver_info}");
        let (label, tip) = match adapter.device_type {
            wgpu::DeviceType::Cpu => (
                "Software drawing",
                format!("{details}\nNo GPU is in use. If there is one, install its driver."),
            ),
            _ => (name.as_str(), details),
        };
        let text = egui::RichText::new(label).small().color(theme::FAINT);
        ui.add(egui::Label::new(text).truncate().show_tooltip_when_elided(false))
            .on_hover_text(tip);
    }
}
