//! What is known of a call's arguments on each edge into its block.

use std::iter;

use ssapasses_analysis::Edge;
use ssapasses_ir::{Block, Call, Flag, Function, Instruction, Kind, Place, Relation, Value};

use crate::CfgEditor;

/// How many branches are looked at on the way to an edge.
const LOOK_BACK: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Argument<'f> {
    pub call: Call<'f>,
    pub index: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fact<'f> {
    Equals(Value<'f>),
    NonNull,
}

/// Edges on which the same is known.
pub struct Group<'f> {
    pub edges: Vec<Edge<'f>>,
    pub facts: Vec<(Argument<'f>, Fact<'f>)>,
}

pub struct Split<'f> {
    /// How many instructions are copied.
    pub length: usize,
    pub groups: Vec<Group<'f>>,
}

impl<'f> Split<'f> {
    /// A block for edges both into a loop and round it would be a second way into that loop.
    pub fn keep_back_edges_apart(&mut self, is_latch: impl Fn(Block<'f>) -> bool) {
        for index in 0..self.groups.len() {
            let Group { edges, facts } = &mut self.groups[index];
            let (first, _) = edges[0];
            let differs =
                |&mut (from, _): &mut Edge<'f>| from != first && is_latch(from) != is_latch(first);
            let others =
                Group { edges: edges.extract_if(.., differs).collect(), facts: facts.clone() };
            self.groups.extend((!others.edges.is_empty()).then_some(others));
        }
    }
}

/// The split up to the last call in `code` that gains and that the `budget` allows.
pub fn best_split<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    block: Block<'f>,
    code: &[Instruction<'f>],
    budget: usize,
) -> Option<Split<'f>> {
    let mut split: Option<Split> = None;
    for (length, call) in (1..).zip(code).filter_map(|(length, it)| Some((length, site(*it)?))) {
        let mut arguments = Vec::new();
        for call in code[..length].iter().filter_map(|&it| site(it)) {
            let all = (0..call.argument_count()).map(|index| Argument { call, index });
            arguments.extend(all.filter(|argument| is_open(block, argument.value())));
        }
        let Some(groups) = group(editor, block, &arguments, 1 + budget / length) else {
            break;
        };
        let differs = |group: &Group<'f>| !group.facts_about(call).eq(groups[0].facts_about(call));
        if groups.iter().any(differs) {
            split = Some(Split { length, groups });
        }
    }
    split
}

/// Only a callee with a body can make use of what is known.
fn site(instruction: Instruction<'_>) -> Option<Call<'_>> {
    let is_defined = !instruction.direct_callee()?.as_symbol()?.is_declaration();
    instruction.as_call().filter(|_| is_defined && !instruction.ends_block())
}

/// A test of a value that the block computes is about an earlier time round a loop.
fn is_open<'f>(block: Block<'f>, value: Value<'f>) -> bool {
    match value.as_instruction() {
        Some(instruction) => instruction.block() != block || value.as_phi().is_some(),
        None => !value.is_constant(),
    }
}

/// Fails if there are more than `most` groups.
fn group<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    block: Block<'f>,
    arguments: &[Argument<'f>],
    most: usize,
) -> Option<Vec<Group<'f>>> {
    let mut groups = Vec::<Group>::new();
    let (mut tests, mut facts) = (Vec::new(), Vec::new());
    let mut edges = Vec::new();
    if !arguments.is_empty() {
        block.for_each_edge_in(|from, edge| edges.push((from, edge)));
    }
    edges.sort_unstable_by_key(|&(from, edge)| (from.id(), edge));
    for edge in edges {
        let earlier = |&(from, _): &Edge<'f>| {
            let mut only = None;
            if !from.may_be_join() {
                from.for_each_edge_in(|from, edge| only = Some((from, edge)));
            }
            only
        };
        tests.clear();
        tests.extend(iter::successors(Some(edge), earlier).take(LOOK_BACK).filter_map(test_on));
        facts.clear();
        for &argument in arguments {
            let phi = argument.value().as_phi().filter(|phi| phi.block() == block);
            let value = phi.map_or(argument.value(), |phi| editor.incoming(phi, edge.0));
            facts.extend(
                argument.fact(editor.function(), value, &tests).map(|fact| (argument, fact)),
            );
        }
        match groups.iter().position(|group| group.facts == facts) {
            Some(index) => groups[index].edges.push(edge),
            None if groups.len() == most => return None,
            None => groups.push(Group { edges: vec![edge], facts: facts.clone() }),
        }
    }
    Some(groups)
}

/// What taking an edge shows about a value.
fn test_on<'f>((from, edge): Edge<'f>) -> Option<(Value<'f>, Fact<'f>)> {
    let condition = from.branch_condition()?;
    if from.terminator().kind() == Kind::Switch {
        return Some((condition, Fact::Equals(from.case_value(edge)?)));
    }
    let relation = if edge == 0 { condition.relation() } else { condition.relation().negated() };
    let compare = condition
        .as_instruction()
        .filter(|_| matches!(relation, Relation::Equal | Relation::Unequal))?;
    let (a, b) = (compare.operand(0), compare.operand(1));
    let (value, constant) = if a.is_constant() { (b, a) } else { (a, b) };
    match relation {
        Relation::Equal => is_definite(constant).then_some((value, Fact::Equals(constant))),
        _ => constant.is_null_pointer().then_some((value, Fact::NonNull)),
    }
}

fn is_definite(value: Value) -> bool {
    value.is_constant() && value.is_well_defined()
}

impl<'f> Argument<'f> {
    fn value(self) -> Value<'f> {
        self.call.operand(self.index)
    }

    /// What is news to the call, if it is given `value` after some `tests`.
    fn fact(
        self,
        function: &Function<'f>,
        value: Value<'f>,
        tests: &[(Value<'f>, Fact<'f>)],
    ) -> Option<Fact<'f>> {
        if value.is_constant() {
            return is_definite(value).then_some(Fact::Equals(value));
        }
        let is_news = |&fact: &Fact<'f>| match fact {
            Fact::Equals(constant) => function.may_replace_if_equal(value, constant),
            Fact::NonNull => !self.call.has_flag(Place::Argument(self.index), Flag::NonNull),
        };
        tests.iter().filter(|&&(tested, _)| tested == value).map(|&(_, fact)| fact).find(is_news)
    }
}

impl<'f> Group<'f> {
    fn facts_about(&self, call: Call<'f>) -> impl Iterator<Item = &(Argument<'f>, Fact<'f>)> {
        self.facts.iter().filter(move |(argument, _)| argument.call == call)
    }
}
