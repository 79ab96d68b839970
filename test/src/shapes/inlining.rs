//! Shapes for `inline-rs`. Each ends the first function, and leaves its last helper open.

use super::{Shape, each, leave_if, shapes};
use crate::peers::INLINE;

shapes! {
    INLINING for INLINE,
    chain_listed_leaf_first: |n| n + 1 => "define ",
    chain_with_branches: |n| n + 1 => "define ",
    branching_calls_in_one_block: |n| n - 1 => "br i1",
    loops_that_fold_in_one_block: |n| n - 1 => "call void @use",
    chain_through_pointers: |n| n + 2 => "define ",
    invokes_with_one_pad: |n| n - 1 => "@use(i32 0)",
}

/// Ends a function, and starts a helper.
fn helper(i: usize) -> String {
    format!(
        "ret void\n}}\ndefine internal void @h{i}(i32 %x) alwaysinline personality ptr @personality {{\n"
    )
}

fn call(i: usize) -> String {
    format!("call void @h{i}(i32 %x)\n")
}

fn chain_listed_leaf_first(n: usize) -> String {
    call(0)
        + &helper(n)
        + &each((0..n).rev(), |i| helper(i) + "call void @use(i32 %x)\n" + &call(i + 1))
}

fn maybe_use() -> String {
    leave_if("out", "then") + "call void @use(i32 %x)\nbr label %out\nout:\n"
}

/// Each level's call comes before its branch.
fn chain_with_branches(n: usize) -> String {
    call(0)
        + &each(0..n, |i| helper(i) + "call void @use(i32 %x)\n" + &call(i + 1) + &maybe_use())
        + &helper(n)
}

/// Each level is handed the next one to call.
fn chain_through_pointers(n: usize) -> String {
    let start = |name: &str| {
        format!("ret void\n}}\ndefine internal void @{name}(ptr %next) alwaysinline {{\n")
    };
    let level = |i| start(&format!("h{i}")) + &format!("call void %next(ptr @h{})\n", i + 2);
    format!(
        "call void @h0(ptr @h1)\n{}{}{}",
        each(0..n, level),
        start(&format!("h{n}")),
        start(&format!("h{}", n + 1))
    )
}

fn branching_calls_in_one_block(n: usize) -> String {
    each(0..n, |_| call(0)) + &helper(0) + &maybe_use()
}

/// Each copy splits the block, and turns out to be straight code.
fn loops_that_fold_in_one_block(n: usize) -> String {
    let once = "br label %head\nhead:\ncall void @use(i32 %x)\nbr i1 false, label %head, label %done\ndone:\n";
    each(0..n, |_| call(0)) + &helper(0) + once
}

/// Each copy resumes, and so adds to one wide phi.
fn invokes_with_one_pad(n: usize) -> String {
    let invokes = each(0..n, |i| {
        format!("b{i}:\ninvoke void @h0(i32 %x) to label %b{} unwind label %pad\n", i + 1)
    });
    let entries = Vec::from_iter((0..n).map(|i| format!("[{i}, %b{i}]"))).join(", ");
    let cleanup = "%e = landingpad { ptr, i32 } cleanup\n";
    format!(
        "br label %b0\n{invokes}pad:\n%p = phi i32 {entries}\n{cleanup}resume {{ ptr, i32 }} %e\nb{n}:\n{}\
         call i32 @get()\ninvoke i32 @get() to label %on unwind label %pad\n\
         pad:\n{cleanup}call void @use(i32 0)\nresume {{ ptr, i32 }} %e\non:\n",
        helper(0)
    )
}
