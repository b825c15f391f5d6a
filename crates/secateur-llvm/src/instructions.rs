//! Each instruction's keyword, op, syntax and flags.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use secateur_dialects::ll::{self, Flags};
use secateur_ir::{EnumDecl, OpDecl, View};

/// What follows an instruction's keyword and flags.
#[derive(Clone, Copy)]
pub enum Form {
    /// So many operands, each with its type.
    Operands(usize),
    /// Two operands with one type.
    Binary,
    Compare(&'static EnumDecl),
    Cast,
    Shuffle,
    /// So many operands, and a path.
    Member(usize),
    Alloca,
    Load,
    Store,
    CmpXchg,
    AtomicRmw,
    Fence,
    VaArg,
    Gep,
    Call,
    Ret,
    Br,
    Switch,
    IndirectBr,
    LandingPad,
    CatchSwitch,
    Pad,
    CatchRet,
    CleanupRet,
}

pub struct Instruction {
    pub keyword: &'static str,
    pub decl: &'static OpDecl,
    pub form: Form,
    /// The flags that it may have.
    pub flags: Flags,
}

const NONE: Flags = Flags::empty();
const WRAP: Flags = Flags::NUW.union(Flags::NSW);
const ACCESS: Flags = Flags::ATOMIC.union(Flags::VOLATILE);

macro_rules! instructions {
    ($($form:expr, $flags:expr => $($keyword:literal $view:ident),*;)*) => {
        static ALL: &[Instruction] =
            &[$($(Instruction { keyword: $keyword, decl: ll::$view::DECL, form: $form, flags: $flags },)*)*];
    };
}

// Of the ops that share a keyword, the reader starts from the last.
instructions! {
    Form::Binary, WRAP => "add" Add, "sub" Sub, "mul" Mul, "shl" Shl;
    Form::Binary, Flags::EXACT => "udiv" UDiv, "sdiv" SDiv, "lshr" LShr, "ashr" AShr;
    Form::Binary, NONE => "urem" URem, "srem" SRem, "and" And, "xor" Xor;
    Form::Binary, Flags::DISJOINT => "or" Or;
    Form::Binary, Flags::FAST => "fadd" FAdd, "fsub" FSub, "fmul" FMul, "fdiv" FDiv, "frem" FRem;
    Form::Compare(&ll::INT_PREDICATES), Flags::SAMESIGN => "icmp" ICmp;
    Form::Compare(&ll::FLOAT_PREDICATES), Flags::FAST => "fcmp" FCmp;
    Form::Cast, WRAP => "trunc" Trunc;
    Form::Cast, Flags::NNEG => "zext" ZExt, "uitofp" UIToFP;
    Form::Cast, Flags::FAST => "fptrunc" FPTrunc, "fpext" FPExt;
    Form::Cast, NONE => "sext" SExt, "fptoui" FPToUI, "fptosi" FPToSI, "sitofp" SIToFP, "bitcast" BitCast;
    Form::Cast, NONE => "ptrtoint" PtrToInt, "ptrtoaddr" PtrToAddr, "inttoptr" IntToPtr, "addrspacecast" AddrSpaceCast;
    Form::Operands(0), NONE => "unreachable" Unreachable;
    Form::Operands(1), NONE => "freeze" Freeze, "resume" Resume;
    Form::Operands(1), Flags::FAST => "fneg" FNeg;
    Form::Operands(2), NONE => "extractelement" ExtractElement;
    Form::Operands(3), NONE => "insertelement" InsertElement;
    Form::Operands(3), Flags::FAST => "select" Select;
    Form::Shuffle, NONE => "shufflevector" ShuffleVector;
    Form::Member(1), NONE => "extractvalue" ExtractValue;
    Form::Member(2), NONE => "insertvalue" InsertValue;
    Form::Alloca, Flags::INALLOCA.union(Flags::SWIFTERROR) => "alloca" Alloca;
    Form::Load, ACCESS => "load" OrderedLoad, "load" Load;
    Form::Store, ACCESS => "store" OrderedStore, "store" Store;
    Form::CmpXchg, Flags::WEAK.union(Flags::VOLATILE) => "cmpxchg" CmpXchg;
    Form::AtomicRmw, Flags::VOLATILE => "atomicrmw" AtomicRmw;
    Form::Fence, NONE => "fence" Fence;
    Form::VaArg, NONE => "va_arg" VaArg;
    Form::Gep, Flags::INBOUNDS.union(Flags::NUSW).union(Flags::NUW) => "getelementptr" Gep;
    Form::Call, Flags::FAST => "call" Call;
    Form::Call, NONE => "invoke" Invoke, "callbr" CallBr;
    Form::Ret, NONE => "ret" Ret;
    Form::Br, NONE => "br" CondBr, "br" Br;
    Form::Switch, NONE => "switch" Switch;
    Form::IndirectBr, NONE => "indirectbr" IndirectBr;
    Form::LandingPad, NONE => "landingpad" LandingPad;
    Form::CatchSwitch, NONE => "catchswitch" CatchSwitch;
    Form::Pad, NONE => "catchpad" CatchPad, "cleanuppad" CleanupPad;
    Form::CatchRet, NONE => "catchret" CatchRet;
    Form::CleanupRet, NONE => "cleanupret" CleanupRet;
}

impl Instruction {
    #[inline]
    pub fn named(keyword: &[u8]) -> Option<&'static Self> {
        static BY_KEYWORD: LazyLock<FxHashMap<&[u8], &Instruction>> =
            LazyLock::new(|| ALL.iter().map(|instruction| (instruction.keyword.as_bytes(), instruction)).collect());
        BY_KEYWORD.get(keyword).copied()
    }

    #[inline]
    pub fn of(decl: &'static OpDecl) -> Option<&'static Self> {
        static BY_DECL: LazyLock<FxHashMap<&OpDecl, &Instruction>> =
            LazyLock::new(|| ALL.iter().map(|instruction| (instruction.decl, instruction)).collect());
        BY_DECL.get(decl).copied()
    }

    pub fn keywords() -> impl Iterator<Item = &'static str> {
        ALL.iter().map(|instruction| instruction.keyword).chain(["phi"])
    }
}

/// The attributes of a debug record that are written between its `(` and its location.
pub fn record_fields(keyword: &[u8]) -> std::ops::Range<usize> {
    match keyword {
        b"dbg_label" => 2..3,
        b"dbg_assign" => 1..7,
        _ => 1..4,
    }
}
