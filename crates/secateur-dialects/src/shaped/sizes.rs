//! What is known of the sizes of a tensor or memref, beyond its type.

use secateur_ir::{Attr, Body, Folded, Op, OpDecl, Result, Rewriter, Type, Value, ensure, folded};

use super::index_list::{self, Index, Indices};
use super::{Kind, shape};

/// The size of a dimension of an op's first result, if the op's operands give it.
pub struct SizeOf(pub fn(&Body, Op, usize) -> Option<Index>);

/// For an op whose operand group `sizes` has a value for each dynamic size of its result.
pub const FROM_OPERANDS: SizeOf = SizeOf(|ir, op, dim| listed(ir, op).nth(dim));

fn operands(ir: &Body, op: Op) -> &[Value] {
    &ir.operands(op)[ir.operand_range(op, ir.decl(op).group_of("sizes"))]
}

fn listed(ir: &Body, op: Op) -> impl Iterator<Item = Index> {
    index_list::mix(shape::of(ir, ir.result(op)).iter().copied(), operands(ir, op))
}

/// The size of the dimension `dim` of `value`, if its type or its definer tells.
pub fn size(ir: &Body, value: Value, dim: usize) -> Option<Index> {
    let from_definer = || ir.definer(value).and_then(|op| ir.interface::<SizeOf>(op)?.0(ir, op, dim));
    ir.shape(ir.ty(value))?.get(dim)?.map(Index::Static).or_else(from_definer)
}

/// Checks that the operand group `sizes` has a value for each dynamic size of the result.
pub fn verify(ir: &Body, op: Op) -> Result {
    let ty = ir.ty(ir.result(op));
    let (wanted, given) = (shape::dynamic_count(shape::of_type(ir, ty)), operands(ir, op).len());
    ensure!(wanted == given, "needs an operand for each dynamic size of '{}', but has {given}", ir.show(ty));
    Ok(())
}

/// `alloc(4) : ?xf32` is `cast(alloc() : 4xf32)`. A negative size stays dynamic, for no type can hold it.
pub fn make_sizes_static<K: Kind>(rw: &mut Rewriter, op: Op) -> Option<()> {
    make_static(rw, op, K::CAST)
}

/// The same, with the op that casts.
pub(crate) fn make_static(rw: &mut Rewriter, op: Op, cast: &'static OpDecl) -> Option<()> {
    rw.operands(op).iter().any(|&operand| rw.constant(operand).is_some()).then_some(())?;
    let sizes: Indices = listed(rw, op).map(|size| size.resolved_if(rw, |size| size >= 0)).collect();
    let (dynamic, result) = (index_list::values(&sizes), rw.result(op));
    (dynamic.len() < operands(rw, op).len()).then_some(())?;
    rw.set_group(op, "sizes", &dynamic);
    super::retype(rw, result, shape::with(rw, rw.ty(result), &index_list::extents(&sizes)), cast)
}

/// `dim(x, i)` is the size that the type or the definer of `x` gives.
pub(crate) fn fold_dim(ir: &Body, op: Op, constants: &[Option<Attr>]) -> Option<Folded> {
    match size(ir, ir.operands(op)[0], ir.as_i64(constants[1]?)?.try_into().ok()?)? {
        Index::Static(size) => folded(ir.int_attr(Type::INDEX, size)),
        Index::Dynamic(size) => folded(size),
    }
}

/// `rank(x)` is the rank of a ranked type.
pub(crate) fn fold_rank(ir: &Body, op: Op, _: &[Option<Attr>]) -> Option<Folded> {
    folded(ir.int_attr(Type::INDEX, ir.rank(ir.ty(ir.operands(op)[0]))? as i64))
}

/// Whether a `dim` op asks for a dimension that its source is known to have.
pub(crate) fn is_dim_in_range(ir: &Body, op: Op) -> bool {
    let [source, index] = ir.operand_array(op).expect("it has a source and an index");
    ir.rank(ir.ty(source)).zip(ir.const_i64(index)).is_some_and(|(rank, index)| (0..rank as i64).contains(&index))
}

/// Replaces a `dim` op by `size`, which is an integer or an index.
pub(crate) fn replace_dim(rw: &mut Rewriter, op: Op, size: Value) -> Option<()> {
    match rw.ty(size) {
        Type::INDEX => rw.replace(op, &[size]),
        _ => rw.replace_with(op, crate::arith::IndexCast::new(size).result(Type::INDEX)),
    }
}
