//! Marches as a faulty peer or another release would play it.

use bevy_app::App;
use muster_marches::Marches;
use muster_runtime::Game;
use muster_vfs::FileSystem;

/// The function adds the systems that make the difference.
pub struct Altered<F>(pub Marches, pub F);

impl<F: Fn(&mut App) + Send + Sync> Game for Altered<F> {
    fn id(&self) -> &'static str {
        self.0.id()
    }

    fn title(&self) -> &'static str {
        self.0.title()
    }

    fn files(&self) -> &FileSystem {
        self.0.files()
    }

    fn maps(&self) -> &'static [&'static str] {
        self.0.maps()
    }

    fn install(&self, app: &mut App) {
        self.0.install(app);
        self.1(app);
    }
}
