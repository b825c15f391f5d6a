//! Chains of ops on small tensors and vectors, from numbers to a number, and affine maps.

use super::{Generator, Type, Value, def, list};

/// A tensor or a vector with two dimensions, of the program's element type. It is never in scope.
#[derive(Clone, Copy)]
struct Matrix {
    name: Value,
    shape: [i64; 2],
}

impl Generator {
    fn array_type(&self, container: &str, sizes: &[i64]) -> String {
        let sizes: String = sizes.iter().map(|size| format!("{size}x")).collect();
        format!("{container}<{sizes}{}>", self.show(self.element))
    }

    fn unscoped(&mut self, op: &str) -> Value {
        self.open(&[self.element], op)[0]
    }

    fn any_shape(&mut self) -> [i64; 2] {
        [self.rng.i64(1..=3), self.rng.i64(1..=3)]
    }

    /// A new tensor or vector.
    fn matrix(&mut self, container: &str, shape: [i64; 2]) -> Matrix {
        let (ty, value) = (self.array_type(container, &shape), self.value(self.element));
        let op = match (self.rng.u8(..4), container) {
            (0, _) => {
                let row = |g: &mut Self| format!("[{}]", list((0..shape[1]).map(|_| g.rng.i8(-2..3))));
                format!("arith.constant dense<[{}]> : {ty}", list((0..shape[0]).map(|_| row(self))))
            }
            (1, "vector") => format!("vector.broadcast {value} : {} to {ty}", self.show(self.element)),
            (1, _) if cfg!(feature = "linalg") && self.one_in(2) => {
                let empty = self.unscoped(&format!("tensor.empty() : {ty}"));
                format!("linalg.fill ins({}) outs({empty} : {ty}) -> {ty}", self.typed(&[value]))
            }
            (1, _) => format!("tensor.splat {value} : {ty}"),
            _ => {
                let elements = self.values(&vec![self.element; (shape[0] * shape[1]) as usize]);
                format!("{container}.from_elements {} : {ty}", list(elements))
            }
        };
        Matrix { name: self.unscoped(&op), shape }
    }

    /// The offsets and the sizes of a window on `shape`.
    fn window(&mut self, shape: [i64; 2]) -> [[i64; 2]; 2] {
        let offsets = shape.map(|size| self.rng.i64(0..size));
        [offsets, [0, 1].map(|dim| self.rng.i64(1..=shape[dim] - offsets[dim]))]
    }

    /// The indices of an element of `shape`, as values.
    fn place(&mut self, shape: [i64; 2]) -> String {
        list(shape.map(|size| match self.rng.i64(0..size) {
            1 if self.one_in(2) => self.masked(Type::Index, 1),
            index => self.int(Type::Index, index),
        }))
    }

    pub(super) fn tensors(&mut self) {
        self.chain(cfg!(feature = "tensor"), "tensor", Self::tensor_op);
    }

    pub(super) fn vectors(&mut self) {
        self.chain(cfg!(feature = "vector"), "vector", Self::vector_op);
    }

    fn chain(&mut self, is_known: bool, container: &str, step: fn(&mut Self, Matrix) -> (String, [i64; 2])) {
        if !(is_known && self.is_wild) {
            return;
        }
        let shape = self.any_shape();
        let mut last = self.matrix(container, shape);
        for _ in 0..self.rng.u8(..5) {
            let (op, shape) = step(self, last);
            last = Matrix { name: self.unscoped(&op), shape };
        }
        let (place, ty) = (self.place(last.shape), self.array_type(container, &last.shape));
        let element = if container == "vector" { self.show(self.element) + " from " } else { String::new() };
        def!(self, self.element, "{container}.extract {}[{place}] : {element}{ty}", last.name);
    }

    /// The text of an op on a tensor, and the shape of its result.
    fn tensor_op(&mut self, Matrix { name, shape: shape @ [rows, columns] }: Matrix) -> (String, [i64; 2]) {
        let show = |g: &Self, sizes: &[i64]| g.array_type("tensor", sizes);
        let (ty, [offsets, sizes], value) = (show(self, &shape), self.window(shape), self.value(self.element));
        let (part, element, turned) = (show(self, &sizes), self.show(self.element), show(self, &[columns, rows]));
        match self.rng.u8(..if cfg!(feature = "linalg") { 9 } else { 7 }) {
            0 => (format!("tensor.insert {value} into {name}[{}] : {ty}", self.place(shape)), shape),
            1 => (format!("tensor.extract_slice {name}{offsets:?} {sizes:?} [1, 1] : {ty} to {part}"), sizes),
            2 => {
                let new = self.matrix("tensor", sizes).name;
                (format!("tensor.insert_slice {new} into {name}{offsets:?} {sizes:?} [1, 1] : {part} into {ty}"), shape)
            }
            3 => {
                let open = self.unscoped(&format!("tensor.cast {name} : {ty} to tensor<?x?x{element}>"));
                let place = self.place(offsets.map(|offset| offset + 1));
                let slice = format!("tensor.extract_slice {open}[{place}] {sizes:?} [1, 1]");
                (format!("{slice} : tensor<?x?x{element}> to {part}"), sizes)
            }
            4 => {
                let row = show(self, &[rows * columns]);
                let flat = self.unscoped(&format!("tensor.collapse_shape {name} [[0, 1]] : {ty} into {row}"));
                let op = format!("tensor.expand_shape {flat} [[0, 1]] output_shape [{columns}, {rows}]");
                (format!("{op} : {row} into {turned}"), [columns, rows])
            }
            5 => {
                let (padded, args) = ([rows + offsets[0], columns + offsets[1] + 1], self.fresh(&[Type::Index; 2]));
                let body = format!("{{ ^bb0({}): tensor.yield {value} : {element} }}", self.declared(&args));
                (
                    format!("tensor.pad {name} low{offsets:?} high[0, 1] {body} : {ty} to {}", show(self, &padded)),
                    padded,
                )
            }
            6 => {
                let (other, joined) = (self.matrix("tensor", shape).name, show(self, &[2 * rows, columns]));
                (format!("tensor.concat dim(0) {name}, {other} : ({ty}, {ty}) -> {joined}"), [2 * rows, columns])
            }
            7 => {
                let init = self.matrix("tensor", [columns, rows]).name;
                let op = format!("linalg.transpose ins({name} : {ty}) outs({init} : {turned}) permutation = [1, 0]");
                (op, [columns, rows])
            }
            _ => {
                let (init, op) = (self.matrix("tensor", shape).name, self.word("copy add sub max"));
                let inputs =
                    if op == "copy" { format!("{name} : {ty}") } else { format!("{name}, {init} : {ty}, {ty}") };
                (format!("linalg.{op} ins({inputs}) outs({init} : {ty}) -> {ty}"), shape)
            }
        }
    }

    /// The text of an op on a vector, and the shape of its result.
    fn vector_op(&mut self, Matrix { name, shape: shape @ [rows, columns] }: Matrix) -> (String, [i64; 2]) {
        let show = |g: &Self, sizes: &[i64]| g.array_type("vector", sizes);
        let (ty, [offsets, sizes], value) = (show(self, &shape), self.window(shape), self.value(self.element));
        let (part, element, turned) = (show(self, &sizes), self.show(self.element), show(self, &[columns, rows]));
        let window = format!("offsets = {offsets:?}, strides = [1, 1]");
        match self.rng.u8(..7) {
            0 => (format!("vector.insert {value}, {name}[{}] : {element} into {ty}", self.place(shape)), shape),
            1 => {
                (format!("vector.extract_strided_slice {name} {{{window}, sizes = {sizes:?}}} : {ty} to {part}"), sizes)
            }
            2 => {
                let new = self.matrix("vector", sizes).name;
                (format!("vector.insert_strided_slice {new}, {name} {{{window}}} : {part} into {ty}"), shape)
            }
            3 => (format!("vector.shape_cast {name} : {ty} to {turned}"), [columns, rows]),
            4 => (format!("vector.transpose {name}, [1, 0] : {ty} to {turned}"), [columns, rows]),
            5 => {
                let row = show(self, &[columns]);
                let taken = self.unscoped(&format!("vector.extract {name}[{}] : {row} from {ty}", offsets[0]));
                (format!("vector.broadcast {taken} : {row} to {ty}"), shape)
            }
            _ => {
                let (other, picks) = (self.matrix("vector", shape).name, [(); 2].map(|()| self.rng.i64(0..2 * rows)));
                (format!("vector.shuffle {name}, {other} {picks:?} : {ty}, {ty}"), [2, columns])
            }
        }
    }

    /// One to three maps, each of which may take the result of the one before.
    pub(super) fn affine_maps(&mut self) {
        if !(cfg!(feature = "affine") && self.is_wild) {
            return;
        }
        let mut operands = [(); 2].map(|()| self.masked(Type::Index, 15));
        for _ in 0..self.rng.u8(1..4) {
            let op = self.word("apply apply min max");
            let results = list((0..if op == "apply" { 1 } else { 2 }).map(|_| self.affine_expr(3)));
            let map = format!("affine_map<(d0, d1) -> ({results})>");
            operands[self.rng.usize(..2)] = def!(self, Type::Index, "affine.{op} {map}({})", list(operands));
        }
    }

    /// A sum nests only to the left: MLIR's text does not keep the brackets of any other.
    fn affine_expr(&mut self, depth: u8) -> String {
        let (op, right) = match self.rng.u8(..if depth == 0 { 1 } else { 5 }) {
            0 => return self.word("d0 d0 d1 3").into(),
            1 | 2 => (self.word("+ -"), self.word("d0 d1 d1*4 3 8")),
            _ => (self.word("* mod floordiv ceildiv"), self.word("2 3 4 8")),
        };
        format!("({} {op} {right})", self.affine_expr(depth - 1))
    }
}
