//! Solving a whole program with one solver for each body. Solvers work in parallel, and learn of each other by
//! messages, which are delivered in an order that does not depend on threads.

use rayon::prelude::*;
use secateur_ir::{Body, Handle};

use super::symbols::BodyId;
use crate::pass::worth_threads;

/// Messages, each with the body that it is for.
pub(crate) type Mail<M> = Vec<(BodyId, M)>;

/// The state of an analysis for one body.
pub(crate) trait Solver: Send {
    type Message: Send;

    /// Its body, if no message has made it look at that yet.
    fn untouched(&self) -> Option<&Body>;
    /// Takes note of `message`.
    fn receive(&mut self, message: Self::Message);
    /// Draws every conclusion that it can, and gives what others must learn.
    fn settle(&mut self) -> Mail<Self::Message>;
}

/// Delivers `mail`, and all that follows from it. A round costs only as much as the solvers that it wakes.
pub(crate) fn exchange<S: Solver>(solvers: &mut [S], mut mail: Mail<S::Message>) {
    let mut inboxes: Vec<Vec<S::Message>> = solvers.iter().map(|_| Vec::new()).collect();
    while !mail.is_empty() {
        let mut woken = Vec::new();
        for (to, message) in mail {
            woken.extend(inboxes[to.index()].is_empty().then_some(to.index()));
            inboxes[to.index()].push(message);
        }
        woken.sort_unstable();
        let (mut rest, mut passed) = (solvers.iter_mut(), 0);
        let with_inbox = |index: usize| {
            let solver = rest.nth(index - std::mem::replace(&mut passed, index + 1)).expect("each body has a solver");
            (solver, std::mem::take(&mut inboxes[index]))
        };
        let round: Vec<_> = woken.into_iter().map(with_inbox).collect();
        let work = |(solver, inbox): (&mut S, Vec<_>)| {
            inbox.into_iter().for_each(|message| solver.receive(message));
            solver.settle()
        };
        mail = if worth_threads(round.iter().filter_map(|(solver, _)| solver.untouched())) {
            round.into_par_iter().flat_map_iter(work).collect()
        } else {
            round.into_iter().flat_map(work).collect()
        };
    }
}
