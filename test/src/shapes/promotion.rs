//! Shapes for mem2reg. The result of each is how many phis promotion leaves.

use super::{Shape, each, enter, leave_if, shapes};
use crate::peers::MEM2REG;

shapes! {
    PROMOTION for MEM2REG,
    long_lived: |n| n,
    short_lived: |n| n,
    uninitialised: |n| n,
    same_constant: |_| 0,
    long_prefix: |_| 1,
    fallthrough_switch: |n| n,
    nested_pointers: |_| 0,
    nested_pointers_in_diamonds: |_| 0,
    copy_chain: |_| 0,
    described_stores: |_| 0,
    wide_join: |_| 1,
    nested_scopes: |n| n,
    nested_loops: |n| n,
    idle_nested_loops: |_| 0,
    loops_in_a_row: |n| n,
    continues: |n| n + 1,
    shared_landing_pad: |n| n + 1,
    state_machine: |n| n,
    threaded_interpreter: |n| n + 1,
    lifetime_markers: |_| 1,
}

fn slots(n: usize) -> String {
    each(0..n, |i| format!("%v{i} = alloca i32\n"))
}

fn set(i: usize, value: impl std::fmt::Display) -> String {
    format!("store i32 {value}, ptr %v{i}\n")
}

fn read(i: usize) -> String {
    read_as(i, &format!("l{i}"))
}

fn read_as(i: usize, name: &str) -> String {
    format!("%{name} = load i32, ptr %v{i}\ncall void @use(i32 %{name})\n")
}

fn maybe(i: usize, statement: &str) -> String {
    leave_if(&format!("j{i}"), &format!("t{i}")) + statement + &enter(&format!("j{i}"))
}

/// Sets variable `i` in both arms of an if, so that no store dominates the join.
fn either(i: usize) -> String {
    let (first, second) = (set(i, 1), set(i, 2));
    let branch = leave_if(&format!("e{i}"), &format!("t{i}"));
    format!("{branch}{first}br label %j{i}\ne{i}:\n{second}br label %j{i}\nj{i}:\n")
}

fn switch(n: usize, default: &str) -> String {
    format!(
        "switch i32 %x, label %{default} [\n{}]\n",
        each(0..n, |i| format!("i32 {i}, label %k{i}\n"))
    )
}

/// Every variable is live through every branch.
fn long_lived(n: usize) -> String {
    slots(n)
        + &each(0..n, |i| set(i, 0))
        + &each(0..n, |i| maybe(i, &set(i, "%x")))
        + &each(0..n, read)
}

fn short_lived(n: usize) -> String {
    slots(n) + &each(0..n, |i| set(i, 0) + &maybe(i, &set(i, "%x")) + &read(i))
}

/// Each phi has an `undef` entry, and could fold if `%x` were known not to be `poison`.
fn uninitialised(n: usize) -> String {
    slots(n) + &each(0..n, |i| maybe(i, &set(i, "%x")) + &read(i))
}

/// Each phi folds only after the one before it.
fn same_constant(n: usize) -> String {
    slots(1) + &set(0, 0) + &each(0..n, |i| maybe(i, &set(0, 0))) + &read(0)
}

/// One block loads and stores the slot, after a long run of other code.
fn long_prefix(n: usize) -> String {
    let prefix = each(0..n, |i| format!("call void @use(i32 {i})\n"));
    let accesses = each(0..n, |i| read_as(0, &format!("l{i}"))) + &set(0, "%x");
    slots(1) + &set(0, 0) + &enter("loop") + &prefix + &accesses + &leave_if("loop", "done")
}

fn fallthrough_switch(n: usize) -> String {
    let case = |i| read_as(0, &format!("l{i}")) + &set(0, i + 1) + &enter(&format!("k{}", i + 1));
    slots(1)
        + &set(0, 0)
        + &switch(n, &format!("k{n}"))
        + "k0:\n"
        + &each(0..n, case)
        + &read_as(0, "last")
}

/// Each round frees one more slot.
fn nested_pointers(n: usize) -> String {
    pointer_chain(n, |_, store| store.to_owned())
}

/// The same, but every round needs a phi.
fn nested_pointers_in_diamonds(n: usize) -> String {
    pointer_chain(n, |i, store| store.to_owned() + &maybe(i, store))
}

fn pointer_chain(n: usize, link: fn(usize, &str) -> String) -> String {
    let pointers = each(1..=n, |i| format!("%v{i} = alloca ptr\n"));
    let links = each(1..=n, |i| link(i, &format!("store ptr %v{}, ptr %v{i}\n", i - 1)));
    let address = |i| if i == n { format!("%v{n}") } else { format!("%a{i}") };
    let loads = each((0..n).rev(), |i| format!("%a{i} = load ptr, ptr {}\n", address(i + 1)));
    slots(1)
        + &pointers
        + &set(0, "%x")
        + &links
        + &loads
        + "%l = load i32, ptr %a0\ncall void @use(i32 %l)\n"
}

/// Each variable is a copy of the one before, and they are promoted from last to first.
fn copy_chain(n: usize) -> String {
    slots(n + 1) + &set(0, "%x") + &each(0..n, |i| read(i) + &set(i + 1, format!("%l{i}")))
}

/// A run of stores, each of which has a debug record ahead of it and leaves another behind.
fn described_stores(n: usize) -> String {
    let declare = "#dbg_declare(ptr %v0, !4, !DIExpression(), !5)\n";
    let stores =
        each(0..n, |i| "#dbg_value(i32 %x, !4, !DIExpression(), !5)\n".to_owned() + &set(0, i));
    slots(1) + declare + &enter("body") + &stores + &enter("end") + &read(0)
}

/// A join of very many predecessors, one of them unreachable.
fn wide_join(n: usize) -> String {
    let cases = each(0..=n, |i| format!("k{i}:\n{}br label %join\n", set(0, i)));
    slots(1) + &switch(n, "join") + &cases + "join:\n" + &read(0)
}

/// A variable at each level, which is live through all the levels inside it.
fn nested_scopes(n: usize) -> String {
    let open = |i| either(i) + &leave_if(&format!("out{i}"), &format!("in{i}"));
    slots(n) + &each(0..n, open) + &each((0..n).rev(), |i| enter(&format!("out{i}")) + &read(i))
}

/// A counter at each level, whose unpruned frontier holds every loop around it.
fn nested_loops(n: usize) -> String {
    let step = |i| read(i) + &format!("%n{i} = add i32 %l{i}, 1\n") + &set(i, format!("%n{i}"));
    let close = |i| step(i) + &leave_if(&format!("h{i}"), &format!("out{i}"));
    slots(n) + &each(0..n, |i| set(i, 0) + &enter(&format!("h{i}"))) + &each((0..n).rev(), close)
}

/// The innermost loop stores the value that it loaded, so the phis fold from the inside out.
fn idle_nested_loops(n: usize) -> String {
    let open = |i| enter(&format!("h{i}")) + &read_as(0, &format!("l{i}"));
    let close = |i| leave_if(&format!("h{i}"), &format!("out{i}"));
    slots(1)
        + &set(0, "%x")
        + &each(0..n, open)
        + &set(0, format!("%l{}", n - 1))
        + &each((0..n).rev(), close)
}

/// Each loop has a variable that is live through all the others.
fn loops_in_a_row(n: usize) -> String {
    let one_loop = |i| {
        let head = enter(&format!("h{i}")) + &leave_if(&format!("out{i}"), &format!("body{i}"));
        format!("{head}{}br label %h{i}\nout{i}:\n", set(i, "%x"))
    };
    slots(n) + &each(0..n, |i| set(i, 0)) + &each(0..n, one_loop) + &each(0..n, read)
}

/// One huge loop body with a `continue` after each temporary, and a variable that they all carry.
fn continues(n: usize) -> String {
    let step = |i| either(i) + &read(i) + &set(n, i) + &leave_if("loop", &format!("on{i}"));
    slots(n + 1) + &set(n, "%x") + &enter("loop") + &read(n) + &each(0..n, step)
}

/// Every invoke has a temporary, and the landing pad reads which of them was reached. It also
/// cleans up as many variables that were set before the first.
fn shared_landing_pad(n: usize) -> String {
    let invoke =
        |i| format!("invoke void @use(i32 {i}) to label %ok{i} unwind label %pad\nok{i}:\n");
    let steps = each(0..n, |i| either(i) + &set(n, i) + &invoke(i) + &read(i));
    let outer = || n + 1..=2 * n;
    let setup = each(outer(), |i| set(i, 0) + &set(i, "%x"));
    let pad = "ret void\npad:\n%thrown = landingpad i32 cleanup\n".to_owned()
        + &read(n)
        + &each(outer(), read);
    slots(2 * n + 1) + &setup + &steps + &pad
}

/// States that jump all over the place, each with an argument that its two predecessors set.
fn state_machine(n: usize) -> String {
    let jump = |to: usize, value| format!("{}br label %state{to}\n", set(to, value));
    let state = |i| {
        let (near, far) = (jump((i + 1) % n, 1), jump((i * 7 + 3) % n, 2));
        let branch = leave_if(&format!("far{i}"), &format!("near{i}"));
        format!("k{i}:\n{}state{i}:\n{}{branch}{near}far{i}:\n{far}", jump(i, 0), read(i))
    };
    slots(n) + &switch(n, "done") + &each(0..n, state) + "done:\n"
}

/// Handlers behind one `indirectbr`, as clang emits computed gotos. Each has a temporary, and all
/// update the accumulator.
fn threaded_interpreter(n: usize) -> String {
    let handler = |i| {
        format!("k{i}:\n{}{}{}br label %dispatch\n", either(i), read(i), set(n, format!("%l{i}")))
    };
    let targets = each(0..n, |i| format!("label %k{i}, "));
    let dispatch = format!("%to = call ptr @next()\nindirectbr ptr %to, [{targets}label %done]\n");
    slots(n + 1)
        + &set(n, 0)
        + &enter("dispatch")
        + &read(n)
        + &dispatch
        + &each(0..n, handler)
        + "done:\n"
}

/// One block starts and ends a variable's life over and over.
fn lifetime_markers(n: usize) -> String {
    let marker = |edge| format!("call void @llvm.lifetime.{edge}.p0(i64 -1, ptr %v0)\n");
    let life = |i| marker("end") + &marker("start") + &set(0, i) + &read_as(0, &format!("l{i}"));
    slots(1) + &marker("start") + &each(0..n, life) + &maybe(0, &set(0, "%x")) + &read_as(0, "last")
}
