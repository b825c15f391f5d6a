//! The symbols of a program, at every depth.

use std::ops::Index;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use secateur_ir::interface::{Function, Signature, Visibility};
use secateur_ir::{Attr, Body, Module, Name, Op, Traits};

/// The number of a [`Symbol`] in its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolId(pub(super) usize);

/// A function, a global or a module.
#[derive(Clone)]
pub struct Symbol<'a> {
    /// The body that holds its op.
    pub ir: &'a Body,
    /// The op that defines it.
    pub op: Op,
    /// Its name, after those of the modules around it: `outer::inner`.
    pub name: Rc<String>,
    /// Whether other programs can refer to it.
    pub is_public: bool,
    /// The table that it is in, and its own if it has one.
    tables: (usize, Option<usize>),
}

impl<'a> Symbol<'a> {
    /// Whether it is a function with a body.
    pub fn is_defined_function(&self) -> bool {
        self.ir.interface::<Function>(self.op).is_some() && self.ir.body(self.op).is_some()
    }

    /// The types of its parameters and results, if it is a function.
    pub fn signature(&self) -> Signature<'a> {
        self.ir
            .interface::<Function>(self.op)
            .map(|function| (function.signature)(self.ir, self.op))
            .unwrap_or_default()
    }
}

/// All the symbols of a program's modules.
#[derive(Default)]
pub struct SymbolIndex<'a> {
    pub(crate) module: Option<&'a Module>,
    symbols: Vec<Symbol<'a>>,
    names: FxHashMap<(usize, Name), SymbolId>,
    shared_globals: Vec<SymbolId>,
}

impl<'a> SymbolIndex<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        let (mut index, mut tables) =
            (Self { module: Some(module), ..Self::default() }, vec![(module.body(), String::new(), true)]);
        let mut table = 0;
        while let Some((ir, prefix, is_open)) = tables.get(table).cloned() {
            for op in ir.blocks(ir.root()).flat_map(|block| ir.ops(block)) {
                let name = ir.symbol_name(op);
                let full =
                    name.map_or_else(|| format!("{prefix}{}", tables.len()), |name| prefix.clone() + &ir.text(name));
                let is_public = is_open && matches!(ir.visibility(op), Visibility::Public | Visibility::Discardable);
                let inner = ir.body(op).filter(|_| ir.has(op, Traits::SYMBOL_TABLE));
                let own = inner.map(|_| tables.len());
                tables.extend(inner.map(|inner| (inner, format!("{full}::"), is_public)));
                if let Some(name) = name {
                    index.add(name, Symbol { ir, op, name: full.into(), is_public, tables: (table, own) });
                }
            }
            table += 1;
        }
        index
    }

    fn add(&mut self, name: Name, symbol: Symbol<'a>) {
        let id = SymbolId(self.symbols.len());
        self.names.insert((symbol.tables.0, name), id);
        self.shared_globals.extend((symbol.is_public && crate::semantics::is_variable(&symbol)).then_some(id));
        self.symbols.push(symbol);
    }

    /// Every symbol: those of the outermost module in their order, then those of the modules inside.
    pub fn all(&self) -> impl Iterator<Item = SymbolId> + use<> {
        (0..self.symbols.len()).map(SymbolId)
    }

    /// The globals that other programs can read and write.
    pub(super) fn shared_globals(&self) -> &[SymbolId] {
        &self.shared_globals
    }

    /// The symbol of the outermost module that is called `name`.
    pub fn named(&self, name: Name) -> Option<SymbolId> {
        self.names.get(&(0, name)).copied()
    }

    /// What `reference` names, in the body of the function `user`.
    pub fn resolve(&self, user: SymbolId, reference: Attr) -> Option<SymbolId> {
        let (last, modules) = self[user].ir.as_symbol_path(reference)?.split_last()?;
        let enter = |table, &name| self[*self.names.get(&(table, name))?].tables.1;
        self.names.get(&(modules.iter().try_fold(self[user].tables.0, enter)?, *last)).copied()
    }
}

impl<'a> Index<SymbolId> for SymbolIndex<'a> {
    type Output = Symbol<'a>;

    fn index(&self, id: SymbolId) -> &Symbol<'a> {
        &self.symbols[id.0]
    }
}
