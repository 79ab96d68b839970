//! Inlines the marked calls of one function, and those that this brings in.

use ssapasses_ir::{Call, Function, Remark, Symbol, Type, Workshop};
use ssapasses_tables::{Arena, Table};

use super::copy::{Caller, NewCall};
use super::graph::{CallGraph, FunctionId, marked_callee};
use super::legality::{self, Refusal};
use super::profile::Profile;
use super::template::Template;

/// Beyond the limit, each of a function's own marked calls may bring in so many instructions.
const ALLOWANCE: usize = 64;

#[derive(Default)]
struct Callee<'f> {
    template: Option<Box<Template<'f>>>,
    /// The last function that called it, and the verdict on the two.
    last_caller: Option<(FunctionId, Result<(), Refusal>)>,
    was_inlined: bool,
    /// How often it is on the expander's path.
    times_around: u32,
    /// How many of its runs a profile has in its copies.
    runs_elsewhere: u64,
}

pub struct Expander<'a, 'f> {
    graph: &'a CallGraph<'f>,
    limit: u32,
    callees: Table<'f, FunctionId, Callee<'f>>,
    profile: Profile<'f>,
    /// The function in hand, and the copies that the site in hand lies in, from the outside in.
    path: Vec<FunctionId>,
    /// The type of that function's landing pads.
    exception_type: Option<Type<'f>>,
}

impl<'a, 'f> Expander<'a, 'f> {
    pub fn new(graph: &'a CallGraph<'f>, limit: u32, arena: &'f Arena) -> Self {
        let mut callees = Table::with_capacity(graph.count(), arena);
        (0..graph.count()).for_each(|_| _ = callees.push(Callee::default()));
        Self {
            graph,
            limit,
            callees,
            profile: Profile::new(arena),
            path: Vec::new(),
            exception_type: None,
        }
    }

    /// Whether a function is there only to be inlined, or has been.
    pub fn is_spent(&self, id: FunctionId) -> bool {
        self.graph[id].is_marked || self.callees[id].was_inlined
    }

    /// Fails past the limit, and leaves the function valid even then.
    pub fn expand(&mut self, workshop: &mut Workshop<'f>, id: FunctionId) -> Result<(), String> {
        if !self.graph[id].has_marked_calls {
            return Ok(());
        }
        self.callees[id].template = None;
        let mut function = workshop.open(self.graph[id].symbol);
        let calls =
            function.calls().into_iter().rev().filter(|&call| marked_callee(call).is_some());
        let mut pending =
            Vec::from_iter(calls.map(|call| (NewCall { call, was_indirect: false }, 1)));
        let (wants_remarks, room) =
            (function.wants_remarks(), self.limit as usize + ALLOWANCE * pending.len());
        self.profile.read(&function);
        self.back_out_to(0);
        self.enter(id);
        self.exception_type = function.exception_type();

        let mut caller = Caller::new(&mut function, pending.last().map(|(first, _)| first.call));
        let mut is_edited = false;
        while let Some((site, depth)) = pending.pop().filter(|_| caller.copied <= room) {
            let symbol = marked_callee(site.call).expect("the call is marked");
            self.back_out_to(depth);
            let verdict = self.admit(workshop, caller.function_mut(), site, symbol);
            if wants_remarks {
                let function = caller.function_mut();
                function.emit(&remark(site.call, symbol, function.symbol(), verdict.map(drop)));
            }
            let Ok(callee) = verdict else { continue };
            let (share, state) = (self.profile.share(site.call, symbol), &mut self.callees[callee]);
            state.was_inlined = true;
            state.runs_elsewhere =
                state.runs_elsewhere.saturating_add(share.map_or(0, |it| it.part));
            let template = state.template.as_mut().expect("it was admitted");
            let new_calls =
                caller.inline(site.call, template, share.map(|share| (&mut self.profile, share)));
            pending.extend(new_calls.iter().rev().map(|&new| (new, depth + 1)));
            self.enter(callee);
            is_edited = true;
        }
        let is_over = caller.finish() > room;
        let name = is_over.then(|| function.as_value().name());
        workshop.close(function, is_edited);
        name.map_or(Ok(()), |name| {
            Err(format!(
                "inlining copies more than {room} instructions into '{name}'; if its marked calls are \
                 meant to grow so, raise inline-rs<limit={}>",
                self.limit
            ))
        })
    }

    fn enter(&mut self, id: FunctionId) {
        self.path.push(id);
        self.callees[id].times_around += 1;
    }

    fn back_out_to(&mut self, depth: usize) {
        self.path.drain(depth..).for_each(|id| self.callees[id].times_around -= 1);
    }

    /// Reads the callee and prepares the caller for its code, unless the call has to stay.
    fn admit(
        &mut self,
        workshop: &mut Workshop<'f>,
        caller: &mut Function<'f>,
        site: NewCall<'f>,
        symbol: Symbol<'f>,
    ) -> Result<FunctionId, Refusal> {
        legality::check_site(site.call, symbol)?;
        let (id, root) = (self.graph.id(symbol).expect("it has a body"), self.path[0]);
        let closes_cycle = match site.was_indirect {
            true => self.callees[id].times_around != 0,
            false => self.graph[id].rank >= self.graph[self.path[self.path.len() - 1]].rank,
        };
        if closes_cycle || id == root {
            return Err(legality::CYCLE);
        }
        let Callee { template, last_caller, .. } = &mut self.callees[id];
        let template = template.get_or_insert_with(|| {
            let callee = workshop.open(symbol);
            let template = Box::new(Template::new(&callee));
            self.profile.read(&callee);
            workshop.close(callee, false);
            template
        });
        legality::check_unwinding(site.call, template)?;
        if last_caller.is_none_or(|(last, _)| last != root) {
            let verdict = legality::check_pair(caller, self.exception_type, template);
            *last_caller = Some((root, verdict));
            verdict?;
            caller.take_on_traits(symbol);
            self.exception_type = self.exception_type.or(template.exception_type);
        }
        last_caller.map_or(Ok(()), |(_, verdict)| verdict).map(|()| id)
    }

    /// Takes the runs of the copies from the profiles of the functions that stay.
    pub fn finish(self, workshop: &mut Workshop<'f>, dead: &Table<FunctionId, bool>) {
        for (id, callee) in
            self.callees.iter().filter(|&(id, callee)| callee.runs_elsewhere != 0 && !dead[id])
        {
            let mut function = workshop.open(self.graph[id].symbol);
            function.lower_entry_count(callee.runs_elsewhere);
            workshop.close(function, true);
        }
    }
}

fn remark<'f>(
    call: Call<'f>,
    callee: Symbol,
    caller: Symbol,
    verdict: Result<(), Refusal>,
) -> Remark<'f> {
    let name = |remark: Remark<'f>, verb| {
        remark
            .text("'")
            .fact("Callee", callee.name())
            .text(verb)
            .fact("Caller", caller.name())
            .text("'")
    };
    match verdict {
        Ok(()) => name(Remark::passed("Inlined", call.location()), "' inlined into '"),
        Err(words) => {
            name(Remark::missed("NotInlined", call.location()), "' is not inlined into '")
                .text(": ")
                .fact("Reason", words)
        }
    }
}
