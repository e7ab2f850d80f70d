//! Crashes, kills and full disks lose nothing that was there before.

use crate::program::Sandbox;

#[test]
fn a_panic_leaves_a_log_a_replay_up_to_its_tick_and_a_message_that_names_them() {
    let sandbox = Sandbox::new();
    let crash = "--headless +game warcraft2 +toggle sv_cheats +map random:2:1:small";
    let output = sandbox.run(&format!("{crash} +select idle +order move 30 30 +step 47 +crash"));
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(101), "{message}");
    let named = |start: &str, end: &str| {
        let rest = message.split_once(start).expect(&message).1;
        rest[..rest.find(end).unwrap() + end.len()].to_owned()
    };

    let log = std::fs::read_to_string(named("The log is ", ".log")).unwrap();
    assert!(log.contains("the crash command was given") && log.contains("crash.rs"), "{log}");
    sandbox.write("a.replay", std::fs::read(named("the replay ", ".replay")).unwrap());
    assert_eq!(sandbox.json("replay a.replay --game warcraft2 --verify")["ticks"], 47);
    assert!(message.contains(&String::from_utf8(sandbox.read("home/crash.txt")).unwrap()));
}

#[test]
fn a_reader_that_has_left_causes_no_panic() {
    let sandbox = Sandbox::new();
    for arguments in ["map wolfs-throat", "--vid_modes"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = sandbox.command().args(arguments.split(' ')).stdout(writer).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{output:?}");
    }
}

/// A limit on the size of files makes a write fail at a chosen byte. The signal that comes with
/// that kills the process on the spot, and if it is ignored the disk seems full.
#[cfg(unix)]
mod cut_off {
    use std::process::Output;

    use super::*;

    const MATCH: &str = "match --map wolfs-throat --players hard,easy";

    fn run(sandbox: &Sandbox, blocks: u32, killed: bool, arguments: &str) -> Output {
        let trap = if killed { "" } else { "trap '' XFSZ;" };
        sandbox.run_limited(&format!("{trap} ulimit -f {blocks}"), arguments)
    }

    #[test]
    fn the_previous_save_replay_and_config_stay_whole() {
        let sandbox = Sandbox::new();
        for (file, writes) in [
            ("a.save", format!("{MATCH} --max-ticks 2 --save a.save --seed")),
            ("a.replay", format!("{MATCH} --max-ticks 2 --record a.replay --seed")),
            ("home/marches/config.cfg", "--headless +set gen_seed".into()),
        ] {
            assert!(sandbox.run(&format!("{writes} 1")).status.success());
            let before = sandbox.read(file);
            for (blocks, killed) in [(0, true), (2, true), (0, false), (2, false)] {
                let output = run(&sandbox, blocks, killed, &format!("{writes} 2"));
                assert_eq!(output.status.code(), (!killed).then_some(1), "{output:?}");
                assert!(killed || String::from_utf8_lossy(&output.stderr).contains(file));
                assert!(sandbox.read(file) == before, "{file} has changed");
            }
        }
    }

    #[test]
    fn a_replay_plays_up_to_where_it_was_cut_off_and_spares_an_older_one() {
        let sandbox = Sandbox::new();
        for (killed, written) in [(true, "a.replay"), (false, "a.replay.part")] {
            let output =
                run(&sandbox, 48, killed, &format!("{MATCH} --max-ticks 4000 --record a.replay"));
            assert_eq!(output.status.code(), (!killed).then_some(1), "{output:?}");
            let played = sandbox.json(&format!("replay {written} --verify"));
            assert!((20..4000).contains(&played["ticks"].as_u64().unwrap()), "{played}");
        }
        sandbox.json(&format!("{MATCH} --max-ticks 7 --record a.replay"));
        assert_eq!(sandbox.json("replay a.replay --verify")["ticks"], 7);
        assert!(!sandbox.path("a.replay.part").exists());
    }
}
