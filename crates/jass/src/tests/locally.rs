//! Statements that ask who is watching. Each thing that has been made is a viewer.

use super::Game;

const VIEWERS: &str = "globals; thing a = Make(); thing b = Make(); endglobals
    function who takes thing it returns string
    if it == a then; return \"a\"; elseif it == b then; return \"b\"; endif; return \"-\"; end
    def inner; call Say(who(GetLocalPlayer())); end;";

fn play(main: &str) -> String {
    Game::start(&format!("{VIEWERS} def main; {main}; end")).play(6).account()
}

#[test]
fn a_statement_runs_once_for_each_viewer_and_one_inside_it_only_for_that_viewer() {
    assert_eq!(play("call inner(); call Say(\".\")"), "a b .");
    assert_eq!(
        play("if GetLocalPlayer() == b then; call inner(); else; call Say(\"no\"); endif"),
        "no b"
    );
}

#[test]
fn an_arm_before_the_one_that_asks_runs_only_once() {
    let main = |first| {
        format!(
            "if {first} then; call Say(\"all\"); elseif GetLocalPlayer() == a then; call inner(); endif"
        )
    };
    assert_eq!([true, false].map(|first| play(&main(first))), ["all", "a"]);
}

#[test]
fn the_viewer_lasts_through_a_sleep_and_no_longer_than_the_statement() {
    let main = "local thing after; if GetLocalPlayer() != null then; call TriggerSleepAction(0); call inner(); endif
        set after = GetLocalPlayer(); call Say(who(after))";
    assert_eq!(play(main), "a b -");
}

#[test]
fn a_statement_that_can_return_is_run_once_for_nobody() {
    assert_eq!(play("if GetLocalPlayer() == null then; call Say(\"once\"); return; endif"), "once");
}
