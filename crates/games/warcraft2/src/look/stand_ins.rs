//! With no install, Marches' art under this game's names.

use std::sync::Arc;

use muster_formats::grp::{Frame, Grp};
use muster_formats::text;
use muster_map::Climate;
use muster_runtime::lent::FOLDER;
use muster_vfs::FileSystem;
use muster_view::art::{Clip, Rgb, Sheet, distance_between};
use muster_view::face::Assets;
use muster_view::look::{Look, Scenery};
use muster_view::{scene::Colours, skin::Skin};

use super::{COLOURS, buttons::LORE, cast, effects::EFFECTS, sheets::wall_clips, sketches};

/// Without Marches' name over the menu.
pub fn skin(files: &FileSystem) -> muster_vfs::Result<Skin> {
    let skin = files.open(&format!("{FOLDER}{}", Skin::PATH))?.decode(text::parse_ron)?;
    Ok(Skin { logo: String::new(), ..skin })
}

pub fn look(assets: Assets, climate: Climate) -> Result<Look, String> {
    let files = assets.clone();
    let mut look = Look::read(Arc::new(move |path| files(&format!("{FOLDER}{path}"))), climate)?;
    let sketched = sketch(&mut look)?;
    look.assets = assets;
    let art = &mut look.art;
    let mut paths: Vec<_> = art.sheets.values_mut().map(|sheet| &mut sheet.file).collect();
    paths.extend([&mut art.palette.file, &mut art.portraits.file]);
    if let Scenery::Layered(tileset) = &mut look.scenery {
        paths.extend([&mut tileset.tiles, &mut tileset.props, &mut tileset.palette.file]);
    }
    paths.into_iter().for_each(|path| path.insert_str(0, FOLDER));
    art.sheets.extend(sketched);
    art.team_colours.sort_by_key(|team| COLOURS.iter().position(|name| *name == team.name));

    // Some of Marches' ids are this game's too, for other things.
    let lent = art.clone();
    let kinds = cast::kinds().map(|(id, _, stand_in)| (id, stand_in));
    for (id, stand_in) in kinds.clone() {
        art.sheets.extend(lent.sheets.get(stand_in).map(|sheet| (id.into(), sheet.clone())));
        art.portraits.frames.extend(lent.portraits.frames.get(stand_in).map(|&it| (id.into(), it)));
    }
    let orders = [("attack_ground", "attack")];
    for (id, stand_in) in LORE.iter().map(|it| (it.0, it.4)).chain(kinds).chain(orders) {
        art.icons.frames.extend(lent.icons.frames.get(stand_in).map(|&icon| (id.into(), icon)));
    }
    for effect in EFFECTS {
        let Some(mut sheet) = lent.sheets.get(effect.stand_in).cloned() else { continue };
        sheet.clips = sheet.clips.into_values().map(|it| (effect.clips[0].0.into(), it)).collect();
        art.sheets.insert(effect.id.into(), sheet.clone());
        art.sheets.insert(format!("status/{}", effect.id), sheet);
    }
    Ok(look)
}

/// Draws what Marches has nothing like, and returns the sheets.
fn sketch(look: &mut Look) -> Result<[(String, Sheet); 2], String> {
    let colours = look.colours(&look.art.palette)?;
    let team = look.art.palette.roles.team.clone();
    let frame = |width: u16, height: u16, paint: &dyn Fn(i32, i32) -> Option<Rgb>| {
        let places = (0..height.into()).flat_map(|y| (0..width.into()).map(move |x| (x, y)));
        let pixels = places.map(|(x, y)| paint(x, y).map(|it| nearest(&colours, &team, it)));
        Frame::cropped(width, &pixels.collect::<Vec<_>>())
    };
    let wall =
        |number: u8| frame(32, 40, &|x, y| sketches::wall(number % 16, number >= 16, x, y - 8));
    let walls = Grp { width: 32, height: 40, frames: (0..32).map(wall).collect() };
    let slick = frame(96, 96, &|x, y| sketches::slick(x - 48, y - 48));
    let mut icons = look.sheet(&look.art.icons.file)?.into_owned();
    let pictures: [(&str, &dyn Fn(i32, i32) -> Option<Rgb>); 3] = [
        ("oil", &|x, y| sketches::drop_of_oil(x - 23, y - 23)),
        ("oil_patch", &|x, y| sketches::drop_of_oil(x - 23, y - 23)),
        ("wall", &|x, y| sketches::wall(0b1010, false, (x + 9) % 32, y - 6)),
    ];
    for (name, paint) in pictures {
        look.art.icons.frames.insert(name.into(), icons.frames.len() as u16);
        icons.frames.push(frame(icons.width, icons.height, paint));
    }
    look.art.icons.file = "made/icons".into();
    let slick = Grp { width: 96, height: 96, frames: vec![slick] };
    let made = [("made/icons", icons), ("made/wall", walls), ("made/oil_patch", slick)];
    look.made.extend(made.map(|(name, sheet)| (name.to_owned(), sheet)));
    let still = [("idle".into(), Clip { steps: 1, facings: 1, ..Clip::default() })].into();
    Ok([("wall", (16, 24), wall_clips()), ("oil_patch", (48, 48), still)].map(
        |(id, origin, clips)| {
            (id.into(), Sheet { file: format!("made/{id}"), origin, height: 16, clips })
        },
    ))
}

/// Among the indices that are only a colour.
fn nearest(colours: &Colours, team: &[(u8, u8)], wanted: Rgb) -> u8 {
    let plain = |&index: &u8| colours.shadow != Some(index) && team.iter().all(|it| it.0 != index);
    let distance = |&index: &u8| distance_between(colours.by_index[usize::from(index)], wanted);
    (1..=u8::MAX).filter(plain).min_by_key(distance).unwrap_or(0)
}
