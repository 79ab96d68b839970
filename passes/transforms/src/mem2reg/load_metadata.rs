//! Keeps what a load's `!noundef` and `!nonnull` say when the load goes.

use ssapasses_ir::{Kind, Load, Value};

use super::defs::Def;
use super::large_block_info::Position;
use super::rewriter::Rewriter;

/// Each of LLVM's searches for a proof may pass every assumption made so far. After this many in one
/// function, `!nonnull` is dropped like any other metadata, which is always right.
const MOST_SEARCHES: u32 = 4096;

/// Replaces a load by `value`, leaving in its place what its metadata adds to that value.
#[inline(always)]
pub fn replace_load(rewriter: &mut Rewriter, load: Position, value: Def) {
    if rewriter.may_meet_noundef {
        restate_metadata(rewriter, load, value);
    }
    rewriter.replace(load, value);
}

#[inline(never)]
fn restate_metadata(rewriter: &mut Rewriter, load: Position, value: Def) {
    let load = rewriter.instruction(load).as_load().expect("only loads are replaced");
    // A broken `!nonnull` without `!noundef` only gives `poison`. It cannot become an assumption,
    // as breaking that is undefined behaviour.
    if !load.is_noundef() {
        return;
    }
    let value = rewriter.defs.value(value);
    if matches!(value.kind(), Kind::Undef | Kind::Poison) {
        rewriter.function_mut().insert_unreachable_marker(*load);
    } else if load.is_nonnull() && is_worth_assuming(rewriter, load, value) {
        rewriter.function_mut().assume_nonnull(load);
    }
}

/// Whether an assumption would tell LLVM something new.
fn is_worth_assuming<'f>(
    rewriter: &mut Rewriter<'_, 'f>,
    load: Load<'f>,
    value: Value<'f>,
) -> bool {
    // Pending edits cannot change what these say about themselves.
    let speaks_for_itself = matches!(value.kind(), Kind::Load | Kind::Alloca | Kind::OtherValue);
    if speaks_for_itself && rewriter.function().is_known_nonzero_at(value, *load, None) {
        return false;
    }
    rewriter.nonnull_searches += 1;
    if rewriter.nonnull_searches > MOST_SEARCHES {
        return false;
    }
    rewriter.flush();
    let function = rewriter.function();
    !function.is_known_nonzero_at(value, *load, Some(function.dominator_tree()))
}
