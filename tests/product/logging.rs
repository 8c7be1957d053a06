//! Diagnostics: `HEXORB_LOG` on standard error, and the window's log file.

use crate::program::Folder;

/// Runs a command with `HEXORB_LOG` set to `filter`, and returns its standard error.
fn stderr(folder: &Folder, arguments: &str, filter: &str) -> String {
    let output = folder.command(arguments).env("HEXORB_LOG", filter).output().unwrap();
    String::from_utf8(output.stderr).unwrap()
}

#[test]
#[ignore = "needs a graphics adapter; scripts/test installs a software one"]
fn the_adapter_is_reported_only_on_request() {
    let folder = Folder::new();
    let log = stderr(&folder, "render a.png --size 64x64 --bare", "info");
    assert!(["adapter: ", "backend: ", "driver: "].iter().all(|part| log.contains(part)), "{log}");
    assert!(!stderr(&folder, "render b.png --size 64x64 --bare", "").contains("adapter"));
    assert!(!folder.path("home").exists());
}

#[test]
fn a_warning_is_printed_once_whatever_the_filter() {
    for filter in ["", "off", "info"] {
        let log = stderr(&Folder::new(), "export a.csv --level 1 --relief 5", filter);
        assert_eq!(log.matches("--relief").count(), 1, "{log}");
        assert!(log.contains("hexorb: warning: --relief"), "{log}");
        assert_eq!(log.contains(env!("CARGO_PKG_VERSION")), filter == "info", "{log}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_window_keeps_the_logs_of_its_last_two_runs() {
    let folder = Folder::new();
    for _ in 0..2 {
        assert_eq!(stderr(&folder, "view", "").lines().count(), 1);
    }
    for log in ["home/log.txt", "home/log-previous.txt"].map(|name| folder.read(name)) {
        assert!(log.contains(env!("CARGO_PKG_VERSION")), "{log}");
        assert_eq!(log.matches("cannot open a window").count(), 1, "{log}");
    }
}
