//! What stands directly in the module.

use secateur_dialects::ll::metadata::debug_node;
use secateur_dialects::ll::words::Item;
use secateur_dialects::ll::{self, Linkage, Ty, items, text};
use secateur_ir::{Attr, Body, Op, Type};

use super::body::BodyWriter;
use super::{Shared, Words, Writer, put};

impl Writer<'_> {
    /// What comes before the globals.
    pub(super) fn preamble(&mut self, module: &ll::Module) {
        let cx = self.cx;
        items(cx, module.header).iter().for_each(|&line| put!(self, text(cx, line), "\n"));
        for &[name, ty] in items(cx, module.types).as_chunks().0 {
            put!(self, "%", text(cx, name), " = type ");
            match Ty::of(cx, cx.as_type(ty).unwrap_or(Type::NONE)) {
                Ty::Struct { name: own, packed, fields } if own == cx.as_str(name) => {
                    self.spell(Ty::Struct { name: None, packed, fields })
                }
                other => self.spell(other),
            }
            put!(self, "\n");
        }
    }

    /// What comes between the functions and the numbered metadata.
    pub(super) fn postamble(&mut self, module: &ll::Module) {
        let cx = self.cx;
        for (index, &group) in items(cx, module.groups).iter().enumerate() {
            if let Item::Group(number, list) = Item::of(cx, group) {
                put!(
                    self,
                    if index == 0 { "\n" } else { "" },
                    "attributes #",
                    number,
                    " = {",
                    Words(Some(list)),
                    " }\n"
                );
            }
        }
        for (index, &line) in items(cx, module.named_metadata).iter().enumerate() {
            put!(self, if index == 0 { "\n" } else { "" });
            self.metadata_text(text(cx, line));
            put!(self, "\n");
        }
    }

    pub(super) fn item(&mut self, op: Op) {
        let Shared { module: ir, addresses, .. } = self.shared.expect("only a module's writer is given its ops");
        if let Some(function) = ir.view(op) {
            ir.body(op).inspect(|body| self.labels.assign(body, addresses.needs_names(op)));
            self.function(ir, function);
        } else if let Some(global) = ir.view(op) {
            self.variable(ir, global);
        } else if let Some(alias) = ir.view(op) {
            self.alias(ir, alias);
        } else if let Some(ll::Comdat { sym_name, selection, .. }) = ir.view(op) {
            put!(self, "$", &text(ir, sym_name)[ll::Comdat::PREFIX.len()..], " = comdat ", text(ir, selection), "\n");
        }
    }

    /// The linkage of `op` after a space. `external` is written only where it marks a declaration.
    fn linkage(&mut self, ir: &Body, op: Op, show_external: bool) {
        let linkage = Linkage::of(ir, op);
        if linkage != Linkage::External || show_external {
            put!(self, " ", linkage.keyword());
        }
    }

    fn comdat(&mut self, separator: &str, comdat: Option<Attr>, own: Attr) {
        let cx = self.cx;
        match comdat.and_then(|comdat| cx.as_symbol(comdat)).map(|name| &cx[name][ll::Comdat::PREFIX.len()..]) {
            Some(name) if name == text(cx, own) => put!(self, separator, "comdat"),
            Some(name) => put!(self, separator, "comdat($", name, ")"),
            None => {}
        }
    }

    fn attachments(&mut self, separator: &str, list: Option<Attr>) {
        for &[kind, node] in items(self.cx, list).as_chunks().0 {
            self.attachment(separator, text(self.cx, kind), node);
        }
    }

    fn pair(&mut self, before: &str, pair: Option<Attr>) {
        if let &[ty, constant] = items(self.cx, pair) {
            put!(self, before, (self.cx.as_type(ty).unwrap_or(Type::NONE), constant));
        }
    }

    fn variable(&mut self, ir: &Body, global: ll::Global) {
        let ty = ir.as_type(global.value_type).unwrap_or(Type::NONE);
        put!(self, "@", text(ir, global.sym_name), " =");
        self.linkage(ir, global.op, global.value.is_none());
        put!(self, Words(global.qualifiers), if global.constant.is_some() { " constant " } else { " global " });
        match global.value {
            Some(value) => put!(self, (ty, value)),
            None => put!(self, ty),
        }
        items(ir, global.options).iter().for_each(|&option| self.word(", ", option));
        self.comdat(", ", global.comdat, global.sym_name);
        self.attachments(", ", global.attachments);
        put!(self, Words(global.attributes), "\n");
    }

    fn alias(&mut self, ir: &Body, alias: ll::Alias) {
        put!(self, "@", text(ir, alias.sym_name), " =");
        self.linkage(ir, alias.op, false);
        put!(self, Words(alias.qualifiers), if alias.ifunc.is_some() { " ifunc " } else { " alias " });
        put!(self, ir.as_type(alias.value_type).unwrap_or(Type::NONE));
        self.pair(", ", Some(alias.target));
        items(ir, alias.options).iter().for_each(|&option| self.word(", ", option));
        self.attachments(", ", alias.attachments);
        put!(self, "\n");
    }

    fn function_attachments(&mut self, ir: &Body, function: &ll::Func) {
        debug_node(self.cx, ir.loc(function.op)).inspect(|&node| self.attachment(" ", b"dbg", node));
        self.attachments(" ", function.attachments);
    }

    fn function(&mut self, ir: &Body, function: ll::Func) {
        let (body, variadic) = (ir.body(function.op), function.variadic.is_some());
        let (params, results) = ir.as_type(function.function_type).and_then(|ty| ir.signature(ty)).unwrap_or_default();
        put!(self, if body.is_some() { "\ndefine" } else { "\ndeclare" });
        if body.is_none() {
            self.function_attachments(ir, &function);
        }
        self.linkage(ir, function.op, false);
        let result = results.first().copied().unwrap_or(Type::NONE);
        put!(self, Words(function.qualifiers), Words(function.res_attrs), " ", result);
        put!(self, " @", text(ir, function.sym_name), "(");
        let args = body.map(|body| body.entry_args(body.root())).unwrap_or_default();
        self.list(params.iter().enumerate(), |writer, (index, &ty)| {
            put!(writer, ty, Words(ll::words::of_arg(ir, function.arg_attrs, index)));
            args.get(index).inspect(|&&arg| put!(writer, " %", writer.labels.value(arg)));
        });
        self.close_params(variadic, params.len());
        put!(self, Words(function.address), Words(function.fn_attrs), Words(function.section));
        self.comdat(" ", function.comdat, function.sym_name);
        put!(self, Words(function.placement));
        self.pair(" prefix ", function.prefix);
        self.pair(" prologue ", function.prologue);
        self.pair(" personality ", function.personality);
        if let Some(body) = body {
            self.function_attachments(ir, &function);
            BodyWriter { writer: self, ir: body, variadic }.blocks();
        }
        put!(self, "\n");
    }
}
