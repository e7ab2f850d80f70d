//! What the rules say of each kind's worth, and of what beats what.

use std::sync::OnceLock;

use bevy_ecs::world::World;
use muster_mechanics::{
    Item, Rules,
    rules::{GatherDef, Kind, Realm, ResourceId, UnitDef},
};

use crate::{
    Counsel,
    role::{Role, scale, staple, trains_soldiers},
};

/// What even a free unit counts for.
const LEAST_WORTH: i32 = 25;
/// Up to this, in percent of mining's time, felling needs no more hands than usual.
const BRISK_FELLING: i32 = 240;

pub(crate) struct Lore {
    pub counsel: Option<Counsel>,
    roles: Vec<Role>,
    schools: Vec<bool>,
    worths: Vec<i32>,
    /// For an attacker and its victim, the worth that it destroys in a while for its own worth.
    /// An attacker's row is worked out when it is first asked for: a game may have thousands of kinds.
    harm: Vec<OnceLock<Vec<i64>>>,
    rules: Rules,
    pub scale: i32,
    /// The soldiers that some building trains.
    regulars: Vec<Kind>,
    /// The worth of the cheapest soldier of the line, but always more than a worker's.
    pub soldier: i32,
    /// What is mined.
    pub staple: ResourceId,
    /// What is felled, in a game where anything is.
    pub wood: Option<ResourceId>,
    /// How many hands the wood takes, in percent of the usual number.
    pub toil: i32,
    /// Mines are small, and come in clusters.
    pub clustered: bool,
    /// Something cloaked may lie in any water.
    pub submarines: bool,
}

impl Lore {
    pub fn of(world: &World) -> Lore {
        let (rules, counsel) =
            (world.resource::<Rules>(), world.get_resource::<Counsel>().copied());
        let roles = Role::of_all(rules, |def| counsel.is_some_and(|it| (it.is_hero)(def)));
        let role = |kind: Kind| roles[usize::from(kind.0)];
        let trained = rules.units.iter().filter(|it| it.is_building()).flat_map(|it| &it.trains);
        let mut regulars: Vec<_> = trained.map(|kind| **kind).collect();
        regulars.retain(|&kind| role(kind).share() > 0);
        regulars.sort_unstable();
        regulars.dedup();
        let line = regulars.iter().filter(|&&it| matches!(role(it), Role::Melee | Role::Ranged));
        let cheapest = line.map(|&it| rules[it].price.total()).min().unwrap_or(0);
        let workers = rules.units.iter().filter(|def| def.is_worker()).map(|def| def.price.total());
        let soldier = cheapest.max(workers.min().unwrap_or(0) * 4 / 3).max(LEAST_WORTH);
        let worth = |(kind, def): (Kind, &UnitDef)| match def.price.total() {
            // What is summoned has no price.
            ..=1 if role(kind).fights() => soldier,
            price => {
                (price / def.morph.as_ref().map_or(1, |it| it.brood.max(1).into())).max(LEAST_WORTH)
            }
        };
        let worths: Vec<_> = rules.all_kinds().map(worth).collect();
        let scale = scale(rules);

        let (staple, wood) = (staple(rules), *rules.forest.resource);
        let pace = |sort| rules.units.iter().find_map(|def| def.gathering(sort)).map(pace);
        let felling = pace(wood).filter(|_| wood != staple);
        let slowness = felling.zip(pace(staple)).map_or(0, |(slow, quick)| 100 * slow / quick);
        Lore {
            counsel,
            schools: rules.units.iter().map(|def| trains_soldiers(&roles, def)).collect(),
            harm: vec![OnceLock::new(); rules.units.len()],
            rules: rules.clone(),
            scale,
            roles,
            worths,
            regulars,
            soldier,
            staple,
            wood: felling.map(|_| wood),
            toil: (100 * slowness / BRISK_FELLING).clamp(100, 200),
            submarines: rules.units.iter().any(|def| def.cloaked && def.realm == Realm::Water),
            clustered: rules[*rules.mine].deposit.iter().any(|it| it.slots == 1 && scale == 1),
        }
    }

    /// Half as much again in a game of the finer grain, where all takes more room and time.
    pub fn stretched(&self, amount: i32) -> i32 {
        amount + amount * (self.scale - 1) / 2
    }

    pub fn role(&self, kind: Kind) -> Role {
        self.roles[usize::from(kind.0)]
    }

    /// Whether it trains soldiers, as even a base may.
    pub fn is_school(&self, kind: Kind) -> bool {
        self.schools[usize::from(kind.0)]
    }

    /// Its price, all resources taken as equal.
    pub fn worth(&self, kind: Kind) -> i32 {
        self.worths[usize::from(kind.0)]
    }

    /// What it counts for in a fight, unhurt.
    pub fn might(&self, kind: Kind) -> i32 {
        match self.role(kind) {
            Role::Tower => self.worth(kind) * 3 / 2,
            Role::Worker => self.worth(kind) / 4,
            role if role.fights() => self.worth(kind),
            _ => 0,
        }
    }

    /// An even mix of all the game's soldiers, each with its weight.
    pub fn usual_army(&self) -> impl Iterator<Item = (Kind, i32)> + Clone {
        self.regulars.iter().map(|&kind| (kind, self.role(kind).share()))
    }

    /// The harm that a kind does to an army over the harm that it takes, in percent.
    pub fn edge(&self, kind: Kind, army: impl Iterator<Item = (Kind, i32)>) -> i64 {
        let rated = |kind: Kind| (&self.rules[kind], self.worth(kind));
        let row = |by| {
            self.rules.all_kinds().map(|it| harm(&self.rules, rated(by), rated(it.0))).collect()
        };
        let harm = |by: Kind, to: Kind| {
            self.harm[usize::from(by.0)].get_or_init(|| row(by))[usize::from(to.0)]
        };
        let (dealt, taken) = army.fold((1, 1), |(dealt, taken), (foe, weight)| {
            let weight = i64::from(weight);
            (dealt + weight * harm(kind, foe), taken + weight * harm(foe, kind))
        });
        (100 * dealt / taken).max(1)
    }
}

/// Ticks of work for a hundred of a resource.
fn pace(gather: &GatherDef) -> i32 {
    let work = i32::from(gather.time) + i32::from(gather.unloading);
    (100 * work / i32::from(gather.load.max(1))).max(1)
}

/// The most that one blow takes off a victim, and the ticks between two, if it can be struck.
pub(crate) fn blow(rules: &Rules, by: &UnitDef, victim: &UnitDef) -> Option<(i32, u16)> {
    let weapon = by
        .weapon_against(victim.realm)
        .filter(|it| it.reaches(victim.realm, victim.is_building()))?;
    let (damage, piercing) = (weapon.damage.into(), weapon.piercing.into());
    let percent = weapon.percent_against(victim);
    let hit = rules.policy.damage.most(damage, piercing, percent, victim.armour.into());
    Some((hit * i32::from(weapon.hits.max(1)), weapon.cooldown))
}

fn harm(rules: &Rules, (by, worth): (&UnitDef, i32), (victim, prize): (&UnitDef, i32)) -> i64 {
    let Some((blow, cooldown)) = blow(rules, by, victim) else { return 0 };
    let effort = i64::from(cooldown)
        * (i64::from(victim.health) + i64::from(victim.shields))
        * i64::from(worth);
    (100_000 * i64::from(blow) * i64::from(prize) / effort.max(1)).min(100_000)
}

pub(crate) fn offers(def: &UnitDef, item: Item) -> bool {
    Item::offered_by(def).any(|offered| offered == item)
}
