//! The dialect's enumerations and structured attributes. Those not listed here are kept as text.

use secateur_ir::rule::*;
use secateur_ir::{Attr, AttrKind, Context, Custom, CustomDecl, EnumDecl, Float, FloatFormat, Type};
use secateur_mlir::CustomSyntax;

use super::syntax::{convolution, record};

macro_rules! enums {
    ($($decl:ident $name:literal: $($case:ident = $value:literal),*;)*) => {
        $(pub static $decl: EnumDecl =
            EnumDecl { name: $name, cases: &[$((stringify!($case), $value)),*], separator: None };)*
        pub const ENUMS: &[&EnumDecl] = &[$(&$decl),*];
    };
}

enums! {
    DIRECTION "stablehlo comparison_direction": EQ = 0, NE = 1, GE = 2, GT = 3, LE = 4, LT = 5;
    COMPARISON "stablehlo comparison_type": NOTYPE = 0, FLOAT = 1, TOTALORDER = 2, SIGNED = 3, UNSIGNED = 4;
    PRECISION "stablehlo precision": DEFAULT = 0, HIGH = 1, HIGHEST = 2;
    FFT_TYPE "stablehlo fft_type": FFT = 0, IFFT = 1, RFFT = 2, IRFFT = 3;
    TRANSPOSE "stablehlo transpose": TRANSPOSE_INVALID = 0, NO_TRANSPOSE = 1, TRANSPOSE = 2, ADJOINT = 3;
    DISTRIBUTION "stablehlo rng_distribution": UNIFORM = 1, NORMAL = 2;
    GENERATOR "stablehlo rng_algorithm": DEFAULT = 0, THREE_FRY = 1, PHILOX = 2;
    ACCURACY_MODE "stablehlo.result_accuracy_mode": DEFAULT = 0, HIGHEST = 1, TOLERANCE = 2;
}

const DIMS: AttrRule = I64_LIST.or(|cx| cx.dense_array_attr(Type::I64, []));
const NUMBER: AttrRule = I64_ATTR.or(|cx| cx.int_attr(Type::I64, 0));
const TOLERANCE: AttrRule = AttrRule::new("a float", |_, _| true).spelled(Spelling::Typed(Type::F64)).or(no_tolerance);
const MODE: AttrRule = AttrRule::new("a mode of accuracy", |cx, attr| is_case(cx, attr, &ACCURACY_MODE));

/// Declares attributes of the form `<key = value, ...>`, which leave out the fields that have their default.
macro_rules! records {
    ($($decl:ident $name:literal { $($field:ident: $rule:expr),* $(,)? })*) => {
        $(pub static $decl: CustomDecl = {
            const FIELDS: record::Fields = &[$((stringify!($field), $rule)),*];
            const SYNTAX: CustomSyntax =
                CustomSyntax { parse: |p| record::parse(p, FIELDS), print: |w, all| record::print(w, FIELDS, all) };
            CustomDecl { name: $name, interfaces: &[&SYNTAX] }
        };)*
        pub const RECORDS: &[&CustomDecl] = &[$(&$decl,)* &CONV];
    };
}

records! {
    DOT "stablehlo.dot" {
        lhs_batching_dimensions: DIMS,
        rhs_batching_dimensions: DIMS,
        lhs_contracting_dimensions: DIMS,
        rhs_contracting_dimensions: DIMS,
    }
    DOT_ALGORITHM "stablehlo.dot_algorithm" {
        lhs_precision_type: TYPE_ATTR,
        rhs_precision_type: TYPE_ATTR,
        accumulation_type: TYPE_ATTR,
        lhs_component_count: I64_ATTR,
        rhs_component_count: I64_ATTR,
        num_primitive_operations: I64_ATTR,
        allow_imprecise_accumulation: BOOL,
    }
    GATHER "stablehlo.gather" {
        offset_dims: DIMS,
        collapsed_slice_dims: DIMS,
        operand_batching_dims: DIMS,
        start_indices_batching_dims: DIMS,
        start_index_map: DIMS,
        index_vector_dim: NUMBER,
    }
    SCATTER "stablehlo.scatter" {
        update_window_dims: DIMS,
        inserted_window_dims: DIMS,
        input_batching_dims: DIMS,
        scatter_indices_batching_dims: DIMS,
        scatter_dims_to_operand_dims: DIMS,
        index_vector_dim: NUMBER,
    }
    CHANNEL "stablehlo.channel_handle" { handle: I64_ATTR, type: I64_ATTR }
    ACCURACY "stablehlo.result_accuracy" { atol: TOLERANCE, rtol: TOLERANCE, ulps: NUMBER, mode: MODE }
}

/// What each dimension of a convolution's input, kernel and output is for.
pub static CONV: CustomDecl = CustomDecl { name: "stablehlo.conv", interfaces: &[&convolution::LAYOUTS] };

/// The rule for the attributes of one structured kind.
macro_rules! record_rule {
    ($decl:ident, $summary:literal) => {
        AttrRule::new($summary, |cx, attr| matches!(&cx[attr], AttrKind::Custom(custom) if custom.decl == &$decl))
    };
}

pub const DOT_DIMS: AttrRule = record_rule!(DOT, "a #stablehlo.dot");
pub const ALGORITHM: AttrRule = record_rule!(DOT_ALGORITHM, "a #stablehlo.dot_algorithm");
pub const GATHER_DIMS: AttrRule = record_rule!(GATHER, "a #stablehlo.gather");
pub const SCATTER_DIMS: AttrRule = record_rule!(SCATTER, "a #stablehlo.scatter");
pub const CONV_DIMS: AttrRule = record_rule!(CONV, "a #stablehlo.conv");
pub const CHANNEL_HANDLE: AttrRule = record_rule!(CHANNEL, "a #stablehlo.channel_handle");
pub const RESULT_ACCURACY: AttrRule = record_rule!(ACCURACY, "a #stablehlo.result_accuracy").or(|cx| {
    let (zero, mode) = (no_tolerance(cx), cx.enum_attr(&ACCURACY_MODE, 0));
    structured(cx, &ACCURACY, [zero, zero, cx.int_attr(Type::I64, 0), mode])
});

pub const PRECISIONS: AttrRule = AttrRule::new("an array of precisions", |cx, attr| {
    cx.as_array(attr).is_some_and(|items| items.iter().all(|&item| is_case(cx, item, &PRECISION)))
});
pub const ELEMENTS: AttrRule =
    AttrRule::new("the elements of a tensor", |cx, attr| cx.attr_type(attr).is_some_and(|ty| cx.is_tensor(ty)));
pub const PAIRS: AttrRule = AttrRule::new("dense pairs of i64", |cx, attr| {
    let AttrKind::Dense(ty, _) = cx[attr] else { return false };
    cx.element(ty) == Type::I64 && matches!(cx.shape(ty), Some([_, Some(2)]))
});
pub const FLAGS: AttrRule = AttrRule::new("an array<i1>", |_, _| true).spelled(Spelling::List(Type::I1));
pub const F32_ATTR: AttrRule = AttrRule::new("a 32-bit float", |_, _| true).spelled(Spelling::Typed(Type::F32));
pub const FLAG: AttrRule = BOOL.or(|_| Attr::FALSE);

fn no_tolerance(cx: &Context) -> Attr {
    cx.intern_attr(AttrKind::Float(Float::from_f64(FloatFormat::F64, 0.0), Type::F64))
}

fn is_case(cx: &Context, attr: Attr, wanted: &'static EnumDecl) -> bool {
    matches!(cx[attr], AttrKind::Enum(decl, _) if decl == wanted)
}

pub fn structured(cx: &Context, decl: &'static CustomDecl, params: impl Into<Box<[Attr]>>) -> Attr {
    cx.intern_attr(AttrKind::Custom(Custom { decl, params: params.into() }))
}

/// The fields of a structured attribute.
pub fn params(cx: &Context, attr: Attr) -> &[Attr] {
    if let AttrKind::Custom(custom) = &cx[attr] { &custom.params } else { &[] }
}

/// The numbers in an attribute that its rule says is a list of them.
#[inline]
pub fn numbers(cx: &Context, attr: Attr) -> &[i64] {
    cx.as_i64s(attr).unwrap_or_default()
}
