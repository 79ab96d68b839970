//! A first look at the entry block, which spares the sweep for functions that do not need it.
//!
//! Most from rustc do not: it keeps scalars out of memory itself, and allocates the rest as bytes.

use ssapasses_ir::{Alloca, Function};
use ssapasses_tables::List;

use super::legality;

/// If the only slots are allocas without any use, returns those.
///
/// A scalar nearly always is a slot. An aggregate is judged by its first few users.
pub fn only_unused_slots<'f>(function: &Function<'f>) -> Option<List<'f, Alloca<'f>>> {
    let mut aggregates = List::with_capacity_in(16, function.arena());
    for alloca in function.allocas(function.entry()) {
        aggregates.push(Some(alloca).filter(|alloca| alloca.allocated_type().is_aggregate())?);
    }
    let mut unused = List::new_in(function.arena());
    for alloca in aggregates {
        let mut users = function.users(*alloca).take(3).peekable();
        if users.peek().is_none() {
            unused.push(alloca);
        } else if users.all(|user| legality::check_user(function, *alloca, user).is_ok()) {
            return None;
        }
    }
    Some(unused)
}
