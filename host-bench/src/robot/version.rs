//! The versions of URDF.

use anyhow::Result;

use crate::input::names::quoted;
use crate::input::xml::Element;

/// In bytes. Every joint and shape looks the version up.
const LONGEST_VERSION: usize = 32;

/// Major, then minor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u32, u32);

impl Version {
    const FIRST: Self = Self(1, 0);
    /// It adds `quat_xyzw` and capsules.
    pub const QUATERNIONS: Self = Self(1, 1);
    /// It adds limits on acceleration and jerk, and requires both ends of a range.
    pub const RATES: Self = Self(1, 2);

    /// The version of the file that holds this element. Older files use the attribute for notes of their own.
    pub fn of(element: Element) -> Self {
        let parse = |text: &str| {
            let (major, minor) = text.trim().split_once('.')?;
            Some(Self(major.parse().ok()?, minor.parse().ok()?))
        };
        element
            .node
            .document()
            .root_element()
            .attribute("version")
            .filter(|text| text.len() <= LONGEST_VERSION)
            .and_then(parse)
            .unwrap_or(Self::FIRST)
    }

    /// Refuses a later version, whose additions would be passed over in silence.
    pub fn check(root: Element) -> Result<()> {
        if Self::of(root) > Self::RATES {
            return Err(
                root.error(format!("URDF version {} is not read; 1.0 to 1.2 are", quoted(root.text("version")?)))
            );
        }
        Ok(())
    }
}
