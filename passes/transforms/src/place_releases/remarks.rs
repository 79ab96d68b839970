//! Says why each retain is needed, where a leak remains, and how much was added.

use ssapasses_analysis::Numbering;
use ssapasses_ir::{Function, Instruction, Kind, Remark, Speller};

use super::plan::{Plan, Step};

pub fn emit<'f>(function: &Function<'f>, numbering: &Numbering<'f>, plan: &Plan<'f>) {
    let (speller, mut retains) = (Speller::new(function), 0);
    let mut explain = |step, near: Instruction<'f>| {
        let (id, reason) = match step {
            Step::Release(_) | Step::ReleaseUnpicked(_) => return,
            Step::RetainBorrowed(id) => (id, "it is handed over, but only borrowed"),
            Step::Retain(id) if numbering.kind(id) == Kind::Select => {
                (id, "it, or what it picks from, is borrowed or still needed")
            }
            Step::Retain(id) => (id, "it is handed over, but still needed"),
        };
        retains += 1;
        let remark = Remark::passed("Retained", near.location()).text("retains ");
        function.emit(
            &remark.fact("Value", speller.spell(numbering.value(id))).text(": ").text(reason),
        );
    };
    plan.steps.iter().for_each(|&(before, step)| explain(step, numbering.instruction(before)));
    for arrival in &plan.arrivals {
        for rung in &arrival.ladder.rungs {
            let (from, _) = arrival.edges[arrival.ladder.entrances(rung).start][0];
            rung.steps.iter().for_each(|&step| explain(step, from.terminator()));
        }
    }

    let mut cleanups = plan.throwing.len();
    if plan.cleanup.is_none() {
        for call in plan.throwing.iter().map(|&id| numbering.instruction(id)) {
            let words = "references leak if this call throws, as the function has no personality";
            function.emit(&Remark::missed("NoPersonality", call.location()).text(words));
        }
        cleanups = 0;
    }
    let steps = plan.steps.len() + plan.ladders().map(|ladder| ladder.size).sum::<usize>();
    let summary = Remark::passed("Placed", None)
        .text("placed ")
        .count("Retains", retains, "retain")
        .text(" and ")
        .count("Releases", steps - retains, "release")
        .text(", and gave ")
        .count("Cleanups", cleanups, "call")
        .text(" a cleanup");
    function.emit(&summary);
}
