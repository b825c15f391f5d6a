//! `-O`: the pipeline that we recommend.

use secateur_ir::{Body, Result};

use crate::canonicalize::Canonicalize;
use crate::cse::Cse;
use crate::{Env, Pass, PassInfo};

pub const INFO: PassInfo =
    PassInfo { name: "O", summary: "Make the program as small as we can", build: |_| Ok(Box::new(Optimize)) };

struct Optimize;

impl Pass for Optimize {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        loop {
            Canonicalize::default().run(ir, env)?;
            let canonical = ir.revision();
            Cse.run(ir, env)?;
            if ir.revision() == canonical {
                return Ok(());
            }
        }
    }
}
