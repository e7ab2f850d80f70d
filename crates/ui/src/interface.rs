//! The layers of the interface, from the HUD at the back to the console in front.

use std::sync::Arc;

use egui::Context;
use muster_console::Console;
use muster_view::{face::Face, look::Look, skin::Skin};

use crate::{Theme, dialogs::Question, dropdown::Dropdown, hud, inspector, overlay, screens};

pub struct Interface {
    pub(crate) theme: Theme,
    /// The look and the skin that were last asked for.
    wanted: (Arc<Look>, String),
    memory: Memory,
}

/// What the interface keeps between frames. None of it matters to anything else.
#[derive(Default)]
pub(crate) struct Memory {
    pub screen: screens::Memory,
    pub question: Option<Question>,
    pub hud: hud::Memory,
    /// The line of chat that is being typed.
    pub draft: String,
    pub dropdown: Dropdown,
    pub inspector: inspector::Memory,
}

/// What every part of the interface draws from and acts on.
pub(crate) struct Desk<'a> {
    pub theme: &'a Theme,
    pub face: &'a Face,
    pub console: &'a mut Console,
    pub memory: &'a mut Memory,
}

impl Interface {
    pub fn new(ctx: &Context, look: &Arc<Look>) -> Result<Self, String> {
        let (theme, wanted) =
            (Theme::new(ctx, look, Skin::PATH)?, (look.clone(), Skin::PATH.into()));
        Ok(Self { theme, wanted, memory: Memory::default() })
    }

    /// Takes on a look, and the skin of the faction that is shown. If a mod has broken that, the
    /// interface stays as it is, so that there is still a way out.
    pub fn dress(&mut self, ctx: &Context, look: &Arc<Look>, face: &Face) {
        let skin = look.skin(face.hud.as_ref().map_or("", |hud| &hud.faction));
        if !Arc::ptr_eq(&self.wanted.0, look) || self.wanted.1 != skin {
            self.wanted = (look.clone(), skin.into());
            match Theme::new(ctx, look, skin) {
                Ok(theme) => self.theme = theme,
                Err(cause) => log::warn!("{cause}"),
            }
        }
    }

    pub fn show(&mut self, ctx: &Context, face: &Face, console: &mut Console) {
        overlay::paint(ctx, &face.overlay);
        let mut desk = Desk { theme: &self.theme, face, console, memory: &mut self.memory };
        desk.hud(ctx);
        desk.chat(ctx);
        desk.timeline(ctx);
        desk.screen(ctx);
        desk.banners(ctx);
        desk.inspector(ctx);
        desk.dialogs(ctx);
        desk.dropdown(ctx);
        // In play, Tab and Space are hotkeys, and must not walk through the HUD and press it.
        let playing = face.screen.is_none() && face.alert.is_none() && !face.console_open;
        if playing && !ctx.text_edit_focused() {
            ctx.memory_mut(|memory| memory.stop_text_input());
        }
    }
}
