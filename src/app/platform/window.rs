//! The event loop, with the main window and the players' window. It sleeps until something changes.

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Fullscreen, WindowId};

use super::backend_choice::BackendChoice;
use super::interrupt::{Interrupt, on_interrupt};
use super::logging;
use super::native_window::{NativeWindow, UserEvent, WindowContent, WindowError};
use super::preference_saver::PreferenceSaver;
use crate::app::TabKind;
use crate::app::documents::preferences::WindowSize;
use crate::app::planet::{PlanetTab, PlayersScreen};
use crate::app::shell::{Launch, Shell};
use crate::app::widgets::notice::Notice;

const MAIN_SIZE: WindowSize = WindowSize { size_pt: [1280, 800], is_maximised: false };
const PLAYERS_SIZE: WindowSize = WindowSize { size_pt: [960, 600], is_maximised: false };

impl WindowContent for Shell {
    const FRAME_LOG: &str = "hexorb::frames";

    fn title(&self) -> String {
        self.title()
    }

    fn ui(&mut self, ui: &mut egui::Ui) {
        self.ui(ui);
    }

    fn planet(&mut self) -> (&mut PlanetTab, bool) {
        (&mut self.planet, self.front == TabKind::Planet)
    }

    fn notice(&mut self) -> &mut Notice {
        &mut self.notice
    }
}

impl WindowContent for PlayersScreen {
    const FRAME_LOG: &str = "hexorb::players";

    /// The title names neither the file nor the seed.
    fn title(&self) -> String {
        "hexorb – the players' map".to_owned()
    }

    fn ui(&mut self, ui: &mut egui::Ui) {
        self.ui(ui);
    }

    fn planet(&mut self) -> (&mut PlanetTab, bool) {
        let has_map = self.has_map();
        (&mut self.planet, has_map)
    }

    fn notice(&mut self) -> &mut Notice {
        &mut self.notice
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
    let preferences = PreferenceSaver::new(launch.home.clone());
    let mut application = Application {
        backends: BackendChoice::new(launch.home.as_deref()),
        launch: Some(launch),
        proxy,
        main: None,
        players: None,
        preferences,
        #[cfg(target_os = "macos")]
        menu: None,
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
        // `mac_menu` replaces the default menu.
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

struct Application {
    /// The launch options, kept until the system allows a window to open.
    launch: Option<Launch>,
    proxy: EventLoopProxy<UserEvent>,
    backends: BackendChoice,
    main: Option<NativeWindow<Shell>>,
    players: Option<NativeWindow<PlayersScreen>>,
    preferences: PreferenceSaver,
    /// The menu bar works only while it is kept.
    #[cfg(target_os = "macos")]
    menu: Option<muda::Menu>,
    outcome: Result<(), WindowError>,
}

impl Application {
    fn request_close(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(main) = &mut self.main
            && !main.content.request_close()
        {
            main.window.set_minimized(false);
            main.window.request_redraw();
        } else {
            event_loop.exit();
        }
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: WindowError) {
        self.outcome = Err(error);
        event_loop.exit();
    }

    /// Closes the players' window. The main window reports `error`, if that is why.
    fn close_players_window(&mut self, error: Option<WindowError>) {
        self.players = None;
        if let Some(main) = &mut self.main {
            main.content.planet.close_players_window();
            error.into_iter().for_each(|error| main.content.notice.fail(error));
            main.window.request_redraw();
        }
    }

    /// Opens, closes or updates the players' window, to match the game master's.
    fn update_players_window(&mut self, event_loop: &ActiveEventLoop) {
        let master = self.main.as_ref().map(|main| &main.content.planet);
        match (master.filter(|master| master.has_players_window()), &mut self.players) {
            (None, _) => self.players = None,
            (Some(master), Some(players)) => {
                if players.content.follow(master) {
                    players.window.request_redraw();
                }
            }
            (Some(master), None) => {
                let (ctx, screen) = (egui::Context::default(), PlayersScreen::new(master));
                let (proxy, backends) = (&self.proxy, &mut self.backends);
                match NativeWindow::open(event_loop, proxy, backends, ctx, PLAYERS_SIZE, screen) {
                    Ok(players) => self.players = Some(players),
                    Err(error) => self.close_players_window(Some(error)),
                }
            }
        }
    }

    fn main_event(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) {
        let Some(main) = &mut self.main else { return };
        main.take_input(event);
        match event {
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::CloseRequested => self.request_close(event_loop),
            WindowEvent::Resized(_) => {
                let size = &mut main.content.window_size;
                *size = Some(size.unwrap_or(MAIN_SIZE).after_resize(&main.window));
            }
            WindowEvent::RedrawRequested => {
                self.preferences.note_change();
                match main.redraw(event_loop, &mut self.backends) {
                    Err(error) => self.fail(event_loop, error.into()),
                    Ok(()) if main.content.may_close() => event_loop.exit(),
                    Ok(()) => self.update_players_window(event_loop),
                }
            }
            _ => {}
        }
    }

    fn players_event(&mut self, event_loop: &ActiveEventLoop, event: &WindowEvent) {
        let Some(players) = &mut self.players else { return };
        players.take_input(event);
        match event {
            WindowEvent::Destroyed | WindowEvent::CloseRequested => self.close_players_window(None),
            WindowEvent::RedrawRequested => match players.redraw(event_loop, &mut self.backends) {
                Err(error) => self.close_players_window(Some(error.into())),
                Ok(()) if std::mem::take(&mut players.content.toggles_full_screen) => {
                    let is_full = players.window.fullscreen().is_some();
                    players
                        .window
                        .set_fullscreen((!is_full).then_some(Fullscreen::Borderless(None)));
                }
                Ok(()) => {}
            },
            _ => {}
        }
    }
}

impl ApplicationHandler<UserEvent> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let Some(launch) = self.launch.take() else { return };
        #[cfg(target_os = "macos")]
        {
            let proxy = self.proxy.clone();
            let quit = move || drop(proxy.send_event(UserEvent::Interrupt(Interrupt::Quit)));
            let menu = super::mac_menu::install(quit);
            self.menu = menu.inspect_err(|error| log::error!("no menu bar: {error}")).ok();
        }
        let (ctx, mut shell) = (egui::Context::default(), Shell::new(launch));
        // The world is the largest cost of starting, and can be made while the window and the device open.
        if shell.front == TabKind::Planet {
            shell.planet.build(&ctx, &mut shell.notice);
        }
        let size = shell.window_size.unwrap_or(MAIN_SIZE);
        match NativeWindow::open(event_loop, &self.proxy, &mut self.backends, ctx, size, shell) {
            Ok(main) => self.main = Some(main),
            Err(error) => self.fail(event_loop, error),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        if self.main.as_ref().is_some_and(|main| main.window.id() == id) {
            self.main_event(event_loop, &event);
        } else if self.players.as_ref().is_some_and(|players| players.window.id() == id) {
            self.players_event(event_loop, &event);
        }
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        match event {
            UserEvent::Interrupt(Interrupt::Quit) => self.request_close(event_loop),
            // Unsaved work stays in its recovery copy.
            UserEvent::Interrupt(Interrupt::Hangup) => event_loop.exit(),
            _ => {
                self.main.iter_mut().for_each(|main| main.take_user_event(&event));
                self.players.iter_mut().for_each(|players| players.take_user_event(&event));
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(main) = &mut self.main else { return };
        let of_players = self.players.as_mut().and_then(NativeWindow::repaint_if_due);
        let times =
            [main.repaint_if_due(), of_players, self.preferences.save_if_due(&mut main.content)];
        let next = times.into_iter().flatten().min();
        event_loop.set_control_flow(next.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }

    /// When a Mac quits from the Dock or logs out, no code runs after this. Dropping the shell finishes a save
    /// that is under way, and writes the recovery copy of unsaved work. The surfaces and the clipboard must also go
    /// now, while the display is still connected.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.players = None;
        if let Some(mut main) = self.main.take() {
            self.preferences.save(&mut main.content);
        }
        self.backends.abandon_start();
    }
}
