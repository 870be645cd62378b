//! Printing that cannot fail. A reader that has gone, as `head` does, changes no output file and no exit status.
//!
//! The macros here shadow the standard ones, which panic. Write results to [`Stdout`], never to `io::stdout()`.

use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};

macro_rules! print {
    ($($text:tt)*) => {{ let _ = std::io::Write::write_fmt(&mut $crate::console::Stdout, format_args!($($text)*)); }};
}

macro_rules! println {
    () => { print!("\n") };
    ($($text:tt)*) => { print!("{}\n", format_args!($($text)*)) };
}

macro_rules! eprintln {
    () => { eprintln!("") };
    ($($text:tt)*) => { $crate::console::remark(format_args!($($text)*)) };
}

/// The first error that lost a result which somebody wanted, such as a full disk.
static FAILURE: OnceLock<io::Error> = OnceLock::new();
static STDOUT_IS_AN_OUTPUT: AtomicBool = AtomicBool::new(false);

/// Where results go. [`finish`] reports what went wrong.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if STDOUT_IS_AN_OUTPUT.load(Ordering::Relaxed) {
            let _ = io::stderr().write_all(bytes);
        } else {
            keep_failure(io::stdout().write_all(bytes));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        keep_failure(io::stdout().flush());
        Ok(())
    }
}

fn keep_failure(written: io::Result<()>) {
    if let Some(error) = written.err().filter(|error| error.kind() != ErrorKind::BrokenPipe) {
        FAILURE.get_or_init(|| error);
    }
}

/// Prints a line on stderr, if that can be done.
pub fn remark(line: std::fmt::Arguments) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Sends results to stderr from now on, so that they do not end up in a file that `-o /dev/stdout` writes.
pub fn leave_stdout_to_an_output() {
    STDOUT_IS_AN_OUTPUT.store(true, Ordering::Relaxed);
}

/// Fails if a result was lost for any reason but that its reader had gone.
pub fn finish() -> Result<()> {
    Stdout.flush()?;
    FAILURE.get().map_or(Ok(()), |error| bail!("cannot print the result: {error}"))
}
