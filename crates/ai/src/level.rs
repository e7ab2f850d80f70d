//! How the levels differ. All of them play by the same rules and see through the same fog.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

/// Times are in seconds. Armies are measured in the price of the game's plainest soldier.
pub(crate) struct Habits {
    /// Tenths of a second between two turns.
    pub reaction: u32,
    pub most_workers: usize,
    pub most_mines: usize,
    /// It opens one more mine this often.
    pub expansion_time: u32,
    /// The most buildings that train soldiers.
    pub most_schools: usize,
    /// The share of its income that goes to new kinds of unit and to upgrades, in percent.
    pub study_percent: i32,
    pub towers_per_base: usize,
    pub most_heroes: usize,
    /// How much its army may grow in the first ten minutes.
    pub army_growth: i32,
    pub first_attack: u32,
    pub attack_pause: u32,
    pub first_wave: i32,
    /// How much each wave outgrows the last.
    pub wave_growth: i32,
    /// It attacks with all that it has, and sends new soldiers after the rest.
    pub presses: bool,
    /// It scouts, counters what it has seen, retreats, repairs and casts spells.
    pub shrewd: bool,
    /// Its archers and flyers pick off one enemy at a time.
    pub focuses_fire: bool,
}

impl Habits {
    /// It grows ever faster, so that even the gentlest match comes to an end.
    pub fn largest_army(&self, now: u32) -> i32 {
        let minutes = (now / 60).min(600) as i32;
        2 + self.army_growth * minutes / 10 + (minutes / 6).pow(2)
    }
}

impl Level {
    pub(crate) fn habits(self) -> &'static Habits {
        match self {
            Level::Easy => &Habits {
                reaction: 30,
                most_workers: 10,
                most_mines: 1,
                expansion_time: 900,
                most_schools: 2,
                study_percent: 10,
                towers_per_base: 0,
                most_heroes: 1,
                army_growth: 7,
                first_attack: 360,
                attack_pause: 150,
                first_wave: 2,
                wave_growth: 2,
                presses: false,
                shrewd: false,
                focuses_fire: false,
            },
            Level::Normal => &Habits {
                reaction: 16,
                most_workers: 22,
                most_mines: 2,
                expansion_time: 540,
                most_schools: 4,
                study_percent: 18,
                towers_per_base: 1,
                most_heroes: 2,
                army_growth: 28,
                first_attack: 360,
                attack_pause: 75,
                first_wave: 8,
                wave_growth: 4,
                presses: true,
                shrewd: true,
                focuses_fire: false,
            },
            Level::Hard => &Habits {
                reaction: 8,
                most_workers: 44,
                most_mines: 4,
                expansion_time: 200,
                most_schools: 12,
                study_percent: 20,
                towers_per_base: 1,
                most_heroes: 3,
                army_growth: 1000,
                first_attack: 0,
                attack_pause: 20,
                first_wave: 12,
                wave_growth: 5,
                presses: true,
                shrewd: true,
                focuses_fire: true,
            },
        }
    }
}
