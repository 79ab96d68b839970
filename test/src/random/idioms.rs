//! Small patterns of control flow, each of which a pass looks for, and near misses of them.

use fastrand::Rng;

use super::flowing::{VARIABLES, assign, report};
use super::{emit, pick};

/// What the idioms use.
pub const SUPPORT: &str = "@cell0 = global i64 0
@cell1 = global i64 1
define void @sink(i64 %number, ptr %pointer) {
%is_set = icmp ne ptr %pointer, null
%seen = select i1 %is_set, i64 %number, i64 7
call void @observe(i64 %seen, i64 %seen)
ret void
}
";

/// The block that [`with_tail_call`] leads to.
pub const EXIT: &str = "exit:\nret void\n";

/// Has a terminator that returns do so through a tail call and a shared block.
pub fn with_tail_call(terminator: &str) -> String {
    terminator.replace("ret void", "tail call void @sink(i64 1, ptr @cell0)\nbr label %exit")
}

/// `name` starts with `%`.
pub fn write(rng: &mut Rng, name: &str, text: &mut String) {
    let idioms: [fn(&mut Rng, &str, &mut String); _] =
        [ifs, leaving_ifs, tested_call, constant_branch, idle_loop];
    pick(rng, &idioms)(rng, name, text);
}

fn label(name: &str, suffix: &str) -> String {
    format!("{}.{suffix}:", &name[1..])
}

/// Branches on a condition, to the blocks `<name>.then` and `<name>.join`, and starts the former.
fn open_if(rng: &mut Rng, name: &str, condition: &str, text: &mut String) {
    let [a, b] = pick(rng, &[["then", "join"], ["join", "then"]]);
    emit!(text, "br i1 {condition}, label {name}.{a}, label {name}.{b}\n{}", label(name, "then"));
}

fn close_if(name: &str, text: &mut String) {
    emit!(text, "br label {name}.join\n{}", label(name, "join"));
}

fn ifs(rng: &mut Rng, name: &str, text: &mut String) {
    emit!(text, "{name}.bits = call i32 @choose()\n{name}.v = load i64, ptr %v0");
    let mut cells = [rng.u8(..2), rng.u8(..2)];
    let reads = rng.bool();
    for index in 0..rng.u8(2..5) {
        let it = format!("{name}.{index}");
        cells[0] ^= u8::from(rng.u8(..8) == 0);
        if rng.u8(..4) == 0 {
            emit!(
                text,
                "{it}.between = load i64, ptr @cell{}\nstore i64 {it}.between, ptr %v1",
                rng.u8(..2)
            );
        }
        emit!(text, "{it}.bit = lshr i32 {name}.bits, {index}\n{it}.c = trunc i32 {it}.bit to i1");
        open_if(rng, &it, &format!("{it}.c"), text);
        match reads {
            true => emit!(text, "{it}.old = load i64, ptr @cell{}", cells[1]),
            false => emit!(text, "{it}.old = mul i64 {name}.v, 3"),
        }
        emit!(text, "{it}.new = add i64 {it}.old, 5\nstore i64 {it}.new, ptr @cell{}", cells[0]);
        close_if(&it, text);
    }
    emit!(
        text,
        "{name}.last = load i64, ptr @cell{}\ncall void @observe(i64 {name}.last, i64 {name}.last)",
        cells[0]
    );
}

/// Each body skips the ifs after it, and mostly does what the others do.
fn leaving_ifs(rng: &mut Rng, name: &str, text: &mut String) {
    let (mut variable, mut addend) = (rng.usize(..VARIABLES), 5);
    emit!(text, "{name}.bits = call i32 @choose()\n{name}.v = load i64, ptr %v0");
    for index in 0..rng.u8(2..5) {
        let it = format!("{name}.{index}");
        match rng.u8(..10) {
            0 => variable = rng.usize(..VARIABLES),
            1 => addend += 1,
            2 => assign(rng, &format!("{it}.between"), text),
            3 => report(rng, &format!("{it}.between"), text),
            _ => {}
        }
        emit!(text, "{it}.bit = lshr i32 {name}.bits, {index}\n{it}.c = trunc i32 {it}.bit to i1");
        open_if(rng, &it, &format!("{it}.c"), text);
        emit!(text, "{it}.new = add i64 {name}.v, {addend}\nstore i64 {it}.new, ptr %v{variable}");
        emit!(text, "call void @observe(i64 {it}.new, i64 {it}.new)");
        emit!(text, "br label {name}.join\n{}", label(&it, "join"));
    }
    close_if(name, text);
}

fn tested_call(rng: &mut Rng, name: &str, text: &mut String) {
    let variable = rng.usize(..VARIABLES);
    emit!(text, "{name}.r = call i32 @choose()\n{name}.w = zext i32 {name}.r to i64");
    emit!(text, "{name}.n = urem i64 {name}.w, 3\nstore i64 {name}.n, ptr %v{variable}");
    emit!(
        text,
        "{name}.odd = trunc i64 {name}.w to i1\n{name}.p = select i1 {name}.odd, ptr @cell0, ptr null"
    );
    if rng.u8(..3) == 0 {
        let cases = format!(
            "i64 0, label {name}.then i64 1, label {name}.{}",
            pick(rng, &["then", "join"])
        );
        emit!(text, "switch i64 {name}.n, label {name}.join [{cases}]\n{}", label(name, "then"));
    } else {
        let operands = pick(rng, &[format!("i64 {name}.n, 1"), format!("ptr {name}.p, null")]);
        emit!(text, "{name}.c = icmp {} {operands}", pick(rng, &["eq", "ne", "ugt"]));
        open_if(rng, name, &format!("{name}.c"), text);
    }
    match rng.u8(..4) {
        0 => emit!(text, "store i64 9, ptr %v{variable}"),
        1 => report(rng, &format!("{name}.report"), text),
        _ => {}
    }
    close_if(name, text);
    if rng.bool() {
        assign(rng, &format!("{name}.before"), text);
    }
    emit!(
        text,
        "{name}.x = load i64, ptr %v{variable}\ncall void @sink(i64 {name}.x, ptr {name}.p)"
    );
}

fn constant_branch(rng: &mut Rng, name: &str, text: &mut String) {
    let variable = rng.usize(..VARIABLES);
    if rng.bool() {
        emit!(text, "store i64 {}, ptr %v{variable}", rng.u8(..2));
    }
    emit!(text, "{name}.v = load i64, ptr %v{variable}\n{name}.c = icmp eq i64 {name}.v, 0");
    open_if(rng, name, &format!("{name}.c"), text);
    write(rng, &format!("{name}.inner"), text);
    assign(rng, &format!("{name}.assign"), text);
    close_if(name, text);
}

/// Its result may be reported later, or be overwritten.
fn idle_loop(rng: &mut Rng, name: &str, text: &mut String) {
    let counter = rng.usize(..VARIABLES);
    emit!(text, "store i64 0, ptr %v{counter}\nbr label {name}.head\n{}", label(name, "head"));
    emit!(text, "{name}.i = load i64, ptr %v{counter}");
    if rng.bool() {
        assign(rng, &format!("{name}.assign"), text);
    }
    emit!(text, "{name}.next = add {} i64 {name}.i, {}", pick(rng, &["", "nsw"]), rng.u8(1..4));
    emit!(text, "store i64 {name}.next, ptr %v{counter}");
    emit!(text, "{name}.c = icmp {} i64 {name}.next, 6", pick(rng, &["ne", "ult", "sle"]));
    emit!(text, "br i1 {name}.c, label {name}.head, label {name}.out\n{}", label(name, "out"));
}
