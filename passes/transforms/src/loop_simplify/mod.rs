//! `loop-simplify-rs` gives each loop a preheader, one back edge, and exits that only it enters.
//!
//! ```text
//! a ---.  .--- latch1             a ---.                .- latch1
//!      v  v                =>          +-> pre -.  .- back
//! b -> head <- latch2             b ---'        v  v    `- latch2
//!        `---> exit <- c                        head -> own -> exit <- c
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=loop-simplify-rs`. Requires valid IR; preserves the
//! dominator tree and the loops.
//!
//! All three are matters of the edges into one block. So each block is visited once, however many
//! loops it is an exit of, and its edges are led through new blocks in groups ([`entrances`]).

mod entrances;

use std::mem;

use ssapasses_analysis::{Cfg, NaturalLoops, edges_by_target};
use ssapasses_ir::{Block, BlockId, Function, FunctionPass, Kind, Preserved, Remark, Value};
use ssapasses_tables::{List, Table};

use self::entrances::Entrances;
use crate::{CfgEditor, parameters};

type Blocks<'f> = Table<'f, BlockId, Option<Block<'f>>>;

/// The pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct LoopSimplify;

impl LoopSimplify {
    /// Checks that there are no parameters.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        parameters::parse(text, &mut []).map(|()| Self)
    }
}

impl FunctionPass for LoopSimplify {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        if function.has_one_block() {
            return Preserved::All;
        }
        let (cfg, blocks) = Cfg::of(function);
        if !cfg.has_cycle() {
            return Preserved::All;
        }
        let loops = NaturalLoops::new(function, &cfg, &blocks);
        let wants_remarks = function.wants_remarks();
        let resolved = resolve_undefined_exits(function, &blocks, &loops);
        let cut = cut_dead_edges(function, &cfg, &blocks, &loops);

        let targets = blocks_with_loop_edges(function, &cfg, &loops);
        let sources = blocks.values().iter().flatten().filter(|block| !block.is_erased());
        let edges_into = edges_by_target(function, sources.copied());
        let mut entrances = Entrances::new(function, &cfg, &blocks, &loops);
        for target in targets {
            entrances.arrange(blocks[target].expect("it is reachable"), edges_into.get(target));
        }
        let added = entrances.finish();
        if resolved + cut + added == 0 {
            return Preserved::All;
        }
        if wants_remarks {
            let remark = Remark::passed("Simplified", None)
                .text("added ")
                .count("Blocks", added, "block")
                .text(", resolved ")
                .count("Exits", resolved, "undefined exit")
                .text(" and cut off ")
                .count("DeadBlocks", cut, "unreachable block");
            function.emit(&remark);
        }
        Preserved::TreeAndLoops
    }

    fn bytes_per_block(&self) -> usize {
        160
    }
}

/// A branch on `undef` may go either way, and leaving lets the loop end.
fn resolve_undefined_exits<'f>(
    function: &mut Function<'f>,
    blocks: &Blocks<'f>,
    loops: &NaturalLoops,
) -> usize {
    let mut resolved = 0;
    for (block, around) in
        blocks.iter().filter_map(|(id, &block)| Some((block?, loops.innermost(id)?)))
    {
        let is_undefined =
            |condition: Value| matches!(condition.kind(), Kind::Undef | Kind::Poison);
        if block.branch_condition().is_some_and(is_undefined)
            && block.terminator().kind() == Kind::Branch
            && let Some(exit) = block.successors().position(|to| !loops.contains(around, to.id()))
        {
            function.set_operand(block.terminator(), 0, function.boolean(exit == 0));
            resolved += 1;
        }
    }
    resolved
}

/// Returns how many unreachable blocks led into a loop.
fn cut_dead_edges<'f>(
    function: &mut Function<'f>,
    cfg: &Cfg<'f>,
    blocks: &Blocks<'f>,
    loops: &NaturalLoops,
) -> usize {
    let dead = blocks.iter().filter_map(|(id, &block)| block.filter(|_| cfg.visit(id).is_none()));
    let intruders =
        dead.filter(|block| block.successors().any(|to| loops.innermost(to.id()).is_some()));
    let intruders = List::from_iter_in(intruders, function.arena());
    let mut editor = CfgEditor::new(function);
    if intruders.iter().all(|block| block.ends_in_plain_branch()) {
        for &block in &intruders {
            editor.function_mut().set_loop_metadata(block, None);
            editor.remove_edges(block, |_| true);
        }
    } else {
        // Such a terminator may yield a token, which can only go with all its users.
        editor.delete_unreachable_blocks();
    }
    intruders.len()
}

/// The headers and the exits, in the order in which a walk first meets such an edge.
fn blocks_with_loop_edges<'f>(
    function: &Function<'f>,
    cfg: &Cfg<'f>,
    loops: &NaturalLoops,
) -> List<'f, BlockId> {
    let mut is_listed = Table::filled(cfg.limit(), false, function.arena());
    let crossing = cfg
        .steps()
        .values()
        .iter()
        .filter(|step| loops.innermost(step.from) != loops.innermost(step.to));
    let targets =
        crossing.map(|step| step.to).filter(|&to| !mem::replace(&mut is_listed[to], true));
    List::from_iter_in(targets, function.arena())
}
