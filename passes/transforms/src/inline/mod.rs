//! `inline-rs` inlines the calls that are marked `alwaysinline`, and prunes while it copies.
//!
//! ```text
//! @f:  %r = call @pick(i1 true, i32 %x)             @f:  %n = add i32 %x, 1
//! @pick(%c, %v):  br i1 %c, label %a, label %b  =>
//!      a: %n = add i32 %v, 1 ...
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=inline-rs`. Requires valid IR; preserves nothing of
//! a function that it changes.
//!
//! To *expand* a function is to inline its marked calls, and those that this brings in ([`expand`]).
//! Functions are taken callees first ([`graph`]), but one that goes with its only call is never
//! expanded itself. So whatever is copied twice ends up in the result twice, and the work follows the
//! size of the result. A callee is read once, into a [`template`], from which each [`copy`] is made.

mod copy;
mod expand;
mod graph;
mod legality;
mod profile;
mod template;

use ssapasses_ir::{Module, ModulePass, Workshop};

use self::expand::Expander;
use self::graph::CallGraph;
use crate::parameters::{self, Parameter};

/// The pass, with its parameter.
#[derive(Clone, Copy, Debug)]
pub struct Inline {
    /// How many instructions may be copied into one function, beyond a few for each of its calls.
    limit: u32,
}

impl Default for Inline {
    fn default() -> Self {
        Self { limit: 1_000_000 }
    }
}

impl Inline {
    /// Configures the pass from text such as `limit=5000000`.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        let mut pass = Self::default();
        parameters::parse(text, &mut [("limit", Parameter::Count(&mut pass.limit))])?;
        Ok(pass)
    }

    fn inline_all(self, workshop: &mut Workshop) -> Result<(), String> {
        let Some(graph) = CallGraph::new(workshop) else { return Ok(()) };
        let mut expander = Expander::new(&graph, self.limit, workshop.arena());
        let order = graph.callees_first().iter().copied();
        for id in order.clone().filter(|&id| !graph[id].goes_with_its_call) {
            expander.expand(workshop, id)?;
        }
        // Callers go first here, as the death of one may be that of its callees.
        let mut dead = graph.no_function(workshop.arena());
        for id in order.clone().rev() {
            dead[id] = expander.is_spent(id) && graph.is_unused(id, &dead);
            if !dead[id] && graph[id].goes_with_its_call {
                expander.expand(workshop, id)?;
            }
        }
        // A function's address may have been passed by one that comes later.
        for id in order.clone() {
            dead[id] = dead[id] || (expander.is_spent(id) && graph.is_unused(id, &dead));
        }
        expander.finish(workshop, &dead);
        workshop.delete(order.filter(|&id| dead[id]).map(|id| graph[id].symbol));
        Ok(())
    }
}

impl ModulePass for Inline {
    fn run(&mut self, module: &mut Module<'_>) -> Result<(), String> {
        module.in_workshop(|workshop| self.inline_all(workshop))
    }
}
