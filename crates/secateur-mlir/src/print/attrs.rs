//! Attributes.

use secateur_ir::rule::{AttrRule, Spelling};
use secateur_ir::{Attr, AttrKind, EnumDecl, Float, Int, Name, Signedness, Type, TypeKind, recurse};

use super::Writer;

/// Whether an attribute's type is written after it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ShowType {
    Always,
    /// Unless it is the `i64` or `f64` that a bare number has.
    UnlessDefault,
    Never,
}

impl Writer<'_> {
    /// Writes an attribute.
    pub fn attr(&mut self, attr: Attr) -> &mut Self {
        self.attr_with(attr, ShowType::Always)
    }

    /// Writes an attribute without its type.
    pub fn bare_attr(&mut self, attr: Attr) -> &mut Self {
        self.attr_with(attr, ShowType::Never)
    }

    /// Writes an attribute, without the type that a bare number would have anyway.
    pub fn short_attr(&mut self, attr: Attr) -> &mut Self {
        self.attr_with(attr, ShowType::UnlessDefault)
    }

    fn attr_with(&mut self, attr: Attr, show: ShowType) -> &mut Self {
        if let Some(collector) = &mut self.collector {
            collector.note(self.cx, attr, false);
        } else if let Some(alias) = self.aliases.of_attr(attr) {
            self.text(alias);
        } else if self.out.len() <= self.budget {
            recurse(|| self.attr_in_full(attr, show));
        }
        self
    }

    pub(super) fn attr_in_full(&mut self, attr: Attr, mut show: ShowType) {
        let cx = self.cx;
        let mut is_default = false;
        match &cx[attr] {
            AttrKind::Unit => self.text("unit"),
            AttrKind::Poison => self.text("#ub.poison"),
            AttrKind::Int(int, ty) => {
                show = if *ty == Type::I1 { ShowType::Never } else { show };
                is_default = *ty == Type::I64;
                self.integer(int, *ty)
            }
            AttrKind::Float(float, ty) => {
                is_default = *ty == Type::F64 && decimal(*float).is_some();
                self.float(*float)
            }
            AttrKind::Str(text, _) => self.string(&cx[*text]),
            AttrKind::Type(ty) => self.ty(*ty),
            AttrKind::Array(items) => self.text("[").list(items, |w, &item| w.short_attr(item)).text("]"),
            AttrKind::Dict(entries) => self.entries(entries.iter().map(|&(key, value)| (&cx[key], value))),
            AttrKind::Symbol(path) => self.symbol_path(path),
            AttrKind::DenseArray(element, words) => self
                .text("array<")
                .ty(*element)
                .text(if words.is_empty() { "" } else { ": " })
                .array_items(*element, words)
                .text(">"),
            AttrKind::Dense(..) | AttrKind::DenseStrings(..) => self.text("dense<").dense(attr, true).text(">"),
            AttrKind::Sparse(_, indices, values) => self.text("sparse<").sparse(*indices, *values).text(">"),
            AttrKind::Resource(_, key) => self.text("dense_resource<").keyword_or_string(&cx[*key]).text(">"),
            AttrKind::Map(map) => self.text("affine_map<").affine_map(map).text(">"),
            AttrKind::Set(set) => self.text("affine_set<").integer_set(set).text(">"),
            AttrKind::Strided(strides, Some(0)) => {
                self.text("strided<[").list(strides, |w, &stride| w.extent(stride)).text("]>")
            }
            AttrKind::Strided(strides, offset) => self
                .text("strided<[")
                .list(strides, |w, &stride| w.extent(stride))
                .text("], offset: ")
                .extent(*offset)
                .text(">"),
            AttrKind::Distinct(written, inner) => {
                let number = self.aliases.distinct_number(attr).unwrap_or(*written);
                self.text("distinct[").int(number).text("]<");
                if *inner == Attr::UNIT { &mut *self } else { self.attr(*inner) }.text(">")
            }
            AttrKind::Loc(_) => self.text("loc(").location_in_full(attr).text(")"),
            AttrKind::Enum(decl, value) => match decl.name.split_once(' ') {
                Some((dialect, name)) => self.text("#").text(dialect).text("<").text(name).text(" "),
                None => self.text("#").text(decl.name).text("<"),
            }
            .enum_value(decl, *value)
            .text(">"),
            AttrKind::Custom(custom) => self.text("#").custom(custom),
            AttrKind::Opaque(opaque, _) => self.text("#").opaque(opaque),
        };
        let shown = show == ShowType::Always || (show == ShowType::UnlessDefault && !is_default);
        if let Some(ty) = cx.attr_type(attr).filter(|&ty| shown && ty != Type::NONE) {
            self.text(" : ").ty(ty);
        }
    }

    fn symbol_path(&mut self, path: &[Name]) -> &mut Self {
        path.iter().enumerate().fold(self, |w, (at, &name)| w.text(if at > 0 { "::" } else { "" }).symbol_name(name))
    }

    /// Writes `{a = 1, b}`.
    pub fn entries<'k>(&mut self, entries: impl IntoIterator<Item = (&'k [u8], Attr)>) -> &mut Self {
        self.text("{").list(entries, |w, (key, value)| {
            w.keyword_or_string(key);
            if value == Attr::UNIT { w } else { w.text(" = ").attr(value) }
        });
        self.text("}")
    }

    /// Writes an integer as a value of type `ty`.
    pub fn integer(&mut self, int: &Int, ty: Type) -> &mut Self {
        let unsigned = matches!(self.cx[ty], TypeKind::Int(_, Signedness::Unsigned));
        match int.to_i64() {
            _ if ty == Type::I1 => self.text(if int.is_zero() { "false" } else { "true" }),
            Some(small) if !unsigned || small >= 0 => self.int(small),
            _ => self.display(if unsigned { int.unsigned() } else { int.signed() }),
        }
    }

    /// Writes a float in decimal if that reads back as the same bits, and as its bits if not.
    pub fn float(&mut self, float: Float) -> &mut Self {
        match decimal(float) {
            Some(text) => self.text(&text),
            None => self.display(format_args!("0x{:X}", float.bits())),
        }
    }

    /// Writes the keywords of a case or a set of flags.
    pub fn enum_value(&mut self, decl: &EnumDecl, value: u32) -> &mut Self {
        let separator = |at| decl.separator.filter(|_| at > 0).unwrap_or("");
        decl.keywords(value)
            .enumerate()
            .fold(self, |w, (at, keyword)| w.text(separator(at)).keyword_or_string(keyword.as_bytes()))
    }

    /// Writes an attribute as `rule` spells it.
    pub fn spelled_attr(&mut self, rule: &AttrRule, attr: Attr) -> &mut Self {
        let cx = self.cx;
        match (rule.spelling, &cx[attr]) {
            (Spelling::Typed(_), _) => self.bare_attr(attr),
            (Spelling::SymbolName, AttrKind::Str(name, _)) => self.symbol_name(*name),
            (Spelling::List(_), AttrKind::DenseArray(element, words)) => {
                self.text("[").array_items(*element, words).text("]")
            }
            (Spelling::Keyword(decl, _), _) => self.enum_value(decl, cx.enum_value(attr)),
            (Spelling::Enum(decl), _) => self.text("<").enum_value(decl, cx.enum_value(attr)).text(">"),
            _ => self.attr(attr),
        }
    }
}

fn decimal(float: Float) -> Option<String> {
    let reads_back = |text: &String| {
        text.contains('.') && text.parse().is_ok_and(|value: f64| Float::from_f64(float.format(), value) == float)
    };
    float.short_decimal().filter(reads_back).or_else(|| Some(float.full_decimal()).filter(reads_back))
}
