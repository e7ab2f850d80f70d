//! Heroes, abilities and buffs.

use muster_mechanics::Units;
use muster_sim::SimId;

use crate::{
    abilities::{self, Skills},
    heroes::{
        self,
        Attribute::{self, Agility, Intelligence, Strength},
        Hero,
    },
    script::{events, native::natives, run::Run},
};

impl Run<'_> {
    fn hero(&mut self, id: SimId) -> Option<&mut Hero> {
        self.world.unit_mut(id)
    }

    /// Triggers hear at once of whatever a change brings about.
    pub(super) fn then_report<T>(
        &mut self,
        change: impl FnOnce(&mut bevy_ecs::world::World) -> T,
    ) -> T {
        let result = change(self.world);
        events::raise_reported(self);
        result
    }

    fn attribute(&self, id: SimId, which: Attribute, with_bonuses: bool) -> i32 {
        heroes::attribute(self.world, id, which, with_bonuses)
    }

    fn step_ability(&mut self, id: SimId, ability: i32, step: i32) -> i32 {
        let level = i32::from(abilities::level(self.world, id, ability.into()));
        self.set_ability(id, ability, level + step)
    }

    fn set_ability(&mut self, id: SimId, ability: i32, level: i32) -> i32 {
        abilities::set_level(self.world, id, ability.into(), level);
        abilities::level(self.world, id, ability.into()).into()
    }

    fn revive(&mut self, id: SimId, point: [f32; 2]) -> bool {
        let at = self.pos(point);
        self.then_report(|world| heroes::revive(world, id, at)).is_some()
    }
}

natives! { run;
    GetHeroStr(it: unit, bonuses: boolean) -> integer = run.attribute(it, Strength, bonuses);
    GetHeroAgi(it: unit, bonuses: boolean) -> integer = run.attribute(it, Agility, bonuses);
    GetHeroInt(it: unit, bonuses: boolean) -> integer = run.attribute(it, Intelligence, bonuses);
    SetHeroStr(it: unit, value: integer, _: boolean) = heroes::set_attribute(run.world, it, Strength, value);
    SetHeroAgi(it: unit, value: integer, _: boolean) = heroes::set_attribute(run.world, it, Agility, value);
    SetHeroInt(it: unit, value: integer, _: boolean) = heroes::set_attribute(run.world, it, Intelligence, value);
    GetHeroLevel(it: unit) -> integer = run.hero(it)?.level;
    SetHeroLevel(it: unit, level: integer, _: boolean) = if level > run.hero(it)?.level {
        run.then_report(|world| heroes::set_level(world, it, level));
    };
    UnitStripHeroLevel(it: unit, levels: integer) -> boolean = {
        let level = run.hero(it)?.level.saturating_sub(levels.max(0));
        heroes::set_level(run.world, it, level).is_some()
    };
    GetHeroXP(it: unit) -> integer = run.hero(it)?.xp;
    SetHeroXP(it: unit, xp: integer, _: boolean) = run.then_report(|world| heroes::set_xp(world, it, xp));
    AddHeroXP(it: unit, xp: integer, _: boolean) = run.then_report(|world| heroes::add_xp(world, it, xp));
    SuspendHeroXP(it: unit, on: boolean) = run.hero(it)?.suspended = on;
    IsSuspendedXP(it: unit) -> boolean = run.hero(it)?.suspended;
    GetHeroSkillPoints(it: unit) -> integer = run.hero(it)?.skill_points;
    UnitModifySkillPoints(it: unit, more: integer) -> boolean = {
        let hero = run.hero(it)?;
        hero.skill_points = hero.skill_points.saturating_add(more).clamp(0, 255);
        true
    };
    SelectHeroSkill(it: unit, ability: integer) = run.then_report(|world| heroes::learn(world, it, ability.into()));
    GetHeroProperName(it: unit) -> string = heroes::proper_name(run.world, it).into();
    ReviveHero(it: unit, x: real, y: real, _: boolean) -> boolean = run.revive(it, [x, y]);
    ReviveHeroLoc(it: unit, at: location, _: boolean) -> boolean = run.revive(it, at.1);

    UnitAddAbility(it: unit, ability: integer) -> boolean = {
        let is_new = abilities::add(run.world, it, ability.into());
        run.mind_locust(it);
        is_new
    };
    UnitMakeAbilityPermanent(it: unit, on: boolean, ability: integer) -> boolean = {
        run.world.unit_mut::<Skills>(it)?.known.iter_mut().find(|it| it.ability == ability.into())?.innate = !on;
        true
    };
    UnitRemoveAbility(it: unit, ability: integer) -> boolean = abilities::remove(run.world, it, ability.into());
    GetUnitAbilityLevel(it: unit, ability: integer) -> integer = abilities::level(run.world, it, ability.into()).into();
    SetUnitAbilityLevel(it: unit, ability: integer, level: integer) -> integer = run.set_ability(it, ability, level);
    IncUnitAbilityLevel(it: unit, ability: integer) -> integer = run.step_ability(it, ability, 1);
    DecUnitAbilityLevel(it: unit, ability: integer) -> integer = run.step_ability(it, ability, -1);
    UnitResetCooldown(it: unit) = abilities::reset_cooldowns(run.world, it);
    UnitRemoveBuffs(it: unit, good: boolean, bad: boolean) = abilities::remove_buffs(run.world, it, good, bad);
    UnitRemoveBuffsEx(it: unit, good: boolean, bad: boolean, _: boolean, _: boolean, _: boolean, _: boolean, _: boolean) =
        abilities::remove_buffs(run.world, it, good || !bad, bad || !good);
}
