//! `-O`: the pipeline that we recommend. It aims at the smallest program.

use secateur_ir::{Body, Result};

use crate::canonicalize::Canonicalize;
use crate::cse::Cse;
use crate::dead_values::remove_dead_values;
use crate::forward_memory::ForwardMemory;
use crate::inline::{Policy, inline_once};
use crate::mem2reg::Mem2Reg;
use crate::sccp::Sccp;
use crate::symbol_dce::{SymbolDce, erase_dead_symbols};
use crate::{Env, Pass, PassInfo, each_body};

pub const INFO: PassInfo =
    PassInfo { name: "O", summary: "Make the program as small as we can", build: |_| Ok(Box::new(Optimize)) };

struct Optimize;

type Step = fn(&mut Body, Env) -> Result<Change>;

/// The clean-up of one body.
const LOCAL: &[Step] = &[
    |ir, env| local(&Mem2Reg { buffers: true }, ir, env),
    |ir, env| local(&Canonicalize::default(), ir, env),
    |ir, env| local(&Cse, ir, env),
    |ir, env| Ok(if ForwardMemory::round(ir, env) { Change::Partial } else { Change::None }),
];

/// The steps that need the whole program. The bodies that one changes are cleaned up before the next.
const GLOBAL: &[Step] = &[
    inline,
    |ir, env| global(&Sccp, ir, env),
    |ir, env| remove_dead_values(ir, env).and_then(|_| clean_changed(ir, env)),
];

/// How many turns in a row may leave the program no smaller. Without a limit, a function that calls its argument
/// with itself would be inlined for ever.
const IDLE_TURNS: usize = 8;

/// What a step did.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Change {
    None,
    /// Something, and it would do no more if it ran again at once.
    Complete,
    Partial,
}

impl Pass for Optimize {
    fn run(&self, ir: &mut Body, env: Env) -> Result {
        SymbolDce.run(ir, env)?;
        clean_changed(ir, env)?;
        repeat(GLOBAL, ir, env).map(drop)
    }

    fn is_local(&self) -> bool {
        false
    }
}

/// Runs `steps` in turn until each has seen `ir` as it is. Tells whether any changed it.
fn repeat(steps: &[Step], ir: &mut Body, env: Env) -> Result<bool> {
    let (mut quiet, mut changed, mut size) = (0, false, usize::MAX);
    for (number, step) in (1..).zip(steps.iter().cycle()) {
        let change = step(ir, env)?;
        changed |= change != Change::None;
        quiet = if change == Change::None { quiet + 1 } else { usize::from(change == Change::Complete) };
        let is_due = number % (IDLE_TURNS * steps.len()) == 0;
        if quiet == steps.len() || (is_due && std::mem::replace(&mut size, ir.op_count()) <= size) {
            break;
        }
    }
    Ok(changed)
}

fn local(pass: &dyn Pass, ir: &mut Body, env: Env) -> Result<Change> {
    let before = ir.revision();
    pass.run(ir, env)?;
    Ok(if ir.revision() == before { Change::None } else { Change::Complete })
}

fn global(pass: &dyn Pass, ir: &mut Body, env: Env) -> Result<Change> {
    pass.run(ir, env)?;
    clean_changed(ir, env)
}

/// Cleans up the bodies that a step has changed, and so finds out what it did.
fn clean_changed(ir: &mut Body, env: Env) -> Result<Change> {
    let nested = each_body(ir, env, |_, body, env| clean_changed(body, env))?.into_iter().max();
    let own = if ir.is_tidy() { Change::None } else { clean(ir, env)? };
    Ok(nested.map_or(own, |nested| nested.max(own)))
}

fn clean(ir: &mut Body, env: Env) -> Result<Change> {
    let changed = repeat(LOCAL, ir, env)?;
    ir.mark_tidy();
    Ok(if changed { Change::Partial } else { Change::Complete })
}

fn inline(ir: &mut Body, env: Env) -> Result<Change> {
    let graph = erase_dead_symbols(ir, env, |_, _| true)?;
    if inline_once(ir, env, graph, &Optimize)? {
        return global(&SymbolDce, ir, env).map(|_| Change::Partial);
    }
    clean_changed(ir, env)
}

impl Policy for Optimize {
    fn may_grow(&self, _: &Body) -> bool {
        false
    }

    fn limit(&self, _: &Body) -> usize {
        usize::MAX
    }

    fn prunes(&self, _: &Body) -> bool {
        true
    }

    fn clean(&self, function: &mut Body, env: Env) -> Result {
        clean(function, env).map(drop)
    }
}
