//! What the world outside can see of a run.

use std::fmt;

use secateur_ir::{Scalar, recurse};

use super::{Machine, Step, Stop};
use crate::value::{Datum, Decimal, Shape, element_count, write_nested};

/// All that can be seen of a run.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The calls to external functions, then the results and the memory that is left, if it got that far.
    pub observations: Vec<Observation>,
    /// What it printed.
    pub output: Vec<u8>,
    /// Why it did not return.
    pub stop: Option<Stop>,
    /// How many steps it took.
    pub steps: u64,
    /// Whether it met a choice that the program's meaning leaves open.
    pub had_choice: bool,
    /// Whether its course depended on what is left [open](crate::value::Open), so that other runs may do anything.
    pub is_arbitrary: bool,
    /// Whether anything was made up for an external function or global.
    pub used_externals: bool,
}

/// One value that can be seen.
#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    /// Where.
    pub spot: Spot,
    /// What.
    pub seen: Seen,
}

/// Where a value can be seen. Numbers count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    /// The callee of an external call.
    Callee(usize),
    /// An argument of an external call.
    Passed(usize, usize),
    /// A public global, at an external call or at the end.
    Global(String, Option<usize>),
    /// A result.
    Result(usize),
    /// The memory behind an argument, at the end.
    Argument(usize),
}

/// A value, copied out of the run. Memory that has been freed is poison.
#[derive(Clone, Debug, PartialEq)]
pub enum Seen {
    /// A number, or the poison of any type.
    Scalar(Scalar),
    /// The shape and the elements of a vector, tensor or memref.
    Shaped(Box<(Shape, Vec<Seen>)>),
    /// The name of a function, or of a place in a global.
    Function(String),
    /// One of several values that are all right.
    Open(Box<Seen>),
}

impl Outcome {
    /// The function's results.
    pub fn results(&self) -> impl Iterator<Item = &Seen> {
        self.observations.iter().filter(|seen| matches!(seen.spot, Spot::Result(_))).map(|result| &result.seen)
    }

    /// What it did besides giving results, in words: external calls, and the memory that it left.
    pub fn effects(&self) -> Vec<String> {
        let groups = self.observations.chunk_by(|_, next| matches!(next.spot, Spot::Passed(..)));
        let describe = |group: &[Observation]| match (&group[0].spot, &group[0].seen) {
            (Spot::Callee(_), callee) => {
                let args: Vec<_> = group[1..].iter().map(|arg| arg.seen.to_string()).collect();
                Some(format!("calls {callee}({})", args.join(", ")))
            }
            (spot @ (Spot::Argument(_) | Spot::Global(..)), seen) => Some(format!("{spot} holds {seen}")),
            (Spot::Result(_) | Spot::Passed(..), _) => None,
        };
        groups.filter_map(describe).collect()
    }
}

impl Machine {
    pub(super) fn observe(&mut self, spot: Spot, value: &Datum) -> Step {
        let behind = match (value, &spot) {
            (&Datum::Pointer(address), Spot::Argument(_) | Spot::Global(..)) => {
                Some(self.heap.contents(address).into())
            }
            (&Datum::Pointer(address), Spot::Passed(..)) => self.heap.contents(address),
            _ => None,
        };
        let seen = self.see(behind.as_ref().unwrap_or(value))?;
        self.observations.push(Observation { spot, seen });
        Ok(())
    }

    pub(super) fn observe_globals(&mut self, call: Option<usize>) -> Step {
        self.shared.clone().into_iter().try_for_each(|(name, value)| self.observe(Spot::Global(name, call), &value))
    }

    pub(super) fn observe_ending(&mut self, args: &[Datum]) -> Step {
        for (index, result) in std::mem::take(&mut self.transit).iter().enumerate() {
            self.observe(Spot::Result(index), result)?;
        }
        for (index, arg) in args.iter().enumerate().filter(|(_, arg)| arg.is_memory()) {
            self.observe(Spot::Argument(index), arg)?;
        }
        self.observe_globals(None)
    }

    fn see(&mut self, value: &Datum) -> Step<Seen> {
        let shaped = |shape: &Shape, elements| Seen::Shaped(Box::new((shape.clone(), elements)));
        Ok(match value {
            Datum::Scalar(scalar) => self.keep::<Observation>(1).map(|()| Seen::Scalar(scalar.clone()))?,
            Datum::Function(_, name) => self.keep::<Observation>(1).map(|()| Seen::Function(name.to_string()))?,
            Datum::Array(array) => {
                self.keep::<Seen>(array.elements.len())?;
                shaped(&array.shape, array.elements.iter().cloned().map(Seen::Scalar).collect())
            }
            Datum::MemRef(memref) if memref.buffer.is_live() => {
                self.keep::<Seen>(element_count(&memref.layout.sizes)?)?;
                let elements = memref.elements().map(|element| match element {
                    Ok(Datum::Scalar(scalar)) => Ok(Seen::Scalar(scalar)),
                    Ok(other) => recurse(|| self.see(&other)),
                    // A view may reach past its buffer, as long as nothing is read there.
                    Err(_) => Ok(Seen::Scalar(Scalar::Poison)),
                });
                shaped(&memref.layout.sizes, elements.collect::<Step<_>>()?)
            }
            Datum::MemRef(_) => Seen::Scalar(Scalar::Poison),
            &Datum::Pointer(address) => self.keep::<Observation>(1).map(|()| self.heap.identity(address))?,
            Datum::Open(open) => Seen::Open(Box::new(self.see(&open.value)?)),
            Datum::Members(members) => {
                let seen = members.iter().map(|member| recurse(|| self.see(member))).collect::<Step<_>>()?;
                shaped(&Shape::from_slice(&[members.len() as i64]), seen)
            }
        })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Callee(call) => write!(f, "external call {call}"),
            Self::Passed(call, index) => write!(f, "argument {index} of external call {call}"),
            Self::Global(name, Some(call)) => write!(f, "@{name} at external call {call}"),
            Self::Global(name, None) => write!(f, "@{name}"),
            Self::Result(index) => write!(f, "result {index}"),
            Self::Argument(index) => write!(f, "argument {index}"),
        }
    }
}

impl fmt::Display for Seen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Scalar(scalar) => Decimal(scalar).fmt(f),
            Self::Shaped(shaped) => recurse(|| write_nested(f, &shaped.0, shaped.1.iter())),
            Self::Open(seen) => seen.fmt(f),
            Self::Function(name) => write!(f, "@{name}"),
        }
    }
}
