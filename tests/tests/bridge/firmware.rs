//! The bridge on the host and under QEMU, each in lock-step with the simulation, so that no test depends on real time.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{ErrorKind, Read, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use embedded_hal::digital::{ErrorType, InputPin, OutputPin};
use standoff::guard::Guard;
use standoff::model::Model;
use standoff_bridge::{Board, Bridge, Line, lerobot};

use crate::arm::Arm;
use crate::manual::{self, ARMS};

/// Only a firmware that hangs takes this long to go idle.
const HUNG: Duration = Duration::from_secs(120);

/// Bytes on the PC's line and on the servos'.
pub type Traffic = [Vec<u8>; 2];

pub trait Firmware {
    /// Lets `millis` pass and delivers `bytes`. Returns what the bridge sends before it is next idle.
    fn exchange(&mut self, millis: u16, bytes: Traffic) -> Traffic;
}

#[derive(Clone, Default)]
pub struct Pin(Arc<AtomicBool>);

impl Pin {
    pub fn get(&self) -> bool {
        self.0.load(SeqCst)
    }

    pub fn set(&self, high: bool) {
        self.0.store(high, SeqCst);
    }
}

impl ErrorType for Pin {
    type Error = Infallible;
}

impl InputPin for Pin {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.get())
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.get())
    }
}

impl OutputPin for Pin {
    fn set_high(&mut self) -> Result<(), Infallible> {
        self.set(true);
        Ok(())
    }

    fn set_low(&mut self) -> Result<(), Infallible> {
        self.set(false);
        Ok(())
    }
}

pub struct Host {
    pub stop: Pin,
    pub fault: Pin,
    to_bridge: Sender<(u16, Traffic)>,
    from_bridge: Receiver<Traffic>,
}

struct HostBoard {
    millis: u32,
    was_restarted: bool,
    received: [VecDeque<u8>; 2],
    sent: Traffic,
    input: Receiver<(u16, Traffic)>,
    output: Sender<Traffic>,
}

impl Board for HostBoard {
    fn receive(&mut self, line: Line) -> Option<u8> {
        self.received[line as usize].pop_front()
    }

    fn send(&mut self, line: Line, byte: u8) {
        self.sent[line as usize].push(byte);
    }

    fn millis(&self) -> u32 {
        self.millis
    }

    fn was_restarted(&self) -> bool {
        self.was_restarted
    }

    fn wait(&mut self) {
        let _ = self.output.send(std::mem::take(&mut self.sent));
        // The bridge never returns, so its thread unwinds, quietly, when the test is over.
        let (millis, bytes) = self.input.recv().unwrap_or_else(|over| std::panic::resume_unwind(Box::new(over)));
        self.millis = self.millis.wrapping_add(millis.into());
        self.received.iter_mut().zip(bytes).for_each(|(queue, bytes)| queue.extend(bytes));
    }
}

impl Host {
    pub fn start(arm: &'static Arm) -> Self {
        Self::boot(arm, false)
    }

    pub fn boot(arm: &'static Arm, was_restarted: bool) -> Self {
        let ((to_bridge, input), (output, from_bridge)) = (channel(), channel());
        let host = Self { stop: Pin::default(), fault: Pin::default(), to_bridge, from_bridge };
        let (stop, fault) = (host.stop.clone(), host.fault.clone());
        std::thread::spawn(move || {
            let model = Model::from_bytes(&arm.blob).unwrap();
            let servos: [_; 6] = lerobot::read(&arm.calibration, &model).unwrap().try_into().unwrap();
            // The clock wraps in the middle of each test.
            let board = HostBoard {
                millis: u32::MAX - 700,
                was_restarted,
                received: <_>::default(),
                sent: <_>::default(),
                input,
                output,
            };
            let mut memory = vec![0; Guard::words(&model)];
            let mut bridge = Bridge::new(model, &mut memory, servos, board, stop, fault).unwrap();
            loop {
                bridge.poll();
            }
        });
        host.from_bridge.recv_timeout(HUNG).unwrap();
        host
    }
}

impl Firmware for Host {
    fn exchange(&mut self, millis: u16, bytes: Traffic) -> Traffic {
        self.to_bridge.send((millis, bytes)).unwrap();
        self.from_bridge.recv_timeout(HUNG).expect("the bridge has panicked or hangs")
    }
}

/// The STM32F405 image on `netduinoplus2`, with USART1 to USART3 on sockets in a folder of the test's own.
pub struct Qemu {
    pub lines: [UnixStream; 3],
    process: Child,
    folder: tempfile::TempDir,
}

impl Qemu {
    pub fn start(image: &Path) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["pc", "servos", "clock"].map(|name| folder.path().join(name));
        let listeners = paths.each_ref().map(|path| UnixListener::bind(path).unwrap());
        let mut process = Command::new("qemu-system-arm")
            .args(["-M", "netduinoplus2", "-display", "none", "-monitor", "none", "-nic", "none", "-kernel"])
            .arg(image)
            .args(["-d", "unimp", "-D"])
            .arg(folder.path().join("log"))
            .args(paths.iter().flat_map(|path| ["-serial".into(), format!("unix:{}", path.display())]))
            .stdin(Stdio::null())
            .spawn()
            .expect("qemu-system-arm is installed");
        let lines = listeners.map(|listener| {
            listener.set_nonblocking(true).unwrap();
            loop {
                if let Ok((line, _)) = listener.accept() {
                    return line;
                }
                assert_eq!(process.try_wait().unwrap(), None, "QEMU has ended");
                std::thread::sleep(Duration::from_millis(10));
            }
        });
        lines[..2].iter().for_each(|line| line.set_nonblocking(true).unwrap());
        lines[2].set_read_timeout(Some(HUNG)).unwrap();
        Self { lines, process, folder }
    }

    /// The values written so far to a register of a device that QEMU does not model.
    pub fn writes(&self, device: &str, offset: u32) -> Vec<u32> {
        let log = std::fs::read_to_string(self.folder.path().join("log")).unwrap();
        let value = |line: &str| {
            let rest = line.strip_prefix(device)?.strip_prefix(": unimplemented device write (size 4, offset 0x")?;
            let (at, value) = rest.strip_suffix(')')?.split_once(", value 0x")?;
            u32::from_str_radix(value, 16).ok().filter(|_| u32::from_str_radix(at, 16) == Ok(offset))
        };
        log.lines().filter_map(value).collect()
    }

    /// For an image with the `stepped-clock` feature.
    pub fn await_idle(&mut self) {
        self.lines[2].read_exact(&mut [0]).expect("the firmware has crashed or hangs");
    }

    /// What the firmware has sent since the last call.
    pub fn sent(&mut self) -> Traffic {
        [0, 1].map(|line| {
            let mut bytes = Vec::new();
            assert_eq!(self.lines[line].read_to_end(&mut bytes).unwrap_err().kind(), ErrorKind::WouldBlock);
            bytes
        })
    }
}

impl Firmware for Qemu {
    fn exchange(&mut self, millis: u16, bytes: Traffic) -> Traffic {
        let header = [millis, bytes[0].len() as u16, bytes[1].len() as u16].map(u16::to_le_bytes);
        for (mut line, bytes) in self.lines.iter().zip([&bytes[0], &bytes[1], header.as_flattened()]) {
            line.write_all(bytes).unwrap();
        }
        self.await_idle();
        self.sent()
    }
}

impl Drop for Qemu {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Builds the firmware as the manual says, and returns a copy of the image.
pub fn build(arm: &Arm, features: &str) -> PathBuf {
    static BUILDING: std::sync::Mutex<()> = std::sync::Mutex::new(());
    let _one_at_a_time = BUILDING.lock();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bridge");
    manual::save(&folder.join(ARMS).join("my_arm.standoff/model.standoff"), &arm.blob);
    manual::save(&folder.join(ARMS).join("my_arm.json"), arm.calibration.as_bytes());
    let commands = manual::commands()[0].trim_end().replace('~', "$CARGO_TARGET_DIR");
    let output = Command::new("bash")
        .current_dir(manual::root())
        .args(["-ec", &format!("{commands} --features '{features}'")])
        .env("CARGO_TARGET_DIR", &folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let image = folder.join(format!("bridge-{features}.elf"));
    manual::save(&image, &std::fs::read(folder.join("thumbv7em-none-eabihf/release/examples/bridge")).unwrap());
    image
}
