//! Checking what the fields of the ops cannot say, and the attributes that the dialect puts on others.

use secateur_ir::{Attr, AttrKind, AttrSite, Body, Effects, Op, Result, View, bail, ensure};

use super::{AllocTensor, Dealloc, MaterializeInDestination};
use crate::shaped::{self, shape, sizes};

pub(super) fn attribute(ir: &Body, op: Op, site: AttrSite, key: &str, value: Attr) -> Result {
    let is_valid = match (site, key) {
        (AttrSite::Op, "bufferization.manual_deallocation") => {
            ir.effects(op).intersects(Effects::ALLOCATE | Effects::FREE)
        }
        (AttrSite::Argument, "bufferization.writable") => matches!(value, Attr::TRUE | Attr::FALSE) && ir.has_body(op),
        (AttrSite::Argument, "bufferization.access") => {
            ir.as_str(value).is_some_and(|name| matches!(&ir[name], b"none" | b"read" | b"write" | b"read-write"))
        }
        (AttrSite::Argument, "bufferization.buffer_layout") => {
            matches!(ir[value], AttrKind::Map(_) | AttrKind::Strided(..) | AttrKind::Opaque(..))
        }
        (AttrSite::Result, _) => true,
        _ => bail!("cannot have the attribute '{key}' here"),
    };
    ensure!(is_valid, "cannot have '{key} = {}'", ir.show_attr(value));
    Ok(())
}

pub(super) fn alloc_tensor(ir: &Body, op: Op) -> Result {
    let AllocTensor { sizes, copy: Some(copy), result, .. } = View::read(ir, op) else { return sizes::verify(ir, op) };
    ensure!(sizes.is_empty(), "takes its sizes from the tensor that it copies");
    ensure!(ir.ty(copy) == ir.ty(result), "must have the type of the tensor that it copies");
    Ok(())
}

pub(super) fn dealloc(ir: &Body, op: Op) -> Result {
    let Dealloc { memrefs, conditions, retained, owned, .. } = View::read(ir, op);
    ensure!(memrefs.len() == conditions.len(), "needs a condition for each memref that it frees");
    ensure!(retained.len() == owned.len(), "needs a result for each memref that it retains");
    Ok(())
}

pub(super) fn materialize(ir: &Body, op: Op) -> Result {
    let MaterializeInDestination { source, dest, result, restrict, writable, .. } = View::read(ir, op);
    let tensor = Some(ir.ty(dest)).filter(|&ty| ir.is_tensor(ty));
    ensure!(
        result.map(|result| ir.ty(result)) == tensor,
        "has a result exactly if its destination is a tensor, and of that type"
    );
    ensure!(restrict.is_none() || tensor.is_none(), "can say 'restrict' only of a memref");
    ensure!(writable.is_some() == tensor.is_none(), "must say 'writable' exactly if its destination is a memref");
    let (source, dest) = (ir.ty(source), ir.ty(dest));
    ensure!(ir.rank(source) == ir.rank(dest), "needs a source and a destination of the same rank");
    shape::check_alike(ir, source, dest)
}

pub(super) fn conversion(ir: &Body, op: Op) -> Result {
    let (from, to) = shaped::source_and_result(ir, op);
    if ir.is_opaque(from) || ir.is_opaque(to) { Ok(()) } else { shape::check_alike(ir, from, to) }
}
