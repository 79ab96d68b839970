//! Functions with defined behaviour and much for the CFG passes to do, once they are promoted.
//!
//! They keep a few variables, all with debug info, and report them to `random_runtime.cpp`. Each
//! report is also held against what a debugger would show, if [`act_out_records`] has said so.

use std::collections::HashMap;

use fastrand::Rng;

use super::graph::{DECLARATIONS, Graph};
use super::{DEBUG_PREAMBLE, emit, function_list, idioms, is_thorough, pick, random_size};

pub const VARIABLES: usize = 4;

/// A module of `count` functions, to be linked with `random_runtime.cpp`.
pub fn flowing_module(seed: u64, count: usize) -> String {
    module(seed, count, false)
}

/// The same with [idioms](idioms) for the passes that look for them.
pub fn idiomatic_module(seed: u64, count: usize) -> String {
    module(seed, count, true) + idioms::SUPPORT
}

fn module(seed: u64, count: usize, has_idioms: bool) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut text =
        format!("{DECLARATIONS}declare void @observe(i64, i64)\n{}", function_list(count));
    for variable in 0..VARIABLES {
        emit!(text, "@shown{variable} = global i64 0\n@known{variable} = global i1 false");
    }
    let mut metadata = DEBUG_PREAMBLE.to_owned();
    for index in 0..count {
        let scope = 10 * (index + 1);
        emit!(
            metadata,
            "!{scope} = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))"
        );
        emit!(
            text,
            "define void @f{index}(i32 %x, i32 %y) personality ptr @__gxx_personality_v0 !dbg !{scope} {{"
        );
        let size = random_size(rng, is_thorough(seed)).0;
        let mut graph = Graph::random(rng, size);
        graph.add_loops_and_chains(rng, &format!("f{index}"));
        for block in graph.layout(rng) {
            graph.begin(block, &mut text);
            for variable in (0..VARIABLES).filter(|_| block == 0) {
                let node = scope + 1 + variable;
                emit!(
                    metadata,
                    "!{node} = !DILocalVariable(name: \"v{variable}\", scope: !{scope}, type: !4)"
                );
                emit!(text, "%v{variable} = alloca i64");
                emit!(
                    text,
                    "#dbg_declare(ptr %v{variable}, !{node}, !DIExpression(), !DILocation(scope: !{scope}))"
                );
                emit!(text, "store i64 {}, ptr %v{variable}", rng.u8(..));
            }
            let is_added = block >= size;
            for index in 0..rng.usize(..if is_added { 3 } else { 5 }) {
                let name = format!("%s{block}.{index}");
                if has_idioms && !is_added && rng.u8(..3) == 0 {
                    idioms::write(rng, &name, &mut text)
                } else if is_added || rng.bool() {
                    assign(rng, &name, &mut text)
                } else {
                    report(rng, &name, &mut text)
                }
            }
            let mut end = String::new();
            graph.end(block, None, &mut end);
            text += &if has_idioms { idioms::with_tail_call(&end) } else { end };
        }
        (0..rng.usize(..8).saturating_sub(5)).for_each(|ring| write_ring(rng, ring, &mut text));
        if has_idioms {
            text += idioms::EXIT;
        }
        emit!(text, "}}");
    }
    text + &metadata
}

pub fn assign(rng: &mut Rng, name: &str, text: &mut String) {
    let (target, other) = (rng.usize(..VARIABLES), rng.usize(..VARIABLES));
    emit!(text, "{name}.a = load i64, ptr %v{target}\n{name}.b = load i64, ptr %v{other}");
    let value = match rng.u8(..10) {
        0 => return emit!(text, "store i64 {name}.b, ptr %v{target}"),
        1 => {
            emit!(text, "{name}.low = trunc i64 {name}.a to i8");
            format!("{} i8 {name}.low to i64", pick(rng, &["zext", "sext"]))
        }
        2 => format!("{} i64 {name}.a, 3", pick(rng, &["mul", "udiv"])),
        3 => format!("{} i64 {name}.a, 1", pick(rng, &["shl", "lshr", "ashr"])),
        4..6 => {
            format!("{} i64 {name}.a, {name}.b", pick(rng, &["add", "sub", "xor", "or", "and"]))
        }
        6 => format!("sub i64 1000, {name}.a"),
        _ => format!("add i64 {name}.a, {}", rng.u8(1..)),
    };
    emit!(text, "{name} = {value}\nstore i64 {name}, ptr %v{target}");
}

pub fn report(rng: &mut Rng, name: &str, text: &mut String) {
    let variable = rng.usize(..VARIABLES);
    emit!(text, "{name} = load i64, ptr %v{variable}");
    emit!(text, "{name}.shown = load i64, ptr @shown{variable}");
    emit!(text, "{name}.known = load i1, ptr @known{variable}");
    emit!(text, "{name}.seen = select i1 {name}.known, i64 {name}.shown, i64 {name}");
    emit!(text, "call void @observe(i64 {name}, i64 {name}.seen)");
}

/// Unreachable blocks that jump in a circle, and hand a value round.
fn write_ring(rng: &mut Rng, ring: usize, text: &mut String) {
    let size = rng.usize(1..6);
    let mut layout = Vec::from_iter(0..size);
    rng.shuffle(&mut layout);
    for place in layout {
        let [before, block, after] =
            [size - 1, 0, 1].map(|step| format!("r{ring}.{}", (place + step) % size));
        emit!(text, "{block}:\n%{block}.in = phi i32 [%{before}.out, %{before}]");
        emit!(text, "%{block}.out = add i32 %{block}.in, {place}\nbr label %{after}");
    }
}

/// Turns each `#dbg_value` of a printed module into code that notes what a debugger would show.
pub fn act_out_records(module: &str) -> String {
    let variables: HashMap<_, _> = (module.lines())
        .filter_map(|line| line.split_once(" = !DILocalVariable(name: \"v"))
        .map(|(node, rest)| (node, &rest[..1]))
        .collect();
    let act_out = |line: &str| {
        let (kind, operands) = line.trim().strip_prefix("#dbg_")?.split_once('(')?;
        let variable = operands.split(", ").find_map(|node| variables.get(node))?;
        // A value that has to be computed or loaded counts as unknown.
        let is_plain = kind == "value"
            && operands.contains("!DIExpression()")
            && !operands.contains("!DIArgList");
        let value = operands.split(", ").next().filter(|_| is_plain).unwrap_or("i64 poison");
        let known = !value.ends_with("poison") && !value.ends_with("undef");
        Some(format!(
            "store {value}, ptr @shown{variable}\nstore i1 {known}, ptr @known{variable}\n"
        ))
    };
    module.lines().map(|line| act_out(line).unwrap_or_else(|| format!("{line}\n"))).collect()
}
