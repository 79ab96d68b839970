//! `mem2reg-rs` promotes stack slots to SSA values, and prints the same IR as LLVM's `mem2reg`.
//!
//! ```text
//! entry: %x = alloca i32                      entry: br i1 %c, label %then, label %join
//!        store i32 1, ptr %x
//!        br i1 %c, label %then, label %join   then:  br label %join
//! then:  store i32 2, ptr %x             =>
//!        br label %join                       join:  %x.0 = phi i32 [2, %then], [1, %entry]
//! join:  %v = load i32, ptr %x                       ret i32 %x.0
//!        ret i32 %v
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=mem2reg-rs`. Requires valid IR; preserves the CFG.
//!
//! A *slot* is an alloca that is only loaded and stored whole. One sweep numbers the function's
//! memory instructions ([`large_block_info`]). Each *round* then
//!
//! 1. collects the slots and their accesses ([`collect`], [`legality`]);
//! 2. settles each slot by a fast path ([`fast_paths`]) or else gives it phis ([`phi_insertion`]);
//! 3. finds the values of the remaining loads and of the phis' entries ([`rename`]);
//! 4. folds the phis that merge nothing ([`fold`]).
//!
//! This is the construction of Cytron et al., "Efficiently Computing Static Single Assignment Form
//! and the Control Dependence Graph" (1991). The steps only decide; a [`rewriter`] holds their edits
//! back and applies them in bulk. Promoting a pointer can turn its target into a slot, so rounds
//! repeat. After the sweep, no step costs more than the slots that it handles.

mod alloca_index;
mod collect;
mod debug_records;
mod defs;
mod fast_paths;
mod fold;
mod general_path;
mod large_block_info;
mod legality;
mod load_metadata;
mod phi_insertion;
mod remarks;
mod rename;
mod rewriter;
mod screen;
mod slot;
mod timeline;

use ssapasses_ir::{Function, FunctionPass, Preserved};

use self::collect::Collector;
use self::fast_paths::Path;
use self::general_path::GeneralPath;
use self::large_block_info::LargeBlockInfo;
use self::remarks::Counts;
use self::rewriter::Rewriter;
use self::slot::Slot;
use crate::parameters::{self, Parameter::Switch};

/// The pass, with its parameters. By default it does what LLVM's does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mem2Reg {
    /// Also promote allocas outside the entry block. Each execution starts an undefined value.
    hoist: bool,
    /// Let a lifetime marker end the slot's value.
    lifetimes: bool,
    /// Also run on `optnone` functions.
    force: bool,
}

impl Mem2Reg {
    /// Configures the pass from text such as `hoist;lifetimes`.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        let mut pass = Self::default();
        let Self { hoist, lifetimes, force } = &mut pass;
        parameters::parse(
            text,
            &mut [
                ("hoist", Switch(hoist)),
                ("lifetimes", Switch(lifetimes)),
                ("force", Switch(force)),
            ],
        )?;
        Ok(pass)
    }

    fn promote_all(self, function: &mut Function) -> Counts {
        let mut counts = Counts::default();
        if let Some(unused) = (!self.hoist).then(|| screen::only_unused_slots(function)).flatten() {
            for alloca in unused.iter().rev() {
                function.erase(**alloca);
                counts.add(Path::Dead);
            }
            return counts;
        }

        let info = LargeBlockInfo::new(function);
        let mut collector = Collector::new(self, &info, function.arena());
        let mut rewriter = Rewriter::new(function, &info);
        let mut general = None;
        let mut slots = collector.first_round(&mut rewriter);
        while !slots.is_empty() {
            promote_round(slots.into_bump_slice_mut(), &mut rewriter, &mut general, &mut counts);
            slots = collector.next_round(&mut rewriter);
        }
        counts
    }
}

impl FunctionPass for Mem2Reg {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        let counts = self.promote_all(function);
        if function.wants_remarks() {
            remarks::emit(function, &counts);
        }
        if counts.slots() == 0 { Preserved::All } else { Preserved::Cfg }
    }

    fn is_required(&self) -> bool {
        self.force
    }

    fn bytes_per_block(&self) -> usize {
        1024
    }
}

/// Promotes `slots`. What the general path needs is set up on its first use in the function.
fn promote_round<'f>(
    slots: &'f mut [Slot<'f>],
    rewriter: &mut Rewriter<'_, 'f>,
    general: &mut Option<GeneralPath<'f>>,
    counts: &mut Counts,
) {
    // The order of the slots decides the order and names of the phis. LLVM's is the one that
    // results from filling a settled slot's place with the last one.
    let mut waiting = slots;
    let mut next = waiting.split_off_first_mut();
    while let Some(slot) = next {
        slot.prepare(rewriter);
        let path = fast_paths::settle(slot, rewriter);
        counts.add(path);
        if path == Path::General {
            general.get_or_insert_with(|| GeneralPath::new(rewriter)).add(slot, waiting, rewriter);
            next = waiting.split_off_first_mut();
        } else {
            slot.remove(rewriter);
            next = waiting.split_off_last_mut();
        }
    }
    match general {
        Some(general) => counts.phis += general.finish_round(rewriter),
        None => rewriter.flush(),
    }
    rewriter.finish_round();
}
