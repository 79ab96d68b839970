//! Takes a printed module apart into functions that can be compared one by one.
//!
//! Metadata nodes and attribute groups are numbered across the module, so one extra node would make
//! all later functions differ, and equal numbers need not mean equal contents. A function's
//! *standalone* text has a fingerprint of the contents in place of each such number.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// How many references deep a fingerprint looks. The passes only make locations and records, and
/// these refer to nodes that both sides have.
const FINGERPRINT_DEPTH: usize = 3;

/// A quoted string is matched so that nothing inside it is.
static REFERENCE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#""[^"]*"|[!#][0-9]+"#).expect("the pattern is valid"));
static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^(?:attributes )?([!#][0-9]+) = (.*)$").expect("the pattern is valid")
});
static FUNCTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?m)^define (?:"[^"]*"|[^@"])*(@"[^"]*"|@[^(]+)"#).expect("the pattern is valid")
});

/// The name and text of each function that a printed module defines.
pub fn functions(module: &str) -> impl Iterator<Item = (&str, &str)> {
    const END: &str = "\n}\n";
    FUNCTION.captures_iter(module).filter_map(|header| {
        let rest = &module[header.get(0)?.start()..];
        Some((header.get(1)?.as_str(), &rest[..rest.find(END)? + END.len()]))
    })
}

/// The fingerprints of a printed module's metadata nodes and attribute groups.
pub struct Listing<'a> {
    fingerprints: HashMap<&'a str, String>,
}

impl<'a> Listing<'a> {
    pub fn new(module: &'a str) -> Self {
        let definitions: Vec<_> =
            DEFINITION.captures_iter(module).map(|found| found.extract().1).collect();
        let blank = definitions.iter().map(|&[id, _]| (id, String::new()));
        let mut listing = Self { fingerprints: blank.collect() };
        for _ in 0..FINGERPRINT_DEPTH {
            let deeper = definitions
                .iter()
                .map(|&[id, text]| (id, fingerprint(id, &listing.standalone(text))));
            listing = Self { fingerprints: deeper.collect() };
        }
        listing
    }

    pub fn standalone(&self, text: &str) -> String {
        let replace = |found: &Captures| {
            self.fingerprints.get(&found[0]).map_or(&found[0], String::as_str).to_owned()
        };
        REFERENCE.replace_all(text, replace).into_owned()
    }
}

/// A location keeps its line and column in sight, for whoever reads the diff.
fn fingerprint(id: &str, definition: &str) -> String {
    let mut hasher = DefaultHasher::new();
    definition.hash(&mut hasher);
    let place = definition.strip_prefix("!DILocation(").and_then(|rest| rest.split_once("scope"));
    format!("{}<{}{:x}>", &id[..1], place.map_or("", |(place, _)| place), hasher.finish())
}
