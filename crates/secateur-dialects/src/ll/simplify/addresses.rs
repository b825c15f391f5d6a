//! Pointers, and loads of constants.

use secateur_ir::{Attr, Body, Folded, Name, Op, Rewriter, Type, folded};

use crate::ll::meaning::memory::constant_offset;
use crate::ll::{self, Alloca, Const, Expr, Flags, Global, IntToPtr, Layout, Linkage, Ll, Ty, words};
use crate::numeric::fold::Constants;
use crate::numeric::{Integers, Predicate};

/// A constant pointer as a global, an offset from it, and the flags of the step between.
fn global_and_offset(ir: &Body, pointer: Attr, ty: Type) -> Option<(Name, i64, Flags)> {
    match Const::of(ir, pointer) {
        Const::Global(name) => Some((name, 0, Flags::INBOUNDS)),
        Const::Expr(Expr { flags, in_range: [], element: Some(element), operands, .. }) => {
            let indices = operands[1..].iter().map(|&(_, index)| Some(index));
            Some((ir.as_symbol(operands[0].1)?, constant_offset(ir, ty, element, indices)?, flags))
        }
        _ => None,
    }
}

/// `gep(p, 0, 0) = p`, and constant steps from a global are one constant step, in bytes.
pub fn fold_gep(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let (base, ty, indices) = (ir.operands(op)[0], ir.ty(ir.result(op)), &constants[1..]);
    if constants.contains(&Some(Attr::POISON)) {
        return folded(Attr::POISON);
    }
    if ir.ty(base) == ty && indices.iter().all(|index| index.and_then(|index| ir.as_i64(index)) == Some(0)) {
        return folded(base);
    }
    let (global, start, flags) = global_and_offset(ir, constants[0]?, ty)?;
    let offset = start.checked_add(constant_offset(ir, ty, ir.as_type(ir.slot(op, 1)?)?, indices.iter().copied())?)?;
    let (global, flags) = (ir.symbol_attr(global), flags & Flags::of(ir, op) & Flags::INBOUNDS);
    let operands = vec![(ty, global), (Type::I64, ir.int_attr(Type::I64, offset))];
    let step = Expr { opcode: b"getelementptr", flags, in_range: &[], element: Some(Type::I8), operands };
    folded(if offset == 0 { global } else { Const::Expr(step).intern(ir) })
}

/// A cast between a pointer and an integer: of zero it is zero, and of a plain constant it is a constant.
fn fold_cast(ir: &Body, op: Op, constant: Attr, opcode: &[u8]) -> Option<Folded> {
    let (from, to) = (ir.ty(ir.operands(op)[0]), ir.ty(ir.result(op)));
    match Const::of(ir, constant) {
        Const::Poison => folded(constant),
        _ if constant == ll::zero(ir, from) => folded(ll::zero(ir, to)),
        Const::Global(_) | Const::Number(_) => {
            let cast =
                Expr { opcode, flags: Flags::empty(), in_range: &[], element: None, operands: vec![(from, constant)] };
            folded(Const::Expr(cast).intern(ir))
        }
        _ => None,
    }
}

/// The other way round, `inttoptr(ptrtoint(p))`, may reach other memory than `p` does.
pub fn fold_int_to_ptr(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    fold_cast(ir, op, constants[0]?, b"inttoptr")
}

/// `ptrtoint(inttoptr(x)) = x`, if a pointer holds all of `x`.
pub fn fold_ptr_to_int(ir: &Body, op: Op, constants: Constants) -> Option<Folded> {
    let (pointer, ty) = (ir.operands(op)[0], ir.ty(ir.result(op)));
    let holds = |own| {
        own == ty && Layout::of_pointer(ir, ir.ty(pointer)).is_some_and(|it| it.bits(ty) <= it.bits(ir.ty(pointer)))
    };
    match constants[0].map(|constant| (constant, Const::of(ir, constant))) {
        Some((_, Const::Expr(Expr { opcode: b"inttoptr", operands, .. }))) if holds(operands[0].0) => {
            folded(operands[0].1)
        }
        Some((constant, _)) => fold_cast(ir, op, constant, b"ptrtoint"),
        None => folded(ir.def::<IntToPtr>(pointer).map(|cast| cast.operand).filter(|&x| holds(ir.ty(x)))?),
    }
}

/// A stack slot is not at `null`, nor is a global that is sure to exist.
pub fn compare_with_null(rw: &mut Rewriter, op: Op) -> Option<()> {
    let [pointer, null] = rw.operand_array(op)?;
    (Const::of(rw, rw.constant(null)?) == Const::Zero).then_some(())?;
    let exists = |global| {
        let (module, global) = rw.symbols.get(rw.as_symbol(global)?)?;
        let is_absolute =
            ll::items(rw, module.attr(global, "attachments")).iter().any(|&it| ll::text(rw, it) == b"absolute_symbol");
        Some(!is_absolute && !module.is::<ll::Alias>(global) && Linkage::of(module, global) != Linkage::ExternWeak)
    };
    let is_object = rw.def::<Alloca>(pointer).is_some() || rw.constant(pointer).and_then(exists)?;
    let asks = Ll::predicate(rw, op);
    (is_object && asks.is_equality() && Ty::of(rw, rw.ty(pointer)) == Ty::Pointer { space: 0 }).then_some(())?;
    let outcome = rw.make_constant((asks == Predicate::UNEQUAL).into(), Type::I1);
    rw.replace(op, &[outcome])
}

/// A load from a constant global is part of its value.
pub fn load_constant(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (address, wanted) = (rw.operands(op)[0], rw.ty(rw.result(op)));
    let (name, offset, _) = global_and_offset(rw, rw.constant(address)?, rw.ty(address))?;
    let (module, global) = rw.symbols.get(name)?;
    let Global { constant: Some(_), value: Some(value), value_type, qualifiers, .. } = module.view(global)? else {
        return None;
    };
    let is_final =
        !Linkage::of(module, global).is_interposable() && !words::has(rw, qualifiers, "externally_initialized");
    let layout = Layout::of_pointer(rw, rw.ty(address)).filter(|_| is_final)?;
    let (mut part, mut ty, mut offset) = (value, rw.as_type(value_type)?, u64::try_from(offset).ok()?);
    while (ty, offset) != (wanted, 0) {
        let index = layout.member_at(ty, offset)?;
        offset -= layout.offset(ty, index as i64)? as u64;
        (part, ty) = (ll::element_constant(rw, part, ty, index)?, ll::member_type(rw, ty, index)?);
    }
    // Each use spells out its constant, so only scalars are worth it.
    (!matches!(Const::of(rw, part), Const::Aggregate(_) | Const::Bytes(_))).then_some(())?;
    let part = rw.make_constant(part, wanted);
    rw.replace(op, &[part])
}

/// Whatever memory holds is as good as poison.
pub fn drop_store_of_poison(rw: &mut Rewriter, op: Op) -> Option<()> {
    rw.constant(rw.operands(op)[0]).filter(|&value| value == Attr::POISON)?;
    rw.replace(op, &[])
}
