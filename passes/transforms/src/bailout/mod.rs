//! `bailout-rs` makes rare paths leave a function, so that they no longer merge with its fast path.
//!
//! ```text
//! @f:  head -> fast -> join -> head     @f:  head -> fast -> join -> head
//!        `---> slow ---^            =>         `---> ret @f.unspeculated(state, environment...)
//!
//!                                       @f.unspeculated:  state -> slow -> join -> head -> ...
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=bailout-rs`. Requires valid IR with branch
//! weights; preserves nothing of a function that it changes.
//!
//! A *guard* is a cold edge that is taken away from the function ([`guards`]). Its *environment* is
//! what is live on that edge ([`plan`]). The *copy* can be entered at each guard's target ([`copy`]),
//! and an *exit* calls it ([`exits`]). Nothing is edited before the whole plan stands.

mod copy;
mod exits;
mod guards;
mod legality;
mod plan;
mod remarks;

use ssapasses_analysis::recursive_functions;
use ssapasses_ir::{Flag, Function, Module, ModulePass, Place, Preserved};

use self::plan::Plan;
use crate::parameters::{self, Parameter};

/// The attribute that opts a function out.
const OPT_OUT: &str = "no-bailout";

/// About how much memory the analyses of a function take for each of its blocks.
const BYTES_PER_BLOCK: usize = 128;

/// The pass, with its parameters.
#[derive(Clone, Copy, Debug)]
pub struct Bailout {
    /// How many times lighter than its terminator's heaviest edge a cold one is, at least.
    bias: u32,
    /// How many instructions and arguments may be added for one function.
    budget: u32,
}

impl Default for Bailout {
    /// `__builtin_expect` gives 2000 to 1, and `simplifycfg` divides that among the tests it merges.
    fn default() -> Self {
        Self { bias: 200, budget: 50_000 }
    }
}

impl Bailout {
    /// Configures the pass from text such as `bias=1000;budget=5000`.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        let mut pass = Self::default();
        let (bias, budget) = (Parameter::Count(&mut pass.bias), Parameter::Count(&mut pass.budget));
        parameters::parse(text, &mut [("bias", bias), ("budget", budget)])?;
        if pass.bias < 2 {
            return Err("bias must be at least 2, or a branch could have only cold edges".into());
        }
        Ok(pass)
    }

    fn split(self, function: &mut Function, is_recursive: bool) -> Preserved {
        let cold = guards::cold_edges(function, self.bias);
        if cold.is_empty() {
            return Preserved::All;
        }
        let plan = guards::choose(function, &cold, is_recursive).and_then(|guards| {
            legality::check(function)?;
            Plan::new(function, &guards, self.budget)
        });
        if function.wants_remarks() {
            remarks::emit(function, plan.as_ref());
        }
        let Ok(plan) = plan else { return Preserved::All };
        exits::pin_slots(function, &plan);
        let copy = copy::make(function, &plan);
        exits::leave_at_guards(function, &plan, copy);
        Preserved::None
    }
}

impl ModulePass for Bailout {
    fn run(&mut self, module: &mut Module<'_>) -> Result<(), String> {
        let symbols = module.functions();
        let is_recursive = recursive_functions(module, &symbols);
        for (symbol, is_recursive) in symbols.into_iter().zip(is_recursive) {
            if !symbol.has_flag(Place::Whole, Flag::OptNone) && !symbol.is_available_externally() {
                module.edit(symbol, BYTES_PER_BLOCK, |function| self.split(function, is_recursive));
            }
        }
        Ok(())
    }

    fn is_required(&self) -> bool {
        false
    }
}
