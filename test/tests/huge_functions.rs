//! Generated functions of every shape: right, and within a small stack. The benchmark times them.

use std::path::Path;
use std::{fs, thread};

use ssapasses::EmittedRemark;
use ssapasses::inkwell::context::Context;
use ssapasses_test::checks::assert_contexts_are_classic;
use ssapasses_test::peers::{CONTEXTS, LATCH_FOLD, MEM2REG, MERGE_BLOCKS, RELEASES, opt_for_peers};
use ssapasses_test::shapes::{self, Shape};
use ssapasses_test::tools::{
    CFG_EDITS, assert_same_as_stock, assert_same_text, count_blocks, opt, output,
};

#[test]
fn the_text_is_stocks() {
    let folder = tempfile::tempdir().unwrap();
    // The first size gets dense phi placement, and the second sparse.
    for (shape, n) in shapes::all()
        .filter(|shape| shape.peer == MEM2REG)
        .flat_map(|shape| [(shape, 12), (shape, 601)])
    {
        let file = folder.path().join(format!("{}-{n}.ll", shape.name));
        fs::write(&file, shape.module(n)).unwrap();
        let promoted = assert_same_as_stock(&file);
        assert!(!promoted.contains("alloca"), "{}", shape.name);
        assert_eq!(promoted.matches(" = phi ").count(), (shape.result)(n), "{}", shape.name);
    }
}

#[test]
fn control_flow_ends_up_as_stocks() {
    const SIZE: usize = 300;
    let file = tempfile::NamedTempFile::new().unwrap();
    for shape in shapes::all().filter(|shape| [MERGE_BLOCKS, LATCH_FOLD].contains(&shape.peer)) {
        fs::write(&file, shape.module(SIZE)).unwrap();
        let ours = format!("require<loops>,{},check-cached", shape.peer.ours);
        let [before, stock, ours] = ["verify", shape.peer.stock, &ours]
            .map(|passes| output(opt_for_peers(passes, file.path()).arg("-S")));
        assert_same_text(&stock, &ours, Path::new(shape.name));
        assert_eq!(
            count_blocks(&before) - count_blocks(&ours),
            (shape.result)(SIZE),
            "{}",
            shape.name
        );
    }
}

#[test]
fn contexts_are_classic_and_fit_a_small_stack() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for &shape in shapes::all().filter(|shape| shape.peer == CONTEXTS) {
        fs::write(&file, shape.module(700)).unwrap();
        assert_eq!(assert_contexts_are_classic(file.path()), (shape.result)(700), "{}", shape.name);
        run_on_small_stack(shape, 50_000, CONTEXTS.ours);
    }
}

#[test]
fn the_other_passes_do_their_work_on_a_small_stack() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (&shape, sign) in shapes::all().filter_map(|shape| Some((shape, shape.sign?))) {
        fs::write(&file, shape.module(300)).unwrap();
        let count = |passes| output(opt(passes, file.path()).arg("-S")).matches(sign).count();
        let change = count(shape.peer.ours).abs_diff(count("no-op-module"));
        assert_eq!(change, (shape.result)(300), "{}", shape.name);
        run_on_small_stack(shape, 20_000, shape.peer.ours);
    }
}

#[test]
fn quadratic_releases_are_refused() {
    let exit = |i| {
        format!(
            "%o{i} = call \"owned\" ptr %f()\nbr i1 %c, label %r{i}, label %b{i}\nr{i}:\nret void\nb{i}:\n"
        )
    };
    let look = |i| format!("call void %f(ptr %o{i})\n");
    let body = String::from_iter((0..3000).map(exit).chain((0..3000).map(look)));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("define void @f(ptr %f, i1 %c) {{\n{body}ret void\n}}")).unwrap();
    let outcome = opt(RELEASES.ours, file.path()).arg("-disable-output").output().unwrap();
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("releases; let exits share a block"));
    assert!(!outcome.status.success());
}

/// Parses and transforms on a thread with a 2 MiB stack, and returns the remarks.
fn run_on_small_stack(shape: Shape, n: usize, pipeline: &'static str) -> Vec<EmittedRemark> {
    let run = move || {
        let (context, text) = (Context::create(), shape.module(n));
        let module = ssapasses::parse(&context, shape.name, text.as_bytes()).unwrap();
        ssapasses::run_with_remarks(&module, pipeline).unwrap().remarks
    };
    thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap()
}

#[test]
fn a_deep_tree_is_updated_on_a_small_stack() {
    let pipeline = "function(require<loops>,merge-blocks-rs)";
    let remarks = run_on_small_stack(shape("diamonds_in_a_loop"), 100_000, pipeline);
    assert_eq!(remarks[0].message, "merged away 100000 blocks and folded 0 phis");
}

fn promote_on_small_stack(shape: Shape, n: usize, pipeline: &'static str) {
    let remarks = run_on_small_stack(shape, n, pipeline);
    let [promoted] = &remarks[..] else { panic!("{}: {remarks:?}", shape.name) };
    let phis = format!(" with {} phi", (shape.result)(n));
    assert!(promoted.message.contains(&phis), "{}: {}", shape.name, promoted.message);
}

fn shape(name: &str) -> Shape {
    *shapes::all().find(|shape| shape.name == name).unwrap()
}

#[test]
fn a_million_blocks_fit_a_small_stack() {
    promote_on_small_stack(shape("long_lived"), 500_000, "mem2reg-rs");
}

#[test]
fn deep_nests_fit_a_small_stack() {
    for name in
        ["nested_scopes", "nested_loops", "idle_nested_loops", "nested_pointers", "copy_chain"]
    {
        promote_on_small_stack(shape(name), 100_000, "mem2reg-rs<hoist;lifetimes>");
    }
}

/// Deep in the dominator tree, proofs that a value is not `poison` take another route.
#[test]
fn phis_fold_as_stocks_do_at_any_depth() {
    let cases = [
        ("", false),
        ("%t = icmp eq i32 %x, 0\nbr i1 %t, label %on, label %off\noff:\nret i32 0\non:", true),
        ("switch i32 %v, label %on []\non:", true),
        ("br i1 %c, label %t, label %on\nt:\nswitch i32 %x, label %on []\non:", false),
        ("br label %on\non:\ncall void @llvm.assume(i1 true) [\"noundef\"(i32 %x)]", true),
    ];
    let file = tempfile::NamedTempFile::new().unwrap();
    for ((proof, folds), depth) in cases.into_iter().flat_map(|case| [(case, 2), (case, 300)]) {
        let chain: String = (0..depth).map(|i| format!("br label %b{i}\nb{i}:\n")).collect();
        let function = format!(
            "define i32 @f(i1 %c, i32 %x) {{\n%s = alloca i32\n%v = add i32 %x, 1\n{proof}\n{chain}\
             br i1 %c, label %set, label %join\nset:\nstore i32 %v, ptr %s\nbr label %join\n\
             join:\n%r = load i32, ptr %s\nret i32 %r\n}}"
        );
        fs::write(&file, function).unwrap();
        assert_eq!(!assert_same_as_stock(file.path()).contains("phi"), folds, "{proof}");
    }
}

#[test]
fn assumptions_stop_at_their_limit() {
    let load = |i| format!("%l{i} = load ptr, ptr %s, !nonnull !{{}}, !noundef !{{}}\n");
    let reload = |i| format!("%p{i} = call ptr %get()\nstore ptr %p{i}, ptr %s\n{}", load(i));
    let body: String = (0..4100).map(reload).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("define void @f(ptr %get) {{\n%s = alloca ptr\n{body}ret void\n}}"))
        .unwrap();
    let promoted = output(opt("mem2reg-rs", file.path()).arg("-S"));
    assert_eq!(promoted.matches("call void @llvm.assume").count(), 4096);
    assert!(!promoted.contains("load"));
}

/// Wide phis are edited through an index.
#[test]
fn wide_phis_follow_every_edit() {
    const CASES: usize = 300;
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, shape("cases_in_two_parts").module(CASES)).unwrap();
    let mut opt = opt("function(split-all,skip-jumps,skip-jumps,delete-unreachable)", file.path());
    opt.arg("-load-pass-plugin").arg(&*CFG_EDITS);
    let edited = output(opt.args(["-verify-each", "-S"]));
    assert!(count_blocks(&edited) < 3 * CASES);
    let phi = edited.lines().find(|line| line.contains(" = phi ")).unwrap();
    for case in 1..CASES {
        let from = [
            format!("[ {case}, %a{case}"),
            format!("[ {case}, %b{case}"),
            format!("[ {case}, %entry"),
        ];
        assert!(from.iter().any(|entry| phi.contains(entry)), "case {case} is lost: {phi}");
    }
}
