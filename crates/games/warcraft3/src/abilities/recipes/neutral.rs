//! Creeps and neutral buildings.

use super::{Table, length, parts::*, ticks};
use crate::abilities::{Effect::*, Gifts, Reach, Recipe, Targets, Trait::*, Use, When};

pub const TABLE: Table = &[
    ("Avul", |_| passive([(Invulnerable, YES)])),
    ("Apiv", |d| passive(on(When::Calm { time: d.time(), by_night: false }, [d.hide()]))),
    ("ANpi Apig AIcf", |d| {
        passive(on(When::Every(d.time().max(1)), [each(d.all_foes(), [Damage(d.a())])]))
    }),
    ("Aarm", |d| d.aura([(if d.b() > 0 { ManaFlowShare } else { ManaFlow }, d.a())])),
    ("Asds", |d| {
        let blast =
            d.blast(d.targets().only("notself"), [d.a(), d.b()], [d.c(), d.d()], d.share("DataE"));
        let boom: Vec<_> = blast.into_iter().chain([Fell(length(d.c()))]).collect();
        // Some go off however they die.
        let (asked, gifts) =
            if d.f() > 0 { (vec![], on(When::Died, boom)) } else { (boom, Gifts::default()) };
        let end = OnCaster(asked.into_iter().chain([Kill]).collect());
        Recipe { gifts, ..d.at_point(Use::Never, [end]).physical().within(64) }
    }),
    ("Adda", |d| {
        passive(on(When::Died, d.blast(d.targets(), [d.a(), d.b()], [d.c(), d.d()], 1000)))
    }),
    // Maps build their own spells on it, and carry them out by script.
    ("ANcl", |d| {
        let stay: Vec<_> = (d.a() > 0).then(|| channel(1, ticks(d.a()), [])).into_iter().collect();
        let aimed = match d.b() / 1000 {
            0 => d.at_self(Use::Never, stay),
            1 => d.at_unit(Use::Never, stay),
            _ => d.at_point(Use::Never, stay),
        };
        aimed.delayed(d.casting())
    }),
    ("Amin", |d| {
        let treaders = Reach::new(d.range(), Targets::default().only("ground enemy")).most(1);
        let trip = each(treaders, [OnCaster(vec![Kill])]);
        passive(Gifts::from([(Invisible, YES)]).on(When::Every(PULSE), [trip]))
    }),
    ("Aspd Assp Asod", |d| passive(on(When::Died, [d.summon_of("DataB", d.a(), 0)]))),
    ("Afzy", |d| d.at_self(Use::Fight, [d.boon([(Haste, d.a()), (Pace, d.b())])]).instant()),
    ("Aasl", |d| {
        let slow = d.held(d.buff(false, [(Pace, d.a()), (Haste, d.b())]));
        passive(on(When::Every(PULSE), [each(d.all_foes(), [slow])]))
    }),
    ("AEpa", |d| d.arrows([d.put(d.poison(d.b(), d.d(), d.c()))])),
    ("ANpa", |d| {
        let hatch = on(When::Died, [d.summon_of("UnitID", d.e(), d.casting())]);
        d.at_unit(Use::Harm, [d.thrown([d.put(d.buff(false, hatch).burning(d.a()))])])
    }),
    ("ANmo", |d| d.at_point(Use::Harm, [d.storm()])),
    ("ANfd", |d| d.at_unit(Use::Harm, [Damage(d.c())])),
];
