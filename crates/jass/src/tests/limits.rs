//! Scripts and saves that ask for too much, or make no sense.

use muster_math::Rng;

use super::{Game, HOST_NATIVES, TICK, World, library, run, script};
use crate::{MAX_LOCALS, MAX_NESTING, MAX_SOURCE_BYTES, Source, Vm, compile, compile_assuming};

fn refusal(text: &str) -> String {
    compile(&[library(), script(text)]).unwrap_err().to_string()
}

fn tighten(vm: &mut Vm) {
    vm.limits.thread_operations = 100_000;
    vm.limits.turn_operations = 1_000_000;
    vm.limits.memory_bytes = 1 << 20;
}

#[test]
fn nesting_runs_up_to_its_limit_and_is_refused_past_it() {
    let sum = |depth: usize| {
        let (open, close) = ("f(".repeat(depth), "*2+1<4==true or false and true)".repeat(depth));
        format!(
            "function f takes boolean b returns integer; return 1; end
            def main; call Say(I2S({open}1{close})); end"
        )
    };
    assert_eq!(run(&sum(MAX_NESTING - 3)), "1");
    let deep = 100_000;
    let (blocks, signs) = ("loop;".repeat(deep), "not ".repeat(deep));
    for text in [sum(deep), format!("def f; {blocks}"), format!("def f boolean; return {signs}")] {
        let refusal = refusal(&text);
        assert!(
            refusal.ends_with("nests more than 200 deep") && !refusal.contains('\n'),
            "{refusal}"
        );
    }
}

#[test]
fn long_runs_are_not_deep() {
    let (sum, arms) = ("+1".repeat(20_000), "elseif i == 0 or false then;".repeat(20_000));
    let locals: String = (0..1000).map(|n| format!("local integer n{n} = {n};")).collect();
    let text = format!(
        "def main; {locals} local integer i = n999{sum}
        if false then; {arms} else; call Say(I2S(i)); endif; end"
    );
    assert_eq!(run(&text), "20999");
}

#[test]
fn sizes_have_limits() {
    let locals: String = (0..=MAX_LOCALS).map(|n| format!("local real n{n};")).collect();
    assert!(refusal(&format!("def f; {locals} end")).ends_with("at most 30000 locals"));
    assert!(
        refusal(&format!("def f; call f({}1); end", "1,".repeat(99))).ends_with("64 arguments")
    );
    assert_eq!(refusal(&"?;".repeat(1000)).lines().count(), 20);
    let huge = Source::new("huge.j", vec![b' '; MAX_SOURCE_BYTES + 1]);
    assert_eq!(
        compile(&[huge]).unwrap_err().to_string(),
        "huge.j:1:1: a script has at most 32 MiB"
    );
}

#[test]
fn a_runaway_ends_and_the_rest_go_on() {
    for (runaway, cause) in [
        ("loop; endloop", "the thread ran into the operation limit"),
        ("loop; call R2I(1); endloop", "the thread ran into the operation limit"),
        ("call f()", "calls nest too deep"),
        ("call ExecuteFunc(\"f\")", "calls nest too deep"),
        (
            "local string s = \"x\"; loop; set s = s + s; endloop",
            "a string has at most 65536 bytes",
        ),
    ] {
        let text = format!(
            "def f; {runaway}; end; def main; call ExecuteFunc(\"f\"); call Say(\"on\"); end"
        );
        assert_eq!(Game::start_with(&text, tighten).account(), format!("on [{cause}]"));
    }
}

#[test]
fn threads_that_multiply_are_stopped_too() {
    let at_once = "def main; call ExecuteFunc(\"main\"); call ExecuteFunc(\"main\"); end";
    assert!(Game::start_with(at_once, tighten).account().contains("for one turn"));
    let asleep =
        "def main; loop; call TriggerSleepAction(0); call ExecuteFunc(\"main\"); endloop; end";
    let game = Game::start_with(asleep, tighten).play(30);
    assert!(game.saved().len() < 1 << 20);
    assert!(game.account().contains("used up their memory"));
}

#[test]
fn timers_that_overrun_a_turn_are_late_but_not_lost() {
    let text = "def work; local integer i = 0; loop; exitwhen i > 20000; set i = i + 1; endloop
            call Say(\"\"); end
        def main; local integer i = 0; loop; exitwhen i == 40; set i = i + 1
            call TimerStart(CreateTimer(), 0, false, function work); endloop; end";
    let game = Game::start_with(text, tighten).play(1);
    assert!(game.world.said.len() < 40);
    assert_eq!(game.play(2).account(), " ".repeat(39));
}

#[test]
fn memory_runs_out_for_what_is_kept() {
    for keep in ["call SaveInteger(h, i, 0, 0)", "set s[i] = I2S(i)", "call CreateTrigger()"] {
        let text = format!(
            "globals; hashtable h = InitHashtable(); string array s; integer i = 0; endglobals
            def f; local integer n = i + 2000; loop; exitwhen i == n; set i = i + 1; {keep}; endloop; end
            def main; call TimerStart(CreateTimer(), 0.005, true, function f); end"
        );
        let account = Game::start_with(&text, tighten).play(2).account();
        assert_eq!(account, "[the scripts have used up their memory]", "{keep}");
    }
}

#[test]
fn garbage_is_collected_and_what_is_held_is_not() {
    let text = "globals; hashtable h = InitHashtable(); string array a; string g; thing gone = Make()
            gamecache c = InitGameCache(\"c\" + \"c\"); integer i = 0; integer most = 0; endglobals
        def churn string; local integer n = i + 2000; local thing it
            loop; exitwhen i == n; set i = i + 1; set g = \"junk\" + I2S(i); set it = Make(); call Unmake(it)
                if GetHandleId(it) > most then; set most = GetHandleId(it); endif
                if it == gone then; call Say(\"reused\"); endif
            endloop; return \"\"; end
        def f; call Say(I2S(-7) + churn() + I2S(-8)); end
        def main; local string own = I2S(-1); local string array mine; set mine[0] = I2S(-2)
            set a[9] = I2S(-3); call SaveStr(h, 0, 0, I2S(-4)); call StoreString(c, I2S(-5), \"\", I2S(-6))
            call Unmake(gone); call TimerStart(CreateTimer(), 0.05, true, function f); call TriggerSleepAction(0.5)
            call Say(own + mine[0] + a[9] + LoadStr(h, 0, 0) + GetStoredString(InitGameCache(\"CC\"), I2S(-5), \"\"))
            if most - 0x100000 < 2000 then; call Say(\"small\"); endif; end";
    let game = Game::start_with(text, tighten).play(10);
    let handles = &game.vm.state.handles;
    assert_ne!(handles.word(game.world.made[0]), 0);
    assert_eq!(handles.word(game.world.made[1]), 0);
    assert_eq!(game.account(), "-7-8 ".repeat(9) + "-1-2-3-4-6 small -7-8");
}

#[test]
fn the_hosts_own_handles_are_collected() {
    let mut game = Game::start_with("def main; end", tighten);
    for _ in 0..100 {
        for _ in 0..1000 {
            let handle = game.vm.new_handle().unwrap();
            game.vm.release(handle);
        }
        game.vm.advance(&mut (), TICK);
    }
    assert!(game.saved().len() < 20_000);
}

const BUSY: &str = "globals; trigger a = CreateTrigger(); real array r; real level = 1; endglobals
    function f takes integer n returns string; local string array s; set s[n] = I2S(n)
        if n > 0 and not (n == 9) then; return s[n] + f(n - 1); endif
        loop; call TriggerSleepAction(0); set r[n] = r[n] + 'a' / level; exitwhen r[0] > 300; endloop
        return null; end
    def x; call Say(f(2)); end
    def main; call TriggerAddAction(a, function x); call TriggerRegisterTimerEvent(a, 0.1, true); end";

fn damaged(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let [at, from] = [(); 2].map(|()| random.below(bytes.len() as u32) as usize);
    match random.below(3) {
        0 => bytes[at] = random.below(128) as u8,
        1 => bytes[at] = bytes[from],
        _ => drop(bytes.drain(at..(at + from % 12).min(bytes.len()))),
    }
    bytes
}

#[test]
fn damaged_scripts_never_panic() {
    let (sound, library, mut random) = (script(BUSY), library(), Rng::new(1));
    let mut compiled = 0;
    for _ in 0..1000 {
        let source = Source::new("map.j", damaged(&sound.bytes, &mut random));
        let Ok(program) = compile_assuming(&[library.clone(), source]) else { continue };
        compiled += 1;
        let (main, mut vm) = (program.function("main"), Vm::new(program.into(), &[], 1));
        tighten(&mut vm);
        vm.initialise(&mut ());
        vm.spawn(&mut (), main.unwrap_or_default(), &[]);
        vm.advance(&mut (), 8 * TICK);
    }
    assert!(compiled > 20);
}

#[test]
fn damaged_saves_never_panic() {
    let (game, mut random) = (Game::start(BUSY).play(7), Rng::new(1));
    let mut loaded = 0;
    for _ in 0..4000 {
        let Ok(state) = postcard::from_bytes(&damaged(&game.saved(), &mut random)) else {
            continue;
        };
        let Ok(mut vm) = Vm::restore(game.vm.program().clone(), &HOST_NATIVES, state) else {
            continue;
        };
        tighten(&mut vm);
        vm.advance(&mut World::default(), 12 * TICK);
        loaded += 1;
    }
    assert!(loaded > 500);
}
