//! The winit window and its event loop. It sleeps until something changes.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui_winit::accesskit_winit;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::interrupt::{Interrupt, on_interrupt};
use super::painter::{Painter, Textures};
use super::preference_saver::PreferenceSaver;
use super::shell::{Launch, Shell};
use super::surface::{Acquired, Surface};
use super::{TabKind, theme};
use crate::render::{Gpu, GpuError, Target};

const SIZE: winit::dpi::LogicalSize<f64> = winit::dpi::LogicalSize::new(1280.0, 800.0);
const SMALLEST_SIZE: winit::dpi::LogicalSize<f64> = winit::dpi::LogicalSize::new(720.0, 440.0);
/// A device that fails again this soon after it was opened anew is given up.
const SHORTEST_DEVICE_LIFE: Duration = Duration::from_secs(2);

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

enum Wake {
    RepaintAt(Instant),
    AccessKit(accesskit_winit::Event),
    Interrupt(Interrupt),
}

impl From<accesskit_winit::Event> for Wake {
    fn from(event: accesskit_winit::Event) -> Self {
        Self::AccessKit(event)
    }
}

/// Opens the window and returns when it closes.
pub(crate) fn open(launch: Launch) -> Result<(), WindowError> {
    let event_loop = connect()?;
    let proxy = event_loop.create_proxy();
    on_interrupt({
        let proxy = proxy.clone();
        move |interrupt| drop(proxy.send_event(Wake::Interrupt(interrupt)))
    });
    let mut program = Program {
        memory: PreferenceSaver::new(launch.home.clone()),
        shell: Shell::new(launch),
        proxy,
        screen: None,
        repaint_at: None,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut program).map_err(|error| WindowError::Failed(error.to_string()))?;
    program.memory.save(&mut program.shell);
    program.outcome
}

/// winit panics when one of the libraries that it loads is missing, so that is caught here.
fn connect() -> Result<EventLoop<Wake>, WindowError> {
    let hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(|_| {}));
    let result = std::panic::catch_unwind(|| EventLoop::with_user_event().build());
    std::panic::set_hook(hook);
    match result {
        Ok(connected) => connected.map_err(|_| WindowError::NoDisplay("no display can be reached")),
        Err(_) => Err(WindowError::NoDisplay("a system library is missing")),
    }
}

/// All that is lost with the graphics device. The shell, which holds the user's work, is not.
struct Graphics {
    painter: Painter,
    surface: Surface,
    gpu: Gpu,
    /// When this device replaced one that failed.
    reopened: Option<Instant>,
}

struct Screen {
    graphics: Option<Graphics>,
    input: egui_winit::State,
    window: Arc<Window>,
    title: String,
}

struct Program {
    memory: PreferenceSaver,
    shell: Shell,
    proxy: EventLoopProxy<Wake>,
    screen: Option<Screen>,
    repaint_at: Option<Instant>,
    outcome: Result<(), WindowError>,
}

impl Program {
    fn open_screen(&mut self, event_loop: &ActiveEventLoop) -> Result<Screen, WindowError> {
        let (title, ctx) = (self.shell.title(), egui::Context::default());
        // The world is the largest cost of starting, and can be made while the window and the device open.
        if self.shell.front == TabKind::Planet {
            self.shell.planet.build(&ctx, &mut self.shell.notice);
        }
        // AccessKit must meet the window before it is first shown.
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_inner_size(SIZE)
            .with_min_inner_size(SMALLEST_SIZE)
            .with_visible(false);
        let window = Arc::new(
            event_loop
                .create_window(attributes)
                .map_err(|error| WindowError::Failed(error.to_string()))?,
        );
        let graphics = Graphics::open(event_loop, &window, Textures::default(), None)?;
        let proxy = self.proxy.clone();
        theme::apply(&ctx);
        ctx.set_request_repaint_callback(move |request| {
            if let Some(when) = Instant::now().checked_add(request.delay) {
                // The loop is gone once the window has closed.
                let _ = proxy.send_event(Wake::RepaintAt(when));
            }
        });
        let largest_side = Some(graphics.gpu.largest_side_px() as usize);
        let mut input =
            egui_winit::State::new(ctx, egui::ViewportId::ROOT, &window, None, None, largest_side);
        input.init_accesskit(event_loop, &window, self.proxy.clone());
        window.set_visible(true);
        Ok(Screen { graphics: Some(graphics), input, window, title })
    }

    fn redraw(&mut self, event_loop: &ActiveEventLoop) -> Result<(), GpuError> {
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let Err(error) = screen.draw(&mut self.shell) else { return Ok(()) };
        let (reopened, textures) = (screen.graphics.take())
            .map(|lost| (lost.reopened, lost.painter.into_textures()))
            .unwrap_or_default();
        if reopened.is_some_and(|when| when.elapsed() < SHORTEST_DEVICE_LIFE) {
            return Err(error);
        }
        screen.graphics =
            Some(Graphics::open(event_loop, &screen.window, textures, Some(Instant::now()))?);
        self.shell.notice.fail(format!("{error}. It has been opened again."));
        screen.window.request_redraw();
        Ok(())
    }

    fn request_close(&mut self, event_loop: &ActiveEventLoop) {
        match &self.screen {
            Some(screen) if !self.shell.request_close() => {
                screen.window.set_minimized(false);
                screen.window.request_redraw();
            }
            _ => event_loop.exit(),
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
        textures: Textures,
        reopened: Option<Instant>,
    ) -> Result<Self, GpuError> {
        let (surface, gpu) = Surface::open(window, event_loop.owned_display_handle())?;
        Ok(Self { painter: Painter::new(&gpu, surface.format, textures), surface, gpu, reopened })
    }
}

impl Screen {
    fn draw(&mut self, shell: &mut Shell) -> Result<(), GpuError> {
        let Some(Graphics { painter, surface, gpu, .. }) = &mut self.graphics else {
            return Ok(());
        };
        let ctx = self.input.egui_ctx().clone();
        let frame = match surface.acquire(gpu, &self.window)? {
            Acquired::Frame(frame) => frame,
            Acquired::Retry => {
                self.window.request_redraw();
                return Ok(());
            }
            Acquired::Hidden => return Ok(()),
        };
        let mut output = ctx.run_ui(self.input.take_egui_input(&self.window), |ui| shell.ui(ui));
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));

        let target = Target::of(&frame.texture, surface.format);
        let texture = frame.texture.clone();
        let shown = painter.paint_shell(gpu, &target, shell, &ctx, &mut output).and_then(|more| {
            self.window.pre_present_notify();
            gpu.queue.present(frame);
            gpu.check().map(|()| more)
        });
        // A lost device keeps hold of the frame, and its surface would then panic on being closed.
        if shown.inspect_err(|_| texture.destroy())? {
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

impl ApplicationHandler<Wake> for Program {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            match self.open_screen(event_loop) {
                Ok(screen) => self.screen = Some(screen),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = &mut self.screen else { return };
        let response = screen.input.on_window_event(&screen.window, &event);
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::CloseRequested => self.request_close(event_loop),
            WindowEvent::RedrawRequested => {
                if let Err(error) = self.redraw(event_loop) {
                    self.fail(event_loop, error.into());
                }
                self.memory.note_change();
                if self.shell.may_close() {
                    event_loop.exit();
                }
            }
            _ if response.repaint => screen.window.request_redraw(),
            _ => {}
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        match (wake, &mut self.screen) {
            (Wake::Interrupt(Interrupt::Quit), _) => self.request_close(event_loop),
            // Unsaved work stays in its recovery copy.
            (Wake::Interrupt(Interrupt::Hangup), _) => event_loop.exit(),
            (Wake::RepaintAt(when), _) => {
                self.repaint_at = Some(self.repaint_at.map_or(when, |other| other.min(when)))
            }
            (Wake::AccessKit(event), Some(screen)) => {
                match event.window_event {
                    accesskit_winit::WindowEvent::InitialTreeRequested => {
                        screen.input.egui_ctx().enable_accesskit()
                    }
                    accesskit_winit::WindowEvent::ActionRequested(request) => {
                        screen.input.on_accesskit_action_request(request)
                    }
                    accesskit_winit::WindowEvent::AccessibilityDeactivated => {
                        screen.input.egui_ctx().disable_accesskit()
                    }
                }
                screen.window.request_redraw();
            }
            (Wake::AccessKit(_), None) => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let (Some(_), Some(screen)) =
            (self.repaint_at.take_if(|when| *when <= Instant::now()), &self.screen)
        {
            screen.window.request_redraw();
        }
        let next =
            self.repaint_at.into_iter().chain(self.memory.save_if_due(&mut self.shell)).min();
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display is still connected.
        self.screen = None;
    }
}
