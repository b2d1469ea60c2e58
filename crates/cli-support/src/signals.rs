//! Ctrl-C, and the signals that end a program.
//!
//! A signal ends the program as it ends any other, except that it waits while there is a [`Hold`].
//! One that the parent ignores, as `nohup` and a script's `&` arrange, stays ignored.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, LazyLock, OnceLock};

use crate::{Failure, Status};

/// In `Ending::pending`, where any other value is the number of a signal.
const NOTHING: usize = 0;
const INTERRUPTED: usize = usize::MAX;

static ON_INTERRUPT: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();
static ENDING: LazyLock<Ending> = LazyLock::new(Ending::listen);

struct Ending {
    is_allowed: Arc<AtomicBool>,
    pending: Arc<AtomicUsize>,
}

impl Ending {
    fn listen() -> Self {
        // This fails if Ctrl-C is ignored. Any other failure leaves it to end the program.
        let _ = ctrlc::try_set_handler(|| match ON_INTERRUPT.get() {
            Some(handler) => handler(),
            #[cfg(unix)]
            None => ENDING.request(signal_hook::consts::SIGINT as usize),
            #[cfg(not(unix))]
            None => end_interrupted(),
        });
        Self { is_allowed: Arc::new(true.into()), pending: Arc::new(NOTHING.into()) }
    }

    fn request(&self, cause: usize) {
        self.pending.store(cause, SeqCst);
        self.end_if_due();
    }

    #[allow(clippy::exit, reason = "no caller can return to `main`")]
    fn end_if_due(&self) {
        if !self.is_allowed.load(SeqCst) {
            return;
        }
        match self.pending.load(SeqCst) {
            NOTHING => {}
            #[cfg(unix)]
            signal if signal != INTERRUPTED => {
                let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
            }
            _ => std::process::exit(interrupted().report() as i32),
        }
    }
}

/// Calls `handler` on Ctrl-C in place of ending the program. Only the first handler is kept.
pub fn on_interrupt(handler: impl Fn() + Send + Sync + 'static) {
    let _ = ON_INTERRUPT.set(Box::new(handler));
    LazyLock::force(&ENDING);
}

/// The failure that Ctrl-C amounts to.
pub fn interrupted() -> Failure {
    Failure::new("interrupted").with_status(Status::Stopped)
}

/// Ends the program as [`interrupted`], from any thread, as soon as there is no [`Hold`].
pub fn end_interrupted() {
    ENDING.request(INTERRUPTED);
}

/// Makes a signal that would end the program wait until this is dropped.
///
/// It is for the time in which there is something to clean up. Holds may nest.
#[derive(Debug)]
#[must_use]
pub struct Hold {
    is_outermost: bool,
}

impl Hold {
    /// From now on, signals wait.
    pub fn begin() -> Self {
        #[cfg(unix)]
        unix::catch_fatal_signals();
        Self { is_outermost: ENDING.is_allowed.swap(false, SeqCst) }
    }

    /// Whether a signal is waiting, so that dropping this will end the program.
    pub fn has_signal(&self) -> bool {
        ENDING.pending.load(SeqCst) != NOTHING
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        ENDING.is_allowed.store(self.is_outermost, SeqCst);
        ENDING.end_if_due();
    }
}

#[cfg(unix)]
mod unix {
    use std::sync::{Arc, Once};

    use signal_hook::consts::{SIGHUP, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ};
    use signal_hook::flag::{register_conditional_default, register_usize};

    use super::{ENDING, Ending};

    /// What a terminal, `kill` or `ulimit` sends to end a program.
    const FATAL: [i32; 5] = [SIGHUP, SIGQUIT, SIGTERM, SIGXCPU, SIGXFSZ];

    /// What `nohup` and a script's `&` ignore. To catch these where we cannot tell would undo that.
    const OFTEN_IGNORED: [i32; 2] = [SIGHUP, SIGQUIT];

    pub(super) fn catch_fatal_signals() {
        static ONCE: Once = Once::new();
        ONCE.call_once(|| {
            let Ending { is_allowed, pending } = &*ENDING;
            let ignored = ignored_signals();
            let is_heeded = |signal: &i32| match ignored {
                Some(mask) => mask >> (signal - 1) & 1 == 0,
                None => !OFTEN_IGNORED.contains(signal),
            };
            for signal in FATAL.into_iter().filter(is_heeded) {
                let _ = register_conditional_default(signal, Arc::clone(is_allowed))
                    .and_then(|_| register_usize(signal, Arc::clone(pending), signal as usize));
            }
        });
    }

    /// A bit for each signal. Only Linux tells this without `unsafe`.
    fn ignored_signals() -> Option<u128> {
        let status = std::fs::read_to_string("/proc/self/status").ok()?;
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
        u128::from_str_radix(mask.trim(), 16).ok()
    }
}
