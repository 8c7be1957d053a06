//! Ctrl-C, and on Unix a request to terminate.

/// Calls `handler` on another thread for each. If it cannot be set up, they still end the program,
/// only less tidily.
pub(crate) fn on_interrupt(handler: impl Fn() + Send + 'static) {
    // `ctrlc` can catch SIGTERM only together with SIGHUP, which would defeat `nohup`.
    #[cfg(unix)]
    if let Ok(mut signals) = signal_hook::iterator::Signals::new([
        signal_hook::consts::SIGINT,
        signal_hook::consts::SIGTERM,
    ]) {
        std::thread::spawn(move || signals.forever().for_each(|_| handler()));
    }
    #[cfg(not(unix))]
    let _ = ctrlc::set_handler(handler);
}
