//! Units with round numbers, which neither heal nor fight unless that is what they are for.

use super::*;

/// Each is a name, the id that it gets, its base, and its own fields.
const DUMMIES: [(&str, &str, &str, &str); 13] = [
    ("dummy", "h000", "hfoo", ""),
    ("brute", "h001", "hfoo", "uaen=1 ua1b=20 ua1c=0.25"),
    ("knight", "h002", "hfoo", "uaen=1 ua1b=100 ua1c=2"),
    ("archer", "h003", "hfoo", "uaen=1 ua1b=100 ua1c=2 ua1t=pierce ua1w=instant ua1g=ground,air"),
    ("flyer", "h004", "hfoo", "umvt=fly utar=air"),
    ("ghoul", "h005", "hfoo", "utyp=undead"),
    ("bull", "h006", "hfoo", "utyp=tauren"),
    ("hero", "H007", "Hpal", "udef=2 ustr=0 uagi=0 uint=0 ustp=0 uagp=0 uinp=0"),
    ("house", "h008", "hhou", "umvs=0 umvt=_ utar=structure"),
    ("sage", "h00b", "hfoo", "umpr=1"),
    ("titan", "h00c", "hfoo", "uaen=1 ua1b=20 ua1c=0.25 uhpm=1000000000"),
    ("weakling", "h009", "hfoo", "uhpm=2"),
    ("champion", "H00a", "Hpal", "uaen=1 ua1b=100 ua1c=2 udef=2 ustr=0 uagi=0 uint=0 uabi=AInv"),
];
const COMMON: &str = "uabi=_ upgr=_ uhpm=4000 uhpr=0 umpm=1000 umpi=500 umpr=0 udef=0 udty=large \
    uaen=0 ua1d=0 ua1t=normal ua1r=100 udp1=0.1 uacq=100 usid=600 usin=600 umvs=320 ucol=16 ufoo=0 ugol=100 ulum=0";

/// The id of a dummy. Any other name is an id already.
pub fn dummy(name: &str) -> &str {
    DUMMIES.iter().find(|it| it.0 == name).map_or(name, |it| it.1)
}

/// A file of object edits. Each object is a base, an id and `field=value` words.
pub fn edits(kind: &str, objects: &[(&str, &str, String)]) -> (String, Vec<u8>) {
    let number = |number: usize| (number as u32).to_le_bytes();
    let mut file = [number(2), number(0), number(objects.len())].concat();
    for (base, id, fields) in objects {
        let fields: Vec<_> =
            fields.split_whitespace().filter_map(|it| it.split_once('=')).collect();
        file.extend([base.as_bytes(), id.as_bytes(), &number(fields.len())].concat());
        for (field, value) in fields {
            // `DataB` and the like stand for the fields of an ability's own.
            let column = field.strip_prefix("Data").map_or(0, |it| it.as_bytes()[0] - b'@');
            let level =
                if kind == "w3a" { [number(1), number(column.into())].concat() } else { vec![] };
            file.extend(
                [&field.as_bytes()[..4], &number(3), &level, value.as_bytes(), &[0; 5]].concat(),
            );
        }
    }
    (format!("war3map.{kind}"), file)
}

pub fn with_dummies(mut map: Sketch) -> Sketch {
    let objects = DUMMIES.map(|(_, id, base, own)| (base, id, format!("{COMMON} {own}")));
    map.imports.push(edits("w3u", &objects));
    map
}

pub fn among_dummies() -> Plan {
    plan().on(with_dummies(Sketch::flat(24, 16)))
}
