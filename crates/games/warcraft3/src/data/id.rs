use std::fmt;

use serde::{Deserialize, Serialize};

/// Four characters that name a type of unit, ability, item or the like. Letter case matters.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "i32", into = "i32")]
pub struct Id(pub [u8; 4]);

impl Id {
    /// For literals. Anything but four bytes is a mistake in the program.
    pub const fn of(text: &str) -> Id {
        match *text.as_bytes() {
            [a, b, c, d] => Id([a, b, c, d]),
            _ => panic!("an id has four characters"),
        }
    }

    pub fn parse(text: &str) -> Option<Id> {
        text.as_bytes().try_into().ok().map(Id)
    }

    /// The original tells heroes from other units by a capital letter.
    pub fn is_hero(self) -> bool {
        self.0[0].is_ascii_uppercase()
    }
}

/// Scripts hold ids as integers, the first character highest.
impl From<i32> for Id {
    fn from(number: i32) -> Id {
        Id(number.to_be_bytes())
    }
}

impl From<Id> for i32 {
    fn from(id: Id) -> i32 {
        i32::from_be_bytes(id.0)
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&byte| fmt::Write::write_char(f, byte.into()))
    }
}

impl fmt::Debug for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "'{self}'")
    }
}
