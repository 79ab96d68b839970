//! Turns records that say where a variable is into records that say what it holds.

use smallvec::SmallVec;
use ssapasses_ir::{Alloca, Description, Function, Kind, Location, Record, RecordKind, Scope};
use ssapasses_tables::{Arena, List, Map, Set};

use super::defs::Def;
use super::large_block_info::Position;
use super::rewriter::{PhiId, Rewriter};

type Records<'f> = SmallVec<Record<'f>, 4>;

/// A `#dbg_value` to write wherever the slot gets a new value.
#[derive(Clone, Copy)]
struct Template<'f> {
    /// The sort of record that it stands in for.
    source: RecordKind,
    description: Description<'f>,
    /// Whether a stored value is the whole variable. If not, the variable becomes unknown.
    shows_stored_value: bool,
    shows_phis: bool,
}

/// How much of a slot's history one store is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// The slot holds this store's value wherever it is read.
    OnlyStore,
    OneOfMany,
}

/// The source variables that live in one slot.
#[derive(Clone, Copy, Default)]
pub struct SlotVariables<'f> {
    /// Those from assignment tracking come first.
    templates: &'f [Template<'f>],
    /// Those linked to the alloca. Another alloca may be linked to them too, so they stay for now.
    assigns: &'f [Record<'f>],
}

impl<'f> SlotVariables<'f> {
    /// Erases the records that place variables in `alloca`, and keeps what they said. Records of
    /// the address itself stay, and will hold `poison`.
    pub fn take(rewriter: &mut Rewriter<'_, 'f>, alloca: Alloca<'f>) -> Self {
        let function = rewriter.function();
        let mut records = Records::new();
        function.assigns_linked_to(*alloca, &mut records);
        let linked_assigns = records.len();
        function.records_using(alloca.result(), &mut records);
        if records.is_empty() {
            return Self::default();
        }

        // The alloca's size may matter, and its count may have just become a constant.
        if alloca.operand(0).kind() == Kind::Load {
            rewriter.flush();
        }

        let arena = rewriter.arena();
        let mut templates = List::with_capacity_in(records.len(), arena);
        let mut tracked = Set::with_hasher_in(Default::default(), arena);
        let mut at_phis = Set::with_hasher_in(Default::default(), arena);
        for (index, &record) in records.iter().enumerate() {
            let description = record.description();
            let kind = match record.kind() {
                RecordKind::DeclareValue => RecordKind::Value,
                kind => kind,
            };
            let Description { variable, expression, location } = description;
            let is_new = match kind {
                RecordKind::Assign if index < linked_assigns => tracked.insert(description.part()),
                RecordKind::Declare => true,
                RecordKind::Value if expression.starts_with_deref() => true,
                _ => continue,
            };
            if is_new {
                // The declaration's line would be wrong for an assignment, but its scope is right.
                let location = rewriter.line_zero.in_scope_of(location);
                let description = Description { location, ..description };
                let mut template = Template::new(rewriter.function(), alloca, kind, description);
                template.shows_phis = template.shows_phis
                    && (records.len() == 1 || at_phis.insert((variable, expression)));
                templates.push(template);
            }
            if kind != RecordKind::Assign {
                rewriter.function_mut().erase_record(record);
            }
        }
        let assigns = List::from_iter_in(records[..linked_assigns].iter().copied(), arena);
        Self { templates: templates.into_bump_slice(), assigns: assigns.into_bump_slice() }
    }

    /// Erases the `#dbg_assign`s that are linked to the alloca.
    pub fn erase_assigns(self, function: &mut Function<'f>) {
        self.assigns.iter().for_each(|&assign| function.erase_record(assign));
    }

    /// Describes the variables at a store that is about to be removed.
    #[inline]
    pub fn describe_store(
        self,
        rewriter: &mut Rewriter<'_, 'f>,
        store: Position,
        coverage: Coverage,
    ) {
        if !self.templates.is_empty() {
            self.fill_templates(rewriter, store, coverage);
        }
    }

    fn fill_templates(self, rewriter: &mut Rewriter<'_, 'f>, store: Position, coverage: Coverage) {
        let whole_variable = |of: Description<'f>| (of.variable, of.location.inlined_at());

        // Where assignment tracking already describes this store, its word stands.
        let mut assigned = Set::with_hasher_in(Default::default(), rewriter.arena());
        if self.templates[0].source == RecordKind::Assign {
            let mut assigns = Records::new();
            rewriter.function().assigns_linked_to(rewriter.instruction(store), &mut assigns);
            for assign in assigns {
                assigned.insert(whole_variable(assign.description()));
                rewriter.function_mut().insert_value_copy(assign);
                rewriter.remove_record(assign);
            }
        }

        for template in self.templates {
            let applies = match template.source {
                RecordKind::Declare => true,
                RecordKind::Assign => !assigned.contains(&whole_variable(template.description)),
                RecordKind::Value | RecordKind::DeclareValue => coverage == Coverage::OnlyStore,
            };
            if applies {
                let shown = match template.shows_stored_value {
                    true => Def::at(store),
                    false => rewriter.poison(Def::at(store)),
                };
                rewriter.add_store_record(store, shown, template.description);
            }
        }
    }

    /// Describes the variables at one of the slot's phis.
    pub fn describe_phi(self, rewriter: &mut Rewriter<'_, 'f>, phi: PhiId) {
        for template in self.templates.iter().filter(|template| template.shows_phis) {
            rewriter.add_phi_record(phi, template.description);
        }
    }
}

impl<'f> Template<'f> {
    fn new(
        function: &Function<'f>,
        alloca: Alloca<'f>,
        source: RecordKind,
        mut description: Description<'f>,
    ) -> Self {
        let expression = description.expression;

        if source == RecordKind::Value {
            description.expression = expression.without_leading_deref();
            return Self { source, description, shows_stored_value: true, shows_phis: false };
        }
        let declared_size = || function.allocation_bits(alloca);
        let size =
            (description.bits()).or_else(|| (source == RecordKind::Declare).then(declared_size)?);
        let fits = size.is_some_and(|size| function.element_bits(alloca).covers(size));
        // After a leading deref the slot holds the variable's address. More operations on an
        // address would not mean the same on a value.
        let shows_stored_value =
            if expression.starts_with_deref() { expression.is_deref() } else { fits };
        Self { source, description, shows_stored_value, shows_phis: fits }
    }
}

/// The locations at line 0 that a function has needed so far. LLVM interns all locations in one big
/// table, which is slow to search.
pub struct LineZeroCache<'f>(Map<'f, (Scope<'f>, Option<Location<'f>>), Location<'f>>);

impl<'f> LineZeroCache<'f> {
    pub fn new(arena: &'f Arena) -> Self {
        Self(Map::with_hasher_in(Default::default(), arena))
    }

    fn in_scope_of(&mut self, location: Location<'f>) -> Location<'f> {
        let key = (location.scope(), location.inlined_at());
        *self.0.entry(key).or_insert_with(|| location.without_line())
    }
}
