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

    pub fn reverse(&mut self) {
        self.stack.reverse();
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
