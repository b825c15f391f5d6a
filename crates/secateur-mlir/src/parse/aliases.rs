//! `#name = ...` and `!name = ...`. All definitions are read before any op, because a location may be used first.

use rustc_hash::FxHashMap;
use secateur_ir::{Attr, AttrKind, Diagnostic, Result};

use super::{File, Parser};

/// The most text that the aliases used in a file may stand for, in bytes.
pub const MAX_ALIAS_EXPANSION: u64 = 1 << 30;

/// Definitions by their name, sigil included.
pub(super) type Aliases<'a> = FxHashMap<&'a [u8], Alias>;

#[derive(Clone, Copy)]
pub(super) struct Alias {
    /// A type is wrapped.
    pub value: Attr,
    start: usize,
    end: usize,
    expansion: Expansion,
}

/// How large and how deep some text is once its aliases are written out.
#[derive(Clone, Copy, Default)]
pub(super) struct Expansion {
    pub bytes: u64,
    pub depth: usize,
}

pub(super) fn read_all<'a>(file: &File<'a>) -> Result<Aliases<'a>> {
    let mut p = Parser::new(file, file.outline.aliases.first().copied().unwrap_or(file.text.len()));
    let mut spans = Vec::new();
    for &start in &file.outline.aliases {
        if start >= p.pos {
            p.pos = start;
            spans.push(p.alias_definition()?);
        }
    }
    Ok(spans.into_iter().map(|name| (&file.text[name.clone()], p.own_aliases[&file.text[name]])).collect())
}

impl<'a> Parser<'a> {
    /// The sigil and name that come next.
    fn alias_key(&self) -> Result<&'a [u8]> {
        Ok(&self.text[self.pos..][..=self.peek_name()?.len()])
    }

    /// Reads a definition, and gives the span of its name.
    fn alias_definition(&mut self) -> Result<std::ops::Range<usize>> {
        let (start, key) = (self.pos, self.alias_key()?);
        if key.contains(&b'.') {
            return Err(self.error("a name with a '.' belongs to a dialect, and cannot be an alias"));
        }
        if self.own_aliases.contains_key(key) {
            return Err(self.error(format!("the alias '{}' is defined twice", key.escape_ascii())));
        }
        self.advance(key.len());
        self.expect("=")?;
        self.expansion = Expansion::default();
        let value = if key[0] == b'!' { self.ty().map(|ty| self.cx.type_attr(ty))? } else { self.attr()? };
        // Locations always print as aliases, so they are never written out.
        let bytes =
            if let AttrKind::Loc(_) = self.cx[value] { 0 } else { self.expansion.bytes + (self.pos - start) as u64 };
        self.own_aliases
            .insert(key, Alias { value, start, end: self.pos, expansion: Expansion { bytes, ..self.expansion } });
        Ok(start..start + key.len())
    }

    /// Moves past a definition, which has been read already.
    pub(super) fn skip_alias_definition(&mut self) -> Result {
        match self.file.aliases.get(self.alias_key()?) {
            Some(alias) if alias.start == self.pos => self.pos = alias.end,
            _ => {
                return Err(self
                    .alias_definition()
                    .err()
                    .unwrap_or_else(|| self.error("unbalanced braces before here")));
            }
        }
        Ok(())
    }

    /// The definition of `key`, if it stands before the current position or `anywhere` is set.
    pub(super) fn find_alias(&self, key: &[u8], anywhere: bool) -> Option<Alias> {
        let alias = self.file.aliases.get(key).or_else(|| self.own_aliases.get(key))?;
        (anywhere || alias.start < self.pos).then_some(*alias)
    }

    /// Takes the use of an alias.
    pub(super) fn alias(&mut self, anywhere: bool) -> Result<Attr> {
        let key = self.alias_key()?;
        let undefined = || self.error(format!("undefined alias '{}'", key.escape_ascii()));
        let alias = self.find_alias(key, anywhere).ok_or_else(undefined)?;
        self.mention(alias)?;
        self.expand(alias.expansion.bytes)?;
        self.advance(key.len());
        Ok(alias.value)
    }

    /// Counts the depth of an alias that is used here.
    pub(super) fn mention(&mut self, alias: Alias) -> Result {
        self.reach(self.depth + alias.expansion.depth)
    }

    #[inline]
    pub(super) fn expand(&mut self, bytes: u64) -> Result {
        self.expansion.bytes += bytes;
        if self.expansion.bytes <= MAX_ALIAS_EXPANSION {
            return Ok(());
        }
        Err(Diagnostic::new(format!("aliases expand to more than the limit of {MAX_ALIAS_EXPANSION} bytes"))
            .at(self.pos))
    }
}
