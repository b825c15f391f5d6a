//! Types.

use secateur_dialects::ll::Ty;
use secateur_ir::{Type, recurse};

use super::{Writer, put};
use crate::spelling::float_type;

impl Writer<'_> {
    #[inline]
    pub(super) fn ty(&mut self, ty: Type) {
        if let Some(text) = &std::ops::Index::index(&self.type_texts, ty) {
            return self.out.extend_from_slice(text);
        }
        let start = self.out.len();
        self.spell(Ty::of(self.cx, ty));
        self.type_texts[ty] = Some(self.out[start..].into());
    }

    fn inner(&mut self, ty: Type) {
        recurse(|| self.spell(Ty::of(self.cx, ty)));
    }

    pub(super) fn spell(&mut self, ty: Ty) {
        match ty {
            Ty::Void => put!(self, "void"),
            Ty::Int(width) => put!(self, "i", width),
            Ty::Float(format) => put!(self, float_type(format).0),
            Ty::Pointer { space: 0 } => put!(self, "ptr"),
            Ty::Pointer { space } => put!(self, "ptr addrspace(", space, ")"),
            Ty::Vector { len, scalable, element } => {
                put!(self, if scalable { "<vscale x " } else { "<" }, len, " x ", element, ">")
            }
            Ty::Array { len, element } => {
                put!(self, "[", len, " x ");
                self.inner(element);
                put!(self, "]");
            }
            Ty::Struct { name: Some(name), .. } => put!(self, "%", name),
            Ty::Struct { fields: None, .. } => put!(self, "opaque"),
            Ty::Struct { packed, fields: Some(fields), .. } => self.braces(packed, fields.iter().copied(), Self::inner),
            Ty::Function { result, params, variadic } => {
                put!(self, result, " (");
                self.list(params.iter().copied(), Self::inner);
                self.close_params(variadic, params.len());
            }
            Ty::Other(spelling) => put!(self, spelling),
        }
    }

    /// Ends a list of `count` parameters or arguments.
    pub(super) fn close_params(&mut self, variadic: bool, count: usize) {
        match (variadic, count) {
            (false, _) => put!(self, ")"),
            (true, 0) => put!(self, "...)"),
            (true, _) => put!(self, ", ...)"),
        }
    }

    /// The fields of a struct type or constant.
    pub(super) fn braces<T>(
        &mut self,
        packed: bool,
        fields: impl ExactSizeIterator<Item = T>,
        write: fn(&mut Self, T),
    ) {
        let space = if fields.len() == 0 { "" } else { " " };
        put!(self, if packed { "<{" } else { "{" }, space);
        self.list(fields, write);
        put!(self, space, if packed { "}>" } else { "}" });
    }
}
