//! Whose reference keeps each value alive.
//!
//! A value's *anchor* is the owned value or the merge that it was derived from. A merge of objects
//! holds a reference itself. One of derived values takes the holder of its inputs, if they have only
//! one, and else holds the reference in a *shadow*, which merges theirs.

use std::mem;

use ssapasses_analysis::{Numbering, ValueId};
use ssapasses_ir::{Function, Kind, Type};
use ssapasses_tables::{Groups, List, Table};

use super::problem::Problem;
use super::roles::{Flow, Role, Roles, choices, is_merge};

type Links<'f> = Table<'f, ValueId, Option<ValueId>>;

/// What a merge does about references.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merge {
    /// Nothing, or the value is no merge.
    Plain,
    /// It leaves its inputs to themselves: it lives on another's reference, or is unused.
    Passive,
    /// It takes one from the input that it picks.
    Owning,
}

pub struct Holders<'f> {
    pub roles: Roles<'f>,
    pub of: Links<'f>,
    pub merges: Table<'f, ValueId, Merge>,
}

impl<'f> Holders<'f> {
    pub fn new(
        function: &Function<'f>,
        numbering: &Numbering<'f>,
        counted: Type<'f>,
    ) -> Result<Self, Problem<'f>> {
        let roles = Roles::new(function, numbering, counted);
        let anchors = find_anchors(function, numbering, &roles)?;
        let of_anchor = resolve_merges(function, numbering, &roles, &anchors);
        let of = anchors.values().iter().map(|&anchor| of_anchor[anchor?]);
        let of = List::from_iter_in(of, function.arena()).into();
        let merges = Table::filled(numbering.count(), Merge::Plain, function.arena());
        let mut holders = Self { roles, of, merges };
        holders.classify_merges(function, numbering);
        Ok(holders)
    }

    /// Lets only those merges own that something else than a release would use.
    fn classify_merges(&mut self, function: &Function<'f>, numbering: &Numbering<'f>) {
        let mut pending = List::new_in(function.arena());
        for id in numbering.ids() {
            if matches!(numbering.kind(id), Kind::Phi | Kind::Select)
                && is_merge(numbering.instruction(id))
            {
                self.merges[id] = Merge::Passive;
            } else {
                pending.extend(numbering.operands(id));
            }
        }
        while let Some(used) = pending.pop() {
            if let Some(holder) = self.of[used].filter(|&it| self.merges[it] == Merge::Passive) {
                self.merges[holder] = Merge::Owning;
                pending.extend(self.roles.inputs.get(holder).iter().map(|&(input, _)| input));
                pending.extend(numbering.operands(holder));
            }
        }
    }

    /// The holder that has to be live where `user` uses a value.
    pub fn kept_alive_by_use(&self, user: ValueId, used: ValueId) -> Option<ValueId> {
        self.of[used].filter(|_| self.merges[user] != Merge::Passive)
    }
}

/// A number that is computed from two objects, such as their distance, has no anchor.
fn find_anchors<'f>(
    function: &Function<'f>,
    numbering: &Numbering<'f>,
    roles: &Roles<'f>,
) -> Result<Links<'f>, Problem<'f>> {
    let arena = function.arena();
    let mut anchors = Table::filled(numbering.count(), None, arena);
    let mut mixed = List::new_in(arena);
    for id in numbering.ids().filter(|&id| roles.of[id] != Role::Untracked) {
        let inputs = roles.inputs.get(id);
        if inputs.is_empty() || is_merge(numbering.instruction(id)) {
            anchors[id] = Some(id);
            continue;
        }
        let first = inputs.iter().find_map(|&(input, _)| anchors[input]);
        let differs = |&(input, flow): &_| {
            flow == Flow::Computed && anchors[input].is_some_and(|it| Some(it) != first)
        };
        if inputs.iter().any(differs) {
            mixed.push((id, id));
        } else {
            anchors[id] = first;
        }
    }

    let mut seen = Table::filled(numbering.count(), false, arena);
    while let Some((id, culprit)) = mixed.pop() {
        if roles.of[id] == Role::Object || mem::replace(&mut seen[id], true) {
            continue;
        }
        if numbering.value(id).ty().may_hold_pointers() {
            let words =
                "a pointer or an aggregate is made from two objects, but can keep only one alive";
            return Err(Problem::new(words, numbering.value(culprit)));
        }
        let derived = roles.outputs.get(id).iter().filter(|&&(_, flow)| flow != Flow::Borrowed);
        mixed.extend(derived.map(|&(next, _)| (next, culprit)));
    }
    Ok(anchors)
}

/// The holder of each anchor.
fn resolve_merges<'f>(
    function: &Function<'f>,
    numbering: &Numbering<'f>,
    roles: &Roles<'f>,
    anchors: &Links<'f>,
) -> Links<'f> {
    let arena = function.arena();
    let sources = |merge| roles.inputs.get(merge).iter().filter_map(|&(input, _)| anchors[input]);
    let all = numbering.ids().filter(|&id| anchors[id] == Some(id));
    let merges = all.clone().filter(|&id| roles.of[id] != Role::Object);
    let feeds = merges.clone().flat_map(|merge| sources(merge).map(move |source| (source, merge)));
    let fed_by = Groups::new(numbering.count(), feeds, arena);

    let mut holders = Table::filled(numbering.count(), None, arena);
    let objects = all.filter(|&id| roles.of[id] == Role::Object);
    spread(List::from_iter_in(objects, arena), &fed_by, &mut holders);
    // Where a merge may pick something without a holder, nothing is to be kept alive.
    let has_gap = |&merge: &ValueId| {
        let held = sources(merge).filter(|&source| holders[source].is_some()).count();
        held != 0 && held < choices(numbering.instruction(merge)).len()
    };
    spread(List::from_iter_in(merges.filter(has_gap), arena), &fed_by, &mut holders);
    holders
}

/// Has some anchors hold themselves, and tells the merges that they feed. A merge's holder changes
/// at most twice: to another's, and to itself.
fn spread(mut pending: List<ValueId>, fed_by: &Groups<ValueId, ValueId>, holders: &mut Links) {
    pending.iter().for_each(|&anchor| holders[anchor] = Some(anchor));
    while let Some(source) = pending.pop() {
        for &merge in fed_by.get(source) {
            if holders[merge] != Some(merge) && holders[merge] != holders[source] {
                holders[merge] =
                    if holders[merge].is_none() { holders[source] } else { Some(merge) };
                pending.push(merge);
            }
        }
    }
}
