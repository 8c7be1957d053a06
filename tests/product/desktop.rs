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
        assert!(started.elapsed() < Duration::from_secs(90), "waited in vain for {what}");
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

pub struct Desktop {
    program: Process,
    _server: Process,
    display: String,
    window: String,
}

impl Desktop {
    pub fn open(folder: &Folder, arguments: &str) -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"])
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
            .env("WINIT_X11_SCALE_FACTOR", "1");
        let mut desktop = Self {
            program: Process(command.spawn().unwrap()),
            _server: server,
            display,
            window: String::new(),
        };
        desktop.window = wait_for("the window", || {
            assert!(desktop.is_running());
            Some(desktop.xdotool("search --onlyvisible --name hexorb")).filter(|id| !id.is_empty())
        });
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    pub fn is_running(&mut self) -> bool {
        self.program.0.try_wait().unwrap().is_none()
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

    /// The first screenshot that passes `test` and is the same as the one before.
    pub fn wait_for_picture(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        let mut last = None;
        wait_for(what, || {
            std::thread::sleep(Duration::from_millis(300));
            let output = Command::new("import")
                .args(["-window", &self.window, "png24:-"])
                .env("DISPLAY", &self.display)
                .output();
            let picture =
                image::load_from_memory(&output.expect("ImageMagick is not installed").stdout)
                    .unwrap()
                    .into_rgb8();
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
