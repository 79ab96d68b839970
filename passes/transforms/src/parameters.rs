//! The text between a pass's angle brackets.

/// Where a parameter's value goes, and so how it is spelled.
pub(crate) enum Parameter<'a> {
    /// `NAME`, or as in LLVM `no-NAME`.
    Switch(&'a mut bool),
    /// `NAME=N`
    Count(&'a mut u32),
    /// `NAME=TEXT`. The word stands for the text in messages.
    Text(&'static str, &'a mut String),
    /// The same, any number of times.
    Texts(&'static str, &'a mut Vec<String>),
}

impl Parameter<'_> {
    fn usage(&self, name: &str) -> String {
        match self {
            Self::Switch(_) => name.to_owned(),
            Self::Count(_) => format!("{name}=N"),
            Self::Text(word, _) | Self::Texts(word, _) => format!("{name}={word}"),
        }
    }

    /// Takes its value from `word`, unless that is about another parameter.
    fn read(&mut self, name: &str, word: &str) -> Option<Result<(), String>> {
        match self {
            Self::Switch(switch) => {
                let (rest, on) =
                    word.strip_prefix("no-").map_or((word, true), |rest| (rest, false));
                (rest == name).then(|| **switch = on).map(Ok)
            }
            Self::Count(count) => {
                let value = word.strip_prefix(name)?.strip_prefix('=')?;
                let problem =
                    |_| format!("{name} takes a number from 0 to {}, not '{value}'", u32::MAX);
                Some(value.parse().map(|number| **count = number).map_err(problem))
            }
            Self::Text(what, text) => Some(text_of(word, name, what)?.map(|read| **text = read)),
            Self::Texts(what, texts) => {
                Some(text_of(word, name, what)?.map(|read| texts.push(read)))
            }
        }
    }
}

fn text_of(word: &str, name: &str, what: &str) -> Option<Result<String, String>> {
    let text = word.strip_prefix(name)?.strip_prefix('=')?;
    Some(if text.is_empty() { Err(format!("{name}= needs a {what}")) } else { Ok(text.to_owned()) })
}

/// Reads `;`-separated words into `parameters`.
pub(crate) fn parse(text: &str, parameters: &mut [(&str, Parameter)]) -> Result<(), String> {
    for word in text.split(';').filter(|word| !word.is_empty()) {
        let outcome = parameters.iter_mut().find_map(|(name, target)| target.read(name, word));
        outcome.unwrap_or_else(|| {
            let valid: Vec<_> =
                parameters.iter().map(|(name, target)| target.usage(name)).collect();
            Err(match valid.join(", ").as_str() {
                "" => format!("unknown parameter '{word}'; the pass takes none"),
                valid => format!("unknown parameter '{word}'; the valid ones are: {valid}"),
            })
        })?;
    }
    Ok(())
}
