//! A retail install needs naming only once.

use muster_starcraft::mock;

use crate::{console::say, program::Sandbox};

#[test]
fn an_install_is_remembered_from_any_folder_and_named_once_it_has_moved() {
    let (sandbox, files) = (Sandbox::new(), mock::files());
    let names: Vec<_> = mock::names().filter(|name| !name.starts_with("campaign/")).collect();
    let members: Vec<_> = names.iter().map(|&it| (it, files.read(it).unwrap())).collect();
    sandbox.write("my discs/StarDat.mpq", muster_vfs::mock::mpq(&members));
    say(&sandbox, &["--game", "starcraft", "--data", "my discs"], "");

    for start in ["--game starcraft +path", "+game starcraft +path"] {
        let mut muster = sandbox.command();
        muster.current_dir(sandbox.path("home")).arg("--headless").args(start.split(' '));
        let output = muster.output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains("StarDat.mpq"), "{output:?}");
    }

    std::fs::rename(sandbox.path("my discs"), sandbox.path("moved")).unwrap();
    assert!(sandbox.refusal("--headless --game starcraft").contains("my discs"));
    assert!(say(&sandbox, &["--game", "starcraft", "--data", "moved"], "path").contains("StarDat"));
}
