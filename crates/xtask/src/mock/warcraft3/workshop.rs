//! Draws models, textures and icons under the paths that the game asks for.

use std::collections::BTreeMap;

use muster_warcraft3::data::{Catalog, Id, Sort};
use muster_warcraft3::look::stand_ins::{self, Role};
use muster_warcraft3::mock::{interface, scenery::WATER_FRAMES};

use super::cast::{self, Design};
use super::coats::Coat;
use super::{ICON, blp, console, ground, icons, mdx};
use crate::art::palette::{LEAF, PINE, RUSSET, STEEL, VIOLET};
use crate::studio::Grain;

/// The columns of the profiles that name models.
const EFFECTS: [&str; 6] =
    ["Missileart", "Targetart", "Casterart", "Effectart", "Specialart", "Areaeffectart"];

/// Files by their paths in lower case. What many paths share is made once.
#[derive(Default)]
pub struct Workshop {
    pub files: BTreeMap<String, Vec<u8>>,
    made: BTreeMap<String, Vec<u8>>,
}

impl Workshop {
    fn put(&mut self, path: &str, key: &str, make: impl FnOnce(&mut Self) -> Vec<u8>) {
        if !self.made.contains_key(key) {
            let bytes = make(self);
            self.made.insert(key.into(), bytes);
        }
        self.files.insert(muster_vfs::name::fold(path), self.made[key].clone());
    }

    pub fn picture(&mut self, path: &str, key: &str, draw: impl FnOnce() -> image::RgbaImage) {
        self.put(path, &format!("{key}.blp"), |_| blp::encode(&draw()));
    }

    pub fn model(&mut self, path: &str, design: &Design, portrait: bool, leaves: Option<u32>) {
        self.put(
            &format!("{path}.mdx"),
            &format!("{} {portrait} {leaves:?}", design.name),
            |shop| {
                let (bytes, coats) = mdx::Film { leaves, ..design.film(portrait) }.encode();
                coats
                    .iter()
                    .for_each(|coat| shop.picture(&coat.path(), &coat.path(), || coat.picture()));
                bytes
            },
        );
    }

    pub fn consoles(&mut self, rename: fn(&str) -> String) {
        for race in interface::RACES {
            for ((_, path), texture) in interface::console(race).zip(console::textures(race)) {
                self.picture(&rename(&path), &path, || texture);
            }
        }
    }

    pub fn ground(&mut self) {
        for tile in stand_ins::tiles() {
            let path = format!("TerrainArt/{}/{}.blp", tile.folder, tile.file);
            self.picture(&path, tile.surface, || ground::atlas(tile.surface, true));
            let set =
                tile.file.split('_').next().filter(|_| tile.file.contains('_')).unwrap_or("G");
            self.picture(&format!("TerrainArt/Blight/{set}_Blight.blp"), "blight", || {
                ground::atlas("blight", true)
            });
        }
        (0..2).for_each(|it| {
            self.picture(
                &format!("ReplaceableTextures/Cliff/Cliff{it}.blp"),
                "cliff",
                ground::cliff,
            )
        });
        for frame in 0..WATER_FRAMES {
            let path = format!("ReplaceableTextures/Water/Water{frame:02}.blp");
            self.picture(&path, &path, || ground::water(frame as f32 / WATER_FRAMES as f32));
        }
    }

    /// Draws whatever the sheets name.
    pub fn objects(&mut self, catalog: &Catalog) {
        let cast = cast::all();
        let design = |path: &str, id: Id, role| {
            let name = stand_ins::design(path, id, role);
            cast.iter().find(|it| it.name == name).expect("every design is drawn")
        };
        let bare = |path: &str| path.trim_end_matches(".mdl").to_owned();
        for (sort, row) in
            Sort::ALL.into_iter().flat_map(|sort| catalog.all(sort).map(move |row| (sort, row)))
        {
            let (file, icon) = (bare(row.text("file")), row.item("Art", 0));
            match sort {
                Sort::Unit => {
                    let (design, props) =
                        (design(&file, row.id, stand_ins::role_of(row)), row.text("Animprops"));
                    self.model(&file, design, false, None);
                    if design.is_unit() {
                        self.model(&format!("{file}_portrait"), design, true, None);
                    }
                    self.picture(icon, &format!("{} {props}", design.name), || {
                        icons::likeness(design, props, ICON)
                    });
                }
                Sort::Destructable | Sort::Doodad => {
                    let leaves = row.has("texID").then(|| row.int("texID") as u32);
                    let count = row.int("numVar");
                    for number in 0..count {
                        let path = if count > 1 { format!("{file}{number}") } else { file.clone() };
                        self.model(
                            &path,
                            design(&file, Id::default(), Role::Scenery),
                            false,
                            leaves,
                        );
                    }
                    if leaves.is_some() {
                        let ramp = match design(&file, row.id, Role::Scenery).name {
                            "snowtree" => (STEEL, 1),
                            "ashentree" => (PINE, 0),
                            "falltree" => (RUSSET, 0),
                            "shroomtree" => (VIOLET, 0),
                            _ => (LEAF, -1),
                        };
                        let coat = Coat::Grained(ramp.0, Grain::Leaves, ramp.1);
                        self.picture(&format!("{}.blp", row.text("texFile")), &coat.path(), || {
                            coat.picture()
                        });
                    }
                }
                _ => {
                    let (emblem, backdrop) =
                        (stand_ins::emblem(sort, row), stand_ins::backdrop(row.id));
                    for icon in ["Art", "Unart", "Researchart", "Buffart"]
                        .into_iter()
                        .flat_map(|it| row.list(it))
                    {
                        self.picture(icon, &format!("{emblem} {backdrop}"), || {
                            icons::emblem(emblem, Some(icons::BACKDROPS[backdrop]), ICON)
                        });
                    }
                    if sort == Sort::Item {
                        self.model(&file, design(&file, row.id, Role::Item), false, None);
                    }
                }
            }
            for path in EFFECTS.into_iter().flat_map(|column| row.list(column)) {
                self.model(&bare(path), design(path, row.id, Role::Effect), false, None);
            }
        }
    }
}
