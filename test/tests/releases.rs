//! Seeded random functions under `place-releases-rs`, run against a runtime that counts.

use std::fs;

use ssapasses_test::checks::assert_debug_info_decides_nothing_in;
use ssapasses_test::random::{
    FUNCTIONS_PER_SEED, PLACE_RELEASES, compile_runtime, counted_module, seeds,
};
use ssapasses_test::tools::{assert_same_text, build, opt, output};

#[test]
fn each_reference_is_released_once_and_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let [module, placed] = ["module.ll", "placed.ll"].map(|name| folder.path().join(name));
    let runtime = compile_runtime(folder.path());
    for seed in seeds(20) {
        fs::write(&module, counted_module(seed, FUNCTIONS_PER_SEED)).unwrap();
        let prelude = ["mem2reg", "mem2reg,lcssa", "mem2reg,simplifycfg"][seed as usize % 3];
        let passes = format!("{prelude},{PLACE_RELEASES}");
        let text = output(opt(&passes, &module).args(["-verify-each", "-S"]));
        let twice = output(opt(&format!("{passes},{PLACE_RELEASES}"), &module).arg("-S"));
        assert_same_text(&text, &twice, &module);

        let run = |text: &str| {
            fs::write(&placed, text).unwrap();
            let outcome = build(&placed, &[&runtime]).output().unwrap();
            (outcome.status.success(), String::from_utf8_lossy(&outcome.stderr).into_owned())
        };
        assert_eq!(run(&text), (true, String::new()), "seed {seed}");
        if seed == 0 {
            // The runtime has teeth.
            let without = |name| text.replace(&format!("call void @{name}("), "call void @look(");
            assert_eq!(run(&without("retain")).1, "use after release\n");
            assert_eq!(run(&without("release")).1, "leak\n");
            let none_live = text.replace("call void @audit(", "call void @audit(i32 0, ");
            assert_eq!(run(&none_live).1, "held after its last use\n");
        }
    }
}

#[test]
fn debug_info_decides_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [raw, module] = ["raw.ll", "module.ll"].map(|name| folder.path().join(name));
    for seed in seeds(3) {
        fs::write(&raw, counted_module(seed, FUNCTIONS_PER_SEED)).unwrap();
        output(opt("function(mem2reg),debugify", &raw).arg("-o").arg(&module));
        assert_debug_info_decides_nothing_in(PLACE_RELEASES, &module);
    }
}
