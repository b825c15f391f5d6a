//! Random edits of a body, against plain vectors that say what it should hold.

use arbtest::arbitrary::{Result, Unstructured};
use arbtest::arbtest;
use secateur_ir::rule::ANY;
use secateur_ir::{Block, Body, Context, Dialect, Dominators, FOREIGN, Loc, Op, Place, Set, Type, Value, ops};

static DIALECT: Dialect = Dialect { name: "test", ops: &[OPS], ..Dialect::EMPTY };

ops! {
    /// Takes anything, and goes anywhere.
    Node "test.node" (inputs: many ANY) -> (output: one ANY) edges(next: many) {}
}

fn empty_body() -> (Body, Block) {
    let mut ir = Body::new(&Context::new([&DIALECT], |_, _| String::new()), FOREIGN);
    let entry = ir.add_block(ir.root());
    (ir, entry)
}

fn node(ir: &mut Body, place: Place, inputs: &[Value]) -> Op {
    ir.insert(place, &mut Node::new(inputs).result(Type::I32), Loc::UNKNOWN)
}

fn random_edit(u: &mut Unstructured, ir: &mut Body, model: &mut Vec<(Op, Vec<Value>)>) -> Result<()> {
    let (at, value) = (u.choose_index(model.len())?, ir.result(u.choose(model)?.0));
    let (op, result) = (model[at].0, ir.result(model[at].0));
    match u.choose_index(5)? {
        0 => model.insert(at, (node(ir, Place::Before(op), &[value, result]), vec![value, result])),
        1 => {
            ir.add_operand(op, value);
            model[at].1.push(value);
        }
        2 => {
            let mask: u64 = u.arbitrary()?;
            let keep = |index: usize| mask >> (index % 64) & 1 == 1;
            ir.retain_operands(op, keep);
            model[at].1 = model[at].1.iter().enumerate().filter(|&(index, _)| keep(index)).map(|(_, &v)| v).collect();
        }
        3 if value != result => {
            ir.replace_uses(result, value);
            ir.erase(op);
            model.remove(at);
            model.iter_mut().flat_map(|(_, inputs)| inputs).filter(|v| **v == result).for_each(|v| *v = value);
        }
        _ => {
            ir.move_op(op, Place::Start(ir.block_of(op)));
            model[..=at].rotate_right(1);
        }
    }
    Ok(())
}

#[test]
fn edits_keep_operands_uses_and_order_in_step() {
    for seed in 0..200 {
        let property = |u: &mut Unstructured| {
            let (mut ir, entry) = empty_body();
            let mut model = vec![(node(&mut ir, Place::End(entry), &[]), Vec::new())];
            while !u.is_empty() {
                random_edit(u, &mut ir, &mut model)?;
            }
            assert!(ir.ops(entry).eq(model.iter().map(|&(op, _)| op)));
            assert!(model.windows(2).all(|pair| ir.is_before(pair[0].0, pair[1].0)));
            for (op, inputs) in &model {
                let result = ir.result(*op);
                assert_eq!(ir.operands(*op), inputs);
                assert_eq!(
                    ir.uses(result).count(),
                    model.iter().flat_map(|(_, all)| all).filter(|&&v| v == result).count()
                );
                assert!(ir.uses(result).all(|used| ir.operands(ir.user_op(used))[ir.use_index(used)] == result));
            }
            Ok(())
        };
        arbtest(property).seed(seed << 32 | 1000).run();
    }
}

#[test]
fn order_survives_many_insertions_at_one_place() {
    let (mut ir, entry) = empty_body();
    let middle = (0..1000).map(|_| node(&mut ir, Place::End(entry), &[])).collect::<Vec<_>>()[500];
    for place in [Place::Start(entry), Place::Before(middle), Place::After(middle), Place::End(entry)] {
        (0..20_000).for_each(|_| _ = node(&mut ir, place, &[]));
    }
    assert!(ir.ops(entry).zip(ir.ops(entry).skip(1)).all(|(a, b)| ir.is_before(a, b)));
}

#[test]
#[should_panic(expected = "still has uses")]
fn a_used_value_cannot_be_erased() {
    let (mut ir, entry) = empty_body();
    let first = node(&mut ir, Place::End(entry), &[]);
    let result = ir.result(first);
    node(&mut ir, Place::End(entry), &[result]);
    ir.erase(first);
}

/// The blocks that can be reached without passing `avoided`.
fn reachable(ir: &Body, entry: Block, avoided: Option<Block>) -> Set<Block> {
    let (mut seen, mut pending) = (Set::default(), vec![entry]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && seen.insert(block) {
            pending.extend(ir.outgoing(block).iter().map(|&edge| ir.target(edge)));
        }
    }
    seen
}

#[test]
fn dominators_meet_their_definition() {
    for seed in 0..500 {
        let property = |u: &mut Unstructured| {
            let (mut ir, entry) = empty_body();
            let blocks: Vec<_> = [entry].into_iter().chain((0..14).map(|_| ir.add_block(ir.root()))).collect();
            for &block in &blocks {
                let op = node(&mut ir, Place::End(block), &[]);
                for _ in 0..u.int_in_range(1..=3)? {
                    ir.add_edge(op, *u.choose(&blocks[1..])?, &[]);
                }
            }
            let mut dominators = Dominators::default();
            let preorder = dominators.add_region(&ir, ir.root());
            let all = reachable(&ir, entry, None);
            assert!(blocks.iter().all(|&block| all.contains(block) == preorder.contains(&block)));
            for &a in &preorder {
                let without = reachable(&ir, entry, Some(a));
                assert!(preorder.iter().all(|&b| dominators.dominates(a, b) != without.contains(b)));
            }
            Ok(())
        };
        arbtest(property).seed(seed << 32 | 100).run();
    }
}
