//! A whole program.

use std::sync::Arc;

use crate::{Body, Context, Loc, Name, NewOp, Op, Place, Traits};

/// A whole program: one top-level op that owns a body, and the data that travels beside it.
#[derive(Clone)]
pub struct Module {
    /// A body that holds the top-level op alone.
    pub root: Body,
    /// The top-level op.
    pub op: Op,
    /// Entries of the file's resource section, in their order there.
    pub resources: Vec<Resource>,
}

/// One entry of a file's resource section.
#[derive(Clone)]
pub struct Resource {
    /// Whether it belongs to a tool and not to a dialect.
    pub external: bool,
    /// The dialect or tool.
    pub owner: Name,
    /// What attributes call it.
    pub key: Name,
    /// Its contents.
    pub value: ResourceValue,
}

/// The contents of a [`Resource`].
#[derive(Clone)]
pub enum ResourceValue {
    /// A flag.
    Bool(bool),
    /// Text.
    String(Vec<u8>),
    /// Raw data, after four bytes that give its alignment.
    Blob(Arc<Vec<u8>>),
}

impl Module {
    /// The program whose top-level op is `top`, which must come with its body.
    pub fn new(cx: &Arc<Context>, mut top: NewOp, loc: Loc) -> Self {
        assert!(top.decl.traits.contains(Traits::OWNS_BODY) && top.body.is_some(), "a module needs a body");
        let mut root = Body::new(cx, crate::FOREIGN);
        let block = root.add_block(root.root());
        let op = root.insert(Place::End(block), &mut top, loc);
        Self { root, op, resources: Vec::new() }
    }

    /// The body that holds the program's functions and globals.
    pub fn body(&self) -> &Body {
        self.root.body(self.op).expect("a module has a body")
    }

    /// The body that holds the program's functions and globals.
    pub fn body_mut(&mut self) -> &mut Body {
        self.root.body_mut(self.op).expect("a module has a body")
    }

    /// The number of ops at all depths, without pooled constants and debug records.
    pub fn op_count(&self) -> usize {
        self.root.op_count()
    }
}
