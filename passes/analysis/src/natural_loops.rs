//! The loops of LLVM's `LoopInfo`, in almost linear time however deep they nest.
//!
//! An edge is a back edge if its target dominates its source. In a reducible graph those are just
//! the edges that lead back up a depth-first walk, so only an irreducible one needs LLVM's tree.

use ssapasses_ir::{Block, BlockId, Function};
use ssapasses_tables::{Arena, List, Table, define_id};

use crate::Cfg;
use crate::loop_order::OutermostHeaders;

define_id!(
    /// A loop. It has a higher id than those in it, and than those that can only follow it.
    pub LoopId
);

#[derive(Clone, Copy)]
struct Node {
    header: BlockId,
    parent: Option<LoopId>,
    /// Its place in a preorder of the nest, and how many loops it has, itself included.
    rank: u32,
    size: u32,
}

/// The nest of a function's loops. It does not follow edits.
pub struct NaturalLoops<'a> {
    innermost: Table<'a, BlockId, Option<LoopId>>,
    nodes: Table<'a, LoopId, Node>,
    is_reducible: bool,
}

impl<'a> NaturalLoops<'a> {
    /// Takes what [`Cfg::of`] gives. The dominator tree must be up to date, or not yet built.
    pub fn new(
        function: &Function<'a>,
        cfg: &Cfg<'a>,
        blocks: &Table<'a, BlockId, Option<Block<'a>>>,
    ) -> Self {
        let block = |id| blocks[id].expect("it is reachable");
        let dominates = |a, b| function.dominator_tree().dominates(block(a), block(b));
        Self::find(cfg, |_, _| true, function.arena()).unwrap_or_else(|| {
            let loops = Self::find(cfg, dominates, function.arena());
            Self { is_reducible: false, ..loops.expect("a natural loop has one entry") }
        })
    }

    /// Fails if a header is wrongly taken to dominate a latch.
    fn find(
        cfg: &Cfg<'a>,
        dominates: impl Fn(BlockId, BlockId) -> bool,
        arena: &'a Arena,
    ) -> Option<Self> {
        let mut innermost = Table::filled(cfg.limit(), None, arena);
        let mut nodes: Table<LoopId, Node> = Table::new(arena);
        let mut outermost = OutermostHeaders(Table::filled(cfg.limit(), None, arena));
        let mut pending = List::new_in(arena);
        for &header in cfg.postorder().iter().filter(|&&block| cfg.predecessor_count(block) > 1) {
            let is_latch =
                |&from: &BlockId| cfg.leads_back(from, header) && dominates(header, from);
            pending.extend(cfg.predecessors(header).filter(is_latch));
            if pending.is_empty() {
                continue;
            }
            let id = nodes.push(Node { header, parent: None, rank: 0, size: 1 });
            innermost[header] = Some(id);
            while let Some(block) = pending.pop() {
                let member = outermost.of(block);
                if member == header {
                    continue;
                } else if !cfg.leads_back(member, header) {
                    return None;
                }
                outermost.0[member] = Some(header);
                let inner = *innermost[member].get_or_insert(id);
                if inner != id {
                    nodes[inner].parent = Some(id);
                    nodes[id].size += nodes[inner].size;
                }
                pending.extend(cfg.predecessors(member));
            }
        }
        let (mut next_outside, mut next_inside) = (0, Table::filled(nodes.len(), 0, arena));
        for id in nodes.ids().rev() {
            let next =
                nodes[id].parent.map_or(&mut next_outside, |parent| &mut next_inside[parent]);
            nodes[id].rank = *next;
            *next += nodes[id].size;
            next_inside[id] = nodes[id].rank + 1;
        }
        Some(Self { innermost, nodes, is_reducible: true })
    }

    /// Whether every cycle is one of the loops.
    pub fn is_reducible(&self) -> bool {
        self.is_reducible
    }

    /// All loops, by ascending id.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = LoopId> + Clone + use<> {
        self.nodes.ids()
    }

    /// How many loops there are.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// The innermost loop around a block.
    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block]
    }

    /// The loop that a block is the header of.
    pub fn headed_by(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block].filter(|&id| self.nodes[id].header == block)
    }

    /// The block through which a loop is entered.
    pub fn header(&self, id: LoopId) -> BlockId {
        self.nodes[id].header
    }

    /// The next loop around one.
    pub fn parent(&self, id: LoopId) -> Option<LoopId> {
        self.nodes[id].parent
    }

    /// A loop's place in an order in which those within it follow it at once.
    pub fn rank(&self, id: LoopId) -> u32 {
        self.nodes[id].rank
    }

    /// The ranks of a loop and of those within it.
    pub fn ranks(&self, id: LoopId) -> std::ops::Range<u32> {
        let Node { rank, size, .. } = self.nodes[id];
        rank..rank + size
    }

    /// Whether a block is in a loop, or in one within it.
    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.innermost[block].is_some_and(|inner| self.ranks(id).contains(&self.rank(inner)))
    }

    /// Whether an edge leads to the header of a loop around its source.
    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.headed_by(to).is_some_and(|id| self.contains(id, from))
    }
}
