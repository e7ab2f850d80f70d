//! Plays what the [`Soundtrack`] asks for, at the loudness that the cvars set.

use std::collections::HashMap;
use std::{sync::Arc, time::Duration};

use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, egui::output::OutputEvent};
use bevy_kira_audio::prelude::*;
use muster_shell::{Shell, Voice};
use muster_stage::Soundtrack;
use muster_view::look::Look;
use muster_view::sound::{Cue, Play, Sounds};

use crate::Step;
use crate::assets::GameFiles;

/// With no audio device nothing ever starts, so this also bounds the queue of waiting sounds.
const MOST_PLAYING: usize = 48;
/// A sound that has taken longer than this to load is no longer news.
const PATIENCE: Duration = Duration::from_millis(400);
const CROSSFADE: Duration = Duration::from_millis(900);

#[derive(Resource)]
struct Music;

/// Briefings, and the sounds of a map's triggers.
#[derive(Resource)]
struct Speech;

#[derive(Resource)]
struct Band {
    soundtrack: Soundtrack,
    /// Each is loaded when it is first asked for, since a retail game has a thousand.
    effects: HashMap<String, Handle<AudioSource>>,
    /// What waits for that, and until when.
    loading: Vec<(Play, Duration)>,
    playing: Vec<Handle<AudioInstance>>,
}

pub fn plugin(app: &mut App) {
    let ready = resource_exists::<Band>;
    app.add_plugins(AudioPlugin)
        .add_audio_channel::<Music>()
        .add_audio_channel::<Speech>()
        .add_systems(Update, speak.in_set(Step::Present))
        .add_systems(Update, load.in_set(Step::Stage))
        .add_systems(FixedPostUpdate, listen.run_if(ready))
        .add_systems(
            EguiPrimaryContextPass,
            click.after(crate::interface::show_interface).run_if(ready),
        )
        .add_systems(Update, (play_effects, play_music).run_if(ready).in_set(Step::Present));
}

fn path(file: &str) -> String {
    format!("{}/{file}", Sounds::FOLDER)
}

fn load(
    shell: NonSend<Shell>,
    served: Res<GameFiles>,
    mut commands: Commands,
    mut loaded_for: Local<Option<Arc<Look>>>,
) {
    let look = shell.look();
    if loaded_for.replace(look.clone()).is_some_and(|last| Arc::ptr_eq(&last, look)) {
        return;
    }
    // A map may bring sounds of its own, which only its look has.
    let (files, own) = (shell.shown_files().clone(), look.assets.clone());
    served.mount(Arc::new(move |path| files.read(path).or_else(|_| own(path))));
    match Soundtrack::new(&look.assets) {
        Ok(mut soundtrack) => {
            soundtrack.animator = look.animator.clone();
            let (effects, loading, playing) = default();
            commands.insert_resource(Band { soundtrack, effects, loading, playing });
        }
        Err(cause) => log::warn!("playing without sound: {cause}"),
    }
}

fn loudness(shell: &Shell, cvar: &str, share: f32) -> Decibels {
    let amplitude = shell.console.cvars.float("s_volume") * shell.console.cvars.float(cvar) * share;
    Decibels((20.0 * amplitude.log10()).max(Decibels::SILENCE.0))
}

fn listen(shell: NonSend<Shell>, mut band: ResMut<Band>) {
    if let Some(session) = shell.session() {
        band.soundtrack.hear(session.current().world(), session.viewer(), session.outlook().lens);
    }
}

/// The menus' buttons. During play the seat gives its own cues.
fn click(mut egui: Single<&mut EguiContext>, shell: NonSend<Shell>, mut band: ResMut<Band>) {
    let clicked = |event: &OutputEvent| matches!(event, OutputEvent::Clicked(_));
    if !shell.running() && egui.get_mut().output(|output| output.events.iter().any(clicked)) {
        band.soundtrack.answer(&Cue::Click);
    }
}

fn play_effects(
    mut shell: NonSendMut<Shell>,
    band: ResMut<Band>,
    audio: Res<Audio>,
    server: Res<AssetServer>,
    time: Res<Time<Real>>,
) {
    let Band { soundtrack, effects, loading, playing } = band.into_inner();
    shell.take_cues().iter().for_each(|cue| soundtrack.answer(cue));
    soundtrack.judge(shell.session().and_then(|session| session.won()));
    playing.retain(|sound| audio.state(sound) != PlaybackState::Stopped);
    let fresh =
        soundtrack.take_plays(time.delta()).into_iter().filter_map(|play| shell.admit_sound(play));
    loading.extend(fresh.map(|play| (play, time.elapsed() + PATIENCE)));
    for (play, deadline) in std::mem::take(loading) {
        let load = |file: &String| server.load(path(file));
        let source = &*effects.entry(play.file.clone()).or_insert_with_key(load);
        if !server.is_loaded(source) {
            loading.extend((time.elapsed() < deadline).then_some((play, deadline)));
        } else if playing.len() < MOST_PLAYING {
            let mut sound = audio.play(source.clone());
            sound.with_volume(loudness(&shell, "s_effects", play.volume)).with_panning(play.pan);
            playing.push(sound.with_playback_rate(play.rate.into()).handle());
        }
    }
}

fn speak(
    mut shell: NonSendMut<Shell>,
    speech: Res<AudioChannel<Speech>>,
    mut sources: ResMut<Assets<AudioSource>>,
    mut instances: ResMut<Assets<AudioInstance>>,
    mut playing: Local<Vec<(Option<u32>, Handle<AudioInstance>)>>,
) {
    playing.retain(|(_, sound)| speech.state(sound) != PlaybackState::Stopped);
    for voice in shell.take_voices() {
        if let Voice::Recite { number, .. } | Voice::Stop(number) = voice {
            let earlier = playing.iter().rfind(|it| it.0 == Some(number));
            if let Some(mut sound) = earlier.and_then(|it| instances.get_mut(&it.1)) {
                sound.stop(default());
            }
        }
        let (number, sound, recital) = match voice {
            Voice::Hush => {
                speech.stop();
                continue;
            }
            _ if playing.len() >= MOST_PLAYING => continue,
            Voice::Stop(_) => continue,
            Voice::Play(sound) => (None, frames_of(&sound), None),
            Voice::Recite { number, file, recital } => {
                let sound = StaticSoundData::from_cursor(std::io::Cursor::new(file));
                let sound = sound.inspect_err(|error| log::warn!("{}: {error}", recital.name));
                let Ok(sound) = sound else { continue };
                (Some(number), sound, Some(recital))
            }
        };
        let [volume, pitch] = recital.as_ref().map_or([100; 2], |it| [it.volume, it.pitch]);
        let mut sound = speech.play(sources.add(AudioSource { sound }));
        sound.with_volume(loudness(&shell, "s_effects", f32::from(volume) / 100.0));
        if recital.is_some_and(|it| it.repeats) {
            sound.looped();
        }
        playing.push((number, sound.with_playback_rate(f64::from(pitch) / 100.0).handle()));
    }
}

pub fn frames_of(sound: &muster_formats::wav::Sound) -> StaticSoundData {
    let level = |sample: i16| f32::from(sample) / f32::from(i16::MAX);
    let frames = sound.samples.chunks(sound.channels.into());
    let frames = frames.map(|all| Frame::new(level(all[0]), level(all[all.len() - 1]))).collect();
    StaticSoundData { sample_rate: sound.rate, frames, settings: default(), slice: None }
}

#[derive(Default)]
struct Programme {
    pieces: Vec<String>,
    /// How many have been begun.
    begun: usize,
    /// It starts only once it has loaded, since one that waited could not be called off.
    next: Option<Handle<AudioSource>>,
    playing: Option<Handle<AudioInstance>>,
}

fn play_music(
    shell: NonSend<Shell>,
    band: Res<Band>,
    music: Res<AudioChannel<Music>>,
    server: Res<AssetServer>,
    mut programme: Local<Programme>,
    mut volume: Local<Option<Decibels>>,
) {
    let wanted = loudness(&shell, "s_music", 1.0);
    if volume.replace(wanted) != Some(wanted) {
        music.set_volume(wanted);
    }
    let listening = shell.session().map(|session| (session.current().world(), session.viewer()));
    let scripted = shell.session().filter(|it| it.won().is_none()).and_then(|it| it.music());
    let wanted = scripted.unwrap_or_else(|| band.soundtrack.music(listening));
    if programme.pieces != wanted {
        music.stop().linear_fade_out(CROSSFADE);
        *programme = Programme { pieces: wanted.into(), ..default() };
    }
    let Programme { pieces, begun, next, playing } = &mut *programme;
    playing.take_if(|piece| music.state(piece) == PlaybackState::Stopped);
    if playing.is_none() && !pieces.is_empty() {
        next.get_or_insert_with(|| server.load(path(&pieces[*begun % pieces.len()])));
    }
    if let Some(piece) = next.take_if(|piece| server.is_loaded(&*piece)) {
        let mut piece = music.play(piece);
        if pieces.len() == 1 {
            piece.looped();
        }
        (*playing, *begun) = (Some(piece.linear_fade_in(CROSSFADE).handle()), *begun + 1);
    }
}
