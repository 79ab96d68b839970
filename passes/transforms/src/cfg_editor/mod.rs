//! Edits to the control-flow graph, for all passes to share.
//!
//! Each keeps phis, branch weights, `!llvm.loop` and debug records right, and costs what it
//! touches: a block that it moves or deletes, and the phis at the far end of an edge, but not those
//! phis' other entries.

mod copies;
mod exceptions;
mod phi_entries;
pub(crate) mod records;

use ssapasses_analysis::{Edge, unreachable_blocks};
use ssapasses_ir::{Block, Function, Instruction, Kind, Phi, Preserved, Value};
use ssapasses_tables::{List, Set};

pub use self::copies::Copies;
use self::phi_entries::PhiEntries;

fn target((from, edge): Edge) -> Block {
    from.successor(edge).expect("the block has such an edge")
}

/// Edits one function. While it lives, nothing else may add, remove or relabel phi entries.
pub struct CfgEditor<'a, 'f> {
    function: &'a mut Function<'f>,
    entries: PhiEntries<'f>,
    preserved: Preserved,
    moves_loop_metadata: bool,
}

impl<'a, 'f> CfgEditor<'a, 'f> {
    /// An editor that has yet to change anything.
    pub fn new(function: &'a mut Function<'f>) -> Self {
        let entries = PhiEntries::new(function.arena());
        Self { entries, function, preserved: Preserved::All, moves_loop_metadata: true }
    }

    /// An editor for a caller that knows the loops, and itself moves `!llvm.loop` to the blocks that
    /// it puts on edges. That spares building the dominator tree.
    pub fn leaving_loop_metadata(function: &'a mut Function<'f>) -> Self {
        Self { moves_loop_metadata: false, ..Self::new(function) }
    }

    /// What a phi takes from a predecessor.
    pub fn incoming(&mut self, phi: Phi<'f>, from: Block<'f>) -> Value<'f> {
        self.entries.value(phi, from)
    }

    /// The function as it is now.
    pub fn function(&self) -> &Function<'f> {
        self.function
    }

    /// The function, for edits that leave all existing edges and phi entries alone.
    pub fn function_mut(&mut self) -> &mut Function<'f> {
        self.function
    }

    /// The analyses that outlast the edits. Merging, bypassing and deleting blocks keep the
    /// dominator tree and the loops.
    pub fn finish(self) -> Preserved {
        self.preserved
    }

    fn keep_at_most(&mut self, preserved: Preserved) {
        self.preserved = self.preserved.max(preserved);
    }

    /// Appends a block's [private successor](Block::private_successor) to it, and folds that one's
    /// phis. The upper block must end in a [plain branch](Block::ends_in_plain_branch).
    ///
    /// Merge a chain from its head: the cost follows the lower block.
    pub fn merge_successor(&mut self, upper: Block<'f>) {
        assert!(upper.ends_in_plain_branch(), "the terminator does more than branch");
        let lower = upper.private_successor().expect("the block has a private successor");
        self.keep_at_most(Preserved::TreeAndLoops);
        for phi in lower.phis() {
            // Only in unreachable code can a phi be its own value.
            let value = Some(phi.operand(0)).filter(|&value| value != phi.result());
            self.function.replace_all_uses(*phi, value.unwrap_or_else(|| phi.ty().poison()));
            self.function.erase(*phi);
        }
        for successor in lower.successors() {
            self.entries.relabel_one(self.function, successor, lower, upper);
        }
        self.function.inherit_name(upper, lower);
        self.function.append_block(upper, lower);
    }

    /// Like [`Self::merge_successor`] for a block that jumps to one without phis, at a cost that
    /// follows the upper block. Either may be the one that goes.
    pub fn merge_into_successor(&mut self, upper: Block<'f>) {
        if upper == self.function.entry() || upper.has_address_taken() {
            return self.merge_successor(upper);
        }
        let lower = upper.private_successor().expect("the block has a private successor");
        assert!(upper.jump_target().is_some() && lower.phis().next().is_none());
        self.keep_at_most(Preserved::None);
        self.function.prepend_block(upper, lower);
    }

    /// Merges a block that jumps to its private successor with that, unless both are long. That
    /// keeps it linear to split and merge one long run of code again and again.
    pub fn merge_if_cheap(&mut self, upper: Block<'f>) {
        const SHORT: usize = 256;
        let lower = upper.jump_target().expect("the block ends in a jump");
        let mut lengths = self.function.instructions(upper).zip(self.function.instructions(lower));
        let shorter = lengths.by_ref().take(SHORT).last().filter(|_| lengths.next().is_none());
        drop(lengths);
        match shorter {
            Some((_, last)) if last == lower.terminator() => self.merge_successor(upper),
            Some(_) if lower.phis().next().is_none() => self.merge_into_successor(upper),
            _ => {}
        }
    }

    /// Ends a block with a jump just before an instruction, and returns the upper part. The shorter
    /// part gets the new block, so that splitting a long one again and again stays cheap.
    pub fn split_before(&mut self, instruction: Instruction<'f>) -> Block<'f> {
        self.keep_at_most(Preserved::None);
        let (mut above, mut below) = (Some(instruction), Some(instruction));
        while let Some((up, down)) = above.zip(below) {
            (above, below) = (up.previous(), down.next());
        }
        let move_head = above.is_none() && !instruction.block().has_address_taken();
        let (upper, lower) =
            (self.function.split_block(instruction, move_head), instruction.block());
        for successor in lower.successors().take_while(|_| !move_head) {
            self.entries.relabel_one(self.function, successor, upper, lower);
        }
        upper
    }

    /// Gives a phi its entry for an edge that is new.
    pub fn add_entry(&mut self, phi: Phi<'f>, value: Value<'f>, from: Block<'f>) {
        self.entries.add(self.function, phi, value, from);
    }

    /// Moves a block's instructions up into its only predecessor, which then branches straight to
    /// the block's target.
    ///
    /// ```text
    /// above -> block -> target    =>    above + block -> target
    ///   `----> elsewhere                  `------------> elsewhere
    /// ```
    ///
    /// The instructions must be safe to run on the way elsewhere, and `above` must end in a `br`
    /// with no edge to `target`. One terminator cannot describe two loops, so if both ways on are
    /// back edges, the one to elsewhere gets a new block.
    pub fn bypass(&mut self, block: Block<'f>) {
        let above = block.single_predecessor().expect("one edge enters the block");
        let target = block.jump_target().expect("the block ends in a jump");
        assert!(
            above.terminator().kind() == Kind::Branch
                && above.successors().all(|next| next != target)
        );
        assert!(block.phis().next().is_none() && !block.has_address_taken());
        self.keep_at_most(Preserved::TreeAndLoops);

        let edge = above.successors().take_while(|&next| next != block).count() as u32;
        if self.is_back_edge(block, target) {
            let other = 1 - edge;
            if above.successor(other).is_some_and(|to| self.is_back_edge(above, to)) {
                self.insert_block_on(&[(above, other)]);
            }
            self.function.set_loop_metadata(above, block.loop_metadata());
        }
        records::leave_assignments_behind(self.function, &[block], target);
        self.function.hoist_instructions(block, above);
        self.entries.relabel_one(self.function, target, block, above);
        self.function.set_successor(above, edge, target);
        self.function.inherit_name(above, block);
        self.function.erase_block(block);
    }

    /// Deletes blocks that no edge enters but from one another. A funclet, or any other set of
    /// blocks that share a token, must go whole. Other values that are still used become `poison`.
    pub fn delete_blocks(&mut self, blocks: &[Block<'f>]) {
        let arena = self.function.arena();
        let mut doomed = Set::with_hasher_in(Default::default(), arena);
        doomed.extend(blocks.iter().copied());
        let mut instructions = List::new_in(arena);
        for &block in blocks {
            self.keep_at_most(Preserved::TreeAndLoops);
            for successor in block.successors().filter(|next| !doomed.contains(next)) {
                self.entries.remove_one(self.function, successor, block);
            }
            instructions.extend(self.function.instructions(block));
        }
        blocks.iter().for_each(|&block| self.function.erase_block(block));
        for instruction in instructions {
            // A debug record is no user, and becomes `poison` by itself.
            if !self.function.has_use_count(instruction, 0) {
                assert!(!instruction.ty().is_token(), "a token outlives its block");
                self.function.replace_all_uses(instruction, instruction.ty().poison());
            }
        }
    }

    /// Deletes a block that has lost its last edge. If its address is taken, only its phis go.
    pub fn retire(&mut self, block: Block<'f>) {
        assert!(!block.has_predecessors(), "an edge still enters the block");
        if !block.has_address_taken() {
            return self.delete_blocks(&[block]);
        }
        for phi in block.phis() {
            self.function.replace_all_uses(*phi, phi.ty().poison());
            self.function.erase(*phi);
        }
    }

    /// Deletes all blocks that no path from the entry reaches.
    pub fn delete_unreachable_blocks(&mut self) {
        self.delete_blocks(&unreachable_blocks(self.function));
    }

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

    fn insert_block_on(&mut self, edges: &[Edge<'f>]) -> Block<'f> {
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
    fn is_back_edge(&self, from: Block<'f>, to: Block<'f>) -> bool {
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
