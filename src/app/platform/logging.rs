//! The program's logger, which receives wgpu's diagnostics and our own.
//!
//! - Records for [`USER`] are the commands' messages, and always go to standard error.
//! - Other records go there only if `HEXORB_LOG`, a filter in `env_logger`'s syntax, asks for them.
//! - The window also keeps a log file, since on Windows it has no console.

use std::fs::File;
use std::io::{Seek, Write};
use std::path::Path;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use log::{Level, LevelFilter, Log, Metadata, Record};

/// The log target of messages for the user. A warning is printed as `hexorb: warning: …`.
pub(crate) const USER: &str = "hexorb::user";
/// A log that would outgrow this drops all but its first [`HEAD_BYTES`], and goes on from there.
const MAX_LOG_BYTES: usize = 1 << 20;
/// The start of a log is always kept, since it names the version and the graphics adapter.
const HEAD_BYTES: usize = 1 << 16;

/// The text of the log, and the file that mirrors it once the window opens.
#[derive(Default)]
struct LogFile {
    text: String,
    file: Option<File>,
}

impl LogFile {
    fn append(&mut self, line: &str) -> std::io::Result<()> {
        let line = &line[..line.floor_char_boundary(HEAD_BYTES)];
        let mut unchanged = self.text.len();
        if unchanged + line.len() >= MAX_LOG_BYTES {
            unchanged = self.text.floor_char_boundary(HEAD_BYTES);
            self.text.replace_range(unchanged.., "\n[lines were dropped here]\n");
        }
        self.text.extend([line, "\n"]);
        self.write_from(unchanged)
    }

    fn write_from(&mut self, offset: usize) -> std::io::Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        file.set_len(offset as u64)?;
        file.seek(std::io::SeekFrom::End(0))?;
        file.write_all(&self.text.as_bytes()[offset..])
    }
}

struct Logger {
    stderr: env_logger::Logger,
    file: Mutex<LogFile>,
    started: Instant,
}

static LOGGER: LazyLock<Logger> = LazyLock::new(|| {
    let filter = std::env::var("HEXORB_LOG").ok().filter(|filter| !filter.trim().is_empty());
    let stderr =
        env_logger::Builder::new().parse_filters(filter.as_deref().unwrap_or("off")).build();
    Logger { stderr, file: Mutex::default(), started: Instant::now() }
});

impl Logger {
    fn file(&self) -> MutexGuard<'_, LogFile> {
        self.file.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        let level = if metadata.target().starts_with("hexorb") { Level::Info } else { Level::Warn };
        metadata.level() <= level || self.stderr.enabled(metadata)
    }

    /// Ignores failures to write, since there is nowhere left to report them.
    fn log(&self, record: &Record<'_>) {
        if !self.enabled(record.metadata()) {
            return;
        }
        let (level, target, message) = (record.level(), record.target(), record.args().to_string());
        if target == USER {
            let prefix = if level == Level::Warn { "warning: " } else { "" };
            let one_line = message.replace(char::is_control, " ");
            let _ = writeln!(std::io::stderr(), "hexorb: {prefix}{one_line}");
        } else {
            self.stderr.log(record);
        }
        let seconds = self.started.elapsed().as_secs_f64();
        let _ = self.file().append(&format!("[{seconds:.3} {level} {target}] {message}"));
    }

    fn flush(&self) {}
}

/// Installs the logger, and makes a panic on any thread write to the log too.
pub(crate) fn install() {
    if log::set_logger(&*LOGGER).is_err() {
        return;
    }
    log::set_max_level(LOGGER.stderr.filter().max(LevelFilter::Info));
    let print_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        log::error!("thread '{}' {panic}", std::thread::current().name().unwrap_or("worker"));
        print_panic(panic);
    }));
    let (system, processor) = (std::env::consts::OS, std::env::consts::ARCH);
    log::info!("hexorb {} on {system} {processor}", env!("CARGO_PKG_VERSION"));
}

/// Starts writing the log, from its first line, to `log.txt` in `folder`. The last run's becomes `log-previous.txt`.
pub(super) fn start_file(folder: &Path) {
    let path = folder.join("log.txt");
    // Creating the file reports any failure of these two that matters.
    let _ = std::fs::create_dir_all(folder);
    let _ = std::fs::rename(&path, folder.join("log-previous.txt"));
    let started = File::create(&path).and_then(|file| {
        let mut log = LOGGER.file();
        log.file = Some(file);
        log.write_from(0)
    });
    if let Err(error) = started {
        log::warn!("cannot write {}: {error}", path.display());
    }
}

#[test]
fn a_long_log_keeps_its_first_and_last_lines_within_the_limit() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut log = LogFile { file: file.reopen().ok(), ..Default::default() };
    for number in 0..3000 {
        log.append(&format!("{number} {} {number}", "é".repeat(500))).unwrap();
    }
    let text = std::fs::read_to_string(file.path()).unwrap();
    assert!(text.len() <= MAX_LOG_BYTES && text.starts_with("0 é") && text.ends_with("é 2999\n"));
}
