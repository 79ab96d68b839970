//! Walks over the call graph, which poses as a CFG with an entry that leads to every function.

use ssapasses_ir::{BlockId, Function, Module, Symbol};
use ssapasses_tables::{Arena, Id, List, Map};

use crate::{Cfg, Cycles};

/// For each of the module's `functions`, whether direct calls lead from it back to it.
pub fn recursive_functions<'m>(module: &mut Module<'m>, functions: &[Symbol<'m>]) -> Vec<bool> {
    let arena = Arena::new();
    let mut indices = Map::with_hasher_in(Default::default(), &arena);
    indices.extend(functions.iter().map(|function| function.address()).zip(0u32..));
    let callees = |function: &Function| {
        let called = function.calls().into_iter().filter_map(|call| call.called_function());
        Vec::from_iter(called.map(|callee| indices[&callee.address()]))
    };
    let list = |caller: usize, out: &mut List<u32>| {
        out.extend(module.read(functions[caller], 32, callees).unwrap_or_default())
    };
    let cycles = Cycles::new(&as_cfg(functions.len(), list, &arena), &arena);
    (0..functions.len()).map(|index| cycles.innermost(BlockId::new(index)).is_some()).collect()
}

/// The indices of `count` functions, each after those that `callees` lists for it, unless that
/// closes a cycle.
pub fn callees_first<'a>(
    count: usize,
    callees: impl FnMut(usize, &mut List<'a, u32>),
    arena: &'a Arena,
) -> impl DoubleEndedIterator<Item = usize> + Clone {
    as_cfg(count, callees, arena).postorder()[..count].iter().map(|node| node.index())
}

fn as_cfg<'a>(
    count: usize,
    mut callees: impl FnMut(usize, &mut List<'a, u32>),
    arena: &'a Arena,
) -> Cfg<'a> {
    let successors = |node: BlockId, out: &mut List<'a, u32>| {
        out.clear();
        if node.index() < count { callees(node.index(), out) } else { out.extend(0..count as u32) }
    };
    Cfg::new(count + 1, BlockId::new(count), successors, arena)
}
