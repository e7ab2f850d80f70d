//! The places, keys, icons and tooltips of the buttons that the seat deals by itself.

use std::sync::Arc;

use muster_mechanics::{
    Rules,
    rules::{Kind, UpgradeId},
};
use muster_view::card::{Card, Place};
use muster_view::hud::CARD_COLUMNS;

use super::skins::{RACES, Skins};
use super::words::{Label, icon_of};
use crate::data::{Catalog, Row, Sort};
use crate::look::{stand_ins, steward::Herald};
use crate::races::Rite;
use crate::rulebook::{self, ability_of, id_of, upgrade_of};

/// The seat's name for each order, its section, and our own picture for it.
const ORDERS: [(&str, &str, &str); 11] = [
    ("move", "CmdMove", "move"),
    ("stop", "CmdStop", "stop"),
    ("hold", "CmdHoldPos", "hold"),
    ("attack", "CmdAttack", "attack"),
    ("attack_ground", "CmdAttackGround", "attack"),
    ("patrol", "CmdPatrol", "patrol"),
    ("rally", "CmdRally", "rally"),
    ("build", "CmdBuild", "build"),
    ("cancel", "CmdCancel", "cancel"),
    ("back", "CmdCancel", "cancel"),
    ("skill", "CmdSelectSkill", "skill"),
];
/// The orders that are abilities in the sheets, with the start of their columns and their codes.
pub const CHORES: [(&str, &str, &[&str]); 4] = [
    ("gather", "", &["Ahar", "Ahrl", "Awha", "Aaha"]),
    ("return", "Un", &["Ahar", "Ahrl"]),
    ("repair", "", &["Arep", "Aren", "Arst"]),
    ("unload", "", &["Adro"]),
];
/// Icons that are no button's, and their keys among the skins.
const SIGNS: [(&str, &str); 4] = [
    ("gold", "GoldIcon"),
    ("lumber", "LumberIcon"),
    ("supply", "SupplyIcon"),
    ("idle_worker", "IdlePeon"),
];

struct Dealer<'a> {
    card: Card,
    catalog: &'a Catalog,
    skins: &'a Skins,
}

impl Dealer<'_> {
    fn icon(&mut self, name: String, art: &str, ours: impl FnOnce() -> String) {
        let path = self.skins.picture("", art).unwrap_or_else(ours);
        self.card.icons.insert(name, path);
    }

    fn button(&mut self, name: String, label: Label, ours: impl FnOnce() -> String) {
        self.card.places.insert(name.clone(), label.place());
        self.card.words.insert(name.clone(), label.words(self.catalog));
        self.icon(name, label.cell("Art"), ours);
    }

    fn unit(&mut self, name: &str, row: Row) {
        self.button(name.into(), Label::of(row), || stand_ins::icon(Sort::Unit, row));
        for (order, prefix, codes) in CHORES {
            if let Some(row) = codes.iter().find_map(|code| ability_of(self.catalog, row, code)) {
                self.button(format!("{name}/{order}"), Label { row, prefix, level: 0 }, || {
                    stand_ins::picture(order)
                });
            }
        }
        // A burrow is emptied by an order of its own.
        if ability_of(self.catalog, row, "Astd").is_some() {
            self.card.places.insert(format!("{name}/unload"), Place::default());
        }
        let race = RACES.iter().find(|race| race.0 == row.text("race") && row.has("Builds"));
        let own = race.map(|race| self.catalog.section(&format!("CmdBuild{}", race.1)));
        if let Some(own) = own.filter(|own| own.has("Art")) {
            self.button(format!("{name}/build"), Label::of(own), || stand_ins::picture("build"));
        }
    }
}

pub fn deal(catalog: &Catalog, skins: &Skins, rules: &Rules) -> Card {
    let card = Card { columns: CARD_COLUMNS, steward: Some(Arc::new(Herald)), ..Card::default() };
    let mut dealer = Dealer { card, catalog, skins };
    for (name, section, ours) in ORDERS {
        dealer
            .button(name.into(), Label::of(catalog.section(section)), || stand_ins::picture(ours));
    }
    for (name, key) in SIGNS.into_iter().chain(CHORES.map(|chore| (chore.0, ""))) {
        dealer.icon(name.into(), key, || stand_ins::picture(name));
    }
    for (number, def) in (0..).zip(&rules.units) {
        dealer.unit(&def.id, catalog.unit(id_of(rules, Kind(number))));
        let rooted = rulebook::kind(rules, id_of(rules, Kind(number))).filter(|it| it.0 != number);
        dealer.card.sites.extend(rooted.map(|it| ((number, Rite::Root.ability().0), it.0)));
    }
    for (number, def) in (0..).zip(&rules.upgrades) {
        let (id, level) = upgrade_of(rules, UpgradeId(number));
        let (row, level) = (catalog.upgrade(id), usize::from(level.saturating_sub(1)));
        let label = Label { level, ..Label::of(row) };
        dealer.button(def.id.clone(), label, || stand_ins::icon(Sort::Upgrade, row));
    }
    let others = [(Sort::Item, ""), (Sort::Buff, "Buff")].into_iter();
    for (sort, prefix) in others.chain(["", "Un", "Research"].map(|it| (Sort::Ability, it))) {
        for row in catalog.all(sort) {
            let label = Label { row, prefix, level: 0 };
            dealer.icon(icon_of(sort, label), label.cell("Art"), || stand_ins::icon(sort, row));
        }
    }
    dealer.card
}
