//! A unit's numbers, as names and values.

use muster_math::CELL;
use muster_mechanics::{Rules, Stats, rules::UnitDef};

pub(super) type Figures = Vec<(String, String)>;

/// An amount of supply as it is shown. Where the rules count halves, a half counts as a whole.
pub(crate) fn supply(rules: &Rules, amount: impl Into<i32>) -> i32 {
    let amount = amount.into();
    if rules.policy.half_supply { (amount + 1) / 2 } else { amount }
}

/// For choosing what to make.
pub(super) fn of_kind(rules: &Rules, def: &UnitDef) -> Figures {
    let mut figures = vec![("Health".into(), def.health.to_string())];
    figures.extend((def.shields > 0).then(|| ("Shields".into(), def.shields.to_string())));
    figures.extend(of_unit(rules, def, None));
    let skyward = def.weapon.iter().filter(|weapon| weapon.hits_air);
    figures.extend(skyward.map(|_| ("Hits".into(), "flyers".into())));
    let bonuses = def.weapon.iter().flat_map(|weapon| &weapon.bonus);
    figures.extend(bonuses.map(|(tag, bonus)| (format!("Against {tag}"), format!("{bonus:+}%"))));
    figures
}

/// Each number of the kind, and what upgrades and spells have added to it.
pub(super) fn of_unit(rules: &Rules, def: &UnitDef, stats: Option<&Stats>) -> Figures {
    let mut figures = Figures::new();
    let mut add = |name: &str, base: i32, now: fn(&Stats) -> i32, scale: fn(i32) -> i32| {
        let (base, now) = (scale(base), scale(stats.map_or(base, now)));
        let value = if now == base { base.to_string() } else { format!("{base} {:+}", now - base) };
        figures.push((name.into(), value));
    };
    if let Some(weapon) = &def.weapon {
        add("Damage", weapon.damage.into(), |it| it.damage, |it| it);
        add("Range", weapon.range.into(), |it| it.range, |it| ((it + CELL / 2) / CELL).max(1));
    }
    add("Armour", def.armour.into(), |it| it.armour, |it| it);
    if !def.is_building() && stats.is_none_or(|it| it.speed > 0) {
        add("Speed", def.speed.into(), |it| it.speed, |it| it);
    }
    if def.feeds > 0 {
        figures.push(("Supply".into(), format!("+{}", supply(rules, def.feeds))));
    }
    figures
}
