//! Whether one outcome refines another: it shows the same, except where the first shows poison or has a choice.

use secateur_ir::{Float, Scalar, recurse};

use crate::interpret::{FaultKind, Limit, Observation, Outcome, Seen, Spot};

pub(super) enum Verdict {
    Refines,
    Differs(String),
    Unknown(String),
}

/// `before` returned or trapped. `variants` are runs of the same program on the same input, with other choices.
pub(super) fn judge(before: &Outcome, after: &Outcome, variants: &[Outcome]) -> Verdict {
    let course = |outcome: &Outcome| {
        let callees = outcome.observations.iter().filter(|seen| matches!(seen.spot, Spot::Callee(_)));
        (callees.cloned().collect::<Vec<_>>(), outcome.observations.len(), ending(outcome))
    };
    if variants.iter().any(|variant| course(variant) != course(before)) {
        return Verdict::Unknown("what it does depends on addresses, on rounding or on the bits of a NaN".into());
    }
    let stop = after.stop.as_ref().map(|stop| (stop.fault.kind(), &stop.fault));
    if let Some((FaultKind::Unsupported | FaultKind::Exceeded(Limit::Memory), fault)) = stop {
        return Verdict::Unknown(format!("afterwards: {fault}"));
    }
    for (at, (old, new)) in before.observations.iter().zip(&after.observations).enumerate() {
        let others: Vec<_> = variants.iter().map(|variant| &variant.observations[at].seen).collect();
        if old.spot != new.spot {
            return Verdict::Differs(format!("{} has become {}", event(old), event(new)));
        }
        if let Some((position, was, is)) = mismatch(&old.seen, &new.seen, &others) {
            let position = position
                .filter(|_| !is_single(&old.seen))
                .map(|position| format!("element {position} of "))
                .unwrap_or_default();
            return Verdict::Differs(format!("{position}{} was {}, but is {}", old.spot, brief(was), brief(is)));
        }
    }
    let shorter = before.observations.len().min(after.observations.len());
    Verdict::Differs(match (stop, before.observations.get(shorter), after.observations.get(shorter)) {
        (Some((FaultKind::Exceeded(Limit::Steps), _)), ..) => "it no longer ends".into(),
        (Some((FaultKind::Exceeded(Limit::Stack), _)), ..) => "it now overflows the stack".into(),
        (Some((FaultKind::Undefined, _)), ..) => "its behaviour is now undefined".into(),
        (Some(_), ..) if before.stop.is_none() => "it now traps".into(),
        (None, ..) if before.stop.is_some() => "it no longer traps".into(),
        (_, Some(lost), _) => format!("{} is lost", event(lost)),
        (_, _, Some(gained)) => format!("{} is new", event(gained)),
        _ if before.output != after.output => "it prints something else".into(),
        (_, None, None) => return Verdict::Refines,
    })
}

fn ending(outcome: &Outcome) -> Option<FaultKind> {
    outcome.stop.as_ref().map(|stop| stop.fault.kind())
}

fn event(Observation { spot, seen }: &Observation) -> String {
    match spot {
        Spot::Callee(_) => format!("the call to {seen}"),
        Spot::Result(_) | Spot::Argument(_) => "the return".into(),
        _ => spot.to_string(),
    }
}

fn is_single(seen: &Seen) -> bool {
    matches!(seen, Seen::Shaped(shaped) if shaped.0.is_empty())
}

fn brief(seen: &Seen) -> String {
    match seen {
        Seen::Shaped(shaped) => format!("of shape {:?}", shaped.0),
        _ => seen.to_string(),
    }
}

/// The first part of `new` that `old` does not allow, with its position if it is an element.
fn mismatch<'a>(old: &'a Seen, new: &'a Seen, variants: &[&Seen]) -> Option<(Option<usize>, &'a Seen, &'a Seen)> {
    let allowed = match (old, new) {
        (Seen::Scalar(Scalar::Poison) | Seen::Open(_), _) => true,
        (Seen::Scalar(_), Seen::Open(taken)) => return mismatch(old, taken, variants),
        // It may be the same pointer, by way of an integer.
        (_, Seen::Open(_)) => true,
        (Seen::Shaped(shaped), _) if element(new, &shaped.0, 0).is_some() => {
            return shaped.1.iter().enumerate().find_map(|(position, old)| {
                let others: Vec<_> = variants.iter().filter_map(|other| element(other, &shaped.0, position)).collect();
                let (_, was, is) = recurse(|| mismatch(old, element(new, &shaped.0, position)?, &others))?;
                Some((Some(position), was, is))
            });
        }
        (&Seen::Scalar(Scalar::Float(old)), &Seen::Scalar(Scalar::Float(new))) => {
            is_same(old, new) || is_within_spread(old, new, variants)
        }
        _ => old == new || variants.iter().any(|&other| other != old),
    };
    (!allowed).then_some((None, old, new))
}

/// The element at `position` of a value that has `shape`. Poison has every shape.
fn element<'a>(seen: &'a Seen, shape: &[i64], position: usize) -> Option<&'a Seen> {
    match seen {
        Seen::Shaped(shaped) if shaped.0[..] == *shape => shaped.1.get(position),
        Seen::Scalar(Scalar::Poison) => Some(seen),
        _ => None,
    }
}

fn is_same(a: Float, b: Float) -> bool {
    a == b || a.to_f64().is_nan() && b.to_f64().is_nan()
}

/// Whether `new` is not much further from `old` than other choices take it.
fn is_within_spread(old: Float, new: Float, variants: &[&Seen]) -> bool {
    variants.iter().any(|other| match other {
        &&Seen::Scalar(Scalar::Float(other)) if is_same(old, other) => false,
        Seen::Scalar(Scalar::Float(other)) => {
            let spread = (other.to_f64() - old.to_f64()).abs();
            !spread.is_finite() || (new.to_f64() - old.to_f64()).abs() <= 4.0 * spread
        }
        _ => true,
    })
}
