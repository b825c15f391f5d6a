//! The module and what stands directly in it, and constants.

use secateur_ir::rule::*;
use secateur_ir::{Attr, Body, Context, EnumDecl, Op, Result, Traits, ensure, ops};

use super::{CONST, Ret, WORDS};
use crate::ll::inline::INLINING;
use crate::ll::meaning::{calls, memory};
use crate::ll::{DIALECT, Facts};

/// Declares [`Linkage`] and its keywords.
macro_rules! linkages {
    ($($case:ident $keyword:literal)*) => {
        /// How a global is linked.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Linkage { $(#[doc = concat!("`", $keyword, "`.")] $case),* }

        const LINKAGES: &[Linkage] = &[$(Linkage::$case),*];
        static KEYWORDS: EnumDecl =
            EnumDecl { name: "ll.linkage", cases: &[$(($keyword, Linkage::$case as u32)),*], separator: None };
    };
}

linkages! {
    External "external" Private "private" Internal "internal" AvailableExternally "available_externally"
    LinkOnce "linkonce" LinkOnceOdr "linkonce_odr" Weak "weak" WeakOdr "weak_odr" Common "common"
    Appending "appending" ExternWeak "extern_weak"
}

impl Linkage {
    /// The linkage of a function, variable or alias, each of which has it as its second attribute.
    #[inline]
    pub fn of(ir: &Body, op: Op) -> Self {
        LINKAGES[ir.enum_value(ir.slot(op, 1).filter(|_| !ir.is::<Comdat>(op))) as usize]
    }

    /// The linkage that `keyword` stands for.
    pub fn named(keyword: &[u8]) -> Option<Self> {
        KEYWORDS.value(keyword).map(|value| LINKAGES[value as usize])
    }

    /// Its keyword.
    pub fn keyword(self) -> &'static str {
        KEYWORDS.cases[self as usize].0
    }

    /// Its attribute.
    pub fn attr(self, cx: &Context) -> Attr {
        cx.enum_attr(&KEYWORDS, self as u32)
    }

    /// Whether no other module can name the global.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Private | Self::Internal)
    }

    /// Whether the global may go if this module does not use it.
    pub fn is_discardable(self) -> bool {
        self.is_local() || matches!(self, Self::AvailableExternally | Self::LinkOnce | Self::LinkOnceOdr)
    }

    /// Whether the linker may put a definition that means something else in its place.
    pub fn is_interposable(self) -> bool {
        matches!(self, Self::LinkOnce | Self::Weak | Self::Common | Self::ExternWeak)
    }

    /// Whether this very definition is the one that runs, so that what is inferred from it holds.
    pub fn is_exact(self) -> bool {
        self.is_local() || self == Self::External
    }
}

const LINKAGE: AttrRule = AttrRule::enumeration(&KEYWORDS);
/// An array of a type and a constant.
const TYPED_CONST: AttrRule = ARRAY;
/// An array with the kind and the node of each piece of metadata. A kind may come twice.
const ATTACHMENTS: AttrRule = ARRAY;

ops! {
    /// A file. `header` and `named_metadata` hold whole lines, `types` each name and what it stands for, `groups`
    /// the attribute groups, and `kinds` the kinds of metadata on instructions, in the order in which to write them.
    Module "ll.module" () attrs(
        layout: one ANY_ATTR,
        metadata: one ANY_ATTR,
        header: one ARRAY,
        types: one ARRAY,
        groups: one ARRAY,
        kinds: one ARRAY,
        named_metadata: one ARRAY,
    ) {
        traits: &[Traits::OWNS_BODY, Traits::SYMBOL_TABLE, Traits::GRAPH, Traits::NO_TERMINATOR],
    }

    /// A function, or without a body the declaration of one. Its lists of words are in the order of the text:
    /// `qualifiers` end with the calling convention, `address` is `unnamed_addr` and `addrspace`, `section` includes
    /// `partition`, and `placement` is `align` and `gc`.
    Func "ll.func" () attrs(
        sym_name: one SYMBOL_NAME,
        linkage: one LINKAGE,
        function_type: one TYPE_ATTR,
        variadic: maybe UNIT,
        facts: maybe Facts::RULE,
        qualifiers: maybe WORDS,
        res_attrs: maybe WORDS,
        arg_attrs: maybe ARRAY,
        address: maybe WORDS,
        fn_attrs: maybe WORDS,
        section: maybe WORDS,
        comdat: maybe SYMBOL,
        placement: maybe WORDS,
        prefix: maybe TYPED_CONST,
        prologue: maybe TYPED_CONST,
        personality: maybe TYPED_CONST,
        attachments: maybe ATTACHMENTS,
    ) {
        traits: &[Traits::OWNS_BODY, Traits::SYMBOL, Traits::STACK_SCOPE],
        verify: verify_returns,
        implements: &[&calls::FUNCTION, &calls::SYMBOL, &INLINING],
    }

    /// A global variable, or without a `value` the declaration of one. `options` are the words between commas.
    Global "ll.global" () attrs(
        sym_name: one SYMBOL_NAME,
        linkage: one LINKAGE,
        qualifiers: maybe WORDS,
        constant: maybe UNIT,
        value_type: one TYPE_ATTR,
        value: maybe CONST,
        options: maybe WORDS,
        comdat: maybe SYMBOL,
        attachments: maybe ATTACHMENTS,
        attributes: maybe WORDS,
    ) {
        traits: &[Traits::SYMBOL],
        implements: &[&calls::SYMBOL],
    }

    /// Another name for an address, or an `ifunc` with its resolver.
    Alias "ll.alias" () attrs(
        sym_name: one SYMBOL_NAME,
        linkage: one LINKAGE,
        qualifiers: maybe WORDS,
        ifunc: maybe UNIT,
        value_type: one TYPE_ATTR,
        target: one TYPED_CONST,
        options: maybe WORDS,
        attachments: maybe ATTACHMENTS,
    ) {
        traits: &[Traits::SYMBOL],
        implements: &[&calls::SYMBOL],
    }

    /// Globals that the linker keeps or drops together. Each names it. Its symbol starts with [`Comdat::PREFIX`].
    Comdat "ll.comdat" () attrs(sym_name: one SYMBOL_NAME, selection: one STRING) {
        traits: &[Traits::SYMBOL],
        implements: &[&calls::SYMBOL],
    }

    /// Keeps the globals that metadata names, as they are.
    Keep "ll.keep" () attrs(symbols: one ARRAY) {}

    /// A constant. It is written where it is used.
    Constant "ll.constant" () -> (result: one ANY) attrs(value: one CONST) {
        traits: &[Traits::PURE, Traits::CONSTANT, Traits::POOLED],
        implements: &[&memory::GLOBAL_ADDRESS],
    }
}

impl Comdat {
    /// What sets the symbol of a comdat apart from those of globals, in which a space would be quoted.
    pub const PREFIX: &[u8] = b"comdat ";

    /// The symbol of the comdat called `name`.
    pub fn symbol(cx: &Context, name: &[u8]) -> Attr {
        cx.symbol_attr(cx.name([Self::PREFIX, name].concat()))
    }
}

fn verify_returns(ir: &Body, op: Op) -> Result {
    let signature = ir.view::<Func>(op).and_then(|func| ir.signature(ir.as_type(func.function_type)?));
    let (Some((_, results)), Some(body)) = (signature, ir.body(op)) else { return Ok(()) };
    for last in body.all_blocks().filter_map(|block| body.last_op(block)).filter(|&last| body.is::<Ret>(last)) {
        if body.types(body.operands(last))[..] != *results {
            let wanted = results.first().map_or("void".into(), |&ty| ir.show(ty));
            return Err(body.error(last, format!("must return '{wanted}', as its function does")));
        }
    }
    ensure!(results.len() <= 1, "has more than one result");
    Ok(())
}
