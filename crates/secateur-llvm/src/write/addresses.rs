//! The labels of blocks whose address is taken, which are needed outside their function.

use rustc_hash::{FxHashMap, FxHashSet};
use secateur_dialects::ll::Const;
use secateur_ir::{Body, Name, Op, Set};

use super::labels::{Label, Labels};

#[derive(Default)]
pub struct BlockAddresses {
    /// By function and anchor.
    labels: FxHashMap<(Name, Name), Label>,
    needs_names: Set<Op>,
}

impl BlockAddresses {
    pub fn new(module: &Body) -> Self {
        let (mut all, mut labels, mut named_later) = (Self::default(), Labels::default(), None);
        for (op, ir) in module.bodies().filter(|(_, ir)| ir.has_anchors()) {
            let Some(function) = module.symbol_name(op) else { continue };
            let anchored = || ir.all_blocks().filter_map(|block| Some((block, ir.anchor(block)?)));
            if anchored().any(|(block, _)| ir.block_name(block).is_none())
                && named_later.get_or_insert_with(|| addressed_later(module)).contains(&function)
            {
                all.needs_names.insert(op);
            }
            labels.assign(ir, all.needs_names(op));
            all.labels.extend(anchored().map(|(block, anchor)| ((function, anchor), labels.block(block))));
        }
        all
    }

    pub fn get(&self, function: Name, anchor: Name) -> Option<Label> {
        self.labels.get(&(function, anchor)).copied()
    }

    /// Whether the blocks of `function` are referred to after its end, where LLVM has forgotten their numbers.
    pub fn needs_names(&self, function: Op) -> bool {
        self.needs_names.contains(function)
    }
}

/// The functions that have a block whose address comes later in the text than they do.
fn addressed_later(module: &Body) -> FxHashSet<Name> {
    let (mut passed, mut found) = (FxHashSet::default(), FxHashSet::default());
    for op in module.walk() {
        let inside = module
            .body(op)
            .into_iter()
            .flat_map(|ir| ir.all_ops().filter_map(|op| ir.constant(*ir.results(op).first()?)));
        let mut constants: Vec<_> = inside.chain(module.attr(op, "value")).collect();
        while let Some(constant) = constants.pop() {
            match Const::of(module, constant) {
                Const::BlockAddress(function, _) if passed.contains(&function) => _ = found.insert(function),
                Const::Aggregate(members) => constants.extend(members),
                Const::Expr(expr) => constants.extend(expr.operands.iter().map(|operand| operand.1)),
                _ => {}
            }
        }
        passed.extend(module.symbol_name(op));
    }
    found
}
