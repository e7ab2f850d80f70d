//! The names of the missions, and where each edition keeps their maps, words and speech.
//!
//! The numbers agree in Wargus and WarDraft. docs/campaigns.md gives the sources of the paths.

use super::{plan::Plan, portal, tides};

pub struct Book {
    /// What its missions' names begin with.
    pub id: &'static str,
    pub title: &'static str,
    pub orc: bool,
    pub expansion: bool,
    pub plans: &'static [Plan],
    /// How many recordings each briefing has, and then the ending.
    recordings: &'static [usize],
    /// The entries in SNDDAT of the first briefing and of the ending.
    first_recordings: [usize; 2],
    /// What the Battle.net edition's paths begin with, for maps, words and speech.
    stems: [&'static str; 3],
}

#[rustfmt::skip]
pub static BOOKS: [Book; 4] = [
    Book {
        id: "human-", title: "Human", orc: false, expansion: false, plans: &tides::HUMAN,
        recordings: &[2, 2, 2, 2, 2, 1, 2, 2, 1, 1, 2, 1, 2, 1, 1], first_recordings: [4, 2],
        stems: ["campaign/human/human", "rez/human", "speech/hum"],
    },
    Book {
        id: "orc-", title: "Orc", orc: true, expansion: false, plans: &tides::ORC,
        recordings: &[1, 1, 2, 1, 1, 1, 2, 1, 1, 1, 2, 2, 2, 1, 1], first_recordings: [27, 3],
        stems: ["campaign/orc/orc", "rez/orc", "speech/orc"],
    },
    Book {
        id: "human-x", title: "Human expansion", orc: false, expansion: true, plans: &portal::HUMAN,
        recordings: &[2, 2, 2, 3, 2, 3, 3, 2, 2, 3, 2, 2, 2], first_recordings: [55, 50],
        stems: ["campaign/xhuman/2xhum", "rez/2xhum", "speech/war2x/hum"],
    },
    Book {
        id: "orc-x", title: "Orc expansion", orc: true, expansion: true, plans: &portal::ORC,
        recordings: &[3, 2, 2, 2, 2, 2, 3, 1, 2, 3, 2, 3, 3], first_recordings: [83, 52],
        stems: ["campaign/xorc/2xorc", "rez/2xorc", "speech/war2x/orc"],
    },
];

/// The missions of Tides of Darkness, which come first in tables of all missions.
pub const FIRST_MISSIONS: usize = 28;

/// A file's path in the Battle.net edition, and its entry in a numbered archive.
pub struct Place {
    pub path: String,
    pub entry: usize,
}

/// A mission or, one past the last, the ending.
#[derive(Clone, Copy)]
pub struct Chapter {
    pub book: &'static Book,
    /// From 0.
    pub index: usize,
}

impl Book {
    pub fn chapters(&'static self) -> impl Iterator<Item = Chapter> {
        (0..=self.plans.len()).map(move |index| Chapter { book: self, index })
    }
}

impl Chapter {
    pub fn all() -> impl Iterator<Item = Chapter> {
        BOOKS.iter().flat_map(Book::chapters)
    }

    pub fn named(name: &str) -> Option<Chapter> {
        Chapter::all().find(|chapter| chapter.name().eq_ignore_ascii_case(name))
    }

    pub fn name(self) -> String {
        match self.plan() {
            Some(_) => format!("{}{}", self.book.id, self.index + 1),
            None => format!("{}end", self.book.id),
        }
    }

    /// What saves and replays call it, since they hold none of the install's words.
    pub fn label(self) -> String {
        match self.plan() {
            Some(_) => format!("{} mission {}", self.book.title, self.index + 1),
            None => "Epilogue".to_owned(),
        }
    }

    pub fn plan(self) -> Option<&'static Plan> {
        self.book.plans.get(self.index)
    }

    /// Its place among one edition's missions, where the races take turns.
    fn turn(self) -> usize {
        2 * self.index + usize::from(self.book.orc)
    }

    /// Its place in a table of all missions.
    pub fn row(self) -> usize {
        self.turn() + if self.book.expansion { FIRST_MISSIONS } else { 0 }
    }

    /// In MAINDAT.
    pub fn map(self) -> Place {
        let path = format!("{}{:02}.pud", self.book.stems[0], self.index + 1);
        Place { path, entry: self.turn() + if self.book.expansion { 446 } else { 192 } }
    }

    /// A table in STRDAT, and the string in it.
    pub fn words(self) -> (Place, usize) {
        let Book { orc, expansion, stems, .. } = *self.book;
        if self.plan().is_none() {
            let string = usize::from(orc) + 2 * usize::from(expansion);
            return (Place { path: "rez/finale.tbl".into(), entry: 93 }, string);
        }
        let path = format!("{}{}.tbl", stems[1], self.index + 1);
        (Place { path, entry: self.turn() + if expansion { 99 } else { 65 } }, 0)
    }

    /// In SNDDAT.
    pub fn speech(self) -> impl Iterator<Item = Place> {
        let Book { expansion, recordings, first_recordings: [first, ending], stems, .. } =
            *self.book;
        let (stem, number) = (stems[2], self.index + 1);
        let earlier: usize = recordings[..self.index].iter().sum();
        (1..=recordings[self.index]).map(move |part| {
            let (path, first) = match (self.plan(), expansion) {
                (Some(_), false) => (format!("{stem}_{number}_{part}.wav"), first + earlier),
                (Some(_), true) => (format!("{stem}{number}_{part}.wav"), first + earlier),
                (None, false) => (format!("{stem}vict.wav"), ending),
                (None, true) => (format!("{stem}vict{part}.wav"), ending),
            };
            Place { path, entry: first + part - 1 }
        })
    }
}

impl Place {
    /// Of the titles and objectives of all missions, in STRDAT.
    pub fn of_objectives() -> Place {
        Place { path: "rez/objctivs.tbl".into(), entry: 54 }
    }

    /// Its name among the game's files, in whichever edition is mounted.
    pub fn name(self, files: &muster_vfs::FileSystem, archive: &str) -> String {
        let is_named = files.has(&self.path);
        if is_named { self.path } else { format!("{archive}/{}", self.entry) }
    }
}
