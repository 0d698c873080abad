//! Just enough JSON for the shared vectors, whose strings hold no escapes or punctuation.

use std::fmt::Debug;
use std::ops::Index;
use std::path::PathBuf;
use std::str::FromStr;

/// A scalar has `text`. An array or an object has `members`, whose keys in an array are empty.
#[derive(Default)]
pub struct Json {
    pub text: String,
    pub members: Vec<(String, Json)>,
}

pub fn vector_path(name: &str) -> PathBuf {
    let fallback = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/vectors");
    let folder = std::env::var("LINKRANK_VECTORS").unwrap_or(fallback.into());
    PathBuf::from(folder).join(name)
}

pub fn vector_file(name: &str) -> String {
    std::fs::read_to_string(vector_path(name)).unwrap()
}

impl Json {
    pub fn read(name: &str) -> Self {
        let mut text = vector_file(name);
        text.retain(|c| !c.is_whitespace() && c != '"');
        let json = Self::take(&mut text.as_str());
        assert!(!json.members.is_empty());
        json
    }

    fn take(rest: &mut &str) -> Self {
        let Some(inside) = rest.strip_prefix(['[', '{']) else {
            let (text, after) = rest.split_at(rest.find([',', ':', ']', '}']).unwrap());
            *rest = after;
            return Self { text: text.into(), ..Self::default() };
        };
        *rest = inside;
        let mut members = Vec::new();
        while !rest.starts_with([']', '}']) {
            let first = Self::take(rest);
            members.push(if let Some(value) = rest.strip_prefix(':') {
                *rest = value;
                (first.text, Self::take(rest))
            } else {
                (String::new(), first)
            });
            *rest = rest.trim_start_matches(',');
        }
        *rest = &rest[1..];
        Self { members, ..Self::default() }
    }

    pub fn items(&self) -> impl Iterator<Item = &Self> {
        self.members.iter().map(|(_, value)| value)
    }

    pub fn value<T: FromStr<Err: Debug>>(&self) -> T {
        self.text.parse().unwrap()
    }
}

impl Index<&str> for Json {
    type Output = Self;

    fn index(&self, key: &str) -> &Self {
        &self.members.iter().find(|(name, _)| name == key).expect(key).1
    }
}
