//! A person at the console, and the picture before that person.

use std::{path::Path, sync::Arc, time::Duration};

use muster_console::{Console, Cvar};
use muster_runtime::Game;
use muster_seat::{Pointing, Role, Seat};
use muster_stage::{Stage, Tableau};
use muster_vfs::{FileSystem, Mount};
use muster_view::hud::{Button, Hud};

use super::{script::scripted, *};
use crate::{abilities, heroes, items, look::stand_ins};

/// With the stand-ins, and what Marches lends.
static FURNISHED: LazyLock<Warcraft3> = LazyLock::new(|| {
    let lent = Mount::derived("lent", |name| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/marches");
        std::fs::read(folder.join(name.trim_start_matches("standin/"))).ok().map(Ok)
    });
    let files = FileSystem::new(vec![lent, stand_ins::mount(), mock::mount()]);
    Warcraft3::over(files, Edition::FrozenThrone)
});

struct Desk {
    field: Field,
    seat: Seat,
    stage: Stage,
    console: Console,
}

fn furnished() -> Plan {
    Plan { game: &FURNISHED, ..plan() }
}

impl Desk {
    fn at(field: Field) -> Desk {
        let look = Arc::new(FURNISHED.look(Some(field.world())).unwrap());
        let mut seat = Seat::new(field.world(), Role::Player(US), look.clone());
        seat.point(Pointing { window: [1280.0, 720.0], at: None, over_ui: false });
        let mut console = Console::default();
        muster_seat::register(&mut console);
        console.cvars.add(Cvar::bool("r_side_colours", false, ""));
        let mut desk =
            Desk { stage: Stage::new(look, field.world()).unwrap(), field, seat, console };
        desk.wait(1);
        desk
    }

    fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.seat.take_commands().into_iter().for_each(|it| self.field.twins.submit(it));
            self.field.run(1);
            self.seat.after_tick(self.field.world());
            self.stage.observe(self.field.world(), US);
            self.seat.frame(Duration::from_millis(50), self.field.world(), &self.console.cvars);
        }
    }

    /// Console commands, and then a moment for them to be obeyed.
    fn enter(&mut self, text: &str) {
        self.console.submit_text(text);
        while let Some(call) = self.console.next_call() {
            self.seat.run(&call, self.field.world(), &self.console).unwrap();
        }
        self.wait(2);
    }

    fn point(&mut self, x: i32, y: i32) {
        let eye = self.seat.outlook(self.field.world()).eye.unwrap();
        let at = self.field.pos(x, y);
        let pixel = eye.project(glam::Vec3::new(at.x as f32, -at.y as f32, 0.0) / 4.0).0;
        self.seat.point(Pointing {
            window: [1280.0, 720.0],
            at: Some(pixel.into()),
            over_ui: false,
        });
    }

    fn click(&mut self, button: &str, x: i32, y: i32) {
        self.seat.look_at(self.field.pos(x, y).cell());
        self.point(x, y);
        self.enter(&format!("+{button}; -{button}"));
    }

    fn hud(&mut self) -> Hud {
        self.seat.hud(self.field.world(), &self.console)
    }

    fn button(&mut self, title: &str) -> Option<Button> {
        self.hud().card.into_iter().flatten().find(|it| it.title.contains(title))
    }

    #[track_caller]
    fn press(&mut self, title: &str) {
        let command = self.button(title).expect(title).command;
        self.enter(&command.join(" "));
    }

    fn picture(&mut self) -> Tableau {
        let outlook = self.seat.outlook(self.field.world());
        self.stage.scene(self.field.world(), &outlook, 1.0, 0.05);
        self.stage.tableaux.main.take().unwrap()
    }
}

#[test]
fn a_hero_learns_a_spell_by_its_keys_and_casts_it_on_a_friend() {
    let units = [("Hpal", US, 1000, 1000), ("hfoo", US, 1300, 1000)];
    let (field, [_, friend]) = furnished().stage(units, |world, [_, friend]| {
        world.unit_mut::<Health>(friend).unwrap().now = 100;
    });
    let mut desk = Desk::at(field);
    desk.enter("hero 1");
    let subject = desk.hud().subject.unwrap();
    assert_eq!(subject.rank, Some(("Level 1 Templar".into(), 0.0)));
    assert!(subject.figures.contains(&("Str•".into(), "22".into())), "{:?}", subject.figures);
    assert_eq!(desk.hud().heroes[0].count, Some(1));

    desk.enter("card key O");
    assert_eq!(desk.button("Second Dawn").unwrap().missing, ["Requires hero level 6."]);
    desk.enter("card key Q");
    assert_eq!(desk.hud().heroes[0].count, None);
    let before = desk.picture().draws.len();
    desk.enter("card key Q");
    desk.click("select", 1300, 1000);
    desk.wait(10);
    assert!(desk.field.health(friend) >= 300);
    assert!(desk.button("Grace").unwrap().waiting.is_some_and(|share| share > 0.8));
    assert_ne!(desk.picture().draws.len(), before);
}

#[test]
fn an_item_is_bought_moved_dropped_seen_and_picked_up_again() {
    let (field, [hero, shop]) = furnished().stage(
        [("Hpal", US, 1000, 1000), ("ngme", NOBODY, 1300, 1300)],
        |world, [_, shop]| {
            items::stock(world, shop, Id::of("phea"), 1, 1);
        },
    );
    let mut desk = Desk::at(field);
    let name = FURNISHED.catalog().unwrap().item(Id::of("phea")).text("Name");
    desk.click("select", 1300, 1300);
    assert_eq!(desk.seat.selection(), [shop]);
    desk.press(name);
    assert!(desk.field.stock(US)[0] < RICH);
    assert!(desk.button(name).unwrap().waiting.is_some());

    desk.enter("hero 1; pocket 1 lift; pocket 4");
    assert_eq!(desk.hud().pockets.iter().position(|it| it.title == name), Some(3));
    desk.enter("pocket 4 lift");
    desk.click("select", 800, 800);
    desk.wait(40);
    assert_eq!(items::slots(desk.field.world(), hero), [None; 6]);
    assert_eq!(desk.hud().writings.iter().map(|it| &*it.text).collect::<Vec<_>>(), [name]);
    desk.click("command", 800, 800);
    desk.wait(40);
    assert_eq!(desk.hud().pockets[0].title, name);
}

#[test]
fn an_altar_offers_a_fallen_hero_in_place_of_another_of_its_kind() {
    let units = [("Hpal", US, 600, 600), ("halt", US, 1300, 1300), ("htow", US, 2300, 1300)];
    let map = Sketch::flat(24, 16).running("call MeleeStartingHeroLimit()");
    let (field, [hero, ..]) = furnished().on(map).stage(units, |world, [hero, ..]| {
        muster_mechanics::kill(world, hero);
    });
    let mut desk = Desk::at(field);
    desk.wait(3);
    assert!(desk.hud().heroes[0].locked);
    desk.click("select", 1300, 1300);
    assert_eq!(desk.button("Templar"), None);
    desk.press("Revive");
    let name = heroes::proper_name(desk.field.world(), hero).to_owned();
    assert_eq!(desk.hud().subject.unwrap().work.map(|it| it.0), Some(name));
    desk.press("Cancel");
    assert_eq!(desk.field.stock(US), [RICH; 2]);
}

#[test]
fn a_right_click_switches_a_spell_for_all_and_workers_take_up_arms() {
    let units = [
        ("hmpr", US, 600, 600),
        ("hmpr", US, 700, 600),
        ("hpea", US, 1900, 1300),
        ("htow", US, 2300, 1300),
    ];
    let (field, [first, second, ..]) = furnished().place(units);
    let mut desk = Desk::at(field);
    let switches = |desk: &Desk| {
        [first, second]
            .map(|id| abilities::powers(desk.field.world(), id).iter().find_map(|it| it.autocast))
    };
    desk.enter("select every hmpr");
    let before = switches(&desk);
    let spell =
        desk.hud().card.into_iter().flatten().find(|it| it.text.contains("Right-click")).unwrap();
    desk.enter(&spell.other_command.join(" "));
    assert_eq!(switches(&desk), before.map(|it| it.map(|on| !on)));

    desk.enter("select every hpea");
    desk.press("Take Up Arms");
    desk.wait(60);
    assert_eq!(desk.field.all(US, "hmil").len(), 1);
    assert!(desk.button("Back to Work").is_some());
    assert_eq!(desk.hud().counters.last().unwrap().text, "No upkeep");
}

#[test]
fn a_script_cuts_and_then_pans_behind_black_bars_and_a_fade() {
    let scene = "Start: call ShowInterface(false, 0); call EnableUserControl(false); call SetCameraPosition(1000, 1000);
        call PanCameraToTimed(2000, 1000, 2); call SetCameraField(CAMERA_FIELD_ROTATION, 0, 0);
        call SetCineFilterTexture(\"Black_mask.blp\"); call SetCineFilterEndColor(0, 0, 0, 200);
        call SetCineFilterDuration(2); call DisplayCineFilter(true)";
    let plan = Plan { game: &FURNISHED, ..scripted(Sketch::flat(24, 16), &[scene]) };
    let mut desk = Desk::at(plan.open().unwrap());
    desk.wait(19);
    let (story, eye) = (desk.hud().story, desk.picture().eye);
    assert_eq!((story.letterbox, story.veil), (true, Some([0, 0, 0, 100])));
    let middle = eye.trace(eye.middle, |_| 0.0);
    assert!((middle.x - 1500.0).abs() < 30.0, "{middle}");
    // It looks east.
    assert!(eye.at.x < middle.x - 800.0 && (eye.at.y - middle.y).abs() < 1.0, "{}", eye.at);
}

#[test]
fn a_scripts_effect_lightning_and_text_show_until_they_are_destroyed() {
    let show = "Start: local effect e = AddSpecialEffect(\"Fire.mdl\", 1500, 1000); local texttag t = CreateTextTag();
        local lightning l = AddLightning(\"CLPB\", true, 1400, 900, 1700, 900); call FogEnable(false); call FogMaskEnable(false);
        call SetCameraPosition(1500, 1000); call SetTextTagText(t, \"Here\", 0.02); call SetTextTagPos(t, 1500, 1000, 0);
        call TriggerSleepAction(1); call DestroyEffect(e); call DestroyLightning(l); call DestroyTextTag(t)";
    let plan = Plan { game: &FURNISHED, ..scripted(Sketch::flat(24, 16), &[show]) };
    let mut desk = Desk::at(plan.open().unwrap());
    desk.wait(10);
    let (writings, during) = (desk.hud().writings, desk.picture().draws.len());
    assert_eq!(
        writings.iter().map(|it| (&*it.text, it.at[0].round())).collect::<Vec<_>>(),
        [("Here", 640.0)]
    );
    desk.wait(80);
    assert_eq!(desk.hud().writings, []);
    assert!(desk.picture().draws.len() + 3 <= during);
}

#[test]
fn a_script_changes_the_haze_the_weather_the_ground_and_the_music() {
    let air = "Start: call SetTerrainFogEx(0, 1000, 3000, 0, 0.5, 0.5, 1); call SetCameraPosition(1500, 1000);
        call FogEnable(false); call FogMaskEnable(false); call PlayMusic(\"Absent.mp3\"); call TriggerSleepAction(1);
        call EnableWeatherEffect(AddWeatherEffect(Rect(0, 0, 3000, 2000), 'SNhs'), true); call StopMusic(false);
        call SetTerrainType(1536, 1024, 'Ldrt', -1, 2, 1); call Say(I2S(GetTerrainType(1664, 1152) - 'Ldrt'))";
    let plan = Plan { game: &FURNISHED, ..scripted(Sketch::flat(24, 16), &[air]) };
    let mut desk = Desk::at(plan.open().unwrap());
    let before = desk.picture();
    assert_eq!(before.light.haze, Some(([0.5, 0.5, 1.0].into(), [1000.0, 3000.0])));
    assert_eq!(desk.seat.music(), None);
    desk.wait(30);
    let after = desk.picture();
    assert_eq!(desk.seat.music(), Some(&[][..]));
    assert_eq!(desk.hud().story.messages, ["0"]);
    assert!(after.loose.indices.len() > before.loose.indices.len() + 1000);
    assert!(after.draws.len() > before.draws.len() + 1);
}

#[test]
fn a_hero_is_hired_and_casts_at_the_ground_under_the_spells_circle() {
    let units = [
        ("hpea", US, 1000, 1000),
        ("ntav", NOBODY, 1344, 1344),
        ("halt", US, 384, 384),
        ("htow", US, 2432, 1536),
        ("opeo", THEM, 1700, 700),
    ];
    let (field, [.., foe]) = furnished().stage(units, |world, [_, tavern, ..]| {
        items::stock(world, tavern, Id::of("Nplh"), 1, 1);
    });
    let mut desk = Desk::at(field);
    desk.click("select", 1344, 1344);
    desk.press("Pit Fiend");
    assert_eq!(desk.field.all(US, "Nplh").len(), 1);
    desk.enter("hero 1");
    desk.enter("card key O");
    desk.press("Cinder Storm");
    desk.press("Cinder Storm");
    assert!(desk.hud().prompt.is_some());
    desk.seat.look_at(desk.field.at(foe).cell());
    desk.point(1700, 700);
    assert_eq!(desk.seat.outlook(desk.field.world()).aim.map(|it| it.1), Some(800));
    let life = desk.field.health(foe);
    desk.click("select", 1700, 700);
    desk.wait(40);
    assert!(desk.field.health(foe) < life);
}

#[test]
fn items_are_used_given_and_pawned_with_the_mouse() {
    let units = [("Hpal", US, 1000, 1000), ("Hmkg", US, 800, 800), ("ngme", NOBODY, 1344, 1344)];
    let (field, [hero, friend, _]) = furnished().stage(units, |world, [hero, ..]| {
        super::items::equip(world, hero, &["phea", "hslv", "rde1", "ckng"]);
        world.unit_mut::<Health>(hero).unwrap().now = 100;
    });
    let mut desk = Desk::at(field);
    desk.enter("hero 1; pocket 1");
    assert!(desk.field.health(hero) >= 350);
    // 3.9 of its own, 2 from the ring and 1.5 from the crown's agility.
    assert!(desk.hud().subject.unwrap().figures.contains(&("Hero armour".into(), "7".into())));
    for (pocket, [x, y]) in [("2", [800, 800]), ("3 lift", [800, 800]), ("4 lift", [1344, 1344])] {
        desk.enter(&format!("pocket {pocket}"));
        desk.click("select", x, y);
        desk.wait(40);
    }
    assert_eq!(abilities::buffs(desk.field.world(), friend).len(), 1);
    assert_eq!(
        [hero, friend].map(|id| desk.field.carried(id)),
        ["- hslv - - - -", "rde1 - - - - -"]
    );
    assert_eq!(desk.field.stock(US)[0], RICH + 500);
}
