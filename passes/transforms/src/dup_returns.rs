//! `dup-returns-rs` copies a shared `ret` into the blocks that end in a tail call, so that a code
//! generator can turn the call into a jump.
//!
//! ```text
//! left: %a = tail call i32 @f()               left: %a = tail call i32 @f()
//!       br label %exit                   =>         ret i32 %a
//! exit: %p = phi i32 [%a, %left], ...         exit: %p = phi i32 ...
//!       ret i32 %p                                  ret i32 %p
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes=dup-returns-rs`. Requires valid IR; preserves
//! nothing of a function that it changes.

use ssapasses_ir::{
    Block, Call, Flag, Function, FunctionPass, Instruction, IntrinsicKind, Kind, Place, Preserved,
    Remark, TailKind, Value,
};
use ssapasses_tables::List;

use crate::{CfgEditor, Copies, parameters};

/// The most blocks and instructions that may lie between a call and its `ret`.
const LONGEST_WAY: usize = 64;

/// The pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct DupReturns;

impl DupReturns {
    /// Checks that there are no parameters.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        parameters::parse(text, &mut []).map(|()| Self)
    }
}

impl FunctionPass for DupReturns {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        if function.has_one_block() {
            return Preserved::All;
        }
        let calls =
            function.blocks_with_terminators().filter_map(|block| last_call(function, block));
        let calls = List::from_iter_in(calls, function.arena());
        if calls.is_empty() || function.has_true_attribute("disable-tail-calls") {
            return Preserved::All;
        }
        let wants_remarks = function.wants_remarks();
        let mut editor = CfgEditor::new(function);
        for call in calls {
            let Some(way) = way_to_return(editor.function(), call.block()) else { continue };
            let verdict = check(&mut editor, call, &way);
            if wants_remarks {
                editor.function().emit(&remark(call, verdict));
            }
            if verdict.is_ok() {
                duplicate(&mut editor, &way);
            }
        }
        editor.finish()
    }
}

/// Whether a code generator looks past an instruction for the `ret`.
fn is_free(instruction: Instruction) -> bool {
    use IntrinsicKind::*;
    matches!(instruction.intrinsic(), LifetimeEnd | FakeUse | Droppable)
}

fn last_call<'f>(function: &Function<'f>, block: Block<'f>) -> Option<Call<'f>> {
    block.jump_target()?;
    let last = function.body_backwards(block).find(|&instruction| !is_free(instruction))?;
    last.as_call().filter(|call| call.tail_kind() == TailKind::Tail)
}

/// The blocks from `start` to a `ret`, if the others do nothing but hand values on.
fn way_to_return<'f>(function: &Function<'f>, start: Block<'f>) -> Option<Vec<Block<'f>>> {
    let (mut way, mut length) = (vec![start], 0);
    loop {
        let block = way.last()?.jump_target()?;
        way.push(block);
        for instruction in function.instructions(block) {
            length += 1;
            match instruction.kind() {
                _ if length > LONGEST_WAY => return None,
                Kind::Return => return Some(way),
                Kind::Phi | Kind::BitCast | Kind::ExtractValue | Kind::Branch => {}
                _ if is_free(instruction) => {}
                _ => return None,
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Obstacle {
    OtherValue,
    OtherExtension,
}

fn check<'f>(
    editor: &mut CfgEditor<'_, 'f>,
    call: Call<'f>,
    way: &[Block<'f>],
) -> Result<(), Obstacle> {
    let mut copies = Copies::new(editor.function().arena());
    way.array_windows().for_each(|&[from, to]| editor.cross(&mut copies, from, to));
    let Some(returned) = way[way.len() - 1].terminator().operands().next() else { return Ok(()) };
    let source = |&value: &Value<'f>| {
        let part = value.as_instruction().filter(|it| way[1..].contains(&it.block()))?;
        matches!(part.kind(), Kind::BitCast | Kind::ExtractValue)
            .then(|| copies.of(part.operand(0)))
    };
    let sources = std::iter::successors(Some(copies.of(returned)), source);
    let value = sources.take(LONGEST_WAY).last().unwrap_or(returned);

    let gives_back = |index| {
        let is_destination = index == 0 && call.intrinsic() == IntrinsicKind::Memory;
        call.operand(index) == value
            && (is_destination || call.has_flag(Place::Argument(index), Flag::Returned))
    };
    let differs = |flag| {
        editor.function().symbol().has_flag(Place::Result, flag)
            != call.has_flag(Place::Result, flag)
    };
    if value.is_undefined() {
        Ok(())
    } else if value != call.result() && !(0..call.argument_count()).any(gives_back) {
        Err(Obstacle::OtherValue)
    } else if [Flag::ZExt, Flag::SExt, Flag::InReg].into_iter().any(differs) {
        Err(Obstacle::OtherExtension)
    } else {
        Ok(())
    }
}

fn duplicate<'f>(editor: &mut CfgEditor<'_, 'f>, way: &[Block<'f>]) {
    let mut copies = Copies::new(editor.function().arena());
    for &[from, to] in way.array_windows() {
        editor.cross(&mut copies, from, to);
        let body = Vec::from_iter(editor.function().body_backwards(to));
        // Returning ends every lifetime.
        let is_needed = |it: &Instruction| {
            it.kind() != Kind::Phi && it.intrinsic() != IntrinsicKind::LifetimeEnd
        };
        for instruction in body.into_iter().rev().filter(is_needed) {
            editor.copy_into(way[0], instruction, &mut copies);
        }
    }
    editor.return_from(way[0], way[way.len() - 1].terminator(), &mut copies);
    for &block in way[1..].iter().take_while(|block| !block.has_predecessors()) {
        editor.retire(block);
    }
}

fn remark<'f>(call: Call<'f>, verdict: Result<(), Obstacle>) -> Remark<'f> {
    let shares = |name| {
        Remark::missed(name, call.location()).text("this tail call keeps the shared return: ")
    };
    match verdict {
        Ok(()) => Remark::passed("Duplicated", call.location())
            .text("this tail call now has a return of its own"),
        Err(Obstacle::OtherValue) => {
            shares("OtherValue").text("the function returns something else than its result")
        }
        Err(Obstacle::OtherExtension) => {
            shares("OtherExtension").text("the two results differ in zeroext, signext or inreg")
        }
    }
}
