//! Music in place of the race's own.

use crate::script::{native::natives, run::Run};

impl Run<'_> {
    fn play_music(&mut self, pieces: &str) {
        self.adjust(|lens| (lens.music, lens.silent) = (pieces.into(), false));
    }
}

natives! { run;
    SetMapMusic(pieces: string, _: boolean, _: integer) = run.play_music(&pieces);
    ClearMapMusic() = run.adjust(|lens| lens.music.clear());
    PlayMusic(pieces: string) = run.play_music(&pieces);
    PlayMusicEx(pieces: string, _: integer, _: integer) = run.play_music(&pieces);
    StopMusic(_: boolean) = run.adjust(|lens| lens.silent = true);
    ResumeMusic() = run.adjust(|lens| lens.silent = false);
}
