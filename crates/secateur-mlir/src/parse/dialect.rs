//! What starts with `#` or `!`: an alias, a known dialect's type or attribute, or an unknown dialect's text.

use secateur_ir::{
    Attr, AttrKind, Custom, CustomDecl, Diagnostic, EnumDecl, Opaque, Result, Type, TypeKind, interface,
};

use super::Parser;
use super::lexer::{end_of_string, is_name_byte, is_word_byte};
use crate::CustomSyntax;

impl Parser<'_> {
    pub(super) fn next_is_alias(&self) -> Result<bool> {
        let name = self.peek_name()?;
        Ok(!name.contains(&b'.') && self.byte(self.pos + 1 + name.len()) != b'<')
    }

    pub(super) fn dialect_type(&mut self) -> Result<Type> {
        if self.next_is_alias()? {
            return Ok(self.cx.as_type(self.alias(false)?).expect("an alias with '!' is a type"));
        }
        let kind = match self.custom(|dialect| dialect.types)? {
            Some(custom) => TypeKind::Custom(custom),
            None => TypeKind::Opaque(self.opaque()?),
        };
        Ok(self.cx.intern_type(kind))
    }

    pub(super) fn dialect_attr(&mut self, ty: Option<Type>) -> Result<Attr> {
        let (cx, name) = (self.cx, self.peek_name()?);
        if self.next_is_alias()? {
            return self.alias(false);
        }
        if name == b"ub.poison" {
            return self.sigil_name().map(|_| Attr::POISON);
        }
        let enums = cx.dialect(prefix(name)).map_or(&[][..], |dialect| dialect.enums);
        if let Some(decl) = enums.iter().find(|decl| decl.name.as_bytes() == name) {
            self.sigil_name()?;
            return Ok(cx.enum_attr(decl, self.between("<", ">", |p| p.enum_value(decl))?));
        }
        if let Some(attr) = self.enum_in_brackets(name, enums)? {
            return Ok(attr);
        }
        Ok(cx.intern_attr(match self.custom(|dialect| dialect.attrs)? {
            Some(custom) => AttrKind::Custom(custom),
            None => AttrKind::Opaque(self.opaque()?, self.trailing_type(None)?.or(ty).unwrap_or(Type::NONE)),
        }))
    }

    /// Takes `#dialect<name case>`, if that is one of `enums`.
    fn enum_in_brackets(&mut self, dialect: &[u8], enums: &[&'static EnumDecl]) -> Result<Option<Attr>> {
        let start = self.pos;
        for &decl in enums {
            let Some((_, name)) = decl.name.split_once(' ').filter(|(own, _)| own.as_bytes() == dialect) else {
                continue;
            };
            self.sigil_name()?;
            if self.eat("<") && self.eat(name) {
                let value = self.enum_value(decl)?;
                return self.expect(">").map(|()| Some(self.cx.enum_attr(decl, value)));
            }
            self.pos = start;
        }
        Ok(None)
    }

    fn custom(&mut self, decls: fn(&secateur_ir::Dialect) -> &'static [&'static CustomDecl]) -> Result<Option<Custom>> {
        let name = self.peek_name()?;
        let decl = self
            .cx
            .dialect(prefix(name))
            .and_then(|dialect| decls(dialect).iter().find(|decl| decl.name.as_bytes() == name));
        let Some((&decl, syntax)) =
            decl.and_then(|decl| Some((decl, interface::find::<CustomSyntax>(decl.interfaces).next()?)))
        else {
            return Ok(None);
        };
        self.sigil_name()?;
        Ok(Some(Custom { decl, params: (syntax.parse)(self)?.into() }))
    }

    /// Takes text in brackets of any kind, as the attribute that is kept as `before`, that text and `after`.
    pub fn bracketed_attr(&mut self, before: &str, after: &str) -> Result<Attr> {
        if !b"<[{(".contains(&self.peek()) {
            return Err(self.expected("an opening bracket"));
        }
        let (mut text, mut mentions) = (before.as_bytes().to_vec(), Vec::new());
        self.opaque_body(&mut text, &mut mentions)?;
        self.advance(0);
        text.extend_from_slice(after.as_bytes());
        Ok(self.cx.intern_attr(AttrKind::Opaque(Opaque { text: text.into(), mentions: mentions.into() }, Type::NONE)))
    }

    fn opaque(&mut self) -> Result<Opaque> {
        let name = self.peek_name()?;
        let (mut text, mut mentions) = (name.to_vec(), Vec::new());
        self.pos += 1 + name.len();
        if self.peek() == b'<' {
            self.opaque_body(&mut text, &mut mentions)?;
        }
        self.advance(0);
        // `#d<name<...>>` and `#d.name<...>` are one attribute, which MLIR prints the second way.
        if let [b'<', inside @ .., b'>'] = &text[name.len()..]
            && !name.contains(&b'.')
            && inside.first().is_some_and(u8::is_ascii_alphabetic)
            && let [] | [b'<', .., b'>'] =
                inside[inside.iter().take_while(|&&byte| is_word_byte(byte) && byte != b'$').count()..]
            && mentions.last().is_none_or(|&(at, _)| at < text.len() - 1)
        {
            text[name.len()] = b'.';
            text.pop();
        }
        Ok(Opaque { text: text.into(), mentions: mentions.into() })
    }

    /// Copies text up to the matching `>`. Aliases and attributes whose spelling depends on the rest of the file
    /// are read, so that they can be printed rightly.
    fn opaque_body(&mut self, text: &mut Vec<u8>, mentions: &mut Vec<(usize, Attr)>) -> Result {
        let (start, mut closers) = (self.pos, Vec::new());
        loop {
            let (byte, mut length) = (self.peek(), 1);
            if matches!(byte, b'#' | b'!' | b'd')
                && let Some(attr) = self.opaque_mention()?
            {
                mentions.push((text.len(), attr));
                continue;
            }
            match byte {
                b'<' | b'[' | b'{' => closers.push(byte + 2),
                b'(' => closers.push(b')'),
                b'-' if self.byte(self.pos + 1) == b'>' => length = 2,
                b'"' => length = (end_of_string(self.text, self.pos) + 1).min(self.text.len()) - self.pos,
                b'>' | b']' | b'}' | b')' if closers.last() == Some(&byte) => _ = closers.pop(),
                // The `>=` of an integer set.
                b'>' if self.byte(self.pos + 1) == b'=' => {}
                b'>' | b']' | b'}' | b')' | 0 => {
                    return Err(Diagnostic::new("the brackets after this '<' do not match").at(start));
                }
                _ => length = self.run(self.pos, is_word_byte).len().max(1),
            }
            if byte != b'\r' {
                text.extend_from_slice(&self.text[self.pos..self.pos + length]);
            }
            self.pos += length;
            if closers.is_empty() {
                return Ok(());
            }
        }
    }

    fn opaque_mention(&mut self) -> Result<Option<Attr>> {
        let rest = &self.text[self.pos..];
        if rest.starts_with(b"distinct[") || rest.starts_with(b"dense_resource<") {
            let attr = self.attr()?;
            self.pos = self.text[..self.pos].trim_ascii_end().len();
            return Ok(Some(attr));
        }
        let key = &rest[..=self.run(self.pos + 1, is_name_byte).len()];
        let Some(alias) = self.find_alias(key, false).filter(|_| rest.get(key.len()) != Some(&b'<')) else {
            return Ok(None);
        };
        self.mention(alias)?;
        self.pos += key.len();
        Ok(Some(alias.value))
    }
}

/// The dialect in a name such as `arith.addi`.
pub(super) fn prefix(name: &[u8]) -> &[u8] {
    name.split(|&byte| byte == b'.').next().unwrap_or(name)
}
