//! Names each guard of a function with cold edges, or says why it has none.

use ssapasses_ir::{Function, Remark, Speller};

use super::OPT_OUT;
use super::legality::Obstacle;
use super::plan::Plan;

pub fn emit<'f>(function: &Function<'f>, outcome: Result<&Plan<'f>, &Obstacle<'f>>) {
    let speller = Speller::new(function);
    let plan = match outcome {
        Ok(plan) => plan,
        Err(&obstacle) => return function.emit(&stays_whole(obstacle, &speller)),
    };
    for resumption in &plan.resumptions {
        let guard = resumption.guard;
        let remark = Remark::passed("Guard", guard.from.terminator().location())
            .text("the cold edge to ")
            .fact("Target", speller.spell(guard.to.as_value()))
            .text(" now leaves, with ")
            .count("Passed", plan.exits[resumption.exit].len(), "value")
            .text(" passed and ")
            .fact("Recomputed", resumption.recomputed.len())
            .text(" recomputed");
        function.emit(&remark);
    }
    let summary = Remark::passed("Split", None)
        .text("made an unspeculated copy for ")
        .count("Guards", plan.resumptions.len(), "guard")
        .text(" with ")
        .count("Exits", plan.exits.len(), "exit")
        .text(", using ")
        .fact("Growth", plan.growth)
        .text(" of the budget");
    function.emit(&summary);
}

fn stays_whole<'f>(obstacle: Obstacle<'f>, speller: &Speller<'_, 'f>) -> Remark<'f> {
    let stays = |name, location| Remark::missed(name, location).text("the cold paths stay: ");
    match obstacle {
        Obstacle::NotWorthIt => stays("NotWorthIt", None)
            .text("none comes back to the fast path of a loop or of a recursive function"),
        Obstacle::OptedOut => {
            stays("OptedOut", None).text(&format!("the function is \"{OPT_OUT}\""))
        }
        Obstacle::Function(fact) => stays("Function", None).text(fact),
        Obstacle::Instruction(what, culprit) => stays("Instruction", culprit.location())
            .text("the function has ")
            .text(what)
            .blame(culprit),
        Obstacle::Unpassable(value) => stays("Unpassable", None)
            .fact("Value", speller.spell(value))
            .text(" is live at a guard, and a ")
            .fact("Type", value.ty())
            .text(" cannot be passed on"),
        Obstacle::OverBudget(budget) => stays("OverBudget", None)
            .text("the copy and the exits would exceed the budget of ")
            .fact("Budget", budget)
            .text("; raise it with bailout-rs<budget=N>"),
    }
}
