//! Marches' sounds and music, under the retail sheets' labels.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Result;
use muster_view::sound::{Deed, Signal, Sounds};
use muster_warcraft3::data::{Catalog, Sort};
use muster_warcraft3::look::interface::sounds::{SIGNALS, VOICES, kindred};
use muster_warcraft3::mock::{interface::RACES, sheets::sylk};

use crate::mock::{Files, wav};
use crate::oven::Oven;

/// The sheets, the sounds that they name, and what `war3skins.txt` says of them.
pub fn all(oven: &Oven, catalog: &Catalog) -> Result<(Files, String)> {
    let ours: Sounds = oven.read_ron(Sounds::PATH)?;
    // By sheet and label: a folder, and an effect of Marches.
    let mut rows = BTreeMap::<(&str, String), (String, &str)>::new();
    for unit in catalog.all(Sort::Unit) {
        let (deeds, voice) = (&ours.things[kindred(unit)], unit.text("unitSound"));
        let mut add = |sheet, label: String, folder: &str, effect: Option<&'_ str>| {
            let effect =
                effect.and_then(|it| ours.effects.get_key_value(it)).map(|it| it.0.as_str());
            rows.extend(effect.map(|effect| ((sheet, label), (folder.to_owned(), effect))));
        };
        let of = |deed| deeds.get(&deed).map(String::as_str);
        VOICES.iter().for_each(|&(deed, ending)| {
            add("UnitAck", format!("{voice}{ending}"), "Sound\\Units", of(deed))
        });
        add("Anim", format!("{voice}Death"), "Sound\\Units", of(Deed::Die));
        for weapon in ["weapType1", "weapType2"]
            .map(|it| unit.text(it))
            .into_iter()
            .filter(|it| !it.is_empty())
        {
            let blow = if weapon.starts_with("Metal") { "blade" } else { "club" };
            add("UnitCombat", format!("{weapon}Flesh"), "Sound\\Units\\Combat", Some(blow));
            add("UnitCombat", format!("{weapon}Wood"), "Sound\\Units\\Combat", Some("chop"));
        }
        if let Some((folder, name)) =
            unit.item("Missileart", 0).trim_end_matches(".mdl").rsplit_once('\\')
        {
            add("Anim", format!("{name}Launch"), folder, Some("throw"));
            add("Anim", format!("{name}Hit"), folder, Some("pierce"));
        }
    }
    for ability in catalog.all(Sort::Ability) {
        let arts = ["Casterart", "Effectart", "Targetart"]
            .map(|it| ability.item(it, 0).trim_end_matches(".mdl"));
        for (folder, name) in arts.into_iter().filter_map(|it| it.rsplit_once('\\')) {
            let effect = match name {
                "Heal" | "Holy" => "mend",
                "Fire" | "Blast" => "sunfire",
                "Roots" => "entangle",
                "Shadow" | "Poison" => "spore_cloud",
                "Lightning" => "zap",
                _ => "ward",
            };
            rows.insert(("Anim", format!("{name}Cast")), (folder.into(), effect));
        }
    }
    let mut skins =
        String::from("[Default]\r\nJobDoneSound=JobDone\r\nGlueMusic=Sound\\Music\\menu.wav\r\n");
    rows.insert(("UI", "JobDone".into()), ("Sound\\Interface".into(), "built"));
    for (signal, label) in SIGNALS {
        let effect = ours.signals.get(&signal).unwrap_or(&ours.signals[&Signal::Refusal]);
        rows.insert(("UI", label.into()), ("Sound\\Interface".into(), effect));
    }
    for (race, theme) in RACES.iter().zip(["crown", "crown", "briar", "briar"]) {
        write!(skins, "[{race}]\r\nMusic=Sound\\Music\\{theme}.wav;Sound\\Music\\menu.wav\r\n")?;
    }
    let (mut files, mut sheets) = (BTreeMap::new(), BTreeMap::<_, Vec<[String; 3]>>::new());
    for ((sheet, label), (folder, effect)) in rows {
        let names = ours.effects[effect].iter().zip(1..).map(|(take, number)| {
            let name = format!("{effect}{number}.wav");
            files.insert(format!("{folder}\\{name}"), take.clone());
            name
        });
        let names = names.collect::<Vec<_>>().join(",");
        sheets.entry(sheet).or_default().push([label, names, format!("{folder}\\")]);
    }
    files.extend(
        ["menu", "crown", "briar"]
            .map(|it| (format!("Sound\\Music\\{it}.wav"), format!("music/{it}.ogg"))),
    );
    let sheets = sheets.into_iter().map(|(sheet, rows)| {
        let rows = rows.iter().map(|row| row.iter().map(String::as_str).collect());
        let text = sylk([vec!["SoundName", "FileNames", "DirectoryBase"]].into_iter().chain(rows));
        Ok((format!("UI/SoundInfo/{sheet}Sounds.slk"), text.into_bytes()))
    });
    let sounds = files
        .into_iter()
        .map(|(path, ours)| Ok((path, wav(&oven.read(&format!("sound/{ours}"))?)?)));
    Ok((sheets.chain(sounds).collect::<Result<_>>()?, skins))
}
