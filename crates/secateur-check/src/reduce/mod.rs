//! Shrinks a program for as long as it stays valid and interesting.
//!
//! Each kind of edit is tried on all its sites at once, then on halves, quarters and so on. Edits know no dialect, and
//! may give an invalid program: the verifier turns those away before the oracle sees them.

mod blocks;
mod ops;
mod signatures;
mod stand_in;

use secateur_ir::{Body, Module, Op, Traits, recurse, verify};

/// Says which programs are worth keeping.
pub trait Oracle {
    /// Whether `candidate`, which is valid and smaller than the last one accepted, still shows the fault.
    fn accepts(&mut self, candidate: &Module) -> bool;

    /// Whether to settle for the best program so far.
    fn is_done(&self) -> bool {
        false
    }
}

impl<F: FnMut(&Module) -> bool> Oracle for F {
    fn accepts(&mut self, candidate: &Module) -> bool {
        self(candidate)
    }
}

/// The smallest program that edits lead to from `module`. It depends only on the oracle's answers.
pub fn reduce(module: Module, oracle: &mut dyn Oracle) -> Module {
    let mut search = Search { size: size(&module.root), best: module, oracle, finest: usize::MAX };
    // Small chunks of one kind are wasted on code that a large chunk of another kind would remove.
    for chunks in [4, 16, 64, usize::MAX] {
        search.finest = chunks;
        while search.round() {}
    }
    search.best
}

/// A kind of edit: where it applies in a body, and how to make it at some of those places.
struct Edit<Site> {
    sites: fn(&Body) -> Vec<Site>,
    apply: fn(&mut Body, &[Site]),
}

struct Search<'a> {
    best: Module,
    size: usize,
    oracle: &'a mut dyn Oracle,
    /// The most chunks to split the sites of an edit into.
    finest: usize,
}

impl Search<'_> {
    /// Tries every kind of edit, and tells whether any helped.
    fn round(&mut self) -> bool {
        let before = self.size;
        self.sweep(&ops::ERASE_SYMBOLS);
        self.sweep(&blocks::RETURN_EARLY);
        self.sweep(&blocks::TAKE_LAST_EDGE);
        self.sweep(&blocks::TAKE_FIRST_EDGE);
        self.sweep(&ops::ERASE);
        self.sweep(&blocks::DROP_UNREACHABLE);
        self.sweep(&blocks::DROP_ARGS);
        self.sweep(&signatures::DROP_RESULTS);
        self.sweep(&signatures::DROP_PARAMS);
        self.sweep(&blocks::MERGE);
        self.sweep(&ops::UNWRAP);
        self.sweep(&ops::BYPASS);
        self.sweep(&ops::DROP_OPERANDS);
        self.sweep(&ops::DROP_ATTRS);
        self.size < before
    }

    fn sweep<Site: Copy>(&mut self, edit: &Edit<Site>) {
        let mut sites = self.sites(edit);
        let mut chunk = sites.len();
        while chunk > 0 && sites.len() / chunk <= self.finest {
            // From the end, so that users go before what they use.
            let mut end = sites.len();
            while end > 0 && !self.oracle.is_done() {
                let start = end.saturating_sub(chunk);
                if self.attempt(edit, &sites[start..end]) {
                    sites = self.sites(edit);
                }
                end = start.min(sites.len());
            }
            chunk = if chunk == 1 { 0 } else { chunk.min(sites.len()).div_ceil(2) };
        }
    }

    /// Every site of `edit`, each with the ops that lead to its body.
    fn sites<Site>(&self, edit: &Edit<Site>) -> Vec<(Path, Site)> {
        let (mut pending, mut sites) = (vec![(Path::from([]), self.best.body())], Vec::new());
        while let Some((path, ir)) = pending.pop() {
            sites.extend((edit.sites)(ir).into_iter().map(|site| (Path::clone(&path), site)));
            pending.extend(ir.bodies().map(|(op, body)| ([&path[..], &[op]].concat().into(), body)));
        }
        sites
    }

    fn attempt<Site: Copy>(&mut self, edit: &Edit<Site>, sites: &[(Path, Site)]) -> bool {
        let mut candidate = self.best.clone();
        for group in sites.chunk_by(|a, b| a.0 == b.0) {
            if let Some(ir) = group[0].0.iter().try_fold(candidate.body_mut(), |ir, &op| ir.body_mut(op)) {
                (edit.apply)(ir, &group.iter().map(|&(_, site)| site).collect::<Vec<_>>());
            }
        }
        let size = size(&candidate.root);
        let accepted = size < self.size && verify(&candidate).is_ok() && self.oracle.accepts(&candidate);
        if accepted {
            (self.best, self.size) = (candidate, size);
        }
        accepted
    }
}

type Path = std::rc::Rc<[Op]>;

/// What every accepted edit lowers, so that the search ends.
fn size(ir: &Body) -> usize {
    let op = |op| {
        let attrs = ir.slots(op).iter().flatten().count() + ir.as_dict(ir.dict(op)).map_or(0, <[_]>::len);
        let own = if ir.has(op, Traits::CONSTANT) { 1 } else { 8 };
        own + attrs + ir.inputs(op).count() + ir.results(op).len() + 8 * ir.edges(op).len()
    };
    let blocks = ir.all_blocks().map(|block| 4 + 4 * ir.args(block).len());
    ir.all_ops().map(op).chain(blocks).chain(ir.bodies().map(|(_, body)| recurse(|| size(body)))).sum()
}
