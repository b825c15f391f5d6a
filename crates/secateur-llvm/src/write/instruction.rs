//! An instruction, from its keyword to its last operand.

use secateur_dialects::ll::{self, CallSite, Flags, Ty, items, text};
use secateur_ir::{Attr, Edge, Op, Type};

use super::body::BodyWriter;
use super::labels::Label;
use super::{Words, put};
use crate::instructions::{Form, Instruction};

impl BodyWriter<'_, '_> {
    #[inline]
    pub(super) fn instruction(&mut self, op: Op, instruction: &Instruction) {
        let ir = self.ir;
        let (operands, edges, flags) = (ir.operands(op), ir.edges(op), Flags::of(ir, op));
        let result = || ir.ty(ir.result(op));
        if let Some(tail) = flags.intersects(Flags::TAIL_KINDS).then(|| flags & Flags::TAIL_KINDS) {
            tail.keywords().for_each(|keyword| put!(self, keyword, " "));
        }
        put!(self, instruction.keyword, flags & instruction.flags);
        match instruction.form {
            Form::Call => return self.call(op),
            Form::Operands(0) => return,
            _ => put!(self, " "),
        }
        match instruction.form {
            Form::Load | Form::Store | Form::CmpXchg | Form::AtomicRmw => self.access(op, instruction.form),
            Form::Binary | Form::Compare(_) => {
                if let Form::Compare(predicates) = instruction.form {
                    put!(self, predicates.cases[ir.enum_value(ir.slot(op, 1)) as usize].0, " ");
                }
                self.typed(operands[0]);
                put!(self, ", ");
                self.value(operands[1]);
            }
            Form::Gep => {
                put!(self, self.type_in(ir.slot(op, 1)), ", ");
                self.typed_list(operands);
            }
            Form::Br => {
                self.typed_list(operands);
                put!(self, if operands.is_empty() { "" } else { ", " });
                self.edges(edges);
            }
            Form::Cast | Form::VaArg => {
                self.typed(operands[0]);
                put!(self, if let Form::Cast = instruction.form { " to " } else { ", " }, result());
            }
            Form::Alloca => self.alloca(op),
            Form::Ret if operands.is_empty() => put!(self, "void"),
            Form::Ret | Form::Operands(_) | Form::Call => self.typed_list(operands),
            Form::Member(_) => {
                self.typed_list(operands);
                ir.slot(op, 0)
                    .and_then(|path| ir.as_i64s(path))
                    .into_iter()
                    .flatten()
                    .for_each(|&it| put!(self, ", ", it));
            }
            Form::Shuffle => {
                self.typed_list(operands);
                put!(self, ", ", (ir.with_element(result(), Type::I32), ir.slot(op, 0).unwrap_or(Attr::POISON)));
            }
            Form::Fence => ir.slot(op, 0).into_iter().for_each(|ordering| put!(self, text(ir, ordering))),
            Form::Switch => self.switch(op),
            Form::IndirectBr => {
                self.typed(operands[0]);
                put!(self, ",");
                self.edge_list(edges);
            }
            Form::LandingPad => self.landing_pad(op, flags),
            Form::CatchSwitch | Form::Pad | Form::CatchRet | Form::CleanupRet => self.funclet(op, instruction.form),
        }
    }

    #[inline]
    fn type_in(&self, attr: Option<Attr>) -> Type {
        attr.and_then(|attr| self.cx.as_type(attr)).unwrap_or(Type::NONE)
    }

    #[inline]
    fn edges(&mut self, edges: &[Edge]) {
        let ir = self.ir;
        self.list(edges, |writer, &edge| {
            let labels = &writer.labels;
            let label = labels.detour(edge).map_or(labels.block(ir.target(edge)), Label::Number);
            put!(writer, "label %", label);
        });
    }

    fn edge_list(&mut self, edges: &[Edge]) {
        put!(self, " [");
        self.edges(edges);
        put!(self, "]");
    }

    #[inline]
    fn alignment(&mut self, align: Option<Attr>) {
        align.and_then(|align| self.cx.as_i64(align)).inspect(|&align| put!(self, ", align ", align));
    }

    #[inline]
    fn access(&mut self, op: Op, form: Form) {
        let ir = self.ir;
        match form {
            Form::Load => put!(self, ir.ty(ir.result(op)), ", "),
            Form::AtomicRmw => ir.attr(op, "operation").into_iter().for_each(|it| put!(self, text(ir, it), " ")),
            _ => {}
        }
        self.typed_list(ir.operands(op));
        match *ir.slots(op) {
            [align] => self.alignment(align),
            [_, align, ordering, ..] => {
                ordering.inspect(|&ordering| put!(self, " ", text(ir, ordering)));
                self.alignment(align);
            }
            _ => {}
        }
    }

    fn alloca(&mut self, op: Op) {
        let (ir, Some(ll::Alloca { count, result, align, element, .. })) = (self.ir, self.ir.view(op)) else { return };
        put!(self, self.type_in(Some(element)), if count.is_some() { ", " } else { "" });
        self.typed_list(count.as_slice());
        self.alignment(align);
        if let Ty::Pointer { space: space @ 1.. } = Ty::of(ir, ir.ty(result)) {
            put!(self, ", addrspace(", space, ")");
        }
    }

    fn switch(&mut self, op: Op) {
        let ir = self.ir;
        let (value, (default, targets)) = (ir.operands(op)[0], ir.edges(op).split_at(1));
        self.typed(value);
        put!(self, ", ");
        self.edges(default);
        put!(self, " [");
        for (&case, &edge) in items(ir, ir.slot(op, 0)).iter().zip(targets) {
            put!(self, "\n    ", (ir.ty(value), case), ", ");
            self.edges(&[edge]);
        }
        put!(self, "\n  ]");
    }

    fn landing_pad(&mut self, op: Op, flags: Flags) {
        let ir = self.ir;
        put!(self, ir.ty(ir.result(op)), if flags.is_empty() { "" } else { "\n          cleanup" });
        for &[is_filter, ty, clause] in items(ir, ir.slot(op, 1)).as_chunks().0 {
            let keyword = if is_filter == Attr::TRUE { "filter " } else { "catch " };
            put!(self, "\n          ", keyword, (self.type_in(Some(ty)), clause));
        }
    }

    fn funclet(&mut self, op: Op, form: Form) {
        let (operands, mut edges) = (self.ir.operands(op), self.ir.edges(op));
        put!(self, if let Form::CatchSwitch | Form::Pad = form { "within " } else { "from " });
        self.value(operands[0]);
        match form {
            Form::Pad => {
                put!(self, " [");
                self.typed_list(&operands[1..]);
                return put!(self, "]");
            }
            Form::CatchSwitch => {
                let handlers = edges.len() - usize::from(self.ir.slot(op, 0).is_none());
                self.edge_list(edges.split_off(..handlers).unwrap_or_default());
            }
            _ => {}
        }
        put!(self, if let Form::CatchRet = form { " to " } else { " unwind " });
        if edges.is_empty() { put!(self, "to caller") } else { self.edges(edges) }
    }

    fn call(&mut self, op: Op) {
        let (ir, Some(call)) = (self.ir, CallSite::of(self.ir, op)) else { return };
        let number = |slot| ir.slot(op, slot).and_then(|number| ir.as_i64(number));
        put!(self, Words(ir.slot(op, CallSite::CONVENTION)), Words(ir.slot(op, CallSite::RES_ATTRS)), " ");
        let space = match call.pointer.map(|pointer| Ty::of(ir, ir.ty(pointer))) {
            Some(Ty::Pointer { space: space @ 1.. }) => Some(space.into()),
            _ => number(CallSite::SPACE),
        };
        space.inspect(|&space| put!(self, "addrspace(", space, ") "));
        let result = ir.results(op).first().map_or(Type::NONE, |&result| ir.ty(result));
        match number(CallSite::FIXED_ARGS).map(|count| ir.types(&call.args[..count as usize])) {
            Some(params) => self.spell(Ty::Function { result, params: &params, variadic: true }),
            None => put!(self, result),
        }
        put!(self, " ");
        match (call.callee, call.pointer) {
            (Some(name), _) => put!(self, "@", name),
            (_, Some(pointer)) => self.value(pointer),
            _ => ir.slot(op, CallSite::CALLEE).into_iter().for_each(|assembly| put!(self, text(ir, assembly))),
        }
        put!(self, "(");
        let lists = items(ir, ir.slot(op, CallSite::ARG_ATTRS));
        for (index, &arg) in call.args.iter().enumerate() {
            put!(self, if index == 0 { "" } else { ", " }, ir.ty(arg), Words(lists.get(index).copied()), " ");
            self.value(arg);
        }
        let forwards = self.variadic && call.flags.contains(Flags::MUSTTAIL);
        self.close_params(forwards, call.args.len());
        put!(self, Words(ir.slot(op, CallSite::FN_ATTRS)));
        self.bundles(op, call);
        if let Some((normal, others)) = ir.edges(op).split_at_checked(1) {
            put!(self, "\n          to ");
            self.edges(normal);
            if ir.is::<ll::Invoke>(op) {
                put!(self, " unwind ");
                self.edges(others);
            } else {
                self.edge_list(others);
            }
        }
    }

    #[inline]
    fn bundles(&mut self, op: Op, CallSite { mut bundled, .. }: CallSite) {
        let (ir, bundles @ Some(_)) = (self.ir, self.ir.slot(op, CallSite::BUNDLES)) else { return };
        for (index, (tag, size)) in CallSite::bundles(ir, bundles).enumerate() {
            put!(self, if index == 0 { " [ " } else { ", " }, tag, "(");
            self.typed_list(bundled.split_off(..size).unwrap_or_default());
            put!(self, ")");
        }
        put!(self, " ]");
    }
}
