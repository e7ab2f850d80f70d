//! The shell's commands. Those of the seat, such as orders, are declared by the seat.

use anyhow::{Result, ensure};
use muster_console::{Call, Command, Console};

use crate::{Shell, shelf::Shelf};

#[derive(Clone, Copy)]
pub(crate) enum When {
    AtOnce,
    /// It opens or closes a match.
    BetweenFrames,
}

type Run = fn(&mut Shell, &Call) -> Result<()>;

use When::{AtOnce, BetweenFrames};

#[rustfmt::skip]
const ALL: &[(&str, &str, &str, When, Run)] = &[
    ("map", "MAP", "Start a match on a map, with the players of the skirmish screen", BetweenFrames, Shell::start_map),
    ("skirmish", "", "Start the match that the skirmish screen shows", BetweenFrames, Shell::start_skirmish),
    ("mission", "MISSION", "Start a mission, by its name or the path of its file", BetweenFrames, Shell::start_mission),
    ("briefing", "MISSION", "Open the missions screen at a mission, and hear its briefing", AtOnce, Shell::choose_mission),
    ("battle", "[UNITS]", "Command one side of an endless battle, of 10,000 units unless you say", BetweenFrames, Shell::start_battle),
    ("restart", "", "Begin the match or the replay again", BetweenFrames, Shell::restart),
    ("disconnect", "", "Leave for the main menu, saving a match in progress", BetweenFrames, Shell::disconnect),
    ("game", "GAME [FOLDER]", "Go over to another game, with the install in a folder if one is given", BetweenFrames, Shell::change_game),
    ("quit", "", "Leave the program, saving a match in progress", AtOnce, Shell::quit),
    ("slot", "NUMBER control|faction|colour|team TO", "Change one player of the skirmish screen or the lobby", AtOnce, Shell::change_slot),
    ("option", "NAME VALUE", "Change one of the game's own lobby options", AtOnce, Shell::change_option),
    ("reroll", "", "Give the map generator another seed", AtOnce, Shell::reroll),
    ("maplist", "", "List the maps", AtOnce, Shell::list_maps),

    ("host", "[MAP]", "Open the lobby of a network match", BetweenFrames, Shell::host),
    ("hostsave", "SAVE", "Open a lobby that goes on from a save", BetweenFrames, Shell::host_save),
    ("connect", "ADDRESS", "Join a network match, or return to one", BetweenFrames, Shell::connect),
    ("join", "", "Connect to net_address", BetweenFrames, Shell::join),
    ("download", "", "Agree to fetch the host's mods", AtOnce, Shell::accept_download),
    ("sit", "SLOT", "Take a slot of the lobby, alone or with others; with 0, watch", AtOnce, Shell::sit),
    ("ready", "", "Say that you are ready, or no longer are", AtOnce, Shell::toggle_ready),
    ("changemap", "MAP", "As the host, choose the lobby's map", AtOnce, Shell::change_map),
    ("start", "", "As the host, start the match", AtOnce, Shell::start_match),
    ("kick", "NAME", "As the host, send somebody away", AtOnce, Shell::kick),
    ("who", "", "List the people in the network match", AtOnce, Shell::list_members),
    ("say", "TEXT", "Tell everybody", AtOnce, Shell::say),
    ("say_team", "TEXT", "Tell your team", AtOnce, Shell::say),
    ("chat", "all|team|close", "Open or close the line for chat", AtOnce, Shell::open_chat),
    ("skip", "", "Skip a scene of the map's script", AtOnce, Shell::skip_scene),
    ("ping", "", "Show your allies the place under the pointer", AtOnce, Shell::ping),
    ("handover", "SLOT computer|me|nobody", "Stop waiting for a player, and say who plays until they are back", AtOnce, Shell::hand_over),
    ("army", "PLAYER", "Command an army that was handed to you, or your own again", AtOnce, Shell::command_army),
    ("ally", "PLAYER on|off", "Offer or accept an alliance, or end it", AtOnce, Shell::change_relation),
    ("vision", "PLAYER on|off", "Lend a player your sight", AtOnce, Shell::change_relation),
    ("gift", "PLAYER AMOUNT RESOURCE", "Give a player some of your stock", AtOnce, Shell::gift),

    ("pause", "", "Stop the match, or let it go on", AtOnce, Shell::pause),
    ("step", "[TICKS]", "Pause, and run one tick or several", AtOnce, Shell::step),
    ("speed", "up|down", "Play faster or slower", AtOnce, Shell::change_speed),
    ("surrender", "", "Give the match up", AtOnce, Shell::surrender),
    ("hash", "", "Print the tick and the hash of the match's state", AtOnce, Shell::print_hash),
    ("give", "[AMOUNT] [RESOURCE]", "Cheat: gain one resource, or all", AtOnce, Shell::give),
    ("reveal", "", "Cheat: lift the fog, or let it fall again", AtOnce, Shell::reveal),
    ("spawn", "UNIT [COUNT] [PLAYER]", "Cheat: make units under the pointer, or at home", AtOnce, Shell::spawn),
    ("crash", "", "Cheat: crash on purpose, to see what a crash leaves behind", AtOnce, Shell::crash),

    ("save", "[SAVE]", "Save under a name or to a path that ends in .save; with neither, quick save", AtOnce, Shell::save),
    ("load", "[SAVE]", "Load a save by name or path; with neither, the quick save", BetweenFrames, Shell::load),
    ("continue", "", "Load the newest save", BetweenFrames, Shell::load_newest),
    ("deletesave", "SAVE", "Delete a save", AtOnce, Shell::delete_save),
    ("replay", "[REPLAY]", "Watch a replay by name or path; with neither, the newest", BetweenFrames, Shell::open_replay),
    ("seek", "SECOND", "Jump to a moment of the replay", BetweenFrames, Shell::seek),
    ("watch", "PLAYER", "See the replay through a player's fog, or with 0 through none", AtOnce, Shell::watch),
    ("takeover", "[PLAYER]", "Play on from this moment of the replay, as the watched player", BetweenFrames, Shell::take_over),
    ("deletereplay", "REPLAY", "Delete a replay", AtOnce, Shell::delete_replay),

    ("screen", "SCREEN", "Open a screen of the menus", AtOnce, Shell::open_named_screen),
    ("back", "", "Close the open screen", AtOnce, Shell::back),
    ("escape", "", "Cancel or close what is in front; with nothing there, open the menu", AtOnce, Shell::escape),
    ("dismiss", "", "Close a message, or stop waiting for a key", AtOnce, Shell::dismiss),
    ("rebind", "COMMAND [KEY]", "Bind the next key that is pressed, in place of KEY", AtOnce, Shell::rebind),
    ("rebindto", "KEY", "Give rebind its key", AtOnce, Shell::rebind_to_named),
    ("toggleconsole", "", "Open or close the console", AtOnce, Shell::toggle_console),
    ("inspector", "", "Open or close the inspector", AtOnce, Shell::toggle_inspector),
    ("screenshot", "[FILE]", "Save a picture of the window", AtOnce, Shell::request_screenshot),

    ("mods", "", "List the mods, and say how those of the open match stand", AtOnce, Shell::print_mods),
    ("mod", "MOD on|off", "Switch a mod on or off, from the next match on", AtOnce, Shell::switch_mod),
    ("reload", "", "Read the mods' files again, and restart the match with them", BetweenFrames, Shell::reload),
    ("patches", "[MOD]", "Show which mod has changed what in the rules", AtOnce, Shell::print_patches),
    ("unpatch", "MOD", "Restart the match with the patches of a mod, or to a field, taken back", BetweenFrames, Shell::unpatch),
    ("path", "", "List the mounted folders and archives, highest first", AtOnce, Shell::list_mounts),
    ("fs_which", "FILE", "Show which mount supplies a file, and which it hides", AtOnce, Shell::which),
];

pub(crate) fn declare(console: &mut Console) {
    ALL.iter()
        .for_each(|(name, usage, help, ..)| console.add_command(Command::new(name, usage, help)));
}

pub(crate) fn find(name: &str) -> Option<(When, Run)> {
    ALL.iter().find(|(known, ..)| *known == name).map(|&(.., when, run)| (when, run))
}

impl Shell {
    fn quit(&mut self, _: &Call) -> Result<()> {
        self.quitting = true;
        Ok(())
    }

    fn request_screenshot(&mut self, call: &Call) -> Result<()> {
        ensure!(self.pointing.window[0] > 0.0, "there is no window to take a picture of");
        let shelf = Shelf::new(self.folder.join("screenshots"), "png");
        let name = call.arg(0).map_or_else(|| shelf.unused_name("Screenshot"), |_| call.rest(0));
        self.screenshot = Some(shelf.place(&name)?);
        Ok(())
    }
}
