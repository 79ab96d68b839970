//! A plugin that drives the edits of the `CfgEditor` which no pass of ours makes, to test them.

use std::collections::HashSet;

use ssapasses_ir::{
    Block, Function, FunctionPass, PassEntry, PassMaker, Plugin, Preserved, export_plugin,
};
use ssapasses_transforms::CfgEditor;

/// Edits a function, given the blocks that it had at first.
struct Edits(for<'f> fn(&mut CfgEditor<'_, 'f>, &[Block<'f>]));

impl FunctionPass for Edits {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        let blocks = Vec::from_iter(function.blocks());
        let mut editor = CfgEditor::new(function);
        self.0(&mut editor, &blocks);
        editor.finish()
    }
}

fn split_all<'f>(editor: &mut CfgEditor<'_, 'f>, blocks: &[Block<'f>]) {
    for &block in blocks {
        for edge in 0..block.successors().count() {
            editor.split_edge(block, edge as u32);
        }
    }
}

/// Points each edge to a block that only jumps at that block's target, once for each such pair.
fn skip_jumps<'f>(editor: &mut CfgEditor<'_, 'f>, blocks: &[Block<'f>]) {
    let branches =
        |block: &&Block| block.ends_in_plain_branch() && !block.ends_in_indirect_branch();
    for &block in blocks.iter().filter(branches) {
        let mut targets = HashSet::<_>::from_iter(block.successors());
        for (edge, jump) in (0..).zip(block.successors()) {
            let function = editor.function();
            let is_empty = function.body_backwards(jump).next().is_none()
                && function.records_before(jump.terminator()).is_empty();
            if let Some(target) = jump.jump_target().filter(|&to| is_empty && targets.insert(to)) {
                editor.redirect_edge(block, edge, target, |phi| {
                    phi.entries().find(|&(_, from)| from == jump).expect("the phi is whole").0
                });
            }
        }
    }
}

/// Removes the edges to blocks whose names start with `never`.
fn remove_never<'f>(editor: &mut CfgEditor<'_, 'f>, blocks: &[Block<'f>]) {
    for &block in blocks.iter().filter(|block| block.ends_in_plain_branch()) {
        let is_never = |to: Block| to.name().starts_with("never");
        editor.remove_edges(block, |edge| block.successor(edge).is_some_and(is_never));
    }
}

fn delete_unreachable<'f>(editor: &mut CfgEditor<'_, 'f>, blocks: &[Block<'f>]) {
    let tree = editor.function().dominator_tree();
    let dead = blocks.iter().copied().filter(|&block| !tree.is_reachable(block));
    editor.delete_blocks(&Vec::from_iter(dead));
}

static PLUGIN: Plugin = Plugin {
    name: c"cfg-edits",
    version: c"1",
    passes: &[
        PassEntry {
            name: c"split-all",
            make: PassMaker::Function(|_| Ok(Box::new(Edits(split_all)))),
        },
        PassEntry {
            name: c"skip-jumps",
            make: PassMaker::Function(|_| Ok(Box::new(Edits(skip_jumps)))),
        },
        PassEntry {
            name: c"remove-never",
            make: PassMaker::Function(|_| Ok(Box::new(Edits(remove_never)))),
        },
        PassEntry {
            name: c"delete-unreachable",
            make: PassMaker::Function(|_| Ok(Box::new(Edits(delete_unreachable)))),
        },
    ],
    at_pipeline_start: None,
};

export_plugin!(PLUGIN);
