//! The loops of a structured op, and the element of each operand that they pick.

use secateur_ir::{
    Affine, AffineKind, AffineMap, AffineOp, Attr, Body, Context, Extent, List, Op, Result, Type, Value, bail, ensure,
    recurse,
};

use super::named::Recipe;
use super::{Broadcast, Map, Reduce, Transpose, is_array, outputs};
use crate::shaped::shape::Shape;

/// The loops of a structured op.
pub struct Loops<'a> {
    cx: &'a Context,
    /// How many there are.
    pub count: usize,
    /// For each operand, the map from the loops to a position in it.
    pub maps: List<&'a AffineMap>,
    /// Whether a size that is static in one operand must be so in all.
    exact: bool,
}

/// The sizes of an operand. A scalar has none.
pub(super) fn sizes(ir: &Body, operand: Value) -> &[Extent] {
    ir.shape(ir.ty(operand)).filter(|_| is_array(ir, operand)).unwrap_or_default()
}

/// The numbers in `list`, if they are distinct dimensions below `rank`.
pub(super) fn distinct_dims(list: &[i64], rank: usize) -> Option<List<usize>> {
    let mut seen = smallvec::SmallVec::<[bool; 16]>::from_elem(false, rank);
    let mut first_use = |dim: usize| (!std::mem::replace(seen.get_mut(dim)?, true)).then_some(dim);
    list.iter().map(|&dim| first_use(dim.try_into().ok()?)).collect()
}

/// The dimensions below `rank` that are not among `dims`, in rising order.
pub(super) fn other_dims(dims: &[usize], rank: usize) -> List<usize> {
    let mut all: List<_> = (0..rank).map(Some).collect();
    dims.iter().for_each(|&dim| all[dim] = None);
    all.into_iter().flatten().collect()
}

fn map_attr(cx: &Context, count: usize, results: impl IntoIterator<Item = Affine>) -> Attr {
    cx.map_attr(AffineMap { dims: count as u32, symbols: 0, results: results.into_iter().collect() })
}

/// The map that picks `dims` among `count` loops.
fn projection(cx: &Context, count: usize, dims: impl IntoIterator<Item = usize>) -> Attr {
    map_attr(cx, count, dims.into_iter().map(|dim| cx.affine(AffineKind::Dim(dim as u32))))
}

impl Recipe {
    /// The letters of its loops, unless it has one for each dimension of the output, and its words for the operands.
    pub fn split(&self) -> (Option<&str>, &str) {
        self.maps.split_once(": ").map_or((None, self.maps), |(loops, words)| (Some(loops), words))
    }

    /// The maps of an op with these operands, which are as many as it needs, and with these strides and dilations.
    pub fn maps(&self, ir: &Body, operands: &[Value], steps: [Option<Attr>; 2]) -> Result<List<Attr>> {
        let (Some(loops), words) = self.split() else {
            let rank = operands.last().map_or(0, |&output| sizes(ir, output).len());
            let is_scalar = |operand| !self.maps.is_empty() && sizes(ir, operand).is_empty();
            let map = |&operand| projection(ir, rank, 0..if is_scalar(operand) { 0 } else { rank });
            return Ok(operands.iter().map(map).collect());
        };
        let windows = words.matches(char::is_uppercase).count();
        let (strides, dilations) = (window_steps(ir, steps[0], windows)?, window_steps(ir, steps[1], windows)?);
        let dim = |letter: char| ir.affine(AffineKind::Dim(loops.find(letter).expect("the letter of a loop") as u32));
        let position = |letter: char| {
            let Some(at) = "DHW".find(letter) else { return dim(letter) };
            let window = at + windows - 3;
            let start = ir.affine_op_const(AffineOp::Mul, dim(letter.to_ascii_lowercase()), strides[window]);
            let offset = ir.affine_op_const(AffineOp::Mul, dim(['p', 'q', 'r'][at]), dilations[window]);
            ir.affine_op(AffineOp::Add, start, offset)
        };
        let map = |word: &str| map_attr(ir, loops.len(), word.trim_matches('-').chars().map(position));
        Ok(words.split(' ').map(map).collect())
    }
}

/// The strides or the dilations of `count` windows.
fn window_steps(cx: &Context, attr: Option<Attr>, count: usize) -> Result<List<i64>> {
    let Some(attr) = attr else { return Ok(List::from_elem(1, count)) };
    let fits = |&ty: &Type| cx.element(ty) == Type::I64 && cx.shape(ty) == Some(&[Some(count as i64)]);
    let elements = cx.attr_type(attr).filter(fits).and(cx.elements(attr));
    let steps: Option<List<_>> = elements.and_then(|all| (0..count).map(|at| all.get(at).int()?.to_i64()).collect());
    match steps {
        Some(steps) if steps.iter().all(|&step| step != 0) => Ok(steps),
        _ => bail!("needs strides and dilations of the shape '{count}xi64', none of them 0"),
    }
}

/// The maps of `map`, `reduce`, `transpose` or `broadcast`, whose loops are the dimensions of their widest operand.
fn simple_maps(ir: &Body, op: Op) -> Result<List<Attr>> {
    let (operands, first_output) = (ir.operands(op), outputs(ir, op).start);
    let Some(&widest) = operands.get(if ir.is::<Broadcast>(op) || ir.is::<Map>(op) { first_output } else { 0 }) else {
        bail!("needs an input and an output")
    };
    let rank = sizes(ir, widest).len();
    let listed = ir.slot(op, 0).filter(|_| !ir.is::<Map>(op)).and_then(|list| ir.as_i64s(list)).unwrap_or_default();
    let Some(dims) = distinct_dims(listed, rank) else { bail!("needs distinct dimensions below {rank}") };
    let all = projection(ir, rank, 0..rank);
    let [input, output] = if ir.is::<Transpose>(op) {
        ensure!(dims.len() == rank, "needs a permutation of {rank} dimensions");
        [all, projection(ir, rank, dims)]
    } else if ir.is::<Reduce>(op) {
        ensure!(dims.is_sorted() && operands.len() % 2 == 0, "needs rising dimensions, and an output for each input");
        [all, projection(ir, rank, other_dims(&dims, rank))]
    } else {
        [projection(ir, rank, other_dims(&dims, rank)), all]
    };
    Ok((0..operands.len()).map(|at| if at < first_output { input } else { output }).collect())
}

impl<'a> Loops<'a> {
    /// The loops of the structured op `op`, if its attributes make sense.
    pub fn of(ir: &'a Body, op: Op) -> Result<Self> {
        let declared = |name: &str| ir.slot(op, ir.decl(op).slot_named(name.as_bytes())?);
        let (maps, exact) = match (declared("indexing_maps"), ir.interface::<Recipe>(op)) {
            (Some(maps), _) => (List::from_slice(ir.as_array(maps).unwrap_or_default()), false),
            (None, Some(recipe)) => (recipe.maps(ir, ir.operands(op), ["strides", "dilations"].map(declared))?, false),
            (None, None) => (simple_maps(ir, op)?, true),
        };
        let maps: List<_> = maps.into_iter().filter_map(|map| ir.as_map(map)).collect();
        let iterators = declared("iterator_types").and_then(|iterators| ir.as_array(iterators));
        let count = iterators.map_or_else(|| maps.first().map_or(0, |map| map.dims as usize), <[_]>::len);
        Ok(Self { cx: ir, count, maps, exact })
    }

    /// The loop that `position` is, if it is no more than that.
    pub(super) fn plain(&self, position: Affine) -> Option<usize> {
        if let AffineKind::Dim(dim) = self.cx[position] { Some(dim as usize) } else { None }
    }

    /// Whether each position in `map` is a loop of its own.
    pub(super) fn is_projection(&self, map: &AffineMap) -> bool {
        let dims: Option<List<_>> = map.results.iter().map(|&at| Some(self.plain(at)? as i64)).collect();
        dims.is_some_and(|dims| distinct_dims(&dims, self.count).is_some())
    }

    /// Each position in each operand, with the number of the operand and its size there.
    fn positions(&self, shapes: &[impl AsRef<[Extent]>]) -> impl Iterator<Item = (usize, Affine, Extent)> {
        self.maps.iter().zip(shapes).enumerate().flat_map(|(operand, (map, shape))| {
            map.results.iter().zip(shape.as_ref()).map(move |(&position, &size)| (operand, position, size))
        })
    }

    /// The number of steps of each loop, where any operand of these shapes tells.
    pub(super) fn extents(&self, shapes: &[impl AsRef<[Extent]>]) -> Shape {
        let mut extents = Shape::from_elem(None, self.count);
        for (_, position, size) in self.positions(shapes) {
            if let Some(extent) = self.plain(position).and_then(|dim| extents.get_mut(dim)) {
                *extent = extent.or(size);
            }
        }
        extents
    }

    /// Checks that the maps suit operands of these shapes. Like MLIR, it compares sizes only if all loops are static.
    pub(super) fn check(&self, shapes: &[impl AsRef<[Extent]>]) -> Result {
        let count = self.count;
        ensure!(self.maps.len() == shapes.len(), "has {} maps for {} operands", self.maps.len(), shapes.len());
        for (at, (map, shape)) in self.maps.iter().zip(shapes).enumerate() {
            let (rank, wanted) = (shape.as_ref().len(), map.results.len());
            ensure!(map.dims as usize == count && map.symbols == 0, "needs {count} loops and no symbol in map #{at}");
            ensure!(rank == wanted, "needs rank {wanted} in operand #{at}, but that has rank {rank}");
        }
        let mut bounds = List::from_elem(None, count);
        for (at, position, size) in self.positions(shapes) {
            let Some(dim) = self.plain(position) else { continue };
            let bound = *bounds[dim].get_or_insert(size);
            ensure!(!self.exact || bound == size, "needs the same size for loop {dim} in operand #{at} as before it");
        }
        let Some(bounds) = bounds.into_iter().collect::<Option<Shape>>() else {
            bail!("has a loop that is no dimension of any operand")
        };
        let Some(last) = bounds.iter().map(|&bound| Some(bound? - 1)).collect::<Option<List<_>>>() else {
            return Ok(());
        };
        let first = List::from_elem(0, count);
        for (at, position, size) in self.positions(shapes) {
            let Some(size @ 1..) = size else { continue };
            let Some((from, to)) = self.value(position, &first).zip(self.value(position, &last)) else { continue };
            let fits = if self.plain(position).is_some() { to == size - 1 } else { from.max(to) < size };
            ensure!(fits && from.min(to) >= 0, "runs from {from} to {to} where operand #{at} has the size {size}");
        }
        Ok(())
    }

    /// What `position` is at `point`.
    fn value(&self, position: Affine, point: &[i64]) -> Option<i64> {
        match self.cx[position] {
            AffineKind::Binary(op, a, b, _) => recurse(|| op.apply(self.value(a, point)?, self.value(b, point)?)),
            _ => self.plain(position).map(|dim| point[dim]).or(self.cx.affine_const(position)),
        }
    }
}
