//! Spells values and types as printed IR does.

use std::cell::OnceCell;
use std::{fmt, iter};

use ssapasses_tables::Map;

use crate::ffi::{Sink, Text};
use crate::{Function, Type, Value};

unsafe extern "C" {
    safe fn ssap_print_type(ty: Type, out: Sink<Text>);
    safe fn ssap_print_name(value: Value, out: Sink<Text>);
    fn ssap_print_value(value: Value, out: Sink<Text>);
    safe fn ssap_takes_number(value: Value) -> bool;
}

impl fmt::Display for Type<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut printed = String::new();
        ssap_print_type(*self, Sink::new(&mut |text: Text| printed = text.to_string_lossy()));
        // Away from its module, a struct that has only a number is printed with its address.
        let mut pieces = printed.split("%\"type 0x");
        formatter.write_str(pieces.next().unwrap_or_default())?;
        pieces.try_for_each(|piece| {
            write!(formatter, "%<unnamed>{}", piece.split_once('"').map_or("", |(_, rest)| rest))
        })
    }
}

impl Value<'_> {
    /// The value's name without its `%` or `@`, in quotes and escaped where it has to be.
    pub fn printed_name(self) -> Option<String> {
        let mut printed = None;
        ssap_print_name(self, Sink::new(&mut |text: Text| printed = Some(text.to_string_lossy())));
        printed
    }

    /// An instruction or an argument as printed IR has it, on one line. This visits the whole module.
    pub fn printed(self) -> String {
        assert!(!self.as_instruction().is_some_and(|it| it.is_erased()), "the value was erased");
        let mut printed = String::new();
        // SAFETY: checked above.
        unsafe {
            ssap_print_value(self, Sink::new(&mut |text: Text| printed = text.to_string_lossy()))
        };
        Vec::from_iter(printed.lines().map(str::trim)).join(" ")
    }
}

/// Spells the values of one function. LLVM would number them all again for each.
pub struct Speller<'a, 'f> {
    function: &'a Function<'f>,
    numbers: OnceCell<Map<'f, Value<'f>, usize>>,
}

impl<'a, 'f> Speller<'a, 'f> {
    /// A speller for the function as it is.
    pub fn new(function: &'a Function<'f>) -> Self {
        Self { function, numbers: OnceCell::new() }
    }

    /// `%name` or `%7`, for an argument, a block, or an instruction with a result.
    pub fn spell(&self, value: Value<'f>) -> String {
        match value.printed_name() {
            Some(name) => ["%", &name].concat(),
            None => format!("%{}", self.numbers.get_or_init(|| self.number())[&value]),
        }
    }

    fn number(&self) -> Map<'f, Value<'f>, usize> {
        let function = self.function;
        let contents = function.blocks().flat_map(|block| {
            iter::once(block.as_value())
                .chain(function.instructions(block).map(|next| next.result()))
        });
        let capacity = 4 * function.block_id_limit();
        let mut numbers =
            Map::with_capacity_and_hasher_in(capacity, Default::default(), function.arena());
        numbers.extend(
            function.arguments().chain(contents).filter(|&value| ssap_takes_number(value)).zip(0..),
        );
        numbers
    }
}
