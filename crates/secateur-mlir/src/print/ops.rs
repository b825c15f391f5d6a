//! What all ops share: values, result names, the op's name, and the dictionary of attributes.

use secateur_ir::{Attr, Body, List, Op, Value};

use super::Printer;
use crate::syntax::Format;

impl Printer<'_> {
    /// Writes an op, with no indentation before it and no newline after it.
    pub(super) fn op(&mut self, op: Op) {
        let ir = self.ir;
        if let Some(collector) = &mut self.writer.collector {
            if self.options.locations {
                collector.note(ir, ir.loc_attr(ir.loc(op)), true);
            }
            self.writer.out.clear();
            if ir.regions(op).is_empty() && !ir.has_body(op) && collector.can_skip(ir, op) {
                return;
            }
        } else {
            self.result_names(ir.results(op));
        }
        self.bare_op(op);
        if self.options.locations {
            self.trailing_loc(ir.loc(op), true);
        }
    }

    /// Writes an op without the names of its results and without its location.
    #[inline]
    pub fn bare_op(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        let format = *self.formats.entry(ir.decl(op)).or_insert_with(|| Format::of(ir.decl(op)));
        if self.options.generic || !format.has_custom_syntax() || format.spellable.is_some_and(|it| !it.0(ir, op)) {
            self.generic_op(op);
        } else {
            self.custom_op(op, format);
        }
        self
    }

    #[inline]
    fn custom_op(&mut self, op: Op, format: &Format) {
        let (name, dialect) = (format.decl.name, self.default_dialect);
        // Checking for the dot first also keeps an empty prefix from `memcmp`, which is very slow at that on some CPUs.
        let is_default = name.as_bytes().get(dialect.len()) == Some(&b'.') && name.starts_with(dialect);
        let short = is_default.then(|| &name[dialect.len() + 1..]).filter(|short| !short.contains('.'));
        self.text(short.unwrap_or(name));
        match format.by_hand {
            Some(syntax) => (syntax.print)(self, op),
            None => self.steps(op, format, &format.steps),
        }
    }

    #[inline]
    fn result_names(&mut self, results: &[Value]) {
        match *results {
            [] => return,
            [only] => self.value(only),
            _ => {
                let groups: Vec<_> = results.chunk_by(|_, &next| self.names.values[next].member > 1).collect();
                self.list(groups, |p, group| {
                    if group.len() == 1 {
                        p.group_name(group[0])
                    } else {
                        p.group_name(group[0]).text(":").int(group.len())
                    }
                })
            }
        }
        .text(" = ");
    }

    #[inline]
    fn group_name(&mut self, value: Value) -> &mut Self {
        let name = self.names.values[value];
        self.writer.text(self.names.stems.get(name.stem as usize).map_or("", |stem| stem));
        if name.number == 0 { self } else { self.int(name.number - 1) }
    }

    /// Writes the name of a value.
    #[inline]
    pub fn value(&mut self, value: Value) -> &mut Self {
        match self.names.values[value].member {
            0 => self.group_name(value),
            member => self.group_name(value).text("#").int(member - 1),
        }
    }

    /// The name of a value, for syntax that writes it through a [`Writer`](super::Writer).
    pub fn value_text(&mut self, value: Value) -> String {
        let start = self.out.len();
        String::from_utf8_lossy(&self.value(value).out.split_off(start)).into_owned()
    }

    /// Writes values with commas between them.
    #[inline]
    pub fn values(&mut self, values: &[Value]) -> &mut Self {
        self.list(values, |p, &value| p.value(value))
    }

    /// Writes the types of values with commas between them.
    #[inline]
    pub fn types_of(&mut self, values: &[Value]) -> &mut Self {
        self.list(values, |p, &value| p.ty(p.ir.ty(value)))
    }

    /// Writes `%a, %b : i32, f32`.
    pub fn typed_values(&mut self, values: &[Value]) -> &mut Self {
        self.values(values).text(" : ").types_of(values)
    }

    /// Writes ` {...}` with the attributes of `op`, if it has any besides defaults and the fields in `spelled`.
    #[inline]
    pub fn attr_dict(&mut self, op: Op, spelled: &[&str]) -> &mut Self {
        self.attr_dict_after(" ", self.ir, op, spelled)
    }

    /// The same, after the keyword `attributes`.
    pub fn keyword_attr_dict(&mut self, op: Op, spelled: &[&str]) -> &mut Self {
        self.attr_dict_after(" attributes ", self.ir, op, spelled)
    }

    /// The same, after `lead`, for an op of any body.
    #[inline]
    pub fn attr_dict_after(&mut self, lead: &str, ir: &Body, op: Op, spelled: &[&str]) -> &mut Self {
        if ir.slots(op).is_empty() && ir.dict(op) == Attr::EMPTY_DICT {
            return self;
        }
        let mut entries = List::new();
        for (field, slot) in ir.decl(op).attrs.iter().zip(ir.slots(op)) {
            let shown = slot.filter(|&attr| !spelled.contains(&field.name) && !field.rule.is_default(ir, attr));
            entries.extend(shown.map(|attr| (field.key().as_bytes(), attr)));
        }
        entries.extend(ir.as_dict(ir.dict(op)).unwrap_or_default().iter().map(|&(key, attr)| (&ir[key], attr)));
        if !entries.is_empty() {
            entries.sort_by_key(|&(key, _)| key);
            self.text(lead).entries(entries);
        }
        self
    }
}
