//! The basis of `affine.linearize_index` and `affine.delinearize_index`: a bound for each digit, or each but the first.

use secateur_ir::{Attr, Body, List, Op, Result, Rewriter, Type, Value, ensure};
use secateur_mlir::Directive;

use super::{Delinearize, Linearize};
use crate::shaped::{Index, IndexList, Indices, index_list};

/// The bound of a digit. Only the first may have none.
pub type Bound = Option<Index>;

/// `(4, %n)`
pub(super) const SYNTAX: Directive = Directive {
    name: "Basis",
    parse: |p, draft, items| {
        let (values, numbers) = index_list::split(p.cx, &index_list::parse(p, "(", ")")?);
        draft.set_operands(items[0], &values);
        draft.set_attr(items[1], numbers);
        Ok(())
    },
    print: |p, op, _| {
        let basis = stored(p.ir, op);
        index_list::print(p.text("("), basis.iter());
        p.text(")");
    },
};

fn stored(ir: &Body, op: Op) -> IndexList<'_> {
    IndexList::of(ir, op, 1, 0)
}

/// The results of the one op, or the first operands of the other.
pub fn digits(ir: &Body, op: Op) -> &[Value] {
    if ir.is::<Delinearize>(op) { ir.results(op) } else { &ir.operands(op)[ir.operand_range(op, 0)] }
}

/// The bound of each digit.
pub fn bounds(ir: &Body, op: Op) -> List<Bound> {
    let basis = stored(ir, op);
    std::iter::repeat_n(None, digits(ir, op).len() - basis.len()).chain(basis.iter().map(Some)).collect()
}

pub(super) fn verify(ir: &Body, op: Op) -> Result {
    let (basis, digits) = (stored(ir, op), digits(ir, op).len());
    ensure!(
        digits > 0 && (basis.len()..=basis.len() + 1).contains(&digits),
        "needs an index for each element of its basis, and at most one more"
    );
    basis.verify("basis elements", basis.len())?;
    ensure!(ir.is::<Linearize>(op) || basis.extents().flatten().all(|bound| bound > 0), "needs a positive basis");
    Ok(())
}

/// A positive constant in the basis is written as a number.
pub(super) fn make_basis_static(rw: &mut Rewriter, op: Op) -> Option<()> {
    let old = stored(rw, op);
    old.values().iter().find(|&&bound| rw.const_i64(bound).is_some_and(|bound| bound > 0))?;
    let basis: Indices = old.iter().map(|bound| bound.resolved_if(rw, |bound| bound > 0)).collect();
    index_list::store(rw, op, "basis", 0, &basis);
    Some(())
}

/// The digits of `index`: itself, or the results of a new op.
pub(super) fn delinearize(rw: &mut Rewriter, index: Value, bounds: &[Bound]) -> List<Value> {
    if bounds.len() == 1 {
        return List::from_elem(index, 1);
    }
    let (values, numbers) = index_list::split(rw, &bounds.iter().flatten().copied().collect::<Indices>());
    let new =
        Delinearize::new(index, &values).with("static_basis", numbers).results(bounds.iter().map(|_| Type::INDEX));
    let op = rw.create(new);
    rw.results(op).into()
}

/// The index that has `digits`: zero, the only one, or the result of a new op.
pub(super) fn linearize(rw: &mut Rewriter, digits: &[(Value, Bound)], disjoint: bool) -> Value {
    match digits {
        [] => rw.make_int(0, Type::INDEX),
        &[(digit, _)] => digit,
        _ => {
            let (digits, bounds): (List<_>, List<Bound>) = digits.iter().copied().unzip();
            let (values, numbers) = index_list::split(rw, &bounds.into_iter().flatten().collect::<Indices>());
            let new = Linearize::new(&digits, &values).with("static_basis", numbers);
            rw.value(new.with("disjoint", disjoint.then_some(Attr::UNIT)))
        }
    }
}
