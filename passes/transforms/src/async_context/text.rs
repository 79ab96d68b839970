//! The report as text.

use std::fmt::{self, Display, Formatter};

use super::report::{Contexts, Item, Link, Site, SiteKind, Source, Why};

impl Display for Contexts {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for function in self.functions.iter().filter(|function| !function.sites.is_empty()) {
            let (name, largest) = (function.name.escape_debug(), Bytes(function.largest_bytes));
            writeln!(out, "contexts of @{name}: the largest takes {largest}")?;
            function.sites.iter().try_for_each(|site| write!(out, "  {site}"))?;
        }
        Ok(())
    }
}

/// A heading, and below it indented lines.
impl Display for Site {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match (self.kind, &self.callee) {
            (SiteKind::CoroSuspend, _) => write!(out, "coro-suspend")?,
            (SiteKind::Call, Some(callee)) => write!(out, "call @{}", callee.escape_debug())?,
            (SiteKind::Call, None) => write!(out, "indirect call")?,
        }
        write!(out, " in {}", self.block)?;
        if let Some(position) = &self.position {
            write!(out, " at {position}")?;
        }
        let bound = if self.bytes_are_exact { "" } else { "at least " };
        writeln!(out, ": {bound}{}", Bytes(self.bytes))?;
        if let Some(why) = &self.why {
            writeln!(out, "    why: {why}")?;
        }
        for (label, values) in
            [("live", &self.live), ("live after longjmp", &self.live_after_longjmp)]
        {
            for value in values {
                let flag = if value.recomputable { ", recomputable" } else { "" };
                writeln!(out, "    {label} {}{flag}", value.item)?;
            }
        }
        self.slots.iter().try_for_each(|slot| writeln!(out, "    slot {slot}"))
    }
}

impl Display for Why {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        for (index, step) in self.chain.iter().enumerate() {
            let words = match (index, step.via) {
                (0, Link::Direct) => "",
                (0, Link::Indirect | Link::Callback) => "it may call ",
                (0, Link::Replacement) => "a replacement for its callee may call ",
                (_, Link::Direct) => " calls ",
                (_, Link::Indirect) => " may, through a pointer, call ",
                (_, Link::Callback) => " is only declared, and may call ",
                (_, Link::Replacement) => " may be replaced by code that calls ",
            };
            let is_subject = index == 0 && step.via == Link::Direct;
            write!(
                out,
                "{words}@{}{}",
                step.function.escape_debug(),
                if is_subject { "" } else { ", which" }
            )?;
        }
        let untold = self.length as usize - self.chain.len();
        if untold != 0 {
            write!(out, " is {untold} more calls from a function that")?;
        }
        out.write_str(match self.source {
            Source::MarkedCall if self.length == 0 => "the call has the attribute \"suspends\"",
            Source::MarkedCall => " makes a call with the attribute \"suspends\"",
            Source::Attribute => " has the attribute \"suspends\"",
            Source::Annotation => " has the annotation \"suspends\"",
            Source::Pattern => " matches a pattern",
        })
    }
}

impl Display for Item {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.name)?;
        match &self.variable {
            Some(variable) if variable.line == 0 => {
                write!(out, " ('{}')", variable.name.escape_debug())?
            }
            Some(variable) => {
                write!(out, " ('{}', line {})", variable.name.escape_debug(), variable.line)?
            }
            None => {}
        }
        match self.size {
            Some(size) => write!(out, ": {}, {}", self.ty, Bytes(size)),
            None => write!(out, ": {}, sized at run time", self.ty),
        }
    }
}

struct Bytes(u64);

impl Display for Bytes {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "{} byte{}", self.0, if self.0 == 1 { "" } else { "s" })
    }
}
