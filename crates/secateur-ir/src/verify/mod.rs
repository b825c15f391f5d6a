//! Checking that a program is well formed.
//!
//! A body is checked in stages, so that each may rely on the one before: the declared fields of every op, then
//! what ops check by hand and the scope of every value, then the bodies inside.

mod fields;
mod scope;
mod structure;

use rayon::prelude::*;

use crate::{Attr, AttrSite, Body, Diagnostic, Handle, Module, Op, Result, Symbols, Traits, recurse};

/// Below this many ops, sharing a body among threads costs more than it saves.
const PARALLEL_OPS: usize = 8192;

/// Checks a whole program. Of several errors, the same one is reported at any number of threads.
pub fn verify(module: &Module) -> Result {
    verify_body(&module.root, Symbols::default())
}

/// Checks a body and those inside it.
pub fn verify_body(ir: &Body, outer: Symbols) -> Result {
    each_op(ir, |op| fields::check(ir, op).and_then(|()| structure::check(ir, op)))?;
    let check_block = |block| structure::check_block(ir, block);
    ir.all_blocks().filter(|&block| ir.region_of(block) != ir.root()).try_for_each(check_block)?;
    outer.inside(ir, |symbols| {
        let by_hand = || each_op(ir, |op| check_by_hand(ir, op, symbols));
        // No op relies on the blocks of the body itself, and its own fault comes before their missing end.
        ir.blocks(ir.root()).try_for_each(check_block).or_else(|error| by_hand().and(Err(error)))?;
        let (ops, scopes) = if ir.op_capacity() < PARALLEL_OPS {
            (by_hand(), scope::check(ir))
        } else {
            rayon::join(by_hand, || scope::check(ir))
        };
        ops.and(scopes)?;
        if ir.owner().traits.contains(Traits::SYMBOL_TABLE) {
            check_unique_symbols(ir, symbols)?;
        }
        check_nested(ir, symbols)
    })
}

fn check_nested(ir: &Body, symbols: Symbols) -> Result {
    let bodies: Vec<_> = ir.bodies().collect();
    let error = |&(op, body): &(Op, &Body)| {
        // An unknown op around it may be a symbol table, in which a name could mean anything.
        let symbols = if inside_unknown_op(ir, op) { Symbols::default() } else { symbols };
        recurse(|| verify_body(body, symbols)).err().map(|error| error.at(ir.source_offset(op)))
    };
    let worth_threads =
        bodies.len() > 1 && bodies.iter().map(|(_, body)| body.op_capacity()).sum::<usize>() > PARALLEL_OPS;
    if worth_threads { bodies.par_iter().find_map_first(error) } else { bodies.iter().find_map(error) }
        .map_or(Ok(()), Err)
}

/// Checks every op, and reports the failure that comes first in the source.
fn each_op(ir: &Body, check: impl Fn(Op) -> Result + Sync) -> Result {
    let passes = |index| ir.is_erased(Op::at(index)) || check(Op::at(index)).is_ok();
    let count = ir.op_capacity();
    let run_passes = |run: usize| (run * PARALLEL_OPS..count.min((run + 1) * PARALLEL_OPS)).all(passes);
    if if count < PARALLEL_OPS {
        run_passes(0)
    } else {
        (0..count.div_ceil(PARALLEL_OPS)).into_par_iter().all(run_passes)
    } {
        return Ok(());
    }
    ir.walk().try_for_each(|op| check(op).map_err(|error| blame(ir, op, error)))
}

/// Attributes `error` to `op`, unless it has its place already.
fn blame(ir: &Body, op: Op, mut error: Diagnostic) -> Diagnostic {
    if error.offset.is_none() {
        error.message = format!("'{}' op {}", ir.op_name(op), error.message);
    }
    error.at(ir.source_offset(op))
}

impl Body {
    /// Has each entry of `dict`, which `op` has at `site`, checked by the dialect that its key names.
    pub fn verify_dialect_attrs(&self, op: Op, site: AttrSite, dict: Attr) -> Result {
        self.as_dict(dict).unwrap_or_default().iter().try_for_each(|&(key, value)| {
            let prefix = self[key].iter().position(|&byte| byte == b'.').map(|dot| &self[key][..dot]);
            let check = prefix.and_then(|prefix| self.dialect(prefix)?.verify_attr);
            check.map_or(Ok(()), |check| check(self, op, site, &self.text(key), value))
        })
    }

    /// An error about `op`, for a verifier that finds fault with another op than its own.
    pub fn error(&self, op: Op, message: impl Into<String>) -> Diagnostic {
        blame(self, op, Diagnostic::new(message))
    }
}

#[inline]
fn check_by_hand(ir: &Body, op: Op, symbols: Symbols) -> Result {
    let decl = ir.decl(op);
    if let Some(verify) = decl.verify {
        verify(ir, op)?;
    }
    if ir.dict(op) != Attr::EMPTY_DICT {
        ir.verify_dialect_attrs(op, AttrSite::Op, ir.dict(op))?;
    }
    if !ir.regions(op).is_empty() {
        structure::check_region_flow(ir, op)?;
    }
    match decl.verify_symbols.filter(|_| symbols.are_known()).map(|verify| verify(ir, op, symbols)) {
        Some(Err(error)) if !inside_unknown_op(ir, op) => Err(error),
        _ => Ok(()),
    }
}

fn inside_unknown_op(ir: &Body, op: Op) -> bool {
    ir.ancestors(op).any(|outer| ir.has(outer, Traits::UNKNOWN))
}

fn check_unique_symbols(ir: &Body, symbols: Symbols) -> Result {
    let Some(op) = symbols.redefinition() else { return Ok(()) };
    let name = ir.symbol_name(op).expect("a redefinition is a symbol");
    Err(ir.error(op, format!("redefines the symbol '{}'", ir.text(name))))
}
