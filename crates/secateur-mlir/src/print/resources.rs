//! The `{-# ... #-}` section.

use secateur_ir::{Resource, ResourceValue};

use super::Printer;

impl Printer<'_> {
    /// Writes the builtin resources that attributes refer to, in the order of those, and all the others.
    pub(super) fn resources(&mut self, resources: &[Resource]) {
        let (cx, aliases) = (self.cx, self.aliases);
        let place = |resource: &Resource| match (resource.external, &cx[resource.owner]) {
            (false, b"builtin") => Some((0, aliases.resource_number(resource.key)?)),
            (external, _) => Some((1 + u8::from(external), 0)),
        };
        let mut kept: Vec<_> = resources.iter().filter(|resource| place(resource).is_some()).collect();
        if kept.is_empty() || self.options.local_scope {
            return;
        }
        kept.sort_by_key(|resource| place(resource));
        let comma = |at| if at > 0 { ",\n" } else { "\n" };
        self.text("\n{-#");
        for (at, kind) in kept.chunk_by(|a, b| a.external == b.external).enumerate() {
            self.text(comma(at)).text(if kind[0].external {
                "  external_resources: {"
            } else {
                "  dialect_resources: {"
            });
            for (at, group) in kind.chunk_by(|a, b| a.owner == b.owner).enumerate() {
                self.text(comma(at)).text("    ").bytes(&cx[group[0].owner]).text(": {");
                for (at, resource) in group.iter().enumerate() {
                    self.text(comma(at)).text("      ").keyword_or_string(&cx[resource.key]).text(": ");
                    match &resource.value {
                        ResourceValue::Bool(truth) => self.display(truth),
                        ResourceValue::String(text) => self.string(text),
                        ResourceValue::Blob(bytes) => self.text("\"0x").hex(bytes).text("\""),
                    };
                    self.flush();
                }
                self.text("\n    }");
            }
            self.text("\n  }");
        }
        self.text("\n#-}\n");
    }
}
