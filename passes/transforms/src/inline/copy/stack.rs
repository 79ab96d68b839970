//! Gives the callee's stack slots a place in the caller's frame, for as long as the copy runs.

use ssapasses_analysis::ValueId;
use ssapasses_ir::{Alloca, Instruction};

use super::{Caller, Copier};
use crate::inline::template::is_static;

/// The calls that take back what the copy allocates at run time.
pub struct SavedStack<'f> {
    save: Instruction<'f>,
    restores: Vec<Instruction<'f>>,
    /// Whether any such alloca has been copied. Constants may fix its size, or prune it.
    is_needed: bool,
}

impl<'f> Caller<'_, 'f> {
    /// Adds a lifetime marker. Copying an earlier one spares looking the intrinsic up by its name.
    fn mark(&mut self, before: Instruction<'f>, slot: Alloca<'f>, starts: bool) {
        let (function, model) =
            (self.editor.function_mut(), &mut self.markers[usize::from(starts)]);
        match model.filter(|model| model.marked_address().is_some_and(|old| old.ty() == slot.ty()))
        {
            Some(model) => {
                let marker = function.insert_copy(before, model);
                function.set_operand(marker, marker.operand_count() - 2, slot.result());
                function.set_location(marker, before.location());
            }
            None => *model = Some(function.insert_marker(before, slot, starts)),
        }
    }
}

impl<'f> Copier<'_, '_, 'f> {
    pub(super) fn save_stack(&mut self) {
        if self.template.may_grow_stack {
            let save = self.caller.editor.function_mut().save_stack(*self.site);
            self.saved_stack = Some(SavedStack { save, restores: Vec::new(), is_needed: false });
        }
    }

    pub(super) fn restore_stack(&mut self, before: Instruction<'f>) {
        if let Some(saved) = &mut self.saved_stack {
            saved
                .restores
                .push(self.caller.editor.function_mut().restore_stack(before, saved.save));
        }
    }

    pub(super) fn place_slot(
        &mut self,
        id: ValueId,
        copy: Instruction<'f>,
        anchor: Instruction<'f>,
    ) {
        let original = self.template.numbering.instruction(id);
        if !is_static(original, self.template.entry, copy.operand(0)) {
            return self.saved_stack.iter_mut().for_each(|saved| saved.is_needed = true);
        }
        let (slot, function) =
            (copy.as_alloca().expect("it is an alloca"), self.caller.editor.function_mut());
        let top = function.entry().first_insertion_point();
        if let Some(top) = top.filter(|&top| top != copy) {
            function.move_before(copy, top);
        }
        if !self.template.is_marked[id]
            && !slot.is_special()
            && function.allocation_size(slot) != Some(0)
        {
            self.caller.mark(anchor, slot, true);
            self.caller.lists.slots.push(slot);
        }
    }

    /// Adds what has to run where the copy returns.
    pub(super) fn release_stack(&mut self) {
        let site = *self.site;
        self.restore_stack(site);
        while let Some(slot) = self.caller.lists.slots.pop() {
            self.caller.mark(site, slot, false);
        }
        let function = self.caller.editor.function_mut();
        if let Some(saved) = self.saved_stack.take().filter(|saved| !saved.is_needed) {
            saved.restores.into_iter().chain([saved.save]).for_each(|call| function.erase(call));
        }
    }
}
