//! The builtin attributes, and an op's dictionary of them.

use secateur_ir::rule::{AttrRule, Spelling};
use secateur_ir::{Attr, AttrKind, Diagnostic, EnumDecl, Extent, Name, NewOp, Result, Scalar, Type};

use super::Parser;
use crate::syntax::SEGMENT_SIZES;

impl Parser<'_> {
    /// Takes an attribute.
    pub fn attr(&mut self) -> Result<Attr> {
        self.attr_of_type(None)
    }

    /// Takes an attribute. If `ty` is given, the attribute has that type and does not spell it.
    pub fn attr_of_type(&mut self, ty: Option<Type>) -> Result<Attr> {
        let kind = match self.peek() {
            b'-' | b'0'..=b'9' => {
                let number = self.number()?;
                let ty = self.trailing_type(ty)?.unwrap_or(number.default_type());
                match self.number_as(number, ty)? {
                    Scalar::Int(int) => AttrKind::Int(int, ty),
                    Scalar::Float(float) => AttrKind::Float(float, ty),
                    Scalar::Poison => AttrKind::Poison,
                }
            }
            b'"' => AttrKind::Str(self.cx.name(self.string()?), self.trailing_type(ty)?.unwrap_or(Type::NONE)),
            b'@' => AttrKind::Symbol(self.symbol_path()?.into()),
            _ => return self.nested(|p| p.compound_attr(ty)),
        };
        Ok(self.cx.intern_attr(kind))
    }

    fn compound_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let cx = self.cx;
        let read: fn(&mut Self, Option<Type>) -> Result<Attr> = match (self.peek(), self.peek_keyword()) {
            (b'[', _) => return Ok(cx.array_attr(self.list("[", "]", Self::attr)?)),
            (b'{', _) => return Ok(cx.dict_attr(self.entries()?)),
            (b'#', _) => return self.dialect_attr(ty),
            (_, b"true") => |_, _| Ok(Attr::TRUE),
            (_, b"false") => |_, _| Ok(Attr::FALSE),
            (_, b"unit") => |_, _| Ok(Attr::UNIT),
            (_, b"dense") => Self::dense,
            (_, b"sparse") => Self::sparse,
            (_, b"dense_resource") => Self::dense_resource,
            (_, b"array") => |p, _| p.between("<", ">", Self::dense_array),
            (_, b"affine_map") => |p, _| Ok(p.cx.map_attr(p.between("<", ">", Self::affine_map)?)),
            (_, b"affine_set") => |p, _| Ok(p.cx.intern_attr(AttrKind::Set(p.between("<", ">", Self::integer_set)?))),
            (_, b"strided") => |p, _| p.between("<", ">", Self::strided),
            (_, b"distinct") => |p, _| p.distinct(),
            (_, b"loc") => |p, _| p.between("(", ")", Self::location),
            _ if self.next_is_type() => return Ok(cx.type_attr(self.ty()?)),
            _ => return Err(self.expected("an attribute")),
        };
        self.keyword()?;
        read(self, ty)
    }

    /// `given`, or else the type after a colon, if one comes next.
    pub(super) fn trailing_type(&mut self, given: Option<Type>) -> Result<Option<Type>> {
        if given.is_none() && self.eat(":") { self.ty().map(Some) } else { Ok(given) }
    }

    fn symbol(&mut self) -> Result<Name> {
        if self.peek() != b'@' {
            return Err(self.error("expected a symbol, which starts with '@'"));
        }
        self.pos += 1;
        let name =
            self.keyword_or_string().map_err(|_| self.error("a symbol's name starts with a letter, '_' or a quote"))?;
        Ok(self.cx.name(name))
    }

    fn symbol_path(&mut self) -> Result<Vec<Name>> {
        let mut path = vec![self.symbol()?];
        while self.eat("::") {
            path.push(self.symbol()?);
        }
        Ok(path)
    }

    /// Takes `@name`, as the string that a symbol op stores.
    pub fn symbol_name(&mut self) -> Result<Attr> {
        Ok(self.cx.intern_attr(AttrKind::Str(self.symbol()?, Type::NONE)))
    }

    /// Takes an integer, or `?`.
    pub fn extent(&mut self) -> Result<Extent> {
        if self.eat("?") { Ok(None) } else { self.integer().map(Some) }
    }

    fn strided(&mut self) -> Result<Attr> {
        let (strides, mut offset) = (self.list("[", "]", Self::extent)?, Some(0));
        if self.eat(",") {
            self.expect("offset")?;
            self.expect(":")?;
            offset = self.extent()?;
        }
        Ok(self.cx.intern_attr(AttrKind::Strided(strides.into(), offset)))
    }

    fn distinct(&mut self) -> Result<Attr> {
        let number = self.between("[", "]", Self::integer)?;
        let inner = self.between("<", ">", |p| if p.next_is(">") { Ok(Attr::UNIT) } else { p.attr() })?;
        Ok(self.cx.intern_attr(AttrKind::Distinct(number as u64, inner)))
    }

    fn dense_array(&mut self) -> Result<Attr> {
        let (start, element) = (self.pos, self.ty()?);
        let width = self.cx.bit_width(element).filter(|&width| width == 1 || (width > 0 && width % 8 == 0));
        let message = "the elements of an array must be numbers whose width is 1 or a multiple of 8";
        let width = width.ok_or_else(|| Diagnostic::new(message).at(start))?;
        let mut words = Vec::new();
        if !self.next_is(">") {
            self.expect(":")?;
            self.separated(|p| {
                let scalar = p.scalar(element)?;
                let bits =
                    scalar.float().map_or_else(|| scalar.int().expect("a number").clone(), |float| float.int_bits());
                if width <= 64 {
                    words.push(if width == 1 { bits.is_one().into() } else { bits.to_i64().expect("it is narrow") });
                } else {
                    let mut bytes = Vec::new();
                    bits.write_le_bytes(width.div_ceil(64) as usize * 8, &mut bytes);
                    words.extend(bytes.as_chunks().0.iter().map(|&word| i64::from_le_bytes(word)));
                }
                Ok(())
            })?;
        }
        Ok(self.cx.dense_array_attr(element, words))
    }

    /// Takes `{a = 1, b}`.
    pub fn entries(&mut self) -> Result<Vec<(Name, Attr)>> {
        let mut seen = rustc_hash::FxHashSet::default();
        self.list("{", "}", |p| {
            let start = p.pos;
            let key = p
                .keyword_or_string()
                .ok()
                .filter(|key| !key.is_empty())
                .ok_or_else(|| p.expected("an attribute's name"))?;
            let key = p.cx.name(key);
            if !seen.insert(key) {
                return Err(Diagnostic::new(format!("the key '{}' appears twice", p.cx.text(key))).at(start));
            }
            Ok((key, if p.eat("=") { p.attr()? } else { Attr::UNIT }))
        })
    }

    /// Whether a dictionary or a region comes next.
    #[inline]
    pub fn next_is_brace(&self) -> bool {
        self.peek() == b'{' && !self.next_is("{-#")
    }

    /// Takes a dictionary, if one comes next.
    pub fn optional_dict(&mut self) -> Result<Attr> {
        if self.next_is_brace() { self.attr() } else { Ok(Attr::EMPTY_DICT) }
    }

    /// Takes an op's attributes, if a dictionary comes next.
    #[inline]
    pub fn attr_dict(&mut self, new: &mut NewOp) -> Result {
        if self.next_is_brace() { self.read_attr_dict(new) } else { Ok(()) }
    }

    /// Takes an op's attributes, if the keyword `attributes` comes next.
    pub fn keyword_attr_dict(&mut self, new: &mut NewOp) -> Result {
        if self.eat("attributes") { self.read_attr_dict(new) } else { Ok(()) }
    }

    /// Takes an op's attributes: a dictionary, or an alias of one.
    pub fn dict_or_alias(&mut self, new: &mut NewOp) -> Result {
        if self.peek() != b'#' {
            return self.read_attr_dict(new);
        }
        let (start, alias) = (self.pos, self.attr()?);
        let entries = self.cx.as_dict(alias).ok_or_else(|| Diagnostic::new("expected a dictionary").at(start))?;
        self.add_attrs(new, start, entries.to_vec())
    }

    fn read_attr_dict(&mut self, new: &mut NewOp) -> Result {
        let (start, entries) = (self.pos, self.entries()?);
        self.add_attrs(new, start, entries)
    }

    fn add_attrs(&self, new: &mut NewOp, start: usize, mut entries: Vec<(Name, Attr)>) -> Result {
        if let Some(key) =
            entries.iter().map(|&(key, _)| self.cx.text(key)).find(|key| self.cx.lookup(new.dict, key).is_some())
        {
            return Err(Diagnostic::new(format!("the attribute '{key}' is given twice")).at(start));
        }
        entries.extend(self.cx.as_dict(new.dict).unwrap_or_default());
        let others = self.take_declared(new, entries).map_err(|error| error.at(start))?;
        new.dict = self.cx.dict_attr(others);
        Ok(())
    }

    /// Moves the entries that the op declares into its slots, and gives the others.
    pub(super) fn take_declared(&self, new: &mut NewOp, entries: Vec<(Name, Attr)>) -> Result<Vec<(Name, Attr)>> {
        let (decl, mut others) = (new.decl, Vec::new());
        for (key, value) in entries {
            let hidden = (decl.segmented && self.cx[key] == *SEGMENT_SIZES.as_bytes()).then_some(decl.attrs.len());
            match hidden.or_else(|| decl.slot_named(&self.cx[key])).filter(|_| decl != secateur_ir::FOREIGN) {
                Some(slot) if new.slot(slot).is_some() => {
                    secateur_ir::bail!("the attribute '{}' is given twice", self.cx.text(key))
                }
                Some(slot) => new.set_slot(slot, Some(value)),
                None => others.push((key, value)),
            }
        }
        Ok(others)
    }

    /// Takes a case of `decl`, or a set of its flags.
    pub fn enum_value(&mut self, decl: &EnumDecl) -> Result<u32> {
        let mut value = 0;
        loop {
            let (start, word) = (self.pos, self.keyword_or_string().unwrap_or_default());
            value |= decl.value(&word).ok_or_else(|| {
                let cases: Vec<_> = decl.cases.iter().map(|&(case, _)| case).collect();
                Diagnostic::new(format!("expected one of: {}", cases.join(", "))).at(start)
            })?;
            if !decl.separator.is_some_and(|separator| self.eat(separator.trim())) {
                return Ok(value);
            }
        }
    }

    /// Takes an attribute as `rule` spells it.
    pub fn spelled_attr(&mut self, rule: &AttrRule) -> Result<Attr> {
        let cx = self.cx;
        match rule.spelling {
            Spelling::Plain | Spelling::Unit => self.attr(),
            Spelling::Typed(ty) => self.attr_of_type(Some(ty)),
            Spelling::SymbolName => self.symbol_name(),
            Spelling::List(_) | Spelling::Enum(_) if self.next_is("#") || self.next_is("array") => self.attr(),
            Spelling::List(element) => {
                let item = |p: &mut Self| p.boolean().map_or_else(|| p.integer(), |truth| Ok(truth.into()));
                Ok(cx.dense_array_attr(element, self.list("[", "]", item)?))
            }
            Spelling::Keyword(decl, ty) => Ok(cx.int_attr(ty, self.enum_value(decl)?.into())),
            Spelling::Enum(decl) => Ok(cx.enum_attr(decl, self.between("<", ">", |p| p.enum_value(decl))?)),
        }
    }

    /// Whether an attribute comes next as `rule` spells it.
    pub(super) fn next_is_spelled(&self, rule: &AttrRule) -> bool {
        match rule.spelling {
            Spelling::Typed(Type::NONE) => self.next_is("\""),
            Spelling::SymbolName => self.next_is("@"),
            Spelling::List(_) => self.next_is("["),
            Spelling::Keyword(decl, _) => decl.value(self.peek_keyword()).is_some(),
            Spelling::Enum(_) => self.next_is("<"),
            _ => {
                let words: [&[u8]; 6] = [b"true", b"false", b"dense", b"array", b"affine_map", b"affine_set"];
                self.next_is_number() || b"\"@[#".contains(&self.peek()) || words.contains(&self.peek_keyword())
            }
        }
    }
}
