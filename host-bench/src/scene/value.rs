//! TOML values that know their key and their place in the file.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Error, Result};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::input::TextFile;
use crate::input::names::{self, quoted};

#[derive(Clone, Copy)]
pub struct Value<'a> {
    pub file: &'a TextFile,
    pub key: &'a str,
    pub value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are all known.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub whole: Value<'a>,
    entries: &'a DeTable<'a>,
}

/// A name that the scene refers to, with the byte where it is written.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub offset: usize,
}

impl<'a> Value<'a> {
    pub fn offset(self) -> usize {
        self.value.span().start
    }

    pub fn error(self, message: impl Display) -> Error {
        self.file.error(self.offset(), message)
    }

    pub fn must_be(self, wanted: impl Display) -> Error {
        self.error(format!("{} must be {wanted}", quoted(self.key)))
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_array(self) -> bool {
        self.value.get_ref().is_array()
    }

    /// The entries of a table whose keys are users' names.
    pub fn entries(self) -> Result<impl Iterator<Item = (Name, Self)>> {
        let table = self.value.get_ref().as_table().ok_or_else(|| self.must_be(format!("a table: [{}]", self.key)))?;
        Ok(table.iter().map(move |(key, value)| {
            let name = Name { text: key.get_ref().to_string(), offset: key.span().start };
            (name, Self { key: key.get_ref(), value, ..self })
        }))
    }

    pub fn table(self, keys: &[&'static str]) -> Result<Table<'a>> {
        if let Some((name, _)) = self.entries()?.find(|(name, _)| !keys.contains(&name.text.as_str())) {
            let misplaced = keys != super::KEYS && super::KEYS.contains(&name.text.as_str());
            let message = if misplaced {
                format!(
                    "{} has become a key of {}; move it above the first table",
                    quoted(&name.text),
                    quoted(self.key)
                )
            } else {
                names::unknown("key", &name.text, keys.iter().copied())
            };
            return Err(self.file.error(name.offset, message));
        }
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.must_be("a table"))?;
        Ok(Table { whole: self, entries })
    }

    /// The items of an array; `example` shows one.
    pub fn items(self, example: &str) -> Result<impl ExactSizeIterator<Item = Self> + use<'a>> {
        let array = self.value.get_ref().as_array().ok_or_else(|| self.must_be(example))?;
        Ok(array.iter().map(move |value| Self { value, ..self }))
    }

    pub fn text(self) -> Result<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    pub fn name(self) -> Result<Name> {
        let text = self.text()?;
        names::check(text).map_err(|error| self.error(error))?;
        Ok(Name { text: text.to_owned(), offset: self.offset() })
    }

    pub fn names(self) -> Result<Vec<Name>> {
        self.items(r#"a list of names, such as ["foot"]"#)?.map(Self::name).collect()
    }

    pub fn pair(self) -> Result<[Name; 2]> {
        let wanted = r#"two names, such as ["link_a", "link_b"]"#;
        let names = self.items(wanted)?.map(Self::name).collect::<Result<Vec<_>>>()?;
        names.try_into().map_err(|_| self.must_be(wanted))
    }

    pub fn pairs(self) -> Result<Vec<[Name; 2]>> {
        let wanted = r#"a list of pairs, such as [["link_a", "link_b"]]"#;
        self.items(wanted)?.map(|item| if item.is_array() { item.pair() } else { Err(item.must_be(wanted)) }).collect()
    }

    /// A number within `range`; `unit` is for the message.
    pub fn number(self, range: RangeInclusive<f64>, unit: &str) -> Result<f64> {
        let number = match self.value.get_ref() {
            DeValue::Float(float) => float.as_str().parse().ok(),
            DeValue::Integer(whole) => {
                i64::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64)
            }
            _ => None,
        };
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.must_be(format!("a number from {} to {}, in {unit}", range.start(), range.end())))
    }

    /// `N` numbers; `form` shows what they are.
    pub fn numbers<const N: usize>(self, form: &str, range: RangeInclusive<f64>, unit: &str) -> Result<[f64; N]> {
        let numbers = self.items(form)?.map(|item| item.number(range.clone(), unit)).collect::<Result<Vec<_>>>()?;
        numbers.try_into().map_err(|_| self.must_be(form))
    }

    pub fn count(self, most: usize) -> Result<usize> {
        let whole = self.value.get_ref().as_integer();
        whole
            .and_then(|whole| usize::from_str_radix(whole.as_str(), whole.radix()).ok())
            .filter(|&count| count <= most)
            .ok_or_else(|| self.must_be(format!("a whole number from 0 to {most}")))
    }
}

impl<'a> Table<'a> {
    pub fn get(self, key: &'static str) -> Option<Value<'a>> {
        self.entries.get(key).map(|value| Value { key, value, ..self.whole })
    }

    pub fn required(self, key: &'static str) -> Result<Value<'a>> {
        self.get(key).ok_or_else(|| self.whole.error(format!("this {} needs the key `{key}`", self.whole.key)))
    }

    pub fn optional<T>(self, key: &'static str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Reads each `[[key]]`, of which there may be `most`.
    pub fn each<T>(self, key: &'static str, most: usize, read: impl FnMut(Value<'a>) -> Result<T>) -> Result<Vec<T>> {
        let Some(list) = self.get(key) else { return Ok(Vec::new()) };
        let items = list.items(&format!("written [[{key}]], with double brackets"))?;
        if items.len() > most {
            return Err(list.error(format!("more than {most} of [[{key}]], the limit")));
        }
        items.map(read).collect()
    }
}
