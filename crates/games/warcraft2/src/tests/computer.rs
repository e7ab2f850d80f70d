//! The shared computer player, on small generated maps that each pose one problem.

use std::ops::Range;

use muster_formats::pud::{self, Controller, Pud, Race, Restrictions};
use muster_mechanics::{Census, Event, Owner, Stock};
use muster_runtime::{Match, Setup, Stalls, Twins};

use super::game;
use crate::{Seating, numbers::kind};

const WIDTH: u16 = 56;
const HEIGHT: u16 = 28;
const MINUTE: u32 = 60 * 30;
const COMPUTER: Owner = Owner(0);
const NOBODY: u8 = 15;
const WATER: u16 = 0x10;
const FOREST: u16 = 0x70;
const ROCK: u16 = 0x80;
const WALL: u16 = 0x90;
/// The bits of `ALOW` for the footman, the transport and the gryphon rider.
const FOOTMEN: u32 = 1;
const TRANSPORTS: u32 = 1 << 8;
const FLYERS: u32 = 1 << 12;

#[derive(Clone)]
struct Field(Pud);

impl Field {
    /// Grass with trees at the west end, and an idle peon at the east end.
    fn bare() -> Field {
        let tiles = vec![0x50; usize::from(WIDTH * HEIGHT)];
        let mut pud = Pud { width: WIDTH, height: HEIGHT, tiles, ..Pud::default() };
        pud.slots[..2].iter_mut().for_each(|slot| slot.controller = Controller::Person);
        let starts = Field(pud).with(0, &[("human_start", 9, 8)]);
        starts.with(1, &[("orc_start", 50, 12), ("peon", 50, 12)]).band(0..4, FOREST)
    }

    /// The computer has a peasant, a mine, and the least of the retail stocks.
    fn meadow() -> Field {
        let field = Field::bare().with(0, &[("peasant", 9, 8)]);
        field.with(NOBODY, &[("gold_mine", 8, 18)]).stock(2100, 1100, 1000)
    }

    /// It has a base with ten workers, and money to spare.
    fn town() -> Field {
        let buildings =
            [("town_hall", 8, 11), ("human_barracks", 14, 2), ("farm", 6, 1), ("farm", 8, 1)];
        let field = Field::meadow().with(0, &buildings).with(0, &[("farm", 10, 1)]);
        field.with(0, &[("peasant", 9, 16); 9]).stock(12_000, 6000, 1000)
    }

    fn with(mut self, owner: u8, units: &[(&str, u16, u16)]) -> Field {
        let record = |&(id, x, y): &_| pud::Unit { x, y, kind: kind(id).0 as u8, owner, value: 40 };
        self.0.units.extend(units.iter().map(record));
        self
    }

    fn stock(mut self, gold: u16, lumber: u16, oil: u16) -> Field {
        let slot = &mut self.0.slots[0];
        (slot.gold, slot.lumber, slot.oil) = (gold, lumber, oil);
        self
    }

    fn cover(mut self, columns: Range<u16>, rows: Range<u16>, tile: u16) -> Field {
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            self.0.tiles[usize::from(y * WIDTH + x)] = tile;
        }
        self
    }

    fn band(self, columns: Range<u16>, tile: u16) -> Field {
        self.cover(columns, 0..HEIGHT, tile)
    }

    fn without(mut self, units: u32) -> Field {
        let (spells_known, spells_allowed, upgrades_allowed) = (0, !0, !0);
        let allowed =
            Restrictions { units: !units, spells_known, spells_allowed, upgrades_allowed };
        self.0.slots[0].restrictions = Some(allowed);
        self
    }

    fn of(mut self, race: Race) -> Field {
        self.0.slots[0].race = race;
        self
    }

    fn open(&self, players: [&str; 2]) -> Match {
        let setup = Setup::free_for_all("field", 1, &players.map(|it| it.parse().unwrap()));
        let opening = Seating::skirmish(&setup, &self.0).unwrap().open(&setup, "field", &self.0);
        Match::opened(&game(), opening.unwrap()).unwrap()
    }

    /// Hard must beat idle within some minutes, with no worker stuck.
    fn win(&self, minutes: u32) -> Record {
        let (mut current, mut stalls) = (self.open(["hard", "idle"]), Stalls::default());
        let mut deeds = Vec::new();
        while current.winner().is_none() && current.tick() < minutes * MINUTE {
            current.advance();
            stalls.watch(&current);
            deeds.extend(current.events().iter().filter_map(|event| deed(&current, event)));
        }
        assert_eq!((current.winner(), stalls.reports), (Some(COMPUTER), vec![]), "{deeds:?}");
        Record { gathered: current.players()[COMPUTER].score.gathered, deeds }
    }
}

struct Record {
    /// The ids of what was made, researched and cast.
    deeds: Vec<String>,
    gathered: Stock,
}

impl Record {
    fn has(&self, id: &str) -> bool {
        self.deeds.iter().any(|deed| deed == id)
    }
}

fn deed(current: &Match, event: &Event) -> Option<String> {
    let rules = current.rules();
    match *event {
        Event::Trained(who) | Event::Built(who) => Some(rules[who.kind].id.clone()),
        Event::Researched { upgrade, .. } => Some(rules[upgrade].id.clone()),
        Event::Cast { ability, .. } => Some(rules[ability].id.clone()),
        _ => None,
    }
}

#[test]
fn either_race_grows_from_one_worker() {
    assert!(Field::meadow().win(14).has("town_hall"));
    assert!(Field::meadow().of(Race::Orc).win(14).has("great_hall"));
}

#[test]
fn it_fells_the_wood_for_its_first_hall() {
    let record = Field::meadow().stock(2400, 500, 0).win(18);
    assert_eq!(record.deeds[..2], ["elven_lumber_mill", "town_hall"]);
}

#[test]
fn an_army_with_no_base_attacks() {
    Field::bare().with(0, &[("footman", 9, 8); 3]).win(5);
}

#[test]
fn with_no_mine_it_spends_its_stock_on_soldiers() {
    let record = Field::bare()
        .with(0, &[("peasant", 9, 8)])
        .with(1, &[("grunt", 50, 14)])
        .stock(4000, 1000, 0)
        .win(9);
    assert!(record.has("footman") && !record.has("town_hall"));
}

#[test]
fn it_drills_for_the_oil_that_a_landing_needs() {
    let islands = Field::town().band(26..42, WATER).with(NOBODY, &[("oil_patch", 35, 21)]);
    let record = islands.stock(12_000, 6000, 0).win(14);
    assert!(record.has("human_oil_platform") && record.has("human_transport"));
    assert!(record.gathered.0[2] >= 900);
}

#[test]
fn it_keeps_its_last_oil_for_a_transport() {
    assert!(Field::town().band(26..42, WATER).of(Race::Orc).win(10).has("orc_transport"));
}

#[test]
fn it_climbs_the_tiers_to_fly_where_it_may_not_sail() {
    let record = Field::town().band(26..42, WATER).without(TRANSPORTS).win(18);
    assert!(record.has("castle") && record.has("gryphon_rider") && !record.has("human_transport"));
}

#[test]
fn it_blasts_through_rock_where_it_may_not_fly() {
    assert!(Field::town().band(30..34, ROCK).without(FLYERS).win(16).has("demolish"));
}

#[test]
fn it_cuts_through_a_forest() {
    Field::town().band(30..33, FOREST).stock(12_000, 6000, 0).win(12);
}

#[test]
fn it_fells_trees_to_make_room_for_its_first_hall() {
    let lanes =
        Field::bare().band(0..24, FOREST).cover(8..11, 2..24, 0x50).cover(8..24, 8..9, 0x50);
    let field = lanes.band(24..44, 0x30).with(NOBODY, &[("gold_mine", 8, 21)]);
    let camp = [("elven_lumber_mill", 8, 2), ("peasant", 9, 8), ("peasant", 9, 9)];
    let mut current = field.with(0, &camp).stock(2100, 1100, 0).open(["hard", "idle"]);
    (0..12 * MINUTE).for_each(|_| current.advance());
    assert!(current.world().resource::<Census>()[COMPUTER].has_base);
}

#[test]
fn it_breaks_through_walls() {
    Field::town().band(30..32, WALL).band(44..45, WALL).stock(12_000, 6000, 0).win(8);
}

#[test]
fn a_lone_worker_breaks_out_to_its_mine() {
    Field::meadow().cover(4..20, 13..14, WALL).cover(19..20, 0..13, WALL).win(18);
}

#[test]
fn it_trains_what_the_map_allows() {
    let record = Field::town().without(FOOTMEN).win(8);
    assert!(record.has("archer") && !record.has("footman"));
}

#[test]
fn it_hunts_down_the_last_units() {
    let strays = [("peon", 54, 0), ("dragon", 36, 26), ("turtle", 46, 24)];
    let lake = Field::town().cover(42..56, 20..28, WATER).with(1, &strays);
    lake.win(30);
}

#[test]
fn warships_sink_what_only_they_can_reach() {
    let sea = Field::town().band(26..49, WATER).with(NOBODY, &[("oil_patch", 33, 21)]);
    let record = sea.with(1, &[("orc_oil_platform", 39, 11)]).without(FLYERS).win(20);
    assert!(record.has("elven_destroyer"));
}

#[test]
fn it_buys_upgrades_and_learns_spells() {
    let mut current = Field::town()
        .band(30..44, ROCK)
        .stock(60_000, 30_000, 5000)
        .without(FLYERS | 1 << 14)
        .open(["hard", "idle"]);
    (0..16 * MINUTE).for_each(|_| current.advance());
    let has =
        |id| current.players()[COMPUTER].upgrades.contains(&current.rules().upgrade(id).unwrap());
    assert!(has("swords_1") && has("arrows_1") && has("rangers"));
    assert!(current.world().resource::<Census>()[COMPUTER].finished(kind("archer")) == 0);
}

#[test]
fn it_casts_each_sort_of_spell() {
    let spells = [
        (Race::Human, "mage", "fireball"),
        (Race::Human, "mage", "slow"),
        (Race::Human, "mage", "blizzard"),
        (Race::Human, "paladin", "healing"),
        (Race::Human, "paladin", "holy_vision"),
        (Race::Orc, "paladin", "bloodlust"),
        (Race::Orc, "paladin", "eye_of_kilrogg"),
        (Race::Orc, "mage", "death_coil"),
        (Race::Orc, "mage", "raise_dead"),
    ];
    for (race, caster, spell) in spells {
        let ours = [[("footman", 12, 8); 6], [(caster, 10, 8); 6]].concat();
        let field = Field::bare().with(0, &ours).with(1, &[("grunt", 46, 12); 9]);
        let mut field = field.of(race).without(0);
        let bit = crate::numbers::UPGRADES.iter().find(|row| row.id == spell).unwrap().bit;
        let allowed = field.0.slots[0].restrictions.as_mut().unwrap();
        // The bit after the spells is for paladins and ogre-mages.
        (allowed.spells_known, allowed.spells_allowed) = (1 << bit | 1 << 20, 1 << bit | 1 << 20);
        let mut current = field.open(["hard", "idle"]);
        let is_cast = |_| {
            current.advance();
            current.events().iter().any(|event| deed(&current, event).as_deref() == Some(spell))
        };
        assert!((0..5 * MINUTE).any(is_cast), "{spell}");
    }
}

#[test]
fn a_loaded_computer_plays_on_exactly() {
    let fleet = [("human_shipyard", 26, 4), ("human_tanker", 30, 10), ("human_transport", 28, 14)];
    let field = Field::town().band(26..42, WATER).band(20..21, WALL).with(0, &fleet);
    let field = field.with(0, &[("knight", 16, 12); 9]).with(NOBODY, &[("oil_patch", 35, 21)]);
    let game = game();
    let mut twins =
        Twins::new(&game, field.open(["hard", "hard"]), 300).unwrap().comparing_every(30);
    (0..2 * MINUTE).for_each(|_| twins.advance().unwrap());
    assert!(twins.current().players()[COMPUTER].score.built > 3);
}
