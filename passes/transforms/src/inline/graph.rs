//! The graph of the marked calls, found from the functions' use lists.

use std::ops::Index;

use ssapasses_analysis::callees_first;
use ssapasses_ir::{Call, Flag, Mention, Place, Symbol, Value, Workshop};
use ssapasses_tables::{Arena, Groups, Id, List, Map, Table, define_id};

define_id!(
    /// A function, defined or only declared.
    pub FunctionId
);

#[derive(Clone, Copy)]
pub struct Node<'f> {
    pub symbol: Symbol<'f>,
    pub is_marked: bool,
    pub has_marked_calls: bool,
    /// Whether it can be deleted, and one marked call is all that mentions it.
    pub goes_with_its_call: bool,
    /// Its place among the functions. A marked call leads to a lower one, or else closes a cycle.
    pub rank: u32,
}

pub struct CallGraph<'f> {
    nodes: Table<'f, FunctionId, Node<'f>>,
    ids: Map<'f, Symbol<'f>, FunctionId>,
    order: List<'f, FunctionId>,
}

/// The function that a call names, if either is marked.
pub fn marked_callee(call: Call<'_>) -> Option<Symbol<'_>> {
    let callee = call.direct_callee().and_then(Value::as_symbol)?;
    (callee.has_flag(Place::Whole, Flag::AlwaysInline) || call.has_own_flag(Flag::AlwaysInline))
        .then_some(callee)
}

impl<'f> CallGraph<'f> {
    /// `None` if nothing is marked.
    pub fn new(workshop: &Workshop<'f>) -> Option<Self> {
        let (arena, symbols) = (workshop.arena(), workshop.functions());
        let mut nodes: Table<FunctionId, _> = Table::with_capacity(symbols.len(), arena);
        let (mut calls, mut mentions) = (Vec::new(), Vec::new());
        for &symbol in &symbols {
            let (is_marked, known) =
                (symbol.has_flag(Place::Whole, Flag::AlwaysInline), calls.len());
            if is_marked || !symbol.is_declaration() {
                symbol.list_mentions(&mut mentions);
                let marked = mentions.iter().filter(|it| {
                    it.call.is_some_and(|call| is_marked || call.has_own_flag(Flag::AlwaysInline))
                });
                calls.extend(marked.filter_map(|mention| Some((mention.within?, nodes.next_id()))));
            }
            let goes_with_its_call =
                calls.len() == known + 1 && mentions.len() == 1 && symbol.is_discardable();
            nodes.push(Node {
                symbol,
                is_marked,
                has_marked_calls: false,
                goes_with_its_call,
                rank: 0,
            });
        }
        if calls.is_empty() && !nodes.values().iter().any(|node| node.is_marked) {
            return None;
        }

        let mut ids = Map::with_capacity_and_hasher_in(symbols.len(), Default::default(), arena);
        ids.extend(symbols.into_iter().zip(nodes.ids()));
        let calls = Vec::from_iter(
            calls.into_iter().map(|(caller, callee)| (ids[&caller], callee.index() as u32)),
        );
        let callees = Groups::new(nodes.len(), calls.iter().copied(), arena);
        let list = |caller, out: &mut List<u32>| out.extend(callees.get(FunctionId::new(caller)));
        let order =
            List::from_iter_in(callees_first(nodes.len(), list, arena).map(FunctionId::new), arena);
        for (&id, rank) in order.iter().zip(0..) {
            nodes[id] = Node { rank, has_marked_calls: !callees.get(id).is_empty(), ..nodes[id] };
        }
        Some(Self { nodes, ids, order })
    }

    pub fn callees_first(&self) -> &[FunctionId] {
        &self.order
    }

    /// A table that says no for each function.
    pub fn no_function(&self, arena: &'f Arena) -> Table<'f, FunctionId, bool> {
        Table::filled(self.nodes.len(), false, arena)
    }

    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// `None` for an intrinsic that the pass has declared.
    pub fn id(&self, symbol: Symbol<'f>) -> Option<FunctionId> {
        self.ids.get(&symbol).copied()
    }

    /// Whether a definition can be deleted along with those that are `dead`.
    pub fn is_unused(&self, id: FunctionId, dead: &Table<FunctionId, bool>) -> bool {
        let (symbol, mut mentions) = (self.nodes[id].symbol, Vec::new());
        if symbol.is_declaration() || !symbol.is_discardable() {
            return false;
        }
        symbol.list_mentions(&mut mentions);
        let is_dead = |mention: &Mention<'f>| {
            mention.within.is_some_and(|within| within == symbol || dead[self.ids[&within]])
        };
        mentions.iter().all(is_dead)
    }
}

impl<'f> Index<FunctionId> for CallGraph<'f> {
    type Output = Node<'f>;

    fn index(&self, id: FunctionId) -> &Node<'f> {
        &self.nodes[id]
    }
}
