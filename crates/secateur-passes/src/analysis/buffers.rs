//! Which values may change, in programs whose values are mutable buffers.
//!
//! Values that may be one buffer form a class, and what is done to one is done to all. The order of ops plays no
//! part, so one walk finds everything.

use secateur_ir::{Body, Effects, Handle, Op, Table, Traits, Value};

/// What is done to the buffers of one body.
#[derive(Default)]
pub struct Buffers {
    /// A forest, with a tree for each class.
    parents: Table<Value, Option<Value>>,
    /// The fate of each class: at its root while the walk lasts, and then at every member.
    fates: Table<Value, Fate>,
    /// One of the buffers that come from outside, all of which may be the same.
    outside: Option<Value>,
}

/// What is done to a buffer. Each case allows less than the one before.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Fate {
    #[default]
    OnlyRead,
    /// Something depends on which buffer it is, and not only on what it holds.
    Held,
    Written,
}

impl Buffers {
    /// Analyses `ir`. Merging ops that [`Buffers::can_share`] leaves the answers true.
    pub fn new(ir: &Body) -> Self {
        let mut buffers = Self::default();
        for &arg in ir.entry_args(ir.root()) {
            buffers.join_outside(arg);
        }
        ir.all_ops().for_each(|op| buffers.visit(ir, op));
        for value in (0..ir.value_capacity()).map(Value::at) {
            let root = buffers.root(value);
            buffers.fates[value] = buffers.fates[root];
        }
        buffers
    }

    /// Whether the results of `op` may be the same buffers as those of an equal op.
    pub fn can_share(&self, ir: &Body, op: Op) -> bool {
        ir.results(op).iter().all(|&result| self.fates[result] == Fate::OnlyRead)
    }

    /// Whether what `op` reads may be different at different times.
    pub fn reads_changing(&self, ir: &Body, op: Op) -> bool {
        ir.facts(op).is_none_or(|facts| facts.reads_memory)
            || ir.operands(op).iter().any(|&operand| self.fates[operand] == Fate::Written)
    }

    fn visit(&mut self, ir: &Body, op: Op) {
        // An inline constant, such as the one that stands for an absent operand, is no buffer.
        let is_buffer = |value: &Value| ir.definer(*value).is_none_or(|definer| !ir.has(definer, Traits::POOLED));
        let (operands, results, effects) = (ir.operands(op), ir.results(op), ir.effects(op));
        let all = || operands.iter().chain(results).copied().filter(is_buffer);
        let facts = ir.facts(op).filter(|_| ir.has(op, Traits::BUFFERS) && effects != Effects::ANY);
        match facts.and_then(|facts| facts.shares()) {
            None => self.join_all(all()),
            Some(pairs) => {
                for &(result, operand) in pairs {
                    self.join_all(
                        results.get(result).into_iter().chain(operands.get(operand)).copied().filter(is_buffer),
                    );
                }
            }
        }
        match facts {
            Some(facts) => {
                for (_, &operand) in operands.iter().enumerate().filter(|&(at, it)| facts.writes(at) && is_buffer(it)) {
                    self.mark(operand, Fate::Written);
                }
                results.iter().filter(|_| facts.external).for_each(|&result| self.join_outside(result));
            }
            // It may also reach any buffer outside by name, and hand that out.
            None if effects.intersects(Effects::CLOBBER) => self.write_outside(ir, all().next()),
            None => {}
        }
        if ir.facts(op).is_some_and(|facts| facts.is_exclusive()) {
            // Replacement keeps exclusive uses of one value apart, but knows nothing of a buffer's other names.
            let is_alias = |value: &&Value| {
                ir.definer(**value)
                    .and_then(|definer| ir.facts(definer)?.shares())
                    .is_none_or(|pairs| !pairs.is_empty())
            };
            operands.iter().filter(is_alias).for_each(|&operand| self.mark(operand, Fate::Held));
        }
        self.visit_control_flow(ir, op);
    }

    /// What passes into or out of a region or block is handed over, not copied, and may come out anywhere.
    fn visit_control_flow(&mut self, ir: &Body, op: Op) {
        if ir.regions(op).is_empty() && ir.edges(op).is_empty() {
            return;
        }
        let blocks = || ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
        let exits =
            blocks().filter_map(|block| ir.last_op(block)).filter(|&last| ir.may_have(last, Traits::TERMINATOR));
        let entered = blocks().chain(ir.edges(op).iter().map(|&edge| ir.target(edge)));
        let passed: Vec<_> = (ir.inputs(op).chain(ir.results(op).iter().copied()))
            .chain(exits.flat_map(|exit| ir.inputs(exit)))
            .chain(entered.flat_map(|block| ir.args(block)).copied())
            .collect();
        passed.iter().take(1).for_each(|&value| self.mark(value, Fate::Held));
        self.join_all(passed.into_iter());
    }

    fn write_outside(&mut self, ir: &Body, touched: Option<Value>) {
        // A handle beyond the body's last stands for what an op without operands or results touches.
        let touched = touched.unwrap_or(Value::at(ir.value_capacity()));
        self.join_outside(touched);
        self.mark(touched, Fate::Written);
    }

    fn mark(&mut self, value: Value, fate: Fate) {
        let root = self.root(value);
        self.fates[root] = self.fates[root].max(fate);
    }

    fn join_outside(&mut self, value: Value) {
        let outside = *self.outside.get_or_insert(value);
        self.join_all([outside, value].into_iter());
    }

    fn join_all(&mut self, mut values: impl Iterator<Item = Value>) {
        let Some(root) = values.next().map(|first| self.root(first)) else { return };
        for value in values {
            let other = self.root(value);
            if other != root {
                self.parents[other] = Some(root);
                self.mark(root, self.fates[other]);
            }
        }
    }

    /// Halves the path as it goes.
    fn root(&mut self, mut value: Value) -> Value {
        while let Some(parent) = self.parents[value] {
            let next = self.parents[parent].unwrap_or(parent);
            self.parents[value] = Some(next);
            value = next;
        }
        value
    }
}
