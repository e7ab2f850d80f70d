//! The release archive.

use std::process::Command;

use crate::program::Sandbox;

#[test]
fn the_archive_installs_a_program_that_plays_with_its_desktop_files_and_manual() {
    let sandbox = Sandbox::new();
    // Packing the real binary would take a while, so a script that runs it stands in.
    let script = format!(
        r#"set -e
        printf '#!/bin/sh\nexec "%s" "$@"\n' '{}' >muster && chmod +x muster && mkdir prefix
        tar -C prefix --strip-components=1 -xf "$('{}/scripts/package' muster dist)"
        MUSTER_HOME=home prefix/bin/muster --check --map wolfs-throat"#,
        env!("CARGO_BIN_EXE_muster"),
        env!("CARGO_MANIFEST_DIR"),
    );
    let output = Command::new("sh").args(["-c", &script]).current_dir(sandbox.path("")).output();
    assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    for (file, holds) in [
        ("applications/muster.desktop", "Icon=muster"),
        ("icons/hicolor/scalable/apps/muster.svg", "<svg"),
        ("man/man1/muster.1", "headless"),
        ("man/man1/muster-match.1", "players"),
        ("bash-completion/completions/muster", "--max-ticks"),
        ("zsh/site-functions/_muster", "--max-ticks"),
        ("fish/vendor_completions.d/muster.fish", "max-ticks"),
        ("doc/muster/LICENSE-MIT", "Permission"),
    ] {
        let text = String::from_utf8(sandbox.read(&format!("prefix/share/{file}"))).unwrap();
        assert!(text.contains(holds), "{file}");
    }
}
