//! Shapes for the context finder. The result of each is how many sites it has.

use super::{Shape, each, enter, shapes};
use crate::peers::CONTEXTS;

shapes! {
    FINDING for CONTEXTS,
    calls_in_diamonds: |n| n,
    calls_in_one_block: |n| n,
    calls_in_nested_loops: |n| n,
    calls_in_a_state_machine: |n| n,
    one_call_among_many_values: |_| 1,
    calls_between_slots: |n| n,
}

/// A triangle whose test is no call.
fn unless_zero(i: usize, statement: &str) -> String {
    format!(
        "switch i32 %x, label %t{i} [i32 0, label %j{i}]\nt{i}:\n{statement}{}",
        enter(&format!("j{i}"))
    )
}

/// A value that is live over one call.
fn over_a_call(i: usize) -> String {
    format!(
        "%v{i} = load volatile i32, ptr null\ncall void @use(i32 %x)\nstore volatile i32 %v{i}, ptr null\n"
    )
}

fn calls_in_diamonds(n: usize) -> String {
    each(0..n, |i| unless_zero(i, &over_a_call(i)))
}

fn calls_in_one_block(n: usize) -> String {
    each(0..n, over_a_call)
}

fn calls_in_nested_loops(n: usize) -> String {
    let heads = each(0..n, |i| enter(&format!("h{i}")) + &over_a_call(i));
    heads
        + &each((0..n).rev(), |i| {
            format!("switch i32 %x, label %h{i} [i32 0, label %e{i}]\ne{i}:\n")
        })
}

/// Nearly every cycle has several entries.
fn calls_in_a_state_machine(n: usize) -> String {
    let state = |i: usize| {
        let [near, far] = [i + 1, (i * 7 + 3) % n];
        format!("s{i}:\n{}switch i32 %x, label %s{near} [i32 0, label %s{far}]\n", over_a_call(i))
    };
    format!("br label %s0\n{}s{n}:\n", each(0..n, state))
}

/// `n` values are live through `n` diamonds, but are asked about only once.
fn one_call_among_many_values(n: usize) -> String {
    let values = each(0..n, |i| format!("%v{i} = load volatile i32, ptr null\n"));
    let uses = each(0..n, |i| unless_zero(i, &format!("store volatile i32 %v{i}, ptr null\n")));
    format!("{values}call void @use(i32 %x)\n{uses}")
}

/// Each slot's contents are needed over one call. Its address is live only there, too.
fn calls_between_slots(n: usize) -> String {
    each(0..n, |i| {
        let around = format!(
            "%s{i} = alloca i64\nstore i32 %x, ptr %s{i}\ncall void @use(i32 %x)\n%l{i} = load i32, ptr %s{i}\n"
        );
        unless_zero(i, &around)
    })
}
