//! Signal handling: Ctrl-C, and on Unix also SIGTERM and SIGHUP.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Interrupt {
    Quit,
    /// The terminal is gone, and there may be nobody to answer a question.
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix has hangups"))]
    Hangup,
}

/// Calls `handler` on another thread for each signal. If that cannot be set up, the signals still end the
/// program, but without cleaning up.
pub(crate) fn on_interrupt(handler: impl Fn(Interrupt) + Send + 'static) {
    #[cfg(unix)]
    on_signal(move |signal| match signal {
        signal_hook::consts::SIGHUP => handler(Interrupt::Hangup),
        _ => handler(Interrupt::Quit),
    });
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(move || handler(Interrupt::Quit));
}

/// Calls `clean_up` on another thread for a signal, and then lets the signal end the program as usual.
pub(super) fn before_interrupt_ends_program(clean_up: impl Fn() + Send + 'static) {
    #[cfg(unix)]
    on_signal(move |signal| {
        clean_up();
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    });
    #[cfg(not(unix))]
    on_interrupt(move |_| {
        /// The exit status that Windows gives a program which Ctrl-C ends.
        const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
        clean_up();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    });
}

#[cfg(unix)]
fn on_signal(handler: impl Fn(i32) + Send + 'static) {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let caught = [SIGINT, SIGTERM].into_iter().chain(is_hangup_fatal().then_some(SIGHUP));
    if let Ok(mut signals) = signal_hook::iterator::Signals::new(caught) {
        std::thread::spawn(move || signals.forever().for_each(handler));
    }
}

/// Whether SIGHUP would end this process. `nohup` makes it ignored, and a handler would undo that. Safe Rust
/// cannot read the disposition, but a child inherits it, so a child shell signals itself.
#[cfg(unix)]
fn is_hangup_fatal() -> bool {
    let shell = std::process::Command::new("/bin/sh").args(["-c", "kill -s HUP $$"]).output();
    shell.is_ok_and(|output| !output.status.success())
}
