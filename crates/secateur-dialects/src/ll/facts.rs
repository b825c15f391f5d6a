//! What the attributes of a function or call promise. A call carries its callee's promises with its own, because its
//! effects are asked for where no symbol can be seen.

use secateur_ir::rule::AttrRule;
use secateur_ir::{Attr, Body, Context, Effects, EnumDecl, Op};

use super::flags::keyword_bits;
use super::{CallSite, words};

keyword_bits! {
    /// What is known of a function or call.
    Facts "ll.facts" {
        NO_UNWIND "nounwind" = 1 << 0,
        WILL_RETURN "willreturn" = 1 << 1,
        NO_RETURN "noreturn" = 1 << 2,
        /// It reads no memory.
        NO_READ "writeonly" = 1 << 3,
        /// It writes no memory.
        NO_WRITE "readonly" = 1 << 4,
        /// It touches only memory that its arguments point to.
        ARG_MEMORY "argmemonly" = 1 << 5,
        /// It touches no memory that the module can reach.
        HIDDEN_MEMORY "inaccessiblememonly" = 1 << 6,
        SPECULATABLE "speculatable" = 1 << 7,
        CONVERGENT "convergent" = 1 << 8,
        RETURNS_TWICE "returns_twice" = 1 << 9,
        NO_DUPLICATE "noduplicate" = 1 << 10,
        NO_MERGE "nomerge" = 1 << 11,
        NO_INLINE "noinline" = 1 << 12,
        ALWAYS_INLINE "alwaysinline" = 1 << 13,
        NAKED "naked" = 1 << 14,
        /// It may resume on another thread.
        COROUTINE "presplitcoroutine" = 1 << 15,
        /// Some attribute names its arguments by their positions.
        ALLOC_SIZE "allocsize" = 1 << 22,
        /// It may do more to what its arguments point to than to other memory.
        BY_ARGUMENT "argmem" = 1 << 24,
        /// This and those below are how its name starts.
        INTRINSIC "llvm." = 1 << 16,
        LIFETIME "llvm.lifetime." = 1 << 17,
        MEMCPY "llvm.memcpy.p" = 1 << 18,
        MEMMOVE "llvm.memmove.p" = 1 << 19,
        MEMSET "llvm.memset.p" = 1 << 20,
        ASSUME "llvm.assume" = 1 << 21,
        DEOPTIMIZE "llvm.experimental.deoptimize" = 1 << 23,
    }
}

impl Facts {
    /// The promises about memory.
    pub const MEMORY: Self = Self::NO_READ.union(Self::NO_WRITE).union(Self::ARG_MEMORY).union(Self::HIDDEN_MEMORY);

    /// What is known of a call.
    #[inline]
    pub fn of_call(ir: &Body, call: Op) -> Self {
        Self::from_attr(ir, ir.slot(call, CallSite::FACTS))
    }

    /// What a list of function attributes promises.
    pub fn of_words(cx: &Context, list: impl Into<Option<Attr>>) -> Self {
        let of_word = |word: words::Word| match word.name {
            b"readnone" => Self::MEMORY,
            b"argmemonly" => Self::ARG_MEMORY | Self::BY_ARGUMENT,
            b"inaccessiblemem_or_argmemonly" => Self::BY_ARGUMENT,
            b"memory" if memchr::memmem::find(word.argument, b"argmem").is_some() => {
                Self::of_memory(word.argument) | Self::BY_ARGUMENT
            }
            b"memory" => Self::of_memory(word.argument),
            name => Self::named(name).unwrap_or_default(),
        };
        words::all(cx, list).map(of_word).collect()
    }

    /// What the name of a function says.
    pub fn of_name(name: &[u8]) -> Self {
        let names = |prefix: &str| name.starts_with(prefix.as_bytes()) && prefix.starts_with("llvm.");
        let cases = if name.starts_with(b"llvm.") { KEYWORDS.cases } else { &[] };
        cases.iter().filter(|case| names(case.0)).map(|case| Self::from_bits_retain(case.1)).collect()
    }

    /// What the inside of `memory(read, argmem: readwrite)` promises.
    fn of_memory(accesses: &[u8]) -> Self {
        let mut facts = Self::MEMORY;
        for access in accesses.split(|&byte| byte == b',') {
            let mut parts = access.rsplit(|&byte| byte == b':').map(<[u8]>::trim_ascii);
            let kind = match parts.next() {
                Some(b"none") => continue,
                Some(b"read") => Self::NO_WRITE,
                Some(b"write") => Self::NO_READ,
                _ => Self::empty(),
            };
            facts &= match parts.next() {
                Some(b"argmem") => kind | Self::ARG_MEMORY,
                Some(b"inaccessiblemem") => kind | Self::HIDDEN_MEMORY,
                _ => kind,
            };
        }
        facts
    }

    /// The effects of a call with these facts.
    #[inline]
    pub fn effects(self) -> Effects {
        // An assumption is declared to write memory only so that it stays where it is.
        let is_pinned = self.intersects(Self::CONVERGENT | Self::NO_MERGE | Self::RETURNS_TWICE | Self::ASSUME);
        let may_leave = !self.contains(Self::NO_UNWIND | Self::WILL_RETURN);
        let mut effects = Effects::empty();
        // Whoever catches what it throws can read memory.
        effects.set(Effects::READ, may_leave || !self.contains(Self::NO_READ));
        effects.set(Effects::CLOBBER, !self.intersects(Self::NO_WRITE | Self::ASSUME));
        effects.set(Effects::OTHER, may_leave || is_pinned);
        effects
    }
}
