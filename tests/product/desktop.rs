//! Driving the real window with xdotool, on a private X server.
//!
//! Nothing here sleeps or guesses. The window logs its input events and the texts of each frame, so a test
//! can find a control by its label, and knows when its input has been handled and the window is at rest.

use std::io::{BufRead, BufReader};
use std::process::{ChildStderr, Command, Stdio};
use std::sync::mpsc::{Receiver, Sender, channel};

use image::RgbImage;

use crate::program::{Folder, KilledOnDrop, TIMEOUT, send_signal, succeed, wait_for};

/// The log target of the window's input events and frames.
const LOG_TARGET: &str = "hexorb::frames";
/// A key with no function that is pressed after all other input, so that the log shows where the input ends.
const END_KEY: &str = "F12";
/// How the status line's reports of background work begin.
const BUSY_STATUSES: [&str; 3] = ["Building the planet", "Adding ", "Cutting the map"];

/// What the log says about one drawn frame.
#[derive(Default)]
struct LoggedFrame {
    /// Each text on screen, with its centre in points.
    texts: Vec<(String, [u32; 2])>,
    /// Whether [`END_KEY`] was released since the frame before.
    ends_input: bool,
    /// Whether the frame asked for another at once, as it does in an animation.
    asks_for_repaint: bool,
}

impl LoggedFrame {
    fn find(&self, is_wanted: impl Fn(&str) -> bool) -> Option<[u32; 2]> {
        self.texts.iter().find(|(text, _)| is_wanted(text)).map(|&(_, centre_pt)| centre_pt)
    }

    fn is_at_rest(&self) -> bool {
        let is_busy = |text: &str| BUSY_STATUSES.iter().any(|status| text.starts_with(status));
        !self.asks_for_repaint && self.find(is_busy).is_none()
    }
}

/// Parses the program's log into frames until it ends. Other lines go to the test's output.
fn read_log(log: ChildStderr, frames: &Sender<LoggedFrame>) {
    let mut frame = LoggedFrame::default();
    for line in BufReader::new(log).lines().map_while(Result::ok) {
        if !line.contains(LOG_TARGET) {
            eprintln!("{line}");
        } else if let Some((_, rest)) = line.split_once("text at ") {
            let [x, y, text] = rest.splitn(3, ' ').collect::<Vec<_>>()[..] else { continue };
            frame.texts.push((text.to_owned(), [x, y].map(|pt| pt.parse().unwrap())));
        } else if let Some((_, repaint)) = line.split_once("frame drawn, repaint: ") {
            frame.asks_for_repaint = repaint == "true";
            let _ = frames.send(std::mem::take(&mut frame));
        } else {
            frame.ends_input |= line.contains(END_KEY) && line.contains("Released");
        }
    }
}

/// The virtual screen that the window fills.
#[derive(Clone, Copy)]
pub struct Screen {
    pub size_pt: [u32; 2],
    /// Pixels per point.
    pub scale: u32,
    /// The wgpu back end, as `WGPU_BACKEND` names it. If it is empty, the program chooses.
    pub backend: &'static str,
}

/// The program's window and its X server. Dropping it kills both.
pub struct Desktop {
    program: KilledOnDrop,
    _server: KilledOnDrop,
    display: String,
    window_id: String,
    /// The size that the program gave its window, before that was made to fill the screen.
    pub opening_size_px: [u32; 2],
    scale: u32,
    frames: Receiver<LoggedFrame>,
    /// The last frame taken from `frames`.
    frame: LoggedFrame,
}

impl Desktop {
    pub fn open(folder: &Folder, arguments: &str) -> Self {
        let screen = Screen { size_pt: [1280, 800], scale: 1, backend: "vulkan" };
        Self::open_on(screen, folder, arguments)
    }

    /// Starts the program, and returns once its window fills the screen and has the keyboard focus.
    pub fn open_on(screen: Screen, folder: &Folder, arguments: &str) -> Self {
        let [width, height] = screen.size_pt.map(|side| side * screen.scale);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{width}x{height}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = KilledOnDrop(xvfb.spawn().expect("Xvfb is not installed"));
        let number =
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut command = folder.command(arguments);
        command
            .env("DISPLAY", &display)
            .env("HEXORB_NO_DIALOG", "1")
            .env("HEXORB_LOG", format!("{LOG_TARGET}=trace"))
            .env("WINIT_X11_SCALE_FACTOR", screen.scale.to_string());
        match screen.backend {
            "" => command.env_remove("WGPU_BACKEND"),
            backend => command.env("WGPU_BACKEND", backend),
        };
        let mut program = KilledOnDrop(command.stderr(Stdio::piped()).spawn().unwrap());
        let (log, (sender, frames)) = (program.0.stderr.take().unwrap(), channel());
        std::thread::spawn(move || read_log(log, &sender));
        let frame = frames.recv_timeout(TIMEOUT).expect("the window drew no frame");
        let (window_id, scale) = (String::new(), screen.scale);
        let mut desktop = Self {
            program,
            _server: server,
            display,
            window_id,
            opening_size_px: [0; 2],
            scale,
            frames,
            frame,
        };
        desktop.window_id = desktop.xdotool("search --sync --onlyvisible --name hexorb");
        let geometry = desktop.xdotool("getwindowgeometry --shell WINDOW");
        desktop.opening_size_px = ["WIDTH=", "HEIGHT="].map(|name| {
            geometry.lines().find_map(|line| line.strip_prefix(name)).unwrap().parse().unwrap()
        });
        desktop.send(&format!(
            "windowmove WINDOW 0 0 windowsize WINDOW {width} {height} windowfocus --sync WINDOW"
        ));
        desktop
    }

    /// Asks the program to close, as Ctrl+C in its terminal does. It must have nothing unsaved.
    pub fn quit(mut self) {
        send_signal(&self.program.0, "INT");
        assert!(wait_for("the program to exit", || self.program.0.try_wait().unwrap()).success());
    }

    /// Runs xdotool, with the window's id in place of `WINDOW`, and returns its output.
    fn xdotool(&self, commands: &str) -> String {
        let commands = commands.replace("WINDOW", &self.window_id);
        let mut xdotool = Command::new("xdotool");
        xdotool.args(commands.split_whitespace()).env("DISPLAY", &self.display);
        succeed(&mut xdotool).0.trim().to_owned()
    }

    /// Waits until the current frame or a later one passes `test`.
    fn wait_for_frame(&mut self, what: &str, test: impl Fn(&LoggedFrame) -> bool) {
        while !test(&self.frame) {
            self.frame = self.frames.recv_timeout(TIMEOUT).unwrap_or_else(|error| {
                panic!("{what}: {error}; the window shows {:?}", self.frame.texts)
            });
        }
    }

    /// Runs xdotool commands, and waits for the frame that handles the last of their input.
    pub fn send(&mut self, commands: &str) {
        self.xdotool(&format!("{commands} key --delay 0 {END_KEY}"));
        self.frame.ends_input = false;
        self.wait_for_frame(commands, |frame| frame.ends_input);
    }

    /// Runs xdotool commands, and waits until the window has handled them and come to rest.
    pub fn act(&mut self, commands: &str) {
        self.send(commands);
        self.wait_for_frame("coming to rest", LoggedFrame::is_at_rest);
    }

    /// Presses keys, given by their X names with spaces between, and waits for the window to come to rest.
    pub fn press(&mut self, keys: &str) {
        // With a delay, a busy machine could hold a key down until it repeats.
        self.act(&format!("key --delay 0 {keys}"));
    }

    /// Replaces the text of the focused field, and presses Enter.
    pub fn answer(&mut self, word: &str) {
        self.send(&format!("key --delay 0 ctrl+a type --delay 0 --args 1 {word}"));
        self.press("Return");
    }

    pub fn point_at(&mut self, position_pt: [u32; 2]) {
        let [x, y] = position_pt.map(|pt| pt * self.scale);
        self.send(&format!("mousemove {x} {y}"));
    }

    pub fn click_at(&mut self, position_pt: [u32; 2]) {
        self.point_at(position_pt);
        self.act("click 1");
    }

    /// Clicks the first control whose whole text is `label`.
    pub fn click(&mut self, label: &str) {
        self.wait_for_frame(label, |frame| frame.find(|text| text == label).is_some());
        self.click_at(self.frame.find(|text| text == label).unwrap());
    }

    /// Waits until the window shows a text that contains `part`, and returns that text's centre in points.
    pub fn wait_for_text(&mut self, part: &str) -> [u32; 2] {
        let find = |frame: &LoggedFrame| frame.find(|text| text.contains(part));
        self.wait_for_frame(part, |frame| find(frame).is_some());
        find(&self.frame).unwrap()
    }

    /// Waits until the window is at rest and shows no text that contains `part`.
    pub fn wait_for_no_text(&mut self, part: &str) {
        self.act("");
        self.wait_for_frame(part, |frame| {
            frame.is_at_rest() && frame.find(|text| text.contains(part)).is_none()
        });
    }

    /// Whether the window has this class, by which a desktop finds its icon.
    pub fn has_class(&self, class: &str) -> bool {
        self.xdotool(&format!("search --onlyvisible --class ^{class}$")) == self.window_id
    }

    /// Waits until the window's title contains `part`, and returns the title.
    pub fn wait_for_title(&self, part: &str) -> String {
        let title = || self.xdotool("getwindowname WINDOW");
        wait_for(part, || Some(title()).filter(|title| title.contains(part)))
    }

    /// Returns the first screenshot of the window at rest that passes `test`.
    pub fn wait_for_picture(&mut self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        self.wait_for_picture_of(&self.window_id.clone(), what, test)
    }

    /// Waits for a second window whose title has a word, moves it off the side panel, and returns its id.
    pub fn wait_for_other_window(&mut self, word: &str) -> String {
        let id = self.xdotool(&format!("search --sync --onlyvisible --name {word}"));
        self.xdotool(&format!("windowmove --sync {id} 300 100"));
        id
    }

    /// Like [`wait_for_picture`](Self::wait_for_picture), for the window with this id.
    pub fn wait_for_picture_of(
        &mut self,
        window_id: &str,
        what: &str,
        test: impl Fn(&RgbImage) -> bool,
    ) -> RgbImage {
        wait_for(what, || {
            self.act("");
            let mut import = Command::new("import");
            import.args(["-silent", "-window", window_id, "bmp3:-"]);
            let output = import.env("DISPLAY", &self.display).output();
            let bytes = output.expect("ImageMagick is not installed").stdout;
            Some(image::load_from_memory(&bytes).unwrap().into_rgb8()).filter(&test)
        })
    }
}
