//! The [`ops!`](crate::ops) and [`rules!`](crate::rules) macros.

/// Declares ops of the `DIALECT` in scope, and lists them in a constant `OPS`.
///
/// ```
/// use secateur_ir::{Dialect, Traits, ops, rule::*};
///
/// pub static DIALECT: Dialect = Dialect { name: "toy", ops: &[OPS], ..Dialect::EMPTY };
///
/// ops! {
///     /// Prints values.
///     Print "toy.print" (values: many ANY) attrs(label: maybe STRING) {
///         syntax: "($label^)? $values attr-dict `:` type($values)",
///     }
///
///     family (lhs: one INDEX, rhs: one same(lhs)) -> (result: one same(lhs)) {
///         traits: &[Traits::PURE],
///         syntax: "$lhs `,` $rhs attr-dict",
///     } [
///         /// The sum.
///         Add "toy.add" { traits: &[Traits::COMMUTATIVE] }
///         /// The difference.
///         Sub "toy.sub" {}
///     ]
/// }
/// assert_eq!(DIALECT.all_ops().count(), 3);
/// ```
///
/// After the operands come `-> (results)`, `attrs(...)`, `regions(...)` and `edges(...)`, each optional. A field is
/// `one`, `maybe` or `many`, with a [rule](crate::rule). Each key in the braces is a method of
/// [`OpDecl`](crate::OpDecl). A member of a family adds to the family's keys.
///
/// Each op becomes a struct with its fields, which [`Body::view`](crate::Body::view) fills. Its `new` function takes
/// the operands and gives a [`NewOp`](crate::NewOp).
#[macro_export]
macro_rules! ops {
    (@list [$($done:ident)*]) => {
        /// The ops declared in this module.
        pub const OPS: &[&$crate::OpDecl] = &[$(<$done as $crate::View>::DECL),*];
    };
    (@list [$($done:ident)*] family $operands:tt $(-> $results:tt)? $($kind:ident $fields:tt)* {$($shared:tt)*}
        [$($(#[doc = $doc:literal])* $view:ident $name:literal $own:tt)*] $($rest:tt)*
    ) => {
        $crate::ops!(@each [$operands $(-> $results)? $($kind $fields)* {$($shared)*}] $([$($doc)*] $view $name $own)*);
        $crate::ops!(@list [$($done)* $($view)*] $($rest)*);
    };
    (@list [$($done:ident)*] $(#[doc = $doc:literal])* $view:ident $name:literal
        $operands:tt $(-> $results:tt)? $($kind:ident $fields:tt)* {$($keys:tt)*} $($rest:tt)*
    ) => {
        $crate::ops!(@each [$operands $(-> $results)? $($kind $fields)* {}] [$($doc)*] $view $name {$($keys)*});
        $crate::ops!(@list [$($done)* $view] $($rest)*);
    };
    (@each $shape:tt $($doc:tt $view:ident $name:literal $own:tt)*) => {
        $($crate::ops!(@one $doc $view $name $shape $own);)*
    };
    (@one [$($doc:literal)*] $view:ident $name:literal [
        ($($operand:ident: $operand_arity:ident $operand_rule:expr),* $(,)?)
        $(-> ($($result:ident: $result_arity:ident $result_rule:expr),* $(,)?))?
        $(attrs($($attr:ident: $attr_arity:ident $attr_rule:expr),* $(,)?))?
        $(regions($($region:ident: $region_arity:ident $region_rule:expr),* $(,)?))?
        $(edges($($edge:ident: $edge_arity:ident),* $(,)?))?
        {$($shared_key:ident: $shared:expr),* $(,)?}
    ] {$($key:ident: $value:expr),* $(,)?}) => {
        $(#[doc = $doc])*
        #[allow(missing_docs, dead_code)]
        pub struct $view {
            pub op: $crate::Op,
            $(pub $operand: $crate::ops!(@type $operand_arity $crate::Value),)*
            $($(pub $result: $crate::ops!(@type $result_arity $crate::Value),)*)?
            $($(pub $attr: $crate::ops!(@type $attr_arity $crate::Attr),)*)?
            $($(pub $region: $crate::ops!(@type $region_arity $crate::Region),)*)?
            $($(pub $edge: $crate::ops!(@type $edge_arity $crate::Edge),)*)?
        }

        impl $view {
            /// Describes a new op with these operands.
            #[allow(clippy::new_ret_no_self, clippy::too_many_arguments, dead_code)]
            pub fn new($($operand: $crate::ops!(@parameter $operand_arity)),*) -> $crate::NewOp {
                $crate::NewOp::new(<Self as $crate::View>::DECL)$(.group($crate::Piece::items(&$operand)))*
            }
        }

        #[allow(non_camel_case_types, non_upper_case_globals, dead_code, unused_variables)]
        const _: () = {
            use $crate::{Arity, Field, ReadField};

            enum Operands { $($operand),* }
            enum Results { $($($result),*)? }
            enum Attrs { $($($attr),*)? }
            enum Regions { $($($region),*)? }
            enum Edges { $($($edge),*)? }

            static DECL: $crate::OpDecl = {
                $(const $operand: $crate::rule::Group = $crate::rule::Group(Operands::$operand as usize);)*
                $crate::OpDecl::new(
                    $name,
                    &[$($doc),*],
                    || &DIALECT,
                    &[$($crate::ops!(@field $operand $operand_arity $operand_rule)),*],
                    &[$($($crate::ops!(@field $result $result_arity $result_rule)),*)?],
                    &[$($($crate::ops!(@field $attr $attr_arity $attr_rule)),*)?],
                    &[$($($crate::ops!(@field $region $region_arity $region_rule)),*)?],
                    &[$($($crate::ops!(@field $edge $edge_arity ())),*)?],
                )
            }$(.$shared_key($shared))*$(.$key($value))*;

            impl $crate::View for $view {
                const DECL: &'static $crate::OpDecl = &DECL;

                #[inline]
                fn read(ir: &$crate::Body, op: $crate::Op) -> Self {
                    fn group<T, R, F: ReadField<T>>(items: &[T], fields: &[Field<R>], group: usize) -> F {
                        F::read(&items[Arity::range(fields, group, items.len())])
                    }
                    Self {
                        op,
                        $($operand: ReadField::read(&ir.operands(op)[ir.operand_range(op, Operands::$operand as usize)]),)*
                        $($($result: group(ir.results(op), DECL.results, Results::$result as usize),)*)?
                        $($($attr: ReadField::read(ir.slot(op, Attrs::$attr as usize).as_slice()),)*)?
                        $($($region: group(ir.regions(op), DECL.regions, Regions::$region as usize),)*)?
                        $($($edge: group(ir.edges(op), DECL.edges, Edges::$edge as usize),)*)?
                    }
                }
            }
        };
    };
    (@field $name:ident one $rule:expr) => { Field { name: stringify!($name), arity: Arity::One, rule: $rule } };
    (@field $name:ident maybe $rule:expr) => { Field { name: stringify!($name), arity: Arity::Maybe, rule: $rule } };
    (@field $name:ident many $rule:expr) => { Field { name: stringify!($name), arity: Arity::Many, rule: $rule } };
    (@type one $item:ty) => { $item };
    (@type maybe $item:ty) => { Option<$item> };
    (@type many $item:ty) => { $crate::List<$item> };
    (@parameter many) => { &[$crate::Value] };
    (@parameter $arity:ident) => { $crate::ops!(@type $arity $crate::Value) };
    (@ $($unmatched:tt)*) => { compile_error!(concat!("not an op declaration: ", stringify!($($unmatched)*))); };
    ($($declarations:tt)*) => { $crate::ops!(@list [] $($declarations)*); };
}

/// A list of [`Rule`](crate::Rule)s, each named after its function: `rules![fold_cast, shared::add_zero::<Arith>]`.
#[macro_export]
macro_rules! rules {
    ($($(#[cfg($when:meta)])? $rule:path),* $(,)?) => {
        &[$($(#[cfg($when)])? $crate::Rule { name: $crate::rule::function_name(stringify!($rule)), apply: $rule }),*]
    };
}
