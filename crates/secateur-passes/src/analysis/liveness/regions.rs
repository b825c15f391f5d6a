//! Liveness through the ops that pass values into, between and out of their regions.

use rustc_hash::FxHashSet;
use secateur_ir::interface::{RegionFlow, Transfer};
use secateur_ir::{Body, List, Op, Region, Traits, User, Value};

use super::solver::Solver;
use super::why::{Item, Reason};
use super::{Forward, Need, position};
use crate::analysis::flow::{destination, exits, known_flow};

/// The regions of `op` that control may reach, given the operands that are constant.
pub(super) fn entered_regions(ir: &Body, op: Op) -> List<Region> {
    let Some(flow) = known_flow(ir, op) else { return ir.regions(op).into() };
    let after = |from| flow.0(ir, op, from, &|value| ir.constant(value)).into_iter().filter_map(|transfer| transfer.to);
    let (mut regions, mut done, mut seen) = (after(op).collect::<List<_>>(), 0, None::<FxHashSet<_>>);
    while let Some(&region) = regions.get(done).filter(|_| regions.len() < ir.regions(op).len()) {
        for next in exits(ir, &[region]).flat_map(after) {
            if seen.get_or_insert_with(|| regions.iter().copied().collect()).insert(next) {
                regions.push(next);
            }
        }
        done += 1;
    }
    regions
}

/// Every transfer of `holder` that can follow `from`.
fn transfers(ir: &Body, holder: Op, from: Op) -> List<Transfer> {
    ir.interface::<RegionFlow>(holder).map(|flow| flow.0(ir, holder, from, &|_| None)).unwrap_or_default()
}

impl Solver<'_> {
    /// Lists what `holder`, which has just been kept, forwards.
    pub(super) fn add_forwards(&mut self, holder: Op) {
        let ir = self.unit.ir;
        if known_flow(ir, holder).is_none() {
            return;
        }
        self.first_forward[holder] = Some(self.needs.forwards.len() as u32);
        for from in std::iter::once(holder).chain(exits(ir, ir.regions(holder))) {
            if ir.operands(from).is_empty() {
                continue;
            }
            for transfer in transfers(ir, holder, from).into_iter().filter(|transfer| !transfer.operands.is_empty()) {
                if self.settings.keep_region_slots {
                    transfer.inputs(ir, holder).iter().for_each(|&input| self.raise(input, Need::Stays));
                }
                self.needs.forwards.push(Forward { holder, from, transfer });
            }
        }
    }

    /// If `op` enters or leaves regions whose flow is known, needs those of its operands that it does not forward.
    #[inline]
    pub(super) fn feed_steering(&mut self, op: Op) -> bool {
        let ir = self.unit.ir;
        let is_exit = ir.has(op, Traits::TERMINATOR) && ir.edges(op).is_empty();
        let holder = if is_exit { ir.parent(op) } else { Some(op).filter(|&op| !ir.regions(op).is_empty()) };
        let Some((holder, first)) = holder.and_then(|holder| Some((holder, self.first_forward[holder]?))) else {
            return false;
        };
        let forwards_any = self.needs.forwards.get(first as usize).is_some_and(|forward| forward.holder == holder);
        let transfers = if forwards_any { transfers(ir, holder, op) } else { List::new() };
        for at in 0..ir.operands(op).len() {
            if !transfers.iter().any(|transfer| transfer.operands.contains(&at)) {
                self.feed(User::Op(op), at, Need::Live, Reason::Used, self.because(Item::Op(op)));
            }
        }
        true
    }

    /// Needs the feeds of `input`: an entry argument of the region `to` of `holder`, or else one of its results. Every
    /// other input that they feed must then stay too.
    pub(super) fn need_input(&mut self, holder: Op, to: Option<Region>, input: Value, need: Need) {
        let (ir, because) = (self.unit.ir, self.because(Item::Value(input)));
        let Some(first) = self.first_forward[holder] else { return };
        for index in first as usize.. {
            let Some(forward) = self.needs.forwards.get(index).filter(|forward| forward.holder == holder) else {
                break;
            };
            let Forward { from, ref transfer, .. } = *forward;
            let offset = position(ir, input).checked_sub(transfer.first_input).filter(|_| transfer.to == to);
            let Some(at) = offset.and_then(|offset| transfer.operands.clone().nth(offset)) else { continue };
            self.feed(User::Op(from), at, need, Reason::Passed, because);
            let siblings = transfers(ir, holder, from).into_iter();
            siblings
                .filter_map(|other| destination(ir, holder, &other, at))
                .for_each(|other| self.raise(other, Need::Stays));
        }
    }
}
