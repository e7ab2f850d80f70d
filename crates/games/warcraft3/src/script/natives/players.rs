//! Players and forces.

use muster_mechanics::{
    Census, Owner, Owners, Players, Site, Unit, army, refresh_stats, rules::Kind,
};
use muster_runtime::Level;

use super::units::id_named;
use crate::{
    creeps,
    data::{Id, Sort},
    heroes::Tallies,
    opening::{RACES, control},
    races::{self, tech},
    rulebook,
    script::{
        alliances::PASSIVE,
        native::natives,
        run::Run,
        sides::{NO_RESULT, Sides},
        story::words,
        things::{Thing, Things},
    },
    slots::Slots,
};

// As `playerstate` numbers them.
const RESULT: i32 = 0;
const GOLD: i32 = 1;
const LUMBER: i32 = 2;
const HERO_TOKENS: i32 = 3;
const FOOD_CAP: i32 = 4;
const FOOD_USED: i32 = 5;
const FOOD_CEILING: i32 = 6;
const GIVES_BOUNTY: i32 = 7;
const ALLIED_VICTORY: i32 = 8;
const GOLD_UPKEEP: i32 = 13;
const LUMBER_UPKEEP: i32 = 14;
const GOLD_GATHERED: i32 = 15;
const LUMBER_GATHERED: i32 = 16;
/// The most gold or lumber that the game lets a player hold.
const MOST: i32 = 1_000_000;
const ANY_HERO: Id = Id::of("HERO");

pub(in crate::script) fn state(run: &mut Run, slot: u8, state: i32) -> Option<i32> {
    let owner = Some(run.owner(slot)).filter(|&it| it != Owner::NEUTRAL)?;
    let player = &run.get::<Players>()[owner];
    Some(match state {
        GOLD | LUMBER => player.stock.0[(state - GOLD) as usize],
        GOLD_GATHERED | LUMBER_GATHERED => {
            player.score.gathered.0[(state - GOLD_GATHERED) as usize]
        }
        HERO_TOKENS => run.get::<Tallies>()[owner].hero_tokens,
        GIVES_BOUNTY => creeps::gives_bounty(run.world, owner).into(),
        FOOD_CAP => run.get::<Census>()[owner].supply,
        FOOD_USED => run.get::<Census>()[owner].supply_used,
        FOOD_CEILING => run.side(slot)?.food.ceiling.unwrap_or(run.rules().supply_limit.into()),
        GOLD_UPKEEP => races::upkeep(run.world, owner).gold_tax,
        LUMBER_UPKEEP => races::upkeep(run.world, owner).lumber_tax,
        RESULT => run.side(slot)?.result.unwrap_or(NO_RESULT),
        _ => {
            run.side(slot)?.states.get(&state).copied().unwrap_or((state == ALLIED_VICTORY).into())
        }
    })
}

fn set_state(run: &mut Run, slot: u8, state: i32, value: i32) -> Option<()> {
    let owner = run.owner(slot);
    let player = run.player(slot)?;
    match state {
        GOLD | LUMBER => player.stock.0[(state - GOLD) as usize] = value.clamp(0, MOST),
        GOLD_GATHERED | LUMBER_GATHERED => {
            player.score.gathered.0[(state - GOLD_GATHERED) as usize] = value
        }
        HERO_TOKENS => run.get_mut::<Tallies>()[owner].hero_tokens = value.max(0),
        GIVES_BOUNTY => run.get_mut::<Tallies>()[owner].gives_bounty = Some(value != 0),
        FOOD_CAP | FOOD_USED | FOOD_CEILING => run.set_food(
            slot,
            [FOOD_CAP, FOOD_USED, FOOD_CEILING].map(|it| (it == state).then_some(value)),
        )?,
        GOLD_UPKEEP | LUMBER_UPKEEP => run.lack("another rate of upkeep"),
        _ => _ = run.side(slot)?.states.insert(state.clamp(0, 255), value),
    }
    Some(())
}

fn set_limit(run: &mut Run, slot: u8, id: Id, most: i32) -> Option<()> {
    let (owner, rules) = (run.owner(slot), run.rules().clone());
    let is_known =
        [Sort::Unit, Sort::Upgrade].iter().any(|&sort| run.catalog().find(sort, id).is_some());
    (is_known || id == ANY_HERO).then(|| run.side(slot))??.limits.insert(id, most);
    let bans = &mut run.player(slot)?.bans;
    if let Some(kind) = rulebook::kind(&rules, id) {
        _ = if most == 0 { bans.kinds.insert(kind) } else { bans.kinds.remove(&kind) };
    }
    for (level, upgrade) in
        (1..=u8::MAX).map_while(|level| Some((level, rulebook::upgrade(&rules, id, level)?)))
    {
        _ = if (0..level.into()).contains(&most) {
            bans.upgrades.insert(upgrade)
        } else {
            bans.upgrades.remove(&upgrade)
        };
    }
    if id == ANY_HERO {
        run.get_mut::<Tallies>()[owner].hero_limit = (most >= 0).then_some(most);
    }
    Some(())
}

fn allow_ability(run: &mut Run, slot: u8, id: Id, on: bool) -> Option<()> {
    let (rules, name) = (run.rules().clone(), id.to_string());
    let bans = &mut run.player(slot)?.bans.abilities;
    for (ability, _) in rules.all_abilities().filter(|(_, def)| def.id.starts_with(&name)) {
        _ = if on { bans.remove(&ability) } else { bans.insert(ability) };
    }
    Some(())
}

/// It counts the world and not the census, which lags behind a death.
fn count(run: &mut Run, slot: u8, unfinished: bool, counts: impl Fn(&Run, Kind) -> bool) -> i32 {
    let mut units = run.world.query::<(&Unit, bevy_ecs::query::Has<Site>)>();
    run.vm.spend(run.get::<muster_sim::Ids>().slots());
    let own = units
        .iter(run.world)
        .filter(|(unit, rising)| run.slot(unit.owner) == slot && (unfinished || !rising));
    own.filter(|(unit, _)| counts(run, unit.kind)).count() as i32
}

fn tech_count(run: &mut Run, slot: u8, id: Id, exactly: bool) -> i32 {
    match rulebook::kind(run.rules(), id) {
        Some(_) if exactly => {
            count(run, slot, false, |run, kind| rulebook::id_of(run.rules(), kind) == id)
        }
        _ if run.player(slot).is_some() => tech::count(run.world, run.owner(slot), id) as i32,
        _ => 0,
    }
}

fn set_tech(run: &mut Run, slot: u8, id: Id, level: i32) -> Option<()> {
    run.player(slot)?;
    tech::set_level(run.world, run.owner(slot), id, level.clamp(0, 255) as u8)
}

fn slot_state(run: &mut Run, slot: u8) -> Option<i32> {
    let is_seated = run.get::<Slots>().is_playing(run.owner(slot));
    let has_left = run.player(slot)?.defeated;
    Some(if has_left { 2 } else { is_seated.into() })
}

fn start_computer(run: &mut Run, slot: u8) {
    let owner = run.owner(slot);
    if run.get::<Slots>().is_playing(owner) && muster_ai::level(run.world, owner).is_none() {
        muster_ai::set_level(run.world, owner, Some(Level::Normal));
    }
}

fn slots_of(force: u32) -> impl Iterator<Item = u8> {
    Owners(force).iter().map(|it| it.0)
}

fn enumerate(
    run: &mut Run,
    force: muster_jass::Handle,
    filter: muster_jass::Handle,
    belongs: impl Fn(&mut Run, u8) -> bool,
) -> Option<()> {
    let mut slots = 0;
    for slot in 0..run.get::<Slots>().players {
        let takes_part = run.get::<Slots>().is_playing(run.owner(slot));
        if takes_part
            && belongs(run, slot)
            && run.passes(filter, "GetFilterPlayer", run.player_value(slot))
        {
            slots |= 1 << slot;
        }
    }
    *run.force(force)? = slots;
    Some(())
}

natives! { run;
    Player(slot: integer) -> player = slot.try_into().ok()?;
    GetPlayerId(it: player) -> integer = it.into();
    GetLocalPlayer() -> player = run.local_player().or(run.get::<Sides>().viewers.first().copied())?;
    GetPlayerName(it: player) -> string = run.player(it).map_or("Neutral".into(), |it| it.name.clone());
    SetPlayerName(it: player, name: string) = run.player(it)?.name = words(&name).read(run.world);
    GetPlayerRace(it: player) -> race = {
        let faction = run.player(it)?.faction;
        RACES.iter().position(|&race| race == run.rules()[faction].id)? as i32 + 1
    };
    GetPlayerSlotState(it: player) -> playerslotstate = slot_state(run, it)?;
    GetPlayerState(it: player, which: playerstate) -> integer = state(run, it, which)?;
    SetPlayerState(it: player, which: playerstate, value: integer) = set_state(run, it, which, value);
    SetPlayerHandicapXP(it: player, share: real) = {
        let owner = run.owner(it);
        run.get_mut::<Tallies>()[owner].xp_percent = (share * 100.0).clamp(0.0, 1e5) as i32;
    };
    GetPlayerHandicapXP(it: player) -> real = run.get::<Tallies>()[run.owner(it)].xp_percent as f32 / 100.0;
    GetPlayerHandicap(it: player) -> real = run.side(it)?.handicap.map_or(1.0, |it| it as f32 / 1000.0);
    SetPlayerHandicap(it: player, share: real) = {
        run.side(it)?.handicap = Some((share * 1000.0).clamp(1.0, 1e6) as i32);
        army(run.world, run.owner(it)).into_iter().for_each(|id| refresh_stats(run.world, id));
    };
    // The score screen shows no heroes.
    CachePlayerHeroData(_: player) = ();

    SetPlayerAlliance(from: player, to: player, what: alliancetype, on: boolean) = run.grant(from, to, what.clamp(0, 255), on);
    GetPlayerAlliance(from: player, to: player, what: alliancetype) -> boolean = run.grants(from, to, what)?;
    IsPlayerAlly(it: player, of: player) -> boolean = run.grants(it, of, PASSIVE)?;
    IsPlayerEnemy(it: player, of: player) -> boolean = !run.grants(it, of, PASSIVE)?;

    GetPlayerUnitCount(it: player, unfinished: boolean) -> integer =
        count(run, it, unfinished, |run, kind| !rulebook::traits(run.world, kind).is_structure);
    GetPlayerStructureCount(it: player, unfinished: boolean) -> integer =
        count(run, it, unfinished, |run, kind| rulebook::traits(run.world, kind).is_structure);
    GetPlayerTypedUnitCount(it: player, name: string, unfinished: boolean, upgrades: boolean) -> integer = {
        let line = run.rules().line_of(rulebook::kind(run.rules(), id_named(&name)?)?);
        let ids: Vec<_> = line.take(if upgrades { usize::MAX } else { 1 }).map(|it| rulebook::id_of(run.rules(), it)).collect();
        count(run, it, unfinished, |run, kind| ids.contains(&rulebook::id_of(run.rules(), kind)))
    };
    BlzGetPlayerTownHallCount(it: player) -> integer =
        count(run, it, true, |run, kind| run.catalog().unit(rulebook::id_of(run.rules(), kind)).lists("type", "townhall"));
    CripplePlayer(it: player, to: force, on: boolean) = {
        let watchers = slots_of(*run.force(to)?).map(|slot| Owners::of(run.owner(slot)).0).sum();
        run.side(it)?.exposed_to = Owners(if on { watchers } else { 0 });
    };

    SetPlayerTechMaxAllowed(it: player, id: integer, most: integer) = set_limit(run, it, id.into(), most);
    GetPlayerTechMaxAllowed(it: player, id: integer) -> integer = run.side(it)?.limits.get(&id.into()).copied().unwrap_or(-1);
    SetPlayerTechResearched(it: player, id: integer, level: integer) = set_tech(run, it, id.into(), level);
    AddPlayerTechResearched(it: player, id: integer, more: integer) = {
        let level = tech_count(run, it, id.into(), true).saturating_add(more);
        set_tech(run, it, id.into(), level)
    };
    GetPlayerTechResearched(it: player, id: integer, exactly: boolean) -> boolean = tech_count(run, it, id.into(), exactly) > 0;
    GetPlayerTechCount(it: player, id: integer, exactly: boolean) -> integer = tech_count(run, it, id.into(), exactly);
    SetPlayerAbilityAvailable(it: player, id: integer, on: boolean) = allow_ability(run, it, id.into(), on);

    // Muster's own computer player stands in for the script that is named.
    StartMeleeAI(it: player, _: string) = if run.side(it)?.control == control::COMPUTER { start_computer(run, it) };
    PauseCompAI(it: player, on: boolean) = {
        let (owner, resting) = (run.owner(it), run.side(it)?.resting);
        let level = Some(resting.or(muster_ai::level(run.world, owner))?);
        run.side(it)?.resting = level.filter(|_| on);
        (on != resting.is_some()).then(|| muster_ai::set_level(run.world, owner, level.filter(|_| !on)))
    };
    // It is free to use every unit, and posts no guards.
    RecycleGuardPosition(_: unit) = ();
    RemoveGuardPosition(_: unit) = ();
    RemoveAllGuardPositions(_: player) = ();
    GetAIDifficulty(it: player) -> aidifficulty = match muster_ai::level(run.world, run.owner(it)) {
        Some(Level::Easy) => 0,
        Some(Level::Hard) => 2,
        _ => 1,
    };

    CreateForce() -> force = run.make(Thing::Force(0))?;
    DestroyForce(it: force) = run.destroy(it);
    ForceAddPlayer(it: force, slot: player) = *run.force(it)? |= 1 << slot;
    ForceRemovePlayer(it: force, slot: player) = *run.force(it)? &= !(1 << slot);
    ForceClear(it: force) = *run.force(it)? = 0;
    IsPlayerInForce(slot: player, it: force) -> boolean = *run.force(it)? >> slot & 1 != 0;
    BlzForceHasPlayer(it: force, slot: player) -> boolean = *run.force(it)? >> slot & 1 != 0;
    ForceEnumPlayers(it: force, filter: boolexpr) = enumerate(run, it, filter, |_, _| true);
    ForceEnumAllies(it: force, of: player, filter: boolexpr) =
        enumerate(run, it, filter, |run, slot| run.grants(of, slot, PASSIVE) == Some(true));
    ForceEnumEnemies(it: force, of: player, filter: boolexpr) =
        enumerate(run, it, filter, |run, slot| run.grants(of, slot, PASSIVE) == Some(false));
    ForForce(it: force, action: code) = for slot in slots_of(*run.force(it)?) {
        let player = run.get::<Things>().player(slot).into();
        run.script(|vm, host| vm.call(host, action, &[("GetEnumPlayer", player)]));
    };
}
