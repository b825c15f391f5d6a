//! The `func` dialect: functions and calls.

mod syntax;
mod verify;

use secateur_ir::interface::{self, Callee, Function, Inlining};
use secateur_ir::rule::*;
use secateur_ir::{Dialect, Op, Rewriter, Traits, View, ops, rules};
use secateur_mlir::{Named, Syntax};

use crate::cf::Br;

/// The `func` dialect.
pub static DIALECT: Dialect = Dialect {
    name: "func",
    ops: &[OPS],
    constant: Some(|cx, value, ty| {
        cx.as_symbol(value).and(cx.signature(ty)).map(|_| Constant::new().with("value", value).result(ty))
    }),
    ..Dialect::EMPTY
};

const SIGNATURE: AttrRule =
    TYPE_ATTR.only("a function type", |cx, attr| cx.as_type(attr).and_then(|ty| cx.signature(ty)).is_some());

const INDIRECT_CALL: interface::Call = interface::Call {
    callee: |ir, op| Callee::Value(ir.operands(op)[0]),
    args: |ir, op| 1..ir.operands(op).len(),
    ..interface::Call::DEFAULT
};

ops! {
    /// A function, or without a body the declaration of one.
    Func "func.func" () attrs(
        sym_name: one SYMBOL_NAME,
        function_type: one SIGNATURE,
        sym_visibility: maybe STRING,
        arg_attrs: maybe DICT_ARRAY,
        res_attrs: maybe DICT_ARRAY,
        no_inline: maybe UNIT,
    ) {
        traits: &[Traits::OWNS_BODY, Traits::SYMBOL, Traits::STACK_SCOPE],
        verify: verify::func,
        implements: &[&Syntax { parse: syntax::parse, print: syntax::print }, &Function::DEFAULT, &Inlining::new(Br::DECL)],
    }

    /// Leaves a function.
    Return "func.return" (values: many ANY) {
        traits: &[Traits::PURE, Traits::TERMINATOR, Traits::RETURN],
        parents: &["func.func"],
        syntax: "attr-dict ($values^ `:` type($values))?",
    }

    /// Calls a function by its name.
    Call "func.call" (args: many ANY) -> (results: many ANY)
        attrs(callee: one SYMBOL, arg_attrs: maybe DICT_ARRAY, res_attrs: maybe DICT_ARRAY, no_inline: maybe UNIT)
    {
        syntax: "$callee `(` $args `)` attr-dict `:` functional-type($args, results)",
        verify_symbols: verify::call,
        implements: &[&interface::Call::DEFAULT],
    }

    /// Calls a function that is a value.
    CallIndirect "func.call_indirect" (callee: one FUNCTION, args: many ANY) -> (results: many ANY)
        attrs(arg_attrs: maybe DICT_ARRAY, res_attrs: maybe DICT_ARRAY)
    {
        syntax: "$callee `(` $args `)` attr-dict `:` type($callee)",
        infer: |ir, new| Some(ir.signature(ir.ty(new.operands[0]))?.1.into()),
        verify: verify::call_indirect,
        rules: rules![call_known_function],
        implements: &[&INDIRECT_CALL],
    }

    /// A function as a value.
    Constant "func.constant" () -> (result: one ANY) attrs(value: one SYMBOL) {
        traits: &[Traits::PURE, Traits::CONSTANT],
        syntax: "attr-dict $value `:` type($result)",
        verify_symbols: verify::constant,
        implements: &[&Named("f")],
    }
}

/// `call_indirect(constant @f)` is `call @f`.
fn call_known_function(rw: &mut Rewriter, op: Op) -> Option<()> {
    let CallIndirect { callee, args, results, arg_attrs, res_attrs, .. } = rw.view(op)?;
    let Constant { value, .. } = rw.def(callee)?;
    let call = Call::new(&args).results(rw.types(&results)).with("callee", value).dict(rw.dict(op));
    rw.replace_with(op, call.with("arg_attrs", arg_attrs).with("res_attrs", res_attrs))
}
