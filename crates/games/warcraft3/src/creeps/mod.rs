//! Creeps keep to their posts and sleep there by night. A camp fights as one, and gives up a long chase.

mod bounty;

use bevy_ecs::prelude::*;
pub use bounty::{gives_bounty, pay_bounty};
use muster_math::Pos;
use muster_mechanics::{
    Attacker, Crowd, Order, Orders, Players, Units, Vision, assign, refresh_stats, rules::Realm,
};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    abilities::{Trait, Traits, ticks},
    data::{Catalog, Id, Sort},
    daylight, rulebook,
    slots::Slots,
    space::{TICKS, length},
};

/// Ticks between two looks around.
const GLANCE: u32 = TICKS / 2;
/// Ticks of peace after which one that has fought settles down.
const PEACE: u32 = 3 * TICKS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Mood {
    Resting,
    Asleep,
    Fighting,
    Returning,
}

#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Creep {
    pub post: Pos,
    /// How near a foe may come.
    notice: i32,
    pub sleeps: bool,
    mood: Mood,
    /// The ticks on which it was last hurt or roused, and last had a foe.
    provoked: u32,
    engaged: u32,
    /// A script has sent it somewhere, so it is on no leash.
    sent: bool,
}

impl Creep {
    pub fn is_fighting(&self) -> bool {
        self.mood == Mood::Fighting
    }
}

pub fn post(world: &mut World, id: SimId) -> Option<()> {
    let who = world.who(id).filter(|who| who.owner == world.resource::<Slots>().hostile())?;
    let own = rulebook::traits(world, who.kind);
    let row = world
        .resource::<Catalog>()
        .unit(Some(own.id).filter(|_| !own.is_structure && !own.is_fixed)?);
    let (notice, sleeps) = (length(row.int("acquire").min(1 << 16)), row.flag("canSleep"));
    let (mood, provoked) = (Mood::Resting, world.resource::<Tick>().0);
    let creep =
        Creep { post: who.at, notice, sleeps, mood, provoked, engaged: provoked, sent: false };
    world.unit_entity(id)?.insert_if_new(creep);
    Some(())
}

/// In world units. Maps give most camps 200.
pub fn set_acquire_range(world: &mut World, id: SimId, range: i32) -> Option<()> {
    world.unit_mut::<Creep>(id)?.notice = length(range.clamp(0, 1 << 16));
    Some(())
}

/// One that is not fighting starts no fight by itself, and nobody picks one with a sleeper.
pub fn add_repose(world: &World, id: SimId, traits: &mut Traits) {
    let mood = world.unit::<Creep>(id).map_or(Mood::Fighting, |creep| creep.mood);
    traits.add(Trait::Disarmed, (mood != Mood::Fighting).into());
    traits.add(Trait::Asleep, (mood == Mood::Asleep).into());
}

fn set_mood(world: &mut World, id: SimId, mood: Mood) -> Option<()> {
    if std::mem::replace(&mut world.unit_mut::<Creep>(id)?.mood, mood) != mood {
        refresh_stats(world, id);
    }
    Some(())
}

/// Rouses the camp of a creep that has been hurt or has seen a foe.
pub fn alarm(world: &mut World, id: SimId, foe: Option<SimId>) -> Option<()> {
    let now = world.resource::<Tick>().0;
    let (who, foe) = (world.unit::<Creep>(id).and(world.who(id))?, world.who(foe?)?);
    world.resource::<Players>().foes(who.owner).contains(foe.owner).then_some(())?;
    let earshot =
        length(world.resource::<Catalog>().constants().int("CreepCallForHelp").min(1 << 16));
    let camp = world.resource::<Crowd>().near(who.at, earshot).filter(|it| it.owner == who.owner);
    for mate in camp.map(|it| it.id).chain([id]).collect::<Vec<_>>() {
        let Some(creep) = world.unit_mut::<Creep>(mate) else { continue };
        if creep.mood == Mood::Returning {
            continue;
        }
        (creep.provoked, creep.engaged) = (now, now);
        let idle = world.unit::<Orders>(mate)?.is_idle() && !has_a_foe(world, mate);
        set_mood(world, mate, Mood::Fighting);
        if idle {
            assign(world, mate, Order::AttackMove(foe.at).into(), false);
        }
    }
    Some(())
}

fn has_a_foe(world: &World, id: SimId) -> bool {
    world.unit::<Attacker>(id).is_some_and(|it| it.target.is_some())
}

pub fn keep_watch(world: &mut World, creeps: &mut QueryState<&SimId, With<Creep>>) {
    let tick = *world.resource::<Tick>();
    let mut due: Vec<_> =
        creeps.iter(world).copied().filter(|&id| tick.turn_of(id, GLANCE)).collect();
    due.sort_unstable();
    due.into_iter().for_each(|id| _ = watch(world, id, tick.0));
}

fn watch(world: &mut World, id: SimId, now: u32) -> Option<()> {
    let (who, creep) = (world.who(id)?, world.unit::<Creep>(id)?.clone());
    if who.owner != world.resource::<Slots>().hostile() {
        world.detach::<Creep>(id);
        refresh_stats(world, id);
        return None;
    }
    let (order, constants) =
        (world.unit::<Orders>(id)?.current.order, world.resource::<Catalog>().constants());
    let idle = matches!(order, Order::Stop | Order::Guard(_));
    match creep.mood {
        Mood::Returning if order == Order::Move(creep.post) => Some(()),
        Mood::Fighting => {
            let beyond =
                |name| !creep.post.within(length(constants.int(name).min(1 << 16)), who.at);
            let bored =
                now > creep.provoked.saturating_add(ticks(constants.milli("GuardReturnTime")));
            let strayed =
                !creep.sent && (beyond("MaxGuardDistance") || bored && beyond("GuardDistance"));
            if has_a_foe(world, id) && !strayed {
                world.unit_mut::<Creep>(id)?.engaged = now;
            } else if strayed || idle && now > creep.engaged + PEACE {
                assign(world, id, Order::Move(creep.post).into(), false);
                world.unit_mut::<Creep>(id)?.sent = false;
                set_mood(world, id, Mood::Returning);
            }
            Some(())
        }
        _ if !idle && !matches!(order, Order::Cast { .. }) => {
            world.unit_mut::<Creep>(id)?.sent = true;
            set_mood(world, id, Mood::Fighting)
        }
        _ if creep.sleeps
            && daylight::is_night(world)
            && !crate::abilities::is_summoned(world, id) =>
        {
            set_mood(world, id, Mood::Asleep)
        }
        _ => {
            set_mood(world, id, Mood::Resting);
            let (foes, vision) =
                (world.resource::<Players>().foes(who.owner), Vision::of(world, who.owner));
            let crowd = world.resource::<Crowd>();
            // They let flyers pass over.
            let foe = crowd.near(who.at, creep.notice).find(|it| {
                foes.contains(it.owner) && !it.ignored && it.realm != Realm::Air && vision.sees(it)
            });
            alarm(world, id, foe.map(|it| it.id))
        }
    }
}

/// A kind of creep for a map's random placing. A level below 0 is any.
pub fn choose_random(world: &mut World, level: i32) -> Option<Id> {
    Catalog::draw(world, Sort::Unit, |row| {
        let plain = !(row.flag("isbldg")
            || row.flag("special")
            || row.flag("campaign")
            || row.id.is_hero());
        plain && row.lists("race", "creeps") && (level < 0 || row.int("level") == level)
    })
}
