//! What has been seen of the enemy.

use std::collections::BTreeMap;

use muster_math::{Area, CELL, Cell, Pos};
use muster_mechanics::{
    Crowd, Owner, Players,
    rules::{DefeatRule, Kind, Realm, UnitDef},
};
use muster_sim::{SimId, Tick};
use serde::{Deserialize, Serialize};

use crate::{
    chart::Chart,
    role::{Role, hits},
    search::Search,
    turn::Turn,
};

/// Seconds for which a soldier that has gone out of sight is still reckoned with.
const RECALL: u32 = 180;
/// Seconds for which it is taken to be where it was seen.
const FRESH: u32 = 12;
/// Seconds of fruitless search after which it calls for flyers.
const LONG_SEARCH: u32 = 180;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Sighting {
    kind: Kind,
    owner: Owner,
    at: Pos,
    when: u32,
    in_sight: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Intel {
    soldiers: BTreeMap<SimId, Sighting>,
    /// When each place worth searching was last in sight.
    visits: BTreeMap<Cell, u32>,
    /// Where an attack should go: the enemy's buildings, or else the likeliest places for them.
    pub targets: Vec<Area>,
    /// Where a scout would learn most.
    pub lookouts: Vec<Area>,
    pub fears_cloak: bool,
    pub fears_air: bool,
    /// It knows of nothing that keeps an enemy in the match, so the targets are guesses.
    #[serde(default)]
    pub searching: bool,
    /// Since when it has had nothing to go on.
    #[serde(default)]
    lost_since: Option<u32>,
    /// The last target that it knew of.
    #[serde(default)]
    scent: Option<(Owner, Pos)>,
    /// Where the enemy's units were last seen, in a game where they too must be destroyed.
    #[serde(default)]
    stragglers: BTreeMap<SimId, Sighting>,
}

impl Intel {
    pub fn watch(&mut self, turn: &Turn) {
        let crowd = turn.world.resource::<Crowd>();
        self.soldiers.retain(|&id, seen| {
            let watched = std::mem::take(&mut seen.in_sight);
            let fell = watched && turn.vision.sees_cell(seen.at.cell()) && crowd.body(id).is_none();
            !fell && turn.now < seen.when + RECALL
        });
        for foe in turn.foes.iter().filter(|foe| turn.lore.role(foe.kind).fights()) {
            let (kind, owner, at) = (foe.kind, foe.owner, foe.at);
            let seen = Sighting { kind, owner, at, when: turn.now, in_sight: true };
            self.soldiers.insert(foe.id, seen);
            self.fears_cloak |= turn.rules[kind].cloaked;
            self.fears_air |= foe.realm == Realm::Air && !turn.is_creep(owner);
        }
        self.aim(turn);
        // Wounds from nowhere.
        let lately = turn.world.resource::<Tick>().0.saturating_sub(turn.rules.ticks_per_second);
        self.fears_cloak |= turn.all(Role::Worker).any(|worker| {
            worker.health.hurt.is_some_and(|then| then > lately)
                && !turn
                    .foes
                    .iter()
                    .any(|foe| foe.at.within(12 * CELL * turn.lore.scale, worker.at))
        });
    }

    fn aim(&mut self, turn: &Turn) {
        let players = turn.world.resource::<Players>();
        let counts = |kind: Kind, owner| {
            let (def, player) = (&turn.rules[kind], players.get(owner));
            !def.expendable
                && !def.invulnerable
                && player.is_some_and(|it| !it.bystander && !it.defeated)
        };
        if turn.rules.policy.defeat == DefeatRule::NothingLeft {
            let gone = |it: &Sighting| match turn.rules[it.kind].cloaked {
                true => turn.detects(it.at),
                false => turn.vision.sees_cell(it.at.cell()),
            };
            self.stragglers.retain(|_, it| counts(it.kind, it.owner) && !gone(it));
            for foe in turn.foes.iter().filter(|it| !it.building && counts(it.kind, it.owner)) {
                let (kind, owner, at) = (foe.kind, foe.owner, foe.at);
                self.stragglers
                    .insert(foe.id, Sighting { kind, owner, at, when: turn.now, in_sight: true });
            }
        }
        let buildings = turn.holdings.iter().map(|(_, it)| (it.kind, it.owner, it.at));
        let mut known: Vec<_> = buildings.filter(|&(kind, owner, _)| counts(kind, owner)).collect();
        if known.is_empty() {
            known.extend(self.stragglers.values().map(|it| (it.kind, it.owner, it.at)));
        }
        let was_searching = std::mem::replace(&mut self.searching, known.is_empty());
        if let Some(&(_, owner, at)) = known.first() {
            (self.scent, self.lost_since) = (Some((owner, at)), None);
            self.targets =
                known.iter().map(|&(kind, _, at)| turn.rules[kind].area_around(at)).collect();
        } else if !was_searching {
            self.targets.clear();
        }
        let mut search = Search { turn, visits: &mut self.visits };
        search.strike_off(&mut self.lookouts);
        if self.searching {
            search.strike_off(&mut self.targets);
        }
    }

    pub fn survey(&mut self, turn: &Turn, chart: &Chart) {
        let (lost, mut search) = (self.is_lost(turn), Search { turn, visits: &mut self.visits });
        self.lookouts = search.lookouts(chart);
        let [likely, possible] = search.starts();
        if !self.searching {
            return;
        }
        let players = turn.world.resource::<Players>();
        let scent = self.scent.filter(|&(owner, _)| !players[owner].defeated);
        let close = scent.map_or(Vec::new(), |(_, at)| search.around(at));
        self.targets =
            [close, likely, possible].into_iter().find(|it| !it.is_empty()).unwrap_or_else(|| {
                self.lost_since.get_or_insert(turn.now);
                // Going round the mines again and again would keep it from what is harder to reach.
                let usual = self.lookouts.iter().copied().filter(|_| !lost);
                usual.chain(search.everywhere()).collect()
            });
    }

    /// Where something cloaked was last seen, if that is all there is left to destroy.
    pub fn hidden_target(&self, turn: &Turn) -> Option<Pos> {
        let mut cloaked = self.stragglers.values().filter(|it| turn.rules[it.kind].cloaked);
        cloaked
            .find(|it| self.targets.contains(&turn.rules[it.kind].area_around(it.at)))
            .map(|it| it.at)
    }

    pub fn places_to_see(&self) -> &[Area] {
        if self.searching { &self.targets } else { &self.lookouts }
    }

    /// Whether a search of the whole map is dragging on.
    pub fn is_lost(&self, turn: &Turn) -> bool {
        self.lost_since.is_some_and(|then| turn.now > then + LONG_SEARCH)
    }

    /// Whether a kind's weapon is of use against a target. The unarmed go along anyway.
    pub fn can_harm(&self, turn: &Turn, def: &UnitDef, target: Area) -> bool {
        let mut units = self.stragglers.values().map(|it| (&turn.rules[it.kind], it.at));
        let realm = match target.width() {
            ..=2 => {
                units.find(|&(def, at)| def.area_around(at) == target).map(|(def, _)| def.realm)
            }
            _ => None,
        };
        let wrecks = realm.is_none() && def.weapon.iter().any(|it| it.only_buildings);
        def.weapon.is_none() || wrecks || hits(def, realm.unwrap_or(Realm::Land))
    }

    fn rivals(&self, turn: &Turn) -> impl Iterator<Item = &Sighting> {
        self.soldiers.values().filter(|seen| !turn.is_creep(seen.owner))
    }

    /// The enemy's soldiers, each with its worth.
    pub fn army(&self, turn: &Turn) -> Vec<(Kind, i32)> {
        let mut worths = BTreeMap::new();
        for seen in self.rivals(turn) {
            *worths.entry(seen.kind).or_default() += turn.lore.worth(seen.kind);
        }
        worths.into_iter().collect()
    }

    /// The might of the strongest enemy's army, ships apart.
    pub fn strongest(&self, turn: &Turn) -> i32 {
        let mut mights = [0; Owner::LIMIT];
        for seen in self.rivals(turn).filter(|it| turn.lore.role(it.kind) != Role::Warship) {
            mights[seen.owner.index()] += turn.lore.might(seen.kind);
        }
        mights.into_iter().max().unwrap_or(0)
    }

    /// The might of the soldiers and towers that were near a place a moment ago.
    pub fn danger(&self, turn: &Turn, at: Pos, reach: i32) -> i32 {
        let soldiers = self.soldiers.values().filter(|seen| turn.now <= seen.when + FRESH);
        let towers = turn.holdings.iter().filter(|(_, it)| it.site.is_none());
        let all = soldiers.map(|it| (it.kind, it.at)).chain(towers.map(|(_, it)| (it.kind, it.at)));
        let near = all.filter(|(_, place)| place.within(reach, at));
        near.map(|(kind, _)| turn.lore.might(kind)).sum()
    }
}
