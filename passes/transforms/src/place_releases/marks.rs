//! The attributes through which a front end speaks of ownership.

use ssapasses_ir::{Call, Function, Kind, Place, Value};
use ssapasses_tables::List;

const OWNED: &str = "owned";

/// On a function or a call whose references are counted already. The calls have it too, as they
/// may be inlined into a function that has not.
pub const PLACED: &str = "releases-placed";

fn owns(call: Call, place: Place) -> bool {
    call.has_attribute_at(place, OWNED) && !call.has_own_attribute(PLACED)
}

/// Whether the caller gets a reference with the result.
pub fn gives(call: Call) -> bool {
    owns(call, Place::Result)
}

/// Whether the callee takes a reference with an operand.
pub fn takes(call: Call, operand: u32) -> bool {
    operand < call.argument_count() && owns(call, Place::Argument(operand))
}

pub fn returns_owned(function: &Function) -> bool {
    function.symbol().has_attribute_at(Place::Result, OWNED)
}

pub fn owned_arguments<'f>(function: &Function<'f>) -> impl Iterator<Item = Value<'f>> {
    let is_owned =
        |&(index, _): &_| function.symbol().has_attribute_at(Place::Argument(index), OWNED);
    (0..).zip(function.arguments()).filter(is_owned).map(|(_, argument)| argument)
}

/// The values that a call gives or takes.
pub fn exchanged(call: Call<'_>) -> impl Iterator<Item = Value<'_>> {
    let taken = (0..call.argument_count()).filter(move |&index| takes(call, index));
    taken.map(move |index| call.operand(index)).chain(gives(call).then(|| call.result()))
}

/// Each value that changes hands, with the argument or instruction where it does.
pub fn marked_values<'f>(function: &Function<'f>) -> List<'f, (Value<'f>, Value<'f>)> {
    let mut marked = List::new_in(function.arena());
    if function.symbol().has_attribute(PLACED) {
        return marked;
    }
    marked.extend(owned_arguments(function).map(|argument| (argument, argument)));
    for call in function.calls() {
        marked.extend(exchanged(call).map(|value| (value, call.result())));
    }
    if returns_owned(function) {
        let exits = function.blocks().map(|block| block.terminator());
        for exit in exits.filter(|exit| exit.kind() == Kind::Return) {
            marked.extend(exit.operands().map(|value| (value, exit.result())));
        }
    }
    marked
}

pub fn mark_as_placed(function: &mut Function) {
    function.add_attribute(PLACED);
    function.calls().into_iter().for_each(|call| mark_call_as_placed(function, call));
}

pub fn mark_call_as_placed<'f>(function: &mut Function<'f>, call: Call<'f>) {
    if exchanged(call).next().is_some() {
        function.add_call_attribute(call, PLACED);
    }
}
