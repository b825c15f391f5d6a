//! Why a run stops early.

use std::fmt;

use secateur_ir::{Diagnostic, Source};

/// The result of anything that a running program does.
pub type Step<T = ()> = Result<T, Fault>;

/// Why an op could not finish. Boxed, so that a [`Step`] stays small.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault(Box<(FaultKind, String)>);

/// The kinds of [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// The program has no meaning from here on.
    Undefined,
    /// The program stopped itself, as a failed assertion does.
    Trapped,
    /// It needs more than it was given.
    Exceeded(Limit),
    /// The interpreter cannot run it.
    Unsupported,
}

/// What a run has a bounded amount of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// Ops executed, and elements handled by those that handle many.
    Steps,
    /// Bytes on the heap, in globals, in tensors and in call frames.
    Memory,
    /// Bytes allocated on the stack.
    Stack,
}

impl Fault {
    /// A fault of any kind.
    #[cold]
    pub fn new(kind: FaultKind, cause: impl Into<String>) -> Self {
        Self(Box::new((kind, cause.into())))
    }

    /// Undefined behaviour.
    pub fn undefined(cause: impl Into<String>) -> Self {
        Self::new(FaultKind::Undefined, cause)
    }

    /// Something that the interpreter cannot run.
    pub fn unsupported(cause: impl Into<String>) -> Self {
        Self::new(FaultKind::Unsupported, cause)
    }

    pub(crate) fn exceeded(limit: Limit) -> Self {
        let what = match limit {
            Limit::Steps => "steps",
            Limit::Memory => "memory",
            Limit::Stack => "stack",
        };
        Self::new(FaultKind::Exceeded(limit), what)
    }

    /// Its kind.
    pub fn kind(&self) -> FaultKind {
        self.0.0
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &*self.0 {
            (FaultKind::Undefined, cause) => write!(f, "undefined behaviour: {cause}"),
            (FaultKind::Trapped | FaultKind::Unsupported, cause) => f.write_str(cause),
            (FaultKind::Exceeded(_), what) => write!(f, "out of {what}; --{what} raises the limit"),
        }
    }
}

/// A fault, and where it happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop {
    /// What went wrong.
    pub fault: Fault,
    /// The innermost calls in progress, innermost first.
    pub stack: Vec<Frame>,
    /// The number of calls in progress.
    pub depth: usize,
}

/// A call in progress.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// The function.
    pub function: String,
    /// The name of the op that it is at.
    pub op: String,
    /// Where that op is in the source.
    pub offset: Option<usize>,
}

impl Stop {
    pub(super) const MAX_FRAMES: usize = 16;

    /// An error at the op, with the call stack as its advice.
    pub fn diagnostic(&self, source: &Source) -> Diagnostic {
        let error = Diagnostic::new(self.fault.to_string());
        let Some(innermost) = self.stack.first() else { return error };
        let mut lines: Vec<_> = self.stack.iter().map(|frame| frame.describe(source)).collect();
        lines.extend((self.depth > lines.len()).then(|| format!("and {} more calls", self.depth - lines.len())));
        error.at(innermost.offset).help(lines.join("\n"))
    }
}

impl Frame {
    /// The op, its function and its place.
    pub fn describe(&self, source: &Source) -> String {
        let position = self.offset.map(|offset| source.position(offset));
        let place = position.map(|(line, column)| format!(" at {}:{line}:{column}", source.name()));
        format!("'{}' in @{}{}", self.op, self.function, place.unwrap_or_default())
    }
}
