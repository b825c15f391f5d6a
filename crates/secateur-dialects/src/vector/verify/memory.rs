//! Checking loads, stores and prints.

use secateur_ir::{Body, Op, Result, Value, View, ensure};

use super::check_type;
use crate::shaped::layout::{self, Strided};
use crate::shaped::{self, shape};
use crate::vector::Print;
use crate::vector::dims::{self, Dim};

/// Whether the elements of each row of `base` are known to be neighbours.
pub fn has_dense_rows(ir: &Body, base: Value) -> bool {
    Strided::of(ir, ir.ty(base)).is_some_and(|layout| layout.strides.last().is_none_or(|&stride| stride == Some(1)))
}

/// Checks a load or store of `vector`, given its base and then its indices.
pub fn plain(ir: &Body, address: &[Value], vector: Value) -> Result {
    let (base, held) = (address[0], ir.element(ir.ty(address[0])));
    let is_single = dims::of(ir, vector).iter().all(|&dim| dim == Dim::UNIT);
    let is_dense = is_single || has_dense_rows(ir, base) || layout::is_unknown(ir, ir.ty(base));
    ensure!(is_dense, "needs a stride of 1 in the last dimension of '{}'", ir.show(ir.ty(base)));
    match ir.is_vector(held) {
        true => check_type(ir, "a vector", vector, held)?,
        false => shape::check_elements(ir, ir.ty(base), ir.ty(vector))?,
    }
    shaped::check_index_count(ir, base, address.len() - 1)
}

/// Checks an op that takes a base, indices, and then vectors of one shape, of which the last has the base's elements.
pub fn masked(ir: &Body, op: Op) -> Result {
    let (operands, indices) = (ir.operands(op), ir.operand_range(op, 1));
    let (base, last) = (operands[0], operands[operands.len() - 1]);
    let agree = operands[indices.end..].iter().all(|&vector| shape::of(ir, vector) == shape::of(ir, last));
    ensure!(agree, "needs the same shape in all its vectors");
    shape::check_elements(ir, ir.ty(base), ir.ty(last))?;
    shaped::check_index_count(ir, base, indices.len())
}

/// Checks that an op which writes `base` gives the new tensor, or nothing for a memref.
pub fn update(ir: &Body, op: Op, base: Value) -> Result {
    let result = ir.results(op).first();
    ensure!(result.is_some() == ir.is_tensor(ir.ty(base)), "needs a result for a tensor, and none for a memref");
    result.map_or(Ok(()), |&result| check_type(ir, "a result", result, ir.ty(base)))
}

pub fn type_cast(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    let [old, new] = [from, to].map(|ty| {
        let (outer, element) = (shape::of_type(ir, ty), ir.element(ty));
        let sizes = [outer, ir.shape(element).unwrap_or_default()].concat();
        (sizes, ir.element(element), layout::layout_and_space(ir, ty).1)
    });
    ensure!(shape::is_static(ir, from) && old == new, "cannot cast '{}' to '{}'", ir.show(from), ir.show(to));
    Ok(())
}

pub fn print(ir: &Body, op: Op) -> Result {
    let Print { source, punctuation, text, .. } = View::read(ir, op);
    ensure!(text.is_none() || (source.is_none() && punctuation.is_none()), "can print nothing else with a string");
    Ok(())
}
