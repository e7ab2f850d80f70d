//! `muster check` on JASS scripts and Warcraft III maps.

use muster_formats::mock::w3map;
use muster_vfs::mock::mpq;

use crate::program::Sandbox;

const COMMON: &str = "type unit extends handle\r\nnative PokeUnit takes unit u returns nothing\r\n";
const BLIZZARD: &str =
    "function KillBJ takes unit u returns nothing\ncall PokeUnit(u)\nendfunction";

fn script(line: &str) -> String {
    let function = |name, body| {
        format!("function {name} takes nothing returns nothing\n{body}\nendfunction\n")
    };
    [function("main", line), function("config", "")].concat()
}

fn map(members: &[(&'static str, &str)]) -> Vec<u8> {
    let members = members.iter().map(|&(name, text)| (name, text.into()));
    mpq(&w3map().into_iter().chain(members).collect::<Vec<_>>())
}

fn with_install() -> Sandbox {
    let sandbox = Sandbox::new();
    let old =
        [("Units\\UnitData.slk", ""), ("Scripts\\common.j", COMMON), ("Scripts\\Blizzard.j", "?")];
    sandbox.write("game/War3.mpq", mpq(&old));
    sandbox.write("game/War3Patch.mpq", mpq(&[("Scripts\\Blizzard.j", BLIZZARD)]));
    sandbox
}

fn verdict(sandbox: &Sandbox, arguments: &str) -> String {
    let output = sandbox.run(&format!("check {arguments}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn a_script_is_checked_against_the_install_or_as_far_as_it_can_be() {
    let sandbox = with_install();
    sandbox.write("good.j", script("call KillBJ(null)"));
    sandbox.write("BAD.J", script("call KillBJ(1)"));
    sandbox.write("worse.j", script("call kill(1)"));
    let whole = "good.j: a sound JASS script\nNatives that Muster lacks (1): PokeUnit\n";
    assert_eq!(verdict(&sandbox, "good.j --data game"), whole);
    assert_eq!(
        sandbox.refusal("check BAD.J --game warcraft3 --data game"),
        "muster: BAD.J:2:13: expected unit, but this is integer\n"
    );
    assert!(verdict(&sandbox, "BAD.J").contains("(1); give an install with --data"));
    assert!(sandbox.refusal("check worse.j").starts_with("muster: worse.j:2:6: `kill` has not"));

    sandbox.write("loose/common.j", COMMON);
    assert!(sandbox.refusal("check good.j --data loose").contains("with a Blizzard.j"));
    sandbox.write("loose/blizzard.j", BLIZZARD);
    assert_eq!(verdict(&sandbox, "good.j --data loose"), whole);
    assert_eq!(verdict(&sandbox, "loose --data game").matches("a sound JASS script").count(), 2);
}

#[test]
fn a_maps_script_is_found_and_checked() {
    let sandbox = with_install();
    let (own_call, unset) = (script("call Own()"), script("local unit u\ncall PokeUnit(u)"));
    let own = "function Own takes nothing returns nothing\nendfunction";
    sandbox
        .write("own.w3x", map(&[("scripts\\war3map.j", &own_call), ("Scripts\\Blizzard.j", own)]));
    assert!(verdict(&sandbox, "own.w3x --data game").ends_with("whose script is sound\n"));

    sandbox.write("unset.w3m", map(&[("war3map.j", &unset)]));
    assert!(verdict(&sandbox, "unset.w3m").contains("warning: unset.w3m/war3map.j:3:15: `u` is"));
    assert!(sandbox.refusal("check unset.w3m/war3map.j").contains("3:15: `u` is read before"));

    for (members, wanted) in [
        (&[("war3map.j", &*own_call)][..], "a.w3x/war3map.j:2:6: `Own` has not been declared"),
        (&[("war3map.j", own)], "a.w3x/war3map.j: there is no function `config`"),
        (&[("war3map.lua", "")], "a.w3x: the map is scripted in Lua"),
        (&[], "a.w3x: the map has no script"),
    ] {
        sandbox.write("a.w3x", map(members));
        let refusal = sandbox.refusal("check a.w3x --data game");
        assert!(refusal.contains(wanted), "{refusal}");
    }
}
