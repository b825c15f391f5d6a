//! Types.

use secateur_ir::{Container, Custom, Opaque, Shaped, Signedness, Type, TypeKind, interface, recurse};

use super::Writer;
use crate::CustomSyntax;

/// Longer types are not remembered, so that deep nesting takes linear space.
const LONGEST_REMEMBERED: usize = 4096;

impl Writer<'_> {
    /// Writes a type.
    #[inline]
    pub fn ty(&mut self, ty: Type) -> &mut Self {
        match self.known_types[ty] {
            (_, 0) => self.new_type(ty),
            (start, end) => self.out.extend_from_slice(&self.type_text[start as usize..end as usize]),
        }
        self
    }

    fn new_type(&mut self, ty: Type) {
        let start = self.out.len();
        if let Some(collector) = &mut self.collector {
            return collector.note_type(self.cx, ty);
        } else if let Some(alias) = self.aliases.of_type(ty) {
            self.text(alias);
        } else if start <= self.budget {
            recurse(|| self.type_in_full(ty));
        }
        if self.out.len() - start <= LONGEST_REMEMBERED && self.type_text.len() < i32::MAX as usize {
            let kept = self.type_text.len() as u32;
            self.type_text.extend_from_slice(&self.out[start..]);
            self.known_types[ty] = (kept, self.type_text.len() as u32);
        }
    }

    pub(super) fn type_in_full(&mut self, ty: Type) {
        let cx = self.cx;
        match &cx[ty] {
            TypeKind::Int(width, Signedness::Signless) => self.text("i").int(*width),
            TypeKind::Int(width, Signedness::Signed) => self.text("si").int(*width),
            TypeKind::Int(width, Signedness::Unsigned) => self.text("ui").int(*width),
            TypeKind::Index => self.text("index"),
            TypeKind::Float(format) => self.text(format.name()),
            TypeKind::None => self.text("none"),
            TypeKind::Complex(part) => self.text("complex<").ty(*part).text(">"),
            TypeKind::Tuple(items) => self.text("tuple<").types(items).text(">"),
            TypeKind::Function(inputs, results) => self.function_type(inputs, results),
            TypeKind::Shaped(shaped) => self.shaped(shaped),
            TypeKind::Custom(custom) => self.text("!").custom(custom),
            TypeKind::Opaque(opaque) => self.text("!").opaque(opaque),
            TypeKind::Pending => self.text("<unknown>"),
        };
    }

    fn shaped(&mut self, shaped: &Shaped) -> &mut Self {
        let (name, scalable, extras) = match &shaped.container {
            Container::Vector { scalable } => ("vector<", &**scalable, [None, None]),
            Container::Tensor { encoding } => ("tensor<", &[][..], [*encoding, None]),
            Container::MemRef { layout, space } => ("memref<", &[][..], [*layout, *space]),
        };
        self.text(name).text(if shaped.shape.is_some() { "" } else { "*x" });
        for (at, &size) in shaped.shape.iter().flatten().enumerate() {
            if scalable.get(at) == Some(&true) {
                self.text("[").extent(size).text("]x")
            } else {
                self.extent(size).text("x")
            };
        }
        self.ty(shaped.element);
        if let Some(first) = extras[0] {
            self.text(", ").attr(first);
        }
        if let Some(space) = extras[1] {
            self.text(", ").short_attr(space);
        }
        self.text(">")
    }

    pub(super) fn custom(&mut self, custom: &Custom) -> &mut Self {
        self.text(custom.decl.name);
        match interface::find::<CustomSyntax>(custom.decl.interfaces).next() {
            Some(syntax) => (syntax.print)(self, &custom.params),
            None if custom.params.is_empty() => {}
            None => _ = self.text("<").list(&custom.params, |w, &param| w.short_attr(param)).text(">"),
        }
        self
    }

    pub(super) fn opaque(&mut self, opaque: &Opaque) -> &mut Self {
        let mut written = 0;
        for &(offset, mentioned) in &opaque.mentions {
            self.bytes(&opaque.text[std::mem::replace(&mut written, offset)..offset]).attr(mentioned);
        }
        self.bytes(&opaque.text[written..])
    }

    /// Writes types with commas between them.
    #[inline]
    pub fn types(&mut self, types: &[Type]) -> &mut Self {
        self.list(types, |w, &ty| w.ty(ty))
    }

    /// Writes what follows an arrow: one type, or any number in parentheses.
    pub fn result_types(&mut self, types: &[Type]) -> &mut Self {
        match *types {
            [only] if self.cx.signature(only).is_none() => self.ty(only),
            _ => self.text("(").types(types).text(")"),
        }
    }

    /// Writes `(inputs) -> results`.
    pub fn function_type(&mut self, inputs: &[Type], results: &[Type]) -> &mut Self {
        self.text("(").types(inputs).text(") -> ").result_types(results)
    }
}
