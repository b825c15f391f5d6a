//! Constants.

use secateur_dialects::ll::{self, Const, Expr, Ty};
use secateur_ir::{Attr, AttrKind, Int, Scalar, Type, recurse};

use super::{Writer, put};
use crate::instructions::{Form, Instruction};
use crate::spelling;

impl Writer<'_> {
    pub(super) fn typed_constant(&mut self, ty: Type, constant: Attr) {
        put!(self, ty, " ");
        self.constant(constant, ty);
    }

    #[inline]
    pub(super) fn constant(&mut self, constant: Attr, ty: Type) {
        match &self.cx[constant] {
            AttrKind::Int(int, _) => self.int(int),
            _ => self.rarer_constant(constant, ty),
        }
    }

    #[inline]
    fn int(&mut self, int: &Int) {
        match int.to_i64() {
            Some(value) if int.width() == 1 => put!(self, if value == 0 { "false" } else { "true" }),
            Some(value) => put!(self, value),
            None => put!(self, int.signed().to_string().as_str()),
        }
    }

    fn scalar(&mut self, scalar: Scalar) {
        match scalar {
            Scalar::Int(int) => self.int(&int),
            Scalar::Float(float) => put!(self, spelling::float_text(float).as_str()),
            Scalar::Poison => put!(self, "poison"),
        }
    }

    fn rarer_constant(&mut self, constant: Attr, ty: Type) {
        match Const::of(self.cx, constant) {
            Const::Global(name) => put!(self, "@", name),
            Const::Number(_) => self.number(constant, ty),
            Const::Poison => put!(self, "poison"),
            Const::Undef => put!(self, "undef"),
            Const::Zero => put!(self, if ll::is_pointer(self.cx, ty) { "null" } else { "zeroinitializer" }),
            Const::Bytes(bytes) => {
                put!(self, "c");
                spelling::quote(bytes, &mut self.out);
            }
            Const::Aggregate(members) => recurse(|| self.aggregate(members, ty)),
            Const::Expr(expr) => recurse(|| self.expression(expr, ty)),
            Const::BlockAddress(function, anchor) => {
                match self.shared.and_then(|it| it.addresses.get(function, anchor)) {
                    Some(label) => put!(self, "blockaddress(@", function, ", %", label, ")"),
                    // What LLVM leaves for the address of a block that has gone.
                    None => put!(self, "inttoptr (i32 1 to ", ty, ")"),
                }
            }
            Const::Verbatim(spelling) => put!(self, spelling),
            Const::Metadata(metadata) => self.metadata(metadata),
        }
    }

    fn number(&mut self, constant: Attr, ty: Type) {
        let (cx, element) = (self.cx, self.cx.element(ty));
        let typed = |writer: &mut Self, scalar| {
            put!(writer, element, " ");
            writer.scalar(scalar);
        };
        match (cx.splat(constant), cx.elements(constant)) {
            (Some(scalar), None) => self.scalar(scalar),
            (Some(_), _) if constant == ll::zero(cx, ty) => put!(self, "zeroinitializer"),
            (Some(scalar), _) => {
                put!(self, "splat (");
                typed(self, scalar);
                put!(self, ")");
            }
            (None, elements) => {
                put!(self, "<");
                self.list(elements.into_iter().flat_map(|all| all.stored()), typed);
                put!(self, ">");
            }
        }
    }

    fn aggregate(&mut self, members: &[Attr], ty: Type) {
        let (open, element, close) = match Ty::of(self.cx, ty) {
            Ty::Struct { packed, fields: Some(fields), .. } => {
                return self.braces(packed, fields.iter().zip(members), |it, (&ty, &member)| put!(it, (ty, member)));
            }
            Ty::Array { element, .. } => ("[", element, "]"),
            _ => ("<", self.cx.element(ty), ">"),
        };
        put!(self, open);
        self.list(members, |writer, &member| put!(writer, (element, member)));
        put!(self, close);
    }

    fn expression(&mut self, Expr { opcode, flags, in_range, element, operands }: Expr, ty: Type) {
        put!(self, opcode, flags, if in_range.is_empty() { "" } else { " " }, in_range, " ");
        if let (b"no_cfi" | b"dso_local_equivalent", &[(ty, global)]) = (opcode, &operands[..]) {
            return self.constant(global, ty);
        }
        put!(self, "(");
        element.inspect(|&element| put!(self, element, ", "));
        self.list(operands, |writer, operand| put!(writer, operand));
        if Instruction::named(opcode).is_some_and(|instruction| matches!(instruction.form, Form::Cast)) {
            put!(self, " to ", ty);
        }
        put!(self, ")");
    }
}
