//! Output files that appear whole or not at all.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Lets `fill` write a temporary file, which takes the place of `path` only if that succeeds.
///
/// A link is followed, and a replaced file keeps its mode. A pipe or a device is written as `fill` goes. A name for an
/// open descriptor, such as `/dev/stdout`, is written where that descriptor stands, so `>>` appends.
pub fn write_whole<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let failed = || format!("{}: cannot write this file", path.display());
    let destination = Destination::of(path).with_context(failed)?;
    // Without a name while it is filled, so that an interrupted run leaves nothing behind.
    let file = match &destination {
        Destination::Stream(stream) => stream.try_clone(),
        Destination::Open(_) => tempfile::tempfile(),
        Destination::Named { path, .. } => tempfile::tempfile_in(folder_of(path)),
    };
    let mut writer = BufWriter::new(file.with_context(failed)?);
    let value = fill(&mut writer)?;
    writer.into_inner().map_err(io::Error::from).and_then(|filled| destination.take(filled)).with_context(failed)?;
    Ok(value)
}

enum Destination {
    Stream(File),
    /// A file that the shell opened.
    Open(File),
    Named {
        path: PathBuf,
        replaced: Option<Metadata>,
    },
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        if let Some(file) = links_from(path).find_map(|path| descriptor(&path)).transpose()? {
            return Ok(if file.metadata()?.is_file() { Self::Open(file) } else { Self::Stream(file) });
        }
        let replaced = match path.metadata() {
            Ok(found) if !found.is_file() => return File::create(path).map(Self::Stream),
            // A rename asks only the folder, and would replace a file that its owner has made read-only.
            Ok(found) => File::options().write(true).open(path).map(|_| Some(found))?,
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        Ok(Self::Named { path: links_from(path).last().unwrap_or_default(), replaced })
    }

    fn take(self, mut filled: File) -> io::Result<()> {
        let mut copy_to = |file: &mut File| filled.rewind().and_then(|()| io::copy(&mut filled, file)).map(drop);
        match self {
            Self::Stream(_) => Ok(()),
            Self::Open(mut file) => copy_to(&mut file),
            Self::Named { path, replaced } => {
                let create = |path: &Path| create_like(path, replaced.as_ref());
                let mut file = tempfile::Builder::new().prefix(".standoff-").make_in(folder_of(&path), create)?;
                copy_to(file.as_file_mut())?;
                file.persist(path).map(drop).map_err(io::Error::from)
            }
        }
    }
}

fn create_like(path: &Path, replaced: Option<&Metadata>) -> io::Result<File> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if let Some(old) = replaced {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt, fchown};
        let file = options.mode(0o600).open(path)?;
        // Only root may give a file away, and some file systems have neither owners nor modes.
        let _ = fchown(&file, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(&file, None, Some(old.gid())));
        let _ = file.set_permissions(old.permissions());
        return Ok(file);
    }
    options.open(path)
}

/// A copy of the descriptor that a path such as `/dev/fd/1` names. Opening the path would start its file anew.
#[cfg(unix)]
fn descriptor(path: &Path) -> Option<io::Result<File>> {
    let number = path.file_name()?.to_str()?.parse::<u16>().ok()?;
    if folder_of(path).canonicalize().ok()? != Path::new("/dev/fd").canonicalize().ok()? {
        return None;
    }
    if number == 1 {
        crate::console::leave_stdout_to_an_output();
    }
    // SAFETY: it is open, since its path exists, and it is only borrowed to be copied.
    let copy = |_| unsafe { std::os::fd::BorrowedFd::borrow_raw(number.into()) }.try_clone_to_owned();
    Some(path.symlink_metadata().and_then(copy).map(File::from))
}

#[cfg(not(unix))]
fn descriptor(_: &Path) -> Option<io::Result<File>> {
    None
}

/// The path, and each that its links lead to. The last need not exist.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let target = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    std::iter::successors(Some(path.to_owned()), target).take(1 + MOST_LINKS)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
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
    let path = std::path::absolute(links_from(path).last()?).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}
