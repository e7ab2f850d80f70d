use serde_json::{Value, json};

use crate::{Asset, chk};

impl Asset {
    /// A short description, as a JSON object.
    pub fn facts(&self) -> Value {
        match self {
            Asset::Sprite(grp) => json!({
                "kind": "sprite", "width": grp.width, "height": grp.height,
                "frames": grp.frames.len(),
            }),
            Asset::Font(font) => json!({
                "kind": "font", "width": font.glyphs.width, "height": font.glyphs.height,
                "first": font.first, "frames": font.glyphs.frames.len(),
            }),
            Asset::Indexed(picture) => {
                json!({ "kind": "picture", "width": picture.width, "height": picture.height })
            }
            Asset::Texture(picture) => {
                json!({ "kind": "picture", "width": picture.width(), "height": picture.height() })
            }
            Asset::Palette(palette) => json!({ "kind": "palette", "colours": palette.0.len() }),
            Asset::Tileset(tileset) => json!({
                "kind": "tileset", "tiles": tileset.tile_count(), "groups": tileset.groups.len(),
            }),
            Asset::Sound(sound) => json!({
                "kind": "sound", "rate": sound.rate, "channels": sound.channels,
                "seconds": (sound.seconds() * 1000.0).round() / 1000.0,
            }),
            Asset::Video(video) => json!({
                "kind": "video", "frames": video.frames.len(), "millis": video.millis,
                "width": video.frames.first().map(|frame| frame.width),
                "height": video.frames.first().map(|frame| frame.height),
            }),
            Asset::Model(model) => json!({
                "kind": "model", "version": model.version,
                "sequences": Value::from_iter(model.sequences.iter().map(|each| each.name.text())),
                "geosets": model.geosets.len(), "bones": model.bones,
                "vertices": model.geosets.iter().map(|each| each.vertices().len()).sum::<usize>(),
                "textures": Value::from_iter(model.textures.iter().map(|each| each.path.text())),
                "emitters": model.model_emitters.len() + model.particle_emitters.len(),
                "ribbons": model.ribbon_emitters.len(),
            }),
            Asset::Strings(strings) => json!({ "kind": "strings", "strings": strings.count() }),
            Asset::Table(table) => {
                json!({ "kind": "table", "rows": table.rows, "columns": table.columns.len() })
            }
            Asset::Sheet(sheet) => {
                json!({ "kind": "sheet", "rows": sheet.rows(), "columns": sheet.row(1).count() })
            }
            Asset::Pud(map) => {
                let starts = map.units.iter().filter(|unit| unit.is_start());
                json!({
                    "kind": "map", "description": map.description, "width": map.width,
                    "height": map.height, "tileset": map.tileset as u8, "units": map.units.len(),
                    "starts": sorted(starts.map(|unit| (unit.owner, unit.x, unit.y))),
                })
            }
            Asset::Chk(map) => {
                let starts = map.units.iter().filter(|unit| unit.kind == chk::Unit::START);
                json!({
                    "kind": "map", "name": map.name, "description": map.description,
                    "width": map.width, "height": map.height, "tileset": map.tileset,
                    "units": map.units.len(), "triggers": map.triggers.len(),
                    "starts": sorted(starts.map(|unit| (unit.owner, unit.x, unit.y))),
                })
            }
            Asset::W3Map(map) => json!({
                "kind": "map", "name": map.text(&map.info.name),
                "author": map.text(&map.info.author),
                "width": map.ground.as_ref().map(|ground| ground.width),
                "height": map.ground.as_ref().map(|ground| ground.height),
                "tileset": map.ground.as_ref().map(|ground| ground.tileset),
                "doodads": map.doodads.len(), "units": map.units.len(),
                "players": map.info.players.len(),
                "faults": Value::from_iter(map.faults.iter().map(ToString::to_string)),
            }),
        }
    }
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items
}
