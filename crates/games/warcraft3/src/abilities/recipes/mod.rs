//! From an ability's row to its recipe, by the row's `code`. A map's own abilities keep the code of
//! those that they were made from, and so need nothing more.
//!
//! `a` to `f` are the row's `DataA` to `DataF`, whose meanings differ from code to code.

mod elves;
mod goods;
mod human;
mod neutral;
mod orc;
mod parts;
mod undead;

use std::cell::RefCell;

use muster_mechanics::rules::StatusId;

use super::{Effect, Gifts, Recipe, Targets, grimoire::Buff};
use crate::{
    data::{Catalog, Id, Row, Sort},
    space::{TICKS, UNIT},
};

type Writer = fn(&Draft) -> Recipe;
/// The codes that work alike, and how.
type Table = &'static [(&'static str, Writer)];

pub const TABLES: [Table; 6] =
    [human::TABLE, orc::TABLE, undead::TABLE, elves::TABLE, neutral::TABLE, goods::TABLE];

const AUTOCAST: &str = "Ahea Anhe Ainf Aslo Asps Ablo Acrs Arai AUcb Avng AUfu Aweb Arpl Arpm Aadm Afae \
    Apsh Ambt Amel AHfa AHca ANba Afak";
/// The rules of work, of shops and of research carry these out, or they only show something.
pub const ELSEWHERE: &str = "Ahar Ahrl Awha Aaha Arep Aren Arst Agld Abgm Aegm Aenc Artn Abli Ault Abun \
    Acar Aloa Adro Adri Achd Awan Aneu Aall Apit Asid Asud Aawa Arev Advc Amtc Agyb Asth Amgl Aimp Arbr \
    Aspa Alit Asph Acor Atol Amov Aatk Asac ARal Aalr";

pub fn codes(table: Table) -> impl Iterator<Item = &'static str> {
    table.iter().flat_map(|(codes, _)| codes.split(' '))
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

pub fn is_lacking(row: Row) -> bool {
    find(code_of(row)).is_none() && !lists(ELSEWHERE, code_of(row))
}

/// Each of some abilities that would do nothing, with its name.
pub fn lacking(catalog: &Catalog, abilities: impl IntoIterator<Item = Id>) -> Vec<(Id, String)> {
    let rows = abilities.into_iter().filter_map(|id| catalog.find(Sort::Ability, id));
    let lacking = rows.filter(|&row| is_lacking(row));
    let mut lacking: Vec<_> = lacking.map(|row| (row.id, row.text("Name").to_owned())).collect();
    lacking.sort_unstable();
    lacking.dedup();
    lacking
}

/// Of thousandths of a second.
pub fn ticks(milli: i32) -> u32 {
    (milli.max(0) as u32 + 25) / (1000 / TICKS)
}

/// Of thousandths of a world unit.
pub fn length(milli: i32) -> i32 {
    (milli / (1000 / UNIT)).clamp(0, 1 << 19)
}

/// One level of a row, as it is being read.
pub struct Draft<'a> {
    pub catalog: &'a Catalog,
    pub row: Row<'a>,
    pub level: u8,
    pub first_buff: usize,
    pub buffs: &'a RefCell<Vec<Buff>>,
}

macro_rules! columns {
    ($($name:ident: $type:ty = $read:expr, $column:literal;)*) => {$(
        fn $name(&self) -> $type {
            // So that no sum or product of two of them overflows by much.
            $read(self.row.milli($column).clamp(-1 << 30, 1 << 30))
        }
    )*};
}

impl Draft<'_> {
    columns! {
        a: i32 = i32::from, "DataA";
        b: i32 = i32::from, "DataB";
        c: i32 = i32::from, "DataC";
        d: i32 = i32::from, "DataD";
        e: i32 = i32::from, "DataE";
        f: i32 = i32::from, "DataF";
        area: i32 = length, "Area";
        range: i32 = length, "Rng";
        time: u32 = ticks, "Dur";
        hero_time: u32 = ticks, "HeroDur";
        casting: u32 = ticks, "Cast";
    }

    fn id(&self, column: &str) -> Id {
        self.row.first_id(column).unwrap_or_default()
    }

    fn targets(&self) -> Targets {
        Targets::of(self.row.list("targs"))
    }

    fn foes(&self) -> Targets {
        self.targets().or_foes()
    }

    fn constant(&self, name: &str) -> i32 {
        self.catalog.constants().milli(name)
    }

    /// Under the first id of the row's `BuffID`.
    fn buff(&self, good: bool, gifts: impl Into<Gifts>) -> Buff {
        Buff {
            id: self.row.first_id("BuffID").unwrap_or(self.row.id),
            ability: self.row.id,
            level: self.level,
            gifts: gifts.into(),
            good,
            magic: true,
            fragile: false,
            damage_per_second: 0,
            disguise: [None; 2],
        }
    }

    fn status(&self, buff: Buff) -> StatusId {
        let mut buffs = self.buffs.borrow_mut();
        buffs.push(buff);
        StatusId((self.first_buff + buffs.len() - 1) as u16)
    }

    /// For the row's durations.
    fn put(&self, buff: Buff) -> Effect {
        Effect::Put { status: self.status(buff), time: self.time(), hero_time: self.hero_time() }
    }

    fn put_for(&self, time: u32, buff: Buff) -> Effect {
        Effect::Put { status: self.status(buff), time: time.max(1), hero_time: 0 }
    }
}

/// The name of the order that uses an ability, or that turns it off if it is `active`.
pub fn order_of(row: Row<'_>, active: bool) -> &str {
    // The profiles leave these out, and the game knows them all the same.
    const UNLISTED: &str = "AHdr=drain Acri=cripple Acyc=cyclone Afae=faeriefire Arej=rejuvination \
        Aast=ancestralspirit Advm=devourmagic ANab=acidbomb ANso=soulburn ANfd=fingerofdeath ANfb=firebolt";
    let mut unlisted = UNLISTED.split(' ').filter_map(|pair| pair.split_once('='));
    match unlisted.find(|(code, _)| lists(code, code_of(row))) {
        _ if code_of(row) == Id::of("ANcl") && row.has("DataF") => row.text("DataF"),
        Some((_, name)) if !row.has("Order") => name,
        _ => row.text(if active { "Unorder" } else { "Order" }),
    }
}
