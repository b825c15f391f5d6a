//! Building a program in code.

use secateur::dialects::builtin::ModuleOp;
use secateur::dialects::func::{Func, Return};
use secateur::ir::{Body, Loc, Module, Place, Type, View};
use secateur::{Error, Format, Program};

use crate::{Brighten, DIALECT};

/// A module with one function, which brightens its argument by each amount in turn.
pub fn brighten_twice(amounts: [u8; 2]) -> Result<Program, Error> {
    let cx = Format::Mlir.context(&[&DIALECT]);

    let mut body = Box::new(Body::new(&cx, Func::DECL));
    let entry = body.add_block(body.root());
    let mut pixel = body.add_arg(entry, Type::I8, Loc::UNKNOWN);
    for amount in amounts {
        let mut brighten = Brighten::new(pixel).with("amount", cx.int_attr(Type::I8, amount.into()));
        let op = body.insert(Place::End(entry), &mut brighten, Loc::UNKNOWN);
        pixel = body.result(op);
    }
    body.insert(Place::End(entry), &mut Return::new(&[pixel]), Loc::UNKNOWN);

    let signature = cx.type_attr(cx.function_type(&[Type::I8], &[Type::I8]));
    let mut func = Func::new().with("sym_name", cx.str_attr("glow")).with("function_type", signature).body(body);
    let mut module = Box::new(Body::new(&cx, ModuleOp::DECL));
    let block = module.add_block(module.root());
    module.insert(Place::End(block), &mut func, Loc::UNKNOWN);
    Program::new(Module::new(&cx, ModuleOp::new().body(module), Loc::UNKNOWN), Format::Mlir)
}
