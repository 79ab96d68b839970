//! Ifs whose bodies leave for the same place, so that at most one runs. They come to share a body.
//!
//! ```text
//! head -> middle -> ...                head -> middle -> ...
//!   |       `--> second -> exit   =>     |       |
//!   `----------> first ----^             `-------`--> first -> exit
//! ```
//!
//! The second test is still made only if the first fails, so the code between may do anything.

use std::iter;

use ssapasses_ir::{Block, Call, Flag, Function, Instruction, Kind, Place};
use ssapasses_tables::{List, Map};

use super::bodies::{stand_in_for_body, twins};
use super::{Fork, Obstacle, explain};
use crate::CfgEditor;
use crate::cfg_editor::records;

#[derive(Clone, Copy)]
pub struct Pair<'f> {
    pub head: Block<'f>,
    first: Block<'f>,
    middle: Block<'f>,
    /// The edge of the middle's `br` that leads to the second body.
    edge: u32,
    second: Block<'f>,
}

pub fn find<'f>(function: &Function<'f>, fork: Fork<'f>) -> Option<Pair<'f>> {
    fork.sides().find_map(|(_, first, middle)| {
        let exit = first.jump_target();
        if exit == Some(middle) || (exit.is_none() && first.successor(0).is_some()) {
            return None;
        }
        let is_alike = |second: Block<'f>| {
            let ends = [first, second].map(Block::terminator);
            second.jump_target() == exit
                && ends[0].is_same_operation(ends[1])
                && [first, middle, second].iter().all(|block| block.has_edges_in(1))
                && first.phis().next().is_none()
                && twins(function, first, second).is_some_and(|twins| {
                    ends[0].operands().map(|used| twins.of(used)).eq(ends[1].operands())
                })
        };
        let (edge, second, _) =
            Fork::of(middle)?.sides().find(|&(_, second, _)| is_alike(second))?;
        Some(Pair { head: fork.head, first, middle, edge, second })
    })
}

pub fn accept<'f>(editor: &mut CfgEditor<'_, 'f>, pair: Pair<'f>) -> bool {
    let verdict = check(editor, pair);
    explain(editor.function(), pair.middle, verdict);
    verdict.is_ok()
}

fn check<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    Pair { first, second, .. }: Pair<'f>,
) -> Result<(), Obstacle<'f>> {
    let twins = twins(editor.function(), first, second).expect("the bodies are the same");
    for phi in first.jump_target().into_iter().flat_map(Block::phis) {
        if twins.of(editor.incoming(phi, first)) != editor.incoming(phi, second) {
            return Err(("Phi", "a phi tells which way was taken", *phi));
        }
    }
    let is_unique = |call: Call| {
        call.is_convergent()
            || call.is_inline_asm()
            || call.returns_twice()
            || call.has_flag(Place::Whole, Flag::NoMerge)
    };
    let must_stay = |it: &Instruction| {
        it.kind() == Kind::Alloca || it.ty().is_token() || it.as_call().is_some_and(is_unique)
    };
    let culprit = editor.function().body_backwards(second).find(must_stay);
    culprit.map_or(Ok(()), |it| Err(("NotMergeable", "an instruction may not be merged", it)))
}

/// A chain's pairs must come in its order.
pub fn merge_all<'f>(editor: &mut CfgEditor<'_, 'f>, pairs: &[Pair<'f>]) {
    let arena = editor.function().arena();
    let mut by_first = Map::with_hasher_in(Default::default(), arena);
    by_first.extend(pairs.iter().map(|&pair| (pair.first, pair)));
    for pair in pairs {
        let mut next = pair.first;
        let chain = iter::from_fn(|| by_first.remove(&next).inspect(|link| next = link.second));
        let chain = List::from_iter_in(chain, arena);
        if !chain.is_empty() {
            merge(editor, &chain);
        }
    }
}

fn merge<'f>(editor: &mut CfgEditor<'_, 'f>, chain: &[Pair<'f>]) {
    let kept = chain[0].first;
    let bodies = Vec::from_iter(iter::once(kept).chain(chain.iter().map(|pair| pair.second)));
    records::leave_assignments_behind(editor.function_mut(), &bodies, kept);
    for &Pair { middle, edge, second, .. } in chain {
        let function = editor.function_mut();
        let hints = kept.loop_metadata().filter(|&hints| Some(hints) == second.loop_metadata());
        stand_in_for_body(function, kept, second);
        function.stand_in_for(kept.terminator(), second.terminator());
        function.set_loop_metadata(kept, hints);
        editor.redirect_edge(middle, edge, kept, |_| unreachable!("a body has no phi"));
    }
    editor.delete_blocks(&bodies[1..]);
}
