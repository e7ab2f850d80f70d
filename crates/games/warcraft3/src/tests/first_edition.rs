//! The ability sheet of the first Reign of Chaos: `Data12` for `DataB1`, four such columns, one `targs`
//! for all levels, no buffs, and no ability for an inventory.

use muster_mechanics::Target;
use muster_vfs::{FileSystem, Level, Mount};

use super::{dummies::*, items::equip, *};
use crate::{
    abilities::{self, Trait, by_order},
    mock::sheets::sylk,
};

const SHEET: [&str; 6] = [
    "alias code levels targs Cast1 Dur1 Area1 Rng1 Data11 Data12 Data13 Data14 Data21 UnitID1",
    "AHtb AHtb 2 ground,enemy 0 1 0 600 100 - - - 200 -",
    "Adef Adef 1 - 0 0 0 0 0.5 1 0.3 0 - -",
    "AEar AEar 1 ground,friend,self 0 0 900 0 0.1 - - - - -",
    "AEst AEst 1 - 0 60 0 0 - - - - - -",
    "AIt6 AIat 1 - 0 0 0 0 3 - - - - -",
];

static FIRST: LazyLock<Warcraft3> = LazyLock::new(|| {
    let sheet = sylk(SHEET.map(|row| row.split(' ').collect()));
    let archive = Source::memory("old", muster_vfs::mock::mpq(&[("Units/AbilityData.slk", sheet)]));
    let old = Mount::new(Level::Retail, archive.into_archive().unwrap());
    Warcraft3::over(FileSystem::new(vec![mock::mount(), old]), Edition::ReignOfChaos)
});

#[test]
fn the_older_columns_drive_the_same_abilities_and_every_hero_has_an_inventory() {
    let units = [
        ("Hpal", US, 500, 500),
        (dummy("archer"), US, 300, 500),
        (dummy("dummy"), THEM, 1050, 500),
        (dummy("dummy"), US, 400, 700),
    ];
    let (mut field, [hero, archer, foe, _]) = Plan { game: &FIRST, ..among_dummies() }.stage(
        units,
        |world, [hero, archer, foe, scout]| {
            for (id, ability) in [(hero, "AHtb"), (archer, "AEar"), (foe, "Adef"), (scout, "AEst")]
            {
                assert!(abilities::add(world, id, Id::of(ability)));
            }
            crate::races::tech::set_level(world, THEM, Id::of("Rhde"), 1);
            abilities::set_level(world, hero, Id::of("AHtb"), 2);
            equip(world, hero, &["rat6"]);
            world.run_schedule(muster_sim::Rebuild);
            assert!(by_order(world, foe, "defend", None) && by_order(world, scout, "scout", None));
            assert!(by_order(world, hero, "thunderbolt", Some(Target::Unit(foe))));
        },
    );
    field.until(30, |it| it.health(foe) < 4000);
    assert_eq!((field.health(foe), field.stats(archer).damage), (3800, 110));
    assert_eq!(abilities::amount(field.world(), hero, Trait::Force), 25_000);
    assert_eq!((field.all(US, "nowl").len(), &*field.carried(hero)), (1, "rat6 - - - - -"));
}
