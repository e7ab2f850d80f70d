//! A window among headless peers.

use std::net::UdpSocket;

use super::game::Game;
use crate::program::Running;

#[test]
fn n1_a_window_and_a_headless_bot_stay_in_step_through_menus_and_lost_focus() {
    let mut game = Game::start("800x600");
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let spawn = |arguments: String| Running(game.desktop.muster(&arguments).spawn().unwrap());
    let terms = "--map greywater-ford --players remote,remote";
    let _peers = [format!("serve --bind {address} {terms}"), format!("bot {address}")].map(spawn);

    game.ask(&format!("connect {address}"));
    game.until("the lobby answers", |game| game.ask("wait; who").len() >= 2);
    game.ask("ready");
    game.until("the match starts", |game| {
        game.ask("wait; hash").iter().any(|it| it.starts_with("tick "))
    });
    game.ask("zoom out; select all_idle; order hold; screen pause");
    let root = game.desktop.run("xdotool search --maxdepth 0 --name .*");
    game.desktop.run(&format!("xdotool windowfocus {}", root.trim()));

    // The server sends its hash every twenty ticks, and a peer that differs writes a report.
    game.until("the match runs on", |game| game.status().number("tick") > 120);
    assert!(game.units("").iter().any(|unit| unit.text("order") == "hold"));
    assert!(!game.desktop.sandbox.path("home/marches/desyncs").exists());
}
