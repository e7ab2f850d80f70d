//! A command card as a retail game laid it out, with its keys.

use std::{collections::BTreeMap, sync::Arc};

use crate::steward::Steward;

#[derive(Clone, Default)]
pub struct Card {
    pub columns: usize,
    /// By the name of a button's icon: the id of a unit, upgrade or ability, or an order such as
    /// `move`. `UNIT/NAME` holds for one kind's card only, here as among the icons. A button that
    /// is not named takes a free slot and has no key.
    pub places: BTreeMap<String, Place>,
    /// The rest go by numbers in the rules. An ability here is offered only to a unit that has a
    /// status, or only to one that lacks it.
    pub toggles: BTreeMap<u16, (u16, bool)>,
    /// For a kind and one of its abilities, the building that is shown while that is aimed.
    pub sites: BTreeMap<(u16, u16), u16>,
    /// For a kind with a `brood` button, the kind round it that the button selects.
    pub broods: BTreeMap<u16, u16>,
    /// The game's own title and text for a button, by the same names as the places.
    pub words: BTreeMap<String, [String; 2]>,
    /// The files of icons that are whole pictures, by those names too.
    pub icons: BTreeMap<String, String>,
    pub steward: Option<Arc<dyn Steward>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// Counted from 0, row by row. With none, the button is left off the card.
    pub slot: Option<u8>,
    /// The capital letter that `card key` takes.
    pub key: Option<char>,
    /// A building is on the second page of buildings.
    pub advanced: bool,
}

impl Card {
    pub fn place(&self, kind: &str, name: &str) -> Option<Place> {
        self.places.get(&format!("{kind}/{name}")).or(self.places.get(name)).copied()
    }
}
