//! A model as a header for C and C++.

use std::hash::{DefaultHasher, Hash, Hasher};

use standoff::guard::Guard;

use super::{Embedded, HEADING, identifier};

/// The C API keeps a guard and a pointer ahead of its words. This is enough for them where pointers have 8 bytes.
const STATE_BYTES: usize = size_of::<(Guard, usize)>() * (size_of::<u64>() / size_of::<usize>());

impl Embedded<'_> {
    /// Every identifier starts with `stem`, so that a program can have several models.
    pub fn c_header(&self, stem: &str) -> String {
        let upper = match identifier::capitals(stem) {
            prefix if prefix.starts_with(char::is_alphabetic) => prefix,
            _ => identifier::capitals(&format!("robot {stem}")),
        };
        let lower = upper.to_lowercase();
        // Two models of one name must clash, and not hide each other.
        let mut hasher = DefaultHasher::new();
        self.blob.hash(&mut hasher);
        let once = format!("{upper}_BAKED_{:016X}", hasher.finish());

        let Self { words, .. } = self;
        let memory = (words * size_of::<u32>() + STATE_BYTES).next_multiple_of(size_of::<u64>());
        let (joints, size) = (self.joints.len(), self.blob.len());
        let indices = identifier::of_indices(&self.joints).into_iter().enumerate();
        let indices = indices.map(|(index, name)| format!("#define {upper}_{name} {index}")).collect::<Vec<_>>();
        let names = self.joints.iter().map(|name| format!("    {},", string(name))).collect::<Vec<_>>();
        let [indices, names, bytes] =
            [indices, names, self.byte_lines(|byte| format!("0x{byte:02x},"))].map(|lines| lines.join("\n"));
        format!(
            "{HEADING}
#ifndef {once}
#define {once}

#include <stdint.h>

// The bytes of memory for standoff_init, on any target: static uint64_t memory[{upper}_MEMORY_SIZE / sizeof(uint64_t)];
#define {upper}_MEMORY_SIZE {memory}
// The words of 4 bytes in it that are the guard's tables.
#define {upper}_MEMORY_WORDS {words}
#define {upper}_MODEL_SIZE {size}

// The length of a pose, and where each joint is in it.
#define {upper}_JOINTS {joints}
{indices}

// In UTF-8, in the order of a pose.
{MAY_BE_UNUSED}
static const char *const {lower}_joint_names[{upper}_JOINTS] = {{
{names}
}};

{MAY_BE_UNUSED}
static const uint8_t {lower}_model[{upper}_MODEL_SIZE] = {{
{bytes}
}};

#endif
"
        )
    }
}

const MAY_BE_UNUSED: &str = "#ifdef __GNUC__\n__attribute__((unused))\n#endif";

/// Octal, because a hexadecimal escape would swallow the digits after it. A `?` could start a trigraph.
fn string(text: &str) -> String {
    let spell = |byte: u8| match byte {
        b' '..=b'~' if !br#""\?"#.contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", text.bytes().map(spell).collect::<String>())
}
