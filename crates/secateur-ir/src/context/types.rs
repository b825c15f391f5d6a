//! Types, and the questions that ops ask of them.

use super::{Attr, Context, Custom, Opaque};
use crate::handle::handles;
use crate::{FloatFormat, Handle};

handles! {
    /// An interned type. Equal types have equal handles.
    Type,
}

/// A size, stride or offset. `None` is dynamic: known only at run time.
pub type Extent = Option<i64>;

/// What a [`Type`] is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// `i32`, `si8`, `ui64`.
    Int(u32, Signedness),
    /// `index`.
    Index,
    /// `f32`, `bf16`.
    Float(FloatFormat),
    /// `none`.
    None,
    /// `complex<f32>`.
    Complex(Type),
    /// `tuple<i1, f32>`.
    Tuple(Box<[Type]>),
    /// `(i32) -> f32`: the inputs and the results.
    Function(Box<[Type]>, Box<[Type]>),
    /// A vector, tensor or memref.
    Shaped(Shaped),
    /// A type that a known dialect declares.
    Custom(Custom),
    /// A type of an unknown dialect.
    Opaque(Opaque),
    /// The type of a value that a reader has seen used, but not yet defined.
    Pending,
}

/// How an integer type reads its highest bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Signedness {
    /// Each op decides.
    Signless,
    /// As a sign.
    Signed,
    /// As a digit.
    Unsigned,
}

/// A vector, tensor or memref type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shaped {
    /// Which of the three it is.
    pub container: Container,
    /// The size of each dimension. `None` if even the rank is unknown.
    pub shape: Option<Box<[Extent]>>,
    /// The type of each element.
    pub element: Type,
}

/// What holds the elements of a [`Shaped`] type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Container {
    /// A value in registers.
    Vector {
        /// For each dimension, whether the hardware multiplies its size.
        scalable: Box<[bool]>,
    },
    /// An immutable value.
    Tensor {
        /// Further facts, such as sparsity.
        encoding: Option<Attr>,
    },
    /// A view of memory.
    MemRef {
        /// Strides or an affine map. `None` is row-major.
        layout: Option<Attr>,
        /// `None` is the default memory space.
        space: Option<Attr>,
    },
}

/// Types that every context interns first, so that their handles are constants.
macro_rules! common_types {
    ($($name:ident = $kind:expr,)*) => {
        #[allow(clippy::upper_case_acronyms)]
        enum Common { $($name),* }

        impl Type {
            $(#[doc = concat!("The type `", stringify!($kind), "`.")]
            pub const $name: Self = Self::nth(Common::$name as usize);)*
        }

        impl Context {
            pub(super) fn intern_common_types(&self) {
                $(self.intern_type($kind);)*
            }
        }
    };
}

common_types! {
    PENDING = TypeKind::Pending,
    NONE = TypeKind::None,
    INDEX = TypeKind::Index,
    I1 = TypeKind::Int(1, Signedness::Signless),
    I8 = TypeKind::Int(8, Signedness::Signless),
    I16 = TypeKind::Int(16, Signedness::Signless),
    I32 = TypeKind::Int(32, Signedness::Signless),
    I64 = TypeKind::Int(64, Signedness::Signless),
    F32 = TypeKind::Float(FloatFormat::F32),
    F64 = TypeKind::Float(FloatFormat::F64),
}

impl Context {
    /// The handle of `kind`.
    pub fn intern_type(&self, kind: TypeKind) -> Type {
        Type::at(self.types.intern::<TypeKind, _>(kind))
    }

    /// Whether any type interned so far passes `test`.
    pub fn any_type(&self, test: impl FnMut(&TypeKind) -> bool) -> bool {
        self.types.values().any(test)
    }

    /// The signless integer type of `width` bits.
    pub fn int_type(&self, width: u32) -> Type {
        self.intern_type(TypeKind::Int(width, Signedness::Signless))
    }

    /// The type of functions from `inputs` to `results`.
    pub fn function_type(&self, inputs: &[Type], results: &[Type]) -> Type {
        self.intern_type(TypeKind::Function(inputs.into(), results.into()))
    }

    /// A ranked tensor type with no encoding.
    pub fn tensor_type(&self, shape: &[Extent], element: Type) -> Type {
        self.shaped_type(Container::Tensor { encoding: None }, Some(shape), element)
    }

    /// A vector type with no scalable dimension.
    pub fn vector_type(&self, shape: &[Extent], element: Type) -> Type {
        self.shaped_type(Container::Vector { scalable: vec![false; shape.len()].into() }, Some(shape), element)
    }

    /// A vector, tensor or memref type.
    pub fn shaped_type(&self, container: Container, shape: Option<&[Extent]>, element: Type) -> Type {
        self.intern_type(TypeKind::Shaped(Shaped { container, shape: shape.map(Into::into), element }))
    }

    /// `ty` with `element` for its elements, or `element` itself if `ty` is a scalar.
    pub fn with_element(&self, ty: Type, element: Type) -> Type {
        self.shaped(ty)
            .map_or(element, |shaped| self.intern_type(TypeKind::Shaped(Shaped { element, ..shaped.clone() })))
    }

    /// The parts of a vector, tensor or memref type.
    #[inline]
    pub fn shaped(&self, ty: Type) -> Option<&Shaped> {
        if let TypeKind::Shaped(shaped) = &self[ty] { Some(shaped) } else { None }
    }

    /// The sizes of a ranked type.
    #[inline]
    pub fn shape(&self, ty: Type) -> Option<&[Extent]> {
        self.shaped(ty)?.shape.as_deref()
    }

    /// The number of dimensions of a ranked type.
    #[inline]
    pub fn rank(&self, ty: Type) -> Option<usize> {
        self.shape(ty).map(<[_]>::len)
    }

    /// The number of elements of a type with static shape, if it fits.
    pub fn element_count(&self, ty: Type) -> Option<usize> {
        self.shape(ty)?.iter().try_fold(1usize, |count, &size| count.checked_mul(size?.try_into().ok()?))
    }

    /// The type of the elements of `ty`, or `ty` itself if it is a scalar.
    #[inline]
    pub fn element(&self, ty: Type) -> Type {
        self.shaped(ty).map_or(ty, |shaped| shaped.element)
    }

    /// The inputs and results of a function type.
    pub fn signature(&self, ty: Type) -> Option<(&[Type], &[Type])> {
        if let TypeKind::Function(inputs, results) = &self[ty] { Some((inputs, results)) } else { None }
    }

    /// The width of an integer type. `index` counts as 64 bits.
    #[inline]
    pub fn int_width(&self, ty: Type) -> Option<u32> {
        match self[ty] {
            TypeKind::Int(width, _) => Some(width),
            TypeKind::Index => Some(64),
            _ => None,
        }
    }

    /// The format of a float type.
    #[inline]
    pub fn float_format(&self, ty: Type) -> Option<FloatFormat> {
        if let TypeKind::Float(format) = self[ty] { Some(format) } else { None }
    }

    /// The width of an integer, index or float type.
    pub fn bit_width(&self, ty: Type) -> Option<u32> {
        self.int_width(ty).or_else(|| self.float_format(ty).map(FloatFormat::width))
    }

    /// Whether `ty` is a signless integer type. `index` is not one.
    #[inline]
    pub fn is_signless(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Int(_, Signedness::Signless))
    }

    /// Whether `ty` is a vector type.
    #[inline]
    pub fn is_vector(&self, ty: Type) -> bool {
        matches!(self.shaped(ty), Some(Shaped { container: Container::Vector { .. }, .. }))
    }

    /// Whether `ty` is a tensor type, ranked or not.
    #[inline]
    pub fn is_tensor(&self, ty: Type) -> bool {
        matches!(self.shaped(ty), Some(Shaped { container: Container::Tensor { .. }, .. }))
    }

    /// Whether `ty` is a memref type, ranked or not.
    #[inline]
    pub fn is_memref(&self, ty: Type) -> bool {
        matches!(self.shaped(ty), Some(Shaped { container: Container::MemRef { .. }, .. }))
    }

    /// Whether `ty` belongs to an unknown dialect, and so has whatever interface is asked of it.
    #[inline]
    pub fn is_opaque(&self, ty: Type) -> bool {
        matches!(self[ty], TypeKind::Opaque(_))
    }
}
