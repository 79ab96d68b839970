//! Finds what each of a function's sites must keep.

use std::mem;
use std::sync::Arc;

use ssapasses_analysis::{
    FunctionId, LiveSet, Liveness, Numbering, SecondReturns, SlotContents, ValueId,
    is_cheap_to_recompute,
};
use ssapasses_ir::{Description, Function, Speller, Type};
use ssapasses_tables::{List, Map, Table};

use super::report::{Item, LiveValue, Site, Variable};
use super::sites::{SiteCall, SiteFinder};

/// A function's reachable sites, in layout order, with their contexts.
pub fn describe(function: &Function, id: FunctionId, finder: &SiteFinder) -> Vec<Site> {
    let all_calls = function.calls();
    let calls = Vec::from_iter(all_calls.iter().filter_map(|&call| finder.as_site(id, call)));
    if calls.is_empty() {
        return Vec::new();
    }
    let (arena, numbering) = (function.arena(), Numbering::new(function));
    let mut calls = Vec::from_iter(
        calls.into_iter().filter_map(|site| Some((numbering.id(site.call.result())?, site))),
    );
    let mut points = List::from_iter_in(calls.iter().map(|&(point, _)| point), arena);
    points.sort_unstable();
    let mut liveness = Liveness::new(&numbering);
    let mut describer = Describer {
        function,
        numbering: &numbering,
        contents: SlotContents::new(function, &numbering, &points),
        second_returns: SecondReturns::new(&numbering, &mut liveness, &all_calls),
        speller: Speller::new(function),
        known: Table::filled(numbering.count(), Known::default(), arena),
        lists: Default::default(),
        types: Map::with_hasher_in(Default::default(), arena),
    };

    // Liveness is found backwards through a block, so the sites are taken from last to first.
    let mut sites = Vec::with_capacity(calls.len());
    let mut in_block = List::new_in(arena);
    while let Some(block) = calls.last().map(|(_, last)| last.call.block()) {
        let label: Arc<str> = describer.speller.spell(block.as_value()).into();
        in_block.clear();
        in_block.extend(
            calls
                .iter()
                .rev()
                .take_while(|(_, site)| site.call.block() == block)
                .map(|&(point, _)| point),
        );
        in_block.reverse();
        liveness.for_each_live_after(block.id(), &in_block, |point, live| {
            let (_, call) = calls.pop().expect("each point is a call's");
            sites.push(describer.site(call, label.clone(), point, live));
        });
    }
    sites.reverse();
    sites
}

/// What has been worked out about one value. Many sites share it.
#[derive(Clone, Default)]
struct Known {
    /// The value, and whether its instruction is cheap.
    value: Option<(Arc<Item>, bool)>,
    slot: Option<Arc<Item>>,
}

struct Describer<'a, 'f> {
    function: &'a Function<'f>,
    numbering: &'a Numbering<'f>,
    contents: SlotContents<'a, 'f>,
    second_returns: Option<SecondReturns<'f>>,
    speller: Speller<'a, 'f>,
    known: Table<'f, ValueId, Known>,
    /// Empty between sites, and kept only for their memory.
    lists: [Vec<ValueId>; 2],
    types: Map<'f, Type<'f>, Arc<str>>,
}

impl<'f> Describer<'_, 'f> {
    fn site(
        &mut self,
        call: SiteCall<'f>,
        block: Arc<str>,
        point: ValueId,
        live: &LiveSet,
    ) -> Site {
        let [mut ids, mut slots] = mem::take(&mut self.lists);
        self.contents.for_each_needed(point, |slot| slots.push(slot));
        ids.extend(live.members());
        self.numbering.sort_by_layout(&mut ids);
        let live_count = ids.len();
        let jumps = self.second_returns.as_ref();
        if let Some(jumps) = jumps.filter(|jumps| jumps.may_follow(call.call.block().id(), point)) {
            ids.extend(jumps.live().iter().filter(|&&id| id != point && !live.contains(id)));
            slots.extend(self.contents.slots());
        }
        let mut values = Vec::from_iter(ids.drain(..).map(|id| {
            let (item, is_cheap) = self.value(id);
            let recomputable =
                is_cheap && self.numbering.operands(id).iter().all(|&used| live.contains(used));
            // A stored pointer needs its slot to stay where it is, whatever is in it.
            slots.extend(self.contents.slot_behind(id).filter(|_| !recomputable));
            LiveValue { item, recomputable }
        }));
        self.numbering.sort_by_layout(&mut slots);
        slots.dedup();
        let items = Vec::from_iter(slots.drain(..).map(|id| self.slot(id)));
        self.lists = [ids, slots];

        let stored = values.iter().filter(|value| !value.recomputable).map(|value| &value.item);
        let sizes = stored.chain(&items).map(|item| item.size);
        let total: u128 = sizes.clone().flatten().map(u128::from).sum();
        let bytes = u64::try_from(total).unwrap_or(u64::MAX);
        let bytes_are_exact =
            sizes.into_iter().all(|size| size.is_some()) && !self.function.is_variadic();
        let SiteCall { call, kind, callee, why } = call;
        let position = call.location().and_then(|location| location.position());
        let (live_after_longjmp, live, slots) = (values.split_off(live_count), values, items);
        Site {
            kind,
            callee,
            block,
            position,
            why,
            live,
            live_after_longjmp,
            slots,
            bytes,
            bytes_are_exact,
        }
    }

    fn value(&mut self, id: ValueId) -> (Arc<Item>, bool) {
        self.known[id].value.clone().unwrap_or_else(|| {
            let (function, value) = (self.function, self.numbering.value(id));
            let item = self.item(
                id,
                value.ty(),
                function.size_of(value.ty()),
                function.variable_holding(value),
            );
            let is_cheap = self.is_cheap(id);
            self.known[id].value.insert((item, is_cheap)).clone()
        })
    }

    fn slot(&mut self, id: ValueId) -> Arc<Item> {
        self.known[id].slot.clone().unwrap_or_else(|| {
            let (function, address) = (self.function, self.numbering.value(id));
            let (ty, size) = match address.as_alloca() {
                Some(alloca) => (alloca.allocated_type(), function.allocation_size(alloca)),
                None => {
                    let ty = address.byval_type().expect("any other slot is a byval argument");
                    (ty, function.size_of(ty))
                }
            };
            let size = size.filter(|_| !self.contents.piles_up(id));
            let item = self.item(id, ty, size, function.variable_in(address));
            self.known[id].slot.insert(item).clone()
        })
    }

    fn item(
        &mut self,
        id: ValueId,
        ty: Type<'f>,
        size: Option<u64>,
        source: Option<Description>,
    ) -> Arc<Item> {
        Arc::new(Item {
            name: self.speller.spell(self.numbering.value(id)),
            ty: self.types.entry(ty).or_insert_with(|| ty.to_string().into()).clone(),
            size,
            variable: source.map(|Description { variable, .. }| Variable {
                name: variable.name(),
                line: variable.line(),
            }),
        })
    }

    /// A slot that is allocated on entry has a fixed place in the frame.
    fn is_cheap(&self, id: ValueId) -> bool {
        let value = self.numbering.value(id);
        match value.as_alloca() {
            Some(slot) => slot.block() == self.function.entry() && slot.operand(0).is_constant(),
            None => is_cheap_to_recompute(self.function, value),
        }
    }
}
