//! Turns a rulebook into rules: resolves its names and refuses what could not be played.

use std::sync::Arc;

use muster_nav::Mover;

use super::{Course, Effect, Realm, Rulebook, Rules, UnitDef, named::Names};
use crate::{Stock, sight::MAX_SIGHT};

const MAX_DEFINITIONS: usize = 16_384;

#[derive(Debug, thiserror::Error)]
pub enum RulesError {
    #[error("{user} names the {sort} {id:?}, which is not defined")]
    Unknown { user: String, sort: &'static str, id: String },
    #[error("the {sort} {id:?} is defined twice")]
    Twice { sort: &'static str, id: String },
    #[error("there are more than {limit} {sort} definitions")]
    TooMany { sort: &'static str, limit: usize },
    #[error("{user}: {need}")]
    Unplayable { user: String, need: &'static str },
}

impl TryFrom<Rulebook> for Rules {
    type Error = RulesError;

    fn try_from(mut book: Rulebook) -> Result<Rules, RulesError> {
        link(&mut book)?;
        let mine = &book[*book.mine];
        demand(
            "the rules",
            [
                ((1..=1000).contains(&book.ticks_per_second), "ticks_per_second must be 1 to 1000"),
                (book.mana_time > 0, "mana_time must be above 0"),
                (book.forest.wood > 0, "a forest must hold wood"),
                (book.policy.mending.iter().all(|it| it.time > 0), "mending must take time"),
                (book.policy.queue_limit != Some(0), "queue_limit must be above 0"),
                (!book.factions.is_empty(), "there must be a faction"),
                (
                    mine.deposit.is_some() && (mine.size == 3 || book.policy.own_openings),
                    "the mine must be a deposit of size 3",
                ),
            ],
        )?;
        for faction in &book.factions {
            let base = &book[*faction.base];
            let on_land = base.is_building() && base.realm == Realm::Land;
            demand(&faction.id, [(on_land, "the base must be a building on land")])?;
        }
        for def in &book.hazards {
            demand(&def.id, [(def.course != Course::Flies(0), "what flies needs a speed")])?;
        }
        for def in &book.upgrades {
            let alike =
                def.converts.iter().all(|(from, to)| book[**from].can_turn_into(&book[**to]));
            demand(&def.id, [(alike, "it can only convert to the same size and realm")])?;
        }
        book.units.iter().try_for_each(|def| check_unit(&book, def))?;
        Ok(Rules(Arc::new(book)))
    }
}

fn link(book: &mut Rulebook) -> Result<(), RulesError> {
    let most = MAX_DEFINITIONS;
    let kinds = Names::of("unit", book.units.iter().map(|def| &def.id), most)?;
    let upgrades = Names::of("upgrade", book.upgrades.iter().map(|def| &def.id), most)?;
    let abilities = Names::of("ability", book.abilities.iter().map(|def| &def.id), most)?;
    let statuses = Names::of("status", book.statuses.iter().map(|def| &def.id), most)?;
    let hazards = Names::of("hazard", book.hazards.iter().map(|def| &def.id), most)?;
    let resources = Names::of("resource", book.resources.iter().map(|def| &def.id), Stock::SORTS)?;
    Names::of("faction", book.factions.iter().map(|def| &def.id), most)?;

    kinds.link("mine", [&mut book.mine])?;
    resources.link("forest", [&mut book.forest.resource])?;
    if let Some(mending) = &mut book.policy.mending {
        resources.link_price("mending", &mut mending.price)?;
    }
    for def in &mut book.factions {
        kinds.link(&def.id, def.units.iter_mut().chain([&mut def.base]))?;
        resources.link_price(&def.id, &mut def.stock)?;
    }
    for def in &mut book.units {
        let made = def.builds.iter_mut().chain(&mut def.trains).chain(&mut def.becomes);
        kinds.link(&def.id, made.chain(&mut def.requires).chain(&mut def.founded_on))?;
        let shell = def.morph.iter_mut().map(|morph| &mut morph.shell);
        kinds.link(&def.id, shell.chain(&mut def.counts_as).chain(&mut def.powered_by))?;
        upgrades.link(&def.id, &mut def.researches)?;
        abilities.link(&def.id, &mut def.abilities)?;
        resources.link(&def.id, &mut def.depot)?;
        resources.link(&def.id, def.gathers.iter_mut().map(|gather| &mut gather.resource))?;
        resources.link(&def.id, def.deposit.iter_mut().map(|deposit| &mut deposit.resource))?;
        resources.link_price(&def.id, &mut def.price)?;
        resources.link_price(&def.id, &mut def.yields)?;
        def.repair.iter_mut().try_for_each(|it| resources.link_price(&def.id, &mut it.price))?;
    }
    for def in &mut book.upgrades {
        kinds.link(&def.id, def.converts.iter_mut().flat_map(|(from, to)| [from, to]))?;
        kinds.link(&def.id, &mut def.requires)?;
        upgrades.link(&def.id, &mut def.after)?;
        resources.link_price(&def.id, &mut def.price)?;
    }
    for def in &mut book.abilities {
        kinds.link(&def.id, &mut def.requires)?;
        upgrades.link(&def.id, &mut def.research)?;
        statuses.link(&def.id, &mut def.status)?;
        for effect in &mut def.effects {
            match effect {
                Effect::Inflict(it) | Effect::Lift(it) => statuses.link(&def.id, [it])?,
                Effect::Replace(it) | Effect::Summon(it) | Effect::Raise(it) => {
                    kinds.link(&def.id, [it])?;
                }
                Effect::Unleash(it) => hazards.link(&def.id, [it])?,
                _ => {}
            }
        }
    }
    Ok(())
}

fn check_unit(book: &Rulebook, def: &UnitDef) -> Result<(), RulesError> {
    let mut missiles = def.weapon.iter().chain(&def.air_weapon).flat_map(|weapon| &weapon.missile);
    let most = Mover::MAX_SIZE << u8::from(def.is_building());
    let caps =
        |site: &UnitDef| site.deposit.is_some() && def.deposit.is_some() && site.size == def.size;
    let has_building_parts = !def.researches.is_empty()
        || !def.depot.is_empty()
        || def.deposit.is_some()
        || def.spreads > 0;
    demand(
        &def.id,
        [
            (def.health > 0, "health must be above 0"),
            (
                (1..=most).contains(&def.size) && def.depth <= most,
                "size must be 1 to 4, or to 8 for a building",
            ),
            (def.girth <= Mover::MAX_SIZE, "girth must be at most 4"),
            (def.extents.iter().flatten().all(|&it| it <= 8 * 256), "extents must be at most 2048"),
            (
                def.air_weapon.is_none() || def.weapon.iter().any(|it| it.hits_air),
                "an air_weapon needs a weapon that hits_air",
            ),
            (def.air_weapon.iter().all(|it| it.hits_air), "an air_weapon must have hits_air"),
            (i32::from(def.sight) <= MAX_SIGHT, "sight must be at most 31"),
            (def.spreads <= 31, "spreads must be at most 31"),
            (def.speed <= 120, "speed must be at most 120"),
            (def.is_building() || !has_building_parts, "only buildings research, store or spread"),
            (!def.is_building() || def.realm != Realm::Air, "a building stands on land or water"),
            (missiles.all(|missile| missile.speed > 0), "a missile needs a speed"),
            (def.deposit.as_ref().is_none_or(|deposit| deposit.slots > 0), "a deposit needs slots"),
            (
                def.founded_on.iter().all(|site| caps(&book[**site])),
                "only a deposit can be founded on a deposit, and on one of its own size",
            ),
            (def.builds.iter().all(|kind| book[**kind].is_building()), "only buildings are built"),
            (
                def.trains.iter().all(|kind| !book[**kind].is_building() || book[**kind].grows),
                "buildings are not trained",
            ),
            (
                book.policy.any_form
                    || def.becomes.iter().all(|next| def.can_turn_into(&book[**next])),
                "it can only become a building of its own size and realm",
            ),
        ],
    )
}

fn demand<const N: usize>(user: &str, needs: [(bool, &'static str); N]) -> Result<(), RulesError> {
    match needs.into_iter().find(|&(met, _)| !met) {
        Some((_, need)) => Err(RulesError::Unplayable { user: user.into(), need }),
        None => Ok(()),
    }
}
