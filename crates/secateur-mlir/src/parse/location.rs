//! `loc(...)`.

use rustc_hash::FxHashSet;
use secateur_ir::{Attr, AttrKind, Diagnostic, Loc, LocKind, Result};

use super::Parser;

impl Parser<'_> {
    /// Takes the location after an op or an argument, if one comes next.
    #[inline]
    pub fn trailing_loc(&mut self) -> Result<Option<Loc>> {
        if self.peek() != b'l' || !self.eat("loc") {
            return Ok(None);
        }
        self.between("(", ")", Self::location).map(|attr| Some(Loc::of(attr)))
    }

    pub(super) fn location(&mut self) -> Result<Attr> {
        let start = self.pos;
        let kind = match (self.peek(), self.peek_keyword()) {
            (b'#', _) => {
                let attr = if self.next_is_alias()? { self.alias(true)? } else { self.attr()? };
                let is_location = matches!(self.cx[attr], AttrKind::Loc(_) | AttrKind::Opaque(..));
                return if is_location { Ok(attr) } else { Err(Diagnostic::new("this is not a location").at(start)) };
            }
            (b'"', _) => self.file_or_name()?,
            _ if self.eat("unknown") => LocKind::Unknown,
            _ if self.eat("fused") => return self.fused(),
            _ if self.eat("callsite") => {
                let callee = self.between("(", "at", Self::inner_location)?;
                let caller = self.inner_location()?;
                self.expect(")")?;
                LocKind::CallSite(callee, caller)
            }
            _ => return Err(self.expected("a location")),
        };
        Ok(self.cx.intern_attr(AttrKind::Loc(kind)))
    }

    fn inner_location(&mut self) -> Result<Attr> {
        self.nested(Self::location)
    }

    fn file_or_name(&mut self) -> Result<LocKind> {
        let name = self.cx.name(self.string()?);
        if !self.eat(":") {
            let inner =
                if self.next_is("(") { self.between("(", ")", Self::inner_location)? } else { Attr::UNKNOWN_LOC };
            return Ok(LocKind::Named(name, inner));
        }
        let start = [self.count()?, if self.eat(":") { self.count()? } else { 0 }];
        let mut end = start;
        if self.eat("to") {
            end[0] = if self.next_is(":") { start[0] } else { self.count()? };
            self.expect(":")?;
            end[1] = self.count()?;
        }
        Ok(LocKind::File(name, start, end))
    }

    /// As in MLIR, nested lists with the same comment are flattened, and repeated or unknown parts are dropped.
    fn fused(&mut self) -> Result<Attr> {
        let cx = self.cx;
        let comment = if self.next_is("<") { Some(self.between("<", ">", Self::attr)?) } else { None };
        let listed = self.list("[", "]", Self::inner_location)?;
        let flattened = listed.iter().flat_map(|part| match &cx[*part] {
            AttrKind::Loc(LocKind::Fused(inner, parts)) if *inner == comment => parts,
            _ => std::slice::from_ref(part),
        });
        let mut seen = FxHashSet::from_iter([Attr::UNKNOWN_LOC]);
        let mut parts: Vec<_> = flattened.copied().filter(|&part| seen.insert(part)).collect();
        if parts.is_empty() {
            parts.push(Attr::UNKNOWN_LOC);
        }
        Ok(if let ([only], None) = (&parts[..], comment) {
            *only
        } else {
            cx.intern_attr(AttrKind::Loc(LocKind::Fused(comment, parts.into())))
        })
    }
}
