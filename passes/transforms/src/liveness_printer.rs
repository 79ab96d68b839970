//! `print<liveness-rs>` shows the values that are live into and out of each block.
//!
//! ```text
//! liveness of @f
//!   %entry
//!     in: %x
//!     out: %x %sum
//! ```
//!
//! `opt -load-pass-plugin=libssapasses.so -passes='print<liveness-rs>' -disable-output`. Requires
//! valid IR; changes nothing.

use std::io::{self, BufWriter, Write};

use ssapasses_analysis::{Liveness, Numbering, ValueId};
use ssapasses_ir::{Function, FunctionPass, Preserved, Speller};

use crate::parameters;

/// The pass.
#[derive(Clone, Copy, Debug, Default)]
pub struct LivenessPrinter;

impl LivenessPrinter {
    /// Checks that there are no parameters.
    pub fn from_parameters(text: &str) -> Result<Self, String> {
        parameters::parse(text, &mut []).map(|()| Self)
    }
}

impl FunctionPass for LivenessPrinter {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        // If standard error is closed, there is nowhere to say so.
        _ = print(function, &mut BufWriter::new(io::stderr().lock()));
        Preserved::All
    }

    fn is_required(&self) -> bool {
        true
    }

    fn bytes_per_block(&self) -> usize {
        1024
    }
}

fn print(function: &Function, out: &mut impl Write) -> io::Result<()> {
    let (numbering, speller) = (Numbering::new(function), Speller::new(function));
    let mut liveness = Liveness::new(&numbering);
    let spell_all = |mut ids: Vec<ValueId>| -> String {
        numbering.sort_by_layout(&mut ids);
        ids.into_iter().flat_map(|id| [" ".into(), speller.spell(numbering.value(id))]).collect()
    };
    match function.as_value().printed_name() {
        Some(name) => writeln!(out, "liveness of @{name}")?,
        None => writeln!(out, "liveness of an unnamed function")?,
    }
    for block in function.blocks() {
        let label = speller.spell(block.as_value());
        if !numbering.is_reachable(block.id()) {
            writeln!(out, "  {label} is unreachable")?;
            continue;
        }
        let (mut live_in, mut live_out) = (Vec::new(), Vec::new());
        liveness.for_each_live_in(block.id(), |id| live_in.push(id));
        liveness.for_each_live_out(block.id(), |id| live_out.push(id));
        writeln!(out, "  {label}\n    in:{}\n    out:{}", spell_all(live_in), spell_all(live_out))?;
    }
    out.flush()
}
