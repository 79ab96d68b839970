//! Which calls of a module may suspend, and by what shortest chain of calls.
//!
//! Suspension starts only at *sources*, which the user marks, and spreads to their callers. All that
//! the module does not show is one node of the call graph, the *outside*. A declaration, a
//! replaceable definition and an indirect call may each lead there. From there a call may reach any
//! *exposed* function: one whose address is taken or, unless the world is closed, that other
//! modules can name.

use std::cell::LazyCell;
use std::collections::VecDeque;
use std::mem;

use rustc_hash::FxHashMap;
use serde::Serialize;
use smallvec::SmallVec;
use ssapasses_ir::{Call, IntrinsicKind, Kind, Module, Symbol, Value};
use ssapasses_tables::{Id, define_id};

use crate::Cfg;

const SUSPENDS: &str = "suspends";
const NEVER_SUSPENDS: &str = "never-suspends";

/// How many values are searched for the callees of one indirect call.
const MOST_CHOICES: usize = 64;

define_id!(
    /// A function's place in its module.
    pub FunctionId
);

/// What makes something suspend in the first place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// The function has the attribute `"suspends"`.
    Attribute,
    /// The function has the annotation `suspends`.
    Annotation,
    /// The function's name matches a pattern.
    Pattern,
    /// A call has the attribute `"suspends"`.
    MarkedCall,
}

/// How a chain gets to its next function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Link {
    /// By a call that names it.
    Direct,
    /// By a call through a pointer.
    Indirect,
    /// By a call from the body of a function that is only declared.
    Callback,
    /// By a call from whatever takes the place of a replaceable definition.
    Replacement,
}

/// Why a call or a function may suspend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cause {
    /// The first step of the chain, unless the source is right here.
    pub next: Option<(Link, FunctionId)>,
    /// The number of steps.
    pub length: u32,
    /// What is at their end.
    pub source: Source,
}

impl Cause {
    fn at(source: Source) -> Self {
        Self { next: None, length: 0, source }
    }

    /// The cause for what reaches `function`, whose own cause this is.
    fn reached(self, link: Link, function: FunctionId) -> Self {
        Self { next: Some((link, function)), length: self.length + 1, ..self }
    }
}

/// Where a call may go. `None` is the outside.
type Targets = SmallVec<(Link, Option<FunctionId>), 2>;

#[derive(Default)]
struct Node {
    cause: Option<Cause>,
    never_suspends: bool,
    has_exposed_alias: bool,
    callers: Vec<(Link, FunctionId)>,
}

/// The answers for one module.
pub struct Suspension {
    /// By address, as a handle lasts only while its function is being read.
    ids: FxHashMap<usize, FunctionId>,
    nodes: Vec<Node>,
    /// The nearest exposed function that may suspend.
    nearest_exposed: Option<FunctionId>,
    is_world_closed: bool,
}

impl Suspension {
    /// Solves a module. A function is also a source if `is_named` accepts its name. In a closed
    /// world no other module calls ours by name, or replaces its definitions.
    pub fn new(
        module: &mut Module,
        is_named: impl Fn(Symbol) -> bool,
        is_world_closed: bool,
    ) -> Self {
        let functions = module.functions();
        let ids = functions
            .iter()
            .enumerate()
            .map(|(index, function)| (function.address(), FunctionId::new(index)));
        let nodes = functions.iter().map(|_| Node::default()).collect();
        let mut graph = Self { ids: ids.collect(), nodes, nearest_exposed: None, is_world_closed };
        graph.mark(module, is_named);
        let outside_callers = graph.add_calls(module);
        graph.spread(&functions, &outside_callers);
        graph
    }

    /// Why a function may suspend.
    pub fn of_function(&self, function: FunctionId) -> Option<Cause> {
        self.nodes[function.index()].cause
    }

    /// Why a call in `caller` may suspend.
    pub fn of_call(&self, caller: FunctionId, call: Call) -> Option<Cause> {
        if call.has_own_attribute(SUSPENDS) {
            return Some(Cause::at(Source::MarkedCall));
        }
        // This also holds the caller to its promise, if it has made one.
        self.of_function(caller)?;
        let causes = self.targets(call).into_iter().filter_map(|(link, target)| {
            let callee = target.or(self.nearest_exposed)?;
            Some(self.of_function(callee)?.reached(link, callee))
        });
        causes.min_by_key(|cause| cause.length)
    }

    /// The function that a symbol is, or is an alias of.
    pub fn id(&self, symbol: Symbol) -> Option<FunctionId> {
        symbol.function().map(|function| self.ids[&function.address()])
    }

    fn node(&mut self, symbol: Symbol) -> Option<&mut Node> {
        self.id(symbol).map(|id| &mut self.nodes[id.index()])
    }

    fn is_exposed(&self, symbol: Symbol) -> bool {
        // A coroutine's handle leads back into its body.
        !(self.is_world_closed || symbol.has_local_linkage())
            || symbol.is_address_taken()
            || symbol.is_unsplit_coroutine()
    }

    /// Notes what the user has said of each function.
    fn mark(&mut self, module: &Module, is_named: impl Fn(Symbol) -> bool) {
        for (function, words) in module.annotations() {
            let node = self.node(function).expect("annotations are about functions");
            node.never_suspends |= words == NEVER_SUSPENDS;
            node.cause =
                node.cause.or((words == SUSPENDS).then_some(Cause::at(Source::Annotation)));
        }
        let symbols = module.functions().into_iter().chain(module.aliases());
        for symbol in symbols.filter(|symbol| !symbol.is_intrinsic()) {
            let is_exposed_alias = symbol.function() != Some(symbol) && self.is_exposed(symbol);
            let Some(node) = self.node(symbol) else { continue };
            node.has_exposed_alias |= is_exposed_alias;
            node.never_suspends |= symbol.has_attribute(NEVER_SUSPENDS);
            if symbol.has_attribute(SUSPENDS) {
                node.cause = Some(Cause::at(Source::Attribute));
            } else if node.cause.is_none() && !node.never_suspends && is_named(symbol) {
                node.cause = Some(Cause::at(Source::Pattern));
            }
        }
    }

    /// Adds the edges between functions, and returns those that lead outside.
    fn add_calls(&mut self, module: &mut Module) -> Vec<(Link, FunctionId)> {
        let mut outside_callers = Vec::new();
        for (index, symbol) in module.functions().into_iter().enumerate() {
            let caller = FunctionId::new(index);
            if self.nodes[index].never_suspends || self.nodes[index].cause.is_some() {
                continue;
            }
            if symbol.is_declaration() && !symbol.is_nocallback() && !symbol.is_intrinsic() {
                outside_callers.push((Link::Callback, caller));
            } else if symbol.is_interposable() && !symbol.is_declaration() && !self.is_world_closed
            {
                outside_callers.push((Link::Replacement, caller));
            }
            module.read(symbol, 64, |function| {
                let (calls, cfg) = (function.calls(), LazyCell::new(|| Cfg::of(function).0));
                let is_reachable = |call: &Call| {
                    call.block() == function.entry() || cfg.visit(call.block().id()).is_some()
                };
                let may_matter =
                    |call: &Call| !calls_nothing(*call) || call.has_own_attribute(SUSPENDS);
                for call in calls.into_iter().filter(may_matter).filter(is_reachable) {
                    if call.has_own_attribute(SUSPENDS) {
                        self.nodes[index].cause = Some(Cause::at(Source::MarkedCall));
                    }
                    for (link, target) in self.targets(call) {
                        let callers = target.map(|callee| &mut self.nodes[callee.index()].callers);
                        callers.unwrap_or(&mut outside_callers).push((link, caller));
                    }
                }
            });
        }
        outside_callers
    }

    /// A breadth-first search from all sources at once, so that each chain is a shortest one.
    fn spread(&mut self, functions: &[Symbol], outside_callers: &[(Link, FunctionId)]) {
        let all = (0..self.nodes.len()).map(FunctionId::new);
        let mut queue = VecDeque::from_iter(all.filter(|&id| self.of_function(id).is_some()));
        while let Some(callee) = queue.pop_front() {
            let node = &mut self.nodes[callee.index()];
            let (cause, mut callers) =
                (node.cause.expect("it was queued"), mem::take(&mut node.callers));
            if self.nearest_exposed.is_none()
                && (node.has_exposed_alias || self.is_exposed(functions[callee.index()]))
            {
                self.nearest_exposed = Some(callee);
                callers.extend(outside_callers);
            }
            for (link, caller) in callers {
                if self.of_function(caller).is_none() {
                    self.nodes[caller.index()].cause = Some(cause.reached(link, callee));
                    queue.push_back(caller);
                }
            }
        }
    }

    fn targets(&self, call: Call) -> Targets {
        if calls_nothing(call) {
            return Targets::new();
        }
        let listed = || {
            Some(
                call.listed_callees(MOST_CHOICES)?
                    .into_iter()
                    .filter_map(Value::as_symbol)
                    .collect(),
            )
        };
        let symbols = match call.callee().as_symbol() {
            Some(symbol) if symbol.is_intrinsic() => None,
            Some(symbol) => return self.behind(symbol, Link::Direct),
            None => listed().or_else(|| choices(call.callee())),
        };
        match symbols {
            Some(symbols) => {
                symbols.into_iter().flat_map(|symbol| self.behind(symbol, Link::Indirect)).collect()
            }
            None => SmallVec::from([(Link::Indirect, None)]),
        }
    }

    /// An alias can be replaced apart from its function.
    fn behind(&self, symbol: Symbol, link: Link) -> Targets {
        let mut targets: Targets = SmallVec::from([(link, self.id(symbol))]);
        if symbol.function() != Some(symbol) && symbol.is_interposable() && !self.is_world_closed {
            targets.push((Link::Replacement, None));
        }
        targets
    }
}

/// Whether a call is sure to reach nothing that suspends.
fn calls_nothing(call: Call) -> bool {
    !matches!(call.intrinsic(), IntrinsicKind::None | IntrinsicKind::Calling)
        || call.is_inline_asm()
        || call.has_own_attribute(NEVER_SUSPENDS)
}

/// The functions that a pointer may be, if it merely chooses among some.
fn choices(pointer: Value) -> Option<Vec<Symbol>> {
    let (mut seen, mut symbols) = (vec![pointer], Vec::new());
    for next in 0..MOST_CHOICES {
        let Some(&value) = seen.get(next) else { return Some(symbols) };
        let skipped = match value.kind() {
            Kind::Phi => 0,
            Kind::Select => 1,
            _ => {
                symbols.push(value.as_symbol()?);
                continue;
            }
        };
        let choice = value
            .as_instruction()
            .filter(|choice| choice.operand_count() as usize <= MOST_CHOICES)?;
        for operand in choice.operands().skip(skipped) {
            if !seen.contains(&operand) {
                seen.push(operand);
            }
        }
    }
    None
}
