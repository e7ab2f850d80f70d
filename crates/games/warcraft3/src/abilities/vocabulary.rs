//! What every ability is made of. Amounts and shares are in thousandths, times in ticks and lengths
//! in the units of [`Pos`](muster_math::Pos).

use muster_mechanics::{Stock, rules::StatusId};
use serde::{Deserialize, Serialize};

use super::{Targets, Trait};
use crate::data::Id;

pub type Effects = Vec<Effect>;

/// Each works on the target of a [`Cast`](super::effects::Cast), or at its place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Effect {
    Damage(i32),
    /// The same, but never the last point of life.
    Sicken(i32),
    Heal(i32),
    /// Gives mana, or takes it.
    Mana(i32),
    /// Takes up to so much mana, and deals a share of that as damage.
    Burn {
        most: i32,
        share: i32,
    },
    /// Deals a share of the blow that set it off, up to so much.
    Backlash {
        share: i32,
        most: i32,
    },
    /// Moves life and mana from the target to the caster.
    Drain {
        life: i32,
        mana: i32,
    },
    /// With no time, until it is lifted.
    Put {
        status: StatusId,
        time: u32,
        hero_time: u32,
    },
    /// Puts a buff on, or takes it off.
    Toggle(StatusId),
    /// Lifts the buff that this effect comes from.
    End,
    /// The same, unless the caster can pay so much mana.
    Upkeep(i32),
    /// Lifts the buffs that can be dispelled, and deals so much to what is summoned.
    Dispel(i32),
    /// Takes a good buff from a foe for a friend, or the other way with a bad one.
    Steal(i32),
    /// The target bears so much spell damage unhurt.
    Shell(i32),
    /// Sets how many times the target's buff can wear.
    Hone(i32),
    /// Lifts the buff that this effect comes from, once it has worn out.
    Wear,
    Kill,
    /// The target changes sides.
    Charm,
    /// The target attacks the caster.
    Taunt,
    /// For good.
    Gain(Trait, i32),
    Experience(i32),
    Levels(i32),
    Retrain,
    Money {
        gold: i32,
        lumber: i32,
    },
    /// Earns a share of the target's price, in proportion to the blow.
    Plunder(i32),
    Reveal {
        radius: i32,
        time: u32,
    },
    /// Shows the whole map for a time.
    Survey(u32),
    Fell(i32),
    Blight(i32),
    /// Sets the clock to a thousandth of an hour, and back after a time.
    Hour(i32, u32),
    /// Moves the clock on by millionths of an hour.
    Hasten(i64),
    /// Fells so many trees, and works where each stood.
    Trees {
        radius: i32,
        count: i32,
        effects: Effects,
    },
    /// The caster's mana becomes the target's life and mana, at these prices for a point.
    Quench {
        life: i32,
        mana: i32,
    },

    /// With no time, for good. With a limit, the caster's oldest make way. It works on each.
    Summon {
        unit: Id,
        count: i32,
        time: u32,
        limit: i32,
        effects: Effects,
    },
    /// Puts up the building of the caster's race, of those for each race, after a time.
    Erect {
        units: Vec<Id>,
        time: u32,
    },
    /// Sends a summoned caster back to its master, if it is idle or further off than this.
    Tether(i32),
    /// Copies of the target that bear a buff.
    Mirror {
        count: i32,
        status: StatusId,
        time: u32,
    },
    /// Turns the target into the second kind, or back if it is that already.
    Morph(Id, Id),
    Become(Id),
    /// The caster and its target turn into one unit.
    Couple(Id),
    Split(Id, Id),
    /// Moves the caster toward the place.
    Blink(i32),
    /// Moves the target to where the cast was aimed.
    Fetch,
    /// Aims the cast at the nearest hall of the caster's side.
    Homeward(Effects),
    /// Aims the cast at where the caster stands.
    Hither(Effects),
    Vanish,
    /// Puts the target back on the map with so much life, or all if that is 0.
    Return(i32),
    /// Hurts a target that has vanished each second, until it or the caster dies.
    Digest(i32),

    /// Uses up the strongest corpses, and works at each.
    Corpses {
        radius: i32,
        targets: Targets,
        count: i32,
        effects: Effects,
    },
    /// Makes a unit of the corpse's own kind, and works on it. With no time, for good.
    Raise {
        time: u32,
        effects: Effects,
    },
    Load {
        radius: i32,
        room: i32,
    },
    Unload,
    Exhume {
        unit: Id,
        room: i32,
    },

    Area(Reach, Effects),
    /// Goes from unit to unit, losing a share each time.
    Chain {
        reach: Reach,
        loss: i32,
        effects: Effects,
    },
    If(Targets, Effects, Effects),
    IfKind(Id, Effects),
    /// If the target has something to dispel.
    IfEnchanted(Effects),
    /// Leaves the target, and stays at its place.
    OnGround(Effects),
    /// On whoever has called the caster up.
    OnMaster(Effects),
    /// The effects of another ability's first level, if the target suits it.
    Invoke(Id),
    /// Makes the caster the target, and its place the place.
    OnCaster(Effects),
    /// Multiplies the amounts of its effects.
    Scaled(Measure, Effects),
    Missile(i32, Effects),
    After(u32, Effects),
    /// At once and then every period. A channel ends if the caster does anything else.
    Repeat {
        period: u32,
        count: u32,
        channel: bool,
        effects: Effects,
    },
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Measure {
    Blow,
    Life,
    FullLife,
    Gold,
}

/// Whom an effect on an area touches, nearest first.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Reach {
    pub radius: i32,
    pub targets: Targets,
    /// With none, all.
    pub most: i32,
    /// How many full shares there are between them all. With none, one each.
    pub shares: i32,
    /// The share that buildings take.
    pub buildings: i32,
    /// Makes it a wedge from the caster, so long and so wide at its far end.
    pub wedge: Option<(i32, i32)>,
    pub spares_target: bool,
}

impl Reach {
    pub fn new(radius: i32, targets: Targets) -> Reach {
        let (most, shares, buildings) = (0, 0, 1000);
        Reach { radius, targets, most, shares, buildings, wedge: None, spares_target: false }
    }

    pub fn most(self, most: i32) -> Reach {
        Reach { most, ..self }
    }

    /// So much damage each, but only so much in all.
    pub fn capped(self, each: i32, total: i32) -> Reach {
        let shares = i64::from(total) * 1000 / i64::from(each.max(1));
        Reach { shares: shares.min(i32::MAX.into()) as i32, ..self }
    }

    pub fn buildings(self, buildings: i32) -> Reach {
        Reach { buildings, ..self }
    }

    pub fn wedge(self, length: i32, width: i32) -> Reach {
        Reach { wedge: Some((length, width)), ..self }
    }

    pub fn others(self) -> Reach {
        Reach { spares_target: true, ..self }
    }
}

/// What a unit has for as long as it has an ability, an item or a buff.
#[derive(Clone, Debug, Default)]
pub struct Gifts {
    pub traits: Vec<(Trait, i32)>,
    pub reflexes: Vec<(When, Effects)>,
    /// Those of a spell book.
    pub abilities: Vec<Id>,
}

#[derive(Clone, Copy, Debug)]
pub enum When {
    Every(u32),
    /// Once it has not struck for so long. By night, it must stand still too.
    Calm {
        time: u32,
        by_night: bool,
    },
    /// Its blow lands. The target is the victim.
    Striking(Rider),
    Hurt,
    /// It is struck hand to hand. The target is the striker.
    Jabbed,
    /// A foe within a radius casts a spell. The target is that foe, and the blow is the mana.
    FoeCasts(i32),
    /// A foe casts a spell at it, which comes to nothing if the ability is ready.
    Targeted,
    Died,
    /// In place of dying, if the ability is ready and the unit is of these.
    Dying(Targets),
}

#[derive(Clone, Copy, Debug)]
pub struct Rider {
    pub chance: i32,
    pub targets: Targets,
    pub factor: i32,
    pub bonus: i32,
    /// It works only while it is switched on, and costs the ability's mana each time.
    pub paid: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aiming {
    #[default]
    Nothing,
    Unit,
    Point,
}

/// When a spell is worth casting unasked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Use {
    #[default]
    Never,
    /// At a foe, or with foes inside its area.
    Harm,
    /// At a friend who fights.
    Bless,
    /// At a friend who lacks so much life.
    Mend(i32),
    /// With foes in sight.
    Fight,
    /// When the caster is close to death.
    Escape,
    /// When the caster has just been hurt.
    Dodge,
    /// Whenever there is a corpse.
    Gather,
    /// When the caster, or a friend in its area, is short of mana.
    Refresh,
    Dispel,
}

#[derive(Clone, Debug, Default)]
pub struct Spell {
    pub aiming: Aiming,
    pub targets: Targets,
    pub effects: Effects,
    pub usage: Use,
    /// It interrupts no order.
    pub instant: bool,
    /// Immunity to magic does not stop it.
    pub physical: bool,
    /// It cannot touch a creep of a higher level. With none, any.
    pub creep_level: i32,
    /// In place of the row's range and casting time.
    pub range: Option<i32>,
    pub delay: u32,
    /// Beside its mana.
    pub price: Stock,
    pub food: u8,
}

/// One level of an ability.
#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub gifts: Gifts,
    pub spell: Option<Spell>,
}
