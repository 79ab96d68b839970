//! Puts a pruned copy of a callee in the place of one call, the *site*.
//!
//! Code is added ahead of an *anchor*. At first that is the site, so a callee that turns out to be
//! straight code splits no block. Once it branches, each new block has a placeholder for an anchor,
//! and the returns lead back to the site, which then goes.

mod blocks;
mod instructions;
mod stack;
mod unwinding;

use std::collections::{BTreeMap, BinaryHeap, HashSet};

use ssapasses_analysis::ValueId;
use ssapasses_ir::{
    Alloca, Block, Call, Flag, Function, Graft, Instruction, Place, TailKind, Value,
};
use ssapasses_tables::Map;

use self::blocks::{Arrival, Return};
use self::stack::SavedStack;
use self::unwinding::{Handler, Unwinding};
use super::graph::marked_callee;
use super::profile::{Profile, Share};
use super::template::Template;
use crate::CfgEditor;

/// A marked call that a copy has brought in.
#[derive(Clone, Copy)]
pub struct NewCall<'f> {
    pub call: Call<'f>,
    /// Whether the callee only called through a pointer.
    pub was_indirect: bool,
}

/// A function that calls are inlined into.
pub struct Caller<'a, 'f> {
    editor: CfgEditor<'a, 'f>,
    /// How many instructions have been looked at for copying.
    pub copied: usize,
    /// The first marked call, until a block is split.
    first_call: Option<Call<'f>>,
    may_have_dead_code: bool,
    hides_frames: bool,
    /// By their `landingpad`s.
    handlers: Map<'f, Instruction<'f>, Handler<'f>>,
    /// An `llvm.lifetime.end` and an `llvm.lifetime.start` that have been added.
    markers: [Option<Instruction<'f>>; 2],
    lists: Lists<'f>,
}

/// What each copy fills anew.
#[derive(Default)]
struct Lists<'f> {
    arrivals: BinaryHeap<Arrival<'f>>,
    /// The copies of the blocks that further edges may reach, by their first instructions.
    open_blocks: BTreeMap<ValueId, Block<'f>>,
    returns: Vec<Return<'f>>,
    /// The slots whose lifetimes end with the copy.
    slots: Vec<Alloca<'f>>,
    new_calls: Vec<NewCall<'f>>,
    operands: Vec<Value<'f>>,
}

struct Copier<'c, 'a, 'f> {
    caller: &'c mut Caller<'a, 'f>,
    template: &'c mut Template<'f>,
    profile: Option<(&'c mut Profile<'f>, Share)>,
    site: Call<'f>,
    graft: Graft<'f>,
    /// The most that a copied call's marker may promise.
    tail_kind: TailKind,
    may_throw: bool,
    /// If the site is an `invoke`.
    unwinding: Option<Unwinding<'f>>,
    saved_stack: Option<SavedStack<'f>>,
    /// The block with the caller's code ahead of the site, once that is split off.
    upper: Option<Block<'f>>,
}

impl<'a, 'f> Caller<'a, 'f> {
    pub fn new(function: &'a mut Function<'f>, first_call: Option<Call<'f>>) -> Self {
        Self {
            handlers: Map::with_hasher_in(Default::default(), function.arena()),
            hides_frames: function.symbol().has_attribute("no-inline-line-tables"),
            editor: CfgEditor::leaving_loop_metadata(function),
            copied: 0,
            first_call,
            may_have_dead_code: false,
            markers: [None; 2],
            lists: Lists::default(),
        }
    }

    pub fn function_mut(&mut self) -> &mut Function<'f> {
        self.editor.function_mut()
    }

    /// Returns the marked calls in the copy, in order.
    pub fn inline(
        &mut self,
        site: Call<'f>,
        template: &mut Template<'f>,
        profile: Option<(&mut Profile<'f>, Share)>,
    ) -> &[NewCall<'f>] {
        if let Some(first) = self.first_call.take() {
            self.function_mut().keep_slots_ahead_of(*first);
        }
        self.lists.new_calls.clear();
        template.start_copy();

        let mut copier = Copier {
            graft: Graft::new(site, template.symbol.has_debug_info() && !self.hides_frames),
            tail_kind: Some(site.tail_kind())
                .filter(|&kind| kind != TailKind::NoTail)
                .unwrap_or(TailKind::None),
            may_throw: site.may_throw(),
            unwinding: Unwinding::of(site),
            saved_stack: None,
            upper: None,
            caller: self,
            template,
            profile,
            site,
        };
        copier.prepare_handler();
        copier.bind_arguments();
        copier.save_stack();
        copier.copy_blocks();
        copier.leave();
        &self.lists.new_calls
    }

    /// Returns how many instructions were [copied](Self::copied).
    pub fn finish(mut self) -> usize {
        if self.may_have_dead_code {
            self.editor.delete_unreachable_blocks();
        }
        self.copied
    }
}

impl<'f> Copier<'_, '_, 'f> {
    fn function(&mut self) -> &mut Function<'f> {
        self.caller.function_mut()
    }

    fn bind_arguments(&mut self) {
        let (site, count) = (self.site, self.template.numbering.arguments().count());
        for (index, id) in (0..).zip(self.template.numbering.ids().take(count)) {
            let mut value = site.operand(index);
            if self.template.symbol.has_flag(Place::Argument(index), Flag::ByVal) {
                let slot = self.function().copy_argument(site, index);
                self.caller.lists.slots.push(slot);
                // A `musttail` call copies such an argument itself, and must stay one.
                if self.tail_kind == TailKind::Tail {
                    self.tail_kind = TailKind::None;
                }
                value = slot.result();
            }
            self.template.set(id, value);
        }
    }

    /// Leads the returns to the site, and takes that away.
    fn leave(mut self) {
        let (site, result) = (self.site, self.join_returns());
        self.release_stack();
        let Caller { editor, may_have_dead_code, lists, .. } = self.caller;
        let mut users = Vec::new();
        if result.and_then(Value::as_symbol).is_some() {
            users.extend(editor.function().users(*site).filter_map(Instruction::as_call));
            users.retain(|call| call.callee() == site.result() && *call != site);
        }
        if result.is_some() || !editor.function().has_use_count(*site, 0) {
            // Only in unreachable code can a call return its own result.
            let result = result.filter(|&result| result != site.result());
            editor
                .function_mut()
                .replace_all_uses(*site, result.unwrap_or_else(|| site.ty().poison()));
        }
        let mut seen = HashSet::new();
        let made_direct =
            users.into_iter().filter(|&call| marked_callee(call).is_some() && seen.insert(call));
        lists.new_calls.extend(made_direct.map(|call| NewCall { call, was_indirect: true }));
        let Some(unwinding) = self.unwinding else { return editor.function_mut().erase(*site) };
        let block = site.block();
        editor.skip_invoke(site);
        *may_have_dead_code |= !unwinding.pad.block().has_predecessors();
        if block.private_successor().is_some_and(|next| next != block) {
            editor.merge_if_cheap(block);
        }
    }
}
