//! Ifs whose bodies go on to what follows, so that both may run. Their conditions are combined.
//!
//! ```text
//! head -> first -> middle -> second -> join    =>    head + middle -> second -> join
//!   `--------------^  `----------------^                        `---------------^
//! ```
//!
//! In a chain, alias analysis is asked about the stores of all bodies so far: each answer may rest on
//! the condition or the metadata of just one.

use ssapasses_ir::{Block, Function, Instruction, Kind, Logic};
use ssapasses_tables::Map;

use super::bodies::{stand_in_for_body, twins};
use super::{Fork, Obstacle, explain};
use crate::CfgEditor;
use crate::cfg_editor::records;

/// The most questions for alias analysis about one pair.
const MOST_QUERIES: usize = 1024;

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

pub fn find<'f>(function: &Function<'f>, fork: Fork<'f>) -> Option<Pair<'f>> {
    let first = triangle(fork)?;
    let second = triangle(Fork::of(first.join)?)?;
    twins(function, first.body, second.body)?;
    (first.body.has_edges_in(1) && second.body.has_edges_in(1) && first.join.has_edges_in(2))
        .then_some(Pair { first, second })
}

fn triangle(fork: Fork<'_>) -> Option<Triangle<'_>> {
    let (edge, body, join) =
        fork.sides().find(|&(_, body, join)| body.jump_target() == Some(join))?;
    Some(Triangle { head: fork.head, edge, body, join })
}

/// `stores` has, for each body that will stand for earlier ones, the stores of those.
pub fn accept<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    pair: Pair<'f>,
    stores: &mut Map<'f, Block<'f>, Vec<Instruction<'f>>>,
) -> bool {
    let mut earlier = stores.remove(&pair.first.body).unwrap_or_default();
    earlier
        .extend(editor.function().body_backwards(pair.first.body).filter(|it| it.is_plain_store()));
    let (verdict, function) = (check(editor, pair, &earlier), editor.function_mut());
    explain(function, pair.second.head, verdict);
    if verdict.is_ok() {
        stores.insert(pair.second.body, earlier);
        stand_in_for_body(function, pair.second.body, pair.first.body);
    }
    verdict.is_ok()
}

/// Whether doing the second body alone has the effect of doing either or both.
///
/// `stores` are those of the first body, and of all that it will stand for.
fn check<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    Pair { first, second }: Pair<'f>,
    stores: &[Instruction<'f>],
) -> Result<(), Obstacle<'f>> {
    let refuse = |culprit: Option<Instruction<'f>>, name, words| {
        culprit.map_or(Ok(()), |it| Err((name, words, it)))
    };
    let phis = [first.body, second.head, second.body].into_iter().flat_map(|block| block.phis());
    let tells_apart = second
        .join
        .phis()
        .filter(|&phi| editor.incoming(phi, second.head) != editor.incoming(phi, second.body));
    refuse(
        phis.chain(tells_apart).next().map(|phi| *phi),
        "Phi",
        "a phi tells which way was taken",
    )?;

    let function = editor.function();
    let [body, middle] =
        [second.body, second.head].map(|block| move || function.body_backwards(block));
    let is_fixed = |it: &Instruction| {
        it.has_side_effects() || it.as_call().is_some_and(|call| call.is_convergent())
    };
    let counts = |it: &Instruction| {
        it.kind() == Kind::Alloca || it.ty().is_token() || (is_fixed(it) && !it.is_plain_store())
    };
    refuse(body().find(counts), "NotIdempotent", "the body does more than compute and store")?;
    refuse(middle().find(is_fixed), "EffectBetween", "the code between them has an effect")?;

    // The first body's stores come to run after the code between, and the second's loads without them.
    let readers = Vec::from_iter(middle().chain(body()).filter(|it| it.reads_memory()));
    if stores.len() * readers.len() > MOST_QUERIES {
        return refuse(
            readers.first().copied(),
            "TooLarge",
            "too many loads and stores would have to be compared",
        );
    }
    let is_clobbered =
        |&reader: &_| stores.iter().any(|&store| function.may_read_what_is_stored(reader, store));
    refuse(
        readers.into_iter().find(is_clobbered),
        "ReadsStore",
        "what the first body stores may be read",
    )
}

pub fn merge<'f>(editor: &mut CfgEditor<'_, 'f>, Pair { first, second }: Pair<'f>) {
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
