//! The pieces that many recipes share, with their numbers from the row.

pub use super::phrases::*;
use super::{Draft, ticks};
use crate::{
    abilities::{
        Aiming,
        Effect::{self, *},
        Effects, Gifts, Reach, Recipe, Rider, Spell, Targets,
        Trait::{self, *},
        Use, When,
        grimoire::Buff,
    },
    data::{Id, Row, Sort},
    space::{TICKS, length},
};

/// Ticks for which an aura's buff outlasts a pulse.
const LINGER: u32 = 30;

impl Draft<'_> {
    fn spell(&self, aiming: Aiming, usage: Use, effects: Effects) -> Recipe {
        let spell = Spell { aiming, targets: self.targets(), effects, usage, ..Spell::default() };
        Recipe { gifts: Gifts::default(), spell: Some(spell) }
    }

    pub(super) fn at_unit(&self, usage: Use, effects: impl Into<Effects>) -> Recipe {
        self.spell(Aiming::Unit, usage, effects.into())
    }

    pub(super) fn at_point(&self, usage: Use, effects: impl Into<Effects>) -> Recipe {
        self.spell(Aiming::Point, usage, effects.into())
    }

    pub(super) fn at_self(&self, usage: Use, effects: impl Into<Effects>) -> Recipe {
        self.spell(Aiming::Nothing, usage, effects.into())
    }

    pub(super) fn boon(&self, gifts: impl Into<Gifts>) -> Effect {
        self.put(self.buff(true, gifts))
    }

    pub(super) fn bane(&self, gifts: impl Into<Gifts>) -> Effect {
        self.put(self.buff(false, gifts))
    }

    pub(super) fn stun(&self) -> Effect {
        self.put(self.buff(false, [(Stunned, YES)]).firm())
    }

    pub(super) fn frost(&self) -> Effect {
        let chill =
            ["FrostMoveSpeedDecrease", "FrostAttackSpeedDecrease"].map(|it| self.constant(it));
        self.put(self.buff(false, slowed(chill[0], chill[1])).named("Bfro"))
    }

    /// The row's targets in the row's area.
    pub(super) fn all(&self) -> Reach {
        Reach::new(self.area(), self.targets())
    }

    pub(super) fn all_foes(&self) -> Reach {
        Reach::new(self.area(), self.foes())
    }

    /// With the row's missile, if it has one.
    pub(super) fn thrown(&self, effects: impl Into<Effects>) -> Effect {
        Missile(length(self.row.int("Missilespeed")) / TICKS as i32, effects.into())
    }

    pub(super) fn aura(&self, gifts: impl Into<Gifts>) -> Recipe {
        let buff = self.put_for(LINGER, self.buff(true, gifts).firm());
        passive(on(When::Every(PULSE), [each(self.all(), [buff])]))
    }

    /// A buff that lasts while a channel keeps renewing it.
    pub(super) fn held(&self, buff: Buff) -> Effect {
        self.put_for(PULSE + 2, buff.firm())
    }

    pub(super) fn toggle(&self, usage: Use, gifts: impl Into<Gifts>) -> Recipe {
        self.at_self(usage, [Toggle(self.status(self.buff(true, gifts).firm()))]).instant()
    }

    pub(super) fn rider(&self) -> Rider {
        Rider { chance: 1000, targets: self.targets(), factor: 1000, bonus: 0, paid: false }
    }

    pub(super) fn on_hit(&self, effects: impl Into<Effects>) -> Gifts {
        on(When::Striking(self.rider()), effects)
    }

    /// Costs mana at each blow.
    pub(super) fn arrows(&self, effects: impl Into<Effects>) -> Recipe {
        passive(on(When::Striking(Rider { bonus: self.a(), paid: true, ..self.rider() }), effects))
    }

    /// The row's unit, for the row's duration.
    pub(super) fn summon(&self, count: i32) -> Effect {
        self.summon_of("UnitID", count.max(1000), self.time())
    }

    pub(super) fn summon_of(&self, column: &str, count: i32, time: u32) -> Effect {
        summon(self.id(column), count, time)
    }

    /// The units of `DataC`, or else the row's own as in Reign of Chaos, and those of `DataD`.
    pub(super) fn two_sorts(&self) -> [Effect; 2] {
        let first = match self.row.first_id("DataC") {
            Some(unit) if self.catalog.find(Sort::Unit, unit).is_some() => {
                summon(unit, self.a(), self.time())
            }
            _ => self.summon(self.a()),
        };
        [first, self.summon_of("DataD", self.b(), self.time())]
    }

    /// The kind that turns into the row's. Where `DataA` does not say, it is the one that has the ability.
    pub(super) fn normal_form(&self) -> Id {
        let mut others = self.catalog.all(Sort::Unit).filter(|it| it.id != self.id("UnitID"));
        let has_it =
            |it: &Row| it.ids("abilList").chain(it.ids("heroAbilList")).any(|it| it == self.row.id);
        let named = self.catalog.find(Sort::Unit, self.id("DataA"));
        named.or_else(|| others.find(has_it)).map_or(Id::default(), |it| it.id)
    }

    /// Takes the caster and its owner's units around it to where the cast was aimed.
    pub(super) fn teleport(&self) -> Effect {
        let company =
            Reach::new(self.area(), Targets::default().only("air ground player self vuln invu"));
        OnCaster(vec![each(company.most(self.a() / 1000), [Fetch])])
    }

    /// A blow that now and then is multiplied and has more added.
    pub(super) fn lucky(&self) -> When {
        let (chance, factor) = (self.a() / 100, self.b().max(1000));
        When::Striking(Rider { chance, factor, bonus: self.c(), ..self.rider() })
    }

    /// Leaves the map in place of dying, and comes back after `DataA`.
    pub(super) fn rebirth(&self, effects: impl Into<Effects>) -> Recipe {
        passive(on(
            When::Dying(Targets::default()),
            [Vanish, After(ticks(self.a()), effects.into())],
        ))
    }

    pub(super) fn orb(&self) -> Gifts {
        Gifts::from([(Force, self.a()), (Orbed, YES)])
    }

    /// Its bearer is seen wherever it goes.
    pub(super) fn watched(&self) -> Gifts {
        let around = Reveal { radius: length(300), time: PULSE + 1 };
        Gifts::from([(Exposed, YES)]).on(When::Every(PULSE), [around])
    }

    /// Lifts the fog from the row's area for the row's duration, and shows who hides there.
    pub(super) fn scry(&self) -> [Effect; 2] {
        let hiders = Reach::new(self.area(), Targets::default().only("enemy vuln invu"));
        let shown = self.held(self.buff(false, [(Exposed, YES)]));
        let search = repeat(PULSE, self.time(), [each(hiders, [shown])]);
        [Reveal { radius: self.area(), time: self.time() }, search]
    }

    /// A poison, which slows by these shares and does not kill.
    pub(super) fn poison(&self, per_second: i32, pace: i32, haste: i32) -> Buff {
        let gifts = Gifts::from(slowed(pace, haste)).on(When::Every(TICKS), [Sicken(per_second)]);
        self.buff(false, gifts).firm()
    }

    /// Unseen for as long as a pulse keeps renewing it.
    pub(super) fn hide(&self) -> Effect {
        self.held(self.buff(true, [(Invisible, YES)]).fragile())
    }

    /// Unseen for the row's duration, unless it strikes or casts.
    pub(super) fn veil(&self) -> Effect {
        self.put(self.buff(true, [(Invisible, YES), (Stealthy, YES)]).fragile())
    }

    /// `DataA` for each foe in the area, every `DataB`, with a share of it for buildings.
    pub(super) fn storm(&self) -> Effect {
        let all = self.all_foes().buildings(self.share("DataC"));
        channel(ticks(self.b()), self.time(), [each(all, [Damage(self.a())])])
    }

    /// Ends buffs, and slows a foe.
    pub(super) fn purge(&self) -> Effects {
        // The original wears the slowing off by degrees.
        let mut hobble = vec![self.bane([(Pace, -500)])];
        if self.d() > 0 {
            let status = self.status(self.buff(false, [(Rooted, YES)]).named("Bprp"));
            hobble.push(Put { status, time: ticks(self.d()), hero_time: ticks(self.e()) });
        }
        vec![Dispel(self.c()), only("enemy neutral", hobble, [])]
    }

    pub(super) fn corpses(&self, radius: i32, count: i32, effects: impl Into<Effects>) -> Effect {
        Corpses {
            radius,
            targets: self.targets(),
            count: (count / 1000).clamp(1, 64),
            effects: effects.into(),
        }
    }

    /// Between the kinds in `DataA` and `UnitID`.
    pub(super) fn morph(&self) -> Recipe {
        self.at_self(Use::Never, [Morph(self.normal_form(), self.id("UnitID"))])
            .delayed(self.time())
    }

    /// The same, and one of the kinds has a trait.
    pub(super) fn morph_with(&self, kind: Id, gift: Trait) -> Recipe {
        let gift = IfKind(kind, vec![self.held(self.buff(true, [(gift, YES)]))]);
        Recipe { gifts: on(When::Every(PULSE), [gift]), ..self.morph() }
    }

    /// They deal and take these shares of damage.
    pub(super) fn images(&self, count: i32, dealt: i32, taken: i32) -> Effect {
        let hollow =
            [(Illusion, YES), (Silenced, YES), (Feebleness, 1000 - dealt), (Frailty, taken - 1000)];
        Mirror {
            count: count / 1000,
            status: self.status(self.buff(true, hollow).firm()),
            time: self.time(),
        }
    }

    /// So much life and mana in the row's duration.
    pub(super) fn over_time(&self) -> [(Trait, i32); 2] {
        let seconds = (self.time() / TICKS).max(1) as i32;
        [(Healing, self.a() / seconds), (ManaFlow, self.b() / seconds)]
    }

    /// Full damage near the middle, and less further out.
    pub(super) fn blast(
        &self,
        targets: Targets,
        near: [i32; 2],
        far: [i32; 2],
        walls: i32,
    ) -> [Effect; 2] {
        let ring = |radius, damage| {
            each(Reach::new(super::length(radius), targets).buildings(walls), [Damage(damage)])
        };
        [ring(near[0], near[1] - far[1]), ring(far[0], far[1])]
    }

    /// Full damage for the heroes' duration, and then a lesser one.
    pub(super) fn flames(&self) -> [Effect; 2] {
        let reach = self.all().buildings(self.share("DataE"));
        let hot = each(reach.capped(self.a(), self.f()), [Damage(self.a())]);
        let rest = self.time().saturating_sub(self.hero_time());
        let embers = repeat(ticks(self.d()), rest, [each(reach, [Damage(self.c())])]);
        [repeat(ticks(self.b()), self.hero_time(), [hot]), After(self.hero_time(), vec![embers])]
    }
}
