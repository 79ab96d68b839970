//! Holds phi placement against the textbook definitions, on random graphs.

use std::collections::BTreeSet;

use ssapasses_tables::Id;

use super::*;

type Blocks = BTreeSet<usize>;

/// A graph whose entry is block 0, with every fact found by plain search.
struct Graph {
    successors: Vec<Vec<usize>>,
    reachable: Blocks,
    /// For each reachable block, the reachable blocks that it dominates.
    dominated: Vec<Blocks>,
}

impl Graph {
    /// Mostly short forward edges, so that the dominator tree gets deep; the rest go anywhere.
    fn random(rng: &mut fastrand::Rng) -> Self {
        let size = rng.usize(2..48);
        let wildness = rng.f32() * 0.5;
        let mut target = |from: usize| {
            if rng.f32() < wildness {
                rng.usize(1..size)
            } else {
                (from + rng.usize(..4) + 1).saturating_sub(rng.usize(..3)).clamp(1, size - 1)
            }
        };
        let successors = (0..size)
            .map(|from| match target(from) % 7 {
                0 => vec![target(from)],
                1 => vec![target(from), target(from), target(from)],
                2 => vec![(from + 1).min(size - 1)],
                _ => vec![target(from), (from + 1).min(size - 1)],
            })
            .collect();
        let mut graph = Self { successors, reachable: Blocks::new(), dominated: Vec::new() };
        graph.reachable = graph.reach(0, |_| true);
        graph.dominated = (0..size)
            .map(|block| &graph.reachable - &graph.reach(0, |other| other != block))
            .collect();
        graph
    }

    /// The blocks on paths from `start` that enter only `open` blocks.
    fn reach(&self, start: usize, open: impl Fn(usize) -> bool) -> Blocks {
        let (mut seen, mut pending) = (Blocks::new(), vec![start]);
        while let Some(block) = pending.pop() {
            if open(block) && seen.insert(block) {
                pending.extend(&self.successors[block]);
            }
        }
        seen
    }

    fn strictly_dominates(&self, a: usize, b: usize) -> bool {
        a != b && self.dominated[a].contains(&b)
    }

    fn tree_node(&self, block: usize) -> TreeNode {
        let above = self.reachable.iter().filter(|&&other| self.strictly_dominates(other, block));
        let parent = above.clone().min_by_key(|&&other| self.dominated[other].len());
        TreeNode { parent: BlockId::new(*parent.unwrap_or(&0)), depth: above.count() as u32 }
    }

    fn iterated_frontier(&self, stores: &Blocks) -> Blocks {
        let (mut frontier, mut pending) = (Blocks::new(), Vec::from_iter(stores.iter().copied()));
        while let Some(root) = pending.pop() {
            for &to in self.dominated[root].iter().flat_map(|&from| &self.successors[from]) {
                if !self.strictly_dominates(root, to) && frontier.insert(to) {
                    pending.push(to);
                }
            }
        }
        frontier
    }

    fn is_live_in(&self, block: usize, stores: &Blocks, reads: &Blocks) -> bool {
        let unwritten = self.reach(block, |other| !stores.contains(&other));
        let mut entered = unwritten.iter().flat_map(|&from| &self.successors[from]).chain([&block]);
        entered.any(|other| reads.contains(other))
    }
}

const VARIABLES: usize = 8;

/// Checks what `place` appends for random variables on each of many graphs.
fn check_random_graphs(
    place: impl for<'a> Fn(&Cfg<'a>, &Tree<'a>, &[Access], &mut List<&'a [BlockId]>, &'a Arena),
) {
    let mut phis_seen = 0;
    for seed in 0..1500 {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let graph = Graph::random(rng);
        let (size, arena) = (graph.successors.len(), Arena::new());
        let tree = List::from_iter_in((0..size).map(|block| graph.tree_node(block)), &arena).into();
        let successors = |block: BlockId, out: &mut List<u32>| {
            out.clear();
            out.extend(graph.successors[block.index()].iter().map(|&to| to as u32));
        };
        let cfg = Cfg::new(size, BlockId::new(0), successors, &arena);

        let mut some_blocks = || -> Blocks {
            let count = rng.usize(..7);
            (0..count).map(|_| rng.usize(..size)).collect()
        };
        let variables = [(); VARIABLES].map(|()| (some_blocks(), some_blocks()));
        let ids = |blocks: &Blocks| {
            &*arena.alloc_slice_fill_iter(blocks.iter().map(|&b| BlockId::new(b)))
        };
        let mut accesses = Vec::new();
        for (variable, (stores, reads)) in (0..).zip(&variables) {
            let access =
                |writes| move |&block| Access { variable, block: BlockId::new(block), writes };
            accesses.extend(reads.iter().map(access(false)));
            accesses.extend(stores.iter().map(access(true)));
            // A read that follows a write in its block counts for nothing.
            accesses.extend(stores.iter().map(access(false)));
        }
        accesses.sort_by_key(|access| access.block);

        let mut placed = List::new_in(&arena);
        place(&cfg, &tree, &accesses, &mut placed, &arena);
        for ((stores, reads), &phis) in variables.iter().zip(&placed) {
            let mut expected = graph.iterated_frontier(&(stores & &graph.reachable));
            expected.retain(|&block| graph.is_live_in(block, stores, reads));
            assert_eq!(phis, ids(&expected), "seed {seed}, stores {stores:?}, reads {reads:?}");
            phis_seen += phis.len();
        }
    }
    assert!(phis_seen > 10_000, "the graphs are too tame: {phis_seen} phis");
}

#[test]
fn the_dense_method_finds_the_pruned_frontier() {
    check_random_graphs(|cfg, tree, accesses, out, arena| {
        DensePlacer::new(cfg, arena).place(|| tree, VARIABLES, accesses, out);
    });
}

#[test]
fn the_sparse_method_finds_the_pruned_frontier() {
    check_random_graphs(|cfg, tree, accesses, out, arena| {
        SparsePlacer::new(cfg, tree, arena).place(cfg, tree, VARIABLES, accesses, out);
    });
}
