//! Turning a format string into steps, once for each kind of op that an input uses.
//!
//! A format string is part of the program, so a fault in one is a panic that names the op.

use std::sync::{Mutex, PoisonError};

use rustc_hash::{FxBuildHasher, FxHashMap};
use secateur_ir::rule::Spelling;
use secateur_ir::{Field, OpDecl};

use super::{Directive, Item, Named, Names, Spellable, Syntax};

/// All that the parser and the printer need to know of one kind of op.
pub(crate) struct Format {
    pub decl: &'static OpDecl,
    pub steps: Vec<Step>,
    pub by_hand: Option<&'static Syntax>,
    pub spellable: Option<&'static Spellable>,
    pub named: Option<&'static Named>,
    pub names: Option<&'static Names>,
    /// The attributes that the steps spell, and that the dictionary leaves out.
    pub spelled: Vec<&'static str>,
}

pub(crate) struct Step {
    /// Whether a space is printed first.
    pub space: bool,
    pub element: Element,
}

pub(crate) enum Element {
    Literal(&'static str),
    /// Nothing but the step's space.
    Nothing,
    Newline,
    Item(Item),
    /// The unit attribute in this slot, which is there because its group is.
    Flag(usize),
    Qualified(usize),
    Types(Item),
    FunctionalType(Item, Item),
    AttrDict {
        keyword: bool,
    },
    Optional {
        anchor: Item,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    Custom(&'static Directive, Vec<Item>),
}

impl Format {
    /// The format of `decl`. It takes a lock, so callers keep their own cache.
    pub fn of(decl: &'static OpDecl) -> &'static Self {
        static COMPILED: Mutex<FxHashMap<&OpDecl, &Format>> = Mutex::new(FxHashMap::with_hasher(FxBuildHasher));
        let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        compiled.entry(decl).or_insert_with(|| {
            let (rest, spelled) = (decl.syntax.trim(), Vec::new());
            let mut compiler =
                Compiler { decl, rest, spelled, anchor: None, wants_space: true, after_punctuation: false };
            let steps = compiler.steps();
            assert!(compiler.rest.is_empty(), "unbalanced format of '{}'", decl.name);
            let (by_hand, named, names) = (decl.interface(), decl.interface(), decl.interface());
            let (spellable, spelled) = (decl.interface(), compiler.spelled);
            Box::leak(Box::new(Self { decl, steps, by_hand, spellable, named, names, spelled }))
        })
    }

    pub fn has_custom_syntax(&self) -> bool {
        self.by_hand.is_some() || !self.steps.is_empty()
    }
}

struct Compiler {
    decl: &'static OpDecl,
    rest: &'static str,
    spelled: Vec<&'static str>,
    anchor: Option<Item>,
    wants_space: bool,
    after_punctuation: bool,
}

impl Compiler {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str) {
        assert!(self.eat(token), "expected '{token}' at '{}' in the format of '{}'", self.rest, self.decl.name);
    }

    fn take_until(&mut self, ends: impl Fn(char) -> bool) -> &'static str {
        let (taken, rest) = self.rest.split_at(self.rest.find(ends).unwrap_or(self.rest.len()));
        self.rest = rest.trim_start();
        taken
    }

    fn word(&mut self) -> &'static str {
        self.take_until(|c| !c.is_alphanumeric() && c != '_')
    }

    fn steps(&mut self) -> Vec<Step> {
        std::iter::from_fn(|| (!self.rest.is_empty() && !self.rest.starts_with(')')).then(|| self.step())).collect()
    }

    fn step(&mut self) -> Step {
        if let Some(rest) = self.rest.strip_prefix('`') {
            self.rest = rest;
            let literal = self.take_until(|c| c == '`');
            self.expect("`");
            return self.literal(literal);
        }
        if self.eat("attr-dict") {
            self.after_punctuation = false;
            return Step { space: false, element: Element::AttrDict { keyword: self.eat("-with-keyword") } };
        }
        if self.eat("(") {
            return Step { space: false, element: self.optional() };
        }
        let (element, first) = self.element();
        if self.eat("^") {
            self.anchor = first;
        }
        if let Element::Item(Item::Attr(slot)) = element
            && let Spelling::Unit = self.decl.attrs[slot].rule.spelling
        {
            return Step { space: false, element: Element::Flag(slot) };
        }
        let space = self.wants_space || !self.after_punctuation;
        (self.wants_space, self.after_punctuation) = (true, false);
        Step { space, element }
    }

    fn literal(&mut self, literal: &'static str) -> Step {
        match literal {
            "\n" | "\\n" => Step { space: false, element: Element::Newline },
            "" | " " => {
                (self.wants_space, self.after_punctuation) = (false, literal.is_empty());
                Step { space: !literal.is_empty(), element: Element::Nothing }
            }
            _ => {
                let hugging = if self.after_punctuation { ">)}]," } else { "<>(){}[]," };
                let space = self.wants_space && !(literal.len() == 1 && hugging.contains(literal));
                self.wants_space = !matches!(literal, "<" | "(" | "{" | "[");
                self.after_punctuation = !literal.starts_with(|c: char| c.is_alphabetic() || c == '_');
                Step { space, element: Element::Literal(literal) }
            }
        }
    }

    fn optional(&mut self) -> Element {
        let outer = self.anchor.take();
        let then = self.steps();
        self.expect(")");
        let anchor = std::mem::replace(&mut self.anchor, outer);
        let anchor = anchor.unwrap_or_else(|| panic!("an optional group of '{}' has no anchor", self.decl.name));
        let mut otherwise = Vec::new();
        if self.eat(":") {
            self.expect("(");
            otherwise = self.steps();
            self.expect(")");
        }
        self.expect("?");
        Element::Optional { anchor, then, otherwise }
    }

    /// An element that spells fields, and the first of them.
    fn element(&mut self) -> (Element, Option<Item>) {
        if self.eat("custom<") {
            let name = self.word();
            self.expect(">");
            let directive = self.decl.all_interfaces::<Directive>().find(|directive| directive.name == name);
            let directive =
                directive.unwrap_or_else(|| panic!("'{}' implements no directive '{name}'", self.decl.name));
            let items = self.arguments();
            let first = items.first().copied();
            return (Element::Custom(directive, items), first);
        }
        let function = ["type", "functional-type", "qualified"].into_iter().find(|name| self.eat(name));
        let items = if function.is_some() { self.arguments() } else { vec![self.item()] };
        let element = match (function, &items[..]) {
            (None, &[item]) => Element::Item(item),
            (Some("qualified"), &[Item::Attr(slot)]) => Element::Qualified(slot),
            (Some("type" | "qualified"), &[item]) => Element::Types(item),
            (Some("functional-type"), &[inputs, results]) => Element::FunctionalType(inputs, results),
            _ => panic!("wrong number of arguments before '{}' in the format of '{}'", self.rest, self.decl.name),
        };
        (element, Some(items[0]))
    }

    /// A list of items in parentheses. `type($x)` counts as `$x`.
    fn arguments(&mut self) -> Vec<Item> {
        self.expect("(");
        let mut items = Vec::new();
        while !self.eat(")") {
            if self.eat("type") {
                items.extend(self.arguments())
            } else {
                items.push(self.item())
            }
            self.eat(",");
        }
        items
    }

    fn item(&mut self) -> Item {
        fn find<R>(fields: &[Field<R>], name: &str, item: fn(usize) -> Item) -> Option<Item> {
            fields.iter().position(|field| field.name == name).map(item)
        }
        let (decl, is_field, name) = (self.decl, self.eat("$"), self.word());
        let item = match name {
            "operands" if !is_field => Some(Item::AllOperands),
            "results" if !is_field => Some(Item::AllResults),
            _ => find(decl.operands, name, Item::Operands)
                .or(find(decl.results, name, Item::Results))
                .or(find(decl.attrs, name, Item::Attr))
                .or(find(decl.regions, name, Item::Regions))
                .or(find(decl.edges, name, Item::Edges)),
        };
        if let Some(Item::Attr(slot)) = item {
            self.spelled.push(decl.attrs[slot].name);
        }
        item.unwrap_or_else(|| panic!("the format of '{}' names no field at '{name}{}'", decl.name, self.rest))
    }
}
