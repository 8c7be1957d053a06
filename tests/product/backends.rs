//! Falling back from Vulkan to OpenGL, when Vulkan is missing or the last start crashed in it.

use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::desktop::{Desktop, Screen};
use crate::program::{Folder, KilledOnDrop, send_signal, succeed, wait_for};

fn render(folder: &Folder, arguments: &str) -> Command {
    let mut command = folder.command(&format!("render a.png --force {arguments}"));
    command.env_remove("WGPU_BACKEND").env("HEXORB_LOG", "hexorb=info");
    command
}

/// Renders a small picture with these environment variables, and returns the log.
fn render_log(folder: &Folder, variables: &[(&str, &str)]) -> String {
    succeed(render(folder, "--tab arena --size 64x48").envs(variables.iter().copied())).1
}

/// Starts a render that takes a long time, and returns once it has opened a Vulkan device.
fn start_slow_render(folder: &Folder) -> KilledOnDrop {
    let log = std::fs::File::create(folder.path("slow.log")).unwrap();
    let mut command = render(folder, "--size 4000x4000");
    let program = KilledOnDrop(command.stderr(Stdio::from(log)).spawn().unwrap());
    wait_for("Vulkan", || folder.read("slow.log").contains("backend: vulkan").then_some(()));
    program
}

#[test]
#[ignore = "needs Vulkan and OpenGL adapters; scripts/test installs software ones"]
fn without_a_vulkan_driver_render_uses_opengl() {
    let no_drivers = [("VK_DRIVER_FILES", "none.json"), ("VK_ICD_FILENAMES", "none.json")];
    let log = render_log(&Folder::new(), &no_drivers);
    assert!(log.contains("backend: gl") && !log.contains("warning"), "{log}");
}

#[test]
#[ignore = "needs Vulkan and OpenGL adapters; scripts/test installs software ones"]
fn after_a_crash_one_render_uses_opengl_unless_the_back_end_is_named() {
    let folder = Folder::new();
    drop(start_slow_render(&folder));
    let named = render_log(&folder, &[("WGPU_BACKEND", "vulkan")]);
    assert!(named.contains("backend: vulkan"), "{named}");
    let next = render_log(&folder, &[]);
    assert!(next.contains("backend: gl") && !next.contains("backend: vulkan"), "{next}");
    assert!(next.contains("warning: drawing with OpenGL instead of Vulkan"), "{next}");
    let later = render_log(&folder, &[]);
    assert!(later.contains("backend: vulkan") && !later.contains("warning"), "{later}");
    assert_eq!(std::fs::read_dir(folder.path("home")).unwrap().count(), 0);
}

#[test]
#[ignore = "needs Vulkan and OpenGL adapters; scripts/test installs software ones"]
fn neither_a_second_instance_nor_an_interrupt_counts_as_a_crash() {
    const SIGINT: i32 = 2;
    let folder = Folder::new();
    let mut first = start_slow_render(&folder);
    send_signal(&first.0, "STOP");
    assert!(render_log(&folder, &[]).contains("backend: vulkan"));
    send_signal(&first.0, "INT");
    send_signal(&first.0, "CONT");
    assert_eq!(first.0.wait().unwrap().signal(), Some(SIGINT));
    assert!(render_log(&folder, &[]).contains("backend: vulkan"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, and Vulkan and OpenGL adapters; scripts/test installs them"]
fn after_a_crash_the_window_opens_on_opengl_and_says_so() {
    let folder = Folder::new();
    let screen = Screen { size_pt: [800, 600], scale: 1, backend: "" };
    drop(start_slow_render(&folder));
    let mut desktop = Desktop::open_on(screen, &folder, "--tab arena");
    desktop.wait_for_text("with OpenGL instead of Vulkan");
    assert!(folder.read("home/log.txt").contains("backend: gl"));
    // Killing a window that has drawn its map counts against no back end.
    drop(desktop);
    for _ in 0..2 {
        drop(Desktop::open_on(screen, &folder, "--tab arena"));
        assert!(folder.read("home/log.txt").contains("backend: vulkan"));
    }
}
