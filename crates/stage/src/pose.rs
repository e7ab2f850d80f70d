//! Which animation shows what a unit is doing, and how far it has got.

use std::borrow::Cow;

use bevy_ecs::world::EntityRef;
use muster_mechanics::rules::UnitDef;
use muster_mechanics::{Attacker, Caster, Gait, Motion, Order, Orders, Site, Stats, Worker};

use crate::wardrobe::{Costume, Moment};
use crate::witness::Witness;

/// How far through its animation a blow lands or a spell leaves.
const BLOW: f32 = 0.6;

pub struct Pose {
    pub clip: Cow<'static, str>,
    pub moment: Moment,
}

impl Pose {
    pub fn new(clip: &'static str, moment: Moment) -> Pose {
        Pose { clip: clip.into(), moment }
    }

    pub fn of_building(def: &UnitDef, health: i32, site: Option<Site>, clock: u32) -> Pose {
        match site {
            Some(site) => {
                Pose::new("construction", Moment::Share(site.percent(def) as f32 / 100.0))
            }
            None if 2 * health < def.health.into() => Pose::new("damaged", Moment::Looping(clock)),
            None => Pose::new(Costume::IDLE, Moment::Looping(clock)),
        }
    }

    pub fn of_unit(
        witness: &Witness,
        unit: EntityRef,
        def: &UnitDef,
        costume: &Costume,
        clock: u32,
    ) -> Pose {
        let motion = unit.get::<Motion>();
        let walking = motion.is_some_and(Motion::is_walking);
        if !walking {
            if let Some(share) = casting(witness, unit) {
                return Pose::new("cast", Moment::Share(share));
            }
            if let Some(share) = swinging(witness, unit, def, costume.millis("attack") as f32) {
                return Pose::new("attack", Moment::Share(share));
            }
            if motion.is_some_and(|motion| motion.gait == Gait::Toiling) {
                let order = unit.get::<Orders>().map(|orders| orders.current.order);
                let building = matches!(order, Some(Order::Repair(_))) && costume.has("build");
                return Pose::new(if building { "build" } else { "work" }, Moment::Looping(clock));
            }
        }
        let bare = if walking { "walk" } else { Costume::IDLE };
        let load = unit.get::<Worker>().and_then(|worker| worker.load);
        let laden = load.map(|load| format!("{bare}_{}", witness.rules[load.resource].id));
        let clip = laden.filter(|clip| costume.has(clip)).map_or(bare.into(), Cow::Owned);
        Pose { clip, moment: Moment::Looping(clock) }
    }
}

/// The wind-up is stretched so that the picture's blow and the rules' blow fall together.
pub fn swinging(witness: &Witness, unit: EntityRef, def: &UnitDef, millis: f32) -> Option<f32> {
    let attacker = unit.get::<Attacker>().filter(|attacker| attacker.cooldown > 0)?;
    let begun = unit.get::<Stats>()?.cooldown.checked_sub(attacker.cooldown)?;
    let ticks = f32::from(begun) + 1.0 - witness.lag;
    let windup = f32::from(def.weapon.as_ref()?.windup.max(1));
    let share = match ticks < windup {
        true => BLOW * ticks / windup,
        false => BLOW + witness.millis_in(ticks - windup) / millis,
    };
    (share < 1.0).then_some(share)
}

/// The rules end a spell as it leaves, so all of its animation comes before.
pub fn casting(witness: &Witness, unit: EntityRef) -> Option<f32> {
    let caster = unit.get::<Caster>().filter(|caster| caster.windup > 0)?;
    let Order::Cast { ability, .. } = unit.get::<Orders>()?.current.order else { return None };
    Some(f32::from(caster.windup) / f32::from(witness.rules[ability].windup.max(1)))
}
