//! A model as a Rust module.

use super::{Embedded, HEADING, identifier};

impl Embedded<'_> {
    /// It has no inner attributes, so that `include!` takes it as well as `mod`.
    pub fn rust(&self) -> String {
        let item =
            |about: &str, code: String| format!("\n/// {about}\n#[allow(dead_code)]\n#[rustfmt::skip]\n{code};\n");
        let names: String = self.joints.iter().map(|name| format!("    \"{}\",\n", name.escape_default())).collect();
        let bytes: String =
            self.byte_lines(|byte| format!("\\x{byte:02x}")).iter().flat_map(|it| ["\\\n", it]).collect();
        let indices = identifier::of_indices(&self.joints).into_iter().enumerate().map(|(index, name)| {
            item(&format!("Where `JOINT_NAMES[{index}]` is in a pose."), format!("pub const {name}: usize = {index}"))
        });
        [
            format!("{HEADING}\n"),
            item(
                "The words of memory that a guard needs, on any target: `[u32; MEMORY_WORDS]`.",
                format!("pub const MEMORY_WORDS: usize = {}", self.words),
            ),
            item("The length of a pose.", format!("pub const JOINTS: usize = {}", self.joints.len())),
            item("The joints, in the order of a pose.", format!("pub const JOINT_NAMES: [&str; JOINTS] = [\n{names}]")),
            indices.collect(),
            item("For `Model::from_bytes`.", format!("pub static MODEL: [u8; {}] = *b\"{bytes}\"", self.blob.len())),
        ]
        .concat()
    }
}
