//! Buffers, views, loads and stores. Every access is in bounds, and no buffer is used after its end.

use super::{Generator, Type, Value, def, list, put};

/// The kinds of buffer. Each has a size that is known here, even where its type does not say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// One element.
    Cell,
    /// Four elements.
    Row,
    /// Four elements, in a type that does not say so.
    Dynamic,
    /// Two by two.
    Square,
    /// Two elements, anywhere.
    Strided,
}

impl Kind {
    pub const ALL: &[Self] =
        &[Self::Cell, Self::Cell, Self::Row, Self::Row, Self::Dynamic, Self::Square, Self::Strided];

    pub fn show(self, element: &str) -> String {
        match self {
            Self::Cell => format!("memref<{element}>"),
            Self::Row => format!("memref<4x{element}>"),
            Self::Dynamic => format!("memref<?x{element}>"),
            Self::Square => format!("memref<2x2x{element}>"),
            Self::Strided => format!("memref<2x{element}, strided<[?], offset: ?>>"),
        }
    }

    fn sizes(self) -> &'static [i64] {
        match self {
            Self::Cell => &[],
            Self::Row | Self::Dynamic => &[4],
            Self::Square => &[2, 2],
            Self::Strided => &[2],
        }
    }
}

const ROW: Type = Type::Buffer(Kind::Row);

impl Generator {
    pub(super) fn globals(&mut self) {
        let ty = self.show(ROW);
        put!(self, "memref.global \"private\" constant @table : {ty} = dense<[7, -1, 0, 3]>");
        put!(self, "memref.global \"private\" @hidden : {ty} = dense<[1, 2, 3, 4]>");
        let visibility = if self.is_wild { "public" } else { "private" };
        put!(self, "memref.global \"{visibility}\" @shared : {ty} = dense<5>");
    }

    fn any_buffer(&mut self) -> (Value, Kind) {
        let kind = match self.find(|ty| matches!(ty, Type::Buffer(_))) {
            Some(Value { ty: Type::Buffer(kind), .. }) => kind,
            _ => self.choose(Kind::ALL),
        };
        (self.value(Type::Buffer(kind)), kind)
    }

    /// `%buffer[%i, %j] : memref<...>`.
    fn element_of(&mut self, buffer: Value, kind: Kind) -> String {
        let indices: Vec<_> = kind.sizes().iter().map(|size| self.masked(Type::Index, size - 1)).collect();
        format!("{buffer}[{}] : {}", list(indices), self.show(buffer.ty))
    }

    pub(super) fn load(&mut self) {
        let (buffer, kind) = match self.one_in(10) {
            true => (self.open(&[ROW], &format!("memref.get_global @table : {}", self.show(ROW)))[0], Kind::Row),
            false => self.any_buffer(),
        };
        let element = self.element_of(buffer, kind);
        def!(self, self.element, "memref.load {element}");
    }

    /// The same load twice, with statements between them that may write there.
    pub(super) fn reload(&mut self) {
        let (buffer, kind) = self.any_buffer();
        let element = self.element_of(buffer, kind);
        let before = def!(self, self.element, "memref.load {element}");
        let between = self.choose(&[Self::store, Self::call, Self::external_call, Self::conditional, Self::for_loop]);
        between(self);
        let after = def!(self, self.element, "memref.load {element}");
        self.binary("arith.subi", before, after);
    }

    pub(super) fn store(&mut self) {
        let ((buffer, kind), value) = (self.any_buffer(), self.value(self.element));
        let element = self.element_of(buffer, kind);
        put!(self, "memref.store {value}, {element}");
    }

    /// An op that reads or writes in some other way than a load or a store.
    pub(super) fn bulk(&mut self) {
        let ((buffer, kind), value) = (self.any_buffer(), self.value(self.element));
        let (shown, element) = (self.show(buffer.ty), self.show(self.element));
        if kind != Kind::Strided && self.one_in(2) {
            let other = self.allocate("alloca", kind);
            let [from, to] = if self.one_in(2) { [buffer, other] } else { [other, buffer] };
            return put!(self, "memref.copy {from}, {to} : {shown} to {shown}");
        }
        let (place, how) = (self.element_of(buffer, kind), self.word("addi assign maxs minu ori andi"));
        def!(
            self,
            self.element,
            "memref.atomic_rmw {how} {value}, {}) -> {element}",
            place.replacen(": ", &format!(": ({element}, "), 1)
        );
    }

    pub(super) fn new_buffer(&mut self) {
        let kind = self.choose(Kind::ALL);
        self.buffer(kind);
    }

    pub(super) fn buffer(&mut self, kind: Kind) -> Value {
        match kind {
            Kind::Strided => {
                let row = self.value(ROW);
                self.slice(row)
            }
            Kind::Row if self.one_in(3) => {
                let name = self.word("hidden shared");
                def!(self, ROW, "memref.get_global @{name} : {}", self.show(ROW))
            }
            _ => self.allocate("alloca", kind),
        }
    }

    fn allocate(&mut self, op: &str, kind: Kind) -> Value {
        let (ty, size) = (Type::Buffer(kind), (kind == Kind::Dynamic).then(|| self.int(Type::Index, 4)));
        let buffer = def!(self, ty, "memref.{op}({}) : {}", list(size), self.show(ty));
        for position in 0..kind.sizes().iter().product() {
            if !self.dares(30) {
                let indices = if kind == Kind::Square { vec![position / 2, position % 2] } else { vec![position] };
                let indices: Vec<_> =
                    indices.iter().zip(kind.sizes()).map(|(&at, _)| self.int(Type::Index, at)).collect();
                let value = self.value(self.element);
                put!(self, "memref.store {value}, {buffer}[{}] : {}", list(indices), self.show(ty));
            }
        }
        buffer
    }

    /// A buffer on the heap, some statements, and its end.
    pub(super) fn on_heap(&mut self) {
        let (outer, kind) = (self.scope.len(), self.choose(&[Kind::Cell, Kind::Row, Kind::Dynamic]));
        let buffer = self.allocate("alloc", kind);
        self.statements(6);
        put!(self, "memref.dealloc {buffer} : {}", self.show(buffer.ty));
        self.forget_buffers(outer);
    }

    fn slice(&mut self, row: Value) -> Value {
        let (offset, stride) = (self.masked(Type::Index, 1), self.rng.i64(1..=2));
        let (stride, ty) = (self.int(Type::Index, stride), Type::Buffer(Kind::Strided));
        let types = format!("{} to {}", self.show(row.ty), self.show(ty));
        def!(self, ty, "memref.subview {row}[{offset}] [2] [{stride}] : {types}")
    }

    pub(super) fn view(&mut self) {
        let (source, kind) = self.any_buffer();
        let (op, to) = match (kind, self.rng.u8(..4)) {
            (Kind::Row | Kind::Dynamic, 0) => {
                self.slice(source);
                return;
            }
            (Kind::Row, 1) => (format!("expand_shape {source} [[0, 1]] output_shape [2, 2]"), Kind::Square),
            (Kind::Row, 2) => (format!("reinterpret_cast {source} to offset: [0], sizes: [], strides: []"), Kind::Cell),
            (Kind::Row, _) => (format!("cast {source}"), Kind::Dynamic),
            (Kind::Dynamic, 1) => (format!("cast {source}"), Kind::Row),
            (Kind::Square, _) => (format!("collapse_shape {source} [[0, 1]]"), Kind::Row),
            (Kind::Dynamic | Kind::Strided, _) => {
                let zero = self.int(Type::Index, 0);
                def!(self, Type::Index, "memref.dim {source}, {zero} : {}", self.show(source.ty));
                return;
            }
            (Kind::Cell, _) => return self.load(),
        };
        let (to, word) = (Type::Buffer(to), if op.contains("_shape") { "into" } else { "to" });
        def!(self, to, "memref.{op} : {} {word} {}", self.show(source.ty), self.show(to));
    }
}
