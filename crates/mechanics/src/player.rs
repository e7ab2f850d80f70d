use std::{
    collections::BTreeSet,
    ops::{Index, IndexMut},
};

use bevy_ecs::prelude::*;
use muster_math::Cell;
use serde::{Deserialize, Serialize};

use crate::{
    Refusal, Score, Stock,
    rules::{AbilityId, FactionId, Kind, UpgradeId},
};

/// A player's slot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Owner(pub u8);

impl Owner {
    /// The most players in a match.
    pub const LIMIT: usize = 32;
    /// Owns the mines. It is nobody's friend or foe, and has no [`Player`].
    pub const NEUTRAL: Owner = Owner(u8::MAX);

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A set of players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Owners(pub u32);

impl Owners {
    #[inline]
    pub fn of(owner: Owner) -> Owners {
        Owners(1_u32.checked_shl(owner.0.into()).unwrap_or(0))
    }

    #[inline]
    pub fn contains(self, owner: Owner) -> bool {
        self.meets(Owners::of(owner))
    }

    #[inline]
    pub fn meets(self, other: Owners) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn insert(&mut self, owner: Owner) {
        self.0 |= Owners::of(owner).0;
    }

    pub fn remove(&mut self, owner: Owner) {
        self.0 &= !Owners::of(owner).0;
    }

    /// Adds some players, or takes them out.
    pub fn set(&mut self, these: Owners, on: bool) {
        self.0 = if on { self.0 | these.0 } else { self.0 & !these.0 };
    }

    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Owner> {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| Owner(self.0.trailing_zeros() as u8));
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    pub faction: FactionId,
    pub team: u8,
    /// Its place among the game's team colours.
    pub colour: u8,
    /// The middle of the first base.
    pub home: Cell,
    /// The player and the rest of the team. They share their sight.
    pub allies: Owners,
    /// Whom the player has offered an alliance.
    pub offers: Owners,
    /// Who lends the player their sight, whether allied or not.
    pub informers: Owners,
    pub stock: Stock,
    pub upgrades: BTreeSet<UpgradeId>,
    /// Fog is lifted, by a cheat or a script.
    pub sees_all: bool,
    pub defeated: bool,
    pub score: Score,
    /// Part of the map: it neither wins nor has to be beaten.
    #[serde(default)]
    pub bystander: bool,
    /// Those who are neither allies nor foes.
    #[serde(default)]
    pub truce: Owners,
    /// Those who take over the player's units by coming next to them.
    #[serde(default)]
    pub rescuers: Owners,
    #[serde(default)]
    pub bans: Bans,
}

/// What a player may not train, build, research or cast.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bans {
    pub kinds: BTreeSet<Kind>,
    pub upgrades: BTreeSet<UpgradeId>,
    pub abilities: BTreeSet<AbilityId>,
}

#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Players(Vec<Player>);

impl Players {
    pub fn new(players: Vec<Player>) -> Players {
        assert!(players.len() <= Owner::LIMIT);
        let mut players = Players(players);
        players.ally_teams();
        players
    }

    pub fn ally_teams(&mut self) {
        let mut teams = [Owners::default(); 256];
        self.iter().for_each(|(owner, player)| teams[usize::from(player.team)].insert(owner));
        self.0.iter_mut().for_each(|player| player.allies = teams[usize::from(player.team)]);
    }

    #[inline]
    pub fn get(&self, owner: Owner) -> Option<&Player> {
        self.0.get(owner.index())
    }

    pub fn get_mut(&mut self, owner: Owner) -> Option<&mut Player> {
        self.0.get_mut(owner.index())
    }

    pub fn iter(&self) -> impl Iterator<Item = (Owner, &Player)> + Clone {
        (0..).map(Owner).zip(&self.0)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Owner, &mut Player)> {
        (0..).map(Owner).zip(&mut self.0)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn allies(&self, of: Owner) -> Owners {
        self.get(of).map_or(Owners(0), |player| player.allies)
    }

    #[inline]
    pub fn foes(&self, of: Owner) -> Owners {
        self.get(of).map_or(Owners(0), |player| Owners(!(player.allies.0 | player.truce.0)))
    }

    pub fn make_truce(&mut self, one: Owner, other: Owner) {
        self[one].truce.insert(other);
        self[other].truce.insert(one);
    }
}

impl Index<Owner> for Players {
    type Output = Player;
    #[inline]
    fn index(&self, owner: Owner) -> &Player {
        &self.0[owner.index()]
    }
}

impl IndexMut<Owner> for Players {
    fn index_mut(&mut self, owner: Owner) -> &mut Player {
        &mut self.0[owner.index()]
    }
}

impl Player {
    pub fn afford(&self, price: Stock) -> Result<(), Refusal> {
        self.stock.shortage(price).map_or(Ok(()), |sort| Err(Refusal::Lacks(sort)))
    }

    pub(crate) fn pay(&mut self, price: Stock) -> Result<(), Refusal> {
        self.afford(price).map(|()| self.stock -= price)
    }
}
