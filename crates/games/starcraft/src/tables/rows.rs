//! One row of each table, with the columns that play needs. Lengths are in pixels and times in
//! frames; speeds and hit points are in 256ths.

use muster_formats::dat::Table;

trait Column {
    fn read(numbers: &[u32]) -> Self;
}

macro_rules! narrow {
    ($($type:ty),*) => {$(
        impl Column for $type {
            fn read(numbers: &[u32]) -> $type {
                numbers.first().map_or(0, |&number| number as $type)
            }
        }
    )*};
}

narrow!(u8, u16, u32);

impl Column for bool {
    fn read(numbers: &[u32]) -> bool {
        u32::read(numbers) != 0
    }
}

impl<const N: usize> Column for [u16; N] {
    fn read(numbers: &[u32]) -> [u16; N] {
        std::array::from_fn(|at| numbers.get(at).map_or(0, |&number| number as u16))
    }
}

/// Each field is the column of its name. One that a row or an edition lacks is zero.
macro_rules! rows {
    ($($row:ident { $($(#[$doc:meta])* $field:ident: $type:ty),* $(,)? })*) => {$(
        #[derive(Clone, Debug, Default)]
        pub struct $row { $($(#[$doc])* pub $field: $type),* }

        impl $row {
            pub(super) fn all(table: &Table) -> Vec<$row> {
                let row = |row| $row {
                    $($field: Column::read(table.get(stringify!($field), row).unwrap_or(&[]))),*
                };
                (0..table.rows).map(row).collect()
            }
        }
    )*};
}

rows! {
    UnitRow {
        flingy: u16,
        /// Its turret.
        subunit: u16,
        construction_image: u16,
        /// In 32nds of a turn; more means any.
        direction: u8,
        has_shields: bool,
        shields: u16,
        hit_points: u32,
        elevation: u8,
        movement_flags: u8,
        ground_weapon: u8,
        ground_hits: u8,
        air_weapon: u8,
        air_hits: u8,
        flags: u32,
        /// In tiles, as is the sight.
        acquisition_range: u8,
        sight: u8,
        armour_upgrade: u8,
        /// Independent, small, medium or large.
        size: u8,
        armour: u8,
        ready_sound: u16,
        first_what_sound: u16,
        last_what_sound: u16,
        first_annoyed_sound: u16,
        last_annoyed_sound: u16,
        first_yes_sound: u16,
        last_yes_sound: u16,
        placement: [u16; 2],
        addon_offset: [u16; 2],
        /// Left, up, right and down from its centre pixel.
        extents: [u16; 4],
        portrait: u16,
        minerals: u16,
        gas: u16,
        build_time: u16,
        group_flags: u8,
        /// In halves, as is what it requires.
        supply_provided: u8,
        supply_required: u8,
        space_required: u8,
        space_provided: u8,
        build_score: u16,
        destroy_score: u16,
    }
    WeaponRow {
        /// With none, it is a blow by hand.
        flingy: u16,
        targets: u16,
        min_range: u32,
        max_range: u32,
        upgrade: u8,
        damage_type: u8,
        behaviour: u8,
        lifetime: u8,
        explosion: u8,
        inner_splash: u16,
        middle_splash: u16,
        outer_splash: u16,
        damage: u16,
        bonus: u16,
        cooldown: u8,
        /// How many bullets leave at once.
        factor: u8,
        attack_angle: u8,
        launch_spin: u8,
        forward_offset: u8,
        upward_offset: u8,
    }
    FlingyRow {
        sprite: u16,
        speed: u32,
        acceleration: u16,
        turn_rate: u8,
        control: u8,
    }
    SpriteRow { image: u16, health_bar: u8, circle: u8, circle_offset: u8 }
    ImageRow {
        /// A string of `images.tbl`, counting from 1, as are the overlays.
        grp: u16,
        turns: bool,
        /// Without it, only the first two animations play.
        full_script: bool,
        drawn_cloaked: bool,
        draw_function: u8,
        remapping: u8,
        script: u16,
        shield_overlay: u16,
        attack_overlay: u16,
        damage_overlay: u16,
        special_overlay: u16,
        landing_overlay: u16,
        lift_off_overlay: u16,
    }
    UpgradeRow {
        minerals: u16,
        minerals_step: u16,
        gas: u16,
        gas_step: u16,
        time: u16,
        time_step: u16,
        icon: u16,
        label: u16,
        levels: u8,
    }
    TechRow { minerals: u16, gas: u16, time: u16, energy: u16, icon: u16, label: u16 }
    OrderRow { weapon: u8, animation: u8 }
}

/// The bits of [`UnitRow::flags`], as OpenBW's `unit_type_t` has them.
pub mod flag {
    pub const BUILDING: u32 = 1;
    pub const ADDON: u32 = 1 << 1;
    pub const FLYER: u32 = 1 << 2;
    pub const WORKER: u32 = 1 << 3;
    pub const TURRET: u32 = 1 << 4;
    pub const HERO: u32 = 1 << 6;
    pub const REGENERATES: u32 = 1 << 7;
    pub const TWO_IN_AN_EGG: u32 = 1 << 10;
    pub const POWERUP: u32 = 1 << 11;
    pub const DEPOT: u32 = 1 << 12;
    pub const ROBOTIC: u32 = 1 << 14;
    pub const DETECTOR: u32 = 1 << 15;
    pub const ORGANIC: u32 = 1 << 16;
    pub const NEEDS_CREEP: u32 = 1 << 17;
    pub const NEEDS_PSI: u32 = 1 << 19;
    pub const BURROWS: u32 = 1 << 20;
    pub const HAS_ENERGY: u32 = 1 << 21;
    pub const CLOAKED: u32 = 1 << 22;
    pub const MEDIUM_OVERLAYS: u32 = 1 << 25;
    pub const LARGE_OVERLAYS: u32 = 1 << 26;
    pub const MOVES: u32 = 1 << 27;
    pub const INVINCIBLE: u32 = 1 << 29;
    pub const MECHANICAL: u32 = 1 << 30;
}

/// The values of [`WeaponRow::explosion`].
pub mod explosion {
    pub const NOTHING: u8 = 0;
    pub const SINGLE: u8 = 1;
    pub const SPLASH: u8 = 2;
    pub const ENEMY_SPLASH: u8 = 3;
    pub const LOCKDOWN: u8 = 4;
    pub const NUCLEAR: u8 = 5;
    pub const PARASITE: u8 = 6;
    pub const BROODLINGS: u8 = 7;
    pub const EMP: u8 = 8;
    pub const IRRADIATE: u8 = 9;
    pub const ENSNARE: u8 = 10;
    pub const PLAGUE: u8 = 11;
    pub const STASIS: u8 = 12;
    pub const DARK_SWARM: u8 = 13;
    pub const CONSUME: u8 = 14;
    pub const YAMATO: u8 = 15;
    pub const RESTORATION: u8 = 16;
    pub const DISRUPTION_WEB: u8 = 17;
    pub const ACID: u8 = 18;
    pub const OPTICAL_FLARE: u8 = 21;
    pub const MAELSTROM: u8 = 22;
    pub const AIR_SPLASH: u8 = 24;
}

/// The values of [`ImageRow::draw_function`], as PyMS's `DrawList.txt` names them.
pub mod draw {
    pub const PLAIN: u8 = 0;
    pub const CLOAKING: u8 = 2;
    pub const DECLOAKING: u8 = 7;
    pub const SHOCK_WAVE: u8 = 8;
    pub const REMAPPED: u8 = 9;
    pub const SHADOW: u8 = 10;
    pub const BAR: u8 = 11;
    pub const CIRCLE: u8 = 13;
    pub const BOX: u8 = 15;
    pub const WARP_FLASH: u8 = 17;
}

impl UnitRow {
    /// Whether it has any of some [`flag`]s.
    pub fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    pub fn is_zerg(&self) -> bool {
        self.group_flags & 1 != 0
    }

    pub fn is_terran(&self) -> bool {
        self.group_flags & 3 == 2
    }

    pub fn is_protoss(&self) -> bool {
        self.group_flags & 7 == 4
    }

    /// As the factions are numbered. What has no race counts as Zerg.
    pub fn race(&self) -> u16 {
        u16::from(self.is_terran()) + 2 * u16::from(self.is_protoss())
    }

    /// From its centre to each edge of its box, in position units.
    pub fn reach(&self) -> [u16; 4] {
        let [left, up, right, down] = self.extents.map(|pixels| pixels.min(255));
        [left, up, right + 1, down + 1].map(|pixels| pixels * crate::sprite::PIXEL as u16)
    }

    /// What hovers sets off no mine.
    pub fn hovers(&self) -> bool {
        self.movement_flags == 0xC1
    }

    /// Which of an overlay's three sizes it wears.
    pub fn overlay_size(&self) -> u16 {
        if self.is(flag::MEDIUM_OVERLAYS) {
            1
        } else {
            2 * u16::from(self.is(flag::LARGE_OVERLAYS))
        }
    }
}

impl FlingyRow {
    /// Its script moves it, step by step.
    pub fn is_scripted(&self) -> bool {
        self.control == 2
    }
}
