//! The state of one run.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use fastrand::Rng;
use rustc_hash::FxHashMap;
use secateur_ir::{Int, Scalar};

use super::{Fault, Limit, Observation, Outcome, Reg, Step, Stop, SymbolId};
use crate::semantics::ll::Heap;
use crate::value::{Array, Budget, Buffer, Cell, Charge, Datum, Layout, MemRef, Origin, Shape, element_count};

/// The limits and the surroundings of a run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The most steps.
    pub steps: u64,
    /// The most bytes at one time, apart from the stack.
    pub memory: usize,
    /// The most bytes allocated on the stack at one time.
    pub stack: usize,
    /// The seed of what external functions return and write, and of what external globals hold. With none, nothing is
    /// made up: such a function must have no results and be given no memory.
    pub externals: Option<u64>,
    /// The seed of the choices that the program's meaning leaves open. With none, each goes the usual way.
    pub choices: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { steps: 2_000_000_000, memory: 1 << 30, stack: 8 << 20, externals: None, choices: None }
    }
}

/// What the steps of a running program read and write. Index it with a [`Reg`].
pub struct Machine {
    settings: Settings,
    registers: Vec<Datum>,
    /// The registers of the running function start here.
    base: usize,
    /// They end here. Those beyond hold stale values, so that a call need not clear any.
    top: usize,
    frames: Vec<SavedFrame>,
    /// Arguments and results on their way between functions.
    pub(crate) transit: Vec<Datum>,
    steps_left: u64,
    memory: Budget,
    stack: Budget,
    stack_buffers: Vec<Rc<Buffer>>,
    pub(crate) globals: FxHashMap<SymbolId, Datum>,
    /// The globals that other programs can read and write, with their names.
    pub(crate) shared: Vec<(String, Datum)>,
    pub(super) observations: Vec<Observation>,
    pub(super) external_calls: usize,
    next_address: i64,
    choices: Option<Rng>,
    had_choice: bool,
    pub(crate) is_arbitrary: bool,
    pub(crate) heap: Heap,
    used_externals: bool,
}

struct SavedFrame {
    base: usize,
    stack_depth: usize,
    _charge: Charge,
}

/// What an allocation, an array or a call is taken to cost besides its contents.
const OVERHEAD: usize = 64;

impl Machine {
    pub(super) fn new(settings: Settings) -> Self {
        Self {
            settings,
            registers: Vec::new(),
            base: 0,
            top: 0,
            frames: Vec::new(),
            transit: Vec::new(),
            steps_left: settings.steps,
            memory: Budget::new(settings.memory, Limit::Memory),
            stack: Budget::new(settings.stack, Limit::Stack),
            stack_buffers: Vec::new(),
            globals: FxHashMap::default(),
            shared: Vec::new(),
            observations: Vec::new(),
            external_calls: 0,
            next_address: 0x1000_0000,
            choices: settings.choices.map(Rng::with_seed),
            had_choice: false,
            is_arbitrary: false,
            heap: Heap::default(),
            used_externals: false,
        }
    }

    pub(super) fn finish(self, stop: Option<Stop>) -> Outcome {
        let steps = self.settings.steps - self.steps_left;
        let Self { observations, had_choice, is_arbitrary, used_externals, heap, .. } = self;
        Outcome { observations, output: heap.output, stop, steps, had_choice, is_arbitrary, used_externals }
    }

    pub(super) fn push_frame(&mut self, registers: usize) -> Step {
        let _charge = self.memory.take(OVERHEAD + registers * size_of::<Datum>())?;
        self.frames.push(SavedFrame { base: self.base, stack_depth: self.stack_depth(), _charge });
        (self.base, self.top) = (self.top, self.top + registers);
        if self.registers.len() < self.top {
            self.registers.resize(self.top, Datum::POISON);
        }
        Ok(())
    }

    pub(super) fn pop_frame(&mut self) {
        let frame = self.frames.pop().expect("a function is running");
        (self.base, self.top) = (frame.base, self.base);
        self.unwind_stack(frame.stack_depth);
    }

    /// Puts the values of `registers` in transit.
    #[inline]
    pub(super) fn send(&mut self, registers: &[Reg]) {
        self.transit.clear();
        self.transit.extend(registers.iter().map(|reg| self.registers[self.base + reg.0 as usize].clone()));
    }

    /// Moves the values in transit to `registers`.
    #[inline]
    pub(super) fn receive(&mut self, registers: &[Reg]) {
        for (reg, value) in registers.iter().zip(self.transit.drain(..)) {
            self.registers[self.base + reg.0 as usize] = value;
        }
    }

    /// Counts `steps` more. An op that handles many elements counts each.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Step {
        self.steps_left = self.steps_left.checked_sub(steps as u64).ok_or_else(|| Fault::exceeded(Limit::Steps))?;
        Ok(())
    }

    /// The integer in `reg`, on which `what` depends, so that it must not be poison.
    #[inline]
    pub fn defined(&self, reg: Reg, what: &str) -> Step<&Int> {
        self[reg].int().ok_or_else(|| Fault::undefined(format!("{what} is poison")))
    }

    /// Whether the condition in `reg` holds.
    #[inline]
    pub fn holds(&self, reg: Reg) -> Step<bool> {
        Ok(!self.defined(reg, "the condition")?.is_zero())
    }

    /// The memref in `reg`, which is about to be used.
    #[inline]
    pub fn memref(&self, reg: Reg) -> Step<&Rc<MemRef>> {
        self[reg].memref().ok_or_else(|| Fault::undefined("the memref is poison"))
    }

    /// Whether to take the unusual one of two outcomes that are both right.
    pub fn choose(&mut self) -> bool {
        self.had_choice = true;
        self.choices.as_mut().is_some_and(Rng::bool)
    }

    /// The source of what is made up for the external function or global that `key` stands for, if anything may be.
    pub(crate) fn invent(&mut self, key: u64) -> Option<Rng> {
        self.used_externals = true;
        Some(Rng::with_seed(self.settings.externals?.rotate_left(32) ^ key))
    }

    /// The address of `buffer`, which is a choice.
    pub fn address(&mut self, buffer: &Buffer) -> i64 {
        *buffer.address.get_or_init(|| {
            self.had_choice = true;
            let gap = self.choices.as_mut().map_or(1, |rng| rng.i64(1..1 << 24));
            let span = (buffer.size() as i64 / 4096 + 1 + gap) * 4096;
            self.next_address = self.next_address.wrapping_add(span);
            // Counting down reverses the order of any two.
            let is_reversed = self.settings.choices.is_some_and(|seed| seed % 2 == 1);
            if is_reversed {
                (1i64 << 46).wrapping_sub(self.next_address)
            } else {
                self.next_address.wrapping_sub(span)
            }
        })
    }

    /// Pays for an allocation of `len` bytes.
    pub(crate) fn charge(&self, len: usize, origin: Origin) -> Step<Charge> {
        match origin {
            Origin::Stack => self.stack.take(len.max(1)),
            _ => self.memory.take(len.saturating_add(OVERHEAD)),
        }
    }

    /// A view of a new buffer, which is all poison.
    pub fn allocate(&mut self, cell: Cell, layout: Layout, origin: Origin) -> Step<MemRef> {
        let len = layout.reach()?.saturating_mul(cell.size);
        let charge = self.charge(len, origin)?;
        self.spend(len / 1024)?;
        let buffer = Rc::new(Buffer::new(len, origin, charge));
        self.stack_buffers.extend((origin == Origin::Stack).then(|| Rc::clone(&buffer)));
        Ok(MemRef { buffer, cell, base: 0, layout })
    }

    /// An array whose elements `element` gives, in row-major order.
    pub fn array(&mut self, shape: Shape, mut element: impl FnMut(&mut Self, usize) -> Step<Scalar>) -> Step<Datum> {
        let count = element_count(&shape)?;
        let _charge = self.reserve::<Scalar>(count)?;
        let elements = (0..count).map(|position| element(self, position)).collect::<Step<_>>()?;
        Ok(Datum::Array(Rc::new(Array { shape, elements, _charge })))
    }

    /// Pays for `count` items that last as long as the run.
    pub(crate) fn keep<T>(&mut self, count: usize) -> Step {
        self.reserve::<T>(count).map(Charge::make_permanent)
    }

    /// Pays, in memory and in steps, for making `count` items.
    fn reserve<T>(&mut self, count: usize) -> Step<Charge> {
        let charge = self.memory.take(count.saturating_mul(size_of::<T>()).saturating_add(OVERHEAD))?;
        self.spend(count).map(|()| charge)
    }

    /// The number of buffers on the stack.
    pub fn stack_depth(&self) -> usize {
        self.stack_buffers.len()
    }

    /// Ends the buffers on the stack above `depth`.
    pub fn unwind_stack(&mut self, depth: usize) {
        self.stack_buffers.drain(depth..).for_each(|buffer| buffer.end());
    }
}

impl Index<Reg> for Machine {
    type Output = Datum;

    #[inline]
    fn index(&self, reg: Reg) -> &Datum {
        &self.registers[self.base + reg.0 as usize]
    }
}

impl IndexMut<Reg> for Machine {
    #[inline]
    fn index_mut(&mut self, reg: Reg) -> &mut Datum {
        &mut self.registers[self.base + reg.0 as usize]
    }
}
