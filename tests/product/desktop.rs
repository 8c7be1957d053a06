//! The real window, on a private X server, under xdotool.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use image::RgbImage;

use crate::program::Folder;

/// Asks until there is an answer. The limit only ends a hang.
pub fn wait_for<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(started.elapsed() < Duration::from_secs(300), "waited in vain for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A process that ends with the test, however that ends.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// What the window runs on.
#[derive(Clone, Copy)]
pub struct Screen {
    pub size_pt: [u32; 2],
    /// Pixels to a point.
    pub scale: u32,
    pub backend: &'static str,
}

pub struct Desktop {
    program: Process,
    _server: Process,
    display: String,
    window: String,
    scale: u32,
}

impl Desktop {
    pub fn open(folder: &Folder, arguments: &str) -> Self {
        Self::open_on(
            Screen { size_pt: [1280, 800], scale: 1, backend: "vulkan" },
            folder,
            arguments,
        )
    }

    pub fn open_on(screen: Screen, folder: &Folder, arguments: &str) -> Self {
        let [width, height] = screen.size_pt.map(|side| side * screen.scale);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", &format!("{width}x{height}x24")])
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = Process(xvfb.spawn().expect("Xvfb is not installed"));
        let number =
            BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let mut command = folder.command(arguments);
        command
            .env("DISPLAY", &display)
            .env("HEXORB_NO_DIALOG", "1")
            .env("WGPU_BACKEND", screen.backend)
            .env("WINIT_X11_SCALE_FACTOR", screen.scale.to_string());
        let mut desktop = Self {
            program: Process(command.spawn().unwrap()),
            _server: server,
            display,
            window: String::new(),
            scale: screen.scale,
        };
        desktop.window = wait_for("the window", || {
            assert!(desktop.is_running());
            Some(desktop.xdotool("search --onlyvisible --name hexorb")).filter(|id| !id.is_empty())
        });
        desktop.xdotool(&format!(
            "windowmove WINDOW 0 0 windowsize WINDOW {width} {height} windowfocus --sync WINDOW"
        ));
        desktop
    }

    pub fn is_running(&mut self) -> bool {
        self.program.0.try_wait().unwrap().is_none()
    }

    /// Asks the program to close, as Ctrl+C in its terminal does. It must have nothing unsaved.
    pub fn quit(mut self) {
        let signal = format!("kill -INT {}", self.program.0.id());
        assert!(Command::new("sh").args(["-c", &signal]).status().unwrap().success());
        assert!(
            wait_for("the end of the program", || self.program.0.try_wait().unwrap()).success()
        );
    }

    /// Runs xdotool, with the window's id in place of `WINDOW`.
    pub fn xdotool(&self, arguments: &str) -> String {
        let arguments = arguments.replace("WINDOW", &self.window);
        let output = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(output.expect("xdotool is not installed").stdout)
            .unwrap()
            .trim()
            .to_owned()
    }

    pub fn wait_for_title(&self, part: &str) {
        wait_for(part, || self.xdotool("getwindowname WINDOW").contains(part).then_some(()));
    }

    /// Answers a dialog that may not be there yet.
    pub fn enter_until_title(&self, part: &str) {
        wait_for(part, || {
            self.xdotool("key Return sleep 0.3 getwindowname WINDOW").contains(part).then_some(())
        });
    }

    /// Runs xdotool, and waits until the window has changed and come to rest.
    pub fn act(&self, arguments: &str) {
        let before = self.picture();
        self.xdotool(arguments);
        // A caret that blinks is no change.
        let least = 60 * (self.scale * self.scale) as usize;
        self.wait_for_picture(arguments, |now| {
            now.pixels().zip(before.pixels()).filter(|(a, b)| a != b).count() > least
        });
    }

    pub fn click(&self, x_pt: u32, y_pt: u32) {
        self.act(&format!(
            "mousemove {} {} sleep 0.5 click 1",
            x_pt * self.scale,
            y_pt * self.scale
        ));
    }

    /// Replaces the text of the field that has the keys, and presses Enter.
    pub fn answer(&self, word: &str) {
        self.act(&format!("key ctrl+a type {word}"));
        self.xdotool("key Return");
    }

    /// Waits until no thread of the program is working or waiting for a core. Two equal screenshots do
    /// not show that, since one frame may take any time. It is not for a window with a blinking caret.
    pub fn wait_until_idle(&self) {
        let is_asleep = |thread: std::fs::DirEntry| {
            let status = std::fs::read_to_string(thread.path().join("status"));
            status.is_ok_and(|status| status.contains("State:\tS"))
        };
        let mut idle_readings = 0;
        wait_for("the program to fall idle", || {
            let threads = std::fs::read_dir(format!("/proc/{}/task", self.program.0.id())).unwrap();
            idle_readings = if threads.flatten().all(is_asleep) { idle_readings + 1 } else { 0 };
            // It also sleeps for a moment between the frames of an animation.
            (idle_readings >= 10).then_some(())
        });
    }

    /// The first screenshot that passes `test` once all background work has ended.
    pub fn wait_for_final_picture(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        wait_for(what, || {
            self.wait_until_idle();
            Some(self.picture()).filter(&test)
        })
    }

    fn picture(&self) -> RgbImage {
        let output = Command::new("import")
            .args(["-silent", "-window", &self.window, "-quality", "10", "png24:-"])
            .env("DISPLAY", &self.display)
            .output();
        image::load_from_memory(&output.expect("ImageMagick is not installed").stdout)
            .unwrap()
            .into_rgb8()
    }

    /// The first screenshot that passes `test` and is the same as the one before.
    pub fn wait_for_picture(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let mut last = None;
        wait_for(what, || {
            std::thread::sleep(Duration::from_millis(300));
            let picture = self.picture();
            last.replace(picture.clone()).filter(|last| *last == picture && test(last))
        })
    }
}

/// The share of the map, right of the side panel, in which two pictures clearly differ.
pub fn map_difference(a: &RgbImage, b: &RgbImage) -> f64 {
    let on_map = a.enumerate_pixels().filter(|&(x, y, _)| x > 260 && y > 45 && y < a.height() - 35);
    let differs: Vec<bool> =
        on_map.map(|(x, y, pixel)| (0..3).any(|k| pixel[k].abs_diff(b[(x, y)][k]) > 12)).collect();
    differs.iter().filter(|&&differs| differs).count() as f64 / differs.len() as f64
}
