//! Which calls can be inlined rightly, and which are worth it.

use secateur_ir::interface::{Caller, Site};
use secateur_ir::{Attr, Body, Context, Op, View};

use super::{address_space, attr_of, by_value, facts, unwind};
use crate::ll::metadata::debug_node;
use crate::ll::words::{self, Word};
use crate::ll::{
    Alloca, Call, CallBr, CallSite, Facts, Flags, IndirectBr, Invoke, LandingPad, Layout, Ty, is_pad, items,
};

/// The most instructions that a call is worth, without and with `inlinehint`.
const LIMITS: [usize; 2] = [45, 65];
/// The most bytes that a copy may add to each frame of a recursion.
const RECURSIVE_FRAME: u64 = 1024;

/// The starts of the names of intrinsics that refer to the function that they are in.
const ROOTED: &[&str] = &[
    "llvm.va_start",
    "llvm.localescape",
    "llvm.icall.branch.funnel",
    "llvm.experimental.deoptimize",
    "llvm.experimental.convergence.",
    "llvm.coro.",
];

/// The starts of the function attributes that change what code means, or guard it. Caller and callee must agree.
const MODES: &[&str] = &[
    "sanitize_",
    "nosanitize_",
    "safestack",
    "shadowcallstack",
    "ssp",
    "nossp",
    "speculative_load_hardening",
    "strictfp",
    "noimplicitfloat",
    "null_pointer_is_valid",
    "vscale_range",
    "denormal",
    "\"denormal-fp-math",
    "\"no-infs-fp-math",
    "\"no-nans-fp-math",
    "\"no-signed-zeros-fp-math",
    "\"unsafe-fp-math",
    "\"no-builtin",
    "\"no-jump-tables",
    "\"probe-stack",
    "\"stack-probe-size",
    "\"sign-return-address",
    "\"use-soft-float",
    "\"target-cpu",
    "\"aarch64_",
];

fn starts_with_any(name: &[u8], starts: &[&str]) -> bool {
    starts.iter().any(|start| name.starts_with(start.as_bytes()))
}

pub(super) fn is_movable(module: &Body, function: Op, body: &Body) -> bool {
    let own = Facts::from_attr(module, module.attr(function, "facts"));
    let is_special = |word: Word| matches!(word.name, b"inalloca" | b"preallocated");
    let is_variadic = module.attr(function, "variadic").is_some();
    let is_rooted = |op| match CallSite::of(body, op) {
        Some(call) => {
            let name = call.callee.filter(|_| call.facts.contains(Facts::INTRINSIC));
            body.is::<CallBr>(op)
                || call.facts.intersects(Facts::RETURNS_TWICE | Facts::NO_DUPLICATE)
                || (is_variadic && call.flags.contains(Flags::MUSTTAIL))
                || name.is_some_and(|name| starts_with_any(&body[name], ROOTED))
        }
        None if body.is::<Alloca>(op) => Flags::of(body, op).contains(Flags::INALLOCA),
        None => body.is::<IndirectBr>(op) || (is_pad(body, op) && !body.is::<LandingPad>(op)),
    };
    !own.intersects(Facts::NO_INLINE | Facts::NAKED | Facts::COROUTINE | Facts::RETURNS_TWICE)
        && module.attr(function, "prologue").is_none()
        && !items(module, module.attr(function, "arg_attrs"))
            .iter()
            .any(|&list| words::all(module, list).any(is_special))
        && !body.all_ops().any(is_rooted)
}

pub(super) fn limit(ir: &Body, site: &Site) -> Option<usize> {
    let call = CallSite::of(ir, site.call)?;
    let is_plain = ir.slot(site.call, CallSite::BUNDLES).is_none() && !call.flags.contains(Flags::MUSTTAIL);
    let has_hint = || words::has(ir, site.module.attr(site.callee, "fn_attrs"), "inlinehint");
    (is_plain && !call.facts.contains(Facts::NO_INLINE))
        .then(|| if call.facts.contains(Facts::ALWAYS_INLINE) { usize::MAX } else { LIMITS[usize::from(has_hint())] })
}

pub(super) fn admits(ir: &Body, site: &Site, caller: &Caller) -> bool {
    let both = |name| [attr_of(&caller.op, name), site.module.attr(site.callee, name)];
    let ([outer, inner], [own_personality, personality]) = (both("fn_attrs"), both("personality"));
    let [own_collector, collector] = both("placement").map(|list| words::find(ir, list, "gc").map(|gc| gc.attr));
    let is_forced = facts(ir, site.call).contains(Facts::ALWAYS_INLINE);
    let can_copy = |(index, &arg)| {
        let size = |ty| Layout::of_pointer(ir, ir.ty(arg)).and_then(|layout| layout.size(ty));
        by_value(ir, site, index).is_none_or(|(ty, _)| size(ty).is_some() && address_space(ir, ir.ty(arg)) == 0)
    };
    (ir.is::<Call>(site.call) || (ir.is::<Invoke>(site.call) && unwind::pad_of(ir, site.call).is_some()))
        && !Facts::from_attr(ir, attr_of(&caller.op, "facts")).intersects(Facts::COROUTINE | Facts::NAKED)
        // The copy's locations would have nothing to hang from.
        && (debug_node(ir, caller.loc).is_none() || debug_node(ir, ir.loc(site.call)).is_some())
        && own_personality.zip(personality).is_none_or(|(own, other)| own == other)
        && (collector.is_none() || collector == own_collector)
        && (outer == inner || (modes(ir, outer) == modes(ir, inner) && features_suit(site.body, outer, inner)))
        && (is_forced || !words::has(ir, outer, "optnone"))
        && (is_forced || !caller.may_recurse || frame_size(site.body) <= RECURSIVE_FRAME)
        && ir.call_args(site.call).iter().enumerate().all(can_copy)
}

fn modes(cx: &Context, list: Option<Attr>) -> Vec<(&[u8], &[u8])> {
    let modes = words::all(cx, list).filter(|word| starts_with_any(word.name, MODES));
    let mut modes: Vec<_> = modes.map(|word| (word.name, word.argument)).collect();
    modes.sort_unstable();
    modes
}

/// Whether a caller with the attributes `outer` has all the target's features that `callee`, with `inner`, counts on.
fn features_suit(callee: &Body, outer: Option<Attr>, inner: Option<Attr>) -> bool {
    let [outer, inner] =
        [outer, inner].map(|it| words::find(callee, it, "\"target-features\"").map_or(&[][..], |it| it.argument));
    fn features(list: &[u8]) -> impl Iterator<Item = &[u8]> {
        list.split(|&byte| byte == b',').filter(|feature| !feature.is_empty())
    }
    // More features can change how vectors are passed.
    let passes_vectors = |op| {
        let may_hold_vector = |&value| {
            matches!(Ty::of(callee, callee.ty(value)), Ty::Vector { .. } | Ty::Array { .. } | Ty::Struct { .. })
        };
        let call = CallSite::of(callee, op).filter(|call| !call.facts.contains(Facts::INTRINSIC));
        call.is_some_and(|call| call.args.iter().chain(callee.results(op)).any(may_hold_vector))
    };
    let lists = |list, feature| features(list).any(|other| other == feature);
    outer == inner
        || (features(inner).all(|feature| lists(outer, feature))
            && features(outer).all(|feature| feature.starts_with(b"+") || lists(inner, feature))
            && !callee.all_ops().any(passes_vectors))
}

/// The size of the slots in the entry block.
fn frame_size(body: &Body) -> u64 {
    let size = |Alloca { count, result, element, .. }| {
        let count = count.map_or(Some(1), |count| body.const_int(count)?.to_u64())?;
        count.checked_mul(Layout::of_pointer(body, body.ty(result))?.size(body.as_type(element)?)?)
    };
    let ops = body.entry(body.root()).into_iter().flat_map(|entry| body.ops(entry));
    ops.filter(|&op| body.decl(op) == Alloca::DECL).filter_map(|op| size(body.view(op)?)).fold(0, u64::saturating_add)
}
