//! Runs an image under `qemu-system-arm`.

use std::io::{BufRead, BufReader, PipeReader, PipeWriter};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::jobs::Header;
use super::streams::{exchange, job_error};
use super::tether::{SharedFile, tethered};
use super::{Board, CORTEX_M4, Receiver, Sender, Trace, Usage};

const QEMU: &str = "qemu-system-arm";

/// An instruction lasts 2^8 ns, which is several ticks of every board's SysTick: so counts are exact.
const COUNT_INSTRUCTIONS: [&str; 2] = ["-icount", "shift=8,sleep=off"];

/// As [`super::Target::run`], for a Cortex-M4 image that was built elsewhere around the runner's streams.
pub fn run_image<T>(
    image: &Path,
    flashed: &[u8],
    feed: impl FnOnce(&mut Sender) -> Result<()> + Send,
    collect: impl FnOnce(&mut Receiver) -> Result<T>,
) -> Result<(T, Usage)> {
    let machine = Machine::new(&CORTEX_M4, || Ok(image.to_owned()), flashed, None)?;
    exchange(|input, output| machine.run(input, output), feed, collect)
}

/// A board with an image and a job's constant data, ready to start.
pub struct Machine<'a> {
    board: &'static Board,
    image: PathBuf,
    flashed: SharedFile,
    trace: Option<Trace<'a>>,
}

impl<'a> Machine<'a> {
    pub fn new(
        board: &'static Board,
        image: impl FnOnce() -> Result<PathBuf>,
        data: &[u8],
        trace: Option<Trace<'a>>,
    ) -> Result<Self> {
        // Asked first, so that nobody waits for a build only to hear this.
        Command::new(QEMU).arg("--version").output().with_context(|| {
            format!(
                "--on {} needs {QEMU}. Install it with `sudo apt-get install qemu-system-arm` (Debian, Ubuntu), \
                 `sudo dnf install qemu-system-arm` (Fedora) or `brew install qemu` (macOS). It did not start",
                board.cpu
            )
        })?;
        let room = board.flashed.len() - size_of::<Header>();
        ensure!(
            data.len() <= room,
            "the model has {} bytes, and the {} board has flash for {room}: use --on host",
            data.len(),
            board.cpu
        );
        let mut header = Header { length: data.len().try_into()?, ..Header::default() };
        if let Some(trace) = &trace {
            header = Header { mirror: Trace::MIRROR, trace_every: trace.every, trace_also: trace.also, ..header };
        }
        let flashed = SharedFile::new(&[bytemuck::bytes_of(&header), data].concat());
        let flashed = flashed.context("cannot make a temporary file")?;
        Ok(Self { board, image: image()?, flashed, trace })
    }

    fn command(&self) -> Command {
        let mut command = tethered(QEMU);
        // A comma in an option's value is written twice.
        let flashed = self.flashed.path_for(&mut command).to_string_lossy().replace(',', ",,");
        command
            .args(["-M", self.board.machine, "-display", "none", "-nic", "none", "-monitor", "none", "-serial", "none"])
            .args(["-semihosting-config", "enable=on,target=native", "-device"])
            .arg(format!("loader,file={flashed},addr={},force-raw=on", self.board.flashed.start))
            .arg("-kernel")
            .arg(&self.image);
        match self.trace {
            None => command.args(COUNT_INSTRUCTIONS),
            Some(_) => {
                command.args(["-d", "in_asm,exec,nochain", "-dfilter", &format!("{0:#x}+{0:#x}", Trace::MIRROR)])
            }
        };
        command
    }

    /// Starts QEMU, waits for it, and reads the image's last words.
    pub fn run(mut self, input: PipeReader, output: PipeWriter) -> Result<Usage> {
        // The command holds our copies of the pipes. It is dropped here, so that they close when QEMU ends.
        let child = self.command().stdin(input).stdout(output).stderr(Stdio::piped()).spawn();
        let mut child = child.with_context(|| format!("cannot run {QEMU}"))?;
        let mut words = Vec::new();
        for line in BufReader::new(child.stderr.take().context("no pipe from QEMU")?).lines().map_while(Result::ok) {
            if !self.trace.as_mut().is_some_and(|trace| (trace.reader)(&line)) && !line.contains(": warning: ") {
                words.push(line);
            }
        }
        let status = child.wait()?;
        let usage = words.last().and_then(|line| line.strip_prefix("usage ")).filter(|_| status.success());
        match usage.map(|line| line.split(' ').map(str::parse).collect::<Result<Vec<_>, _>>()).transpose()?.as_deref() {
            Some(&[code, statics, taken, stack]) => Ok(Usage { code, statics, taken, stack }),
            _ if words.is_empty() => Err(job_error(&format!("{QEMU} ended early ({status})"))),
            _ => Err(job_error(&words.join("\n"))),
        }
    }
}
