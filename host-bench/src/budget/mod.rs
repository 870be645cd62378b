//! The work that a tick may take: as users write it, and as a model stores it. See `docs/guard.md`.

mod enough;
pub mod trial;

use std::fmt;
use std::str::FromStr;

use anyhow::{Error, Result, bail, ensure};
use standoff::unstable::model::{Resources, Sections};

use crate::bake::blob_of;
use crate::input::names::quoted;
pub use enough::{Load, enough};

/// What a budget can be, for messages.
pub const FORMS: &str = r#"a whole number of units a tick, such as 200000, or "unlimited" or "default""#;

const WORDS_FOR_NO_LIMIT: [&str; 4] = ["unlimited", "none", "nolimit", "infinite"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Budget {
    /// The guard's own, which follows the model and the period.
    #[default]
    Default,
    Units(u32),
    Unlimited,
}

impl Budget {
    /// The one that a model was baked with.
    pub fn of(blob: &[u8]) -> Result<Self> {
        match Sections::read(blob)?.resources.first().map_or(0, |resources| resources.budget) {
            0 => Ok(Self::Default),
            units => f64::from(units).try_into(),
        }
    }

    /// For `Guard::set_budget`.
    pub fn units(self) -> Option<u32> {
        match self {
            Self::Default => None,
            Self::Units(units) => Some(units),
            Self::Unlimited => Some(u32::MAX),
        }
    }

    pub fn stored(self) -> u32 {
        self.units().unwrap_or(0)
    }

    /// As a scene has it.
    pub fn as_key(self) -> String {
        match self {
            Self::Units(_) => format!("budget = {}", self.as_value()),
            _ => format!("budget = \"{}\"", self.as_value()),
        }
    }

    /// As `--budget` takes it.
    pub fn as_value(self) -> String {
        match self {
            Self::Default => "default".to_owned(),
            Self::Units(units) => units.to_string(),
            Self::Unlimited => "unlimited".to_owned(),
        }
    }
}

impl TryFrom<f64> for Budget {
    type Error = Error;

    fn try_from(units: f64) -> Result<Self> {
        ensure!(units != 0.0, "a budget of 0 would never let the arm move; give {FORMS}");
        ensure!(units > 0.0 || units.is_nan(), "a budget cannot be negative; give {FORMS}");
        ensure!(units == units.trunc(), "a budget counts work and not time, so it cannot be {units}; give {FORMS}");
        // The guard counts no further.
        Ok(if units >= f64::from(i32::MAX) { Self::Unlimited } else { Self::Units(units as u32) })
    }
}

impl FromStr for Budget {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(units) = text.trim().replace('_', "").parse::<f64>() {
            return units.try_into();
        }
        match text.to_lowercase().replace([' ', '-', '_'], "").as_str() {
            "default" => Ok(Self::Default),
            word if WORDS_FOR_NO_LIMIT.contains(&word) => Ok(Self::Unlimited),
            _ => bail!("{} is not a budget; give {FORMS}", quoted(text)),
        }
    }
}

impl fmt::Display for Budget {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Default => out.write_str("the default for this model and each tick's period"),
            Self::Units(units) => write!(out, "{units} units a tick"),
            Self::Unlimited => out.write_str("unlimited"),
        }
    }
}

/// The same model with the default budget, which no call of the guard brings back.
pub fn removed_from(blob: &[u8]) -> Result<Vec<u8>> {
    let sections = Sections::read(blob)?;
    let &[resources] = sections.resources else { return Ok(blob.to_vec()) };
    blob_of(&Sections { resources: &[Resources { budget: 0, ..resources }], ..sections })
}
