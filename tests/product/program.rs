//! Running the program in a temporary folder, with no display.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

/// How long a test waits for something that must happen. The limit only ends a hang.
pub const TIMEOUT: Duration = Duration::from_secs(300);

/// Worlds that are generated once for all tests: a name, the flags that generate it, and its file.
/// Opening a file takes a fraction of the time that generating and peopling a world does.
static SHARED_WORLDS: [(&str, &str, OnceLock<PathBuf>); 4] = [
    ("@default", "", OnceLock::new()),
    ("@seed-5", "--seed 5", OnceLock::new()),
    ("@all-land", "--land 100", OnceLock::new()),
    ("@earth", "--heightmap earth", OnceLock::new()),
];

/// Splits a command line at spaces, and replaces the name of a shared world with the path of its file.
pub fn split_arguments(arguments: &str) -> impl Iterator<Item = &Path> {
    arguments.split_whitespace().map(|argument| {
        let shared = SHARED_WORLDS.iter().find(|(name, ..)| *name == argument);
        let Some((name, flags, file)) = shared else { return Path::new(argument) };
        file.get_or_init(|| {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.hexorb"));
            succeed(Folder::new().command(&format!("export --force {flags}")).arg(&path));
            path
        })
    })
}

/// A temporary folder for one test's files.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The rows of a CSV file, without its header.
    pub fn read_csv(&self, name: &str) -> Vec<csv::StringRecord> {
        csv::Reader::from_path(self.path(name)).unwrap().records().map(Result::unwrap).collect()
    }

    pub fn read_picture(&self, name: &str) -> image::RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// The number of files and folders directly inside the folder.
    pub fn count(&self) -> usize {
        std::fs::read_dir(self.0.path()).unwrap().count()
    }

    /// A command that runs hexorb in this folder. The arguments go through [`split_arguments`].
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hexorb"));
        command.args(split_arguments(arguments)).current_dir(self.0.path());
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_RUNTIME_DIR", self.0.path())
            .env("HEXORB_HOME", self.path("home"));
        command
    }

    /// A command that runs hexorb in this folder after `setup`, a shell script that sets limits or traps.
    #[cfg(unix)]
    pub fn command_after(&self, setup: &str, arguments: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"{setup}; exec "$0" "$@""#), env!("CARGO_BIN_EXE_hexorb")]);
        shell.args(split_arguments(arguments)).current_dir(self.0.path());
        shell
    }

    /// Runs hexorb, which must succeed, and returns its standard output.
    pub fn run(&self, arguments: &str) -> String {
        self.run_with_stderr(arguments).0
    }

    /// Runs hexorb, which must succeed, and returns its standard output and its standard error.
    pub fn run_with_stderr(&self, arguments: &str) -> (String, String) {
        succeed(&mut self.command(arguments))
    }

    /// Runs hexorb with `--json`, and parses its standard output.
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{arguments} --json"))).unwrap()
    }

    /// Runs another program in this folder, which must succeed with no warning, and returns its output.
    pub fn tool(&self, name: &str, arguments: &[&str]) -> String {
        let (stdout, stderr) =
            succeed(Command::new(name).args(arguments).current_dir(self.0.path()));
        assert!(stderr.is_empty(), "{name}: {stderr}");
        stdout
    }
}

/// Runs a command, which must succeed, and returns its standard output and its standard error.
pub fn succeed(command: &mut Command) -> (String, String) {
    let Output { status, stdout, stderr } =
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let stderr = String::from_utf8_lossy(&stderr).into_owned();
    assert!(status.success(), "{command:?}: {stderr}");
    (String::from_utf8(stdout).unwrap(), stderr)
}

/// Asserts that a command exits with `status` and one line of error that contains all of `words`.
pub fn assert_refused(command: &mut Command, status: i32, words: &[&str]) {
    let output = command.output().unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    let is_not_a_heightmap_summary = |line: &&str| !line.contains("% land");
    assert_eq!(
        (output.status.code(), message.lines().filter(is_not_a_heightmap_summary).count()),
        (Some(status), 1),
        "{command:?}: {message}"
    );
    assert!(
        output.stdout.is_empty() && words.iter().all(|word| message.contains(word)),
        "{command:?}: {message}"
    );
}

/// Polls `answer` until it returns a value. `what` names the awaited event if the wait times out.
pub fn wait_for<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let started = Instant::now();
    loop {
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(started.elapsed() < TIMEOUT, "timed out waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// Sends a child process the Unix signal with this name, such as `TERM`.
pub fn send_signal(child: &Child, name: &str) {
    succeed(Command::new("sh").args(["-c", &format!("kill -s {name} {}", child.id())]));
}

/// A child process that does not outlive its test, even if an assertion fails.
pub struct KilledOnDrop(pub Child);

impl Drop for KilledOnDrop {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
