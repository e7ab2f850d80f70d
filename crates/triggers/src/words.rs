//! Text that a journal holds, or only points to.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Words {
    Own(String),
    /// One of the map's [`Quotes`]. An install's words stay out of saves this way.
    Quote(u32),
}

/// With its colour, unless it has the usual one.
pub type Letter = (char, Option<[u8; 3]>);

/// The texts of a map, by number. It is not saved: a game that quotes puts it back on a load.
#[derive(Resource)]
pub struct Quotes(pub Box<dyn Fn(u32) -> Vec<Letter> + Send + Sync>);

impl Words {
    pub fn read(&self, world: &World) -> String {
        self.letters(world).into_iter().map(|(letter, _)| letter).collect()
    }

    pub fn letters(&self, world: &World) -> Vec<Letter> {
        match self {
            Words::Own(text) => text.chars().map(|letter| (letter, None)).collect(),
            Words::Quote(number) => {
                world.get_resource::<Quotes>().map_or(Vec::new(), |quotes| quotes.0(*number))
            }
        }
    }
}

impl From<&str> for Words {
    fn from(text: &str) -> Words {
        Words::Own(text.to_owned())
    }
}
