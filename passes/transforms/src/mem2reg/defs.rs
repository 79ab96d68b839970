//! Values that may yet be replaced by others, as a union-find forest.

use ssapasses_ir::Value;
use ssapasses_tables::{Arena, Id, List, Table, define_id};

use super::large_block_info::{LargeBlockInfo, Position};
use super::rewriter::PhiId;

define_id!(
    /// What a load yields, what a store stores, a new phi or a constant.
    pub Def
);

impl Def {
    /// What the load or store at `position` reads or writes.
    #[inline]
    pub fn at(position: Position) -> Self {
        Self::new(position.index())
    }
}

struct Node<'f> {
    value: Value<'f>,
    /// The node itself, until it is replaced.
    replacement: Def,
    phi: Option<PhiId>,
}

pub struct Defs<'f> {
    /// One for each position, then those that were added.
    nodes: Table<'f, Def, Node<'f>>,
}

impl<'f> Defs<'f> {
    pub fn new(info: &LargeBlockInfo<'f>, arena: &'f Arena) -> Self {
        let mut nodes = List::with_capacity_in(info.instructions().len() * 5 / 4 + 8, arena);
        nodes.extend(info.instructions().iter().map(|(position, memory)| Node {
            value: memory.instruction.result(),
            replacement: Def::at(position),
            phi: None,
        }));
        Self { nodes: nodes.into() }
    }

    pub fn add_constant(&mut self, value: Value<'f>) -> Def {
        self.nodes.push(Node { value, replacement: self.nodes.next_id(), phi: None })
    }

    pub fn add_phi(&mut self, value: Value<'f>, phi: PhiId) -> Def {
        self.nodes.push(Node { value, replacement: self.nodes.next_id(), phi: Some(phi) })
    }

    /// Notes what a store stores. `load` is that value's position, if it is a load.
    pub fn set_stored(&mut self, store: Position, value: Value<'f>, load: Option<Position>) {
        let replacement = Def::at(load.unwrap_or(store));
        self.nodes[Def::at(store)] = Node { value, replacement, phi: None };
    }

    /// `new` must not stand for `old`.
    #[inline]
    pub fn replace(&mut self, old: Def, new: Def) {
        assert!(old != new, "a value cannot replace itself");
        self.nodes[old].replacement = new;
    }

    #[inline]
    pub fn is_replaced(&self, def: Def) -> bool {
        self.nodes[def].replacement != def
    }

    /// What `def` stands for after all replacements so far. Shortens the chain that it follows.
    #[inline]
    pub fn resolve(&mut self, mut def: Def) -> Def {
        // Two steps end nearly every chain, so the loop's branch is easy to predict.
        loop {
            let further = self.nodes[self.nodes[def].replacement].replacement;
            self.nodes[def].replacement = further;
            def = further;
            if !self.is_replaced(def) {
                return def;
            }
        }
    }

    /// The IR value that `def` stands for after all replacements so far.
    #[inline]
    pub fn value(&mut self, def: Def) -> Value<'f> {
        let def = self.resolve(def);
        self.nodes[def].value
    }

    /// The phi of this round that `def` stands for, if it does.
    pub fn phi(&mut self, def: Def) -> Option<PhiId> {
        let def = self.resolve(def);
        self.nodes[def].phi
    }
}
