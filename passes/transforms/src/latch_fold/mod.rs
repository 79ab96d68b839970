//! `latch-fold-rs` moves a loop's small latch up into the exit test, which becomes the latch.
//!
//! ```text
//! head:  %i = phi i32 [0, %entry], [%n, %latch]       head: %i = phi i32 [0, %entry], [%n, %head]
//!        %c = icmp slt i32 %i, %end                         %c = icmp slt i32 %i, %end
//!        br i1 %c, label %latch, label %exit     =>         %n = add i32 %i, 1
//! latch: %n = add i32 %i, 1                                 br i1 %c, label %head, label %exit
//!        br label %head
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=latch-fold-rs`. Requires valid IR, in no
//! particular form; preserves the dominator tree and the loops.
//!
//! The block above a folded latch lies in the same loops as the latch, and has no edge to spare for
//! another. So no fold spoils another, and all are judged ([`legality`]) before any is made.

mod legality;
mod remarks;

use ssapasses_analysis::Cfg;
use ssapasses_ir::{Function, FunctionPass, Preserved};
use ssapasses_tables::List;

use crate::CfgEditor;
use crate::parameters::{self, Parameter};

/// The pass, with its parameters. By default it folds what LLVM's `loop-rotate` does.
#[derive(Clone, Copy, Debug)]
pub struct LatchFold {
    /// How many instructions a latch may have, besides integer casts.
    max_increments: u32,
}

impl Default for LatchFold {
    fn default() -> Self {
        Self { max_increments: 1 }
    }
}

impl LatchFold {
    /// Configures the pass from text such as `max-increments=2`.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        let mut pass = Self::default();
        let max_increments = Parameter::Count(&mut pass.max_increments);
        parameters::parse(text, &mut [("max-increments", max_increments)])?;
        Ok(pass)
    }

    /// False if nothing will fold. That is most functions, and finding loops is most of the cost.
    fn may_fold(self, function: &Function) -> bool {
        let mut cfg = None;
        !function.has_one_block()
            && function.blocks_with_terminators().any(|block| {
                block.jump_target().is_some_and(|target| {
                    legality::check_block(function, block, self.max_increments).is_ok()
                        && (cfg.get_or_insert_with(|| Cfg::of(function).0))
                            .leads_back(block.id(), target.id())
                })
            })
    }
}

impl FunctionPass for LatchFold {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        let wants_remarks = function.wants_remarks();
        if !wants_remarks && !self.may_fold(function) {
            return Preserved::All;
        }
        let mut latches = List::new_in(function.arena());
        for each in function.loops_in_preorder() {
            let verdict = legality::check_loop(function, each, self.max_increments);
            if wants_remarks {
                function.emit(&remarks::about(function, each, verdict));
            }
            latches.extend(verdict.ok());
        }
        let mut editor = CfgEditor::new(function);
        latches.into_iter().for_each(|latch| editor.bypass(latch));
        editor.finish()
    }
}
