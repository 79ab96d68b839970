//! Functions with defined behaviour, which check their own loads.
//!
//! Each slot has a twin in global memory, and a flag there that says whether its value is defined.
//! A load counts only while the flag is set, and `random_runtime.cpp` then holds it against the twin.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::graph::{DECLARATIONS, Graph};
use super::{emit, function_list, is_thorough, pick, random_size};

const MOST_SLOTS: usize = 700;

/// A module of `count` functions, to be linked with `random_runtime.cpp`. Its slots have lifetime
/// markers, are reached through pointers in other slots, and lie in any block.
pub fn runnable_module(seed: u64, count: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut text = format!("{DECLARATIONS}declare void @observe(i64, i64)\n");
    emit!(text, "@twins = global [{MOST_SLOTS} x i64] zeroinitializer");
    emit!(text, "@defined = global [{MOST_SLOTS} x i1] zeroinitializer");
    text += &function_list(count);
    for index in 0..count {
        emit!(
            text,
            "define void @f{index}(i32 %x, i32 %y) personality ptr @__gxx_personality_v0 {{"
        );
        write_body(rng, seed, &mut text);
        emit!(text, "}}");
    }
    text
}

struct Slot {
    number: usize,
    ty: &'static str,
    home: usize,
    /// The reachable blocks that its alloca does not dominate.
    out_of_scope: BTreeSet<usize>,
    /// Whether another slot holds its address.
    has_pointer: bool,
}

impl Slot {
    fn twin(&self) -> String {
        format!("ptr getelementptr (i64, ptr @twins, i64 {})", self.number)
    }

    fn flag(&self) -> String {
        format!("ptr getelementptr (i1, ptr @defined, i64 {})", self.number)
    }
}

fn write_body(rng: &mut Rng, seed: u64, text: &mut String) {
    let (block_count, slot_count) = random_size(rng, is_thorough(seed));
    let graph = Graph::random(rng, block_count);
    let slots: Vec<_> = (0..slot_count)
        .map(|number| {
            let home = if rng.u8(..4) == 0 { rng.usize(..block_count) } else { 0 };
            let out_of_scope = graph.reachable_avoiding(Some(home));
            let ty = pick(rng, &["i64", "double", "<2 x i32>"]);
            Slot { number, ty, home, out_of_scope, has_pointer: rng.u8(..5) == 0 }
        })
        .collect();

    for block in graph.layout(rng) {
        graph.begin(block, text);
        for slot in slots.iter().filter(|slot| slot.home == block) {
            let Slot { number, ty, .. } = slot;
            emit!(text, "%s{number} = alloca {ty}");
            emit!(text, "call void @llvm.lifetime.start.p0(i64 -1, ptr %s{number})");
            emit!(text, "store i1 false, {}", slot.flag());
            if slot.has_pointer {
                emit!(text, "%p{number} = alloca ptr\nstore ptr %s{number}, ptr %p{number}");
            }
        }
        let visible: Vec<_> =
            slots.iter().filter(|slot| !slot.out_of_scope.contains(&block)).collect();
        let mut values = vec![rng.u8(..3).to_string(), rng.u32(..).to_string()];
        for index in 0..rng.usize(..4 + 8 * slot_count / block_count).min(visible.len() * 4) {
            let slot = pick(rng, &visible);
            write_statement(rng, &format!("%v{block}.{index}"), slot, &mut values, text);
        }
        graph.end(block, None, text);
    }
}

/// `values` are the block's defined `i64`s so far.
fn write_statement(
    rng: &mut Rng,
    name: &str,
    slot: &Slot,
    values: &mut Vec<String>,
    text: &mut String,
) {
    let (ty, twin, flag) = (slot.ty, slot.twin(), slot.flag());
    let direct = format!("%s{}", slot.number);
    let mut address = direct.clone();
    if slot.has_pointer && rng.bool() {
        address = format!("{name}.address");
        emit!(text, "{address} = load ptr, ptr %p{}", slot.number);
    }
    match rng.u8(..20) {
        0 => {
            if rng.bool() {
                emit!(text, "call void @llvm.lifetime.end.p0(i64 -1, ptr {direct})");
            }
            emit!(
                text,
                "call void @llvm.lifetime.start.p0(i64 -1, ptr {direct})\nstore i1 false, {flag}"
            );
        }
        1 => emit!(
            text,
            "store {ty} {}, ptr {address}\nstore i1 false, {flag}",
            pick(rng, &["undef", "poison"])
        ),
        2 => emit!(text, "{name} = load {ty}, ptr {address}\nstore {ty} {name}, ptr {direct}"),
        3..5 => {
            let constant = rng.u8(..3);
            emit!(text, "store {ty} bitcast (i64 {constant} to {ty}), ptr {address}");
            emit!(text, "store i64 {constant}, {twin}\nstore i1 true, {flag}");
        }
        5..10 => {
            emit!(text, "{name}.sum = add i64 {}, {}", pick(rng, values), pick(rng, values));
            emit!(
                text,
                "{name} = bitcast i64 {name}.sum to {ty}\nstore {ty} {name}, ptr {address}"
            );
            emit!(text, "store i64 {name}.sum, {twin}\nstore i1 true, {flag}");
        }
        _ => {
            emit!(text, "{name}.raw = load {ty}, ptr {address}");
            emit!(text, "{name}.bits = bitcast {ty} {name}.raw to i64");
            emit!(text, "{name}.twin = load i64, {twin}\n{name}.defined = load i1, {flag}");
            emit!(text, "{name} = select i1 {name}.defined, i64 {name}.bits, i64 {name}.twin");
            emit!(text, "call void @observe(i64 {name}, i64 {name}.twin)");
            values.push(name.to_owned());
        }
    }
}
