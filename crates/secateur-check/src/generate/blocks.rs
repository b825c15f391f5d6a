//! Control-flow graphs: irreducible, with unreachable blocks and repeated targets.
//!
//! Only an edge that burns fuel goes backward, and every block hands the fuel on.

use super::{Generator, Type, Value, list, put};

enum End {
    Exit,
    /// To one later block, to one of two, or to one of any number.
    Jump,
    Branch,
    Switch,
    /// Back to the first target while there is fuel, and then on to the second.
    Loop,
}

struct Block {
    label: usize,
    args: Vec<Value>,
    end: End,
    targets: Vec<usize>,
}

impl Generator {
    /// Writes up to `most` blocks, the first without its label. They leave through `exit`, with values of `types`.
    pub(super) fn blocks(&mut self, most: usize, exit: &str, types: &[Type]) {
        let (count, outer) = (self.rng.usize(1..=most), self.scope.len());
        let mut blocks: Vec<_> = (0..count).map(|index| self.plan(index, count)).collect();
        let has_fuel = blocks.iter().any(|block| matches!(block.end, End::Loop));
        let first_fuel = has_fuel.then(|| self.masked(self.element, 3));
        for block in blocks.iter_mut().skip(1).filter(|_| has_fuel) {
            block.args.insert(0, self.fresh(&[self.element])[0]);
        }
        let (dominators, mut defined) = (dominators(&blocks), Vec::<Vec<Value>>::new());
        for (index, block) in blocks.iter().enumerate() {
            let is_reached = dominators[index] != u32::MAX;
            // MLIR cannot lower an unreachable block that passes values to a reachable one.
            if !is_reached && !self.is_wild {
                defined.push(Vec::new());
                continue;
            }
            if index > 0 {
                self.scope.truncate(outer);
                let above = (0..index).filter(|other| dominators[index] >> other & 1 == 1);
                self.scope.extend(above.flat_map(|other| &defined[other]));
                put!(self, "^b{}({}):", block.label, self.declared(&block.args));
            }
            let start = if index == 0 { outer } else { self.scope.len() };
            self.scope.extend(&block.args);
            if !is_reached && self.dares(3) {
                let value = self.fresh(&[self.element])[0];
                put!(self, "{value} = arith.addi {value}, {value} : {}", self.show(value.ty));
                self.scope.push(value);
            }
            self.statements(if count == 1 { 12 } else { 4 });
            let fuel = if index == 0 { first_fuel } else { block.args.first().copied().filter(|_| has_fuel) };
            match block.end {
                End::Exit if index + 1 < count && self.dares(8) => self.line("ub.unreachable"),
                End::Exit => {
                    let values = self.lasting_values(types, outer);
                    put!(self, "{exit} {}", self.typed(&values));
                }
                _ => self.branch(block, &blocks, fuel),
            }
            defined.push(if block.targets.is_empty() { Vec::new() } else { self.scope[start..].to_vec() });
        }
    }

    fn plan(&mut self, index: usize, count: usize) -> Block {
        let types = if index == 0 { Vec::new() } else { self.carried_types(3) };
        let (end, later) = match self.rng.u8(..12) {
            _ if index + 1 == count => (End::Exit, 0),
            0 if index > 0 => (End::Exit, 0),
            1..4 if index > 0 => (End::Loop, 1),
            4..6 => (End::Jump, 1),
            // MLIR cannot lower a switch that has only a default.
            6..8 => (End::Switch, self.rng.usize(if self.is_wild { 1 } else { 2 }..=4)),
            _ => (End::Branch, 2),
        };
        let mut targets = Vec::from_iter(matches!(end, End::Loop).then(|| self.rng.usize(1..=index)));
        for _ in 0..later {
            targets.push(if self.one_in(3) { index + 1 } else { self.rng.usize(index + 1..count) });
        }
        Block { label: self.fresh(&[Type::Index])[0].number, args: self.fresh(&types), end, targets }
    }

    fn branch(&mut self, block: &Block, blocks: &[Block], fuel: Option<Value>) {
        let mut edges = Vec::new();
        for (position, target) in block.targets.iter().map(|&target| &blocks[target]).enumerate() {
            let burns = position == 0 && matches!(block.end, End::Loop);
            let mut args =
                Vec::from_iter(fuel.map(|fuel| if burns { self.with_int("arith.subi", fuel, 1) } else { fuel }));
            for arg in &target.args[args.len()..] {
                // Edges that agree on an argument, or nearly all do, are what passes look for.
                let oldest = self.scope.iter().copied().find(|value| value.ty == arg.ty);
                args.push(oldest.filter(|_| self.one_in(3)).unwrap_or_else(|| self.value(arg.ty)));
            }
            let args = if args.is_empty() { String::new() } else { format!("({})", self.typed(&args)) };
            edges.push(format!("^b{}{args}", target.label));
        }
        let condition = match (&block.end, fuel) {
            (End::Jump, _) => return put!(self, "cf.br {}", edges[0]),
            (End::Switch, _) => {
                let flag = if self.one_in(2) { self.value(self.element) } else { self.masked(self.element, 3) };
                let first = self.rng.i64(-1..=1);
                let cases = ["default".into()].into_iter().chain((first..).map(|case| case.to_string()));
                let cases = list(cases.zip(edges).map(|(case, edge): (String, _)| format!("{case}: {edge}")));
                return put!(self, "cf.switch {flag} : {}, [{cases}]", self.show(flag.ty));
            }
            (End::Loop, Some(fuel)) => self.has_fuel(fuel),
            _ => self.condition(),
        };
        put!(self, "cf.cond_br {condition}, {}", list(edges));
    }
}

/// For each block, those that dominate it, as bits. All do so for one that cannot be reached.
fn dominators(blocks: &[Block]) -> Vec<u32> {
    let mut sets = vec![u32::MAX; blocks.len()];
    sets[0] = 1;
    for _ in blocks {
        for (from, block) in blocks.iter().enumerate() {
            block.targets.iter().for_each(|&to| sets[to] &= sets[from] | 1 << to);
        }
    }
    sets
}
