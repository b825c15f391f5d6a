//! Finding the op that a symbol names.

use rustc_hash::FxHashMap;

use crate::{Body, Name, Op, Traits};

/// The symbols defined directly in one body.
#[derive(Default)]
pub struct SymbolTable {
    ops: FxHashMap<Name, Op>,
    /// The first op that defines a name again.
    pub(crate) redefinition: Option<Op>,
}

impl SymbolTable {
    /// The symbols of `module`.
    pub fn new(module: &Body) -> Self {
        let mut table = Self::default();
        for op in module.blocks(module.root()).flat_map(|block| module.ops(block)) {
            if module.symbol_name(op).is_some_and(|name| table.ops.insert(name, op).is_some()) {
                table.redefinition.get_or_insert(op);
            }
        }
        table
    }

    /// The op that defines `name`.
    #[inline]
    pub fn get(&self, name: Name) -> Option<Op> {
        self.ops.get(&name).copied()
    }
}

/// The nearest symbol table around a body, frozen while bodies are edited. The bodies of its ops may be lent out.
#[derive(Clone, Copy, Default)]
pub struct Symbols<'a>(Option<(&'a Body, &'a SymbolTable)>);

impl<'a> Symbols<'a> {
    /// The symbols in `table`, which was made of `module`.
    pub fn new(module: &'a Body, table: &'a SymbolTable) -> Self {
        Self(Some((module, table)))
    }

    /// The op that defines `name`, and the body that holds that op.
    #[inline]
    pub fn get(self, name: Name) -> Option<(&'a Body, Op)> {
        let (module, table) = self.0?;
        Some((module, table.get(name)?))
    }

    /// Calls `work` with the symbols that the bodies nested in `body` see: its own if it has a table, or else these.
    pub fn inside<T>(self, body: &Body, work: impl FnOnce(Symbols) -> T) -> T {
        if body.owner().traits.contains(Traits::SYMBOL_TABLE) {
            work(Symbols::new(body, &SymbolTable::new(body)))
        } else {
            work(self)
        }
    }

    pub(crate) fn table(self) -> Option<&'a SymbolTable> {
        self.0.map(|(_, table)| table)
    }
}

impl Body {
    /// The symbol that `op` defines.
    pub fn symbol_name(&self, op: Op) -> Option<Name> {
        self.may_have(op, Traits::SYMBOL).then(|| self.as_str(self.attr(op, "sym_name")?))?
    }
}
