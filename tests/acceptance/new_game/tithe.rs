use bevy_app::App;
use bevy_ecs::prelude::*;
use muster_mechanics::{Census, Players, Shared};
use muster_runtime::Game;
use muster_sim::{Phase, RegisterState, Tick};
use muster_vfs::FileSystem;
use serde::{Deserialize, Serialize};

/// Every ten seconds, each building costs its owner a piece of gold.
pub struct Tithe(pub FileSystem);

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Treasury(pub i32);

impl Game for Tithe {
    fn id(&self) -> &'static str {
        "tithe"
    }

    fn title(&self) -> &'static str {
        "Tithe"
    }

    fn files(&self) -> &FileSystem {
        &self.0
    }

    fn maps(&self) -> &'static [&'static str] {
        &["wolfs-throat"]
    }

    fn install(&self, app: &mut App) {
        app.init_saved::<Treasury>("treasury");
        let due = |tick: Res<Tick>| tick.every(200);
        app.add_systems(Phase::Production, levy.run_if(due).after(Shared));
    }
}

fn levy(census: Res<Census>, mut players: ResMut<Players>, mut treasury: ResMut<Treasury>) {
    for (owner, player) in players.iter_mut() {
        let paid = player.stock.0[0].min(census[owner].buildings as i32);
        player.stock.0[0] -= paid;
        treasury.0 += paid;
    }
}
