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
//! dominator tree and the loops, unless it has to make a nest.
//!
//! All three are matters of the edges into one block. So each block is visited once, however many
//! loops it is an exit of, and its edges are led through new blocks in groups ([`entrances`]).

mod entrances;
mod preparation;

use std::mem;

use ssapasses_analysis::{Cfg, NaturalLoops, edges_by_target};
use ssapasses_ir::{Block, BlockId, Function, FunctionPass, Preserved, Remark};
use ssapasses_tables::{Id, List, Table};

use self::entrances::Entrances;
use self::preparation::{cut_dead_edges, nest_around_indirect_back_edges, resolve_undefined_exits};
use crate::parameters;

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
        if function.has_one_block() || !may_have_cycle(function) {
            return Preserved::All;
        }
        self.simplify(function, function.has_tree_or_loops())
    }

    fn bytes_per_block(&self) -> usize {
        160
    }
}

impl LoopSimplify {
    fn simplify(self, function: &mut Function<'_>, keeps_analyses: bool) -> Preserved {
        let (cfg, blocks) = Cfg::of(function);
        let loops = NaturalLoops::new(function, &cfg, &blocks);
        if loops.count() == 0 {
            return Preserved::All;
        }
        let wants_remarks = function.wants_remarks();
        if nest_around_indirect_back_edges(function, &cfg, &blocks, &loops) {
            // Each such loop now has one back edge, so this happens once.
            function.refresh_dominator_tree();
            self.simplify(function, false);
            return Preserved::None;
        }
        let resolved = resolve_undefined_exits(function, &blocks, &loops);
        let cut = cut_dead_edges(function, &cfg, &blocks, &loops);

        let targets = blocks_with_loop_edges(function, &cfg, &loops);
        let sources = sources_of_edges(function, &cfg, &targets);
        let edges_into = edges_by_target(function, sources.iter().filter_map(|&id| blocks[id]));
        let mut entrances = Entrances::new(function, &cfg, &blocks, &loops);
        for target in targets {
            entrances.arrange(blocks[target].expect("it is reachable"), edges_into.get(target));
        }
        let added = entrances.finish(keeps_analyses);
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
        if keeps_analyses { Preserved::TreeAndLoops } else { Preserved::None }
    }
}

/// Round a cycle, the blocks' numbers cannot all ascend. This also fetches the terminators.
fn may_have_cycle(function: &Function) -> bool {
    let (mut targets, mut descends) = (List::with_capacity_in(16, function.arena()), false);
    for block in function.blocks_with_terminators() {
        function.successors(block, &mut targets);
        descends |= targets.iter().any(|&to| BlockId::new(to as usize) <= block.id());
    }
    descends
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

/// The blocks with an edge to one of the `targets`, in the order of their numbers.
fn sources_of_edges<'f>(
    function: &Function<'f>,
    cfg: &Cfg<'f>,
    targets: &[BlockId],
) -> List<'f, BlockId> {
    let mut is_source = Table::filled(cfg.limit(), false, function.arena());
    for &target in targets {
        cfg.predecessors(target)
            .chain(cfg.dead_predecessors(target))
            .for_each(|from| is_source[from] = true);
    }
    List::from_iter_in(is_source.ids().filter(|&id| is_source[id]), function.arena())
}
