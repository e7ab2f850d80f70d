//! When a spell is worth casting and on whom, for autocasting, creeps and the computer alike.

use bevy_ecs::prelude::*;
use muster_mechanics::{
    Action, Attacker, Body, Caster, Crowd, Health, Order, Orders, Players, Stats, Target, Units,
    Vision, Who, interject,
};
use muster_sim::{SimId, Tick};

use super::{
    Aiming, Effect, Grimoire, Held, Press, Skills, Spell, Trait, Use,
    buffs::borne,
    casting::{self, spell_of},
    held, is, is_summoned, mana, power_of,
};
use crate::space::length;

/// Ticks between two looks.
const GLANCE: u32 = 10;
/// How far a caster walks to cast, and how near a foe makes a fight.
const STEP: i32 = length(100);
const FRAY: i32 = length(700);

struct Aimer<'a> {
    world: &'a World,
    who: Who,
    held: Held,
    spell: &'a Spell,
    range: i32,
    radius: i32,
}

/// The first of a unit's spells that is worth casting now. Without `all`, only those that are switched on.
fn choose(world: &World, who: Who, all: bool) -> Option<(Held, Option<Target>)> {
    let book = Grimoire::of(world);
    let usable = held(world, book, who.id).filter(|held| all || held.skill.switched_on);
    usable.collect::<Vec<_>>().into_iter().rev().find_map(|held| {
        let (level, spell) = spell_of(book, held).filter(|(_, spell)| spell.usage != Use::Never)?;
        casting::check_caster(world, who, held).ok()?;
        let aimer = Aimer {
            world,
            who,
            held,
            spell,
            range: level.range.min(2 * FRAY),
            radius: level.radius,
        };
        aimer.aim().map(|target| (held, target))
    })
}

fn is_at_leisure(world: &World, id: SimId) -> bool {
    use Order::*;
    let order = world.unit::<Orders>(id).map(|orders| orders.current.order);
    matches!(order, Some(Stop | Hold | AttackMove(_) | Guard(_) | Patrol(_) | Attack(_)))
}

/// The command that would cast the best of a unit's spells and items now, if any is worth it.
pub fn best_cast(world: &World, who: Who) -> Option<Action> {
    let (held, target) = choose(world, who, true).filter(|_| is_at_leisure(world, who.id))?;
    match power_of(world, who.id, held)?.press {
        Press::Deed(deed) => Some(Action::Deed(deed)),
        Press::Cast(ability, _) => {
            let order = Order::Cast { ability, target: target.unwrap_or(Target::Ground(who.at)) };
            Some(Action::Order { units: vec![who.id], order, queued: false })
        }
        Press::Passive => None,
    }
}

/// Creeps that are roused cast all that they know.
pub(super) fn autocast(
    world: &mut World,
    casters: &mut QueryState<(&SimId, &Skills, Option<&crate::creeps::Creep>), With<Caster>>,
) {
    let tick = *world.resource::<Tick>();
    let due = casters.iter(world).filter(|(id, ..)| tick.turn_of(**id, GLANCE));
    let keen =
        due.map(|(&id, skills, creep)| (id, creep.is_some_and(|it| it.is_fighting()), skills));
    let keen = keen.filter(|(_, all, skills)| *all || skills.known.iter().any(|it| it.switched_on));
    let mut keen: Vec<_> = keen.map(|(id, all, _)| (id, all)).collect();
    keen.sort_unstable();
    for (id, all) in keen {
        let Some(who) = world.who(id).filter(|_| is_at_leisure(world, id)) else { continue };
        let Some((held, target)) = choose(world, who, all) else { continue };
        match power_of(world, id, held).map(|power| power.press) {
            Some(Press::Cast(ability, _)) => {
                interject(
                    world,
                    id,
                    Order::Cast { ability, target: target.unwrap_or(Target::Ground(who.at)) },
                );
            }
            _ => _ = casting::cast_at_once(world, id, held, None),
        }
    }
}

impl Aimer<'_> {
    /// None if it is not worth casting. Within, none if it needs no target.
    fn aim(&self) -> Option<Option<Target>> {
        let Aimer { world, who, spell, .. } = *self;
        let (life, full) = self.life(who.id)?;
        let foe_near = || self.near(FRAY, false).any(|it| it.armed);
        let hurt = world
            .unit::<Health>(who.id)?
            .hurt
            .is_some_and(|then| then + GLANCE >= world.resource::<Tick>().0);
        if casting::is_active(world, who.id, spell) {
            return (!foe_near()).then_some(None);
        }
        match spell.usage {
            Use::Never => None,
            Use::Harm => self.harm(),
            Use::Bless => self.best(true, |it| {
                (self.fights(it.id) && self.lacks_buff(it.id))
                    .then(|| self.life(it.id))?
                    .map(|it| it.1)
            }),
            Use::Mend(least) => {
                let wound = |it: &Body| {
                    self.life(it.id)
                        .map(|(now, full)| full - now)
                        .filter(|&it| it >= (least / 1000).max(1))
                };
                let mend = self.best(true, |it| wound(it).filter(|_| self.lacks_buff(it.id)));
                // Some that heal a friend harm a foe.
                mend.or_else(|| {
                    matches!(spell.effects[..], [Effect::If(..), _] | [Effect::Missile(..)])
                        .then(|| self.harm())?
                })
            }
            Use::Fight if self.lacks_buff(who.id) && foe_near() && self.has_room() => self.here(),
            Use::Escape if 3 * life < full && foe_near() && self.lacks_buff(who.id) => {
                self.here().or_else(|| self.best(true, |it| self.life(it.id).map(|it| -it.1)))
            }
            Use::Dodge if hurt => self.here(),
            Use::Gather => {
                let cast = casting::begin(world, who.id, self.held, None)?;
                let remains = &world.resource::<super::Remains>().0;
                let lying = cast.corpses(world, self.radius, spell.targets);
                lying.iter().any(|&(place, _)| remains[place].carrier.is_none()).then_some(None)
            }
            Use::Refresh => {
                let thirsty = |id| {
                    world.unit::<Stats>(id).is_some_and(|it| 2 * mana(world, id) < it.mana.into())
                };
                match self.radius {
                    0 => (thirsty(who.id) && foe_near()).then_some(None),
                    radius => self
                        .near(radius, true)
                        .any(|it| it.id != who.id && thirsty(it.id))
                        .then_some(None),
                }
            }
            Use::Dispel => {
                let tainted = |id, good| borne(world, id).any(|it| it.magic && it.good == good);
                let steals = matches!(spell.effects[..], [Effect::Steal(_)]);
                let foes = self.best(false, |it| {
                    (tainted(it.id, true) || !steals && is_summoned(world, it.id)).then_some(0)
                });
                foes.or_else(|| self.best(true, |it| tainted(it.id, false).then_some(0)))
            }
            _ => None,
        }
    }

    fn harm(&self) -> Option<Option<Target>> {
        let burns_mana = matches!(self.spell.effects[..], [Effect::Burn { .. }]);
        self.best(false, |foe| {
            let apt = foe.armed
                && self.lacks_buff(foe.id)
                && !(burns_mana && mana(self.world, foe.id) < 50);
            let around = |friends| {
                self.world
                    .resource::<Crowd>()
                    .near(foe.at, self.radius)
                    .filter(move |it| self.is_on(it, friends))
                    .count() as i32
            };
            // What spares no side would fall on friends as well.
            let careless = self.spell.aiming == Aiming::Point
                && self.spell.targets.or_foes() != self.spell.targets
                && self.spell.effects.iter().any(|it| matches!(it, Effect::Repeat { .. }));
            let crowd = if self.spell.aiming == Aiming::Unit {
                2
            } else {
                around(false) - if careless { around(true) } else { 0 }
            };
            (apt && crowd >= 2)
                .then(|| self.life(foe.id).map(|(_, full)| crowd.saturating_mul(full)))?
        })
    }

    fn is_on(&self, body: &Body, friends: bool) -> bool {
        let players = self.world.resource::<Players>();
        match friends {
            true => {
                body.owner == self.who.owner || players.allies(self.who.owner).contains(body.owner)
            }
            false => players.foes(self.who.owner).contains(body.owner) && !body.ignored,
        }
    }

    fn near(&self, reach: i32, friends: bool) -> impl Iterator<Item = &Body> {
        let (vision, crowd) =
            (Vision::of(self.world, self.who.owner), self.world.resource::<Crowd>());
        // Creeps that stand at their posts are left alone.
        let stirs =
            |id| self.world.unit::<crate::creeps::Creep>(id).is_none_or(|it| it.is_fighting());
        crowd.near(self.who.at, reach).filter(move |it| {
            !it.building && self.is_on(it, friends) && (friends || vision.sees(it) && stirs(it.id))
        })
    }

    /// The fit friend or foe that rates highest.
    fn best(&self, friends: bool, rate: impl Fn(&Body) -> Option<i32>) -> Option<Option<Target>> {
        let Aimer { world, who, held, spell, .. } = *self;
        let holding = world.unit::<Orders>(who.id)?.current.order == Order::Hold;
        let fixed = holding || world.unit::<Stats>(who.id)?.speed == 0;
        let reach = if spell.aiming == Aiming::Nothing {
            self.radius
        } else {
            self.range + if fixed { 0 } else { STEP }
        };
        let cast = casting::begin(world, who.id, held, Some(Target::Unit(who.id)))?;
        let fit = self.near(reach, friends).filter(|it| cast.admits(world, spell.targets, it.id));
        let mut rated: Vec<_> = fit.filter_map(|it| Some((rate(it)?, it.id, it.at))).collect();
        rated.sort_unstable();
        let aims = rated.into_iter().rev().map(|(_, id, at)| match spell.aiming {
            Aiming::Nothing => None,
            Aiming::Unit => Some(Target::Unit(id)),
            Aiming::Point => Some(Target::Ground(at)),
        });
        aims.into_iter().find(|&target| casting::check(world, who, held, target).is_ok())
    }

    /// On the caster or where it stands, if that is allowed.
    fn here(&self) -> Option<Option<Target>> {
        let target = (self.spell.aiming != Aiming::Nothing).then_some(Target::Ground(self.who.at));
        casting::check(self.world, self.who, self.held, target).ok().map(|()| target)
    }

    fn life(&self, id: SimId) -> Option<(i32, i32)> {
        Some((self.world.unit::<Health>(id)?.now, self.world.unit::<Stats>(id)?.health))
    }

    fn fights(&self, id: SimId) -> bool {
        self.world.unit::<Attacker>(id).is_some_and(|it| it.target.is_some())
            && !is(self.world, id, Trait::Illusion)
    }

    fn lacks_buff(&self, id: SimId) -> bool {
        borne(self.world, id).all(|buff| buff.ability != self.held.skill.ability)
    }

    /// Calling up more would not only replace those that it has.
    fn has_room(&self) -> bool {
        let first = match self.spell.effects.first() {
            Some(Effect::Corpses { effects, .. }) => effects.first(),
            first => first,
        };
        let brood = || {
            super::effects::Cast::new(self.world, self.who.id, self.held.skill.ability)
                .map_or(0, |it| it.brood(self.world).len())
        };
        match first {
            Some(&Effect::Summon { limit: limit @ 1.., .. }) => brood() < limit as usize,
            Some(Effect::Dispel(_)) => brood() == 0,
            _ => true,
        }
    }
}
