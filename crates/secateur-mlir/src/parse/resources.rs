//! The `{-# ... #-}` section, which holds large constants and data for tools.

use std::sync::Arc;

use secateur_ir::{Diagnostic, Resource, ResourceValue, Result};

use super::Parser;
use super::numbers::decode_hex;

impl Parser<'_> {
    pub(super) fn resource_section(&mut self) -> Result {
        let kind = |p: &mut Self| {
            let (start, word) = (p.pos, p.keyword()?);
            p.expect(":")?;
            if word != b"dialect_resources" && word != b"external_resources" {
                return Err(Diagnostic::new("expected 'dialect_resources' or 'external_resources'").at(start));
            }
            p.list("{", "}", |p| p.resource_group(word == b"external_resources"))
        };
        self.list("{-#", "#-}", kind).map(drop)
    }

    fn resource_group(&mut self, external: bool) -> Result {
        let owner = self.cx.name(self.keyword()?);
        self.expect(":")?;
        let entries = self.list("{", "}", |p| {
            let key = p.cx.name(p.keyword_or_string()?);
            p.expect(":")?;
            Ok(Resource { external, owner, key, value: p.resource_value(p.cx[owner] == *b"builtin")? })
        })?;
        self.resources.extend(entries);
        Ok(())
    }

    fn resource_value(&mut self, must_be_blob: bool) -> Result<ResourceValue> {
        let start = self.pos;
        if !must_be_blob && let Some(truth) = self.boolean() {
            return Ok(ResourceValue::Bool(truth));
        }
        let text = self.string()?;
        let aligned =
            |blob: &Vec<u8>| blob.first_chunk().is_some_and(|&head| u32::from_le_bytes(head).count_ones() <= 1);
        match decode_hex(&text).filter(aligned) {
            Some(blob) => Ok(ResourceValue::Blob(Arc::new(blob))),
            None if must_be_blob || text.starts_with(b"0x") => {
                Err(Diagnostic::new("expected hexadecimal data that starts with its alignment").at(start))
            }
            None => Ok(ResourceValue::String(text.into_owned())),
        }
    }
}
