//! Finding the op that a symbol names.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::{Body, Name, Op, Traits};

/// The symbols defined directly in one body. It is filled when it is first asked, as many passes never do that.
#[derive(Default)]
pub struct SymbolTable(OnceLock<Definitions>);

#[derive(Default)]
struct Definitions {
    ops: FxHashMap<Name, Op>,
    /// The first op that defines a name again.
    redefinition: Option<Op>,
}

impl Definitions {
    fn of(module: &Body) -> Self {
        let mut found = Self::default();
        for op in module.blocks(module.root()).flat_map(|block| module.ops(block)) {
            if module.symbol_name(op).is_some_and(|name| found.ops.insert(name, op).is_some()) {
                found.redefinition.get_or_insert(op);
            }
        }
        found
    }
}

/// The nearest symbol table around a body, frozen while bodies are edited. The bodies of its ops may be lent out.
#[derive(Clone, Copy, Default)]
pub struct Symbols<'a>(Option<(&'a Body, &'a SymbolTable)>);

impl<'a> Symbols<'a> {
    /// The symbols of `module`, remembered in `table`, which no other module may use.
    pub fn new(module: &'a Body, table: &'a SymbolTable) -> Self {
        Self(Some((module, table)))
    }

    #[inline]
    fn definitions(self) -> Option<(&'a Body, &'a Definitions)> {
        self.0.map(|(module, table)| (module, table.0.get_or_init(|| Definitions::of(module))))
    }

    /// The op that defines `name`, and the body that holds that op.
    #[inline]
    pub fn get(self, name: Name) -> Option<(&'a Body, Op)> {
        let (module, definitions) = self.definitions()?;
        Some((module, *definitions.ops.get(&name)?))
    }

    /// Calls `work` with the symbols that the bodies nested in `body` see: its own if it has a table, or else these.
    pub fn inside<T>(self, body: &Body, work: impl FnOnce(Symbols) -> T) -> T {
        if body.owner().traits.contains(Traits::SYMBOL_TABLE) {
            work(Symbols::new(body, &SymbolTable::default()))
        } else {
            work(self)
        }
    }

    pub(crate) fn are_known(self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn redefinition(self) -> Option<Op> {
        self.definitions()?.1.redefinition
    }
}

impl Body {
    /// The symbol that `op` defines.
    pub fn symbol_name(&self, op: Op) -> Option<Name> {
        self.may_have(op, Traits::SYMBOL).then(|| self.as_str(self.attr(op, "sym_name")?))?
    }
}
