//! The mock's `common.j`, which is written out from the natives that there are, and its own small
//! `Blizzard.j`. They also stand in for an install's when there is none.

use std::{collections::BTreeSet, fmt::Write, sync::LazyLock};

use super::Files;
use crate::script::library::{declaration, signatures};

pub const LIBRARY: &str = concat!(
    include_str!("globals.j"),
    include_str!("land.j"),
    include_str!("units.j"),
    include_str!("players.j"),
    include_str!("shown.j"),
    include_str!("melee.j"),
);

/// Each type, and those that extend it. All others extend `handle`.
const FAMILIES: [(&str, &str); 6] = [
    ("handle", "agent eventid gamestate"),
    (
        "agent",
        "widget boolexpr player group force timer trigger location rect region effect sound hashtable",
    ),
    ("widget", "unit item destructable"),
    ("boolexpr", "conditionfunc filterfunc"),
    ("eventid", "gameevent playerevent playerunitevent unitevent limitop"),
    ("gamestate", "igamestate fgamestate"),
];
const PLAIN_TYPES: [&str; 7] = ["", "handle", "integer", "real", "boolean", "string", "code"];
/// What hashtables can hold, as their natives call it.
const STORABLE: &str = "Player Widget Destructable Item Unit Timer Trigger Force Group Location Rect Region Sound Effect Hashtable";
/// They are `common.ai`'s, so maps declare them for themselves.
const OF_THE_COMPUTER: [&str; 4] =
    ["UnitAlive(", "GetUnitGoldCost(", "GetUnitWoodCost(", "GetUnitBuildTime("];
const CONSTANTS: &str = "constant boolean TRUE = true
constant boolean FALSE = false
constant integer JASS_MAX_ARRAY_SIZE = 32768
constant integer PLAYER_NEUTRAL_PASSIVE = GetPlayerNeutralPassive()
constant integer PLAYER_NEUTRAL_AGGRESSIVE = GetPlayerNeutralAggressive()
constant integer CAMERA_MARGIN_LEFT = 0
constant integer CAMERA_MARGIN_RIGHT = 1
constant integer CAMERA_MARGIN_TOP = 2
constant integer CAMERA_MARGIN_BOTTOM = 3
";

pub static DECLARATIONS: LazyLock<String> = LazyLock::new(|| {
    let enumerations = include_str!("enumerations.txt").replace("\n ", "");
    let (mut natives, mut globals) = (Vec::new(), CONSTANTS.to_owned());
    for line in enumerations.lines().filter(|line| !line.starts_with('#')) {
        let [ty, converter, prefix, ref members @ ..] =
            line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            continue;
        };
        natives.push(format!("{converter}(integer) {ty}"));
        let mut number = -1;
        for member in members {
            let (name, own) = member.split_once('=').unwrap_or((member, ""));
            number = own.parse().unwrap_or(number + 1);
            _ = writeln!(
                globals,
                "constant {ty} {}{name} = {converter}({number})",
                prefix.trim_matches('-')
            );
        }
    }
    for (name, ty) in STORABLE.split(' ').map(|name| (name, name.to_lowercase())) {
        natives.push(format!("Save{name}Handle(hashtable integer integer {ty}) boolean"));
        natives.push(format!("Load{name}Handle(hashtable integer integer) {ty}"));
    }
    let is_usual = |signature: &String| !OF_THE_COMPUTER.iter().any(|it| signature.starts_with(it));
    natives.extend(signatures().filter(is_usual));
    natives.extend(
        include_str!("lacking.txt").lines().filter(|it| !it.starts_with('#')).map(Into::into),
    );

    let mut types: Vec<_> = FAMILIES
        .iter()
        .flat_map(|&(parent, all)| all.split(' ').map(move |it| (it, parent)))
        .collect();
    let named: BTreeSet<_> =
        natives.iter().flat_map(|it| it.split(['(', ')', ' ']).skip(1)).collect();
    let is_new = |ty: &&str| !PLAIN_TYPES.contains(ty) && types.iter().all(|known| known.0 != *ty);
    types.extend(named.into_iter().filter(is_new).map(|ty| (ty, "handle")).collect::<Vec<_>>());
    let types: String =
        types.iter().map(|(ty, parent)| format!("type {ty} extends {parent}\n")).collect();
    let natives: String = natives.iter().map(|it| declaration(it)).collect();
    format!("{types}{natives}globals\n{globals}endglobals\n")
});

pub(super) fn files() -> Files {
    vec![
        ("Scripts/common.j".into(), DECLARATIONS.clone().into()),
        ("Scripts/Blizzard.j".into(), LIBRARY.into()),
    ]
}
