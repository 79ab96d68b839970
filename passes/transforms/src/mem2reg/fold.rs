//! Folds the new phis that merge nothing.
//!
//! Leaving aside entries that are the phi itself:
//!
//! - `phi(x, x)` is `x`; `phi(undef, poison)` is `undef`; `phi(poison, poison)` is `poison`.
//! - `phi(x, poison)` is `x` if `x` is available at the phi. So is `phi(x, undef)`, if in addition
//!   `x` is not `poison` there.
//!
//! The first kind needs no IR, and a worklist runs it to a fixed point in O(n log n). The second
//! asks LLVM about `x`, so it is tried in sweeps, with dominating phis first.

use std::mem;

use ssapasses_analysis::{Cfg, PoisonProver};
use ssapasses_ir::Kind;
use ssapasses_tables::{List, Table};

use super::defs::Def;
use super::rewriter::{Entry, PhiId, Rewriter};

/// Another sweep helps only where a fold, through a back edge, has proved an earlier phi's value
/// clean. Real code needs one or two; the limit keeps a contrived chain of such loops linear.
const MOST_SWEEPS: usize = 16;

/// What a phi's entries have been seen to hold. Values only ever become equal, so an entry that
/// agrees need not be read again, and those after one that disagrees need not be read yet.
#[derive(Clone, Copy, Default)]
struct Summary {
    agreeing: u32,
    /// How many entries have had the phi listed among their users.
    listed: u32,
    common: Option<Def>,
    has_undef: bool,
    has_poison: bool,
}

enum Verdict {
    Keep,
    Fold(Def),
    /// One value, and `undef` or `poison`.
    FoldIfSafe(Def),
}

struct Folder<'r, 'a, 'f> {
    rewriter: &'r mut Rewriter<'a, 'f>,
    summaries: Table<'f, PhiId, Summary>,
    /// For each phi, those that have read it, or one that folded into it, in an entry.
    users: Table<'f, PhiId, List<'f, PhiId>>,
    worklist: List<'f, PhiId>,
}

/// Folds what it can of the round's `phis`, which come with dominating ones first.
pub fn fold_phis<'f>(phis: &[PhiId], cfg: &Cfg<'f>, rewriter: &mut Rewriter<'_, 'f>) {
    let mut folder = Folder::new(rewriter);
    for &phi in phis {
        folder.fold_plain_phis(Some(phi));
    }
    for _ in 0..MOST_SWEEPS {
        if !folder.sweep(phis, cfg) {
            break;
        }
    }
}

impl<'r, 'a, 'f> Folder<'r, 'a, 'f> {
    fn new(rewriter: &'r mut Rewriter<'a, 'f>) -> Self {
        let (arena, count) = (rewriter.arena(), rewriter.phis().len());
        Self {
            rewriter,
            summaries: Table::filled(count, Summary::default(), arena),
            users: Table::filled(count, List::new_in(arena), arena),
            worklist: List::new_in(arena),
        }
    }

    /// Reviews `first`, and all that folds so far or on the way affect.
    fn fold_plain_phis(&mut self, mut first: Option<PhiId>) {
        while let Some(phi) = first.take().or_else(|| self.worklist.pop()) {
            if let Verdict::Fold(value) = self.review(phi) {
                self.fold(phi, value);
            }
        }
    }

    /// Returns whether anything folded.
    fn sweep(&mut self, phis: &[PhiId], cfg: &Cfg<'f>) -> bool {
        let mut prover = PoisonProver::default();
        let mut folded_any = false;
        for &phi in phis {
            if !(self.summaries[phi].has_undef || self.summaries[phi].has_poison) {
                continue;
            }
            let value = match self.review(phi) {
                Verdict::Fold(value) => value,
                Verdict::FoldIfSafe(value) if self.is_safe(phi, value, cfg, &mut prover) => value,
                _ => continue,
            };
            self.fold(phi, value);
            self.fold_plain_phis(None);
            folded_any = true;
        }
        folded_any
    }

    fn is_safe(
        &mut self,
        phi: PhiId,
        value: Def,
        cfg: &Cfg<'f>,
        prover: &mut PoisonProver<'f>,
    ) -> bool {
        let (at, value) = (*self.rewriter.phis()[phi].phi, self.rewriter.defs.value(value));
        if !self.rewriter.function().dominator_tree().is_available_at(value, at) {
            return false;
        }
        if !self.summaries[phi].has_undef {
            return true;
        }
        self.rewriter.flush();
        prover.is_never_poison(self.rewriter.function(), cfg, value, at)
    }

    fn review(&mut self, phi: PhiId) -> Verdict {
        if self.rewriter.defs.is_replaced(self.rewriter.phis()[phi].def) {
            return Verdict::Keep;
        }
        // The common value may itself have folded since, even into `undef` or into this phi.
        if let Some(common) = self.summaries[phi].common.take() {
            self.agrees(phi, common);
        }
        while let Some(&Entry { value, .. }) =
            self.rewriter.phis()[phi].entries().get(self.summaries[phi].agreeing as usize)
        {
            let summary = &mut self.summaries[phi];
            if summary.listed == summary.agreeing {
                summary.listed += 1;
                if let Some(used) = self.rewriter.defs.phi(value) {
                    self.users[used].push(phi);
                }
            }
            if !self.agrees(phi, value) {
                return Verdict::Keep;
            }
            self.summaries[phi].agreeing += 1;
        }

        let Summary { common, has_undef, has_poison, .. } = self.summaries[phi];
        match common {
            Some(value) if has_undef || has_poison => Verdict::FoldIfSafe(value),
            Some(value) => Verdict::Fold(value),
            None => {
                let ty = self.rewriter.phis()[phi].phi.ty();
                let value = if has_undef { ty.undef() } else { ty.poison() };
                Verdict::Fold(self.rewriter.defs.add_constant(value))
            }
        }
    }

    /// Adds `def` to a phi's summary, unless it is a second real value.
    fn agrees(&mut self, phi: PhiId, def: Def) -> bool {
        let (defs, summary) = (&mut self.rewriter.defs, &mut self.summaries[phi]);
        let value = defs.value(def);
        match value.kind() {
            Kind::Undef => summary.has_undef = true,
            Kind::Aggregate if value.is_undefined() => summary.has_undef = true,
            Kind::Poison => summary.has_poison = true,
            _ if defs.phi(def) == Some(phi) => {}
            _ => return defs.value(*summary.common.get_or_insert(def)) == value,
        }
        true
    }

    fn fold(&mut self, phi: PhiId, value: Def) {
        self.rewriter.fold(phi, value);
        let mut affected = mem::replace(&mut self.users[phi], List::new_in(self.rewriter.arena()));
        if let Some(survivor) = self.rewriter.defs.phi(value) {
            // Only the survivor and the phis that use both can change, and those are in both lists.
            // Taking the shorter one keeps a long chain of folds from being quadratic.
            if affected.len() > self.users[survivor].len() {
                mem::swap(&mut affected, &mut self.users[survivor]);
            }
            self.users[survivor].extend_from_slice(&affected);
            self.worklist.push(survivor);
        }
        self.worklist.extend_from_slice(&affected);
    }
}
