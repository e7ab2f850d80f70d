//! StarCraft's mock install, dressed in Marches' art and sound and packed as the retail game is.

mod cel;
mod console;
mod icons;
mod minerals;
mod sprites;

use std::collections::BTreeMap;

use anyhow::Result;
use muster_starcraft::mock;
use muster_vfs::mock::{installer, mpq};
use muster_view::sound::Sounds;

use super::{Files, wav};
use crate::oven::Oven;
use sprites::Wardrobe;

const BROOD_WAR_TILESETS: [&str; 3] = ["tileset/desert", "tileset/ice", "tileset/twilight"];
/// Each piece of the retail music, and the piece of Marches that it holds.
const MUSIC: [(&str, &str); 4] =
    [("title", "menu"), ("terran1", "crown"), ("zerg1", "briar"), ("protoss1", "menu")];

pub fn install(disc: bool) -> Result<Files> {
    let oven = Oven::new(Vec::new());
    let plain = mock::files();
    let read = |name: &str| Ok((name.to_owned(), plain.read(name)?));
    let mut files: BTreeMap<_, _> = mock::names().map(read).collect::<Result<_>>()?;
    let wardrobe = Wardrobe::open(&oven)?;
    files.extend(wardrobe.sprites()?);
    files.extend(icons::all(&wardrobe)?);
    files.extend(console::all(&oven)?);
    files.extend(sounds(&oven)?);

    let mut take = |starts: &[&str]| -> Files {
        files.extract_if(.., |name, _| starts.iter().any(|it| name.starts_with(it))).collect()
    };
    let (mut loose, mut cd) = (take(&["maps/"]), take(&["music/", "campaign/"]));
    let mut brood_war = take(&BROOD_WAR_TILESETS);
    let tables = files.iter().filter(|(name, _)| name.starts_with("arr/"));
    brood_war.extend(tables.map(|(name, bytes)| (name.clone(), bytes.clone())));
    let patch = vec![("rez/stat_txt.tbl".into(), files["rez/stat_txt.tbl"].clone())];
    let [original, brood_war, patch] =
        [files.into_iter().collect(), brood_war, patch].map(|files: Files| mpq(&files));
    if disc {
        cd.extend([
            ("files/stardat.mpq".into(), original),
            ("files/broodat.mpq".into(), brood_war),
        ]);
        loose.push(("INSTALL.EXE".into(), installer(&cd)));
    } else {
        let names =
            ["StarDat.mpq", "BrooDat.mpq", "patch_rt.mpq", "StarCraft.mpq"].map(String::from);
        loose.extend(names.into_iter().zip([original, brood_war, patch, mpq(&cd)]));
    }
    Ok(loose)
}

fn sounds(oven: &Oven) -> Result<Files> {
    let index: Sounds = oven.read_ron(Sounds::PATH)?;
    let effects = mock::effects().map(|(path, (effect, take))| {
        let takes = &index.effects[&effect];
        (path, takes[take as usize % takes.len()].clone())
    });
    let music =
        MUSIC.map(|(piece, ours)| (format!("music/{piece}.wav"), format!("music/{ours}.ogg")));
    effects
        .chain(music)
        .map(|(path, ours)| Ok((path, wav(&oven.read(&format!("sound/{ours}"))?)?)))
        .collect()
}
