//! The winit window and its event loop. It sleeps until something changes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_winit::accesskit_winit;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::icon::icon;
use super::interrupt::{Interrupt, on_interrupt};
use super::logging;
use super::painter::{EguiTextures, FramePainter};
use super::preference_saver::PreferenceSaver;
use super::surface::{NextFrame, WindowSurface};
use crate::app::TabKind;
use crate::app::shell::{Launch, Shell};
use crate::app::widgets::desktop::Desktop;
use crate::app::widgets::theme;
use crate::render::{Gpu, GpuError, RenderMode, RenderTarget};

const SIZE: winit::dpi::LogicalSize<f64> = winit::dpi::LogicalSize::new(1280.0, 800.0);
const MIN_SIZE: winit::dpi::LogicalSize<f64> = winit::dpi::LogicalSize::new(720.0, 440.0);
/// If a reopened device fails again this soon, the window gives up and closes.
const MIN_DEVICE_LIFE: Duration = Duration::from_secs(2);
/// The log target that traces each input event and frame. `tests/product/desktop.rs` waits on its lines.
const FRAME_LOG: &str = "hexorb::frames";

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

enum UserEvent {
    RepaintAt(Instant),
    AccessKit(accesskit_winit::Event),
    Interrupt(Interrupt),
}

impl From<accesskit_winit::Event> for UserEvent {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::AccessKit(event)
    }
}

/// Opens the window and returns when it closes.
pub(crate) fn open(launch: Launch) -> Result<(), WindowError> {
    if let Some(home) = &launch.home {
        logging::start_file(home);
    }
    let event_loop = connect()?;
    let proxy = event_loop.create_proxy();
    on_interrupt({
        let proxy = proxy.clone();
        move |interrupt| drop(proxy.send_event(UserEvent::Interrupt(interrupt)))
    });
    let mut application = Application {
        launch: Some(launch),
        proxy,
        open_window: None,
        repaint_at: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut application).map_err(|error| WindowError::Failed(error.to_string()))?;
    application.outcome
}

/// Connects to the display. winit panics when a library that it loads is missing, so that panic is caught here.
fn connect() -> Result<EventLoop<UserEvent>, WindowError> {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|panic| log::error!("winit {panic}")));
    let result = std::panic::catch_unwind(|| {
        let mut builder = EventLoop::with_user_event();
        // The default menu's Quit would take Cmd+Q, and exit without asking about unsaved work.
        #[cfg(target_os = "macos")]
        winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
        builder.build()
    });
    std::panic::set_hook(hook);
    match result {
        Ok(connected) => connected
            .inspect_err(|error| log::error!("no event loop: {error}"))
            .map_err(|_| WindowError::NoDisplay("no display can be reached")),
        Err(_) => Err(WindowError::NoDisplay("a system library is missing")),
    }
}

/// The state that is lost with the graphics device. The shell, which holds the user's work, survives.
struct Graphics {
    painter: FramePainter,
    surface: WindowSurface,
    gpu: Gpu,
    /// When this device replaced one that failed.
    reopened: Option<Instant>,
}

struct OpenWindow {
    graphics: Option<Graphics>,
    input: egui_winit::State,
    window: Arc<Window>,
    title: String,
    preferences: PreferenceSaver,
    shell: Shell,
}

struct Application {
    /// The launch options, kept until the system allows a window to open.
    launch: Option<Launch>,
    proxy: EventLoopProxy<UserEvent>,
    open_window: Option<OpenWindow>,
    repaint_at: Option<Instant>,
    outcome: Result<(), WindowError>,
}

impl Application {
    fn create_window(
        &self,
        event_loop: &ActiveEventLoop,
        launch: Launch,
    ) -> Result<OpenWindow, WindowError> {
        let preferences = PreferenceSaver::new(launch.home.clone());
        let mut shell = Shell::new(launch);
        let title = shell.title();
        let ctx = egui::Context::default();
        // The world is the largest cost of starting, and can be made while the window and the device open.
        if shell.front == TabKind::Planet {
            shell.planet.build(&ctx, &mut shell.notice);
        }
        // AccessKit must be attached before the window is first shown.
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_window_icon(icon())
            .with_inner_size(SIZE)
            .with_min_inner_size(MIN_SIZE)
            .with_visible(false);
        #[cfg(windows)]
        let attributes = winit::platform::windows::WindowAttributesExtWindows::with_taskbar_icon(
            attributes,
            icon(),
        );
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| WindowError::Failed(error.to_string()))?,
        );
        let graphics = Graphics::open(event_loop, &window, EguiTextures::default(), None)?;
        let proxy = self.proxy.clone();
        theme::apply(&ctx);
        Desktop::set(&ctx, &window, &graphics.gpu);
        ctx.set_request_repaint_callback(move |request| {
            if let Some(when) = Instant::now().checked_add(request.delay) {
                // The loop is gone once the window has closed.
                let _ = proxy.send_event(UserEvent::RepaintAt(when));
            }
        });
        let largest_side = Some(graphics.gpu.largest_side_px() as usize);
        let mut input =
            egui_winit::State::new(ctx, egui::ViewportId::ROOT, &window, None, None, largest_side);
        input.init_accesskit(event_loop, &window, self.proxy.clone());
        window.set_visible(true);
        Ok(OpenWindow { graphics: Some(graphics), input, window, title, preferences, shell })
    }

    /// Draws a frame. If the device fails, opens it again and tells the user.
    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), GpuError> {
        let Some(open_window) = &mut self.open_window else { return Ok(()) };
        let Err(error) = open_window.draw() else { return Ok(()) };
        log::error!("a frame failed: {error}");
        let (reopened, textures) = (open_window.graphics.take())
            .map(|lost| (lost.reopened, lost.painter.into_textures()))
            .unwrap_or_default();
        if reopened.is_some_and(|when| when.elapsed() < MIN_DEVICE_LIFE) {
            return Err(error);
        }
        let graphics =
            Graphics::open(event_loop, &open_window.window, textures, Some(Instant::now()))?;
        Desktop::set(open_window.input.egui_ctx(), &open_window.window, &graphics.gpu);
        open_window.graphics = Some(graphics);
        open_window.shell.notice.fail(format!("{error}. It has been opened again."));
        open_window.window.request_redraw();
        Ok(())
    }

    fn request_close(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(open_window) = &mut self.open_window
            && !open_window.shell.request_close()
        {
            open_window.window.set_minimized(false);
            open_window.window.request_redraw();
        } else {
            event_loop.exit();
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl Graphics {
    fn open(
        event_loop: &ActiveEventLoop,
        window: &Arc<Window>,
        textures: EguiTextures,
        reopened: Option<Instant>,
    ) -> Result<Self, GpuError> {
        let (surface, gpu) = WindowSurface::open(window, event_loop.owned_display_handle())?;
        let painter = FramePainter::new(&gpu, surface.format, RenderMode::Interactive, textures);
        Ok(Self { painter, surface, gpu, reopened })
    }
}

impl OpenWindow {
    fn draw(&mut self) -> Result<(), GpuError> {
        let shell = &mut self.shell;
        let Some(Graphics { painter, surface, gpu, .. }) = &mut self.graphics else {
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
        let mut output = ctx.run_ui(self.input.take_egui_input(&self.window), |ui| shell.ui(ui));
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));

        trace_texts(&output);

        let target = RenderTarget::new("window", &frame.texture, surface.format);
        let texture = frame.texture.clone();
        let shown = painter.paint_shell(gpu, &target, shell, &ctx, &mut output).and_then(|more| {
            self.window.pre_present_notify();
            gpu.queue.present(frame);
            gpu.check().map(|()| more)
        });
        // A lost device keeps hold of the frame's texture, and the surface would then panic when it is dropped.
        let is_unfinished = shown.inspect_err(|_| texture.destroy())?;
        if is_unfinished {
            ctx.request_repaint();
        }
        let is_animating = output.viewport_output.values().any(|view| view.repaint_delay.is_zero());
        log::trace!(target: FRAME_LOG, "frame drawn, repaint: {}", is_unfinished || is_animating);

        if !shell.notice.is_showing()
            && let Some(warning) = crate::map::text::fallback::take_missing_font_warning()
        {
            shell.notice.warn(warning);
            ctx.request_repaint();
        }
        let title = shell.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }
}

/// Logs each text of a frame, with its centre in points.
fn trace_texts(output: &egui::FullOutput) {
    for clipped in &output.shapes {
        if let egui::Shape::Text(shape) = &clipped.shape {
            let (centre, text) = (shape.visual_bounding_rect().center(), shape.galley.text());
            let (x, y) = (centre.x as u32, centre.y as u32);
            log::trace!(target: FRAME_LOG, "text at {x} {y} {}", text.replace('\n', " "));
        }
    }
}

impl ApplicationHandler<UserEvent> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(launch) = self.launch.take() {
            match self.create_window(event_loop, launch) {
                Ok(open_window) => self.open_window = Some(open_window),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open_window) = &mut self.open_window else { return };
        log::trace!(target: FRAME_LOG, "{event:?}");
        let response = open_window.input.on_window_event(&open_window.window, &event);
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::CloseRequested => self.request_close(event_loop),
            WindowEvent::RedrawRequested => {
                open_window.preferences.note_change();
                if let Err(error) = self.redraw(event_loop) {
                    self.fail(event_loop, error.into());
                }
                if self.open_window.as_ref().is_some_and(|open| open.shell.may_close()) {
                    event_loop.exit();
                }
            }
            _ if response.repaint => open_window.window.request_redraw(),
            _ => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match (event, &mut self.open_window) {
            (UserEvent::Interrupt(Interrupt::Quit), _) => self.request_close(event_loop),
            // Unsaved work stays in its recovery copy.
            (UserEvent::Interrupt(Interrupt::Hangup), _) => event_loop.exit(),
            (UserEvent::RepaintAt(when), _) => {
                self.repaint_at = Some(self.repaint_at.map_or(when, |other| other.min(when)))
            }
            (UserEvent::AccessKit(event), Some(open_window)) => {
                match event.window_event {
                    accesskit_winit::WindowEvent::InitialTreeRequested => {
                        open_window.input.egui_ctx().enable_accesskit()
                    }
                    accesskit_winit::WindowEvent::ActionRequested(request) => {
                        open_window.input.on_accesskit_action_request(request)
                    }
                    accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                        open_window.input.egui_ctx().disable_accesskit()
                    }
                }
                open_window.window.request_redraw();
            }
            (UserEvent::AccessKit(_), None) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(OpenWindow { window, preferences, shell, .. }) = &mut self.open_window else {
            return;
        };
        if self.repaint_at.take_if(|when| *when <= Instant::now()).is_some() {
            window.request_redraw();
        }
        let next = self.repaint_at.into_iter().chain(preferences.save_if_due(shell)).min();
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// When a Mac quits from the Dock or logs out, no code runs after this. Dropping the shell finishes a save
    /// that is under way, and writes the recovery copy of unsaved work. The surface and the clipboard must also go
    /// now, while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        if let Some(mut open_window) = self.open_window.take() {
            open_window.preferences.save(&mut open_window.shell);
        }
    }
}
