//! What the tests share: oracles, seeded inputs and the public data.

pub mod exact;
pub mod guard;
pub mod markdown;
pub mod tangles;

use std::path::{Path, PathBuf};

/// A fitted scene with a `lag` in place of its servo model, for simulated servos that only lag.
pub fn with_lag(scene: &str, seconds: f64) -> String {
    let (unfitted, _) = scene.split_once("[servo_model]").expect("a fitted scene");
    unfitted.replacen("[servos]\n", &format!("[servos]\nlag = {seconds}\n"), 1)
}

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
