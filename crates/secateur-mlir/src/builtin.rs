//! The `builtin` dialect. It lives with the parser, which wraps loose top-level ops in a module.

use secateur_ir::rule::*;
use secateur_ir::{Body, Dialect, Folded, Known, NewOp, Op, OpDecl, Result, Traits, ensure, ops};

use crate::{Parser, Printer, RegionStyle, Syntax};

/// The `builtin` dialect.
pub static DIALECT: Dialect = Dialect { name: "builtin", ops: &[OPS], ..Dialect::EMPTY };

ops! {
    /// A container of functions and globals.
    ModuleOp "builtin.module" () attrs(sym_name: maybe SYMBOL_NAME, sym_visibility: maybe STRING) {
        traits: &[Traits::OWNS_BODY, Traits::GRAPH, Traits::NO_TERMINATOR, Traits::SYMBOL, Traits::SYMBOL_TABLE],
        verify: verify_module,
        implements: &[&Syntax { parse: parse_module, print: print_module }],
    }

    /// A conversion between types that a later step will make real.
    UnrealizedCast "builtin.unrealized_conversion_cast" (inputs: many ANY) -> (outputs: many ANY) {
        traits: &[Traits::PURE],
        syntax: "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict",
        verify: |ir, op| {
            ensure!(!ir.results(op).is_empty(), "needs at least one result");
            Ok(())
        },
        fold: fold_cast,
    }
}

fn parse_module(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let mut new = NewOp::new(decl);
    if p.next_is("@") {
        new.set("sym_name", p.symbol_name()?);
    }
    p.keyword_attr_dict(&mut new)?;
    let mut body = p.body(decl, &[])?;
    if body.entry(body.root()).is_none() {
        body.add_block(body.root());
    }
    Ok(new.body(body))
}

fn print_module(p: &mut Printer, op: Op) {
    if let Some(name) = p.ir.symbol_name(op) {
        p.text(" ").symbol_name(name);
    }
    p.keyword_attr_dict(op, &["sym_name"]).text(" ").body(op, RegionStyle::BODY);
}

fn verify_module(ir: &Body, op: Op) -> Result {
    let block = ir.body(op).and_then(|body| Some((body, body.only_block(body.root())?)));
    ensure!(block.is_some_and(|(body, block)| body.args(block).is_empty()), "needs one block, with no arguments");
    for &(key, _) in ir.as_dict(ir.dict(op)).unwrap_or_default() {
        ensure!(ir[key].contains(&b'.'), "can only have attributes with a dialect's prefix, not '{}'", ir.text(key));
    }
    Ok(())
}

/// A cast to the same types, or back to those that its inputs were cast from, is no cast.
fn fold_cast(ir: &Body, op: Op, _: &[Option<secateur_ir::Attr>]) -> Option<Folded> {
    let (inputs, wanted) = (ir.operands(op), ir.types(ir.results(op)));
    let earlier =
        || ir.definer(*inputs.first()?).filter(|&cast| ir.is::<UnrealizedCast>(cast) && ir.results(cast) == inputs);
    let sources = if ir.types(inputs) == wanted { inputs } else { ir.operands(earlier()?) };
    (ir.types(sources) == wanted).then(|| sources.iter().copied().map(Known::Value).collect())
}
