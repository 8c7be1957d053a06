//! One native window, with its own graphics device and its own egui context.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_winit::accesskit_winit;
use winit::dpi::LogicalSize;
use winit::event_loop::{ActiveEventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::backend_choice::{BackendChoice, backend_title};
use super::icon::icon;
use super::interrupt::Interrupt;
use super::painter::{EguiTextures, FramePainter};
use super::surface::{NextFrame, SurfaceAdapter, WindowSurface};
use super::window_size::MIN_SIZE_PT;
use crate::app::documents::preferences::WindowSize;
use crate::app::planet::PlanetTab;
use crate::app::widgets::desktop::Desktop;
use crate::app::widgets::notice::Notice;
use crate::app::widgets::theme;
use crate::map::text::fallback::take_missing_font_warning;
use crate::render::{Gpu, GpuError, RenderMode, RenderTarget};

/// The window's app id on Wayland and its class on X11. Desktops find the icon in the `.desktop` file of this name.
#[cfg(all(unix, not(target_os = "macos")))]
const APP_ID: &str = "hexorb";

#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error(
        "cannot open a window: {0}. Start hexorb from a desktop, or over `ssh -X` (X11 on Debian or Ubuntu needs \
         libxkbcommon-x11-0, libxcursor1 and libxi6); `hexorb export` and `hexorb render` work without a display"
    )]
    NoDisplay(&'static str),
    #[error("the window failed: {0}")]
    Failed(String),
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

pub(super) enum UserEvent {
    RepaintAt(WindowId, Instant),
    AccessKit(accesskit_winit::Event),
    Interrupt(Interrupt),
}

impl From<accesskit_winit::Event> for UserEvent {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::AccessKit(event)
    }
}

/// What a window shows.
pub(in crate::app) trait WindowContent {
    /// The log target that traces each input event and frame. `tests/product/desktop.rs` waits on its lines.
    const FRAME_LOG: &'static str;

    fn title(&self) -> String;

    fn ui(&mut self, ui: &mut egui::Ui);

    /// The planet tab, and whether its planet is drawn under the interface.
    fn planet(&mut self) -> (&mut PlanetTab, bool);

    fn notice(&mut self) -> &mut Notice;
}

/// The state that is lost with the graphics device. The content, which holds the user's work, survives.
struct Graphics {
    painter: FramePainter,
    surface: WindowSurface,
    gpu: Gpu,
    /// When this device replaced one that failed.
    reopened: Option<Instant>,
    /// Whether the device has drawn a frame with the tab's map in it.
    has_drawn: bool,
}

impl Graphics {
    fn open(
        event_loop: &ActiveEventLoop,
        backends: &mut BackendChoice,
        window: &Arc<Window>,
        content: &mut impl WindowContent,
        textures: &EguiTextures,
    ) -> Result<Self, GpuError> {
        let quality = content.planet().0.view().light.quality;
        let find =
            |backend| SurfaceAdapter::find(backend, window, event_loop.owned_display_handle());
        backends.start_first(find, |found| {
            let (surface, gpu) = WindowSurface::open(found)?;
            let (format, mode) = (surface.format, RenderMode::Interactive);
            let painter = FramePainter::new(&gpu, format, mode, quality, textures.clone())?;
            Ok(Self { painter, surface, gpu, reopened: None, has_drawn: false })
        })
    }

    /// How long the device has worked, as [`BackendChoice::retries_after_failure`] takes it.
    fn life(&self) -> Option<Duration> {
        if self.has_drawn { self.reopened.map(|when| when.elapsed()) } else { Some(Duration::ZERO) }
    }
}

pub(super) struct NativeWindow<C> {
    graphics: Option<Graphics>,
    input: egui_winit::State,
    pub window: Arc<Window>,
    title: String,
    /// When egui has asked for the next frame.
    repaint_at: Option<Instant>,
    pub content: C,
}

impl<C: WindowContent> NativeWindow<C> {
    pub fn open(
        event_loop: &ActiveEventLoop,
        proxy: &EventLoopProxy<UserEvent>,
        backends: &mut BackendChoice,
        ctx: egui::Context,
        size: WindowSize,
        mut content: C,
    ) -> Result<Self, WindowError> {
        let title = content.title();
        // AccessKit must be attached before the window is first shown.
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_window_icon(icon())
            .with_inner_size(LogicalSize::<u32>::from(size.fitted_to_screen(event_loop).size_pt))
            .with_maximized(size.is_maximised)
            .with_min_inner_size(LogicalSize::<u32>::from(MIN_SIZE_PT))
            .with_visible(false);
        #[cfg(windows)]
        let attributes = winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(
            attributes,
            icon(),
        );
        // winit uses this name on X11 too.
        #[cfg(all(unix, not(target_os = "macos")))]
        let attributes = winit::platform::wayland::WindowAttributesExtWayland::with_name(
            attributes, APP_ID, APP_ID,
        );
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|error| WindowError::Failed(error.to_string()))?);
        let graphics =
            Graphics::open(event_loop, backends, &window, &mut content, &EguiTextures::default())?;
        theme::apply(&ctx);
        Desktop::set(&ctx, &window, &graphics.gpu);
        let (waker, id) = (proxy.clone(), window.id());
        ctx.set_request_repaint_callback(move |request| {
            if let Some(when) = Instant::now().checked_add(request.delay) {
                // The loop is gone once the main window has closed.
                let _ = waker.send_event(UserEvent::RepaintAt(id, when));
            }
        });
        let largest_side = Some(graphics.gpu.largest_side_px() as usize);
        let mut input =
            egui_winit::State::new(ctx, egui::ViewportId::ROOT, &window, None, None, largest_side);
        input.init_accesskit(event_loop, &window, proxy.clone());
        window.set_visible(true);
        Ok(Self { graphics: Some(graphics), input, window, title, repaint_at: None, content })
    }

    /// Passes an event to egui, and asks for a frame if it needs one.
    pub fn take_input(&mut self, event: &winit::event::WindowEvent) {
        log::trace!(target: C::FRAME_LOG, "{event:?}");
        let response = self.input.on_window_event(&self.window, event);
        if response.repaint && *event != winit::event::WindowEvent::RedrawRequested {
            self.window.request_redraw();
        }
    }

    /// Handles an event from egui or AccessKit, if it is for this window.
    pub fn take_user_event(&mut self, event: &UserEvent) {
        match event {
            &UserEvent::RepaintAt(id, when) if id == self.window.id() => {
                self.repaint_at = Some(self.repaint_at.map_or(when, |other| other.min(when)));
            }
            UserEvent::AccessKit(event) if event.window_id == self.window.id() => {
                match &event.window_event {
                    accesskit_winit::WindowEvent::InitialTreeRequested => {
                        self.input.egui_ctx().enable_accesskit()
                    }
                    accesskit_winit::WindowEvent::ActionRequested(request) => {
                        self.input.on_accesskit_action_request(request.clone())
                    }
                    accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                        self.input.egui_ctx().disable_accesskit()
                    }
                }
                self.window.request_redraw();
            }
            _ => {}
        }
    }

    /// Asks for the frame that is due, if one is. Returns when the next will be.
    pub fn repaint_if_due(&mut self) -> Option<Instant> {
        if self.repaint_at.take_if(|when| *when <= Instant::now()).is_some() {
            self.window.request_redraw();
        }
        self.repaint_at
    }

    /// Draws a frame. If the device fails, opens another and tells the user.
    pub fn redraw(
        &mut self,
        event_loop: &ActiveEventLoop,
        backends: &mut BackendChoice,
    ) -> Result<(), GpuError> {
        let Err(error) = self.draw(backends) else { return Ok(()) };
        log::error!("a frame failed: {error}");
        let Some(lost) = self.graphics.take() else { return Err(error) };
        if !backends.retries_after_failure(lost.gpu.backend(), lost.life()) {
            return Err(error);
        }
        // A window has room for only one surface, so the lost one must go first.
        let Graphics { painter, surface, gpu, .. } = lost;
        let textures = painter.into_textures();
        drop((surface, gpu));
        let graphics =
            Graphics::open(event_loop, backends, &self.window, &mut self.content, &textures)?;
        Desktop::set(self.input.egui_ctx(), &self.window, &graphics.gpu);
        let backend = backend_title(graphics.gpu.backend());
        self.content.notice().fail(format!("{error}. It has been opened again, with {backend}."));
        self.graphics = Some(Graphics { reopened: Some(Instant::now()), ..graphics });
        self.window.request_redraw();
        Ok(())
    }

    fn draw(&mut self, backends: &mut BackendChoice) -> Result<(), GpuError> {
        let content = &mut self.content;
        let Some(Graphics { painter, surface, gpu, has_drawn, .. }) = &mut self.graphics else {
            return Ok(());
        };
        let ctx = self.input.egui_ctx().clone();
        let frame = match surface.acquire(gpu, &self.window)? {
            NextFrame::Ready(frame) => frame,
            NextFrame::Retry => {
                self.window.request_redraw();
                return Ok(());
            }
            NextFrame::Hidden => return Ok(()),
        };
        let mut output = ctx.run_ui(self.input.take_egui_input(&self.window), |ui| content.ui(ui));
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));

        trace_texts(C::FRAME_LOG, &output);

        let target = RenderTarget::new("window", &frame.texture, surface.format);
        let texture = frame.texture.clone();
        let (tab, is_shown) = content.planet();
        let shown =
            painter.paint_tab(gpu, &target, tab, is_shown, &ctx, &mut output).and_then(|more| {
                self.window.pre_present_notify();
                gpu.queue.present(frame);
                gpu.check().map(|()| more)
            });
        // A lost device keeps hold of the frame's texture, and the surface would then panic when it is dropped.
        let is_unfinished = shown.inspect_err(|_| texture.destroy())?;
        // The start lasts until the planet's own shaders have run, unless another tab is in front.
        if !is_shown || painter.planet.shown().is_some() {
            *has_drawn = true;
            backends.confirm(gpu.backend());
        }
        if is_unfinished {
            ctx.request_repaint();
        }
        let is_animating = output.viewport_output.values().any(|view| view.repaint_delay.is_zero());
        log::trace!(target: C::FRAME_LOG, "frame drawn, repaint: {}", is_unfinished || is_animating);

        if !content.notice().is_showing()
            && let Some(warning) =
                backends.take_warning(gpu.backend()).or_else(take_missing_font_warning)
        {
            content.notice().warn(warning);
            ctx.request_repaint();
        }
        let title = content.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }
}

/// Logs each text of a frame, with its centre in points.
fn trace_texts(log_target: &str, output: &egui::FullOutput) {
    for clipped in &output.shapes {
        if let egui::Shape::Text(shape) = &clipped.shape {
            let (centre, text) = (shape.visual_bounding_rect().center(), shape.galley.text());
            let (x, y) = (centre.x as u32, centre.y as u32);
            log::trace!(target: log_target, "text at {x} {y} {}", text.replace('\n', " "));
        }
    }
}
