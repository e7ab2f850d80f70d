//! The icons of the card and the counters, and the wireframes.

use anyhow::Result;
use glam::{IVec2, Vec2, Vec3};
use muster_formats::grp::{self, Frame, Grp};
use muster_starcraft::mock::{self, Picture};
use muster_starcraft::tables::{Tables, UnitRow};

use super::cel::{Cel, Ink, frame};
use super::minerals;
use super::sprites::{Wardrobe, index};
use crate::mock::Files;

/// The frames of `cmdicons.grp` after the units' that have a like among Marches' icons.
const ORDERS: [(&str, &[u16]); 17] = [
    ("move", &[228]),
    ("stop", &[229]),
    ("attack", &[230]),
    ("gather", &[231]),
    ("repair", &[232]),
    ("return", &[233, 309]),
    ("build", &[234, 257, 272]),
    ("build_advanced", &[235, 258, 273]),
    ("cancel", &[236]),
    ("patrol", &[254]),
    ("hold", &[255]),
    ("rally", &[286]),
    ("unload", &[282, 283, 312]),
    ("deep_roots", &[259, 260]),
    ("windlass", &[245, 246]),
    ("steel_2", &[288, 289, 290, 299, 300, 301, 305, 306]),
    ("plate_2", &[291, 292, 293, 297, 298, 303, 304, 310]),
];
const SPELLS: [&str; 7] =
    ["ward", "sunfire", "frenzy", "entangle", "mend", "spore_cloud", "thorns_3"];

pub fn all(wardrobe: &Wardrobe) -> Result<Files> {
    let tables = Tables::load(&mock::files())?;
    let picture = |unit: &UnitRow| -> Option<&Picture> {
        let image = tables.image_of_sprite(tables.flingies[usize::from(unit.flingy)].sprite)?;
        mock::pictures().get(&tables.image(image)?.grp.into())
    };
    let units = tables
        .units
        .iter()
        .map(|unit| (unit, picture(unit).map(|it| wardrobe.likeness(it)).unwrap_or_default()));
    let units: Vec<_> = units.collect();
    let ours = |name: &str| {
        let icons = &wardrobe.art.icons;
        Cel::of(
            &wardrobe.sheets[&icons.file].frames[usize::from(icons.frames[name])],
            IVec2::ZERO,
            &wardrobe.ours,
        )
    };
    let orders = (units.len() as u16..390).map(|number| {
        let like = ORDERS.iter().find(|(_, numbers)| numbers.contains(&number));
        ours(like.map_or(SPELLS[usize::from(number) % SPELLS.len()], |it| it.0)).fitted(38)
    });
    let icons = units.iter().map(|(_, cel)| cel.fitted(31)).chain(orders).map(|cel| icon(&cel));

    let gas = minerals::crater(Vec2::splat(12.0), Vec3::new(104.0, 220.0, 88.0)).scaled(2.0);
    let counters = [
        minerals::crystals(1).fitted(17),
        gas.fitted(34),
        ours("supply").fitted(16),
        ours("mend").fitted(16),
    ];
    let counters = [0, 1, 1, 1, 2, 2, 2, 3].map(|number| {
        frame(14, |place| {
            match counters[number].at(place).filter(|_| place.length_squared() < 56)? {
                Ink::Colour(colour) => Some(index(colour)),
                other => Some(index(Vec3::splat(other.light() * 255.0))),
            }
        })
    });
    let wireframes = units.iter().map(|(unit, cel)| wireframe(&cel.fitted(56), unit));
    let sheets = [
        ("unit/cmdbtns/cmdicons.grp", (36, 34), icons.collect()),
        ("game/icons.grp", (14, 14), counters.into()),
        ("unit/wirefram/wirefram.grp", (64, 64), wireframes.collect()),
    ];
    let encoded = |(path, (width, height), frames): (&str, _, _)| {
        Ok((path.into(), grp::encode(&Grp { width, height, frames })?))
    };
    sheets.into_iter().map(encoded).collect()
}

/// In fifteen shades, of which 1 is the lightest.
fn icon(cel: &Cel) -> Frame {
    frame(32, |place| Some(15 - (cel.body_at(place)?.light() * 20.0).min(14.0) as u8))
}

/// Lines in four parts, or for the Zerg four layers, inside an outline for the shields.
fn wireframe(cel: &Cel, unit: &UnitRow) -> Frame {
    let light = |place| cel.body_at(place).map(Ink::light);
    frame(64, |place| {
        let ring = |far: i32| {
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|way| light(place + way * far))
        };
        let Some(own) = light(place) else {
            let far = (2..4).find(|&far| ring(far).iter().any(Option::is_some))?;
            return ring(1).iter().all(Option::is_none).then_some(190 + far as u8);
        };
        if unit.is_zerg() {
            return Some(219 - (own * 7.0).min(3.0) as u8);
        }
        let edge = ring(1).iter().any(|other| other.is_none_or(|other| own - other > 0.11));
        edge.then_some(208 + u8::from(place.x > 0) + 2 * u8::from(place.y > 0))
    })
}
