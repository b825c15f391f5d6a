//! Turns a function into steps.

use std::rc::Rc;

use secateur_ir::{Attr, Block, Body, Edge, List, Op, Region, Table, Traits, Value, recurse};

use super::{Fault, Machine, Step, SymbolId, SymbolIndex, generic};
use crate::value::Datum;

/// How an op runs, for one that its other interfaces do not explain. The function adds the op's steps.
#[derive(Clone, Copy)]
pub struct Semantics(pub for<'a> fn(&mut Compiler<'a, '_>, Op) -> Step);

/// Where a function keeps one value.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reg(pub(super) u32);

/// A short list of registers.
pub type Regs = List<Reg>;

/// A place among a function's steps.
#[derive(Clone, Copy)]
pub struct Label(u32);

/// Where control goes after a step.
pub enum Flow {
    /// To the next.
    Next,
    /// To a label.
    Goto(Label),
    /// Into a function, and then to the next.
    Call(SymbolId),
    /// Out of the function.
    Return,
}

/// A jump that passes values.
pub struct Goto {
    from: Regs,
    to: Regs,
    label: Label,
}

impl Goto {
    /// Makes it.
    #[inline]
    pub fn take(&self, m: &mut Machine) -> Step<Flow> {
        copy(m, &self.from, &self.to);
        Ok(Flow::Goto(self.label))
    }
}

/// Copies all at once, so that values may change places.
#[inline]
fn copy(m: &mut Machine, from: &[Reg], to: &[Reg]) {
    match (from, to) {
        ([], _) => {}
        (&[from], &[to]) => m[to] = m[from].clone(),
        _ => {
            m.send(from);
            m.receive(to);
        }
    }
}

pub(super) struct Code<'a> {
    pub ir: &'a Body,
    pub steps: Vec<Instruction<'a>>,
    /// The step at each label.
    labels: Vec<usize>,
    pub registers: usize,
}

pub(super) struct Instruction<'a> {
    pub op: Op,
    run: Box<Action<'a>>,
}

type Action<'a> = dyn Fn(&mut Machine) -> Step<Flow> + 'a;

impl Code<'_> {
    /// Runs from the step `next` up to a call, whose callee it gives, or to the function's end.
    pub fn resume(&self, m: &mut Machine, next: &mut usize) -> Step<Option<SymbolId>> {
        loop {
            let step = &self.steps[*next];
            *next += 1;
            m.spend(1)?;
            match (step.run)(m)? {
                Flow::Next => {}
                Flow::Goto(label) => *next = self.labels[label.0 as usize],
                Flow::Call(callee) => return Ok(Some(callee)),
                Flow::Return => return Ok(None),
            }
        }
    }
}

/// Collects the steps of one function.
pub struct Compiler<'a, 's> {
    /// The function's body.
    pub ir: &'a Body,
    /// The program's symbols.
    pub symbols: &'s Rc<SymbolIndex<'a>>,
    pub(crate) function: SymbolId,
    code: Code<'a>,
    /// The op that new steps belong to.
    op: Op,
    registers: Table<Value, Option<Reg>>,
    blocks: Table<Block, Option<Label>>,
}

impl<'a, 's> Compiler<'a, 's> {
    pub(super) fn function(ir: &'a Body, symbols: &'s Rc<SymbolIndex<'a>>, function: SymbolId) -> Code<'a> {
        let code = Code { ir, steps: Vec::new(), labels: Vec::new(), registers: 0 };
        let op = ir.walk().next().expect("a verified function has an op");
        let mut c = Self { ir, symbols, function, code, op, registers: Table::default(), blocks: Table::default() };
        let params = c.args(ir.root());
        c.receive(params);
        if let Err(fault) = crate::semantics::ll::prologue(&mut c) {
            _ = c.branch(move |_| Err(fault.clone()));
        }
        c.region(ir.root(), &mut |c, end| {
            let results = c.operands(end);
            ir.has(end, Traits::RETURN).then_some(()).ok_or_else(|| c.unsupported(end))?;
            c.branch(move |m| {
                m.send(&results);
                Ok(Flow::Return)
            })
        });
        c.code
    }

    /// The register of `value`.
    pub fn reg(&mut self, value: Value) -> Reg {
        let reg = self.registers[value].unwrap_or_else(|| self.temporary());
        *self.registers[value].insert(reg)
    }

    /// The registers of `values`.
    pub fn regs(&mut self, values: &[Value]) -> Regs {
        values.iter().map(|&value| self.reg(value)).collect()
    }

    /// The registers of the operands of `op`.
    pub fn operands(&mut self, op: Op) -> Regs {
        self.regs(self.ir.operands(op))
    }

    /// The registers of the results of `op`.
    pub fn results(&mut self, op: Op) -> Regs {
        self.regs(self.ir.results(op))
    }

    /// The registers of the arguments of `region`.
    pub fn args(&mut self, region: Region) -> Regs {
        self.regs(self.ir.entry_args(region))
    }

    /// A register that no value has.
    pub fn temporary(&mut self) -> Reg {
        self.code.registers += 1;
        Reg(self.code.registers as u32 - 1)
    }

    /// A register that holds `value` from here on.
    pub fn constant(&mut self, value: Datum) -> Reg {
        let reg = self.temporary();
        _ = self.assign(reg, move |_| Ok(value.clone()));
        reg
    }

    /// What `reference` names.
    pub fn resolve(&self, reference: Attr) -> Step<SymbolId> {
        let missing = || Fault::unsupported(format!("cannot find {}", self.ir.show_attr(reference)));
        self.symbols.resolve(self.function, reference).ok_or_else(missing)
    }

    /// The fault of an op that cannot be run.
    pub fn unsupported(&self, op: Op) -> Fault {
        Fault::unsupported(format!("cannot run '{}'", self.ir.op_name(op)))
    }

    /// Adds a step that says where control goes. It cannot fail, so that it can end a [`Semantics`].
    pub fn branch(&mut self, run: impl Fn(&mut Machine) -> Step<Flow> + 'a) -> Step {
        self.code.steps.push(Instruction { op: self.op, run: Box::new(run) });
        Ok(())
    }

    /// Adds a step after which the next one runs.
    pub fn emit(&mut self, run: impl Fn(&mut Machine) -> Step + 'a) -> Step {
        self.branch(move |m| run(m).map(|()| Flow::Next))
    }

    /// Adds a step that sets `reg`.
    pub fn assign(&mut self, reg: Reg, value: impl Fn(&mut Machine) -> Step<Datum> + 'a) -> Step {
        self.emit(move |m| value(m).map(|value| m[reg] = value))
    }

    /// Adds a step that computes the one result of `op`.
    pub fn define(&mut self, op: Op, value: impl Fn(&mut Machine) -> Step<Datum> + 'a) -> Step {
        let result = self.reg(self.ir.result(op));
        self.assign(result, value)
    }

    /// Adds a step that copies registers, all at once.
    pub fn copy(&mut self, from: &[Reg], to: &[Reg]) {
        let (from, to) = (Regs::from_slice(from), Regs::from_slice(to));
        if !from.is_empty() {
            _ = self.emit(move |m| {
                copy(m, &from, &to);
                Ok(())
            });
        }
    }

    /// Adds a step that takes the arguments or results of a call.
    pub(crate) fn receive(&mut self, registers: Regs) {
        _ = self.emit(move |m| {
            m.receive(&registers);
            Ok(())
        });
    }

    /// A label that is yet to be placed.
    pub fn label(&mut self) -> Label {
        self.code.labels.push(usize::MAX);
        Label(self.code.labels.len() as u32 - 1)
    }

    /// Makes `label` stand for the next step.
    pub fn place(&mut self, label: Label) {
        self.code.labels[label.0 as usize] = self.code.steps.len();
    }

    /// The label of `block`.
    pub fn block(&mut self, block: Block) -> Label {
        let label = self.blocks[block].unwrap_or_else(|| self.label());
        *self.blocks[block].insert(label)
    }

    /// The jump to `label` that passes `from` to `to`.
    pub fn goto(&mut self, label: Label, from: &[Value], to: &[Value]) -> Goto {
        Goto { from: self.regs(from), to: self.regs(to), label }
    }

    /// The jump along `edge`.
    pub fn edge(&mut self, edge: Edge) -> Goto {
        let (ir, target) = (self.ir, self.ir.target(edge));
        let label = self.block(target);
        self.goto(label, ir.edge_args(edge), ir.args(target))
    }

    /// Adds the steps of `region`. `exit` adds those of each terminator that leaves it.
    pub fn region(&mut self, region: Region, exit: &mut dyn FnMut(&mut Self, Op) -> Step) {
        let (ir, holder) = (self.ir, self.op);
        for block in ir.blocks(region) {
            let label = self.block(block);
            self.place(label);
            ir.ops(block).for_each(|op| recurse(|| self.op(op, exit)));
        }
        self.op = holder;
    }

    /// Adds the steps of a region of one block. Its terminator passes its operands to `to`, and the next step follows.
    pub fn straight(&mut self, region: Region, to: &[Reg]) {
        self.region(region, &mut |c, end| {
            let from = c.operands(end);
            c.copy(&from, to);
            Ok(())
        });
    }

    /// Adds the steps that `op` would have without a [`Semantics`].
    pub fn by_interfaces(&mut self, op: Op) -> Step {
        generic::compile(self, op)
    }

    /// An op that cannot be run is a fault only if it is reached.
    fn op(&mut self, op: Op, exit: &mut dyn FnMut(&mut Self, Op) -> Step) {
        let (ir, first) = (self.ir, self.code.steps.len());
        self.op = op;
        let added = match ir.interface::<Semantics>(op).copied().or_else(|| crate::semantics::of(ir.decl(op))) {
            Some(semantics) => semantics.0(self, op),
            None if ir.has(op, Traits::TERMINATOR) && ir.edges(op).is_empty() => exit(self, op),
            None => generic::compile(self, op),
        };
        if let Err(fault) = added {
            self.code.steps.truncate(first);
            _ = self.branch(move |_| Err(fault.clone()));
        }
    }
}
