//! Loads all that a match would show and play, without showing it.

use anyhow::{Error, Result};
use muster_formats::text;
use muster_map::Climate;
use muster_view::look::{Look, Scenery, beside};
use muster_view::{skin::Skin, sound::Sounds};

use crate::Shell;

impl Shell {
    pub fn check(&self) -> Result<()> {
        let files = self.game().files();
        self.game().rules()?;
        let look = self.game().look(self.session.as_ref().map(|open| open.current().world()))?;
        check_sprites(&look).map_err(Error::msg)?;
        // A look that is read from files has one for each climate.
        if matches!(look.scenery, Scenery::Layered(ref tileset) if tileset.tiles.starts_with("terrain/"))
        {
            for climate in Climate::ALL {
                let look = Look::read(look.assets.clone(), climate).map_err(Error::msg)?;
                check_sprites(&Look { art: Default::default(), ..look }).map_err(Error::msg)?;
            }
        }
        let mut others = Vec::new();
        for path in look.skins.values().map(String::as_str).chain([Skin::PATH]) {
            let skin: Skin = files.open(path)?.decode(text::parse_ron)?;
            others.extend(skin.files().map(|file| beside(path, file)));
        }
        let sounds: Sounds = files.open(Sounds::PATH)?.decode(text::parse_ron)?;
        let takes = sounds.effects.values().flatten().chain(sounds.themes.values());
        // Music may have to be synthesised, which is slow, so one piece speaks for a playlist.
        let takes = takes.chain(sounds.playlists.values().filter_map(|pieces| pieces.first()));
        others.extend(
            takes
                .chain([&sounds.menu])
                .filter(|file| !file.is_empty())
                .map(|file| beside(Sounds::PATH, file)),
        );

        // Only the window has decoders for these.
        others.iter().try_for_each(|file| files.read(file).map(drop))?;
        self.console.print(match &self.session {
            Some(session) => format!("{} loads", session.current().map().name),
            None => format!("{} loads", self.game().title()),
        });
        Ok(())
    }
}

fn check_sprites(look: &Look) -> Result<(), String> {
    let (art, named) = (&look.art, |file: &&str| !file.is_empty());
    let sheets = art.sheets.values().map(|sheet| &sheet.file);
    let sheets = sheets.chain([&art.icons.file, &art.portraits.file]).map(String::as_str);
    sheets
        .chain(look.scenery.sheets())
        .filter(named)
        .try_for_each(|it| look.sheet(it).map(drop))?;
    let palettes = [&art.palette].into_iter().chain(look.scenery.palette());
    palettes.filter(|it| named(&&*it.file)).try_for_each(|it| look.colours(it).map(drop))
}
