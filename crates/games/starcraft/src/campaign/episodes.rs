//! The six campaigns, and where the discs keep them. docs/campaigns.md gives the sources.

pub struct Episode {
    pub title: &'static str,
    /// Under `campaign/`.
    pub folder: &'static str,
    /// Its maps' folders, in the order of play. One with a `*` is played only if a map names it.
    maps: &'static str,
}

/// The discs also hold `terran07`, `terran10` and two more tutorials, which the game never plays.
#[rustfmt::skip]
pub const EPISODES: [Episode; 6] = [
    Episode {
        title: "I. Terran", folder: "terran",
        maps: "tutorial terran01 terran02 terran03 terran04 terran05 terran06 terran08 terran09 terran11 terran12",
    },
    Episode {
        title: "II. Zerg", folder: "zerg",
        maps: "zerg01 zerg02 zerg03 zerg04 zerg05 zerg06 zerg07 zerg08 zerg09 zerg10",
    },
    Episode {
        title: "III. Protoss", folder: "protoss",
        maps: "protoss01 protoss02 protoss03 protoss04 protoss05 protoss06 protoss07 protoss08 protoss09 protoss10",
    },
    Episode {
        title: "IV. Protoss", folder: "expprotoss",
        maps: "protoss01 protoss02 protoss03 protoss04 protoss05 protoss06 protoss07 protoss08",
    },
    Episode {
        title: "V. Terran", folder: "expterran",
        maps: "terran01 terran02 terran03 terran04 terran05a *terran05b terran06 terran07 terran08",
    },
    Episode {
        title: "VI. Zerg", folder: "expzerg",
        maps: "zerg01 zerg02 zerg03 zerg04a *zerg04b *zerg04c *zerg04d *zerg04e *zerg04f zerg05 zerg06 zerg07 \
            zerg08 zerg09 *bonus zerg10",
    },
];

#[derive(Clone, Copy)]
pub struct Chapter {
    pub episode: &'static Episode,
    pub map: &'static str,
    pub is_branch: bool,
}

impl Episode {
    pub fn is_expansion(&self) -> bool {
        self.folder.starts_with("exp")
    }

    pub fn chapters(&'static self) -> impl Iterator<Item = Chapter> {
        self.maps.split_whitespace().map(move |map| Chapter {
            episode: self,
            map: map.trim_start_matches('*'),
            is_branch: map.starts_with('*'),
        })
    }
}

impl Chapter {
    pub fn all() -> impl Iterator<Item = Chapter> {
        EPISODES.iter().flat_map(Episode::chapters)
    }

    pub fn named(name: &str) -> Option<Chapter> {
        Chapter::all().find(|chapter| chapter.name().eq_ignore_ascii_case(name))
    }

    /// Brood War's begin with an x.
    pub fn name(self) -> String {
        let prefix = if self.episode.is_expansion() { "x" } else { "" };
        format!("{prefix}{}", self.map)
    }

    /// It holds what a map's archive would.
    pub fn folder(self) -> String {
        format!("campaign/{}/{}", self.episode.folder, self.map)
    }
}
