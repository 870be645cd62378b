//! Identifiers, for C and for Rust, from any text.

/// Capitals and digits, in runs that single underscores join. A character outside ASCII is a run such as `U00E9`.
pub fn capitals(text: &str) -> String {
    let spell = |letter: char| match letter {
        _ if letter.is_ascii_alphanumeric() => letter.to_ascii_uppercase().to_string(),
        _ if letter.is_ascii() => " ".to_owned(),
        _ => format!(" U{:04X} ", u32::from(letter)),
    };
    text.chars().map(spell).collect::<String>().split_whitespace().collect::<Vec<_>>().join("_")
}

/// A different `INDEX_NAME` for each name. All that would be alike end in their index, so that none passes for another.
pub fn of_indices(names: &[&str]) -> Vec<String> {
    let mut identifiers: Vec<_> = names.iter().map(|name| capitals(&format!("index {name}"))).collect();
    // Two that end in their own indices differ, so each round leaves fewer that can be alike.
    loop {
        let is_shared = |&index: &usize| identifiers.iter().filter(|&other| *other == identifiers[index]).count() > 1;
        let shared: Vec<_> = (0..names.len()).filter(is_shared).collect();
        if shared.is_empty() {
            return identifiers;
        }
        shared.into_iter().for_each(|index| identifiers[index] += &format!("_{index}"));
    }
}
