//! The list of files, and the one that is open.

use bevy::asset::AssetPath;
use bevy::prelude::*;
use bevy_egui::egui;
use bevy_kira_audio::prelude::{Audio, AudioControl, AudioSource};
use muster_formats::mdx;
use muster_formats::{Asset, text};
use muster_vfs::{Content, name};

use super::Viewer;
use super::studio::Studio;
use crate::audio::frames_of;

/// How much of a file of no known kind is shown as text.
const TEXT_BYTES: usize = 32 << 10;

#[derive(Resource)]
pub struct Browser {
    pub filter: String,
    /// The names that have the filter in them.
    pub listed: Vec<String>,
    /// The file to open next. Choosing the open one starts it again.
    pub chosen: Option<String>,
    pub open: Option<Open>,
}

pub struct Open {
    pub name: String,
    pub asset: Option<Asset>,
    /// What is shown if there is no asset: the start of a text, or a complaint.
    pub text: String,
    /// For how long it has been playing.
    pub seconds: f32,
    /// The frame that was last drawn.
    pub drawn: Option<(usize, egui::TextureHandle)>,
}

impl FromWorld for Browser {
    fn from_world(world: &mut World) -> Browser {
        let viewer = world.resource::<Viewer>();
        let (listed, chosen) = (viewer.names.clone(), viewer.first.clone());
        Browser { filter: String::new(), listed, chosen, open: None }
    }
}

impl Browser {
    pub fn refilter(&mut self, names: &[String]) {
        let wanted = self.filter.to_lowercase().replace('\\', "/");
        self.listed = names.iter().filter(|it| name::fold(it).contains(&wanted)).cloned().collect();
    }
}

pub fn open_chosen(
    mut browser: ResMut<Browser>,
    mut viewer: ResMut<Viewer>,
    mut studio: ResMut<Studio>,
    (server, audio): (Res<AssetServer>, Res<Audio>),
) {
    let Some(name) = browser.chosen.take() else { return };
    if browser.open.is_some() {
        viewer.start = 0.0;
    }
    studio.model = None;
    audio.stop();
    let mut open =
        Open { name, asset: None, text: String::new(), seconds: viewer.start, drawn: None };
    match Content::load(&open.name, &|name| viewer.files.open(name)) {
        Ok(Content { asset, archive }) => {
            open.asset = asset;
            // An archive's members join the list beneath it, unless they are mounted already.
            let mounted = || viewer.files.mounts().iter().map(|mount| mount.archive.path());
            let archive = archive.filter(|archive| mounted().all(|path| path != archive.path()));
            let members = archive.and_then(|archive| archive.members().ok()).unwrap_or_default();
            let inside: Vec<_> =
                members.iter().map(|it| format!("{}/{}", open.name, it.name)).collect();
            let at = viewer.names.iter().position(|name| *name == open.name).map_or(0, |at| at + 1);
            if !inside.is_empty() && viewer.names.get(at) != inside.first() {
                viewer.names.splice(at..at, inside);
                browser.refilter(&viewer.names);
            }
        }
        Err(_) if name::extension(&open.name) == "mp3" => {
            // A name may hold `#` or `://`, which mean something else in a parsed path.
            audio.play(server.load(AssetPath::from_path_buf(open.name.clone().into())));
        }
        Err(error) => {
            let start = viewer.files.open(&open.name).and_then(|it| it.read_up_to(0, TEXT_BYTES));
            let words = start.ok().filter(|bytes| error.is_unknown_kind() && !bytes.contains(&0));
            open.text = words.map_or(error.to_string(), |bytes| text::decode_legacy(&bytes));
        }
    }
    match &open.asset {
        Some(Asset::Model(model)) => {
            if let Err(error) = studio.open(mdx::Model::clone(model), &viewer) {
                open.text = error.to_string();
            }
        }
        Some(Asset::Sound(sound)) => {
            _ = audio.play(server.add(AudioSource { sound: frames_of(sound) }));
        }
        Some(asset) if let Some(palette) = asset.palette() => viewer.palette = palette.clone(),
        _ => {}
    }
    browser.open = Some(open);
}
