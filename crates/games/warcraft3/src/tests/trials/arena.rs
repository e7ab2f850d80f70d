//! One trial under way.

use std::collections::BTreeMap;

use muster_mechanics::{Cheat, Orders, Stats, Target, Terrain, Vision, rules::Realm};
use muster_sim::Tick;

use super::*;
use crate::{
    abilities::{self, Aiming, Happening, Happenings, Press, Remains, Trait},
    data::{Catalog, milli},
    daylight,
    heroes::{self, Attribute, Hero},
    items, races,
    space::{TICKS, UNIT, length},
    tests::dummies::dummy,
    world::Destructables,
};

/// Of an arena, in world units.
pub const SIDE: i32 = 2048;
/// Ticks for which a step may wait.
const PATIENCE: u32 = 17 * TICKS;
/// Each with its owner, its usual kind, and its place from the arena's middle.
const ROLES: [(&str, Owner, &str, [i32; 2]); 8] = [
    ("me", US, "dummy", [0, 0]),
    ("pal", US, "dummy", [-120, 0]),
    ("pal2", US, "dummy", [-200, 60]),
    ("home", US, "htow", [-640, 0]),
    ("foe", THEM, "dummy", [120, 0]),
    ("foe2", THEM, "dummy", [200, 60]),
    ("foe3", THEM, "dummy", [480, 0]),
    ("guard", THEM, "dummy", [0, -120]),
];
const SPOTS: [(&str, [i32; 2]); 3] = [("spot", [0, 400]), ("wood", [0, -320]), ("far", [900, 900])];

fn spot(corner: [i32; 2], name: &str) -> Option<[i32; 2]> {
    let roles = ROLES.into_iter().map(|(name, .., at)| (name, at));
    let (_, at) = roles.chain(SPOTS).find(|it| it.0 == name)?;
    Some([0, 1].map(|axis| corner[axis] + SIDE / 2 + at[axis]))
}

pub fn trees(trial: Trial, corner: [i32; 2]) -> Vec<(&'static str, [i32; 2])> {
    let [x, y] = spot(corner, "wood").unwrap();
    let trees = [-64, 64].map(|aside| ("LTlt", [x + aside, y]));
    trees.into_iter().filter(|_| trial.steps.contains("wood")).collect()
}

pub struct Arena {
    pub trial: Trial,
    pub fault: Option<String>,
    corner: [i32; 2],
    withheld: bool,
    roles: BTreeMap<&'static str, SimId>,
    steps: Vec<Vec<&'static str>>,
    step: usize,
    /// The tick on which the step began.
    since: u32,
    /// What each step's quantity was at the start, or at the last mark.
    before: Vec<i32>,
    /// Since then.
    wounds: Vec<(SimId, i32)>,
}

impl Arena {
    /// With `withheld`, nobody gets the ability.
    pub fn new(world: &mut World, trial: Trial, corner: [i32; 2], withheld: bool) -> Arena {
        let steps = trial.steps.split(';').map(|step| step.split_whitespace().collect());
        let (steps, roles, before, wounds) = (steps.collect(), BTreeMap::new(), vec![], vec![]);
        let (step, since, fault) = (0, 0, None);
        let mut arena =
            Arena { trial, fault, corner, withheld, roles, steps, step, since, before, wounds };
        let setting = |key| {
            trial.setting.split_whitespace().find_map(|it| it.strip_prefix(key)?.strip_prefix('='))
        };
        for (role, owner, usual, _) in ROLES {
            if role == "me" || setting(role).is_some() || arena.steps.concat().contains(&role) {
                let kind = kind_of(world.resource(), dummy(setting(role).unwrap_or(usual)));
                let id = spawn(world, Unit { kind, owner }, arena.place(world, role)).unwrap();
                world.unit_mut::<Health>(id).unwrap().now /= 2;
                arena.roles.insert(role, id);
            }
        }
        if withheld {
            abilities::remove(world, arena.roles["me"], trial.ability);
        }
        arena.mark(world);
        let lent = arena.steps.iter().filter(|it| matches!(it[..], [_, "casts" | "has", ..]));
        let lent = lent.map(|step| (step[0], Id::of(step[2]), 1));
        let own = ("me", trial.ability, setting("level").map_or(1, |it| it.parse().unwrap()));
        for (role, ability, level) in lent.chain((!withheld).then_some(own)) {
            let (id, catalog) = (arena.roles[role], world.resource::<Catalog>().clone());
            for upgrade in catalog.ability(ability).ids("Requires") {
                races::tech::set_level(world, world.who(id).unwrap().owner, upgrade, 2);
            }
            abilities::add(world, id, ability);
            abilities::set_level(world, id, ability, level).expect(trial.line);
        }
        for step in arena.steps.iter().filter(|it| matches!(it[..], [_, "researches", _])) {
            races::tech::set_level(world, US, Id::of(step[2]), 1);
        }
        arena
    }

    pub fn goes_on(&self) -> bool {
        self.fault.is_none() && self.step < self.steps.len()
    }

    /// Takes all the steps that it can in this tick.
    pub fn proceed(&mut self, field: &mut Field) {
        let now = field.world().resource::<Tick>().0;
        self.wounds.extend(Happenings::last(field.world()).iter().filter_map(|it| match *it {
            Happening::Damaged { target, amount, .. } => Some((target, amount)),
            _ => None,
        }));
        while self.goes_on() {
            match self.attempt(field, now - self.since) {
                Ok(()) => (self.step, self.since) = (self.step + 1, now),
                Err(why) => {
                    let step = self.steps[self.step].join(" ");
                    self.fault = (now > self.since + PATIENCE).then(|| format!("{step}: {why}"));
                    return;
                }
            }
        }
    }

    fn attempt(&mut self, field: &mut Field, waited: u32) -> Result<(), String> {
        let (world, me, own) = (field.world(), self.roles["me"], self.trial.ability);
        let verdict = |met: bool, found: String| if met { Ok(()) } else { Err(found) };
        let told = |verdict: Result<(), Refusal>| verdict.map_err(|why| format!("{why:?}"));
        match self.steps[self.step].clone()[..] {
            ["cast" | "refused" | "switch", ..] if self.withheld => Ok(()),
            ["cast", ref at @ ..] => told(self.cast(field, me, own, at)),
            ["refused", ref at @ ..] => {
                verdict(self.cast(field, me, own, at).is_err(), "cast".into())
            }
            ["switch"] => told(field.act(US, Action::Deed(abilities::Deeds::autocast(me, own)))),
            [role, "casts", ability, ref at @ ..] => {
                told(self.cast(field, self.roles[role], Id::of(ability), at))
            }
            [_, "has" | "researches", _] => Ok(()),
            [role, "attacks", victim] => {
                let order = Order::Attack(self.unit(world, victim).ok_or("no victim")?);
                told(field.order(self.roles[role], order))
            }
            [role, "walks", to] => {
                told(field.order(self.roles[role], Order::Move(self.place(world, to))))
            }
            ["kill", role] => told(field.act(US, Action::Cheat(Cheat::Kill(self.roles[role])))),
            ["wait", seconds] => verdict(waited >= abilities::ticks(milli(seconds)), String::new()),
            ["mark"] => {
                self.mark(world);
                Ok(())
            }
            [role, "takes", amount] => {
                let taken = self.wounds.iter().filter(|it| Some(it.0) == self.unit(world, role));
                let taken: Vec<_> = taken.map(|it| it.1).collect();
                verdict(taken.contains(&amount.parse().unwrap()), format!("{taken:?}"))
            }
            [ref quantity @ .., wanted] => {
                let change =
                    self.measure(world, quantity).expect(self.trial.line) - self.before[self.step];
                let number = milli(wanted.trim_start_matches(['+', '<', '>']));
                let met = match &wanted[..1] {
                    "<" => change < number,
                    ">" => change > number,
                    _ => change == number,
                };
                verdict(met, format!("{change} thousandths"))
            }
            [] => panic!("{}", self.trial.line),
        }
    }

    /// As its button does.
    fn cast(&self, field: &mut Field, id: SimId, ability: Id, at: &[&str]) -> Result<(), Refusal> {
        let world = field.world();
        let who = world.who(id).ok_or(Refusal::Unable)?;
        let power = abilities::powers(world, id).into_iter().find(|it| it.ability == ability);
        let unit = at.first().and_then(|role| world.who(self.unit(world, role)?));
        match power.ok_or(Refusal::Unable)?.press {
            Press::Passive => Err(Refusal::Unable),
            Press::Deed(deed) => field.act(who.owner, Action::Deed(deed)),
            Press::Cast(ability, aiming) => {
                let target = match (aiming, unit) {
                    (Aiming::Nothing, _) => Target::Ground(who.at),
                    (Aiming::Unit, _) => Target::Unit(unit.ok_or(Refusal::BadTarget)?.id),
                    (Aiming::Point, Some(unit)) => Target::Ground(unit.at),
                    (Aiming::Point, None) => Target::Ground(self.place(world, at[0])),
                };
                field.order(id, Order::Cast { ability, target })
            }
        }
    }

    fn place(&self, world: &World, name: &str) -> Pos {
        let [x, y] = spot(self.corner, name).expect(self.trial.line);
        world.resource::<Space>().pos(x as f32, y as f32)
    }

    fn holds(&self, world: &World, at: Pos) -> bool {
        at.within(length(SIDE / 2), self.place(world, "me"))
    }

    fn units<'a>(&'a self, world: &'a World) -> impl Iterator<Item = SimId> + 'a {
        let living = world.resource::<Ids>().living();
        living.filter(move |&id| world.who(id).is_some_and(|it| self.holds(world, it.at)))
    }

    fn unit(&self, world: &World, role: &str) -> Option<SimId> {
        let is_new = |id: &SimId| self.roles.values().all(|it| it != id);
        if role == "new" {
            self.units(world).filter(is_new).max()
        } else {
            self.roles.get(role).copied()
        }
    }

    fn mark(&mut self, world: &World) {
        let quantities = self.steps.iter().map(|step| &step[..step.len() - 1]);
        self.before = quantities.map(|it| self.measure(world, it).unwrap_or(0)).collect();
        self.wounds.clear();
    }

    /// In thousandths. None if there is no such quantity.
    fn measure(&self, world: &World, quantity: &[&str]) -> Option<i32> {
        let stock = world.resource::<Players>()[US].stock.0;
        let whole = match *quantity {
            ["gold"] => stock[0],
            ["lumber"] => stock[1],
            ["night"] => daylight::is_night(world).into(),
            ["seen", at] => Vision::of(world, US).sees_cell(self.place(world, at).cell()).into(),
            ["blight", at] => {
                world.resource::<Terrain>().tiles()[self.place(world, at).cell()].covered().into()
            }
            ["count", kind] => {
                let kind = Some(Id::of(dummy(kind)));
                self.units(world).filter(|&id| rulebook::type_of(world, id) == kind).count() as i32
            }
            ["corpses"] => {
                let all = world.resource::<Remains>().0.iter();
                all.filter(|it| it.carrier.is_none() && self.holds(world, it.at)).count() as i32
            }
            ["trees"] => {
                let all = world.resource::<Destructables>().iter();
                all.filter(|(_, it)| it.stands() && self.holds(world, it.at)).count() as i32
            }
            [role, of] => {
                return self.unit(world, role).map_or(Some(0), |id| of_unit(world, id, of));
            }
            _ => return None,
        };
        Some(1000 * whole)
    }
}

fn of_unit(world: &World, id: SimId, quantity: &str) -> Option<i32> {
    let (Some(stats), Some(who)) = (world.unit::<Stats>(id), world.who(id)) else { return Some(0) };
    let hero = world.unit::<Hero>(id).cloned().unwrap_or_default();
    let attribute = |of| heroes::attribute(world, id, of, true);
    let whole = match quantity {
        "there" => 1,
        "life" => world.unit::<Health>(id)?.now,
        "mana" => abilities::mana(world, id),
        "most_life" => stats.health,
        "most_mana" => stats.mana.into(),
        "speed" => stats.speed * TICKS as i32 / UNIT,
        "armour" => return Some(1000 * stats.armour + abilities::amount(world, id, Trait::Armour)),
        "damage" => stats.damage,
        "reload" => stats.cooldown.into(),
        "sight" => stats.sight.into(),
        "stunned" => stats.flags.stunned.into(),
        "invulnerable" => stats.flags.invulnerable.into(),
        "hidden" => stats.flags.cloaked.into(),
        "disarmed" => stats.flags.disarmed.into(),
        "detects" => stats.flags.detects.into(),
        "silenced" => abilities::is(world, id, Trait::Silenced).into(),
        "disguised" => abilities::disguise(world, id).is_some().into(),
        "buffs" => abilities::buffs(world, id).len() as i32,
        "flies" => (world.resource::<Rules>()[who.kind].realm == Realm::Air).into(),
        "ours" => (who.owner == US).into(),
        "east" => who.at.x / UNIT,
        "north" => -who.at.y / UNIT,
        "pockets" => items::slots(world, id).len() as i32,
        "level" => hero.level,
        "xp" => hero.xp,
        "strength" => attribute(Attribute::Strength),
        "agility" => attribute(Attribute::Agility),
        "intelligence" => attribute(Attribute::Intelligence),
        "powers" => abilities::powers(world, id).len() as i32,
        "channels" => matches!(world.unit::<Orders>(id)?.current.order, Order::Cast { .. }).into(),
        _ => return None,
    };
    Some(1000 * whole)
}
