//! Chooses the edges at which to leave.
//!
//! Leaving pays where the code runs again and again, and only if the cold path would come back.

use std::mem;

use ssapasses_analysis::{Cfg, Cycles};
use ssapasses_ir::{Block, BlockId, Function, Kind};
use ssapasses_tables::{Arena, Groups, List, Set, Table};

use super::legality::Obstacle;

/// All edges from one block to another. They have the same entries in phis.
#[derive(Clone, Copy)]
pub struct Guard<'f> {
    pub from: Block<'f>,
    pub to: Block<'f>,
    pub edges: &'f [u32],
}

/// The edges that are `bias` times lighter than the heaviest of their `br` or `switch`.
pub fn cold_edges<'f>(function: &Function<'f>, bias: u32) -> List<'f, Guard<'f>> {
    let arena = function.arena();
    let (mut cold, mut weights) = (List::new_in(arena), List::new_in(arena));
    for from in function.blocks_with_terminators() {
        weights.clear();
        if matches!(from.terminator().kind(), Kind::Branch | Kind::Switch) {
            from.edge_weights(&mut weights);
        }
        if weights.is_empty() {
            continue;
        }
        let mut edges = List::from_iter_in(from.successors().zip(0..weights.len() as u32), arena);
        // By each target's first edge, as block numbers differ among releases of LLVM.
        edges.sort_by_key(|&(to, _)| to.id());
        let mut targets = List::from_iter_in(edges.chunk_by(|a, b| a.0 == b.0), arena);
        targets.sort_unstable_by_key(|edges| edges[0].1);
        let weight = |edges: &[(Block, u32)]| -> u128 {
            edges.iter().map(|&(_, edge)| u128::from(weights[edge as usize])).sum()
        };
        let heaviest = targets.iter().map(|edges| weight(edges)).max().unwrap_or(0);
        for edges in targets.iter().filter(|edges| weight(edges) * u128::from(bias) <= heaviest) {
            let (to, edges) =
                (edges[0].0, arena.alloc_slice_fill_iter(edges.iter().map(|it| it.1)));
            cold.extend((heaviest != 0).then_some(Guard { from, to, edges }));
        }
    }
    cold
}

/// Those of the `cold` edges that are worth a guard, if any is.
pub fn choose<'f>(
    function: &Function<'f>,
    cold: &[Guard<'f>],
    is_recursive: bool,
) -> Result<List<'f, Guard<'f>>, Obstacle<'f>> {
    let (arena, (cfg, _)) = (function.arena(), Cfg::of(function));
    let cycles = Cycles::new(&cfg, arena);
    // A loop's exit may be light, but it is taken every time that the loop runs.
    let repeats = |guard: &&Guard| match cycles.innermost(guard.from.id()) {
        Some(header) => cycles.contains(header, guard.to.id()),
        None => is_recursive,
    };
    let mut guards = List::from_iter_in(cold.iter().filter(repeats).copied(), arena);
    let mut guarded = Set::with_hasher_in(Default::default(), arena);
    guarded.extend(guards.iter().map(|guard| (guard.from.id(), guard.to.id())));

    let edges = cfg.steps().values()[1..].iter().map(|step| (step.from, step.to));
    let kept = edges.clone().filter(|edge| !guarded.contains(edge));
    let is_fast = reached([cfg.entry()], kept, cfg.limit(), arena);
    let fast = is_fast.ids().filter(|&block| is_fast[block]);
    let comes_back = reached(fast, edges.map(|(from, to)| (to, from)), cfg.limit(), arena);
    guards.retain(|guard| is_fast[guard.from.id()] && comes_back[guard.to.id()]);
    if guards.is_empty() { Err(Obstacle::NotWorthIt) } else { Ok(guards) }
}

fn reached<'a>(
    starts: impl IntoIterator<Item = BlockId>,
    edges: impl DoubleEndedIterator<Item = (BlockId, BlockId)> + Clone,
    limit: usize,
    arena: &'a Arena,
) -> Table<'a, BlockId, bool> {
    let (next, mut seen) = (Groups::new(limit, edges, arena), Table::filled(limit, false, arena));
    let mut pending = List::from_iter_in(starts, arena);
    while let Some(block) = pending.pop() {
        if !mem::replace(&mut seen[block], true) {
            pending.extend(next.get(block));
        }
    }
    seen
}
