//! `--lower-pixel`.

use secateur::dialects::arith::{AddI, MinUI};
use secateur::ir::{Body, Result, Rewriter, Type};
use secateur::passes::{Env, Pass, PassInfo};

use crate::Brighten;

/// The pass, as a pipeline names it.
pub static LOWER: PassInfo =
    PassInfo { name: "lower-pixel", summary: "Turn pixel ops into arith", build: |_| Ok(Box::new(Lower)) };

struct Lower;

impl Pass for Lower {
    /// `p by a` is `min(p, 255 - a) + a`.
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        for op in ir.walk().collect::<Vec<_>>() {
            let Some(brighten) = ir.view::<Brighten>(op) else { continue };
            let (amount, mut rw) = (i64::from(brighten.byte(ir)), Rewriter::new(ir, env.symbols, op));
            let (room, amount) = (rw.make_int(255 - amount, Type::I8), rw.make_int(amount, Type::I8));
            let capped = rw.value(MinUI::new(brighten.pixel, room));
            rw.replace_with(op, AddI::new(capped, amount));
        }
        Ok(())
    }
}
