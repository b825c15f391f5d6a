//! Functions, calls and symbols.

use secateur_ir::interface::{self, Callee, Definition, Function, Kept, Passing, Symbol, Unmergeable, Visibility};
use secateur_ir::{Attr, Body, Op, Type};

use crate::ll::{CallSite, Comdat, Facts, Flags, Func, Global, Linkage, is_pointer, items, words};

pub const SYMBOL: Symbol = Symbol {
    visibility,
    group: |ir, op| ir.as_symbol(ir.view(op).map_or_else(|| ir.attr(op, "comdat"), |it: Func| it.comdat)?),
};

fn visibility(ir: &Body, op: Op) -> Visibility {
    let is_declaration =
        || if ir.is::<Global>(op) { ir.attr(op, "value").is_none() } else { ir.is::<Func>(op) && !ir.has_body(op) };
    match (!ir.is::<Comdat>(op)).then(|| Linkage::of(ir, op)) {
        Some(linkage) if linkage.is_local() => Visibility::Private,
        Some(linkage) if !linkage.is_discardable() && !is_declaration() => Visibility::Public,
        _ => Visibility::Discardable,
    }
}

fn facts(ir: &Body, function: Op) -> Facts {
    Facts::from_attr(ir, ir.view(function).and_then(|it: Func| it.facts))
}

pub const FUNCTION: Function = Function {
    signature: |ir, op| {
        ir.view(op).and_then(|it: Func| ir.signature(ir.as_type(it.function_type)?)).unwrap_or_default()
    },
    is_rigid,
    definition: |ir, op| match Linkage::of(ir, op) {
        linkage if linkage.is_interposable() => Definition::Interposable,
        // Its assembly may read the parameters and return unseen.
        _ if facts(ir, op).contains(Facts::NAKED) => Definition::Interposable,
        linkage if linkage.is_exact() => Definition::Exact,
        _ => Definition::Equivalent,
    },
    passing: |ir, op, position| {
        let ty = (FUNCTION.signature)(ir, op).0.get(position).copied();
        passing(ir, words::of_arg(ir, ir.view(op).and_then(|it: Func| it.arg_attrs), position), facts(ir, op), ty)
    },
    retain: |ir, op, kept| {
        let (params, results) = (FUNCTION.signature)(ir, op);
        let ty = ir.function_type(&Kept::filter(params, &kept.params), &Kept::filter(results, &kept.results));
        let ty = ir.type_attr(ty);
        ir.set_attr(op, "function_type", ty);
        retain_attrs(ir, op, kept);
    },
};

/// Whether something counts on the positions of the parameters.
fn is_rigid(ir: &Body, op: Op) -> bool {
    let Some(Func { variadic, facts, arg_attrs, .. }) = ir.view(op) else { return true };
    let is_fixed = |word: words::Word| matches!(word.name, b"inalloca" | b"preallocated" | b"swifterror");
    variadic.is_some()
        || Facts::from_attr(ir, facts).intersects(Facts::COROUTINE | Facts::ALLOC_SIZE)
        || items(ir, arg_attrs).iter().any(|&list| words::all(ir, list).any(is_fixed))
}

/// How a value of type `ty` with the attributes in `list` is passed to a function with these facts.
fn passing(ir: &Body, list: Option<Attr>, facts: Facts, ty: Option<Type>) -> Passing {
    let is_channel = facts.contains(Facts::BY_ARGUMENT) && ty.is_some_and(|ty| is_pointer(ir, ir.element(ty)));
    let of_word = |passing, word: words::Word| match (passing, word.name) {
        (Passing::Copied, _) | (_, b"byval" | b"inalloca" | b"preallocated" | b"swifterror") => Passing::Copied,
        (Passing::Channel, _) | (_, b"signext" | b"zeroext" | b"inreg") => passing,
        _ => Passing::Promised,
    };
    words::all(ir, list).fold(if is_channel { Passing::Channel } else { Passing::Plain }, of_word)
}

/// Attributes follow their argument. `returned` goes with the result.
fn retain_attrs(ir: &mut Body, op: Op, kept: &Kept) {
    let mut lists = Kept::filter(items(ir, ir.attr(op, "arg_attrs")), &kept.params);
    if kept.results.contains(&false) {
        lists.iter_mut().for_each(|list| *list = words::without(ir, *list, &["returned"]));
        ir.set_attr(op, "res_attrs", None);
    }
    let lists = lists.iter().any(|&list| !items(ir, list).is_empty()).then(|| ir.array_attr(lists));
    ir.set_attr(op, "arg_attrs", lists);
}

pub const CALL: interface::Call = interface::Call {
    callee: |ir, op| match ir.slot(op, CallSite::CALLEE) {
        Some(callee) => ir.as_symbol(callee).map_or(Callee::Other, |_| Callee::Symbol(callee)),
        None => ir.operands(op).last().map_or(Callee::Other, |&pointer| Callee::Value(pointer)),
    },
    args: |ir, op| match (ir.slot(op, CallSite::CALLEE), ir.slot(op, CallSite::BUNDLES)) {
        (Some(_), None) => 0..ir.operands(op).len(),
        _ => 0..CallSite::of(ir, op).map_or(0, |call| call.args.len()),
    },
    agrees: |ir, op, module, function| {
        // A call names its callee only if it has that type.
        let is_typed = ir.slot(op, CallSite::CALLEE).is_some() && ir.slot(op, CallSite::FIXED_ARGS).is_none();
        ir.slot(op, CallSite::BUNDLES).is_none()
            && !Facts::of_call(ir, op).contains(Facts::ALLOC_SIZE)
            && (is_typed || interface::Call::types_agree(ir, op, module, function))
    },
    must_tail: |ir, op| {
        Flags::of(ir, op).contains(Flags::MUSTTAIL) || Facts::of_call(ir, op).contains(Facts::DEOPTIMIZE)
    },
    passing: |ir, op, position| {
        let list = words::of_arg(ir, ir.slot(op, CallSite::ARG_ATTRS), position);
        passing(ir, list, Facts::of_call(ir, op), Some(ir.ty(ir.operands(op)[position])))
    },
    retain: |ir, op, kept| {
        retain_attrs(ir, op, kept);
        if kept.results.contains(&false) {
            let flags = (Flags::of(ir, op) & Flags::TAIL_KINDS).attr(ir);
            ir.set_slot(op, 0, flags);
            ir.set_dict(op, Attr::EMPTY_DICT);
        }
    },
};

/// An intrinsic or a bundle may need its operand to be an alloca or a token, and some calls ask to stay apart.
pub const UNMERGEABLE_CALL: Unmergeable = Unmergeable(|ir, op| {
    let facts = Facts::of_call(ir, op);
    let swift_error = |&list: &Attr| words::has(ir, list, "swifterror");
    facts.intersects(Facts::INTRINSIC | Facts::CONVERGENT | Facts::NO_MERGE)
        || ir.slot(op, CallSite::BUNDLES).is_some()
        || items(ir, ir.slot(op, CallSite::ARG_ATTRS)).iter().any(swift_error)
});
