//! Checking functions against their types, and calls against their functions.

use secateur_ir::{Attr, AttrSite, Body, Context, Op, Result, Symbols, Type, bail, ensure};

use super::{Call, CallIndirect, Constant, Func, Return};

impl Func {
    /// Its parameter and result types.
    pub fn signature<'a>(&self, cx: &'a Context) -> (&'a [Type], &'a [Type]) {
        cx.as_type(self.function_type)
            .and_then(|ty| cx.signature(ty))
            .expect("the verifier has checked the function's type")
    }
}

fn show(cx: &Context, types: &[Type]) -> String {
    types.iter().map(|&ty| cx.show(ty)).collect::<Vec<_>>().join(", ")
}

pub(super) fn func(ir: &Body, op: Op) -> Result {
    let func: Func = ir.view(op).expect("it is a function");
    let (inputs, results) = func.signature(ir);
    let visibility =
        func.sym_visibility.and_then(|visibility| ir.as_str(visibility)).map_or("public".into(), |name| ir.text(name));
    ensure!(matches!(&*visibility, "public" | "private" | "nested"), "has the unknown visibility '{visibility}'");
    ensure!(ir.has_body(op) || visibility != "public", "has no body, so it cannot be public");
    for (what, site, dicts, count) in [
        ("argument", AttrSite::Argument, func.arg_attrs, inputs.len()),
        ("result", AttrSite::Result, func.res_attrs, results.len()),
    ] {
        let Some(dicts) = dicts.and_then(|dicts| ir.as_array(dicts)) else { continue };
        ensure!(dicts.len() == count, "has {count} {what}s, but attributes for {}", dicts.len());
        let mut keys = dicts.iter().filter_map(|&dict| ir.as_dict(dict)).flatten();
        ensure!(keys.all(|&(key, _)| ir[key].contains(&b'.')), "has an {what} attribute without a dialect's prefix");
        dicts.iter().try_for_each(|&dict| ir.verify_dialect_attrs(op, site, dict))?;
    }
    let Some(body) = ir.body(op) else { return Ok(()) };
    let args = body.types(body.entry_args(body.root()));
    ensure!(args[..] == *inputs, "takes ({}), but its entry block takes ({})", show(ir, inputs), show(ir, &args));
    for exit in body.blocks(body.root()).filter_map(|block| body.last_op(block)).filter(|&last| body.is::<Return>(last))
    {
        let returned = body.types(body.operands(exit));
        if returned[..] != *results {
            return Err(body.error(
                exit,
                format!("returns ({}), but its function returns ({})", show(ir, &returned), show(ir, results)),
            ));
        }
    }
    Ok(())
}

/// The type of the function that `symbol` names.
fn function_type(ir: &Body, symbol: Attr, symbols: Symbols) -> Result<Type> {
    let func = ir.as_symbol(symbol).and_then(|name| symbols.get(name)).and_then(|(module, op)| module.view::<Func>(op));
    match func.and_then(|func| ir.as_type(func.function_type)) {
        Some(ty) => Ok(ty),
        None => bail!("refers to {}, which is not a function of this module", ir.show_attr(symbol)),
    }
}

fn check_call(ir: &Body, callee: Type, args: &[Type], results: &[Type]) -> Result {
    let called = || ir.show(ir.function_type(args, results));
    ensure!(
        ir.signature(callee) == Some((args, results)),
        "calls a function of type '{}' as '{}'",
        ir.show(callee),
        called()
    );
    Ok(())
}

pub(super) fn call(ir: &Body, op: Op, symbols: Symbols) -> Result {
    let Call { callee, args, results, .. } = ir.view(op).expect("it is a call");
    check_call(ir, function_type(ir, callee, symbols)?, &ir.types(&args), &ir.types(&results))
}

pub(super) fn call_indirect(ir: &Body, op: Op) -> Result {
    let CallIndirect { callee, args, results, .. } = ir.view(op).expect("it is a call");
    check_call(ir, ir.ty(callee), &ir.types(&args), &ir.types(&results))
}

pub(super) fn constant(ir: &Body, op: Op, symbols: Symbols) -> Result {
    let Constant { value, result, .. } = ir.view(op).expect("it is a constant");
    let ty = function_type(ir, value, symbols)?;
    ensure!(ty == ir.ty(result), "has the type '{}', but its function has '{}'", ir.show(ir.ty(result)), ir.show(ty));
    Ok(())
}
