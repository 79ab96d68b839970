//! Puts blocks on edges, and redirects and removes edges.

use ssapasses_analysis::Edge;
use ssapasses_ir::{Block, Phi, Preserved, Value};
use ssapasses_tables::List;

use super::CfgEditor;

fn target((from, edge): Edge) -> Block {
    from.successor(edge).expect("the block has such an edge")
}

impl<'f> CfgEditor<'_, 'f> {
    /// Puts a new block on an edge. Fails for the edges of an `indirectbr` and for those that an
    /// exception takes, which can have none.
    pub fn split_edge(&mut self, from: Block<'f>, edge: u32) -> Option<Block<'f>> {
        self.gather_edges(&[(from, edge)])
    }

    /// Leads edges with the same target through one new block, whose phis tell them apart. Fails
    /// where [`Self::split_edge`] would for one of them.
    pub fn gather_edges(&mut self, edges: &[Edge<'f>]) -> Option<Block<'f>> {
        if edges.iter().any(|(from, _)| from.ends_in_indirect_branch())
            || target(edges[0]).is_exception_pad()
        {
            return None;
        }
        self.keep_at_most(Preserved::None);
        Some(self.insert_block_on(edges))
    }

    pub(super) fn insert_block_on(&mut self, edges: &[Edge<'f>]) -> Block<'f> {
        let (to, &(last, _)) = (target(edges[0]), edges.last().expect("there is an edge"));
        assert!(edges.iter().all(|&edge| target(edge) == to), "the edges have one target");
        let closed_loop = |editor: &Self, from: Block<'f>| {
            from.loop_metadata()
                .filter(|_| editor.moves_loop_metadata && editor.is_back_edge(from, to))
        };
        let metadata = edges.iter().find_map(|&(from, _)| closed_loop(self, from));
        let middle = self.function.insert_jump_block(last, to);
        self.function.set_loop_metadata(middle, metadata);
        match *edges {
            [(from, _)] => self.entries.relabel_one(self.function, to, from, middle),
            _ => self.entries.gather(self.function, to, edges.iter().map(|edge| edge.0), middle),
        }
        for &(from, edge) in edges {
            self.function.set_successor(from, edge, middle);
            if metadata.is_some() && closed_loop(self, from).is_some() {
                self.drop_loop_metadata_unless_latch(from, edge);
            }
        }
        middle
    }

    /// Points an edge of a `br` or `switch` at `to`, with its weight. `value` gives each phi there
    /// its new entry, which must agree with any that the phi has for `from`. If the edge now closes
    /// a loop, `from` loses its `!llvm.loop`, which may be about another.
    pub fn redirect_edge(
        &mut self,
        from: Block<'f>,
        edge: u32,
        to: Block<'f>,
        mut value: impl FnMut(Phi<'f>) -> Value<'f>,
    ) {
        let old = from.successor(edge).expect("the block has such an edge");
        assert!(from.ends_in_plain_branch() && !from.ends_in_indirect_branch());
        assert!(!to.is_exception_pad() && to != self.function.entry(), "no branch may lead there");
        self.keep_at_most(Preserved::None);
        let has_metadata = from.loop_metadata().is_some() && to != old;
        for phi in to.phis() {
            self.entries.add(self.function, phi, value(phi), from);
        }
        self.entries.remove_one(self.function, old, from);
        self.function.set_successor(from, edge, to);
        if has_metadata && self.is_back_edge(from, to) {
            self.function.set_loop_metadata(from, None);
        } else if has_metadata && self.is_back_edge(from, old) {
            self.drop_loop_metadata_unless_latch(from, edge);
        }
    }

    /// Removes the edges of a [plain branch](Block::ends_in_plain_branch) that are `never_taken`.
    /// With one left it becomes a jump, and with none `unreachable`. The others keep their weights.
    ///
    /// This visits all the block's edges, so remove them in one call. A phi that loses its last
    /// entry is invalid until its block is [deleted](Self::delete_blocks).
    pub fn remove_edges(&mut self, from: Block<'f>, mut never_taken: impl FnMut(u32) -> bool) {
        let (mut kept, mut removed_any) = (List::new_in(self.function.arena()), false);
        let (has_metadata, mut is_latch) = (from.loop_metadata().is_some(), false);
        for (edge, to) in (0..).zip(from.successors()) {
            if never_taken(edge) {
                self.entries.remove_one(self.function, to, from);
                removed_any = true;
            } else {
                kept.push(edge);
                is_latch |= has_metadata && self.is_back_edge(from, to);
            }
        }
        if removed_any {
            self.keep_at_most(Preserved::None);
            self.function.keep_edges(from, &kept);
            if !is_latch {
                self.function.set_loop_metadata(from, None);
            }
        }
    }

    /// Replaces a [plain branch](Block::ends_in_plain_branch) by a jump along one of its edges.
    pub fn jump_along(&mut self, from: Block<'f>, kept: u32) {
        if from.successor(1).is_some() {
            self.remove_edges(from, |edge| edge != kept);
        } else {
            self.keep_at_most(Preserved::None);
            self.function.keep_edges(from, &[kept]);
        }
    }

    /// The tree may be older than some edits, and so tells which edges `!llvm.loop` was meant for.
    /// It takes a block that it has never seen for one that every other dominates.
    pub(super) fn is_back_edge(&self, from: Block<'f>, to: Block<'f>) -> bool {
        self.function.dominator_tree().dominates(to, from)
    }

    /// Looks for a back edge besides the `edited` one. A caller mostly goes on with the next edge,
    /// so the search starts there.
    fn drop_loop_metadata_unless_latch(&mut self, block: Block<'f>, edited: u32) {
        let later = (edited + 1..).map_while(|edge| block.successor(edge));
        let mut targets = later.chain(block.successors().take(edited as usize));
        if !targets.any(|to| self.is_back_edge(block, to)) {
            self.function.set_loop_metadata(block, None);
        }
    }
}
