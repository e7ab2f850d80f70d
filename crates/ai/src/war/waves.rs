//! When to attack, and with whom.

use muster_math::Area;
use muster_mechanics::rules::Realm;

use super::{
    RESTLESS, War,
    squad::{Squad, target_for},
};
use crate::{
    crossing::Means,
    economy::Sources,
    intel::Intel,
    role::Role,
    turn::{Own, Turn},
};

/// No wave waits to be larger than this many soldiers.
const LARGEST_WAVE: i32 = 40;
/// The workers that stay at work when there are no soldiers to send.
const LAST_WORKERS: usize = 3;

impl War {
    /// Those who have been put ashore have nowhere to wait.
    pub(super) fn enlist_the_landed(&mut self, turn: &Turn, intel: &Intel, reserve: &[&Own]) {
        let mut landed = reserve.to_vec();
        landed.retain(|unit| {
            unit.def.realm == Realm::Land
                && !turn.walks(unit.at, Area::of(turn.home.cell()))
                && target_for(turn, intel, &self.shunned, unit).is_some()
        });
        self.enlist(turn, &landed, true);
    }

    pub(super) fn send_a_wave(
        &mut self,
        turn: &Turn,
        intel: &Intel,
        sources: &Sources,
        reserve: &[&Own],
    ) {
        let habits = turn.habits;
        let rested = turn.now >= habits.first_attack.max(self.last_attack + habits.attack_pause);
        let reinforcing = habits.presses && self.squads.iter().any(Squad::is_attacking);
        if !rested && !reinforcing {
            return;
        }
        let wave = (habits.first_wave + self.waves * habits.wave_growth).min(LARGEST_WAVE);
        let wave = wave * turn.lore.soldier * turn.lore.scale * self.caution / 100;
        let mut troops = reserve.to_vec();
        troops.retain(|unit| unit.is_free());
        let levy = levy(turn, sources);
        let bold = levy.is_some()
            || intel.searching && self.waves > 0
            || turn.tally.supply_used + 6 > turn.rules.supply_limit.into()
            || turn.now > self.last_attack.max(habits.first_attack) + RESTLESS;
        troops.extend(levy.into_iter().flatten());
        if !habits.presses {
            troops = turn.enough(troops, wave);
        }

        let odds = if habits.shrewd { intel.strongest(turn) * 6 / 5 } else { 0 };
        let shelling = self.crossing.is_some_and(|it| matches!(it.means, Means::Shell { .. }));
        let needed = match () {
            _ if reinforcing => wave / 3 / turn.lore.scale,
            _ if bold => 1,
            // Where most of the army has to stay behind, a few flyers are a wave.
            _ if self.needs_wings(turn) || shelling => odds.max(wave / 2),
            _ => odds.max(wave),
        };
        if turn.might(troops.iter().copied()) < needed {
            return;
        }
        let has_target = |unit: &&Own| target_for(turn, intel, &self.shunned, unit).is_some();
        let (able, stranded): (Vec<_>, Vec<_>) = troops.into_iter().partition(has_target);
        let sailed = self.crossing.is_some_and(|it| self.ferry.carry_troops(turn, it, &stranded));
        if sailed || turn.might(able.iter().copied()) >= needed {
            self.enlist(turn, &able, bold);
            self.waves += i32::from(!reinforcing);
            self.last_attack = turn.now;
        }
    }

    /// Ships keep to themselves, and so do flyers when nobody can follow them.
    fn enlist(&mut self, turn: &Turn, units: &[&Own], bold: bool) {
        let one_army = self.crossing.is_none() && !self.needs_wings(turn);
        let wing = |unit: &Own| match unit.def.realm {
            Realm::Air if one_army => Realm::Land,
            realm => realm,
        };
        for realm in Realm::ALL {
            let members: Vec<_> = units.iter().copied().filter(|it| wing(it) == realm).collect();
            self.squads.extend((!members.is_empty()).then(|| Squad::new(turn, &members, bold)));
        }
    }
}

/// The workers who must fight, once it is clear that no more soldiers can be had.
fn levy<'t, 'w>(
    turn: &'t Turn<'w>,
    sources: &Sources,
) -> Option<impl Iterator<Item = &'t Own<'w>>> {
    let broke = sources.is_hopeless(turn)
        && turn.now > RESTLESS / 2
        && turn.own.iter().all(|it| it.finished && it.queue().next().is_none());
    let unschooled = turn.own.iter().all(|it| !turn.lore.is_school(it.kind))
        && turn.now > turn.habits.first_attack + 2 * RESTLESS;
    let workers = turn.all(Role::Worker).filter(|worker| worker.is_free());
    (broke || unschooled).then(|| workers.skip(if broke { 0 } else { LAST_WORKERS }))
}
