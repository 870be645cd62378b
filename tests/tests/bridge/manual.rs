//! The commands of `docs/tasks/bridge.md`, and the files that they expect.

use std::path::Path;

use standoff_tests::markdown::code_blocks;

/// Where LeRobot keeps the followers' calibrations, from the home folder.
pub const ARMS: &str = ".cache/huggingface/lerobot/calibration/robots/so_follower";

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// To build, to teleoperate, and to ask for the status.
pub fn commands() -> [&'static str; 3] {
    code_blocks(include_str!("../../../docs/tasks/bridge.md"), "sh").try_into().unwrap()
}

/// Leaves a file that has this content alone, since cargo would build again, and another test may be reading it.
pub fn save(path: &Path, content: &[u8]) {
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    if std::fs::read(path).ok().as_deref() != Some(content) {
        std::fs::write(path, content).unwrap();
    }
}
