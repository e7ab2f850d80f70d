//! Every mission is begun, won and lost on the mock's maps, under the twin test.

use std::sync::LazyLock;

use muster_formats::encode;
use muster_math::{Cell, Pos};
use muster_mechanics::{Action, Cheat, Command, Health, Item, Order, Outcome, Players, available};
use muster_runtime::{Game, Match, Twins};
use muster_sim::{Ids, SimId};
use muster_triggers::{Group, Journal};
use muster_vfs::{Layout, Level as Precedence, Mount};

use super::{plan::*, *};
use crate::numbers::version;

const ME: Owner = Owner(0);
/// Ticks in which the triggers are sure to take two turns.
const A_MOMENT: u32 = 21;

fn mounted(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Warcraft2 {
    let files: Vec<_> = files.into_iter().collect();
    let named: Vec<_> = files.iter().map(|(name, bytes)| (name.as_str(), bytes)).collect();
    let archive = Source::memory("mock.pk3", muster_vfs::mock::pk3(&named)).into_archive().unwrap();
    Warcraft2::new(Layout {
        fixed: vec![Mount::new(Precedence::Retail, archive)],
        ..Layout::default()
    })
    .0
}

fn numbered(expansion: bool) -> Vec<(String, Vec<u8>)> {
    let name = |file: mock::File| (format!("{}/{}", file.archive, file.entry), file.bytes);
    mock::files(expansion).into_iter().map(name).collect()
}

static DOS: LazyLock<Warcraft2> = LazyLock::new(|| mounted(numbered(true)));

fn missions() -> impl Iterator<Item = (Chapter, &'static Plan)> {
    Chapter::all().filter_map(|chapter| Some((chapter, chapter.plan()?)))
}

struct Play(Twins<'static>, String);

impl Play {
    fn new(name: &str) -> Play {
        let mut setup = Setup { mission: Some(name.into()), ..Setup::default() };
        setup.terms.cheats = true;
        let mut play =
            Play(Twins::new(&*DOS, Match::new(&*DOS, &setup).unwrap(), 97).unwrap(), name.into());
        play.pass(1);
        play
    }

    fn world(&self) -> &World {
        self.0.current().world()
    }

    fn pass(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.0.advance().unwrap());
    }

    fn until(&mut self, what: &str, holds: impl Fn(&Play) -> bool) {
        for _ in 0..3000 {
            if holds(self) {
                return;
            }
            self.pass(1);
        }
        panic!("{}: never {what}", self.1);
    }

    fn act(&mut self, action: Action) {
        self.0.submit(Command { owner: ME, action });
    }

    fn all(&self, wanted: impl Fn(Unit, &str) -> bool) -> Vec<SimId> {
        let (world, rules) = (self.world(), self.0.current().rules());
        let fits =
            |&id: &SimId| world.unit::<Unit>(id).is_some_and(|it| wanted(*it, &rules[it.kind].id));
        world.resource::<Ids>().living().filter(fits).collect()
    }

    fn one(&self, kind: &str) -> SimId {
        self.all(|_, id| id == kind)[0]
    }

    fn at(&self, id: SimId) -> Pos {
        self.world().who(id).unwrap().at
    }

    fn soldier(&self) -> SimId {
        self.all(|unit, id| unit.owner == ME && ["footman", "grunt"].contains(&id))[0]
    }

    fn charges(&self) -> Vec<SimId> {
        let mut all = self.all(|_, _| true);
        all.retain(|&id| Group::holds(self.world(), "charges", id));
        all
    }

    fn is_mine(&self, id: SimId) -> bool {
        self.world().who(id).is_some_and(|who| who.owner == ME)
    }

    fn kill(&mut self, victims: Vec<SimId>) {
        victims.into_iter().for_each(|id| self.act(Action::Cheat(Cheat::Kill(id))));
        self.pass(A_MOMENT);
    }

    fn spawn(&mut self, id: &str, at: Pos, count: i32) {
        let unit = Unit { kind: kind(id), owner: ME };
        self.act(Action::Cheat(Cheat::Spawn { unit, at, count: count as u16 }));
        self.pass(A_MOMENT);
    }

    fn order(&mut self, units: Vec<SimId>, order: Order) {
        self.act(Action::Order { units, order, queued: false });
    }

    /// A soldier appears a few cells off, and walks up to it.
    fn reach(&mut self, id: SimId) {
        let (at, before) = (self.at(id), self.all(|_, _| true));
        self.spawn("footman", at + Cell::new(0, 4).centre(), 1);
        let mut new = self.all(|unit, _| unit.owner == ME);
        new.retain(|id| !before.contains(id));
        self.order(new, Order::Move(at + Cell::new(0, 0).centre()));
        self.until("reached", |play| play.is_mine(id));
    }

    fn escort(&mut self, count: i32) {
        let party: Vec<_> = self.charges().into_iter().take(count as usize).collect();
        party.iter().for_each(|&id| {
            if !self.is_mine(id) {
                self.reach(id)
            }
        });
        self.order(party.clone(), Order::Move(self.at(self.one("circle_of_power"))));
        self.until("escorted", |play| play.charges().iter().all(|id| !party.contains(id)));
    }

    fn theirs(&self, whose: Whose, wanted: impl Fn(&str) -> bool) -> Vec<SimId> {
        let (chart, players) =
            (self.world().resource::<crate::Chart>(), self.0.current().players());
        self.all(|Unit { owner, .. }, id| {
            wanted(id)
                && match whose {
                    Whose::Anyone => true,
                    Whose::Slots(slots) => {
                        slots.iter().any(|&slot| chart.owner_of(slot) == Some(owner))
                    }
                    _ => owner != Owner::NEUTRAL && players.foes(ME).contains(owner),
                }
        })
    }

    fn fulfil(&mut self, task: Task) {
        let shore = Cell::new(12, mock::SHORE.into()).centre();
        let isle = Cell::new(mock::ISLE[0].into(), mock::ISLE[1].into());
        match task {
            Task::Have(_, ["kargath"]) => self.reach(self.one("kargath")),
            Task::Have(count, kinds) => {
                let at_sea = kinds[0].ends_with("shipyard") || kinds[0].ends_with("platform");
                self.spawn(kinds[0], if at_sea { shore } else { Cell::new(24, 8).centre() }, count);
            }
            Task::Settle(["fortress"]) => self.spawn("fortress", isle.offset(6, 6).centre(), 1),
            Task::Settle(kinds) => self.spawn(kinds[0], isle.offset(-2, 5).centre(), 1),
            Task::Destroy(whose, kinds) => {
                let race = |id: &str| {
                    [pud::Race::Human, pud::Race::Orc].map(|race| version(kind(id), race))
                };
                self.kill(
                    self.theirs(whose, |id| kinds.iter().any(|it| race(it).contains(&kind(id)))),
                );
            }
            Task::Raze(whose) | Task::Conquer(whose) => self.kill(self.theirs(whose, |_| true)),
            Task::Unmake(target, _) => self.kill(vec![self.one(target)]),
            Task::Capture(_, target) => self.reach(self.one(target)),
            Task::Rescue => self.reach(self.charges()[0]),
            Task::Escort(count, _) | Task::Return(count, _) => self.escort(count),
            Task::Protect(_) => {}
        }
    }

    fn verdict(&mut self) -> Option<bool> {
        self.pass(A_MOMENT);
        let current = self.0.current();
        let (won, lost) = (current.winner() == Some(ME), current.players()[ME].defeated);
        assert!(!(won && lost) && (won || lost || current.outcome() == Outcome::Open));
        (won || lost).then_some(won)
    }

    fn marks(&self) -> Vec<Option<bool>> {
        let objectives = &self.world().resource::<Journal>().objectives;
        objectives.iter().map(|it| it.settled.map(|(met, _)| met)).collect()
    }
}

#[test]
fn each_of_the_52_missions_is_won_by_its_last_objective_and_no_sooner() {
    assert_eq!(missions().count(), 52);
    for (chapter, plan) in missions() {
        let mut play = Play::new(&chapter.name());
        assert_eq!(play.marks(), vec![None; plan.objectives.len()], "{}", play.1);
        for &(text, task) in plan.objectives.iter().filter(|it| !matches!(it.1, Task::Protect(_))) {
            assert_eq!(play.verdict(), None, "{}, before {text:?}", play.1);
            play.fulfil(task);
        }
        assert_eq!(play.verdict(), Some(true), "{}: {:?}", play.1, play.marks());
        assert!(play.marks().iter().all(|&mark| mark == Some(true)), "{}", play.1);
    }
}

#[test]
fn each_objective_has_its_defeat() {
    for (chapter, plan) in missions() {
        for &(text, task) in plan.objectives {
            let mut play = Play::new(&chapter.name());
            let victims = match task {
                Task::Protect(id) | Task::Capture(_, id) | Task::Unmake(_, id) => {
                    vec![play.one(id)]
                }
                Task::Rescue => play.charges(),
                Task::Escort(count, _) | Task::Return(count, _) => {
                    // All that can be spared, and then one more.
                    play.kill(play.charges().split_off(count as usize));
                    assert_eq!(play.verdict(), None, "{}: {text}", play.1);
                    vec![play.charges()[0]]
                }
                _ => play.all(|unit, _| unit.owner == ME),
            };
            play.kill(victims);
            assert_eq!(play.verdict(), Some(false), "{}: {text}", play.1);
        }
    }
}

#[test]
fn a_hall_and_the_price_of_a_worker_stave_off_defeat() {
    let mut play = Play::new("human-1");
    play.kill(play.all(|unit, id| unit.owner == ME && id != "town_hall"));
    assert_eq!(play.verdict(), None);
    let gold = play.0.current().players()[ME].stock;
    play.act(Action::Cheat(Cheat::Grant(muster_mechanics::Stock([399 - gold.0[0], 0, 0, 0]))));
    assert_eq!(play.verdict(), Some(false));
}

#[test]
fn a_scout_need_not_be_destroyed() {
    let mut play = Play::new("orc-4");
    let (army, foe) = (play.theirs(Whose::Foes, |_| true), Owner(1));
    let unit = Unit { kind: kind("flying_machine"), owner: foe };
    play.act(Action::Cheat(Cheat::Spawn { unit, at: Cell::new(60, 30).centre(), count: 1 }));
    play.kill(army);
    assert_eq!(play.verdict(), Some(true));
}

#[test]
fn a_hero_comes_home_only_once_the_work_is_done() {
    let mut play = Play::new("human-x3");
    let (hero, circle) = (play.one("turalyon"), play.at(play.one("circle_of_power")));
    play.order(vec![hero], Order::Move(circle));
    play.until("home", |play| play.at(hero).within(muster_math::CELL, circle));
    assert_eq!((play.verdict(), play.marks()), (None, vec![None, None]));
    play.kill(play.theirs(Whose::Foes, |id| id == "stronghold"));
    assert_eq!(play.verdict(), Some(true));
}

#[test]
fn a_fortress_on_the_mainland_settles_nothing() {
    let mut play = Play::new("orc-9");
    play.spawn("fortress", Cell::new(24, 8).centre(), 1);
    play.spawn("orc_shipyard", Cell::new(12, mock::SHORE.into()).centre(), 1);
    assert_eq!(
        play.all(|unit, id| unit.owner == ME && ["fortress", "orc_shipyard"].contains(&id)).len(),
        2
    );
    assert_eq!((play.verdict(), play.marks()), (None, vec![None, None]));
}

#[test]
fn the_last_portal_mends_unless_khadgar_is_near() {
    let mut play = Play::new("human-x12");
    play.kill(play.theirs(Whose::Foes, |_| true));
    let portal = play.one("dark_portal");
    let health = |play: &Play| play.world().unit::<Health>(portal).unwrap().now;
    let (full, beside) = (health(&play), play.at(portal) + Cell::new(0, 3).centre());
    play.spawn("knight", beside, 1);
    play.order(vec![play.one("knight")], Order::Attack(portal));
    play.until("hurt", |play| health(play) < full);
    play.until("mended", |play| health(play) == full);
    play.spawn("khadgar", beside, 1);
    play.until("worn down", |play| health(play) < full - 40);
}

#[test]
fn a_mission_brings_its_restrictions_and_changes() {
    let allows = |name, id| available(Play::new(name).world(), ME, Item::Unit(kind(id))).is_ok();
    assert!(allows("human-1", "footman") && !allows("human-1", "archer"));
    assert!(allows("human-2", "archer") && !allows("human-2", "human_shipyard"));
    assert!(allows("orc-13", "dragon_roost") && !allows("orc-x3", "dragon_roost"));

    let play = Play::new("human-8");
    let rebel = play.world().who(play.one("attack_peasant")).unwrap().owner;
    assert!(play.world().resource::<Players>().foes(ME).contains(rebel));
    let play = Play::new("human-x9");
    assert_eq!(play.world().unit::<Health>(play.one("runestone")).unwrap().now, 400);
    let play = Play::new("human-x12");
    let blizzard = play.0.current().rules().upgrade("blizzard").unwrap();
    assert!(play.0.current().players()[ME].upgrades.contains(&blizzard));
}

#[test]
fn the_computer_leaves_its_garrison_where_the_map_put_it() {
    let play = Play::new("human-13");
    let is_posted = |kind| play.world().unit::<Sentry>(play.one(kind)).is_some();
    assert!(is_posted("grunt") && !is_posted("peon") && !is_posted("footman"));
    assert!(play.world().unit::<Sentry>(play.soldier()).is_none());
}

#[test]
fn every_edition_tells_the_same_briefings() {
    let battle_net = mounted(mock::files(true).into_iter().map(|file| (file.path, file.bytes)));
    let first = mounted(numbered(false));
    // One table fewer comes before the briefings.
    let british = mounted(mock::files(false).into_iter().map(|file| {
        (
            format!("{}/{}", file.archive, file.entry - usize::from(file.archive == "strdat")),
            file.bytes,
        )
    }));
    for (game, books) in [(&*DOS, 4), (&battle_net, 4), (&first, 2), (&british, 2)] {
        let campaigns = game.campaigns();
        assert_eq!(campaigns.len(), books);
        for chapter in Chapter::all().filter(|it| books == 4 || !it.book.expansion) {
            let told = game.briefing(&chapter.name()).unwrap();
            let Some(plan) = chapter.plan() else {
                assert_eq!(
                    told.passages[0].text,
                    format!("So ends the {} campaign.", chapter.book.title)
                );
                continue;
            };
            assert!(told.title.ends_with(&format!("Mock {}", chapter.label())), "{}", told.title);
            assert!(told.passages[0].text.contains(&format!("{}.", chapter.label())));
            assert_eq!(told.objectives, Vec::from_iter(plan.objectives.iter().map(|it| it.0)));
            assert!(told.passages[0].speech.iter().all(|sound| game.sound("", sound).is_ok()));
            assert!(game.map_of(chapter).is_ok());
        }
    }
    let error = Match::mission(&first, "Orc-X1").err().unwrap().to_string();
    assert_eq!(error, "Orc-X1 needs an install of Beyond the Dark Portal");
}

/// As the sources in docs/campaigns.md list them.
#[test]
fn the_files_are_where_the_retail_editions_have_them() {
    let places = |name| {
        let chapter = Chapter::named(name).unwrap();
        let all = [chapter.map(), chapter.words().0, chapter.speech().last().unwrap()];
        all.map(|place| format!("{} {}", place.entry, place.path)).join(", ")
    };
    assert_eq!(
        places("human-1"),
        "192 campaign/human/human01.pud, 65 rez/human1.tbl, 5 speech/hum_1_2.wav"
    );
    assert_eq!(
        places("orc-14"),
        "219 campaign/orc/orc14.pud, 92 rez/orc14.tbl, 45 speech/orc_14_1.wav"
    );
    assert_eq!(
        places("human-x4"),
        "452 campaign/xhuman/2xhum04.pud, 105 rez/2xhum4.tbl, 63 speech/war2x/hum4_3.wav"
    );
    assert_eq!(
        places("orc-x12"),
        "469 campaign/xorc/2xorc12.pud, 122 rez/2xorc12.tbl, 109 speech/war2x/orc12_3.wav"
    );
    assert!(places("orc-xend").ends_with("93 rez/finale.tbl, 54 speech/war2x/orcvict3.wav"));
}

#[test]
fn a_dos_briefing_is_in_the_code_page_of_dos() {
    let told = |bytes: &[u8]| {
        let game = mounted([("strdat/65".to_owned(), encode::strings(&[bytes]).unwrap())]);
        game.briefing("human-1").unwrap().passages.remove(0).text
    };
    assert_eq!(told(b"Gr\x81\xe1e, K\x94nig\r\n"), "Grüße, König");
    let russian = b"\x8f\xae\xe1\xe2\xe0\xae\xa9\xe2\xa5 \xe7\xa5\xe2\xeb\xe0\xa5 \xe4\xa5\xe0\xac\xeb \xa8 \xaa\xa0\xa7\xa0\xe0\xac\xe3";
    assert_eq!(told(russian), "Постройте четыре фермы и казарму");
}

#[test]
fn a_mission_restarts_as_it_began() {
    let first = Match::mission(&*DOS, "HUMAN-2").unwrap();
    assert_eq!(Match::new(&*DOS, first.setup()).unwrap().hash(), first.hash());
    assert_eq!((first.map().name.as_str(), DOS.id()), ("Human mission 2", "warcraft2"));
}
