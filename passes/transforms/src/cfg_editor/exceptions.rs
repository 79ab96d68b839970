//! Edits to the edges that exceptions take.

use ssapasses_analysis::Edge;
use ssapasses_ir::{Block, Call, Preserved, Value};
use ssapasses_tables::List;

use super::CfgEditor;

impl<'f> CfgEditor<'_, 'f> {
    /// Gives each group of the edges into a landing pad a pad of its own, which jumps to the old
    /// block. That becomes an ordinary one. The groups must hold all its edges.
    pub fn split_landing_pad(
        &mut self,
        block: Block<'f>,
        groups: &[&[Edge<'f>]],
    ) -> List<'f, Block<'f>> {
        let pad = block
            .landing_pad()
            .filter(|_| block.is_splittable_pad())
            .expect("the block is such a pad");
        self.keep_at_most(Preserved::None);
        let arena = self.function.arena();
        let blocks = groups.iter().map(|edges| self.insert_block_on(edges));
        let blocks = List::from_iter_in(blocks, arena);
        let joined = self.function.prepend_phi(block, pad.ty(), blocks.len() as u32);
        for &new in &blocks {
            let copy = self.function.insert_copy(new.terminator(), *pad);
            self.function.add_incoming(joined, copy.result(), new);
        }
        self.function.replace_all_uses(*pad, joined.result());
        self.function.erase(*pad);
        blocks
    }

    /// Turns a plain call into an `invoke` that unwinds to `pad`, whose phis take `values`.
    ///
    /// Take a block's calls from last to first: the cost follows what comes after the call. An
    /// alloca that does is no longer in the entry block.
    pub fn unwind_to(&mut self, call: Call<'f>, pad: Block<'f>, values: &[Value<'f>]) -> Call<'f> {
        assert!(pad.landing_pad().is_some() && pad.phis().count() == values.len());
        self.keep_at_most(Preserved::None);
        let (upper, invoke) = (call.block(), self.function.replace_by_invoke(call, pad));
        let lower = upper.successor(0).expect("an invoke has two edges");
        for successor in lower.successors() {
            self.entries.relabel_one(self.function, successor, upper, lower);
        }
        pad.phis().zip(values).for_each(|(phi, &value)| self.add_entry(phi, value, upper));
        invoke
    }

    /// Replaces an unused `invoke` by a jump to where it returns. Its pad may lose its last edge.
    pub fn skip_invoke(&mut self, invoke: Call<'f>) {
        let block = invoke.block();
        let pad = block.successor(1).filter(|pad| pad.is_exception_pad() && invoke.ends_block());
        self.keep_at_most(Preserved::None);
        self.entries.remove_one(self.function, pad.expect("it is an invoke"), block);
        self.function.keep_edges(block, &[0]);
    }
}
