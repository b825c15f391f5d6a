//! Declaring ops. The parser, printer, verifier, typed view and builder of an op all come from one [`OpDecl`].

mod fields;
mod macros;
mod new_op;
pub mod rule;
mod traits;

pub use fields::{Arity, Field, Piece, ReadField};
pub use new_op::NewOp;
use rule::{AttrRule, RegionRule, TypeRule};
pub use traits::{Effects, Traits};

use crate::interface::Interfaces;
use crate::{Attr, Body, Context, CustomDecl, EnumDecl, Op, Result, Rewriter, Symbols, Type, Types, Value, ops};

/// Makes declarations equal only to themselves.
macro_rules! by_address {
    ($($decl:ty),*) => {$(
        impl PartialEq for $decl {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $decl {}

        impl std::hash::Hash for $decl {
            #[inline]
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                std::ptr::hash(self, state);
            }
        }

        impl std::fmt::Debug for $decl {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str(self.name)
            }
        }
    )*};
}
pub(crate) use by_address;
by_address!(OpDecl, Dialect);

/// A group of ops under one name. It is plain data: nothing is registered at start-up.
pub struct Dialect {
    /// The prefix of its ops' names.
    pub name: &'static str,
    /// Its ops: the `OPS` of each of its [`ops!`] blocks.
    pub ops: &'static [&'static [&'static OpDecl]],
    /// Its enumerations that are attributes of their own.
    pub enums: &'static [&'static EnumDecl],
    /// Its types.
    pub types: &'static [&'static CustomDecl],
    /// Its other attributes.
    pub attrs: &'static [&'static CustomDecl],
    /// Describes an op that produces a constant, if the dialect has one for this value and type.
    pub constant: Option<ConstantOp>,
    /// The types whose constants must be its own once a program uses it, as that program's tools know no others.
    pub claims: Option<fn(&Context, Type) -> bool>,
    /// Checks an attribute whose key has its prefix, on an op of any dialect.
    pub verify_attr: Option<AttrCheck>,
    /// Whether a generic op with its prefix that it does not list is an unknown op, and not an error.
    pub open: bool,
    /// A table of op facts for ops that it does not list. Each name starts a line, other than the first.
    pub facts: &'static str,
}

/// Describes an op that produces a constant of a type.
pub type ConstantOp = fn(&Context, Attr, Type) -> Option<NewOp>;

/// Checks the attribute with a key and a value that an op has somewhere.
pub type AttrCheck = fn(&Body, Op, AttrSite, &str, Attr) -> Result;

/// Where an op has an attribute that its declaration does not list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttrSite {
    /// On itself.
    Op,
    /// On an argument of the function that it is.
    Argument,
    /// On a result of that function.
    Result,
}

impl Dialect {
    /// A dialect with nothing in it, to fill with struct update syntax.
    pub const EMPTY: Self = Self {
        name: "",
        ops: &[],
        enums: &[],
        types: &[],
        attrs: &[],
        constant: None,
        claims: None,
        verify_attr: None,
        open: false,
        facts: "",
    };

    /// A dialect that has no code, only a table of op facts.
    pub const fn of_facts(name: &'static str, facts: &'static str) -> Self {
        Self { name, facts, open: true, ..Self::EMPTY }
    }

    /// All its ops.
    pub fn all_ops(&self) -> impl Iterator<Item = &'static OpDecl> + use<> {
        self.ops.iter().flat_map(|ops| ops.iter().copied())
    }
}

/// A named rewrite. It either returns `None` having changed nothing, or moves the op toward its canonical form.
#[derive(Clone, Copy)]
pub struct Rule {
    /// What options and reports call it.
    pub name: &'static str,
    /// Matches an op, then edits.
    pub apply: fn(&mut Rewriter, Op) -> Option<()>,
}

/// What a result is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Known {
    /// A value that exists already.
    Value(Value),
    /// A constant.
    Const(Attr),
}

impl From<Value> for Known {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Attr> for Known {
    fn from(attr: Attr) -> Self {
        Self::Const(attr)
    }
}

/// What each result of a folded op is.
pub type Folded = smallvec::SmallVec<[Known; 2]>;

/// The outcome of a fold of an op with one result.
#[inline]
pub fn folded(result: impl Into<Known>) -> Option<Folded> {
    Some(smallvec::smallvec![result.into()])
}

/// Says what an op's results are, given the operands that are constant. It cannot edit, so an analysis may call it
/// with constants that it only supposes: a fold reads them from the slice, never from its operands' definers.
pub type Fold = fn(&Body, Op, &[Option<Attr>]) -> Option<Folded>;

/// The named parts of one kind of op. [`ops!`] writes one for each.
pub trait View: Sized {
    /// The kind of op.
    const DECL: &'static OpDecl;
    /// The parts of `op`, which is of that kind. Use [`Body::view`].
    fn read(ir: &Body, op: Op) -> Self;
}

/// Everything about one kind of op. Write it with [`ops!`].
pub struct OpDecl {
    /// Its name, with the dialect's.
    pub name: &'static str,
    /// Its documentation, a line at a time.
    pub doc: &'static [&'static str],
    /// Its dialect. A function, because constants cannot refer to each other in a ring.
    pub dialect: fn() -> &'static Dialect,
    /// Its groups of operands, without those that it passes along edges.
    pub operands: &'static [Field<TypeRule>],
    /// Its groups of results.
    pub results: &'static [Field<TypeRule>],
    /// Its attributes.
    pub attrs: &'static [Field<AttrRule>],
    /// Its groups of regions.
    pub regions: &'static [Field<RegionRule>],
    /// Its groups of edges.
    pub edges: &'static [Field<()>],
    /// Whether several operand groups vary in size, so that the sizes are stored in a last, hidden attribute.
    pub segmented: bool,
    /// How many groups of one operand come before the first that varies in size.
    pub(crate) fixed_operands: usize,
    /// Its traits.
    pub traits: Traits,
    /// What it may do. Anything, unless the declaration says otherwise.
    pub effects: Effects,
    /// The names of the ops that may hold it. Any, if empty.
    pub parents: &'static [&'static str],
    /// The op that ends each of its blocks, and that its syntax may leave out.
    pub terminator: Option<&'static OpDecl>,
    /// Its custom syntax, as a format string. Empty if it is hand-written or there is none.
    pub syntax: &'static str,
    /// The result types of a new op, where the result fields do not give them.
    pub infer: Option<fn(&Body, &NewOp) -> Option<Types>>,
    /// Checks what the fields cannot say. It runs once every op of the body fits its fields.
    pub verify: Option<fn(&Body, Op) -> Result>,
    /// Checks the symbols that it names.
    pub verify_symbols: Option<fn(&Body, Op, Symbols) -> Result>,
    /// Its fold.
    pub fold: Option<Fold>,
    /// Its canonicalization rules, in the order in which they are tried.
    pub rules: &'static [Rule],
    /// The interfaces of its family, and its own.
    interfaces: [Interfaces; 2],
}

/// The keys of an [`ops!`] block that set an optional field.
macro_rules! optional_keys {
    ($($key:ident: $ty:ty,)*) => {$(
        #[doc = concat!("Sets [`OpDecl::", stringify!($key), "`](#structfield.", stringify!($key), ").")]
        pub const fn $key(self, $key: $ty) -> Self {
            Self { $key: Some($key), ..self }
        }
    )*};
}

impl OpDecl {
    #[doc(hidden)]
    #[allow(clippy::too_many_arguments)]
    pub const fn new(
        name: &'static str,
        doc: &'static [&'static str],
        dialect: fn() -> &'static Dialect,
        operands: &'static [Field<TypeRule>],
        results: &'static [Field<TypeRule>],
        attrs: &'static [Field<AttrRule>],
        regions: &'static [Field<RegionRule>],
        edges: &'static [Field<()>],
    ) -> Self {
        Self {
            name,
            doc,
            dialect,
            operands,
            results,
            attrs,
            regions,
            edges,
            segmented: fields::variable_groups(operands) > 1,
            fixed_operands: fields::leading_singles(operands),
            traits: Traits::empty(),
            effects: Effects::ANY,
            parents: &[],
            terminator: None,
            syntax: "",
            infer: None,
            verify: None,
            verify_symbols: None,
            fold: None,
            rules: &[],
            interfaces: [&[], &[]],
        }
    }

    /// Adds traits. [`Traits::PURE`] and [`Traits::RECURSIVE_EFFECTS`] also say that the op itself has no effect.
    pub const fn traits(mut self, mut traits: &[Traits]) -> Self {
        while let [first, rest @ ..] = traits {
            (self.traits, traits) = (self.traits.union(*first), rest);
            if first.intersects(Traits::PURE.union(Traits::RECURSIVE_EFFECTS)) {
                self.effects = Effects::empty();
            }
        }
        self
    }

    /// Says what the op may do. An empty list suits an op that does nothing, but can be undefined.
    pub const fn effects(mut self, mut effects: &[Effects]) -> Self {
        self.effects = Effects::empty();
        while let [first, rest @ ..] = effects {
            (self.effects, effects) = (self.effects.union(*first), rest);
        }
        self
    }

    /// Names the ops that may hold it.
    pub const fn parents(self, parents: &'static [&'static str]) -> Self {
        Self { parents, ..self }
    }

    /// Gives its format string.
    pub const fn syntax(self, syntax: &'static str) -> Self {
        Self { syntax, ..self }
    }

    /// Gives its rules. Write the list with [`rules!`](crate::rules).
    pub const fn rules(self, rules: &'static [Rule]) -> Self {
        Self { rules, ..self }
    }

    /// Adds interfaces. A family and its member may each do so once, and the member's come first.
    pub const fn implements(self, interfaces: Interfaces) -> Self {
        assert!(self.interfaces[1].is_empty(), "list the interfaces once");
        Self { interfaces: [interfaces, self.interfaces[0]], ..self }
    }

    optional_keys! {
        terminator: &'static OpDecl,
        infer: fn(&Body, &NewOp) -> Option<Types>,
        verify: fn(&Body, Op) -> Result,
        verify_symbols: fn(&Body, Op, Symbols) -> Result,
        fold: Fold,
    }

    /// What it implements the interface `T` with.
    #[inline]
    pub fn interface<T: 'static>(&self) -> Option<&'static T> {
        self.all_interfaces().next()
    }

    /// Each of its implementations of `T`.
    #[inline]
    pub fn all_interfaces<T: 'static>(&self) -> impl Iterator<Item = &'static T> + use<T> {
        self.interfaces.into_iter().flat_map(crate::interface::find)
    }

    /// The number of attribute slots, the hidden one included.
    #[inline]
    pub fn slot_count(&self) -> usize {
        self.attrs.len() + usize::from(self.segmented)
    }

    /// The slot of the attribute that files call `key`.
    pub fn slot_named(&self, key: &[u8]) -> Option<usize> {
        self.attrs.iter().position(|field| field.key().as_bytes() == key)
    }

    /// The slot of the attribute that the declaration calls `name`.
    pub fn slot_of(&self, name: &str) -> usize {
        let slot = self.attrs.iter().position(|field| field.name == name);
        slot.unwrap_or_else(|| panic!("'{}' declares no attribute '{name}'", self.name))
    }

    /// The number of the operand group called `name`.
    pub fn group_of(&self, name: &str) -> usize {
        let group = self.operands.iter().position(|field| field.name == name);
        group.unwrap_or_else(|| panic!("'{}' declares no operand '{name}'", self.name))
    }
}

static DIALECT: Dialect = Dialect { ops: &[OPS], ..Dialect::EMPTY };

ops! {
    /// An op that no dialect declares. Unless [op facts](crate::OpFacts) list it, it may read, write, branch, be
    /// isolated, hold graph regions and name symbols.
    Foreign "" (operands: many rule::ANY) -> (results: many rule::ANY)
        attrs(name: one rule::STRING, properties: maybe rule::ANY_ATTR)
        regions(regions: many rule::ANY_REGION)
        edges(edges: many)
    {
        traits: &[Traits::UNKNOWN],
        verify: crate::facts::verify,
    }
}

/// The declaration that all unknown ops share.
pub const FOREIGN: &OpDecl = <Foreign as View>::DECL;
