use muster_formats::{dat, encode, spk, text};
use muster_math::{Cell, Grid, Pos};
use muster_mechanics::Crowd;
use muster_mechanics::rules::Kind;
use muster_runtime::{Entrant, Game, Match, Setup};
use muster_sim::Ids;
use muster_vfs::Source;
use muster_view::animator::{Blend, Layer};
use muster_view::look::{Look, Scenery};
use muster_view::skin::Skin;
use muster_view::sound::{Deed, Signal, Sounds};
use muster_view::terrain::Plot;

use super::*;
use crate::ids::unit;
use crate::{Starcraft, mock};

fn game() -> Starcraft {
    Starcraft::over(mock::files()).unwrap()
}

fn patched(files: &[(&str, Vec<u8>)]) -> Starcraft {
    Starcraft::over(mock::patched(files)).unwrap()
}

fn opened(game: &Starcraft, faction: &str) -> (Match, Look) {
    let entrant = |start| Entrant {
        faction: Some(faction.into()),
        start: Some(start),
        team: start as u8,
        ..Entrant::default()
    };
    let setup = Setup {
        map: "(2)two mesas".into(),
        players: [0, 1].map(entrant).into(),
        ..Setup::default()
    };
    let mut play = Match::new(game, &setup).unwrap();
    (0..3).for_each(|_| play.advance());
    let look = game.look(Some(play.world())).unwrap();
    (play, look)
}

/// Each with the file of its sheet.
fn layers_of(play: &Match, look: &Look, kind: Kind) -> Vec<(String, Layer)> {
    let (world, mut layers) = (play.world(), Vec::new());
    let mut bodies =
        world.resource::<Crowd>().rows(Pos::default(), Cell::new(64, 64).corner()).flatten();
    let id = bodies.find(|body| body.kind == kind).unwrap().id;
    let unit = world.entity(world.resource::<Ids>().entity(id).unwrap());
    look.animator.as_ref().unwrap().unit(world, unit, &mut layers);
    let file =
        |layer: &Layer| look.art.sheets.values().nth(layer.sheet.into()).unwrap().file.clone();
    layers.iter().map(|layer| (file(layer), *layer)).collect()
}

#[test]
fn a_flyer_is_drawn_over_a_shadow_that_falls_below_it() {
    let (play, look) = opened(&game(), "zerg");
    let layers = layers_of(&play, &look, unit::OVERLORD);
    let shown: Vec<_> =
        layers.iter().map(|(file, it)| (file.as_str(), it.blend, it.offset)).collect();
    // The mock's row 18 keeps 58% of each colour.
    let Blend::Shadow(shadow @ [0, 0, 0, 100..115]) = shown[0].1 else { panic!("{shown:?}") };
    let file = "unit/zerg\\overlord.grp";
    assert_eq!(shown, [(file, Blend::Shadow(shadow), [0, 42]), (file, Blend::Plain, [0, 0])]);
}

#[test]
fn every_kind_has_a_picture_and_every_button_a_place_an_icon_and_a_key_of_its_own() {
    let game = game();
    let (play, look) = opened(&game, "terran");
    let (rules, card) = (play.rules(), look.card.as_ref().unwrap());
    for (kind, def) in (0..).map(Kind).zip(&rules.units) {
        assert!(look.sheet(&look.art.sheets[&def.id].file).is_ok(), "{}", def.id);
        let mut taken = Vec::new();
        for button in crate::tech::buttons(kind) {
            let name = match button.deed {
                crate::tech::Deed::Build(it)
                | crate::tech::Deed::Train(it)
                | crate::tech::Deed::Become(it) => &rules[it].id,
                crate::tech::Deed::Research(it) => &rules[it].id,
                crate::tech::Deed::Use(it) if card.toggles.contains_key(&it.0) => continue,
                crate::tech::Deed::Use(it) => &rules[it].id,
            };
            let (place, own) = (card.place(&def.id, name).unwrap(), format!("{}/{name}", def.id));
            assert!(place.slot.is_some() && look.art.icons.frames[&own] < 390, "{own}");
            assert!(place.key.is_some() && !taken.contains(&(place.key, button.page)), "{own}");
            taken.push((place.key, button.page));
        }
    }
    let key = |kind, name| card.place(kind, name).unwrap().key;
    let keys = [
        key("barracks", "marine"),
        key("scv", "supply_depot"),
        key("larva", "overlord"),
        key("probe", "pylon"),
        key("marine", "attack"),
        key("dropship", "load"),
    ];
    assert_eq!(keys, ['M', 'S', 'O', 'P', 'A', 'L'].map(Some));
}

#[test]
fn creep_covers_its_tiles_and_spills_onto_their_neighbours() {
    let (_, look) = opened(&game(), "zerg");
    let Scenery::Tiled(tiling) = &look.scenery else { panic!("a scenario has tiles") };
    let bare = Grid::filled(64, 64, Plot::from(muster_map::Ground::Grass));
    let (mut crept, cell) = (bare.clone(), Cell::new(30, 10));
    crept[cell].moss = true;
    assert_ne!(tiling.tiler.frame(&crept, cell), tiling.tiler.frame(&bare, cell));
    let fringe = |x, y| {
        tiling
            .tiler
            .overlay(&crept, cell.offset(x, y))
            .map(|it| &look.made[&tiling.sheet].frames[usize::from(it)])
    };
    let (east, north) = (fringe(1, 0).unwrap(), fringe(0, -1).unwrap());
    assert!(east.x == 0 && east.width < 16 && north.y > 16);
    assert_eq!((fringe(0, 0), fringe(2, 0)), (None, None));
    // OpenBW's `tile_can_have_creep`: a ramp stays bare.
    let mut ramp = crept.clone();
    ramp[cell].ground = muster_map::Ground::Dirt;
    assert_eq!(tiling.tiler.frame(&ramp, cell), tiling.tiler.frame(&bare, cell));
}

#[test]
fn the_first_shade_of_a_player_and_the_first_row_of_a_fire_go_to_the_right_indices() {
    let palette = mock::colours::palette(0);
    let table = |width, pixels: Vec<u8>| encode::pcx(width, &pixels, &palette).unwrap();
    let fire = (0..2 * 256).map(|at| if at % 256 == 0 { 100 + (at / 256) as u8 } else { 0 });
    let game = patched(&[
        ("game/tunit.pcx", table(128, (50..178).collect())),
        ("tileset/badlands/ofire.pcx", table(256, fire.collect())),
    ]);
    let (_, look) = opened(&game, "zerg");

    let mut second = look.colours(&look.art.palette).unwrap().by_index;
    look.art.palette.roles.dye(&mut second, &look.art.team_colours[1].shades);
    assert_eq!(second[8..16], palette.0[58..66]);
    let lights: Vec<_> = look.art.glows[0].iter().map(|&[r, g, b, _]| [r, g, b]).collect();
    assert_eq!(lights, [[0; 3], palette.0[100], palette.0[101]]);
}

#[test]
fn each_race_has_its_voices_its_adviser_and_its_console() {
    let game = game();
    let sounds: Sounds = text::parse_ron(&game.files().read(Sounds::PATH).unwrap()).unwrap();
    assert_eq!(sounds.effects[&sounds.things["marine"][&Deed::Selected]].len(), 4);
    assert_eq!(sounds.advisers["protoss"][&Signal::LacksSupply], "155");
    assert!(
        sounds
            .effects
            .values()
            .flatten()
            .all(|it| game.files().open(&format!("sound/{it}")).is_ok())
    );
    // Without the disc there is no music.
    assert!(sounds.menu.is_empty() && sounds.playlists["zerg"].is_empty());

    let manifest = game.files().read(game.look(None).unwrap().skin("zerg")).unwrap();
    let skin: Skin = text::parse_ron(&manifest).unwrap();
    assert_eq!(skin.dock.unwrap().file, "zerg/console.png");
    assert!(skin.frames.values().all(|it| game.files().read(&format!("skin/{}", it.file)).is_ok()));
}

#[test]
fn stars_shine_between_the_platforms_and_nowhere_else() {
    let star = |x| spk::Star { x, y: 33, width: 2, pixels: vec![0, 77] };
    let game = patched(&[(stars::FILE, spk::encode(&[star(34), star(130)]))]);
    let mut map = mock::Scenario::drawn(&"~~~... ".repeat(6)).start(0, 144, 144);
    map.tileset = stars::TILESET;
    let setup = Setup::free_for_all("space.chk", 1, &[Default::default()]);
    let opening = game.opening_of(&Source::memory("space.chk", map.chk()), &setup).unwrap();
    let look = game.look(Some(Match::opened(&game, opening).unwrap().world())).unwrap();
    let Scenery::Tiled(tiling) = &look.scenery else { panic!("a scenario has tiles") };
    let shown = |x| {
        let frame = tiling.tiler.frame(&Grid::filled(6, 6, Plot::default()), Cell::new(x, 1));
        look.made[&tiling.sheet].frames[usize::from(frame)]
            .pixels
            .iter()
            .position(|&it| it == Some(77))
    };
    assert_eq!([0, 1, 4].map(shown), [None, Some(32 + 3), None]);
}

#[test]
fn a_portrait_returns_to_its_first_take_and_has_others_for_talking() {
    // As in the retail list, each name lacks its last digit.
    let stems = encode::strings(&["tmarine\\TMaFid0", "tmarine\\TMaTlk0"]).unwrap();
    let rows = dat::encode("portdata", 110, |column, _, _| 1 + u32::from(column == "talking_file"));
    let [rest, fidget, talk] =
        ["fid00", "fid01", "tlk00"].map(|it| format!("portrait/tmarine/tma{it}.smk"));
    let videos = [&rest, &fidget, &talk].map(|it| (it.as_str(), b"SMK2".to_vec()));
    let tables = [("arr/portdata.tbl", stems), ("arr/portdata.dat", rows.unwrap())];
    let look = patched(&[&tables[..], &videos].concat()).look(None).unwrap();
    let takes = &look.art.faces["marine"];
    assert_eq!(takes.idle, [&rest, &rest, &rest, &fidget].map(String::clone));
    assert_eq!(takes.talking, [talk]);
}
