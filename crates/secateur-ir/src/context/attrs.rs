//! Attributes: the constant data on ops and inside types.

use super::{
    AffineMap, Container, Context, Custom, EnumDecl, Extent, IntegerSet, LocKind, Name, Opaque, Type, TypeKind,
};
use crate::handle::handles;
use crate::{Float, Handle, Int};

handles! {
    /// An interned attribute. Equal attributes have equal handles.
    Attr,
}

/// What an [`Attr`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttrKind {
    /// `unit`: its presence is all that it says.
    Unit,
    /// The poison value of any type.
    Poison,
    /// `7 : i32`, `true`.
    Int(Int, Type),
    /// `1.5 : f32`.
    Float(Float, Type),
    /// `"text"`, with [`Type::NONE`] unless it names a type.
    Str(Name, Type),
    /// A type used as an attribute.
    Type(Type),
    /// `[1, "a"]`.
    Array(Box<[Attr]>),
    /// `{a = 1}`, sorted by the text of the keys.
    Dict(Box<[(Name, Attr)]>),
    /// `@outer::@inner`.
    Symbol(Box<[Name]>),
    /// `array<i32: 1, 2>`: the element type, then each element's sign-extended bits, in as many words as it needs.
    DenseArray(Type, Box<[i64]>),
    /// `dense<[1, 2]> : tensor<2xi32>`. Build it with [`Context::dense_bytes`], read it with [`Context::elements`].
    Dense(Type, Box<[u8]>),
    /// `dense<["a", "b"]> : tensor<2x!d.str>`. A splat has one string.
    DenseStrings(Type, Box<[Name]>),
    /// `sparse<[[0, 1]], [7]> : tensor<2x2xi32>`: the type, the indices and the values.
    Sparse(Type, Attr, Attr),
    /// `dense_resource<key> : tensor<2xi32>`.
    Resource(Type, Name),
    /// `affine_map<(d0) -> (d0 + 1)>`.
    Map(AffineMap),
    /// `affine_set<(d0) : (d0 >= 0)>`.
    Set(IntegerSet),
    /// `strided<[4, 1], offset: ?>`: the strides and the offset.
    Strided(Box<[Extent]>, Extent),
    /// `distinct[0]<...>`: equal to no attribute with another number.
    Distinct(u64, Attr),
    /// `loc(...)`.
    Loc(LocKind),
    /// A case or set of flags of a dialect's enumeration: `#arith.overflow<nsw>`.
    Enum(&'static EnumDecl, u32),
    /// An attribute that a known dialect declares.
    Custom(Custom),
    /// An attribute of an unknown dialect, with [`Type::NONE`] unless it names a type.
    Opaque(Opaque, Type),
}

impl Attr {
    /// `unit`.
    pub const UNIT: Self = Self::nth(0);
    /// Poison, of any type.
    pub const POISON: Self = Self::nth(1);
    /// `false`.
    pub const FALSE: Self = Self::nth(2);
    /// `true`.
    pub const TRUE: Self = Self::nth(3);
    /// `{}`.
    pub const EMPTY_DICT: Self = Self::nth(4);
    /// `loc(unknown)`.
    pub const UNKNOWN_LOC: Self = Self::nth(5);
}

impl From<bool> for Attr {
    fn from(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }
}

/// Accessors that give the contents of one kind of attribute, and `None` for the others.
macro_rules! accessors {
    ($($(#[$doc:meta])* $name:ident: $pattern:pat => $contents:expr, $ty:ty;)*) => {$(
        $(#[$doc])*
        #[inline]
        pub fn $name(&self, attr: Attr) -> Option<$ty> {
            if let $pattern = &self[attr] { Some($contents) } else { None }
        }
    )*};
}

impl Context {
    pub(super) fn intern_common_attrs(&self) {
        use AttrKind::{Dict, Loc, Poison, Unit};
        let truth = |bit| AttrKind::Int(Int::new(1, bit), Type::I1);
        for kind in [Unit, Poison, truth(0), truth(1), Dict([].into()), Loc(LocKind::Unknown)] {
            self.intern_attr(kind);
        }
    }

    /// The handle of `kind`.
    pub fn intern_attr(&self, kind: AttrKind) -> Attr {
        Attr::at(self.attrs.intern::<AttrKind, _>(kind))
    }

    /// Whether any attribute interned so far passes `test`.
    pub fn any_attr(&self, test: impl FnMut(&AttrKind) -> bool) -> bool {
        self.attrs.values().any(test)
    }

    /// `value` as an attribute of the integer or index type `ty`.
    pub fn int_attr(&self, ty: Type, value: i64) -> Attr {
        self.intern_attr(AttrKind::Int(Int::new(self.int_width(ty).expect("an integer type"), value), ty))
    }

    /// A string attribute.
    pub fn str_attr(&self, text: impl AsRef<[u8]>) -> Attr {
        self.intern_attr(AttrKind::Str(self.name(text), Type::NONE))
    }

    /// `ty` as an attribute.
    pub fn type_attr(&self, ty: Type) -> Attr {
        self.intern_attr(AttrKind::Type(ty))
    }

    /// An array of attributes.
    pub fn array_attr(&self, items: impl IntoIterator<Item = Attr>) -> Attr {
        self.intern_attr(AttrKind::Array(items.into_iter().collect()))
    }

    /// `array<element: ...>`, for an integer type of at most 64 bits.
    pub fn dense_array_attr(&self, element: Type, items: impl IntoIterator<Item = i64>) -> Attr {
        self.intern_attr(AttrKind::DenseArray(element, items.into_iter().collect()))
    }

    /// `@name`.
    pub fn symbol_attr(&self, name: Name) -> Attr {
        self.intern_attr(AttrKind::Symbol([name].into()))
    }

    /// A case or a set of flags of `decl`.
    pub fn enum_attr(&self, decl: &'static EnumDecl, value: u32) -> Attr {
        self.intern_attr(AttrKind::Enum(decl, value))
    }

    /// A dictionary of `entries`, whose keys differ.
    pub fn dict_attr(&self, entries: impl IntoIterator<Item = (Name, Attr)>) -> Attr {
        let mut entries: Box<[_]> = entries.into_iter().collect();
        entries.sort_by_key(|&(key, _)| &self[key]);
        if entries.is_empty() { Attr::EMPTY_DICT } else { self.intern_attr(AttrKind::Dict(entries)) }
    }

    accessors! {
        /// The value of an integer attribute.
        as_int: AttrKind::Int(int, _) => int, &Int;
        /// The text of a string attribute.
        as_str: AttrKind::Str(text, _) => *text, Name;
        /// The type inside a type attribute.
        as_type: AttrKind::Type(ty) => *ty, Type;
        /// The items of an array.
        as_array: AttrKind::Array(items) => items, &[Attr];
        /// The entries of a dictionary.
        as_dict: AttrKind::Dict(entries) => entries, &[(Name, Attr)];
        /// The elements of an `array<i64: ...>` or of a narrower one.
        as_i64s: AttrKind::DenseArray(_, items) => items, &[i64];
        /// The names in a symbol reference, outermost first.
        as_symbol_path: AttrKind::Symbol(path) => path, &[Name];
        /// The map inside an affine map attribute.
        as_map: AttrKind::Map(map) => map, &AffineMap;
    }

    /// The signed value of an integer attribute, if it fits.
    #[inline]
    pub fn as_i64(&self, attr: Attr) -> Option<i64> {
        self.as_int(attr)?.to_i64()
    }

    /// The name in a reference to a symbol of the nearest table.
    pub fn as_symbol(&self, attr: Attr) -> Option<Name> {
        if let &[name] = self.as_symbol_path(attr)? { Some(name) } else { None }
    }

    /// The case or flags in an enumeration attribute, whether it is stored as a dialect's or as an integer.
    /// An absent attribute counts as zero.
    #[inline]
    pub fn enum_value(&self, attr: impl Into<Option<Attr>>) -> u32 {
        match attr.into().map(|attr| &self[attr]) {
            Some(AttrKind::Enum(_, value)) => *value,
            Some(AttrKind::Int(int, _)) => int.to_u64().unwrap_or(0) as u32,
            _ => 0,
        }
    }

    /// The entry for `key`, if `dict` is a dictionary that has one.
    pub fn lookup(&self, dict: Attr, key: &str) -> Option<Attr> {
        let entries = self.as_dict(dict)?;
        entries.binary_search_by_key(&key.as_bytes(), |&(name, _)| &self[name]).ok().map(|found| entries[found].1)
    }

    /// The type of the value that `attr` describes, if it names one.
    pub fn attr_type(&self, attr: Attr) -> Option<Type> {
        use AttrKind::{Dense, DenseStrings, Float, Int, Opaque, Resource, Sparse, Str};
        match self[attr] {
            Int(_, ty) | Float(_, ty) | Str(_, ty) | Opaque(_, ty) => Some(ty),
            Dense(ty, _) | DenseStrings(ty, _) | Sparse(ty, ..) | Resource(ty, _) => Some(ty),
            _ => None,
        }
    }

    /// The attributes directly inside `attr`, in the order in which they are written. Types come wrapped.
    pub fn parts(&self, attr: Attr) -> Vec<Attr> {
        let mentions = |opaque: &Opaque| opaque.mentions.iter().map(|&(_, attr)| attr).collect::<Vec<_>>();
        let wrap = |ty: &Type| self.type_attr(*ty);
        match &self[attr] {
            AttrKind::Array(items) | AttrKind::Custom(Custom { params: items, .. }) => items.to_vec(),
            AttrKind::Dict(entries) => entries.iter().map(|&(_, value)| value).collect(),
            AttrKind::Distinct(_, inner) => vec![*inner],
            AttrKind::Loc(loc) => loc.parts(),
            AttrKind::Opaque(opaque, ty) => [mentions(opaque), vec![wrap(ty)]].concat(),
            AttrKind::Type(ty) => match &self[*ty] {
                TypeKind::Complex(element) => vec![wrap(element)],
                TypeKind::Tuple(items) => items.iter().map(wrap).collect(),
                TypeKind::Function(inputs, results) => inputs.iter().chain(results).map(wrap).collect(),
                TypeKind::Shaped(shaped) => {
                    let (first, second) = match shaped.container {
                        Container::Vector { .. } => (None, None),
                        Container::Tensor { encoding } => (encoding, None),
                        Container::MemRef { layout, space } => (layout, space),
                    };
                    [Some(wrap(&shaped.element)), first, second].into_iter().flatten().collect()
                }
                TypeKind::Custom(custom) => custom.params.to_vec(),
                TypeKind::Opaque(opaque) => mentions(opaque),
                _ => Vec::new(),
            },
            AttrKind::Int(..) | AttrKind::Float(..) => Vec::new(),
            _ => self.attr_type(attr).iter().filter(|&&ty| ty != Type::NONE).map(wrap).collect(),
        }
    }
}
