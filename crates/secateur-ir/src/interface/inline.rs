//! What inlining needs to know of a kind of function.

use crate::{Body, Context, Loc, LocKind, NewOp, Op, OpDecl, Place, Value};

/// A [`Function`](super::Function) whose body can take the place of a call in another of its kind.
///
/// A call that is a terminator goes on along its first edge when the callee returns.
pub struct Inlining {
    /// The [`Traits::JUMP`](crate::Traits::JUMP) op that stands in for a return.
    pub jump: &'static OpDecl,
    /// Whether a function, given with the body that holds it and with its own, can run inside another at all.
    pub is_movable: fn(module: &Body, function: Op, body: &Body) -> bool,
    /// The most ops that a call is worth. `None` if it must stay.
    pub limit: fn(&Body, &Site) -> Option<usize>,
    /// Whether a callee that is small enough suits the call and its caller.
    pub admits: fn(&Body, &Site, &Caller) -> bool,
    /// Whether `replace` frees the stack memory that is allocated as the copy runs. If not, a callee that allocates
    /// any is only inlined where it runs once. Slots of fixed size go to the caller's entry in either case.
    pub frees_stack: bool,
    /// Puts what must come first before the call, has the callee copied, and adapts the copy to its new place. The
    /// pass then erases the call.
    pub replace: fn(&mut Body, &Site, &mut Caller, Copier),
}

/// A call that may be inlined.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    /// The call.
    pub call: Op,
    /// The body that holds the caller and the callee.
    pub module: &'a Body,
    /// The function that is called.
    pub callee: Op,
    /// Its body.
    pub body: &'a Body,
    /// Whether the copy allocates stack memory as it runs. Known by the time of [`Inlining::admits`].
    pub grows_stack: bool,
}

/// The function that calls are inlined into, while its module cannot be edited.
pub struct Caller {
    /// Its op. Changes to the declared attributes are written back.
    pub op: NewOp,
    /// Its location.
    pub loc: Loc,
    /// Whether it may be running more than once at a time on one stack.
    pub may_recurse: bool,
}

/// Copies the callee to its call, with these arguments and this change to each location. It is called once.
pub type Copier<'a> = &'a mut dyn FnMut(&mut Body, &[Value], Relocate) -> Copied;

/// Gives the location of a copy from that of its original.
pub type Relocate<'a> = &'a mut dyn FnMut(&Context, Loc) -> Loc;

/// Where a copy is.
pub struct Copied {
    /// The index of its first op. All ops with later handles are part of it.
    pub first_op: usize,
    /// Where control goes on when it is done.
    pub end: Place,
}

impl Inlining {
    /// For MLIR's conventions: `no_inline` on a function or call keeps it, and locations record the call site.
    pub const fn new(jump: &'static OpDecl) -> Self {
        Self {
            jump,
            is_movable: |module, function, _| module.attr(function, "no_inline").is_none(),
            limit: |ir, site| ir.attr(site.call, "no_inline").is_none().then_some(usize::MAX),
            admits: |_, _, _| true,
            frees_stack: false,
            replace: |ir, site, _, copy| {
                let (args, call) = (ir.call_args(site.call).to_vec(), ir.loc_attr(ir.loc(site.call)));
                copy(ir, &args, &mut |cx, loc| cx.intern_loc(LocKind::CallSite(cx.loc_attr(loc), call)));
            },
        }
    }
}

/// An op that is valid in the root region of any function, but not in every nested one. The function is given the
/// op's body and the op, then another body and a call of the first, and says whether the op can stand at that call.
pub struct Portable(pub fn(&Body, Op, &Body, Op) -> bool);

/// An op that runs for so long that a call around it costs nothing, such as a loop over whole tensors. A function that
/// holds one is not worth inlining where that makes the program larger.
pub struct Heavy;
