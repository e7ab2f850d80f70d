//! From an ability's row to its recipe, by the row's `code`. A map's own abilities keep the code of
//! those that they were made from, and so need nothing more.
//!
//! `a` to `f` are the row's `DataA` to `DataF`, whose meanings differ from code to code.

mod draft;
mod elves;
mod goods;
mod human;
mod neutral;
mod orc;
mod parts;
mod phrases;
mod tavern;
mod undead;

pub use draft::Draft;

use super::Recipe;
use crate::{
    data::{Id, Row},
    space::{TICKS, UNIT},
};

type Writer = fn(&Draft) -> Recipe;
/// The codes that work alike, and how.
type Table = &'static [(&'static str, Writer)];

const TABLES: [Table; 7] = [
    human::TABLE,
    orc::TABLE,
    undead::TABLE,
    elves::TABLE,
    neutral::TABLE,
    tavern::TABLE,
    goods::TABLE,
];

const AUTOCAST: &str = "Ahea Anhe Ainf Aslo Asps Ablo Acrs Arai AUcb Avng AUfu Aweb Arpl Arpm Aadm Afae \
    Apsh Ambt Amel AHfa AHca ANba Afak Afzy ANpa AEpa Arpb";
/// Shops, holds, research, creeps and scripts carry these out, or they only show something.
const ELSEWHERE: &str = "Aloa Adro Adri Achd Aneu Aall Apit Asid Asud Aawa Arev Advc Amtc Agyb Asth Amgl Aimp \
    Arbr Aspa Alit Asph Acor Amov Aatk Asac ARal Aalr Awrp ACsp Atwa Attu";

/// All that have a recipe.
#[cfg(test)]
pub fn codes() -> impl Iterator<Item = Id> {
    TABLES.into_iter().flatten().flat_map(|(codes, _)| codes.split(' ').map(Id::of))
}

fn lists(codes: &str, code: Id) -> bool {
    codes.split(' ').any(|it| it.as_bytes() == code.0)
}

pub fn find(code: Id) -> Option<Writer> {
    TABLES.into_iter().flatten().find(|(codes, _)| lists(codes, code)).map(|&(_, writer)| writer)
}

pub fn autocasts(code: Id) -> bool {
    lists(AUTOCAST, code)
}

pub fn code_of(row: Row) -> Id {
    row.first_id("code").unwrap_or(row.base())
}

/// The creeps' copies of abilities keep the requirements of the originals, and are marked to ignore them.
pub fn heeds_requirements(row: Row) -> bool {
    row.text("checkDep") != "0"
}

pub fn is_lacking(row: Row) -> bool {
    let code = code_of(row);
    find(code).is_none() && !lists(ELSEWHERE, code) && !lists(crate::races::CODES, code)
}

/// Of thousandths of a second. Only nothing makes none, which often stands for "for ever".
pub fn ticks(milli: i32) -> u32 {
    ((milli.max(0) as u32 + 25) / (1000 / TICKS)).max((milli > 0).into())
}

/// Of thousandths of a world unit.
pub fn length(milli: i32) -> i32 {
    (milli / (1000 / UNIT)).clamp(0, 1 << 19)
}

/// The name of the order that uses an ability, or that turns it off if it is `active`.
pub fn order_of(row: Row<'_>, active: bool) -> &str {
    // The profiles leave these out, and the game knows them all the same.
    const UNLISTED: &str = "AHdr=drain Acri=cripple Acyc=cyclone Afae=faeriefire Arej=rejuvination \
        Aast=ancestralspirit Advm=devourmagic ANab=acidbomb ANso=soulburn ANfd=fingerofdeath ANfb=firebolt \
        AHca=coldarrows ANcr=chemicalrage ANlm=lavamonster ANtm=transmute ANvc=volcano";
    let mut unlisted = UNLISTED.split(' ').filter_map(|pair| pair.split_once('='));
    match unlisted.find(|(code, _)| lists(code, code_of(row))) {
        _ if code_of(row) == Id::of("ANcl") && row.has("DataF") => row.text("DataF"),
        _ if code_of(row) == Id::of("ANms") => {
            row.text(if active { "Orderoff" } else { "Orderon" })
        }
        Some((_, name)) if !row.has("Order") => name,
        _ => row.text(if active { "Unorder" } else { "Order" }),
    }
}
