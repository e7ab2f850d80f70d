mod computer;
mod entries;
mod maps;
mod numbers;

use std::path::Path;

use muster_runtime::scenario;
use muster_vfs::Layout;

use crate::Warcraft2;

fn game() -> Warcraft2 {
    Warcraft2::new(Layout::default()).0
}

#[test]
fn every_scenario_passes() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios");
    let mut files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let failed = files.iter().filter_map(|file| scenario::run(&game(), file, None).err());
    let failures: Vec<_> = failed.map(|error| format!("{error:#}")).collect();
    assert!(files.len() > 30 && failures.is_empty(), "{}", failures.join("\n"));
}
