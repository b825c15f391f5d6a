//! The bodies and symbols of a program, and the ops that call or name each symbol.

mod build;
mod names;
mod reach;

use std::ops::Index;

use rustc_hash::{FxHashMap, FxHashSet};
use secateur_ir::interface::{Definition, Function, Visibility};
use secateur_ir::{Attr, Body, Context, Name, Op, Result};

pub use self::reach::LiveSymbols;
use crate::{Env, each_body};

/// The bodies and symbols inside one body, at any depth. It borrows nothing, and does not follow edits.
#[derive(Default)]
pub struct SymbolGraph {
    /// Each comes after the one that holds it.
    bodies: Vec<BodyNode>,
    symbols: Vec<SymbolNode>,
    /// By the body that is the table.
    by_name: FxHashMap<(BodyId, Name), SymbolId>,
    by_host: FxHashMap<(BodyId, Op), BodyId>,
}

macro_rules! ids {
    ($($(#[$doc:meta])* $id:ident => $list:ident: $node:ty,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(u32);

        impl secateur_ir::Handle for $id {
            fn at(index: usize) -> Self {
                Self(index as u32)
            }

            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl Index<$id> for SymbolGraph {
            type Output = $node;

            fn index(&self, id: $id) -> &$node {
                &self.$list[id.0 as usize]
            }
        }
    )*};
}

ids! {
    /// A body in a [`SymbolGraph`].
    BodyId => bodies: BodyNode,
    /// A symbol in a [`SymbolGraph`].
    SymbolId => symbols: SymbolNode,
}

impl BodyId {
    /// The body that the graph was made of.
    pub const ROOT: Self = Self(0);
}

/// What the graph knows of a body.
#[derive(Default)]
pub struct BodyNode {
    /// The op that owns it, and the body of that op. `None` for the root.
    pub host: Option<(BodyId, Op)>,
    /// The symbol that its op defines, if that stands directly in a table.
    pub symbol: Option<SymbolId>,
    /// The table in which its ops look names up: itself, or the nearest around it.
    pub table: Option<BodyId>,
    /// Its calls that name a function of that table and agree with it, in the order of their handles.
    pub calls: Vec<CallSite>,
    /// The other references to symbols that its ops make, in the order of their handles.
    pub mentions: Vec<Mention>,
    /// Constants that name symbols, but that only weak uses need, if any does. They keep nothing.
    pub weak_mentions: Vec<Mention>,
}

/// What the graph knows of a symbol that stands directly in a table.
pub struct SymbolNode {
    /// The body that holds it.
    pub table: BodyId,
    /// The op that defines it.
    pub op: Op,
    /// Its own body.
    pub body: Option<BodyId>,
    /// Who can refer to it. Never `Nested`: that is settled as public or private, by what is around the graph.
    pub visibility: Visibility,
    /// Whether it is a function whose body is the one that runs.
    pub is_exact: bool,
    /// The calls of it, each with the body that holds it.
    pub callers: Vec<(BodyId, Op)>,
    /// Whether anything but those calls names it.
    pub is_address_taken: bool,
}

impl SymbolNode {
    /// Whether its callers are its only users, here or anywhere.
    pub fn is_closed(&self) -> bool {
        self.visibility == Visibility::Private && !self.is_address_taken
    }
}

/// A direct call.
#[derive(Clone, Copy)]
pub struct CallSite {
    /// The call.
    pub op: Op,
    /// The function, which may be only declared.
    pub callee: SymbolId,
}

/// An attribute or a type of an op, in which symbols are named. [`SymbolGraph::named_by`] tells which.
#[derive(Clone, Copy)]
pub struct Mention {
    /// The op. The arguments of a block count as its last op's.
    pub op: Op,
    /// The attribute, or the wrapped type.
    pub attr: Attr,
}

/// The attributes that a search has been through, each with the table that it was read in.
#[derive(Default)]
pub struct Searched(FxHashSet<(BodyId, Attr)>);

impl SymbolGraph {
    /// Every body, each after the one that holds it.
    pub fn body_ids(&self) -> impl ExactSizeIterator<Item = BodyId> + use<> {
        (0..self.bodies.len() as u32).map(BodyId)
    }

    /// Every symbol. Those of one table are in the order of the text.
    pub fn symbol_ids(&self) -> impl ExactSizeIterator<Item = SymbolId> + use<> {
        (0..self.symbols.len() as u32).map(SymbolId)
    }

    /// The body behind each id, given the unedited `root`.
    pub fn bodies<'a>(&self, root: &'a Body) -> Vec<&'a Body> {
        let mut bodies = vec![root];
        for (holder, op) in self.bodies.iter().filter_map(|node| node.host) {
            bodies.push(bodies[holder.0 as usize].body(op).expect("the graph is of this program"));
        }
        bodies
    }

    /// The body that `op`, of the body `holder`, owns.
    pub fn body_of(&self, holder: BodyId, op: Op) -> Option<BodyId> {
        self.by_host.get(&(holder, op)).copied()
    }

    /// Whether anything but its known callers may run `body`, or they may run another in its place.
    pub fn is_open(&self, body: BodyId) -> bool {
        !self[body].symbol.is_some_and(|symbol| self[symbol].is_closed() && self[symbol].is_exact)
    }

    /// The symbol that `name` means to the ops of the body `from`.
    pub fn lookup(&self, from: BodyId, name: Name) -> Option<SymbolId> {
        self.by_name.get(&(self[from].table?, name)).copied()
    }

    /// The symbols that `attr` names in the body `from`. Parts that were searched before are left out, so a large
    /// attribute that many ops share costs its size once.
    pub fn named_by(&self, cx: &Context, from: BodyId, attr: Attr, searched: &mut Searched) -> Vec<SymbolId> {
        let Some(table) = self[from].table else { return Vec::new() };
        let (mut found, mut pending) = (Vec::new(), vec![attr]);
        while let Some(attr) = pending.pop() {
            if !searched.0.insert((table, attr)) {
                continue;
            }
            pending.extend(names::parts(cx, attr));
            for path in names::paths(cx, attr) {
                let mut inside = Some(table);
                found.extend(path.into_iter().map_while(|name| {
                    let symbol = *self.by_name.get(&(inside?, name))?;
                    inside = self[symbol].body;
                    Some(symbol)
                }));
            }
        }
        found
    }

    /// Calls `work` on every body, in parallel, each after those inside it.
    pub fn edit_bodies(&self, root: &mut Body, env: Env, work: impl Fn(BodyId, &mut Body, Env) + Sync) -> Result {
        self.edit_from(BodyId::ROOT, root, env, &work)
    }

    fn edit_from(
        &self,
        id: BodyId,
        ir: &mut Body,
        env: Env,
        work: &(impl Fn(BodyId, &mut Body, Env) + Sync),
    ) -> Result {
        each_body(ir, env, |op, body, env| self.edit_from(self.by_host[&(id, op)], body, env, work))?;
        work(id, ir, env);
        Ok(())
    }
}

fn is_exact_function(module: &Body, op: Op) -> bool {
    let is_exact = |function: &Function| (function.definition)(module, op) == Definition::Exact;
    module.has_body(op) && module.interface(op).is_some_and(is_exact)
}
