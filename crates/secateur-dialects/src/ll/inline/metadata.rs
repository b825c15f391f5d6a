//! The metadata of one copy: locations that say where it was inlined, and identities of its own.

use rustc_hash::FxHashMap;
use secateur_ir::interface::Caller;
use secateur_ir::{Attr, Body, Context, List, Loc, Name, Op, Place, Type, recurse};

use super::attr_of;
use crate::ll::metadata::{Metadata, Node, debug_node};
use crate::ll::{AsMetadata, CallSite, DebugRecord, Facts};

const SCOPE_DECLARATION: &[u8] = b"llvm.experimental.noalias.scope.decl";

pub(super) struct Renewal {
    /// The caller's name and revision, which tell this copy from all others.
    copy: (Attr, u64),
    call: Loc,
    /// What the locations of the copy become.
    moved: FxHashMap<Attr, Attr>,
    /// What the nodes that stand for something, such as a scope or an inlined call, become.
    renewed: FxHashMap<Attr, Attr>,
}

impl Renewal {
    pub fn new(ir: &Body, caller: &Caller, call: Op) -> Self {
        let copy = (attr_of(&caller.op, "sym_name").expect("a function has a name"), ir.revision());
        Self { copy, call: ir.loc(call), moved: FxHashMap::default(), renewed: FxHashMap::default() }
    }

    /// `node` as a `distinct` one that stands for `original` in this copy alone.
    fn distinct(&self, cx: &Context, original: Attr, node: Node) -> Attr {
        let identity = cx.array_attr([self.copy.0, cx.int_attr(Type::I64, self.copy.1 as i64), original]);
        Node { identity: Some(identity), ..node }.intern(cx)
    }

    /// Code that has no location takes the call's, and all code has none if the call has none.
    pub fn relocate(&mut self, cx: &Context, loc: Loc) -> Loc {
        match (debug_node(cx, loc), debug_node(cx, self.call)) {
            (Some(location), Some(call)) => self.location(cx, location, call).map_or(self.call, Loc::of),
            (None, None) => loc,
            _ => self.call,
        }
    }

    fn location(&mut self, cx: &Context, location: Attr, call: Attr) -> Option<Attr> {
        if let Some(&moved) = self.moved.get(&location) {
            return Some(moved);
        }
        let moved = self.extended(cx, location, call)?.intern(cx);
        self.moved.insert(location, moved);
        Some(moved)
    }

    /// `location`, with `call` at the end of its chain of inlined calls.
    fn extended<'a>(&mut self, cx: &'a Context, location: Attr, call: Attr) -> Option<Node<'a>> {
        let mut node = Node::read(cx, location).filter(|node| node.kind == b"DILocation")?;
        let inner =
            node.get("inlinedAt").filter(|&at| !matches!(Metadata::of(cx, at), Some(Metadata::Inline(b"null"))));
        let outer = inner.unwrap_or(call);
        if !self.renewed.contains_key(&outer) {
            // A chain that leads back to itself ends here.
            self.renewed.insert(outer, call);
            let link = if inner.is_some() { recurse(|| self.extended(cx, outer, call)) } else { Node::read(cx, call) };
            self.renewed.insert(outer, self.distinct(cx, outer, link?));
        }
        node.set("inlinedAt", self.renewed[&outer]);
        Some(node)
    }

    /// Renews the metadata of `op`, other than its location.
    pub fn renew(&mut self, ir: &mut Body, op: Op) {
        let cx = ir.context().clone();
        if let Some(id) = ir.view::<DebugRecord>(op).and_then(|record| record.id) {
            ir.set_attr(op, "id", self.identity(&cx, id));
        }
        let intrinsic = CallSite::of(ir, op).filter(|call| call.facts.contains(Facts::INTRINSIC));
        if let Some(CallSite { callee: Some(name), args: &[arg], .. }) = intrinsic
            && cx[name] == *SCOPE_DECLARATION
            && let Some(AsMetadata { shape: Some(scopes), .. }) = ir.def(arg)
        {
            let mut scopes = AsMetadata::new(&[]).with("shape", self.scopes(&cx, scopes)).result(ir.ty(arg));
            let scopes = ir.insert(Place::Before(op), &mut scopes, Loc::UNKNOWN);
            ir.set_operand(op, 0, ir.result(scopes));
        }
        let entries = cx.as_dict(ir.dict(op)).unwrap_or_default();
        let renew = |&(kind, node): &(Name, Attr)| match &cx[kind] {
            b"alias.scope" | b"noalias" => (kind, self.scopes(&cx, node)),
            b"DIAssignID" => (kind, self.identity(&cx, node)),
            b"llvm.loop" => (kind, self.loop_id(&cx, node).unwrap_or(node)),
            _ => (kind, node),
        };
        let renewed: List<_> = entries.iter().map(renew).collect();
        if renewed[..] != *entries {
            ir.set_dict(op, cx.dict_attr(renewed));
        }
    }

    fn scopes(&mut self, cx: &Context, list: Attr) -> Attr {
        let Some(mut node) = Node::read(cx, list) else { return list };
        node.fields.iter_mut().for_each(|(_, scope)| *scope = self.identity(cx, *scope));
        Node { identity: None, ..node }.intern(cx)
    }

    /// A node like `original`, such as an alias scope, that is not the same. Nor are those inside it, such as a domain.
    fn identity(&mut self, cx: &Context, original: Attr) -> Attr {
        if let Some(&renewed) = self.renewed.get(&original) {
            return renewed;
        }
        let Some(mut node) = Node::read(cx, original) else { return original };
        self.renewed.insert(original, original);
        node.fields.iter_mut().for_each(|(_, field)| *field = recurse(|| self.identity(cx, *field)));
        let renewed = self.distinct(cx, original, node);
        self.renewed.insert(original, renewed);
        renewed
    }

    /// The properties of a loop with its locations moved, if it has any.
    fn loop_id(&mut self, cx: &Context, original: Attr) -> Option<Attr> {
        let (mut node, mut has_location) = (Node::read(cx, original)?, false);
        node.fields.retain_mut(|(_, field)| {
            if Node::read(cx, *field).is_none_or(|field| field.kind != b"DILocation") {
                return true;
            }
            has_location = true;
            let moved = debug_node(cx, self.relocate(cx, Loc::of(*field)));
            moved.map(|moved| *field = moved).is_some()
        });
        has_location.then(|| self.distinct(cx, original, node))
    }
}
