//! `split-callsites-rs` copies a call into its block's predecessors, where that makes an argument
//! constant or non-null.
//!
//! ```text
//! a:    br (%x == 3), join, ...            a':   call @f(i32 3)
//! b:    br join                      =>    b:    call @f(i32 %x)
//! join: call @f(i32 %x)                    join:
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=split-callsites-rs`. Requires valid IR; preserves
//! the CFG's analyses unless it adds or removes a block.
//!
//! The edges into a block are grouped by the [`facts`] that hold on them. Each group gets a copy of the
//! block's *prefix*: all up to the last call that gains, within the budget.

mod facts;

use std::cell::OnceCell;
use std::iter;

use ssapasses_analysis::Cfg;
use ssapasses_ir::{
    Block, Call, Flag, Function, FunctionPass, Instruction, IntrinsicKind, Kind, Place, Preserved,
    Remark,
};
use ssapasses_tables::List;

use self::facts::{Argument, Fact, Group};
use crate::parameters::{self, Parameter};
use crate::{CfgEditor, Copies};

/// The pass, with its parameter.
#[derive(Clone, Copy, Debug)]
pub struct SplitCallsites {
    /// How many instructions splitting one block may add.
    budget: u32,
}

impl Default for SplitCallsites {
    fn default() -> Self {
        Self { budget: 8 }
    }
}

impl SplitCallsites {
    /// Configures the pass from text such as `budget=20`.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        let mut pass = Self::default();
        parameters::parse(text, &mut [("budget", Parameter::Count(&mut pass.budget))])?;
        Ok(pass)
    }
}

impl FunctionPass for SplitCallsites {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        if function.has_one_block() {
            return Preserved::All;
        }
        let (budget, arena) = (self.budget as usize, function.arena());
        let joins = function.blocks_with_terminators().filter(|block| block.may_be_join());
        let joins = List::from_iter_in(joins, arena);
        let mut editor = CfgEditor::new(function);
        let (mut code, cfg) = (List::new_in(arena), OnceCell::new());
        let mut ahead = joins.iter().map(|block| block.prefetch_instructions());
        ahead.nth(3);
        for &block in &joins {
            ahead.next();
            code.clear();
            code.extend(iter::successors(Some(block.first_non_phi()), |it| it.next()).take(budget));
            let Some(mut split) = facts::best_split(&mut editor, block, &code, budget) else {
                continue;
            };
            let cfg = || cfg.get_or_init(|| Cfg::of(editor.function()).0);
            split.keep_back_edges_apart(|from| cfg().leads_back(from.id(), block.id()));
            if (split.groups.len() - 1) * split.length > budget {
                continue;
            }
            let prefix = &code[..split.length];
            let verdict = check(editor.function(), block, prefix, &split.groups);
            if editor.function().wants_remarks() {
                editor.function().emit(&remark(
                    prefix[split.length - 1],
                    split.groups.len(),
                    verdict,
                ));
            }
            if verdict.is_ok() {
                apply(&mut editor, block, prefix, &split.groups);
            }
        }
        editor.finish()
    }
}

/// Why a block cannot be split, and the instruction to blame.
type Obstacle<'f> = (&'static str, Instruction<'f>);

fn check<'f>(
    function: &Function<'f>,
    block: Block<'f>,
    prefix: &[Instruction<'f>],
    groups: &[Group<'f>],
) -> Result<(), Obstacle<'f>> {
    if block.is_exception_pad() {
        return Err(("its block is an exception pad", prefix[0]));
    }
    if let Some((from, _)) = groups
        .iter()
        .flat_map(|group| &group.edges)
        .find(|(from, _)| from.ends_in_indirect_branch())
    {
        return Err(("an edge into its block cannot be split", from.terminator()));
    }
    let is_unique = |call: Call| {
        call.is_convergent()
            || call.has_bundles()
            || call.returns_twice()
            || call.has_flag(Place::Whole, Flag::NoDuplicate)
            || call.intrinsic() == IntrinsicKind::Frame
            || (call.intrinsic() != IntrinsicKind::None && function.symbol().is_unsplit_coroutine())
    };
    let must_stay = |it: &&Instruction| {
        it.kind() == Kind::Alloca || it.ty().is_token() || it.as_call().is_some_and(is_unique)
    };
    match prefix.iter().find(must_stay) {
        Some(&culprit) => Err(("it, or an instruction before it, may not be copied", culprit)),
        None => Ok(()),
    }
}

fn apply<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    block: Block<'f>,
    prefix: &[Instruction<'f>],
    groups: &[Group<'f>],
) {
    let last = prefix[prefix.len() - 1];
    let must_return = last.as_call().is_some_and(Call::must_precede_return);
    let mut paths = Vec::new();
    for Group { edges, facts } in groups {
        let into = match edges[..] {
            [(from, _)] if from.jump_target().is_some() && from != block => from,
            _ => editor.gather_edges(edges).expect("the edges were checked"),
        };
        let mut copies = Copies::new(editor.function().arena());
        editor.cross(&mut copies, into, block);
        for &original in prefix {
            editor.copy_into(into, original, &mut copies);
        }
        for &(Argument { call, index }, fact) in facts {
            let call = copies.of(call.result()).as_instruction().and_then(Instruction::as_call);
            let (call, function) = (call.expect("a call's copy is a call"), editor.function_mut());
            function.set_nonnull(call, index, fact == Fact::NonNull);
            if let Fact::Equals(constant) = fact {
                function.set_operand(*call, index, constant);
            }
        }
        if must_return {
            let cast = editor.function().body_backwards(block).next().filter(|&cast| cast != last);
            if let Some(cast) = cast {
                editor.copy_into(into, cast, &mut copies);
            }
            editor.return_from(into, block.terminator(), &mut copies);
        }
        paths.push((into, copies));
    }
    if must_return {
        return editor.retire(block);
    }

    let function = editor.function_mut();
    let old_phis = Vec::from_iter(block.phis());
    for &original in prefix.iter().rev() {
        if !function.has_use_count(original, 0) {
            let phi = function.prepend_phi(block, original.ty(), paths.len() as u32);
            paths.iter().for_each(|(from, copies)| {
                function.add_incoming(phi, copies.of(original.result()), *from)
            });
            function.replace_all_uses(original, phi.result());
            function.name_after(phi.result(), original.result(), ".joined");
        }
        function.erase(original);
    }
    for phi in old_phis {
        if function.has_use_count(*phi, 0) {
            function.erase(*phi);
        }
    }
}

fn remark<'f>(
    call: Instruction<'f>,
    copies: usize,
    verdict: Result<(), Obstacle<'f>>,
) -> Remark<'f> {
    let callee = call.direct_callee().map(|callee| callee.name()).unwrap_or_default();
    let start =
        |remark: Remark<'f>| remark.text("the call of '").fact("Callee", &callee).text("' ");
    match verdict {
        Ok(()) => start(Remark::passed("Split", call.location()))
            .text("was split in ")
            .fact("Copies", copies)
            .text(", as more is known of its arguments on some paths"),
        Err((words, culprit)) => start(Remark::missed("NotSplit", call.location()))
            .text("would gain from a split, but ")
            .text(words)
            .blame(culprit),
    }
}
