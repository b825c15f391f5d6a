//! Lists of indices of which some are numbers and some are values: `[0, %i, 4]`.
//!
//! An op stores one as a group of operands, and an `array<i64>` that has a marker wherever the next operand stands.
//! Only this file knows the marker.

use secateur_ir::{Attr, Body, Context, Extent, List, NewOp, Op, Result, Rewriter, Type, Value, Values, ensure};
use secateur_mlir::{Directive, Parser, Printer};

const MARKER: i64 = i64::MIN;

/// An offset, size, stride or bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Index {
    /// A number. Build it with [`Index::constant`] if it may be the least `i64`, which cannot be stored.
    Static(i64),
    /// A value of type `index`.
    Dynamic(Value),
}

/// A short list of indices.
pub type Indices = List<Index>;

impl Index {
    /// `number`, if a list can store it.
    pub fn constant(number: i64) -> Option<Self> {
        (number != MARKER).then_some(Self::Static(number))
    }

    /// What a type can say of it.
    pub fn extent(self) -> Extent {
        if let Self::Static(number) = self { Some(number) } else { None }
    }

    /// Its value, if it is dynamic.
    pub fn value(self) -> Option<Value> {
        if let Self::Dynamic(value) = self { Some(value) } else { None }
    }

    /// Its number, if it is static or a constant.
    pub fn known(self, ir: &Body) -> Option<i64> {
        self.resolved(ir).extent()
    }

    /// Itself, as a number if it is a constant.
    pub fn resolved(self, ir: &Body) -> Self {
        self.resolved_if(ir, |_| true)
    }

    /// Itself, as a number if it is a constant that `fits`.
    pub fn resolved_if(self, ir: &Body, fits: impl Fn(i64) -> bool) -> Self {
        let number = self.value().and_then(|value| ir.const_i64(value));
        number.filter(|&number| fits(number)).and_then(Self::constant).unwrap_or(self)
    }

    /// Its value, which for a number is a new constant.
    pub fn materialize(self, rw: &mut Rewriter) -> Value {
        match self {
            Self::Static(number) => rw.make_int(number, Type::INDEX),
            Self::Dynamic(value) => value,
        }
    }
}

/// A list of indices as an op stores it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct IndexList<'a> {
    values: &'a [Value],
    numbers: &'a [i64],
}

impl<'a> IndexList<'a> {
    /// The list made of a group of operands and its `array<i64>`.
    #[inline]
    pub fn new(cx: &'a Context, values: &'a [Value], numbers: Attr) -> Self {
        Self { values, numbers: cx.as_i64s(numbers).unwrap_or_default() }
    }

    /// The list made of the operand group number `group` of `op`, and its attribute in `slot`.
    #[inline]
    pub fn of(ir: &'a Body, op: Op, group: usize, slot: usize) -> Self {
        Self::new(ir, &ir.operands(op)[ir.operand_range(op, group)], ir.slot(op, slot).unwrap_or(Attr::UNIT))
    }

    /// Checks that it has `len` indices, and an operand for each dynamic one. `what` names them, in the plural.
    pub fn verify(self, what: &str, len: usize) -> Result {
        ensure!(self.len() == len, "expects {len} {what}, but has {}", self.len());
        let (wanted, given) = (self.extents().filter(Option::is_none).count(), self.values.len());
        ensure!(wanted == given, "has {wanted} dynamic {what}, but {given} operands for them");
        Ok(())
    }

    /// The number of indices.
    pub fn len(self) -> usize {
        self.numbers.len()
    }

    /// Whether it has no index.
    pub fn is_empty(self) -> bool {
        self.numbers.is_empty()
    }

    /// Its dynamic indices.
    pub fn values(self) -> &'a [Value] {
        self.values
    }

    /// What a type can say of each index.
    pub fn extents(self) -> impl ExactSizeIterator<Item = Extent> + DoubleEndedIterator + Clone + 'a {
        self.numbers.iter().map(|&number| (number != MARKER).then_some(number))
    }

    /// Its indices.
    pub fn iter(self) -> impl Iterator<Item = Index> + Clone + 'a {
        mix(self.extents(), self.values)
    }

    /// A copy of its indices.
    pub fn to_list(self) -> Indices {
        self.iter().collect()
    }
}

/// `extents`, with the next of `values` for each dynamic one: the sizes of an `alloc`, from its type and operands.
pub fn mix(extents: impl Iterator<Item = Extent> + Clone, values: &[Value]) -> impl Iterator<Item = Index> + Clone {
    let mut values = values.iter().copied();
    extents.map_while(move |extent| extent.map(Index::Static).or_else(|| values.next().map(Index::Dynamic)))
}

/// The dynamic ones among `indices`.
pub fn values(indices: &[Index]) -> Values {
    indices.iter().filter_map(|index| index.value()).collect()
}

/// What a type can say of each of `indices`.
pub fn extents(indices: &[Index]) -> List<Extent> {
    indices.iter().map(|index| index.extent()).collect()
}

/// The operands and the attribute that store `indices`.
pub fn split(cx: &Context, indices: &[Index]) -> (Values, Attr) {
    (values(indices), cx.dense_array_attr(Type::I64, indices.iter().map(|index| index.extent().unwrap_or(MARKER))))
}

/// `new`, with `indices` as its next group of operands and its attribute `name`.
pub fn append(cx: &Context, new: NewOp, name: &str, indices: &[Index]) -> NewOp {
    let (values, numbers) = split(cx, indices);
    new.group(&values).with(name, numbers)
}

/// Stores `indices` in the operand group of `op` called `group`, and its attribute in `slot`.
pub fn store(ir: &mut Body, op: Op, group: &str, slot: usize, indices: &[Index]) {
    let (values, numbers) = split(ir, indices);
    ir.set_group(op, group, &values);
    ir.set_slot(op, slot, Some(numbers));
}

/// Reads indices between two brackets.
pub fn parse(p: &mut Parser, open: &str, close: &str) -> Result<Vec<Index>> {
    p.list(open, close, |p| match p.next_is("%") {
        true => p.operand().map(Index::Dynamic),
        false => Index::constant(p.integer()?).ok_or_else(|| p.error("this index is too small")),
    })
}

/// Writes indices, without brackets.
pub fn print(p: &mut Printer, indices: impl IntoIterator<Item = Index>) {
    p.list(indices, |p, index| match index {
        Index::Static(number) => p.int(number),
        Index::Dynamic(value) => p.value(value),
    });
}

/// `custom<DynamicIndexList>($values, $numbers)`: `[0, %i, 4]`.
pub const INDEX_LIST: Directive = Directive {
    name: "DynamicIndexList",
    parse: |p, draft, items| {
        let (values, numbers) = split(p.cx, &parse(p, "[", "]")?);
        draft.set_operands(items[0], &values);
        draft.set_attr(items[1], numbers);
        Ok(())
    },
    print: |p, op, items| {
        let list = IndexList::new(p.ir, p.values_of(op, items[0]), p.attr_of(op, items[1]).unwrap_or(Attr::UNIT));
        print(p.text("["), list.iter());
        p.text("]");
    },
};
