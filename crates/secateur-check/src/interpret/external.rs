//! Calls to functions that the program only declares.

use std::rc::Rc;

use fastrand::Rng;

use super::{Fault, Input, Machine, Observation, Seen, Spot, Step, Symbol};
use crate::value::{Datum, MemRef, Origin, element_count};

/// Records the call. The function then overwrites the memory that it can reach, and gives results, all made up from
/// the seed and the number of the call.
pub(super) fn call(m: &mut Machine, function: &Symbol) -> Step {
    if function.name.starts_with("llvm.") {
        return Err(Fault::unsupported(format!("cannot run the intrinsic @{}", function.name)));
    }
    let (number, args, (_, results)) = (m.external_calls, std::mem::take(&mut m.transit), function.signature());
    m.external_calls += 1;
    m.keep::<Observation>(1)?;
    m.observations.push(Observation { spot: Spot::Callee(number), seen: Seen::Function(function.name.to_string()) });
    args.iter().enumerate().try_for_each(|(index, arg)| m.observe(Spot::Passed(number, index), arg))?;
    let Some(mut rng) = m.invent(number as u64) else {
        let is_harmless = results.is_empty() && !args.iter().any(|arg| arg.any(Datum::is_memory));
        return if is_harmless { Ok(()) } else { Err(function.undefined_here()) };
    };
    m.observe_globals(Some(number))?;
    let reachable = args.iter().chain(m.shared.iter().map(|(_, global)| global)).filter_map(Datum::memref);
    for memref in reachable.map(Rc::clone).collect::<Vec<_>>() {
        scribble(m, &memref, rng.fork())?;
    }
    for &ty in results {
        let result = Input::random(function.ir, ty, &mut rng)?.realize(function.ir, ty, &[], m)?;
        m.transit.push(result);
    }
    Ok(())
}

fn scribble(m: &mut Machine, memref: &MemRef, mut rng: Rng) -> Step {
    if memref.buffer.origin.get() == Origin::Constant || !memref.buffer.is_live() {
        return Ok(());
    }
    m.spend(element_count(&memref.layout.sizes)?)?;
    memref.fill(std::iter::from_fn(|| Some(Ok(memref.cell.number()?.small(&mut rng).into()))))
}

impl Symbol<'_> {
    /// The fault of using it, if it is only declared and nothing may be made up.
    pub(crate) fn undefined_here(&self) -> Fault {
        Fault::unsupported(format!("@{} is only declared; --externals=SEED makes up the rest", self.name))
    }
}
