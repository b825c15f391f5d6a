//! Functions' headers, variables, aliases and comdats.

use std::ops::Range;

use secateur_dialects::ll::{self, Facts, Linkage, Ty};
use secateur_ir::{Attr, Block, List, NewOp, Result, Type, Types};

use super::Reader;
use super::constants::starts_expression;
use super::cursor::{Cursor, error, shown};
use super::locals::Key;
use super::outline::{Entity, Kind};

/// An op of the module, while it is being read.
pub struct Item<'a> {
    pub entity: &'a Entity<'a>,
    pub new: NewOp,
    /// The `!dbg` of a function.
    pub debug_info: Option<Attr>,
    pub facts: Facts,
    /// The offset, name and type of each parameter of a function that has a body.
    pub params: Vec<(usize, Option<Key<'a>>, Type)>,
    /// What follows the header of such a function.
    pub body_text: Range<usize>,
    pub numbered_blocks: Vec<(u32, Block)>,
}

impl<'a> Item<'a> {
    pub fn new(entity: &'a Entity<'a>) -> Self {
        let (new, facts) = (ll::Func::new(), Facts::empty());
        Self { entity, new, debug_info: None, facts, params: Vec::new(), body_text: 0..0, numbered_blocks: Vec::new() }
    }
}

impl<'a> Reader<'a> {
    /// Reads all of `item` but the body of a function.
    pub(super) fn item(&mut self, item: &mut Item<'a>) -> Result {
        let Entity { kind, name, ref rest, .. } = *item.entity;
        self.cursor = Cursor::new(self.file.text, rest.clone());
        match kind {
            Kind::Comdat => item.new = self.comdat(name)?,
            Kind::Global => item.new = self.global(name)?,
            _ => self.function(item)?,
        }
        if kind == Kind::Definition {
            item.body_text = self.at..rest.end;
            return self.expect(b'{');
        }
        self.expect_end()
    }

    fn comdat(&mut self, name: &[u8]) -> Result<NewOp> {
        self.expect_word("comdat")?;
        if !matches!(self.peek_word(), b"any" | b"exactmatch" | b"largest" | b"nodeduplicate" | b"samesize") {
            return self.expected("a selection kind, such as 'any'");
        }
        let name = self.cx.str_attr([ll::Comdat::PREFIX, name].concat());
        Ok(ll::Comdat::new().with("sym_name", name).with("selection", self.cx.str_attr(self.word())))
    }

    /// An optional `comdat($name)`, or `comdat` for the one called `own`.
    fn comdat_use(&mut self, own: &'a [u8]) -> Result<Option<Attr>> {
        let (at, mut name) = (self.at, own);
        if !self.eat_word("comdat") {
            return Ok(None);
        }
        if self.eat(b'(') {
            name = if self.peek() == b'$' { self.name() } else { self.expected("a comdat") }?;
            self.expect(b')')?;
        }
        if !self.file.comdats.contains_key(name) {
            return error(at, format!("'${}' is not defined", shown(name)));
        }
        Ok(Some(ll::Comdat::symbol(self.cx, name)))
    }

    fn linkage(&mut self) -> Option<Linkage> {
        Linkage::named(self.peek_word()).inspect(|_| _ = self.word())
    }

    fn list(&self, items: Vec<Attr>) -> Option<Attr> {
        (!items.is_empty()).then(|| self.cx.array_attr(items))
    }

    fn pair(&self, (ty, constant): (Type, Attr)) -> Attr {
        self.cx.array_attr([self.cx.type_attr(ty), constant])
    }

    fn global(&mut self, name: &'a [u8]) -> Result<NewOp> {
        let is_keyword = |word: &[u8]| matches!(word, b"global" | b"constant" | b"alias" | b"ifunc");
        let (start, linkage) = (self.cursor, self.linkage());
        let qualifiers = self.words(|word, _| !is_keyword(word))?;
        let mut new = match self.word() {
            keyword @ (b"alias" | b"ifunc") => self.alias()?.with("ifunc", (keyword == b"ifunc").then_some(Attr::UNIT)),
            keyword @ (b"global" | b"constant") => {
                let (ty, is_defined) =
                    (self.value_type()?, !matches!(linkage, Some(Linkage::External | Linkage::ExternWeak)));
                ll::Global::new()
                    .with("constant", (keyword == b"constant").then_some(Attr::UNIT))
                    .with("value_type", self.type_attr(ty))
                    .with("value", is_defined.then(|| self.constant(ty)).transpose()?)
            }
            _ => return start.expected("'global', 'constant', 'alias' or 'ifunc'"),
        };
        let is_variable = new.decl.slot_named(b"comdat").is_some();
        let (mut options, mut attachments) = (Vec::new(), Vec::new());
        while self.eat(b',') {
            if self.peek() == b'!' {
                let (kind, node) = self.attachment()?;
                attachments.extend([self.cx.str_attr(kind), node]);
            } else if is_variable && let Some(comdat) = self.comdat_use(name)? {
                new.set("comdat", comdat);
            } else {
                options.push(self.word_item()?);
            }
        }
        if is_variable {
            new.set("attributes", self.words(|word, _| matches!(word, b"#" | b"\""))?);
        }
        Ok(new
            .with("sym_name", self.cx.str_attr(name))
            .with("linkage", linkage.unwrap_or(Linkage::External).attr(self.cx))
            .with("qualifiers", qualifiers)
            .with("options", self.list(options))
            .with("attachments", self.list(attachments)))
    }

    fn alias(&mut self) -> Result<NewOp> {
        let ty = self.ty()?;
        self.expect(b',')?;
        let target = if starts_expression(self.peek_word()) { self.expression(None) } else { self.typed_constant() }?;
        Ok(ll::Alias::new().with("value_type", self.type_attr(ty)).with("target", self.pair(target)))
    }

    fn function(&mut self, item: &mut Item<'a>) -> Result {
        let (cx, &Entity { kind, name, start, .. }, mut attachments) = (self.cx, item.entity, Vec::new());
        self.function_attachments(item, &mut attachments)?;
        item.new.set("linkage", self.linkage().unwrap_or(Linkage::External).attr(cx));
        let (qualifiers, res_attrs) = self.leading_words()?;
        let result = self.ty()?;
        if self.peek() == b'@' { self.name() } else { self.expected("the function's name") }?;
        let (params, variadic) = self.params(item)?;
        let ty = |variadic| Ty::Function { result, params: &params, variadic }.intern(self.file.layout);
        let (fixed, whole) = (ty(false), variadic.then(|| ty(true)));

        let new = &mut item.new;
        new.set("sym_name", cx.str_attr(name));
        new.set("function_type", self.type_attr(fixed));
        new.set("variadic", variadic.then_some(Attr::UNIT));
        new.set("qualifiers", qualifiers);
        new.set("res_attrs", res_attrs);
        new.set("address", self.words(|word, _| word.ends_with(b"unnamed_addr") || word == b"addrspace")?);
        let is_later = |word: &[u8]| {
            matches!(word, b"section" | b"partition" | b"comdat" | b"gc" | b"prefix" | b"prologue" | b"personality")
        };
        let is_attribute = |word: &[u8], at: &Cursor| {
            !is_later(word) && (kind == Kind::Definition || word.len() == 1 || !at.starts_line())
        };
        let fn_attrs = self.words(is_attribute)?;
        new.set("fn_attrs", fn_attrs);
        new.set("section", self.words(|word, _| matches!(word, b"section" | b"partition"))?);
        new.set("comdat", self.comdat_use(name)?);
        new.set("placement", self.words(|word, _| matches!(word, b"align" | b"gc"))?);
        for key in ["prefix", "prologue", "personality"] {
            if self.eat_word(key) {
                new.set(key, self.typed_constant().map(|constant| self.pair(constant))?);
            }
        }
        if kind == Kind::Definition {
            self.function_attachments(item, &mut attachments)?;
        }
        item.facts = self.promises(fn_attrs) | Facts::of_name(name);
        item.new.set("facts", item.facts.attr(cx));
        item.new.set("attachments", self.list(attachments));
        self.file.global(name, start)?.function.get_or_init(|| (whole.unwrap_or(fixed), item.facts));
        Ok(())
    }

    fn function_attachments(&mut self, item: &mut Item, others: &mut Vec<Attr>) -> Result {
        while self.peek() == b'!' {
            match self.attachment()? {
                (b"dbg", node) if item.debug_info.is_none() => item.debug_info = Some(node),
                (kind, node) => others.extend([self.cx.str_attr(kind), node]),
            }
        }
        Ok(())
    }

    /// The types of the parameters, and whether more may follow.
    fn params(&mut self, item: &mut Item<'a>) -> Result<(Types, bool)> {
        let (mut types, mut lists, mut variadic) = (Types::new(), List::new(), false);
        self.expect(b'(')?;
        while self.next_item(types.is_empty(), b')')? {
            if self.eat_word("...") {
                variadic = self.expect(b')').map(|()| true)?;
                break;
            }
            let ty = self.value_type()?;
            types.push(ty);
            lists.push(self.param_words()?);
            let (at, key) = (self.at, (self.peek() == b'%').then(|| self.key(1)).transpose()?);
            item.params.extend((item.entity.kind == Kind::Definition).then_some((at, key, ty)));
        }
        item.new.set("arg_attrs", self.arg_attrs(&lists));
        Ok((types, variadic))
    }
}
