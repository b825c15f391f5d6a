//! The ops that wait to be visited.

use secateur_ir::{Op, Set};

/// A stack without repeats.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    waiting: Set<Op>,
}

impl Worklist {
    /// Adds `op` on top, unless it is waiting already.
    #[inline]
    pub fn push(&mut self, op: Op) {
        if self.waiting.insert(op) {
            self.stack.push(op);
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Op> {
        self.stack.pop().inspect(|&op| _ = self.waiting.remove(op))
    }

    #[inline]
    pub fn contains(&self, op: Op) -> bool {
        self.waiting.contains(op)
    }

    /// Empties it, and gives its buffer.
    pub fn take(&mut self) -> Vec<Op> {
        while self.pop().is_some() {}
        std::mem::take(&mut self.stack)
    }

    /// Makes `ops`, which differ, its contents. The last comes off first.
    pub fn fill(&mut self, ops: Vec<Op>) {
        self.waiting.extend(ops.iter().copied());
        self.stack = ops;
    }
}
