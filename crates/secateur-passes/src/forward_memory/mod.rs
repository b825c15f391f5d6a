//! `--forward-memory`: loads reuse what is known to be in memory, and stores that nothing can see go.

mod dead_buffers;
mod forward;
mod timeline;

use secateur_ir::{Body, Result};

use crate::{Env, Pass, PassInfo, erase_dead_ops};

pub(crate) const INFO: PassInfo = PassInfo {
    name: "forward-memory",
    summary: "Reuse earlier loads and stores, and erase unread stores",
    build: |_| Ok(Box::new(ForwardMemory)),
};

/// The pass.
pub struct ForwardMemory;

impl ForwardMemory {
    /// One round. If it changes anything, as it then says, another may find more through a replaced address or index.
    pub(crate) fn round(ir: &mut Body, env: Env) -> bool {
        let before = ir.revision();
        forward::run(ir, env);
        env.count("dead buffers", dead_buffers::erase(ir));
        ir.revision() != before
    }
}

impl Pass for ForwardMemory {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        loop {
            erase_dead_ops(ir);
            if !Self::round(ir, env) {
                return Ok(());
            }
        }
    }
}
