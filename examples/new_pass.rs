//! A whole plugin with one pass, which erases arithmetic that nothing uses.
//!
//! Build it as a `cdylib` that depends on `ssapasses-ir`, and run it with
//! `opt -load-pass-plugin=libnew_pass.so -passes=dead-arithmetic`.

use ssapasses_ir::{
    Function, FunctionPass, Kind, PassEntry, PassMaker, Plugin, Preserved, export_plugin,
};

struct DeadArithmetic;

impl FunctionPass for DeadArithmetic {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        let mut preserved = Preserved::All;
        // From last to first, so that erasing one can leave the one before it unused.
        let all = Vec::from_iter(function.blocks().flat_map(|block| function.instructions(block)));
        for instruction in all.into_iter().rev() {
            if instruction.kind() == Kind::SimpleArithmetic
                && function.has_use_count(instruction, 0)
            {
                function.erase(instruction);
                preserved = Preserved::Cfg;
            }
        }
        preserved
    }
}

static PLUGIN: Plugin = Plugin {
    name: c"new-pass",
    version: c"1",
    passes: &[PassEntry {
        name: c"dead-arithmetic",
        make: PassMaker::Function(|_parameters| Ok(Box::new(DeadArithmetic))),
    }],
    at_pipeline_start: None,
};

export_plugin!(PLUGIN);
