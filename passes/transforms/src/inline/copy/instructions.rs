//! Copies one instruction, unless constants make that needless.

use ssapasses_analysis::ValueId;
use ssapasses_ir::{Call, Instruction, Kind, TailKind, Value};

use super::{Copier, NewCall};
use crate::inline::graph::marked_callee;
use crate::inline::template::Template;

impl<'f> Copier<'_, '_, 'f> {
    /// For any instruction but a phi or a terminator.
    pub(super) fn copy_instruction(
        &mut self,
        id: ValueId,
        anchor: Instruction<'f>,
    ) -> Option<Instruction<'f>> {
        let original = self.template.numbering.instruction(id);
        self.caller.copied += 1;
        self.copy_records(original, anchor);
        if let Some(value) = self.fold(id, original) {
            self.template.set(id, value);
            return None;
        }
        let copy = self.graft(id, anchor);
        match self.template.numbering.kind(id) {
            Kind::Alloca => self.place_slot(id, copy, anchor),
            Kind::OtherInstruction => self.widen_pad(copy),
            _ => {}
        }
        Some(copy)
    }

    pub(super) fn copy_records(&mut self, original: Instruction<'f>, anchor: Instruction<'f>) {
        if original.may_follow_records() {
            let translate = |value| self.template.translate(value);
            self.caller.editor.function_mut().graft_records(
                &mut self.graft,
                original,
                anchor,
                translate,
            );
        }
    }

    /// LLVM's simplifier is asked about the original, with only the constants put in. In the
    /// unfinished copy it would draw false conclusions from phis that still lack entries.
    fn fold(&mut self, id: ValueId, original: Instruction<'f>) -> Option<Value<'f>> {
        let template = &*self.template;
        if !template.numbering.operands(id).iter().any(|&used| template.get(used).is_constant())
            || !original.is_removable()
        {
            return None;
        }
        let operands = &mut self.caller.lists.operands;
        operands.clear();
        operands.extend(original.operands());
        for (index, value) in
            translated_operands(template, id).filter(|(_, value)| value.is_constant())
        {
            operands[index as usize] = value;
        }
        Some(template.translate(original.simplified_with(operands)?))
    }

    /// Adds a copy with the copy's own operands.
    pub(super) fn graft(&mut self, id: ValueId, before: Instruction<'f>) -> Instruction<'f> {
        let (original, function) =
            (self.template.numbering.instruction(id), self.caller.editor.function_mut());
        let mut copy = function.graft(&mut self.graft, original, before);
        translated_operands(self.template, id)
            .for_each(|(index, value)| function.set_operand(copy, index, value));
        if let Some((original, call)) = original.as_call().zip(copy.as_call()) {
            copy = *self.adapt_call(original, call);
        }
        self.template.set(id, copy.result());
        copy
    }

    fn adapt_call(&mut self, original: Call<'f>, mut call: Call<'f>) -> Call<'f> {
        let (kind, most) = (call.tail_kind(), self.tail_kind);
        if kind != TailKind::NoTail && kind > most {
            self.function().set_tail_kind(call, most);
        }
        let is_plain = !original.ends_block();
        if is_plain && (!self.may_throw || self.unwinding.is_some()) && call.may_throw() {
            if self.may_throw {
                call = self.unwind_to_caller(call)
            } else {
                self.function().set_nounwind(call)
            }
        }
        if let Some((profile, share)) = &mut self.profile {
            profile.pass_on(self.caller.editor.function_mut(), original, call, *share);
        }
        if marked_callee(call).is_some() {
            self.caller
                .lists
                .new_calls
                .push(NewCall { call, was_indirect: original.callee() != call.callee() });
        }
        call
    }
}

/// The index of each operand that is one of the callee's own values, with what stands for that.
fn translated_operands<'f>(
    template: &Template<'f>,
    id: ValueId,
) -> impl Iterator<Item = (u32, Value<'f>)> {
    let (numbering, mut index) = (&template.numbering, 0);
    let original = numbering.instruction(id);
    numbering.operands(id).iter().map(move |&used| {
        while original.operand(index) != numbering.value(used) {
            index += 1;
        }
        index += 1;
        (index - 1, template.get(used))
    })
}
