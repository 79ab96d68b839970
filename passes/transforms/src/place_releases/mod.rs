//! `place-releases-rs` adds the retains and releases of a reference-counted language.
//!
//! ```text
//! %a = call "owned" ptr @new()               %a = call "owned" ptr @new()
//!                                            call void @retain(ptr %a)
//! call void @consume(ptr "owned" %a)    =>   call void @consume(ptr "owned" %a)
//! call void @look(ptr %a)                    call void @look(ptr %a)
//!                                            call void @release(ptr %a)
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes='place-releases-rs<retain=F;release=G>'`. Requires
//! valid IR; preserves the CFG's analyses unless it adds a block.
//!
//! The front end's [`marks`] give each value a *role* ([`roles`]) and a *holder* ([`holders`]), whose
//! reference keeps it alive. A holder has exactly one reference wherever it is live. The [`plan`]
//! lists the *steps* that make it so, within blocks and in a [`ladder`] for the edges into each.
//! Nothing is edited ([`apply`]) before the whole plan stands, so a [`problem`] leaves no trace.

mod apply;
mod holders;
mod ladder;
mod marks;
mod plan;
mod problem;
mod remarks;
mod roles;
mod runtime;

use ssapasses_analysis::Numbering;
use ssapasses_ir::{Function, FunctionPass, Preserved};

use self::holders::Holders;
use self::plan::Plan;
use self::problem::Problem;
use self::runtime::{Names, Runtime};
use crate::parameters::{self, Parameter};

/// The pass, with its parameters.
#[derive(Clone, Debug)]
pub struct PlaceReleases(Names);

impl PlaceReleases {
    /// Configures the pass from text such as `retain=obj_retain;release=obj_release`.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        let mut names = Names::default();
        let retain = Parameter::Text("FUNCTION", &mut names.retain);
        let release = Parameter::Text("FUNCTION", &mut names.release);
        parameters::parse(text, &mut [("retain", retain), ("release", release)])?;
        if names.retain.is_empty() || names.release.is_empty() || names.retain == names.release {
            return Err("name two functions, as in <retain=obj_retain;release=obj_release>".into());
        }
        Ok(Self(names))
    }

    fn place<'f>(&self, function: &mut Function<'f>) -> Result<Preserved, Problem<'f>> {
        let marked = marks::marked_values(function);
        if marked.is_empty() || self.0.include(function) {
            return Ok(Preserved::All);
        }
        let runtime = Runtime::find(function, &self.0, &marked)?;
        let mut numbering = Numbering::new(function);
        let holders = Holders::new(function, &numbering, runtime.counted)?;
        numbering.substitute_uses(|user, used| holders.kept_alive_by_use(user, used));
        let plan = Plan::new(function, &numbering, &holders)?;
        if function.wants_remarks() {
            remarks::emit(function, &numbering, &plan);
        }
        marks::mark_as_placed(function);
        Ok(apply::apply(function, &numbering, &holders, &plan, runtime))
    }
}

impl FunctionPass for PlaceReleases {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        self.place(function).unwrap_or_else(|problem| {
            function.report_error(&problem.to_string());
            Preserved::All
        })
    }

    /// Without it the program is wrong.
    fn is_required(&self) -> bool {
        true
    }

    fn bytes_per_block(&self) -> usize {
        512
    }
}
