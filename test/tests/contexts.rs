//! Liveness and async contexts: against slow and plain methods, and by resuming from them.

use std::fs;
use std::path::Path;

use ssapasses::ContextOptions;
use ssapasses::contexts::{Contexts, Why};
use ssapasses::inkwell::context::Context;
use ssapasses_test::checks::assert_contexts_are_classic;
use ssapasses_test::programs::source_file;
use ssapasses_test::random::{
    FUNCTIONS_PER_SEED, compile_runtime, flowing_module, runnable_module, seeds, wild_module,
};
use ssapasses_test::tools::{assert_same_text, build, opt, output, tool};

fn find(text: &str, options: &ContextOptions) -> Contexts {
    let context = Context::create();
    let module = ssapasses::parse(&context, "test", text.as_bytes()).unwrap();
    ssapasses::find_contexts(&module, options).unwrap()
}

/// Visits the promoted modules of some seeds. Every other seed's values have numbers for names.
fn for_each_random_module(usual_seeds: u64, visit: impl Fn(&Path)) {
    let folder = tempfile::tempdir().unwrap();
    for seed in seeds(usual_seeds) {
        for generate in [flowing_module, wild_module] {
            let (raw, file) =
                (folder.path().join("raw.ll"), folder.path().join(format!("seed-{seed}.bc")));
            fs::write(&raw, generate(seed, FUNCTIONS_PER_SEED)).unwrap();
            let passes =
                if seed.is_multiple_of(2) { "mem2reg" } else { "function(mem2reg),strip-nondebug" };
            output(opt(passes, &raw).arg("-o").arg(&file));
            visit(&file);
        }
    }
}

#[test]
fn contexts_are_those_of_the_classic_method() {
    for_each_random_module(6, |module| assert!(assert_contexts_are_classic(module) > 500));
}

#[test]
fn liveness_is_that_of_a_path_search() {
    for_each_random_module(6, |module| {
        let printed = opt("print<liveness-rs>,search-liveness", module)
            .arg("-disable-output")
            .output()
            .unwrap();
        let [searched, ours] = [printed.stdout, printed.stderr]
            .map(|text| String::from_utf8(text).unwrap().replace("liveness of", "define "));
        assert!(printed.status.success() && searched.contains("in: %"), "{ours}");
        assert_same_text(&searched, &ours, module);
    });
}

/// Before each call, fills every slot that is not in the call's context with junk. The programs
/// check each of their loads.
#[test]
fn slots_outside_a_context_may_be_lost() {
    let folder = tempfile::tempdir().unwrap();
    let runtime = compile_runtime(folder.path());
    for seed in seeds(3) {
        let text = runnable_module(seed, FUNCTIONS_PER_SEED)
            .replace("call i32 @choose()", "call i32 @choose() \"suspends\"");
        let contexts = find(&text, &ContextOptions::default().closed_world(true));
        let run = |also_needed: bool| {
            let (spoiled, count) = spoil_slots(&text, &contexts, also_needed);
            assert!(count > 1000, "seed {seed} spoils only {count} slots");
            let file = folder.path().join("spoiled.ll");
            fs::write(&file, spoiled).unwrap();
            build(&file, &[&runtime]).output().unwrap().status.success()
        };
        assert!(run(false), "seed {seed} needs a slot that is not in its context");
        assert!(seed != 0 || !run(true), "spoiling every slot goes unnoticed");
    }
}

/// Overwrites, after each site that calls `@choose`, some of the slots of the entry block.
fn spoil_slots(text: &str, contexts: &Contexts, also_needed: bool) -> (String, usize) {
    let (mut spoiled, mut count) = (String::new(), 0);
    let (mut functions, mut sites, mut block, mut slots) =
        (contexts.functions.iter(), &[][..], "", Vec::new());
    for line in text.lines() {
        spoiled.extend([line, "\n"]);
        if line.starts_with("define ") {
            (sites, slots) = (&functions.next().unwrap().sites[..], Vec::new());
        } else if let Some(label) = line.strip_suffix(':') {
            block = label;
        } else if let Some((name, _)) = line.split_once(" = alloca ").filter(|_| block == "b0") {
            slots.push(name);
        } else if line.contains("@choose() \"suspends\"") {
            let mut in_block = sites.iter().filter(|site| site.block[1..] == *block);
            let Some(site) = in_block.find(|site| site.callee.as_deref() == Some("choose")) else {
                continue;
            };
            let is_lost =
                |name: &&&str| also_needed || site.slots.iter().all(|slot| slot.name != ***name);
            for name in slots.iter().take(20).filter(is_lost) {
                spoiled += &format!("store i64 -1, ptr {name}\n");
                count += 1;
            }
        }
    }
    (spoiled, count)
}

/// Rebuilds `@f` to go on after its site from the context alone.
fn check_resuming(name: &str, stored: &[&str], recomputed: &[&str], slots: &[&str]) {
    let (source, folder) = (source_file(&format!("resume/{name}")), tempfile::tempdir().unwrap());
    let contexts = find(&fs::read_to_string(&source).unwrap(), &ContextOptions::default());
    let [site] = &contexts.functions[0].sites[..] else { panic!("{contexts}") };
    let live = |recomputable| {
        let chosen = site.live.iter().filter(move |value| value.recomputable == recomputable);
        Vec::from_iter(chosen.map(|value| &value.item.name[1..]))
    };
    assert_eq!((&live(false)[..], &live(true)[..]), (stored, recomputed));
    assert_eq!(Vec::from_iter(site.slots.iter().map(|slot| &slot.name[1..])), slots);

    let main = folder.path().join("main.o");
    output(tool("clang++").arg("-c").arg(source_file("resume/main.cpp")).arg("-o").arg(&main));
    let run = |passes: &str, dropped: &str| {
        let (mut opt, module) = (opt(passes, &source), folder.path().join("module.bc"));
        for (option, names) in [("stored", stored), ("recomputed", recomputed), ("slot", slots)] {
            let kept = names.iter().filter(|&&name| option == "recomputed" || name != dropped);
            opt.args(kept.map(|name| format!("-resume-{option}={name}")));
        }
        output(opt.arg("-verify-each").arg("-o").arg(&module));
        output(&mut build(&module, &[&main]))
    };
    let expected = run("verify", "");
    assert_eq!(run("resume", ""), expected);
    for dropped in stored.iter().chain(slots) {
        assert_ne!(run("resume", dropped), expected, "%{dropped} is not needed");
    }
}

#[test]
fn a_loop_resumes_from_its_context() {
    let stored = ["n", "step", "bias", "i", "mixed", "bonus"];
    check_resuming(
        "loop.ll",
        &stored,
        &["table", "scratch", "second", "limit", "square"],
        &["table"],
    );
}

#[test]
fn an_invoke_resumes_on_both_edges() {
    check_resuming("invoke.ll", &["x", "y", "normal", "thrown"], &["saved", "twice"], &["saved"]);
}

#[test]
fn a_long_chain_of_callers_is_cut_short() {
    const DEPTH: usize = 50_000;
    let callers = (1..=DEPTH)
        .map(|i| format!("define void @f{i}() {{\ncall void @f{}()\nret void\n}}\n", i - 1));
    let text = "declare void @f0() \"suspends\"\n".to_owned() + &String::from_iter(callers);
    let contexts = find(&text, &ContextOptions::default());
    let why = contexts.functions[DEPTH - 1].sites[0].why.as_ref().unwrap();
    assert_eq!((why.chain.len(), why.length as usize), (Why::MOST_STEPS, DEPTH));
    assert!(why.to_string().ends_with(
        "which is 49968 more calls from a function that has the attribute \"suspends\""
    ));
}
