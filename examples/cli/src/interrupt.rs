//! Ctrl-C and `kill` leave no partial files.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;
use std::{io, process, thread};

use lite_kit::output::abandon_all;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// How often the watcher looks. A flag is the one way to hear of a signal that Windows has too.
const INTERVAL: Duration = Duration::from_millis(20);

/// Starts a thread that waits for either signal, clears up, and ends the process.
pub(crate) fn watch() -> io::Result<()> {
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in [SIGINT, SIGTERM] {
        flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    thread::Builder::new().spawn(move || {
        while caught.load(Ordering::Relaxed) == 0 {
            thread::sleep(INTERVAL);
        }
        abandon_all(|| {
            // Dying of the signal itself tells a shell to stop its loop too.
            let _ = low_level::emulate_default_handler(caught.load(Ordering::Relaxed) as i32);
            process::exit(1)
        });
    })?;
    Ok(())
}
