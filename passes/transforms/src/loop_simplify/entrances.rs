//! Leads the edges into a header or an exit through the blocks that loops need.

use ssapasses_analysis::{Cfg, Edge, LoopId, NaturalLoops};
use ssapasses_ir::{Block, BlockId, Function, Remark};
use ssapasses_tables::{List, Table};

use super::Blocks;
use crate::CfgEditor;

/// What the edges of a group have in common. Groups are sorted by this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Origin {
    is_back_edge: bool,
    /// The rank and the id of the innermost loop that they leave.
    leaves: Option<(u32, LoopId)>,
}

struct Group<'f> {
    origin: Origin,
    edges: List<'f, Edge<'f>>,
    /// Whether they all come from a new block already.
    is_gathered: bool,
}

pub struct Entrances<'a, 'f> {
    editor: CfgEditor<'a, 'f>,
    blocks: &'a Blocks<'f>,
    loops: &'a NaturalLoops<'f>,
    /// Each new block, with the innermost loop around it.
    added: List<'f, (Block<'f>, Option<LoopId>)>,
    /// The innermost loop that each block was a latch of.
    closed_by: Table<'f, BlockId, Option<LoopId>>,
}

impl<'a, 'f> Entrances<'a, 'f> {
    pub fn new(
        function: &'a mut Function<'f>,
        cfg: &Cfg<'f>,
        blocks: &'a Blocks<'f>,
        loops: &'a NaturalLoops<'f>,
    ) -> Self {
        let added = List::new_in(function.arena());
        let mut closed_by = Table::filled(cfg.limit(), None, function.arena());
        for id in loops.ids().rev() {
            let latches =
                cfg.predecessors(loops.header(id)).filter(|&from| loops.contains(id, from));
            latches.for_each(|latch| closed_by[latch] = Some(id));
        }
        Self { editor: CfgEditor::leaving_loop_metadata(function), blocks, loops, added, closed_by }
    }

    /// Returns how many blocks were added.
    pub fn finish(mut self, keeps_analyses: bool) -> usize {
        if keeps_analyses && !self.added.is_empty() {
            let header = |id| self.blocks[self.loops.header(id)];
            let in_loops =
                self.added.iter().filter_map(|&(block, around)| Some((block, header(around?)?)));
            self.editor.function_mut().account_for_new_blocks(&Vec::from_iter(in_loops));
        }
        self.added.len()
    }

    /// Takes all `edges` into a block.
    pub fn arrange(&mut self, target: Block<'f>, edges: &[Edge<'f>]) {
        if self.is_in_form(target, edges) {
            return;
        }
        let mut groups = self.group(target, edges);
        if target.is_splittable_pad() {
            let all = Vec::from_iter(groups.iter().map(|group| &group.edges[..]));
            let pads = self.editor.split_landing_pad(target, &all);
            for (group, pad) in groups.iter_mut().zip(pads) {
                self.note(pad, target, group.origin.is_back_edge);
                group.gather_in(pad);
            }
        }
        self.dedicate_exits(target, &mut groups);
        if let Some(id) = self.loops.headed_by(target.id()) {
            let (entering, returning) =
                groups.split_at(groups.partition_point(|it| !it.origin.is_back_edge));
            match self.join(entering)[..] {
                [(only, _)] if only.jump_target().is_some() => {}
                ref several => _ = self.gather(several, target, false, ".preheader"),
            }
            let latch = match self.join(returning)[..] {
                [(only, _)] => Some(only),
                ref several => self.gather(several, target, true, ".backedge"),
            };
            if let Some(latch) = latch {
                self.move_hints(id, edges, latch);
            }
        }
    }

    fn origin(&self, (from, _): Edge<'f>, target: Block<'f>) -> Origin {
        let (loops, from, to) = (self.loops, from.id(), target.id());
        let left = loops.innermost(from).filter(|&around| !loops.contains(around, to));
        Origin {
            is_back_edge: loops.is_back_edge(from, to),
            leaves: left.map(|id| (loops.rank(id), id)),
        }
    }

    fn is_in_form(&self, target: Block<'f>, edges: &[Edge<'f>]) -> bool {
        let origin = |edge| self.origin(edge, target);
        if self.loops.headed_by(target.id()).is_none() {
            return edges.iter().all(|&edge| origin(edge) == origin(edges[0]));
        }
        let fits = |&edge: &Edge<'f>| {
            let Origin { is_back_edge, leaves } = origin(edge);
            leaves.is_none() && (is_back_edge || edge.0.jump_target().is_some())
        };
        edges.len() == 2 && edges.iter().all(fits)
    }

    fn group(&self, target: Block<'f>, edges: &[Edge<'f>]) -> Vec<Group<'f>> {
        let arena = self.editor.function().arena();
        let mut sorted =
            Vec::from_iter(edges.iter().map(|&edge| (self.origin(edge, target), edge)));
        sorted.sort_by_key(|&(origin, _)| origin);
        let group = |alike: &[(Origin, Edge<'f>)]| Group {
            origin: alike[0].0,
            edges: List::from_iter_in(alike.iter().map(|&(_, edge)| edge), arena),
            is_gathered: false,
        };
        sorted.chunk_by(|a, b| a.0 == b.0).map(group).collect()
    }

    fn dedicate_exits(&mut self, target: Block<'f>, groups: &mut [Group<'f>]) {
        // If an edge out of a loop has to stay, a block for those of a loop around it would only
        // keep the target from being that one's own exit.
        let mut stuck = None;
        for group in groups.iter_mut().rev().filter(|group| !group.is_gathered) {
            let Some((rank, left)) = group.origin.leaves else { continue };
            if stuck.is_some_and(|rank| self.loops.ranks(left).contains(&rank)) {
                continue;
            }
            match self.gather(&group.edges, target, group.origin.is_back_edge, ".loopexit") {
                Some(block) => group.gather_in(block),
                None => stuck = Some(rank),
            }
        }
    }

    fn join(&self, groups: &[Group<'f>]) -> List<'f, Edge<'f>> {
        let edges = groups.iter().flat_map(|group| group.edges.iter().copied());
        List::from_iter_in(edges, self.editor.function().arena())
    }

    fn gather(
        &mut self,
        edges: &[Edge<'f>],
        target: Block<'f>,
        are_back_edges: bool,
        suffix: &str,
    ) -> Option<Block<'f>> {
        let Some(block) = self.editor.gather_edges(edges) else {
            let remark = Remark::missed("Unsplittable", edges[0].0.terminator().location())
                .text("a loop gets no ")
                .fact("Block", &suffix[1..])
                .text(" block: an indirectbr's edge, or one into a funclet, cannot be split");
            self.editor.function().emit(&remark);
            return None;
        };
        self.editor.function_mut().name_after(block.as_value(), target.as_value(), suffix);
        self.note(block, target, are_back_edges);
        Some(block)
    }

    fn note(&mut self, block: Block<'f>, target: Block<'f>, is_on_back_edge: bool) {
        let around = match self.loops.headed_by(target.id()) {
            Some(entered) if !is_on_back_edge => self.loops.parent(entered),
            _ => self.loops.innermost(target.id()),
        };
        self.added.push((block, around));
    }

    /// Hands the `!llvm.loop` of a loop's old latches to its new one. That of a latch which also
    /// closes an inner loop is the inner one's.
    fn move_hints(&mut self, id: LoopId, old_edges: &[Edge<'f>], latch: Block<'f>) {
        let function = self.editor.function_mut();
        for &(old, _) in old_edges.iter().rev().filter(|&&(old, _)| old != latch) {
            if let Some(hints) =
                old.loop_metadata().filter(|_| self.closed_by[old.id()] == Some(id))
            {
                function.set_loop_metadata(old, None);
                function.set_loop_metadata(latch, Some(hints));
            }
        }
    }
}

impl<'f> Group<'f> {
    fn gather_in(&mut self, block: Block<'f>) {
        self.edges.clear();
        self.edges.push((block, 0));
        self.is_gathered = true;
    }
}
