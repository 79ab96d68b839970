//! The slots that need no phi, which are most of them.

use std::cell::LazyCell;

use super::debug_records::Coverage;
use super::defs::Def;
use super::large_block_info::{LargeBlockInfo, Position};
use super::load_metadata::replace_load;
use super::rewriter::Rewriter;
use super::slot::Slot;

/// How a slot is promoted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// Nothing loads or stores it.
    Dead,
    /// Its only store feeds every load.
    SingleStore,
    /// All its accesses are in one block, and no load comes ahead of the first store.
    SingleBlock,
    /// It takes phi insertion and renaming.
    General,
}

/// Whether a fast path can be tried on the slot.
pub fn may_settle<'f>(slot: &Slot<'f>, info: &LargeBlockInfo<'f>) -> bool {
    only_store(slot, info).is_some() || is_local(slot, info)
}

fn only_store<'f>(slot: &Slot<'f>, info: &LargeBlockInfo<'f>) -> Option<Position> {
    let mut stores = slot.stores(info);
    stores.next().filter(|_| stores.next().is_none())
}

/// Whether all loads and stores are in one block.
fn is_local<'f>(slot: &Slot<'f>, info: &LargeBlockInfo<'f>) -> bool {
    let home = slot.any_access().map(|access| info[access].block());
    slot.stores(info).chain(slot.loads(info)).all(|access| Some(info[access].block()) == home)
}

/// Removes all of a slot's accesses if a fast path applies. One that fails halfway leaves some
/// loads replaced, with the values that the general path would give them.
pub fn settle<'f>(slot: &Slot<'f>, rewriter: &mut Rewriter<'_, 'f>) -> Path {
    let info = rewriter.info();
    if slot.any_access().is_none() {
        Path::Dead
    } else if only_store(slot, info).is_some_and(|store| single_store(slot, store, rewriter)) {
        Path::SingleStore
    } else if is_local(slot, info) && single_block(slot, rewriter) {
        Path::SingleBlock
    } else {
        Path::General
    }
}

fn single_store<'f>(slot: &Slot<'f>, store: Position, rewriter: &mut Rewriter<'_, 'f>) -> bool {
    let (info, mut stored) = (rewriter.info(), rewriter.defs.resolve(Def::at(store)));
    // A load that the store does not dominate may read `undef`. It can take the stored value
    // instead if that is available everywhere and is not `poison`, which is worse than `undef`.
    let value = rewriter.defs.value(stored);
    let fits_everywhere =
        LazyCell::new(|| value.as_instruction().is_none() && value.is_never_poison());
    let store_is_in_entry = info[store].block() == rewriter.entry();

    let (mut all_replaced, mut last_dominated) = (true, None);
    for load in slot.loads(info) {
        let block = info[load].block();
        // The entry block comes first in the layout, and dominates all others.
        let is_fed = if store_is_in_entry || block == info[store].block() {
            store < load || *fits_everywhere
        } else if last_dominated == Some(block) || *fits_everywhere {
            true
        } else {
            // The tree comes last, as most functions never need it built.
            let [from, to] = [store, load].map(|access| info[access].instruction.block());
            last_dominated = rewriter.function().dominates(from, to).then_some(block);
            last_dominated.is_some()
        };
        if is_fed {
            if stored == Def::at(load) {
                // Only unreachable code can feed a load its own result.
                stored = rewriter.poison(stored);
            }
            replace_load(rewriter, load, stored);
        }
        all_replaced &= is_fed;
    }
    if all_replaced {
        slot.variables.describe_store(rewriter, store, Coverage::OnlyStore);
        rewriter.remove(store);
    }
    all_replaced
}

fn single_block<'f>(slot: &Slot<'f>, rewriter: &mut Rewriter<'_, 'f>) -> bool {
    let info = rewriter.info();
    // Both chains run from last to first.
    let mut stores = slot.stores(info).peekable();
    let has_stores = stores.peek().is_some();
    for load in slot.loads(info) {
        if rewriter.defs.is_replaced(Def::at(load)) {
            continue;
        }
        while stores.next_if(|&store| store > load).is_some() {}
        let stored = match stores.peek() {
            Some(&store) => rewriter.defs.resolve(Def::at(store)),
            // In a loop, this load may see a store from the previous pass through the block.
            None if has_stores => return false,
            None => rewriter.undefined(slot.alloca),
        };
        if stored == Def::at(load) {
            // A load that feeds itself is unreachable, so its metadata has nothing to say.
            let poison = rewriter.poison(stored);
            rewriter.replace(load, poison);
        } else {
            replace_load(rewriter, load, stored);
        }
    }
    for store in slot.stores(info) {
        slot.variables.describe_store(rewriter, store, Coverage::OneOfMany);
        rewriter.remove(store);
    }
    true
}
