//! Numbers as logs write them.

use std::borrow::Cow;

use anyhow::{Context, Result, bail, ensure};

use crate::input::names::quoted;

/// Time stamps keep this many decimals of a second.
const DECIMALS: i32 = 18;

/// Seconds. A stamp past the year 5000 is in a smaller unit.
const LATEST: f64 = 1e11;

/// Remembers whether a log writes `0.5` or `0,5`. One that mixes them uses one to group thousands.
#[derive(Default)]
pub struct DecimalMark(Option<char>);

impl DecimalMark {
    /// The cell, spelt as Rust parses it.
    pub fn normalise<'a>(&mut self, cell: &'a [u8]) -> Result<Cow<'a, str>> {
        let text = String::from_utf8_lossy(cell);
        ensure!(!text.is_empty(), "the cell is empty; give every row a value");
        for mark in ['.', ','].into_iter().filter(|&mark| text.contains(mark)) {
            if *self.0.get_or_insert(mark) != mark {
                bail!("{}: the log mixes decimal points and commas; use one, and group no thousands", quoted(&text));
            }
        }
        if text.is_ascii() && !text.contains([',', '"']) {
            return Ok(text);
        }
        Ok(text.trim().trim_matches('"').replace(',', ".").replace('\u{2212}', "-").into())
    }
}

/// NaN and infinity are numbers here: the guard has to answer them.
pub fn parse<T: std::str::FromStr>(text: &str) -> Result<T> {
    // C's printf may write a NaN with a payload, as in `-nan(ind)`.
    let text = if text.contains("nan(") { "nan" } else { text };
    text.parse().ok().with_context(|| format!("{} is not a number", quoted(text)))
}

/// With either decimal mark.
pub fn is_number(cell: &[u8]) -> bool {
    let parses = |text: &str| text.contains("nan(") || text.parse::<f64>().is_ok();
    !cell.is_empty() && DecimalMark::default().normalise(cell).is_ok_and(|text| parses(&text))
}

/// A time, exact in decimal. As an f64, a stamp since 1970 would put an error of 0.02% into a period of 1 ms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stamp(i128);

impl Stamp {
    /// Reads a number whose unit is ten to the `exponent`, in seconds.
    pub fn parse(text: &str, exponent: i32) -> Result<Self> {
        let rough =
            parse::<f64>(text).map_err(|error| anyhow::anyhow!("{error}; write times in seconds, such as 1.25"))?;
        ensure!(rough.is_finite(), "the time {} is not finite", quoted(text));
        ensure!(
            rough.abs() * 10_f64.powi(exponent) < LATEST,
            "the time {} is too large for its unit; name the column `time_ms`, `time_us` or `time_ns`, or add \
             --column time_ms=HEADER",
            quoted(text)
        );
        if rough == 0.0 {
            return Ok(Self(0));
        }
        let (mantissa, power) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let unsigned = mantissa.trim_start_matches(['+', '-']);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        // The bound on `rough` leaves at most 29 digits after the leading zeros.
        let kept = whole.len() as i64 + parse::<i64>(power)? + i64::from(exponent + DECIMALS);
        let digits = whole.bytes().chain(fraction.bytes()).chain(std::iter::repeat(b'0'));
        let size =
            digits.take(usize::try_from(kept).unwrap_or(0)).fold(0, |sum, digit| 10 * sum + i128::from(digit - b'0'));
        Ok(Self(if rough < 0.0 { -size } else { size }))
    }

    pub fn seconds_since(self, earlier: Self) -> f64 {
        (self.0 - earlier.0) as f64 / 10_f64.powi(DECIMALS)
    }

    pub fn is_whole_nanoseconds(self) -> bool {
        self.0 % 10_i128.pow(DECIMALS as u32 - 9) == 0
    }

    /// In seconds, with every digit.
    pub fn text(self) -> String {
        let (sign, size, second) = (if self.0 < 0 { "-" } else { "" }, self.0.abs(), 10_i128.pow(DECIMALS as u32));
        let text = format!("{sign}{}.{:018}", size / second, size % second);
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    }
}
