//! The cvars of the shell and of the window. All exist in a headless run too, so that it never
//! drops a setting from the config.

use std::path::PathBuf;

use muster_console::{Cvar, Cvars};

/// The usual window sizes, which `-vid_modes` lists. `vid_mode` also takes any other.
pub const VIDEO_MODES: [[u32; 2]; 9] = [
    [800, 600],
    [1024, 768],
    [1280, 720],
    [1280, 800],
    [1600, 900],
    [1920, 1080],
    [1920, 1200],
    [2560, 1440],
    [3840, 2160],
];

/// Reads `WIDTHxHEIGHT`, or the number of one of the [`VIDEO_MODES`].
pub fn video_mode(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (320..=8192).contains(side));
    let size = match text.split_once(['x', 'X']) {
        Some((width, height)) => side(width).zip(side(height)).map(Into::into),
        None => text.trim().parse::<usize>().ok().and_then(|mode| VIDEO_MODES.get(mode).copied()),
    };
    size.ok_or(format!(
        "takes WIDTHxHEIGHT, each from 320 to 8192, or a mode's number, not {text:?}"
    ))
}

#[rustfmt::skip]
pub(crate) fn declare(cvars: &mut Cvars) {
    let archived = [
        Cvar::text("name", "Player", "What you are called in scores, saves and replays"),
        Cvar::text("data", "", "The folder of a retail game"),
        Cvar::text("fs_mods", "", "The mods that are on, lowest first, with commas between"),
        Cvar::text("sv_hostname", "Muster", "The name under which `host` offers a match"),
        Cvar::int("game_port", muster_netplay::DEFAULT_PORT.into(), 1..=65535, "The port for `host`, and for `connect` if its address has none"),

        Cvar::float("g_speed", 1.0, 0.25..=16.0, "How fast a match is played; it never changes the result"),
        Cvar::int("g_autosave_minutes", 5, 0..=60, "Game minutes between autosaves, or 0 for none"),
        Cvar::int("g_autosaves", 3, 1..=20, "How many autosaves take turns"),
        Cvar::text("missions_won", "", "The missions that you have won"),
        Cvar::text("missions_opened", "", "The missions that your victories have opened"),

        Cvar::checked("vid_mode", "1280x720", |text| video_mode(text).map(drop), "The window's size, as WIDTHxHEIGHT or a number from -vid_modes"),
        Cvar::bool("vid_native", false, "Use the desktop's size in place of vid_mode"),
        Cvar::bool("vid_fullscreen", false, "Fill the screen"),
        Cvar::bool("vid_vsync", true, "Wait for the display before showing each frame"),
        Cvar::int("vid_max_fps", 0, 0..=1000, "The most frames in a second, or 0 for no limit"),
        Cvar::float("ui_scale", 1.0, 0.5..=3.0, "The size of menus and the HUD, apart from the map's zoom"),
        Cvar::bool("in_grab", true, "Keep the pointer in the window during play"),
        Cvar::bool("scr_showfps", false, "Show the frame rate"),
        Cvar::choice("r_cursor", "game", &["system", "game"], "Whose pointer is shown"),
        Cvar::bool("r_unit_shadows", true, "Draw shadows"),
        Cvar::bool("r_particles", true, "Draw fire, smoke and sparks"),
        Cvar::bool("r_side_colours", false, "Colour units as yours, allied or hostile, in colours that colour-blind players can tell apart"),

        Cvar::float("s_volume", 0.8, 0.0..=1.0, "The loudness of everything"),
        Cvar::float("s_effects", 1.0, 0.0..=1.0, "The loudness of sound effects"),
        Cvar::float("s_music", 0.6, 0.0..=1.0, "The loudness of music"),
    ];
    let unarchived = [
        Cvar::text("map", "", "The map of the open match").transient(),
        Cvar::text("connect", "", "The server to join at the start").transient(),
        Cvar::text("config", "", "Another path for the generated config.cfg").transient(),
        Cvar::int("com_frame_limit", 0, 0..=i64::MAX, "Quit after this many frames and leave the config as it is, or 0 to run on").transient(),
        Cvar::text("fs_basepath", "", "The read-only folder of packs and mods; if empty, the game's folder beside the program"),
        Cvar::text("fs_homepath", "", "The writable folder, with one folder for each game; it counts only on the command line").transient(),
        Cvar::text("fs_game", "", "A mod's folder to mount over the game's files"),
        Cvar::bool("fs_expansion", true, "Mount a retail game's expansion"),

        Cvar::bool("sv_cheats", false, "Allow give, reveal and spawn").simulation(),
        Cvar::int("g_seed", 0, 0..=i64::MAX, "The seed of the next match, or 0 for a new one each time").simulation(),
        Cvar::float("replay_speed", 1.0, 0.25..=16.0, "How fast a replay is shown"),

        Cvar::bool("r_norefresh", false, "Run on without drawing"),
        Cvar::bool("r_stats", false, "Show how much is drawn"),
        Cvar::choice("r_overlay", "none", &["none", "flow", "passability", "sight", "plans"], "Draw over the map the picked unit's flow field, where it can go, sight, or the computer's plans"),
    ];
    archived.map(Cvar::archived).into_iter().chain(unarchived).for_each(|cvar| cvars.add(cvar));
}

/// The size that `vid_mode` asks for, in physical pixels.
pub fn window_size(cvars: &Cvars) -> [u32; 2] {
    video_mode(cvars.text("vid_mode")).unwrap_or(VIDEO_MODES[0])
}

/// The path that a cvar holds, unless it is empty.
pub(crate) fn path(cvars: &Cvars, name: &str) -> Option<PathBuf> {
    Some(cvars.text(name)).filter(|path| !path.is_empty()).map(PathBuf::from)
}
