//! Shapes for the five passes that reshape control flow.

use super::{Shape, each, enter, leave_if, shapes};
use crate::peers::{DUP_RETURNS, LOOP_SIMPLIFY, MERGE_IFS, PRUNE_CFG, SPLIT_CALLSITES};

shapes! {
    SIMPLIFYING for LOOP_SIMPLIFY,
    loops_with_one_exit: |n| n => "\nout.loopexit",
    many_back_edges: |_| 1 => "\nhead.backedge",
}

shapes! {
    PRUNING for PRUNE_CFG,
    dead_loops_in_a_cascade: |n| n => "call void @use",
    idle_loops_feeding_each_other: |n| n => "br i1",
    dead_cases_of_a_wide_phi: |n| n => "br i1",
    described_constants: |n| n => " = add",
}

shapes! {
    JOINING for MERGE_IFS,
    same_ifs_backwards: |n| n - 1 => "store i32",
    same_exits_into_a_wide_phi: |n| n - 1 => "store i32",
}

shapes! {
    SPLITTING for SPLIT_CALLSITES,
    tested_arguments: |n| n => "call void @callee",
}

shapes! {
    RETURNING for DUP_RETURNS,
    tail_calls_into_a_wide_phi: |n| n => "ret void",
}

fn loops_with_one_exit(n: usize) -> String {
    let step = |i| {
        leave_if(&format!("g{i}"), &format!("p{i}"))
            + &enter(&format!("h{i}"))
            + &format!(
                "%r{i} = call i32 @get()\nswitch i32 %r{i}, label %h{i} [i32 0, label %g{i} i32 1, label %out]\ng{i}:\n"
            )
    };
    let entries = each(0..n, |i| format!(", [%r{i}, %h{i}]"));
    format!("{}{}%p = phi i32 [0, %g{}]{entries}\n", each(0..n, step), enter("out"), n - 1)
}

fn many_back_edges(n: usize) -> String {
    let entries = each(0..n, |i| format!(", [{i}, %b{i}]"));
    format!(
        "{}%p = phi i32 [0, %entry]{entries}\n{}{}",
        enter("head"),
        enter("b0"),
        each(1..=n, |i| leave_if("head", &format!("b{i}")))
    )
}

/// Each branch is constant only once the loop before it has gone.
fn dead_loops_in_a_cascade(n: usize) -> String {
    let step = |i: usize| {
        format!(
            "br i1 %k{}, label %h{i}, label %j{i}\nh{i}:\ncall void @use(i32 0)\n\
             switch i32 %x, label %h{i} [i32 0, label %j{i}]\nj{i}:\n%k{i} = phi i1 [false, %j{0}], [true, %h{i}]\n",
            i - 1
        )
    };
    enter("j0") + "%k0 = and i1 true, false\n" + &each(1..=n, step)
}

/// Each result is used only by the next loop.
fn idle_loops_feeding_each_other(n: usize) -> String {
    let step = |i: usize| {
        format!(
            "br label %h{i}\nh{i}:\n%i{i} = phi i32 [%n{}, %j{0}], [%n{i}, %h{i}]\n%n{i} = add i32 %i{i}, 1\n\
             %c{i} = icmp slt i32 %n{i}, %x\nbr i1 %c{i}, label %h{i}, label %j{i}\nj{i}:\n",
            i - 1
        )
    };
    enter("j0") + "%n0 = call i32 @get()\n" + &each(1..=n, step)
}

fn dead_cases_of_a_wide_phi(n: usize) -> String {
    let steps = each(1..=n, |i| format!("br i1 false, label %out, label %b{i}\nb{i}:\n"));
    let entries = each(0..n, |i| format!(", [0, %b{i}]"));
    format!(
        "{}{steps}{}%p = phi i32 [%x, %b{n}]{entries}\ncall void @use(i32 %p)\n",
        enter("b0"),
        enter("out")
    )
}

/// Nothing is left but records.
fn described_constants(n: usize) -> String {
    let step = |i: usize| {
        format!("%v{i} = add i32 %v{}, 1\n#dbg_value(i32 %v{i}, !4, !DIExpression(), !5)\n", i - 1)
    };
    format!("%v0 = sub i32 %x, %x\n{}call void @use(i32 %v{n})\n", each(1..=n, step))
}

fn same_ifs_backwards(n: usize) -> String {
    let step = |i| {
        format!(
            "h{i}:\n%c{i} = icmp eq i32 %x, {i}\nbr i1 %c{i}, label %t{i}, label %h{}\n\
             t{i}:\nstore i32 1, ptr @cell\nbr label %h{0}\n",
            i + 1
        )
    };
    format!("br label %h0\n{}h{n}:\n", each((0..n).rev(), step))
}

fn same_exits_into_a_wide_phi(n: usize) -> String {
    let step = |i| {
        format!(
            "%c{i} = call i1 @test()\nbr i1 %c{i}, label %t{i}, label %h{i}\n\
             t{i}:\n%v{i} = load i32, ptr @cell, !range !{{i32 {}, i32 {}}}\n\
             store i32 1, ptr @cell\nbr label %join\nh{i}:\n",
            2 * i,
            2 * i + 1
        )
    };
    let entries = each(0..n, |i| format!(", [1, %t{i}]"));
    format!("{}{}%p = phi i32 [0, %h{}]{entries}\n", each(0..n, step), enter("join"), n - 1)
}

fn tested_arguments(n: usize) -> String {
    each(0..n, |i| {
        format!(
            "%c{i} = icmp eq i32 %x, {i}\nbr i1 %c{i}, label %t{i}, label %j{i}\nt{i}:\n{}call void @callee(i32 %x)\n",
            enter(&format!("j{i}"))
        )
    })
}

fn tail_calls_into_a_wide_phi(n: usize) -> String {
    let cases = each(0..n, |i| format!("i32 {i}, label %a{i}\n"));
    let arms = each(0..n, |i| format!("a{i}:\ntail call void @use(i32 {i})\nbr label %join\n"));
    let entries = each(0..n, |i| format!(", [{i}, %a{i}]"));
    format!(
        "switch i32 %x, label %join [\n{cases}]\n{arms}join:\n%p = phi i32 [0, %entry]{entries}\n"
    )
}
