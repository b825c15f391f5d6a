//! Constants.

use num_bigint::BigInt;
use secateur_dialects::ll::{self, Const, Expr, Flags, Ty};
use secateur_ir::{Attr, AttrKind, Int, Result, Type};

use super::Reader;
use super::cursor::{error, is_name_byte, shown};
use crate::instructions::{Form, Instruction};
use crate::spelling;

/// Whether `word` starts a constant.
pub fn starts_constant(word: &[u8]) -> bool {
    matches!(word, b"null" | b"true" | b"false" | b"undef" | b"poison" | b"zeroinitializer" | b"none" | b"c")
        || matches!(word, b"blockaddress" | [b'u' | b's', b'0', b'x', ..])
        || starts_expression(word)
}

pub fn starts_expression(word: &[u8]) -> bool {
    matches!(word, b"getelementptr" | b"ptrtoint" | b"ptrtoaddr" | b"inttoptr" | b"bitcast" | b"addrspacecast")
        || matches!(word, b"trunc" | b"add" | b"sub" | b"xor" | b"extractelement" | b"insertelement" | b"shufflevector")
        || matches!(word, b"splat" | b"ptrauth" | b"no_cfi" | b"dso_local_equivalent")
}

impl<'a> Reader<'a> {
    pub(super) fn typed_constant(&mut self) -> Result<(Type, Attr)> {
        let ty = self.value_type()?;
        Ok((ty, self.constant(ty)?))
    }

    /// A constant of type `ty`.
    #[inline]
    pub(super) fn constant(&mut self, ty: Type) -> Result<Attr> {
        let sign = usize::from(self.peek() == b'-');
        if let Some((value, len)) = self.digits_at(sign).filter(|_| self.cx.is_signless(ty)) {
            self.advance(sign + len);
            return Ok(self.int_attr(ty, if sign == 0 { value as i64 } else { -(value as i64) }));
        }
        let start = self.at;
        match self.rarer_constant(ty)? {
            Some(constant) => Ok(constant),
            None => {
                let text = shown(&self.text[start..self.last_end.max(start + 1)]);
                error(start, format!("'{text}' is not a constant of type '{}'", self.cx.show(ty)))
            }
        }
    }

    /// `None` if the constant does not have the type.
    fn rarer_constant(&mut self, ty: Type) -> Result<Option<Attr>> {
        let (cx, word) = (self.cx, self.peek_word());
        match (self.peek(), word) {
            (b'@', _) => return Ok(Some(self.symbol()?).filter(|_| ll::is_pointer(cx, ty))),
            (b'[' | b'{' | b'<', _) => return self.nested(|reader| reader.aggregate(ty)),
            (b'0'..=b'9' | b'-' | b'+', _) | (_, [b'u' | b's', b'0', b'x', ..]) => return Ok(self.number(ty)),
            (_, b"blockaddress") => return Ok(Some(self.block_address()?).filter(|_| ll::is_pointer(cx, ty))),
            (_, b"c") => {
                let string = self.string_at(1)?;
                let bytes = spelling::unescape(&string[1..string.len() - 1]);
                let fits = Ty::of(cx, ty) == Ty::Array { len: bytes.len() as u64, element: Type::I8 };
                return Ok(fits.then(|| Const::Bytes(&bytes).intern(cx)));
            }
            _ if starts_expression(word) => {
                let (found, expression) = self.nested(|reader| reader.expression(Some(ty)))?;
                return Ok((found == ty).then_some(expression));
            }
            _ if !starts_constant(word) => return self.expected("a value"),
            _ => self.advance(word.len()),
        }
        let mut cached = |constant: Const| *self.cache.constants.entry(word).or_insert_with(|| constant.intern(cx));
        Ok(match word {
            b"true" | b"false" => (ty == Type::I1).then_some((word == b"true").into()),
            b"null" => ll::is_pointer(cx, ty).then(|| cached(Const::Zero)),
            b"undef" => Some(cached(Const::Undef)),
            b"poison" => Some(Attr::POISON),
            b"zeroinitializer" => Some(ll::zero(cx, ty)),
            _ => (Ty::of(cx, ty) == Ty::Other(b"token")).then(|| cached(Const::Verbatim(word))),
        })
    }

    /// `@name`.
    #[inline]
    fn symbol(&mut self) -> Result<Attr> {
        if self.peek() != b'@' {
            return self.expected("a global");
        }
        let (at, name) = (self.at, self.name()?);
        Ok(self.file.global(name, at)?.symbol(self.cx, name))
    }

    fn number(&mut self, ty: Type) -> Option<Attr> {
        let len = self.rest().iter().take_while(|&&byte| is_name_byte(byte) || byte == b'+').count();
        let text = str::from_utf8(&self.rest()[..len]).ok()?;
        self.advance(len);
        let kind = match Ty::of(self.cx, ty) {
            Ty::Float(format) => AttrKind::Float(spelling::read_float(format, text)?, ty),
            Ty::Int(width) => AttrKind::Int(long_integer(text, width)?, ty),
            Ty::Other(b"ppc_fp128") if text.strip_prefix("0xM")?.bytes().all(|byte| byte.is_ascii_hexdigit()) => {
                return Some(Const::Verbatim(text.as_bytes()).intern(self.cx));
            }
            _ => return None,
        };
        Some(self.cx.intern_attr(kind))
    }

    fn aggregate(&mut self, ty: Type) -> Result<Option<Attr>> {
        let packed = self.open_struct();
        let (len, close) = match (Ty::of(self.cx, ty), packed) {
            (Ty::Struct { packed, fields: Some(all), .. }, Some(found)) if packed == found => (all.len() as u64, b'}'),
            (Ty::Array { len, .. }, None) if self.eat(b'[') => (len, b']'),
            (Ty::Vector { len, scalable: false, .. }, None) if self.eat(b'<') => (len, b'>'),
            _ => return Ok(None),
        };
        let mut members = Vec::new();
        while self.next_item(members.is_empty(), close)? {
            let (at, (found, member)) = (self.at, self.typed_constant()?);
            if ll::member_type(self.cx, ty, members.len() as u64) != Some(found) {
                let (ty, found) = (self.cx.show(ty), self.cx.show(found));
                return error(at, format!("'{ty}' has no member #{} of type '{found}'", members.len()));
            }
            members.push(member);
        }
        if packed == Some(true) {
            self.expect(b'>')?;
        }
        Ok((members.len() as u64 == len).then(|| Const::aggregate(self.cx, ty, &members)))
    }

    fn block_address(&mut self) -> Result<Attr> {
        let start = self.at;
        self.word();
        self.expect(b'(')?;
        let function = self.symbol().map(|symbol| self.cx.as_symbol(symbol).expect("a flat symbol"))?;
        self.expect(b',')?;
        let label = if self.peek() == b'%' { self.cx.name(self.name()?) } else { self.expected("a label")? };
        self.expect(b')')?;
        self.file.note_block_address(start, function, label);
        Ok(Const::BlockAddress(function, label).intern(self.cx))
    }

    /// An expression and its type. Where its text does not decide that, it is the `expected` one.
    pub(super) fn expression(&mut self, expected: Option<Type>) -> Result<(Type, Attr)> {
        let (cx, opcode) = (self.cx, self.word());
        let instruction = Instruction::named(opcode);
        let flags = self.flags(instruction.map_or(Flags::empty(), |instruction| instruction.flags));
        let mut expr = Expr { opcode, flags, in_range: &[], element: None, operands: Vec::new() };
        let mut ty = expected.unwrap_or(self.file.pointer);
        if matches!(opcode, b"no_cfi" | b"dso_local_equivalent") {
            expr.operands.push((ty, self.symbol()?));
            return Ok((if ll::is_pointer(cx, ty) { ty } else { self.file.pointer }, Const::Expr(expr).intern(cx)));
        }
        if let (start, true) = (self.at, self.eat_word("inrange")) {
            expr.in_range = self.skip_brackets().map(|()| self.since(start))?;
        }
        self.expect(b'(')?;
        let form = instruction.map(|instruction| instruction.form);
        if let Some(Form::Gep) = form {
            expr.element = Some(self.value_type()?);
            self.expect(b',')?;
        }
        let (first_type, first) = self.typed_constant()?;
        expr.operands.push((first_type, first));
        if let Some(Form::Cast) = form {
            ty = self.expect_word("to").and_then(|()| self.value_type())?;
        }
        while self.next_item(false, b')')? {
            expr.operands.push(self.typed_constant()?);
        }
        match form {
            Some(Form::Gep) => ty = self.gep_type(expr.operands.iter().map(|&(ty, _)| ty)),
            Some(Form::Binary) => ty = first_type,
            _ if opcode == b"splat" && (!cx.is_vector(ty) || cx.element(ty) != first_type) => ty = Type::NONE,
            _ if opcode == b"splat"
                && let Some(scalar) = cx.splat(first) =>
            {
                return Ok((ty, cx.splat_attr(ty, scalar).expect("a vector has a length")));
            }
            _ => {}
        }
        Ok((ty, Const::Expr(expr).intern(cx)))
    }

    /// The type of a `getelementptr` with operands of these types, of which there is at least one.
    #[inline]
    pub(super) fn gep_type(&self, mut operands: impl Iterator<Item = Type>) -> Type {
        let base = operands.next().expect("a base");
        let vector = operands.find(|&ty| ty != Type::I32 && ty != Type::I64 && self.cx.is_vector(ty));
        vector.map_or(base, |vector| self.cx.with_element(vector, self.cx.element(base)))
    }
}

/// An integer in decimal, or after `u0x` or `s0x` in hexadecimal. As in LLVM, it is cut to the width.
fn long_integer(text: &str, width: u32) -> Option<Int> {
    let (digits, radix) = text.get(1..).and_then(|rest| rest.strip_prefix("0x")).map_or((text, 10), |hex| (hex, 16));
    // Converting takes quadratic time, and digits far beyond the width are no real number.
    let is_sane = digits.len() <= 64 + width as usize && !digits.contains('_');
    let value = BigInt::parse_bytes(is_sane.then_some(digits.as_bytes())?, radix)?;
    let signed_width = (text.starts_with('s') && value.bits() > 0).then(|| value.bits() as u32);
    Some(
        signed_width
            .map_or_else(|| Int::from_big(width, &value), |own| Int::from_big(own, &value).resize_signed(width)),
    )
}
