//! Finds two ifs in a row whose bodies are the same up to renaming.

use ssapasses_ir::{Block, Function, Instruction, Kind};
use ssapasses_tables::{List, Map};

/// ```text
/// head -> body -> join
///   `-------------^
/// ```
#[derive(Clone, Copy)]
pub struct Triangle<'f> {
    pub head: Block<'f>,
    /// The edge of the head's `br` that leads to the body.
    pub edge: u32,
    pub body: Block<'f>,
    pub join: Block<'f>,
}

/// The first one's join is the second one's head, and nothing else leads there.
#[derive(Clone, Copy)]
pub struct Pair<'f> {
    pub first: Triangle<'f>,
    pub second: Triangle<'f>,
}

pub fn find_pairs<'f>(function: &Function<'f>) -> List<'f, Pair<'f>> {
    let pair = |head| {
        let first = triangle(head)?;
        let second = triangle(first.join)?;
        (have_same_code(function, first.body, second.body)
            && first.body.has_edges_in(1)
            && second.body.has_edges_in(1)
            && first.join.has_edges_in(2))
        .then_some(Pair { first, second })
    };
    List::from_iter_in(function.blocks_with_terminators().filter_map(pair), function.arena())
}

fn triangle(head: Block<'_>) -> Option<Triangle<'_>> {
    let (on_false, on_true) = (head.successor(1)?, head.successor(0)?);
    if head.terminator().kind() != Kind::Branch {
        return None;
    }
    let sides = [(0, on_true, on_false), (1, on_false, on_true)];
    let (edge, body, join) =
        sides.into_iter().find(|&(_, body, join)| body.jump_target() == Some(join))?;
    Some(Triangle { head, edge, body, join })
}

fn have_same_code<'f>(function: &Function<'f>, first: Block<'f>, second: Block<'f>) -> bool {
    let mut twins = Map::with_hasher_in(Default::default(), function.arena());
    let is_twin = |(a, b): (Instruction<'f>, Instruction<'f>)| {
        if a.kind() != b.kind() || a.operand_count() != b.operand_count() {
            return false;
        } else if a == first.terminator() {
            return true;
        }
        let are_alike =
            a.operands().map(|used| *twins.get(&used).unwrap_or(&used)).eq(b.operands());
        twins.insert(a.result(), b.result());
        are_alike && a.is_same_operation(b)
    };
    function.instructions(first).zip(function.instructions(second)).all(is_twin)
}
