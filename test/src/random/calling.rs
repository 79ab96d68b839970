//! Functions that are built from small `alwaysinline` helpers, a few levels deep.

use fastrand::Rng;

use super::graph::{DECLARATIONS, Graph};
use super::{emit, function_list, pick};

const LEVELS: usize = 3;

const PERSONALITY: &str = "personality ptr @__gxx_personality_v0";

/// A module of `count` functions and as many helpers, to be linked with `random_runtime.cpp`. The
/// helpers branch on their arguments, throw, clean up, and allocate on the stack.
pub fn calling_module(seed: u64, count: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut text =
        format!("{DECLARATIONS}declare void @observe(i64, i64)\n{}", function_list(count));
    emit!(
        text,
        "define internal i32 @leaf(i32 %a) alwaysinline {{\n%r = mul i32 %a, 3\nret i32 %r\n}}"
    );
    for index in 0..count {
        emit!(
            text,
            "define void @f{index}(i32 %x, i32 %y) {PERSONALITY} {{\n%box = alloca i32\nstore i32 %y, ptr %box\n\
             %r = invoke i32 @h{index}(i32 %x, i32 {}, ptr byval(i32) %box, ptr @leaf) to label %done unwind label %pad\n\
             pad:\n%e = landingpad {{ ptr, i32 }} catch ptr null\nbr label %done\n\
             done:\n%p = phi i32 [%r, %0], [7, %pad]\n%w = zext i32 %p to i64\n\
             call void @observe(i64 %w, i64 %w)\nret void\n}}",
            rng.u8(..4)
        );
        let linkage = pick(rng, &["internal", "internal", "linkonce_odr", ""]);
        emit!(
            text,
            "define {linkage} i32 @h{index}(i32 %x, i32 %y, ptr byval(i32) %box, ptr %f) alwaysinline {PERSONALITY} {{"
        );
        // Mostly one of the next level, and now and then any, which may close a cycle.
        let callees =
            (0..count).filter(|other| other % LEVELS > index % LEVELS || rng.u16(..300) == 0);
        let callees = Vec::from_iter(callees);
        write_body(rng, &callees, &mut text);
        emit!(text, "}}");
    }
    text
}

fn write_body(rng: &mut Rng, callees: &[usize], text: &mut String) {
    let size = rng.usize(1..7);
    let graph = Graph::random(rng, size);
    for block in graph.layout(rng) {
        graph.begin(block, text);
        if block == 0 {
            emit!(text, "%v = alloca i32\nstore i32 %y, ptr %v");
        }
        for index in 0..rng.usize(..4) {
            write_statement(rng, &format!("%s{block}.{index}"), callees, text);
        }
        let mut end = String::new();
        emit!(text, "%last{block} = load i32, ptr %v");
        let last = format!("%last{block}");
        graph.end(block, pick(rng, &[None, Some("%x"), Some("%y"), Some(&last)]), &mut end);
        *text += &end.replace("ret void", &format!("ret i32 {last}"));
    }
}

fn write_statement(rng: &mut Rng, name: &str, callees: &[usize], text: &mut String) {
    emit!(text, "{name}.old = load i32, ptr %v");
    let operands = [&format!("{name}.old"), "%x", "%y", "0", "1"];
    let [a, b] = [(); 2].map(|()| pick(rng, &operands));
    match rng.u8(..10) {
        0 => emit!(text, "{name} = load i32, ptr %box\nstore i32 {a}, ptr %box"),
        1 => emit!(text, "{name} = call i32 %f(i32 {a})"),
        2 => emit!(text, "call void @may_throw()\n{name} = xor i32 {a}, {b}"),
        3 => emit!(
            text,
            "{name}.low = and i32 {a}, 3\n{name}.size = add i32 {name}.low, 1\n{name}.slot = alloca i32, i32 {name}.size\n\
             store i32 {b}, ptr {name}.slot\ncall void @may_throw()\n{name} = load i32, ptr {name}.slot"
        ),
        4..7 if !callees.is_empty() => {
            let call = format!(
                "i32 @h{}(i32 {a}, i32 {b}, ptr byval(i32) %box, ptr %f)",
                pick(rng, callees)
            );
            // It takes fuel, so that a cycle ends.
            emit!(text, "call i32 @choose()");
            if rng.bool() {
                emit!(text, "{name} = call {call}");
            } else {
                emit!(
                    text,
                    "{name} = invoke {call} to label {name}.on unwind label {name}.pad\n{0}.pad:\n\
                     {name}.e = landingpad {{ ptr, i32 }} cleanup\ncall void @observe(i64 5, i64 5)\n\
                     resume {{ ptr, i32 }} {name}.e\n{0}.on:",
                    &name[1..]
                );
            }
        }
        _ => emit!(text, "{name} = {} i32 {a}, {b}", pick(rng, &["add", "and", "mul", "sub"])),
    }
    emit!(text, "store i32 {name}, ptr %v\n{name}.wide = zext i32 {name} to i64");
    emit!(text, "call void @observe(i64 {name}.wide, i64 {name}.wide) nounwind");
}
