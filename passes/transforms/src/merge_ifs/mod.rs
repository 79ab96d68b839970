//! `merge-ifs-rs` turns `if (a) S; if (b) S;` into `if (a || b) S;`, where doing S once is the same
//! as doing it twice: S only computes and stores ([`rejoining`]), or it ends by [`leaving`].
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=merge-ifs-rs`. Requires valid IR; preserves nothing
//! of a function that it changes.
//!
//! All pairs are found and vetted before the CFG changes, as alias analysis reads the dominator tree.
//! No body is in pairs of both sorts.

mod bodies;
mod leaving;
mod rejoining;

use ssapasses_analysis::Cfg;
use ssapasses_ir::{Block, Function, FunctionPass, Instruction, Kind, Preserved, Remark};
use ssapasses_tables::{List, Map};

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
        let arena = function.arena();
        let (mut rejoining, mut leaving) = (List::new_in(arena), List::new_in(arena));
        for fork in function.blocks_with_terminators().filter_map(Fork::of) {
            rejoining.extend(rejoining::find(function, fork));
            leaving.extend(leaving::find(function, fork));
        }
        if rejoining.is_empty() && leaving.is_empty() {
            return Preserved::All;
        }
        let (cfg, _) = Cfg::of(function);
        put_in_order(&cfg, &mut rejoining, |pair| pair.first.head);
        put_in_order(&cfg, &mut leaving, |pair| pair.head);
        let mut stores = Map::with_hasher_in(Default::default(), arena);
        let mut editor = CfgEditor::new(function);
        rejoining.retain(|&pair| rejoining::accept(&mut editor, pair, &mut stores));
        leaving.retain(|&pair| leaving::accept(&mut editor, pair));
        rejoining.into_iter().for_each(|pair| rejoining::merge(&mut editor, pair));
        leaving::merge_all(&mut editor, &leaving);
        editor.finish()
    }
}

/// Taking a chain from its head moves each instruction once. Unreachable pairs are dropped.
fn put_in_order<'f, P>(cfg: &Cfg<'f>, pairs: &mut List<'f, P>, head: impl Fn(&P) -> Block<'f>) {
    let arrival = |pair: &P| cfg.visit(head(pair).id()).map(|visit| visit.arrival);
    pairs.retain(|pair| arrival(pair).is_some());
    pairs.sort_by_key(arrival);
}

/// A block that ends in a conditional `br`.
#[derive(Clone, Copy)]
struct Fork<'f> {
    head: Block<'f>,
    targets: [Block<'f>; 2],
}

impl<'f> Fork<'f> {
    fn of(head: Block<'f>) -> Option<Self> {
        let (on_false, on_true) = (head.successor(1)?, head.successor(0)?);
        (head.terminator().kind() == Kind::Branch)
            .then_some(Self { head, targets: [on_true, on_false] })
    }

    /// Each edge, with its target and the other one's.
    fn sides(self) -> impl Iterator<Item = (u32, Block<'f>, Block<'f>)> {
        let [on_true, on_false] = self.targets;
        [(0, on_true, on_false), (1, on_false, on_true)].into_iter()
    }
}

/// The name of a remark, its words, and the instruction to blame.
type Obstacle<'f> = (&'static str, &'static str, Instruction<'f>);

/// Says what became of the second if of a pair.
fn explain<'f>(function: &Function<'f>, head: Block<'f>, verdict: Result<(), Obstacle<'f>>) {
    if function.wants_remarks() {
        let location = head.terminator().location();
        function.emit(&match verdict {
            Ok(()) => Remark::passed("Merged", location)
                .text("merged this if with the one before it, which has the same body"),
            Err((name, words, culprit)) => Remark::missed(name, location)
                .text("this if has the same body as the one before it, but stays: ")
                .text(words)
                .blame(culprit),
        });
    }
}
