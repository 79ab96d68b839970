//! The text between a pass's angle brackets.

/// Reads `;`-separated switches into `switches`. As in LLVM, `no-NAME` turns one off.
pub(crate) fn parse_switches(text: &str, switches: &mut [(&str, &mut bool)]) -> Result<(), String> {
    for word in text.split(';').filter(|word| !word.is_empty()) {
        let (name, on) = word.strip_prefix("no-").map_or((word, true), |name| (name, false));
        match switches.iter_mut().find(|(known, _)| *known == name) {
            Some((_, switch)) => **switch = on,
            None => {
                let valid: Vec<_> = switches.iter().map(|&(name, _)| name).collect();
                let valid = valid.join(", ");
                return Err(format!("unknown parameter '{word}'; the valid ones are: {valid}"));
            }
        }
    }
    Ok(())
}
