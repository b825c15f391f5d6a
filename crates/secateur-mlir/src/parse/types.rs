//! The builtin types.

use secateur_ir::{
    Attr, AttrKind, Container, Diagnostic, Extent, FloatFormat, Result, Signedness, Type, TypeKind, Types,
};

use super::Parser;

/// The widest integer type, as in MLIR.
const MAX_WIDTH: u32 = (1 << 24) - 1;
/// Longer types are not remembered by their text.
const LONGEST_REMEMBERED: usize = 256;
const COMPOUND: [&[u8]; 5] = [b"memref", b"tensor", b"vector", b"complex", b"tuple"];

fn scalar_kind(word: &[u8]) -> Option<TypeKind> {
    let (signedness, digits) = match word {
        b"index" => return Some(TypeKind::Index),
        b"none" => return Some(TypeKind::None),
        [b'i', digits @ ..] => (Signedness::Signless, digits),
        [b's', b'i', digits @ ..] => (Signedness::Signed, digits),
        [b'u', b'i', digits @ ..] => (Signedness::Unsigned, digits),
        _ => {
            return FloatFormat::ALL
                .iter()
                .find(|format| format.name().as_bytes() == word)
                .map(|&format| TypeKind::Float(format));
        }
    };
    Some(TypeKind::Int(str::from_utf8(digits).ok()?.parse().ok()?, signedness))
}

impl Parser<'_> {
    /// Whether a type comes next.
    pub fn next_is_type(&self) -> bool {
        let word = self.peek_keyword();
        matches!(self.peek(), b'(' | b'!') || COMPOUND.contains(&word) || scalar_kind(word).is_some()
    }

    /// Takes a type.
    #[inline]
    pub fn ty(&mut self) -> Result<Type> {
        let word = self.peek_keyword();
        let common = match word {
            b"index" => Type::INDEX,
            b"f32" => Type::F32,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"i1" => Type::I1,
            _ => return self.remembered_type(word),
        };
        self.advance(word.len());
        Ok(common)
    }

    /// A program has few types and repeats them, so they are looked up by their text. The end of that text is a
    /// guess, which is safe: it is remembered only if reading the type ends there.
    fn remembered_type(&mut self, word: &[u8]) -> Result<Type> {
        let head = if self.peek() == b'!' { 1 + self.peek_name()?.len() } else { word.len() };
        let rest = &self.text[self.pos..self.text.len().min(self.pos + LONGEST_REMEMBERED.max(head))];
        let mut open = 0;
        let closes = |&at: &usize| {
            open += if rest[at] == b'<' { 1 } else { -i32::from(rest[at - 1] != b'-') };
            open == 0
        };
        let length = match rest.get(head) {
            Some(b'<') => memchr::memchr2_iter(b'<', b'>', rest).find(closes).map_or(0, |close| close + 1),
            _ => head,
        };
        if let Some(&(ty, expanded)) = self.known_types.get(&rest[..length]) {
            self.expand(expanded)?;
            self.advance(length);
            return Ok(ty);
        }
        let (guessed_end, before) = (super::lexer::skip_space(self.text, self.pos + length), self.expansion.bytes);
        let ty = self.nested(Self::any_type)?;
        if self.pos == guessed_end && length > 0 {
            self.known_types.insert(&rest[..length], (ty, self.expansion.bytes - before));
        }
        Ok(ty)
    }

    fn any_type(&mut self) -> Result<Type> {
        let (start, word) = (self.pos, self.peek_keyword());
        match self.peek() {
            b'!' => return self.dialect_type(),
            b'(' => return self.function_type().map(|(inputs, results)| self.cx.function_type(&inputs, &results)),
            _ if !self.next_is_type() => return Err(self.expected("a type")),
            _ => self.advance(word.len()),
        }
        let kind = match word {
            b"tuple" => TypeKind::Tuple(self.list("<", ">", Self::ty)?.into()),
            b"complex" => TypeKind::Complex(self.between("<", ">", Self::ty)?),
            b"vector" => return self.between("<", ">", Self::vector),
            b"tensor" => return self.between("<", ">", Self::tensor),
            b"memref" => return self.between("<", ">", Self::memref),
            _ => scalar_kind(word).expect("it is a type"),
        };
        match kind {
            TypeKind::Int(width, _) if width > MAX_WIDTH => Err(format!("integers are limited to {MAX_WIDTH} bits")),
            TypeKind::Complex(part) if !matches!(self.cx[part], TypeKind::Int(..) | TypeKind::Float(_)) => {
                Err("the parts of a complex number must be integers or floats".into())
            }
            _ => Ok(self.cx.intern_type(kind)),
        }
        .map_err(|message| Diagnostic::new(message).at(start))
    }

    /// Takes one or more types with commas between them.
    pub fn types(&mut self) -> Result<Types> {
        let mut types = Types::new();
        self.separated(|p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Takes any number of types in parentheses.
    pub fn paren_types(&mut self) -> Result<Types> {
        self.between("(", ")", |p| if p.next_is(")") { Ok(Types::new()) } else { p.types() })
    }

    /// Takes what follows an arrow: one type, or any number in parentheses.
    pub fn result_types(&mut self) -> Result<Types> {
        if self.next_is("(") { self.paren_types() } else { self.ty().map(|ty| Types::from_slice(&[ty])) }
    }

    /// Takes an arrow and result types, if an arrow comes next.
    pub fn arrow_types(&mut self) -> Result<Types> {
        if self.eat("->") { self.result_types() } else { Ok(Types::new()) }
    }

    /// Takes `(inputs) -> results`.
    pub fn function_type(&mut self) -> Result<(Types, Types)> {
        if self.next_is("!") {
            let (start, ty) = (self.pos, self.ty()?);
            let signature = self.cx.signature(ty).map(|(inputs, results)| (inputs.into(), results.into()));
            return signature.ok_or_else(|| Diagnostic::new("expected a function type").at(start));
        }
        let inputs = self.paren_types()?;
        self.expect("->")?;
        Ok((inputs, self.result_types()?))
    }

    /// Takes a decimal size. `0x4` is two sizes, not a hexadecimal one.
    fn size(&mut self) -> Result<i64> {
        let digits = self.run(self.pos, |byte| byte.is_ascii_digit());
        let size = str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok());
        let size = size.ok_or_else(|| self.error("expected a size that fits 63 bits"))?;
        self.advance(digits.len());
        Ok(size)
    }

    fn times(&mut self) -> Result {
        if self.peek() != b'x' {
            return Err(self.expected("'x' after a dimension"));
        }
        self.advance(1);
        Ok(())
    }

    /// Takes `4x?x`, or `*x` for an unknown rank.
    fn dimensions(&mut self) -> Result<Option<Vec<Extent>>> {
        if self.eat("*") {
            return self.times().map(|()| None);
        }
        let mut shape = Vec::new();
        while matches!(self.peek(), b'?' | b'0'..=b'9') {
            shape.push(if self.eat("?") { None } else { Some(self.size()?) });
            self.times()?;
        }
        Ok(Some(shape))
    }

    /// Takes an element type: a number, a dialect's type, or what `also` lets through.
    fn element(&mut self, container: &str, also: impl Fn(&Self, Type) -> bool) -> Result<Type> {
        let (start, ty) = (self.pos, self.ty()?);
        if self.cx.bit_width(ty).is_some()
            || matches!(self.cx[ty], TypeKind::Opaque(_) | TypeKind::Custom(_))
            || also(self, ty)
        {
            return Ok(ty);
        }
        Err(Diagnostic::new(format!("a {container} cannot hold elements of type '{}'", self.cx.show(ty))).at(start))
    }

    fn is_complex_or_vector(&self, ty: Type) -> bool {
        matches!(self.cx[ty], TypeKind::Complex(_)) || self.cx.is_vector(ty)
    }

    fn vector(&mut self) -> Result<Type> {
        let (mut shape, mut scalable) = (Vec::new(), Vec::new());
        while matches!(self.peek(), b'[' | b'0'..=b'9') {
            scalable.push(self.next_is("["));
            let size = if self.next_is("[") { self.between("[", "]", Self::size)? } else { self.size()? };
            if size == 0 {
                return Err(self.error("the sizes of a vector must be positive"));
            }
            shape.push(Some(size));
            self.times()?;
        }
        let element = self.element("vector", |_, _| false)?;
        Ok(self.cx.shaped_type(Container::Vector { scalable: scalable.into() }, Some(&shape), element))
    }

    fn tensor(&mut self) -> Result<Type> {
        let (shape, element) = (self.dimensions()?, self.element("tensor", Self::is_complex_or_vector)?);
        let encoding = if shape.is_some() && self.eat(",") { Some(self.attr()?) } else { None };
        Ok(self.cx.shaped_type(Container::Tensor { encoding }, shape.as_deref(), element))
    }

    fn memref(&mut self) -> Result<Type> {
        let shape = self.dimensions()?;
        let element = self.element("memref", |p, ty| p.is_complex_or_vector(ty) || p.cx.is_memref(ty))?;
        let mut attrs = Vec::new();
        while self.eat(",") {
            attrs.push(self.attr()?);
        }
        let (layout, space) = match attrs[..] {
            [] => (None, None),
            [layout] if self.layout_rank(layout).is_some() => (Some(layout), None),
            [space] => (None, Some(space)),
            [layout, space] => (Some(layout), Some(space)),
            _ => return Err(self.error("a memref has at most a layout and a memory space")),
        };
        self.check_memref(shape.as_deref(), layout, space).map_err(|message| self.error(message))?;
        let layout = layout.filter(|&layout| !self.cx.as_map(layout).is_some_and(|map| self.cx.is_identity_map(map)));
        let space = space.filter(|&space| !self.cx.as_int(space).is_some_and(|space| space.is_zero()));
        Ok(self.cx.shaped_type(Container::MemRef { layout, space }, shape.as_deref(), element))
    }

    fn layout_rank(&self, layout: Attr) -> Option<usize> {
        match &self.cx[layout] {
            AttrKind::Map(map) => Some(map.dims as usize),
            AttrKind::Strided(strides, _) => Some(strides.len()),
            _ => None,
        }
    }

    fn check_memref(&self, shape: Option<&[Extent]>, layout: Option<Attr>, space: Option<Attr>) -> Result<(), String> {
        use AttrKind::{Custom, Dict, Enum, Int, Opaque, Str};
        if let Some(layout) = layout {
            let rank = shape.ok_or("an unranked memref has no layout")?.len();
            match self.layout_rank(layout) {
                Some(found) if found != rank => {
                    return Err(format!("a layout of rank {found} does not suit a memref of rank {rank}"));
                }
                None if !matches!(self.cx[layout], Opaque(..)) => {
                    return Err("a memref's memory space comes last, and once".into());
                }
                _ => {}
            }
        }
        match space.map(|space| &self.cx[space]) {
            None | Some(Int(..) | Str(..) | Dict(_) | Enum(..) | Custom(_) | Opaque(..)) => Ok(()),
            _ => Err("this attribute cannot be a memory space".into()),
        }
    }
}
