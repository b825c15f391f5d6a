//! The ops. Each instruction's is named after its keyword.

mod aggregate;
mod arithmetic;
mod call;
mod control;
mod debug;
mod global;
mod memory;

pub use aggregate::{ExtractElement, ExtractValue, InsertElement, InsertValue, ShuffleVector, nested_type};
pub use arithmetic::{
    AShr, Add, AddrSpaceCast, And, BitCast, FAdd, FCmp, FDiv, FLOAT_PREDICATES, FMul, FNeg, FPExt, FPToSI, FPToUI,
    FPTrunc, FRem, FSub, Freeze, ICmp, INT_PREDICATES, IntToPtr, LShr, Mul, Or, PtrToAddr, PtrToInt, SDiv, SExt,
    SIToFP, SRem, Select, Shl, Sub, Trunc, UDiv, UIToFP, URem, Xor, ZExt,
};
pub use call::{Call, CallBr, CallSite, Invoke};
pub use control::{
    Br, CatchPad, CatchRet, CatchSwitch, CleanupPad, CleanupRet, CondBr, IndirectBr, LandingPad, Resume, Ret, Switch,
    Unreachable, is_pad,
};
pub use debug::{AsMetadata, DebugRecord, RECORD_KINDS};
pub use global::{Alias, Comdat, Constant, Func, Global, Keep, Linkage, Module};
pub use memory::{Alloca, AtomicRmw, CmpXchg, Fence, Gep, Load, OrderedLoad, OrderedStore, Store, VaArg, indexed_type};
use secateur_ir::rule::{ANY, ANY_ATTR, ARRAY, AttrRule, TypeRule};
use secateur_ir::{OpDecl, Type};

use super::{Flags, Ty, is_pointer};

pub(super) const ALL: &[&[&OpDecl]] =
    &[aggregate::OPS, arithmetic::OPS, call::OPS, control::OPS, debug::OPS, global::OPS, memory::OPS];

const FLAGS: AttrRule = Flags::RULE;
/// A list of [words](super::words).
const WORDS: AttrRule = ARRAY;
/// A piece of [metadata](super::metadata).
const METADATA: AttrRule = ANY_ATTR;
/// A [constant](super::Const).
const CONST: AttrRule = ANY_ATTR;

const POINTER: TypeRule = TypeRule::new("a pointer", is_pointer);
const POINTERS: TypeRule = TypeRule::new("a pointer or a vector of them", |cx, ty| is_pointer(cx, cx.element(ty)));
const INTEGERS: TypeRule = TypeRule::new("an integer or a vector of them", |cx, ty| cx.is_signless(cx.element(ty)));
const FLOATS: TypeRule = TypeRule::new("a float or a vector of them", |cx, ty| {
    matches!(Ty::of(cx, cx.element(ty)), Ty::Float(_) | Ty::Other(b"ppc_fp128"))
});
const BOOLS: TypeRule = TypeRule::new("'i1' or a vector of them", |cx, ty| cx.element(ty) == Type::I1);
const TOKEN: TypeRule = ANY;
