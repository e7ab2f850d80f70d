//! Garbage commands and sudden loads harm no game.

use crate::stored::released;

#[test]
fn meddled_matches_hold_and_say_how_much_meddling_there_was() {
    let sandbox = released();
    sandbox
        .write("field.scx", muster_starcraft::mock::files().read("maps/(2)two mesas.scx").unwrap());
    let random = "random:2:7:small";
    for (game, map) in [("marches", random), ("warcraft2", random), ("starcraft", "field.scx")] {
        let soak = format!("soak --game {game} --map {map} --meddle --seeds 2 --minutes 1");
        let output = sandbox.run(&soak);
        assert!(output.status.success(), "{output:?}");
        let printed = String::from_utf8(output.stdout).unwrap();
        let total = printed.lines().last().unwrap();
        let figures: Vec<u32> = total.split(' ').filter_map(|word| word.parse().ok()).collect();
        let [matches, minutes, commands, loads, faulty] = figures[..] else { panic!("{total}") };
        assert_eq!((matches, minutes, faulty), (2, 2, 0), "{total}");
        assert!(commands > 100 && loads > 0, "{total}");
    }
}
