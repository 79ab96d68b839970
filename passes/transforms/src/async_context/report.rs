//! What `async-context-rs` finds. The fields are those of its JSON.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use serde::Serialize;
pub use ssapasses_analysis::{Link, Source};
use ssapasses_ir::SourcePosition;

/// The version of the JSON format.
pub const VERSION: u32 = 1;

/// The sites of a module. [`Display`](std::fmt::Display) gives the pass's text.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Contexts {
    /// [`VERSION`]
    pub version: u32,
    /// Each function that has a body, in the module's order.
    pub functions: Vec<FunctionContexts>,
}

impl Contexts {
    /// Writes one line of JSON.
    pub fn write_json(&self, to: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 16, to);
        serde_json::to_writer(&mut out, self)?;
        writeln!(out)?;
        out.flush()
    }
}

/// The sites of one function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FunctionContexts {
    /// Its name without the `@`, or its number if it has none.
    pub name: Arc<str>,
    /// Whether a call of it may suspend.
    pub suspends: bool,
    /// The most [bytes](Site::bytes) that one of its sites needs.
    pub largest_bytes: u64,
    /// Those in reachable blocks, in layout order.
    pub sites: Vec<Site>,
}

/// The sorts of [`Site`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum SiteKind {
    /// A `call`, `invoke` or `callbr`.
    Call,
    /// A call of `llvm.coro.suspend`, or of its `retcon` or `async` form.
    CoroSuspend,
}

/// A call that may suspend, and its context.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Site {
    /// What sort of call it is.
    pub kind: SiteKind,
    /// The function that it names, if it does.
    pub callee: Option<Arc<str>>,
    /// Its block, spelled as in printed IR.
    pub block: Arc<str>,
    /// Where it is in the source.
    pub position: Option<SourcePosition>,
    /// Why it may suspend. `None` for a coroutine's site, and one that only `all-calls` makes.
    pub why: Option<Why>,
    /// The values that are live after it, in layout order.
    pub live: Vec<LiveValue>,
    /// The further values that are needed if a call such as `setjmp` returns again after it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub live_after_longjmp: Vec<LiveValue>,
    /// The stack slots that must survive it, in layout order.
    pub slots: Vec<Arc<Item>>,
    /// The sizes of the slots and of the values that are not recomputable, added up.
    pub bytes: u64,
    /// False if that sum leaves out a size which is known only at run time.
    pub bytes_are_exact: bool,
}

/// A shortest chain of calls from a site to a source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Why {
    /// The first steps, at most [`Why::MOST_STEPS`] of them.
    pub chain: Vec<Step>,
    /// The number of all steps.
    pub length: u32,
    /// What makes the last function suspend, or the site itself if there are no steps.
    pub source: Source,
}

impl Why {
    /// Listing every step would be quadratic in a long chain of callers.
    pub const MOST_STEPS: usize = 32;
}

/// One call in a chain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// The function that is reached.
    pub function: Arc<str>,
    /// How.
    pub via: Link,
}

/// A value that is live after a site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LiveValue {
    /// The value.
    #[serde(flatten)]
    pub item: Arc<Item>,
    /// Whether one cheap instruction gives it again, from constants and the site's other values.
    pub recomputable: bool,
}

/// A value, or the contents of a stack slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// The value, or the slot's address, spelled as in printed IR.
    pub name: String,
    /// The value's type, or that of one of the slot's elements.
    #[serde(rename = "type")]
    pub ty: Arc<str>,
    /// In bytes, unless it is known only at run time.
    pub size: Option<u64>,
    /// The source variable that it is, if debug info says.
    pub variable: Option<Variable>,
}

/// A variable in the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// The line of its declaration, or 0.
    pub line: u32,
}
