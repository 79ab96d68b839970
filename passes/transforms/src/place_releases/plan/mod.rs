//! Decides on every retain and release.

mod blocks;
mod edges;
mod escapes;

use ssapasses_analysis::{Edge, Liveness, Numbering, ValueId};
use ssapasses_ir::{Block, BlockId, Function, Value};
use ssapasses_tables::{List, SharedSet, SharedSets, Table};

use super::holders::Holders;
use super::ladder::{Entrance, Ladder};
use super::problem::Problem;
use super::roles::Role;

/// One call of the runtime.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// For a holder that hands a reference over and still needs its own.
    Retain(ValueId),
    /// For a value that is handed over although it is only borrowed.
    RetainBorrowed(ValueId),
    Release(ValueId),
    /// For the input that an owning `select` does not pick.
    ReleaseUnpicked(ValueId),
}

impl Step {
    /// Releases holders, the youngest first.
    pub fn release_all(holders: SharedSet, sets: &SharedSets<ValueId>, out: &mut List<Self>) {
        let start = out.len();
        sets.for_each(holders, |holder| out.push(Self::Release(holder)));
        out[start..].reverse();
    }
}

/// The steps on the edges into one block.
pub struct Arrival<'f> {
    pub block: Block<'f>,
    /// For each of the ladder's entrances, its edges.
    pub edges: List<'f, &'f [Edge<'f>]>,
    pub unreachable_edges: &'f [Edge<'f>],
    pub ladder: Ladder<'f>,
}

pub struct Plan<'f> {
    /// In order, each with the instruction that it comes before.
    pub steps: List<'f, (ValueId, Step)>,
    pub arrivals: List<'f, Arrival<'f>>,
    /// The landing pads that an exception must not pass by, as references are held.
    pub stops: List<'f, Block<'f>>,
    /// The plain calls that may throw while references are held, in order.
    pub throwing: List<'f, ValueId>,
    /// With an entrance for each of those, if the function has a personality.
    pub cleanup: Option<Ladder<'f>>,
}

/// Where a reference that is handed over comes from.
#[derive(Clone, Copy)]
enum Supply {
    /// A constant needs none.
    Nothing,
    Holder(ValueId),
    Borrowed(ValueId),
}

struct Planner<'a, 'f> {
    function: &'a Function<'f>,
    numbering: &'a Numbering<'f>,
    holders: &'a Holders<'f>,
    liveness: Liveness<'a, 'f>,
    plan: Plan<'f>,
    /// The holders that have a reference when each block's terminator has run.
    held_at_end: Table<'f, BlockId, SharedSet>,
    /// One for each of the plan's throwing calls.
    unwinding: List<'f, Entrance<'f>>,
    /// How many steps the ladders have.
    steps_on_edges: usize,
}

impl<'f> Plan<'f> {
    /// In `numbering`, each use must count for the holder that it keeps alive.
    pub fn new(
        function: &Function<'f>,
        numbering: &Numbering<'f>,
        holders: &Holders<'f>,
    ) -> Result<Self, Problem<'f>> {
        escapes::check(function, numbering, holders)?;
        let arena = function.arena();
        let mut planner = Planner {
            function,
            numbering,
            holders,
            liveness: Liveness::new(numbering),
            plan: Self {
                steps: List::new_in(arena),
                arrivals: List::new_in(arena),
                stops: List::new_in(arena),
                throwing: List::new_in(arena),
                cleanup: None,
            },
            held_at_end: Table::filled(function.block_id_limit(), SharedSet::default(), arena),
            unwinding: List::new_in(arena),
            steps_on_edges: 0,
        };
        planner.plan_blocks()?;
        planner.plan_edges()?;
        planner.plan_cleanup()?;
        Ok(planner.plan)
    }

    pub fn ladders(&self) -> impl Iterator<Item = &Ladder<'f>> {
        self.arrivals.iter().map(|arrival| &arrival.ladder).chain(&self.cleanup)
    }
}

impl<'f> Planner<'_, 'f> {
    fn supply_of(&self, value: Value<'f>) -> Supply {
        match self.numbering.id(value) {
            None => Supply::Nothing,
            Some(id) if self.holders.roles.of[id] == Role::Object => self.supply_behind(value),
            Some(id) => Supply::Borrowed(id),
        }
    }

    fn supply_behind(&self, value: Value<'f>) -> Supply {
        let holder = self.numbering.id(value).and_then(|id| self.holders.of[id]);
        holder.map_or(Supply::Nothing, Supply::Holder)
    }

    /// What an owning merge takes when it picks `input`.
    fn supply_for(&self, merge: ValueId, input: Value<'f>) -> Supply {
        match self.holders.roles.of[merge] {
            Role::Object => self.supply_of(input),
            _ => self.supply_behind(input),
        }
    }

    /// Takes a reference from among the `spare` ones, or else makes one.
    fn hand_over(&mut self, supply: Supply, spare: &mut SharedSet, retains: &mut List<Step>) {
        let sets = self.liveness.sets();
        match supply {
            Supply::Nothing => {}
            Supply::Holder(holder) if sets.contains(*spare, holder) => {
                *spare = sets.with(*spare, holder, false);
            }
            Supply::Holder(holder) => retains.push(Step::Retain(holder)),
            Supply::Borrowed(value) => retains.push(Step::RetainBorrowed(value)),
        }
    }
}
