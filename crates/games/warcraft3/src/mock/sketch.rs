//! Writes a map from a picture of its tiles, as the editor would.

use std::fmt::Write;

use muster_formats::w3map::objects::KINDS;

use super::Files;

/// The slots of the neutral players in a map for twelve.
pub const HOSTILE: u8 = 12;
pub const PASSIVE: u8 = 15;
const TILE: i32 = 128;
const TEXTURES: &[u8] = b"LdrtLdroLdrgLrokLgrsLgrd";
const MELEE_START: [&str; 8] = [
    "StartingVisibility",
    "StartingHeroLimit",
    "GrantHeroItems",
    "StartingResources",
    "ClearExcessUnits",
    "StartingUnits",
    "StartingAI",
    "InitVictoryDefeat",
];

/// Places are in world units from the south-west corner.
#[derive(Clone, Default)]
pub struct Sketch {
    pub name: String,
    /// A character for the south-west corner of each tile, the north row first: `.` grass, `,` dirt,
    /// `T` a tree, `=` shallows, `~` deep water, `^` high ground, `A` a tree on it, `/` a ramp's foot
    /// and `\` its head.
    pub rows: Vec<String>,
    pub starts: Vec<[i32; 2]>,
    /// Each is an id, a slot and a place.
    pub units: Vec<(&'static str, u8, [i32; 2])>,
    /// Destructables and doodads, beside the trees.
    pub scenery: Vec<(&'static str, [i32; 2])>,
    /// Globals and functions, of which `Start` is called last in `main`. With none, it is a melee.
    pub script: Option<String>,
    /// More members.
    pub imports: Files,
}

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn reals(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&it| (it as f32).to_le_bytes()).collect()
}

fn placement(id: &str, variation: i32, [x, y]: [i32; 2], z: i32) -> Vec<u8> {
    let south = 270_f32.to_radians().to_le_bytes();
    [id.as_bytes(), &words(&[variation]), &reals(&[x, y, z]), &south, &reals(&[1; 3]), &[2]]
        .concat()
}

impl Sketch {
    /// Of grass, in tiles, with a start in two corners and a script that does nothing.
    pub fn flat(width: usize, height: usize) -> Sketch {
        Sketch::drawn(&format!("{}\n", ".".repeat(width)).repeat(height))
    }

    pub fn drawn(picture: &str) -> Sketch {
        let rows = picture.split_whitespace().map(Into::into).collect();
        let sketch = Sketch { name: "Sketch".into(), rows, ..Sketch::default() };
        let [east, north] = sketch.size().map(|tiles| (tiles - 3) * TILE);
        Sketch { starts: vec![[3 * TILE; 2], [east, north]], ..sketch }.running("")
    }

    /// With these statements as all of its triggers.
    pub fn running(self, statements: &str) -> Sketch {
        let start =
            format!("function Start takes nothing returns nothing\n{statements}\nendfunction");
        Sketch { script: Some(start), ..self }
    }

    /// Changes integer fields of objects, such as `("w3u", "hfoo", "uhpm", 5)`.
    pub fn editing(mut self, edits: &[(&str, &str, &str, i32)]) -> Sketch {
        for kind in KINDS {
            let levels =
                if matches!(kind, "w3a" | "w3d" | "w3q") { words(&[1, 0]) } else { vec![] };
            let own = edits.iter().filter(|edit| edit.0 == kind);
            let objects = own.map(|&(_, id, field, value)| {
                let head =
                    [id.as_bytes(), &words(&[0, 1]), field.as_bytes(), &words(&[0])].concat();
                [head, levels.clone(), words(&[value, 0])].concat()
            });
            let objects: Vec<_> = objects.collect();
            let file = [words(&[2, objects.len() as i32]), objects.concat(), words(&[0])].concat();
            self.imports.push((format!("war3map.{kind}"), file));
        }
        self
    }

    fn size(&self) -> [i32; 2] {
        [self.rows.first().map_or(0, String::len), self.rows.len()].map(|it| it as i32)
    }

    /// By its place from the south-west.
    fn tile(&self, x: i32, y: i32) -> u8 {
        let [width, height] = self.size();
        let row = self.rows[(height - 1 - y.min(height - 1)) as usize].as_bytes();
        row.get(x.min(width - 1) as usize).copied().unwrap_or(b'.')
    }

    fn level(&self, x: i32, y: i32) -> u8 {
        2 + u8::from(b"^A\\".contains(&self.tile(x, y)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let own = [
            ("war3map.w3i", self.description()),
            ("war3map.w3e", self.ground()),
            ("war3map.doo", self.doodads()),
            ("war3mapUnits.doo", self.placed_units()),
            ("war3map.j", self.jass().into()),
        ];
        let imports = self.imports.iter().map(|(name, bytes)| (&**name, bytes.clone()));
        let own = own.into_iter().filter(|it| self.imports.iter().all(|(name, _)| name != it.0));
        muster_vfs::mock::mpq(&own.chain(imports).collect::<Vec<_>>())
    }

    /// In the format of the first release, which both editions read.
    fn description(&self) -> Vec<u8> {
        let ([width, height], count) = (self.size(), self.starts.len() as i32);
        let (east, north, flags) =
            (width * TILE, height * TILE, 4 * i32::from(self.script.is_none()));
        let mut file = words(&[18, 1, 4448]);
        file.extend(format!("{}\0Muster\0\0{count}\0", self.name).bytes());
        file.extend(reals(&[0, 0, east, north, 0, north, east, 0]));
        file.extend(words(&[0, 0, 0, 0, width, height, flags]));
        file.extend([&b"L"[..], &[0; 14], &words(&[count])].concat());
        for (slot, start) in (0..).zip(&self.starts) {
            let name = format!("Player {}\0", slot + 1);
            file.extend(
                [words(&[slot, 1, 0, 0]), name.into(), reals(start), words(&[0, 0])].concat(),
            );
        }
        [file, words(&[1, 0, -1]), vec![0], words(&[0; 3])].concat()
    }

    fn ground(&self) -> Vec<u8> {
        let [width, height] = self.size();
        let mut file = [b"W3E!", &words(&[11])[..], b"L", &words(&[0, 6]), TEXTURES].concat();
        file.extend(
            [&words(&[2])[..], b"CLdiCLgr", &words(&[width + 1, height + 1, 0, 0])].concat(),
        );
        for (x, y) in (0..=height).flat_map(|y| (0..=width).map(move |x| (x, y))) {
            let (sunk, texture, flags): (u16, u8, u8) = match self.tile(x, y) {
                b',' => (0, 0, 0),
                b'=' => (160, 1, 0x40),
                b'~' => (420, 1, 0x40),
                b'/' | b'\\' => (0, 0, 0x10),
                b'T' | b'A' => (0, 5, 0),
                _ => (0, 4, 0),
            };
            // The water's surface is a little below the banks.
            file.extend([0x2000 - sunk, 0x2000 + 300].map(u16::to_le_bytes).concat());
            file.extend([texture | flags, ((x * 7 + y * 13) % 17) as u8, 0x10 | self.level(x, y)]);
        }
        file
    }

    fn doodads(&self) -> Vec<u8> {
        let [width, height] = self.size();
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let trees = tiles.filter(|&(x, y)| b"TA".contains(&self.tile(x, y)));
        let trees = trees.map(|(x, y)| ("LTlt", [x * TILE + TILE / 2, y * TILE + TILE / 2]));
        let record = |(number, (id, [x, y])): (i32, (&str, [i32; 2]))| {
            let z = (i32::from(self.level(x / TILE, y / TILE)) - 2) * TILE;
            [placement(id, (x * 3 + y * 7) / TILE % 10, [x, y], z), vec![100], words(&[number])]
                .concat()
        };
        let records: Vec<_> =
            (0..).zip(trees.chain(self.scenery.iter().copied())).map(record).collect();
        [b"W3do", &words(&[7, 9, records.len() as i32])[..], &records.concat(), &[0; 8]].concat()
    }

    fn placed_units(&self) -> Vec<u8> {
        let records = self.units.iter().flat_map(|&(id, slot, at)| {
            let rest = words(&[-1, -1, 0, 12500, 0, 1, 0, 0, 0, 1, -1, -1, 0]);
            [placement(id, 0, at, 0), words(&[slot.into()]), vec![0; 2], rest].concat()
        });
        [b"W3do".to_vec(), words(&[7, 9, self.units.len() as i32]), records.collect()].concat()
    }

    fn jass(&self) -> String {
        let mut main = String::new();
        for (id, slot, [x, y]) in &self.units {
            _ = writeln!(main, "call CreateUnit(Player({slot}), '{id}', {x}, {y}, 270)");
        }
        main += "call InitBlizzard()\n";
        main += &match self.script {
            Some(_) => "call Start()\n".into(),
            None => MELEE_START.map(|step| format!("call Melee{step}()\n")).concat(),
        };
        let mut config = format!("call SetPlayers({})\n", self.starts.len());
        for (slot, [x, y]) in self.starts.iter().enumerate() {
            _ = writeln!(config, "call DefineStartLocation({slot}, {x}, {y})");
            _ = writeln!(config, "call SetPlayerStartLocation(Player({slot}), {slot})");
            _ = writeln!(config, "call SetPlayerController(Player({slot}), MAP_CONTROL_USER)");
        }
        let function = |name, body| {
            format!("function {name} takes nothing returns nothing\n{body}endfunction\n")
        };
        let own = self.script.as_deref().unwrap_or_default();
        format!("{own}\n{}{}", function("main", main), function("config", config))
    }
}
