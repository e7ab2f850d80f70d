//! Reading one level of an ability's row.

use std::cell::RefCell;

use muster_mechanics::rules::StatusId;

use super::{code_of, length, ticks};
use crate::{
    abilities::{Effect, Gifts, Targets, grimoire::Buff, traits::MOST},
    data::{Catalog, Id, Row},
};

pub struct Draft<'a> {
    pub catalog: &'a Catalog,
    pub row: Row<'a>,
    pub level: u8,
    pub first_buff: usize,
    pub buffs: &'a RefCell<Vec<Buff>>,
}

macro_rules! columns {
    ($($name:ident: $type:ty = $read:expr, $column:literal;)*) => {$(
        pub(super) fn $name(&self) -> $type {
            $read(self.row.milli($column).clamp(-MOST, MOST))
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

    pub(super) fn id(&self, column: &str) -> Id {
        self.row.first_id(column).unwrap_or_default()
    }

    /// A share that is whole where its cell is blank, as Reign of Chaos has only four such columns.
    pub(super) fn share(&self, column: &str) -> i32 {
        if self.row.has(column) { self.row.milli(column).clamp(-MOST, MOST) } else { 1000 }
    }

    pub(super) fn is(&self, code: &str) -> bool {
        code_of(self.row) == Id::of(code)
    }

    pub(super) fn targets(&self) -> Targets {
        Targets::of(self.row.list("targs"))
    }

    pub(super) fn foes(&self) -> Targets {
        self.targets().or_foes()
    }

    pub(super) fn constant(&self, name: &str) -> i32 {
        self.catalog.constants().milli(name)
    }

    /// Under the first id of the row's `BuffID`.
    pub(super) fn buff(&self, good: bool, gifts: impl Into<Gifts>) -> Buff {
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

    pub(super) fn status(&self, buff: Buff) -> StatusId {
        let mut buffs = self.buffs.borrow_mut();
        buffs.push(buff);
        StatusId((self.first_buff + buffs.len() - 1) as u16)
    }

    /// For the row's durations.
    pub(super) fn put(&self, buff: Buff) -> Effect {
        Effect::Put { status: self.status(buff), time: self.time(), hero_time: self.hero_time() }
    }

    pub(super) fn put_for(&self, time: u32, buff: Buff) -> Effect {
        Effect::Put { status: self.status(buff), time: time.max(1), hero_time: 0 }
    }
}
