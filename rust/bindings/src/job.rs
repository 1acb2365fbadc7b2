//! Runs engine work off the GIL, so that Ctrl-C is heard at once, and maps its errors to exceptions.

use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::{PyException, PyKeyboardInterrupt, PyRuntimeError};
use pyo3::prelude::*;
use serde::Serialize;
use twinspot_engine as engine;
use twinspot_engine::memory::MemoryGuard;
use twinspot_engine::progress::Progress;

use crate::pool::{Pool, Running};

pyo3::create_exception!(
    twinspot._core,
    Error,
    PyException,
    "Its arguments are the option at fault, or None, and a message."
);

const POLL: Duration = Duration::from_millis(50);

pub fn raise(error: engine::Error) -> PyErr {
    match error {
        engine::Error::Setting { option, problem } => Error::new_err((Some(option), problem)),
        engine::Error::Input(message) => Error::new_err((None::<&str>, message)),
        engine::Error::Cancelled => PyKeyboardInterrupt::new_err(()),
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("results are plain data")
}

/// Runs `work` on `pool` and waits, calling `on_progress(stage, done, total)` now and then.
///
/// The work owns its data, so an interrupt returns without waiting for it to notice.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    pool: &Pool,
    on_progress: Option<&Bound<'_, PyAny>>,
    work: impl FnOnce(&Progress) -> engine::Result<T> + Send + 'static,
) -> PyResult<T> {
    let progress = Arc::new(Progress::default());
    let (sender, mut receiver) = mpsc::channel();
    let shared = Arc::clone(&progress);
    let running = Running::begin(py);
    pool.threads(py)?.spawn(move || {
        _ = sender.send(work(&shared));
        drop(running);
    });
    let mut memory = None;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(POLL)) {
            Ok(result) => return result.map_err(raise),
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the engine panicked"));
            }
            Err(RecvTimeoutError::Timeout) => {}
        }
        let notify = || on_progress.map_or(Ok(()), |callback| callback.call1(progress.snapshot()).map(drop));
        let guard = memory.get_or_insert_with(MemoryGuard::new).as_mut();
        let room = guard.map_or(Ok(()), MemoryGuard::check).map_err(raise);
        room.and_then(|()| py.check_signals()).and_then(|()| notify()).inspect_err(|_| progress.cancel())?;
    }
}
