//! What cannot be counted safely.

use std::fmt;

use ssapasses_ir::Value;

/// A reason to leave a function as it is, and to fail.
pub struct Problem<'f> {
    words: String,
    /// An argument or an instruction.
    culprit: Value<'f>,
}

impl<'f> Problem<'f> {
    pub fn new(words: impl Into<String>, culprit: Value<'f>) -> Self {
        Self { words: words.into(), culprit }
    }
}

impl fmt::Display for Problem<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n  {}", self.words, self.culprit.printed())?;
        match self.culprit.as_instruction().and_then(|it| it.location()?.position()) {
            Some(position) => write!(formatter, "\n  at {position}"),
            None => Ok(()),
        }
    }
}
