//! Maps' scripts: what they do to the world, what they hear of it, and what they show.

use muster_jass::Source as Script;
use muster_mechanics::{Item, Outcome, Signal, Vision};
use muster_runtime::{Game, Request, Saga};
use muster_triggers::Journal;
use muster_view::panel::Row;

use super::*;
use crate::{
    chart::Package,
    script::{Faults, Lacks, library},
};

const PRELUDE: &str = "globals\nunit u\nunit v\ndialog menu\nendglobals
function Say takes string text returns nothing\ncall DisplayTimedTextToPlayer(GetLocalPlayer(), 0, 0, 9999, text)\nendfunction
function On takes code action returns trigger\nlocal trigger t = CreateTrigger()\ncall TriggerAddAction(t, action)\nreturn t\nendfunction\n";

/// Each function is `Name: statement; statement`, and the last is run by `main`.
pub(super) fn scripted(map: Sketch, functions: &[&str]) -> Plan {
    let function = |text: &&str| {
        let (name, body) = text.split_once(':').unwrap();
        format!(
            "function {name} takes nothing returns nothing\n{}\nendfunction\n",
            body.replace(';', "\n")
        )
    };
    let script = format!("{PRELUDE}{}", functions.iter().map(function).collect::<String>());
    Plan { controls: vec![Control::Person; 2], ..plan().on(Sketch { script: Some(script), ..map }) }
}

pub(super) fn run(functions: &[&str]) -> Field {
    let field = scripted(Sketch::flat(24, 16), functions).open().unwrap();
    assert_eq!(GAME.lacks(field.world()), [""; 0]);
    field
}

impl Field {
    pub(super) fn said(&self, to: Owner) -> Vec<String> {
        assert_eq!(self.world().resource::<Faults>().0, [""; 0]);
        let messages = &Journal::of(self.world(), to).unwrap().messages;
        messages.iter().map(|it| it.text.read(self.world())).collect()
    }

    fn signal(&mut self, owner: Owner, signal: Signal) {
        self.act(owner, Action::Signal(signal)).unwrap();
        self.run(1);
    }
}

#[test]
fn the_dead_can_be_asked_about_and_name_their_killer() {
    let mut field = run(&[
        "Died: call Say(GetUnitName(GetKillingUnit()) + I2S(GetUnitUserData(GetDyingUnit()))); call TriggerSleepAction(15);
         call Say(R2S(GetUnitX(u)) + I2S(GetPlayerId(GetOwningPlayer(u))) + R2S(GetWidgetLife(u)))",
        "Start: set u = CreateUnit(Player(1), 'hpea', 900, 900, 0); set v = CreateUnit(Player(0), 'hfoo', 800, 900, 0);
         call SetUnitUserData(u, 7); call SetWidgetLife(u, 5); call PauseUnit(u, true); call IssueTargetOrder(v, \"attack\", u);
         call TriggerRegisterUnitEvent(On(function Died), u, EVENT_UNIT_DEATH)",
    ]);
    field.run(400);
    let name = &field.twins.current().rules()[field.kind("hfoo")].name;
    assert_eq!(field.said(US), [format!("{name}7"), "900.00010.000".into()]);
}

#[test]
fn a_kill_is_heard_of_before_the_next_statement() {
    let field = run(&[
        "Died: call Say(\"died\")",
        "Start: call TriggerRegisterAnyUnitEventBJ(On(function Died), EVENT_PLAYER_UNIT_DEATH);
         call KillUnit(CreateUnit(Player(1), 'hpea', 900, 900, 0)); call Say(\"after\")",
    ]);
    assert_eq!(field.said(US), ["died", "after"]);
}

#[test]
fn a_region_tells_of_those_who_enter_and_leave_but_not_of_those_who_were_there() {
    let mut field = run(&[
        "In: call Say(\"in \" + I2S(R2I(GetUnitX(GetEnteringUnit()) / 100)))",
        "Out: call Say(\"out \" + I2S(R2I(GetUnitX(GetLeavingUnit()) / 100)))",
        "Start: call CreateUnit(Player(0), 'hpea', 1100, 100, 0); set u = CreateUnit(Player(0), 'hfoo', 500, 900, 0);
         call TriggerRegisterEnterRectSimple(On(function In), Rect(1024, 0, 1500, 2000));
         call TriggerRegisterLeaveRectSimple(On(function Out), Rect(1024, 0, 1500, 2000)); call IssuePointOrder(u, \"move\", 2000, 900)",
    ]);
    field.run(150);
    assert_eq!(field.said(US), ["in 10", "out 15"]);
}

#[test]
fn a_local_block_runs_for_each_person_on_every_machine() {
    let mut field = run(&["Start: if GetLocalPlayer() == Player(1) then; call Say(\"yours\"); call PanCameraTo(640, 640); else;
        call Say(\"not yours\"); endif; call Say(\"you are \" + GetPlayerName(GetLocalPlayer())); call Say(\"all\")"]);
    field.run(250);
    assert_eq!(field.said(US), ["not yours", "you are Player 1", "all"]);
    assert_eq!(field.said(THEM), ["yours", "you are Player 2", "all"]);
    let look = |owner| crate::script::Shown::lens(field.world(), owner).map(|it| it.target);
    assert_eq!([US, THEM].map(look), [None, Some([640.0; 2])]);
}

#[test]
fn chat_opens_a_dialog_whose_answer_wins_and_then_leaves() {
    let mut field = run(&[
        "Asked: call Say(GetEventPlayerChatString()); call DialogDisplay(GetTriggerPlayer(), menu, true)",
        "Answered: call CustomVictoryBJ(GetTriggerPlayer(), false, false)",
        "Start: set menu = DialogCreate(); call DialogSetMessage(menu, \"|cffff0000Win?|r\");
         call TriggerRegisterDialogButtonEvent(On(function Answered), DialogAddQuitButton(menu, false, \"Yes\", 0));
         call TriggerRegisterPlayerChatEvent(On(function Asked), Player(1), \"-win\", false)",
    ]);
    field.signal(US, Signal::Said("-win".into()));
    field.signal(THEM, Signal::Said("hello".into()));
    field.signal(THEM, Signal::Said("-WIN now".into()));
    assert_eq!((field.said(US), GAME.panels(field.world(), US)), (vec!["-WIN now".into()], vec![]));
    let [panel] = &GAME.panels(field.world(), THEM)[..] else { panic!("one dialog is up") };
    let Row::Button { command, .. } = &panel.rows[0] else { panic!("it has a button") };
    assert_eq!(panel.title, "Win?");
    let press = Signal::Pressed(command[1].parse().unwrap());
    field.signal(US, press.clone());
    assert_eq!(field.twins.current().outcome(), Outcome::Open);
    field.signal(THEM, press);
    assert_eq!(field.twins.current().winner(), Some(THEM));
    assert_eq!(
        [US, THEM].map(|it| GAME.requests(field.world(), it)),
        [vec![], vec![Request::Leave]]
    );
}

#[test]
fn training_is_heard_of_and_kept_within_a_limit() {
    let mut field = run(&[
        "Trained: call Say(I2S(GetUnitTypeId(GetTriggerUnit()) - 'htow') + I2S(GetUnitTypeId(GetTrainedUnit()) - 'hpea'))",
        "Start: set u = CreateUnit(Player(0), 'htow', 1024, 1024, 0); call SetPlayerState(Player(0), PLAYER_STATE_RESOURCE_GOLD, 900);
         call SetPlayerTechMaxAllowed(Player(0), 'hpea', 1);
         call TriggerRegisterAnyUnitEventBJ(On(function Trained), EVENT_PLAYER_UNIT_TRAIN_FINISH)",
    ]);
    let train =
        Action::Produce { at: field.all(US, "htow")[0], item: Item::Unit(field.kind("hpea")) };
    field.act(US, train.clone()).unwrap();
    field.until(400, |it| !it.said(US).is_empty());
    assert_eq!(
        (field.said(US), field.act(US, train)),
        (vec!["00".into()], Err(Refusal::Forbidden))
    );
}

#[test]
fn alliances_and_fog_modifiers_change_what_is_seen() {
    let mut field = run(&["Start: call CreateUnit(Player(1), 'hhou', 2800, 256, 0);
        call CreateFogModifierRadiusLocBJ(true, Player(0), FOG_OF_WAR_VISIBLE, Location(400, 1600), 200);
        call TriggerSleepAction(2); call SetPlayerAllianceStateBJ(Player(1), Player(0), 3); call DestroyFogModifier(bj_lastCreatedFogModifier)"]);
    let seen = |it: &Field| {
        [(400, 1600), (2800, 256)]
            .map(|(x, y)| Vision::of(it.world(), US).sees_cell(it.pos(x, y).cell()))
    };
    field.run(25);
    assert_eq!(seen(&field), [true, false]);
    field.run(40);
    assert_eq!(seen(&field), [false, true]);
    let players = field.world().resource::<Players>();
    assert_eq!([players.foes(US).contains(THEM), players.foes(THEM).contains(US)], [true, false]);
}

#[test]
fn a_gate_bars_the_way_until_it_falls_and_a_bridge_carries_until_it_does() {
    let wall = |gap: &str| {
        ["........~~~~........\n".repeat(3), gap.repeat(4), "........~~~~........\n".repeat(3)]
            .concat()
    };
    for (id, facing, gap, passable) in [
        ("LTg3", 0, "....................\n", [false, true]),
        ("LT02", 90, "........~~~~........\n", [true, false]),
    ] {
        let start = format!(
            "Start: local destructable d = CreateDestructable('{id}', 1216, 640, {facing}, 1, 0); call TriggerSleepAction(1); call KillDestructable(d)"
        );
        let mut field = scripted(Sketch::drawn(&wall(gap)), &[&start]).open().unwrap();
        let mover = field.twins.current().rules()[field.kind("hfoo")].mover();
        let open = |it: &Field| {
            it.world().resource::<muster_mechanics::Routes>().clear_line(
                mover,
                it.pos(700, 640),
                it.pos(1800, 640),
            )
        };
        let before = open(&field);
        field.run(230);
        assert_eq!([before, open(&field)], passable, "{id}");
    }
}

#[test]
fn a_click_on_a_gate_breaks_it_and_a_way_gate_carries_those_sent_to_it() {
    let mut field = run(&[
        "Fell: call Say(\"fell\")",
        "Start: local destructable gate = CreateDestructable('LTg3', 1216, 640, 0, 1, 0); call SetDestructableLife(gate, 30);
         call TriggerRegisterDeathEvent(On(function Fell), gate); call CreateUnit(Player(0), 'hfoo', 600, 640, 0);
         set v = CreateUnit(Player(15), 'nwgt', 512, 1536, 0); call WaygateSetDestination(v, 2800, 300); call WaygateActivate(v, true)",
    ]);
    let footman = field.all(US, "hfoo")[0];
    field.order(footman, Order::AttackMove(field.pos(1216, 640))).unwrap();
    field.until(200, |it| it.said(US) == ["fell"]);
    field.order(footman, Order::Move(field.pos(512, 1536))).unwrap();
    field.until(100, |it| it.at(footman).within(256, it.pos(2800, 300)));
}

#[test]
fn leaked_points_do_not_pile_up() {
    let mut field = run(&[
        "Leak: call Location(0, 0)",
        "Start: call TimerStart(CreateTimer(), 0.0005, true, function Leak)",
    ]);
    let sizes = [(); 2].map(|()| {
        field.run(401);
        field.twins.current().to_bytes().len()
    });
    assert!(sizes[1] < sizes[0] * 3 / 2, "{sizes:?}");
}

#[test]
fn a_script_with_errors_is_refused_and_a_fault_ends_one_thread() {
    let error = scripted(Sketch::flat(8, 8), &["Start: set u = 1"]).open().err().unwrap();
    assert!(
        format!("{error:#}").ends_with("war3map.j:15:10: expected unit, but this is integer"),
        "{error:#}"
    );
    let field = run(&[
        "Bad: call SetUnitX(u, 1 / R2I(0)); call CreateUnit(Player(0), 'hfoo', 500, 500, 0)",
        "Start: call ExecuteFunc(\"Bad\"); call CreateUnit(Player(0), 'hpea', 500, 500, 0)",
    ]);
    assert_eq!(["hfoo", "hpea"].map(|id| field.all(US, id).len()), [0, 1]);
    assert!(field.world().resource::<Faults>().0[0].ends_with("division by zero"));
}

#[test]
fn what_a_script_needs_in_vain_is_named_and_the_rest_of_it_runs() {
    let start = "Start: set bj_unheardOf = 3 + OnlyInTheGamesLibraryBJ(); call DisplayLoadDialog();
        call SetPlayerTaxRate(Player(0), Player(1), PLAYER_STATE_RESOURCE_GOLD, 5); call Say(I2S(bj_unheardOf))";
    let field = scripted(Sketch::flat(8, 8), &[start]).open().unwrap();
    assert_eq!(field.said(US), ["3"]);
    let program = field.world().resource::<crate::chart::Chart>().script.program().unwrap();
    assert_eq!(Lacks::of(&program).of_the_senses, ["DisplayLoadDialog"]);
    let on_screen = [
        "Natives that Muster lacks (1): SetPlayerTaxRate",
        "Names that this common.j and Blizzard.j lack (2): OnlyInTheGamesLibraryBJ, bj_unheardOf",
    ];
    assert_eq!(GAME.lacks(field.world()), on_screen);
}

#[test]
fn a_newer_editors_map_compiles_on_an_older_install() {
    let common = "type player extends handle\ntype unit extends handle\n";
    let libraries =
        [("common.j", common), ("Blizzard.j", "")].map(|(name, text)| Script::new(name, text));
    let main = "function main takes nothing returns nothing
        call BlzSetUnitName(BlzCreateUnitWithSkin(null, 'hfoo', 1, 2, 3, 'hfoo'), \"\")\nendfunction";
    let file = Source::memory("a.w3x", Sketch::flat(8, 8).to_bytes());
    let mut map = (*Package::read(GAME.files(), &file).unwrap().map).clone();
    let link = |map: &_| library::link(&libraries, Script::new("war3map.j", main), Some(map));
    let error = link(&map).unwrap_err().to_string();
    assert_eq!(error, "war3map.j:2:14: `BlzSetUnitName` has not been declared as a function");
    map.info.editor = 6115;
    assert_eq!(Lacks::of(&link(&map).unwrap()).undeclared, ["BlzSetUnitName"]);
}

#[test]
fn a_map_whose_description_is_cut_short_gets_its_seats_from_config() {
    let mut map = Sketch::flat(8, 8);
    let whole = Source::memory("a.w3x", map.to_bytes()).into_archive().unwrap();
    let description = whole.open("war3map.w3i").unwrap().read_all().unwrap();
    let players = description.windows(8).position(|it| it == b"Player 1").unwrap() - 20;
    map.imports.push(("war3map.w3i".into(), description[..players].into()));
    let field = plan().on(map).open().unwrap();
    assert_eq!(field.twins.current().players()[THEM].home, field.pos(640, 640).cell());
}

#[test]
fn a_passenger_who_is_removed_leaves_its_place_and_traps_nobody() {
    let units = [("hfoo", US, 500, 500), ("hfoo", US, 600, 500), ("nzep", US, 700, 500)];
    let (mut field, [first, _, airship]) = plan().stage(units, |world, [first, last, airship]| {
        [first, last].into_iter().for_each(|id| _ = muster_mechanics::withdraw(world, id));
        world.unit_mut::<muster_mechanics::Hold>(airship).unwrap().passengers = vec![first, last];
        muster_mechanics::remove(world, last);
    });
    field.order(airship, Order::Unload(field.pos(700, 600))).unwrap();
    field.until(100, |it| it.world().who(first).is_some());
}

#[test]
fn a_hidden_building_takes_its_blight_with_it() {
    let mut field = run(&[
        "Start: set u = CreateUnit(Player(0), 'unpl', 900, 900, 0); call TriggerSleepAction(2);
         call ShowUnit(u, false); call TriggerSleepAction(2); call ShowUnit(u, true)",
    ]);
    let blighted = |it: &Field| {
        let tiles = it.world().resource::<muster_mechanics::Terrain>().tiles();
        tiles.values().iter().any(|tile| tile.covered())
    };
    [true, false, true].into_iter().for_each(|on| _ = field.until(200, |it| blighted(it) == on));
}
