//! Merging blocks that do the same and go to the same places. Operands in which they differ become arguments.
//!
//! Blocks are grouped by a hashed description. A merge can only make predecessors of the merged block alike, so each
//! later round looks at those alone.

use rustc_hash::FxHashMap;
use secateur_ir::interface::Unmergeable;
use secateur_ir::{Attr, Block, Body, OpDecl, Region, Table, Traits, Type, Use, User, Value, Values};

pub(super) fn merge_identical_blocks(ir: &mut Body) {
    let mut candidates: Vec<_> = ir.all_regions().flat_map(|region| ir.blocks(region).skip(1)).collect();
    let (mut position, mut numbers) = (Table::<Block, usize>::default(), Table::default());
    candidates.iter().enumerate().for_each(|(at, &block)| position[block] = at);
    while candidates.len() > 1 {
        let (mut groups, mut group_of) = (Vec::<Vec<Block>>::new(), FxHashMap::default());
        for block in candidates {
            let Some(description) = describe(ir, block, &mut numbers) else { continue };
            let group = *group_of.entry(description).or_insert(groups.len());
            groups.resize_with(groups.len().max(group + 1), Vec::new);
            groups[group].push(block);
        }
        groups.retain(|group| group.len() > 1);
        groups.iter().for_each(|group| merge(ir, group));
        candidates = groups.iter().flat_map(|group| ir.predecessors(group[0])).collect();
        candidates.retain(|&block| ir.entry(ir.region_of(block)) != Some(block));
        candidates.sort_unstable_by_key(|&block| position[block]);
        candidates.dedup();
    }
}

/// A piece of the description of a block.
#[derive(PartialEq, Eq, Hash)]
enum Part {
    Region(Region),
    Op(&'static OpDecl, Attr),
    Attr(Option<Attr>),
    Defines(Type),
    Edge(Block),
    /// An operand that the block defines, by the order of definition.
    Inside(usize),
    /// An operand that could be an argument.
    Outside(Type),
    /// An operand that could not.
    Exactly(Value),
}

/// `None` for a block that cannot be merged: it has an address or regions, or other blocks use its values.
fn describe(ir: &Body, block: Block, numbers: &mut Table<Value, usize>) -> Option<Vec<Part>> {
    let stays_inside =
        |&value: &Value| ir.uses(value).chain(ir.weak_uses(value)).all(|used| ir.block_of(ir.user_op(used)) == block);
    let defined = || ir.args(block).iter().chain(ir.ops(block).flat_map(|op| ir.results(op)));
    let is_flat = ir.ops(block).all(|op| ir.regions(op).is_empty() && !ir.has(op, Traits::OWNS_BODY));
    let objects = |op| ir.interface(op).is_some_and(|Unmergeable(objects)| objects(ir, op));
    (ir.anchor(block).is_none() && is_flat && defined().all(stays_inside) && !ir.ops(block).any(objects))
        .then_some(())?;
    defined().enumerate().for_each(|(number, &value)| numbers[value] = number);

    let is_constrained = ir.region_of(block) != ir.root() && ir.ops(block).any(|op| ir.has(op, Traits::CONSTRAINED));
    let takes_more_args = !is_constrained && !ir.incoming(block).any(|edge| ir.is_opaque_edge(edge));
    // A format that writes constants inline may need one there, and a terminator cannot pass on its own result.
    let is_fixed = |op| ir.has(op, Traits::POOLED) || !ir.edges(op).is_empty();
    let operand = |op, value| match ir.value_block(value) == block {
        true => Part::Inside(numbers[value]),
        false if !takes_more_args || ir.has(op, Traits::WEAK) || ir.definer(value).is_some_and(is_fixed) => {
            Part::Exactly(value)
        }
        false => Part::Outside(ir.ty(value)),
    };
    let mut parts = vec![Part::Region(ir.region_of(block))];
    parts.extend(ir.args(block).iter().flat_map(|&arg| [Part::Defines(ir.ty(arg)), Part::Attr(ir.arg_attr(arg))]));
    for op in ir.ops(block) {
        parts.push(Part::Op(ir.decl(op), ir.dict(op)));
        parts.extend((0..ir.decl(op).slot_count()).map(|slot| Part::Attr(ir.slot(op, slot))));
        parts.extend(ir.results(op).iter().map(|&result| Part::Defines(ir.ty(result))));
        parts.extend(ir.inputs(op).map(|value| operand(op, value)));
        parts.extend(ir.edges(op).iter().map(|&edge| Part::Edge(ir.target(edge))));
    }
    Some(parts)
}

/// The uses in `block` of values from other blocks, in order.
fn outside_uses(ir: &Body, block: Block) -> impl Iterator<Item = Use> {
    let users = ir.ops(block).flat_map(|op| {
        let edges = ir.edges(op).iter().map(|&edge| (User::Edge(edge), ir.edge_args(edge).len()));
        std::iter::once((User::Op(op), ir.operands(op).len())).chain(edges)
    });
    let uses = users.flat_map(move |(user, count)| (0..count).map(move |at| ir.use_at(user, at)));
    uses.filter(move |&used| ir.value_block(ir.used_value(used)) != block)
}

/// Makes the first of `group` stand for them all.
fn merge(ir: &mut Body, group: &[Block]) {
    let leader = group[0];
    let operands: Vec<Vec<Value>> =
        group.iter().map(|&block| outside_uses(ir, block).map(|used| ir.used_value(used)).collect()).collect();
    let (mut args, mut columns) = (FxHashMap::default(), Vec::new());
    for (column, used) in outside_uses(ir, leader).collect::<Vec<_>>().into_iter().enumerate() {
        let values: Vec<_> = operands.iter().map(|operands| operands[column]).collect();
        let first = values[0];
        if values.iter().any(|&value| value != first) {
            let arg = *args.entry(values).or_insert_with(|| {
                columns.push(column);
                ir.add_arg(leader, ir.ty(first), ir.value_loc(first))
            });
            ir.set_use(used, arg);
        }
    }
    for (&block, operands) in group.iter().zip(&operands) {
        for edge in ir.incoming(block).collect::<Vec<_>>() {
            let passed = ir.edge_args(edge).iter().copied().chain(columns.iter().map(|&column| operands[column]));
            ir.redirect(edge, leader, &passed.collect::<Values>());
        }
    }
    ir.erase_blocks(&group[1..]);
}
