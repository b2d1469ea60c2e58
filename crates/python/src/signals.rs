//! Ctrl-C for work that has released the GIL.

use std::thread::{self, ThreadId};

use pyo3::prelude::*;

/// Runs Python's signal handlers, which only its main thread can do.
///
/// No other thread may so much as ask for the GIL. If the interpreter is exiting, it ends that thread
/// on the spot, while workers still borrow from its stack.
pub(crate) struct Signals {
    /// The calling thread, if it is the main one.
    main: Option<ThreadId>,
}

impl Signals {
    pub(crate) fn new(py: Python<'_>) -> PyResult<Self> {
        // A `__del__` may call us so late in the exit that nothing can be imported.
        let Ok(threading) = py.import("threading") else { return Ok(Self { main: None }) };
        let main = threading.call_method0("main_thread")?.getattr("ident")?;
        let is_main = main.eq(threading.call_method0("get_ident")?)?;
        Ok(Self { main: is_main.then(|| thread::current().id()) })
    }

    pub(crate) fn check(&self) -> PyResult<()> {
        if self.main != Some(thread::current().id()) {
            return Ok(());
        }
        Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))
    }
}
