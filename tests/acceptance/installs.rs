//! A retail install needs naming only once.

use muster_starcraft::mock;

use crate::{console::say, program::Sandbox};

/// A `StarDat.mpq` with some of the mock install's files.
pub fn star_dat(wanted: impl Fn(&str) -> bool) -> Vec<u8> {
    let (files, names) = (mock::files(), mock::names().filter(|name| wanted(name)));
    let members: Vec<_> = names.map(|name| (name, files.read(name).unwrap())).collect();
    muster_vfs::mock::mpq(&members)
}

#[test]
fn an_install_is_remembered_from_any_folder_and_named_once_it_has_moved() {
    let sandbox = Sandbox::new();
    sandbox.write("my discs/StarDat.mpq", star_dat(|name| !name.starts_with("campaign/")));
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
