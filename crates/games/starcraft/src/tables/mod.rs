//! The install's tables and scripts, as the simulation uses them.
//!
//! They are never saved. A save names them by [`Tables::fingerprint`].

mod rows;
mod speeds;

use std::{collections::BTreeMap, ops::Deref, sync::Arc};

use anyhow::{Result, bail, ensure};
use bevy_ecs::prelude::*;
use muster_formats::{
    dat,
    iscript::{self, Scripts},
    lo::{self, Points},
    tbl::{self, Strings},
};
use muster_mechanics::rules::Kind;
use muster_vfs::FileSystem;
pub use rows::{
    FlingyRow, ImageRow, OrderRow, SpriteRow, TechRow, UnitRow, UpgradeRow, WeaponRow, draw,
    explosion, flag,
};

use crate::ids::{unit, upgrade};

/// Cloning it is cheap.
#[derive(Resource, Clone)]
pub struct Tables(Arc<Contents>);

pub struct Contents {
    pub units: Vec<UnitRow>,
    pub weapons: Vec<WeaponRow>,
    pub flingies: Vec<FlingyRow>,
    pub sprites: Vec<SpriteRow>,
    pub images: Vec<ImageRow>,
    pub upgrades: Vec<UpgradeRow>,
    pub techs: Vec<TechRow>,
    pub orders: Vec<OrderRow>,
    pub scripts: Scripts,
    /// `stat_txt.tbl`: the names of things, and the texts of buttons.
    pub text: Strings,
    /// `images.tbl`: the files of pictures and overlays, inside `unit`.
    pub image_files: Strings,
    /// Of all that the simulation reads. Texts and pixels are no part of it.
    pub fingerprint: [u8; 32],
    /// By their numbers in `image_files`.
    overlays: BTreeMap<u16, Points>,
    frame_counts: BTreeMap<u16, u16>,
    speeds: Vec<i32>,
}

impl Deref for Tables {
    type Target = Contents;
    #[inline]
    fn deref(&self) -> &Contents {
        &self.0
    }
}

/// The lists of points that an image has, in the order in which scripts number them.
#[derive(Clone, Copy)]
pub enum Overlay {
    Attack,
    Damage,
    Special,
    Landing,
    LiftOff,
    Shield,
}

impl ImageRow {
    fn overlays(&self) -> [u16; 6] {
        [
            self.attack_overlay,
            self.damage_overlay,
            self.special_overlay,
            self.landing_overlay,
            self.lift_off_overlay,
            self.shield_overlay,
        ]
    }
}

impl Tables {
    pub fn load(files: &FileSystem) -> Result<Tables> {
        let mut hasher = blake3::Hasher::new();
        let mut table = |name: &str| {
            files.open(&format!("arr/{name}.dat"))?.decode(|bytes| {
                hasher.update(bytes);
                dat::decode(name, bytes)
            })
        };
        let mut contents = Contents {
            units: UnitRow::all(&table("units")?),
            weapons: WeaponRow::all(&table("weapons")?),
            flingies: FlingyRow::all(&table("flingy")?),
            sprites: SpriteRow::all(&table("sprites")?),
            images: ImageRow::all(&table("images")?),
            upgrades: UpgradeRow::all(&table("upgrades")?),
            techs: TechRow::all(&table("techdata")?),
            orders: OrderRow::all(&table("orders")?),
            scripts: files.open("scripts/iscript.bin")?.decode(|bytes| {
                hasher.update(bytes);
                iscript::decode(bytes)
            })?,
            text: files.open("rez/stat_txt.tbl")?.decode(tbl::decode)?,
            image_files: files.open("arr/images.tbl")?.decode(tbl::decode)?,
            fingerprint: [0; 32],
            overlays: BTreeMap::new(),
            frame_counts: BTreeMap::new(),
            speeds: Vec::new(),
        };
        contents.check()?;
        // A mod that also patches the program may make these ordinary buildings. The tech tree
        // here has no other way to build them.
        for addon in unit::ADDONS {
            contents.units[usize::from(addon.0)].flags |= flag::ADDON;
        }
        contents.speeds =
            (0..unit::COUNT).map(|row| speeds::nominal_speed(&contents, Kind(row))).collect();
        contents.measure_images(files, &mut hasher);
        contents.fingerprint = hasher.finalize().into();
        Ok(Tables(Arc::new(contents)))
    }
}

impl Contents {
    /// Makes sure of the references that are followed without asking.
    fn check(&self) -> Result<()> {
        let count = self.units.len();
        ensure!(count >= unit::COUNT.into(), "arr/units.dat has {count} rows, not {}", unit::COUNT);
        let flingies = self.flingies.len();
        let wrong = self.units.iter().position(|row| usize::from(row.flingy) >= flingies);
        if let Some(row) = wrong.filter(|&row| row < unit::COUNT.into()) {
            bail!("arr/units.dat: row {row} names no row of flingy.dat");
        }
        Ok(())
    }

    /// Reads what scripts ask of the pictures. An overlay that is missing sits at the centre.
    fn measure_images(&mut self, files: &FileSystem, hasher: &mut blake3::Hasher) {
        let open = |number: u16| {
            let name = self.image_files.get(usize::from(number).checked_sub(1)?)?;
            files.open(&format!("unit/{name}")).ok()
        };
        for image in &self.images {
            self.frame_counts.entry(image.grp).or_insert_with(|| {
                let start = open(image.grp).and_then(|file| file.read_up_to(0, 2).ok());
                let count = start.and_then(|bytes| bytes.try_into().ok()).unwrap_or([0; 2]);
                hasher.update(&count);
                u16::from_le_bytes(count) & 0x7FFF
            });
            for number in image.overlays() {
                self.overlays.entry(number).or_insert_with(|| {
                    let bytes = open(number).and_then(|file| file.read_all().ok());
                    hasher.update(bytes.as_deref().unwrap_or_default());
                    bytes.and_then(|bytes| lo::decode(&bytes).ok()).unwrap_or_default()
                });
            }
        }
    }

    /// Whether these are Brood War's tables, which have more rows.
    pub fn is_expanded(&self) -> bool {
        self.upgrades.len() >= upgrade::COUNT.into()
    }

    #[inline]
    pub fn unit(&self, kind: Kind) -> &UnitRow {
        &self.units[usize::from(unit::grounded(kind).0)]
    }

    #[inline]
    pub fn flingy_of(&self, kind: Kind) -> &FlingyRow {
        &self.flingies[usize::from(self.unit(kind).flingy)]
    }

    /// In position units for each frame, before any upgrade. A flying building goes a pixel.
    pub fn speed_of(&self, kind: Kind) -> i32 {
        self.speeds.get(usize::from(kind.0)).copied().unwrap_or(crate::sprite::PIXEL)
    }

    pub fn turret_of(&self, kind: Kind) -> Option<Kind> {
        let turret = Kind(self.unit(kind).subunit);
        (turret.0 < unit::COUNT && self.unit(turret).is(flag::TURRET)).then_some(turret)
    }

    /// The row of the weapon with which a unit or its turret strikes a flyer, or anything else.
    pub fn weapon_of(&self, kind: Kind, air: bool) -> Option<u8> {
        let row = self.unit(self.turret_of(kind).unwrap_or(kind));
        let weapon = if air { row.air_weapon } else { row.ground_weapon };
        self.weapon(weapon).map(|_| weapon)
    }

    pub fn weapon(&self, row: u8) -> Option<&WeaponRow> {
        self.weapons.get(usize::from(row))
    }

    #[inline]
    pub fn image(&self, row: u16) -> Option<&ImageRow> {
        self.images.get(usize::from(row))
    }

    /// The main image of a row of `sprites.dat`.
    pub fn image_of_sprite(&self, sprite: u16) -> Option<u16> {
        self.sprites.get(usize::from(sprite)).map(|row| row.image)
    }

    pub fn frame_count(&self, image: u16) -> u16 {
        self.image(image).and_then(|row| self.frame_counts.get(&row.grp)).copied().unwrap_or(0)
    }

    /// One of an image's six lists of points: an [`Overlay`], by number.
    pub fn points(&self, image: u16, list: usize) -> Option<&Points> {
        self.overlays.get(self.image(image)?.overlays().get(list)?)
    }

    /// The string that a table's `label` names, without its colour codes.
    pub fn label(&self, label: u16) -> Option<String> {
        let text = self.text.get(usize::from(label).checked_sub(1)?)?;
        Some(plain(&text)).filter(|text| !text.is_empty())
    }
}

/// A text without the game's codes for colour and alignment.
pub fn plain(text: &str) -> String {
    text.chars()
        .filter(|&letter| letter == '\n' || !letter.is_control())
        .collect::<String>()
        .trim()
        .into()
}
