//! Limits, and Ctrl-C for work that never calls Python.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use search::Cancel;

use crate::convert::value_error;
use crate::signals::Signals;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// Python's own threads have as much.
const STACK_BYTES: usize = 8 << 20;

/// The limits of one call.
#[pyclass(frozen, module = "search_kit._native")]
pub(crate) struct Limits {
    limits: search::Limits,
    pub(crate) cancel: Cancel,
}

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (*, max_nodes = None, time_limit = None, max_memory = None))]
    fn new(
        max_nodes: Option<u64>,
        time_limit: Option<f64>,
        max_memory: Option<usize>,
    ) -> PyResult<Self> {
        let time =
            time_limit.filter(|&seconds| seconds != f64::INFINITY).map(Duration::try_from_secs_f64);
        let time =
            time.transpose().map_err(|_| value_error("time_limit must be 0 or more seconds"))?;
        let cancel = Cancel::new();
        let limits = search::Limits::none().nodes(max_nodes).time(time).memory(max_memory);
        Ok(Self { limits: limits.cancel(cancel.clone()), cancel })
    }
}

impl Limits {
    pub(crate) fn native(&self) -> search::Limits {
        self.limits.clone()
    }

    /// As `run`, but work that `is_brief` is not worth a thread.
    pub(crate) fn run_unless<T: Send>(
        &self,
        py: Python<'_>,
        is_brief: bool,
        work: impl FnOnce(search::Limits) -> T + Send,
    ) -> PyResult<T> {
        if is_brief { Ok(py.detach(|| work(self.native()))) } else { self.run(py, work) }
    }

    /// Runs `work` with the GIL released. Only the main thread sees a signal, so `work` has a thread
    /// of its own, and is cancelled if a handler raises.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(search::Limits) -> T + Send,
    ) -> PyResult<T> {
        let signals = Signals::new(py)?;
        // This channel has its room already, so `work` may take the last of the memory.
        let (sender, receiver) = mpsc::sync_channel(1);
        let work = move || drop(sender.send(work(self.native())));
        py.detach(move || {
            thread::scope(|scope| {
                let worker = thread::Builder::new().stack_size(STACK_BYTES);
                worker.spawn_scoped(scope, work).map_err(|error| {
                    PyMemoryError::new_err(format!("no room for another thread: {error}"))
                })?;
                loop {
                    match receiver.recv_timeout(SIGNAL_INTERVAL) {
                        Err(RecvTimeoutError::Timeout) => {
                            signals.check().inspect_err(|_| self.cancel.cancel())?
                        }
                        result => return result.map_err(value_error),
                    }
                }
            })
        })
    }
}
