//! What the tests share: oracles, seeded inputs and the public data.

pub mod exact;
pub mod guard;
pub mod tangles;

use std::path::{Path, PathBuf};

/// A file of the public data beside the checkout, or `None`, with a notice, where that folder is absent.
///
/// # Panics
/// In CI, where no test may skip.
pub fn shared(path: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    if folder.is_dir() {
        return Some(folder.join(path));
    }
    assert!(std::env::var_os("CI").is_none(), "../shared is missing, and CI must run the tests that need it");
    // Written past the test harness, which hides what passing tests print.
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("skipped: needs ../shared/{path}\n").as_bytes());
    None
}
