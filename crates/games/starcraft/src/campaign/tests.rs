use muster_math::Pos;
use muster_mechanics::{Action, Command, Item, Order, Outcome, Owner, army, available};
use muster_runtime::{Match, Twins};
use muster_triggers::Journal;

use super::*;
use crate::{ids::tech::LURKER_ASPECT, sprite::PIXEL};

fn game() -> Starcraft {
    Starcraft::over(crate::mock::files()).unwrap()
}

#[test]
fn every_mission_begins_with_its_objectives() {
    let game = game();
    let campaigns = game.campaigns();
    let played = |it: &Campaign| it.missions.len() - it.branches.len();
    assert_eq!(Vec::from_iter(campaigns.iter().map(played)), [11, 10, 10, 8, 8, 10]);
    for name in campaigns.iter().flat_map(|it| &it.missions) {
        let mut begun = Match::mission(&game, name).unwrap();
        (0..2).for_each(|_| begun.advance());
        let told = &Journal::of(begun.world(), Owner(0)).unwrap().objectives[0];
        assert!(told.text.read(begun.world()).contains("to the beacon"), "{name}");
    }
}

#[test]
fn a_briefing_has_its_speakers_speech_and_times() {
    let game = game();
    let told = game.briefing("Terran01").unwrap();
    assert_eq!(
        (told.title.as_str(), told.objectives[1].as_str()),
        ("Mock terran01", "Keep one alive")
    );
    let [first, second] = &told.passages[..] else { panic!("{} passages", told.passages.len()) };
    assert_eq!(first.speaker.as_ref().unwrap().0, "marine");
    assert_eq!(
        (second.text.as_str(), second.lasts.unwrap().as_millis()),
        ("The beacon is to the east of us.", 2000)
    );
    assert!(game.sound("terran01", &first.speech[0]).unwrap().size() > 4000);
}

#[test]
fn a_mission_is_won_and_names_its_branch_with_none_of_the_disc_in_the_save() {
    let game = game();
    let mut play = Twins::new(&game, Match::mission(&game, "xterran04").unwrap(), 50).unwrap();
    let [x, y] = mock::BEACON.map(|pixels| i32::from(pixels) * PIXEL);
    let (units, order) = (army(play.current().world(), Owner(0)), Order::Move(Pos::new(x, y)));
    play.submit(Command { owner: Owner(0), action: Action::Order { units, order, queued: false } });
    while play.current().outcome() == Outcome::Open && play.current().tick() < 300 {
        play.advance().unwrap();
    }
    let world = play.current().world();
    assert_eq!(play.current().winner(), Some(Owner(0)));
    let named = Journal::of(world, Owner(0)).unwrap().sequel.as_ref().unwrap().read(world);
    assert_eq!(game.sequel("xterran04", &named).as_deref(), Some("xterran05b"));
    let saved = format!("{:?}", muster_sim::Registry::save(world));
    for words in ["beacon", "On my way", "Mock"] {
        let bytes = format!("{:?}", words.as_bytes());
        assert!(!saved.contains(bytes.trim_matches(['[', ']'])), "{words}");
    }
}

#[test]
fn the_first_three_campaigns_have_nothing_of_brood_wars() {
    let game = game();
    let items = [Item::Unit(unit::MEDIC), Item::Upgrade(LURKER_ASPECT), Item::Unit(unit::GHOST)];
    let offered = |mission| {
        let begun = Match::mission(&game, mission).unwrap();
        items.map(|item| available(begun.world(), Owner(0), item).is_ok())
    };
    assert_eq!(["terran05", "xterran01"].map(offered), [[false, false, true], [true; 3]]);
}
