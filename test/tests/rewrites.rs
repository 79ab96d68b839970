//! The five passes that reshape control flow, on seeded random functions that give them work.

use std::fs;
use std::path::Path;

use ssapasses_test::checks::{assert_debug_info_decides_nothing_in, assert_loops_are_in_form};
use ssapasses_test::random::{
    FUNCTIONS_PER_SEED, act_out_records, compile_runtime, idiomatic_module, seeds,
};
use ssapasses_test::tools::{build, opt, output};

/// Each pass, a remark of its, and how often a seed has to bring that about.
const TRIGGERS: &[(&str, &str, usize)] = &[
    ("loop-simplify-rs", "added ", 40),
    ("prune-cfg-rs", " and 1 loop", 5),
    ("merge-ifs-rs", "merged this if", 30),
    ("split-callsites-rs", "was split in", 30),
    ("dup-returns-rs", "a return of its own", 30),
];

fn write_module(seed: u64, to: &Path) {
    fs::write(to, idiomatic_module(seed, FUNCTIONS_PER_SEED)).unwrap();
    output(opt("mem2reg", to).args(["-S", "-o"]).arg(to));
}

#[test]
fn programs_and_debuggers_behave_as_before() {
    let folder = tempfile::tempdir().unwrap();
    let [module, after] = ["module.ll", "after.ll"].map(|name| folder.path().join(name));
    let runtime = compile_runtime(folder.path());
    let run = |passes: &str| {
        let outcome = opt(passes, &module)
            .args(["-verify-each", "-S", "-pass-remarks=-rs"])
            .output()
            .unwrap();
        let [text, remarks] =
            [outcome.stdout, outcome.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(outcome.status.success(), "{passes}: {remarks}");
        fs::write(&after, act_out_records(&text)).unwrap();
        (output(&mut build(&after, &[&runtime])), remarks)
    };
    for seed in seeds(2) {
        write_module(seed, &module);
        let (before, _) = run("verify");
        for &(pass, remark, least) in TRIGGERS {
            let (printed, remarks) = run(pass);
            let count = remarks.matches(remark).count();
            println!("seed {seed}: {pass} fires {count} times");
            assert!(printed == before && count >= least, "seed {seed}: {pass} fires {count} times");
        }
        let all = Vec::from_iter(TRIGGERS.iter().map(|&(pass, ..)| pass)).join(",");
        assert!(run(&format!("{all},{all}")).0 == before, "seed {seed}");
    }
}

#[test]
fn loops_end_up_in_form_and_debug_info_decides_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for seed in seeds(5) {
        write_module(seed, file.path());
        assert!(assert_loops_are_in_form(file.path()) > 50);
        TRIGGERS
            .iter()
            .for_each(|(pass, ..)| assert_debug_info_decides_nothing_in(pass, file.path()));
    }
}
