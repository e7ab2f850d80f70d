//! Warcraft III's mock install, and the stand-ins that ship for when there is no install.

mod blp;
mod cast;
mod coats;
mod console;
mod ground;
mod icons;
mod mdx;
mod mesh;
mod rigging;
mod sounds;
mod workshop;

use anyhow::Result;
use muster_warcraft3::data::{Catalog, Edition};
use muster_warcraft3::look::stand_ins::{self, FOLDER};
use muster_warcraft3::mock::{self, interface};

use super::Files;
use crate::oven::Oven;
use workshop::Workshop;

const ICON: i32 = 64;
const SMALL_ICON: i32 = 48;

/// Laid out as patch 1.27 is.
pub fn install() -> Result<Files> {
    let mut shop = Workshop::default();
    let catalog = Catalog::load(&mock::files(), None, Edition::FrozenThrone)?;
    shop.objects(&catalog);
    shop.ground();
    shop.consoles(|path| format!("{path}.blp"));
    for (_, path, emblem) in interface::icons() {
        shop.picture(&path, &path, || icons::emblem(emblem, None, ICON));
    }
    let (mut plain, (sounds, music)) =
        (mock::contents(), sounds::all(&Oven::new(Vec::new()), &catalog)?);
    plain
        .iter_mut()
        .filter(|it| it.0 == interface::SKINS)
        .for_each(|it| it.1.extend(music.bytes()));
    let files = plain.into_iter().chain(shop.files).chain(sounds);
    let starts =
        |path: &str, starts: &[&str]| starts.iter().any(|it| path.to_lowercase().starts_with(it));
    let (loose, packed): (Files, Files) = files.partition(|it| starts(&it.0, &["maps"]));
    let expansion = [
        "terrainart/icecrown",
        "terrainart/outland",
        "terrainart/ruins",
        "terrainart/blackcitadel",
    ];
    let (expansion, original): (Files, Files) =
        packed.into_iter().partition(|it| starts(&it.0, &expansion));
    let copies = |start| original.iter().filter(|it| starts(&it.0, &[start])).cloned().collect();
    let (local, patch) = (copies("units/commandstrings"), copies("scripts"));
    let archives =
        [("War3", original), ("War3x", expansion), ("War3xLocal", local), ("War3Patch", patch)];
    let archives = archives.map(|(name, files)| (format!("{name}.mpq"), mock::pack(&files)));
    Ok(loose.into_iter().chain(archives).collect())
}

/// Writes the pack of stand-ins.
pub fn bake(oven: &Oven) -> Result<()> {
    let mut shop = Workshop::default();
    for design in cast::all() {
        shop.model(&format!("{FOLDER}/{}", design.name), &design, false, None);
        if ["unit", "building"].into_iter().flat_map(stand_ins::designs).any(|it| it == design.name)
        {
            let path = stand_ins::picture(design.name);
            shop.picture(&path, &path, || icons::likeness(&design, "", SMALL_ICON));
        }
    }
    for emblem in icons::emblems() {
        let path = stand_ins::picture(emblem);
        shop.picture(&path, &path, || icons::emblem(emblem, None, SMALL_ICON));
    }
    for emblem in stand_ins::designs("icon") {
        for (number, backdrop) in icons::BACKDROPS.into_iter().enumerate() {
            let path = stand_ins::picture(&format!("{emblem}{number}"));
            shop.picture(&path, &path, || icons::emblem(emblem, Some(backdrop), SMALL_ICON));
        }
    }
    for surface in ground::surfaces() {
        let varied = ["dirt", "grass"].contains(&surface);
        shop.picture(&format!("{FOLDER}/Ground/{surface}.blp"), surface, || {
            ground::atlas(surface, varied)
        });
    }
    shop.picture(stand_ins::CLIFF, "cliff", ground::cliff);
    shop.picture(stand_ins::WATER, "water", || ground::water(0.));
    shop.consoles(|path| stand_ins::picture(muster_vfs::name::base(path)));
    let files = Vec::from_iter(shop.files);
    oven.write("../warcraft3/stand-ins.pk3", &muster_vfs::mock::pk3(&files))
}
