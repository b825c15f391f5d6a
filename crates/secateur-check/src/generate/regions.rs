//! Ops with regions. Every loop has a small bound on its trips.

use super::{BOOL, Generator, Type, Value, def, list, put, types};

impl Generator {
    /// Writes what `fill` writes one level deeper, with `args` in scope.
    pub(super) fn nested(&mut self, args: &[Value], fill: impl FnOnce(&mut Self)) {
        let outer = self.scope.len();
        self.scope.extend(args);
        self.depth += 1;
        fill(self);
        self.depth -= 1;
        self.scope.truncate(outer);
    }

    /// Writes statements, and then `terminator` with values of `types`.
    fn body(&mut self, args: &[Value], terminator: &str, types: &[Type]) {
        self.nested(args, |g| {
            let outer = g.scope.len();
            g.statements(4);
            let values = g.lasting_values(types, outer);
            put!(g, "{terminator} {}", g.typed(&values));
        });
    }

    pub(super) fn close(&mut self, line: &str, results: &[Value]) {
        self.line(line);
        self.scope.extend(results);
    }

    /// ` -> (i32, i64)`, or nothing.
    pub(super) fn arrow(&self, types: &[Type]) -> String {
        if types.is_empty() { String::new() } else { format!(" -> ({})", self.show_all(types)) }
    }

    pub(super) fn conditional(&mut self) {
        let (condition, types) = (self.condition(), self.carried_types(3));
        let results = self.open(&types, &format!("scf.if {condition}{} {{", self.arrow(&types)));
        self.body(&[], "scf.yield", &types);
        if !types.is_empty() || self.one_in(2) {
            self.line("} else {");
            self.body(&[], "scf.yield", &types);
        }
        self.close("}", &results);
    }

    pub(super) fn index_switch(&mut self) {
        let (flag, types) = (self.masked(Type::Index, 3), self.carried_types(2));
        let arrow = if types.is_empty() { String::new() } else { format!(" -> {}", self.show_all(&types)) };
        let results = self.open(&types, &format!("scf.index_switch {flag}{arrow}"));
        let cases = self.case_values();
        for label in cases.iter().map(|case| format!("case {case} {{")).chain(["default {".into()]) {
            self.line(&label);
            self.body(&[], "scf.yield", &types);
            self.line("}");
        }
        self.scope.extend(results);
    }

    pub(super) fn case_values(&mut self) -> Vec<i64> {
        let mut values = vec![-1, 0, 1, 2, 3];
        self.rng.shuffle(&mut values);
        values.truncate(self.rng.usize(..4));
        values
    }

    /// A lower bound, an upper bound and a step.
    fn bounds(&mut self, ty: Type) -> [Value; 3] {
        let (lower, step) = (self.choose(&[0, 0, 0, 1, 2]), self.choose(&[1, 1, 1, 2, 3]));
        let lower = if self.one_in(4) { self.masked(ty, 1) } else { self.int(ty, lower) };
        let upper = match (self.rng.u8(..4), self.rng.i64(0..7)) {
            (0, _) => self.with_int("arith.addi", lower, step),
            (1, near) => self.int(ty, near),
            _ => self.masked(ty, 3),
        };
        [lower, upper, self.int(ty, step)]
    }

    pub(super) fn for_loop(&mut self) {
        let (ty, types) = (self.choose(&[Type::Index, Type::Index, self.element]), self.carried_types(3));
        let ([lower, upper, step], inits) = (self.bounds(ty), self.values(&types));
        let (args, unsigned) =
            (self.fresh(&[&[ty], &types[..]].concat()), if self.one_in(8) { " unsigned" } else { "" });
        let carried = match types.is_empty() {
            true => String::new(),
            false => format!(" iter_args({}){}", bind(&args[1..], &inits), self.arrow(&types)),
        };
        let head =
            format!("scf.for{unsigned} {} = {lower} to {upper} step {step}{carried} : {} {{", args[0], self.show(ty));
        let results = self.open(&types, &head);
        self.body(&args, "scf.yield", &types);
        self.close("}", &results);
    }

    /// The first value that it carries counts down.
    pub(super) fn while_loop(&mut self) {
        let (carried, counter) = (self.carried_types(3), self.masked(self.element, 3));
        let inits = [vec![counter], self.values(&carried)].concat();
        let forwarded = if self.one_in(2) { carried.clone() } else { self.carried_types(3) };
        let (args, after) = (self.fresh(&types(&inits)), self.fresh(&[&[counter.ty], &forwarded[..]].concat()));
        let signature = format!("({}) -> ({})", self.show_all(&types(&args)), self.show_all(&types(&after)));
        let results = self.open(&types(&after), &format!("scf.while ({}) : {signature} {{", bind(&args, &inits)));
        self.nested(&args, |g| {
            let outer = g.scope.len();
            g.statements(3);
            let go_on = g.has_fuel(args[0]);
            let values = [vec![args[0]], g.lasting_values(&forwarded, outer)].concat();
            put!(g, "scf.condition({go_on}) {}", g.typed(&values));
        });
        self.line("} do {");
        put!(self, "^bb0({}):", self.declared(&after));
        self.nested(&after, |g| {
            let outer = g.scope.len();
            g.statements(3);
            let values = [vec![g.with_int("arith.subi", after[0], 1)], g.lasting_values(&carried, outer)].concat();
            put!(g, "scf.yield {}", g.typed(&values));
        });
        self.close("}", &results);
    }

    /// A condition that holds only while `fuel` is above zero.
    pub(super) fn has_fuel(&mut self, fuel: Value) -> Value {
        let zero = self.int(fuel.ty, 0);
        let is_left = self.compare("sgt", fuel, zero);
        if self.one_in(3) {
            let other = self.condition();
            return def!(self, BOOL, "arith.andi {is_left}, {other} : i1");
        }
        is_left
    }

    /// Its body has no effects and its reduction commutes, so any order gives the same.
    pub(super) fn parallel(&mut self) {
        let (ty, shown, variable) = (self.element, self.show(self.element), self.fresh(&[Type::Index]));
        let ([lower, upper, step], init) = (self.bounds(Type::Index), self.value(ty));
        let head = format!(
            "scf.parallel ({}) = ({lower}) to ({upper}) step ({step}) init ({init}) -> {shown} {{",
            variable[0]
        );
        let results = self.open(&[ty], &head);
        self.nested(&variable, |g| {
            g.convert(variable[0], ty);
            g.integer_op();
            let (value, pair) = (g.value(ty), g.fresh(&[ty, ty]));
            put!(g, "scf.reduce({value} : {shown}) {{");
            put!(g, "^bb0({}):", g.declared(&pair));
            g.nested(&pair, |g| {
                let op = g.word("arith.addi arith.xori arith.maxsi");
                let total = g.binary(op, pair[0], pair[1]);
                put!(g, "scf.reduce.return {total} : {shown}");
            });
            g.line("}");
        });
        self.close("}", &results);
    }

    pub(super) fn execute_region(&mut self) {
        let types = self.carried_types(2);
        let results = self.open(&types, &format!("scf.execute_region{} {{", self.arrow(&types)));
        // MLIR cannot lower a region with several blocks inside some others.
        let most = if self.is_wild { 4 } else { 1 };
        self.nested(&[], |g| g.blocks(most, "scf.yield", &types));
        self.close("}", &results);
    }

    pub(super) fn stack_scope(&mut self) {
        if !self.is_wild {
            return self.on_heap();
        }
        let types = self.carried_types(2);
        let results = self.open(&types, &format!("memref.alloca_scope{} {{", self.arrow(&types)));
        self.body(&[], "memref.alloca_scope.return", &types);
        self.close("}", &results);
    }
}

fn bind(args: &[Value], inits: &[Value]) -> String {
    list(args.iter().zip(inits).map(|(arg, init)| format!("{arg} = {init}")))
}
