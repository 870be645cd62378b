//! The flags of every command that reads a log.

/// Rows a second.
pub const RATES: std::ops::RangeInclusive<f64> = 1e-3..=1e9;

/// The scale of a column in degrees.
pub const DEGREE: f64 = 1_f64.to_radians();

/// How a log is to be read.
#[derive(Clone, Debug, Default, clap::Args)]
pub struct Options {
    /// The column that holds a joint, or JOINT.measured, time, time_ms or event. With * for JOINT it is every joint:
    /// in HEADER, * is then its name and # its number from 0
    #[arg(long = "column", value_name = "JOINT=HEADER", value_parser = column)]
    pub columns: Vec<(String, String)>,
    /// Radians or metres for each unit of a joint's columns, or `deg`. It holds in place of --degrees
    #[arg(long = "scale", value_name = "JOINT=FACTOR", value_parser = scale)]
    pub scales: Vec<(String, f64)>,
    /// The joint's position, in radians or metres, where its columns say 0
    #[arg(long = "offset", value_name = "JOINT=POSITION", value_parser = number)]
    pub offsets: Vec<(String, f64)>,
    /// Rows a second, for a log without a time column
    #[arg(long, value_name = "HZ", value_parser = rate)]
    pub rate: Option<f64>,
    /// The log gives turning joints in degrees. The output is in radians
    #[arg(long)]
    pub degrees: bool,
    /// The log is in radians, even if it looks like degrees
    #[arg(long, conflicts_with = "degrees")]
    pub radians: bool,
    /// A column not to read, whatever its name
    #[arg(long = "ignore-column", value_name = "NAME")]
    pub ignored: Vec<String>,
    /// The rows are separate poses, which need no time.
    #[arg(skip)]
    pub untimed: bool,
}

impl Options {
    pub(super) fn ignores(&self, title: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored.eq_ignore_ascii_case(title))
    }
}

fn rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|rate| RATES.contains(rate)).ok_or("give the rows a second, such as 200")
}

fn column(text: &str) -> Result<(String, String), &'static str> {
    let sides = text.split_once('=').map(|(joint, header)| (joint.trim().to_owned(), header.trim().to_owned()));
    sides.filter(|(_, header)| !header.is_empty()).ok_or("give a joint and its column's title, such as elbow=q_2")
}

fn scale(text: &str) -> Result<(String, f64), &'static str> {
    match column(text) {
        Ok((joint, unit)) if unit.eq_ignore_ascii_case("deg") => Ok((joint, DEGREE)),
        _ => number(text),
    }
}

fn number(text: &str) -> Result<(String, f64), &'static str> {
    let sides = column(text).ok().and_then(|(joint, number)| Some((joint, number.parse().ok()?)));
    sides.ok_or("give a joint and a number, such as gripper=0.02")
}
