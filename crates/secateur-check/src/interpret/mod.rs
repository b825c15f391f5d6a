//! Runs functions, with poison, undefined behaviour and limits.
//!
//! A function is compiled, when it is first called, into a flat list of closures over numbered registers. Regions
//! become jumps and calls go on an explicit stack, so nothing that the program does deepens our own.

mod compiler;
mod external;
mod fault;
mod generic;
mod input;
mod machine;
mod outcome;
mod symbols;

use std::cell::OnceCell;
use std::rc::Rc;

pub use compiler::{Compiler, Flow, Goto, Label, Reg, Regs, Semantics};
pub use fault::{Fault, FaultKind, Frame, Limit, Step, Stop};
pub use input::{Fill, Input};
pub use machine::{Machine, Settings};
pub use outcome::{Observation, Outcome, Seen, Spot};
use secateur_ir::{Diagnostic, Module, Result, ensure};
pub use symbols::{Symbol, SymbolId, SymbolIndex};

use self::compiler::Code;
use crate::semantics::ll;

/// A verified program, ready to run any number of times. Each run starts afresh.
pub struct Interpreter<'a> {
    symbols: Rc<SymbolIndex<'a>>,
    code: Vec<OnceCell<Code<'a>>>,
}

/// A call in progress.
#[derive(Clone, Copy)]
struct Activation<'c, 'a> {
    function: SymbolId,
    code: &'c Code<'a>,
    /// The step after the one that is running.
    next: usize,
}

impl<'a> Interpreter<'a> {
    /// The interpreter of `module`.
    pub fn new(module: &'a Module) -> Self {
        let symbols = Rc::new(SymbolIndex::new(module));
        Self { code: symbols.all().map(|_| OnceCell::new()).collect(), symbols }
    }

    /// The program's functions and globals.
    pub fn symbols(&self) -> &SymbolIndex<'a> {
        &self.symbols
    }

    /// The function called `name`. With no name: `main`, or else the only public function.
    pub fn entry(&self, name: Option<&str>) -> Result<SymbolId> {
        let defined = || self.symbols.all().filter(|&id| self.symbols[id].is_defined_function());
        let wanted = name.map_or("main", |name| name.strip_prefix('@').unwrap_or(name));
        let named = defined().find(|&id| *self.symbols[id].name == wanted);
        let mut public = defined().filter(|&id| name.is_none() && self.symbols[id].is_public);
        named.or_else(|| public.next().filter(|_| public.next().is_none())).ok_or_else(|| {
            Diagnostic::new(format!("there is no function '{wanted}' with a body"))
                .help("name the function to run with --entry")
                .suggest(wanted, defined().map(|id| self.symbols[id].name.as_str()))
        })
    }

    /// Reads an argument for each parameter of `function`.
    pub fn parse_inputs(&self, function: SymbolId, texts: &[impl AsRef<str>]) -> Result<Vec<Input>> {
        let symbol @ Symbol { ir, name, .. } = &self.symbols[function];
        let params = symbol.signature().0;
        let types = params.iter().map(|&ty| ir.show(ty)).collect::<Vec<_>>().join(", ");
        ensure!(texts.len() == params.len(), "@{name} takes ({types}), but is given {} arguments", texts.len());
        let params: Vec<_> = params.iter().map(|&ty| ll::input_type(ir, ty, None)).collect();
        texts.iter().enumerate().map(|(at, text)| Input::parse(ir, &params[..at], params[at], text.as_ref())).collect()
    }

    /// Calls `function`. Each input must suit its parameter.
    pub fn run(&self, function: SymbolId, inputs: &[Input], settings: Settings) -> Outcome {
        let (mut machine, mut calls) = (Machine::new(settings), Vec::new());
        let ended = self.start(&mut machine, function, inputs).and_then(|args| {
            for constructor in ll::constructors(&self.symbols, self.symbols[function].ir)? {
                self.execute(&mut machine, constructor, &mut calls)?;
            }
            machine.transit.clone_from(&args);
            self.execute(&mut machine, function, &mut calls)?;
            machine.observe_ending(&args)
        });
        let frame = |call: &Activation| {
            let (symbol, op) = (&self.symbols[call.function], call.code.steps[call.next.saturating_sub(1)].op);
            let ir = call.code.ir;
            Frame { function: symbol.name.to_string(), op: ir.op_name(op).into(), offset: ir.source_offset(op) }
        };
        let stack = calls.iter().rev().take(Stop::MAX_FRAMES).map(frame).collect();
        machine.finish(ended.err().map(|fault| Stop { fault, stack, depth: calls.len() }))
    }

    /// Sets up the globals that others can see, and the arguments.
    fn start(&self, machine: &mut Machine, function: SymbolId, inputs: &[Input]) -> Step<Vec<crate::value::Datum>> {
        for &id in self.symbols.shared_globals() {
            let value = crate::semantics::global(machine, id, &self.symbols[id])?;
            machine.shared.push((self.symbols[id].name.to_string(), value));
        }
        let (symbol, mut args) = (&self.symbols[function], Vec::new());
        for (input, &ty) in inputs.iter().zip(symbol.signature().0) {
            args.push(input.realize(symbol.ir, ll::input_type(symbol.ir, ty, None), &args, machine)?);
        }
        ll::start(machine, &self.symbols, function, &mut args)?;
        Ok(args)
    }

    /// Runs `function` to its end. After a fault, `calls` holds the calls that were in progress.
    fn execute<'c>(&'c self, machine: &mut Machine, function: SymbolId, calls: &mut Vec<Activation<'c, 'a>>) -> Step {
        self.enter(machine, function, calls)?;
        while let Some(call) = calls.last_mut() {
            match call.code.resume(machine, &mut call.next)? {
                Some(callee) => self.enter(machine, callee, calls)?,
                None => {
                    calls.pop();
                    machine.pop_frame();
                }
            }
        }
        Ok(())
    }

    fn enter<'c>(&'c self, machine: &mut Machine, function: SymbolId, calls: &mut Vec<Activation<'c, 'a>>) -> Step {
        let symbol = &self.symbols[function];
        let Some(ir) = symbol.ir.body(symbol.op) else { return external::call(machine, symbol) };
        let code = self.code[function.0].get_or_init(|| Compiler::function(ir, &self.symbols, function));
        machine.push_frame(code.registers)?;
        calls.push(Activation { function, code, next: 0 });
        Ok(())
    }
}
