//! The models of shots, spells, buffs and fires.

use std::{collections::BTreeMap, sync::OnceLock};

use glam::Vec3;
use muster_mechanics::Rules;
use muster_view::diorama::{Guise, Occasion};

use super::depot::Depot;
use crate::data::{Catalog, Id, Row};
use crate::look::stand_ins::{self, Role};
use crate::rulebook::id_in;

const RALLY: &str = "UI\\Feedback\\RallyPoint\\RallyPoint.mdx";
/// By race, the start of the names of the fires on a building.
const FIRES: [(&str, &str); 2] =
    [("undead", "UndeadBuildingFire\\UndeadLarge"), ("nightelf", "NightElfBuildingFire\\ElfLarge")];

pub struct Effects {
    rules: Rules,
    catalog: Catalog,
    /// Each is worked out when first wanted.
    all: BTreeMap<Occasion, OnceLock<Vec<Guise>>>,
}

pub fn guise(depot: &Depot, path: &str, id: Id, role: Role) -> Guise {
    Guise::new(&depot.model(path, &[], id, role))
}

/// The models of a column such as `Targetart`, each on its point. One model may serve several.
pub fn listed(depot: &Depot, row: Row, prefix: &str) -> Vec<Guise> {
    let (art, attach) = (format!("{prefix}art"), format!("{prefix}attach"));
    let models = row.list(&art).count();
    let count = if models == 0 { 0 } else { row.int(&format!("{attach}count")).clamp(1, 6) };
    let worn = (0..count as usize).map(|at| {
        let point = if at == 0 { attach.clone() } else { format!("{attach}{at}") };
        let point = row.list(&point).collect::<Vec<_>>().join(" ");
        let point = if point.is_empty() { "origin".into() } else { point.into() };
        Guise { point, ..guise(depot, row.item(&art, at), row.id, Role::Effect) }
    });
    worn.collect()
}

impl Effects {
    pub fn new(rules: Rules, catalog: Catalog) -> Effects {
        let up_to = |count: usize| 0..count as u16;
        let kinds = up_to(rules.units.len()).flat_map(|kind| {
            let shot = |at_air| Occasion::Shot { kind, at_air };
            [shot(false), shot(true), Occasion::Burning(kind)]
        });
        let all = kinds.chain(up_to(rules.statuses.len()).map(Occasion::Status));
        let all =
            all.chain(up_to(rules.hazards.len()).map(Occasion::Hazard)).chain([Occasion::Rally]);
        Effects { all: all.map(|it| (it, OnceLock::new())).collect(), rules, catalog }
    }

    pub fn get(&self, occasion: Occasion, depot: &Depot) -> &[Guise] {
        self.all.get(&occasion).map_or(&[], |it| it.get_or_init(|| self.find(occasion, depot)))
    }

    fn find(&self, occasion: Occasion, depot: &Depot) -> Vec<Guise> {
        let (rules, catalog) = (&self.rules, &self.catalog);
        let unit = |kind: u16| catalog.unit(id_in(&rules.units[usize::from(kind)].id));
        match occasion {
            Occasion::Shot { kind, at_air } => {
                let def = &rules.units[usize::from(kind)];
                let weapon = def.air_weapon.as_ref().filter(|_| at_air).or(def.weapon.as_ref());
                let missile = weapon.and_then(|it| it.missile.as_ref()).into_iter();
                missile.map(|it| guise(depot, &it.id, unit(kind).id, Role::Missile)).collect()
            }
            Occasion::Status(at) => {
                listed(depot, catalog.buff(id_in(&rules.statuses[usize::from(at)].id)), "Target")
            }
            Occasion::Hazard(at) => {
                listed(depot, catalog.ability(id_in(&rules.hazards[usize::from(at)].id)), "Missile")
            }
            Occasion::Burning(kind) => {
                let row = unit(kind);
                let own = FIRES.iter().find(|it| it.0 == row.text("race"));
                let start = own.map_or("LargeBuildingFire\\Large", |it| it.1);
                let fires = [2, 1, 0].map(|number| {
                    let fire = guise(
                        depot,
                        &format!("Environment\\{start}BuildingFire{number}"),
                        row.id,
                        Role::Effect,
                    );
                    let stands_in = fire.model.starts_with(stand_ins::FOLDER);
                    Guise { scale: Vec3::splat(if stands_in { 1.8 } else { 1.0 }), ..fire }
                });
                fires.into()
            }
            Occasion::Rally => {
                depot.has(RALLY, "mdx").then(|| Guise::new(RALLY)).into_iter().collect()
            }
        }
    }
}
