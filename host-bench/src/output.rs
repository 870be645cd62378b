//! Output files that appear whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// Lets `fill` write a temporary file beside `path`, and renames it to `path` only if that succeeds.
pub fn write_whole<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let failed = || format!("{}: cannot write this file", path.display());
    // A rename would replace a device such as /dev/null, or a link, and not write through it.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        let mut writer = BufWriter::new(File::create(path).with_context(failed)?);
        return fill(&mut writer).and_then(|value| writer.flush().map(|()| value).with_context(failed));
    }
    let path = &path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Without a name while it is filled, so that an interrupted run leaves nothing behind.
    let mut writer = BufWriter::new(tempfile::tempfile_in(folder).with_context(failed)?);
    let value = fill(&mut writer)?;
    let named = || {
        let mut filled = writer.into_inner()?;
        let mut file = tempfile::Builder::new().prefix(".standoff-").make_in(folder, |path| File::create_new(path))?;
        filled.rewind()?;
        io::copy(&mut filled, file.as_file_mut())?;
        io::Result::Ok(file)
    };
    let file = named().with_context(failed)?;
    file.persist(path).map_err(|error| error.error).with_context(failed)?;
    Ok(value)
}

/// Refuses an output that would replace one of the `inputs`.
pub fn check_is_no_input(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<()> {
    let Ok(whole) = output.canonicalize() else { return Ok(()) };
    let is_input = inputs.into_iter().any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == whole));
    ensure!(!is_input, "{}: the output would replace an input; give it another name", output.display());
    Ok(())
}

/// Refuses a `kind` of file that has nowhere to go, or would replace an input or the first output.
pub fn check_second_output(
    kind: &str,
    path: &Path,
    output: &Path,
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
) -> Result<()> {
    let name = path.display();
    ensure!(!path.is_dir(), "{name}: this is a folder; give the {kind} a file's name");
    ensure!(resolved(path).is_some(), "{name}: its folder does not exist; create it, or name another");
    ensure!(resolved(path) != resolved(output), "{name}: this is also the output; give the {kind} another name");
    check_is_no_input(path, inputs)
}

/// Where a file is or would be, with links followed.
pub fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}
