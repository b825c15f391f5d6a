//! Adding and removing operands, results and block arguments. A block argument goes from every edge at once.

use cranelift_entity::EntityList;

use super::{ArgRecord, Block, Body, Edge, Op, User, Value, ValueRecord};
use crate::{Loc, Type, Values};

impl Body {
    /// Keeps the operands of `op` whose position passes `keep`.
    pub fn retain_operands(&mut self, op: Op, keep: impl Fn(usize) -> bool) {
        let groups = 0..self.decl(op).operands.len();
        self.resize_segments(op, |ir| {
            groups.map(|group| ir.operand_range(op, group).filter(|&at| keep(at)).count()).collect()
        });
        self.retain_uses(User::Op(op), keep);
        self.touch(op);
    }

    /// Adds a last operand to the last group of `op`, in amortised constant time.
    pub fn add_operand(&mut self, op: Op, value: Value) {
        let groups = self.decl(op).operands.len();
        self.resize_segments(op, |ir| {
            (0..groups).map(|at| ir.operand_range(op, at).len() + usize::from(at + 1 == groups)).collect()
        });
        self.push_use(User::Op(op), value);
        self.touch(op);
    }

    /// Replaces the operands in the group of `op` called `name`.
    pub fn set_group(&mut self, op: Op, name: &str, values: &[Value]) {
        let (groups, group) = (0..self.decl(op).operands.len(), self.decl(op).group_of(name));
        let (old, range) = (self.operands(op), self.operand_range(op, group));
        let new = [&old[..range.start], values, &old[range.end..]].concat();
        let size = |ir: &Self, at| if at == group { values.len() } else { ir.operand_range(op, at).len() };
        self.resize_segments(op, |ir| groups.map(|at| size(ir, at)).collect());
        self.retain_uses(User::Op(op), |_| false);
        self.attach_uses(User::Op(op), &new);
        self.touch(op);
    }

    fn resize_segments(&mut self, op: Op, sizes: impl FnOnce(&Self) -> Vec<usize>) {
        if self.decl(op).segmented {
            let sizes = self.dense_array_attr(Type::I32, sizes(self).into_iter().map(|size| size as i64));
            self.set_slot(op, self.decl(op).attrs.len(), Some(sizes));
        }
    }

    /// Adds a last result to `op`, in amortised constant time.
    pub fn add_result(&mut self, op: Op, ty: Type) -> Value {
        let result = self.new_result(op, self.results(op).len(), ty);
        if self.results(op).is_empty() {
            self.ops[op].result = Some(result);
        } else {
            let mut results = self.wide_mut(op).results;
            results.extend(self.ops[op].result.take().into_iter().chain([result]), &mut self.value_lists);
            self.wide_mut(op).results = results;
        }
        self.touch(op);
        result
    }

    /// Keeps the results of `op` whose position passes `keep`. The others must be unused.
    pub fn retain_results(&mut self, op: Op, keep: impl Fn(usize) -> bool) {
        let kept = self.retire_others(self.results(op).into(), keep);
        kept.iter().zip(0..).for_each(|(&result, index)| self.values[result].index = index);
        self.ops[op].result = if let [only] = kept[..] { Some(only) } else { None };
        let several = if kept.len() > 1 { &kept[..] } else { &[] };
        self.wide_mut(op).results = EntityList::from_slice(several, &mut self.value_lists);
        self.touch(op);
    }

    fn retire_others(&mut self, values: Values, keep: impl Fn(usize) -> bool) -> Values {
        let mut kept = Values::new();
        for (index, value) in values.into_iter().enumerate() {
            if keep(index) { kept.push(value) } else { self.retire(value) }
        }
        kept
    }

    /// A value that stands in for one not defined yet. Replace its uses before the body is verified.
    pub fn placeholder(&mut self, ty: Type) -> Value {
        self.args.push(ArgRecord { block: None, index: 0, loc: Loc::UNKNOWN });
        self.values.push(ValueRecord { ty, first_use: None, op: None, index: self.args.len() as u32 - 1 })
    }

    /// Adds a last argument to a block that no edge leads to yet, or whose edges a reader has filled already.
    pub fn add_arg(&mut self, block: Block, ty: Type, loc: Loc) -> Value {
        let arg = self.placeholder(ty);
        let index = self.blocks[block].args.push(arg, &mut self.value_lists) as u32;
        *self.arg_record(arg) = ArgRecord { block: Some(block), index, loc };
        self.revision += 1;
        arg
    }

    /// Makes `edge` pass `value` to the first argument of its target that it does not fill yet.
    pub fn extend_edge(&mut self, edge: Edge, value: Value) {
        assert!(!self.is_opaque_edge(edge), "an unknown op cannot be made to pass a value");
        self.push_use(User::Edge(edge), value);
        self.touch(self.edge_op(edge));
    }

    /// Keeps the arguments of `block` whose position passes `keep`, and their operands on every edge. The others
    /// must have no uses but those operands.
    pub fn retain_args(&mut self, block: Block, keep: impl Fn(usize) -> bool) {
        self.retain_args_of(&[block], |_, _, index| keep(index), &[]);
    }

    /// [`Body::retain_args`] for several blocks, whose dropped arguments may feed each other, directly or through the
    /// ops in `dead`, which are erased too.
    pub fn retain_args_of(&mut self, blocks: &[Block], keep: impl Fn(Block, Value, usize) -> bool, dead: &[Op]) {
        for &block in blocks {
            let args = Values::from_slice(self.args(block));
            for edge in self.incoming(block).collect::<Vec<_>>() {
                assert!(!self.is_opaque_edge(edge), "an unknown op may pass values that cannot be removed");
                self.retain_uses(User::Edge(edge), |index| keep(block, args[index], index));
                self.touch(self.edge_op(edge));
            }
        }
        self.erase_all(dead, &[]);
        for &block in blocks {
            if self.is_block_erased(block) {
                continue;
            }
            let args = Values::from_slice(self.args(block));
            let kept = self.retire_others(args.clone(), |index| keep(block, args[index], index));
            kept.iter().zip(0..).for_each(|(&arg, index)| self.arg_record(arg).index = index);
            self.blocks[block].args = EntityList::from_slice(&kept, &mut self.value_lists);
            self.revision += 1;
        }
    }

    /// Sets where the block argument `arg` came from.
    pub fn set_arg_loc(&mut self, arg: Value, loc: Loc) {
        self.revision += u64::from(std::mem::replace(&mut self.arg_record(arg).loc, loc) != loc);
    }

    fn arg_record(&mut self, arg: Value) -> &mut ArgRecord {
        assert!(self.definer(arg).is_none(), "not a block argument");
        &mut self.args[self.values[arg].index as usize]
    }
}
