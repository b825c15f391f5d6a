//! What the fields of an op must be. An unknown type or attribute passes any rule that asks for an interface.

use crate::{Attr, AttrKind, Context, Effects, EnumDecl, Type, TypeKind};

/// An operand group of the op being declared. Inside [`ops!`](crate::ops), each operand's name is one.
#[derive(Clone, Copy)]
pub struct Group(pub usize);

/// What the type of an operand or result must be.
#[derive(Clone, Copy)]
pub struct TypeRule {
    /// What passes, in words.
    pub summary: &'static str,
    /// Whether a type passes. `None` lets all through.
    pub test: Option<fn(&Context, Type) -> bool>,
    /// How the type follows from the rest of the op, so that neither syntax nor builder has to give it.
    pub derived: Derived,
    /// What the op does to the memory behind this operand. If any operand says, the op touches no other memory.
    pub effects: Effects,
}

/// How a type follows from the rest of its op.
#[derive(Clone, Copy)]
pub enum Derived {
    /// It does not.
    No,
    /// It is always this.
    Fixed(Type),
    /// It is the type of an operand.
    Same(Group),
    /// It is computed from the type of an operand.
    From(Group, fn(&Context, Type) -> Option<Type>),
}

impl Derived {
    /// The type, given that of the first operand in a group.
    #[inline]
    pub fn get(self, cx: &Context, type_of: impl FnOnce(usize) -> Option<Type>) -> Option<Type> {
        match self {
            Self::No => None,
            Self::Fixed(ty) => Some(ty),
            Self::Same(group) => type_of(group.0),
            Self::From(group, compute) => compute(cx, type_of(group.0)?),
        }
    }
}

impl TypeRule {
    /// The types that pass `test`.
    pub const fn new(summary: &'static str, test: fn(&Context, Type) -> bool) -> Self {
        Self { summary, test: Some(test), ..ANY }
    }

    /// Exactly `ty`.
    pub const fn fixed(ty: Type) -> Self {
        Self { derived: Derived::Fixed(ty), ..ANY }
    }

    /// Also, the type is computed from that of `operand`.
    pub const fn from(self, operand: Group, compute: fn(&Context, Type) -> Option<Type>) -> Self {
        Self { derived: Derived::From(operand, compute), ..self }
    }

    /// Also, the op has `effects` on the memory behind this operand.
    pub const fn with(self, effects: Effects) -> Self {
        Self { effects: self.effects.union(effects), ..self }
    }
}

/// Any type.
pub const ANY: TypeRule = TypeRule { summary: "any type", test: None, derived: Derived::No, effects: Effects::empty() };
/// `index`.
pub const INDEX: TypeRule = TypeRule::fixed(Type::INDEX);
/// `i1`.
pub const I1: TypeRule = TypeRule::fixed(Type::I1);
/// An integer type of any signedness.
pub const INTEGER: TypeRule = TypeRule::new("an integer", |cx, ty| matches!(cx[ty], TypeKind::Int(..)));
/// A signless integer type or `index`.
pub const INT_OR_INDEX: TypeRule =
    TypeRule::new("a signless integer or index", |cx, ty| ty == Type::INDEX || cx.is_signless(ty));
/// A function type.
pub const FUNCTION: TypeRule = TypeRule::new("a function", |cx, ty| cx.signature(ty).is_some());
/// A vector type.
pub const VECTOR: TypeRule = TypeRule::new("a vector", Context::is_vector);
/// A tensor type, ranked or not.
pub const ANY_TENSOR: TypeRule = TypeRule::new("a tensor", Context::is_tensor);
/// A ranked tensor type.
pub const TENSOR: TypeRule = TypeRule::new("a ranked tensor", |cx, ty| cx.is_tensor(ty) && cx.shape(ty).is_some());
/// A memref type, ranked or not.
pub const ANY_MEMREF: TypeRule = TypeRule::new("a memref", Context::is_memref);
/// A ranked memref type.
pub const MEMREF: TypeRule = TypeRule::new("a ranked memref", |cx, ty| cx.is_memref(ty) && cx.shape(ty).is_some());

/// The type of `operand`.
pub const fn same(operand: Group) -> TypeRule {
    TypeRule { derived: Derived::Same(operand), ..ANY }
}

/// The element type of `operand`.
pub const fn element_of(operand: Group) -> TypeRule {
    ANY.from(operand, |cx, ty| Some(cx.shaped(ty)?.element))
}

/// `i1`, in the shape of `operand`.
pub const fn bool_like(operand: Group) -> TypeRule {
    ANY.from(operand, |cx, ty| Some(cx.with_element(ty, Type::I1)))
}

/// What an attribute must be, and how an op's syntax spells it.
#[derive(Clone, Copy)]
pub struct AttrRule {
    /// What passes, in words.
    pub summary: &'static str,
    /// Whether an attribute passes.
    pub test: fn(&Context, Attr) -> bool,
    /// Its name in files, where that is not the field's.
    pub key: Option<&'static str>,
    /// How a format string spells it.
    pub spelling: Spelling,
    /// The value that its absence stands for. Custom syntax leaves that value out.
    pub default: Option<fn(&Context) -> Attr>,
    /// Whether the generic form shows the default when the attribute is absent. The two are then stored alike.
    pub always_present: bool,
}

/// How a format string spells an attribute.
#[derive(Clone, Copy)]
pub enum Spelling {
    /// In full.
    Plain,
    /// Without its type, which is this.
    Typed(Type),
    /// Not at all: the optional group that it anchors says that it is there.
    Unit,
    /// A string, written `@name`.
    SymbolName,
    /// A dense array of this element type, written `[1, 2]`.
    List(Type),
    /// An integer of this type, written as a keyword.
    Keyword(&'static EnumDecl, Type),
    /// A dialect's enumeration without its prefix: `<nsw>`.
    Enum(&'static EnumDecl),
}

impl AttrRule {
    /// The attributes that pass `test`.
    pub const fn new(summary: &'static str, test: fn(&Context, Attr) -> bool) -> Self {
        Self { summary, test, key: None, spelling: Spelling::Plain, default: None, always_present: false }
    }

    /// A case of `decl`, stored as an integer of type `ty`.
    pub const fn keyword(decl: &'static EnumDecl, ty: Type) -> Self {
        ANY_ATTR.spelled(Spelling::Keyword(decl, ty))
    }

    /// A case or set of flags of `decl`, stored as an attribute of its dialect.
    pub const fn enumeration(decl: &'static EnumDecl) -> Self {
        ANY_ATTR.spelled(Spelling::Enum(decl))
    }

    /// Files call it `key`.
    pub const fn named(self, key: &'static str) -> Self {
        Self { key: Some(key), ..self }
    }

    /// A format string spells it so.
    pub const fn spelled(self, spelling: Spelling) -> Self {
        Self { spelling, ..self }
    }

    /// It must pass `test` instead.
    pub const fn only(self, summary: &'static str, test: fn(&Context, Attr) -> bool) -> Self {
        Self { summary, test, ..self }
    }

    /// Its absence stands for `default`, and the generic form shows it only if it was given.
    pub const fn or(self, default: fn(&Context) -> Attr) -> Self {
        Self { default: Some(default), ..self }
    }

    /// Its absence stands for `default`, and the generic form always shows it.
    pub const fn always_or(self, default: fn(&Context) -> Attr) -> Self {
        Self { always_present: true, ..self.or(default) }
    }

    /// Whether `attr` is stored as absent.
    #[inline]
    pub fn is_implied(&self, cx: &Context, attr: Attr) -> bool {
        self.always_present && self.is_default(cx, attr)
    }

    /// Whether `attr` is what absence stands for.
    #[inline]
    pub fn is_default(&self, cx: &Context, attr: Attr) -> bool {
        self.default.is_some_and(|default| default(cx) == attr)
    }

    /// Whether `attr` passes, and can be spelled.
    #[inline]
    pub fn admits(&self, cx: &Context, attr: Attr) -> bool {
        let spellable = match (self.spelling, &cx[attr]) {
            (Spelling::Plain, _) | (Spelling::Unit, AttrKind::Unit) | (Spelling::SymbolName, AttrKind::Str(..)) => true,
            (Spelling::Typed(ty), _) => cx.attr_type(attr) == Some(ty),
            (Spelling::List(element), AttrKind::DenseArray(ty, _)) => element == *ty,
            (Spelling::Keyword(decl, wanted), AttrKind::Int(int, ty)) => {
                wanted == *ty && decl.cases.iter().any(|&(_, case)| int.to_u64() == Some(case.into()))
            }
            (Spelling::Enum(wanted), AttrKind::Enum(decl, _)) => wanted == *decl,
            _ => false,
        };
        spellable && (self.test)(cx, attr)
    }

    /// What passes, in words.
    pub fn description(&self) -> String {
        match self.spelling {
            Spelling::Keyword(decl, _) | Spelling::Enum(decl) => format!("a case of '{}'", decl.name),
            _ => self.summary.into(),
        }
    }
}

const fn spelled(summary: &'static str, spelling: Spelling) -> AttrRule {
    AttrRule::new(summary, |_, _| true).spelled(spelling)
}

/// An integer of type `ty`, which format strings leave out.
pub const fn int_attr(summary: &'static str, ty: Type) -> AttrRule {
    AttrRule::new(summary, |cx, attr| cx.as_int(attr).is_some()).spelled(Spelling::Typed(ty))
}

/// Any attribute.
pub const ANY_ATTR: AttrRule = spelled("any attribute", Spelling::Plain);
/// `unit`.
pub const UNIT: AttrRule = spelled("a unit attribute", Spelling::Unit);
/// `true` or `false`.
pub const BOOL: AttrRule = int_attr("true or false", Type::I1);
/// An integer of type `i32`.
pub const I32_ATTR: AttrRule = int_attr("a 32-bit integer", Type::I32);
/// An integer of type `i64`.
pub const I64_ATTR: AttrRule = int_attr("a 64-bit integer", Type::I64);
/// An integer of type `index`.
pub const INDEX_ATTR: AttrRule = int_attr("an index", Type::INDEX);
/// A string.
pub const STRING: AttrRule =
    AttrRule::new("a string", |cx, attr| cx.as_str(attr).is_some()).spelled(Spelling::Typed(Type::NONE));
/// The name that a symbol op defines.
pub const SYMBOL_NAME: AttrRule = spelled("a string", Spelling::SymbolName);
/// A reference to a symbol of the nearest table.
pub const SYMBOL: AttrRule = AttrRule::new("a flat symbol reference", |cx, attr| cx.as_symbol(attr).is_some());
/// A type.
pub const TYPE_ATTR: AttrRule = AttrRule::new("a type", |cx, attr| cx.as_type(attr).is_some());
/// An array.
pub const ARRAY: AttrRule = AttrRule::new("an array", |cx, attr| cx.as_array(attr).is_some());
/// An array of dictionaries.
pub const DICT_ARRAY: AttrRule = AttrRule::new("an array of dictionaries", |cx, attr| {
    cx.as_array(attr).is_some_and(|items| items.iter().all(|&item| cx.as_dict(item).is_some()))
});
/// `array<i32: ...>`.
pub const I32_LIST: AttrRule = spelled("an array<i32>", Spelling::List(Type::I32));
/// `array<i64: ...>`.
pub const I64_LIST: AttrRule = spelled("an array<i64>", Spelling::List(Type::I64));
/// An affine map.
pub const AFFINE_MAP: AttrRule = AttrRule::new("an affine map", |cx, attr| cx.as_map(attr).is_some());

/// How many blocks a region may have.
#[derive(Clone, Copy)]
pub struct RegionRule {
    /// Whether it may have none.
    pub may_be_empty: bool,
    /// Whether it may have several.
    pub may_branch: bool,
}

/// Any number of blocks.
pub const ANY_REGION: RegionRule = RegionRule { may_be_empty: true, may_branch: true };
/// Exactly one block.
pub const ONE_BLOCK: RegionRule = RegionRule { may_be_empty: false, may_branch: false };
/// One block or none.
pub const AT_MOST_ONE_BLOCK: RegionRule = RegionRule { may_be_empty: true, may_branch: false };

/// The last name in a path, before any generic arguments.
#[doc(hidden)]
pub const fn function_name(path: &'static str) -> &'static str {
    let (bytes, mut start, mut end, mut at) = (path.as_bytes(), 0, 0, 0);
    while at < bytes.len() && bytes[at] != b'<' {
        if bytes[at].is_ascii_alphanumeric() || bytes[at] == b'_' {
            start = if end == at { start } else { at };
            end = at + 1;
        }
        at += 1;
    }
    path.split_at(end).0.split_at(start).1
}
