//! The computer player, on small maps that each pose one problem, and `muster tournament`.

use std::sync::LazyLock;

use muster_map::{Climate, Ground, Map, Mine};
use muster_marches::Marches;
use muster_math::{Area, CELL, Cell, Grid};
use muster_mechanics::{
    Action, Body, Cheat, Command, Crowd, Event, Health, Owner, Rules, Stock, Terrain, Unit, Units,
    place, rules::Realm,
};
use muster_runtime::{Match, Setup, Twins};
use muster_vfs::Layout;

use crate::program::Sandbox;

static GAME: LazyLock<Marches> = LazyLock::new(|| Marches::new(Layout::default()).0);
const FACTIONS: [&str; 2] = ["crown", "briar"];
const COMPUTER: Owner = Owner(0);
const RIVAL: Owner = Owner(1);
const MINUTE: u32 = 60 * 20;

/// A meadow of 64 by 32 cells. Each end has a start, a mine below it and trees behind it.
fn meadow() -> Map {
    let mine = |x| Mine { at: Cell::new(x, 19), gold: 30_000 };
    let wooded = |cell: Cell| !(3..61).contains(&cell.x);
    Map {
        name: "Meadow".to_owned(),
        description: String::new(),
        climate: Climate::Summer,
        ground: Grid::from_fn(64, 32, |it| if wooded(it) { Ground::Forest } else { Ground::Grass }),
        starts: vec![Cell::new(8, 11), Cell::new(52, 11)],
        mines: vec![mine(8), mine(52)],
    }
}

/// Covers some columns from top to bottom.
fn band(mut map: Map, x: i32, width: i32, ground: Ground) -> Map {
    Area::new(Cell::new(x, 0), width, 32).cells().for_each(|cell| map.ground[cell] = ground);
    map
}

/// Covers the computer's half, but for some areas.
fn pocket(mut map: Map, ground: Ground, open: &[Area]) -> Map {
    let half = Area::new(Cell::new(0, 0), 32, 32).cells();
    half.filter(|&cell| open.iter().all(|area| !area.contains(cell)))
        .for_each(|cell| map.ground[cell] = ground);
    map
}

/// Extra units: whose, of which kind, how many and where.
type Cast<'a> = &'a [(Owner, &'a str, usize, (i32, i32))];

fn stage(map: Map, players: [&str; 2], faction: &str, cast: Cast) -> Match {
    let mut setup = Setup::free_for_all("", 1, &players.map(|name| name.parse().unwrap()));
    setup.players[0].faction = Some(faction.to_owned());
    setup.terms.cheats = true;
    let staged = Match::staged(&*GAME, &setup, map, |world| {
        for &(owner, id, count, at) in cast {
            let kind = world.resource::<Rules>().kind(id).unwrap();
            let placed = place(world, Unit { kind, owner }, Cell::from(at).centre(), count);
            assert_eq!(placed.len(), count);
        }
        Ok(())
    });
    staged.unwrap()
}

/// Plays until something is so, and says whether that was within some minutes.
fn within(minutes: u32, current: &mut Match, mut so: impl FnMut(&Match) -> bool) -> bool {
    (0..minutes * MINUTE).any(|_| {
        current.advance();
        so(current)
    })
}

fn owned<'a>(current: &'a Match, owner: Owner, id: &'a str) -> impl Iterator<Item = &'a Body> {
    let bodies = current.world().resource::<Crowd>().bodies().iter();
    bodies.filter(move |body| body.owner == owner && current.rules()[body.kind].id == id)
}

fn beats_idle(map: Map, minutes: u32, cast: Cast) {
    for faction in FACTIONS {
        let mut current = stage(map.clone(), ["hard", "idle"], faction, cast);
        assert!(within(minutes, &mut current, |it| it.winner() == Some(COMPUTER)), "{faction}");
    }
}

#[test]
fn it_marches_on_an_idle_player() {
    beats_idle(meadow(), 7, &[]);
}

#[test]
fn it_lands_on_an_island() {
    let mut landed = 0;
    let mut current = stage(band(meadow(), 24, 16, Ground::Water), ["hard", "idle"], "briar", &[]);
    assert!(within(9, &mut current, |it| {
        landed += it.events().iter().filter(|event| matches!(event, Event::Landed(_))).count();
        it.winner() == Some(COMPUTER)
    }));
    assert!(landed >= 6, "{landed}");
}

#[test]
fn it_launches_a_boat_with_its_last_wood() {
    beats_idle(band(band(meadow(), 24, 16, Ground::Water), 0, 3, Ground::Rock), 30, &[]);
}

#[test]
fn it_cuts_through_a_thin_forest() {
    beats_idle(band(meadow(), 24, 2, Ground::Forest), 9, &[]);
}

#[test]
fn it_flies_over_a_ridge() {
    beats_idle(band(meadow(), 28, 8, Ground::Rock), 14, &[]);
}

#[test]
fn it_clears_room_in_a_cramped_glade() {
    beats_idle(pocket(meadow(), Ground::Forest, &[Area::new(Cell::new(7, 10), 6, 13)]), 25, &[]);
}

#[test]
fn it_cuts_its_way_to_a_mine() {
    let glades = [Area::new(Cell::new(6, 7), 9, 9), Area::new(Cell::new(7, 18), 25, 10)];
    beats_idle(pocket(meadow(), Ground::Forest, &glades), 15, &[]);
}

#[test]
fn it_wins_with_no_gold_to_mine() {
    beats_idle(Map { mines: Vec::new(), ..meadow() }, 12, &[]);
}

#[test]
fn it_hunts_down_a_hidden_base() {
    let map = Map { ground: Grid::filled(64, 72, Ground::Grass), ..meadow() };
    beats_idle(band(map, 0, 3, Ground::Forest), 15, &[(RIVAL, "hall", 1, (4, 68))]);
}

#[test]
fn it_settles_another_island_when_its_mine_runs_out() {
    let mut map = band(band(meadow(), 20, 6, Ground::Water), 42, 6, Ground::Rock);
    map.mines[0].gold = 3000;
    map.mines.push(Mine { at: Cell::new(36, 14), gold: 30_000 });
    let mut current = stage(map, ["hard", "idle"], "crown", &[]);
    assert!(within(9, &mut current, |it| {
        owned(it, COMPUTER, "hall").any(|hall| hall.at.x > 26 * CELL)
    }));
}

#[test]
fn it_copes_with_the_greatest_debt_that_a_cheat_can_give() {
    let mut current = stage(meadow(), ["hard", "idle"], "crown", &[]);
    let debt = Cheat::Grant(Stock([i32::MIN; Stock::SORTS]));
    current.submit(Command { owner: COMPUTER, action: Action::Cheat(debt) });
    assert!(within(1, &mut current, |it| it.players()[COMPUTER].score.gathered.total() > 0));
}

#[test]
fn it_replaces_lost_workers() {
    for level in ["easy", "normal", "hard"] {
        let mut current = stage(band(meadow(), 28, 8, Ground::Rock), [level, "idle"], "crown", &[]);
        assert!(within(3, &mut current, |it| owned(it, COMPUTER, "serf").count() >= 10));
        for id in owned(&current, COMPUTER, "serf").skip(1).map(|it| it.id).collect::<Vec<_>>() {
            current.submit(Command { owner: RIVAL, action: Action::Cheat(Cheat::Kill(id)) });
        }
        current.advance();
        assert!(owned(&current, COMPUTER, "serf").count() <= 2);
        assert!(within(4, &mut current, |it| owned(it, COMPUTER, "serf").count() >= 10), "{level}");
    }
}

#[test]
fn its_buildings_shut_nothing_in() {
    for faction in FACTIONS {
        let map = pocket(meadow(), Ground::Rock, &[Area::new(Cell::new(0, 6), 22, 19)]);
        let mut current = stage(map, ["hard", "idle"], faction, &[]);
        within(8, &mut current, |_| false);
        let (rules, world) = (current.rules(), current.world());
        let bodies = world.resource::<Crowd>().bodies().iter();
        let ours: Vec<_> =
            bodies.filter(|it| it.at.x < 32 * CELL && it.realm == Realm::Land).collect();
        let start = ours.iter().find(|body| !body.building).unwrap().at.cell();
        let ground = world.resource::<Terrain>().flood(Realm::Land, start, 64);
        let ground: Vec<_> = ground.map(|(cell, _)| cell).collect();
        assert!(ours.iter().filter(|body| body.building).count() >= 8);
        for body in ours {
            let def = &rules[body.kind];
            let needs_a_door = !body.building || !def.trains.is_empty() || def.deposit.is_some();
            let has_one = body.area().grown(1).rim().any(|cell| ground.contains(&cell));
            assert!(has_one || !needs_a_door, "{} at {}", def.id, body.at.cell());
        }
    }
}

#[test]
fn what_is_under_the_fog_changes_nothing() {
    let play = |hidden| {
        let map = band(meadow(), 28, 8, Ground::Rock);
        let mut current = stage(map, ["hard", "idle"], "crown", &[(RIVAL, hidden, 12, (57, 28))]);
        within(3, &mut current, |_| false);
        let bodies = current.world().resource::<Crowd>().bodies().iter();
        bodies.filter(|it| it.owner == COMPUTER).map(|it| (it.kind, it.at)).collect::<Vec<_>>()
    };
    assert_eq!(play("gloomwing"), play("stag_rider"));
}

#[test]
fn it_answers_flyers_with_archers() {
    let archers = |seen| {
        let map = band(meadow(), 24, 16, Ground::Water);
        let mut current = stage(map, ["hard", "idle"], "crown", &[(RIVAL, seen, 14, (57, 28))]);
        current.submit(Command { owner: COMPUTER, action: Action::Cheat(Cheat::Reveal) });
        within(6, &mut current, |_| false);
        owned(&current, COMPUTER, "crossbowman").count()
    };
    assert!(archers("gloomwing") > archers("stag_rider"));
}

#[test]
fn it_mends_what_raiders_have_damaged() {
    let cast = [(COMPUTER, "cottage", 1, (24, 12)), (RIVAL, "champion", 1, (26, 12))];
    let mut current = stage(meadow(), ["hard", "idle"], "crown", &cast);
    let cottage = owned(&current, COMPUTER, "cottage").next().unwrap().id;
    let health = move |it: &Match| it.world().unit::<Health>(cottage).unwrap().now;
    let full = health(&current);
    assert!(within(1, &mut current, |it| health(it) < full / 2));
    let raider = owned(&current, RIVAL, "champion").next().unwrap().id;
    current.submit(Command { owner: RIVAL, action: Action::Cheat(Cheat::Kill(raider)) });
    assert!(within(2, &mut current, |it| health(it) == full));
}

#[test]
fn it_casts_spells_in_a_fight() {
    for (faction, caster) in [("crown", "chaplain"), ("briar", "hexweaver")] {
        let cast = [
            (COMPUTER, "pikeman", 8, (20, 12)),
            (COMPUTER, caster, 2, (17, 12)),
            (RIVAL, "pikeman", 8, (24, 12)),
        ];
        let mut current = stage(meadow(), ["hard", "idle"], faction, &cast);
        assert!(within(1, &mut current, |it| it.events().iter().any(|event| {
            matches!(event, Event::Cast { ability, .. } if !it.rules()[*ability].autocast)
        })));
    }
}

#[test]
fn it_retreats_from_a_stronger_army() {
    let cast = [(COMPUTER, "stag_rider", 10, (16, 12)), (RIVAL, "elder_oak", 16, (44, 12))];
    let mut current = stage(meadow(), ["hard", "idle"], "briar", &cast);
    let riders = |it: &Match| owned(it, COMPUTER, "stag_rider").map(|it| it.at.cell().x).max();
    assert!(within(1, &mut current, |it| riders(it) > Some(32)));
    assert!(within(1, &mut current, |it| riders(it) < Some(26)));
    assert!(owned(&current, COMPUTER, "stag_rider").count() >= 7);
}

#[test]
fn easy_opens_with_one_small_late_raid() {
    let mut current = stage(meadow(), ["easy", "idle"], "briar", &[]);
    let strikes = |it: &Match| it.events().iter().any(|event| matches!(event, Event::Hurt { .. }));
    assert!(!within(6, &mut current, strikes));
    assert!(within(1, &mut current, strikes));
    let bodies = current.world().resource::<Crowd>().bodies().iter();
    assert!(bodies.filter(|it| it.owner == COMPUTER && it.at.x > 32 * CELL).count() <= 3);
}

#[test]
fn a_loaded_computer_plays_on_exactly() {
    let cast = [
        (COMPUTER, "pikeman", 14, (18, 12)),
        (COMPUTER, "barge", 2, (27, 12)),
        (RIVAL, "slinger", 6, (46, 12)),
        (RIVAL, "hexweaver", 2, (46, 16)),
    ];
    let current = stage(band(meadow(), 24, 16, Ground::Water), ["hard", "hard"], "crown", &cast);
    let mut twins = Twins::new(&*GAME, current, 150).unwrap();
    (0..2 * MINUTE).for_each(|_| twins.advance().unwrap());
    assert!(twins.current().players()[RIVAL].score.losses > 0);
}

#[test]
fn a_tournament_swaps_sides_and_counts_wins() {
    let sandbox = Sandbox::new();
    sandbox.write("meadow.ron", meadow().to_text());
    let results = sandbox.json("tournament --players easy,hard --map meadow.ron --matches 4");
    assert_eq!((&results["players"][1]["wins"], &results["finished"]), (&4.into(), &4.into()));
    assert_eq!(results["factions"][0]["wins"], 2);
    assert_eq!(results["matches"][1]["swapped"], true);
    let cut_short = sandbox.json("tournament --players hard,idle --matches 1 --minutes 1");
    assert_eq!(cut_short["finished"], 0);
    assert!(sandbox.refusal("tournament --players hard").contains("two players"));
    assert!(sandbox.refusal("tournament --players hard,idle --map nowhere").contains("nowhere"));
}
