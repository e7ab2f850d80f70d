//! Which screen is open, and the messages that lie over it.

use std::time::Duration;

use anyhow::{Result, bail};
use log::Level;
use muster_console::{Call, Origin, did_you_mean};
use muster_view::screen::{Item, Screen, Screens};

use crate::Shell;

#[derive(Default)]
pub(crate) struct Menus {
    /// Names, with the open screen last.
    stack: Vec<String>,
    toast_left: Duration,
    pub inspecting: bool,
}

impl Menus {
    pub fn is_clear(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn clear(&mut self) {
        self.stack.clear();
    }

    pub fn holds(&self, name: &str) -> bool {
        self.stack.iter().any(|open| open == name)
    }

    pub fn top(&self) -> Option<&String> {
        self.stack.last()
    }
}

impl Shell {
    fn screen(&self) -> Option<&Screen> {
        self.face.screens.screens.get(self.menus.top()?)
    }

    /// Whether the open screen has an item of some kind.
    pub(crate) fn shows(&self, wanted: fn(&Item) -> bool) -> bool {
        self.screen().is_some_and(|screen| screen.body.iter().any(wanted))
    }

    /// Opens a screen over the others. One that is already open, or a fellow tab, gives way to it.
    pub(crate) fn show_screen(&mut self, name: &str) {
        let screens = &self.face.screens.screens;
        let tabs = |name: &str| Some(&screens.get(name)?.tab.as_ref()?.0);
        let alike =
            |open: &String| open == name || tabs(open).is_some_and(|set| tabs(name) == Some(set));
        if screens.contains_key(name) {
            let stack = &mut self.menus.stack;
            stack.truncate(stack.iter().position(alike).unwrap_or(stack.len()));
            stack.push(name.to_owned());
            self.console.release_all();
            self.fill_screen();
        }
    }

    /// Returns to the match, or to the main menu if there is none.
    pub(crate) fn close_screens(&mut self) {
        self.menus.clear();
        if self.session.is_none() {
            self.show_screen(Screens::MAIN);
        }
    }

    pub(crate) fn close_save_screen(&mut self) {
        if self.shows(|item| matches!(item, Item::Save)) {
            self.close_screens();
        }
    }

    pub(crate) fn open_named_screen(&mut self, call: &Call) -> Result<()> {
        let (name, screens) = (call.args[0].to_lowercase(), &self.face.screens.screens);
        if !screens.contains_key(&name) {
            bail!(
                "there is no screen {name:?}{}",
                did_you_mean(&name, screens.keys().map(|name| &**name))
            );
        }
        if matches!(call.origin, Origin::Key(_)) {
            // A key closes the screen that it opened, and opens none of a match's over the main menu.
            if self.menus.top() == Some(&name) {
                return self.back(call);
            } else if self.session.is_none() {
                return Ok(());
            }
        }
        self.show_screen(&name);
        Ok(())
    }

    pub(crate) fn back(&mut self, _: &Call) -> Result<()> {
        self.menus.stack.pop();
        if self.menus.is_clear() {
            self.close_screens();
        }
        self.fill_screen();
        Ok(())
    }

    pub(crate) fn escape(&mut self, call: &Call) -> Result<()> {
        if self.face.console_open {
            return self.toggle_console(call);
        } else if self.face.alert.is_some() || self.capturing() {
            return self.dismiss(call);
        } else if self.face.chatting.take().is_some() {
            return Ok(());
        } else if !self.menus.is_clear() {
            return self.back(call);
        }
        let in_scene = self.face.hud.as_ref().is_some_and(|hud| hud.story.letterbox);
        if in_scene && self.signal(muster_mechanics::Signal::Skipped) {
            return Ok(());
        }
        if !self.session.as_mut().is_some_and(|session| session.seat.cancel()) {
            self.show_screen(Screens::PAUSE);
        }
        Ok(())
    }

    pub(crate) fn dismiss(&mut self, _: &Call) -> Result<()> {
        (self.face.alert, self.rebinding) = (None, None);
        Ok(())
    }

    pub(crate) fn toggle_console(&mut self, _: &Call) -> Result<()> {
        self.face.console_open ^= true;
        if self.face.console_open {
            self.console.release_all();
            self.fill_vocabularies();
        }
        Ok(())
    }

    pub(crate) fn toggle_inspector(&mut self, _: &Call) -> Result<()> {
        self.menus.inspecting ^= true;
        Ok(())
    }

    /// Shows an error until it is dismissed.
    pub(crate) fn alert(&mut self, cause: String) {
        self.console.journal.write(Level::Error, &cause);
        self.face.alert = Some(cause);
    }

    /// Tells of a failure that need not stop the game.
    pub(crate) fn report<T>(&mut self, consequence: &str, outcome: Result<T>) -> Option<T> {
        let tell =
            |error| self.console.fail(&Origin::Interface, &format!("{consequence}: {error:#}"));
        outcome.map_err(tell).ok()
    }

    /// Prints a remark, and shows it for a moment.
    pub(crate) fn announce(&mut self, text: &str) {
        self.console.print(text);
        self.toast(text.to_owned());
    }

    fn toast(&mut self, text: String) {
        const READING_A_LETTER: Duration = Duration::from_millis(80);
        self.menus.toast_left = READING_A_LETTER * (20 + text.len().min(100) as u32);
        self.face.toast = Some(text);
    }

    /// Lets the toast run out, and makes one of a failure that would otherwise go unseen.
    pub(crate) fn age_toast(&mut self, elapsed: Duration) {
        // Loading a match makes one long frame, which nobody spent reading.
        let elapsed = elapsed.min(Duration::from_millis(250));
        self.menus.toast_left = self.menus.toast_left.saturating_sub(elapsed);
        self.face.toast.take_if(|_| self.menus.toast_left.is_zero());
        let unseen = !self.face.console_open && self.face.alert.is_none();
        if let Some(failure) = self.console.take_failure().filter(|_| unseen) {
            self.toast(failure);
        }
    }
}
