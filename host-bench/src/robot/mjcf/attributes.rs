//! MJCF's kinds of attribute. The `set` functions leave a value as it is where the attribute is absent.

use anyhow::Result;
use glam::{DQuat, DVec3, DVec4};

use crate::input::LONGEST;
use crate::input::names::{self, quoted};
use crate::input::xml::Element;

/// Refuses an attribute that is not among the words of `known`.
pub fn check(element: Element, known: &'static str) -> Result<()> {
    element.check_attributes(&known.split_whitespace().collect::<Vec<_>>())
}

pub fn set<T>(value: &mut T, given: Option<T>) {
    if let Some(given) = given {
        *value = given;
    }
}

/// An empty name is no name.
pub fn name(element: Element<'_>) -> Result<Option<&str>> {
    element.node.attribute("name").filter(|name| !name.is_empty()).map(|_| element.name()).transpose()
}

pub fn keyword<T: Copy>(element: Element, attribute: &str, choices: &[(&str, T)]) -> Result<Option<T>> {
    let Some(word) = element.node.attribute(attribute) else { return Ok(None) };
    let kind = format!("<{}> `{attribute}`", element.tag());
    let index = names::find(&kind, word.trim(), choices.iter().map(|(word, _)| *word));
    Ok(Some(choices[index.map_err(|error| element.error(error))?].1))
}

pub fn flag(element: Element, attribute: &str) -> Result<Option<bool>> {
    keyword(element, attribute, &[("false", false), ("true", true)])
}

/// The inner `None` is `auto`.
pub fn flag_or_auto(element: Element, attribute: &str) -> Result<Option<Option<bool>>> {
    keyword(element, attribute, &[("false", Some(false)), ("true", Some(true)), ("auto", None)])
}

/// Any count of finite numbers.
pub fn list(element: Element, attribute: &str) -> Result<Vec<f64>> {
    let number = |word: &str| {
        word.parse().ok().filter(|value: &f64| value.is_finite()).ok_or_else(|| {
            let (tag, word) = (element.tag(), quoted(word));
            element.error(format!("<{tag}> `{attribute}` has {word}; write numbers, such as 0.25, with spaces between"))
        })
    };
    element.node.attribute(attribute).unwrap_or("").split_whitespace().map(number).collect()
}

/// Fewer numbers than `values` replace only the first.
pub fn set_first(values: &mut [f64], element: Element, attribute: &str) -> Result<()> {
    let (given, most) = (list(element, attribute)?, values.len());
    let too_many = || element.error(format!("<{}> `{attribute}` has over {most} numbers", element.tag()));
    values.get_mut(..given.len()).ok_or_else(too_many)?.copy_from_slice(&given);
    Ok(())
}

pub fn lengths<const N: usize>(element: Element, attribute: &str) -> Result<Option<[f64; N]>> {
    let lengths = element.numbers::<N>(attribute)?;
    if lengths.iter().flatten().any(|length| length.abs() > LONGEST) {
        return Err(element.error(format!("`{attribute}` is beyond {LONGEST} m, the limit; lengths are in metres")));
    }
    Ok(lengths)
}

pub fn position(element: Element, attribute: &str) -> Result<Option<DVec3>> {
    Ok(lengths(element, attribute)?.map(DVec3::from))
}

/// MuJoCo takes a vector shorter than this for none.
const SHORTEST: f64 = 1e-7;

pub fn unit(element: Element, attribute: &str, vector: DVec3) -> Result<DVec3> {
    let unit = vector.try_normalize().filter(|_| vector.length() >= SHORTEST);
    unit.ok_or_else(|| element.error(format!("<{}> `{attribute}` gives no direction", element.tag())))
}

/// Written with w first, and of any length.
pub fn quaternion(element: Element, attribute: &str) -> Result<Option<DQuat>> {
    let Some([w, x, y, z]) = element.numbers(attribute)? else { return Ok(None) };
    let given = DVec4::new(x, y, z, w);
    let unit = given.try_normalize().filter(|_| given.length() >= SHORTEST);
    let refusal = || element.error(format!("`{attribute}` is no rotation; write \"1 0 0 0\" for none"));
    Ok(Some(DQuat::from_vec4(unit.ok_or_else(refusal)?)))
}

/// The least turn from z to a unit `axis`, or half a turn about x.
pub fn turn_z_to(axis: DVec3) -> DQuat {
    let across = DVec3::Z.cross(axis);
    let about = if across.length() < SHORTEST { DVec3::X } else { across.normalize() };
    DQuat::from_axis_angle(about, libm::atan2(across.length(), axis.z))
}
