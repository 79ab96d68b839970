//! Copies the blocks that can be reached with the site's arguments.
//!
//! They take their turns in the template's order, in which mostly all edges into a block are known by
//! then. So phis fold at once, and a block that is only jumped to continues its predecessor.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::mem;

use ssapasses_analysis::{ValueId, only_edge};
use ssapasses_ir::{Block, Instruction, Kind, Phi, TailKind, Value};

use super::{Caller, Copier};

/// An edge of the copy whose target may have yet to be made.
#[derive(Clone, Copy)]
pub struct Arrival<'f> {
    /// The first instructions of the template's target and source, and the edge between those.
    key: (ValueId, ValueId, u32),
    /// The copy of the terminator, or else the anchor that is to become a jump.
    end: Instruction<'f>,
    is_jump: bool,
}

/// An anchor at which the callee returns.
pub struct Return<'f> {
    from: Block<'f>,
    anchor: Instruction<'f>,
    value: Option<Value<'f>>,
}

impl<'f> Copier<'_, '_, 'f> {
    pub(super) fn copy_blocks(&mut self) {
        self.copy_block(self.template.entry, *self.site);
        let mut group = Vec::new();
        while let Some(first) = self.caller.lists.arrivals.pop() {
            let arrivals = &mut self.caller.lists.arrivals;
            group.clear();
            group.push(first);
            while arrivals.peek().is_some_and(|next| next.key.0 == first.key.0) {
                group.extend(arrivals.pop());
            }
            self.arrive(first.key.0, &group);
        }
        self.merge_former_loops();
    }

    /// A header that has lost its back edges continues the block that jumps to it.
    fn merge_former_loops(&mut self) {
        let (Caller { editor, lists, .. }, mut folded) = (&mut *self.caller, HashMap::new());
        for block in mem::take(&mut lists.open_blocks).into_values() {
            if let Some(upper) =
                block.single_predecessor().filter(|upper| upper.jump_target().is_some())
            {
                folded.extend(block.phis().map(|phi| (phi.result(), phi.operand(0))));
                editor.merge_successor(upper);
            }
        }
        for value in lists.returns.iter_mut().filter_map(|it| it.value.as_mut()) {
            *value = *folded.get(value).unwrap_or(value);
        }
    }

    fn original(&self, first: ValueId) -> Block<'f> {
        self.template.numbering.instruction(first).block()
    }

    /// Takes all known edges into one block of the template.
    fn arrive(&mut self, first: ValueId, arrivals: &[Arrival<'f>]) {
        let original = self.original(first);
        if let Some(&block) = self.caller.lists.open_blocks.get(&first) {
            for &arrival in arrivals {
                let from = self.connect(arrival, block);
                for (old, new) in original.phis().zip(block.phis()) {
                    let value = self.incoming(old, arrival);
                    self.caller.editor.add_entry(new, value, from);
                }
            }
            return;
        }
        let is_settled = self.template.is_settled_in_turn(original);
        let (mut anchor, mut sources) = (arrivals[0].end, Vec::new());
        if !(is_settled && arrivals.len() == 1 && arrivals[0].is_jump) {
            let arrivals = Vec::from_iter(
                arrivals.iter().map(|&it| Arrival { end: self.own_end(it.end), ..it }),
            );
            let block = self.add_block(original);
            sources.extend(arrivals.into_iter().map(|arrival| self.connect(arrival, block)));
            self.caller.lists.open_blocks.extend((!is_settled).then_some((first, block)));
            anchor = block.terminator();
        }
        let phis = Vec::from_iter(
            self.template.numbering.instructions(original.id()).zip(original.phis()),
        );
        for &(id, old) in phis.iter().rev() {
            let values =
                Vec::from_iter(arrivals.iter().map(|&arrival| self.incoming(old, arrival)));
            let value = self.merge(anchor.block(), &values, &sources, is_settled, old.result());
            self.template.set(id, value);
        }
        self.copy_block(original, anchor);
    }

    pub(super) fn add_block(&mut self, namesake: Block<'f>) -> Block<'f> {
        let lower = self.site.block();
        let block = self.function().add_block_before(lower);
        self.function().name_after(block.as_value(), namesake.as_value(), "");
        block
    }

    fn incoming(&mut self, phi: Phi<'f>, arrival: Arrival<'f>) -> Value<'f> {
        let from = self.original(arrival.key.1);
        self.template.translate(self.caller.editor.incoming(phi, from))
    }

    /// The one value that a block is given, if it `may_fold`, or else a phi.
    fn merge(
        &mut self,
        block: Block<'f>,
        values: &[Value<'f>],
        sources: &[Block<'f>],
        may_fold: bool,
        namesake: Value<'f>,
    ) -> Value<'f> {
        if may_fold && values.iter().all(|&value| value == values[0]) {
            return values[0];
        }
        let function = self.function();
        let phi = function.prepend_phi(block, values[0].ty(), values.len() as u32);
        values
            .iter()
            .zip(sources)
            .for_each(|(&value, &from)| function.add_incoming(phi, value, from));
        function.name_after(phi.result(), namesake, "");
        phi.result()
    }

    /// An anchor that ends its block. The site's block is split to give one.
    pub(super) fn own_end(&mut self, anchor: Instruction<'f>) -> Instruction<'f> {
        if anchor == *self.site {
            self.upper.insert(self.caller.editor.split_before(anchor)).terminator()
        } else {
            anchor
        }
    }

    /// Returns the block that the edge leaves.
    fn connect(
        &mut self,
        Arrival { key: (_, source, edge), end, is_jump }: Arrival<'f>,
        to: Block<'f>,
    ) -> Block<'f> {
        let (from, original, function) =
            (end.block(), self.original(source), self.caller.editor.function_mut());
        if is_jump {
            function.graft_jump(&mut self.graft, original, to, end)
        } else {
            function.set_successor(from, edge, to)
        }
        from
    }

    fn copy_block(&mut self, original: Block<'f>, anchor: Instruction<'f>) {
        let mut ids = self.template.numbering.instructions(original.id());
        let (first, last) = (
            self.template.numbering.first_in(original.id()),
            ids.next_back().expect("a block has a terminator"),
        );
        let mut must_return = false;
        for id in ids {
            if self.template.numbering.kind(id) != Kind::Phi {
                let call = self.copy_instruction(id, anchor).and_then(Instruction::as_call);
                must_return |= call.is_some_and(|call| call.tail_kind() == TailKind::MustTail);
            }
        }
        self.caller.copied += 1;
        let terminator = self.template.numbering.instruction(last);
        self.copy_records(terminator, anchor);
        let known = |selector| self.template.translate(selector);
        let taken =
            if original.jump_target().is_some() { Some(0) } else { only_edge(original, known) };
        let (end, edges) = match (terminator.kind(), taken) {
            (_, Some(edge)) => (anchor, edge..edge + 1),
            (Kind::Return, _) if !must_return => {
                let value = terminator.operands().next().map(known);
                return self.caller.lists.returns.push(Return { from: original, anchor, value });
            }
            (Kind::Resume, _) if self.unwinding.is_some() => {
                return self
                    .resume_in_caller(anchor, self.template.translate(terminator.operand(0)));
            }
            _ => {
                let placeholder = self.own_end(anchor);
                let copy = self.graft(last, placeholder);
                self.function().erase(placeholder);
                (copy, 0..u32::MAX)
            }
        };
        for (edge, to) in edges.map_while(|edge| Some((edge, original.successor(edge)?))) {
            let key = (self.template.numbering.first_in(to.id()), first, edge);
            self.caller.lists.arrivals.push(Arrival { key, end, is_jump: taken.is_some() });
        }
    }

    /// Returns the result, if there is one.
    pub(super) fn join_returns(&mut self) -> Option<Value<'f>> {
        let (site, mut returns) = (self.site, mem::take(&mut self.caller.lists.returns));
        self.caller.may_have_dead_code |= returns.is_empty();
        let mut sources = Vec::new();
        for &Return { from, anchor, .. } in returns.iter().filter(|it| it.anchor != *site) {
            sources.push(anchor.block());
            self.caller.editor.function_mut().graft_jump(
                &mut self.graft,
                from,
                site.block(),
                anchor,
            );
        }
        let result = match returns[..] {
            [Return { value, .. }] => value,
            _ => {
                let values = Vec::from_iter(returns.iter().filter_map(|it| it.value));
                (!values.is_empty())
                    .then(|| self.merge(site.block(), &values, &sources, true, site.result()))
            }
        };
        match sources[..] {
            [only] if Some(only) == self.upper => self.caller.editor.merge_if_cheap(only),
            [only] => self.caller.editor.merge_into_successor(only),
            _ => {}
        }
        returns.clear();
        self.caller.lists.returns = returns;
        result
    }
}

/// The earliest is the greatest, so that a heap gives it first.
impl Ord for Arrival<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.key.cmp(&self.key)
    }
}

impl PartialOrd for Arrival<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Arrival<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Arrival<'_> {}
