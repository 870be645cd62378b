//! From the files of a robot and a log to those of the guarded motion and its report.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use standoff::model::{Model, ModelError};

use super::table::Table;
use super::tally::Tally;
use super::{advice, room};
use crate::bake::{self, Setup, Sources};
use crate::budget::Budget;
use crate::input::{MIB, has_extension, read_bytes};
use crate::log::{self, Log, Subject};
use crate::output::{check_is_no_input, write_whole};
use crate::report;
use crate::target::Target;

/// Above what the limits of a model's counts allow.
const LARGEST_MODEL: u64 = 128 * MIB;

/// What a model was baked from, and each part's bulge.
type Source = (Setup, Vec<f64>);

/// Who is told how the work goes.
pub trait Listener {
    /// How the files were read.
    fn notes(&mut self, notes: &[String]);
    fn warning(&mut self, warning: String);
    fn row_guarded(&mut self) {}
}

#[derive(clap::Args)]
pub struct Job {
    /// The guarded motion to write
    #[arg(short, long, value_name = "OUT.csv")]
    pub output: PathBuf,
    /// Where the guard runs
    #[arg(long, value_enum, default_value_t, value_name = "TARGET")]
    pub on: Target,
    #[command(flatten)]
    pub page: report::Flag,
    #[command(flatten)]
    pub inputs: Inputs,
}

/// A robot and a log.
#[derive(clap::Args)]
pub struct Inputs {
    /// A URDF or an MJCF, or a model that `standoff bake` wrote
    #[arg(value_name = "ROBOT.urdf|MODEL")]
    pub robot: PathBuf,
    /// A `time` column and one for each joint. The first row is the pose at the start
    #[arg(value_name = "COMMANDS.csv")]
    pub commands: PathBuf,
    /// The work that a tick may take, in place of the scene's `budget`: a number of units, `unlimited` or `default`
    #[arg(long, value_name = "UNITS", allow_hyphen_values = true)]
    pub budget: Option<Budget>,
    #[command(flatten, next_help_heading = "With a URDF")]
    pub sources: Sources,
    #[command(flatten, next_help_heading = "Reading the log")]
    pub options: log::Options,
}

impl Job {
    /// Gives the summary.
    pub fn run(&self, listener: &mut impl Listener) -> Result<String> {
        let (blob, mut log, source) = self.inputs.open(listener, |files| {
            check_is_no_input(&self.output, files)?;
            self.page.check(&self.output, files)
        })?;
        let (model, budget) = (Model::from_bytes(&blob)?, self.inputs.budget(&blob)?);
        if let Some(warning) = super::servo_warning(&model).filter(|_| log.has_readings()) {
            listener.warning(format!("{}: {warning}", self.inputs.robot.display()));
        }
        let (mut tally, mut recording) = (Tally::default(), self.page.recording(&blob)?);
        write_whole(&self.output, |out| {
            let failed = || format!("{}: cannot write this file", self.output.display());
            let mut table = Table::new(out, &model, self.on.board().is_some()).with_context(failed)?;
            super::run(self.on, &blob, budget, &mut log, |outcome| {
                listener.row_guarded();
                tally.add(outcome);
                recording.iter_mut().for_each(|recording| recording.add(outcome));
                table.add(outcome).with_context(failed)
            })?;
            table.finish().with_context(failed)
        })?;
        let file_name = self.inputs.robot.file_name().unwrap_or_default().to_string_lossy();
        let source = source.as_ref().map(|(setup, bulges)| (setup, &bulges[..]));
        let title = source.map_or(&*file_name, |(setup, _)| &setup.robot.name);
        self.page.write(report::Subject { title, blob: &blob, source }, recording.as_ref())?;
        listener.notes(&log.notes());
        let advice = advice::on_budget(&blob, budget, &log, tally.load()).unwrap_or_default();
        Ok(format!("{tally}{advice}"))
    }
}

impl Inputs {
    /// The model's bytes and the log. `check` is shown the files that are read, before any long work.
    pub fn open(
        &self,
        listener: &mut impl Listener,
        check: impl Fn(&[PathBuf]) -> Result<()>,
    ) -> Result<(Vec<u8>, Log, Option<Source>)> {
        check(&[self.robot.clone(), self.commands.clone()])?;
        if is_urdf(&self.robot) { self.bake(listener, check) } else { self.load() }
    }

    /// The flag's, or else the model's.
    pub fn budget(&self, blob: &[u8]) -> Result<Budget> {
        self.budget.map_or_else(|| Budget::of(blob), Ok)
    }

    fn bake(
        &self,
        listener: &mut impl Listener,
        check: impl Fn(&[PathBuf]) -> Result<()>,
    ) -> Result<(Vec<u8>, Log, Option<Source>)> {
        let setup = Setup::read(&self.robot, &self.sources)?;
        check(&setup.files)?;
        listener.notes(&setup.notes);
        // Opened first, since fitting the covers takes a while.
        let open = || Log::open(&self.commands, Subject::of_robot(&setup.robot), &self.options);
        let log = open()?;
        let mut baked = bake::bake(&setup)?;
        // A pipe cannot be read twice.
        if log.has_events() && self.commands.is_file() {
            baked.blueprint.room = room::needed(&mut open()?, &baked.blueprint)?;
            baked.blob = bake::encode(&baked.blueprint)?;
        }
        Ok((baked.blob, log, Some((setup, baked.bulges))))
    }

    fn load(&self) -> Result<(Vec<u8>, Log, Option<Source>)> {
        let (blob, path) = (read_bytes(&self.robot, LARGEST_MODEL)?, self.robot.display());
        let model = Model::from_bytes(&blob).map_err(|error| match error {
            ModelError::NotAModel => anyhow!("{path}: {error}, nor a URDF; give the robot first and the log second"),
            ModelError::Newer(_) => anyhow!("{path}: {error}; update standoff, or bake it again"),
            _ => anyhow!("{path}: {error}; bake it again"),
        })?;
        let Sources { scene, srdf, joint_limits, packages } = &self.sources;
        ensure!(
            scene.is_none() && srdf.is_none() && joint_limits.is_none() && packages.is_empty(),
            "{path}: a model has its scene baked in; give the URDF, or drop --scene, --srdf, --joint-limits and --package"
        );
        let log = Log::open(&self.commands, Subject::of_model(&model), &self.options)?;
        Ok((blob, log, None))
    }
}

/// By its extension, or else by starting as XML does.
fn is_urdf(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read =
        path.is_file() && std::fs::File::open(path).and_then(|file| file.take(256).read_to_end(&mut start)).is_ok();
    ["urdf", "xacro"].into_iter().any(|extension| has_extension(path, extension))
        || is_read && start.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'<')
}
