//! A row of `units.dat` as the shared mechanics see it.

use muster_math::CELL;
use muster_mechanics::rules::{
    DepositDef, GatherDef, Kind, MorphDef, Named, Realm, UnitDef, UpgradeDef, UpgradeId, WeaponDef,
};

use super::{Values, id_of, in_words, named, price, upgrades};
use crate::{
    ids::{ability, tech, unit, unit::*, upgrade},
    protoss::hangar,
    sprite::PIXEL,
    tables::{Tables, UnitRow, flag, plain},
    tech::{BOONS, Boon, Deed, born_with, buttons, is_expansion, requires, spell},
    traps,
    troops::is_scenery,
    weapons::damage::share,
    zerg::creep,
};

const SIZES: [&str; 4] = ["independent", "small", "medium", "large"];
/// The shared mechanics measure from circles, which touch later than boxes do. In pixels.
const LEAST_RANGE: u32 = 12;

pub(super) fn all(tables: &Tables, values: &Values, upgrades: &[UpgradeDef]) -> Vec<UnitDef> {
    let author = Author { tables, values, upgrades };
    let grounded = (0..unit::COUNT).map(|row| author.define(Kind(row)));
    grounded.chain(LIFTING.into_iter().filter_map(lifted).map(|kind| author.define(kind))).collect()
}

struct Author<'a> {
    tables: &'a Tables,
    values: &'a Values,
    upgrades: &'a [UpgradeDef],
}

impl Author<'_> {
    fn row(&self, kind: Kind) -> &UnitRow {
        &self.values.units[usize::from(grounded(kind).0)]
    }

    fn define(&self, kind: Kind) -> UnitDef {
        let (base, row) = (grounded(kind), self.row(kind));
        let name =
            self.values.names.get(&base).cloned().or_else(|| self.tables.text.get(base.0.into()));
        let mut def = UnitDef {
            id: id_of(kind),
            name: name
                .map(|name| plain(&name))
                .filter(|it| !it.is_empty())
                .unwrap_or_else(|| in_words(&id_of(base))),
            tags: self.tags(kind),
            price: price(row.minerals, row.gas),
            time: row.build_time,
            supply: match kind {
                LURKER_EGG => self.row(HYDRALISK).supply_required,
                COCOON => self.row(MUTALISK).supply_required,
                _ => row.supply_required,
            },
            feeds: row.supply_provided,
            requires: requires(kind).iter().copied().map(named).collect(),
            health: row.hit_points.div_ceil(256).clamp(1, u16::MAX.into()) as u16,
            shields: if row.has_shields { row.shields } else { 0 },
            armour: row.armour,
            sight: row.sight.min(11),
            cloaked: row.is(flag::CLOAKED),
            stays_cloaked: true,
            detects: row.is(flag::DETECTOR),
            repairable: row.is(flag::MECHANICAL) && row.is_terran(),
            invulnerable: row.is(flag::INVINCIBLE),
            expendable: matches!(
                kind,
                LARVA | SPIDER_MINE | SCARAB | INTERCEPTOR | SCANNER_SWEEP | MAP_REVEALER
            ),
            wanders: matches!(kind, RHYNADON | BENGALAAS | SCANTID | KAKARU | RAGNASAUR | URSADON),
            mana: if row.is(flag::HAS_ENERGY) {
                200 + 50 * u16::from(row.is(flag::HERO))
            } else {
                0
            },
            hold: if kind == NYDUS_CANAL { u8::MAX } else { row.space_provided },
            bulk: row.space_required,
            counts_as: (base != kind).then(|| named(base)),
            ..UnitDef::default()
        };
        def.first_mana = Some(def.mana / 4);
        if row.is(flag::BUILDING) && base == kind && !is_scenery(kind) {
            self.make_building(kind, &mut def);
        } else {
            self.make_mobile(kind, &mut def);
        }
        if base == kind {
            self.arm(kind, &mut def);
        }
        self.teach(kind, &mut def);
        def
    }

    fn tags(&self, kind: Kind) -> Vec<String> {
        let (row, kind) = (self.row(kind), grounded(kind));
        let natures = [
            (flag::ORGANIC, "organic"),
            (flag::MECHANICAL, "mechanical"),
            (flag::ROBOTIC, "robotic"),
            (flag::HERO, "hero"),
        ];
        let natures = natures.into_iter().filter(|&(bit, _)| row.is(bit)).map(|(_, tag)| tag);
        let weapons = [false, true]
            .into_iter()
            .filter_map(|air| self.weapon_row(kind, air))
            .map(|it| it.upgrade);
        let boons = BOONS.iter().filter(|boon| boon.2.contains(&kind)).map(|boon| boon.0.0 as u8);
        let armour = Some(row.armour_upgrade).filter(|&it| u16::from(it) < upgrade::COUNT - 1);
        let shields = row.has_shields.then_some(upgrade::PLASMA_SHIELDS.0 as u8);
        let upgrades = weapons.chain(boons).chain(armour).chain(shields);
        let upgrades = upgrades.filter(|&it| usize::from(it) < self.tables.upgrades.len());
        let mut tags: Vec<_> =
            natures.chain(SIZES.get(usize::from(row.size)).copied()).map(String::from).collect();
        tags.extend(upgrades.map(upgrades::tag));
        tags.sort();
        tags.dedup();
        tags
    }

    fn make_building(&self, kind: Kind, def: &mut UnitDef) {
        let row = self.row(kind);
        let tiles = |row: &UnitRow| row.placement.map(|it| it.div_ceil(32).clamp(1, 8) as u8);
        [def.size, def.depth] = tiles(row);
        def.extents = Some(row.reach());
        def.grows = !row.is_terran() || row.is(flag::ADDON);
        (def.needs_cover, def.shuns_cover, def.spends_builder) =
            (row.is(flag::NEEDS_CREEP), !row.is_zerg(), row.is_zerg());
        def.powered_by = row.is(flag::NEEDS_PSI).then(|| named(PYLON));
        def.spreads = match kind {
            HATCHERY | LAIR | HIVE | CREEP_COLONY | SPORE_COLONY | SUNKEN_COLONY => creep::REACH,
            _ if def.needs_cover => def.size.div_ceil(2),
            _ => 0,
        };
        if row.is(flag::DEPOT) && kind != INFESTED_COMMAND_CENTER {
            def.depot = vec!["minerals".into(), "gas".into()];
        }
        let deposit = |resource: &str, amount, sealed, dregs| {
            Some(DepositDef {
                resource: resource.into(),
                slots: 1,
                amount,
                sealed,
                spills: dregs == 0,
                dregs,
            })
        };
        def.deposit = match kind {
            MINERAL_FIELD_1 | MINERAL_FIELD_2 | MINERAL_FIELD_3 => {
                deposit("minerals", 1500, false, 0)
            }
            VESPENE_GEYSER | REFINERY | EXTRACTOR | ASSIMILATOR => {
                deposit("gas", 5000, kind == VESPENE_GEYSER, 2)
            }
            _ => None,
        };
        if matches!(kind, REFINERY | EXTRACTOR | ASSIMILATOR) {
            def.founded_on = Some(named(VESPENE_GEYSER));
            [def.size, def.depth] = tiles(self.row(VESPENE_GEYSER));
        }
    }

    fn make_mobile(&self, kind: Kind, def: &mut UnitDef) {
        let row = self.row(kind);
        let [left, up, right, down] = row.reach();
        (def.size, def.speed) = (1, self.tables.speed_of(kind) as u8);
        if row.is(flag::FLYER) || is_lifted(kind) {
            def.realm = Realm::Air;
        } else {
            let narrowest = i32::from((left + right).min(up + down));
            def.girth = ((narrowest + CELL / 8) / (CELL / 4)).clamp(2, 4) as u8;
        }
        // What has no box is in nobody's way.
        let airy = matches!(
            kind,
            LARVA
                | SCARAB
                | INTERCEPTOR
                | NUCLEAR_MISSILE
                | SCANNER_SWEEP
                | MAP_REVEALER
                | DARK_SWARM
                | DISRUPTION_WEB
                | FLOOR_HATCH
        );
        let airy = airy || traps::KINDS.contains(&kind);
        def.extents = (!airy
            && !is_scenery(kind)
            && !row.is(flag::POWERUP)
            && !def.cloaked | row.is(flag::MOVES))
        .then(|| row.reach());
        if row.is(flag::WORKER) {
            // OpenBW's `order_MiningMinerals` and `order_HarvestGas`.
            let gather = |resource: &str, time, inside| GatherDef {
                resource: resource.into(),
                load: 8,
                time,
                inside,
                unloading: 0,
            };
            (def.gathers, def.only_builds) =
                (vec![gather("minerals", 75, false), gather("gas", 37, true)], !row.is_terran());
        }
        let hatches = |from| buttons(from).any(|button| button.deed == Deed::Become(kind));
        let shell = [(LARVA, EGG), (HYDRALISK, LURKER_EGG), (MUTALISK, COCOON)]
            .into_iter()
            .find(|&(from, _)| hatches(from));
        def.morph = shell.map(|(from, shell)| MorphDef {
            shell: named(shell),
            brood: 1 + u8::from(row.is(flag::TWO_IN_AN_EGG)),
            reverts: from != LARVA,
        });
    }

    /// A carrier fights with its interceptors' weapon, a reaver with its scarabs', and a bunker is
    /// taken to be full of marines.
    fn weapon_row(&self, kind: Kind, air: bool) -> Option<&crate::tables::WeaponRow> {
        let armed = match kind {
            CARRIER | GANTRITHOR => INTERCEPTOR,
            REAVER | WARBRINGER => SCARAB,
            BUNKER => MARINE,
            _ => kind,
        };
        self.values.weapons.get(usize::from(self.tables.weapon_of(armed, air)?))
    }

    fn weapon(&self, kind: Kind, air: bool) -> Option<WeaponDef> {
        let (weapon, row) =
            (self.weapon_row(kind, air)?, self.row(self.tables.turret_of(kind).unwrap_or(kind)));
        let (sighted, hits) = (
            32 * u32::from(row.acquisition_range),
            if air { row.air_hits } else { row.ground_hits },
        );
        let (range, cooldown, hits) = match (kind, born_with(kind)) {
            (CARRIER | GANTRITHOR, _) => (sighted.max(256), hangar::PASS, 4),
            (REAVER | WARBRINGER, _) => (sighted.max(256), hangar::RELOAD, 1),
            (BUNKER, _) => (weapon.max_range + 32, weapon.cooldown.into(), 4),
            (_, Some(Boon::Range(more))) => {
                (weapon.max_range + more as u32, weapon.cooldown.into(), hits)
            }
            (_, Some(Boon::AirRange(more))) if air => {
                (weapon.max_range + more as u32, weapon.cooldown.into(), hits)
            }
            _ => (weapon.max_range, weapon.cooldown.into(), hits),
        };
        let units = |pixels: u32| (pixels.min(4096) * PIXEL as u32) as u16;
        let against = (0..)
            .zip(SIZES)
            .map(|(size, tag)| (tag.to_owned(), share(weapon.damage_type, size) as i16 - 100));
        Some(WeaponDef {
            damage: weapon.damage,
            step: weapon.bonus,
            hits: hits.max(weapon.factor).max(1),
            range: units(range.max(LEAST_RANGE)),
            least_range: units(weapon.min_range),
            notice: units(sighted.max(range)),
            cooldown,
            hits_air: air,
            spares_land: air,
            bonus: against.filter(|&(_, percent)| percent != 0).collect(),
            splash: units(weapon.outer_splash.into()),
            ..WeaponDef::default()
        })
    }

    fn arm(&self, kind: Kind, def: &mut UnitDef) {
        let same = self.tables.weapon_of(kind, false) == self.tables.weapon_of(kind, true);
        (def.weapon, def.air_weapon) = match (self.weapon(kind, false), self.weapon(kind, true)) {
            (Some(ground), Some(air)) => {
                (Some(WeaponDef { hits_air: true, ..ground }), (!same).then_some(air))
            }
            (ground, air) => (ground.or(air), None),
        };
    }

    /// What its buttons let it make, research and use.
    fn teach(&self, kind: Kind, def: &mut UnitDef) {
        let tables = self.tables;
        let exists = |kind| tables.is_expanded() || !is_expansion(kind);
        let listed = |it: UpgradeId| match it.0.checked_sub(upgrade::COUNT) {
            Some(row) => usize::from(row) < tables.techs.len(),
            None => usize::from(it.0) < tables.upgrades.len(),
        };
        // A hatchery offers all that its larvae can become.
        let brood =
            buttons(LARVA).filter(|_| matches!(kind, HATCHERY | LAIR | HIVE)).map(|button| {
                match button.deed {
                    Deed::Become(kind) => Deed::Train(kind),
                    other => other,
                }
            });
        for deed in brood.chain(buttons(kind).map(|button| button.deed)) {
            match deed {
                Deed::Build(kind) if exists(kind) => def.builds.push(named(kind)),
                Deed::Train(kind) if exists(kind) => def.trains.push(named(kind)),
                Deed::Become(kind) if exists(kind) => def.becomes.push(named(kind)),
                Deed::Research(first) if listed(first) => {
                    let mut last = &self.upgrades[usize::from(first.0)].id;
                    def.researches.push(last.as_str().into());
                    for level in &self.upgrades[usize::from(upgrade::COUNT + tech::COUNT)..] {
                        if level.after.as_ref().is_some_and(|after| after.name == *last) {
                            def.researches.push(level.id.as_str().into());
                            last = &level.id;
                        }
                    }
                }
                Deed::Use(used) if spell(used).is_some_and(|it| it.tech.is_none_or(listed)) => {
                    let innate = if used.0 < ability::COUNT { "" } else { "innate_" };
                    def.abilities.push(Named::from(
                        format!("{innate}{}", ability::id(used.0 % ability::COUNT)).as_str(),
                    ));
                }
                _ => {}
            }
        }
    }
}
