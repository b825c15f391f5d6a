//! Locations.

use secateur_ir::{Attr, AttrKind, Loc, LocKind, recurse};

use super::Writer;

impl Writer<'_> {
    /// Writes ` loc(...)`. An op's location may be an alias that is defined later; an argument's is written out.
    pub(super) fn trailing_loc(&mut self, loc: Loc, may_defer: bool) -> &mut Self {
        let attr = self.cx.loc_attr(loc);
        if let Some(collector) = &mut self.collector {
            collector.note(self.cx, attr, may_defer);
            return self;
        }
        self.text(" loc(");
        if may_defer { self.location(attr) } else { self.location_in_full(attr) }.text(")")
    }

    fn location(&mut self, attr: Attr) -> &mut Self {
        if let Some(alias) = self.aliases.of_attr(attr) {
            self.text(alias);
        } else if self.out.len() <= self.budget {
            recurse(|| _ = self.location_in_full(attr));
        }
        self
    }

    pub(super) fn location_in_full(&mut self, attr: Attr) -> &mut Self {
        let cx = self.cx;
        let AttrKind::Loc(kind) = &cx[attr] else { return self.attr(attr) };
        match (kind, self.source) {
            (LocKind::Offset(offset), Some(source)) => {
                let (line, column) = source.position(*offset);
                self.string(source.name().as_bytes()).text(":").int(line).text(":").int(column)
            }
            (LocKind::Unknown | LocKind::Offset(_), _) => self.text("unknown"),
            (LocKind::File(file, start, end), _) => {
                self.string(&cx[*file]).text(":").int(start[0]).text(":").int(start[1]);
                match end {
                    _ if start == end => self,
                    [line, column] if *line == start[0] => self.text(" to :").int(*column),
                    [line, column] => self.text(" to ").int(*line).text(":").int(*column),
                }
            }
            (LocKind::Named(name, Attr::UNKNOWN_LOC), _) => self.string(&cx[*name]),
            (LocKind::Named(name, inner), _) => self.string(&cx[*name]).text("(").location(*inner).text(")"),
            (LocKind::CallSite(callee, caller), _) => {
                self.text("callsite(").location(*callee).text(" at ").location(*caller).text(")")
            }
            (LocKind::Fused(comment, parts), _) => {
                self.text("fused");
                comment.iter().for_each(|&comment| _ = self.text("<").attr(comment).text(">"));
                self.text("[").list(parts, |w, &part| w.location(part)).text("]")
            }
        }
    }
}
