//! Huge functions, as code generators emit them. Both a function and its right result grow linearly
//! with its size `n`.

mod contexts;
mod control_flow;
mod inlining;
mod languages;
mod promotion;
mod rewrites;

use crate::peers::Peer;

/// All shapes, by pass.
pub fn all() -> impl Iterator<Item = &'static Shape> {
    [
        promotion::PROMOTION,
        control_flow::MERGING,
        control_flow::FOLDING,
        contexts::FINDING,
        languages::COUNTING,
        languages::GUARDING,
        inlining::INLINING,
        rewrites::SIMPLIFYING,
        rewrites::PRUNING,
        rewrites::JOINING,
        rewrites::SPLITTING,
        rewrites::RETURNING,
    ]
    .into_iter()
    .flatten()
}

/// A family of functions.
#[derive(Clone, Copy)]
pub struct Shape {
    /// A name for tables.
    pub name: &'static str,
    body: fn(usize) -> String,
    /// The pass that it is meant for.
    pub peer: Peer,
    /// How many phis promotion leaves, how many blocks go, or how many sites there are; or else by
    /// how much the pass changes the count of the `sign`.
    pub result: fn(usize) -> usize,
    /// A piece of printed IR.
    pub sign: Option<&'static str>,
}

impl Shape {
    /// A module with the function of size `n`.
    pub fn module(self, n: usize) -> String {
        let body = (self.body)(n);
        let debug = if body.contains("#dbg") { "!dbg !3" } else { "" };
        format!(
            "define void @f(i32 %x) personality ptr @personality {debug} {{\nentry:\n{body}ret void\n}}\n{PREAMBLE}"
        )
    }
}

const PREAMBLE: &str = r#"declare i1 @test()
declare i32 @get()
declare ptr @next()
declare void @use(i32)
declare "owned" ptr @new()
@cell = global i32 0
define void @callee(i32) {
ret void
}
declare void @look(ptr) nounwind
declare i32 @personality(...)
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
!1 = !DIFile(filename: "generated.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition, type: !DISubroutineType(types: null))
!4 = !DILocalVariable(name: "v", scope: !3, type: !DIBasicType(size: 32))
!5 = !DILocation(line: 1, scope: !3)
!6 = !{!"branch_weights", i32 2000, i32 1}
"#;

macro_rules! shapes {
    ($list:ident for $peer:expr, $($body:ident: $result:expr $(=> $sign:literal)?,)*) => {
        pub const $list: &[Shape] = &[$(Shape {
            name: stringify!($body),
            body: $body,
            peer: $peer,
            result: $result,
            sign: [$(Some($sign),)? None][0],
        }),*];
    };
}
use shapes;

fn each(items: impl Iterator<Item = usize>, text: impl Fn(usize) -> String) -> String {
    items.map(text).collect()
}

/// Goes to `target`, or on to a new block `next`.
fn leave_if(target: &str, next: &str) -> String {
    format!(
        "%c.{next} = call i1 @test()\nbr i1 %c.{next}, label %{target}, label %{next}\n{next}:\n"
    )
}

fn in_a_loop(body: &str) -> String {
    format!(
        "{}{body}%again = call i1 @test()\nbr i1 %again, label %outer, label %done\ndone:\n",
        enter("outer")
    )
}

fn enter(block: &str) -> String {
    format!("br label %{block}\n{block}:\n")
}
