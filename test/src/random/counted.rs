//! Functions that own objects and count no references, for `place-releases-rs` once promoted.
//!
//! The generator works out by itself which variables are live where, and has `counting_runtime.cpp`
//! check that nothing else is held there.

use fastrand::Rng;

use super::graph::{DECLARATIONS, Graph};
use super::{emit, function_list, is_thorough, random_size};

/// The pass, set up for `counting_runtime.cpp`.
pub const PLACE_RELEASES: &str = "place-releases-rs<retain=retain;release=release>";

const RUNTIME: &str = r#"declare "owned" ptr @make(i32) nounwind
declare "owned" ptr @transform(ptr "owned", ptr "owned", ptr, i32)
declare ptr @child_of(ptr) nounwind
declare void @look(ptr) nounwind
declare void @copy_twin(i32, i32) nounwind
declare void @audit(i32) nounwind
declare void @drive(ptr)
"#;

/// Variables from this one on point into objects.
const FIRST_POINTER: usize = 24;

/// Nothing assigns to it, so it stays null.
const NULL: usize = 31;

/// A set of variables.
type Mask = u32;

enum Statement {
    Make(usize),
    Look(usize),
    /// To the first variable, from one of the others.
    Pick(usize, [usize; 2]),
    Point(usize, usize),
    /// The child is borrowed, and keeps its parent alive as the pass sees fit.
    Child(usize, usize),
    Transform(usize, [usize; 3]),
    Audit,
}

impl Statement {
    fn random(rng: &mut Rng, objects: usize, has_children: bool) -> Self {
        let target = rng.usize(..objects);
        let pointers = [(); 3].map(|()| FIRST_POINTER + rng.usize(..3));
        let [a, b] = [(); 2].map(|()| if rng.u8(..8) == 0 { NULL } else { rng.usize(..objects) });
        match rng.u8(..16) {
            0..3 => Self::Make(target),
            3 => Self::Look(a),
            4 => Self::Look(pointers[0]),
            5..7 => Self::Pick(target, [a, a]),
            7 => Self::Pick(target, [a, b]),
            8 => Self::Pick(pointers[0], [pointers[1], pointers[2]]),
            9 => Self::Point(pointers[0], a),
            10 if has_children => Self::Child(target, a),
            10..12 => {
                Self::Transform(target, [a, b, if rng.bool() { target } else { pointers[0] }])
            }
            _ if has_children => Self::Look(b),
            _ => Self::Audit,
        }
    }

    /// A copy that nothing reads is no use.
    fn live_before(&self, live: Mask) -> Mask {
        let (target, used): (_, &[usize]) = match self {
            Self::Audit => return live,
            Self::Look(variable) => return live | 1 << variable,
            Self::Pick(target, _) if live >> target & 1 == 0 => return live,
            Self::Make(target) => (target, &[]),
            Self::Pick(target, sources) => (target, sources),
            Self::Point(target, source) | Self::Child(target, source) => (target, &[*source]),
            Self::Transform(target, sources) => (target, sources),
        };
        used.iter().fold(live & !(1 << target), |live, variable| live | 1 << variable)
    }

    /// Returns the variable that is to be given `name`.
    fn write(&self, name: &str, live: Mask, text: &mut String) -> Option<usize> {
        let mut loads = 0;
        let mut load = |variable: usize| {
            loads += 1;
            emit!(text, "{name}.{loads} = load ptr, ptr %v{variable}");
            format!("ptr {name}.{loads}")
        };
        let (target, code) = match *self {
            Self::Audit => (None, format!("call void @audit(i32 {live})")),
            Self::Look(variable) => (None, format!("call void @look({})", load(variable))),
            Self::Make(to) => (Some(to), format!("{name} = call ptr @make(i32 {to})")),
            Self::Child(to, of) => (Some(to), format!("{name} = call ptr @child_of({})", load(of))),
            Self::Transform(to, sources) => {
                let arguments = sources.map(load).join(", ");
                (Some(to), format!("{name} = call ptr @transform({arguments}, i32 {to})"))
            }
            Self::Point(to, from) => {
                let twin = format!("call void @copy_twin(i32 {to}, i32 {from})");
                (Some(to), format!("{name} = getelementptr i8, {}, i64 8\n{twin}", load(from)))
            }
            Self::Pick(to, [a, b]) if a == b => {
                let twin = format!("call void @copy_twin(i32 {to}, i32 {a})");
                (Some(to), format!("{name} = load ptr, ptr %v{a}\n{twin}"))
            }
            Self::Pick(to, [a, b]) => {
                let code = format!(
                    "{name}.n = call i32 @choose()\n{name}.c = trunc i32 {name}.n to i1\n\
                     {name} = select i1 {name}.c, {}, {}\n{name}.v = select i1 {name}.c, i32 {a}, i32 {b}\n\
                     call void @copy_twin(i32 {to}, i32 {name}.v)",
                    load(a),
                    load(b),
                );
                (Some(to), code)
            }
        };
        emit!(text, "{code}");
        target
    }
}

/// A module of `count` functions, to be linked with the runtime once its releases are placed.
pub fn counted_module(seed: u64, count: usize) -> String {
    let rng = &mut Rng::with_seed(seed);
    let mut text = format!("{DECLARATIONS}{RUNTIME}{}", function_list(count));
    for index in 0..count {
        emit!(
            text,
            "define void @f{index}(i32, i32) {{\ncall void @drive(ptr @g{index})\nret void\n}}"
        );
        emit!(
            text,
            r#"define "owned" ptr @g{index}(ptr "owned" %own, ptr %lent) personality ptr @__gxx_personality_v0 {{"#
        );
        write_body(rng, seed, &mut text);
        emit!(text, "}}");
    }
    text
}

fn write_body(rng: &mut Rng, seed: u64, text: &mut String) {
    let (size, objects) = random_size(rng, is_thorough(seed));
    let (graph, objects) = (Graph::random(rng, size), (objects + 1).min(FIRST_POINTER));
    let has_children = rng.u8(..4) == 0;
    let statement = |rng: &mut Rng| Statement::random(rng, objects, has_children);
    let bodies = (0..size).map(|_| Vec::from_iter((0..rng.usize(..7)).map(|_| statement(rng))));
    let bodies = Vec::from_iter(bodies);
    // What each block returns, or hands to the call that it invokes.
    let last = Vec::from_iter((0..size).map(|_| rng.usize(..objects)));

    let mut live_in = vec![0; size];
    let live_out = |live_in: &[Mask], block: usize| {
        let next = graph.successors(block);
        let own = if next.is_empty() || graph.invokes(block) { 1 << last[block] } else { 0 };
        next.iter().fold(own, |live, &next| live | live_in[next])
    };
    let live_at = |live_in: &[Mask], block: usize, index: usize| {
        let rest = bodies[block][index..].iter().rev();
        rest.fold(live_out(live_in, block), |live, statement| statement.live_before(live))
    };
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for block in (0..size).rev() {
            let live = live_at(&live_in, block, 0);
            changed |= std::mem::replace(&mut live_in[block], live) != live;
        }
    }

    for block in graph.layout(rng) {
        graph.begin(block, text);
        for variable in (0..=NULL).filter(|_| block == 0) {
            let first = ["%own", "%lent"].get(variable).unwrap_or(&"null");
            emit!(text, "%v{variable} = alloca ptr\nstore ptr {first}, ptr %v{variable}");
        }
        for (index, statement) in bodies[block].iter().enumerate() {
            let name = format!("%s{block}.{index}");
            if let Some(target) = statement.write(&name, live_at(&live_in, block, index), text) {
                emit!(text, "store ptr {name}, ptr %v{target}");
            }
        }
        let (mut end, value) = (String::new(), format!("ptr %last{block}"));
        emit!(text, "%last{block} = load ptr, ptr %v{}", last[block]);
        graph.end(block, None, &mut end);
        let arguments = match rng.bool() {
            true => format!("{value}, ptr null, ptr null"),
            false => format!("ptr null, ptr null, {value}"),
        };
        let invoked = format!("%dropped{block} = invoke ptr @transform({arguments}, i32 30)");
        *text += &end
            .replace("ret void", &format!("ret {value}"))
            .replace("invoke void @may_throw()", &invoked);
    }
}
