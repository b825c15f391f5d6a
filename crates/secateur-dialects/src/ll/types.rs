//! LLVM's types. Integers, floats, vectors and plain function types are the core's, and `void` is [`Type::NONE`].

use secateur_ir::{Attr, Container, Context, Custom, CustomDecl, FloatFormat, Name, Type, TypeKind};

use super::{Layout, kinds};

kinds! {
    /// The address space and the data layout, so that whoever holds a pointer can measure what it points to.
    POINTER "ll.ptr"
    /// The measures, the length and the element.
    ARRAY "ll.array"
    /// The measures, the name, whether it is packed, and a tuple of the fields. What is absent is `unit`.
    STRUCT "ll.struct"
    /// The function type of the fixed parameters.
    VARIADIC "ll.variadic"
    /// The spelling.
    OTHER "ll.other"
}

/// A type as LLVM sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Ty<'a> {
    Void,
    Int(u32),
    Float(FloatFormat),
    Pointer {
        space: u32,
    },
    Vector {
        len: u64,
        scalable: bool,
        element: Type,
    },
    Array {
        len: u64,
        element: Type,
    },
    /// An opaque struct has a name and no fields.
    Struct {
        name: Option<Name>,
        packed: bool,
        fields: Option<&'a [Type]>,
    },
    Function {
        result: Type,
        params: &'a [Type],
        variadic: bool,
    },
    /// One that is carried as its spelling: `token`, `metadata`, `ppc_fp128`, `target("name")`.
    Other(&'a [u8]),
}

impl<'a> Ty<'a> {
    /// What `ty` is.
    #[inline]
    pub fn of(cx: &'a Context, ty: Type) -> Self {
        match &cx[ty] {
            TypeKind::Int(width, _) => Self::Int(*width),
            TypeKind::Float(format) => Self::Float(*format),
            TypeKind::Shaped(shaped) => Self::Vector {
                len: cx.element_count(ty).unwrap_or(0) as u64,
                scalable: matches!(&shaped.container, Container::Vector { scalable } if scalable.contains(&true)),
                element: shaped.element,
            },
            TypeKind::Function(..) => Self::function(cx, ty, false),
            TypeKind::Custom(custom) => Self::custom(cx, custom).unwrap_or(Self::Void),
            _ => Self::Void,
        }
    }

    fn function(cx: &'a Context, ty: Type, variadic: bool) -> Self {
        let (params, results) = cx.signature(ty).unwrap_or_default();
        Self::Function { result: results.first().copied().unwrap_or(Type::NONE), params, variadic }
    }

    fn custom(cx: &'a Context, Custom { decl, params }: &'a Custom) -> Option<Self> {
        let number = |attr| cx.as_int(attr)?.to_u64();
        Some(match params[..] {
            [space, _] => Self::Pointer { space: number(space)? as u32 },
            [_, len, element] => Self::Array { len: number(len)?, element: cx.as_type(element)? },
            [_, name, packed, fields] => Self::Struct {
                name: cx.as_str(name),
                packed: packed == Attr::TRUE,
                fields: cx.as_type(fields).and_then(|tuple| match &cx[tuple] {
                    TypeKind::Tuple(fields) => Some(&fields[..]),
                    _ => None,
                }),
            },
            [fixed] if **decl == VARIADIC => Self::function(cx, cx.as_type(fixed)?, true),
            _ => Self::Other(super::text(cx, *params.first()?)),
        })
    }

    /// Its handle, on the target that `layout` describes.
    pub fn intern(self, layout: Layout) -> Type {
        let cx = layout.cx;
        let custom = |decl, params: &[Attr]| cx.intern_type(TypeKind::Custom(Custom { decl, params: params.into() }));
        let number = |number: u64| cx.int_attr(Type::I64, number as i64);
        match self {
            Self::Void => Type::NONE,
            Self::Int(width) => cx.int_type(width),
            Self::Float(format) => cx.intern_type(TypeKind::Float(format)),
            Self::Pointer { space } => custom(&POINTER, &[number(space.into()), layout.attr()]),
            Self::Vector { len, scalable, element } => {
                cx.shaped_type(Container::Vector { scalable: [scalable].into() }, Some(&[Some(len as i64)]), element)
            }
            Self::Array { len, element } => custom(&ARRAY, &[layout.measure(self), number(len), cx.type_attr(element)]),
            Self::Struct { name, packed, fields } => {
                let name = name.map_or(Attr::UNIT, |name| cx.str_attr(&cx[name]));
                let tuple = |fields: &[Type]| cx.type_attr(cx.intern_type(TypeKind::Tuple(fields.into())));
                custom(&STRUCT, &[layout.measure(self), name, packed.into(), fields.map_or(Attr::UNIT, tuple)])
            }
            Self::Function { result, params, variadic } => {
                let fixed = cx.function_type(params, (result != Type::NONE).then_some(result).as_slice());
                if variadic { custom(&VARIADIC, &[cx.type_attr(fixed)]) } else { fixed }
            }
            Self::Other(spelling) => custom(&OTHER, &[cx.str_attr(spelling)]),
        }
    }
}

#[inline]
fn params<'a>(cx: &'a Context, ty: Type, decl: &CustomDecl) -> Option<&'a [Attr]> {
    match &cx[ty] {
        TypeKind::Custom(custom) if custom.decl == decl => Some(&custom.params),
        _ => None,
    }
}

/// Whether `ty` is a pointer.
#[inline]
pub fn is_pointer(cx: &Context, ty: Type) -> bool {
    params(cx, ty, &POINTER).is_some()
}

/// The data layout inside a pointer type.
pub(super) fn layout_attr(cx: &Context, pointer: Type) -> Option<Attr> {
    Some(params(cx, pointer, &POINTER)?[1])
}

/// What [`Layout::measure`] gave for an array or struct.
pub(super) fn measures(cx: &Context, ty: Type) -> Option<&[i64]> {
    cx.as_i64s(params(cx, ty, &STRUCT).or_else(|| params(cx, ty, &ARRAY))?[0])
}

/// The type of the field or element number `index` of a struct, array or vector, if it has that many.
pub fn member_type(cx: &Context, ty: Type, index: u64) -> Option<Type> {
    match Ty::of(cx, ty) {
        Ty::Struct { fields, .. } => fields?.get(usize::try_from(index).ok()?).copied(),
        Ty::Array { len, element } | Ty::Vector { len, element, .. } => (index < len).then_some(element),
        _ => None,
    }
}
