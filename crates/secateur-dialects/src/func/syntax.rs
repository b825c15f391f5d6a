//! `func.func private @name(%a: i32 {attrs}) -> (f32 {attrs}) attributes {...} { ... }`

use secateur_ir::{Attr, NewOp, Op, OpDecl, Result, Type};
use secateur_mlir::{Parser, Printer, RegionStyle};

use super::Func;

pub(super) fn parse(p: &mut Parser, decl: &'static OpDecl) -> Result<NewOp> {
    let cx = p.cx;
    let visibility = ["public", "private", "nested"].into_iter().find(|word| p.eat(word));
    let mut new = NewOp::new(decl)
        .with("sym_visibility", visibility.map(|word| cx.str_attr(word)))
        .with("sym_name", p.symbol_name()?);

    let (mut args, mut named) = (Vec::new(), None);
    let inputs = p.list("(", ")", |p| {
        let has_name = p.next_is("%");
        if *named.get_or_insert(has_name) != has_name {
            return Err(p.error("either all arguments of a function have names, or none has"));
        } else if !has_name {
            return type_and_attrs(p);
        }
        p.typed_argument(true).inspect(|&arg| args.push(arg)).map(|arg| (arg.ty, arg.attrs))
    })?;
    let results = match p.eat("->") {
        true if p.next_is("(") => p.list("(", ")", type_and_attrs)?,
        true => vec![(p.ty()?, Attr::EMPTY_DICT)],
        false => Vec::new(),
    };
    let types = |slots: &[(Type, Attr)]| slots.iter().map(|&(ty, _)| ty).collect::<Vec<_>>();
    new.set("function_type", cx.type_attr(cx.function_type(&types(&inputs), &types(&results))));
    for (name, slots) in [("arg_attrs", inputs), ("res_attrs", results)] {
        let dicts = || slots.iter().map(|&(_, dict)| dict);
        new.set(name, dicts().any(|dict| dict != Attr::EMPTY_DICT).then(|| cx.array_attr(dicts())));
    }
    p.keyword_attr_dict(&mut new)?;
    if !p.next_is_brace() {
        return Ok(new);
    }
    let body = p.body(decl, &args)?;
    secateur_ir::ensure!(body.entry(body.root()).is_some(), "a function's body cannot be empty");
    Ok(new.body(body))
}

fn type_and_attrs(p: &mut Parser) -> Result<(Type, Attr)> {
    let slot = (p.ty()?, p.optional_dict()?);
    p.trailing_loc().map(|_| slot)
}

pub(super) fn print(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let func: Func = ir.view(op).expect("it is a function");
    let (inputs, results) = func.signature(ir);
    let dict = |dicts: Option<Attr>, index: usize| {
        dicts.and_then(|dicts| ir.as_array(dicts)).map_or(Attr::EMPTY_DICT, |dicts| dicts[index])
    };
    let typed = |p: &mut Printer, types: &[Type], dicts| {
        p.text("(").list(types.iter().enumerate(), |p, (index, &ty)| match dict(dicts, index) {
            Attr::EMPTY_DICT => p.ty(ty),
            attrs => p.ty(ty).text(" ").attr(attrs),
        });
        p.text(")");
    };
    let after_inputs = |p: &mut Printer| {
        match results {
            [] => {}
            [_] if dict(func.res_attrs, 0) == Attr::EMPTY_DICT => _ = p.text(" -> ").result_types(results),
            _ => typed(p.text(" -> "), results, func.res_attrs),
        }
        p.attr_dict_after(
            " attributes ",
            ir,
            op,
            &["sym_name", "function_type", "sym_visibility", "arg_attrs", "res_attrs"],
        );
    };

    if let Some(visibility) = func.sym_visibility.and_then(|visibility| ir.as_str(visibility)) {
        p.text(" ").text(&ir.text(visibility));
    }
    p.text(" ").spelled_attr(&secateur_ir::rule::SYMBOL_NAME, func.sym_name);
    if !ir.has_body(op) {
        typed(p, inputs, func.arg_attrs);
        return after_inputs(p);
    }
    p.inside(op, |p| {
        let (body, root) = (p.ir, p.ir.root());
        let args = body.args(body.entry(root).expect("a body has a block"));
        after_inputs(
            p.text("(")
                .list(args.iter().enumerate(), |p, (index, &arg)| p.argument(arg, dict(func.arg_attrs, index)))
                .text(")"),
        );
        p.text(" ").region(root, RegionStyle::BODY);
    });
}
