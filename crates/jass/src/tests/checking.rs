//! What the compiler refuses and warns of, and where.

use super::{library, program, script};
use crate::{Source, compile, compile_assuming};

/// Errors, or failing those, warnings.
fn complaints(source: Source) -> String {
    match compile(&[library(), source]) {
        Ok(program) => program.warnings().iter().map(|it| format!("warning {it}")).collect(),
        Err(errors) => errors.to_string(),
    }
}

fn assert_complaints(cases: &[(&str, &str)]) {
    for (text, wanted) in cases {
        assert_eq!(complaints(script(text)).replace("map.j:", ""), *wanted, "{text}");
    }
}

#[test]
#[rustfmt::skip]
fn faults_of_syntax_are_placed_and_named() {
    assert_complaints(&[
        ("def f; f(); end", "2:1: expected `local`, `set`, `call` or the like, but found `f`"),
        ("def f; call f() call f(); end", "2:10: expected the end of the line, but found `call`"),
        ("def f; if true; endif; end", "2:8: expected `then`, but found the end of the line"),
        ("def f; loop; if true then; end; def g; end", "4:1: expected `endif`, but found `endfunction`"),
        ("def f; endloop; return; end", "2:1: expected a statement or `endfunction`, but found `endloop`"),
        ("def f; exitwhen true; end", "2:1: this `exitwhen` is in no loop"),
        ("def f; call Say(\"é\" + ); end", "2:16: expected a value, but found `)`"),
        ("globals; string s = \"a", "2:12: expected a value, but found a quote that is never closed\n2:14: expected `endglobals`, but found the end of the script"),
        ("globals; string s = \"a\\q\"; endglobals", "2:14: this is no escape; a backslash is written `\\\\`"),
        ("globals; integer i = 'ab'; endglobals", "2:13: a rawcode is one character, or four with no `\\`"),
        ("globals; integer i = 09; endglobals", "2:13: a number that starts with 0 is octal, and has no 8 or 9"),
        ("globals; integer type; endglobals", "2:9: expected a name, but found `type`"),
        ("// \0", "1:4: the game cannot read the byte 0x00"),
        ("library L; private def f", "1:1: this is vJass, which the game cannot run either; save the map in an editor that has JassHelper turned on"),
    ]);
}

#[test]
#[rustfmt::skip]
fn faults_of_meaning_are_each_reported_once() {
    assert_complaints(&[
        ("def f; call Say(1); set x = y + 1; end", "2:10: expected string, but this is integer\n3:5: `x` has not been declared as a variable\n3:9: `y` has not been declared as a variable"),
        ("def f; call Say(); end", "2:6: `Say` takes 1 argument, not 0"),
        ("def f; call g(); end; def g; end", "2:6: `g` has not been declared as a function"),
        ("def f; local integer i = 1.5; end", "2:19: expected integer, but this is real"),
        ("def f; local boolean b = null; end", "2:19: expected boolean, but this is null"),
        ("def f; local filterfunc b = And(null, null); end", "2:22: expected filterfunc, but this is boolexpr"),
        ("def f; local integer i = Say(\"\"); end", "2:19: expected integer, but this is nothing"),
        ("def f; local real r = 1.5 % 2; end", "2:20: this operator does not take real and integer"),
        ("def f; local boolean b = \"a\" < \"b\"; end", "2:23: this operator does not take string and string"),
        ("def f; local string s = -\"a\"; end", "2:19: only a number has a sign, but this is string"),
        ("def f; local integer array a; set a = 1; end", "3:5: the array `a` needs an index"),
        ("def f; local integer a; set a[0] = 1; end", "3:5: `a` is no array"),
        ("def f; local code array a; end", "2:18: there are no arrays of code"),
        ("def f; local code c = function Make; end", "2:25: the native `Make` is not code"),
        ("def f; return; local integer a; end", "3:1: locals come before all other statements"),
        ("def f; local integer a; local real a; end", "3:12: `a` is already a parameter or a local"),
        ("def f integer; local integer a = f(); return a; end", "2:19: a function cannot call itself for a local's first value"),
        ("def f integer; end", "2:1: the function can end without returning a value"),
        ("def f integer; return \"\"; end", "2:8: the function returns integer, not string"),
        ("def f; return 1; end", "2:8: the function returns nothing, not integer"),
        ("def timer; end", "1:10: `timer` is already a type"),
        ("globals; constant real R = 1; endglobals; def f; set R = 2; end", "5:5: `R` is a constant"),
        ("constant function f takes nothing returns nothing; call Make(); end", "2:6: a constant function cannot call `Make`, which is not"),
    ]);
}

#[test]
#[rustfmt::skip]
fn what_the_game_runs_but_should_not_gets_a_warning() {
    assert_complaints(&[
        ("def f integer; local integer i; return i + i; end", "warning 3:8: `i` is read before it is set"),
        ("def f real; return 1; end", "warning 2:8: the function returns real, not integer"),
        ("def f integer; return Make(); return 0; end", "warning 2:8: the function returns integer, not thing"),
        ("def f integer; if true then; return 1; endif; end", "warning 5:1: the function can end without returning a value"),
        ("def f; end; native N takes nothing returns nothing", "warning 3:1: the game wants natives before all functions"),
        ("/* a; b */", "warning 1:1: the game has no `/* */` comments"),
    ]);
}

#[test]
#[rustfmt::skip]
fn annotations_apply_to_the_next_function_only() {
    assert_complaints(&[
        ("//# +rb; def f integer; return Make(); return 0; end", ""),
        ("//# +rb;; def f integer; return Make(); return 0; end", "warning 4:8: the function returns integer, not thing"),
        ("//# +nosyntaxerror; def f; ?; end; def g; ?; end", "6:1: expected `local`, `set`, `call` or the like, but found `?`"),
        ("//# +shadow; def f; local integer timer; end", "warning 3:15: `timer` hides a type"),
        ("//# +oldpatch; def f; call Filter(function f); end", "warning 3:13: `Filter` wants a function that returns boolean"),
        ("//# +checkstringhash; def f; call StringHash(\"a/\"); call StringHash(\"A\\\\\"); end", "warning 4:17: an earlier string has the same hash as this one"),
        ("//# +checknumberliterals; def f integer; return $80000000; end", "warning 3:8: this number is too large for the game to read"),
    ]);
}

#[test]
fn line_ends_and_marks_change_neither_the_verdict_nor_the_place() {
    let lines: [&[u8]; 4] =
        [b"// caf\xE9", b"globals", b"string s = \"\xC0\xC1\" + 1 // x", b"endglobals"];
    for (mark, end) in [("", "\n"), ("\u{FEFF}", "\r\n"), ("", "\r")] {
        let text = [mark.as_bytes(), &lines.join(end.as_bytes()), end.as_bytes()].concat();
        let wanted = "a.j:3:17: this operator does not take string and integer";
        assert_eq!(complaints(Source::new("a.j", text)), wanted, "{end:?}");
    }
    assert_eq!(complaints(Source::new("a.j", "// a\rstill the comment\nglobals\rendglobals")), "");
    assert!(complaints(Source::new("a.j", b"\xFF\xFEg\0")).contains("UTF-16"));
}

#[test]
fn alone_it_trusts_only_names_like_the_games() {
    let check =
        |text: &str| compile_assuming(&[script(&format!("def f; {text}; end; def Later; end"))]);
    let sound = "local widget w = CreateUnit(bj_PI * 2, PLAYER_COLOR_RED); local unit u = null
        set w = u; set bj_flags[1] = R2I(GetUnitX(u))";
    let assumed = "CreateUnit GetUnitX PLAYER_COLOR_RED R2I bj_PI bj_flags unit widget";
    assert_eq!(check(sound).unwrap().assumed().collect::<Vec<_>>().join(" "), assumed);
    for (text, wanted) in [
        ("set udg_count = 1", "`udg_count` has not been declared"),
        ("call helper()", "`helper` has not been declared"),
        ("call InitTrig_Waves()", "`InitTrig_Waves` has not been declared"),
        ("call Later()", "2:6: `Later` is used before it is declared"),
        ("local intger i = 1", "expected intger, but this is integer"),
        ("local handle h = null; local unit u = h", "expected unit, but this is handle"),
        ("local integer i = I2S(1)", "expected integer, but this is string"),
        ("local integer i = GetUnitX(null) * 0.5", "expected integer, but this is real"),
        ("call KillUnit(null); call KillUnit()", "was first called with 1 argument, not 0"),
        ("set PLAYER_COLOR_RED = null", "is a constant"),
    ] {
        let found = check(text).unwrap_err().to_string();
        assert!(found.contains(wanted) && found.lines().count() == 1, "{text}: {found}");
    }
}

#[test]
fn missing_natives_are_those_that_the_map_can_reach() {
    let blizzard = script(
        "def Called; call Say(I2S(Absent() + Absent())); end
        def Passed; call Make(); end; def Named; call Unmake(null); end
        def Unused; call Listen(null); end",
    );
    let map =
        "def main; call Called(); call Filter(function Passed); call ExecuteFunc(\"Named\"); end";
    let compiled = compile(&[library(), blizzard, script(map)]).unwrap();
    assert_eq!(compiled.missing_natives(&["Say"]), [("Absent", 2), ("Make", 1), ("Unmake", 1)]);
    assert_eq!(program("def main; call ConvertLimitOp(1); end").missing_natives(&[]), []);
}
