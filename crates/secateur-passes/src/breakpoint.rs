//! Stopping a pass between two rewrites, to find the one that goes wrong.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use secateur_ir::{Loc, Result, ensure};

use crate::Env;

/// Stops a pass, with an error, at its nth checkpoint. There is one just before and one just after each rewrite.
/// They come in a fixed order only on one thread.
pub struct Breakpoint {
    stop_at: usize,
    passed: AtomicUsize,
    rewrite: OnceLock<Rewrite>,
}

/// One use of a rule or of a fold.
#[derive(Clone, Copy, Debug)]
pub struct Rewrite {
    /// The rule's name. `None` for a fold.
    pub rule: Option<&'static str>,
    /// The name of the op that it matched.
    pub op: &'static str,
    /// Where that op came from.
    pub loc: Loc,
}

impl Breakpoint {
    /// At the checkpoint numbered `stop_at`, from 1.
    pub fn at(stop_at: usize) -> Self {
        Self { stop_at, passed: AtomicUsize::new(0), rewrite: OnceLock::new() }
    }

    /// The number of checkpoints met.
    pub fn passed(&self) -> usize {
        self.passed.load(Ordering::Relaxed)
    }

    /// The rewrite that the pass was stopped just after.
    pub fn rewrite(&self) -> Option<Rewrite> {
        self.rewrite.get().copied()
    }

    #[cold]
    fn pass(&self, rewrite: Option<Rewrite>) -> Result {
        let number = self.passed.fetch_add(1, Ordering::Relaxed) + 1;
        if let Some(rewrite) = rewrite.filter(|_| number == self.stop_at) {
            _ = self.rewrite.set(rewrite);
        }
        ensure!(number < self.stop_at, "stopped at a breakpoint");
        Ok(())
    }
}

impl Env<'_> {
    /// The checkpoint before an attempt to rewrite an op.
    #[inline]
    pub(crate) fn before_rewrite(&self) -> Result {
        self.breakpoint.map_or(Ok(()), |breakpoint| breakpoint.pass(None))
    }

    /// Counts `rewrite`, and is the checkpoint after it.
    #[inline]
    pub(crate) fn after_rewrite(&self, rewrite: Rewrite) -> Result {
        self.count(rewrite.rule.unwrap_or("fold"), 1);
        self.breakpoint.map_or(Ok(()), |breakpoint| breakpoint.pass(Some(rewrite)))
    }
}
