//! What passes between the person and a map's script: chat, selections and requests.

use anyhow::Result;
use muster_console::Call;
use muster_mechanics::{Action, Signal};
use muster_runtime::Request;

use crate::Shell;

impl Shell {
    pub(crate) fn script_heeds(&self, signal: &Signal) -> bool {
        let open = self.game().saga().zip(self.session.as_ref().filter(|it| it.person().is_some()));
        open.is_some_and(|(saga, session)| saga.heeds(session.current().world(), signal))
    }

    /// Says whether the script listens, and so was sent it.
    pub(crate) fn signal(&mut self, signal: Signal) -> bool {
        let heeded = self.script_heeds(&signal);
        self.session.as_mut().is_some_and(|it| heeded && it.act(Action::Signal(signal)).is_ok())
    }

    pub(crate) fn skip_scene(&mut self, _: &Call) -> Result<()> {
        self.signal(Signal::Skipped);
        Ok(())
    }

    pub(crate) fn show_script_panels(&mut self) {
        let open = self.game().saga().zip(self.session.as_ref());
        let panels = open.map(|(saga, it)| {
            saga.panels(it.current().world(), it.person().unwrap_or(it.viewer()))
        });
        self.face.panels.splice(..0, panels.unwrap_or_default());
    }

    /// After a tick. Requests are queued as commands, and so wait for the end of the frame.
    pub(crate) fn follow_script(&mut self) -> Option<()> {
        let game = self.game().clone();
        let (saga, session) = (game.saga()?, self.session.as_ref()?);
        let mut requests = saga.requests(session.current().world(), session.viewer());
        // An onlooker only listens.
        requests.retain(|it| session.person().is_some() || matches!(it, Request::Sound(..)));
        for request in requests {
            let session = self.session.as_mut()?;
            let words = match request {
                Request::Sound(number, recital) => {
                    self.recite(number, recital);
                    continue;
                }
                Request::Select(units) => {
                    session.seat.reselect(session.source.current().world(), units);
                    continue;
                }
                Request::Restart if !session.networked() => vec!["restart".into()],
                // A script may name only what is among the game's files.
                Request::ChangeMap(map) if !session.networked() && is_map_of(&*game, &map) => {
                    vec!["map".into(), map]
                }
                _ => vec!["disconnect".into()],
            };
            self.console.submit(&words);
        }
        let session = self.session.as_mut()?;
        let selection: Vec<_> =
            session.seat.selection().iter().copied().take(Signal::LIMIT).collect();
        if std::mem::replace(&mut session.signalled, selection.clone()) != selection {
            self.signal(Signal::Selected(selection));
        }
        Some(())
    }
}

fn is_map_of(game: &dyn muster_runtime::Game, map: &str) -> bool {
    !map.contains("..")
        && muster_vfs::name::fold(map).starts_with("maps/")
        && game.files().open(map).is_ok()
}
