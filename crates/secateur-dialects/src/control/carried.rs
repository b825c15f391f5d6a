//! The values that an op carries into, between and out of its regions. Each rule handles all of them at once.
//!
//! An *input* is a result of the op, or an argument of one of its entry blocks: what a [`Transfer`] fills.

use std::ops::Range;

use secateur_ir::interface::{Constants, RegionFlow, Transfer};
use secateur_ir::{Block, Body, Def, Handle, List, Op, Rewriter, Traits, Value};

/// An input that only ever receives one value from outside the op is that value.
pub fn forward_unchanged_values(rw: &mut Rewriter, op: Op) -> Option<()> {
    let flow = Flow::of(rw, op, &|value| rw.constant(value))?;
    let mut received = List::from_elem(Received::Nothing, flow.inputs.len());
    let (mut copies, mut pending) = (List::new(), List::new());
    for link in &flow.links {
        pending.extend(link.computed.clone().map(|input| (input, Received::Several)));
        for (&value, input) in link.values(rw).iter().zip(link.filled.clone()) {
            match flow.number(rw, value) {
                Some(source) => copies.push((source, input)),
                None if rw.region_op(rw.region_of(rw.value_block(value))) == Some(op) => {
                    pending.push((input, Received::Several))
                }
                None => pending.push((input, Received::Only(value))),
            }
        }
    }
    copies.sort_unstable();
    while let Some((input, more)) = pending.pop() {
        let all = if [Received::Nothing, more].contains(&received[input]) { more } else { Received::Several };
        if std::mem::replace(&mut received[input], all) != all {
            let copies = copies[copies.partition_point(|&(source, _)| source < input)..].iter();
            pending.extend(copies.take_while(|&&(source, _)| source == input).map(|&(_, copy)| (copy, all)));
        }
    }
    let unchanged = flow.inputs.iter().zip(received).filter_map(|(&input, received)| match received {
        Received::Only(value) => Some((input, value)),
        _ => None,
    });
    replace_each(rw, unchanged)
}

#[derive(Clone, Copy, PartialEq)]
enum Received {
    Nothing,
    Only(Value),
    Several,
}

/// Two results, or two arguments of a region, that receive the same values on every path are the same.
pub fn merge_duplicate_values(rw: &mut Rewriter, op: Op) -> Option<()> {
    let forwarded = rw.results(op).len().max(rw.operands(op).len());
    (rw.results(op).len() > 1 || (forwarded > 1 && rw.regions(op).len() > 1)).then_some(())?;
    let flow = Flow::of(rw, op, &|value| rw.constant(value))?;
    let mut duplicates = List::new();
    for (_, list) in &flow.lists {
        let links: List<_> = flow.links.iter().filter(|link| link.computed.start == list.start).collect();
        let Some(first) = links.iter().map(|link| link.filled.start).max() else { continue };
        let ir = &**rw;
        let sources = |input: usize| links.iter().map(move |link| link.values(ir)[input - link.filled.start].index());
        let mut order: List<_> = (first..list.end).collect();
        order.sort_by(|&a, &b| sources(a).cmp(sources(b)));
        for equal in order.chunk_by(|&a, &b| sources(a).eq(sources(b))) {
            duplicates.extend(equal[1..].iter().map(|&other| (flow.inputs[other], flow.inputs[equal[0]])));
        }
    }
    replace_each(rw, duplicates)
}

fn replace_each(ir: &mut Body, pairs: impl IntoIterator<Item = (Value, Value)>) -> Option<()> {
    let before = ir.revision();
    for (old, new) in pairs {
        if ir.is_used(old) {
            ir.replace_uses(old, new);
        }
    }
    (ir.revision() != before).then_some(())
}

/// Inputs that are at most passed on to each other go, with the operands that fill them.
pub fn drop_unused_values(rw: &mut Rewriter, op: Op) -> Option<()> {
    let flow = Flow::of(rw, op, &|_| None)?;
    let kept = flow.needed(rw);
    kept.contains(&false).then_some(())?;
    for links in flow.by_source() {
        rw.retain_operands(links[0].from, |operand| Link::filled_by(links, operand).all(|input| kept[input]));
    }
    for (block, list) in flow.lists {
        match block {
            Some(block) => rw.retain_args(block, |at| kept[list.start + at]),
            None => rw.retain_results(op, |at| kept[at]),
        }
    }
    Some(())
}

/// The inputs of an op, numbered, and the transfers that fill them.
struct Flow {
    op: Op,
    inputs: List<Value>,
    /// The numbers of the results, and of the arguments of each entry block that has any.
    lists: List<(Option<Block>, Range<usize>)>,
    /// Those from one op stand together.
    links: List<Link>,
}

/// A transfer to a list of inputs.
struct Link {
    from: Op,
    operands: Range<usize>,
    /// The inputs at the start of the list, which the op computes.
    computed: Range<usize>,
    /// The rest, which the operands fill.
    filled: Range<usize>,
}

impl Link {
    fn values<'a>(&self, ir: &'a Body) -> &'a [Value] {
        &ir.operands(self.from)[self.operands.clone()]
    }

    /// The inputs that an operand of the source of `links` fills.
    fn filled_by(links: &[Self], operand: usize) -> impl Iterator<Item = usize> {
        let forwarding = links.iter().filter(move |link| link.operands.contains(&operand));
        forwarding.map(move |link| link.filled.start + operand - link.operands.start)
    }
}

impl Flow {
    /// `None` if nothing is forwarded.
    fn of(ir: &Body, op: Op, constants: Constants) -> Option<Self> {
        // A lone region could only pass on what the op gave it, and that would have to come out as results.
        (!ir.results(op).is_empty() || ir.regions(op).len() > 1).then_some(())?;
        let transfers = ir.interface::<RegionFlow>(op).filter(|_| !ir.has(op, Traits::ISOLATED))?.0;
        let mut flow = Self { op, inputs: List::new(), lists: List::new(), links: List::new() };
        let entries = ir.regions(op).iter().filter_map(|&region| ir.entry(region));
        let lists = std::iter::once((None, ir.results(op))).chain(entries.map(|entry| (Some(entry), ir.args(entry))));
        for (block, values) in lists.filter(|(_, values)| !values.is_empty()) {
            flow.lists.push((block, flow.inputs.len()..flow.inputs.len() + values.len()));
            flow.inputs.extend_from_slice(values);
        }
        flow.inputs.first()?;
        let blocks = ir.regions(op).iter().flat_map(|&region| ir.blocks(region));
        let exits = blocks.filter_map(|block| ir.last_op(block)).filter(|&last| ir.edges(last).is_empty());
        for from in std::iter::once(op).chain(exits) {
            for Transfer { to, operands, first_input } in transfers(ir, op, from, constants) {
                let Some(list) = flow.list(to.and_then(|region| ir.entry(region))) else { continue };
                let split = list.start + first_input;
                flow.links.push(Link { from, operands, computed: list.start..split, filled: split..list.end });
            }
        }
        Some(flow)
    }

    fn list(&self, block: Option<Block>) -> Option<Range<usize>> {
        self.lists.iter().find(|(owner, _)| *owner == block).map(|(_, list)| list.clone())
    }

    /// The number of `value`, if it is an input.
    fn number(&self, ir: &Body, value: Value) -> Option<usize> {
        match ir.origin(value) {
            Def::Result(op, at) => (op == self.op).then_some(at),
            Def::Arg(block, at) => Some(self.list(Some(block))?.start + at),
        }
    }

    fn by_source(&self) -> impl Iterator<Item = &[Link]> {
        self.links.chunk_by(|a, b| a.from == b.from)
    }

    /// For each input, whether it must stay. One that does keeps its operands, and they keep all that they fill.
    fn needed(&self, ir: &Body) -> List<bool> {
        let mut passed_on = List::from_elem(0, self.inputs.len());
        for links in self.by_source() {
            let operands = ir.operands(links[0].from).iter().enumerate();
            let forwarded = operands.filter(|&(at, _)| Link::filled_by(links, at).next().is_some());
            forwarded.filter_map(|(_, &value)| self.number(ir, value)).for_each(|input| passed_on[input] += 1);
        }
        let used = (0..self.inputs.len()).filter(|&input| ir.uses(self.inputs[input]).nth(passed_on[input]).is_some());
        let mut pending: List<_> = used.chain(self.links.iter().flat_map(|link| link.computed.clone())).collect();
        let mut needed = List::from_elem(false, self.inputs.len());
        while let Some(input) = pending.pop() {
            if std::mem::replace(&mut needed[input], true) {
                continue;
            }
            for links in self.by_source() {
                for link in links.iter().filter(|link| link.filled.contains(&input)) {
                    let operand = link.operands.start + input - link.filled.start;
                    pending.extend(Link::filled_by(links, operand).filter(|&tied| !needed[tied]));
                    pending.extend(self.number(ir, ir.operands(link.from)[operand]));
                }
            }
        }
        needed
    }
}
