//! Says of each loop that its latch was folded, or why not.

use ssapasses_ir::{Block, Function, Loop, Remark};

use super::legality::Obstacle;

pub fn about<'f>(
    function: &Function<'f>,
    of: Loop<'f>,
    verdict: Result<Block<'f>, Obstacle<'f>>,
) -> Remark<'f> {
    let location = function.loop_location(of);
    let name_latch = |remark: Remark<'f>| match of.header().name().as_str() {
        "" => remark.text("the latch of a loop"),
        header => remark.text("the latch of loop '").fact("Header", header).text("'"),
    };
    let obstacle = match verdict {
        Ok(_) => {
            return name_latch(Remark::passed("Folded", location))
                .text(" was folded into its exit test");
        }
        Err(obstacle) => obstacle,
    };
    let stays = |name| name_latch(Remark::missed(name, location)).text(" stays: ");
    match obstacle {
        Obstacle::SeveralBackEdges => {
            stays("SeveralBackEdges").text("the loop has several back edges")
        }
        Obstacle::NoJump(latch) if latch.successors().any(|next| !of.contains(next)) => {
            stays("AlreadyExits").text("it is an exit test already")
        }
        Obstacle::NoJump(_) => stays("NoJump").text("it does not end in a plain jump"),
        Obstacle::AddressTaken => stays("AddressTaken").text("its address is taken"),
        Obstacle::SeveralPredecessors => {
            stays("SeveralPredecessors").text("several edges lead to it")
        }
        Obstacle::NoExitTest => stays("NoExitTest")
            .text("the block above it does not end in a br that can leave the loop"),
        Obstacle::Instruction(culprit) => stays("NotAnIncrement")
            .text("it holds more than increments and integer casts")
            .blame(culprit),
        Obstacle::TooManyIncrements(count) => stays("TooManyIncrements")
            .text("it holds ")
            .count("Increments", count as usize, "increment")
            .text("; try ")
            .fact("Suggestion", format!("latch-fold-rs<max-increments={count}>")),
        Obstacle::UsedOutside(increment) => stays("UsedOutside")
            .text("the loop has several exits, and what it increments is also used outside")
            .blame(increment),
    }
}
