//! Leads the exceptions of a copy to the pad of the `invoke` that it replaces.
//!
//! ```text
//! a call that throws ---> pad: landingpad ---> handler: phi ...
//! a resume ------------------------------------^
//! ```

use ssapasses_ir::{Block, Call, Ending, Instruction, LandingPad, Phi, Value};

use super::Copier;

#[derive(Clone, Copy)]
pub struct Unwinding<'f> {
    pub pad: LandingPad<'f>,
    /// A pad of the copy's own, which restores the stack.
    own_pad: Option<Block<'f>>,
}

/// What follows a pad's `landingpad`, once it can be jumped to.
#[derive(Clone)]
pub struct Handler<'f> {
    /// One for each of the pad's phis, and last one for the exception.
    phis: Vec<Phi<'f>>,
}

impl<'f> Unwinding<'f> {
    pub fn of(site: Call<'f>) -> Option<Self> {
        let block = site.ends_block().then(|| site.block())?;
        Some(Self { pad: block.successor(1)?.landing_pad()?, own_pad: None })
    }
}

impl<'f> Copier<'_, '_, 'f> {
    /// An exception that the site catches must stop at the callee's pads on its way there.
    pub(super) fn widen_pad(&mut self, copy: Instruction<'f>) {
        if let Some(Unwinding { pad, .. }) = self.unwinding
            && let Some(inner) = copy.block().landing_pad().filter(|inner| **inner == copy)
        {
            self.function().add_clauses(inner, pad);
        }
    }

    fn pad(&self) -> LandingPad<'f> {
        self.unwinding.expect("the site is an invoke").pad
    }

    /// What the pad's phis take from the site.
    fn values_for_pad(&mut self) -> Vec<Value<'f>> {
        let from = self.site.block();
        self.pad().block().phis().map(|phi| self.caller.editor.incoming(phi, from)).collect()
    }

    pub(super) fn unwind_to_caller(&mut self, call: Call<'f>) -> Call<'f> {
        let pad = self.pad();
        if self.saved_stack.is_none() {
            let values = self.values_for_pad();
            return self.caller.editor.unwind_to(call, pad.block(), &values);
        }
        let own_pad = self.unwinding.and_then(|it| it.own_pad).unwrap_or_else(|| {
            let function = self.caller.editor.function_mut();
            let block = function.add_block_before(pad.block());
            let exception = function.insert_copy(block.terminator(), *pad);
            self.resume_in_caller(block.terminator(), exception.result());
            block
        });
        self.unwinding = Some(Unwinding { pad, own_pad: Some(own_pad) });
        self.caller.editor.unwind_to(call, own_pad, &[])
    }

    pub(super) fn resume_in_caller(&mut self, anchor: Instruction<'f>, exception: Value<'f>) {
        let end = self.own_end(anchor);
        self.restore_stack(end);
        let (Handler { phis }, mut values, from) =
            (self.caller.handlers[&*self.pad()].clone(), self.values_for_pad(), end.block());
        values.push(exception);
        let editor = &mut self.caller.editor;
        editor.function_mut().end_block(from, Ending::Jump(phis[0].block()));
        phis.into_iter().zip(values).for_each(|(phi, value)| editor.add_entry(phi, value, from));
    }

    /// Splits the pad, once for all copies that unwind there. This replaces values that the site may
    /// use, so it has to come before anything is copied.
    pub(super) fn prepare_handler(&mut self) {
        if self.unwinding.is_none() || !(self.template.has_resume || self.template.may_grow_stack) {
            return;
        }
        let (pad, editor) = (self.pad(), &mut self.caller.editor);
        let split = || {
            let rest = pad.next().expect("a pad is no terminator");
            let upper = editor.split_before(rest);
            let (function, mut values) =
                (editor.function_mut(), Vec::from_iter(upper.phis().map(|phi| *phi)));
            values.push(*pad);
            let stand_in = |old: Instruction<'f>| {
                let phi = function.prepend_phi(rest.block(), old.ty(), 2);
                function.replace_all_uses(old, phi.result());
                function.add_incoming(phi, old.result(), upper);
                phi
            };
            Handler { phis: values.into_iter().map(stand_in).collect() }
        };
        self.caller.handlers.entry(*pad).or_insert_with(split);
    }
}
