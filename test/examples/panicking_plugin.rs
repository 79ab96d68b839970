//! A plugin whose only pass panics, to test how that is reported.

use ssapasses_ir::{
    Function, FunctionPass, PassEntry, PassMaker, Plugin, Preserved, export_plugin,
};

struct Panic;

impl FunctionPass for Panic {
    fn run(&mut self, function: &mut Function<'_>) -> Preserved {
        panic!("gave up on {} blocks", function.blocks().count());
    }
}

static PLUGIN: Plugin = Plugin {
    name: c"panicking",
    version: c"1",
    passes: &[PassEntry { name: c"panic-rs", make: PassMaker::Function(|_| Ok(Box::new(Panic))) }],
    at_pipeline_start: None,
};

export_plugin!(PLUGIN);
