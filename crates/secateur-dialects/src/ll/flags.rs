//! The keywords that follow an opcode.

use secateur_ir::rule::AttrRule;
use secateur_ir::{Attr, AttrKind, Body, Context, EnumDecl, Op, Value};

/// Declares a set of bits, with a keyword for each, that is stored as an enumeration attribute.
macro_rules! keyword_bits {
    ($(#[$doc:meta])* $set:ident $name:literal {
        $($(#[doc = $more:literal])* $bit:ident $keyword:literal = $value:expr,)*
    }) => {
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct $set: u32 {
                $(#[doc = concat!("`", $keyword, "`.")] $(#[doc = $more])* const $bit = $value;)*
            }
        }

        static KEYWORDS: EnumDecl = EnumDecl { name: $name, cases: &[$(($keyword, $value)),*], separator: Some(" ") };

        impl $set {
            pub(super) const RULE: AttrRule = AttrRule::enumeration(&KEYWORDS);

            /// The bits in `attr`. An absent attribute has none.
            #[inline]
            pub fn from_attr(cx: &Context, attr: impl Into<Option<Attr>>) -> Self {
                Self::from_bits_retain(cx.enum_value(attr))
            }

            /// Its attribute, which is absent if no bit is set.
            pub fn attr(self, cx: &Context) -> Option<Attr> {
                (!self.is_empty()).then(|| cx.enum_attr(&KEYWORDS, self.bits()))
            }

            /// The bit that `keyword` stands for.
            pub fn named(keyword: &[u8]) -> Option<Self> {
                KEYWORDS.value(keyword).map(Self::from_bits_retain)
            }

            /// The keywords that spell it.
            pub fn keywords(self) -> impl Iterator<Item = &'static str> {
                KEYWORDS.keywords(self.bits())
            }
        }
    };
}
pub(super) use keyword_bits;

keyword_bits! {
    /// The flags of an instruction. An op that can have any has them as its first attribute.
    Flags "ll.flags" {
        INBOUNDS "inbounds" = 1 << 6,
        NUSW "nusw" = 1 << 7,
        NUW "nuw" = 1 << 1,
        NSW "nsw" = 1 << 0,
        EXACT "exact" = 1 << 2,
        DISJOINT "disjoint" = 1 << 3,
        NNEG "nneg" = 1 << 4,
        SAMESIGN "samesign" = 1 << 5,
        FAST "fast" = 0x7f << 8,
        REASSOC "reassoc" = 1 << 8,
        NNAN "nnan" = 1 << 9,
        NINF "ninf" = 1 << 10,
        NSZ "nsz" = 1 << 11,
        ARCP "arcp" = 1 << 12,
        CONTRACT "contract" = 1 << 13,
        AFN "afn" = 1 << 14,
        ATOMIC "atomic" = 1 << 15,
        WEAK "weak" = 1 << 16,
        VOLATILE "volatile" = 1 << 17,
        INALLOCA "inalloca" = 1 << 18,
        SWIFTERROR "swifterror" = 1 << 19,
        TAIL "tail" = 1 << 20,
        MUSTTAIL "musttail" = 1 << 21,
        NOTAIL "notail" = 1 << 22,
        CLEANUP "cleanup" = 1 << 23,
    }
}

impl Flags {
    /// The flags that come before `call`.
    pub const TAIL_KINDS: Self = Self::TAIL.union(Self::MUSTTAIL).union(Self::NOTAIL);

    /// The flags of `op`.
    #[inline]
    pub fn of(ir: &Body, op: Op) -> Self {
        match ir.slot(op, 0).map(|first| &ir[first]) {
            Some(&AttrKind::Enum(decl, bits)) if *decl == KEYWORDS => Self::from_bits_retain(bits),
            _ => Self::empty(),
        }
    }
}

/// What a PHI has besides its entries and its `!dbg`.
#[derive(Clone, Copy)]
pub struct Phi {
    /// Its fast-math flags.
    pub flags: Flags,
    /// Its metadata, as an op's dictionary has it.
    pub dict: Attr,
}

impl Phi {
    /// What the block argument `arg` has.
    pub fn of(ir: &Body, arg: Value) -> Self {
        match *super::items(ir, ir.arg_attr(arg)) {
            [flags, dict] => Self { flags: Flags::from_attr(ir, flags), dict },
            _ => Self { flags: Flags::empty(), dict: Attr::EMPTY_DICT },
        }
    }

    /// Gives it to `arg`.
    pub fn attach(self, ir: &mut Body, arg: Value) {
        if !self.flags.is_empty() || self.dict != Attr::EMPTY_DICT || ir.arg_attr(arg).is_some() {
            ir.set_arg_attr(arg, ir.array_attr([self.flags.attr(ir).unwrap_or(Attr::UNIT), self.dict]));
        }
    }
}
