//! Debug records and the metadata that they refer to.

use std::fmt;

use serde::Serialize;
use ssapasses_tables::List;

use crate::ffi::{Sink, Text, filled, handle};
use crate::{Alloca, Function, Instruction, Value};

handle!(
    /// A debug record about a variable, such as `#dbg_value`. It may have been erased.
    pub Record
);
handle!(
    /// A source variable: a `DILocalVariable`.
    pub Variable
);
handle!(
    /// How a record derives its variable from a value: a `DIExpression`.
    pub Expression
);
handle!(
    /// A source position with its scope: a `DILocation`.
    pub Location
);

handle!(
    /// A source function or block: a `DILocalScope`.
    pub Scope
);

/// The sorts of [`Record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum RecordKind {
    /// `#dbg_declare`
    Declare,
    /// `#dbg_declare_value`
    DeclareValue,
    /// `#dbg_value`
    Value,
    /// `#dbg_assign`
    Assign,
}

/// All that a `#dbg_value` holds besides its value.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Description<'f> {
    /// The variable that is described.
    pub variable: Variable<'f>,
    /// How it derives from the value.
    pub expression: Expression<'f>,
    /// The record's own location.
    pub location: Location<'f>,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SourcePosition {
    /// The path, as the compiler was given it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1, or 0 if it is unknown.
    pub column: u32,
}

/// The prefix that editors and terminals know how to follow.
impl fmt::Display for SourcePosition {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { file, line, column: 0 } => write!(formatter, "{file}:{line}"),
            Self { file, line, column } => write!(formatter, "{file}:{line}:{column}"),
        }
    }
}

/// A size in bits, which a scalable vector multiplies at run time.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Bits {
    least: u64,
    scalable: bool,
}

impl Bits {
    /// Whether this size is at least `other` on every machine.
    pub fn covers(self, other: Bits) -> bool {
        self.least >= other.least && (self.scalable || !other.scalable)
    }
}

unsafe extern "C" {
    safe fn ssap_follows_records(instruction: Instruction) -> bool;
    fn ssap_salvage_records(instruction: Instruction);
    fn ssap_copy_record<'f>(original: Record<'f>, before: Instruction) -> Record<'f>;
    fn ssap_map_record<'f>(record: Record<'f>, edit: Sink<*mut Value<'f>>);
    safe fn ssap_prefetch_records(value: Value);
    safe fn ssap_is_described(instruction: Instruction) -> bool;
    safe fn ssap_records_using<'f>(value: Value<'f>, out: Sink<Record<'f>>);
    safe fn ssap_assigns_linked_to<'f>(instruction: Instruction<'f>, out: Sink<Record<'f>>);
    safe fn ssap_records_before<'f>(instruction: Instruction<'f>, out: Sink<Record<'f>>);
    safe fn ssap_erase_labels_before(instruction: Instruction);
    safe fn ssap_poison_for<'f>(record: Record<'f>) -> Value<'f>;
    safe fn ssap_only_fragment<'f>(expression: Expression<'f>) -> Expression<'f>;
    safe fn ssap_record_is_erased(record: Record) -> bool;
    safe fn ssap_holds(record: Record, value: Value) -> bool;
    safe fn ssap_record_kind(record: Record) -> RecordKind;
    safe fn ssap_record_description<'f>(record: Record<'f>) -> Description<'f>;
    safe fn ssap_scope<'f>(location: Location<'f>) -> Scope<'f>;
    safe fn ssap_variable_name<'f>(variable: Variable<'f>) -> Text<'f>;
    safe fn ssap_inlined_at<'f>(location: Location<'f>) -> Option<Location<'f>>;
    safe fn ssap_variable_line(variable: Variable) -> u32;
    safe fn ssap_file<'f>(location: Location<'f>) -> Text<'f>;
    safe fn ssap_column(location: Location) -> u32;
    safe fn ssap_line(location: Location) -> u32;
    safe fn ssap_without_line<'f>(location: Location<'f>) -> Location<'f>;
    safe fn ssap_merge_locations<'f>(a: Location<'f>, b: Location<'f>) -> Option<Location<'f>>;
    safe fn ssap_computes(expression: Expression) -> bool;
    safe fn ssap_is_deref(expression: Expression) -> bool;
    safe fn ssap_starts_with_deref(expression: Expression) -> bool;
    fn ssap_without_leading_deref<'f>(expression: Expression<'f>) -> Expression<'f>;
    safe fn ssap_fragment(expression: Expression, offset: &mut u64, size: &mut u64) -> bool;
    fn ssap_active_bits(expression: Expression, variable: Variable, out: *mut Bits) -> bool;
    fn ssap_allocation_bits(function: Value, alloca: Alloca, out: *mut Bits) -> bool;
    fn ssap_element_bits(function: Value, alloca: Alloca) -> Bits;
    fn ssap_insert_value_record(
        before: Instruction,
        first: bool,
        value: Value,
        description: &Description,
        spare: Option<Record>,
    );
    fn ssap_insert_value_copy(original: Record);
    safe fn ssap_forget_value(record: Record, value: Value);
    fn ssap_record_position<'f>(record: Record<'f>) -> Instruction<'f>;
    fn ssap_move_record(record: Record, before: Instruction);
    fn ssap_unlink_record(record: Record);
    fn ssap_free_record(record: Record);
}

/// # Safety
/// The records must be unlinked and distinct, and no handle on them may be used afterwards.
pub(crate) unsafe fn free(records: &[Record]) {
    // SAFETY: the caller's promise.
    records.iter().for_each(|&record| unsafe { ssap_free_record(record) });
}

impl Value<'_> {
    /// Starts to load the list of the records that refer to this value into the cache. It lies far
    /// away, but the waits for several values overlap if they are asked for in a tight loop.
    #[inline]
    pub fn prefetch_records(self) {
        ssap_prefetch_records(self);
    }
}

impl Instruction<'_> {
    /// False if no record comes right before the instruction.
    #[inline]
    pub fn may_follow_records(self) -> bool {
        ssap_follows_records(self)
    }

    /// False if no record refers to the instruction or is linked to it. This needs no search.
    #[inline]
    pub fn may_have_records(self) -> bool {
        ssap_is_described(self)
    }
}

impl<'f> Record<'f> {
    /// What sort of record this is.
    pub fn kind(self) -> RecordKind {
        ssap_record_kind(self)
    }

    /// The record's variable, expression and location.
    pub fn description(self) -> Description<'f> {
        ssap_record_description(self)
    }

    /// The instruction that the record comes before. Panics if the record was erased.
    pub fn position(self) -> Instruction<'f> {
        assert!(!ssap_record_is_erased(self), "the record was erased");
        // SAFETY: checked above.
        unsafe { ssap_record_position(self) }
    }

    /// What a `#dbg_value` holds to say that the same part of the variable is no longer known.
    pub fn unknown(self) -> (Value<'f>, Description<'f>) {
        let description = self.description();
        let expression = ssap_only_fragment(description.expression);
        (ssap_poison_for(self), Description { expression, ..description })
    }
}

/// A variable, the bits of it, and the inlined copy of its function that a record speaks of.
pub type VariablePart<'f> = (Variable<'f>, Option<(u64, u64)>, Option<Location<'f>>);

impl<'f> Description<'f> {
    /// What is described. A record overrides an earlier one about the same part.
    pub fn part(self) -> VariablePart<'f> {
        (self.variable, self.expression.fragment(), self.location.inlined_at())
    }

    /// How many bits of the variable are described, if that is known.
    pub fn bits(self) -> Option<Bits> {
        // SAFETY: the shim writes the size when it returns true.
        unsafe { filled(|out| ssap_active_bits(self.expression, self.variable, out)) }
    }
}

impl Variable<'_> {
    /// The name in the source. Empty if there is none.
    pub fn name(self) -> String {
        ssap_variable_name(self).to_string_lossy()
    }

    /// The line of its declaration, or 0.
    pub fn line(self) -> u32 {
        ssap_variable_line(self)
    }
}

impl Expression<'_> {
    /// Whether the expression is `DW_OP_deref` and nothing else.
    pub fn is_deref(self) -> bool {
        ssap_is_deref(self)
    }

    /// Whether the expression has a single operand, which it first dereferences.
    pub fn starts_with_deref(self) -> bool {
        ssap_starts_with_deref(self)
    }

    /// Whether the expression takes the value as it is, for the variable or for a part of it.
    pub fn is_plain(self) -> bool {
        !ssap_computes(self)
    }

    /// The rest of an expression that [starts with a deref](Self::starts_with_deref).
    pub fn without_leading_deref(self) -> Self {
        assert!(self.starts_with_deref());
        // SAFETY: checked above.
        unsafe { ssap_without_leading_deref(self) }
    }

    /// The offset and size in bits, if only a part of the variable is described.
    pub fn fragment(self) -> Option<(u64, u64)> {
        let (mut offset, mut size) = (0, 0);
        ssap_fragment(self, &mut offset, &mut size).then_some((offset, size))
    }
}

impl<'f> Location<'f> {
    /// The innermost scope.
    pub fn scope(self) -> Scope<'f> {
        ssap_scope(self)
    }

    /// The line, or 0 for code that belongs to none.
    pub fn line(self) -> u32 {
        ssap_line(self)
    }

    /// The file, line and column, if there is a line.
    pub fn position(self) -> Option<SourcePosition> {
        let (line, column) = (self.line(), ssap_column(self));
        (line != 0).then(|| SourcePosition {
            file: ssap_file(self).to_string_lossy(),
            line,
            column,
        })
    }

    /// The call site that this location was inlined into.
    pub fn inlined_at(self) -> Option<Self> {
        ssap_inlined_at(self)
    }

    /// The same scope at line 0, column 0.
    pub fn without_line(self) -> Self {
        ssap_without_line(self)
    }

    /// A location for an instruction that stands for both.
    pub fn merge(self, other: Self) -> Option<Self> {
        ssap_merge_locations(self, other)
    }
}

/// Appends to `out` the records that are still in the function.
fn keep_present<'f>(out: &mut impl Extend<Record<'f>>) -> impl FnMut(Record<'f>) {
    |record| out.extend((!ssap_record_is_erased(record)).then_some(record))
}

impl<'f> Function<'f> {
    /// Appends the records that refer to an instruction or an argument, newest first.
    pub fn records_using(&self, value: Value<'f>, out: &mut impl Extend<Record<'f>>) {
        ssap_records_using(value, Sink::new(&mut keep_present(out)));
    }

    /// Appends the `#dbg_assign`s that share the instruction's `!DIAssignID`, newest first.
    pub fn assigns_linked_to(&self, to: Instruction<'f>, out: &mut impl Extend<Record<'f>>) {
        ssap_assigns_linked_to(to, Sink::new(&mut keep_present(out)));
    }

    /// The first variable that debug info places in an alloca or a `byval` argument.
    pub fn variable_in(&self, address: Value<'f>) -> Option<Description<'f>> {
        let mut records = List::new_in(self.arena());
        self.records_using(address, &mut records);
        records.retain(|record| record.kind() == RecordKind::Declare);
        if let Some(alloca) = address.as_alloca() {
            self.assigns_linked_to(*alloca, &mut records);
        }
        records.last().map(|oldest| oldest.description())
    }

    /// The first variable that debug info gives the value of an instruction or an argument.
    pub fn variable_holding(&self, value: Value<'f>) -> Option<Description<'f>> {
        let mut records = List::new_in(self.arena());
        self.records_using(value, &mut records);
        let holds = |record: &&Record| {
            record.kind() != RecordKind::Declare
                && ssap_holds(**record, value)
                && record.description().expression.is_plain()
        };
        records.iter().rfind(holds).map(|oldest| oldest.description())
    }

    /// The records right before an instruction, in order.
    pub fn records_before(&self, instruction: Instruction<'f>) -> List<'f, Record<'f>> {
        let mut records = List::new_in(self.arena());
        ssap_records_before(instruction, Sink::new(&mut |record| records.push(record)));
        records
    }

    /// The size of all of an alloca's elements, if their number is constant.
    pub fn allocation_bits(&self, alloca: Alloca<'f>) -> Option<Bits> {
        // SAFETY: `raw` is a function; the shim writes the size when it returns true. An erased
        // alloca has lost the operand that holds the number.
        unsafe { filled(|out| !alloca.is_erased() && ssap_allocation_bits(self.raw, alloca, out)) }
    }

    /// The size of one of an alloca's elements, padding included.
    pub fn element_bits(&self, alloca: Alloca<'f>) -> Bits {
        // SAFETY: `raw` is a function.
        unsafe { ssap_element_bits(self.raw, alloca) }
    }

    /// Adds a `#dbg_value` right before an instruction, behind the records that are there.
    pub fn append_value_record(
        &mut self,
        before: Instruction<'f>,
        value: Value<'f>,
        description: Description<'f>,
    ) {
        self.insert_value_record(before, false, value, description);
    }

    /// Adds a `#dbg_value` before an instruction, ahead of the records that are there.
    pub fn prepend_value_record(
        &mut self,
        before: Instruction<'f>,
        value: Value<'f>,
        description: Description<'f>,
    ) {
        self.insert_value_record(before, true, value, description);
    }

    /// Adds, just ahead of a record, a `#dbg_value` with the same value and description.
    pub fn insert_value_copy(&mut self, original: Record<'f>) {
        assert!(!ssap_record_is_erased(original), "the record was erased");
        // SAFETY: checked above.
        unsafe { ssap_insert_value_copy(original) }
    }

    /// Adds a copy of a record just before an instruction, with what `map` gives for its values.
    pub fn copy_record(
        &mut self,
        original: Record<'f>,
        before: Instruction<'f>,
        map: impl Fn(Value<'f>) -> Value<'f>,
    ) {
        // SAFETY: the shim hands out the place of a value, and reads it afterwards.
        let mut edit = |place: *mut Value<'f>| unsafe { *place = map(*place) };
        // SAFETY: the instruction is in a block.
        unsafe {
            ssap_map_record(ssap_copy_record(original, before.present()), Sink::new(&mut edit))
        }
    }

    /// Has the records of an instruction that is about to go compute its value from its operands.
    pub fn salvage_records(&mut self, instruction: Instruction<'f>) {
        if instruction.may_have_records() {
            // SAFETY: it is present.
            unsafe { ssap_salvage_records(instruction.present()) }
        }
    }

    /// Has a record say that what it took from `value` is unknown.
    pub fn forget_value(&mut self, record: Record<'f>, value: Value<'f>) {
        ssap_forget_value(record, value);
    }

    /// Moves a record to just before an instruction.
    pub fn move_record(&mut self, record: Record<'f>, before: Instruction<'f>) {
        assert!(!ssap_record_is_erased(record) && !before.is_erased());
        // SAFETY: checked above.
        unsafe { ssap_move_record(record, before) }
    }

    /// Takes a record out of the function, unless it is out already. Forget the handle of a
    /// `#dbg_declare`: it may come back as one of the new `#dbg_value`s.
    pub fn erase_record(&mut self, record: Record<'f>) {
        if !ssap_record_is_erased(record) {
            // SAFETY: the record is attached to an instruction.
            unsafe { ssap_unlink_record(record) };
            self.erased_records.push(record);
        }
    }

    /// Erases the `#dbg_label`s right before an instruction, and the `chosen` records there.
    pub fn erase_records_before(
        &mut self,
        instruction: Instruction<'f>,
        mut chosen: impl FnMut(Record<'f>) -> bool,
    ) {
        ssap_erase_labels_before(instruction);
        for record in self.records_before(instruction).into_iter().filter(|&next| chosen(next)) {
            self.erase_record(record);
        }
    }

    fn insert_value_record(
        &mut self,
        before: Instruction<'f>,
        first: bool,
        value: Value<'f>,
        description: Description<'f>,
    ) {
        assert!(!before.is_erased(), "the instruction was erased");
        // Its memory is in the cache, unlike what `malloc` would find.
        let is_spare = |record: &Record| record.kind() == RecordKind::Declare;
        let spare = self.erased_records.last().is_some_and(is_spare);
        let spare = spare.then(|| self.erased_records.pop()).flatten();
        // SAFETY: checked above. A handle on the spare record stays one on a record.
        unsafe { ssap_insert_value_record(before, first, value, &description, spare) }
    }
}
