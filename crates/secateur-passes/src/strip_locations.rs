//! `--strip-debuginfo`.

use secateur_ir::{Body, Loc, Result};

use crate::{Env, Pass, PassInfo};

pub const INFO: PassInfo = PassInfo {
    name: "strip-debuginfo",
    summary: "Forget where every op came from",
    build: |_| Ok(Box::new(StripLocations)),
};

struct StripLocations;

impl Pass for StripLocations {
    fn run(&self, ir: &mut Body, _: Env) -> Result {
        let args: Vec<_> = ir.all_blocks().flat_map(|block| ir.args(block)).copied().collect();
        args.into_iter().for_each(|arg| ir.set_arg_loc(arg, Loc::UNKNOWN));
        ir.all_ops().collect::<Vec<_>>().into_iter().for_each(|op| ir.set_loc(op, Loc::UNKNOWN));
        Ok(())
    }
}
