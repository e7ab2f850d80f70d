use muster_formats::encode::{section, shorts};
use muster_formats::{text, wav, wav::Sound};
use muster_math::{Cell, Grid};
use muster_retail::Status;
use muster_runtime::{Control, Game, Match, Setup};
use muster_view::look::Scenery;
use muster_view::sound::{Deed, Sounds};
use muster_view::terrain::Plot;
use muster_warcraft2::Warcraft2;
use muster_warcraft2::look::{effects::EFFECTS, ground::LONE_TREES};

use super::*;

/// Each layout, with a map of each tileset that it has.
const LAYOUTS: [(&str, &[&str]); 3] = [
    ("dos", &["greywater ford", "herrings", "cinderga", "wolfsthr"]),
    ("battle.net", &["greywater ford", "herring sound", "cinder gap", "wolf's throat"]),
    ("disc", &["skirmish bne"]),
];

#[test]
fn every_layout_is_sound_and_gives_the_same_whole_look() {
    let folder = tempfile::tempdir().unwrap();
    crate::mock::write(folder.path(), &files().unwrap()).unwrap();
    crate::mock::write(folder.path(), &vec![("home/hum.sf2".into(), sound_font())]).unwrap();
    let mut first = BTreeMap::<_, BTreeMap<_, _>>::new();
    for (name, maps) in LAYOUTS {
        let install = muster_retail::find_at(&folder.path().join(name)).unwrap().remove(0);
        let report = install.check(|_, _| ());
        assert!(report.status == Status::Sound && report.bad_maps.is_empty(), "{report:?}");
        let mut layout = install.layout();
        layout.fixed.push(lent());
        layout.home_path = Some(folder.path().join("home"));
        let game = Warcraft2::new(layout).0;
        let built_in = usize::from(name != "battle.net");
        assert_eq!(game.map_files().len(), maps.len() + built_in, "{:?}", game.map_files());
        every_sound_plays(&game);
        music_plays(&game);
        for (tileset, map) in maps.iter().enumerate() {
            let current = Match::new(&game, &Setup::free_for_all(map, 1, &[Control::Idle; 2]));
            let look = game.look(Some(current.unwrap().world())).unwrap();
            everything_is_shown(&game, &look);
            felled_trees_leave_stumps(&look, &game.open_map(map).unwrap());
            // Some effects share a name in the later edition, and not a number in the earlier.
            let mut made = look.made;
            EFFECTS.iter().for_each(|effect| _ = made.remove(&format!("made/{}", effect.id)));
            let first = first.entry(tileset).or_insert_with(|| made.clone());
            let differs = |(file, sheet): &(&String, _)| first.get(*file) != Some(*sheet);
            assert_eq!(made.iter().find(differs).map(|it| it.0), None, "{name}: {map}");
        }
    }
}

fn everything_is_shown(game: &Warcraft2, look: &Look) {
    let rules = game.rules().unwrap();
    for id in rules.units.iter().map(|def| &def.id) {
        assert!(look.art.sheets.contains_key(id), "{id} has no sheet");
    }
    for id in
        rules.upgrades.iter().map(|def| &def.id).chain(rules.abilities.iter().map(|def| &def.id))
    {
        assert!(look.art.icons.frames.contains_key(id), "{id} has no icon");
        assert!(look.card.as_ref().unwrap().places.contains_key(id), "{id} has no button");
    }
    for (id, sheet) in &look.art.sheets {
        let frames = look.sheet(&sheet.file).unwrap().frames.len();
        for (name, clip) in &sheet.clips {
            let headings = (0..8).map(|eighth| muster_math::Angle(32 * eighth));
            let shown = headings
                .flat_map(|it| (0..clip.steps).map(move |step| clip.frame(step.into(), it).0));
            assert!(shown.max() < Some(frames as u16), "{id} has too few frames to {name}");
        }
    }
}

fn felled_trees_leave_stumps(look: &Look, map: &Map) {
    let Scenery::Tiled(tiling) = &look.scenery else { panic!("the ground is not the install's") };
    let mut land: Grid<Plot> = map.ground.map(|&ground| ground.into());
    let wooded = |cell: Cell| map.ground.get(cell) == Some(&Ground::Forest);
    let deep = |&cell: &Cell| (-2..=2).all(|x| (-2..=2).all(|y| wooded(cell.offset(x, y))));
    let tree = map.ground.area().cells().find(deep).unwrap();
    let [west, east] = [-1, 1].map(|x| tree.offset(x, 0));
    let whole = tiling.tiler.frame(&land, tree);
    land[west].wood = 0;
    assert_eq!(tiling.tiler.frame(&land, west), LONE_TREES[3]);
    assert_ne!(tiling.tiler.frame(&land, tree), whole, "the wood gains an edge");
    land[east].wood = 0;
    assert_eq!(tiling.tiler.frame(&land, tree), LONE_TREES[1]);
}

fn every_sound_plays(game: &Warcraft2) {
    let sounds: Sounds = text::parse_ron(&game.files().read(Sounds::PATH).unwrap()).unwrap();
    for deed in [Deed::Selected, Deed::Pestered, Deed::Ordered, Deed::Ready, Deed::Die] {
        assert_ne!(sounds.things["footman"][&deed], sounds.things["grunt"][&deed]);
    }
    let heard = sounds.things.values().flat_map(|deeds| deeds.values());
    let takes: std::collections::BTreeSet<_> = heard.flat_map(|it| &sounds.effects[it]).collect();
    for take in takes {
        wav::decode(&game.files().read(&format!("{}/{take}", Sounds::FOLDER)).unwrap()).unwrap();
    }
}

fn music_plays(game: &Warcraft2) {
    let sounds: Sounds = text::parse_ron(&game.files().read(Sounds::PATH).unwrap()).unwrap();
    let piece = format!("{}/{}", Sounds::FOLDER, sounds.playlists["human"][0]);
    let Sound { samples, .. } = wav::decode(&game.files().read(&piece).unwrap()).unwrap();
    assert!(samples.iter().any(|sample| sample.abs() > 500), "{piece} is silent");
}

/// One instrument, which is one sawtooth.
fn sound_font() -> Vec<u8> {
    let list = |tag: &[u8], chunks: &[Vec<u8>]| section(b"LIST", &[tag, &chunks.concat()].concat());
    // A table has one nameless record, and one that ends it.
    let table = |tag: &[u8; 4], records: [&[u16]; 2]| {
        section(tag, &records.map(|it| [vec![0; 20], shorts(it)].concat()).concat())
    };
    let (instrument, sample, looped) = (41, 53, 54);
    let presets = [
        table(b"phdr", [&[0; 9], &[0, 0, 1, 0, 0, 0, 0, 0, 0]]),
        section(b"pbag", &shorts(&[0, 0, 1, 0])),
        section(b"pgen", &shorts(&[instrument, 0, 0, 0])),
        table(b"inst", [&[0], &[1]]),
        section(b"ibag", &shorts(&[0, 0, 2, 0])),
        section(b"igen", &shorts(&[looped, 1, sample, 0, 0, 0])),
        table(b"shdr", [&[0, 0, 200, 0, 0, 0, 100, 0, 22050, 0, 57, 0, 1], &[0; 13]]),
    ];
    let wave = shorts(&Vec::from_iter((0..256).map(|at| at % 100 * 300)));
    let parts = [
        b"sfbk".to_vec(),
        list(b"INFO", &[section(b"ifil", &shorts(&[2, 1]))]),
        list(b"sdta", &[section(b"smpl", &wave)]),
        list(b"pdta", &presets),
    ];
    section(b"RIFF", &parts.concat())
}
