//! Worker threads, and how they get over a fork.
//!
//! A child has none of its parent's threads, and a lock that one of them held would stay locked. So a fork
//! waits until no job is running, and the child starts threads of its own. Jobs begin, and Python forks, only
//! with the GIL held, which keeps the two apart.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use rayon::{ThreadPool, ThreadPoolBuilder};
use twinspot_engine::Error;

use crate::job::raise;

static RUNNING_JOBS: AtomicUsize = AtomicUsize::new(0);
static WAITING_FORKS: AtomicUsize = AtomicUsize::new(0);
/// How many forks lie between the first process and this one. A process id could be reused.
static GENERATION: AtomicUsize = AtomicUsize::new(0);

pub struct Pool {
    size: usize,
    threads: Mutex<Threads>,
}

struct Threads {
    generation: usize,
    pool: Arc<ThreadPool>,
}

impl Pool {
    pub fn new(size: usize) -> PyResult<Self> {
        Ok(Self { size, threads: Mutex::new(Threads::start(size)?) })
    }

    /// This process's threads.
    pub fn threads(&self, _: Python<'_>) -> PyResult<Arc<ThreadPool>> {
        let mut threads = self.threads.lock().unwrap_or_else(PoisonError::into_inner);
        if threads.are_inherited() {
            *threads = Threads::start(self.size)?;
        }
        Ok(Arc::clone(&threads.pool))
    }
}

impl Threads {
    fn start(size: usize) -> PyResult<Self> {
        // Without a handler, a panic in a job would abort the process, and with it an editor's server.
        let pool = ThreadPoolBuilder::new().num_threads(size).panic_handler(drop).build();
        let pool = pool.map_err(|error| raise(Error::setting("workers", error)))?;
        Ok(Self { generation: GENERATION.load(SeqCst), pool: Arc::new(pool) })
    }

    fn are_inherited(&self) -> bool {
        self.generation != GENERATION.load(SeqCst)
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        // Stopping a pool takes its workers' locks, which they may have held at the fork.
        if self.are_inherited() {
            std::mem::forget(Arc::clone(&self.pool));
        }
    }
}

/// Holds forks off for as long as it lives.
pub struct Running(());

impl Running {
    pub fn begin(py: Python<'_>) -> Self {
        wait_for_zero(py, &WAITING_FORKS);
        RUNNING_JOBS.fetch_add(1, SeqCst);
        Self(())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        RUNNING_JOBS.fetch_sub(1, SeqCst);
    }
}

/// It polls, since a condition variable has a lock that the child could inherit locked.
fn wait_for_zero(py: Python<'_>, count: &AtomicUsize) {
    while count.load(SeqCst) > 0 {
        py.detach(|| std::thread::sleep(Duration::from_millis(1)));
    }
}

#[pyfunction]
fn before_fork(py: Python<'_>) {
    WAITING_FORKS.fetch_add(1, SeqCst);
    wait_for_zero(py, &RUNNING_JOBS);
}

#[pyfunction]
fn after_fork_in_parent() {
    // The count is still zero if this module was imported by another handler of the same fork.
    WAITING_FORKS.store(WAITING_FORKS.load(SeqCst).saturating_sub(1), SeqCst);
}

#[pyfunction]
fn after_fork_in_child() {
    WAITING_FORKS.store(0, SeqCst);
    GENERATION.fetch_add(1, SeqCst);
}

pub fn watch_forks(py: Python<'_>) -> PyResult<()> {
    if cfg!(unix) {
        let handlers = [
            ("before", wrap_pyfunction!(before_fork, py)?),
            ("after_in_parent", wrap_pyfunction!(after_fork_in_parent, py)?),
            ("after_in_child", wrap_pyfunction!(after_fork_in_child, py)?),
        ];
        py.import("os")?.call_method("register_at_fork", (), Some(&handlers.into_py_dict(py)?))?;
    }
    Ok(())
}
