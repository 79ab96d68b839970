//! Rewrites a printed function so that its names and the order of its phis do not show.
//!
//! Arguments, blocks and other instructions are numbered by place. Phis are numbered as they are
//! first used, and then sorted within each block, as are their entries. The numbering is one to one,
//! so two functions with the same form are the same.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

const NAME: &str = r#""[^"]*"|[-a-zA-Z0-9$._]+"#;

fn pattern(text: &str) -> Regex {
    Regex::new(&text.replace("NAME", NAME)).expect("the pattern is valid")
}

/// A local name, or else a quoted string or a comment, in which nothing counts as one.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| pattern(r#"%(NAME)|"[^"]*"|\s*;.*"#));
static LABEL: LazyLock<Regex> = LazyLock::new(|| pattern("^(NAME):"));
static RESULT: LazyLock<Regex> = LazyLock::new(|| pattern("^  %(NAME) = (phi )?"));
static ARGUMENT: LazyLock<Regex> = LazyLock::new(|| pattern(" %(NAME)[,)]"));
/// Ends a phi entry. A constant's brackets are never followed by a block.
static ENTRY_END: LazyLock<Regex> = LazyLock::new(|| pattern(r", %(NAME) \](, )?"));

/// A phi, with its entries in the order of their blocks.
struct Phi<'a> {
    name: &'a str,
    /// The place of its block's label.
    block: usize,
    text: String,
}

#[derive(Default)]
struct Numbering<'a> {
    numbers: HashMap<&'a str, usize>,
    /// The phis that have no number yet.
    unnumbered: HashMap<&'a str, &'a Phi<'a>>,
    /// The phis that have one, in that order.
    numbered: Vec<&'a Phi<'a>>,
}

pub fn form(function: &str) -> Vec<String> {
    let (header, body) = function.split_once('\n').unwrap_or_default();
    let arguments: Vec<&str> =
        ARGUMENT.captures_iter(header).map(|found| found.extract::<1>().1[0]).collect();
    // An entry block without a name has no label, and takes the number after the arguments'.
    let unnamed_arguments = arguments.iter().filter(|name| name.parse::<u32>().is_ok()).count();
    let entry_label = (!LABEL.is_match(body)).then(|| format!("{unnamed_arguments}:"));

    let mut numbering = Numbering::default();
    arguments.iter().for_each(|name| numbering.define(name));
    let (mut lines, mut phi_lines, mut block) = (vec![header.to_owned()], Vec::new(), 0);
    for line in entry_label.as_deref().into_iter().chain(body.lines()) {
        if let Some((_, [name])) = LABEL.captures(line).map(|found| found.extract()) {
            numbering.define(name);
            block = lines.len();
            lines.push(format!("%{name}:"));
            continue;
        }
        match RESULT.captures(line).and_then(|found| Some((found.get(1)?, found.get(2)))) {
            Some((name, Some(_))) => phi_lines.push((name.as_str(), block, line)),
            result => {
                result.into_iter().for_each(|(name, _)| numbering.define(name.as_str()));
                lines.push(line.to_owned());
            }
        }
    }

    let phi = |&(name, block, line)| Phi { name, block, text: numbering.sort_entries(line) };
    let phis: Vec<_> = phi_lines.iter().map(phi).collect();
    numbering.unnumbered = phis.iter().map(|phi| (phi.name, phi)).collect();
    let mut form: Vec<_> = lines.iter().map(|line| numbering.rewrite(line)).collect();
    numbering.append_used_phis(lines.len(), &mut form);

    // Nothing but their text tells unused phis apart.
    let mut unused: Vec<_> = numbering.unnumbered.values().copied().collect();
    unused.sort_by_cached_key(|phi| (phi.block, numbering.sketch(&phi.text), phi.name));
    for phi in unused {
        numbering.number(phi.name);
        numbering.append_used_phis(lines.len(), &mut form);
    }
    form
}

impl<'a> Numbering<'a> {
    fn define(&mut self, name: &'a str) {
        let number = self.numbers.len();
        self.numbers.entry(name).or_insert(number);
    }

    /// Numbers a phi on its first use. A name that has no number is a type's.
    fn number(&mut self, name: &str) -> Option<usize> {
        if let Some(phi) = self.unnumbered.remove(name) {
            self.define(phi.name);
            self.numbered.push(phi);
        }
        self.numbers.get(name).copied()
    }

    fn rewrite(&mut self, line: &str) -> String {
        replace_names(line, |name| {
            self.number(name).map_or(format!("%{name}"), |n| format!("%<{n}>"))
        })
    }

    /// Like [`Self::rewrite`], but leaves a blank for each phi that has no number yet.
    fn sketch(&self, line: &str) -> String {
        replace_names(line, |name| format!("{:?}", self.numbers.get(name)))
    }

    /// Appends the phis that are numbered but not yet in `form`, and those that they use.
    fn append_used_phis(&mut self, other_lines: usize, form: &mut Vec<String>) {
        while let Some(&phi) = self.numbered.get(form.len() - other_lines) {
            form.push(format!("{}:{}", phi.block, self.rewrite(&phi.text)));
        }
    }

    fn sort_entries(&self, phi: &str) -> String {
        let (head, rest) = phi.split_at(phi.find(" [ ").map_or(0, |space| space + 1));
        let (mut entries, mut start) = (Vec::new(), 0);
        for end in ENTRY_END.captures_iter(rest) {
            let (whole, block) = (end.get_match(), &end[1]);
            entries
                .push((self.numbers.get(block), rest[start..whole.end()].trim_end_matches(", ")));
            start = whole.end();
        }
        entries.sort_by_key(|&(block, _)| block);
        [head]
            .into_iter()
            .chain(entries.iter().map(|&(_, entry)| entry))
            .chain([&rest[start..]])
            .collect()
    }
}

/// Also drops the line's comment.
fn replace_names(line: &str, mut replace: impl FnMut(&str) -> String) -> String {
    let replace = |found: &Captures| match found.get(1) {
        Some(name) => replace(name.as_str()),
        None if found[0].starts_with('"') => found[0].to_owned(),
        None => String::new(),
    };
    TOKEN.replace_all(line, replace).into_owned()
}

#[cfg(test)]
mod tests {
    use super::form;

    const LOOP: &str = "define i32 @f(i32 %n) {
entry:
  br label %loop

loop:                                             ; preds = %loop, %entry
  %a = phi i32 [ 0, %entry ], [ %b, %loop ]
  %b = phi i32 [ 1, %entry ], [ %sum, %loop ]
  %idle = phi [1 x i32] [ [i32 7], %entry ], [ undef, %loop ]
  %sum = add i32 %a, %n
  call void @put(ptr @\"%a; text\")
  br label %loop
}
";

    #[test]
    fn names_and_phi_order_do_not_count() {
        let shuffled = "define i32 @f(i32 %0) {
  br label %\"a b\"

\"a b\":                                            ; preds = %1, %\"a b\"
  %2 = phi [1 x i32] [ undef, %\"a b\" ], [ [i32 7], %1 ]
  %a = phi i32 [ %4, %\"a b\" ], [ 1, %1 ]
  %3 = phi i32 [ 0, %1 ], [ %a, %\"a b\" ]
  %4 = add i32 %3, %0
  call void @put(ptr @\"%a; text\")
  br label %\"a b\"
}
";
        assert_eq!(form(LOOP), form(shuffled));
    }

    #[test]
    fn all_else_counts() {
        let edits = [
            ("add i32 %a", "add i32 %b"),
            ("[ 0, %entry ], [ %b, %loop ]", "[ 0, %loop ], [ %b, %entry ]"),
            ("[ %sum, %loop ]", "[ %b, %loop ]"),
            ("[i32 7]", "[i32 8]"),
            ("%a; text", "%b; text"),
            ("%a; text", "%a; word"),
            ("[ %sum, %loop ]", "[ %sum, %loop ], !dbg !<1>"),
        ];
        for (old, new) in edits {
            assert_ne!(form(LOOP), form(&LOOP.replace(old, new)), "{old} became {new}");
        }
    }
}
