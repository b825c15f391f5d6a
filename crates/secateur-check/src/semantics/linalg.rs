//! `linalg`: every structured op, by its maps and its region, and packing.

use secateur_dialects::linalg::{self, Index, Loops, Pack, Unpack};
use secateur_dialects::shaped::IndexList;
use secateur_ir::{AffineKind, AffineMap, Body, Op, OpDecl, Scalar};

use super::arrays::{Given, Source, arrange};
use super::expressions::{evaluate, narrow, read};
use super::scf::each_point;
use super::{Indices, semantics};
use crate::interpret::{Compiler, Fault, Machine, Reg, Regs, Semantics, Step};
use crate::value::Shape;

semantics! {
    // The op around it sets its result.
    Index => |_, _| Ok(()),
    Pack => |c, op| packing(c, op, true),
    Unpack => |c, op| packing(c, op, false),
}

/// The semantics of the dialect's ops with a region.
pub(super) fn structured(decl: &'static OpDecl) -> Option<Semantics> {
    ((decl.dialect)() == &linalg::DIALECT && !decl.regions.is_empty()).then_some(Semantics(nest))
}

/// The position that `map` gives for the loops in `point`.
fn mapped(m: &Machine, ir: &Body, map: &AffineMap, point: &[Reg]) -> Step<Shape> {
    let variable = |kind| if let AffineKind::Dim(dim) = kind { read(m, point[dim as usize]) } else { None };
    let index = |&expr| narrow(evaluate(ir, expr, &variable)).ok_or_else(|| Fault::undefined("an index is poison"));
    map.results.iter().map(index).collect()
}

fn nest(c: &mut Compiler, op: Op) -> Step {
    let (ir, body, outputs) = (c.ir, c.ir.regions(op)[0], linalg::outputs(c.ir, op));
    let Loops { count, maps, .. } = Loops::of(ir, op).map_err(|_| c.unsupported(op))?;
    let (point, args): (Regs, _) = ((0..count).map(|_| c.temporary()).collect(), c.args(body));
    let (mut arrays, mut tensors) = (Vec::new(), Regs::new());
    for (at, (&operand, map)) in ir.operands(op).iter().zip(maps).enumerate() {
        if !ir.is_tensor(ir.ty(operand)) && !ir.is_memref(ir.ty(operand)) {
            let whole = c.reg(operand);
            args.get(at).into_iter().for_each(|&arg| c.copy(&[whole], &[arg]));
            continue;
        }
        let source = Source::new(c, operand)?;
        let source = if outputs.contains(&at) { source.writable(c)? } else { source };
        tensors.extend((outputs.contains(&at) && ir.is_tensor(ir.ty(operand))).then_some(source.reg));
        arrays.push((at, source, map));
    }
    let shapes = arrays.clone();
    let extents = move |m: &Machine| {
        let mut extents = vec![None; count];
        for (_, source, map) in &shapes {
            for (&position, size) in map.results.iter().zip(source.shaped(m)?.shape) {
                if matches!(ir[position], AffineKind::Dim(dim) if *extents[dim as usize].get_or_insert(size) != size) {
                    return Err(Fault::undefined("the sizes of the operands disagree"));
                }
            }
        }
        Ok(extents.into_iter().map(Option::unwrap_or_default).collect())
    };
    let yielded: Regs = outputs.clone().map(|_| c.temporary()).collect();
    each_point(c, &point, extents, &mut |c| {
        let locate = |map| {
            let point = point.clone();
            move |m: &Machine| mapped(m, ir, map, &point)
        };
        for &(at, ref source, map) in arrays.iter().filter(|array| array.0 < args.len()) {
            let (source, locate) = (source.clone(), locate(map));
            _ = c.assign(args[at], move |m| locate(m).and_then(|at| source.read(m, &at)).map(Into::into));
        }
        for index in ir.blocks(body).flat_map(|block| ir.ops(block)).filter_map(|op| ir.view::<Index>(op)) {
            let result = c.reg(index.result);
            c.copy(&[point[ir.as_i64(index.dim).unwrap_or_default() as usize]], &[result]);
        }
        c.straight(body, &yielded);
        for &(at, ref target, map) in arrays.iter().filter(|array| outputs.contains(&array.0)) {
            let (target, locate, value) = (target.clone(), locate(map), yielded[at - outputs.start]);
            _ = c.emit(move |m| locate(m).and_then(|at| target.write(m, &at, m[value].element(0).clone())));
        }
    })?;
    let results = c.results(op);
    c.copy(&tensors, &results);
    Ok(())
}

fn packing(c: &mut Compiler, op: Op, packs: bool) -> Step {
    let ir = c.ir;
    let dims = |slot| ir.slot(op, slot).and_then(|list| ir.as_i64s(list)).unwrap_or_default();
    let (order, inner) = (dims(0), dims(1));
    let outer = move |at: usize| order.get(at).map_or(at, |&dim| dim as usize);
    let tiles = Indices::new(c, IndexList::of(ir, op, ir.decl(op).group_of("tiles"), 2).iter());
    let has_padding = ir.view::<Pack>(op).is_some_and(|pack| pack.padding.is_some());
    // The size of the tiles in a plain dimension.
    let tile = move |given: &Given, dim: usize| {
        inner.iter().position(|&it| it == dim as i64).map_or(1, |at| given.lists[0][at])
    };
    let shape = move |given: &Given| {
        let [plain, tiled] = if packs { [0, 1] } else { [1, 0] }.map(|at| &given.operands[at].shape);
        let count = |at| {
            let (size, tile) = (plain[outer(at)], Some(tile(given, outer(at))).filter(|&tile| tile > 0)?);
            (size % tile == 0 || has_padding || !packs).then(|| size / tile + i64::from(size % tile > 0))
        };
        let wanted: Shape =
            (0..plain.len()).map(count).chain(given.lists[0].iter().copied().map(Some)).collect::<Option<_>>()?;
        (wanted == *tiled).then(|| given.operands[1].shape.clone())
    };
    arrange(c, ir.result(op), vec![tiles], shape, move |given, at| -> Option<Scalar> {
        let source = &given.operands[0];
        if !packs {
            let tiles = (0..at.len()).map(|dim| at[outer(dim)] / tile(given, outer(dim)));
            return source.get(
                &tiles.chain(inner.iter().map(|&dim| at[dim as usize] % tile(given, dim as usize))).collect::<Shape>(),
            );
        }
        let (mut plain, (tiles, within)) = (source.shape.clone(), at.split_at(source.shape.len()));
        tiles.iter().enumerate().for_each(|(dim, index)| plain[outer(dim)] = index * tile(given, outer(dim)));
        inner.iter().zip(within).for_each(|(&dim, index)| plain[dim as usize] += index);
        source.get(&plain).or_else(|| given.operands[2].get(&[]))
    })
}
