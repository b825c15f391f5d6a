//! What a rule edits through.

use std::ops::{Deref, DerefMut};

use crate::{Attr, Body, Dialect, Int, Loc, NewOp, Op, Place, Scalar, Symbols, Type, Value, Values};

/// A body, with a place and a location for new ops.
///
/// A rule first matches, with `?` and `let ... else`, and only then edits. The methods that finish a rewrite return
/// `Some(())`, so that a rule can end with one.
pub struct Rewriter<'a> {
    body: &'a mut Body,
    /// The symbols around the body.
    pub symbols: Symbols<'a>,
    /// Where new ops go.
    pub place: Place,
    /// The location of new ops.
    pub loc: Loc,
    dialect: fn() -> &'static Dialect,
}

impl<'a> Rewriter<'a> {
    /// A rewriter that puts new ops before `op`, with its location.
    #[inline]
    pub fn new(body: &'a mut Body, symbols: Symbols<'a>, op: Op) -> Self {
        Self { place: Place::Before(op), loc: body.loc(op), dialect: body.decl(op).dialect, body, symbols }
    }

    /// Puts the ops that follow at `place`.
    pub fn at(&mut self, place: Place) -> &mut Self {
        self.place = place;
        self
    }

    /// Creates an op. Several come out in the order of their creation.
    pub fn create(&mut self, mut new: NewOp) -> Op {
        let op = self.body.insert(self.place, &mut new, self.loc);
        if let Place::After(_) | Place::Start(_) = self.place {
            self.place = Place::After(op);
        }
        op
    }

    /// Creates an op, and gives its first result.
    pub fn value(&mut self, new: NewOp) -> Value {
        let op = self.create(new);
        self.result(op)
    }

    /// Creates a constant, in the dialect of the op being rewritten if that has one.
    ///
    /// # Panics
    /// If no dialect has an op for it. Ask [`Context::constant_op`](crate::Context::constant_op) when in doubt.
    pub fn make_constant(&mut self, value: Attr, ty: Type) -> Value {
        let dialect = (self.dialect)();
        let new = self.constant_op(dialect, value, ty).or_else(|| self.any_constant_op(dialect, value, ty));
        self.value(new.unwrap_or_else(|| panic!("no op produces the constant {}", self.show_attr(value))))
    }

    /// Creates a scalar constant, or a splat of a type with static shape.
    pub fn make_splat(&mut self, scalar: impl Into<Scalar>, ty: Type) -> Value {
        self.make_constant(self.splat_attr(ty, scalar).expect("a splat has a static shape"), ty)
    }

    /// Creates an integer constant, or a splat of a type with static shape.
    pub fn make_int(&mut self, value: i64, ty: Type) -> Value {
        self.make_splat(Int::new(self.int_width(self.element(ty)).expect("an integer type"), value), ty)
    }

    /// Replaces the results of `op` by `values`, and erases it.
    pub fn replace(&mut self, op: Op, values: &[Value]) -> Option<()> {
        assert_eq!(self.results(op).len(), values.len(), "each result of '{}' needs a replacement", self.op_name(op));
        for (index, &value) in values.iter().enumerate() {
            let result = self.results(op)[index];
            self.replace_uses(result, value);
        }
        self.erase(op);
        Some(())
    }

    /// Replaces `op` by a new op.
    pub fn replace_with(&mut self, op: Op, new: NewOp) -> Option<()> {
        let new = self.create(new);
        self.replace(op, &Values::from_slice(self.results(new)))
    }
}

impl Deref for Rewriter<'_> {
    type Target = Body;

    #[inline]
    fn deref(&self) -> &Body {
        self.body
    }
}

impl DerefMut for Rewriter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Body {
        self.body
    }
}
