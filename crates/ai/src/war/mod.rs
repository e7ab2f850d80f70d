//! Defending and attacking. Soldiers wait in reserve at a rally point until they join a squad.

mod alarm;
mod breach;
mod camps;
mod defence;
mod ferry;
mod heroes;
mod raids;
mod scouting;
mod spells;
mod squad;
mod tactics;
mod ventures;
mod waves;

use ferry::Ferry;
use muster_math::{Area, CELL, Pos};
use muster_mechanics::Order;
use scouting::Scouting;
use serde::{Deserialize, Serialize};
use squad::{Report, Squad};
pub(crate) use ventures::Ventures;

use crate::{
    chart::{Chart, Charted, WALKER},
    crossing::{Crossing, Means, THIN_FOREST},
    economy::Economy,
    intel::Intel,
    role::Role,
    turn::{Own, Turn, nearest},
};

/// How far toward the enemy the reserve waits, for each base that it has to cover.
const RALLY_DISTANCE: i32 = 5 * CELL;
/// Seconds without an attack after which it attacks whatever the odds.
const RESTLESS: u32 = 300;
/// Seconds between two searches for a way to an enemy who cannot be walked to.
const CROSSING_TIME: u32 = 18;
/// Seconds after which boats or axes that have brought no victory are helped by flyers.
const SLOW_CROSSING: u32 = 540;
/// The most trees that are felled to get at an enemy.
const LONGEST_ROAD: u32 = 16;

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct War {
    pub rally: Pos,
    /// The might of the enemies who are among its buildings.
    pub threat: i32,
    /// The way to the enemy, when there is none on foot.
    pub crossing: Option<Crossing>,
    cut_off_since: u32,
    next_crossing: u32,
    /// Targets that a squad failed to get to, and until when they are left to flyers.
    shunned: Vec<(Area, u32)>,
    squads: Vec<Squad>,
    waves: i32,
    /// Soldiers more or fewer that it likes in a wave, in percent.
    caution: i32,
    /// When a squad was last in the field.
    last_attack: u32,
    ferry: Ferry,
    scouting: Scouting,
    /// Its search for the enemy is dragging on.
    #[serde(default)]
    lost: bool,
}

impl War {
    pub fn new(whim: u32) -> War {
        War { caution: 80 + (whim >> 8) as i32 % 50, ..War::default() }
    }

    pub fn survey(&mut self, turn: &Turn, chart: &Chart, intel: &Intel) {
        self.shunned.retain(|&(_, until)| turn.now < until);
        self.lost = intel.is_lost(turn);
        let on_foot = intel.targets.iter().copied().filter(|&it| turn.walks(turn.home, it));
        let on_foot = nearest(on_foot, turn.home, |target| target.centre());
        if on_foot.is_some() {
            (self.crossing, self.cut_off_since) = (None, turn.now);
        } else if turn.now >= self.next_crossing
            || self.crossing.is_some_and(|it| it.is_outdated(turn))
        {
            self.next_crossing = turn.now + CROSSING_TIME;
            self.crossing = Crossing::to(turn, chart, &intel.targets, false);
        }
        let berth = self.crossing.and_then(Crossing::berth).map(|berth| Area::of(berth.cell()));
        self.rally = on_foot.or(berth).map_or(turn.home, |toward| {
            let bases = turn.all(Role::Base).count().clamp(1, 3) as i32;
            turn.along(WALKER, turn.home, toward, bases * RALLY_DISTANCE * turn.lore.scale)
        });
    }

    /// Whether workers should cut through the forest to the enemy.
    pub fn wants_a_road(&self, turn: &Turn) -> bool {
        let short = |it: Crossing| matches!(it.means, Means::Cut { trees: ..=LONGEST_ROAD, .. });
        let no_other_way =
            !self.needs_wings(turn) || turn.now > self.cut_off_since + 2 * SLOW_CROSSING;
        let blasting = self.wants_sappers() && turn.all(Role::Sapper).next().is_some();
        (self.crossing.is_some_and(short) || no_other_way) && !blasting
    }

    pub fn wants_sappers(&self) -> bool {
        self.crossing.is_some_and(breach::calls_for_powder)
    }

    /// Whether the war must be won from the air.
    pub fn needs_wings(&self, turn: &Turn) -> bool {
        let slow = turn.now > self.cut_off_since + SLOW_CROSSING;
        let needed = match self.crossing.map(|crossing| crossing.means) {
            _ if self.lost => true,
            None => !self.shunned.is_empty(),
            Some(
                Means::Sail { .. } | Means::Shell { .. } | Means::Cut { trees: ..=THIN_FOREST, .. },
            ) => slow,
            Some(_) => true,
        };
        needed && turn.within_reach(Role::Flyer).next().is_some()
    }

    pub fn wage(&mut self, turn: &Turn, intel: &Intel, economy: &Economy, ventures: &mut Ventures) {
        let Ventures { camps, raids, spoils, alarm } = ventures;
        if let Some(counsel) = turn.lore.counsel {
            heroes::tend(turn, counsel, spoils);
        }
        if turn.habits.shrewd {
            spells::cast(turn, intel);
            self.scouting.scout(turn, intel, |id| self.squads.iter().any(|it| it.has(id)));
        }
        scouting::fly_spies(turn, intel, self.squads.first().map_or(self.rally, Squad::place));
        let intrusion = defence::intrusion(turn);
        self.threat = intrusion.as_ref().map_or(0, |intrusion| intrusion.might);
        if let Some(counsel) = turn.lore.counsel {
            alarm.tend(turn, counsel, intrusion.as_ref());
        }
        let settling = economy
            .sources
            .crossing
            .filter(|it| it.berth().is_some() && !economy.sources.is_hopeless(turn));
        self.ferry.run(turn, settling.or(self.crossing).and_then(Crossing::berth));
        if let Some(crossing) = settling {
            self.ferry.carry_settlers(turn, crossing);
        }

        let enlisted = |unit: &&Own| self.squads.iter().any(|squad| squad.has(unit.id));
        let at_home = turn.might(turn.soldiers().filter(|unit| !enlisted(unit)));
        if let Some(intrusion) = intrusion.as_ref().filter(|it| it.might > at_home) {
            self.squads.retain(|squad| !squad.should_turn_back(turn, intrusion));
        }
        self.lead_squads(turn, intel);

        let mut reserve: Vec<_> = turn.soldiers().filter(|unit| unit.is_free()).collect();
        match &intrusion {
            Some(intrusion) => defence::repel(turn, intrusion, &reserve),
            None => defence::stand_down(turn),
        }
        for (crossing, urgent) in
            [(economy.sources.crossing, true), (self.crossing, economy.sources.is_spent())]
        {
            crossing.into_iter().for_each(|crossing| breach::breach(turn, crossing, urgent));
        }
        reserve.retain(|unit| unit.is_free());
        self.enlist_the_landed(turn, intel, &reserve);
        let raiding = turn.habits.shrewd && intrusion.is_none() && turn.lore.counsel.is_some();
        if raiding {
            raids.lead(turn, camps, &reserve);
            // A mine's guards come before the enemy, and other camps after.
            if let Some(mine) = economy.next_mine(turn) {
                raids.begin(turn, intel, camps, &reserve, Some(mine));
            }
        } else {
            raids.call_off();
        }
        self.send_a_wave(turn, intel, &economy.sources, &reserve);
        if raiding {
            raids.begin(turn, intel, camps, &reserve, None);
        }
        let astray = reserve.into_iter().filter(|unit| {
            unit.is_free()
                && unit.quarry().is_none()
                && !unit.at.within(7 * CELL, self.rally)
                && turn.reaches(unit.def.on_chart(), unit.at, Area::of(self.rally.cell()).grown(2))
        });
        turn.order(astray, Order::AttackMove(self.rally));
    }

    fn lead_squads(&mut self, turn: &Turn, intel: &Intel) {
        squad::merge(turn, &mut self.squads);
        let War { squads, shunned, rally, .. } = self;
        squads.retain_mut(|squad| match squad.lead(turn, intel, shunned, *rally) {
            Report::Busy => true,
            Report::Done => false,
            Report::Stuck(target) => {
                shunned.push((target, turn.now + RESTLESS / 2));
                true
            }
        });
        if self.squads.iter().any(Squad::is_attacking) {
            self.last_attack = turn.now;
        }
    }

    pub fn plans(&self) -> impl Iterator<Item = (Pos, String)> {
        let rally = (self.rally, "rally".to_owned());
        let squads = self.squads.iter().filter_map(Squad::plan);
        squads.chain([rally]).chain(self.crossing.map(Crossing::plan)).chain(self.scouting.plan())
    }
}
