//! How far a job has come, and the way to stop it. Shared between the workers and whoever waits.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::{Error, Result};

#[derive(Debug, Default)]
pub struct Progress {
    cancelled: Arc<AtomicBool>,
    /// The stage's name and its number of steps, which is zero when unknown.
    stage: Mutex<(&'static str, usize)>,
    done: AtomicUsize,
}

impl Progress {
    /// Starts a stage, unless the job was cancelled.
    pub fn begin(&self, stage: &'static str, steps: usize) -> Result<()> {
        *self.stage.lock().expect("no holder of the lock panics") = (stage, steps);
        self.done.store(0, Relaxed);
        self.check()
    }

    /// For the parts of one step: it is cancelled with this one, and its stages are not shown.
    pub fn silent(&self) -> Self {
        Self { cancelled: Arc::clone(&self.cancelled), ..Self::default() }
    }

    pub fn advance(&self) {
        self.done.fetch_add(1, Relaxed);
    }

    /// The stage, the steps done and the steps in all.
    pub fn snapshot(&self) -> (&'static str, usize, usize) {
        let (stage, steps) = *self.stage.lock().expect("no holder of the lock panics");
        (stage, self.done.load(Relaxed), steps)
    }

    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn cancel_flag(&self) -> &AtomicBool {
        &self.cancelled
    }

    pub fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}
