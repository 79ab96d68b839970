//! Shapes for the passes that edit the CFG. The result of each is how many blocks go.

use super::{Shape, each, enter, in_a_loop, leave_if, shapes};
use crate::peers::{LATCH_FOLD, MERGE_BLOCKS};

shapes! {
    MERGING for MERGE_BLOCKS,
    forward_chain: |n| n,
    backward_chain: |n| n + 1,
    described_chain: |n| n,
    phi_chain: |n| n + 1,
    phis_across_chains: |n| n,
    cases_in_two_parts: |n| n,
    diamonds_in_a_loop: |n| n,
}

shapes! {
    FOLDING for LATCH_FOLD,
    counted_loops: |n| n,
    counted_loops_in_a_loop: |n| n,
}

fn forward_chain(n: usize) -> String {
    each(0..n, |i| format!("{}call void @use(i32 {i})\n", enter(&format!("b{i}"))))
}

/// `n` blocks, each of which jumps to the one laid out before it.
fn laid_out_backwards(n: usize, body: impl Fn(usize) -> String) -> String {
    let blocks = each((0..n).rev(), |i| format!("b{i}:\n{}br label %b{}\n", body(i), i + 1));
    format!("br label %b0\n{blocks}b{n}:\n")
}

fn backward_chain(n: usize) -> String {
    laid_out_backwards(n, |i| format!("call void @use(i32 {i})\n"))
}

/// Nothing but records, which all end up before one instruction.
fn described_chain(n: usize) -> String {
    each(0..n, |i| {
        format!("{}#dbg_value(i32 {i}, !4, !DIExpression(), !5)\n", enter(&format!("b{i}")))
    })
}

/// One value, handed on by a phi in each block.
fn phi_chain(n: usize) -> String {
    laid_out_backwards(n, |i| {
        let entry = i.checked_sub(1).map_or("%x, %entry".into(), |i| format!("%p{i}, %b{i}"));
        format!("%p{i} = phi i32 [{entry}]\ncall void @use(i32 %p{i})\n")
    })
}

/// The same through `n` chains of two blocks.
fn phis_across_chains(n: usize) -> String {
    let chains = each((0..n).rev(), |i| {
        let value = i.checked_sub(1).map_or("%x".into(), |i| format!("%p{i}"));
        format!(
            "a{i}:\nbr label %b{i}\nb{i}:\n%p{i} = phi i32 [{value}, %a{i}]\n\
             switch i32 %p{i}, label %a{} [i32 0, label %out]\n",
            i + 1
        )
    });
    format!("switch i32 %x, label %a0 [i32 0, label %out]\n{chains}a{n}:\n{}", enter("out"))
}

/// Each merge relabels an entry of one wide phi.
fn cases_in_two_parts(n: usize) -> String {
    let cases = each(0..n, |i| format!("i32 {i}, label %a{i}\n"));
    let arms = each(0..n, |i| format!("a{i}:\n{}br label %join\n", enter(&format!("b{i}"))));
    let entries = each(0..n, |i| format!(", [{i}, %b{i}]"));
    format!(
        "switch i32 %x, label %join [\n{cases}]\n{arms}join:\n%p = phi i32 [0, %entry]{entries}\n"
    )
}

/// Each merge lifts the rest of the dominator tree, and takes a block from one large loop.
fn diamonds_in_a_loop(n: usize) -> String {
    in_a_loop(&each(0..n, |i| {
        leave_if(&format!("j{i}"), &format!("t{i}"))
            + &enter(&format!("j{i}"))
            + &enter(&format!("k{i}"))
    }))
}

fn counted_loops(n: usize) -> String {
    let counted = |i| {
        format!(
            "br label %h{i}\nh{i}:\n%i{i} = phi i32 [0, %p{i}], [%n{i}, %l{i}]\n\
             call void @use(i32 %i{i})\n%c{i} = icmp slt i32 %i{i}, %x\n\
             br i1 %c{i}, label %l{i}, label %p{}\n\
             l{i}:\n%n{i} = add i32 %i{i}, 1\nbr label %h{i}\np{0}:\n",
            i + 1
        )
    };
    enter("p0") + &each(0..n, counted)
}

fn counted_loops_in_a_loop(n: usize) -> String {
    in_a_loop(&counted_loops(n))
}
