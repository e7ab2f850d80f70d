//! A person at the console, with the picture before that person.

use std::{path::Path, sync::Arc, time::Duration};

use muster_console::{Console, Cvar};
use muster_runtime::Game;
use muster_seat::{Pointing, Role, Seat};
use muster_stage::{Stage, Tableau};
use muster_vfs::{FileSystem, Mount};
use muster_view::hud::{Button, Hud};

use super::*;
use crate::look::stand_ins;

/// With the stand-ins, and what Marches lends.
pub static FURNISHED: LazyLock<Warcraft3> = LazyLock::new(|| {
    let lent = Mount::derived("lent", |name| {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../assets/marches");
        std::fs::read(folder.join(name.trim_start_matches("standin/"))).ok().map(Ok)
    });
    let files = FileSystem::new(vec![lent, stand_ins::mount(), mock::mount()]);
    Warcraft3::over(files, Edition::FrozenThrone)
});

pub struct Desk {
    pub field: Field,
    pub seat: Seat,
    stage: Stage,
    console: Console,
}

pub fn furnished() -> Plan {
    Plan { game: &FURNISHED, ..plan() }
}

impl Desk {
    pub fn at(field: Field) -> Desk {
        let look = Arc::new(FURNISHED.look(Some(field.world())).unwrap());
        let mut seat = Seat::new(field.world(), Role::Player(US), look.clone());
        seat.point(Pointing { window: [1280.0, 720.0], at: None, over_ui: false });
        let mut console = Console::default();
        muster_seat::register(&mut console);
        console.cvars.add(Cvar::bool("r_side_colours", false, ""));
        let mut desk =
            Desk { stage: Stage::new(look, field.world()).unwrap(), field, seat, console };
        desk.wait(1);
        desk
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.seat.take_commands().into_iter().for_each(|it| self.field.twins.submit(it));
            self.field.run(1);
            self.seat.after_tick(self.field.world());
            self.stage.observe(self.field.world(), US);
            self.seat.frame(Duration::from_millis(50), self.field.world(), &self.console.cvars);
        }
    }

    /// Console commands, and then a moment for them to be obeyed.
    pub fn enter(&mut self, text: &str) {
        self.console.submit_text(text);
        while let Some(call) = self.console.next_call() {
            self.seat.run(&call, self.field.world(), &self.console).unwrap();
        }
        self.wait(2);
    }

    pub fn point(&mut self, x: i32, y: i32) {
        let eye = self.seat.outlook(self.field.world()).eye.unwrap();
        let at = self.field.pos(x, y);
        let pixel = eye.project(glam::Vec3::new(at.x as f32, -at.y as f32, 0.0) / 4.0).0;
        self.seat.point(Pointing {
            window: [1280.0, 720.0],
            at: Some(pixel.into()),
            over_ui: false,
        });
    }

    pub fn click(&mut self, button: &str, x: i32, y: i32) {
        self.seat.look_at(self.field.pos(x, y).cell());
        self.point(x, y);
        self.enter(&format!("+{button}; -{button}"));
    }

    pub fn hud(&mut self) -> Hud {
        self.seat.hud(self.field.world(), &self.console)
    }

    pub fn button(&mut self, title: &str) -> Option<Button> {
        self.hud().card.into_iter().flatten().find(|it| it.title.contains(title))
    }

    #[track_caller]
    pub fn press(&mut self, title: &str) {
        let command = self.button(title).expect(title).command;
        self.enter(&command.join(" "));
    }

    pub fn picture(&mut self) -> Tableau {
        let outlook = self.seat.outlook(self.field.world());
        self.stage.scene(self.field.world(), &outlook, 1.0, 0.05);
        self.stage.tableaux.main.take().unwrap()
    }

    pub fn portrait(&mut self) -> Option<Tableau> {
        self.picture();
        self.stage.tableaux.portrait.take()
    }
}
