//! Shapes for `place-releases-rs` and `bailout-rs`.

use super::{Shape, each, enter, in_a_loop, leave_if, shapes};
use crate::peers::{BAILOUT, RELEASES};

shapes! {
    COUNTING for RELEASES,
    objects_across_diamonds: |n| n => "call void @release",
    objects_in_a_loop: |n| 2 * n => "call void @release",
    reassigned_object: |n| n + 1 => "call void @release",
    objects_across_throwing_calls: |n| n - 1 => "invoke ptr @new",
    objects_across_early_exits: |_| 1 => "declare void @release",
}

shapes! {
    GUARDING for BAILOUT,
    guards_in_a_loop: |n| n => "br label %slow",
    guards_with_own_exits: |n| n => "br label %slow",
}

fn make(i: usize) -> String {
    format!("%o{i} = call ptr @new() nounwind\n")
}

fn look(i: usize) -> String {
    format!("call void @look(ptr %o{i})\n")
}

fn diamond(i: usize, code: &str) -> String {
    let (join, then) = (format!("j{i}"), format!("t{i}"));
    format!(
        "%c{i} = call i1 @test() nounwind\nbr i1 %c{i}, label %{then}, label %{join}\n{then}:\n{code}{}",
        enter(&join)
    )
}

/// All are live in all blocks.
fn objects_across_diamonds(n: usize) -> String {
    each(0..n, make) + &each(0..n, |i| diamond(i, &look(i))) + &each(0..n, look)
}

/// Half live through the loop, and half die within it.
fn objects_in_a_loop(n: usize) -> String {
    let body = each(0..n, |i| make(n + i) + &diamond(i, &look(i)) + &look(n + i));
    each(0..n, make) + &in_a_loop(&body).replace("@test()\n", "@test() nounwind\n")
}

/// One variable, with a phi at each join.
fn reassigned_object(n: usize) -> String {
    let step = |i: usize| {
        let phi = format!("%o{i} = phi ptr [%o{}, %j{0}], [%o{}, %t{i}]\n", i - 1, n + i);
        diamond(i, &make(n + i)) + &phi
    };
    enter("j0") + &make(0) + &each(1..=n, step) + &look(n)
}

/// Each call has all earlier objects to clean up.
fn objects_across_throwing_calls(n: usize) -> String {
    each(0..n, |i| format!("%o{i} = call ptr @new()\n")) + &each(0..n, look)
}

/// The same with error checks that share an exit.
fn objects_across_early_exits(n: usize) -> String {
    let steps = each(0..n, |i| make(i) + &leave_if("out", &format!("b{i}")));
    let steps = steps.replace("@test()", "@test() nounwind");
    steps + &each(0..n, look) + &enter("out")
}

fn guard(i: usize, value: &str) -> String {
    format!(
        "%c{i} = call i1 @test()\nbr i1 %c{i}, label %j{i}, label %slow{i}, !prof !6\n\
         slow{i}:\ncall void @use(i32 {value})\n{}",
        enter(&format!("j{i}"))
    )
}

fn guards_in_a_loop(n: usize) -> String {
    in_a_loop(&each(0..n, |i| guard(i, "%x")))
}

/// Each environment differs, and has a value that the copy computes too.
fn guards_with_own_exits(n: usize) -> String {
    let step = |i| {
        let value = format!("%v{i}");
        format!("{value} = call i32 @get()\n{}call void @use(i32 {value})\n", guard(i, &value))
    };
    in_a_loop(&each(0..n, step))
}
