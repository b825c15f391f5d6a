//! Inlining LLVM's functions.

mod legality;
mod metadata;
mod unwind;

use secateur_ir::interface::{Caller, Copier, Inlining, Site};
use secateur_ir::{Attr, Body, Loc, NewOp, Op, Place, Type, Value, Values, View};

use self::metadata::Renewal;
use super::{Alloca, Br, Call, CallSite, Constant, Facts, Flags, Func, Invoke, Layout, Ty, words};

pub(super) const INLINING: Inlining = Inlining {
    jump: Br::DECL,
    is_movable: legality::is_movable,
    limit: legality::limit,
    admits: legality::admits,
    frees_stack: true,
    replace,
};

fn replace(ir: &mut Body, site: &Site, caller: &mut Caller, copy: Copier) {
    let (call, loc) = (site.call, ir.loc(site.call));
    let mut renewal = Renewal::new(ir, caller, call);
    let mut args = Values::from_slice(ir.call_args(call));
    for (index, arg) in args.iter_mut().enumerate() {
        *arg = by_value(ir, site, index).map_or(*arg, |(ty, align)| copy_argument(ir, call, *arg, ty, align));
    }
    let stack = site.grows_stack.then(|| save_stack(ir, site)).flatten();
    let copied = copy(ir, &args, &mut |cx, loc| renewal.relocate(cx, loc));

    let ops: Vec<_> = ir.ops_since(copied.first_op).collect();
    for &op in &ops {
        renewal.renew(ir, op);
        // A tail call must not touch its caller's stack, and has another caller now.
        if ir.is::<Call>(op) {
            ir.set_slot(op, 0, (Flags::of(ir, op) - Flags::TAIL - Flags::MUSTTAIL).attr(ir));
        }
    }
    if let Some(stack) = stack {
        let name = format!("llvm.stackrestore.p{}", address_space(ir, ir.ty(stack)));
        ir.insert(copied.end, &mut intrinsic(ir, &name, &[stack]), loc);
    }
    if ir.is::<Invoke>(call) && !facts(ir, call).contains(Facts::NO_UNWIND) {
        unwind::redirect(ir, call, &ops);
    }
    inherit(site, &mut caller.op);
}

fn facts(ir: &Body, call: Op) -> Facts {
    Facts::from_attr(ir, ir.slot(call, CallSite::FACTS))
}

/// The attribute `name` of a function that is being edited.
fn attr_of(function: &NewOp, name: &str) -> Option<Attr> {
    function.slot(Func::DECL.slot_of(name))
}

/// Gives the caller what the copy needs of it, and takes away what is no longer true.
fn inherit(site: &Site, caller: &mut NewOp) {
    let (module, own) = (site.module, attr_of(caller, "fn_attrs"));
    caller.set("personality", attr_of(caller, "personality").or(module.attr(site.callee, "personality")));
    let other = module.attr(site.callee, "fn_attrs");
    let Some(mut own) = own.filter(|&own| Some(own) != other) else { return };
    if !words::has(module, other, "mustprogress") && !words::has(module, other, "willreturn") {
        own = words::without(module, own, &["mustprogress"]);
    }
    const WIDTH: &str = "\"min-legal-vector-width\"";
    let width = |list| words::find(module, list, WIDTH).and_then(words::Word::number).unwrap_or(u64::MAX);
    if width(other) > width(Some(own)) {
        own = words::without(module, own, &[WIDTH]);
    }
    caller.set("fn_attrs", own);
}

/// The type and alignment of the argument number `index`, if it is passed `byval`.
fn by_value(ir: &Body, site: &Site, index: usize) -> Option<(Type, Option<u64>)> {
    let lists = [site.module.attr(site.callee, "arg_attrs"), ir.slot(site.call, CallSite::ARG_ATTRS)];
    let find = |name| lists.into_iter().filter_map(move |list| words::find(ir, words::of_arg(ir, list, index), name));
    Some((find("byval").next()?.ty?, find("align").filter_map(words::Word::number).max()))
}

/// Copies what `arg` points to into a new stack slot, just before `call`.
fn copy_argument(ir: &mut Body, call: Op, arg: Value, ty: Type, align: Option<u64>) -> Value {
    let (pointer, loc) = (ir.ty(arg), ir.loc(call));
    let layout = Layout::of_pointer(ir, pointer).expect("the call was admitted");
    let align = align.max(layout.align(ty)).map(|align| ir.int_attr(Type::I64, align as i64));
    let size = ir.int_attr(Type::I64, layout.size(ty).expect("the call was admitted") as i64);
    let mut slot = Alloca::new(None).result(pointer).with("element", ir.type_attr(ty)).with("align", align);
    let entry = ir.entry(ir.root()).expect("the caller has a block");
    let slot = ir.insert(Place::Start(entry), &mut slot, Loc::UNKNOWN);
    let [size, volatile] = [(size, Type::I64), (Attr::FALSE, Type::I1)].map(|(it, ty)| constant(ir, call, it, ty));
    let slot = ir.result(slot);
    ir.insert(Place::Before(call), &mut intrinsic(ir, "llvm.memcpy.p0.p0.i64", &[slot, arg, size, volatile]), loc);
    slot
}

fn save_stack(ir: &mut Body, site: &Site) -> Option<Value> {
    let pointer = site.body.all_ops().find_map(|op| site.body.view::<Alloca>(op)).map(|it| site.body.ty(it.result))?;
    let mut save = intrinsic(ir, &format!("llvm.stacksave.p{}", address_space(ir, pointer)), &[]).result(pointer);
    let save = ir.insert(Place::Before(site.call), &mut save, ir.loc(site.call));
    Some(ir.result(save))
}

fn address_space(ir: &Body, pointer: Type) -> u32 {
    if let Ty::Pointer { space } = Ty::of(ir, pointer) { space } else { 0 }
}

/// A call of an intrinsic that returns. It needs no declaration.
fn intrinsic(ir: &Body, name: &str, args: &[Value]) -> NewOp {
    let facts = Facts::of_name(name.as_bytes()) | Facts::NO_UNWIND | Facts::WILL_RETURN;
    Call::new(args).results([]).with("callee", ir.symbol_attr(ir.name(name))).with("facts", facts.attr(ir))
}

fn constant(ir: &mut Body, user: Op, value: Attr, ty: Type) -> Value {
    let op = ir.insert(Place::Before(user), &mut Constant::new().with("value", value).result(ty), Loc::UNKNOWN);
    ir.result(op)
}
