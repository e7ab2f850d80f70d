//! What scripts ask about units.

use muster_mechanics::{
    Attacker, Crowd, Deposit, Health, Position, Stats, Units, Vision, rules::Realm,
};
use muster_sim::SimId;

use crate::{
    abilities::{self, Trait},
    data::{Id, Row},
    heroes::Hero,
    opening::RACES,
    rulebook,
    script::{Appearance, native::natives, run::Run, things::Widget, tweaks::Tweaks},
    space::{self, TICKS, UNIT},
    text,
};

// As `unitstate` numbers them.
pub(super) const LIFE: i32 = 0;
pub(super) const MAX_LIFE: i32 = 1;
pub(super) const MANA: i32 = 2;
const PASSIVE: i32 = 0;
/// What the game's own scripts call the halls. Any unit also goes by its id after this prefix.
const HALLS: [(&str, &str); 4] =
    [("townhall", "htow"), ("greathall", "ogre"), ("necropolis", "unpl"), ("treeoflife", "etol")];
const NAMED_BY_ID: &str = "custom_";

pub(super) fn id_named(name: &str) -> Option<Id> {
    let hall = HALLS.iter().find(|hall| hall.0.eq_ignore_ascii_case(name)).map(|hall| hall.1);
    Id::parse(hall.or(name.strip_prefix(NAMED_BY_ID))?)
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

    fn row(&self, id: SimId) -> Option<Row<'_>> {
        Some(self.catalog().unit(self.type_of(id)?))
    }

    fn is_of_type(&self, id: SimId, sort: i32) -> Option<bool> {
        let (row, kind) = (self.row(id)?, self.kind(id)?);
        let (def, has) = (&self.rules()[kind], |what| abilities::is(self.world, id, what));
        let classes = [
            (9, "giant"),
            (14, "undead"),
            (15, "mechanical"),
            (16, "peon"),
            (17, "sapper"),
            (18, "townhall"),
            (19, "ancient"),
            (20, "tauren"),
        ];
        let is_armed = self.world.unit::<Attacker>(id).is_some();
        Some(match sort {
            0 => row.id.is_hero() && !abilities::is_illusion(self.world, id),
            1 => self.is_dead(id),
            2 => rulebook::traits(self.world, kind).is_structure,
            3 => def.realm == Realm::Air,
            4 => def.realm != Realm::Air,
            5 => def.weapon_against(Realm::Air).is_some(),
            6 => def.weapon_against(Realm::Land).is_some(),
            7 => is_armed && row.text("weapTp1") == "normal",
            8 => is_armed && row.text("weapTp1") != "normal",
            10 => abilities::is_summoned(self.world, id) || row.lists("type", "summoned"),
            11 => has(Trait::Stunned),
            13 => has(Trait::Rooted),
            22 => abilities::disguise(self.world, id).is_some(),
            23 => has(Trait::Asleep),
            24 => has(Trait::Resistant),
            25 => has(Trait::Ethereal),
            26 => has(Trait::MagicImmune),
            _ => classes.iter().any(|&(number, class)| number == sort && row.lists("type", class)),
        })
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
    IsUnitType(it: unit, sort: unittype) -> boolean = run.is_of_type(it, sort)?;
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
    IsUnitFogged(it: unit, to: player) -> boolean = !Vision::of(run.world, run.owner(to)).sees_cell(run.who(it)?.at.cell());
    IsUnitMasked(it: unit, to: player) -> boolean = !Vision::of(run.world, run.owner(to)).explored(run.who(it)?.at.cell());
    IsUnitInRange(it: unit, other: unit, reach: real) -> boolean = run.is_near(it, run.point(run.who(other)?.at), reach)?;
    IsUnitInRangeXY(it: unit, x: real, y: real, reach: real) -> boolean = run.is_near(it, [x, y], reach)?;
    IsUnitInRangeLoc(it: unit, at: location, reach: real) -> boolean = run.is_near(it, at.1, reach)?;
}
