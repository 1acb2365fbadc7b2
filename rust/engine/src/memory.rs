//! Stops a job with a message shortly before the system would kill the process without one.

use sysinfo::{Process, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::OptionName;
use crate::{Error, Result};

/// The rest is for other programs, and for what is allocated between two checks.
const USABLE_PERCENT: u64 = 90;

pub struct MemoryGuard {
    system: System,
    limit: u64,
}

impl MemoryGuard {
    /// Guards the machine's memory or, in a container that has less, the container's, if the system tells.
    pub fn new() -> Option<Self> {
        let mut guard = Self { system: System::new().ok()?, limit: 0 };
        guard.system.refresh_memory();
        let machine = guard.system.total_memory() + guard.system.total_swap();
        let container = guard.process()?.cgroup_limits();
        let total = container.map_or(machine, |limits| limits.total_memory + limits.free_swap);
        guard.limit = total / 100 * USABLE_PERCENT;
        (total > 0).then_some(guard)
    }

    pub fn check(&mut self) -> Result<()> {
        let used = self.process().map_or(0, Process::memory);
        if used <= self.limit {
            return Ok(());
        }
        Err(Error::Input(format!(
            "stopped at {} MB, as memory is running out; scan fewer paths, or leave some out with {}",
            used >> 20,
            OptionName("ignore")
        )))
    }

    fn process(&mut self) -> Option<&Process> {
        let id = sysinfo::get_current_pid().ok()?;
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::Some(&[id]), false, memory);
        self.system.process(id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_process_over_the_limit_is_stopped() {
        let mut guard = MemoryGuard::new().unwrap();
        assert_eq!(guard.check(), Ok(()));
        guard.limit = 1024;
        let refusal = guard.check().unwrap_err();
        assert!(refusal.to_string().contains("scan fewer paths"));
    }
}
