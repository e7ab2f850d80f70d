//! A mission of each retail game, played at the console to a victory that the next run remembers.

use crate::{console::say, installs::star_dat, program::Sandbox};

const PROGRESS: &str = "missions_won; missions_opened";

#[test]
fn a_warcraft_2_mission_is_built_up_to_its_victory_across_a_save() {
    let sandbox = Sandbox::new();
    for file in muster_warcraft2::campaign::mock::files(false) {
        sandbox.write(&format!("home/warcraft2/basemod/{}", file.path), file.bytes);
    }
    let play = |script: &str| say(&sandbox, &["--game", "warcraft2"], script);
    let farm = |x| format!("select every peasant; build farm {x} 15; step 1400\n");
    let first = play(&format!("mission human-1\n{}{}{}save camp", farm(6), farm(9), farm(12)));
    assert!(!first.contains("Victory"), "{first}");
    let second = play("load camp\nselect every peasant; build human_barracks 16 10; step 2600");
    assert!(second.contains("Victory"), "{second}");
    assert!(
        play(PROGRESS).ends_with("missions_won is \"human-1\"\nmissions_opened is \"human-2\"\n")
    );
}

#[test]
fn a_starcraft_mission_leads_to_the_branch_that_it_names() {
    let sandbox = Sandbox::new();
    let wanted = |name: &str| !name.starts_with("campaign/") || name.contains("expterran");
    sandbox.write("install/StarDat.mpq", star_dat(wanted));
    let play = |script: &str| say(&sandbox, &["--game", "starcraft", "--data", "install"], script);
    let said = play("mission xterran04\nselect army; order move 19 10; step 200");
    assert!(said.contains("Victory"), "{said}");
    assert!(play(PROGRESS).ends_with("\"xterran04\"\nmissions_opened is \"xterran05b\"\n"));
}
