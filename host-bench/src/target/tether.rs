//! Programs and files that end with this process, even if it is killed. Only Linux can promise that.

pub use system::{SharedFile, tethered};

#[cfg(target_os = "linux")]
mod system {
    use std::fs::File;
    use std::io::{self, Write};
    use std::os::fd::{AsRawFd, BorrowedFd};
    use std::os::unix::process::CommandExt;
    use std::path::PathBuf;
    use std::process::Command;

    use rustix::io::{Errno, FdFlags, fcntl_setfd};
    use rustix::process::{Signal, getpid, getppid, set_parent_process_death_signal};

    /// A program that is killed when the thread that starts it ends. So that thread must wait for it.
    pub fn tethered(program: &str) -> Command {
        let (mut command, parent) = (Command::new(program), getpid());
        let tether = move || {
            set_parent_process_death_signal(Some(Signal::KILL))?;
            // The parent may have died just before.
            if getppid() == Some(parent) { Ok(()) } else { Err(Errno::SRCH.into()) }
        };
        // SAFETY: it makes two system calls, and neither allocates nor locks.
        unsafe { command.pre_exec(tether) };
        command
    }

    /// A temporary file for another program to read. It has no name to leave behind.
    pub struct SharedFile(File);

    impl SharedFile {
        pub fn new(content: &[u8]) -> io::Result<Self> {
            let mut file = tempfile::tempfile()?;
            file.write_all(content).map(|()| Self(file))
        }

        /// The path by which `command` finds the file. It must be started before this is dropped.
        pub fn path_for(&self, command: &mut Command) -> PathBuf {
            let number = self.0.as_raw_fd();
            // SAFETY: it makes one system call, on a descriptor that is still open.
            unsafe { command.pre_exec(move || Ok(fcntl_setfd(BorrowedFd::borrow_raw(number), FdFlags::empty())?)) };
            format!("/proc/self/fd/{number}").into()
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::io::{self, Write};
    use std::path::PathBuf;
    use std::process::Command;

    pub fn tethered(program: &str) -> Command {
        Command::new(program)
    }

    pub struct SharedFile(tempfile::NamedTempFile);

    impl SharedFile {
        pub fn new(content: &[u8]) -> io::Result<Self> {
            let mut file = tempfile::NamedTempFile::new()?;
            file.write_all(content).map(|()| Self(file))
        }

        pub fn path_for(&self, _: &mut Command) -> PathBuf {
            self.0.path().to_owned()
        }
    }
}
