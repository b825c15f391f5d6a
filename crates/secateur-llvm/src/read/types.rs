//! Types.

use secateur_dialects::ll::{Ty, is_pointer};
use secateur_ir::{Diagnostic, Result, Type, TypeKind, Types};

use super::Reader;
use super::cursor::{error, shown};
use crate::spelling::FLOAT_TYPES;

const MAX_INT_WIDTH: u32 = 1 << 23;

/// Whether `word` starts a type.
#[inline]
pub fn starts_type(word: &[u8]) -> bool {
    match word {
        [b'i', b'0'..=b'9', ..] | b"ptr" | b"void" | b"target" => true,
        _ => is_carried(word) || FLOAT_TYPES.iter().any(|(keyword, ..)| keyword.as_bytes() == word),
    }
}

fn is_carried(word: &[u8]) -> bool {
    matches!(word, b"metadata" | b"token" | b"label" | b"ppc_fp128" | b"x86_amx")
}

impl<'a> Reader<'a> {
    /// Any type.
    #[inline]
    pub(super) fn ty(&mut self) -> Result<Type> {
        let ty = self.type_before_suffix()?;
        if matches!(self.peek(), b'(' | b'*' | b'a') { self.type_suffix(ty) } else { Ok(ty) }
    }

    /// A type that a value can have.
    #[inline]
    pub(super) fn value_type(&mut self) -> Result<Type> {
        let (at, ty) = (self.at, self.ty()?);
        // Only a type that ends in a parenthesis can be a function's.
        let is_function = || self.text[self.last_end - 1] == b')' && matches!(Ty::of(self.cx, ty), Ty::Function { .. });
        if ty == Type::NONE || is_function() {
            return error(at, format!("no value has the type '{}'", self.cx.show(ty)));
        }
        Ok(ty)
    }

    #[inline]
    fn type_before_suffix(&mut self) -> Result<Type> {
        let word = self.peek_word();
        let ty = match word {
            b"ptr" => self.file.pointer,
            b"i32" => Type::I32,
            b"i64" => Type::I64,
            b"i8" => Type::I8,
            b"i1" => Type::I1,
            b"i16" => Type::I16,
            b"void" => Type::NONE,
            _ => return self.rarer_type(word),
        };
        self.advance(word.len());
        Ok(ty)
    }

    fn rarer_type(&mut self, word: &'a [u8]) -> Result<Type> {
        let start = self.at;
        if self.peek() == b'%' {
            let name = self.name()?;
            return self.named_type(name, start);
        }
        let text = if word.is_empty() { self.short_bracketed() } else { word };
        if let Some(&ty) = self.cache.types.get(text) {
            self.advance(text.len());
            return Ok(ty);
        }
        let ty = self.nested(|reader| if word.is_empty() { reader.aggregate_type() } else { reader.keyword_type() })?;
        if self.since(start) == text {
            self.cache.types.insert(text, ty);
        }
        Ok(ty)
    }

    /// What is probably the text of the bracketed type ahead, if it is short.
    fn short_bracketed(&self) -> &'a [u8] {
        let mut depth = 0;
        let close = self.rest().iter().take(128).position(|byte| {
            depth += i32::from(matches!(byte, b'[' | b'{' | b'<')) - i32::from(matches!(byte, b']' | b'}' | b'>'));
            depth == 0
        });
        &self.rest()[..close.map_or(0, |close| close + 1)]
    }

    fn keyword_type(&mut self) -> Result<Type> {
        let (start, word) = (self.at, self.peek_word());
        if !starts_type(word) {
            return self.expected("a type");
        }
        let ty = if word[0] == b'i' {
            match self.number_at(1)? {
                width @ 1..=MAX_INT_WIDTH => Ty::Int(width),
                _ => return error(start, format!("an integer has from 1 to {MAX_INT_WIDTH} bits")),
            }
        } else {
            if self.word() == b"target" {
                self.skip_brackets()?;
            }
            let float = FLOAT_TYPES.iter().find(|(keyword, ..)| keyword.as_bytes() == word);
            float.map_or(Ty::Other(self.since(start)), |&(_, format, _)| Ty::Float(format))
        };
        Ok(ty.intern(self.file.layout))
    }

    fn aggregate_type(&mut self) -> Result<Type> {
        let (start, layout) = (self.at, self.file.layout);
        if let Some((packed, fields)) = self.fields()? {
            return Ok(Ty::Struct { name: None, packed, fields: Some(&fields) }.intern(layout));
        }
        let is_vector = self.eat(b'<');
        if !is_vector && !self.eat(b'[') {
            return self.expected("a type");
        }
        let scalable = is_vector && self.eat_word("vscale") && self.expect_word("x").map(|()| true)?;
        let len = self.number_at::<u64>(0)?;
        self.expect_word("x")?;
        let element = self.value_type()?;
        self.expect(if is_vector { b'>' } else { b']' })?;
        let is_scalar = !matches!(Ty::of(self.cx, element), Ty::Vector { .. } | Ty::Array { .. } | Ty::Struct { .. });
        if is_vector && !(is_scalar && (1..=u32::MAX.into()).contains(&len)) {
            return error(start, format!("a vector has from 1 to {} scalar elements", u32::MAX));
        }
        Ok(if is_vector { Ty::Vector { len, scalable, element } } else { Ty::Array { len, element } }.intern(layout))
    }

    /// Passes the `{` or `<{` that opens a struct, and tells whether it is packed.
    pub(super) fn open_struct(&mut self) -> Option<bool> {
        let mut ahead = self.cursor;
        let packed = ahead.eat(b'<');
        ahead.eat(b'{').then(|| self.cursor = ahead).map(|()| packed)
    }

    fn fields(&mut self) -> Result<Option<(bool, Types)>> {
        let (Some(packed), mut fields) = (self.open_struct(), Types::new()) else { return Ok(None) };
        while self.next_item(fields.is_empty(), b'}')? {
            fields.push(self.value_type()?);
        }
        if packed {
            self.expect(b'>')?;
        }
        Ok(Some((packed, fields)))
    }

    fn type_suffix(&mut self, mut ty: Type) -> Result<Type> {
        if self.peek_word() == b"addrspace" && (is_pointer(self.cx, ty) || !self.starts_line()) {
            let space = self.address_space()?.unwrap_or(0);
            if ty != self.file.pointer && self.peek() != b'*' {
                return self.expected("'*'");
            }
            ty = Ty::Pointer { space }.intern(self.file.layout);
        }
        if self.eat(b'(') {
            let (mut params, mut variadic) = (Types::new(), false);
            while self.next_item(params.is_empty(), b')')? {
                if self.eat_word("...") {
                    variadic = self.expect(b')').map(|()| true)?;
                    break;
                }
                params.push(self.nested(Self::value_type)?);
            }
            ty = Ty::Function { result: ty, params: &params, variadic }.intern(self.file.layout);
        }
        if self.peek() == b'*' {
            let error = Diagnostic::new("typed pointers, from before LLVM 17, cannot be read");
            return Err(error.at(self.at).help("bring the file up to date: opt -S old.ll -o new.ll"));
        }
        Ok(ty)
    }

    /// An optional `addrspace(1)`.
    pub(super) fn address_space(&mut self) -> Result<Option<u32>> {
        if !self.eat_word("addrspace") {
            return Ok(None);
        }
        self.expect(b'(')?;
        let space = match self.peek() {
            b'"' => {
                let (at, name) = (self.at, self.string_at(0)?);
                let space = if let [_, letter, _] = *name { self.file.layout.space(letter) } else { None };
                space.map_or_else(|| error(at, "expected a number, \"A\", \"G\" or \"P\""), Ok)?
            }
            _ => self.number_at(0)?,
        };
        self.expect(b')').map(|()| Some(space))
    }

    pub(super) fn pointer_type(&self, space: u32) -> Type {
        if space == 0 { self.file.pointer } else { Ty::Pointer { space }.intern(self.file.layout) }
    }

    /// The type called `name`, whose definition is read when it is first needed.
    pub(super) fn named_type(&mut self, name: &'a [u8], at: usize) -> Result<Type> {
        let Some((definition, known)) = self.file.types.get(name) else {
            return error(at, format!("the type '%{}' is not defined", shown(name)));
        };
        if let Some(&ty) = known.get() {
            return Ok(ty);
        }
        if !self.open_types.insert(name) {
            // Such a type was usual with typed pointers, which get their own message.
            return self.type_suffix(Type::I8).and(error(at, format!("the type '%{}' contains itself", shown(name))));
        }
        let ty = self.nested(|reader| reader.elsewhere(definition.clone(), |reader| reader.type_definition(name)))?;
        Ok(*known.get_or_init(|| ty))
    }

    fn type_definition(&mut self, name: &[u8]) -> Result<Type> {
        self.expect_word("type")?;
        let (name, layout) = (Some(self.cx.name(name)), self.file.layout);
        if self.eat_word("opaque") {
            return Ok(Ty::Struct { name, packed: false, fields: None }.intern(layout));
        }
        match self.fields()? {
            Some((packed, fields)) => Ok(Ty::Struct { name, packed, fields: Some(&fields) }.intern(layout)),
            None => self.value_type(),
        }
    }

    /// Whether `ty` is `metadata`.
    #[inline]
    pub(super) fn is_metadata(&self, ty: Type) -> bool {
        ty != self.file.pointer
            && matches!(self.cx[ty], TypeKind::Custom(_))
            && Ty::of(self.cx, ty) == Ty::Other(b"metadata")
    }
}
