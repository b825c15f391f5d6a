//! Passes on random nests of affine ops, each of whose values is shown.

use fastrand::Rng;

use crate::generated::passes_refine_on;
use crate::parse;

/// A program under construction.
struct Nest {
    rng: Rng,
    text: String,
    /// The values in scope. Each can be a dimension.
    values: Vec<String>,
    /// The digits of the last `delinearize_index` or `linearize_index` in scope, with their bounds.
    digits: Vec<(String, String)>,
}

const START: &str = "func.func private @show(index)
func.func @f(%x: i4, %y: i2) {
%a = arith.index_cast %x : i4 to index
%u = arith.index_castui %y : i2 to index
%b = affine.apply affine_map<(d0) -> (d0 + 1)>(%u)
%c0 = arith.constant 0 : index
%c4 = arith.constant 4 : index
";

impl Nest {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// Most often one of the latest.
    fn value(&mut self) -> String {
        let last = self.values.len();
        self.values[self.rng.usize(..last).max(self.rng.usize(..last))].clone()
    }

    fn expr(&mut self, depth: u32) -> String {
        if depth == 0 {
            return self.pick(&["d0", "d0", "d1", "d1", "s0", "4", "-3"]).into();
        }
        let inner = self.expr(depth - 1);
        match self.pick(&["+", "+", "-", "*", "mod", "floordiv", "ceildiv", ""]) {
            "" => inner,
            op @ ("+" | "-") => format!("({inner} {op} {})", self.expr(depth - 1)),
            op => format!("({inner} {op} {})", self.pick(&["2", "3", "4", "4", "8", "s1"])),
        }
    }

    /// A map or a set with its operands. `ending` follows each expression.
    fn applied(&mut self, most: usize, ending: &str) -> String {
        let exprs: Vec<_> = (0..self.rng.u32(1..=most as u32)).map(|at| self.expr(3 - at) + ending).collect();
        let (kind, arrow) = if ending.contains('=') { ("set", ":") } else { ("map", "->") };
        let (d0, d1, [s0, s1]) = (self.value(), self.value(), [self.pick(&["%a", "%b"]), self.pick(&["%b", "%c4"])]);
        format!("affine_{kind}<(d0, d1)[s0, s1] {arrow} ({})>({d0}, {d1})[{s0}, {s1}]", exprs.join(", "))
    }

    fn bound(&mut self, combiner: &str, constants: &[&str]) -> String {
        if self.rng.u8(..3) > 0 {
            self.pick(constants).into()
        } else {
            format!("{combiner} {}", self.applied(2, " mod 9"))
        }
    }

    /// Often the last digits again, or some of them.
    fn digits(&mut self) -> (Vec<String>, String) {
        if self.digits.is_empty() || self.rng.u8(..3) == 0 {
            let digit = |_| (self.value(), self.pick(&["1", "2", "4", "4", "8", "%b", "%c4"]).into());
            self.digits = (0..3).map(digit).collect();
        } else if self.rng.bool() {
            let at = self.rng.usize(..3);
            self.digits[at] = (self.value(), self.pick(&["2", "16"]).into());
        }
        let (digits, bounds): (_, Vec<_>) = self.digits.iter().cloned().unzip();
        (digits, bounds[self.rng.usize(..2)..].join(", "))
    }

    fn block(&mut self, depth: u32) {
        for _ in 0..self.rng.usize(2..6) {
            let (name, outer) = (format!("%v{}", self.text.len()), self.values.len());
            let (line, results) = match self.rng.u8(..if depth == 0 { 7 } else { 10 }) {
                0..3 => (format!("{name} = affine.apply {}", self.applied(1, "")), vec![name]),
                3 => {
                    let line = format!("{name} = affine.{} {}", self.pick(&["min", "max"]), self.applied(3, ""));
                    self.text += &format!("{line}\nfunc.call @show({name}) : (index) -> ()\n");
                    continue;
                }
                4 | 5 => {
                    let (index, (_, basis)) = (self.value(), self.digits());
                    let results: Vec<_> = (0..3).map(|at| format!("{name}#{at}")).collect();
                    self.digits.iter_mut().zip(&results).for_each(|(digit, result)| digit.0.clone_from(result));
                    (
                        format!("{name}:3 = affine.delinearize_index {index} into ({basis}) : index, index, index"),
                        results,
                    )
                }
                6 => {
                    let (flag, (digits, basis)) = (self.pick(&["", "disjoint"]), self.digits());
                    let digits = digits.join(", ");
                    (format!("{name} = affine.linearize_index {flag} [{digits}] by ({basis}) : index"), vec![name])
                }
                7 => {
                    let relation = self.pick(&[" >= 0", " >= 0", " == 0"]);
                    (format!("affine.if {} {{", self.applied(2, relation)), vec![])
                }
                _ => {
                    let (lower, upper) =
                        (self.bound("max", &["0", "0", "-2", "4"]), self.bound("min", &["1", "4", "9"]));
                    (format!("affine.for {name} = {lower} to {upper} step {} {{", self.pick(&[1, 2, 4, 8])), vec![name])
                }
            };
            self.text += &format!("{line}\n");
            if let Some(shown) = self.rng.choice(&results).filter(|_| self.rng.u8(..4) > 0) {
                self.text += &format!("func.call @show({shown}) : (index) -> ()\n");
            }
            self.values.extend(results);
            if line.ends_with('{') {
                self.block(depth - 1);
                self.text += "}\n";
                self.values.truncate(outer);
                self.digits.clear();
            }
        }
    }
}

fn generate(seed: u64) -> String {
    let values = ["%c0", "%c4", "%b", "%a"].map(String::from).into();
    let mut nest = Nest { rng: Rng::with_seed(seed), text: START.into(), values, digits: Vec::new() };
    nest.block(2);
    // Nested sums print without parentheses, as in `mlir-opt`, and so may read back simpler.
    let reread = |text: &String| Some(parse(text).unwrap().to_string()).filter(|new| new != text);
    std::iter::successors(Some(nest.text + "return\n}"), reread).last().unwrap()
}

#[test]
fn passes_refine() {
    passes_refine_on(100, generate);
}
