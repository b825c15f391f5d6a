//! Calls.

use secateur_ir::interface::DynamicEffects;
use secateur_ir::rule::*;
use secateur_ir::{Attr, Body, Context, Name, Op, Result, Traits, Value, View, ensure, ops, rules};

use super::{FLAGS, WORDS, is_pad};
use crate::ll::simplify::{calls, intrinsics};
use crate::ll::{DIALECT, Facts, Flags, items, meaning};

ops! {
    // The operands are the arguments, then those of the bundles, then the callee unless that is an attribute.
    family (operands: many ANY) -> (result: maybe ANY)
        attrs(
            flags: maybe FLAGS,
            facts: maybe Facts::RULE,
            callee: maybe ANY_ATTR,
            arg_attrs: maybe ARRAY,
            res_attrs: maybe WORDS,
            fn_attrs: maybe WORDS,
            convention: maybe WORDS,
            fixed_args: maybe I64_ATTR,
            bundles: maybe ARRAY,
            space: maybe I64_ATTR,
        )
        edges(edges: many)
    {
        traits: &[Traits::DYNAMIC_EFFECTS],
        implements: &[
            &DynamicEffects(|ir, op| Facts::of_call(ir, op).effects()),
            &meaning::calls::CALL,
            &meaning::calls::UNMERGEABLE_CALL,
        ],
    } [
        /// Calls a function. `callee` is a symbol only if the call has the function's type, and a string for inline
        /// assembly. A variadic call has `fixed_args`. `bundles` has the tag and the size of each operand bundle.
        Call "ll.call" {
            traits: &[Traits::PROMISES],
            implements: &[&meaning::memory::INTRINSIC, &meaning::promises::INTERSECT],
            fold: intrinsics::fold,
            rules: rules![calls::call_known_function, calls::drop_empty_hint, calls::cut_after_no_return],
        }
        /// A call that goes on along its first edge, or unwinds along its second.
        Invoke "ll.invoke" {
            traits: &[Traits::TERMINATOR],
            verify: verify_invoke,
            rules: rules![calls::call_known_function, calls::invoke_to_call, crate::control::skip_empty_blocks],
        }
        /// Inline assembly that goes on along its first edge, or jumps along another.
        CallBr "ll.callbr" { traits: &[Traits::TERMINATOR] }
    ]
}

/// The parts that `call`, `invoke` and `callbr` share.
#[derive(Clone, Copy)]
pub struct CallSite<'a> {
    /// The arguments.
    pub args: &'a [Value],
    /// The operands of all its bundles.
    pub bundled: &'a [Value],
    /// The callee, if it is a value.
    pub pointer: Option<Value>,
    /// The callee, if it is a function of the call's type.
    pub callee: Option<Name>,
    /// Its flags.
    pub flags: Flags,
    /// What its attributes and its callee's promise.
    pub facts: Facts,
}

/// The positions of a call's attributes.
#[allow(missing_docs)]
impl CallSite<'_> {
    pub const FACTS: usize = 1;
    pub const CALLEE: usize = 2;
    pub const ARG_ATTRS: usize = 3;
    pub const RES_ATTRS: usize = 4;
    pub const FN_ATTRS: usize = 5;
    pub const CONVENTION: usize = 6;
    pub const FIXED_ARGS: usize = 7;
    pub const BUNDLES: usize = 8;
    pub const SPACE: usize = 9;
}

impl<'a> CallSite<'a> {
    /// The parts of `op`, if it is a call of any kind.
    #[inline]
    pub fn of(ir: &'a Body, op: Op) -> Option<Self> {
        if ![Call::DECL, Invoke::DECL, CallBr::DECL].contains(&ir.decl(op)) {
            return None;
        }
        let (callee, operands) = (ir.slot(op, Self::CALLEE), ir.operands(op));
        let (operands, pointer) = operands.split_at(operands.len().checked_sub(callee.is_none().into())?);
        let bundled: usize = Self::bundles(ir, ir.slot(op, Self::BUNDLES)).map(|(_, size)| size).sum();
        let (args, bundled) = operands.split_at(operands.len().checked_sub(bundled)?);
        Some(Self {
            args,
            bundled,
            pointer: pointer.first().copied(),
            callee: callee.and_then(|callee| ir.as_symbol(callee)),
            flags: Flags::from_attr(ir, ir.slot(op, 0)),
            facts: Facts::of_call(ir, op),
        })
    }

    /// The quoted tag and the number of operands of each bundle in the attribute `bundles`.
    pub fn bundles(cx: &Context, bundles: Option<Attr>) -> impl Iterator<Item = (&[u8], usize)> {
        let pairs = items(cx, bundles).chunks_exact(2);
        pairs.map(|pair| (crate::ll::text(cx, pair[0]), cx.as_i64(pair[1]).unwrap_or(0) as usize))
    }
}

fn verify_invoke(ir: &Body, op: Op) -> Result {
    ensure!(ir.edges(op).len() == 2, "needs a normal edge and an unwind edge");
    let is_instruction = |&op: &Op| !ir.traits(op).intersects(Traits::WEAK | Traits::POOLED);
    let starts_with_pad = |edge| ir.ops(ir.target(edge)).find(is_instruction).is_some_and(|first| is_pad(ir, first));
    ensure!(starts_with_pad(ir.edges(op)[1]), "must unwind to a block that starts with a pad");
    Ok(())
}

#[test]
fn the_positions_of_attributes_are_as_declared() {
    let positions = [CallSite::FACTS, CallSite::CALLEE, CallSite::ARG_ATTRS, CallSite::RES_ATTRS, CallSite::FN_ATTRS];
    assert_eq!(["facts", "callee", "arg_attrs", "res_attrs", "fn_attrs"].map(|it| Call::DECL.slot_of(it)), positions);
    let positions = [CallSite::CONVENTION, CallSite::FIXED_ARGS, CallSite::BUNDLES, CallSite::SPACE];
    assert_eq!(["convention", "fixed_args", "bundles", "space"].map(|it| Call::DECL.slot_of(it)), positions);
}
