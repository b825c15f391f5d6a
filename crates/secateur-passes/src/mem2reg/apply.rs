//! Carrying out a plan.

use secateur_ir::interface::Declaration;
use secateur_ir::{Body, Dominators, Place, Value};

use super::plan::{Content, Merge, Plan};

/// The values made so far for contents that had none.
struct Made {
    uninitialized: Vec<Option<Value>>,
    args: Vec<Option<Value>>,
    /// The merges that have an argument, in the order in which they got it.
    merges: Vec<u32>,
}

impl Plan {
    pub fn apply(mut self, ir: &mut Body, dominators: &Dominators) {
        let (uninitialized, args) = (vec![None; self.variables.len()], vec![None; self.merges.len()]);
        let mut made = Made { uninitialized, args, merges: Vec::new() };
        for store in &self.stores {
            self.record(ir, store.variable, store.value, Place::Before(store.op));
            ir.erase(store.op);
        }
        let results: Vec<_> = self.loads.iter().map(|&load| ir.result(load)).collect();
        for &result in &results {
            if ir.is_used(result) {
                let value = self.value(ir, Content::Value(result), &mut made);
                ir.replace_uses(result, value);
            }
        }
        self.fill_edges(ir, dominators, &mut made);
        // Debug records get the values that exist anyway, and cause no others.
        for &result in &results {
            let existing = match self.resolve(Content::Value(result)) {
                Content::Value(value) => Some(value),
                Content::Merged(merge) => made.args[merge as usize],
                Content::Uninitialized(_) => None,
            };
            existing.into_iter().for_each(|value| ir.replace_uses(result, value));
        }
        self.loads.iter().for_each(|&load| ir.erase(load));
        ir.erase_all(&self.leftovers, &[]);
    }

    fn fill_edges(&mut self, ir: &mut Body, dominators: &Dominators, made: &mut Made) {
        let (mut done, mut edges) = (0, Vec::new());
        while let Some(&merge) = made.merges.get(done) {
            let Merge { variable, block } = self.merges[merge as usize];
            edges.extend(ir.incoming(block));
            for edge in edges.drain(..) {
                let place = dominators.subtree(ir.block_of(ir.edge_op(edge))).start;
                let exits = &self.exits[self.variables[variable as usize].exits.clone()];
                let exit = exits[..exits.partition_point(|&(start, _)| start <= place)].last();
                let value = self.value(ir, exit.map_or(Content::Uninitialized(variable), |exit| exit.1), made);
                ir.extend_edge(edge, value);
            }
            done += 1;
        }
    }

    /// Follows `content` through the loads that are going away.
    fn resolve(&mut self, content: Content) -> Content {
        let next = |plan: &Self, content| if let Content::Value(value) = content { plan.loaded[value] } else { None };
        let last = std::iter::successors(Some(content), |&content| next(self, content)).last().unwrap_or(content);
        let mut current = content;
        while let (Content::Value(value), Some(following)) = (current, next(self, current)) {
            (self.loaded[value], current) = (Some(last), following);
        }
        last
    }

    fn value(&mut self, ir: &mut Body, content: Content, made: &mut Made) -> Value {
        match self.resolve(content) {
            Content::Value(value) => value,
            Content::Uninitialized(number) => *made.uninitialized[number as usize].get_or_insert_with(|| {
                let variable = &self.variables[number as usize];
                let new = ir.constant_op(variable.dialect, variable.uninitialized, variable.ty);
                let entry = ir.entry(variable.region).expect("the region holds the allocation");
                let constant = ir.insert(Place::Start(entry), &mut new.expect("the plan has checked"), variable.loc);
                ir.result(constant)
            }),
            Content::Merged(merge) => *made.args[merge as usize].get_or_insert_with(|| {
                let Merge { variable: number, block } = self.merges[merge as usize];
                let variable = &self.variables[number as usize];
                let arg = ir.add_arg(block, variable.ty, variable.loc);
                self.record(ir, number, arg, Place::Start(block));
                made.merges.push(merge);
                arg
            }),
        }
    }

    /// Tells a debugger that `variable` has `value` from `place` on.
    fn record(&self, ir: &mut Body, variable: u32, value: Value, place: Place) {
        for &declaration in &self.variables[variable as usize].declarations {
            let record = ir.interface::<Declaration>(declaration).and_then(|record| record.0(ir, declaration, value));
            if let Some(mut record) = record {
                ir.insert(place, &mut record, ir.loc(declaration));
            }
        }
    }
}
