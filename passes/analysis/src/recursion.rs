//! Which functions can call themselves.

use ssapasses_ir::{BlockId, Function, Module, Symbol};
use ssapasses_tables::{Arena, Id, List, Map};

use crate::{Cfg, Cycles};

/// For each of the module's `functions`, whether direct calls lead from it back to it.
pub fn recursive_functions<'m>(module: &mut Module<'m>, functions: &[Symbol<'m>]) -> Vec<bool> {
    let (arena, root) = (Arena::new(), functions.len());
    let mut indices = Map::with_hasher_in(Default::default(), &arena);
    indices.extend(functions.iter().map(|function| function.address()).zip(0u32..));
    let callees = |function: &Function| {
        let called = function.calls().into_iter().filter_map(|call| call.called_function());
        Vec::from_iter(called.map(|callee| indices[&callee.address()]))
    };
    // The call graph poses as a CFG, with an entry that leads to every function.
    let successors = |node: BlockId, out: &mut List<u32>| {
        out.clear();
        match functions.get(node.index()) {
            Some(&caller) => out.extend(module.read(caller, 32, callees).unwrap_or_default()),
            None => out.extend(0..root as u32),
        }
    };
    let cycles = Cycles::new(&Cfg::new(root + 1, BlockId::new(root), successors, &arena), &arena);
    (0..root).map(|index| cycles.innermost(BlockId::new(index)).is_some()).collect()
}
