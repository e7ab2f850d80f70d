//! What scripts ask about units.

use muster_mechanics::{Crowd, Deposit, Health, Position, Stats, Units, Vision};
use muster_sim::SimId;

use crate::{
    abilities::{self, Trait},
    data::{Id, Row},
    heroes::Hero,
    opening::RACES,
    rulebook,
    script::{
        Appearance, alliances::PASSIVE, native::natives, run::Run, things::Widget, tweaks::Tweaks,
    },
    space::{self, TICKS, UNIT},
    text,
};

// As `unitstate` numbers them.
pub(super) const LIFE: i32 = 0;
pub(super) const MAX_LIFE: i32 = 1;
pub(super) const MANA: i32 = 2;
/// The units that the game's own scripts call by name. Any also goes by its id after this prefix.
const NAMED: [(&str, &str); 6] = [
    ("townhall", "htow"),
    ("greathall", "ogre"),
    ("necropolis", "unpl"),
    ("treeoflife", "etol"),
    ("marketplace", "nmrk"),
    ("goldmine", "ngol"),
];
const NAMED_BY_ID: &str = "custom_";

pub(super) fn id_named(name: &str) -> Option<Id> {
    let known = NAMED.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1);
    Id::parse(known.or(name.strip_prefix(NAMED_BY_ID))?)
}

pub(in crate::script) fn state(run: &Run, id: SimId, state: i32) -> Option<f32> {
    let (stats, def) = (run.world.unit::<Stats>(id), &run.rules()[run.kind(id)?]);
    let amount = match state {
        LIFE if run.is_dead(id) => 0,
        LIFE => run.world.unit::<Health>(id)?.now,
        MAX_LIFE => stats.map_or(def.health.into(), |it| it.health),
        MANA => abilities::mana(run.world, id),
        _ => stats.map_or(def.mana, |it| it.mana).into(),
    };
    Some(amount as f32)
}

impl Run<'_> {
    pub(super) fn is_dead(&self, id: SimId) -> bool {
        self.world.unit::<Health>(id).is_none_or(|it| it.now <= 0)
            || self.world.unit::<Hero>(id).is_some_and(|it| it.is_dead())
    }

    pub(super) fn is_hidden(&self, id: SimId) -> bool {
        self.trace(id).is_some_and(|it| it.died.is_none()) && !self.is_dead(id)
    }

    pub(super) fn type_of(&self, id: SimId) -> Option<Id> {
        Some(rulebook::id_of(self.rules(), self.kind(id)?))
    }

    pub(super) fn row(&self, id: SimId) -> Option<Row<'_>> {
        Some(self.catalog().unit(self.type_of(id)?))
    }

    fn is_near(&self, id: SimId, point: [f32; 2], reach: f32) -> Option<bool> {
        let who = self.who(id)?;
        Some(who.at.within(
            space::distance(reach.max(0.0)) + self.rules()[who.kind].radius(),
            self.pos(point),
        ))
    }

    fn is_seen(&self, id: SimId, by: u8) -> Option<bool> {
        let (who, vision) = (self.world.who(id)?, Vision::of(self.world, self.owner(by)));
        let body = self.get::<Crowd>().body(id);
        Some(body.map_or(who.owner == self.owner(by) || vision.sees_cell(who.at.cell()), |it| {
            vision.sees(it)
        }))
    }

    fn is_friend(&mut self, id: SimId, of: u8) -> Option<bool> {
        self.grants(self.slot(self.owner_of(id)?), of, PASSIVE)
    }
}

natives! { run;
    GetUnitX(it: unit) -> real = run.point(run.who(it)?.at)[0];
    GetUnitY(it: unit) -> real = run.point(run.who(it)?.at)[1];
    GetUnitLoc(it: unit) -> location = run.point(run.who(it)?.at);
    GetUnitFacing(it: unit) -> real =
        space::degrees(run.world.unit::<Position>(it).map(|it| it.facing).or(run.trace(it).map(|it| it.facing))?);
    GetUnitState(it: unit, which: unitstate) -> real = state(run, it, which)?;
    BlzGetUnitMaxHP(it: unit) -> integer = state(run, it, MAX_LIFE)? as i32;
    BlzGetUnitMaxMana(it: unit) -> integer = run.world.unit::<Stats>(it)?.mana.into();
    GetOwningPlayer(it: unit) -> player = run.slot(run.owner_of(it)?);
    GetUnitTypeId(it: unit) -> integer = run.type_of(it)?.into();
    GetUnitName(it: unit) -> string = text::plain(run.row(it)?.text("Name"));
    GetUnitRace(it: unit) -> race = RACES.iter().position(|&race| run.row(it).is_some_and(|it| it.lists("race", race))).map_or(7, |it| it as i32 + 1);
    GetUnitLevel(it: unit) -> integer = run.world.unit::<Hero>(it).map_or(run.row(it)?.int("level"), |hero| hero.level);
    GetUnitPointValue(it: unit) -> integer = run.row(it)?.int("points");
    GetUnitPointValueByType(id: integer) -> integer = run.catalog().unit(id.into()).int("points");
    GetUnitFoodUsed(it: unit) -> integer = run.row(it)?.int("fused");
    GetUnitFoodMade(it: unit) -> integer = run.row(it)?.int("fmade");
    GetUnitGoldCost(id: integer) -> integer = run.catalog().unit(id.into()).int("goldcost");
    GetUnitWoodCost(id: integer) -> integer = run.catalog().unit(id.into()).int("lumbercost");
    GetUnitBuildTime(id: integer) -> integer = run.catalog().unit(id.into()).int("bldtm");
    GetFoodUsed(id: integer) -> integer = run.catalog().unit(id.into()).int("fused");
    GetFoodMade(id: integer) -> integer = run.catalog().unit(id.into()).int("fmade");
    GetUnitMoveSpeed(it: unit) -> real = (run.world.unit::<Stats>(it)?.speed * TICKS as i32 / UNIT) as f32;
    GetUnitDefaultMoveSpeed(it: unit) -> real = run.row(it)?.int("spd") as f32;
    GetUnitDefaultAcquireRange(it: unit) -> real = run.row(it)?.int("acquire") as f32;
    GetUnitDefaultFlyHeight(it: unit) -> real = run.row(it)?.int("moveHeight") as f32;
    GetUnitFlyHeight(it: unit) -> real =
        run.world.unit::<Appearance>(it).and_then(|it| it.fly_height).unwrap_or(run.row(it)?.int("moveHeight") as f32);
    BlzGetUnitCollisionSize(it: unit) -> real = run.row(it)?.int("collision") as f32;
    GetResourceAmount(it: unit) -> integer = run.world.unit::<Deposit>(it)?.left as i32;
    GetUnitUserData(it: unit) -> integer = run.record(Widget::Unit(it))?.user_data;

    UnitId(name: string) -> integer = id_named(&name)?.into();
    UnitId2String(id: integer) -> string = rulebook::kind(run.rules(), id.into()).map(|_| format!("{NAMED_BY_ID}{}", Id::from(id)))?;
    IsHeroUnitId(id: integer) -> boolean = Id::from(id).is_hero();
    GetObjectName(id: integer) -> string =
        crate::data::Sort::ALL.iter().find_map(|&sort| run.catalog().find(sort, id.into()))?.text("Name").into();

    IsUnit(it: unit, other: unit) -> boolean = it == other;
    IsUnitRace(it: unit, race: race) -> boolean = run.row(it)?.lists("race", RACES.get((race as usize).wrapping_sub(1))?);
    UnitAlive(it: unit) -> boolean = !run.is_dead(it);
    IsUnitHidden(it: unit) -> boolean = run.is_hidden(it) || run.carrier(it).is_some();
    IsUnitPaused(it: unit) -> boolean = run.world.unit::<Tweaks>(it)?.paused;
    BlzIsUnitInvulnerable(it: unit) -> boolean = run.world.unit::<Stats>(it)?.flags.invulnerable;
    IsUnitIllusion(it: unit) -> boolean = abilities::is_illusion(run.world, it);
    UnitIsSleeping(it: unit) -> boolean = abilities::is(run.world, it, Trait::Asleep);
    IsUnitLoaded(it: unit) -> boolean = run.carrier(it).is_some();
    IsUnitInTransport(it: unit, carrier: unit) -> boolean = run.carrier(it)?.id == carrier;
    IsUnitOwnedByPlayer(it: unit, slot: player) -> boolean = run.slot(run.owner_of(it)?) == slot;
    IsUnitInForce(it: unit, of: force) -> boolean = *run.force(of)? >> run.slot(run.owner_of(it)?) & 1 != 0;
    IsUnitAlly(it: unit, of: player) -> boolean = run.is_friend(it, of)?;
    IsUnitEnemy(it: unit, of: player) -> boolean = !run.is_friend(it, of)?;
    IsUnitVisible(it: unit, to: player) -> boolean = run.is_seen(it, to)?;
    IsUnitInvisible(it: unit, to: player) -> boolean = run.world.unit::<Stats>(it)?.flags.cloaked && !run.is_seen(it, to)?;
    IsUnitDetected(it: unit, by: player) -> boolean = run.world.unit::<Stats>(it)?.flags.cloaked && run.is_seen(it, by)?;
    IsUnitFogged(it: unit, to: player) -> boolean = !Vision::of(run.world, run.owner(to)).sees_cell(run.who(it)?.at.cell());
    IsUnitMasked(it: unit, to: player) -> boolean = !Vision::of(run.world, run.owner(to)).explored(run.who(it)?.at.cell());
    IsUnitInRange(it: unit, other: unit, reach: real) -> boolean = run.is_near(it, run.point(run.who(other)?.at), reach)?;
    IsUnitInRangeXY(it: unit, x: real, y: real, reach: real) -> boolean = run.is_near(it, [x, y], reach)?;
    IsUnitInRangeLoc(it: unit, at: location, reach: real) -> boolean = run.is_near(it, at.1, reach)?;
}
