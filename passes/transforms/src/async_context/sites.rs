//! Picks a function's sites, and explains each.

use std::iter;
use std::sync::Arc;

use ssapasses_analysis::{Cause, FunctionId, Suspension};
use ssapasses_ir::{Call, IntrinsicKind, Module, Symbol};
use ssapasses_tables::Id;

use super::report::{SiteKind, Step, Why};

/// A site whose context has yet to be found. It may be unreachable.
pub struct SiteCall<'f> {
    pub call: Call<'f>,
    pub kind: SiteKind,
    pub callee: Option<Arc<str>>,
    pub why: Option<Why>,
}

pub struct SiteFinder<'a> {
    suspension: &'a Suspension,
    all_calls: bool,
    names: Vec<Arc<str>>,
}

impl<'a> SiteFinder<'a> {
    pub fn new(module: &Module, suspension: &'a Suspension, all_calls: bool) -> Self {
        let mut numbers = module.first_function_number()..;
        let name_or_number = |function: Symbol| match function.name() {
            name if name.is_empty() => numbers.next().unwrap_or_default().to_string().into(),
            name => name.into(),
        };
        Self {
            suspension,
            all_calls,
            names: module.functions().into_iter().map(name_or_number).collect(),
        }
    }

    pub fn name(&self, function: FunctionId) -> Arc<str> {
        self.names[function.index()].clone()
    }

    /// A call as a site, if it is one.
    pub fn as_site<'f>(&self, caller: FunctionId, call: Call<'f>) -> Option<SiteCall<'f>> {
        let (symbol, cause) = (call.callee().as_symbol(), self.suspension.of_call(caller, call));
        let is_plain = || !call.is_inline_asm() && !symbol.is_some_and(Symbol::is_intrinsic);
        let kind = match call.intrinsic() {
            IntrinsicKind::CoroutineSuspend => SiteKind::CoroSuspend,
            _ if cause.is_some() || (self.all_calls && is_plain()) => SiteKind::Call,
            _ => return None,
        };
        let callee = symbol.and_then(|symbol| self.suspension.id(symbol)).map(|id| self.name(id));
        Some(SiteCall { call, kind, callee, why: cause.map(|cause| self.explain(cause)) })
    }

    fn explain(&self, cause: Cause) -> Why {
        let steps =
            iter::successors(cause.next, |&(_, callee)| self.suspension.of_function(callee)?.next);
        let chain = steps
            .take(Why::MOST_STEPS)
            .map(|(via, callee)| Step { function: self.name(callee), via });
        Why { chain: chain.collect(), length: cause.length, source: cause.source }
    }
}
