//! Who gathers what.

use muster_math::{Area, CELL, Cell, Pos};
use muster_mechanics::{
    Action, Order, Source,
    rules::{Realm, ResourceId, UnitDef},
};

use super::sources::{CLUSTER, Lode, Sources};
use crate::{
    chart::WALKER,
    role::Role,
    turn::{Own, Turn},
};

/// How many workers cut a road through a forest.
const ROAD_GANG: usize = 4;
/// With no more workers than this, each goes where the next purchase needs it.
const HANDFUL: usize = 4;
/// Workers keep away from a source with enemy soldiers this close.
const WARY: i32 = 7 * CELL;

/// Puts a gang to work on the first of some trees that it can get at.
pub(super) fn clear(turn: &Turn, sources: &Sources, mut trees: impl Iterator<Item = Cell>) {
    let at_hand = |cell: &Cell| {
        turn.reaches(WALKER, turn.home, Area::of(*cell))
            && turn.tile(*cell).is_some_and(|tile| tile.open_to(Realm::Land))
    };
    let stand_by = |tree: Cell| tree.sides().into_iter().find(at_hand).map(|stand| (tree, stand));
    let Some((tree, stand)) = trees.find_map(|it| stand_by(it).filter(|_| turn.is_wooded(it)))
    else {
        return;
    };
    let away = |it: &Own| match it.task.order {
        Order::Gather(Source::Tree(own)) => Some(own.distance_squared(tree)),
        Order::Move(to) if to.within(3 * CELL, stand.centre()) => Some(0),
        Order::Stop | Order::Gather(_) => Some(i32::MAX),
        _ => None,
    };
    let hands =
        turn.all(Role::Worker).filter(|it| it.is_free() && turn.walks(it.at, Area::of(tree)));
    let mut gang: Vec<_> = hands.filter(|worker| away(worker).is_some()).collect();
    gang.sort_by_key(|worker| away(worker));
    gang.truncate(if sources.is_spent() { gang.len() } else { ROAD_GANG.min(gang.len() / 3) });
    let fell = Order::Gather(Source::Tree(tree));
    for worker in gang {
        worker.take();
        let at_work = worker.task.order == fell && worker.at.within(3 * CELL / 2, tree.centre());
        if worker.is_laden() {
            turn.order([worker].into_iter().filter(|worker| worker.is_idle()), fell);
        } else if !at_work && worker.task.order != Order::Move(stand.centre()) {
            // Told only to fell it, each would pick a tree of its own on the way.
            for (order, queued) in [(Order::Move(stand.centre()), false), (fell, true)] {
                turn.act(Action::Order { units: vec![worker.id], order, queued });
            }
        }
    }
}

/// `awaited` is the resource that holds up the next purchase.
pub(super) fn assign(turn: &Turn, sources: &Sources, awaited: Option<ResourceId>) {
    let gathers =
        |it: &&Own| it.is_free() && (it.is_idle() || job(turn, it, &sources.lodes).is_some());
    let hands: Vec<_> = turn.all(Role::Worker).filter(gathers).collect();
    let mut crews = vec![Vec::new(); sources.lodes.len()];
    let (mut fellers, mut spare) = (Vec::new(), Vec::new());
    for &worker in &hands {
        match job(turn, worker, &sources.lodes) {
            Some(Job::Mining(lode)) => crews[lode].push(worker),
            Some(Job::Felling) => fellers.push(worker),
            Some(Job::Astray) | None => spare.push(worker),
        }
    }
    let (few, short_of_wood) =
        (hands.len() <= HANDFUL, awaited.is_some() && awaited == turn.lore.wood);
    let can_fell = !sources.groves.is_empty() && workers_fell(turn);
    let wanted_fellers = match () {
        _ if !can_fell => 0,
        _ if few && short_of_wood => hands.len().div_ceil(2),
        _ => hands.len() * felling_percent(turn, short_of_wood) / 100,
    };
    let slack = usize::from(!few);
    let safe = |lode: &Lode| {
        let stands = |id| turn.unit(id).is_some() || turn.landmarks().any(|(known, _)| known == id);
        !turn.is_contested(lode.area.centre(), WARY) && lode.id.is_none_or(stands)
    };
    let vacancy = |crews: &[Vec<&Own>], worker: &Own, overfill: usize| {
        let open = sources.lodes.iter().enumerate().filter(|&(index, lode)| {
            crews[index].len() < lode.hands + overfill
                && lode.hands > 0
                && safe(lode)
                && turn.walks(worker.at, lode.area)
        });
        // In a cluster, a deposit of its own is worth a few more steps.
        let queue =
            |index: usize| if turn.lore.clustered { crews[index].len() as i32 * WARY } else { 0 };
        let best =
            open.min_by_key(|&(index, it)| it.area.centre().distance(worker.at) + queue(index));
        best.map(|(index, _)| index)
    };

    // One worker changes jobs in a turn, and only when the balance is clearly off.
    let crowded = crews.iter().zip(&sources.lodes).position(|(crew, it)| crew.len() > it.hands + 1);
    let room_elsewhere = || {
        (turn.lore.clustered || !workers_fell(turn))
            && crews.iter().zip(&sources.lodes).any(|(crew, it)| crew.len() + 1 < it.hands)
    };
    if let Some(lode) = crowded.filter(|_| can_fell || room_elsewhere()) {
        spare.extend(release(&mut crews[lode]));
    } else if fellers.len() + slack < wanted_fellers && spare.is_empty() {
        spare.extend(crews.iter_mut().max_by_key(|crew| crew.len()).and_then(release));
    } else if fellers.len() > wanted_fellers + slack
        && fellers.iter().any(|worker| vacancy(&crews, worker, 0).is_some())
    {
        spare.extend(release(&mut fellers));
    }

    for worker in spare {
        let tree = tree_for(turn, sources, worker).filter(|_| can_fell);
        let lode = match tree {
            Some(_) if fellers.len() < wanted_fellers => None,
            Some(_) => vacancy(&crews, worker, 0),
            None => vacancy(&crews, worker, 0).or_else(|| vacancy(&crews, worker, hands.len())),
        };
        if let Some(index) = lode {
            let Lode { id, area, .. } = sources.lodes[index];
            let dig = id.map(|id| Order::Gather(Source::Deposit(id)));
            turn.order([worker], dig.unwrap_or(Order::Move(area.centre())));
            crews[index].push(worker);
        } else if let Some(tree) = tree {
            turn.order([worker], Order::Gather(Source::Tree(tree)));
            fellers.push(worker);
        }
    }
}

enum Job {
    Mining(usize),
    Felling,
    /// At a mine that is no longer worth the walk.
    Astray,
}

fn job(turn: &Turn, worker: &Own, lodes: &[Lode]) -> Option<Job> {
    match worker.task.order {
        Order::Gather(Source::Tree(_)) => Some(Job::Felling),
        Order::Gather(Source::Deposit(id)) => {
            // It may have moved on by itself to a free deposit, and would do so again if recalled.
            let beside = || {
                let (_, deposit) = turn.landmarks().find(|&(known, _)| known == id)?;
                let def = &turn.rules[deposit.kind];
                if !turn.rules.policy.miners_settle || !def.deposit.as_ref()?.spills {
                    return lodes.iter().position(|it| it.area == def.area_around(deposit.at));
                }
                let gaps = lodes.iter().map(|it| it.area.centre().distance(deposit.at));
                gaps.zip(0..).min().filter(|&(gap, _)| gap <= CLUSTER).map(|(_, nearest)| nearest)
            };
            let lode = lodes.iter().position(|it| it.id == Some(id)).or_else(beside);
            Some(lode.map_or(Job::Astray, Job::Mining))
        }
        Order::Move(to) => {
            lodes.iter().position(|it| it.area.grown(2).contains(to.cell())).map(Job::Mining)
        }
        _ => None,
    }
}

/// Takes somebody out of a crew who has neither a load nor part of one.
fn release<'u>(crew: &mut Vec<&'u Own<'u>>) -> Option<&'u Own<'u>> {
    let loses_nothing = |it: &&Own| it.def.gathers_in_place || !it.is_laden() && !it.is_at_work();
    crew.iter().rposition(loses_nothing).map(|index| crew.remove(index))
}

/// More fell trees while the mined stock piles up, and fewer while wood does.
fn felling_percent(turn: &Turn, short_of_wood: bool) -> usize {
    let (lore, stock) = (turn.lore, turn.player.stock);
    let (mined, wood) = (stock[lore.staple], lore.wood.map_or(0, |wood| stock[wood]));
    let (mined, wood) = (mined.clamp(0, 15 * lore.soldier), wood.clamp(0, 30 * lore.soldier));
    let lean = (mined / 2 - wood) * 5 / lore.soldier;
    let slowness = (lore.toil - 100) / if short_of_wood { 3 } else { 8 };
    (28 + slowness + lean).clamp(8, 60) as usize
}

pub(super) fn workers_fell(turn: &Turn) -> bool {
    let fells = |def: &UnitDef| turn.lore.wood.is_some_and(|wood| def.gathering(wood).is_some());
    turn.within_reach(Role::Worker).next().is_none_or(fells)
}

pub(super) fn tree_for(turn: &Turn, sources: &Sources, worker: &Own) -> Option<Cell> {
    let usable = sources.groves.iter().filter(|grove| {
        !turn.is_contested(grove.tree.centre(), WARY) && turn.walks(worker.at, Area::of(grove.tree))
    });
    // The haul is walked many times, and the way there only once.
    let effort = |at: Pos, haul: i32| 8 * haul + at.distance(worker.at);
    usable.min_by_key(|grove| effort(grove.tree.centre(), grove.haul)).map(|grove| grove.tree)
}
