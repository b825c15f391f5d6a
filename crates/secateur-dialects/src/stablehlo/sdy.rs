//! The ops of Shardy's `sdy` dialect that JAX emits. Their attributes are kept as text, and passes leave them in
//! place: even an unused constraint says how its operand is sharded.

use secateur_ir::rule::*;
use secateur_ir::{Attr, AttrKind, Body, Dialect, Op, OpDecl, Traits, View, ops};
use secateur_mlir::{Directive, Item, RegionStyle, Spellable};

use super::verify::regions::signature;

/// The `sdy` dialect.
pub static DIALECT: Dialect = Dialect { name: "sdy", ops: &[OPS], open: true, ..Dialect::EMPTY };

/// What the custom form leaves out before and after the attribute in `slot`.
fn wrapping(decl: &OpDecl, slot: usize) -> Option<(&'static str, &'static str)> {
    match decl.attrs[slot].name {
        "mesh" => Some(("sdy.mesh", "")),
        "sharding" => Some(("sdy.sharding", "")),
        "in_shardings" | "out_shardings" => Some(("sdy.sharding_per_value<", ">")),
        "manual_axes" => Some(("sdy<manual_axes", ">")),
        _ => None,
    }
}

fn unwrapped(ir: &Body, op: Op, slot: usize) -> Option<&str> {
    let (AttrKind::Opaque(opaque, _), (before, after)) = (&ir[ir.slot(op, slot)?], wrapping(ir.decl(op), slot)?) else {
        return None;
    };
    let inside = str::from_utf8(&opaque.text).ok()?.strip_prefix(before)?.strip_suffix(after)?;
    (opaque.mentions.is_empty() && inside.starts_with(['<', '[', '{'])).then_some(inside)
}

const SHORT: Directive = Directive {
    name: "Short",
    parse: |p, draft, items| {
        let wrapped = if let Item::Attr(slot) = items[0] { wrapping(draft.new.decl, slot) } else { None };
        let (before, after) = wrapped.expect("the attribute has a short form");
        p.bracketed_attr(before, after).map(|attr| draft.set_attr(items[0], attr))
    },
    print: |p, op, items| {
        if let Item::Attr(slot) = items[0] {
            p.text(unwrapped(p.ir, op, slot).expect("the op is spellable"));
        }
    },
};

const HAS_SHORT_FORMS: Spellable = Spellable(|ir, op| {
    (0..ir.decl(op).attrs.len()).all(|slot| wrapping(ir.decl(op), slot).is_none() || unwrapped(ir, op, slot).is_some())
});

/// `(%x: type) {...}`.
const BODY: Directive = Directive {
    name: "Body",
    parse: |p, draft, _| {
        let args = p.list("(", ")", |p| p.typed_argument(false))?;
        p.region(&args).map(|body| draft.new.regions.push(body))
    },
    print: |p, op, _| {
        let (ir, body) = (p.ir, p.ir.regions(op)[0]);
        p.text("(").list(ir.entry_args(body), |p, &arg| p.argument(arg, Attr::EMPTY_DICT));
        p.text(") ").region(body, RegionStyle::BODY);
    },
};

ops! {
    /// Names an arrangement of devices.
    Mesh "sdy.mesh" () attrs(sym_name: one SYMBOL_NAME, mesh: one ANY_ATTR) {
        traits: &[Traits::SYMBOL],
        syntax: "$sym_name `=` custom<Short>($mesh) attr-dict",
        implements: &[&SHORT, &HAS_SHORT_FORMS],
    }

    family (input: one ANY) -> (result: one same(input)) attrs(sharding: one ANY_ATTR) {
        syntax: "$input custom<Short>($sharding) attr-dict `:` type($input)",
        implements: &[&SHORT, &HAS_SHORT_FORMS],
    } [
        /// Says how a tensor is to be spread over devices.
        ShardingConstraint "sdy.sharding_constraint" {}
        /// Spreads a tensor in another way.
        Reshard "sdy.reshard" {}
    ]

    /// Says that a tensor is spread as the others of a group are.
    ShardingGroup "sdy.sharding_group" (input: one ANY) attrs(group_id: one I64_ATTR) {
        syntax: "$input `group_id` `` `=` `` $group_id attr-dict `:` type($input)",
    }

    /// Runs its region on each device, with that device's part of each operand.
    ManualComputation "sdy.manual_computation" (tensors: many ANY) -> (results: many ANY)
        attrs(in_shardings: one ANY_ATTR, out_shardings: one ANY_ATTR, manual_axes: one ANY_ATTR)
        regions(body: one ONE_BLOCK)
    {
        traits: &[Traits::ISOLATED],
        terminator: Return::DECL,
        syntax: "`(` $tensors `)` `in_shardings` `` `=` `` custom<Short>($in_shardings)
            `out_shardings` `` `=` `` custom<Short>($out_shardings) `manual_axes` `` `=` `` custom<Short>($manual_axes)
            custom<Body>($body) attr-dict `:` functional-type(operands, results)",
        verify: |ir, op| signature(ir, ir.regions(op)[0], ir.operands(op).len(), ir.results(op).len()),
        implements: &[&SHORT, &BODY, &HAS_SHORT_FORMS],
    }

    /// Ends a region.
    Return "sdy.return" (values: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        syntax: "attr-dict ($values^ `:` type($values))?",
    }
}
