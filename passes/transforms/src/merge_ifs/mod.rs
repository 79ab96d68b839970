//! `merge-ifs-rs` turns `if (a) S; if (b) S;` into `if (a || b) S;`, where doing S once is the same
//! as doing it twice.
//!
//! ```text
//! head -> first -> middle -> second -> join    =>    head + middle -> second -> join
//!   `--------------^  `----------------^                        `---------------^
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=merge-ifs-rs`. Requires valid IR; preserves nothing
//! of a function that it changes.
//!
//! All pairs are found ([`shape`]) and vetted ([`legality`]) before the CFG changes, as alias analysis
//! reads the dominator tree. In a chain, it is asked about the stores of all bodies so far: each
//! answer may rest on the condition or the metadata of just one.

mod legality;
mod shape;

use ssapasses_analysis::Cfg;
use ssapasses_ir::{Block, Function, FunctionPass, Instruction, Logic, Preserved, Remark};
use ssapasses_tables::{List, Map};

use self::shape::{Pair, Triangle};
use crate::cfg_editor::records;
use crate::{CfgEditor, parameters};

/// The pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct MergeIfs;

impl MergeIfs {
    /// Checks that there are no parameters.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        parameters::parse(text, &mut []).map(|()| Self)
    }
}

impl FunctionPass for MergeIfs {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        if function.has_one_block() {
            return Preserved::All;
        }
        let mut pairs = shape::find_pairs(function);
        if pairs.is_empty() {
            return Preserved::All;
        }
        // Taking a chain from its head moves each instruction once.
        let (cfg, _) = Cfg::of(function);
        let arrival = |pair: &Pair| cfg.visit(pair.first.head.id()).map(|visit| visit.arrival);
        pairs.retain(|pair| arrival(pair).is_some());
        pairs.sort_by_key(arrival);
        let mut stores = Map::with_hasher_in(Default::default(), function.arena());
        let mut editor = CfgEditor::new(function);
        pairs.retain(|&pair| accept(&mut editor, pair, &mut stores));
        pairs.into_iter().for_each(|pair| merge(&mut editor, pair));
        editor.finish()
    }
}

/// `stores` has, for each body that will stand for earlier ones, the stores of those.
fn accept<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    pair: Pair<'f>,
    stores: &mut Map<'f, Block<'f>, Vec<Instruction<'f>>>,
) -> bool {
    let mut earlier = stores.remove(&pair.first.body).unwrap_or_default();
    earlier
        .extend(editor.function().body_backwards(pair.first.body).filter(|it| it.is_plain_store()));
    let (verdict, function) = (legality::check(editor, pair, &earlier), editor.function_mut());
    if function.wants_remarks() {
        let location = pair.second.head.terminator().location();
        function.emit(&match verdict {
            Ok(()) => Remark::passed("Merged", location)
                .text("merged this if with the one before it, which has the same body"),
            Err((name, words, culprit)) => Remark::missed(name, location)
                .text("this if has the same body as the one before it, but stays: ")
                .text(words)
                .blame(culprit),
        });
    }
    if verdict.is_ok() {
        stores.insert(pair.second.body, earlier);
        let twins =
            function.body_backwards(pair.second.body).zip(function.body_backwards(pair.first.body));
        for (kept, dropped) in List::from_iter_in(twins, function.arena()) {
            function.stand_in_for(kept, dropped);
        }
    }
    verdict.is_ok()
}

fn merge<'f>(editor: &mut CfgEditor<'_, 'f>, Pair { first, second }: Pair<'f>) {
    // In a chain, the first head has become a part of the one before it.
    let head = first.body.single_predecessor().expect("only its head leads to a body");
    let (first, function) = (Triangle { head, ..first }, editor.function_mut());
    let branch = second.head.terminator();
    let mut earlier = head.terminator().operand(0);
    if first.edge != second.edge {
        earlier =
            function.insert_logic(branch, Logic::Xor, [earlier, function.boolean(true)]).result();
    }
    // Both were branched on, so neither is `poison`.
    let operation = if second.edge == 0 { Logic::Or } else { Logic::And };
    let either = function.insert_logic(branch, operation, [earlier, branch.operand(0)]);
    function.set_operand(branch, 0, either.result());
    function.set_edge_weights(second.head, &joint_weights(first, second));
    records::leave_assignments_behind(function, &[first.body], first.join);
    records::leave_assignments_behind(function, &[second.body], second.join);

    editor.remove_edges(head, |edge| edge == first.edge);
    editor.delete_blocks(&[first.body]);
    editor.merge_successor(head);
}

/// The weights for the second branch, taking the two for independent. None unless both have some.
fn joint_weights(first: Triangle, second: Triangle) -> Vec<u32> {
    const TOTAL: f64 = (1u32 << 31) as f64;
    let chance_to_skip = |head: Block, edge: u32| {
        let mut weights = Vec::new();
        head.edge_weights(&mut weights);
        let sum: f64 = weights.iter().copied().map(f64::from).sum();
        (sum > 0.0).then(|| f64::from(weights[1 - edge as usize]) / sum)
    };
    let chances =
        chance_to_skip(first.head, first.edge).zip(chance_to_skip(second.head, second.edge));
    let Some(skipped) = chances.map(|(a, b)| a * b) else { return Vec::new() };
    let mut weights = vec![(skipped * TOTAL) as u32; 2];
    weights[second.edge as usize] = ((1.0 - skipped) * TOTAL) as u32;
    weights
}
