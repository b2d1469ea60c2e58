//! Threads that help a search for as long as the calling thread works on it.

use std::thread;

use super::Run;
use crate::error::Halt;
use crate::{Cancel, Stats, StopReason};

/// More threads than any machine has cores.
pub(crate) const MAX_THREADS: usize = 1024;
/// Fewer nodes than this are done before a thread could start.
const LEAST_SHARE: u64 = 256;

/// Stops the helpers however the calling thread's work ends, even in a panic.
struct StopOnDrop(Cancel);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Run {
    /// Runs `lead` on this thread, and until it returns, `help` on a thread for each helper. The
    /// limits hold for all together, and this run counts the buffers that the helpers keep.
    ///
    /// `lead` may be called again after it has stopped. It must not rely on any helper: a thread
    /// that the system refuses is done without.
    pub(crate) fn with_helpers<H: Send>(
        &mut self,
        helpers: &mut [H],
        help: impl Fn(&mut H, &mut Self) -> Result<(), Halt> + Sync,
        lead: &mut dyn FnMut(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        loop {
            let share = self.nodes_left() / (helpers.len() as u64 + 1);
            // Helpers do not see the user's cancel, so none may start after it.
            if share < LEAST_SHARE || helpers.is_empty() || self.budget.poll().is_err() {
                return lead(self);
            }
            let last_node = self.budget.last_node();
            let held = self.meter.held();
            self.budget.stop_at(last_node - share * helpers.len() as u64);
            let stop = Cancel::new();
            let mut runs = self.fork(helpers.len());
            for run in &mut runs {
                run.meter.take_over(held);
                run.budget.stop_on(stop.clone());
                run.stats.expanded = 0;
                run.allow(share);
            }
            let end = thread::scope(|scope| {
                let stop = StopOnDrop(stop);
                let help = &help;
                let threads =
                    Vec::from_iter(helpers.iter_mut().zip(&mut runs).flat_map(|(helper, run)| {
                        thread::Builder::new().spawn_scoped(scope, move || help(helper, run))
                    }));
                let end = lead(self);
                drop(stop);
                threads.into_iter().fold(end, |end, thread| {
                    match thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)) {
                        failure @ Err(Halt::Fail(_)) => failure,
                        _ => end,
                    }
                })
            });
            self.budget.stop_at(last_node);
            self.join(
                runs.iter()
                    .map(|run| {
                        let expanded = run.stats.expanded;
                        let memory = run.meter.peak() - held;
                        Stats { expanded: self.stats.expanded + expanded, memory, ..run.stats }
                    })
                    .collect::<Vec<_>>(),
            );
            for run in &runs {
                self.meter.count(run.meter.held().saturating_sub(held));
                self.meter.release(held.saturating_sub(run.meter.held()));
            }
            // The helpers may have left some of their nodes unused.
            if !matches!(end, Err(Halt::Stop(StopReason::Nodes))) {
                return end;
            }
        }
    }
}
