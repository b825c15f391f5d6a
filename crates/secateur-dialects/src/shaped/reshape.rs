//! What `expand_shape` and `collapse_shape` do alike on tensors and on memrefs. Chains of them become one op or none.

use secateur_ir::{Attr, Body, Folded, NewOp, Op, OpDecl, Result, Rewriter, Value, ensure, folded};

use super::index_list::{self, Index, IndexList, Indices};
use super::reassociation::Groups;
use super::{Kind, layout, shape};
use crate::arith::MulI;

/// The sizes of the result of an `expand_shape`.
pub(crate) fn output_sizes(ir: &Body, op: Op) -> IndexList<'_> {
    IndexList::of(ir, op, 1, 1)
}

/// Sets the sizes of the result of an `expand_shape`.
pub(crate) fn set_output_sizes(ir: &mut Body, op: Op, sizes: &[Index]) {
    index_list::store(ir, op, "sizes", 1, sizes);
}

/// Checks all but the layouts of an `expand_shape`, and gives its groups.
pub(crate) fn check_expand(ir: &Body, op: Op) -> Result<Groups> {
    let (source, result) = (ir.operands(op)[0], ir.result(op));
    let (sizes, high) = (output_sizes(ir, op), shape::of(ir, result));
    sizes.verify("output sizes", high.len())?;
    ensure!(shape::agree(&sizes.extents().collect::<shape::Shape>(), high), "lists other sizes than its result has");
    shape::check_elements(ir, ir.ty(source), ir.ty(result))?;
    Groups::checked(ir, op, high, shape::of(ir, source))
}

/// Checks all but the layouts of a `collapse_shape`, and gives its groups.
pub(crate) fn check_collapse(ir: &Body, op: Op) -> Result<Groups> {
    let (source, result) = (ir.operands(op)[0], ir.result(op));
    shape::check_elements(ir, ir.ty(source), ir.ty(result))?;
    Groups::checked(ir, op, shape::of(ir, source), shape::of(ir, result))
}

/// A reshape that changes nothing, or that undoes the one before it, gives what they started from.
pub(crate) fn fold<K: Kind>(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    super::fold_same_type(ir, op, constants).or_else(|| {
        let expands = ir.decl(op) == K::EXPAND;
        let inner = ir.definer(ir.operands(op)[0])?;
        (ir.decl(inner) == if expands { K::COLLAPSE } else { K::EXPAND }).then_some(())?;
        let start = Some(ir.operands(inner)[0]).filter(|&start| ir.ty(start) == ir.ty(ir.result(op)))?;
        let (sizes, groups) = (shape::of(ir, start), Groups::of(ir, op));
        let is_decided = |sizes: &[_]| shape::dynamic_count(sizes) < if sizes.contains(&Some(0)) { 1 } else { 2 };
        let is_inverse =
            groups == Groups::of(ir, inner) && (!expands || groups.iter().all(|at| is_decided(&sizes[at])));
        (is_inverse || is_decided(sizes)).then(|| folded(start))?
    })
}

/// The `decl` that defines the source of `op`, and its own source, if all that they touch is row-major.
fn inner(ir: &Body, op: Op, decl: &OpDecl) -> Option<(Op, Value)> {
    let inner = ir.definer(ir.operands(op)[0]).filter(|&inner| ir.decl(inner) == decl)?;
    let start = ir.operands(inner)[0];
    [start, ir.result(inner)].iter().all(|&value| layout::is_identity(ir, ir.ty(value))).then_some((inner, start))
}

/// Makes `op` reshape `source` by `groups`.
fn restart(rw: &mut Rewriter, op: Op, source: Value, groups: &Groups) -> Option<()> {
    let groups = groups.attr(rw);
    rw.set_operand(op, 0, source);
    rw.set_slot(op, 0, Some(groups));
    Some(())
}

/// `collapse(collapse(x))` is one `collapse(x)`, and so for `expand`.
pub(crate) fn merge_reshapes(rw: &mut Rewriter, op: Op) -> Option<()> {
    let (inner, start) = inner(rw, op, rw.decl(op))?;
    let (first, second) = (Groups::of(rw, inner), Groups::of(rw, op));
    let (from, to) = (shape::of(rw, start), shape::of(rw, rw.result(op)));
    let (groups, high, low) =
        if from.len() > to.len() { (first.then(&second), from, to) } else { (second.then(&first), to, from) };
    groups.check(high, low).ok()?;
    restart(rw, op, start, &groups)
}

/// `collapse(expand(x))` is one reshape of `x`, if the groups of one lie within those of the other.
pub(crate) fn collapse_of_expand<K: Kind>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let ((expand, start), result) = (inner(rw, op, K::EXPAND)?, rw.result(op));
    let (from, to) = (shape::of(rw, start), shape::of(rw, result));
    let (split, merged) = (Groups::of(rw, expand), Groups::of(rw, op));
    if from.len() == to.len() {
        return (split == merged).then(|| K::replace(rw, op, start))?;
    }
    if from.len() > to.len() {
        let groups = split.up_to(&merged).filter(|groups| groups.check(from, to).is_ok())?;
        return restart(rw, op, start, &groups);
    }
    let groups = merged.up_to(&split).filter(|groups| groups.check(to, from).is_ok())?;
    let (factors, to) = (output_sizes(rw, expand).to_list(), shape::Shape::from_slice(to));
    let size = |(group, size): (_, Option<i64>)| size.map_or_else(|| product(rw, &factors[group]), Index::Static);
    let sizes: Indices = merged.iter().zip(to).map(size).collect();
    let new = NewOp::new(K::EXPAND).group(&[start]).with("reassociation", groups.attr(rw)).result(rw.ty(result));
    rw.replace_with(op, index_list::append(rw, new, "static_sizes", &sizes))
}

/// The product of `factors`, of which there is at least one, as a value.
fn product(rw: &mut Rewriter, factors: &[Index]) -> Index {
    let mut product = factors[0].materialize(rw);
    for factor in &factors[1..] {
        let factor = factor.materialize(rw);
        product = rw.value(MulI::new(product, factor));
    }
    Index::Dynamic(product)
}

/// `expand(collapse(x))` is one reshape of `x`, if the sizes show which dimensions belong together.
pub(crate) fn expand_of_collapse<K: Kind>(rw: &mut Rewriter, op: Op) -> Option<()> {
    let ((collapse, start), result) = (inner(rw, op, K::COLLAPSE)?, rw.result(op));
    let (from, to) = ((shape::of(rw, start), Groups::of(rw, collapse)), (shape::of(rw, result), Groups::of(rw, op)));
    let collapses = (from.0.len() != to.0.len()).then_some(from.0.len() > to.0.len())?;
    let ((high, high_groups), (low, low_groups)) = if collapses { (from, to) } else { (to, from) };
    let mut groups = Groups::default();
    if high_groups.iter().next().is_none() {
        groups.extend_matching(high, low)?;
    }
    high_groups.iter().zip(low_groups.iter()).try_for_each(|(a, b)| groups.extend_matching(&high[a], &low[b]))?;
    groups.check(high, low).ok()?;
    if !collapses {
        return restart(rw, op, start, &groups);
    }
    let new = NewOp::new(K::COLLAPSE).group(&[start]).with("reassociation", groups.attr(rw));
    rw.replace_with(op, new.result(rw.ty(result)))
}
